/* Search for step functions, running totals and series over the primes. */
#pragma once

#include "checker/enclosure/steps.h"
#include "search/engine/constructs.h"

#define TOTAL_KINDS (TERM_BIT(TERM_SUM) | TERM_BIT(TERM_PRODUCT))
/* The arithmetical rows, which stand together. */
#define ARITHMETICAL_BITS (FUNCTION_BIT(PRIME) * 31)

/* To which an integral or the like that does not move is bounded, before a pass. */
enum { CONSTANT_DIGITS = 11 };

/* A pass goes no further than this from zero, nor further than this without an end in view. */
static const double farthest_step = 0x1p40, longest_scan = 0x1p22;

/* passes.c */
prover prove_by_steps;
/* Whether a pass along x can enclose t, and t has a running total or an arithmetical function. */
bool has_steps(struct search *search, term t, term x);
/* Writes a sum whose lower end moves as the difference of two running sums. */
prover prove_by_difference;

/* separation.c */
prover prove_by_separation;

/* prime_witness.c: for an `exists` over integers that asks for a prime. */
prover prove_by_prime_witnesses;

/* integrals.c: for one finite range, and an integrand with running totals. */
struct proved_bounds bound_step_integral(struct search *search, struct region *region,
                                         term integral, term tolerance);

/* steps.c */
term total_with_ends(struct terms *terms, term total, term lo, term hi);
/* Bounds on the head from those on what a rule, whose last premise has that in its place, makes of
 * it. */
struct proved_bounds bound_by_rule(struct search *search, struct region *region, term head,
                                   term tolerance, enum rule_name rule, const term *arg,
                                   size_t count);

/* extremes.c: for a sup or inf over one range. */
struct proved_bounds bound_by_steps(struct search *search, struct region *region, term extremum,
                                    term tolerance);
/* For a claim that it equals something, or does not go beyond it. */
struct result prove_extreme_step(const struct task *task);

/* series.c: for a sum or product over one range with no upper end. */
struct result prove_by_known_series(struct search *search, struct goal goal, term total);
struct proved_bounds bound_series(struct search *search, struct region *region, term total,
                                  term tolerance);
