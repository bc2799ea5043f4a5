/* Narrows a box by one relation at a time, forwards and backwards, until little changes. */
#pragma once

#include "search/constraints/deduction.h"

struct propagator {
    struct model *model;
    uint32_t *queue; /* a ring */
    bool *queued;
    size_t first, count;
    struct weighted *alone; /* for each relation, the sum that has only it */
};

void propagator_init(struct propagator *propagator, struct model *model);
void propagator_wake(struct propagator *propagator, size_t constraint);
/* Starts from what was woken, and from every bound of the box from `first` on, if any. */
void propagate(struct propagator *propagator, struct box *box, const struct deduction *first);
