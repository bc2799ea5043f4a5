/* When to try the methods for integrals, extrema and roots that numerical bounds cannot settle. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/constructs.h"
#include "search/engine/ranges.h"

enum { MOST_CUTS = 6 };

static bool is_extremum(term head)
{
    return head->kind == TERM_SUP || head->kind == TERM_INF;
}

static bool owns(term head)
{
    return head->kind == TERM_INTEGRAL || is_extremum(head);
}

static bool has_parameters(const struct task *task)
{
    return linked_variables(task->search, task->goal.region, task->head).count;
}

/* Boxes cover a compact range of the parameters. */
static bool has_open_parameter(const struct task *task)
{
    struct term_list parameters = linked_variables(task->search, task->goal.region, task->head);
    for (size_t i = 0; i < 2 * parameters.count; i++) {
        struct end end =
            constant_end(task->search, task->goal.region, parameters.items[i / 2], i % 2);
        if (end.open || term_is_infinite(end.value))
            return true;
    }
    return false;
}

/* Gauss sums need a bounded range and a bounded integrand. */
static bool is_improper(const struct task *task)
{
    if (!is_single(task->head, TERM_BIT(TERM_INTEGRAL)) || (task->head->arg[0]->kinds & HEAD_KINDS))
        return false;
    struct integrand in = integrand_of(task->search, task->goal.region, task->head);
    struct terms *terms = task->search->terms;
    for (unsigned upper = 0; upper < 2; upper++) {
        term end = upper ? in.hi : in.lo;
        if (term_is_infinite(end) ||
            region_shows(in.region, NOT(term_replace(terms, domain_of(terms, in.f), in.x, end)),
                         BASE_PRECISION))
            return true;
    }
    return false;
}

static bool is_inequality(const struct task *task)
{
    return task->goal.claim->kind == TERM_LESS || task->goal.claim->kind == TERM_AT_MOST;
}

static bool asks_for_a_value(const struct task *task)
{
    return task->goal.claim->kind == TERM_DEFINED && is_single(task->head, TERM_BIT(TERM_INTEGRAL));
}

bool is_last_word(const struct task *task, term value)
{
    return !is_inequality(task) ||
           !(value->functions & ~task->head->functions & ~(FUNCTION_BIT(PRIME) - 1));
}

static struct result with_exact_value(const struct task *task)
{
    struct exact exact = exact_integral(task->search, task->goal.region, task->head);
    return exact.value && is_last_word(task, exact.value)
               ? with_value(task->search, task->goal, task->head, exact.value, exact.equal, prove)
               : NOT_APPLICABLE;
}

static struct result with_special_value(const struct task *task)
{
    struct exact exact = exact_integral(task->search, task->goal.region, task->head);
    return exact.value ? with_value(task->search, task->goal, task->head, exact.value, exact.equal,
                                    guess_alike)
                       : NOT_APPLICABLE;
}

/* The laws of the prelude have their integrals within cases. */
static struct result with_guards_settled(struct search *search, struct goal goal)
{
    term guard = next_piece(search, goal.claim);
    return guard && guard->kind == TERM_IF && !(guard->arg[0]->kinds & HEAD_KINDS) &&
                   (guard->kinds & HEAD_KINDS)
               ? prove_by_pieces(search, goal, guard)
               : NOT_APPLICABLE;
}

static bool may_be_degenerate(const struct task *task)
{
    return task->head->variables && is_single(task->head, TERM_BIT(TERM_INTEGRAL)) &&
           !(task->head->arg[0]->kinds & HEAD_KINDS) && task->search->context.cuts < MOST_CUTS;
}

static bool is_worth_comparing(const struct task *task)
{
    return is_single(task->head, TERM_BIT(TERM_INTEGRAL)) && is_inequality(task) &&
           task->search->context.guesses_left && task->search->context.cuts <= MOST_CUTS;
}

static bool has_two_sides(const struct task *task)
{
    return is_worth_comparing(task) && splits_in_two(task->goal.claim);
}

static bool is_isolated_head(const struct task *task)
{
    struct isolated side;
    return is_worth_comparing(task) && is_isolated(task->goal.claim, task->head, &side);
}

static bool is_buried_head(const struct task *task)
{
    return is_worth_comparing(task) && !is_isolated_head(task);
}

static bool has_parameters_inside(const struct task *task)
{
    return is_isolated_head(task) && task->head->arg[0]->arg[2]->variables;
}

static bool is_chain(const struct task *task)
{
    return task->goal.claim->kind == TERM_AND && task->head->variables &&
           task->search->context.cuts <= MOST_CUTS;
}

static struct result prove_each_link(struct search *search, struct goal goal)
{
    return inconclusive(by(search, goal, RULE_BOTH, NO_TERMS));
}

/* Runs the table on that share of the fuel, and fails quietly. */
static struct result run_on_share(const struct strategy *table, const struct task *task,
                                  double share)
{
    struct search *search = task->search;
    double reserve = search->fuel * (1 - share);
    search->fuel -= reserve;
    struct result result = run_strategies(table, *task);
    search->fuel += reserve;
    return result.proof || result.kind == RESULT_FALSE ? result : NOT_APPLICABLE;
}

static bool is_smooth_and_suits_boxes(const struct task *task)
{
    return !(task->head->kinds & PIECEWISE_KINDS) && suits_boxes(task);
}

static bool is_uncut_inequality(const struct task *task)
{
    return is_inequality(task) && !task->search->context.cuts;
}

static struct result by_costlier_methods(const struct task *task)
{
    static const struct strategy table[] = {
        {"boxes of parameters", is_smooth_and_suits_boxes, 0, .run = prove_by_boxes,
         .refunded = true},
        {"two ranges", is_isolated_head, 0, .run_on = prove_by_two_ranges, .refunded = true},
        {"special function", NULL, 0, .run_on = with_special_value},
        {0},
    };
    return run_on_share(table, task, 1.0 / 8);
}

static const struct strategy integral_strategies[] = {
    {"convergence", asks_for_a_value, 0, .run_on = prove_convergence},
    {"guard", NULL, 0, .run = with_guards_settled, .final = true},
    {"integrals that cancel", NULL, 0, .run_on = prove_by_cancelling},
    {"exact value", NULL, 0, .run_on = with_exact_value, .final = true},
    {"order of the ends", NULL, 0, .run = prove_by_order_of_ends, .final = true},
    {"relation between integrals", has_several_integrals, 0, .run = prove_by_relation},
    {"degenerate case", may_be_degenerate, 0, .run_on = prove_by_degenerate_case},
    {"each link of a chain", is_chain, 0, .run = prove_each_link},
    {"both signs", has_two_sides, 0, .run = prove_both_branches},
    {"integral on one side", is_buried_head, 0, .run_on = prove_by_isolating},
    {"slope of the bound", is_isolated_head, 0, .run_on = prove_by_slope_of_bound},
    {"rescaling", has_parameters_inside, 0, .run_on = prove_by_rescaling},
    {"simpler integrand", is_isolated_head, 0, .run_on = prove_by_domination},
    {"by parts", is_isolated_head, 0, .run_on = prove_by_parts},
    {"costlier methods", is_uncut_inequality, 0, .run_on = by_costlier_methods},
    {0},
};

static bool has_kinks(const struct task *task)
{
    term range = task->head->arg[0];
    return is_single(task->head, TERM_BIT(task->head->kind)) && !(range->flags & RANGE_INTEGER) &&
           task->head->variables &&
           (range->arg[2]->kinds &
            (TERM_BIT(TERM_ABS) | TERM_BIT(TERM_MIN) | TERM_BIT(TERM_MAX))) &&
           !(range->kinds & HEAD_KINDS);
}

static const struct strategy extremum_strategies[] = {
    {"stationary point", NULL, 0, .run_on = prove_by_stationary_point},
    {"best piece", has_kinks, 0, .run_on = prove_by_best_piece},
    {"limit at an end", NULL, 0, .run_on = prove_by_limit_at_end},
    {"stationary in each variable", NULL, 0, .run_on = prove_by_stationary_system},
    {0},
};

/* The general methods keep half of the fuel. */
static struct result on_a_share(const struct task *task)
{
    return run_on_share(is_extremum(task->head) ? extremum_strategies : integral_strategies, task,
                        0.5);
}

static bool is_beyond_bounds(const struct task *task)
{
    return is_extremum(task->head)
               ? has_parameters(task)
               : task->goal.claim->kind == TERM_EQUAL || has_open_parameter(task) ||
                     ((task->head->kinds & TERM_BIT(TERM_FLOOR)) &&
                      (task->head->kinds & TERM_BIT(TERM_INFINITY)));
}

static const struct strategy constant_strategies[] = {
    {"large power", has_large_power, 0, .run_on = prove_by_normalising},
    {0},
};

/* Whether the integrand seems to be exponentials and polynomials piece by piece. With one parameter
 * its closed form is then quick, and needs no margin. */
static bool is_elementary_in_pieces(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    if (!is_single(task->head, TERM_BIT(TERM_INTEGRAL)) ||
        linked_variables(search, task->goal.region, task->head).count > 1)
        return false;
    struct integrand in = integrand_of(search, task->goal.region, task->head);
    struct term_list powers = subterms(search, in.f, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++)
        if (term_contains(powers.items[i]->arg[0], in.x) && !powers.items[i]->arg[1]->integer)
            return false;
    for (long choice = 0; choice < 2 && !(in.f->kinds & HEAD_KINDS); choice++) {
        term f = in.f;
        for (term piece; (piece = next_piece(search, f));)
            f = term_replace(terms, f, piece,
                             piece->kind == TERM_IF
                                 ? ADD(piece->arg[1], piece->arg[2])
                                 : piecewise_branch(terms, piece, NUMBER(choice)).value);
        if (!antiderivative(search, in.inside, f, in.x))
            return false;
    }
    return true;
}

static bool has_kinks_and_suits_boxes(const struct task *task)
{
    return (task->head->kinds & PIECEWISE_KINDS) && suits_boxes(task) &&
           (task->search->effort || !is_elementary_in_pieces(task));
}

static bool is_improper_within_bounds(const struct task *task)
{
    struct search *search = task->search;
    return task->head->variables && task->head != search->context.numerical &&
           !is_beyond_bounds(task) && !known_bounds(search, task->goal.region, task->head).lo &&
           is_improper(task) && !short_closed_form(search, task->goal.region, task->head);
}

static bool has_floor(const struct task *task)
{
    return task->head->variables && (task->goal.claim->kinds & TERM_BIT(TERM_FLOOR));
}

static struct result by_unit_steps(const struct task *task)
{
    struct term_list heads = outer_heads(task->search, task->goal.claim);
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < heads.count && result.kind == RESULT_NOT_APPLICABLE; i++)
        if (is_single(heads.items[i], TERM_BIT(TERM_INTEGRAL)))
            result =
                prove_by_unit_step(&(struct task){task->search, task->goal, heads.items[i], NULL});
    return result;
}

static const struct strategy first_strategies[] = {
    {"integrand by integrand", compares_multiple_integrals, 0, .run = prove_by_inner_comparison},
    {"unit step", has_floor, 0, .run_on = by_unit_steps},
    {"one integrand", compares_integrands, 0, .run = prove_by_one_integrand},
    {"boxes of parameters", has_kinks_and_suits_boxes, 0, .run = prove_by_boxes},
    {"exact value", is_improper_within_bounds, 0, .run_on = with_exact_value},
    {0},
};

static struct result remove_first(const struct task *task)
{
    struct search *search = task->search;
    struct region *region = task->goal.region;
    struct result result = run_on_share(first_strategies, task, task->head->variables ? 0.25 : 0.5);
    if (result.kind != RESULT_NOT_APPLICABLE)
        return result;
    if (!task->head->variables && task->goal.claim->kind != TERM_EQUAL)
        return run_strategies(constant_strategies, *task);
    return is_beyond_bounds(task) && task->head != search->context.numerical &&
                   !known_bounds(search, region, task->head).lo &&
                   (is_extremum(task->head) || !short_closed_form(search, region, task->head))
               ? on_a_share(task)
               : NOT_APPLICABLE;
}

static struct result remove_at_last(const struct task *task)
{
    return task->search->context.guessing || task->search->context.cuts ||
                   task->search->context.detached
               ? NOT_APPLICABLE
               : on_a_share(task);
}

static bool has_least_point(const struct task *task)
{
    term p = task->goal.claim;
    return (p->kinds & TERM_BIT(TERM_LEAST)) && (term_is_comparison(p) || p->kind == TERM_DEFINED);
}

static const struct strategy strategies[] = {
    {"defining condition", has_least_point, 0, .run = prove_by_defining_condition},
    {0},
};

static struct proved_bounds bound(struct search *search, struct region *region, term head,
                                  term tolerance)
{
    return (is_extremum(head) ? bound_by_sampling : bound_by_ends)(search, region, head, tolerance);
}

const struct construct parametric = {strategies, owns, remove_first, remove_at_last, bound, NULL};
