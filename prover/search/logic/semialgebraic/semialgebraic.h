/* Strategies for statements made of polynomial comparisons and connectives. */
#pragma once

#include "search/engine/engine.h"

/* Whether the claim has no free variables, one run of like quantifiers, and only polynomials. */
bool is_polynomial_sentence(const struct task *task);
/* Likewise, with equations, alternatives, or constraints that are many or on an unbounded range. */
bool is_polynomial_system(const struct task *task);
/* For such an `exists`. */
prover prove_by_algebraic_point;
/* For such a `forall`. */
prover prove_by_elimination, prove_briefly_by_elimination;
