/* Goals that hold because the facts leave no point at which they fail. */
#include "search/engine/strategies.h"

#include "search/boxes/critical.h"
#include "search/engine/ranges.h"

struct region *region_without(const struct region *region, size_t fact)
{
    struct region *wider = region_copy(region, region->arena);
    term *facts = ARENA_NEW(region->arena, term, region->fact_count);
    for (size_t i = 0; i + 1 < region->fact_count; i++)
        facts[i] = region->facts[i + (i >= fact)];
    wider->facts = facts;
    wider->fact_count--;
    return wider;
}

struct result prove_by_disjunction(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    for (size_t i = 0; i < goal.region->fact_count; i++) {
        term fact = goal.region->facts[i];
        term a = fact->arg[0];
        term b = fact->arg[1];

        if (fact->kind == TERM_OR && !region_shows(goal.region, a, BASE_PRECISION) &&
            !region_shows(goal.region, b, BASE_PRECISION))
            return by(search, goal, RULE_EITHER, TERMS(fact));
        if (fact->kind == TERM_UNEQUAL && !region_shows(goal.region, LESS(a, b), BASE_PRECISION) &&
            !region_shows(goal.region, LESS(b, a), BASE_PRECISION))
            return by(search, goal, RULE_CASES, TERMS(LESS(a, b)));
        if (term_is_comparison(fact) && (fact->kinds & TERM_BIT(TERM_ABS)) && fact->variables)
            return prove_by_pieces(search, goal, fact);
    }

    return NOT_APPLICABLE;
}

struct result prove_empty(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct result result = prove_contradiction(search, goal);
    if (result.proof || result.kind == RESULT_FALSE)
        return result;
    struct branching branching;
    if (!branching_init(search, &branching, goal, BASE_PRECISION))
        return false_at(search, goal.region, NULL);
    branching_run(search, &branching);
    if (branching.end == BRANCH_PROVED)
        return branching_proof(search, &branching, goal);
    if (branching.end == BRANCH_FALSE)
        return false_at(search, goal.region, branching_point(search, &branching, 0));
    if (branching.has_point)
        note_suspect(search, goal.region, branching_point(search, &branching, 1e-12));
    result = prove_by_disjunction(search, goal);
    if (result.kind != RESULT_NOT_APPLICABLE)
        return result;
    for (size_t i = goal.region->fact_count; !result.proof && i-- > 0;) {
        term opposite = NOT(goal.region->facts[i]);
        if (term_is_comparison(opposite) && !is_plain_bound(opposite))
            result = by_lemma(search, goal, opposite,
                              guess(search, goal_of(region_without(goal.region, i), opposite)),
                              prove_natural);
    }
    return result;
}

/* Facts with integrals and the like are refuted as claims, since only those are worked on. */
static struct result prove_against_heads(struct search *search, struct goal goal)
{
    struct result result = NOT_APPLICABLE;
    for (size_t i = goal.region->fact_count; !result.proof && i-- > 0;) {
        term opposite = term_not(search->terms, goal.region->facts[i]);
        if (term_is_comparison(opposite) && (opposite->kinds & HEAD_KINDS))
            result = by_lemma(search, goal, opposite,
                              prove(search, goal_of(region_without(goal.region, i), opposite)),
                              prove_natural);
    }
    return result;
}

/* A claim that fails everywhere holds only in an empty region. */
struct result prove_vacuous(struct search *search, struct goal goal)
{
    term falsity = search->terms->falsity;
    return by_lemma(search, goal, falsity, prove(search, goal_of(goal.region, falsity)),
                    prove_natural);
}

struct result prove_by_contradiction(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    if (goal.claim == terms->falsity)
        return prove_against_heads(search, goal);
    if (region_has(goal.region, NOT(goal.claim)))
        return NOT_APPLICABLE;
    struct draft draft = draft_step(search, goal, RULE_CASES, TERMS(goal.claim));
    draft_side(search, &draft, prove);
    return draft_finish(search, &draft, prove_vacuous);
}
