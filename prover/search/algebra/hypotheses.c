/* Removes a variable by solving an equation among the facts for it. An inverse function gives way
 * to a variable and such an equation. */
#include "search/engine/strategies.h"

#include "checker/exact/normal.h"
#include "search/reduction/reduction.h"
#include "search/sequences/script.h"

#include <string.h>

enum { LARGEST_EQUATION = 120, MOST_SOLUTIONS = 3 };

/* Where side = other, and only `side` has x: x is `inverse` at y = other. */
struct solution {
    term x, side, other, y, inverse;
};

static bool solve(struct search *search, struct region *region, term fact, struct solution *s)
{
    struct terms *terms = search->terms;
    bool right = term_contains(fact->arg[1], s->x);
    bool both = right && term_contains(fact->arg[0], s->x);
    s->side = both ? SUB(fact->arg[1], fact->arg[0]) : fact->arg[right];
    s->other = both ? terms->zero : fact->arg[!right];
    s->y = fresh_variable(search, region, "y", false);
    region = region_bind(region, s->y);
    if (is_positive(region, s->other))
        region = region_assume(region, LESS(terms->zero, s->y));
    s->inverse = s->side == s->x ? s->y : isolate(search, region, SUB(s->side, s->y), s->x);
    return s->inverse;
}

/* x is the inverse at `side` by an identity, and `side` may then be rewritten. */
static struct result prove_solution(struct search *search, struct goal goal,
                                    const struct solution *s)
{
    struct terms *terms = search->terms;
    struct result evident = prove_natural(search, goal);
    term identity = EQUAL(s->x, term_replace(terms, s->inverse, s->y, s->side));
    if (evident.proof || !term_is_comparison(identity))
        return evident;
    struct draft algebra =
        draft_step(search, goal_of(goal.region, identity), RULE_ALGEBRA, TERMS(terms->zero));
    struct script script = script_for(search, goal);
    bool known = script_have(&script, identity, draft_finish(search, &algebra, guess));
    struct draft rewrite =
        known ? draft_step(search, script.goal, RULE_REWRITE, TERMS(s->side, s->other))
              : (struct draft){0};
    return script_close(&script, draft_finish(search, &rewrite, prove_natural));
}

/* The equation becomes an identity, which would only hinder. */
static struct region *without_identities(struct region *region)
{
    struct terms *terms = region->terms;
    for (size_t i = region->fact_count; i-- > 0;) {
        term fact = region->facts[i];
        if (fact->kind == TERM_EQUAL && fact->size <= 4 * LARGEST_EQUATION &&
            normal_is_zero(region_algebra(region_without(region, i)),
                           SUB(fact->arg[1], fact->arg[0])))
            region = region_without(region, i);
    }
    return region;
}

static struct result by_solution(struct search *search, struct goal goal, const struct solution *s)
{
    term value = term_replace(search->terms, s->inverse, s->y, s->other);
    struct draft rewrite = draft_step(search, goal, RULE_REWRITE, TERMS(s->x, value));
    if (draft_is_open(&rewrite))
        draft_give(&rewrite, prove_solution(search, rewrite.premises[0], s));
    if (draft_is_open(&rewrite)) {
        struct goal next = rewrite.premises[rewrite.done];
        draft_give(&rewrite,
                   guess_alike(search, goal_of(without_identities(next.region), next.claim)));
    }
    return draft_result(&rewrite);
}

struct result prove_by_solved_fact(struct search *search, struct goal goal)
{
    struct term_list linked = linked_variables(search, goal.region, goal.claim);
    unsigned tried = 0;
    for (size_t i = goal.region->fact_count; i-- > 0;) {
        term fact = goal.region->facts[i];
        if (fact->kind != TERM_EQUAL || fact->size > LARGEST_EQUATION || (fact->kinds & HEAD_KINDS))
            continue;
        for (size_t j = linked.count; j-- > 0 && tried < MOST_SOLUTIONS && spend(search, 0);) {
            struct solution s = {.x = linked.items[j]};
            if (s.x->integer || !term_contains(fact, s.x) || !solve(search, goal.region, fact, &s))
                continue;
            struct result result = by_solution(search, goal, &s);
            if (result.proof)
                return result;
            tried++;
        }
    }
    return NOT_APPLICABLE;
}

/* The term that equals the operand of t, if t is one of these inverse functions. */
static term undone(struct terms *terms, term t)
{
    if (!strcmp(t->function->name, "lambertw") || !strcmp(t->function->name, "lambertw_lower"))
        return MUL(t, CALL(EXP, t));
    return strcmp(t->function->name, "erfinv") ? NULL : CALL(ERF, t);
}

/* Those of t's comparisons with -1 and 0 that can be proved. */
static void have_signs(struct script *script, term t)
{
    struct terms *terms = script->search->terms;
    for (long level = -1; level <= 0; level++) {
        term c = NUMBER(level);
        term facts[] = {LESS(c, t), LESS(t, c), AT_MOST(c, t), AT_MOST(t, c)};
        for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
            if (script_step(script, prove_natural, RULE_HAVE, TERMS(facts[i])))
                break;
    }
}

struct result prove_by_inverse(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list calls = subterms(search, goal.claim, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        term operand = t->variables ? undone(terms, t) : NULL;
        if (!operand || term_contains(goal.claim, operand))
            continue;
        struct script script = script_for(search, goal);
        if (!script_step(&script, guess, RULE_HAVE, TERMS(EQUAL(operand, t->arg[0]))))
            continue;
        have_signs(&script, t);
        if (script_step(&script, guess, RULE_GENERALISE,
                        TERMS(t, fresh_variable(search, goal.region, "w", false))))
            return inconclusive(script_finish(&script, prove_by_solved_fact));
    }
    return NOT_APPLICABLE;
}
