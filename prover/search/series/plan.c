#include "search/series/plan.h"

#include "checker/exact/normal.h"
#include "checker/exact/trigonometry.h"
#include "search/engine/strategies.h"
#include "search/identities/equation.h"

#include <string.h>

enum { LONGEST_SHIFT = 3, DEEPEST_PARTS = 4 };

struct planner {
    const struct summand *s;
    struct terms *terms;
    struct field *field;
    struct plan *plan;
    unsigned depth;
};

static bool add_summand(struct planner *p, term f);

static term shifted(const struct planner *p, term t, long h)
{
    struct terms *terms = p->terms;
    return at_index(p->s, t, term_minus(terms, p->s->k, NUMBER(-h)));
}

static bool add_primitive(struct planner *p, term primitive)
{
    p->plan->primitive = term_binary(p->terms, TERM_ADD, p->plan->primitive, primitive);
    return true;
}

/* The factor of degree one in the index, over its leading coefficient; or false. */
static bool monic_linear(struct field *field, mpoly factor, struct ratio *u)
{
    struct ratio linear = ratio_of(field, factor);
    if (ratio_degree(field, linear) != 1)
        return false;
    *u = ratio_divide(field, linear, ratio_coefficient(field, linear, 1));
    return true;
}

/* Of 1/u^order, where u is the index plus a constant. */
static term polygamma_primitive(const struct planner *p, term u, long order)
{
    struct terms *terms = p->terms;
    bool mirrored = likely_signs(p->s->search, p->s->inside, u) == MAY_BE_NEGATIVE;
    term n = NUMBER(order - 1);
    term x = simplified(p->s->inside, mirrored ? SUB(terms->one, u) : u);
    return MUL(DIV(POW(NUMBER(mirrored ? 1 : -1), n), CALL(GAMMA, NUMBER(order))),
               term_call(terms, FUNCTION(POLYGAMMA), n, x));
}

static bool add_series(struct planner *p, struct known_series series, struct ratio weight)
{
    if (ratio_is_zero(p->field, weight))
        return true;
    if (p->plan->count + 1 == MOST_PARTS)
        return false;
    series.coefficient = ratio_term(p->field, weight);
    p->plan->series[p->plan->count++] = series;
    return true;
}

/* Whether the factor is a multiple of k^2 + c. */
static bool is_even_quadratic(const struct planner *p, mpoly factor, struct ratio *monic, term *c)
{
    struct field *field = p->field;
    struct ratio q = ratio_of(field, factor);
    if (ratio_degree(field, q) != 2 || !ratio_is_zero(field, ratio_coefficient(field, q, 1)))
        return false;
    *monic = ratio_divide(field, q, ratio_coefficient(field, q, 2));
    *c = ratio_term(field, ratio_coefficient(field, *monic, 0));
    return true;
}

/* What does not telescope is left to the simple fractions. */
static bool add_rational(struct planner *p, struct ratio f)
{
    struct terms *terms = p->terms;
    struct field *field = p->field;
    struct irreducibles poles = irreducibles_of(field, f.below);
    struct ratio fractions[MOST_SIMILAR];
    term primitives[MOST_SIMILAR];
    size_t count = 0;
    for (size_t i = 0; i < poles.count; i++) {
        struct ratio u;
        for (long order = 1; order <= poles.powers[i] && count < MOST_SIMILAR &&
                             monic_linear(field, poles.factors[i], &u);
             order++) {
            fractions[count] = ratio_power(field, u, -order);
            primitives[count++] = polygamma_primitive(p, ratio_term(field, u), order);
        }
    }
    size_t linear = count;
    for (size_t i = 0; i < poles.count && count < MOST_SIMILAR && term_is_infinite(p->s->hi); i++)
        if (is_even_quadratic(p, poles.factors[i], &fractions[count], &primitives[count])) {
            fractions[count] = ratio_power(field, fractions[count], -1);
            count++;
        }
    struct decomposition found;
    struct piece piece = {f, terms->one};
    if (gosper(field, piece, NULL, 0, &found))
        count = 0;
    else if (!gosper(field, piece, fractions, count, &found))
        return false;
    for (size_t i = 0; i < count; i++)
        if (i < linear)
            add_primitive(p, piece_term(field, (struct piece){found.weights[i], primitives[i]}));
        else if (!add_series(p, (struct known_series){"coth_series", {primitives[i]}, 1, 0, NULL},
                             found.weights[i]))
            return false;
    return add_primitive(p, piece_term(field, found.primitive));
}

/* The exponential series over k + a, for each simple pole, is an incomplete gamma function. */
static size_t add_gamma_integrals(struct planner *p, struct piece f, struct known_series *series,
                                  struct ratio *multiples, size_t count)
{
    struct field *field = p->field;
    struct irreducibles poles = irreducibles_of(field, f.factor.below);
    struct ratio u;
    for (size_t i = 0;
         i < poles.count && count < MOST_SIMILAR && !strcmp(series->row, "exponential_moments");
         i++)
        if (monic_linear(field, poles.factors[i], &u)) {
            term a = ratio_term(field, ratio_coefficient(field, u, 0));
            series[count] = (struct known_series){
                "gamma_integral_series",
                {simplified(p->s->goal.region, term_unary(p->terms, TERM_NEG, series->values[0])),
                 a},
                2,
                0,
                NULL};
            multiples[count++] = ratio_divide(field, multiples[0], u);
        }
    return count;
}

/* A primitive of zero needs no limit, so that is tried first. */
static bool add_hypergeometric(struct planner *p, struct piece f)
{
    struct field *field = p->field;
    struct known_series series[MOST_SIMILAR];
    struct ratio multiples[MOST_SIMILAR];
    size_t count =
        p->s->hi->kind == TERM_INFINITY ? series_like(p->s, field, f.kernel, series, multiples) : 0;
    struct decomposition found;
    if (!(count && linear_combination(field, f, multiples, count, &found)) &&
        !gosper(field, f, multiples, count, &found)) {
        size_t more = count ? add_gamma_integrals(p, f, series, multiples, count) : count;
        if (more == count || !gosper(field, f, multiples, more, &found))
            return false;
        count = more;
    }
    for (size_t i = 0; i < count; i++)
        if (!add_series(p, series[i], found.weights[i]))
            return false;
    return add_primitive(p, piece_term(field, found.primitive));
}

/* The logarithm of something linear comes from that of gamma. */
static bool add_logarithm(struct planner *p, struct piece f)
{
    struct terms *terms = p->terms;
    struct field *field = p->field;
    struct ratio linear;
    if (!CALLS(f.kernel, LOG) || ratio_degree(field, f.factor) ||
        ratio_has_poles(field, f.factor) || !ratio_read(field, f.kernel->arg[0], &linear) ||
        ratio_degree(field, linear) != 1 || ratio_has_poles(field, linear))
        return false;
    term slope = ratio_term(field, ratio_coefficient(field, linear, 1));
    bool falls = !(region_signs(p->s->goal.region, slope) & MAY_BE_POSITIVE);
    term u = DIV(f.kernel->arg[0], slope);
    term logarithm =
        CALL(LOG, CALL(GAMMA, simplified(p->s->inside, falls ? SUB(terms->one, u) : u)));
    f.kernel = ADD(MUL(p->s->k, CALL(LOG, falls ? NEG(slope) : slope)),
                   falls ? NEG(logarithm) : logarithm);
    return add_primitive(p, piece_term(field, f));
}

/* Summation by parts, for a kernel whose differences are simpler. */
static bool add_by_parts(struct planner *p, struct piece f)
{
    struct terms *terms = p->terms;
    struct field *field = p->field;
    struct term_list calls = subterms(p->s->search, f.kernel, TERM_BIT(TERM_CALL));
    term g = NULL;
    for (size_t i = 0; i < calls.count; i++)
        if (CALLS(calls.items[i], POLYGAMMA) && term_contains(calls.items[i], p->s->k))
            g = calls.items[i];
    struct decomposition found;
    struct piece rest = {f.factor, g ? generic_form(field, DIV(f.kernel, g)) : NULL};
    if (!g || p->depth == DEEPEST_PARTS)
        return false;
    if (rest.kernel == g) /* a square */
        g = f.kernel, rest.kernel = terms->one;
    if (!gosper(field, rest, NULL, 0, &found))
        return false;
    term primitive = piece_term(field, found.primitive);
    term step = generic_form(field, SUB(shifted(p, g, 1), g));
    p->depth++;
    bool good = add_summand(p, NEG(MUL(shifted(p, primitive, 1), step)));
    p->depth--;
    return good && add_primitive(p, MUL(primitive, g));
}

/* By parts, for a polynomial times g = r^k cos(a k + b). Since g(k + 1) + r^2 g(k - 1) is
 * 2 r cos(a) g(k), g is the difference of a combination of two of its values. */
static bool add_wave(struct planner *p, struct piece f)
{
    struct terms *terms = p->terms;
    struct field *field = p->field;
    struct term_list calls = subterms(p->s->search, f.kernel, TERM_BIT(TERM_CALL));
    term wave = NULL;
    for (size_t i = 0; i < calls.count; i++)
        if ((CALLS(calls.items[i], SIN) || CALLS(calls.items[i], COS)) &&
            term_contains(calls.items[i], p->s->k))
            wave = calls.items[i];
    if (!wave || ratio_has_poles(field, f.factor) || ratio_degree(field, f.factor) > DEEPEST_PARTS)
        return false;
    term size = generic_form(field, DIV(f.kernel, wave));
    term r = generic_form(field, DIV(shifted(p, size, 1), size));
    term a = generic_form(field, SUB(shifted(p, wave->arg[0], 1), wave->arg[0]));
    if (term_contains(ADD(r, a), p->s->k))
        return false;
    term divisor = r == terms->one
                       ? MUL(NUMBER(4), SQUARE(CALL(SIN, DIV(a, NUMBER(2)))))
                       : ADD(SUB(terms->one, MUL(MUL(NUMBER(2), r), CALL(COS, a))), SQUARE(r));
    for (term g = f.kernel; !ratio_is_zero(field, f.factor) && !field->overflow;
         g = shifted(p, g, 1)) {
        g = DIV(SUB(MUL(SQUARE(r), shifted(p, g, -1)), g), divisor);
        add_primitive(p, piece_term(field, (struct piece){f.factor, g}));
        f.factor = ratio_subtract(field, f.factor, ratio_shift(field, f.factor, 1));
    }
    return true;
}

/* Moves a piece onto another whose kernel is its own at an earlier index. */
static void gather_shifts(struct planner *p, struct pieces *all)
{
    struct field *field = p->field;
    for (size_t at = 0; at < all->count * all->count; at++) {
        struct piece *from = &all->items[at / all->count];
        struct piece *to = &all->items[at % all->count];
        struct ratio q;
        for (long h = 1; h <= LONGEST_SHIFT && from != to && !ratio_is_zero(field, from->factor) &&
                         !ratio_is_zero(field, to->factor);
             h++) {
            if (!quotient_of(field, shifted(p, from->kernel, -h), to->kernel, &q))
                continue;
            struct piece moved = {ratio_multiply(field, ratio_shift(field, from->factor, -h), q),
                                  to->kernel};
            for (long i = 0; i < h; i++)
                add_primitive(p, shifted(p, piece_term(field, moved), i));
            to->factor = ratio_add(field, to->factor, moved.factor);
            from->factor = field->zero;
        }
    }
}

static bool add_summand(struct planner *p, term f)
{
    struct pieces all;
    bool good = pieces_of(p->field, f, &all);
    if (good)
        gather_shifts(p, &all);
    for (size_t i = 0; good && i < all.count; i++) {
        struct piece piece = all.items[i];
        struct ratio q;
        if (ratio_is_zero(p->field, piece.factor))
            continue;
        good = quotient_of(p->field, piece.kernel, p->terms->one, &q)
                   ? add_rational(p, ratio_multiply(p->field, piece.factor, q))
                   : add_hypergeometric(p, piece) || add_logarithm(p, piece) ||
                         add_by_parts(p, piece) || add_wave(p, piece);
    }
    return good && !p->field->overflow;
}

/* f with each logarithm of a rational function written by its factors. */
static term with_plain_logarithms(const struct summand *s, struct field *field, term f)
{
    struct terms *terms = s->terms;
    struct term_list calls = subterms(s->search, f, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < calls.count; i++) {
        struct ratio u;
        term t = calls.items[i];
        if (!CALLS(t, LOG) || !term_contains(t, s->k) || !ratio_read(field, t->arg[0], &u))
            continue;
        term sum = terms->zero;
        for (long power = 1; power >= -1; power -= 2) {
            struct irreducibles all = irreducibles_of(field, power > 0 ? u.above : u.below);
            sum = ADD(sum, MUL(NUMBER(power), CALL(LOG, APPLY(ABS, all.constant))));
            for (size_t j = 0; j < all.count; j++) {
                term factor = ratio_term(field, ratio_of(field, all.factors[j]));
                if (likely_signs(s->search, s->inside, factor) == MAY_BE_NEGATIVE)
                    factor = NEG(factor);
                sum = ADD(sum, MUL(NUMBER(power * all.powers[j]), CALL(LOG, factor)));
            }
        }
        f = term_replace(terms, f, t, sum);
    }
    return f;
}

static bool plan_from(const struct summand *s, term f, struct plan *plan)
{
    struct field field;
    field_init(&field, s->search, s->inside, s->k);
    *plan = (struct plan){.primitive = s->terms->zero};
    bool good = add_summand(&(struct planner){s, s->terms, &field, plan, 0},
                            with_plain_logarithms(s, &field, f));
    field_clear(&field);
    return good;
}

bool plan_sum(const struct summand *s, struct plan *plan)
{
    if (!s->lo->integer || (!s->hi->integer && s->hi->kind != TERM_INFINITY))
        return false;
    struct algebra *algebra = region_algebra(s->inside);
    struct polynomial form = polynomial_linearise(algebra, normal_form(algebra, s->f));
    term normal = algebra->overflow ? s->f : polynomial_term(algebra, form);
    algebra->overflow = false;
    return (normal != s->terms->zero && plan_from(s, s->f, plan)) || plan_from(s, normal, plan);
}
