/* The constructs of the language that have their own methods. Any member may be NULL. */
#pragma once

#include "search/engine/engine.h"
#include "search/integrals/bounds.h"

struct construct {
    /* Tried on every goal, ahead of its logic. */
    const struct strategy *strategies;
    /* The rest are for a head that `owns` accepts, and go before the general methods. */
    bool (*owns)(term head);
    /* Proves the task's goal, which has the head. */
    struct result (*remove)(const struct task *task);
    /* Likewise, but after the general methods have failed. */
    struct result (*remove_at_last)(const struct task *task);
    struct proved_bounds (*bound)(struct search *search, struct region *region, term head,
                                  term tolerance);
    /* Proves a goal that says that the head has no value. */
    prover *deny;
};

extern const struct construct derivatives, limits, sequences, steps, spectra, chains, parametric,
    series, constraints, tables;

prover prove_by_constructs, deny_by_constructs;
struct result remove_by_constructs(const struct task *task);
struct result remove_at_last_by_constructs(const struct task *task);
struct proved_bounds bound_by_constructs(struct search *search, struct region *region, term head,
                                         term tolerance);

/* Whether the general methods know the head: an integral, sum, product, extremum or least point. */
static inline bool is_general_head(term head)
{
    return head->kind >= TERM_INTEGRAL || (head->kind >= TERM_SUP && head->kind <= TERM_LEAST);
}
