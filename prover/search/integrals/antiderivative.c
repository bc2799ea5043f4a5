/* Integrates normal forms monomial by monomial. The kernel checks the result by differentiation. */
#include "search/integrals/closed_form.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/exact/power.h"
#include "checker/exact/trigonometry.h"

enum { HIGHEST_DEGREE = 40, MOST_MONOMIALS = 400, DEEPEST_REDUCTION = 120, MONOMIAL_FUEL = 20 };

struct integration {
    struct search *search;
    struct terms *terms;
    struct region *region;
    struct algebra *algebra;
    term x;
    unsigned depth;
};

/* A monomial is constant * x^power * exp(exponent) * other^times, with at most one other atom. */
struct shape {
    term constant, power, exponent, other, times;
};

static term integrate(struct integration *in, term f);

static term simple(const struct integration *in, term t)
{
    return normal_term(in->algebra, t);
}

static term slope(const struct integration *in, term t)
{
    return simple(in, term_derivative(in->terms, t, in->x));
}

static bool is_fixed(const struct integration *in, term t)
{
    return !term_contains(t, in->x);
}

unsigned signs_by_factors(struct region *region, term t)
{
    struct algebra *algebra = region_algebra(region);
    struct polynomial p = normal_form(algebra, t);
    unsigned whole = normal_signs(algebra, p);
    if (p.count < 2 || !(whole & MAY_BE_ZERO))
        return whole;
    struct monomial content;
    bool outer = algebra->overflow;
    algebra->overflow = false;
    unsigned rest = normal_signs(algebra, polynomial_primitive(algebra, p, &content));
    unsigned factor = normal_signs(algebra, (struct polynomial){1, &content});
    bool known = !algebra->overflow && (factor == MAY_BE_POSITIVE || factor == MAY_BE_NEGATIVE);
    algebra->overflow = outer;
    return !known ? whole : whole & (factor == MAY_BE_POSITIVE ? rest : signs_mirrored(rest));
}

static unsigned signs(const struct integration *in, term t)
{
    return signs_by_factors(in->region, t);
}

/* a + b * integral of f, or NULL. */
static term plus_integral(struct integration *in, term a, term b, term f)
{
    struct terms *terms = in->terms;
    term rest = a && b != terms->zero ? integrate(in, f) : terms->zero;
    return a && rest ? ADD(a, MUL(b, rest)) : NULL;
}

static bool read_shape(const struct integration *in, const struct monomial *m, struct shape *shape)
{
    struct terms *terms = in->terms;
    *shape = (struct shape){m->coefficient, terms->zero, terms->zero, NULL, NULL};
    for (size_t i = 0; i < m->count; i++) {
        struct factor f = m->factors[i];
        term of_log =
            CALLS(f.atom, EXP) ? simple(in, DIV(f.atom->arg[0], CALL(LOG, in->x))) : in->x;
        if (is_fixed(in, f.atom)) {
            shape->constant = MUL(shape->constant, POW(f.atom, f.exponent));
        } else if (f.atom == in->x || is_fixed(in, of_log)) {
            shape->power =
                ADD(shape->power, MUL(f.exponent, f.atom == in->x ? terms->one : of_log));
        } else if (CALLS(f.atom, EXP)) {
            shape->exponent = ADD(shape->exponent, MUL(f.exponent, f.atom->arg[0]));
        } else if (!shape->other) {
            shape->other = f.atom;
            shape->times = f.exponent;
        } else {
            return false;
        }
    }
    return true;
}

static term logarithm_of_size(const struct integration *in, term u)
{
    struct terms *terms = in->terms;
    return CALL(LOG, signs(in, u) & MAY_BE_POSITIVE ? u : NEG(u));
}

/* Of u^power, where u is linear. */
static term of_power(const struct integration *in, term u, term power)
{
    struct terms *terms = in->terms;
    term next = simple(in, ADD(power, terms->one));
    term rate = slope(in, u);
    if (signs(in, rate) & MAY_BE_ZERO)
        return NULL;
    if (next == terms->zero)
        return DIV(logarithm_of_size(in, u), rate);
    return signs(in, next) & MAY_BE_ZERO ? NULL : DIV(POW(u, next), MUL(next, rate));
}

/* Of x^n g', by parts. */
static term by_parts(struct integration *in, term n, term g)
{
    struct terms *terms = in->terms;
    return g ? plus_integral(in, MUL(POW(in->x, n), g), NEG(n),
                             MUL(POW(in->x, SUB(n, terms->one)), g))
             : NULL;
}

/* Of x^n exp(E), where E' = b - 2 a x with a > 0. */
static term of_gaussian(struct integration *in, term n, term exponent)
{
    struct terms *terms = in->terms;
    term x = in->x;
    term a = simple(in, DIV(slope(in, slope(in, exponent)), NUMBER(-2)));
    term b = term_replace(terms, slope(in, exponent), x, terms->zero);
    if (!is_fixed(in, a) || signs(in, a) != MAY_BE_POSITIVE)
        return NULL;
    term centre = simple(in, DIV(b, MUL(NUMBER(2), a)));
    if (n == terms->zero)
        return MUL(MUL(CALL(EXP, simple(in, term_replace(terms, exponent, x, centre))),
                       DIV(CALL(SQRT, DIV(PI, a)), NUMBER(2))),
                   CALL(ERF, MUL(CALL(SQRT, a), SUB(x, centre))));
    term lower = MUL(POW(x, SUB(n, terms->one)), CALL(EXP, exponent));
    term twice = MUL(NUMBER(2), a);
    term result = plus_integral(in, NEG(DIV(lower, twice)), centre, lower);
    return plus_integral(in, result, n == terms->one ? terms->zero : DIV(SUB(n, terms->one), twice),
                         DIV(lower, x));
}

/* Of exp(E) w, where E is linear and w is 1, or the sine or cosine of something linear. */
static term of_wave(const struct integration *in, term exponent, term wave)
{
    struct terms *terms = in->terms;
    term a = slope(in, exponent);
    term w = wave ? slope(in, wave->arg[0]) : terms->zero;
    if (wave && a == terms->zero && is_fixed(in, w) && !(signs(in, w) & MAY_BE_ZERO))
        return DIV(MUL(CALL(EXP, exponent),
                       CALLS(wave, SIN) ? NEG(CALL(COS, wave->arg[0])) : CALL(SIN, wave->arg[0])),
                   w);
    term size = simple(in, ADD(SQUARE(a), SQUARE(w)));
    if (!is_fixed(in, size) || (signs(in, a) & signs(in, wave ? size : a) & MAY_BE_ZERO))
        return NULL;
    term grown = CALL(EXP, exponent);
    return wave ? DIV(MUL(grown, SUB(MUL(a, wave), slope(in, wave))), size) : DIV(grown, a);
}

/* Of q^(halves/2), from the next power towards -1/2. */
static term by_reduction(struct integration *in, term q, term a, term gap, long halves)
{
    struct terms *terms = in->terms;
    term times = FRACTION(halves, 2);
    term rate = slope(in, q);
    term other = ADD(times, NUMBER(halves < 0 ? 1 : -1));
    term below = halves < 0 ? MUL(NEG(other), gap) : MUL(NUMBER(2 * (halves + 1)), a);
    term factor = halves < 0 ? MUL(NUMBER(-2 * (halves + 3)), a) : MUL(times, gap);
    return plus_integral(in, DIV(MUL(rate, POW(q, halves < 0 ? other : times)), below),
                         simple(in, DIV(factor, below)), POW(q, other));
}

/* Of q^times, where q = a x^2 + b x + c and gap = 4 a c - b^2 > 0. A whole or half power is reduced
 * to -1, -1/2 or -3/2. */
static term of_quadratic(struct integration *in, term q, term a, term gap, term times)
{
    struct terms *terms = in->terms;
    term twice = MUL(NUMBER(2), times);
    term rate = slope(in, q);
    term scaled = DIV(rate, CALL(SQRT, gap));
    long halves = 0;
    if (!term_to_long(twice, &halves) || (halves % 2 && signs(in, a) != MAY_BE_POSITIVE))
        return NULL;
    if (halves == -2)
        return DIV(MUL(NUMBER(2), CALL(ATAN, scaled)), CALL(SQRT, gap));
    if (halves == -1)
        return DIV(term_call(terms, function_named("asinh"), NULL, scaled), CALL(SQRT, a));
    return by_reduction(in, q, a, gap, halves);
}

/* Likewise for a half power, where q has real roots. */
static term of_root(struct integration *in, term q, term a, term gap, term times)
{
    struct terms *terms = in->terms;
    term rate = slope(in, q);
    long halves = 0;
    if (!term_to_long(MUL(NUMBER(2), times), &halves))
        return NULL;
    if (halves != -1)
        return by_reduction(in, q, a, gap, halves);
    if (signs(in, a) == MAY_BE_NEGATIVE)
        return DIV(CALL(ASIN, DIV(NEG(rate), CALL(SQRT, NEG(gap)))), CALL(SQRT, NEG(a)));
    term side = NUMBER(signs(in, rate) & MAY_BE_POSITIVE ? 1 : -1);
    term root = MUL(NUMBER(2), MUL(CALL(SQRT, a), CALL(SQRT, q)));
    return DIV(MUL(side, CALL(LOG, ADD(MUL(side, rate), root))), CALL(SQRT, a));
}

/* Of x^n q^times, where q is a polynomial of degree 1, or of degree 2 without real roots. */
static term of_base(struct integration *in, term n, term q, term times)
{
    struct terms *terms = in->terms;
    term x = in->x;
    term a = simple(in, DIV(slope(in, slope(in, q)), NUMBER(2)));
    term b = term_replace(terms, slope(in, q), x, terms->zero);
    term c = term_replace(terms, q, x, terms->zero);
    term lower = MUL(POW(x, SUB(n, terms->one)), POW(q, times));
    if (!is_fixed(in, a) || (signs(in, a == terms->zero ? b : a) & MAY_BE_ZERO))
        return NULL;
    if (a == terms->zero && n == terms->zero)
        return of_power(in, q, times);
    if (a == terms->zero) /* x = (q - c)/b */
        return plus_integral(
            in,
            plus_integral(in, terms->zero, DIV(terms->one, b),
                          MUL(POW(x, SUB(n, terms->one)), POW(q, ADD(times, terms->one)))),
            NEG(DIV(c, b)), lower);
    term next = ADD(times, terms->one);
    if (n == terms->one) /* x = (q' - b)/(2a) */
        return plus_integral(
            in,
            DIV(next == terms->zero ? logarithm_of_size(in, q) : DIV(POW(q, next), next),
                MUL(NUMBER(2), a)),
            simple(in, NEG(DIV(b, MUL(NUMBER(2), a)))), lower);
    if (n != terms->zero) /* x^2 = (q - b x - c)/a */
        return integrate(in, DIV(MUL(POW(x, SUB(n, NUMBER(2))),
                                     SUB(POW(q, next), MUL(ADD(MUL(b, x), c), POW(q, times)))),
                                 a));
    term gap = simple(in, SUB(MUL(NUMBER(4), MUL(a, c)), SQUARE(b)));
    if (signs(in, gap) == MAY_BE_NEGATIVE && !times->integer)
        return of_root(in, q, a, gap, times);
    return signs(in, gap) == MAY_BE_POSITIVE ? of_quadratic(in, q, a, gap, times) : NULL;
}

static term of_shape(struct integration *in, struct shape s)
{
    struct terms *terms = in->terms;
    long n = 0;
    bool natural = term_to_long(s.power, &n) && n >= 0 && n <= HIGHEST_DEGREE;
    bool plain = s.exponent == terms->zero;
    if (plain && !s.other)
        return of_power(in, in->x, s.power);
    if (plain && s.other == CALL(LOG, in->x) && s.power == NUMBER(-1))
        return s.times == NUMBER(-1)
                   ? logarithm_of_size(in, s.other)
                   : DIV(POW(s.other, ADD(s.times, terms->one)), ADD(s.times, terms->one));
    if (plain && (CALLS(s.other, LOG) || CALLS(s.other, ATAN) || CALLS(s.other, ERF)) &&
        s.times->integer && literal_sign(s.times) > 0) {
        term g = of_power(in, in->x, s.power);
        term rest = POW(s.other, s.times);
        return g ? plus_integral(in, MUL(g, rest), NUMBER(-1), MUL(g, slope(in, rest))) : NULL;
    }
    if (!natural)
        return NULL;
    if (plain && base_polynomial(in->algebra, s.other))
        return of_base(in, s.power, s.other, s.times);
    if (!s.other && !is_fixed(in, slope(in, s.exponent)))
        return of_gaussian(in, s.power, s.exponent);
    if (s.other && ((!CALLS(s.other, SIN) && !CALLS(s.other, COS)) || s.times != terms->one))
        return NULL;
    return by_parts(in, s.power, of_wave(in, s.exponent, s.other));
}

static term integrate(struct integration *in, term f)
{
    struct terms *terms = in->terms;
    struct polynomial p = polynomial_linearise(in->algebra, normal_form(in->algebra, f));
    if (in->algebra->overflow || p.count > MOST_MONOMIALS || in->depth == DEEPEST_REDUCTION)
        return in->algebra->overflow = false, NULL;
    term sum = terms->zero;
    in->depth++;
    for (size_t i = 0; sum && i < p.count; i++) {
        struct shape shape;
        term part = spend(in->search, MONOMIAL_FUEL) && read_shape(in, &p.items[i], &shape)
                        ? of_shape(in, shape)
                        : NULL;
        sum = part ? ADD(sum, MUL(shape.constant, part)) : NULL;
    }
    in->depth--;
    return sum;
}

term antiderivative(struct search *search, struct region *region, term f, term x)
{
    struct integration in = {search, search->terms, region, region_algebra(region), x, 0};
    term primitive = integrate(&in, f);
    return primitive ? simple(&in, primitive) : NULL;
}

/* For k^n r^k, a multiple of k^n r^k or k^(n+1) leaves a difference of lower degree. */
term antidifference(struct search *search, struct region *region, term f, term k)
{
    struct terms *terms = search->terms;
    struct integration in = {search, terms, region, region_algebra(region), k, 0};
    term next = ADD(k, terms->one);
    term sum = terms->zero;
    for (unsigned turn = 0; turn < MOST_MONOMIALS && spend(search, MONOMIAL_FUEL); turn++) {
        term rest = SUB(f, SUB(term_replace(terms, sum, k, next), sum));
        if (normal_is_zero(in.algebra, rest))
            return simple(&in, sum);
        struct polynomial p = normal_form(in.algebra, rest);
        struct shape top = {0};
        for (size_t i = 0; i < p.count; i++) {
            struct shape s;
            if (!read_shape(&in, &p.items[i], &s) || !s.power->integer ||
                s.power->kind != TERM_NUMBER || literal_sign(s.power) < 0)
                return NULL;
            top = !i || LESS(top.power, s.power) == terms->truth ? s : top;
        }
        term geometric =
            MUL(CALL(EXP, top.exponent), top.other ? POW(top.other, top.times) : terms->one);
        term excess =
            simple(&in, SUB(DIV(term_replace(terms, geometric, k, next), geometric), terms->one));
        if (!is_fixed(&in, excess) || (excess != terms->zero && (signs(&in, excess) & MAY_BE_ZERO)))
            return NULL;
        /* Fractions in a parameter do not cancel term by term, so the degree would never fall. */
        if (excess->variables && top.power != terms->zero)
            return NULL;
        term degree = excess == terms->zero ? ADD(top.power, terms->one) : top.power;
        sum = ADD(sum, DIV(MUL(MUL(top.constant, geometric), POW(k, degree)),
                           excess == terms->zero ? degree : excess));
    }
    return NULL;
}
