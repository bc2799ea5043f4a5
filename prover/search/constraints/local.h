/* Feasible points and local minima, in floating point: Gauss-Newton steps, then sequential
 * quadratic programming with a BFGS metric. A point has a coordinate for each variable of the
 * model. */
#pragma once

#include "search/constraints/model.h"
#include "search/constraints/projection.h"

/* A stated constraint other than a bound on a variable, at the present point. */
struct local_row {
    const struct constraint *constraint;
    double *gradient;
    double sum, size; /* the latter of its terms and of its gradient, for scale */
    double clearance; /* how far inside its range to aim, as a share of its size */
    double penalty, length;
};

struct local_search {
    struct model *model;
    size_t size, row_count;
    struct local_row *rows; /* equations first; after them all comes the objective's */
    struct span *bounds;    /* at first the stated ones */
    double *scales;
    double *values, *gradients; /* of the quantities */
    double *metric;             /* from the projection's coordinates to a step */
    double *direction, *step, *trial, *former_slope;
    struct projection projection;
};

void local_search_init(struct local_search *local, struct model *model);
/* Sets the scales for a point, and the rows' sums and gradients there. False if one has no value.
 */
bool local_search_look(struct local_search *local, const double *point);
/* Moves to a point nearby that meets the constraints but for rounding; false if it finds none. */
bool local_restore(struct local_search *local, double *point);
/* That, with the objective locally least. Returns the objective, or infinity. */
double local_minimise(struct local_search *local, double *point);
