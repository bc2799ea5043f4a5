/* `root`, `least`, `argmax` and `argmin`: the infimum of the points that qualify, once that is
 * shown to be one of them. */
#include "search/integrals/bounds.h"

#include "checker/exact/domain.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"
#include "search/engine/strategies.h"
#include "search/extrema/roots.h"
#include "search/parametric/parametric.h"
#include "search/steps/steps.h"

#include <math.h>

enum { FIRST_SCAN = 300 };
enum { PROBES = 64, FARTHEST_DOUBLING = 60, MOST_RESTARTS = 8, FINEST_IN_BOXES = -44 };

struct threshold {
    struct search *search;
    struct region *region;
    term infimum, x, condition, lo, hi;
};

static bool holds_at(const struct threshold *t, term n)
{
    struct search *search = t->search;
    return guess(search, goal_of(t->region, term_replace(search->terms, t->condition, t->x, n)))
        .proof;
}

/* An integer that meets the condition while the one before does not, by doubling and halving. */
static term first_integer(const struct threshold *t, term known)
{
    struct terms *terms = t->search->terms;
    if (t->lo->kind != TERM_NUMBER)
        return NULL;
    term failing = SUB(NEG(APPLY(FLOOR, NEG(t->lo))), terms->one);
    term step = terms->one;
    for (unsigned turn = 0; !known && turn < FARTHEST_DOUBLING && spend(t->search, 0);
         turn++, step = ADD(step, step)) {
        term n = ADD(failing, step);
        n = t->hi->kind == TERM_NUMBER ? term_binary(terms, TERM_MIN, n, APPLY(FLOOR, t->hi)) : n;
        *(holds_at(t, n) ? &known : &failing) = n;
    }
    while (known && LESS(ADD(failing, terms->one), known) == terms->truth && spend(t->search, 0)) {
        term middle = APPLY(FLOOR, DIV(ADD(failing, known), NUMBER(2)));
        *(holds_at(t, middle) ? &known : &failing) = middle;
    }
    return known;
}

/* A condition on primes or divisors holds here and there, so each of the first integers is tried.
 */
static term first_in_turn(const struct threshold *t)
{
    struct terms *terms = t->search->terms;
    if (t->lo->kind != TERM_NUMBER || !(t->condition->functions & ARITHMETICAL_BITS) ||
        (t->condition->kinds & TOTAL_KINDS))
        return NULL;
    term n = NEG(APPLY(FLOOR, NEG(t->lo)));
    for (long left = (long)FIRST_SCAN << (2 * t->search->effort);
         left-- && LESS(t->hi, n) != terms->truth && spend(t->search, 0); n = ADD(n, terms->one))
        if (holds_at(t, n))
            return n;
    return NULL;
}

static struct result prove_attained(const struct threshold *t, term lo, term hi, term near)
{
    struct search *search = t->search;
    suspect_add(search, pin_add(search, NULL, t->x, near));
    struct goal goal = {t->region, term_between(search->terms, 0, lo, t->infimum, hi)};
    return by(search, goal, RULE_ATTAINED, NO_TERMS);
}

static struct proved_bounds bound_least(const struct threshold *t)
{
    struct search *search = t->search;
    struct terms *terms = search->terms;
    struct result result = NOT_APPLICABLE;
    term n = first_in_turn(t);
    n = n ? n : first_integer(t, NULL);
    for (unsigned turn = 0;
         n && turn < MOST_RESTARTS && !(result = prove_attained(t, n, n, n)).proof; turn++) {
        /* The condition is not monotone, and the failed proof has met a smaller integer. */
        term smaller = result.kind == RESULT_FALSE ? search->suspects->point->value : n;
        n = LESS(smaller, n) == search->terms->truth && smaller->integer ? first_integer(t, smaller)
                                                                         : NULL;
    }
    return (struct proved_bounds){n, n, result.proof};
}

/* A change of sign may be a pole, or may break a guard, and then the next one is tried. */
static struct proved_bounds bound_root(const struct threshold *t, term equation, term tolerance)
{
    struct search *search = t->search;
    struct terms *terms = search->terms;
    term f = SUB(equation->arg[0], equation->arg[1]);
    struct span whole = {roughly(search, t->lo), roughly(search, t->hi)};
    term room = DIV(power_of_ten_within(terms, tolerance), NUMBER(10));
    /* Each value of a series or an improper integral takes a proof of its own. */
    bool dear = f->kinds & TERM_BIT(TERM_INFINITY) && !search->effort;
    int probes = dear ? PROBES / 8 : PROBES;
    if (dear)
        note_shortage(search, SHORT_OF_DEPTH);
    for (int k = 0; k < probes && spend(search, 0); k++) {
        struct bracket part = probe_interval(terms, whole, k, probes);
        if (!changes_sign(search, f, t->x, part))
            continue;
        struct bracket bracket =
            narrow_sign_change(search, f, t->x, part, DIV(tolerance, NUMBER(8)));
        term lo = SUB(bracket.lo, room);
        struct goal goal = {t->region, term_between(terms, 0, lo, t->infimum, bracket.hi)};
        struct draft draft = draft_step(search, goal, RULE_ATTAINED, NO_TERMS);
        if (!draft_is_open(&draft))
            break;
        struct result root = prove_by_bracket(
            search, draft.premises[draft.proof->premise_count - 1], t->x, equation, bracket);
        if (!root.proof)
            continue;
        draft_side(search, &draft, prove);
        draft_give(&draft, root);
        return (struct proved_bounds){lo, bracket.hi, draft.proof};
    }
    return (struct proved_bounds){0};
}

static struct proved_bounds bound_optimiser(const struct threshold *t, term tolerance)
{
    struct search *search = t->search;
    struct terms *terms = search->terms;
    bool maximum =
        t->condition->arg[0]->kind == TERM_SUP && !term_contains(t->condition->arg[0], t->x);
    term best = optimiser_of(search, t->region, t->condition->arg[!maximum],
                             2 * (BASE_PRECISION - binary_exponent(tolerance)));
    struct proved_bounds around =
        best ? bound_term(search, t->region, best, DIV(tolerance, NUMBER(16)))
             : (struct proved_bounds){0};
    if (!around.lo)
        return around;
    term room = MUL(power_of_ten_within(terms, tolerance), FRACTION(2, 5));
    around = (struct proved_bounds){SUB(around.lo, room), ADD(around.hi, room), NULL};
    struct draft draft = draft_step(
        search, goal_of(t->region, term_between(terms, 0, around.lo, t->infimum, around.hi)),
        RULE_OPTIMISER, TERMS(best, t->x));
    bool fine = binary_exponent(tolerance) < FINEST_IN_BOXES;
    while (draft_is_open(&draft)) {
        size_t left = draft.proof->premise_count - draft.done;
        struct goal part = draft.premises[draft.done];
        struct result result =
            fine && left <= 2
                ? prove_beside(search, part, t->x, left == 2 ? around.lo : around.hi, left == 2)
                : NOT_APPLICABLE;
        draft_give(&draft, result.proof ? result : prove(search, part));
    }
    around.proof = draft.proof;
    return around;
}

/* The rule `least`, for these bounds. Its premise on the infimum is the first that is left. */
static struct draft draft_least(struct search *search, struct region *region, term least,
                                struct proved_bounds bounds, bool guarded)
{
    struct terms *terms = search->terms;
    term x = fresh_variable(search, region, least->arg[0]->name, false);
    term top = ADD(bounds.hi, bounds.lo == bounds.hi ? terms->one : SUB(bounds.hi, bounds.lo));
    return draft_step(search, goal_of(region, term_between(terms, 0, bounds.lo, least, bounds.hi)),
                      RULE_LEAST, TERMS(x, top, NUMBER(guarded)));
}

static struct proved_bounds bound_least_point(struct search *search, struct region *region,
                                              term least, term tolerance)
{
    struct terms *terms = search->terms;
    term range = least->arg[0];
    term condition = range->arg[2]->arg[1];
    term has_value =
        APPLY(FORALL, range_with(terms, range, terms->truth, domain_of(terms, condition)));
    bool guarded = !(condition->kinds & HEAD_KINDS) && !condition->total &&
                   !guess(search, goal_of(region, has_value)).proof;
    struct draft shape = draft_least(
        search, region, least, (struct proved_bounds){terms->zero, terms->one, NULL}, guarded);
    if (!shape.proof)
        return (struct proved_bounds){0};
    term infimum = shape.premises[0].claim->arg[0]->arg[1];
    struct proved_bounds bounds = bound_head(search, region, infimum, tolerance);
    struct draft draft =
        bounds.lo ? draft_least(search, region, least, bounds, guarded) : (struct draft){0};
    draft_give(&draft, result_of(bounds.proof));
    bounds.proof = draft_finish(search, &draft, prove).proof;
    return bounds.proof ? bounds : (struct proved_bounds){0};
}

struct proved_bounds bound_threshold(struct search *search, struct region *region, term infimum,
                                     term tolerance)
{
    struct terms *terms = search->terms;
    term range = infimum->arg[0];
    struct proved_bounds none = {0};
    if (infimum->kind == TERM_LEAST)
        return bound_least_point(search, region, infimum, tolerance);
    if (!is_single(infimum, TERM_BIT(TERM_INF)) || infimum->variables ||
        range->arg[2]->arg[1]->kind != TERM_BOUND)
        return none;
    term x = fresh_variable(search, region, range->name, range->flags & RANGE_INTEGER);
    struct threshold t = {
        search,        region,       infimum, x, term_open(terms, range, x)->arg[0],
        range->arg[0], range->arg[1]};
    if (x->integer)
        return bound_least(&t);
    term equation = t.condition;
    while (equation->kind == TERM_AND)
        equation = equation->arg[1]; /* what comes before it guards it */
    if (equation->kind == TERM_EQUAL)
        return bound_root(&t, equation, tolerance);
    bool optimal = t.condition->kind == TERM_AT_MOST &&
                   (t.condition->arg[0]->kind == TERM_SUP || t.condition->arg[1]->kind == TERM_INF);
    return optimal ? bound_optimiser(&t, tolerance) : none;
}
