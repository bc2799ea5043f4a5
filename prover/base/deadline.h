/* When long work must stop: a time, or a request from outside. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

struct deadline {
    double at;                    /* on the scale of clock_seconds; 0 for never */
    const atomic_bool *cancelled; /* may be NULL */
};

double clock_seconds(void);
bool deadline_passed(const struct deadline *deadline);
/* Waits on the condition, for so many seconds at most. */
void wait_at_most(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);
