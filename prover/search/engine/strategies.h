/* The strategies that tables or other strategies call, by file. */
#pragma once

#include "search/engine/engine.h"

/* connectives.c: the table at which every goal starts. */
extern const struct strategy strategies_by_form[];

/* witness.c */
prover prove_exists;
/* Says that the goal, a comparison, is false if it fails at one of a few points of its region. */
prover refute_at_samples;

/* comparison.c: comparisons without integrals and the like. */
prover prove_comparison, prove_identity;
/* a != b, from a < b or b < a. */
prover prove_one_side;
enum { FIRST_RAISED_PRECISION = 126 };
/* `first` in the first round and more in later ones, beyond what the claim's own numbers have. */
long highest_precision(struct search *search, term claim, long first);
/* Whether the margin of a claim whose only variables are remainders is blurred by those, so that
 * more precision will not help. */
bool fuzzy(struct search *search, struct goal goal, long precision);
/* Whether some fact is a comparison other than a plain bound. */
bool has_relations(const struct region *region);

/* identities.c: what the normal form does not know of functions. */
/* t with values for its sines and cosines of whole multiples of pi. */
term without_half_turns(struct search *search, struct region *region, term t);
prover prove_by_half_turns, prove_by_multiple_angles;
prover prove_by_simpler_arguments, prove_by_equal_arguments;

/* hypotheses.c: solves an equation among the facts, or the one that defines an inverse function. */
prover prove_by_solved_fact, prove_by_inverse;

/* inequality.c */
prover prove_varying;

/* contradiction.c: for the claim `false`, for any claim by way of that, and by assuming that the
 * claim fails. */
prover prove_empty, prove_vacuous, prove_by_contradiction;
/* A proof that does without a fact serves with it too. */
struct region *region_without(const struct region *region, size_t fact);
/* By the cases of a fact. */
prover prove_by_disjunction;

/* integers.c */
prover prove_by_induction;
/* By the remainder of an integer variable, where floors divide it by small numbers. */
prover prove_by_residues;
prover prove_for_either_sign;
struct result prove_by_period(struct search *search, struct goal goal, term x);

/* lemmas.c */
prover prove_by_named_statements, prove_by_lemmas, prove_by_classical_facts;

/* linear.c: a combination of the facts. */
prover prove_linear, prove_contradiction;

/* pieces.c: abs, min, max, floor and if. */
/* Whether the comparison is of a max or abs from above, or of a min from below. */
bool splits_in_two(term p);
bool is_piecewise(const struct task *task);
prover prove_both_branches, prove_by_own_pieces;
struct result prove_by_pieces(struct search *search, struct goal goal, term within);
/* Cuts the range of an integer variable in two; does not apply to any other, or an unbounded one.
 */
struct result prove_by_halves(struct search *search, struct goal goal, term variable);
/* That, for each variable of t in turn. */
struct result prove_by_integer_halves(struct search *search, struct goal goal, term t);
/* Cuts the range of the widest variable of t in two, unless that many cuts enclose the goal. */
struct result prove_by_bisection(struct search *search, struct goal goal, term t,
                                 unsigned most_cuts);
/* The piecewise subterm to settle first, or NULL. */
term next_piece(struct search *search, term within);
/* Replaces pieces of t by the branches that they take, up to one that takes several; or NULL. */
term first_open_piece(struct search *search, struct region *region, term *t);
/* A comparison that must be settled before p, or the branch of t, can be; or NULL. */
term settling_question(struct search *search, struct region *region, term p);
term open_question(struct search *search, struct region *region, term t);

/* reshape.c: the same inequality in a simpler form. */
enum { RESHAPING_FUEL = 5 };
prover prove_by_logarithms, prove_by_squares, prove_by_factors;

/* A comparison's margin is factor * rest, and `signs` shows that the factor is positive. */
struct factored {
    term factor, signs;
    struct polynomial rest;
};
bool factor_margin(struct search *search, struct goal goal, struct factored *factored);
/* The goal, from a proof that `rest` has the sign which the goal's margin should. */
struct result prove_as_product(struct search *search, struct goal goal, term factor, term signs,
                               term rest, struct result result);
/* A simpler term that changes sign where t does, or t. */
term sign_equivalent(struct search *search, struct region *region, term t);
/* a and b under the comparison of `model`. */
term compared(struct terms *terms, term model, term a, term b);
bool is_positive(struct region *region, term t);
/* The normal form, as a term. */
term simplified(struct region *region, term t);

/* reduction/reduction.c: exact steps towards fewer variables. */
prover prove_by_reduction;
/* reduction/samples.c: as refute_at_samples, at some hundreds of points in floating point. */
prover refute_at_scattered_points;
/* The same for finite sums and products, which are written out for the first few integers. */
prover refute_at_small_integers;

/* polynomials.c */
/* The coefficients of t as a polynomial in u = x - centre, and their number; 0 if it is none. */
size_t coefficients_at(struct region *region, term t, term x, term centre, term *coefficients,
                       size_t most);
/* Divides a margin that is a polynomial in a variable by the distance to an end where it vanishes.
 */
prover prove_by_division;
/* Takes a square out of a margin that is quadratic in a variable. */
prover prove_by_completed_square;
/* Where t changes sign as x varies, if that is a root of a polynomial of degree 1 or 2, or is
 * another variable or its negative. */
size_t solve_for(struct search *search, struct region *region, term t, term x, term roots[2]);

/* summands.c: exact bounds on the parts of a sum. */
prover prove_by_summands;

/* slope.c: monotony in one variable. */
prover prove_by_slope;

/* tangent.c: by the Taylor polynomial of the whole margin, at an end where it vanishes. */
struct result prove_by_contact(struct search *search, struct goal goal, term x, bool upper);

/* germ.c: series at an end of a variable's range. */
struct result prove_near_end(struct search *search, struct goal goal, term variable, bool upper);

/* heads.c: integrals, sums, products and extrema. */
struct result prove_without_head(struct search *search, struct goal goal, term head);
prover prove_undefined_head;
