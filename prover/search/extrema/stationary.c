/* Extrema with parameters, where the slope vanishes at a point that has a formula. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/ranges.h"
#include "search/extrema/roots.h"

#include <math.h>

enum { DEEPEST_INVERSION = 3, DEEPEST_PIECE = 2 };

static size_t solve(struct search *search, struct region *region, term t, term x, term roots[2],
                    unsigned depth);

/* The root is only a guess, so the slope need not be shown to differ from 0. */
static bool solve_linear(struct region *region, term t, term x, term *root)
{
    struct terms *terms = region->terms;
    term slope = slope_of(region, t, x);
    if (slope == terms->zero || term_contains(slope, x))
        return false;
    *root = DIV(simplified(region, NEG(term_replace(terms, t, x, terms->zero))),
                factored(region, slope));
    return true;
}

/* Where x occurs only within one exponential or logarithm. */
static size_t solve_by_inversion(struct search *search, struct region *region, term t, term x,
                                 term roots[2], unsigned depth)
{
    struct terms *terms = search->terms;
    struct term_list calls = subterms(search, t, TERM_BIT(TERM_CALL));
    term u = fresh_variable(search, region, "inner", false);
    for (size_t i = 0; i < calls.count; i++) {
        term call = calls.items[i];
        term rest = term_replace(terms, t, call, u);
        bool grows = CALLS(call, EXP);
        if ((!grows && !CALLS(call, LOG)) || !term_contains(call, x) || term_contains(rest, x))
            continue;
        struct region *with = region_bind(region, u);
        term values[2];
        size_t count = solve(search, grows ? region_assume(with, LESS(terms->zero, u)) : with, rest,
                             u, values, 1);
        while (count--)
            if (!grows || ((region_signs(region, values[count]) & MAY_BE_POSITIVE) &&
                           !(count && seems_false(search, goal_of(region, LESS(terms->zero,
                                                                               values[count])))))) {
                term inner = grows ? CALL(LOG, values[count]) : CALL(EXP, values[count]);
                return solve(search, region, SUB(call->arg[0], inner), x, roots, depth - 1);
            }
    }
    return 0;
}

static size_t solve(struct search *search, struct region *region, term t, term x, term roots[2],
                    unsigned depth)
{
    struct terms *terms = search->terms;
    size_t count = solve_for(search, region, t, x, roots);

    count = count ? count : solve_linear(region, t, x, roots);
    if (count || !depth)
        return count;
    struct algebra *algebra = region_algebra(region);
    struct monomial content;
    struct polynomial p = polynomial_primitive(algebra, normal_form(algebra, t), &content);
    algebra->overflow = false;
    t = polynomial_term(algebra, p);
    if (solve_linear(region, t, x, roots))
        return 1;
    if ((count = solve_by_inversion(search, region, t, x, roots, depth)) || p.count < 2)
        return count;
    /* Two products, by their logarithms. */
    term sides[] = {terms->zero, terms->zero};
    for (size_t i = 0; i < p.count; i++) {
        term *side = &sides[literal_sign(p.items[i].coefficient) > 0];
        *side = ADD(*side, polynomial_term(algebra, polynomial_item(p, i)));
    }
    return p.count == 2 ? solve(search, region, SUB(CALL(LOG, sides[1]), CALL(LOG, NEG(sides[0]))),
                                x, roots, depth - 1)
                        : 0;
}

size_t solve_exactly(struct search *search, struct region *region, term t, term x, term roots[2])
{
    size_t count = solve(search, region, t, x, roots, DEEPEST_INVERSION);
    for (size_t i = 0; i < count; i++)
        count = term_contains(roots[i], x) ? 0 : count;
    return count;
}

size_t stationary_points(struct search *search, struct region *region, term extremum,
                         term points[2])
{
    term range = extremum->arg[0];
    if (!is_single(extremum, TERM_BIT(extremum->kind)) || (range->flags & RANGE_INTEGER) ||
        range->arg[2]->arg[0] != search->terms->truth || (range->arg[2]->kinds & HEAD_KINDS))
        return 0;
    term x = fresh_variable(search, region, range->name, false);
    term f = term_open(search->terms, range, x)->arg[1];
    struct region *inside = region_inside(region, x, range);
    return solve_exactly(search, region_assume(inside, positive_bases(search, inside, f)),
                         term_derivative(search->terms, f, x), x, points);
}

struct result prove_towards(struct search *search, struct goal goal, term x, term range, term start,
                            bool from_below, bool strictly)
{
    struct terms *terms = search->terms;
    struct end far = {range->arg[!from_below],
                      range->flags & (from_below ? RANGE_OPEN_LOW : RANGE_OPEN_HIGH)};
    struct draft draft =
        draft_step(search, goal, from_below ? RULE_FALLING : RULE_RISING,
                   TERMS(x, start, end_fact(terms, x, far, !from_below), NUMBER(strictly)));
    return draft_finish(search, &draft, prove_pointwise);
}

/* "For all x, f(x) is no better than at the point", where f is monotone on each side of it. */
static struct result prove_peak(struct search *search, struct goal goal, term point)
{
    struct terms *terms = search->terms;
    term range = goal.claim->arg[0];
    term x = fresh_variable(search, goal.region, range->name, false);
    struct draft fix = draft_step(search, goal, RULE_FIX, TERMS(x));
    draft_side(search, &fix, expected);
    if (!draft_is_open(&fix))
        return draft_result(&fix);
    struct draft cases =
        draft_step(search, fix.premises[fix.done], RULE_CASES, TERMS(AT_MOST(x, point)));
    while (draft_is_open(&cases)) {
        size_t left = cases.proof->premise_count - cases.done;
        struct goal part = cases.premises[cases.done];
        struct result result = left > 2
                                   ? NOT_APPLICABLE
                                   : prove_towards(search, part, x, range, point, left == 2, false);
        draft_give(&cases, result.proof ? result : guess(search, part));
    }
    draft_give(&fix, draft_result(&cases));
    return draft_result(&fix);
}

/* Cases on a question; the goal is left for the caller in the second. */
static struct draft draft_otherwise(struct search *search, struct goal goal, term question)
{
    struct draft cases = draft_step(search, goal, RULE_CASES, TERMS(question));
    draft_side(search, &cases, prove);
    return cases;
}

struct result prove_beside(struct search *search, struct goal goal, term x, term start,
                           bool from_below)
{
    struct terms *terms = search->terms;
    double at = roughly(search, start);
    term edge = exact_double(terms, at + (from_below ? -1e-4 : 1e-4) * fmax(fabs(at), 1e-3));
    struct draft cases =
        draft_otherwise(search, goal, from_below ? AT_MOST(x, edge) : AT_MOST(edge, x));
    term near = term_close(terms, x, 0, edge, edge, WHERE(terms->truth, x));
    if (draft_is_open(&cases))
        draft_give(&cases, prove_towards(search, cases.premises[cases.done], x, near, start,
                                         from_below, false));
    return draft_result(&cases);
}

/* Between the ends of a narrow bracket, plain enclosures suffice. */
static struct result prove_around(struct search *search, struct goal goal, term x,
                                  struct bracket bracket, unsigned side)
{
    struct terms *terms = search->terms;
    if (side == 2) {
        term precision = NUMBER(2 * BASE_PRECISION - binary_exponent(SUB(bracket.hi, bracket.lo)));
        return by(search, goal, RULE_NATURAL, TERMS(precision));
    }
    struct draft cases = draft_step(search, goal, RULE_CASES,
                                    TERMS(side ? AT_MOST(bracket.hi, x) : AT_MOST(x, bracket.lo)));
    if (draft_is_open(&cases))
        draft_give(&cases, prove_beside(search, cases.premises[0], x,
                                        side ? bracket.hi : bracket.lo, !side));
    if (draft_is_open(&cases))
        draft_give(&cases, prove_around(search, cases.premises[1], x, bracket, side + 1));
    return draft_result(&cases);
}

struct result prove_beside_peak(struct search *search, struct goal goal, term point, term tolerance)
{
    struct terms *terms = search->terms;
    if (!is_single(goal.claim, TERM_BIT(TERM_FORALL)))
        return NOT_APPLICABLE;
    term x = fresh_variable(search, goal.region, goal.claim->arg[0]->name, false);
    struct draft fix = draft_step(search, goal, RULE_FIX, TERMS(x));
    draft_side(search, &fix, prove);
    if (!draft_is_open(&fix) || fix.premises[fix.done].claim->kind != TERM_AT_MOST)
        return NOT_APPLICABLE;
    struct goal inside = fix.premises[fix.done];
    term slope = term_derivative(terms, SUB(inside.claim->arg[1], inside.claim->arg[0]), x);
    term reach = exact_double(terms, 1e-7 * fmax(fabs(roughly(search, point)), 1e-3));
    struct bracket near = {SUB(point, reach), ADD(point, reach), false};
    if (point->kind != TERM_NUMBER || !changes_sign(search, slope, x, near))
        return NOT_APPLICABLE;
    near = narrow_sign_change(search, slope, x, near, DIV(tolerance, NUMBER(1L << 30)));
    term room = SUB(near.hi, near.lo);
    draft_give(&fix,
               prove_around(search, inside, x,
                            (struct bracket){SUB(near.lo, room), ADD(near.hi, room), false}, 0));
    return inconclusive(draft_result(&fix));
}

struct result prove_extremum_at(struct search *search, struct region *region, term extremum,
                                term point, term value)
{
    struct terms *terms = search->terms;
    term both = term_between(terms, 0, value, extremum, value);
    struct draft draft = draft_step(search, goal_of(region, both), RULE_ATTAINED, NO_TERMS);
    while (draft_is_open(&draft)) {
        struct goal premise = draft.premises[draft.done];
        struct draft witness = draft_step(search, premise, RULE_WITNESS, TERMS(point));
        draft_give(&draft, witness.proof ? draft_finish(search, &witness, expected)
                           : premise.claim->kind == TERM_FORALL &&
                                   !(extremum->arg[0]->flags & RANGE_INTEGER)
                               ? prove_peak(search, premise, point)
                               : expected(search, premise));
    }
    return by_lemma(search, goal_of(region, EQUAL(extremum, value)), both, draft_result(&draft),
                    prove);
}

/* Notes the kinks of f and the stationary points of its pieces, as witnesses to try. */
static void suspect_pieces(struct search *search, struct region *inside, term f, term x,
                           unsigned depth)
{
    struct terms *terms = search->terms;
    struct term_list pieces =
        subterms(search, f, TERM_BIT(TERM_ABS) | TERM_BIT(TERM_MIN) | TERM_BIT(TERM_MAX));
    term piece = NULL;
    for (size_t i = 0; !piece && i < pieces.count; i++)
        piece = term_contains(pieces.items[i], x) ? pieces.items[i] : NULL;
    term branches[] = {piece ? piece->arg[0] : NULL, !piece             ? NULL
                                                     : piece->arity > 1 ? piece->arg[1]
                                                                        : NEG(piece->arg[0])};
    term points[2];
    size_t count = solve_exactly(
        search, inside, piece ? SUB(branches[0], branches[1]) : term_derivative(terms, f, x), x,
        points);
    while (count--)
        suspect_add(search, pin_add(search, NULL, x, points[count]));
    for (unsigned i = 0; piece && depth && i < 2; i++)
        suspect_pieces(search, inside, term_replace(terms, f, piece, branches[i]), x, depth - 1);
}

struct result prove_by_best_piece(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct goal goal = task->goal;
    term rest = term_replace(terms, goal.claim, task->head, fresh_remainder(search));
    if (rest->kinds & PIECEWISE_KINDS)
        return inconclusive(prove_by_pieces(search, goal, rest));
    term range = task->head->arg[0];
    term x = fresh_variable(search, goal.region, range->name, false);
    const struct suspect *suspects = search->suspects;
    suspect_pieces(search, region_inside(goal.region, x, range), term_open(terms, range, x)->arg[1],
                   x, DEEPEST_PIECE);
    struct result result = prove_extremum_side(search, goal, task->head);
    search->suspects = suspects;
    return inconclusive(result);
}

static struct result with_value_at(const struct task *task, term point, term within)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct draft have = draft_step(search, task->goal, RULE_HAVE, TERMS(within));
    if (within != terms->truth)
        draft_give(&have, guess(search, goal_of(task->goal.region, within)));
    if (!draft_is_open(&have))
        return draft_result(&have);
    struct goal goal = have.premises[have.done];
    term value = term_open(terms, task->head->arg[0], point)->arg[1];
    draft_give(&have, with_value(search, goal, task->head, value,
                                 prove_extremum_at(search, goal.region, task->head, point, value),
                                 guess_alike));
    return draft_result(&have);
}

/* If the claim gives the extremum's value, the best point may be a part of that. Otherwise the
 * value's slope in a parameter is that of the body at the point, by the envelope theorem. */
static size_t envelope_points(const struct task *task, term points[2])
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term p = task->goal.claim;
    term range = task->head->arg[0];
    if (p->kind != TERM_EQUAL || (p->arg[0] != task->head && p->arg[1] != task->head) ||
        !is_single(task->head, TERM_BIT(task->head->kind)) || (range->flags & RANGE_INTEGER))
        return 0;
    term x = fresh_variable(search, task->goal.region, range->name, false);
    term gap = SUB(p->arg[p->arg[0] == task->head], term_open(terms, range, x)->arg[1]);
    struct region *inside = region_inside(task->goal.region, x, range);
    struct term_list parts =
        subterms(search, p->arg[p->arg[0] == task->head],
                 TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW) | TERM_BIT(TERM_DIV));
    for (size_t i = 0; i < parts.count && !(gap->kinds & HEAD_KINDS); i++) {
        term slope =
            term_replace(terms, term_derivative(terms, gap, x), x, *points = parts.items[i]);
        if (!seems_false(search, goal_of(task->goal.region, EQUAL(slope, terms->zero))))
            return 1;
    }
    struct term_list parameters = subterms(search, task->head, VARIABLES);
    for (size_t i = 0; i < parameters.count && !(gap->kinds & HEAD_KINDS); i++)
        if (solve_linear(inside, slope_of(inside, gap, parameters.items[i]), x, points)) {
            *points = in_lowest_terms(search, task->goal.region, *points);
            return 1;
        }
    return 0;
}

struct result prove_by_stationary_point(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct region *region = task->goal.region;
    term range = task->head->arg[0];
    term points[2];
    size_t count = stationary_points(search, region, task->head, points);
    count = count ? count : envelope_points(task, points);
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < count && worth_going_on(search, result); i++) {
        term within = term_between(terms, range->flags, range->arg[0], points[i], range->arg[1]);
        if (is_shown(search, region, within)) {
            result = inconclusive(with_value_at(task, points[i], within));
        } else if (count == 1 && !closed_form(search, region, task->head) &&
                   !is_shown(search, region, NOT(within))) {
            /* Outside the range, the best point is an end. */
            bool first = within->kind == TERM_AND && !is_shown(search, region, within->arg[0]);
            term question = within->kind == TERM_AND ? within->arg[!first] : within;
            if (!region_has(region, question) && !region_has(region, NOT(question)))
                result = inconclusive(by(search, task->goal, RULE_CASES, TERMS(question)));
        }
    }
    return result;
}
