/* A sum over one range, opened at a new variable. */
#pragma once

#include "search/engine/engine.h"
#include "search/sequences/script.h"

struct summand {
    struct search *search;
    struct terms *terms;
    struct goal goal;
    term sum, k, f, lo, hi;
    struct region *inside; /* the goal's region, with k in the range */
};

struct summand summand_of(struct search *search, struct goal goal, term sum);
/* At a variable that the region does not have. */
struct summand summand_at(struct search *search, struct goal goal, term sum, term k);
bool holds_for(const struct summand *s, term p);
/* The sum of g over the same range. */
term total_of(const struct summand *s, term g);
/* The same summand over another range. */
term part_of(const struct summand *s, term lo, term hi);
term at_index(const struct summand *s, term t, term index);

/* f as ratio^k times the result, which has no power with k in its exponent; or NULL. */
term without_geometric_factor(const struct summand *s, term *ratio);

/* t in lowest terms if the index cancels from it, and else NULL. */
term free_of_index(const struct summand *s, term t);
/* f(k + 1)/f(k) in lowest terms, if that is rational in the index; or NULL. */
term term_ratio(const struct summand *s);
/* Whether a sign changes at each step, and so is gone from a sum of pairs. */
bool alternates(const struct summand *s);
/* An outermost sum or product within the summand that depends on the index, or NULL. */
term inner_sum(const struct summand *s);
/* NULL unless the claim's margin is linear in the sum. */
term slope_in_sum(const struct summand *s);
/* The value at which the claim's sides are equal, or NULL. */
term claimed_value(const struct summand *s);
/* Writes out the first or last term of a sum, and leaves the rest in `*sum`. */
bool script_peel(struct script *script, term *sum, bool upper);
/* summation.c: does not apply once each base of a power of the index has a sign. */
struct result by_signs_of_bases(const struct summand *s);

/* summation.c: a goal that only asks what a sum comes to ends here, once the sum is gone. */
bool asks_for_value(const struct task *task);
prover note_value;
/* What the exact methods make of a sum or product in the first of its cases, unproved; or NULL. */
term likely_value(struct search *search, struct region *region, term sum);

/* The strategies, by file. */
struct result sum_by_support(const struct task *task);
struct result sum_by_parity(const struct task *task);
struct result sum_by_linearity(const struct task *task);
struct result sum_without_half_turns(const struct task *task);
struct result sum_by_new_index(const struct task *task);
struct result sum_by_partial_fractions(const struct task *task);
struct result sum_by_early_plan(const struct task *task);
struct result sum_by_plan(const struct task *task);
struct result sum_by_iteration(const struct task *task);
struct result sum_with_inner_sum(const struct task *task);
struct result sum_by_other_sum(const struct task *task);
struct result product_by_early_value(const struct task *task);
struct result product_by_value(const struct task *task);
struct result product_by_logarithms(const struct task *task);
struct result sum_by_recurrence(const struct task *task);
struct result sum_by_fourier_series(const struct task *task);
struct result sum_by_known_series(const struct task *task);
struct result sum_by_zeta(const struct task *task);
struct result sum_by_remainder(const struct task *task);
struct result sum_by_pairs(const struct task *task);
struct result sum_by_envelope(const struct task *task);
struct result sum_by_chernoff(const struct task *task);

/* envelope.c: a goal that is linear in the sum, given a further fact that bounds the sum. */
struct result prove_from_bound(const struct summand *s, term fact, bool upper);
