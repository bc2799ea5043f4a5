/* What a weighted sum of relations says of a box. */
#pragma once

#include "search/constraints/deduction.h"

/* At each point of the box, the entries add up to at least `least`, if each factor may be off by
 * its error. */
struct linear_bound {
    const struct entry *entries;
    const double *errors; /* if NULL, each is `spread` times its factor */
    size_t count;
    double sign, spread; /* the factors are to be multiplied by the sign */
    double least;
    /* The sum that it comes from, which is copied when it is first used. */
    const struct weighted *sum;
    size_t sum_count;
    bool is_kept;
};

/* Whether so small a change of one end is worth a deduction. */
bool is_worthwhile(struct span range, bool upper, double value);
/* Closes the box if it can, and else narrows each quantity that gains enough, or only `target`. */
void apply_bound(struct model *model, struct box *box, struct linear_bound *bound, uint32_t target);
