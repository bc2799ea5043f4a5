#include "checker/exact/trigonometry.h"

#include "checker/exact/normal.h"
#include "checker/term/build.h"

enum { TWELFTHS_IN_A_TURN = 24, HIGHEST_WAVE_POWER = 64, MOST_WAVES = 256 };

/* sin(k*pi/12) */
static struct polynomial sine_of_twelfths(struct algebra *algebra, unsigned long k)
{
    struct terms *terms = algebra->terms;
    k %= TWELFTHS_IN_A_TURN;
    unsigned long half = k % 12;
    term root2 = CALL(SQRT, NUMBER(2));
    term root6 = CALL(SQRT, NUMBER(6));
    term quadruple[] = {terms->zero,
                        SUB(root6, root2),
                        NUMBER(2),
                        CALL(SQRT, NUMBER(8)),
                        CALL(SQRT, NUMBER(12)),
                        ADD(root6, root2),
                        NUMBER(4)};
    return normal_form(algebra,
                       DIV(quadruple[half > 6 ? 12 - half : half], NUMBER(k < 12 ? 4 : -4)));
}

static struct polynomial plain_wave(struct algebra *algebra, const struct function *function,
                                    struct polynomial angle)
{
    struct terms *terms = algebra->terms;
    term sign = NUMBER(angle.count && literal_sign(angle.items->coefficient) < 0 ? -1 : 1);
    term u = polynomial_term(algebra, polynomial_scale(algebra, angle, sign));
    term x = u->arg[0];
    struct polynomial wave;
    if (CALLS(u, ASIN))
        wave = normal_form(algebra,
                           function == FUNCTION(SIN) ? x : CALL(SQRT, SUB(terms->one, SQUARE(x))));
    else if (CALLS(u, ATAN))
        wave = normal_form(algebra, DIV(function == FUNCTION(SIN) ? x : terms->one,
                                        CALL(SQRT, ADD(terms->one, SQUARE(x)))));
    else
        wave = polynomial_atom(algebra, term_call(terms, function, NULL, u));
    return function == FUNCTION(SIN) ? polynomial_scale(algebra, wave, sign) : wave;
}

static struct polynomial without_whole_turns(struct algebra *algebra, struct polynomial angle)
{
    struct terms *terms = algebra->terms;
    struct polynomial rest = angle;
    for (size_t i = 0; i < angle.count; i++)
        for (size_t j = 0; j < angle.items[i].count; j++) {
            if (angle.items[i].factors[j].atom != PI ||
                angle.items[i].factors[j].exponent != terms->one)
                continue;
            struct polynomial turns = polynomial_scale(
                algebra, monomial_without(algebra, &angle.items[i], j), FRACTION(1, 2));
            if (polynomial_term(algebra, turns)->integer)
                rest = polynomial_subtract(algebra, rest, polynomial_item(angle, i));
        }
    return rest;
}

struct polynomial polynomial_wave(struct algebra *algebra, const struct function *function,
                                  struct polynomial angle)
{
    struct terms *terms = algebra->terms;
    angle = without_whole_turns(algebra, angle);
    term turns = polynomial_coefficient(algebra, angle, PI);
    term twelfths = MUL(turns, NUMBER(12));
    if (turns == terms->zero || twelfths->kind != TERM_NUMBER || !twelfths->integer)
        return plain_wave(algebra, function, angle);

    /* sin(r + c) = sin r cos c + cos r sin c, and cos u = sin(u + pi/2). */
    unsigned long k = mpz_fdiv_ui(mpq_numref(twelfths->number), TWELFTHS_IN_A_TURN) +
                      (function == FUNCTION(COS) ? 6 : 0);
    struct polynomial r = polynomial_subtract(algebra, angle, normal_form(algebra, MUL(turns, PI)));
    return polynomial_add(algebra,
                          polynomial_multiply(algebra, plain_wave(algebra, FUNCTION(SIN), r),
                                              sine_of_twelfths(algebra, k + 6)),
                          polynomial_multiply(algebra, plain_wave(algebra, FUNCTION(COS), r),
                                              sine_of_twelfths(algebra, k)));
}

static bool is_wave(struct factor f, long *power)
{
    return (CALLS(f.atom, SIN) || CALLS(f.atom, COS)) && term_to_long(f.exponent, power) &&
           *power > 0 && *power <= HIGHEST_WAVE_POWER;
}

static struct polynomial product_of_waves(struct algebra *algebra, term a, term b)
{
    struct terms *terms = algebra->terms;
    if (CALLS(a, COS) && CALLS(b, SIN))
        return product_of_waves(algebra, b, a);
    const struct function *function = a->function == b->function ? FUNCTION(COS) : FUNCTION(SIN);
    term of_sum = term_call(terms, function, NULL, ADD(a->arg[0], b->arg[0]));
    term of_difference = term_call(terms, function, NULL, SUB(a->arg[0], b->arg[0]));
    term twice = CALLS(b, SIN) ? SUB(of_difference, of_sum) : ADD(of_difference, of_sum);
    return normal_form(algebra, DIV(twice, NUMBER(2)));
}

static struct polynomial times_wave(struct algebra *algebra, struct polynomial p, term wave)
{
    struct polynomial sum = {0};
    for (size_t i = 0; i < p.count && !algebra->overflow; i++) {
        const struct monomial *m = &p.items[i];
        size_t at = 0;
        long power = 0;
        while (at < m->count && !(is_wave(m->factors[at], &power) && power == 1))
            at++;
        struct polynomial part =
            at == m->count
                ? polynomial_multiply(algebra, polynomial_item(p, i),
                                      polynomial_atom(algebra, wave))
                : polynomial_multiply(algebra, monomial_without(algebra, m, at),
                                      product_of_waves(algebra, m->factors[at].atom, wave));
        sum = polynomial_add(algebra, sum, part);
        algebra->overflow |= sum.count > MOST_WAVES;
    }
    return sum;
}

struct polynomial polynomial_linearise(struct algebra *algebra, struct polynomial p)
{
    algebra->overflow |= p.count > MOST_WAVES && terms_stopped(algebra->terms);
    if (algebra->overflow || algebra->terms->exhausted)
        return algebra->overflow = true, p;
    if (p.count > 1) {
        struct polynomial low = {p.count / 2, p.items};
        struct polynomial high = {p.count - low.count, p.items + low.count};
        low = polynomial_linearise(algebra, low);
        return polynomial_add(algebra, low, polynomial_linearise(algebra, high));
    }
    long power = 0;
    for (size_t at = 0; p.count && at < p.items->count; at++)
        if (is_wave(p.items->factors[at], &power)) {
            struct polynomial rest =
                polynomial_linearise(algebra, monomial_without(algebra, p.items, at));
            for (; power > 0; power--)
                rest = times_wave(algebra, rest, p.items->factors[at].atom);
            return rest;
        }
    return p;
}
