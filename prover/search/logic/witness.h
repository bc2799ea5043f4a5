/* Points for an `exists` without free variables, by methods that soon give up. */
#pragma once

#include "search/engine/engine.h"

/* witness.c: without a search for counterexamples to the negation. */
prover prove_exists_directly;

/* definitions.c: gives the variables that equations define their values, in each alternative. */
bool has_equations_to_solve(const struct task *task);
prover prove_by_definitions;
