/* A summand as a combination of the terms of known series, and a difference that telescopes. */
#pragma once

#include "search/series/combination.h"
#include "search/series/gosper.h"

struct known_series {
    const char *row;
    term values[2];
    size_t count;
    long first; /* its first index */
    term coefficient;
};

struct plan {
    struct known_series series[MOST_PARTS];
    size_t count;
    term primitive;
};

/* Only an infinite sum gets known series. */
bool plan_sum(const struct summand *s, struct plan *plan);

/* known.c: the series whose terms are rational multiples of the kernel, and those multiples. */
size_t series_like(const struct summand *s, struct field *field, term kernel,
                   struct known_series series[MOST_SIMILAR], struct ratio multiples[MOST_SIMILAR]);
