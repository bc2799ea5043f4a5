/* The record of a search under constraints: each bound with the sum that gives it and the bounds
 * that it rests on, so that the tree of a `relaxation` step need hold only those that count. */
#pragma once

#include "search/constraints/model.h"

/* A relation with its weight in a sum, and the two numbers that tilt it. */
struct weighted {
    uint32_t relation;
    bool tilted;
    double weight, a, b;
};

struct deduction {
    char letter; /* 'l' or 'u' for a bound; 'e' for an empty box; 's' for a side of a cut */
    bool needed;
    uint32_t quantity;
    double value;
    const struct weighted *sum;
    struct deduction **grounds;
    uint32_t sum_count, ground_count;
    struct deduction *next;
    struct deduction *upper; /* of the lower side of a cut: its upper side */
};

/* Bounds on every quantity, with their deductions. */
struct box {
    struct span *ranges;
    struct deduction *(*reasons)[2];
    struct deduction *last;
};

void box_init(struct box *box, const struct model *model, struct arena *arena);
void box_copy(struct box *to, const struct box *from, const struct model *model);
static inline bool box_is_empty(const struct box *box)
{
    return box->last->letter == 'e';
}

/* Starts a deduction by a sum, which must last as long, with room for so many grounds. */
struct deduction *deduction_start(struct model *model, const struct weighted *sum, size_t count,
                                  size_t most_grounds);
void deduction_rest_on(struct deduction *deduction, const struct box *box, uint32_t quantity,
                       bool upper);
/* The ends of all the quantities of a product or a function. */
void deduction_rest_on_operands(struct deduction *deduction, const struct box *box,
                                const struct constraint *c);
void box_narrow(struct box *box, struct deduction *deduction, uint32_t quantity, bool upper,
                double value);
void box_close(struct box *box, struct deduction *deduction);
/* Makes `box` the part below the value, and `above`, which was a copy of it, the other. */
void box_cut(struct model *model, struct box *box, struct box *above, uint32_t quantity,
             double value);

/* The tree, once every box that came from the one with this first deduction is empty. */
const struct tree *deductions_tree(struct search *search, struct deduction *first);
