/* `root`, `argmax` and `argmin` with parameters, and optimisers over integers. */
#include "search/parametric/parametric.h"

#include "checker/kernel/theorems.h"
#include "search/engine/ranges.h"
#include "search/extrema/roots.h"
#include "search/integrals/bounds.h"

enum { MOST_POINTS = 32 };

struct implicit {
    struct search *search;
    struct region *region;
    term least, range, x, condition;
};

static term in_range(const struct implicit *p, term t)
{
    return term_between(p->search->terms, p->range->flags, p->range->arg[0], t, p->range->arg[1]);
}

/* The rule `least`; its premise on the infimum is the next one. */
static struct draft draft_least(const struct implicit *p, term lo, term hi)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    term x = fresh_variable(search, p->region, p->range->name, false);
    struct draft draft =
        draft_step(search, goal_of(p->region, term_between(terms, 0, lo, p->least, hi)), RULE_LEAST,
                   TERMS(x, ADD(hi, terms->one), terms->zero));
    if (draft_is_open(&draft) && draft.premises[0].claim->kind == TERM_LESS)
        draft_give(&draft, expected(search, draft.premises[0]));
    return draft;
}

struct result with_both_bounds(const struct task *task, term value, struct result bounds)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct result equal = by_lemma(search, goal_of(task->goal.region, EQUAL(task->head, value)),
                                   term_between(terms, 0, value, task->head, value), bounds, prove);
    return with_value(search, task->goal, task->head, value, equal, prove);
}

static struct result prove_real_optimiser(const struct implicit *p, term point)
{
    struct search *search = p->search;
    struct draft least = draft_least(p, point, point);
    if (!draft_is_open(&least))
        return NOT_APPLICABLE;
    struct draft draft =
        draft_step(search, least.premises[least.done], RULE_OPTIMISER, TERMS(point, p->x));
    while (draft_is_open(&draft)) {
        size_t left = draft.proof->premise_count - draft.done;
        struct goal part = draft.premises[draft.done];
        struct result result =
            left > 2 ? NOT_APPLICABLE
                     : prove_towards(search, part, p->x, p->range, point, left == 2, true);
        draft_give(&draft, result.proof ? result : expected(search, part));
    }
    draft_give(&least, draft_result(&draft));
    return draft_finish(search, &least, expected);
}

/* Enclosures cannot show that the best value equals itself, so it takes the extremum's place. */
static struct result with_integer_optimiser(const struct task *task, const struct implicit *p,
                                            term extremum)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term point = optimiser_of(search, p->region, extremum, BASE_PRECISION);
    if (!point || !point->integer)
        return NOT_APPLICABLE;
    term value = term_open(terms, extremum->arg[0], point)->arg[1];
    struct draft rewrite = draft_step(search, task->goal, RULE_REWRITE, TERMS(extremum, value));
    draft_give(&rewrite, prove_extremum_at(search, p->region, extremum, point, value));
    if (!draft_is_open(&rewrite))
        return draft_result(&rewrite);
    struct task rest = {search, rewrite.premises[rewrite.done],
                        term_replace(terms, p->least, extremum, value), NULL};
    struct implicit plain = *p;
    plain.least = rest.head;
    struct draft least = draft_least(&plain, point, point);
    suspect_add(search, pin_add(search, NULL, p->x, point));
    if (draft_is_open(&least))
        draft_give(&least, by(search, least.premises[least.done], RULE_ATTAINED, NO_TERMS));
    struct result bounds = inconclusive(draft_finish(search, &least, prove));
    draft_give(&rewrite, with_both_bounds(&rest, point, bounds));
    return draft_result(&rewrite);
}

static struct result with_optimiser(const struct task *task, const struct implicit *p,
                                    term extremum)
{
    if (p->x->integer)
        return extremum->variables ? NOT_APPLICABLE : with_integer_optimiser(task, p, extremum);
    term points[2];
    size_t count = stationary_points(p->search, p->region, extremum, points);
    struct result bounds = NOT_APPLICABLE;
    while (count && !bounds.proof)
        bounds = prove_real_optimiser(p, points[--count]);
    return bounds.proof ? with_both_bounds(task, points[count], bounds) : NOT_APPLICABLE;
}

/* A comparison holds at the roots of an equation, if its sides differ wherever the comparison
 * fails. `without` is the goal's region, less the equation. */
static struct result prove_at_roots(struct search *search, struct goal goal, struct region *without,
                                    term equation)
{
    struct terms *terms = search->terms;
    struct result result = prove_natural(search, goal);
    for (unsigned i = 0; i < 2 && !result.proof; i++) {
        term apart = LESS(equation->arg[i], equation->arg[!i]);
        result = expected(search, goal_of(region_assume(without, NOT(goal.claim)), apart));
        if (!result.proof)
            continue;
        struct draft cases = draft_step(search, goal, RULE_CASES, TERMS(goal.claim));
        draft_side(search, &cases, expected);
        if (draft_is_open(&cases))
            draft_give(&cases,
                       by_lemma(search, cases.premises[cases.done], apart, result, prove_vacuous));
        result = draft_result(&cases);
    }
    return result.proof ? result : guess(search, goal);
}

/* "Each root is at least this." */
static struct result prove_no_root_below(const struct implicit *p, struct goal goal)
{
    struct search *search = p->search;
    struct draft fix = draft_step(search, goal, RULE_FIX, TERMS(p->x));
    draft_side(search, &fix, expected);
    if (!draft_is_open(&fix))
        return draft_result(&fix);
    struct goal guarded = fix.premises[fix.done];
    struct draft unless = draft_step(search, guarded, RULE_UNLESS, NO_TERMS);
    draft_side(search, &unless, expected);
    if (draft_is_open(&unless))
        draft_give(&unless, prove_at_roots(search, unless.premises[unless.done], guarded.region,
                                           p->condition));
    draft_give(&fix, draft_result(&unless));
    return draft_result(&fix);
}

static struct term_list trial_points(const struct implicit *p, term bound)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    struct term_list list = {0};
    struct term_list seeds = subterms(search, p->least, VARIABLES);
    ARENA_PUSH(search->arena, list.items, list.count, p->range->arg[0]);
    ARENA_PUSH(search->arena, list.items, list.count, bound ? bound : p->range->arg[0]);
    ARENA_PUSH(search->arena, list.items, list.count, p->range->arg[1]);
    if (!term_is_infinite(p->range->arg[0]) && (p->range->flags & RANGE_OPEN_LOW))
        ARENA_PUSH(search->arena, list.items, list.count,
                   ADD(p->range->arg[0], POW(NUMBER(2), NUMBER(-40))));
    ARENA_PUSH(search->arena, seeds.items, seeds.count, bound ? bound : terms->one);
    for (size_t i = seeds.count; i-- > 0 && list.count < MOST_POINTS;) {
        term s = seeds.items[i];
        term far = ADD(APPLY(ABS, s), terms->one);
        term forms[] = {
            s,   ADD(s, terms->one), SUB(s, terms->one), MUL(NUMBER(2), s), DIV(s, NUMBER(2)),
            far, NEG(far),           DIV(terms->one, s), CALL(EXP, far)};
        for (size_t j = 0; j < sizeof forms / sizeof *forms; j++)
            ARENA_PUSH(search->arena, list.items, list.count, forms[j]);
    }
    return list;
}

/* Two points of the range, in order, between which the equation's sides change places. */
static bool find_bracket(const struct implicit *p, term bound, struct bracket *bracket)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    struct term_list points = trial_points(p, bound);
    term found[2] = {NULL, NULL};
    for (size_t i = 0; i < points.count && !(found[0] && found[1]) && spend(search, 0); i++) {
        term at = points.items[i];

        for (unsigned side = 0; side < 2 && !term_is_infinite(at); side++) {
            term order = term_replace(
                terms, AT_MOST(p->condition->arg[side], p->condition->arg[!side]), p->x, at);
            if (!found[side] && is_shown(search, p->region, order) &&
                is_shown(search, p->region, in_range(p, at)))
                found[side] = at;
        }
    }
    if (!found[0] || !found[1])
        return false;
    bool falling = !is_shown(search, p->region, AT_MOST(found[0], found[1]));
    *bracket = (struct bracket){found[falling], found[!falling], falling};
    return true;
}

static struct result prove_root_between(const struct implicit *p, term lo, struct bracket bracket)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    struct draft least = draft_least(p, lo, bracket.hi);
    if (!draft_is_open(&least))
        return NOT_APPLICABLE;
    struct draft draft = draft_step(search, least.premises[least.done], RULE_ATTAINED, NO_TERMS);
    if (draft_is_open(&draft))
        draft_give(&draft, prove_no_root_below(p, draft.premises[0]));
    struct draft have =
        draft_is_open(&draft)
            ? draft_step(search, draft.premises[draft.done], RULE_HAVE,
                         TERMS(AND(in_range(p, bracket.lo), in_range(p, bracket.hi))))
            : (struct draft){0};
    draft_side(search, &have, expected);
    if (draft_is_open(&have))
        draft_give(&have,
                   prove_by_bracket(search, have.premises[have.done], p->x, p->condition, bracket));
    draft_give(&draft, draft_result(&have));
    draft_give(&least, draft_result(&draft));
    return draft_finish(search, &least, expected);
}

/* Once the root is shown to exist, it is a variable that meets the equation. */
static struct result with_equation(const struct implicit *p, struct goal goal)
{
    struct search *search = p->search;
    struct draft qualifies = draft_step(search, goal, RULE_QUALIFIES, TERMS(p->least));
    draft_side(search, &qualifies, prove_natural);
    if (!draft_is_open(&qualifies))
        return draft_result(&qualifies);
    struct draft named = draft_step(search, qualifies.premises[qualifies.done], RULE_GENERALISE,
                                    TERMS(p->least, p->x));
    draft_side(search, &named, prove_natural);
    struct region *without = region_assume(region_bind(p->region, p->x), in_range(p, p->x));
    if (draft_is_open(&named))
        draft_give(&named,
                   prove_at_roots(search, named.premises[named.done], without, p->condition));
    draft_give(&qualifies, draft_result(&named));
    return draft_result(&qualifies);
}

static struct result with_root(const struct task *task, const struct implicit *p)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term claim = task->goal.claim;
    term bound = NULL;
    for (unsigned i = 0; i < 2 && term_is_comparison(claim); i++)
        if (claim->arg[i] == p->least && !(claim->arg[!i]->kinds & HEAD_KINDS))
            bound = claim->arg[!i];
    struct bracket bracket;
    if (!find_bracket(p, bound, &bracket))
        return NOT_APPLICABLE;
    if (claim->kind == TERM_EQUAL && bound) {
        struct result bounds = prove_root_between(p, bound, (struct bracket){bound, bound, false});
        if (bounds.proof)
            return with_both_bounds(task, bound, bounds);
    }
    term lo = p->range->flags & RANGE_OPEN_LOW ? bracket.lo : p->range->arg[0];
    struct draft have = draft_step(search, task->goal, RULE_HAVE,
                                   TERMS(term_between(terms, 0, lo, p->least, bracket.hi)));
    draft_give(&have, prove_root_between(p, lo, bracket));
    if (draft_is_open(&have))
        draft_give(&have, with_equation(p, have.premises[have.done]));
    return inconclusive(draft_result(&have));
}

/* A claim that rests only on how a floor lies beside its operand, whatever that is. */
static struct result prove_rounding(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term all = goal.claim;
    for (size_t i = 0; i < goal.region->fact_count; i++)
        all = AND(all, goal.region->facts[i]);
    struct term_list floors = subterms(search, all, TERM_BIT(TERM_FLOOR));
    struct result result = prove_natural(search, goal);
    if (!result.proof && floors.count)
        result = with_variable(search, goal, floors.items[0]->arg[0], guess);
    return result.proof ? result : expected(search, goal);
}

/* Forgets that the integer t is one, and keeps only that it meets `fact`, which is about y. */
static struct result prove_as_real(struct search *search, struct goal goal, term t, term y,
                                   term fact)
{
    struct draft draft = t->kind == TERM_VARIABLE
                             ? draft_step(search, goal, RULE_SUBSTITUTE, TERMS(t, t, y, y, fact))
                             : draft_step(search, goal, RULE_GENERALISE, TERMS(t, y));
    draft_side(search, &draft, prove_rounding);
    return draft_finish(search, &draft, expected);
}

/* "Each integer that qualifies is at least the threshold": one below it has not `reached` the real
 * solution. */
static struct result prove_none_before(const struct implicit *p, struct goal goal, term y,
                                       term reached)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    struct draft fix = draft_step(search, goal, RULE_FIX, TERMS(p->x));
    draft_side(search, &fix, expected);
    if (!draft_is_open(&fix) || fix.premises[fix.done].claim->kind != TERM_OR)
        return NOT_APPLICABLE;
    struct goal either = fix.premises[fix.done];
    struct draft cases = draft_step(search, either, RULE_CASES, TERMS(either.claim->arg[1]));
    draft_side(search, &cases, expected);
    struct draft left = draft_is_open(&cases)
                            ? draft_step(search, cases.premises[cases.done], RULE_LEFT, NO_TERMS)
                            : (struct draft){0};
    if (draft_is_open(&left))
        draft_give(&left, prove_as_real(search, left.premises[0], p->x, y,
                                        AND(AT_MOST(p->range->arg[0], y), NOT(reached))));
    draft_give(&cases, draft_result(&left));
    draft_give(&fix, draft_result(&cases));
    return draft_result(&fix);
}

static struct result prove_met_at(struct search *search, struct goal goal, term point, term y,
                                  term reached)
{
    term fact = term_replace(search->terms, reached, y, point);
    struct draft witness = draft_step(search, goal, RULE_WITNESS, TERMS(point));
    draft_side(search, &witness, expected);
    struct draft have = draft_is_open(&witness) ? draft_step(search, witness.premises[witness.done],
                                                             RULE_HAVE, TERMS(fact))
                                                : (struct draft){0};
    draft_side(search, &have, prove_rounding);
    if (draft_is_open(&have))
        draft_give(&have, prove_as_real(search, have.premises[have.done], point, y, reached));
    draft_give(&witness, draft_result(&have));
    return draft_result(&witness);
}

/* The least integer that meets an inequality is at most any that does, such as one past the real
 * solution. */
static struct result with_threshold(const struct task *task, const struct implicit *p)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term lo = p->range->arg[0];
    term y = fresh_variable(search, p->region, "real", false);
    term margin = term_replace(terms, SUB(p->condition->arg[1], p->condition->arg[0]), p->x, y);
    term at[2];
    if (term_is_infinite(lo) ||
        !solve_exactly(search, region_inside(p->region, y, p->range), margin, y, at))
        return NOT_APPLICABLE;
    term past = p->condition->kind == TERM_LESS ? ADD(APPLY(FLOOR, *at), terms->one)
                                                : NEG(APPLY(FLOOR, NEG(*at)));
    past = is_shown(search, p->region, AT_MOST(lo, past)) ? past
                                                          : term_binary(terms, TERM_MAX, lo, past);
    struct draft least = draft_least(p, past, past);
    if (!draft_is_open(&least))
        return NOT_APPLICABLE;
    term reached = compared(terms, p->condition, *at, y);
    struct draft draft = draft_step(search, least.premises[least.done], RULE_ATTAINED, NO_TERMS);
    if (draft_is_open(&draft))
        draft_give(&draft, prove_none_before(p, draft.premises[0], y, reached));
    if (draft_is_open(&draft))
        draft_give(&draft, prove_met_at(search, draft.premises[draft.done], past, y, reached));
    draft_give(&least, draft_result(&draft));
    return inconclusive(with_both_bounds(task, past, draft_finish(search, &least, expected)));
}

struct result prove_by_defining_condition(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list points = subterms(search, goal.claim, TERM_BIT(TERM_LEAST));
    if (!points.count)
        return NOT_APPLICABLE;
    term least = points.items[0];
    term range = least->arg[0];
    term x = fresh_variable(search, goal.region, range->name, range->flags & RANGE_INTEGER);
    term condition = term_open(terms, range, x)->arg[1];
    struct implicit p = {search, goal.region, least, range, x, condition};
    struct task task = {search, goal, least, NULL};
    bool exactly = least->variables || goal.claim->kind == TERM_EQUAL;
    for (unsigned i = 0; condition->kind == TERM_AT_MOST && i < 2; i++)
        if (condition->arg[i]->kind == (i ? TERM_INF : TERM_SUP) &&
            !term_contains(condition->arg[i], x) && (exactly || x->integer))
            return with_optimiser(&task, &p, condition->arg[i]);
    if (x->integer && least->variables &&
        (condition->kind == TERM_LESS || condition->kind == TERM_AT_MOST))
        return with_threshold(&task, &p);
    return condition->kind == TERM_EQUAL && exactly && !x->integer ? with_root(&task, &p)
                                                                   : NOT_APPLICABLE;
}
