/* Integrals with infinitely many jumps. Cells take the first jumps one by one. Beyond them, each
 * floor lies between its operand and 1 less. */
#include "search/parametric/parametric.h"

#include "checker/exact/domain.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/sequences/script.h"

#include <math.h>

enum { MOST_FLOORS = 3, FIRST_OCTAVE = 6, LAST_OCTAVE = 16, STRIDE = 2 };

static struct term_list floors_of(const struct integrand *in)
{
    struct term_list all = subterms(in->search, in->f, TERM_BIT(TERM_FLOOR));
    struct term_list list = {0};
    for (size_t i = 0; i < all.count; i++)
        if (term_contains(all.items[i], in->x))
            ARENA_PUSH(in->search->arena, list.items, list.count, all.items[i]);
    return list;
}

/* The integrand at the corner of the floors' ranges where it is greatest, or least, at the edge. */
static term extreme_integrand(const struct integrand *in, term edge, double sign)
{
    struct terms *terms = in->search->terms;
    struct term_list floors = floors_of(in);
    term best = NULL;
    double most = -HUGE_VAL;
    for (unsigned corner = 0; corner < 1U << floors.count; corner++) {
        term f = in->f;
        for (size_t i = floors.count; i-- > 0;)
            f = term_replace(terms, f, floors.items[i],
                             SUB(floors.items[i]->arg[0], NUMBER(corner >> i & 1)));
        f = simplified(in->inside, f);
        double value = sign * roughly(in->search, term_replace(terms, f, in->x, edge));
        best = value > most ? f : best;
        most = fmax(most, value);
    }
    return best;
}

struct result prove_with_fractions(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    if (goal.claim->kinds & HEAD_KINDS)
        return prove(search, goal);
    for (struct term_list floors;
         (floors = subterms(search, script.goal.claim, TERM_BIT(TERM_FLOOR))).count;) {
        term t = floors.items[0];
        term fraction = SUB(t->arg[0], t);
        term within = term_between(terms, 0, terms->zero, fraction, terms->one);
        if (!script_have(&script, within, expected(search, goal_of(script.goal.region, within))))
            return NOT_APPLICABLE;
        term r = fresh_variable(search, script.goal.region, "fraction", false);
        term u = fresh_variable(search, script.goal.region, "whole", false);
        if (!script_step(&script, expected, RULE_GENERALISE, TERMS(t, u)) ||
            !script_step(&script, expected, RULE_SUBSTITUTE,
                         TERMS(u, SUB(t->arg[0], u), r, SUB(t->arg[0], r),
                               term_between(terms, 0, terms->zero, r, terms->one))))
            return NOT_APPLICABLE;
    }
    return script_finish(&script, expected);
}

static struct proved_bounds bound_beyond(struct search *search, struct region *region, term part,
                                         term tolerance, bool anyway)
{
    struct terms *terms = search->terms;
    struct integrand in = integrand_of(search, region, part);
    term g = extreme_integrand(&in, in.lo, -1);
    term h = extreme_integrand(&in, in.lo, 1);
    term fine = DIV(tolerance, NUMBER(16));
    struct proved_bounds bounds = {
        g ? bound_term(search, region, integral_of(&in, g), fine).lo : NULL,
        h ? bound_term(search, region, integral_of(&in, h), fine).hi : NULL, NULL};
    if (!bounds.lo || !bounds.hi)
        return (struct proved_bounds){0};
    if (!anyway && !bounds_within(terms, bounds, tolerance))
        return bounds;
    struct draft draft =
        draft_step(search, goal_of(region, term_between(terms, 0, bounds.lo, part, bounds.hi)),
                   RULE_COMPARE, TERMS(in.x, g, h));
    bounds.proof = draft_finish(search, &draft, prove_with_fractions).proof;
    return bounds.proof ? bounds : (struct proved_bounds){0};
}

bool move_for_jumps(const struct integrand *in, term tolerance, struct move *move)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    struct term_list floors = floors_of(in);
    if (!floors.count || floors.count > MOST_FLOORS || term_is_infinite(in->lo))
        return false;
    struct span span = span_of(in->inside, floors.items[0]);
    term inverse = DIV(terms->one, in->x);
    if (isfinite(span.hi - span.lo))
        return false;
    if (in->hi != ENDLESS)
        return in->lo == terms->zero &&
               move_for_change(
                   in, (struct change){inverse, inverse, DIV(terms->one, in->hi), ENDLESS}, move);
    int last = LAST_OCTAVE + (int)fmin(search->effort, 4);
    for (int octave = FIRST_OCTAVE;; octave = (int)fmin(octave + STRIDE, last)) {
        term edge = exact_double(terms, ceil(fmax(roughly(search, in->lo), 0)) + exp2(octave));
        term range = in->integral->arg[0];
        term part =
            APPLY(INTEGRAL, term_range(terms, range->name, 0, edge, ENDLESS, range->arg[2]));
        struct proved_bounds bounds =
            bound_beyond(search, in->region, part, DIV(tolerance, NUMBER(2)), octave == last);
        if (bounds.lo && !bounds.proof)
            continue;
        if (bounds.proof)
            remember_bounds(search, in->region, part, bounds);
        if (octave == last)
            note_shortage(search, SHORT_OF_DEPTH);
        *move = move_of(RULE_SPLIT, TERMS(in->integral, edge));
        return bounds.proof;
    }
}

/* The integrand is at most a constant times its size far out, or on a bounded range a constant. */
struct result prove_convergence_with_jumps(const struct integrand *in, struct goal goal)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    struct term_list floors = floors_of(in);
    struct far_form far = {search, in->inside, in->x, 0};
    term f = in->f;
    for (size_t i = floors.count; i-- > 0;) {
        term r = fresh_variable(search, far.region, "fraction", false);
        far.region = region_assume(region_bind(far.region, r),
                                   term_between(terms, 0, terms->zero, r, terms->one));
        f = term_replace(terms, f, floors.items[i], SUB(floors.items[i]->arg[0], r));
    }
    if (!is_positive(in->inside, in->x))
        return NOT_APPLICABLE;
    term level = simplified(far.region, far_level(&far, f));
    struct span size = span_of(far.region, far_quotient(&far, f, level));
    term most = isfinite(size.hi - size.lo)
                    ? round_double(terms, 2 * fmax(-size.lo, size.hi) + 1, 1, MPFR_RNDU)
                    : NULL;
    if (!most || term_moves(terms, level, far.region->variables[far.region->variable_count - 1]))
        return NOT_APPLICABLE;
    term h = MUL(most, far_scale(&far, level));
    term bounds = term_between(terms, 0, integral_of(in, NEG(h)), in->integral, integral_of(in, h));
    struct draft draft =
        draft_step(search, goal_of(goal.region, bounds), RULE_COMPARE, TERMS(in->x, NEG(h), h));
    return inconclusive(
        by_lemma(search, goal, bounds, draft_finish(search, &draft, prove_with_fractions), prove));
}

static struct result prove_on_unit_range(struct search *search, struct goal goal)
{
    struct term_list floors = subterms(search, goal.claim, TERM_BIT(TERM_FLOOR));
    struct end start;
    if (!floors.count || !stated_ends(goal.region, floors.items[0]->arg[0], false, &start, 1))
        return prove(search, goal);
    return by(search, goal, RULE_RESOLVE, TERMS(floors.items[0], start.value));
}

/* As in a step of an induction: the range is cut where that of a fact ends, and from an integer to
 * the next the floor is constant. */
struct result prove_by_unit_step(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct region *region = task->goal.region;
    struct integrand in = integrand_of(search, region, task->head);
    term whole = APPLY(FLOOR, in.x);
    if (term_is_infinite(in.hi) || !in.hi->integer || !term_contains(in.f, whole))
        return NOT_APPLICABLE;
    if (in.lo->integer && simplified(region, SUB(in.hi, in.lo)) == terms->one) {
        struct draft draft =
            draft_step(search, task->goal, RULE_INSIDE,
                       TERMS(in.integral, in.x, term_replace(terms, in.f, whole, in.lo)));
        draft_side(search, &draft, prove_on_unit_range);
        return draft_finish(search, &draft, prove);
    }
    for (size_t i = 0; i < region->fact_count; i++) {
        struct term_list heads = term_is_comparison(region->facts[i])
                                     ? outer_heads(search, region->facts[i])
                                     : (struct term_list){0};
        for (size_t j = 0; j < heads.count; j++) {
            term range = heads.items[j]->arg[0];
            if (heads.items[j]->kind == TERM_INTEGRAL && range->arg[0] == in.lo &&
                range->arg[2] == in.integral->arg[0]->arg[2] && !term_is_infinite(range->arg[1]) &&
                simplified(region, SUB(in.hi, range->arg[1])) == terms->one)
                return by(search, task->goal, RULE_SPLIT, TERMS(in.integral, range->arg[1]));
        }
    }
    return NOT_APPLICABLE;
}
