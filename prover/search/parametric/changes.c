/* Changes of variable in an integral. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/normal.h"
#include "checker/exact/trigonometry.h"
#include "checker/kernel/theorems.h"

enum { LARGEST_INNER_TERM = 60 };

struct integrand integrand_of(struct search *search, struct region *region, term integral)
{
    term range = integral->arg[0];
    term x = fresh_variable(search, region, range->name, false);
    return (struct integrand){search,
                              region,
                              region_inside(region, x, range),
                              integral,
                              x,
                              operand_at(search->terms, integral, x),
                              range->arg[0],
                              range->arg[1]};
}

term integral_of(const struct integrand *in, term f)
{
    return head_over(in->search->terms, TERM_INTEGRAL, in->x, in->lo, in->hi, f);
}

struct region *signed_inside(const struct integrand *in)
{
    return region_assume(in->inside, positive_bases(in->search, in->inside, in->f));
}

term linearised(struct region *region, term t)
{
    struct algebra *algebra = region_algebra(region);
    term linear = polynomial_term(algebra, polynomial_linearise(algebra, normal_form(algebra, t)));
    linear = algebra->overflow ? t : linear;
    algebra->overflow = false;
    return linear;
}

term slope_of(struct region *region, term t, term x)
{
    return simplified(region, term_derivative(region->terms, t, x));
}

struct term_list inner_terms(const struct integrand *in)
{
    struct term_list all =
        subterms(in->search, in->f, TERM_BIT(TERM_ADD) | TERM_BIT(TERM_SUB) | TERM_BIT(TERM_CALL));
    struct term_list list = {0};
    for (size_t i = all.count; i-- > 0;) {
        term t = all.items[i];
        t = t->function ? t->arg[t->arity - 1] : t;
        if (t != in->f && t->size <= LARGEST_INNER_TERM && term_contains(t, in->x))
            ARENA_PUSH(in->search->arena, list.items, list.count, t);
    }
    return list;
}

bool move_for_change(const struct integrand *in, struct change change, struct move *move)
{
    struct terms *terms = in->search->terms;
    term x = in->x;
    term shape = head_over(terms, TERM_INTEGRAL, x, change.lo, change.hi, x);
    struct region *inside = region_inside(in->region, x, shape->arg[0]);
    term speed = slope_of(inside, change.map, x);
    bool falling = !is_shown(in->search, inside, LESS(terms->zero, speed));
    if (falling && !is_shown(in->search, inside, LESS(terms->zero, speed = NEG(speed))))
        return false;
    term f = MUL(term_replace(terms, in->f, x, change.map), speed);
    if (f->size > LARGEST_INTEGRAND)
        return false;
    f = simplified(region_assume(inside, positive_bases(in->search, inside, f)), f);
    *move = move_of(RULE_CHANGE,
                    TERMS(in->integral, head_over(terms, TERM_INTEGRAL, x, change.lo, change.hi, f),
                          x, change.map, change.inverse, NUMBER(falling)));
    return true;
}

static term end_under(const struct integrand *in, term inverse, term end)
{
    return in_lowest_terms(in->search, in->region,
                           term_replace(in->search->terms, inverse, in->x, end));
}

int read_scale(const struct integrand *in, term w, term *origin, term *rate)
{
    struct terms *terms = in->search->terms;
    term slope = slope_of(in->inside, w, in->x);
    term bend = slope_of(in->inside, slope, in->x);
    bool linear = bend == terms->zero;
    if (term_contains(bend, in->x) || slope == terms->zero)
        return 0;
    term lead = factored(in->region, linear ? slope : bend);
    *origin = simplified(
        in->region, NEG(DIV(term_replace(terms, linear ? w : slope, in->x, terms->zero), lead)));
    lead = is_shown(in->search, in->region, LESS(terms->zero, lead)) ? lead : NEG(lead);
    if (!is_shown(in->search, in->region, LESS(terms->zero, lead)))
        return 0;
    *rate = linear ? factored(in->region, lead)
                   : CALL(SQRT, factored(in->region, DIV(lead, NUMBER(2))));
    return linear ? 1 : 2;
}

bool move_for_bell(const struct integrand *in, struct move *move)
{
    struct terms *terms = in->search->terms;
    struct term_list calls = subterms(in->search, in->f, TERM_BIT(TERM_CALL));
    term exponent = terms->zero;
    for (size_t i = 0; i < calls.count; i++)
        exponent = CALLS(calls.items[i], EXP) ? ADD(exponent, calls.items[i]->arg[0]) : exponent;
    term origin = NULL;
    term rate = NULL;
    return read_scale(in, exponent, &origin, &rate) == 2 && rate->variables &&
           move_for_scale(in, origin, rate, move);
}

bool move_for_scale(const struct integrand *in, term origin, term rate, struct move *move)
{
    struct terms *terms = in->search->terms;
    term inverse = MUL(rate, SUB(in->x, origin));
    return is_shown(in->search, in->region, LESS(terms->zero, rate)) &&
           move_for_change(
               in,
               (struct change){ADD(origin, DIV(in->x, rate)), inverse,
                               term_is_infinite(in->lo) ? in->lo : end_under(in, inverse, in->lo),
                               term_is_infinite(in->hi) ? in->hi : end_under(in, inverse, in->hi)},
               move);
}

bool move_for_pieces(const struct integrand *in, struct move *move)
{
    term f = in->f;
    if (!first_open_piece(in->search, in->inside, &f)) {
        *move = move_of(RULE_INSIDE, TERMS(in->integral, in->x, f));
        return f != in->f;
    }
    const struct move *next = next_move(in->search, in->region, in->integral);
    *move = next ? *next : (struct move){0};
    return next && next->rule == RULE_SPLIT;
}

bool is_regular_at(const struct integrand *in, term t, term end)
{
    struct terms *terms = in->search->terms;
    return !term_is_infinite(end) &&
           is_shown(in->search, in->region,
                    term_replace(terms, smoothness_of(terms, t, in->x), in->x, end));
}

struct move move_for_primitive(const struct integrand *in, term primitive)
{
    struct terms *terms = in->search->terms;
    long marks = (is_regular_at(in, primitive, in->lo) ? 0 : RANGE_OPEN_LOW) |
                 (is_regular_at(in, primitive, in->hi) ? 0 : RANGE_OPEN_HIGH);
    return move_of(RULE_ANTIDERIVATIVE, TERMS(in->integral, in->x, primitive, NUMBER(marks)));
}

/* v = x^p, on a range that starts at zero. */
static bool by_power(const struct integrand *in, term p, struct move *move)
{
    struct terms *terms = in->search->terms;
    term x = in->x;
    bool endless = term_is_infinite(in->hi);
    return (is_positive(in->region, p) || (endless && is_positive(in->region, NEG(p)))) &&
           move_for_change(
               in,
               (struct change){POW(x, DIV(terms->one, p)), POW(x, p), terms->zero,
                               endless || in->hi == terms->one ? in->hi : POW(in->hi, p)},
               move);
}

/* v = exp(-k x), for a positive k. */
static bool by_exponential(const struct integrand *in, term k, struct move *move)
{
    struct terms *terms = in->search->terms;
    k = is_positive(in->region, k) ? k : NEG(k);
    term inverse = CALL(EXP, NEG(MUL(k, in->x)));
    return move_for_change(
        in,
        (struct change){NEG(DIV(CALL(LOG, in->x), k)), inverse,
                        term_is_infinite(in->hi) ? terms->zero : end_under(in, inverse, in->hi),
                        term_is_infinite(in->lo) ? ENDLESS : end_under(in, inverse, in->lo)},
        move);
}

/* v = the root of a linear term that rises. */
static bool by_root(const struct integrand *in, term w, struct move *move)
{
    struct terms *terms = in->search->terms;
    term rate = slope_of(in->inside, w, in->x);
    term inverse = CALL(SQRT, w);
    if (term_contains(rate, in->x) || !is_positive(in->region, rate) || term_is_infinite(in->lo))
        return false;
    term map = DIV(SUB(SQUARE(in->x), end_under(in, w, terms->zero)), rate);
    return move_for_change(
        in,
        (struct change){map, inverse, end_under(in, inverse, in->lo),
                        term_is_infinite(in->hi) ? in->hi : end_under(in, inverse, in->hi)},
        move);
}

/* The change that makes an inner term linear, or takes its root to infinity. */
static bool by_inner_term(const struct integrand *in, term w, struct move *move)
{
    struct terms *terms = in->search->terms;
    term x = in->x;
    term slope = slope_of(in->inside, w, x);
    if (slope == terms->zero)
        return false;
    term origin = NULL;
    term rate = NULL;
    if (read_scale(in, w, &origin, &rate) == 2 && rate->variables)
        return move_for_scale(in, origin, rate, move);
    if (!term_contains(slope, x) && term_contains(in->f, CALL(EXP, w)))
        return term_is_infinite(in->lo) && by_exponential(in, slope, move);
    if (!term_contains(slope, x)) {
        term c = DIV(end_under(in, w, terms->zero), slope);
        return in->lo == terms->zero && term_is_infinite(in->hi) && is_positive(in->region, c) &&
               move_for_change(in,
                               (struct change){DIV(MUL(c, x), SUB(terms->one, x)),
                                               DIV(x, ADD(x, c)), terms->zero, terms->one},
                               move);
    }
    if (normal_form(region_algebra(in->inside), slope).count > 1)
        return false;
    term bend = simplified(in->inside, DIV(slope_of(in->inside, slope, x), slope));
    if (!term_contains(bend, x))
        return by_exponential(in, bend, move);
    term p = simplified(in->inside, ADD(terms->one, MUL(x, bend)));
    return in->lo == terms->zero && !term_contains(p, x) && by_power(in, p, move);
}

static bool by_logarithm(const struct integrand *in, struct move *move)
{
    struct terms *terms = in->search->terms;
    term x = in->x;
    if (!term_contains(simplified(in->inside, in->f), CALL(LOG, x)))
        return false;
    if (in->lo == terms->zero && in->hi == terms->one)
        return move_for_change(
            in, (struct change){CALL(EXP, NEG(x)), NEG(CALL(LOG, x)), terms->zero, ENDLESS}, move);
    bool whole = in->lo == terms->zero;
    return term_is_infinite(in->hi) && !term_is_infinite(in->lo) &&
           (whole ? term_contains(in->f, CALL(LOG, x)) : is_positive(in->region, in->lo)) &&
           move_for_change(in,
                           (struct change){CALL(EXP, x), CALL(LOG, x),
                                           whole ? NEG(ENDLESS) : CALL(LOG, in->lo), ENDLESS},
                           move);
}

/* A range of quarter turns is cut into those, and each is brought to the first. There, v = sin^2 x
 * takes powers of the sine and cosine to a beta integral. */
static size_t by_quarter_turns(const struct integrand *in, struct move moves[2])
{
    struct terms *terms = in->search->terms;
    term x = in->x;
    term quarter = DIV(PI, NUMBER(2));
    long from = 0;
    long to = 0;
    if ((!term_contains(in->f, CALL(SIN, x)) && !term_contains(in->f, CALL(COS, x))) ||
        term_is_infinite(in->lo) || term_is_infinite(in->hi) ||
        !term_to_long(simplified(in->region, DIV(in->lo, quarter)), &from) ||
        !term_to_long(simplified(in->region, DIV(in->hi, quarter)), &to) || to <= from ||
        to - from > 4)
        return 0;
    if (to - from > 1) {
        *moves =
            move_of(RULE_SPLIT,
                    TERMS(in->integral, DIV(MUL(NUMBER(from + (to - from) / 2), PI), NUMBER(2))));
        return 1;
    }
    struct change mirror = {SUB(in->hi, x), SUB(in->hi, x), terms->zero, quarter};
    if (in->lo != terms->zero || in->hi != quarter)
        return move_for_change(
            in,
            from % 2 ? mirror
                     : (struct change){ADD(in->lo, x), SUB(x, in->lo), terms->zero, quarter},
            moves);
    size_t count = !term_contains(in->f, CALL(SIN, x)) && move_for_change(in, mirror, moves);
    return count + move_for_change(in,
                                   (struct change){CALL(ASIN, CALL(SQRT, x)), SQUARE(CALL(SIN, x)),
                                                   terms->zero, terms->one},
                                   moves + count);
}

/* v = erfinv(w), for a linear w that runs over all of (-1, 1). */
static bool by_quantile(const struct integrand *in, struct move *move)
{
    struct terms *terms = in->search->terms;
    struct term_list calls = subterms(in->search, in->f, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < calls.count && !term_is_infinite(in->lo) && !term_is_infinite(in->hi);
         i++) {
        term t = calls.items[i];
        term w = t->arg[0];
        if (t->function != function_named("erfinv") || !term_contains(w, in->x))
            continue;
        term rate = slope_of(in->inside, w, in->x);
        if (rate->kind != TERM_NUMBER || rate == terms->zero)
            continue;
        term ends[2];
        for (unsigned upper = 0; upper < 2; upper++) {
            term end = upper == (literal_sign(rate) > 0) ? in->hi : in->lo;
            term at = end_under(in, w, end);
            ends[upper] = APPLY(ABS, at) != terms->one ? term_replace(terms, t, in->x, end)
                          : upper                      ? ENDLESS
                                                       : NEG(ENDLESS);
        }
        term map = DIV(SUB(CALL(ERF, in->x), end_under(in, w, terms->zero)), rate);
        term v = fresh_variable(in->search, in->inside, "quantile", false);
        term f = term_replace(
            terms, term_replace(terms, term_replace(terms, in->f, t, v), in->x, map), v, in->x);
        f = MUL(f, DIV(term_derivative(terms, CALL(ERF, in->x), in->x), APPLY(ABS, rate)));
        *move =
            move_of(RULE_CHANGE,
                    TERMS(in->integral, head_over(terms, TERM_INTEGRAL, in->x, ends[0], ends[1], f),
                          in->x, map, t, NUMBER(literal_sign(rate) < 0)));
        return true;
    }
    return false;
}

static bool to_standard_range(const struct integrand *in, struct move *move)
{
    struct terms *terms = in->search->terms;
    if (term_is_infinite(in->lo) || (in->hi == terms->zero && in->lo->variables)) {
        *move = term_is_infinite(in->hi)
                    ? move_of(RULE_SPLIT, TERMS(in->integral, terms->zero))
                    : move_of(RULE_SHIFT, TERMS(in->integral, in->hi, NUMBER(-1), in->x));
        return true;
    }
    term length = term_is_infinite(in->hi) ? terms->one : SUB(in->hi, in->lo);
    return (in->lo != terms->zero || length != terms->one) &&
           move_for_scale(in, in->lo, DIV(terms->one, length), move);
}

size_t standard_changes(const struct integrand *in, struct move moves[MOST_CHANGES])
{
    struct terms *terms = in->search->terms;
    struct term_list inner = inner_terms(in);
    if (by_quantile(in, moves))
        return 1;
    size_t count = by_quarter_turns(in, moves);
    count = count ? count : to_standard_range(in, moves);
    for (size_t i = 0; i < 2 * inner.count && count + 2 < MOST_CHANGES; i++) {
        term w = inner.items[i % inner.count];
        bool fresh = i < inner.count
                         ? by_inner_term(in, w, &moves[count])
                         : term_contains(in->f, CALL(SQRT, w)) && by_root(in, w, &moves[count]);
        for (size_t j = 0; fresh && j < count; j++)
            fresh = moves[j].arg[1] != moves[count].arg[1];
        count += fresh;
    }
    count += by_logarithm(in, &moves[count]);
    /* On a bounded range, the logarithms of a rational function need no limit. */
    if (term_is_infinite(in->lo) || !term_is_infinite(in->hi) ||
        !rational_antiderivative(in->search, in->inside, in->f, in->x))
        return count;
    term inverse = DIV(terms->one, in->x);
    if (count)
        moves[count] = moves[0];
    moves[0] = move_of(RULE_SPLIT, TERMS(in->integral, terms->one));
    if (is_positive(in->region, in->lo))
        move_for_change(in, (struct change){inverse, inverse, terms->zero, DIV(terms->one, in->lo)},
                        moves);
    return count + 1;
}
