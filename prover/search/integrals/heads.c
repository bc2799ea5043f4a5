/* Gets rid of an integral, sum, product or extremum: exactly if it can, else by bounds. */
#include "search/engine/strategies.h"

#include "checker/enclosure/quadrature.h"
#include "checker/exact/domain.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"

#include "search/engine/constructs.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/integrals/bounds.h"
#include "search/integrals/cells.h"
#include "search/parametric/parametric.h"
#include "search/tables/tables.h"

#include <math.h>

enum {
    FIRST_DIGITS = 3,
    FIRST_TAIL_DIGITS = 5,
    LAST_TAIL_DIGITS = 11,
    MOST_TAIL_MOVES = 24,
    FIRST_MOST_DIGITS = 60,
    COSTLY_FUEL = 20000,
    MOST_INTEGER_VALUES = 10000,
    LONG_RANGE = 20000,
    EQUATION_CUTS = 2,
    SHALLOW_CUTS = 10,
    MOST_PARAMETER_CUTS = 40
};

/* Proves the goal with a new variable for each of the heads, within its known bounds. */
static struct result with_bounds(struct search *search, struct goal goal, const term *heads,
                                 size_t count)
{
    struct terms *terms = search->terms;
    if (!count)
        return prove(search, goal);
    term head = heads[count - 1];
    struct proved_bounds bounds = known_bounds(search, goal.region, head);
    if (!bounds.lo)
        return with_bounds(search, goal, heads, count - 1);
    term fact = term_between(terms, 0, bounds.lo, head, bounds.hi);
    if (fact == goal.claim)
        return result_of(bounds.proof);
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(fact));
    draft_give(&have, result_of(bounds.proof));
    if (!draft_is_open(&have))
        return draft_result(&have);
    struct goal bounded = have.premises[have.done];
    struct result result = prove_natural(search, bounded);
    if (!result.proof) {
        struct draft generalise =
            draft_step(search, bounded, RULE_GENERALISE, TERMS(head, fresh_remainder(search)));
        draft_side(search, &generalise, prove);
        if (draft_is_open(&generalise))
            draft_give(&generalise,
                       with_bounds(search, generalise.premises[generalise.done], heads, count - 1));
        result = draft_result(&generalise);
    }
    draft_give(&have, result);
    return draft_result(&have);
}

static bool is_constant(struct search *search, const struct region *region, term head)
{
    return !linked_variables(search, region, head).count;
}

/* The heads without parameters in the claim, and `head`. */
static struct term_list constant_heads(struct search *search, struct goal goal, term head)
{
    struct term_list all = outer_heads(search, goal.claim);
    struct term_list list = {0};
    bool listed = false;
    for (size_t i = 0; i < all.count; i++)
        listed |= term_contains(all.items[i], head) &&
                  (all.items[i] == head || is_constant(search, goal.region, all.items[i]));
    if (!listed)
        ARENA_PUSH(search->arena, all.items, all.count, head);
    for (size_t i = 0; i < all.count; i++)
        if (is_constant(search, goal.region, all.items[i]))
            ARENA_PUSH(search->arena, list.items, list.count, all.items[i]);
    return list;
}

static struct result with_known_bounds(const struct task *task)
{
    struct search *search = task->search;
    term head = task->head;
    struct term_list heads = is_constant(search, task->goal.region, head)
                                 ? constant_heads(search, task->goal, head)
                                 : (struct term_list){&head, 1};
    for (size_t i = 0; i < heads.count; i++)
        if (!known_bounds(search, task->goal.region, heads.items[i]).lo)
            return NOT_APPLICABLE;
    struct result result = with_bounds(search, task->goal, heads.items, heads.count);
    /* Better bounds may follow, so this is not yet the obstacle. */
    return result.kind == RESULT_FALSE ? result : inconclusive(result);
}

static bool seems_true_at(struct search *search, term p, term head, double value)
{
    struct terms *terms = search->terms;
    term margin = SUB(p->arg[1], p->arg[0]);
    return roughly(search, term_replace(terms, margin, head, exact_double(terms, value))) > 0;
}

/* Where an inequality has nothing unknown but an integral in several variables, sets the aim to
 * the value within its known bounds at which the inequality turns. */
static void take_aim(struct search *search, struct goal goal, term head)
{
    enum { HALVINGS = 45 };
    struct terms *terms = search->terms;
    term p = goal.claim;
    struct proved_bounds known = known_bounds(search, goal.region, head);
    if (!known.lo || (p->kind != TERM_LESS && p->kind != TERM_AT_MOST) || p->variables ||
        head->kind != TERM_INTEGRAL || is_single(head, HEAD_KINDS) ||
        (term_replace(terms, p, head, known.lo)->kinds & HEAD_KINDS))
        return;
    double ends[] = {roughly(search, known.lo), roughly(search, known.hi)};
    if (!isfinite(ends[1] - ends[0]))
        return;
    bool at_lo = seems_true_at(search, p, head, ends[0]);
    if (at_lo == seems_true_at(search, p, head, ends[1]))
        return;
    for (unsigned turn = 0; turn < HALVINGS; turn++) {
        search->aim = ends[0] / 2 + ends[1] / 2;
        ends[seems_true_at(search, p, head, search->aim) != at_lo] = search->aim;
    }
    search->aimed = head;
}

static struct failure too_wide(struct search *search, struct region *region, struct term_list heads)
{
    struct terms *terms = search->terms;
    struct failure widest = {.obstacle = OBSTACLE_WIDE_BOUNDS};
    for (size_t i = 0; i < heads.count; i++) {
        struct proved_bounds b = known_bounds(search, region, heads.items[i]);
        if (!b.lo)
            return (struct failure){.obstacle = OBSTACLE_NO_BOUNDS, heads.items[i]};
        if (!widest.lo || !bounds_within(terms, b, SUB(widest.hi, widest.lo)))
            widest = (struct failure){.obstacle = OBSTACLE_WIDE_BOUNDS, heads.items[i], b.lo, b.hi};
    }
    return widest;
}

/* Tightens the bounds until they settle the goal. Costly ones tighten slowly. */
static struct result with_tightening_bounds(const struct task *task)
{
    struct search *search = task->search;
    struct goal goal = task->goal;
    term head = task->head;
    struct terms *terms = search->terms;
    struct term_list heads = constant_heads(search, goal, head);
    if (!heads.count)
        return NOT_APPLICABLE;
    term tolerance = POW(NUMBER(10), NUMBER(-FIRST_DIGITS));
    for (size_t i = 0; i < heads.count; i++)
        if (heads.items[i]->kind == TERM_INTEGRAL && !is_single(heads.items[i], HEAD_KINDS))
            tolerance = NUMBER(4);
    for (long digits = 0; digits < (long)FIRST_MOST_DIGITS << (2 * search->effort);) {
        double fuel = search->fuel;
        term widest = terms->zero;
        for (size_t i = 0; i < heads.count; i++) {
            take_aim(search, goal, heads.items[i]);
            struct proved_bounds bounds =
                bound_head(search, goal.region, heads.items[i], tolerance);
            search->aimed = NULL;
            if (!bounds.lo)
                return failed(search,
                              (struct failure){.obstacle = OBSTACLE_NO_BOUNDS, heads.items[i]});
            widest = term_binary(terms, TERM_MAX, widest, SUB(bounds.hi, bounds.lo));
        }
        bool several = head->kind == TERM_INTEGRAL && !is_single(head, HEAD_KINDS);
        bool costly = several && fuel - search->fuel > COSTLY_FUEL;
        struct result result = with_bounds(search, goal, heads.items, heads.count);
        if (!worth_going_on(search, result) || widest == terms->zero ||
            LESS(MUL(costly ? terms->one : NUMBER(4), tolerance), widest) == terms->truth)
            return blamed_on(search, result, too_wide(search, goal.region, heads));
        long more = digits < 8 ? 3 : digits / 2;
        digits += costly ? 0 : several ? 1 : more;
        tolerance = DIV(widest, costly    ? FRACTION(5, 4)
                                : several ? NUMBER(2)
                                          : POW(NUMBER(10), NUMBER(more)));
    }
    note_shortage(search, SHORT_OF_DEPTH);
    struct failure failure = too_wide(search, goal.region, heads);
    failure.obstacle = OBSTACLE_EQUAL_SIDES;
    return failed(search, failure);
}

term gauss_estimate(struct search *search, struct region *region, term integral)
{
    enum { CELLS = 4, POINTS = 16 };
    struct arena scratch = {0};
    struct terms *terms = search->terms;
    struct quadrature q;
    term sum = NULL;
    if (integral->kind == TERM_INTEGRAL && quadrature_init(&q, region, integral, &scratch) &&
        q.count == 1) {
        double width = (q.axes->high - q.axes->low) / CELLS;
        sum = terms->zero;
        for (int i = 0; i < CELLS; i++) {
            struct cell cell = {CELL_GAUSS,
                                {q.axes->low + i * width, q.axes->low + (i + 1) * width},
                                {POINTS},
                                {0}};
            sum = ADD(sum, quadrature_term(&q, &cell));
        }
    }
    arena_clear(&scratch);
    return sum;
}

/* Bounds an infinite or singular end for all the parameters at once, and goes on with the rest. */
static struct result without_tail(struct search *search, struct goal goal, term head,
                                  double trouble, term tolerance)
{
    struct move move;
    bool improper = move_for_far_end(search, goal.region, head, trouble, tolerance, &move);
    return improper ? prove_by_move(search, goal, &move) : NOT_APPLICABLE;
}

/* An integral with parameters becomes a Gauss sum in them, and a remainder. */
static struct result with_gauss_sum(struct search *search, struct goal goal, term integral,
                                    unsigned most_cuts)
{
    struct terms *terms = search->terms;
    struct result result = NOT_APPLICABLE;
    /* Around a moving kink, a fine tolerance only uses up the cells. */
    long first = integral->kinds & PIECEWISE_KINDS ? 0 : FIRST_TAIL_DIGITS;
    for (long digits = first;
         digits <= LAST_TAIL_DIGITS && !result.proof && worth_going_on(search, result);
         digits += 3) {
        struct cell_plan plan = {.tolerance = POW(NUMBER(10), NUMBER(-digits)), .error_only = true};
        if (!plan_cells(search, goal.region, integral, &plan)) {
            result = without_tail(search, goal, integral, plan.trouble, plan.tolerance);
            if (result.kind == RESULT_NOT_APPLICABLE)
                break;
            continue;
        }
        struct draft draft =
            draft_tree_step(search, goal, RULE_DISCRETISE,
                            TERMS(integral, plan.lo, plan.hi, fresh_remainder(search)), plan.tree);
        result = draft_finish(search, &draft, prove);
        if (LESS(MUL(digits ? NUMBER(100) : FRACTION(1, 50), plan.tolerance),
                 SUB(plan.hi, plan.lo)) == terms->truth)
            break;
    }
    if (!worth_going_on(search, result))
        return result;
    /* No box is small enough for an equation, but a cut or two may settle a sign. */
    struct result halved = prove_by_bisection(
        search, goal, integral, goal.claim->kind == TERM_EQUAL ? EQUATION_CUTS : most_cuts);
    return halved.kind == RESULT_NOT_APPLICABLE ? result : halved;
}

/* Gauss rules lose accuracy at a kink that moves with the parameters, but a wide margin allows
 * that. Otherwise the integral is split at its kinks, which is harder. */
static struct result without_closed_form(const struct task *task)
{
    struct search *search = task->search;
    struct goal goal = task->goal;
    term integral = task->head;
    const struct move *move = next_move(search, goal.region, integral);
    if (!move ||
        (move->rule != RULE_SPLIT && move->rule != RULE_CASES && move->rule != RULE_INSIDE))
        return with_gauss_sum(search, goal, integral, MOST_PARAMETER_CUTS);
    struct result result = NOT_APPLICABLE;
    if (!search->context.numerical && !search->context.cuts &&
        subterms(search, goal.claim, HEAD_KINDS).count == 1) {
        search->context.numerical = integral;
        result = with_gauss_sum(search, goal, integral, SHALLOW_CUTS);
        search->context.numerical = NULL;
    }
    if (!worth_going_on(search, result))
        return result;
    search->context.cuts++;
    return prove_by_move(search, goal, move);
}

/* A sum, product or extremum over integers whose ends vary. */
static struct result with_fixed_ends(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term range = task->head->arg[0];
    term ends = ADD(term_is_infinite(range->arg[0]) ? terms->zero : range->arg[0],
                    term_is_infinite(range->arg[1]) ? terms->zero : range->arg[1]);
    struct term_list variables = subterms(search, ends, VARIABLES);
    for (size_t i = 0; i < variables.count; i++) {
        struct span span = span_of(task->goal.region, variables.items[i]);
        if (variables.items[i]->integer && span.hi - span.lo < MOST_INTEGER_VALUES)
            return prove_by_halves(search, task->goal, variables.items[i]);
    }
    return ends->kinds & PIECEWISE_KINDS ? prove_by_pieces(search, task->goal, ends)
                                         : NOT_APPLICABLE;
}

static bool is_over_integers(const struct task *task)
{
    return task->head->arg[0]->flags & RANGE_INTEGER;
}

static bool has_no_parameters(const struct task *task)
{
    return is_constant(task->search, task->goal.region, task->head);
}

static bool is_numerical(const struct task *task)
{
    return task->head == task->search->context.numerical && !has_no_parameters(task);
}

static struct result with_shallow_gauss_sum(const struct task *task)
{
    return with_gauss_sum(task->search, task->goal, task->head, SHALLOW_CUTS);
}

static struct result with_guard_settled(const struct task *task)
{
    term guard = next_piece(task->search, task->goal.claim);
    return guard && guard->kind == TERM_IF && !(guard->arg[0]->kinds & HEAD_KINDS) &&
                   term_contains(guard, task->head)
               ? prove_by_pieces(task->search, task->goal, guard)
               : NOT_APPLICABLE;
}

static bool is_extremum(term head)
{
    return head->kind == TERM_SUP || head->kind == TERM_INF;
}

/* Such a claim may be met with equality, which bounds cannot show. */
static bool bounds_every_value(const struct task *task)
{
    term head = task->head;
    term p = task->goal.claim;
    return is_extremum(head) && range_where(head->arg[0])->arg[1]->kind != TERM_BOUND &&
           (p->kind == TERM_EQUAL ||
            (p->kind == TERM_AT_MOST && p->arg[head->kind == TERM_INF] == head));
}

static bool is_constant_extremum(const struct task *task)
{
    return is_extremum(task->head) && has_no_parameters(task);
}

static struct result by_side_of_extremum(const struct task *task)
{
    return prove_extremum_side(task->search, task->goal, task->head);
}

static struct result with_closed_form(const struct task *task)
{
    struct search *search = task->search;
    const struct move *move = next_move(search, task->goal.region, task->head);
    bool needs_value = move && move->rule == RULE_ITERATE && move->arg[1] == search->terms->zero;
    return move && (!needs_value || task->goal.claim->kind == TERM_EQUAL) &&
                   closed_form(search, task->goal.region, task->head)
               ? prove_by_move(search, task->goal, move)
               : NOT_APPLICABLE;
}

/* One that has bounds is a tail, which whoever split it off may make smaller. */
static bool has_parameters(const struct task *task)
{
    return !has_no_parameters(task) &&
           !known_bounds(task->search, task->goal.region, task->head).lo;
}

static bool is_integral_with_parameters(const struct task *task)
{
    return task->head->kind == TERM_INTEGRAL && has_parameters(task);
}

/* Where only the ends move, the slope has no integral. */
static bool has_moving_ends_only(const struct task *task)
{
    return is_integral_with_parameters(task) && term_is_comparison(task->goal.claim) &&
           !task->head->arg[0]->arg[2]->variables;
}

static struct result by_slope_in_ends(struct search *search, struct goal goal)
{
    return (goal.claim->kind == TERM_UNEQUAL ? prove_one_side : prove_by_slope)(search, goal);
}

static bool is_series(term head)
{
    return head->kind == TERM_SUM && (head->arg[0]->kinds & TERM_BIT(TERM_INFINITY));
}

static bool is_series_with_parameters(const struct task *task)
{
    return is_series(task->head) && has_parameters(task);
}

/* Cuts all the series with parameters to one tolerance, since the widest tail decides. */
static struct result without_tails(struct search *search, struct goal goal, term tolerance,
                                   unsigned moves)
{
    struct term_list heads = outer_heads(search, goal.claim);
    size_t tails = 0;
    for (size_t i = 0; i < heads.count; i++) {
        term head = heads.items[i];
        struct move move;
        if (!is_series(head) || is_constant(search, goal.region, head))
            continue;
        if (bounds_within(search->terms, known_bounds(search, goal.region, head), tolerance)) {
            heads.items[tails++] = head;
            continue;
        }
        if (!moves || !move_for_far_end(search, goal.region, head, NAN, tolerance, &move))
            continue;
        /* New terms may suit another method, and an equation needs an exact one. */
        if ((move.rule != RULE_SPLIT && move.rule != RULE_SHIFT) ||
            (goal.claim->kinds & TERM_BIT(TERM_EQUAL)))
            return prove_by_move(search, goal, &move);
        struct draft draft = draft_move(search, goal, &move);
        if (draft_is_open(&draft))
            draft_give(&draft,
                       without_tails(search, draft.premises[draft.done], tolerance, moves - 1));
        return draft_result(&draft);
    }
    return tails ? with_bounds(search, goal, heads.items, tails) : NOT_APPLICABLE;
}

static struct result without_tails_of_series(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct result result = NOT_APPLICABLE;
    for (long digits = FIRST_TAIL_DIGITS;
         digits <= LAST_TAIL_DIGITS && worth_going_on(search, result); digits += 3)
        result =
            without_tails(search, task->goal, POW(NUMBER(10), NUMBER(-digits)), MOST_TAIL_MOVES);
    return result;
}

static struct result by_integer_parameters(const struct task *task)
{
    return prove_by_integer_halves(task->search, task->goal, task->head);
}

static bool is_equation(const struct task *task)
{
    return task->goal.claim->kind == TERM_EQUAL;
}

/* Only an inequality passes to the terms or the integrand. */
static bool is_inequation_with_parameters(const struct task *task)
{
    return task->goal.claim->kind == TERM_UNEQUAL &&
           (task->head->kinds & TERM_BIT(TERM_INFINITY)) && has_parameters(task);
}

static bool has_only_own_methods(const struct task *task)
{
    return !is_general_head(task->head);
}

static const struct strategy bounding_strategies[] = {
    {"known bounds", NULL, 0, .run_on = with_known_bounds},
    {"tightening bounds", has_no_parameters, 0, .run_on = with_tightening_bounds},
    {"integer parameters", has_parameters, 0, .run_on = by_integer_parameters},
    {0},
};

static struct result with_bounds_alone(const struct task *task)
{
    struct result result = run_strategies(bounding_strategies, *task);
    return result.kind == RESULT_NOT_APPLICABLE ? (struct result){RESULT_STUCK, NULL, NULL}
                                                : result;
}

static const struct strategy head_strategies[] = {
    {"one side", is_inequation_with_parameters, 0, .run = prove_one_side},
    {"own methods", NULL, 0, .run_on = remove_by_constructs},
    {"bounds alone", has_only_own_methods, 0, .run_on = with_bounds_alone, .final = true},
    {"Gauss sum", is_numerical, 0, .run_on = with_shallow_gauss_sum, .final = true},
    {"fixed ends", is_over_integers, 0, .run_on = with_fixed_ends, .final = true},
    {"guard", NULL, 0, .run_on = with_guard_settled, .final = true},
    {"known bounds", NULL, 0, .run_on = with_known_bounds},
    {"one side of an extremum", bounds_every_value, 0, .run_on = by_side_of_extremum},
    {"classical facts", is_equation, 0, .run = prove_by_classical_facts},
    {"closed form", NULL, 0, .run_on = with_closed_form, .final = true},
    {"tightening bounds", has_no_parameters, 0, .run_on = with_tightening_bounds},
    {"one side of an extremum", is_constant_extremum, 0, .run_on = by_side_of_extremum},
    {"slope in the ends", has_moving_ends_only, 0, .run = by_slope_in_ends},
    {"Gauss sum", is_integral_with_parameters, 0, .run_on = without_closed_form, .final = true},
    {"uniform tail", is_series_with_parameters, 0, .run_on = without_tails_of_series},
    {"integer parameters", has_parameters, 0, .run_on = by_integer_parameters},
    {0},
};

/* Only a sum without parameters can be added up term by term. */
static struct result with_long_range_written_out(struct search *search, struct goal goal, term head)
{
    struct terms *terms = search->terms;
    long steps = 0;
    if (!is_single(head, TERM_BIT(TERM_SUM) | TERM_BIT(TERM_PRODUCT)) ||
        is_constant(search, goal.region, head) || goal.claim->kind == TERM_EQUAL ||
        !term_to_long(SUB(head->arg[0]->arg[1], head->arg[0]->arg[0]), &steps) ||
        steps < SHORT_RANGE || steps >= LONG_RANGE || !spend(search, (double)steps * head->size))
        return NOT_APPLICABLE;
    return by(search, goal, RULE_EXPAND, TERMS(NUMBER(steps + 1)));
}

struct result prove_without_head(struct search *search, struct goal goal, term head)
{
    struct result result =
        run_strategies(head_strategies, (struct task){.search = search, goal, head});
    if (worth_going_on(search, result))
        result = with_failure_of(
            remove_at_last_by_constructs(&(struct task){.search = search, goal, head}), result);
    if (worth_going_on(search, result))
        result = with_failure_of(with_long_range_written_out(search, goal, head), result);
    const struct failure *inner = result.failure;
    if (inner && inner->obstacle != OBSTACLE_NO_METHOD &&
        (!inner->subterm || term_contains(goal.claim, inner->subterm)))
        return result;
    /* What a move has left of the head means nothing to a reader. */
    struct proved_bounds known = known_bounds(search, goal.region, head);
    bool spent = result.kind == RESULT_OUT_OF_FUEL;
    enum obstacle obstacle = known.lo ? OBSTACLE_WIDE_BOUNDS
                             : spent  ? OBSTACLE_BUDGET
                                      : OBSTACLE_NO_BOUNDS;
    return blamed_on(search, result,
                     (struct failure){.obstacle = obstacle, head, known.lo, known.hi});
}

/* Looks for an interval on which the integrand has no value, next to a point where it has none. */
static struct result prove_gap(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term integral = goal.claim->arg[0];
    term x = fresh_variable(search, goal.region, integral->arg[0]->name, false);
    term range = integral->arg[0];
    term everywhere = APPLY(
        FORALL, term_close(terms, x, RANGE_OPEN_LOW | RANGE_OPEN_HIGH, range->arg[0], range->arg[1],
                           WHERE(terms->truth, domain_of(terms, operand_at(terms, integral, x)))));
    const struct suspect *earlier = search->suspects;
    if (prove(search, goal_of(goal.region, everywhere)).proof)
        return NOT_APPLICABLE;
    struct result result = NOT_APPLICABLE;
    for (const struct suspect *s = search->suspects; s && !result.proof;
         s = s == earlier ? NULL : s->next) {
        double at = s->point->value->variables ? NAN : roughly(search, s->point->value);
        for (long turn = 0; !result.proof && turn < 16 && isfinite(at); turn++) {
            term from = exact_double(terms, at);
            term to = ADD(from, MUL(NUMBER(turn % 2 ? -1 : 1),
                                    POW(NUMBER(10), NUMBER(-1 - turn / 2 * (turn / 2)))));
            struct draft draft = draft_step(search, goal, RULE_GAP,
                                            TERMS(turn % 2 ? to : from, turn % 2 ? from : to, x));
            result = draft_finish(search, &draft, guess);
        }
    }
    return result;
}

struct result prove_undefined_head(struct search *search, struct goal goal)
{
    enum rule_name ways[] = {RULE_VACANT, RULE_LACKS};
    if (known_bounds(search, goal.region, goal.claim->arg[0]).lo)
        return NOT_APPLICABLE;
    struct result result = deny_by_constructs(search, goal);
    for (size_t i = 0; !result.proof && i < sizeof ways / sizeof *ways; i++)
        result = by(search, goal, ways[i], NO_TERMS);
    if (!result.proof && goal.claim->arg[0]->kind == TERM_INTEGRAL)
        result = prove_gap(search, goal);
    return inconclusive(result);
}
