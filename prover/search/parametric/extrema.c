/* Extrema with parameters that are only approached at an end of their range, or have several
 * variables. The claim's own value is taken as the candidate. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/kernel/theorems.h"
#include "search/limits/limits.h"
#include "search/sequences/script.h"

static term limit_at_end(struct terms *terms, term range, term x, term f, bool upper)
{
    term end = range->arg[upper];
    unsigned open = term_is_infinite(end) ? RANGE_OPEN_LOW | RANGE_OPEN_HIGH
                    : upper               ? RANGE_OPEN_HIGH
                                          : RANGE_OPEN_LOW;
    return APPLY(LIMIT, term_close(terms, x, open, end, end, WHERE(terms->truth, f)));
}

/* The limit of the excess is 0, as a fact says that there is none anywhere in the range. */
static struct result prove_no_excess(struct search *search, struct goal goal, term never, term x)
{
    struct terms *terms = search->terms;
    term range = never->arg[0];
    struct draft squeeze =
        draft_step(search, goal, RULE_SQUEEZE,
                   TERMS(goal.claim->arg[0], x,
                         term_between(terms, range->flags, range->arg[0], x, range->arg[1]),
                         terms->zero, terms->zero));
    while (draft_is_open(&squeeze)) {
        struct goal premise = squeeze.premises[squeeze.done];
        struct script script = script_for(search, premise);
        if (region_binds(premise.region, x) && !script_instance(&script, never, NULL, x))
            return NOT_APPLICABLE;
        term excess = premise.claim->arg[0];
        if (region_binds(premise.region, x) && excess->kind == TERM_IF)
            script_step(&script, prove, RULE_RESOLVE, TERMS(excess, terms->one));
        draft_give(&squeeze, script_finish(&script, prove));
    }
    return draft_result(&squeeze);
}

/* "Some point meets this", which holds near an end: otherwise its indicator would tend to 0. */
static struct result prove_met_near_end(struct search *search, struct goal goal, bool upper)
{
    struct terms *terms = search->terms;
    term range = goal.claim->arg[0];
    term x = fresh_variable(search, goal.region, range->name, range->flags & RANGE_INTEGER);
    term limit = limit_at_end(terms, range, x,
                              IF(operand_at(terms, goal.claim, x), terms->one, terms->zero), upper);
    struct draft cases = draft_step(search, goal, RULE_CASES, TERMS(goal.claim));
    draft_side(search, &cases, prove);
    if (!draft_is_open(&cases))
        return draft_result(&cases);
    struct script script = script_for(search, cases.premises[cases.done]);
    term near = EQUAL(limit, terms->one);
    term none = EQUAL(limit, terms->zero);
    struct result vanishes =
        prove_no_excess(search, goal_of(script.goal.region, none), NOT(goal.claim), x);
    if (!script_have(&script, near, expected(search, goal_of(goal.region, near))) ||
        !script_have(&script, none, vanishes))
        return NOT_APPLICABLE;
    draft_give(&cases, script_finish(&script, prove_natural));
    return draft_result(&cases);
}

struct result prove_by_limit_at_end(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct region *region = task->goal.region;
    term range = task->head->arg[0];
    if (!is_single(task->head, TERM_BIT(task->head->kind)) || range->arg[2]->arg[0] != terms->truth)
        return NOT_APPLICABLE;
    term x = fresh_variable(search, region, range->name, range->flags & RANGE_INTEGER);
    term f = term_open(terms, range, x)->arg[1];
    struct region *inside = region_assume(
        region_bind(region, x), term_between(terms, range->flags, range->arg[0], x, range->arg[1]));
    for (unsigned upper = 0; upper < 2; upper++) {
        term value = range->flags & (upper ? RANGE_OPEN_HIGH : RANGE_OPEN_LOW)
                         ? limit_value(search, region, limit_at_end(terms, range, x, f, upper))
                         : NULL;
        value = value ? simplified(region, value) : NULL;
        if (!value ||
            seems_false(search, goal_of(inside, task->head->kind == TERM_SUP ? AT_MOST(f, value)
                                                                             : AT_MOST(value, f))))
            continue;
        term both = term_between(terms, 0, value, task->head, value);
        struct draft draft = draft_step(search, goal_of(region, both), RULE_APPROACHED,
                                        TERMS(fresh_variable(search, inside, "slack", false)));
        draft_side(search, &draft, guess_alike);
        if (draft_is_open(&draft))
            draft_give(&draft, prove_met_near_end(search, draft.premises[draft.done], upper));
        if (draft.proof)
            return with_both_bounds(task, value, draft_result(&draft));
    }
    return NOT_APPLICABLE;
}

/* The slopes are solved for zero one after another, which gives the point to try. */
struct result prove_by_stationary_system(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct goal inside = open_ranges(search, task->goal.region, task->head->arg[0]);
    size_t first = task->goal.region->variable_count;
    size_t count = inside.region->variable_count - first;
    if (count < 2 || (inside.claim->kinds & HEAD_KINDS))
        return NOT_APPLICABLE;
    const term *variables = inside.region->variables + first;
    term *values = ARENA_NEW(search->arena, term, count);
    term f = inside.claim;
    for (size_t i = 0; i < count; i++) {
        term roots[2];
        size_t found =
            variables[i]->integer
                ? 0
                : solve_exactly(search, inside.region, slope_of(inside.region, f, variables[i]),
                                variables[i], roots);
        if (!found)
            return NOT_APPLICABLE;
        values[i] = roots[found == 2 && (region_signs(inside.region, roots[1]) & MAY_BE_POSITIVE)];
        f = term_replace(terms, f, variables[i], values[i]);
        for (size_t j = 0; j < i; j++)
            values[j] =
                simplified(inside.region, term_replace(terms, values[j], variables[i], values[i]));
    }
    term value = simplified(task->goal.region, f);
    term both = term_between(terms, 0, value, task->head, value);
    struct draft draft =
        draft_step(search, goal_of(task->goal.region, both), RULE_ATTAINED, NO_TERMS);
    draft_side(search, &draft, guess_alike);
    if (!draft_is_open(&draft))
        return NOT_APPLICABLE;
    struct script script = script_for(search, draft.premises[draft.done]);
    for (size_t i = 0; i < count; i++)
        if (!script_step(&script, expected, RULE_WITNESS, TERMS(values[i])))
            return NOT_APPLICABLE;
    draft_give(&draft, script_finish(&script, expected));
    return draft.proof ? with_both_bounds(task, value, draft_result(&draft)) : NOT_APPLICABLE;
}
