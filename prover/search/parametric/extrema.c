/* Extrema that are only approached at an end of their range, have several variables, or are of a
 * root. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"
#include "search/limits/limits.h"
#include "search/sequences/script.h"

#include <math.h>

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

static double value_near(struct search *search, term range, double at, double sign)
{
    term point = round_double(search->terms, at, 9, MPFR_RNDN);
    term value =
        point ? approximation(search, term_open(search->terms, range, point)->arg[1]) : NULL;
    return value ? sign * roughly(search, value) : -HUGE_VAL;
}

/* A body with a root in it has no formula to branch on, so samples close in on the best point. */
struct proved_bounds bound_by_sampling(struct search *search, struct region *region, term extremum,
                                       term tolerance)
{
    enum { SAMPLES = 6, ZOOMS = 9 };
    struct terms *terms = search->terms;
    term range = extremum->arg[0];
    double sign = extremum->kind == TERM_SUP ? 1 : -1;
    struct span whole = {roughly(search, range->arg[0]), roughly(search, range->arg[1])};
    if (extremum->variables || !is_single(extremum, TERM_BIT(extremum->kind)) ||
        (range->flags & RANGE_INTEGER) || !(range->kinds & TERM_BIT(TERM_LEAST)) ||
        range->arg[2]->arg[0] != terms->truth || !isfinite(whole.hi - whole.lo))
        return (struct proved_bounds){0};
    double best = -HUGE_VAL;
    double at = NAN;
    struct span span = whole;
    for (unsigned zoom = 0; zoom < ZOOMS && spend(search, 0); zoom++) {
        double step = (span.hi - span.lo) / SAMPLES;
        for (int k = 0; k < SAMPLES; k++) {
            double value = value_near(search, range, span.lo + (k + 0.5) * step, sign);
            at = value > best ? span.lo + (k + 0.5) * step : at;
            best = fmax(best, value);
        }
        if (!isfinite(best))
            return (struct proved_bounds){0};
        span = (struct span){fmax(whole.lo, at - step), fmin(whole.hi, at + step)};
    }
    double room = roughly(search, tolerance);
    double ends[] = {sign * (best - room / 10), sign * (best + 0.8 * room)};
    struct proved_bounds bounds = {round_double(terms, fmin(ends[0], ends[1]), 14, MPFR_RNDD),
                                   round_double(terms, fmax(ends[0], ends[1]), 14, MPFR_RNDU),
                                   NULL};
    if (!bounds.lo || !bounds.hi)
        return (struct proved_bounds){0};
    struct draft draft =
        draft_step(search, goal_of(region, term_between(terms, 0, bounds.lo, extremum, bounds.hi)),
                   RULE_ATTAINED, NO_TERMS);
    draft_side(search, &draft, prove);
    if (draft_is_open(&draft))
        draft_give(&draft, by(search, draft.premises[draft.done], RULE_WITNESS,
                              TERMS(round_double(terms, at, 9, MPFR_RNDN))));
    bounds.proof = draft.proof;
    return bounds;
}
