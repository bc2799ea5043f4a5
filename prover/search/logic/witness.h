/* Points for an `exists` without free variables, by methods that soon give up. */
#pragma once

#include "search/engine/engine.h"

/* witness.c */
/* With more, Newton's method is far quicker than exact ones. */
bool has_few_binders(const struct task *task);
bool has_few_to_solve_for(const struct task *task);
/* Without a search for counterexamples to the negation. */
prover prove_exists_directly;

/* definitions.c: gives the variables that equations define their values, in each alternative. */
bool has_equations_to_solve(const struct task *task);
prover prove_by_definitions;
/* The same, with a bound in place of an extremum. */
bool has_equations_and_an_extremum(const struct task *task);
prover prove_near_extremum;
