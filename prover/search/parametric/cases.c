/* Cases on the parameters that a closed form needs settled: the order of the ends, and the values
 * at which a divisor of the general formula vanishes. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/kernel/theorems.h"
#include "search/sequences/script.h"

struct result prove_by_order_of_ends(struct search *search, struct goal goal)
{
    struct term_list heads = outer_heads(search, goal.claim);
    for (size_t i = 0; i < heads.count; i++) {
        term t = heads.items[i];
        const struct move *move =
            t->kind == TERM_INTEGRAL ? next_move(search, goal.region, t) : NULL;
        if (move &&
            (move->rule == RULE_REVERSE ||
             (move->rule == RULE_CASES &&
              !is_shown(search, goal.region, in_order(search->terms, t->arg[0], TERM_AT_MOST)))))
            return prove_by_move(search, goal, move);
    }
    return NOT_APPLICABLE;
}

/* The length of the range, rates, frequencies, exponents plus 1, and gaps between two divisors. */
static struct term_list likely_divisors(const struct integrand *in)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    struct term_list list = {0};
    struct integrand linear = *in;
    if (in->f->functions & WAVES)
        linear.f = linearised(in->inside, in->f);
    struct term_list inner = inner_terms(&linear);
    for (size_t i = 0; i < inner.count; i++)
        ARENA_PUSH(search->arena, list.items, list.count,
                   slope_of(in->inside, inner.items[i], in->x));
    struct term_list powers = subterms(search, in->f, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++)
        if (term_contains(powers.items[i]->arg[0], in->x))
            ARENA_PUSH(search->arena, list.items, list.count,
                       ADD(powers.items[i]->arg[1], terms->one));
    struct polynomial p = normal_form(region_algebra(in->inside), in->f);
    term before = NULL;
    for (size_t i = 0; p.count == 1 && i < p.items->count; i++) {
        struct factor f = p.items->factors[i];
        if (literal_sign(f.exponent) > 0 || !term_contains(f.atom, in->x) || f.atom->function)
            continue;
        if (before)
            ARENA_PUSH(search->arena, list.items, list.count,
                       simplified(in->inside,
                                  term_replace(terms, SUB(f.atom, before), in->x, terms->zero)));
        before = f.atom;
    }
    if (!term_is_infinite(in->lo) && !term_is_infinite(in->hi))
        ARENA_PUSH(search->arena, list.items, list.count, SUB(in->hi, in->lo));
    return list;
}

/* Where w vanishes, one of its variables gives way to a formula. */
static struct result prove_at_zero(struct search *search, struct goal goal, term w)
{
    struct terms *terms = search->terms;
    struct term_list variables = subterms(search, w, VARIABLES);
    for (size_t i = 0; i < variables.count; i++) {
        term v = variables.items[i];
        term roots[2];
        for (size_t count = solve_for(search, goal.region, w, v, roots); count-- > 0;) {
            struct script script = script_for(search, goal);
            if ((!v->integer || roots[count]->integer) &&
                !seems_false(search, goal_of(goal.region, EQUAL(v, roots[count]))) &&
                script_step(&script, expected, RULE_REWRITE, TERMS(v, roots[count])))
                return script_finish(&script, prove);
        }
    }
    return NOT_APPLICABLE;
}

static term apart_from_zero(const struct integrand *in, term w)
{
    struct terms *terms = in->search->terms;
    bool is_length =
        !term_is_infinite(in->lo) && !term_is_infinite(in->hi) && w == SUB(in->hi, in->lo);
    return is_length ? LESS(in->lo, in->hi) : UNEQUAL(w, terms->zero);
}

struct result prove_by_degenerate_case(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct integrand in = integrand_of(search, task->goal.region, task->head);
    struct term_list divisors = likely_divisors(&in);
    struct region *generic = in.region;
    term first = NULL;
    for (size_t i = 0; i < divisors.count && spend(search, 0); i++) {
        term w = divisors.items[i];
        if (w->variables && !term_contains(w, in.x) &&
            (signs_by_factors(in.region, w) & MAY_BE_ZERO) &&
            !is_shown(search, in.region, UNEQUAL(w, terms->zero))) {
            generic = region_assume(generic, apart_from_zero(&in, w));
            first = first ? first : w;
        }
    }
    term value = first ? exact_integral(search, generic, task->head).value : NULL;
    if (!value || !is_last_word(task, value))
        return NOT_APPLICABLE;
    search->context.cuts++;
    struct draft cases =
        draft_step(search, task->goal, RULE_CASES, TERMS(NOT(apart_from_zero(&in, first))));
    while (draft_is_open(&cases) && cases.proof->premise_count - cases.done > 2)
        draft_give(&cases, guess(search, cases.premises[cases.done]));
    if (draft_is_open(&cases))
        draft_give(&cases, prove_at_zero(search, cases.premises[cases.done], first));
    return inconclusive(draft_finish(search, &cases, prove));
}
