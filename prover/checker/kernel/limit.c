/* Limits, and what they show to have no value. "p holds near the point" is said by a limit too. */
#include "checker/kernel/theorems.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/expand.h"
#include "checker/exact/growth.h"
#include "checker/exact/normal.h"
#include "checker/kernel/germs.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

#include <string.h>

enum { LONGEST_SERIES = 12, OPEN = RANGE_OPEN_LOW | RANGE_OPEN_HIGH };

#define RIGHT_ANGLE DIV(PI, NUMBER(2))
#define FAR(v, f) head_over(terms, TERM_LIMIT, v, ENDLESS, ENDLESS, f)
#define INDICATOR(p) IF(p, terms->one, terms->zero)

static bool is_limit(struct application *step, term t)
{
    return t->kind == TERM_LIMIT || refuse(step, "the term is not a limit");
}

static struct region *given(struct application *step, term v, term p)
{
    return region_assume(region_bind(step->goal.region, v), p);
}

/* The limit of f, in which index 0 is the variable, taken as t is. */
static term alike(struct terms *terms, term t, term f)
{
    return APPLY(LIMIT, range_with(terms, t->arg[0], terms->truth, f));
}

term limit_like(struct terms *terms, term t, term v, term f)
{
    return alike(terms, t, term_close(terms, v, 0, terms->zero, terms->zero, f)->arg[2]);
}

/* Says that p, a condition on v, holds near the limit's point; v must be of the limit's sort. */
static term holds_near(struct terms *terms, term t, term v, term p)
{
    return v->integer == !!(t->arg[0]->flags & RANGE_INTEGER)
               ? EQUAL(limit_like(terms, t, v, INDICATOR(p)), terms->one)
               : terms->falsity;
}

/* Says that u tends to the end, which may be infinite, as the variable of t tends to its point. */
static term tends(struct terms *terms, term t, term u, term end)
{
    return term_is_infinite(end)
               ? EQUAL(alike(terms, t, CALL(ATAN, u)), DIV(PI, NUMBER(end->arity ? -2 : 2)))
               : EQUAL(alike(terms, t, u), end);
}

/* f with its limit and a vanishing remainder for each sum, sequence and the like that moves. */
static term opened(struct germs *g, term t, term f, struct table *done)
{
    struct terms *terms = g->algebra.terms;
    term known = f->loose ? table_get(done, f, 0).pointer : f;
    if (known || f->kind == TERM_BOUND || (f->kind >= TERM_FORALL && f->kind <= TERM_EXISTS) ||
        f->kind >= TERM_DEFINED)
        return known ? known : f;
    term arg[3] = {0};
    bool opaque = f->kind > TERM_IF && f->kind < TERM_FORALL;
    for (unsigned i = 0; i < f->arity && !opaque; i++)
        arg[i] = opened(g, t, f->arg[i], done);
    known = opaque ? ADD(alike(terms, t, f), germs_remainder(g, true)) : term_remake(terms, f, arg);
    table_put(done, f, 0, (union table_value){.pointer = known});
    return known;
}

/* A limit is what growth finds along paths that cover all the points near its own. The distance is
 * s, exp(s) or exp(exp(s)) for a last argument of 0, 1 or 2; for 3, integers are 2s and 2s + 1. */
bool rule_limit(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    long mode = natural_argument(step, 2);
    if (!is_limit(step, t))
        return false;
    term range = t->arg[0];
    term a = range->arg[0];
    bool integer = range->flags & RANGE_INTEGER;
    if (natural_argument(step, 1) > LONGEST_SERIES || mode > 2 + integer)
        return refuse(step, "the order is too high, or there is no such path");
    term s = term_variable(terms, "far out", integer && mode % 3 == 0);
    term y = mode == 3 ? MUL(NUMBER(2), s) : s;
    for (long i = 0; i < mode % 3; i++)
        y = CALL(EXP, y);
    bool down = term_is_infinite(a) ? a->arity : range->flags == RANGE_OPEN_HIGH;
    term paths[2] = {term_is_infinite(a) ? (down ? NEG(y) : y)
                                         : ADD(a, DIV(NUMBER(down ? -1 : 1), y))};
    if (mode == 3 || !range->flags)
        paths[1] = mode == 3 ? ADD(paths[0], terms->one) : ADD(a, DIV(NUMBER(-1), y));
    struct germs g;
    germs_init(&g, algebra_far_out(step, s, terms->truth), s, natural_argument(step, 1));
    term f = opened(&g, t, range->arg[2]->arg[1], &(struct table){.arena = g.algebra.arena});
    term needs = domain_of(terms, a);
    term value = NULL;
    for (unsigned i = 0; i < 2 && paths[i]; i++) {
        term along = term_instantiate(terms, f, &paths[i], 1);
        term limit = growth_limit(&g.algebra, germs_expanded(&g, along), s);
        if (!limit)
            return refuse(step, "the limit is not found");
        limit = normal_term(&g.algebra, limit);
        needs = AND(needs, germs_eventually(&g, domain_of(terms, along)));
        needs = AND(needs, value ? EQUAL(value, limit) : domain_of(terms, limit));
        value = limit;
    }
    return require(step, needs) && require_replaced(step, t, value);
}

/* If g <= f <= h near the point, and g and h have one limit, then so has f. */
bool rule_squeeze(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term v = step->arg[1];
    term p = step->arg[2];
    if (!is_limit(step, t))
        return false;
    term g = step->arg[3];
    term h = step->arg[4];
    term f = operand_at(terms, t, v);
    term limit = limit_like(terms, t, v, g);
    term agree = g == h ? terms->truth : EQUAL(limit, limit_like(terms, t, v, h));
    return require(step, AND(holds_near(terms, t, v, p), agree)) &&
           require_in(step, given(step, v, p),
                      g == h ? EQUAL(f, g) : term_between(terms, 0, g, f, h)) &&
           require_replaced(step, t, limit);
}

/* If f rises from an integer s on and stays at most b, it has a limit, which lies between f(s) and
 * b and is also that of f(v + 1). If the last argument is not 0, f falls and stays at least b. */
bool rule_monotone(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term v = step->arg[1];
    term s = step->arg[2];
    term b = step->arg[3];
    if (!is_limit(step, t))
        return false;
    if (t->arg[0]->arg[0] != ENDLESS || !(t->arg[0]->flags & RANGE_INTEGER) || !v->integer ||
        !s->integer)
        return refuse(step, "the limit is not at oo, or it, the variable or the start is real");
    bool falls = natural_argument(step, 4);
    term f = operand_at(terms, t, v);
    term next = operand_at(terms, t, ADD(v, terms->one));
    term first = operand_at(terms, t, s);
    return require(step, domain_of(terms, s)) &&
           require_in(step, given(step, v, AT_MOST(s, v)),
                      term_between(terms, 0, falls ? b : f, next, falls ? f : b)) &&
           require_assuming(step,
                            AND(term_between(terms, 0, falls ? b : first, t, falls ? first : b),
                                EQUAL(limit_like(terms, t, v, next), t)));
}

/* The parts of an integral, sum or product that has a value tend to it, as their ends tend to its
 * own from inside. In a sum or product, only an infinite end is approached, and by integers. */
bool rule_partial(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term whole = step->arg[1];
    if (!is_limit(step, t))
        return false;
    term part = t->arg[0]->arg[2]->arg[1];
    if (whole->kind < TERM_INTEGRAL || part->kind != whole->kind ||
        part->arg[0]->arg[2] != whole->arg[0]->arg[2])
        return refuse(step, "the limit is not of parts of that integral, sum or product");
    const term *ends = whole->arg[0]->arg;
    term needs = AND(domain_of_ends(terms, t->arg[0]), domain_of(terms, whole));
    for (unsigned i = 0; i < 2; i++) {
        term u = part->arg[0]->arg[i];
        if (u == ends[i])
            continue;
        if (term_is_infinite(u) ||
            (whole->kind != TERM_INTEGRAL && !(u->integer && term_is_infinite(ends[i]))))
            return refuse(step, "an end cannot approach the other in this way");
        term inside = INDICATOR(term_between(terms, 0, ends[0], u, ends[1]));
        needs = AND(needs, AND(tends(terms, t, u, ends[i]), tends(terms, t, inside, terms->one)));
    }
    return require(step, needs) && require_replaced(step, t, whole);
}

/* Says that u, a function of v, suits the range as v tends to oo. */
static term stays(struct terms *terms, term range, term v, term u, term condition)
{
    bool suits = u->integer || !(range->flags & RANGE_INTEGER);
    return suits ? EQUAL(FAR(v, INDICATOR(condition)), terms->one) : terms->falsity;
}

/* f has no limit if it tends to different ones, or to an infinity, or lacks a value, along paths
 * that approach the point. One path, given twice, serves for the last two. */
bool rule_paths(struct application *step)
{
    struct terms *terms = step->terms;
    term t = lacking(step, TERM_BIT(TERM_LIMIT));
    term v = step->arg[0];
    if (!t)
        return false;
    term range = t->arg[0];
    term a = range->arg[0];
    term angles[2];
    for (unsigned i = 0; i < 2; i++) {
        term u = step->arg[i + 1];
        term side = term_is_infinite(a)             ? terms->truth
                    : !range->flags                 ? UNEQUAL(u, a)
                    : range->flags & RANGE_OPEN_LOW ? LESS(a, u)
                                                    : LESS(u, a);
        term far = FAR(v, u);
        require(step, AND(stays(terms, range, v, u, side),
                          tends(terms, far, far->arg[0]->arg[2]->arg[1], a)));
        angles[i] = FAR(v, CALL(ATAN, operand_at(terms, t, u)));
    }
    term f = operand_at(terms, t, step->arg[1]);
    term size = FAR(v, IF(NOT(domain_of(terms, f)), RIGHT_ANGLE, APPLY(ABS, CALL(ATAN, f))));
    return require(step, angles[0] != angles[1] ? UNEQUAL(angles[0], angles[1])
                                                : EQUAL(size, RIGHT_ANGLE));
}

/* A sup has no value if its operand tends to oo along a path in its range; an inf, to -oo. */
bool rule_unbounded(struct application *step)
{
    struct terms *terms = step->terms;
    term t = lacking(step, TERM_BIT(TERM_SUP) | TERM_BIT(TERM_INF));
    term v = step->arg[0];
    term u = step->arg[1];
    if (!t || !is_single(t, TERM_BIT(t->kind)))
        return t && refuse(step, "the extremum has several ranges");
    term range = t->arg[0];
    term where = term_open(terms, range, u);
    term inside =
        AND(term_between(terms, range->flags, range->arg[0], u, range->arg[1]), where->arg[0]);
    return require(step, stays(terms, range, v, u, inside)) &&
           require(step, EQUAL(FAR(v, CALL(ATAN, where->arg[1])),
                               DIV(PI, NUMBER(t->kind == TERM_SUP ? 2 : -2))));
}

/* The integral and the sum of 1/(y log y log log y) diverge at oo, and so do those of anything
 * larger. A finite point is brought there by y = 1/|x - a|. The argument is a limit of some u that
 * names the point. If u is 0, a sum diverges because its terms do not tend to 0. */
bool rule_diverges(struct application *step)
{
    struct terms *terms = step->terms;
    term t = lacking(step, TERM_BIT(TERM_INTEGRAL) | TERM_BIT(TERM_SUM));
    term near = step->arg[0];
    if (!t || !is_limit(step, near))
        return false;
    bool sum = t->kind == TERM_SUM;
    term range = t->arg[0];
    if (!is_single(t, TERM_BIT(t->kind)) || sum != !!(near->arg[0]->flags & RANGE_INTEGER))
        return refuse(step, "the term has several ranges, or the limit is of another sort");
    term a = near->arg[0]->arg[0];
    term x = term_bound(terms, 0, sum);
    term f = head_operand(terms, t->kind, range->arg[2]);
    term y = term_is_infinite(a) ? APPLY(ABS, x) : DIV(terms->one, APPLY(ABS, SUB(x, a)));
    term weight = MUL(POW(y, NUMBER(term_is_infinite(a) ? 1 : -1)),
                      MUL(CALL(LOG, y), CALL(LOG, CALL(LOG, y))));
    term inside = INDICATOR(term_between(terms, OPEN, range->arg[0], x, range->arg[1]));
    term ratio = alike(terms, near, CALL(ATAN, MUL(sum ? f : APPLY(ABS, f), weight)));
    bool by_terms = sum && near->arg[0]->arg[2]->arg[1] == terms->zero;
    return require(step, tends(terms, near, inside, terms->one)) &&
           require(step, UNEQUAL(by_terms ? alike(terms, near, CALL(ATAN, APPLY(ABS, f))) : ratio,
                                 terms->zero));
}

/* Dominated convergence, for an integral or a sum over a fixed range: near the point the operand
 * is at most g in size, and it tends to h. */
bool rule_dominated(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term v = step->arg[1];
    term x = step->arg[3];
    if (!is_limit(step, t))
        return false;
    term total = operand_at(terms, t, v);
    if (!runs_over(step, total, TERM_BIT(TERM_INTEGRAL) | TERM_BIT(TERM_SUM), x))
        return false;
    const term *ends = total->arg[0]->arg;
    if (!strcmp(v->name, x->name) || term_contains(ends[0], v) || term_contains(ends[1], v))
        return refuse(step, "the variables have one name, or the range moves");
    term f = operand_at(terms, total, x);
    struct region *inside = region_over(step, x, total->arg[0], x->integer ? 0 : OPEN);
    term bound = head_over(terms, total->kind, x, ends[0], ends[1], step->arg[4]);
    return require(step, AND(holds_near(terms, t, v, step->arg[2]), domain_of(terms, bound))) &&
           require_throughout(step, total, x, EQUAL(limit_like(terms, t, v, f), step->arg[5])) &&
           require_in(step, region_assume(region_bind(inside, v), step->arg[2]),
                      AT_MOST(APPLY(ABS, f), step->arg[4])) &&
           require_replaced(step, t,
                            head_over(terms, total->kind, x, ends[0], ends[1], step->arg[5]));
}

/* The sums of g(k/n)/n tend to the integral of a continuous g from a to b, if the points k/n lie
 * in that range and come to fill it. The limit is of a weight times a sum. */
bool rule_riemann(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term a = step->arg[1];
    term b = step->arg[2];
    term n = step->arg[3];
    term x = step->arg[4];
    term g = step->arg[5];
    if (!is_limit(step, t))
        return false;
    term product = operand_at(terms, t, n);
    term sum = product->kind == TERM_MUL ? product->arg[1] : product;
    if (!is_single(sum, TERM_BIT(TERM_SUM)) || !sum->arg[0]->arg[0]->integer ||
        !sum->arg[0]->arg[1]->integer || x->integer)
        return refuse(step,
                      "the limit is not of a sum between integers, or the variable is not real");
    term range = sum->arg[0];
    term point = DIV(term_bound(terms, 0, true), n);
    term share = MUL(sum == product ? terms->one : product->arg[0],
                     head_operand(terms, TERM_SUM, range->arg[2]));
    term at = term_open(terms, term_close(terms, x, 0, a, b, g), point);
    term each = AND(term_between(terms, 0, a, point, b), EQUAL(share, DIV(at, n)));
    term needs = t->arg[0]->arg[0] == ENDLESS && n->integer == !!(t->arg[0]->flags & RANGE_INTEGER)
                     ? LESS(a, b)
                     : terms->falsity;
    for (unsigned i = 0; i < 2; i++)
        needs = AND(needs, EQUAL(limit_like(terms, t, n, DIV(range->arg[i], n)), i ? b : a));
    return require(step, needs) &&
           require_in(step, given(step, x, term_between(terms, 0, a, x, b)),
                      continuity_of(terms, g, x)) &&
           require_in(step, given(step, n, AT_MOST(terms->one, n)),
                      APPLY(FORALL, range_with(terms, range, terms->truth, each))) &&
           require_replaced(step, t, head_over(terms, TERM_INTEGRAL, x, a, b, g));
}

/* L'Hopital's rule for f/g, where |g| tends to oo or, if the last argument is not 0, where f and g
 * are smooth at the point and vanish there. */
bool rule_hopital(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term v = step->arg[1];
    if (!is_limit(step, t))
        return false;
    term ratio = operand_at(terms, t, v);
    term a = t->arg[0]->arg[0];
    bool vanishes = natural_argument(step, 3);
    if (ratio->kind != TERM_DIV || v->integer || (vanishes && term_is_infinite(a)))
        return refuse(step,
                      "the limit is not of a ratio in a real variable, or the point is infinite");
    term f = ratio->arg[0];
    term g = ratio->arg[1];
    term smooth = AND(smoothness_of(terms, f, v), smoothness_of(terms, g, v));
    term zeros = AND(smooth, AND(EQUAL(f, terms->zero), EQUAL(g, terms->zero)));
    term form = vanishes ? term_replace(terms, zeros, v, a)
                         : EQUAL(limit_like(terms, t, v, CALL(ATAN, APPLY(ABS, g))), RIGHT_ANGLE);
    term slopes =
        limit_like(terms, t, v, DIV(term_derivative(terms, f, v), term_derivative(terms, g, v)));
    return require(step, AND(form, AND(holds_near(terms, t, v, step->arg[2]),
                                       domain_of(terms, slopes)))) &&
           require_in(step, given(step, v, step->arg[2]), smooth) &&
           require_replaced(step, t, slopes);
}
