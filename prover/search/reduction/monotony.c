/* Eliminates a variable: at a bound, at the turning point of the margin, or by concavity. */
#include "search/reduction/reduction.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"

enum { MOVE_FUEL = 40 };

static term slope_in(struct goal goal, term x)
{
    return term_derivative(goal.region->terms, margin_of(goal), x);
}

static bool may_move(term x)
{
    return !x->integer;
}

static const struct proof *by_moving(struct reduction r, struct goal goal, term x, struct end start,
                                     term far, bool upper)
{
    struct terms *terms = r.search->terms;
    term face = term_replace(terms, margin_of(goal), x, start.value);
    term slope = upper ? NEG(slope_in(goal, x)) : slope_in(goal, x);
    struct region *between =
        region_assume(region_release(goal.region, x),
                      AND(end_fact(terms, x, (struct end){start.value, true}, upper), far));
    if (!seems_nonnegative(r, between, slope))
        return NULL;
    const struct proof *proof = NULL;
    bool may_be_strict = goal.claim->kind == TERM_LESS && start.open;
    for (long strictly = may_be_strict && !seen_signs(r, goal.region, face);
         !proof && strictly <= may_be_strict; strictly++) {
        struct draft draft = draft_step(r.search, goal, upper ? RULE_FALLING : RULE_RISING,
                                        TERMS(x, start.value, far, NUMBER(strictly)));
        term claim = strictly ? AT_MOST(goal.claim->arg[0], goal.claim->arg[1]) : goal.claim;
        bool has_face = term_replace(terms, claim, x, start.value) != terms->truth;
        size_t count = draft.proof ? draft.proof->premise_count : 0;
        /* The slope comes before the face, which has a variable less and so costs no depth. */
        if (count > has_face && !reduce(r, draft.premises[count - has_face - 1]))
            continue;
        proof = reduce_premises(shallower(r), draft, reduce);
    }
    return proof;
}

const struct proof *reduce_at_bound(struct reduction r, struct goal goal, term x, struct end start,
                                    bool upper)
{
    struct terms *terms = r.search->terms;
    unsigned signs =
        seen_signs(r, goal.region, term_replace(terms, margin_of(goal), x, start.value));
    if (!spend(r.search, MOVE_FUEL) || (signs & MAY_BE_NEGATIVE))
        return NULL;
    if (signs & OFTEN_UNDEFINED) {
        term continuous = with_xlogx(r.search, margin_of(goal));
        if (continuous == margin_of(goal))
            return NULL;
        struct draft draft = draft_step(r.search, goal, RULE_ALGEBRA, TERMS(continuous));
        return draft_is_open(&draft)
                   ? reduce_sides(r, draft,
                                  reduce_at_bound(r, draft.premises[draft.proof->premise_count - 1],
                                                  x, start, upper))
                   : NULL;
    }
    struct end fars[MOST_BOUNDS];
    size_t count = bounds_on(r, goal.region, x, !upper, fars);
    term kept = bounds_in_order(r, goal.region, x);
    const struct proof *proof = NULL;
    for (size_t i = 0; i < count + !count && !proof; i++)
        proof = by_moving(r, goal_given(goal, kept), x, start,
                          count ? end_fact(terms, x, fars[i], !upper) : terms->truth, upper);
    return reduce_fact(r, goal, kept, proof);
}

const struct proof *reduce_by_monotony(struct reduction r, struct goal goal)
{
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    const struct proof *proof = NULL;
    for (size_t i = variables.count; i-- > 0 && !proof;) {
        term x = variables.items[i];
        unsigned signs = may_move(x) ? seen_signs(r, goal.region, slope_in(goal, x)) : 0;
        bool upper = signs == MAY_BE_NEGATIVE;
        struct end starts[MOST_BOUNDS];
        size_t count =
            upper || signs == MAY_BE_POSITIVE ? bounds_on(r, goal.region, x, upper, starts) : 0;
        for (size_t j = 0; j < count && !proof; j++)
            proof = reduce_at_bound(r, goal, x, starts[j], upper);
        /* Each of two bounds may be the nearer one somewhere. */
        if (!proof && count > 1 && r.depth)
            proof = reduce_by_sign_cases(
                r, goal, term_minus(r.search->terms, starts[0].value, starts[1].value));
    }
    return proof;
}

/* Whether t seems to have the sign of x - c, or the opposite one. */
static bool turns_at(struct reduction r, struct goal goal, term t, term x, term c)
{
    struct terms *terms = r.search->terms;
    unsigned signs = seen_signs(r, goal.region, MUL(SUB(x, c), t));
    return signs == MAY_BE_POSITIVE || signs == MAY_BE_NEGATIVE;
}

term sign_change(struct reduction r, struct goal goal, term t, term x)
{
    struct term_list variables = subterms(r.search, t, VARIABLES);
    struct terms *terms = r.search->terms;
    for (size_t i = 0; i < variables.count; i++)
        if (variables.items[i] != x && turns_at(r, goal, t, x, variables.items[i]))
            return variables.items[i];
    for (long c = 0; c < 2; c++)
        if (turns_at(r, goal, t, x, NUMBER(c)))
            return NUMBER(c);
    struct factorisation f = factorise(r.search, goal.region, t);
    for (size_t i = 0; i < f.count; i++) {
        term factor = f.factors[i].atom;
        if (!term_contains(factor, x) || seen_signs(r, goal.region, factor) != BOTH_SIGNS)
            continue;
        term roots[2] = {isolate(r.search, goal.region, factor, x)};
        for (size_t j = roots[0] ? 1 : solve_for(r.search, goal.region, factor, x, roots); j-- > 0;)
            if (turns_at(r, goal, t, x, roots[j]))
                return roots[j];
    }
    return NULL;
}

/* On each side of a least point, x moves to it. A greatest point leaves the bounds to go to. */
static const struct proof *by_turning_point(struct reduction r, struct goal goal, term x, term c)
{
    struct terms *terms = r.search->terms;
    bool least = seems_nonnegative(r, goal.region, MUL(SUB(x, c), slope_in(goal, x)));
    struct draft draft = draft_step(r.search, goal, RULE_CASES, TERMS(AT_MOST(x, c)));
    if (draft_is_open(&draft) && draft.proof->premise_count == 3)
        draft_give(&draft, result_of(reduce(r, draft.premises[0])));
    for (unsigned above = 0; draft_is_open(&draft); above++) {
        struct goal side = draft.premises[draft.done];
        struct end start = {c, above || region_shows(side.region, LESS(x, c), BASE_PRECISION)};
        draft_give(&draft, result_of(least ? reduce_at_bound(r, side, x, start, !above)
                                           : reduce_by_monotony(r, side)));
    }
    return draft_result(&draft).proof;
}

const struct proof *reduce_by_turning_point(struct reduction r, struct goal goal)
{
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    const struct proof *proof = NULL;
    for (size_t i = variables.count; i-- > 0 && !proof && spend(r.search, MOVE_FUEL);) {
        term x = variables.items[i];
        term c = may_move(x) && seen_signs(r, goal.region, slope_in(goal, x)) == BOTH_SIGNS
                     ? sign_change(r, goal, slope_in(goal, x), x)
                     : NULL;
        proof = c ? by_turning_point(r, goal, x, c) : NULL;
    }
    return proof;
}

/* Let the slope at x point away from the bound. By concavity it does so all the way there, so the
 * claim holds at each y from the bound to x. */
static const struct proof *from_bound(struct reduction r, struct goal goal, term x,
                                      struct end start, bool upper)
{
    struct search *search = r.search;
    struct terms *terms = search->terms;
    term y = next_variable(r, goal.region);
    unsigned flags = !start.open ? 0 : upper ? RANGE_OPEN_HIGH : RANGE_OPEN_LOW;
    term all =
        term_unary(terms, TERM_FORALL,
                   term_close(terms, y, flags, upper ? x : start.value, upper ? start.value : x,
                              WHERE(terms->truth, term_replace(terms, goal.claim, x, y))));
    struct draft fix = draft_step(search, goal_of(goal.region, all), RULE_FIX, TERMS(y));
    if (!draft_is_open(&fix))
        return NULL;
    term far = end_fact(terms, y, (struct end){x, false}, !upper);

    const struct proof *proof =
        by_moving(shallower(r), fix.premises[fix.proof->premise_count - 1], y, start, far, upper);
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(all));
    draft_give(&have, result_of(reduce_sides(r, fix, proof)));
    if (draft_is_open(&have))
        draft_give(&have, result_of(reduce_premises(
                              r, draft_step(search, have.premises[1], RULE_INSTANCE, TERMS(all, x)),
                              reduce_naturally)));
    return draft_result(&have).proof;
}

static const struct proof *by_concavity(struct reduction r, struct goal goal, term x)
{
    struct terms *terms = r.search->terms;
    struct end ends[2][MOST_BOUNDS];
    term slope = slope_in(goal, x);
    if (!may_move(x) || seen_signs(r, goal.region, slope) != BOTH_SIGNS ||
        !seems_nonnegative(r, goal.region, NEG(term_derivative(terms, slope, x))))
        return NULL;
    for (unsigned upper = 0; upper < 2; upper++) {
        if (!bounds_on(r, goal.region, x, upper, ends[upper]))
            return NULL;
        /* A strict claim may be an equation at a bound that is never reached. */
        struct end *end = ends[upper];
        end->open &=
            goal.claim->kind == TERM_LESS &&
            !seen_signs(r, goal.region, term_replace(terms, margin_of(goal), x, end->value));
        term claim = end->open ? AT_MOST(goal.claim->arg[0], goal.claim->arg[1]) : goal.claim;
        if (!reduce(shallower(r), goal_of(goal.region, term_replace(terms, claim, x, end->value))))
            return NULL;
    }
    struct draft draft = draft_step(r.search, goal, RULE_CASES, TERMS(AT_MOST(terms->zero, slope)));
    if (draft_is_open(&draft) && draft.proof->premise_count == 3)
        draft_give(&draft, result_of(reduce(r, draft.premises[0])));
    for (unsigned upper = 0; draft_is_open(&draft); upper++)
        draft_give(&draft,
                   result_of(from_bound(r, draft.premises[draft.done], x, ends[upper][0], upper)));
    return draft_result(&draft).proof;
}

const struct proof *reduce_by_concavity(struct reduction r, struct goal goal)
{
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    const struct proof *proof = NULL;
    for (size_t i = variables.count; i-- > 0 && !proof && spend(r.search, MOVE_FUEL);)
        proof = by_concavity(r, goal, variables.items[i]);
    return proof;
}
