#pragma once

#include "search/engine/engine.h"

bool is_large_formula(const struct task *task);
/* Rewrites equal polynomials to one term, and squares of roots to their operands. */
prover prove_by_sharing;
