/* Conditions that offer a choice of equations: a disjunction with one, or a product that vanishes.
 * Boxes cannot follow such a set, while in each case an equation may define a variable. */
#pragma once

#include "search/engine/engine.h"
#include "search/integrals/bounds.h"

/* The cases, one of which holds where p does; none if p offers no such choice. */
struct term_list alternatives_of(struct search *search, struct arena *arena, term p);

/* Whether a few facts offer a choice that is still open. */
bool has_alternatives(const struct task *task);
prover prove_in_each_alternative;

/* For a `sup` or `inf` without parameters, whose condition has a choice of equations. False if it
 * has none, or no bounds are found. */
bool bound_by_alternatives(struct search *search, struct region *region, term extremum,
                           term tolerance, struct proved_bounds *bounds);
