/* Points with algebraic coordinates, and the real roots of polynomials above them. A ball that
 * holds zero is taken for zero, which can only cost a proof. */
#pragma once

#include "search/logic/semialgebraic/ring.h"

enum { POINT_PRECISION = 448 };

struct coordinate {
    arb_t ball;
    term rational;   /* or NULL, and then it is a simple root of... */
    poly definition; /* ...this, whose other unknowns are earlier irrational coordinates */
};

struct coordinates {
    const struct coordinate **items;
    size_t count;
};

struct algebraic_point {
    struct ring *ring;
    size_t order[RING_UNKNOWNS], count;             /* the unknowns that have values */
    const struct coordinate *values[RING_UNKNOWNS]; /* by unknown; NULL for the others */
};

const struct coordinate *rational_coordinate(struct ring *ring, term number);
int coordinate_compare(const struct coordinate *a, const struct coordinate *b);
term coordinate_floor(struct terms *terms, const struct coordinate *c);
/* A simple rational strictly between two coordinates, where NULL is infinite. */
term rational_between(struct ring *ring, const struct coordinate *lo, const struct coordinate *hi);

/* Every unknown of p has a value. */
int sign_at_point(const struct algebraic_point *point, poly p);
/* p with the rational coordinates put in. */
poly with_rationals(const struct algebraic_point *point, poly p);
/* The roots in x, in no order, of a polynomial whose other unknowns have values. */
struct coordinates roots_above(const struct algebraic_point *point, poly p, size_t x);
/* p vanishes at the point. Lowers the degree of a definition, if p is not yet a combination of
 * them. */
void refine_definitions(struct algebraic_point *point, poly p);
