/* The linear relaxation of a model on a box, and the bounds that its duals give. */
#pragma once

#include "search/constraints/deduction.h"
#include "search/constraints/dual_simplex.h"

/* A row of the linear program, as the kernel will see it. */
struct cut {
    struct weighted source;
    struct span range;
    struct entry entries[3]; /* unless its relation is linear */
};

struct relaxation {
    struct model *model;
    struct linear_program program;
    struct cut *cuts; /* by the program's rows */
    /* Of the last minimisation: the point, and each relation's weight in the bound. */
    double *point, *weights;
    const double *best; /* the quantities at the best point, or NULL */
    /* The sum at hand. */
    struct weighted *sum;
    struct entry *entries;
    double *factors, *errors, *sizes;
    bool (*reached)[2]; /* the ends at which some solution has been */
};

void relaxation_init(struct relaxation *relaxation, struct model *model);
/* Closes or narrows the box if it can. Returns about the least that the objective can be there. */
double relaxation_minimise(struct relaxation *relaxation, struct box *box);
/* After that, pushes each variable of a nonlinear term to both of its ends. */
void relaxation_tighten(struct relaxation *relaxation, struct box *box);
