/* Integrals over several ranges. */
#include "search/parametric/parametric.h"

#include "checker/kernel/theorems.h"

static bool have_same_ranges(term t, term u)
{
    if (t->kind != TERM_INTEGRAL || u->kind != TERM_INTEGRAL)
        return false;
    for (t = t->arg[0], u = u->arg[0]; t->kind == TERM_RANGE; t = t->arg[2], u = u->arg[2])
        if (u->kind != TERM_RANGE || t->arg[0] != u->arg[0] || t->arg[1] != u->arg[1])
            return false;
    return u->kind != TERM_RANGE;
}

bool compares_multiple_integrals(const struct task *task)
{
    term p = task->goal.claim;
    return p->kind == TERM_AT_MOST && have_same_ranges(p->arg[0], p->arg[1]) &&
           !is_single(p->arg[0], TERM_BIT(TERM_INTEGRAL));
}

static void collect_factors(struct search *search, term t, struct term_list *factors)
{
    if (t->kind != TERM_MUL)
        ARENA_PUSH(search->arena, factors->items, factors->count, t);
    for (unsigned i = 0; t->kind == TERM_MUL && i < 2; i++)
        collect_factors(search, t->arg[i], factors);
}

static struct result with_variables(struct search *search, struct goal goal, struct term_list parts)
{
    if (!parts.count)
        return prove(search, goal);
    term part = parts.items[--parts.count];
    struct draft draft =
        draft_step(search, goal, RULE_GENERALISE,
                   TERMS(part, fresh_variable(search, goal.region, "part", false)));
    draft_side(search, &draft, prove);
    if (draft_is_open(&draft))
        draft_give(&draft, with_variables(search, draft.premises[draft.done], parts));
    return draft_result(&draft);
}

/* A Gibbs density is compared with a product by their logarithms. The factors get names, since the
 * normal form would multiply them out. */
static struct result prove_by_factors_apart(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    struct term_list parts = {0};
    collect_factors(search, p->arg[CALLS(p->arg[0], EXP)], &parts);
    unsigned side = !CALLS(p->arg[0], EXP);
    term sides[] = {terms->zero, terms->zero};
    term facts = terms->truth;
    for (size_t i = 0; i < parts.count; i++) {
        sides[!side] = ADD(sides[!side], CALL(LOG, parts.items[i]));
        facts = AND(facts, LESS(terms->zero, parts.items[i]));
    }
    if (!CALLS(p->arg[side], EXP) || parts.count < 2 || !is_shown(search, goal.region, facts))
        return NOT_APPLICABLE;
    sides[side] = p->arg[side]->arg[0];
    ARENA_PUSH(search->arena, parts.items, parts.count, sides[side]);
    struct draft have =
        draft_step(search, goal, RULE_HAVE, TERMS(AND(facts, AT_MOST(sides[0], sides[1]))));
    draft_side(search, &have, prove);
    if (draft_is_open(&have))
        draft_give(&have, with_variables(search, have.premises[have.done], parts));
    return draft_result(&have);
}

/* In many variables, exact steps go before branch and bound. */
static struct result prove_of_integrands(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    struct result result = prove_natural(search, goal);
    if (result.proof || (p->kinds & HEAD_KINDS))
        return result.proof ? result : prove(search, goal);
    struct draft draft = {0};
    if (p->kind == TERM_AND)
        draft = draft_step(search, goal, RULE_BOTH, NO_TERMS);
    for (unsigned i = 0; p->kind == TERM_AT_MOST && i < 2 && !draft.proof; i++) {
        term t = p->arg[i];
        if (t->kind != TERM_IF || !term_is_comparison(t->arg[0]))
            continue;
        bool fails = region_has(goal.region, NOT(t->arg[0]));
        draft = fails || region_has(goal.region, t->arg[0])
                    ? draft_step(search, goal, RULE_RESOLVE, TERMS(t, NUMBER(fails)))
                    : draft_step(search, goal, RULE_CASES, TERMS(t->arg[0]));
    }
    if (draft.proof)
        return draft_finish(search, &draft, prove_of_integrands);
    result = p->kind == TERM_AT_MOST ? prove_by_factors_apart(search, goal) : NOT_APPLICABLE;
    return result.kind == RESULT_NOT_APPLICABLE ? prove(search, goal) : result;
}

/* 0 <= t and t <= u: by Tonelli's theorem, one range at a time. */
static struct result prove_between(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    if (p->kind != TERM_AND || p->arg[1]->kind != TERM_AT_MOST ||
        p->arg[1]->arg[1]->kind != TERM_INTEGRAL)
        return prove_of_integrands(search, goal);
    for (unsigned side = 0; side < 2; side++) {
        term t = p->arg[1]->arg[side];
        if (is_single(t, TERM_BIT(TERM_INTEGRAL)))
            continue;
        struct draft draft = draft_step(search, goal, RULE_ITERATE, TERMS(t, terms->one));
        draft_side(search, &draft, prove);
        return draft_finish(search, &draft, prove_between);
    }
    struct integrand in = integrand_of(search, goal.region, p->arg[1]->arg[1]);
    struct draft draft = draft_step(search, goal, RULE_COMPARE, TERMS(in.x, terms->zero, in.f));
    return draft_finish(search, &draft, prove_between);
}

struct result prove_by_inner_comparison(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term both = AND(AT_MOST(terms->zero, goal.claim->arg[0]), goal.claim);
    return inconclusive(by_lemma(search, goal, both,
                                 prove_between(search, goal_of(goal.region, both)), prove_natural));
}
