/* Proves an `exists` at a point with algebraic coordinates. */
#pragma once

#include "search/logic/semialgebraic/real_roots.h"

/* `variables` stand for the claim's binders, in order, and the conditions are written in them. */
struct result prove_at_point(struct algebraic_point *point, struct goal goal,
                             struct term_list variables, struct term_list conditions);
