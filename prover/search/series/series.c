/* Sums with a parameter, an end that varies, or an exact value. */
#include "search/series/summand.h"

#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/constructs.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/identities/equation.h"

enum { LARGEST_SUMMAND = 400, FEW_TERMS = 10000 };

static bool is_total(term head)
{
    return (head->kind == TERM_SUM || head->kind == TERM_PRODUCT) && head->size < LARGEST_SUMMAND &&
           !(head->functions & FUNCTION_BIT(PRIME));
}

static bool is_long(const struct task *task)
{
    term range = task->head->arg[0];
    if (term_is_infinite(range->arg[0]) || term_is_infinite(range->arg[1]))
        return true;
    return !(span_of(task->goal.region, range->arg[1]).hi -
                 span_of(task->goal.region, range->arg[0]).lo <
             FEW_TERMS);
}

/* Enclosures serve the others. */
static bool wants_exact_value(const struct task *task)
{
    return is_long(task) &&
           (task->head->variables || (task->goal.claim->kind == TERM_EQUAL &&
                                      (task->head->kinds & TERM_BIT(TERM_INFINITY))));
}

static bool lacks_plain_closed_form(const struct task *task)
{
    return wants_exact_value(task) && !closed_form(task->search, task->goal.region, task->head);
}

static bool is_exact_series(const struct task *task)
{
    return (term_is_infinite(task->head->arg[0]->arg[1]) || task->goal.claim->kind == TERM_EQUAL) &&
           wants_exact_value(task);
}

static bool is_bounded_in_parameters(const struct task *task)
{
    term p = task->goal.claim;
    return task->head->variables && (p->kind == TERM_LESS || p->kind == TERM_AT_MOST) &&
           is_long(task) && !task->search->context.guessing;
}

/* A uniform tail seldom serves a parameter that comes near an open end, or zero. */
static bool has_singular_parameter(const struct task *task)
{
    struct terms *terms = task->search->terms;
    struct term_list variables = subterms(task->search, task->head, VARIABLES);
    bool singular = false;
    for (size_t i = 0; i < 2 * variables.count; i++) {
        struct end end =
            constant_end(task->search, task->goal.region, variables.items[i / 2], i % 2);
        singular |= end.open || end.value == terms->zero;
    }
    return singular && is_bounded_in_parameters(task) && lacks_plain_closed_form(task);
}

static bool is_nested(const struct task *task)
{
    term range = task->head->arg[0];
    return (term_is_infinite(range->arg[1]) || wants_exact_value(task)) &&
           (range->arg[2]->kinds & (TERM_BIT(TERM_SUM) | TERM_BIT(TERM_PRODUCT)));
}

static bool has_other_sum(const struct task *task)
{
    term p = task->goal.claim;
    return term_is_comparison(p) && wants_exact_value(task) &&
           subterms(task->search, p, TERM_BIT(TERM_SUM)).count > 1;
}

static bool is_claimed_exactly(const struct task *task)
{
    return task->goal.claim->kind == TERM_EQUAL && wants_exact_value(task);
}

static bool is_finite_identity(const struct task *task)
{
    return !term_is_infinite(task->head->arg[0]->arg[1]) && is_claimed_exactly(task);
}

static bool is_exact_infinite_series(const struct task *task)
{
    return task->head->arg[0]->arg[1]->kind == TERM_INFINITY && wants_exact_value(task);
}

/* Without factorials, signs or a parameter, the terms have an integral that bounds them as they
 * are. */
static bool is_partial_sum(const struct task *task)
{
    term range = task->head->arg[0];
    return is_bounded_in_parameters(task) && !term_is_infinite(range->arg[1]) &&
           !(range->arg[1]->kinds & TERM_BIT(TERM_MIN)) &&
           (range->arg[2]->variables || (range->arg[2]->functions & FUNCTION_BIT(GAMMA)) ||
            term_contains(range->arg[2], term_integer(task->search->terms, -1))) &&
           lacks_plain_closed_form(task);
}

static bool is_in_modulus(const struct task *task)
{
    return is_bounded_in_parameters(task) && splits_in_two(task->goal.claim) &&
           (task->head->arg[0]->arg[0]->variables || task->head->arg[0]->arg[1]->variables) &&
           lacks_plain_closed_form(task);
}

static bool is_moving_tail(const struct task *task)
{
    const term *ends = task->head->arg[0]->arg;
    return is_bounded_in_parameters(task) && ends[0]->variables && ends[1]->kind == TERM_INFINITY;
}

static bool is_claimed_series(const struct task *task)
{
    return task->goal.claim->kind == TERM_EQUAL && is_exact_infinite_series(task);
}

static bool is_bounded_series(const struct task *task)
{
    return task->goal.claim->kind != TERM_EQUAL && is_exact_infinite_series(task);
}

/* Nor does it serve several parameters. */
static bool prefers_termwise_bound(const struct task *task)
{
    return has_singular_parameter(task) ||
           (is_bounded_in_parameters(task) && is_bounded_series(task) &&
            lacks_plain_closed_form(task) &&
            subterms(task->search, task->head, VARIABLES).count > 1);
}

/* The general methods take a plain closed form, but not through the cases of its parameters. */
static bool needs_plan(const struct task *task)
{
    return is_claimed_exactly(task) || lacks_plain_closed_form(task);
}

/* Enclosures find no tail for factorials whose signs alternate. */
static bool may_be_known_series(const struct task *task)
{
    return wants_exact_value(task) ||
           ((task->head->functions & FUNCTION_BIT(GAMMA)) && is_long(task));
}

static const struct strategy early_strategies[] = {
    {"two sums", has_other_sum, 0, .run_on = sum_by_other_sum, .refunded = true},
    {"inner sum", is_nested, 0, .run_on = sum_with_inner_sum, .refunded = true},
    {"parity", is_claimed_exactly, 0, .run_on = sum_by_parity, .refunded = true},
    {"support of a sum", wants_exact_value, 0, .run_on = sum_by_support, .refunded = true},
    {"whole multiples of pi", wants_exact_value, 0, .run_on = sum_without_half_turns,
     .refunded = true},
    {"new index", wants_exact_value, 0, .run_on = sum_by_new_index, .refunded = true},
    {"partial fractions", is_exact_series, 0, .run_on = sum_by_partial_fractions, .refunded = true},
    {"known series", may_be_known_series, 0, .run_on = sum_by_known_series, .refunded = true},
    {"zeta function", is_claimed_series, 0, .run_on = sum_by_zeta, .refunded = true},
    {"Fourier series", is_exact_infinite_series, 0, .run_on = sum_by_fourier_series,
     .refunded = true},
    {"summation", needs_plan, 0, .run_on = sum_by_early_plan, .refunded = true},
    {"recurrence", is_finite_identity, 0, .run_on = sum_by_recurrence, .refunded = true},
    {"linearity", is_finite_identity, 0, .run_on = sum_by_linearity, .refunded = true},
    {"remainder of a series", is_partial_sum, 0, .run_on = sum_by_remainder, .refunded = true},
    {"both branches", is_in_modulus, 0, .run = prove_both_branches, .refunded = true},
    {"pairs of terms", is_moving_tail, 0, .run_on = sum_by_pairs, .refunded = true},
    {"Chernoff's bound", is_bounded_in_parameters, 0, .run_on = sum_by_chernoff, .refunded = true},
    {"termwise bound", prefers_termwise_bound, 0, .run_on = sum_by_envelope, .refunded = true},
    {"zeta function", is_bounded_series, 0, .run_on = sum_by_zeta, .refunded = true},
    {0},
};

static const struct strategy late_strategies[] = {
    {"termwise bound", is_bounded_in_parameters, 0, .run_on = sum_by_envelope},
    {"partial fractions", lacks_plain_closed_form, 0, .run_on = sum_by_partial_fractions},
    {"summation", lacks_plain_closed_form, 0, .run_on = sum_by_plan},
    {0},
};

static bool is_plain_sum(term head)
{
    return is_single(head, TERM_BIT(TERM_SUM));
}

static bool has_several_ranges(const struct task *task)
{
    return task->head->kind == TERM_SUM &&
           (task->head->variables || task->goal.claim->kind == TERM_EQUAL);
}

static bool is_exact_product(const struct task *task)
{
    return is_single(task->head, TERM_BIT(TERM_PRODUCT)) && wants_exact_value(task);
}

static const struct strategy other_strategies[] = {
    {"iterated sum", has_several_ranges, 0, .run_on = sum_by_iteration, .refunded = true},
    {"value of a product", is_exact_product, 0, .run_on = product_by_early_value, .refunded = true},
    {0},
};

static const struct strategy late_product_strategies[] = {
    {"logarithm of a product", is_exact_product, 0, .run_on = product_by_logarithms,
     .refunded = true},
    {"value of a product", is_exact_product, 0, .run_on = product_by_value},
    {0},
};

static struct result remove_early(const struct task *task)
{
    return run_strategies(is_plain_sum(task->head) ? early_strategies : other_strategies, *task);
}

static struct result remove_late(const struct task *task)
{
    return is_plain_sum(task->head) ? run_strategies(late_strategies, *task)
                                    : run_strategies(late_product_strategies, *task);
}

/* The last series of an equation that has an integral too, or NULL. */
static term series_beside_integral(const struct task *task)
{
    term p = task->goal.claim;
    if (p->kind != TERM_EQUAL || !(p->kinds & TERM_BIT(TERM_INTEGRAL)) ||
        !(p->kinds & TERM_BIT(TERM_SUM)))
        return NULL;
    struct term_list heads = subterms(task->search, p, HEAD_KINDS);
    for (size_t i = heads.count; i-- > 1;)
        if (is_total(heads.items[i]) && is_plain_sum(heads.items[i]) &&
            heads.items[0]->kind == TERM_INTEGRAL)
            return heads.items[i];
    return NULL;
}

static bool has_series_beside_integral(const struct task *task)
{
    return series_beside_integral(task);
}

/* Its value may be that integral, which has no closed form. */
static struct result remove_series_first(const struct task *task)
{
    return remove_early(
        &(struct task){task->search, task->goal, series_beside_integral(task), NULL});
}

static const struct strategy goal_strategies[] = {
    {"series first", has_series_beside_integral, 0, .run_on = remove_series_first,
     .refunded = true},
    {"positive factors", is_product_with_binomial, 0, .run = prove_by_positive_factors},
    {"value of a sum", asks_for_value, 0, .run = note_value},
    {0},
};

const struct construct series = {.strategies = goal_strategies,
                                 .owns = is_total,
                                 .remove = remove_early,
                                 .remove_at_last = remove_late};
