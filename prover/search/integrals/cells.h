/* Chooses the cells and the Gauss rules for an integral over a bounded box. */
#pragma once

#include "search/engine/search.h"
#include "search/integrals/integration_task.h"

struct cell_plan {
    /* Given. */
    term tolerance;
    bool error_only; /* for `discretise`, which keeps the Gauss sums as a term */
    bool one_pass;   /* the parameters blur the integral, so further passes would not help */
    /* Results. With no tree, `trouble` is a coordinate of the first axis near which the integrand
     * has no bound, or NaN. */
    const struct tree *tree;
    long precision;
    term lo, hi;
    double trouble;
};

/* cubature.c: for many axes, where only low accuracy can be had. Each call for one integral takes
 * up where the last one stopped. */
bool plan_cubature(struct search *search, struct integration_task task, struct cell_plan *plan);

/* The bounds may be further apart than the tolerance, if the budget runs out. */
bool plan_cells(struct search *search, struct region *region, term integral,
                struct cell_plan *plan);
