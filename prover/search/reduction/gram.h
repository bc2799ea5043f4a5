/* Writes a polynomial as a weighted sum of squares with rational coefficients. */
#pragma once

#include "checker/arith/flint.h"
#include "search/engine/search.h"

#include <flint/fmpq_mpoly.h>

typedef fmpq_mpoly_struct multivariate;

/* Polynomials that last as long as the arena, and are taken modulo the relations. */
struct quotient_ring {
    struct arena *arena;
    fmpq_mpoly_ctx_t context;
    multivariate **relations, **quotients; /* those of the latest reduction */
    size_t relation_count;
};

/* The ring must not move, and must outlast the arena. */
void ring_init(struct quotient_ring *ring, struct arena *arena, size_t unknowns);
multivariate *ring_zero(struct quotient_ring *ring);
multivariate *ring_product(struct quotient_ring *ring, const multivariate *a,
                           const multivariate *b);
void ring_relate(struct quotient_ring *ring, multivariate *relation);
void ring_reduce(struct quotient_ring *ring, multivariate *p);

/* The weight times a sum of squares of combinations of the basis. */
struct weighted_squares {
    const multivariate *weight;
    multivariate **basis;
    size_t count;
    term *coefficients; /* once found, the sum is that of these numbers times the basis, squared */
};

/* Finds parts that add up to p. They keep the order of their bases, so if it can, the last member
 * of a basis is squared by itself. */
bool find_squares(struct search *search, struct quotient_ring *ring, const multivariate *p,
                  struct weighted_squares *parts, size_t count);
