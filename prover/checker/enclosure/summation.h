/* Encloses a long finite sum or product term by term, without writing it out. */
#pragma once

#include "checker/enclosure/region.h"

enum { MOST_SIEVES = 4 };

/* An arithmetical function of the index, on a segment that moves along. */
struct sieved {
    const struct arithmetical *function;
    long first, *values;
    slot input;
};

struct summation {
    struct head_problem problem;
    struct machine *machine;
    struct program program, defining, reaching;
    slot index, counts, member, sum, reach, defined;
    struct sieved sieved[MOST_SIEVES];
    size_t sieved_count;
    struct sieved *support; /* if set, a term counts for nothing where this has its usual value */
    bool product;
};

/* False unless the sum has one range, whose ends are integers below 2^52 in size and at most 2^30
 * apart (less at high precision). */
bool summation_ends(struct head_problem problem, long *first, long *last);
struct summation *summation_create(struct head_problem problem, const struct arithmetic *fast,
                                   struct arena *arena);
/* Adds these terms to the total. False unless each is shown to have a value and a bounded
 * enclosure throughout the region. */
bool summation_add(struct summation *summation, long first, long last, mpfi_ptr total);
/* The same. `reach`, if set, likewise takes in each term or nothing in its place. From an empty
 * total, it thus comes to hold every partial total. */
bool summation_reach(struct summation *summation, long first, long last, mpfi_ptr total,
                     mpfi_ptr reach);
/* Makes `total` the sum of the two, or their product. */
void summation_join(const struct summation *summation, mpfi_ptr total, mpfi_srcptr part);
