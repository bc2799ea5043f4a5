/* A margin m that falls all the way to an end of x, where it has no value, is at least its limit L.
 * No rule passes an inequality to the limit, but m(x) - L is the limit of |m(x) - m(v)|. */
#include "search/reduction/reduction.h"

#include "checker/exact/derivative.h"
#include "search/limits/limits.h"

enum { LIMIT_FUEL = 300 };

struct approach {
    term x, end, margin;
    bool upper;
    term value; /* the limit */
};

static term limit_at_end(struct terms *terms, const struct approach *a, term v, term operand)
{
    unsigned flags = term_is_infinite(a->end) ? RANGE_OPEN_LOW | RANGE_OPEN_HIGH
                     : a->upper               ? RANGE_OPEN_HIGH
                                              : RANGE_OPEN_LOW;
    return APPLY(LIMIT, term_close(terms, v, flags, a->end, a->end, WHERE(terms->truth, operand)));
}

static term margin_at(struct terms *terms, const struct approach *a, term point)
{
    return term_replace(terms, a->margin, a->x, point);
}

/* That v lies between the point and the end. */
static term beyond(struct terms *terms, const struct approach *a, struct end point, term v)
{
    return AND(end_fact(terms, v, point, !a->upper),
               end_fact(terms, v, (struct end){a->end, true}, a->upper));
}

static const struct proof *by_rule_for_limits(struct reduction r, struct goal goal)
{
    struct search *search = r.search;
    struct search_context context = search->context;
    search->context.guesses_left = 2;
    search->context.reducing = true;
    const struct proof *proof = guess(search, goal).proof;
    search->context = context;
    return proof;
}

/* The goal says that the limit of |drop| is what that of `drop` would be. */
static const struct proof *by_sign_of_drop(struct reduction r, struct goal goal,
                                           const struct approach *a, term point, term v, term drop)
{
    struct terms *terms = r.search->terms;
    struct end start = {point, false};
    struct draft squeeze =
        draft_step(r.search, goal, RULE_SQUEEZE,
                   TERMS(goal.claim->arg[0], v, beyond(terms, a, start, v), drop, drop));
    if (!squeeze.proof || squeeze.proof->premise_count != 3)
        return NULL;
    struct goal equal = squeeze.premises[1];
    term sign = AT_MOST(terms->zero, drop);
    const struct proof *falls =
        reduce_at_bound(r, goal_of(equal.region, sign), v, start, !a->upper);
    if (!falls)
        return NULL;
    struct draft resolve = draft_step(r.search, goal_given(equal, sign), RULE_RESOLVE,
                                      TERMS(APPLY(ABS, drop), terms->zero));
    draft_give(&squeeze, result_of(by_rule_for_limits(r, squeeze.premises[0])));
    draft_give(&squeeze,
               result_of(by_proofs(r, equal, sign, falls, reduce_premises(r, resolve, reduce))));
    if (draft_is_open(&squeeze))
        draft_give(&squeeze, result_of(by_rule_for_limits(r, squeeze.premises[2])));
    return draft_result(&squeeze).proof;
}

/* Proves that the margin at the point, less the limit, is not negative. */
static const struct proof *above_limit(struct reduction r, struct goal goal,
                                       const struct approach *a, term point)
{
    struct terms *terms = r.search->terms;
    term v = next_variable(r, goal.region);
    term drop = SUB(margin_at(terms, a, point), margin_at(terms, a, v));
    term limit = limit_at_end(terms, a, v, APPLY(ABS, drop));
    term equation = EQUAL(limit, goal.claim->arg[1]);
    term sign = AT_MOST(terms->zero, limit);
    const struct proof *of_equation =
        by_sign_of_drop(r, goal_of(goal.region, equation), a, point, v, drop);
    if (!of_equation)
        return NULL;
    struct goal signed_goal = goal_given(goal, sign);
    struct draft rewrite = draft_step(r.search, goal_given(signed_goal, equation), RULE_REWRITE,
                                      TERMS(limit, goal.claim->arg[1]));
    return by_proofs(r, goal, sign, by_rule_for_limits(r, goal_of(goal.region, sign)),
                     by_proofs(r, signed_goal, equation, of_equation,
                               draft_finish(r.search, &rewrite, prove_natural).proof));
}

/* Proves that the margin at x exceeds that at a point beyond it. */
static const struct proof *above_next(struct reduction r, struct goal goal,
                                      const struct approach *a, term point)
{
    struct terms *terms = r.search->terms;
    struct end start = {a->x, true};
    term between = beyond(terms, a, start, point);
    term v = next_variable(r, goal.region);
    struct draft general =
        draft_step(r.search, goal_given(goal, between), RULE_GENERALISE, TERMS(point, v));
    if (!draft_is_open(&general))
        return NULL;
    struct goal moving = general.premises[general.proof->premise_count - 1];
    return reduce_fact(r, goal, between,
                       reduce_sides(r, general, reduce_at_bound(r, moving, v, start, !a->upper)));
}

static const struct proof *by_limit(struct reduction r, struct goal goal, const struct approach *a)
{
    struct terms *terms = r.search->terms;
    bool strictly = goal.claim->kind == TERM_LESS && !seen_signs(r, goal.region, a->value);
    /* Its form is one that the margin does not have already. */
    term point = !strictly                  ? a->x
                 : term_is_infinite(a->end) ? SUB(a->x, FRACTION(a->upper ? -8 : 8, 7))
                                            : DIV(ADD(MUL(NUMBER(6), a->x), a->end), NUMBER(7));
    term sign = strictly ? AT_MOST(terms->zero, a->value)
                         : compared(terms, goal.claim, terms->zero, a->value);
    term excess = SUB(margin_at(terms, a, point), a->value);
    term gain = strictly ? SUB(a->margin, margin_at(terms, a, point)) : terms->zero;
    term facts[] = {AT_MOST(terms->zero, excess), strictly ? LESS(terms->zero, gain) : sign};
    if (!is_order(facts[0]) || !reduce(shallower(r), goal_of(goal.region, sign)))
        return NULL;
    const struct proof *of_excess = above_limit(r, goal_of(goal.region, facts[0]), a, point);
    if (!of_excess)
        return NULL;
    struct goal informed = goal_given(goal, facts[0]);
    term whole = ADD(ADD(gain, excess), a->value);
    const struct proof *proof = reduce_to_signs(
        shallower(r), strictly ? goal_given(informed, facts[1]) : informed, whole, sign);
    if (strictly)
        proof = by_proofs(r, informed, facts[1],
                          above_next(r, goal_of(goal.region, facts[1]), a, point), proof);
    return by_proofs(r, goal, facts[0], of_excess, proof);
}

const struct proof *reduce_by_limit(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    const struct proof *proof = NULL;
    for (size_t i = variables.count; i-- > 0 && !proof && variables.count > 1;) {
        struct approach a = {.x = variables.items[i], .margin = margin_of(goal)};
        unsigned signs =
            a.x->integer ? 0 : seen_signs(r, goal.region, term_derivative(terms, a.margin, a.x));
        if (signs != MAY_BE_NEGATIVE && signs != MAY_BE_POSITIVE)
            continue;
        a.upper = signs == MAY_BE_NEGATIVE;
        struct end ends[MOST_BOUNDS];
        size_t count = bounds_on(r, goal.region, a.x, a.upper, ends);
        a.end = count ? ends->value : a.upper ? ENDLESS : NEG(ENDLESS);
        if ((count && (!ends->open || !(seen_signs(r, goal.region, margin_at(terms, &a, a.end)) &
                                        OFTEN_UNDEFINED))) ||
            !spend(r.search, LIMIT_FUEL))
            continue;
        a.value = limit_value(r.search, goal.region, limit_at_end(terms, &a, a.x, a.margin));
        if (a.value && !(a.value->kinds & TERM_BIT(TERM_INFINITY)) &&
            seems_nonnegative(r, goal.region, a.value))
            proof = by_limit(r, goal, &a);
    }
    return proof;
}
