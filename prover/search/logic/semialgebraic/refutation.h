/* Proofs that polynomial facts leave no point. Coverings say which facts matter, and the proof
 * takes cases until each is a sign of an irreducible polynomial, then eliminates the unknowns. */
#pragma once

#include "search/logic/semialgebraic/covering.h"

enum { NO_UNKNOWN = RING_UNKNOWNS };

/* The goal's claim is `false`. */
struct refutation {
    struct ring *ring;
    struct goal goal;
    struct term_list facts; /* those of the region that are thought to clash */
    size_t x;               /* the unknown that is being eliminated */
    unsigned depth;
};

struct sign_condition {
    const struct irreducible *f;
    unsigned signs;
};

struct sign_conditions {
    struct sign_condition *items;
    size_t count;
};

/* refutation.c */
struct result refute_facts(struct refutation r);
/* With a new fact of the region among the facts. */
struct refutation with_fact(struct refutation r, struct region *region, term fact);
/* The cases in which p holds and fails. */
struct result refute_by_cases(struct refutation r, term p);
/* That left - right has one of the signs. */
term sign_fact(struct terms *terms, term left, term right, unsigned signs);
/* Those that the region's facts leave for the polynomial itself. */
unsigned known_signs(const struct region *region, const struct irreducible *f);
unsigned product_signs(const struct region *region, const struct factorisation *p);
/* Adds what the region says of each factor to the facts. */
struct refutation with_factor_signs(struct refutation r, const struct factorisation *p);
/* As a product, whose sign enclosures can tell from those of the factors. */
term product_term(struct terms *terms, const struct factorisation *p);
/* A case to take if the sign of p is open. If `weak`, zero may be left with one other sign. */
term sign_question(const struct region *region, const struct factorisation *p, bool weak);
/* A comparison whose margin is `margin` by algebra, and has its sign by enclosures. */
struct result prove_by_margin(struct search *search, struct goal goal, term margin);

/* These two take the facts as conditions, one for each polynomial. */
struct result refute_on_line(struct refutation r, struct sign_conditions conditions, size_t x);
struct result refute_by_elimination(struct refutation r, struct sign_conditions conditions);
