/* Goals under constraints in several real variables. */
#pragma once

#include "search/engine/engine.h"
#include "search/integrals/bounds.h"

/* The facts that a `relaxation` step can use, and that bear on t, or on any constraint if t has no
 * variable. */
struct term_list usable_facts(struct search *search, const struct region *region, term t);

/* elimination.c: by boxes, with so much fuel. */
struct result prove_after_elimination(struct search *search, struct goal goal, double fuel);

/* optimum.c: false if boxes alone may still find bounds. */
bool bound_under_constraints(struct search *search, struct region *region, term extremum,
                             term tolerance, struct proved_bounds *bounds);

/* solutions.c */
/* An `exists` whose body has equations and inequalities, from a point that nearly meets them. */
struct result prove_near_solution(struct search *search, struct goal goal, const struct pin *near);
/* Likewise, with no point to start from. */
prover prove_by_solution;
