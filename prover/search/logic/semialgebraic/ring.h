/* The rational polynomials in which some propositions are written, with their factors. */
#pragma once

#include "checker/arith/flint.h"
#include "search/logic/conjuncts.h"

#include <flint/fmpq_mpoly.h>
#include <flint/fmpz.h>
#include <flint/fmpz_mpoly.h>

enum { RING_UNKNOWNS = 64 };

/* Never changes, and lasts as long as its ring. */
typedef const fmpq_mpoly_struct *poly;

struct ring {
    struct search *search;
    struct arena *arena;
    struct term_list unknowns; /* variables, and other terms that are no polynomials */
    fmpq_mpoly_ctx_t context;
    struct table polynomials, irreducibles, factorisations, resultants;
    unsigned ordering; /* of the unknowns, that last served a covering */
};

/* Multiples of one another are one pointer. */
struct irreducible {
    poly p;
    term left, right; /* p is left - right, so that a bound on a variable is written as one */
    uint64_t unknowns;
};

struct irreducible_power {
    const struct irreducible *base;
    long exponent;
};

struct factorisation {
    term constant;
    struct irreducible_power *powers;
    size_t count;
};

static inline uint64_t unknown_bit(size_t x)
{
    return UINT64_C(1) << x;
}

/* The variables of p's comparisons, and their largest subterms that are no polynomials. False if p
 * is not made of comparisons and connectives, or if the list grows too long. */
bool collect_unknowns(struct arena *arena, struct term_list *unknowns, term p);
/* The ring lives in `arena`. */
struct ring *ring_create(struct search *search, struct arena *arena, struct term_list unknowns);

/* Zero, for the caller to set. */
fmpq_mpoly_struct *poly_new(struct ring *ring);
/* NULL if t is too large, or has an unknown that the ring lacks. */
poly poly_of(struct ring *ring, term t);
/* b - a, for a comparison of a with b. */
poly margin_polynomial(struct ring *ring, term comparison);
/* In Horner's form, with `values` for the unknowns. */
term poly_at(struct ring *ring, poly p, const term *values);
term poly_term(struct ring *ring, poly p);
uint64_t poly_unknowns(const struct ring *ring, poly p);
/* -1 for zero. */
long poly_degree(const struct ring *ring, poly p, size_t x);
poly poly_coefficient(struct ring *ring, poly p, size_t x, long degree);
poly poly_leading(struct ring *ring, poly p, size_t x);
/* p without its highest power of x. */
poly poly_reductum(struct ring *ring, poly p, size_t x);
poly poly_derivative(struct ring *ring, poly p, size_t x);
poly poly_negated(struct ring *ring, poly p);

/* With c the leading coefficient of f in x, c^power g = quotient f + remainder. */
struct pseudo_division {
    poly quotient, remainder; /* NULL if the fuel ran out */
    long power;
};
struct pseudo_division poly_divide(struct ring *ring, poly g, poly f, size_t x);

/* These give NULL if the fuel runs out, or for a NULL polynomial. */
const struct factorisation *poly_factor(struct ring *ring, poly p);
/* Of b - a, for a comparison of a with b. */
const struct factorisation *margin_factors(struct ring *ring, term comparison);
/* The discriminant if f is g. */
const struct factorisation *resultant_factors(struct ring *ring, const struct irreducible *f,
                                              const struct irreducible *g, size_t x);

term fraction_term(struct terms *terms, const fmpq_t q);
