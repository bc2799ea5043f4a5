/* Between a goal and its branch and bound: the axes on the way in, the step or point on the way
 * out. */
#include "search/boxes/box_tester.h"

#include "checker/exact/domain.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"

#include <math.h>

/* The first round's fuel for a guess and for an unbounded box, and its growth with each round. */
enum { GUESS_FUEL = 2000, UNBOUNDED_FUEL = 4000, FUEL_GROWTH = 8, HIGHEST_ORDER = 60 };

bool branching_is_unbounded(const struct branching *branching)
{
    for (size_t i = 0; i < branching->problem.axis_count; i++)
        if (!isfinite(branching->problem.axes[i].high - branching->problem.axes[i].low))
            return true;
    return false;
}

bool branching_init(struct search *search, struct branching *branching, struct goal goal,
                    long precision)
{
    struct terms *terms = search->terms;
    struct term_list variables = linked_variables(search, goal.region, goal.claim);
    if (!term_is_comparison(goal.claim))
        for (size_t i = 0; i < goal.region->fact_count && !variables.count; i++)
            if (!is_plain_bound(goal.region->facts[i]))
                variables = linked_variables(search, goal.region, goal.region->facts[i]);
    *branching = (struct branching){.problem = {goal.region, goal.claim, .precision = precision,
                                                .order = 6 + (unsigned)precision / 16},
                                    .budget = search->context.guessing
                                                  ? GUESS_FUEL * pow(FUEL_GROWTH, search->effort)
                                                  : search->fuel / 2};
    struct box_problem *problem = &branching->problem;
    problem->order = problem->order > HIGHEST_ORDER ? HIGHEST_ORDER : problem->order;
    bool compact = comparison_margin(terms, goal.claim) &&
                   !(goal.claim->kinds & (TERM_BIT(TERM_IF) | TERM_BIT(TERM_FLOOR)));
    bool has_open_end = false;
    for (size_t i = 0; i < variables.count; i++) {
        term x = variables.items[i];
        struct end a = constant_end(search, goal.region, x, false);
        struct end b = constant_end(search, goal.region, x, true);
        struct axis *axis = &problem->axes[problem->axis_count];
        if (problem->axis_count == MAX_AXES || !axis_init(axis, terms, x, a.value, b.value))
            return false;
        problem->anchor[problem->axis_count++] = terms->zero;
        compact &= !x->integer && isfinite(axis->high - axis->low);
        has_open_end |= a.open || b.open;
    }
    term moving = axes_moving(terms, problem->axes, problem->axis_count);
    for (size_t i = 0; i < goal.region->fact_count; i++) {
        term fact = goal.region->facts[i];
        if (is_plain_bound(fact) || !term_moves(terms, fact, moving))
            continue;
        compact = false;
        if (!term_is_comparison(fact) || fact->kind == TERM_UNEQUAL || (fact->kinds & HEAD_KINDS))
            continue;
        bool equation = fact->kind == TERM_EQUAL;
        for (unsigned side = 0; side <= equation && problem->constraint_count < MAX_CONSTRAINTS;
             side++)
            problem->constraints[problem->constraint_count++] =
                equation ? AT_MOST(fact->arg[side], fact->arg[!side]) : fact;
    }
    /* A tail that enclosures settle at all, they settle soon. */
    if (branching_is_unbounded(branching))
        branching->budget =
            fmin(branching->budget, UNBOUNDED_FUEL * pow(FUEL_GROWTH, search->effort));
    problem->by_minimum = compact && (!has_open_end || goal.claim->total);
    return problem->axis_count;
}

struct result branching_proof(struct search *search, const struct branching *branching,
                              struct goal goal)
{
    struct terms *terms = search->terms;
    const struct box_problem *problem = &branching->problem;
    term arg[2 + 4 * MAX_AXES + MAX_CONSTRAINTS] = {NUMBER(problem->precision),
                                                    NUMBER(problem->order)};
    size_t count = 2;
    for (size_t i = 0; i < problem->axis_count; i++) {
        const struct axis *axis = &problem->axes[i];
        term four[] = {axis->variable, axis->a, axis->b, problem->anchor[i]};
        for (size_t j = 0; j < 4; j++)
            arg[count++] = four[j];
    }
    for (size_t j = 0; j < problem->constraint_count; j++)
        arg[count++] = problem->constraints[j];
    struct draft draft =
        draft_step(search, goal, problem->by_minimum ? RULE_MINIMUM : RULE_BOXES, arg, count);
    if (draft.proof)
        draft.proof->tree = branching->tree;
    return draft_finish(search, &draft, prove_natural);
}

const struct pin *branching_point(struct search *search, const struct branching *branching,
                                  double radius)
{
    const struct pin *point = NULL;
    for (size_t i = 0; i < branching->problem.axis_count; i++) {
        const struct axis *axis = &branching->problem.axes[i];
        double x = branching->point[i];
        double reach = isfinite(x) ? radius * fmin(axis_scale(axis, x, x), fmax(1, fabs(x))) : 0;
        term value = x <= axis->low + reach    ? axis->a
                     : x >= axis->high - reach ? axis->b
                     : radius > 0 && !axis->variable->integer
                         ? simplest_constant(search->terms, x, reach)
                         : exact_double(search->terms, x);
        point = pin_add(search, point, axis->variable, value);
    }
    return point;
}

struct result prove_on_boxes(struct search *search, struct goal goal, double fuel)
{
    struct branching branching;
    if (!branching_init(search, &branching, goal, BASE_PRECISION))
        return inconclusive(prove_natural(search, goal));
    branching.budget = fuel;
    branching_run(search, &branching);
    return branching.end == BRANCH_PROVED ? branching_proof(search, &branching, goal)
                                          : NOT_APPLICABLE;
}
