/* Fourier series whose coefficients are a power of the frequency. */
#include "search/series/combination.h"

#include "checker/exact/derivative.h"
#include "search/engine/strategies.h"
#include "search/identities/equation.h"

/* The sum of wave(u x)/u^power, over the positive integers u or the odd ones. */
static const struct fourier {
    const char *row;
    long power;
    bool sine, odd;
} rows[] = {
    {"sawtooth_series", 1, true, false},      {"log_sine_series", 1, false, false},
    {"parabola_series", 2, false, false},     {"cubic_series", 3, true, false},
    {"square_wave_series", 1, true, true},    {"log_tangent_series", 1, false, true},
    {"triangle_wave_series", 2, false, true}, {"odd_cubic_series", 3, true, true},
};

/* coefficient * wave(u x)/u^power */
struct harmonic {
    term coefficient, x;
    bool sine, odd;
};

/* Signs that alternate move x by half the period. */
static void absorb_signs(struct terms *terms, struct harmonic *h)
{
    h->x = ADD(h->x, DIV(PI, NUMBER(1 + h->odd)));
    if (h->odd && h->sine)
        h->coefficient = NEG(h->coefficient);
    h->sine ^= h->odd;
}

static struct result by_row(const struct summand *s, struct harmonic h, const char *row)
{
    struct terms *terms = s->terms;
    struct result result = by_sign_of(s->search, s->goal, h.x, true, prove);
    if (!(region_signs(s->goal.region, h.x) & MAY_BE_POSITIVE)) {
        h.x = NEG(h.x);
        h.coefficient = h.sine ? NEG(h.coefficient) : h.coefficient;
    }
    term room = SUB(MUL(NUMBER(2 - h.odd), PI), h.x);
    if (result.kind == RESULT_NOT_APPLICABLE && holds_for(s, AT_MOST(terms->zero, room)))
        result = by_sign_of(s->search, s->goal, room, true, prove);
    struct combination sum = {0};
    return result.kind == RESULT_NOT_APPLICABLE &&
                   add_classical_sum(s, &sum, h.coefficient, row,
                                     TERMS(simplified(s->goal.region, h.x)))
               ? prove_by_combination(s, &sum)
               : result;
}

static struct result by_wave(const struct summand *s, term wave)
{
    struct terms *terms = s->terms;
    term slope = simplified(s->inside, term_derivative(terms, wave->arg[0], s->k));
    term offset = simplified(s->inside, DIV(at_index(s, wave->arg[0], terms->zero), slope));
    struct summand amplitude = *s;
    amplitude.f = term_replace(terms, s->f, wave, terms->one);
    term ratio = NULL;
    term rest = without_geometric_factor(&amplitude, &ratio);
    if (!rest || term_contains(slope, s->k) || offset->kind != TERM_NUMBER ||
        !MUL(NUMBER(2), offset)->integer)
        return NOT_APPLICABLE;
    term whole = APPLY(FLOOR, offset);
    if (whole != terms->zero)
        return by(s->search, s->goal, RULE_SHIFT, TERMS(s->sum, NEG(whole), terms->one, s->k));
    bool odd = offset != terms->zero;
    term u = odd ? ADD(MUL(NUMBER(2), s->k), terms->one) : s->k;
    for (const struct fourier *at = rows; at < rows + sizeof rows / sizeof *rows; at++) {
        struct harmonic h = {free_of_index(s, MUL(rest, POW(u, NUMBER(at->power)))),
                             DIV(slope, NUMBER(1 + odd)), CALLS(wave, SIN), odd};
        if (!h.coefficient || at->odd != odd)
            continue;
        struct combination sum = {0};
        if (APPLY(ABS, ratio) != terms->one)
            return at->power == 1 && !odd &&
                           add_classical_sum(s, &sum, h.coefficient,
                                             h.sine ? "damped_sine_series" : "damped_cosine_series",
                                             TERMS(ratio, h.x))
                       ? prove_by_combination(s, &sum)
                       : NOT_APPLICABLE;
        if (ratio != terms->one)
            absorb_signs(terms, &h);
        if (h.sine == at->sine)
            return by_row(s, h, at->row);
    }
    return NOT_APPLICABLE;
}

struct result sum_by_fourier_series(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    struct term_list calls = subterms(s.search, s.f, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < calls.count && s.lo->kind == TERM_NUMBER; i++)
        if ((CALLS(calls.items[i], SIN) || CALLS(calls.items[i], COS)) &&
            term_contains(calls.items[i], s.k))
            return by_wave(&s, calls.items[i]);
    /* The odd powers that alternate are a sine series at a quarter turn. */
    term ratio = NULL;
    term rest = without_geometric_factor(&s, &ratio);
    term c =
        rest && ratio == NUMBER(-1)
            ? free_of_index(&s, MUL(rest, POW(ADD(MUL(NUMBER(2), s.k), terms->one), NUMBER(3))))
            : NULL;
    return c ? by_row(&s, (struct harmonic){c, DIV(PI, NUMBER(2)), true, true}, "odd_cubic_series")
             : NOT_APPLICABLE;
}
