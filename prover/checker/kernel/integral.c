/* Exact rules for integrals. Some serve sums too. */
#include "checker/kernel/theorems.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/growth.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

#define INTEGRALS TERM_BIT(TERM_INTEGRAL)
#define TOTALS (TERM_BIT(TERM_INTEGRAL) | TERM_BIT(TERM_SUM))

enum { OPEN = RANGE_OPEN_LOW | RANGE_OPEN_HIGH };

static term with_ends(struct terms *terms, term t, term lo, term hi)
{
    term range = t->arg[0];
    unsigned flags = range->flags & RANGE_INTEGER;
    return term_unary(terms, t->kind, term_range(terms, range->name, flags, lo, hi, range->arg[2]));
}

term in_order(struct terms *terms, term range, enum term_kind order)
{
    term lo = range->arg[0];
    term hi = range->arg[1];
    if (!term_is_infinite(lo) && !term_is_infinite(hi))
        return term_binary(terms, order, lo, hi);
    bool reversed = lo->kind == TERM_INFINITY || (term_is_infinite(hi) && hi->kind == TERM_NEG);
    return reversed ? terms->falsity : domain_of_ends(terms, range);
}

bool runs_over(struct application *step, term t, uint64_t kinds, term variable)
{
    if (!is_single(t, kinds))
        return refuse(step,
                      "the term is not an integral or sum over one range, as this rule needs");
    return variable->integer == (t->kind == TERM_SUM) ||
           refuse(step, "a sum needs an integer variable, and an integral a real one");
}

bool require_throughout(struct application *step, term t, term variable, term claim)
{
    struct terms *terms = step->terms;
    term range = t->arg[0];
    bool sum = t->kind == TERM_SUM;
    return require(step,
                   sum ? domain_of_ends(terms, range) : in_order(terms, range, TERM_AT_MOST)) &&
           require_in(step, region_over(step, variable, range, sum ? 0 : OPEN), claim);
}

/* For lo <= c <= hi, an integral is the sum of its parts on each side of c, and has a value just
 * when both have. So is a sum, and likewise a product, of its parts up to the integer c and from c
 * + 1, if lo <= c + 1. */
bool rule_split(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term c = step->arg[1];
    bool product = t->kind == TERM_PRODUCT && !term_is_infinite(t->arg[0]->arg[0]) &&
                   !term_is_infinite(t->arg[0]->arg[1]);
    if (t->kind != TERM_INTEGRAL && !((t->kind == TERM_SUM || product) && c->integer))
        return refuse(step,
                      "only an integral, or a sum or finite product at an integer, can be split");
    term lo = t->arg[0]->arg[0];
    term hi = t->arg[0]->arg[1];
    term next = t->kind == TERM_INTEGRAL ? c : ADD(c, terms->one);
    term inside =
        AND(term_between(terms, 0, lo, next, ENDLESS), term_between(terms, 0, NEG(ENDLESS), c, hi));
    return require(step, AND(domain_of(terms, c), inside)) &&
           require_replaced(step, t,
                            term_binary(terms, product ? TERM_MUL : TERM_ADD,
                                        with_ends(terms, t, lo, c), with_ends(terms, t, next, hi)));
}

bool rule_reverse(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    if (t->kind != TERM_INTEGRAL)
        return refuse(step, "the term is not an integral");
    return require_replaced(step, t,
                            NEG(with_ends(terms, t, t->arg[0]->arg[1], t->arg[0]->arg[0])));
}

/* An integrand or summand may give way to one that equals it inside the range. */
bool rule_inside(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term x = step->arg[1];
    term g = step->arg[2];
    return runs_over(step, t, TOTALS, x) &&
           require_throughout(step, t, x, EQUAL(operand_at(terms, t, x), g)) &&
           require_replaced(step, t,
                            head_over(terms, t->kind, x, t->arg[0]->arg[0], t->arg[0]->arg[1], g));
}

/* Every range is in order, and the integrand is not negative. */
static term nonnegative(struct terms *terms, term ranges)
{
    if (ranges->kind == TERM_WHERE)
        return OR(NOT(ranges->arg[0]), AT_MOST(terms->zero, ranges->arg[1]));
    term rest = WHERE(terms->truth, nonnegative(terms, ranges->arg[2]));
    return AND(
        in_order(terms, ranges, TERM_AT_MOST),
        APPLY(FORALL, term_range(terms, ranges->name, OPEN, ranges->arg[0], ranges->arg[1], rest)));
}

/* An integral over several ranges is the iterated one, if it has a value (Fubini, argument 0) or
 * if it is of a function that is not negative (Tonelli, argument 1). A sum is iterated by its
 * definition. */
bool rule_iterate(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    if (!(TERM_BIT(t->kind) & TOTALS) || is_single(t, TOTALS))
        return refuse(step, "the term is not an integral or sum over several ranges");
    term range = t->arg[0];
    term arg[] = {range->arg[0], range->arg[1],
                  WHERE(terms->truth, term_unary(terms, t->kind, range->arg[2]))};
    term need = t->kind == TERM_SUM         ? terms->truth
                : natural_argument(step, 1) ? nonnegative(terms, range)
                                            : domain_of(terms, t);
    return require(step, need) &&
           require_replaced(step, t, term_unary(terms, t->kind, term_remake(terms, range, arg)));
}

static term shifted_end(struct terms *terms, term end, term origin, term scale)
{
    if (term_is_infinite(end))
        return literal_sign(scale) > 0 ? end : NEG(end);
    return DIV(SUB(end, origin), scale);
}

/* The substitution x = origin + scale * u, for a number scale != 0; in a sum, one that maps the
 * integers onto themselves. */
bool rule_shift(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term origin = step->arg[1];
    term scale = step->arg[2];
    term u = step->arg[3];
    if (!runs_over(step, t, TOTALS, u))
        return false;
    if (t->kind == TERM_SUM && (!origin->integer || APPLY(ABS, scale) != terms->one))
        return refuse(step, "a sum may only be moved by an integer, or mirrored");
    if (!literal_sign(scale))
        return refuse(step, "the scale must be a number other than zero");
    bool swap = literal_sign(scale) < 0;
    term body = MUL(APPLY(ABS, scale), operand_at(terms, t, ADD(origin, MUL(scale, u))));
    term lo = shifted_end(terms, t->arg[0]->arg[swap], origin, scale);
    term hi = shifted_end(terms, t->arg[0]->arg[!swap], origin, scale);
    return require(step, domain_of(terms, origin)) &&
           require_replaced(step, t, head_over(terms, t->kind, u, lo, hi, body));
}

/* The limit of f as x tends to an end of the range from inside, if f' is integrable there. */
static term limit_at_end(struct application *step, term range, term x, term f, bool upper)
{
    struct terms *terms = step->terms;
    term s = term_variable(terms, "far out", false);
    term end = range->arg[upper];
    term path = term_is_infinite(end)
                    ? (upper ? s : NEG(s))
                    : term_binary(terms, upper ? TERM_SUB : TERM_ADD, end, DIV(terms->one, s));
    struct algebra *algebra =
        algebra_far_out(step, s, term_between(terms, OPEN, range->arg[0], path, range->arg[1]));
    term slope = term_replace(terms, term_derivative(terms, f, x), x, path);
    if (!growth_integrable(algebra, MUL(slope, term_derivative(terms, path, s)), s))
        return NULL;
    return growth_limit(algebra, term_replace(terms, f, x, path), s);
}

/* The integral of F' is F(hi) - F(lo), if F is smooth on the closed range. At the ends that the
 * last argument marks (1 the lower, 2 the upper), F need only have a limit and F' be integrable. */
bool rule_antiderivative(struct application *step)
{
    struct terms *terms = step->terms;
    term t = step->arg[0];
    term x = step->arg[1];
    term f = step->arg[2];
    unsigned marked = (unsigned)natural_argument(step, 3) & OPEN;
    if (!runs_over(step, t, INTEGRALS, x))
        return false;
    term range = t->arg[0];
    term at[2];
    for (unsigned upper = 0; upper < 2; upper++) {
        bool improper = marked & (upper ? RANGE_OPEN_HIGH : RANGE_OPEN_LOW);
        if (!improper && term_is_infinite(range->arg[upper]))
            return refuse(step, "an infinite end must be marked");
        at[upper] = improper ? limit_at_end(step, range, x, f, upper)
                             : term_replace(terms, f, x, range->arg[upper]);
        if (!at[upper])
            return refuse(step, "the integral is not shown to converge at a marked end");
    }
    return require(step, in_order(terms, range, marked ? TERM_LESS : TERM_AT_MOST)) &&
           require_in(step, region_over(step, x, range, marked), smoothness_of(terms, f, x)) &&
           require_in(step, region_over(step, x, range, OPEN),
                      EQUAL(operand_at(terms, t, x), term_derivative(terms, f, x))) &&
           require_replaced(step, t, SUB(at[1], at[0]));
}

/* If g <= f <= h and the integrals or sums of g and h have values, that of f lies between them. */
bool rule_compare(struct application *step)
{
    struct terms *terms = step->terms;
    term x = step->arg[0];
    term g = step->arg[1];
    term h = step->arg[2];
    struct bounds b;
    if (!claim_bounds(step, TOTALS, &b) || !runs_over(step, b.subject, TOTALS, x))
        return false;
    term t = b.subject;
    term lo = t->arg[0]->arg[0];
    term hi = t->arg[0]->arg[1];
    return require_throughout(step, t, x, term_between(terms, 0, g, operand_at(terms, t, x), h)) &&
           require(step, AT_MOST(b.lo, head_over(terms, t->kind, x, lo, hi, g))) &&
           require(step, AT_MOST(head_over(terms, t->kind, x, lo, hi, h), b.hi));
}
