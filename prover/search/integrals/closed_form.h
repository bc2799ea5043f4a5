/* Exact values of integrals, sums and extrema, piece by piece. */
#pragma once

#include "search/engine/search.h"

/* A step towards a closed form. For RULE_ATTAINED, the second argument is the extremum's value. */
struct move {
    enum rule_name rule;
    term arg[6];
    size_t count;
};

struct move move_of(enum rule_name rule, const term *arg, size_t count);

/* NULL if there is none. */
const struct move *next_move(struct search *search, struct region *region, term head);
/* What a move other than RULE_CASES makes of t, or NULL. */
term after_move(struct search *search, struct region *region, const struct move *move, term t);
struct result prove_by_move(struct search *search, struct goal goal, const struct move *move);
/* The step of a move, with its side conditions proved. */
struct draft draft_move(struct search *search, struct goal goal, const struct move *move);

/* t without integrals and the like, with `if` where it has cases; or NULL. */
term closed_form(struct search *search, struct region *region, term t);
/* A number near the value of t, which has no variables, or t itself if it has no heads; or NULL. */
term approximation(struct search *search, term t);

/* antiderivative.c */
/* The signs that t may have, as its common factors and the rest show them. */
unsigned signs_by_factors(struct region *region, term t);
/* NULL unless f, which has no pieces, is of a known kind. */
term antiderivative(struct search *search, struct region *region, term f, term x);
/* Likewise F with F(k + 1) - F(k) = f. */
term antidifference(struct search *search, struct region *region, term f, term k);
