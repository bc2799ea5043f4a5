/* Integrals, extrema and roots that numerical bounds cannot settle, by file. */
#pragma once

#include "search/engine/strategies.h"
#include "search/integrals/bounds.h"

#define WAVES (FUNCTION_BIT(SIN) | FUNCTION_BIT(COS))

static inline bool is_wave(term t)
{
    return CALLS(t, SIN) || CALLS(t, COS);
}

/* isolation.c */
/* A claim that compares the head, as one whole side, with a term that is free of it. */
struct isolated {
    term bound;
    bool from_above, strict;
};
bool is_isolated(term claim, term head, struct isolated *isolated);
/* A comparison whose margin has no heads, in its normal form. */
struct result prove_by_cancelling(const struct task *task);
/* An inequality that is linear in the head, from that form of it. */
struct result prove_by_isolating(const struct task *task);
/* The goal with `value` for the head, from a proof that they are equal. */
struct result with_value(struct search *search, struct goal goal, term head, term value,
                         struct result equal, prover *how);
/* The goal with a new variable for the head, of which the facts say enough. */
struct result with_variable(struct search *search, struct goal goal, term head, prover *how);
/* As `guess`, for a goal that is believed to hold, and so is not counted as a nested guess. */
prover expected;
/* Likewise, for a claim at the region's last variable, which lies strictly between ends that may
 * move. Only their constant bounds are kept, if the claim does not speak of them. */
prover prove_pointwise;
/* t as its common factors times the rest, whose signs enclosures may show. */
term factored(struct region *region, term t);
/* t, and its square root, as products of irreducible factors. */
term in_lowest_terms(struct search *search, struct region *region, term t);
term square_root_of(struct search *search, struct region *region, term t);
/* What can be shown of the signs under powers and logarithms, which the normal form needs. */
term positive_bases(struct search *search, struct region *region, term t);
bool is_shown(struct search *search, struct region *region, term p);
/* Whether a comparison without heads fails at one of a few points. */
bool seems_false(struct search *search, struct goal goal);

/* changes.c */
/* An integral over one range, opened at a new variable. */
struct integrand {
    struct search *search;
    struct region *region, *inside;
    term integral, x, f, lo, hi;
};
struct integrand integrand_of(struct search *search, struct region *region, term integral);
/* The integral of another function of x over the same range. */
term integral_of(const struct integrand *in, term f);
/* The inside of the range, with the positive bases of f among its facts. */
struct region *signed_inside(const struct integrand *in);
/* With sums in place of products of sines and cosines. */
term linearised(struct region *region, term t);
term slope_of(struct region *region, term t, term x);
/* The sums and the operands of functions within f that depend on x. */
struct term_list inner_terms(const struct integrand *in);
/* x = map(v), where v = inverse(x) runs from lo to hi; both are written in x. */
struct change {
    term map, inverse, lo, hi;
};
/* False if the map is not seen to be monotone. */
bool move_for_change(const struct integrand *in, struct change change, struct move *move);
/* If w is of degree 1 or 2, which is returned, it is a constant plus or minus that power of rate*(x
 * - origin). */
int read_scale(const struct integrand *in, term w, term *origin, term *rate);
/* Makes a Gaussian factor whose width varies the standard one. */
bool move_for_bell(const struct integrand *in, struct move *move);
/* x = origin + v/rate. */
bool move_for_scale(const struct integrand *in, term origin, term rate, struct move *move);
enum { MOST_CHANGES = 7, LARGEST_INTEGRAND = 300 };
/* Steps towards the ranges and the integrands of the classical integrals. */
size_t standard_changes(const struct integrand *in, struct move moves[MOST_CHANGES]);
/* Splits the range where a piece ends, or puts in the pieces that hold throughout. */
bool move_for_pieces(const struct integrand *in, struct move *move);
/* Whether t is shown to be smooth in x at an end. */
bool is_regular_at(const struct integrand *in, term t, term end);
/* The move to F(hi) - F(lo). */
struct move move_for_primitive(const struct integrand *in, term primitive);

/* fractions.c: an antiderivative of a rational function, or NULL. */
term rational_antiderivative(struct search *search, struct region *region, term f, term x);

/* ansatz.c */
/* The product of the factors that have x, or of the others and the coefficient. */
term monomial_part(struct terms *terms, const struct monomial *m, term x, bool moving);
/* A polynomial as a sum of distinct products that have x, or 1, times coefficients without it. */
struct groups {
    term *products, *coefficients;
    size_t count;
};
struct groups groups_in(struct search *search, struct polynomial p, term x);
/* NULL if none is found. */
term antiderivative_by_ansatz(struct search *search, struct region *region, term f, term x);

/* exact.c */
struct exact {
    term value;          /* NULL if none is found */
    struct result equal; /* that the integral has it */
};
/* The plain closed form, unless it is so large that another way may be quicker; or NULL. */
term short_closed_form(struct search *search, struct region *region, term integral);
struct exact exact_integral(struct search *search, struct region *region, term integral);

/* classical.c: the value of `model`, an integral of the table of which this one is a multiple. */
struct exact classical_integral(const struct integrand *in, term *model);

/* parametric.c: an inequality may be easier with its integral than with a value that has a special
 * function. */
bool is_last_word(const struct task *task, term value);

/* cases.c */
prover prove_by_order_of_ends;
struct result prove_by_degenerate_case(const struct task *task);

/* jumps.c: a step towards bounds on an integral with a floor that has no bound. */
bool move_for_jumps(const struct integrand *in, term tolerance, struct move *move);
struct result prove_by_unit_step(const struct task *task);
struct result prove_convergence_with_jumps(const struct integrand *in, struct goal goal);
/* Each floor becomes its operand less a new variable between 0 and 1. */
prover prove_with_fractions;

/* extrema.c */
struct result prove_by_limit_at_end(const struct task *task);
struct result prove_by_stationary_system(const struct task *task);
struct proved_bounds bound_by_sampling(struct search *search, struct region *region, term extremum,
                                       term tolerance);

/* relations.c */
bool has_several_integrals(const struct task *task);
prover prove_by_relation;
/* An inequality between multiples of two integrals over one range. */
bool compares_integrands(const struct task *task);
prover prove_by_one_integrand;

/* domination.c */
/* That the integral equals factor * u, from their integrands. */
struct result prove_multiple(const struct integrand *in, term factor, term u);
struct result prove_convergence(const struct task *task);
struct result prove_by_rescaling(const struct task *task);
struct result prove_by_slope_of_bound(const struct task *task);
struct result prove_by_parts(const struct task *task);
struct result prove_by_two_ranges(const struct task *task);
struct result prove_by_domination(const struct task *task);

/* magnitudes.c */
bool has_large_power(const struct task *task);
struct result prove_by_normalising(const struct task *task);
struct proved_bounds bound_by_ends(struct search *search, struct region *region, term integral,
                                   term tolerance);

/* far_form.c */
struct far_form {
    struct search *search;
    struct region *region;
    term v; /* positive, and perhaps unbounded */
    unsigned depth;
};
/* A guess at the logarithm of the size of t for large v, up to a bounded term. */
term far_level(struct far_form *far, term t);
/* exp(level), and t over that. */
term far_scale(struct far_form *far, term level);
term far_quotient(struct far_form *far, term t, term level);
/* An inequality, by enclosures of its margin over that scale; the margin's own if it is NULL. */
struct result prove_far_out(struct far_form *far, term claim, term level);
/* The sum of those monomials of t's normal form that have v, or of the others. */
term monomials_with(struct region *region, term t, term v, bool with);
/* As move_for_tail, but first by enclosures that hold for all the parameters. */
bool move_for_far_end(struct search *search, struct region *region, term head, double trouble,
                      term tolerance, struct move *move);

/* uniform.c */
bool suits_boxes(const struct task *task);
prover prove_by_boxes;

/* multiple.c */
bool compares_multiple_integrals(const struct task *task);
prover prove_by_inner_comparison;

/* extrema/stationary.c */
/* Points at which t vanishes as x varies, as formulas in the other variables. */
size_t solve_exactly(struct search *search, struct region *region, term t, term x, term roots[2]);
/* Those of the slope, for an extremum over one real range. */
size_t stationary_points(struct search *search, struct region *region, term extremum,
                         term points[2]);
/* A comparison whose margin falls as x, in the range, nears the start from one side. */
struct result prove_towards(struct search *search, struct goal goal, term x, term range, term start,
                            bool from_below, bool strictly);
/* That the extremum equals its value at the point. */
struct result prove_extremum_at(struct search *search, struct region *region, term extremum,
                                term point, term value);
/* A comparison in x that is tightest at `start`: by its slope near there, and by boxes further off.
 */
struct result prove_beside(struct search *search, struct goal goal, term x, term start,
                           bool from_below);
/* The same for all x in a range, where the slope vanishes near the point. */
struct result prove_beside_peak(struct search *search, struct goal goal, term point,
                                term tolerance);
/* For a body in pieces: the best point is a kink, or stationary in one piece. */
struct result prove_by_best_piece(const struct task *task);
struct result prove_by_stationary_point(const struct task *task);

/* extrema/implicit.c */
/* The goal, from a proof that `value` bounds the head on both sides. */
struct result with_both_bounds(const struct task *task, term value, struct result bounds);
prover prove_by_defining_condition;
