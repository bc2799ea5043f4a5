/* The exact value of a sum, by its plan: first the cases and end terms that the plan leaves out. */
#include "search/series/plan.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"
#include "search/identities/equation.h"
#include "search/integrals/closed_form.h"
#include "search/sequences/sequences.h"

#include <string.h>

enum { VALUE_FUEL = 200000 };

static struct result without_end(const struct summand *s, bool upper)
{
    struct terms *terms = s->terms;
    term some = term_between(terms, 0, NEG(ENDLESS), s->lo, s->hi);
    if (!holds_for(s, some))
        return region_has(s->goal.region, NOT(some))
                   ? NOT_APPLICABLE
                   : by(s->search, s->goal, RULE_CASES, TERMS(some));
    struct script script = script_for(s->search, s->goal);
    term sum = s->sum;
    return script_peel(&script, &sum, upper) ? script_finish(&script, prove) : NOT_APPLICABLE;
}

/* The normal form joins powers only where their bases have a sign, and a power of zero is zero only
 * after the first. */
struct result by_signs_of_bases(const struct summand *s)
{
    struct terms *terms = s->terms;
    struct term_list powers = subterms(s->search, s->f, TERM_BIT(TERM_POW));
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < powers.count && result.kind == RESULT_NOT_APPLICABLE; i++) {
        term base = powers.items[i]->arg[0];
        term exponent = powers.items[i]->arg[1];
        if (term_contains(base, s->k) || !term_contains(exponent, s->k))
            continue;
        result = by_sign_of(s->search, s->goal, base, true, prove);
        if (result.kind != RESULT_NOT_APPLICABLE || simplified(s->goal.region, base) != terms->zero)
            continue;
        for (unsigned upper = 0; upper < 2 && result.kind == RESULT_NOT_APPLICABLE; upper++) {
            term end = upper ? s->hi : s->lo;
            if (!term_is_infinite(end) &&
                simplified(s->goal.region, at_index(s, exponent, end)) == terms->zero)
                result = without_end(s, upper);
        }
        if (result.kind == RESULT_NOT_APPLICABLE && !likely_signs(s->search, s->inside, s->f))
            result = by(s->search, s->goal, RULE_TELESCOPE, TERMS(s->sum, s->k, terms->zero));
    }
    return result;
}

/* Cases on each divisor, free of the index, that may vanish. */
static struct result by_signs_of_divisors(const struct summand *s, term t)
{
    struct terms *terms = s->terms;
    struct term_list found = subterms(s->search, t, TERM_BIT(TERM_DIV));
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < found.count && result.kind == RESULT_NOT_APPLICABLE; i++) {
        term divisor = found.items[i]->arg[1];
        if (divisor->variables && !term_contains(divisor, s->k) &&
            !holds_for(s, UNEQUAL(divisor, terms->zero)))
            result = by_sign_of(s->search, s->goal, divisor, true, prove);
    }
    return result;
}

static bool has_value_at(const struct summand *s, term t, term index)
{
    return holds_for(s, domain_of(s->terms, at_index(s, t, simplified(s->goal.region, index))));
}

/* Leaves out an end at which the primitive has a pole. */
static struct result by_inner_range(const struct summand *s, term primitive)
{
    struct terms *terms = s->terms;
    if (!has_value_at(s, primitive, s->lo) && has_value_at(s, primitive, ADD(s->lo, terms->one)))
        return without_end(s, false);
    if (term_is_infinite(s->hi))
        return NOT_APPLICABLE;
    term after = ADD(s->hi, terms->one);
    term ordered = AT_MOST(s->lo, after);
    if (!holds_for(s, ordered) && !region_has(s->goal.region, NOT(ordered)))
        return by(s->search, s->goal, RULE_CASES, TERMS(ordered));
    return !has_value_at(s, primitive, after) && has_value_at(s, primitive, s->hi)
               ? without_end(s, true)
               : NOT_APPLICABLE;
}

/* At an end of its radius, a power series needs other means. */
static struct result by_radius(const struct summand *s)
{
    struct terms *terms = s->terms;
    term ratio = NULL;
    struct result result = NOT_APPLICABLE;
    if (!without_geometric_factor(s, &ratio) || (s->f->functions & FUNCTION_BIT(GAMMA)))
        return result;
    for (unsigned side = 0; ratio->variables && side < 2 && result.kind == RESULT_NOT_APPLICABLE;
         side++) {
        term room = side ? ADD(terms->one, ratio) : SUB(terms->one, ratio);
        if (holds_for(s, AT_MOST(terms->zero, room)))
            result = by_sign_of(s->search, s->goal, room, true, prove);
    }
    return result;
}

static struct result by_series(const struct summand *s, const struct plan *plan)
{
    struct terms *terms = s->terms;
    struct combination sum = {0};
    for (const struct known_series *at = plan->series; at < plan->series + plan->count; at++) {
        if (LESS(s->lo, NUMBER(at->first)) == terms->truth)
            return by(s->search, s->goal, RULE_SPLIT, TERMS(s->sum, NUMBER(at->first - 1)));
        if (!add_classical_sum(s, &sum, at->coefficient, at->row, at->values, at->count))
            return NOT_APPLICABLE;
    }
    return plan->primitive == terms->zero || add_telescoping_sum(s, &sum, plan->primitive)
               ? prove_by_combination(s, &sum)
               : NOT_APPLICABLE;
}

static struct result by_plan(const struct summand *s, const struct plan *plan)
{
    struct terms *terms = s->terms;
    term used = plan->primitive;
    for (size_t i = 0; i < plan->count; i++)
        used = ADD(used, plan->series[i].coefficient);
    struct result result = by_signs_of_bases(s);
    if (result.kind == RESULT_NOT_APPLICABLE && term_is_infinite(s->hi))
        result = by_radius(s);
    if (result.kind == RESULT_NOT_APPLICABLE)
        result = by_signs_of_divisors(s, used);
    if (result.kind == RESULT_NOT_APPLICABLE)
        result = by_inner_range(s, plan->primitive);
    if (result.kind != RESULT_NOT_APPLICABLE)
        return result;
    struct move move = move_of(RULE_TELESCOPE, TERMS(s->sum, s->k, plan->primitive));
    return plan->count ? by_series(s, plan) : prove_by_move(s->search, s->goal, &move);
}

bool alternates(const struct summand *s)
{
    struct terms *terms = s->terms;
    return term_contains(simplified(s->inside, s->f), POW(NUMBER(-1), s->k));
}

static struct result by_summation(const struct summand *s, bool elementary);

/* The known series start at a number. The search would move the index back, so it is not asked. */
static struct result from_zero(const struct summand *s, bool elementary)
{
    struct terms *terms = s->terms;
    struct move shift = move_of(RULE_SHIFT, TERMS(s->sum, s->lo, terms->one, s->k));
    term moved = after_move(s->search, s->goal.region, &shift, s->sum);
    struct script script = script_for(s->search, s->goal);
    if (!moved || moved->arg[0]->arg[0] != terms->zero ||
        !script_step(&script, guess, shift.rule, shift.arg, shift.count))
        return NOT_APPLICABLE;
    struct summand rest = summand_of(s->search, script.goal, moved);
    return script_close(&script, by_summation(&rest, elementary));
}

static bool is_special(const struct summand *s, const struct plan *plan)
{
    uint64_t added = plan->primitive->functions & ~s->f->functions;
    bool special = added & (FUNCTION_BIT(POLYGAMMA) | FUNCTION_BIT(GAMMA));
    for (size_t i = 0; i < plan->count; i++)
        special |= strstr(plan->series[i].row, "gamma") != NULL;
    return special;
}

static struct result by_summation(const struct summand *s, bool elementary)
{
    struct plan plan;
    if (inner_sum(s))
        return NOT_APPLICABLE;
    bool planned = plan_sum(s, &plan);
    bool endless = s->hi->kind == TERM_INFINITY;
    /* A tail may be meant as the whole series less the claim's other sum. */
    bool as_rest = planned && s->goal.claim->kind == TERM_EQUAL &&
                   subterms(s->search, s->goal.claim, TERM_BIT(TERM_SUM)).count > 1 &&
                   (s->f->functions & FUNCTION_BIT(GAMMA));
    if (endless && s->lo->variables && s->lo->integer && (!planned || plan.count) && !as_rest)
        return from_zero(s, elementary);
    if (planned)
        return elementary && is_special(s, &plan) ? NOT_APPLICABLE : by_plan(s, &plan);
    if (endless && s->goal.claim->kind == TERM_EQUAL && alternates(s))
        return by(s->search, s->goal, RULE_PAIR, TERMS(s->sum, s->k));
    return term_contains(s->f, s->terms->zero) ? by_signs_of_bases(s) : NOT_APPLICABLE;
}

/* For an inequality, bounds on the terms do better than new special functions. */
struct result sum_by_early_plan(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    return by_summation(&s, task->goal.claim->kind != TERM_EQUAL);
}

struct result sum_by_plan(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    return by_summation(&s, false);
}

/* The pairs of a tail have the sign of its first term. */
struct result sum_by_pairs(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    if (!alternates(&s))
        return NOT_APPLICABLE;
    term sign = simplified(s.goal.region, POW(NUMBER(-1), s.lo));
    struct result result = by_sign_of(s.search, s.goal, sign, false, prove);
    return result.kind == RESULT_NOT_APPLICABLE ? by(s.search, s.goal, RULE_PAIR, TERMS(s.sum, s.k))
                                                : result;
}

struct result sum_by_iteration(const struct task *task)
{
    return by(task->search, task->goal, RULE_ITERATE, TERMS(task->head, task->search->terms->zero));
}

/* No claims file or proof has this name. */
static term unknown_value(struct terms *terms)
{
    return term_variable(terms, "the value", false);
}

bool asks_for_value(const struct task *task)
{
    term p = task->goal.claim;
    return p->kind == TERM_EQUAL && p->arg[0]->kind == TERM_VARIABLE &&
           p->arg[0] == unknown_value(task->search->terms) && !(p->kinds & HEAD_KINDS);
}

struct result note_value(struct search *search, struct goal goal)
{
    table_put(&search->moves, goal.claim->arg[0], 0,
              (union table_value){.pointer = goal.claim->arg[1]});
    return (struct result){RESULT_FALSE, NULL, NULL};
}

/* The exact methods are asked to show that an unknown equals the sum, and what they leave is noted.
 */
term likely_value(struct search *search, struct region *region, term sum)
{
    struct terms *terms = search->terms;
    term value = closed_form(search, region, sum);
    if (value)
        return value;
    term unknown = unknown_value(terms);
    uint64_t key = hash_mix(region_hash(region), 1);
    value = table_get(&search->moves, EQUAL(unknown, sum), key).pointer;
    if (value)
        return value;
    table_put(&search->moves, unknown, 0, (union table_value){.pointer = NULL});
    double reserve = begin_ration(search, VALUE_FUEL);
    search->context.guesses_left++;
    guess(search, goal_of(region_binds(region, unknown) ? region : region_bind(region, unknown),
                          EQUAL(unknown, sum)));
    search->context.guesses_left--;
    end_ration(search, reserve);
    value = table_get(&search->moves, unknown, 0).pointer;
    table_put(&search->moves, unknown, 0, (union table_value){.pointer = NULL});
    table_put(&search->moves, EQUAL(unknown, sum), key, (union table_value){.pointer = value});
    return value;
}

/* A parameter of either sign that t raises to one of its own indices, or NULL. The value of t
 * differs from case to case. */
static term unsigned_base(const struct summand *s, term t)
{
    term base = t->kind == TERM_POW && t->arg[1]->loose ? t->arg[0] : NULL;
    unsigned signs =
        base && !base->loose && !term_contains(base, s->k) ? region_signs(s->goal.region, base) : 0;
    base = signs & (signs - 1) ? base : NULL;
    for (unsigned i = 0; !base && i < t->arity && (t->kinds & TERM_BIT(TERM_POW)); i++)
        base = unsigned_base(s, t->arg[i]);
    return base;
}

struct result sum_with_inner_sum(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    term inner = inner_sum(&s);
    term base = inner && s.goal.claim->kind == TERM_EQUAL ? unsigned_base(&s, inner) : NULL;
    if (base)
        return by_sign_of(s.search, s.goal, base, true, prove);
    term value = inner ? likely_value(s.search, s.inside, inner) : NULL;
    return value ? by(s.search, s.goal, RULE_INSIDE,
                      TERMS(s.sum, s.k, term_replace(s.terms, s.f, inner, value)))
                 : NOT_APPLICABLE;
}
