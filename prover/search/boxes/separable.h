/* A sum whose parts share no variable is least where each part is, so boxes can take one at a time.
 */
#pragma once

#include "search/engine/engine.h"

/* About where f is least, if it is such a sum in many variables; else NULL. */
const struct pin *separable_minimum(struct search *search, struct region *region, term f);

bool has_many_variables(const struct task *task);
prover prove_part_by_part;
