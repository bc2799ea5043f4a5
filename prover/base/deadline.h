/* When long work must stop: a time, or a request from outside. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

struct deadline {
    double at;                    /* on the scale of clock_seconds; 0 for never */
    const atomic_bool *cancelled; /* may be NULL */
};

double clock_seconds(void);
bool deadline_passed(const struct deadline *deadline);
