#pragma once

#include "search/engine/engine.h"

bool is_large_formula(const struct task *task);
/* Rewrites equal polynomials to one term, squares of roots to their operands, and an `if` to a
 * first branch that is always taken. */
prover prove_by_sharing;
