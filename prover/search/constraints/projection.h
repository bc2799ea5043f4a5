/* The nearest point of a polyhedron, by the dual method of Goldfarb and Idnani. */
#pragma once

#include "checker/base/arena.h"

#include <stdbool.h>

/* The points u at which normal . u is at least `least`, or for an equation is that. */
struct halfspace {
    double *normal; /* of length 1, or 0 */
    double least, multiplier;
    bool equation, done;
};

struct projection {
    size_t size, count; /* of a point; of the halfspaces, whose equations must come first */
    struct halfspace *halfspaces;
    size_t active_count, *active;
    double *dual_basis, *along, *across;
    double fuel;
};

void projection_init(struct projection *projection, size_t size, size_t most, struct arena *arena);
/* Moves the point, and sets the multipliers. A halfspace that the others exclude is ignored. */
void project(struct projection *projection, double *point);

double dot_product(size_t n, const double *a, const double *b);
/* to += factor * from */
void add_multiple(size_t n, double *to, double factor, const double *from);
