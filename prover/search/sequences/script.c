#include "search/sequences/script.h"

#include "checker/exact/piecewise.h"

bool script_append(struct script *script, const struct draft *draft)
{
    if (!draft->proof)
        return false;
    bool open = draft_is_open(draft);
    if (script->hole)
        *script->hole = draft->proof;
    else
        script->root = draft->proof;
    script->hole = open ? &draft->proof->premises[draft->done] : NULL;
    script->goal = open ? draft->premises[draft->done]
                        : goal_of(script->goal.region, script->search->terms->truth);
    return true;
}

static bool is_complete(const struct script *script)
{
    return script->root && !script->hole;
}

/* Whether the step's last premise is plainly true, and so is left out. */
static bool settles(struct terms *terms, term claim, enum rule_name rule, const term *arg)
{
    if (rule == RULE_ALGEBRA)
        return term_binary(terms, claim->kind, terms->zero, arg[0]) == terms->truth;
    bool replaces = rule == RULE_REWRITE || rule == RULE_GENERALISE || rule == RULE_RISING ||
                    rule == RULE_FALLING;
    term to = rule == RULE_RESOLVE ? piecewise_branch(terms, arg[0], arg[1]).value
              : replaces           ? arg[1]
                                   : NULL;
    return to && term_replace(terms, claim, arg[0], to) == terms->truth;
}

bool script_step(struct script *script, prover *side, enum rule_name rule, const term *arg,
                 size_t count)
{
    if (is_complete(script))
        return true;
    struct draft draft = draft_step(script->search, script->goal, rule, arg, count);
    if (draft.proof && settles(script->search->terms, script->goal.claim, rule, arg))
        draft_finish(script->search, &draft, side);
    else
        draft_side(script->search, &draft, side);
    return script_append(script, &draft);
}

bool script_have(struct script *script, term fact, struct result of_fact)
{
    if (is_complete(script) || fact == script->search->terms->truth ||
        region_has(script->goal.region, fact))
        return true;
    struct draft draft = draft_step(script->search, script->goal, RULE_HAVE, TERMS(fact));
    draft_give(&draft, of_fact);
    return script_append(script, &draft);
}

bool script_guess(struct script *script, term fact)
{
    return is_complete(script) ||
           script_have(script, fact, guess(script->search, goal_of(script->goal.region, fact)));
}

bool script_instance(struct script *script, term lemma, const struct proof *proof, term value)
{
    struct script longer = *script;
    if (!script_have(&longer, lemma, result_of(proof)) ||
        !script_step(&longer, guess, RULE_INSTANCE, TERMS(lemma, value)))
        return false;
    *script = longer;
    return true;
}

struct result script_close(struct script *script, struct result rest)
{
    if (is_complete(script))
        return result_of(script->root);
    if (!rest.proof || !script->root)
        return rest;
    *script->hole = rest.proof;
    return result_of(script->root);
}

struct result script_finish(struct script *script, prover *how)
{
    return script_close(script,
                        is_complete(script) ? NOT_APPLICABLE : how(script->search, script->goal));
}
