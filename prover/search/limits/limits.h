/* Limits, and divergence. */
#pragma once

#include "search/engine/constructs.h"

/* What the kernel's series make of a limit in the region, or NULL. Its conditions are not proved.
 */
term limit_value(struct search *search, struct region *region, term limit);
/* t with what the strategies would put for its outer limits, likewise; or NULL. */
term limits_reduced(struct search *search, struct region *region, term t);
/* A condition on v that holds near the limit's point. */
term near_point(struct terms *terms, term limit, term v);
/* For a goal that says that a limit, an integral, a sum or an extremum has no value. */
prover prove_divergent;

/* Tries the normal form first, since an identity needs no bounds on its integrals and sums. */
prover prove_equal;

/* The sum equals `value`: its summand is the difference of `primitive` in k, plus any `rest`. For a
 * product, its factor is the quotient. */
struct partial_sum {
    term head, k, primitive, rest, value;
};
/* F with F(k + 1)/F(k) = f, if that is a product of powers of linear functions of k; or NULL. */
term antiquotient(struct search *search, struct region *region, term f, term k);
/* For a sum whose length or summand depends on v. */
bool plan_partial_sum(struct search *search, struct region *region, term head, term v,
                      struct partial_sum *plan);
/* Proves an equation that is an identity once the sum has given way to its value. */
struct result prove_by_partial_sum(struct search *search, struct goal goal,
                                   const struct partial_sum *plan);

/* These are for a task whose head is a limit. */
term limit_variable(const struct task *task);
/* Puts g, a function of v that equals the operand near the point, in its place. */
struct result by_equal_operand(const struct task *task, term v, term g);
struct result by_series(const struct task *task);
struct result by_stirling_ratios(const struct task *task);
struct result by_dominated_convergence(const struct task *task);
struct result by_riemann_sums(const struct task *task);
struct result by_signs_of_rates(const struct task *task);
struct result by_first_open_sign(const struct task *task);
/* For the integral of a power, whose closed form changes at the exponent -1. */
struct result by_sign_of_exponent(const struct task *task);
struct result by_hopital(const struct task *task);
/* For a task whose head has one range, and limits that depend on its variable. */
struct result by_inner_limits(const struct task *task);
