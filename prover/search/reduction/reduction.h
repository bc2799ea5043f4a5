/* Reduces an inequality, by exact steps, to ones in fewer variables or of evident sign. Samples
 * discard the false subgoals, so that many steps can be tried. A method returns NULL if it fails.
 */
#pragma once

#include "checker/exact/normal.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/reduction/samples.h"

struct reduction {
    struct search *search;
    struct table *attempts, *samples;
    size_t *subgoals;         /* how many have been set */
    double *fuel_for_squares; /* kept apart, so that sums of squares starve no other method */
    unsigned depth;           /* how many more choices may nest */
    unsigned nesting;
    bool lent; /* a level of depth has been lent on the way here, and none will be again */
};

typedef const struct proof *method(struct reduction r, struct goal goal);

/* reduction.c */
/* By any method. */
method reduce;
method reduce_naturally;
/* Proves the open premises, the last one first, as that is the likeliest to fail. */
const struct proof *reduce_premises(struct reduction r, struct draft draft, method *last);
/* The same, with a proof of the last premise at hand. */
const struct proof *reduce_sides(struct reduction r, struct draft draft, const struct proof *last);
/* Proves the goal by `how` given the fact, and then the fact. */
const struct proof *reduce_given(struct reduction r, struct goal goal, term fact, method *how);
/* The same, with a proof at hand of the goal given the fact. */
const struct proof *reduce_fact(struct reduction r, struct goal goal, term fact,
                                const struct proof *given);
/* The same, with a proof of the fact at hand too. */
const struct proof *by_proofs(struct reduction r, struct goal goal, term fact,
                              const struct proof *of_fact, const struct proof *given);
const struct proof *reduce_by_cases(struct reduction r, struct goal goal, term question);
/* The goal, whose margin equals `whole`, which has an evident sign once `facts` are proved. */
const struct proof *reduce_to_signs(struct reduction r, struct goal goal, term whole, term facts);
/* The goal, from the same comparison of 0 with another form of its margin. */
const struct proof *reduce_as(struct reduction r, struct goal goal, term margin, method *how);

static inline struct reduction deeper(struct reduction r)
{
    r.depth -= r.depth > 0;
    return r;
}

static inline struct reduction shallower(struct reduction r)
{
    r.depth++;
    return r;
}

static inline struct goal goal_given(struct goal goal, term fact)
{
    return goal_of(region_assume(goal.region, fact), goal.claim);
}

static inline term margin_of(struct goal goal)
{
    return term_minus(goal.region->terms, goal.claim->arg[1], goal.claim->arg[0]);
}

static inline bool is_order(term p)
{
    return p->kind == TERM_LESS || p->kind == TERM_AT_MOST;
}

/* A new real variable; where it can be, the same one on each visit to the region. */
term next_variable(struct reduction r, const struct region *region);
/* As sampled_signs; every sign if the region has no samples. */
unsigned seen_signs(struct reduction r, const struct region *region, term t);
/* Whether no sample speaks against 0 <= t. */
bool seems_nonnegative(struct reduction r, const struct region *region, term t);
enum { BOTH_SIGNS = MAY_BE_NEGATIVE | MAY_BE_POSITIVE };

/* factors.c */
/* A product of powers; the number in front is `coefficient`. */
struct factorisation {
    term coefficient;
    struct factor *factors;
    size_t count;
};
/* The normal form of t over a common denominator, in irreducible factors. */
struct factorisation factorise(struct search *search, struct region *region, term t);
method reduce_by_factors, reduce_by_multiple_of_fact;

/* positivity.c: polynomials in their atoms. */
method reduce_by_coefficients, reduce_by_discriminant;

/* limit.c */
method reduce_by_limit;

/* ratios.c */
method reduce_by_ratios;

/* squares.c */
method reduce_by_sum_of_squares;
/* The same with all the fuel that is left for it, and then with multipliers. */
method reduce_by_higher_squares;

/* solving.c */
/* An x at which t vanishes, if x can be isolated; or NULL. */
term isolate(struct search *search, struct region *region, term t, term x);
method reduce_by_equation;
enum { MOST_BOUNDS = 6 };
/* The bounds on x that the facts give or can be solved for; those with variables come first. */
size_t bounds_on(struct reduction r, struct region *region, term x, bool upper,
                 struct end bounds[MOST_BOUNDS]);

/* variables.c: changes of variable. */
method reduce_alone, reduce_by_fewer_variables, reduce_by_new_variable, reduce_on_a_box,
    reduce_by_plain_divisor, reduce_over_the_reals, reduce_by_free_wave, reduce_by_free_subterm;
/* What the bounds on x say of the other variables, which would be lost with x. */
term bounds_in_order(struct reduction r, struct region *region, term x);

/* monotony.c */
/* The x at which t seems to change its sign, and only there; or NULL. */
term sign_change(struct reduction r, struct goal goal, term t, term x);
method reduce_by_monotony, reduce_by_turning_point, reduce_by_concavity;
/* Moves x to a bound, which is its upper one if `upper`. */
const struct proof *reduce_at_bound(struct reduction r, struct goal goal, term x, struct end start,
                                    bool upper);

/* forms.c */
method reduce_by_logarithms, reduce_by_logarithms_of_products, reduce_by_squares,
    reduce_by_lone_function, reduce_by_operands, reduce_by_sums_of_angles;
/* t with xlogx(u) for u log u, which lacks a value at 0. */
term with_xlogx(struct search *search, term t);

/* estimates.c */
method reduce_by_dropping, reduce_by_estimate, reduce_by_binomial_bound, reduce_by_stirling;

/* cases.c */
/* Where x is at a closed bound, and where it is not. */
const struct proof *reduce_off_bound(struct reduction r, struct goal goal, term x, term end,
                                     bool upper);
method reduce_by_forced_value, reduce_off_zero_bases, reduce_with_positive_operands,
    reduce_with_signed_waves, reduce_with_logarithm_of_fact, reduce_by_unequal_fact,
    reduce_by_order, reduce_by_contraposition;

/* branches.c */
/* By the sign of t, if it takes both; where that can be, by a bound on a variable. */
const struct proof *reduce_by_sign_cases(struct reduction r, struct goal goal, term t);
method reduce_by_branches, reduce_by_vanishing_power, reduce_by_gamma_for_binomial;
