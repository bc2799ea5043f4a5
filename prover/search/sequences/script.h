/* A proof that is built from its first step on, with one goal left open. */
#pragma once

#include "search/engine/search.h"

/* A copy marks a place to go back to. */
struct script {
    struct search *search;
    struct goal goal; /* its claim is `true` once nothing is left */
    const struct proof *root, **hole;
};

static inline struct script script_for(struct search *search, struct goal goal)
{
    return (struct script){search, goal, NULL, NULL};
}

/* Applies a rule, and proves all its premises but the last by `side`. These change nothing if they
 * fail. */
bool script_step(struct script *script, prover *side, enum rule_name rule, const term *arg,
                 size_t count);
/* Takes a step all of whose premises but the last are proved. */
bool script_append(struct script *script, const struct draft *draft);
bool script_have(struct script *script, term fact, struct result of_fact);
bool script_guess(struct script *script, term fact);
/* Adds the instance of a `forall`, which `proof` proves unless it is a fact. */
bool script_instance(struct script *script, term lemma, const struct proof *proof, term value);
struct result script_close(struct script *script, struct result rest);
struct result script_finish(struct script *script, prover *how);
