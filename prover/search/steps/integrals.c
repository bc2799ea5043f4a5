/* An integral of a step function is cut at the integers. Between them, its totals are constants. */
#include "search/steps/steps.h"

#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/limits/limits.h"
#include "search/sequences/sequences.h"

#include <math.h>

enum { MOST_STEPS = 1 << 14, MOST_SINGLE_STEPS = 32 };

/* An integral between integers, as the sum of its values on the steps. */
struct stepped {
    term integral, x, n;
    term on_step, primitive; /* of x, for n < x < n + 1 */
    term share;              /* the integral from n to n + 1 */
};

static bool plan_steps(struct search *search, struct region *region, struct stepped *s)
{
    struct terms *terms = search->terms;
    const term *ends = s->integral->arg[0]->arg;
    s->on_step =
        term_replace(terms, operand_at(terms, s->integral, s->x), APPLY(FLOOR, s->x), s->n);
    region = region_assume(region_bind(region_bind(region, s->x), s->n),
                           term_between(terms, 0, ends[0], s->x, ends[1]));
    struct term_list totals = outer_heads(search, s->on_step);
    const struct pin *names = NULL;
    term f = s->on_step;
    for (size_t i = 0; i < totals.count; i++) {
        if (term_contains(totals.items[i], s->x))
            return false;
        names =
            pin_add(search, names, fresh_variable(search, region, "total", false), totals.items[i]);
        region = region_bind(region, names->variable);
        f = term_replace(terms, f, totals.items[i], names->variable);
    }
    term primitive = f->kinds & PIECEWISE_KINDS ? NULL : antiderivative(search, region, f, s->x);
    if (!primitive)
        return false;
    term share = SUB(term_replace(terms, primitive, s->x, ADD(s->n, terms->one)),
                     term_replace(terms, primitive, s->x, s->n));
    s->primitive = term_at(search, primitive, names);
    s->share = term_at(search, share, names);
    return true;
}

static term shares_below(struct terms *terms, const struct stepped *s, term end)
{
    return head_over(terms, TERM_SUM, s->n, s->integral->arg[0]->arg[0], SUB(end, terms->one),
                     s->share);
}

static struct result prove_on_unit_step(struct search *search, struct goal goal)
{
    term piece = next_piece(search, goal.claim);
    term n = goal.region->variables[goal.region->variable_count - 2];
    if (!piece || piece->kind != TERM_FLOOR)
        return prove(search, goal);
    struct draft draft = draft_step(search, goal, RULE_RESOLVE, TERMS(piece, n));
    return draft_finish(search, &draft, prove_equal);
}

static struct result prove_start(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term x = fresh_variable(search, goal.region, "x", false);
    return by(search, goal, RULE_ANTIDERIVATIVE,
              TERMS(goal.claim->arg[0], x, terms->zero, terms->zero));
}

/* From the integral up to n to that up to n + 1. */
static struct result prove_next(struct search *search, struct goal goal, const struct stepped *s)
{
    struct terms *terms = search->terms;
    term first = s->integral->arg[0]->arg[0];
    term next = ADD(s->n, terms->one);
    term last = total_with_ends(terms, s->integral, s->n, next);
    term sum = goal.claim->arg[1];
    term before = SUB(s->n, terms->one);
    term single = total_with_ends(terms, sum, s->n, s->n);
    struct script script = script_for(search, goal);
    bool done =
        script_step(&script, prove, RULE_SPLIT, TERMS(goal.claim->arg[0], s->n)) &&
        script_step(&script, prove_on_unit_step, RULE_INSIDE, TERMS(last, s->x, s->on_step)) &&
        script_step(&script, prove_equal, RULE_ANTIDERIVATIVE,
                    TERMS(script.goal.claim->arg[0]->arg[1], s->x, s->primitive, terms->zero)) &&
        script_step(&script, prove_natural, RULE_REWRITE,
                    TERMS(total_with_ends(terms, s->integral, first, s->n),
                          shares_below(terms, s, s->n))) &&
        script_step(&script, prove, RULE_SPLIT, TERMS(sum, before)) &&
        script_step(&script, prove_equal, RULE_REWRITE, TERMS(ADD(before, terms->one), s->n)) &&
        script_step(&script, prove_equal, RULE_REWRITE, TERMS(SUB(next, terms->one), s->n)) &&
        term_contains(script.goal.claim, single) &&
        script_step(&script, prove, RULE_EXPAND, TERMS(terms->one));
    return done ? script_finish(&script, prove_equal) : NOT_APPLICABLE;
}

/* The sum carries its inner totals from term to term, so the work is linear in the length. */
static struct proved_bounds bound_by_shares(struct search *search, struct region *region,
                                            struct stepped *s, term tolerance)
{
    struct terms *terms = search->terms;
    const term *ends = s->integral->arg[0]->arg;
    term lemma = forall_integers(
        terms, s->n, ends[0], ends[1],
        EQUAL(total_with_ends(terms, s->integral, ends[0], s->n), shares_below(terms, s, s->n)));
    struct draft induction = draft_step(search, goal_of(region, lemma), RULE_INDUCT, TERMS(s->n));
    draft_side(search, &induction, prove_start);
    if (draft_is_open(&induction))
        draft_give(&induction, prove_next(search, induction.premises[induction.done], s));
    term sum = shares_below(terms, s, ends[1]);
    struct proved_bounds b = induction.proof ? bound_by_terms(search, region, sum, tolerance)
                                             : (struct proved_bounds){0};
    if (!b.proof)
        return (struct proved_bounds){0};
    struct script script =
        script_for(search, goal_of(region, term_between(terms, 0, b.lo, s->integral, b.hi)));
    b.proof =
        script_instance(&script, lemma, induction.proof, ends[1]) &&
                script_have(&script, term_between(terms, 0, b.lo, sum, b.hi), result_of(b.proof)) &&
                script_step(&script, prove_natural, RULE_REWRITE, TERMS(s->integral, sum))
            ? script_finish(&script, prove_natural).proof
            : NULL;
    return b.proof ? b : (struct proved_bounds){0};
}

struct proved_bounds bound_step_integral(struct search *search, struct region *region,
                                         term integral, term tolerance)
{
    struct terms *terms = search->terms;
    term range = integral->arg[0];
    term x = fresh_variable(search, region, range->name, false);
    term f = operand_at(terms, integral, x);
    if (integral->variables || !has_steps(search, f, x) || !term_contains(f, APPLY(FLOOR, x)))
        return (struct proved_bounds){0};
    double first = floor(roughly(search, range->arg[0]));
    double count = ceil(roughly(search, range->arg[1])) - first;
    struct stepped stepped = {integral, x, .n = fresh_variable(search, region, "step", true)};
    if (count > MOST_SINGLE_STEPS && count < farthest_step &&
        plan_steps(search, region, &stepped)) {
        if (range->arg[0]->kind != TERM_NUMBER || !range->arg[0]->integer)
            return bound_by_rule(search, region, integral, tolerance, RULE_SPLIT,
                                 TERMS(integral, exact_double(terms, first + 1)));
        if (range->arg[1]->kind != TERM_NUMBER || !range->arg[1]->integer)
            return bound_by_rule(search, region, integral, tolerance, RULE_SPLIT,
                                 TERMS(integral, exact_double(terms, first + count - 1)));
        struct proved_bounds bounds = bound_by_shares(search, region, &stepped, tolerance);
        if (bounds.proof)
            return bounds;
    }
    if (!(count >= 1 && count <= MOST_STEPS))
        return (struct proved_bounds){0};
    if (count > 1)
        return bound_by_rule(search, region, integral, tolerance, RULE_SPLIT,
                             TERMS(integral, exact_double(terms, first + floor(count / 2))));
    term on_step = term_replace(terms, f, APPLY(FLOOR, x), exact_double(terms, first));
    return bound_by_rule(search, region, integral, tolerance, RULE_INSIDE,
                         TERMS(integral, x, on_step));
}
