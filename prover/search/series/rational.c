/* Sums of rational functions whose poles are rational, by partial fractions. */
#include "search/series/combination.h"

#include "checker/arith/flint.h"
#include "checker/kernel/theorems.h"
#include "search/integrals/closed_form.h"

#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly_factor.h>
#include <flint/fmpz_poly_q.h>

enum { HIGHEST_DEGREE = 24, LONGEST_SHIFT = 40 };

static bool read_rational(fmpz_poly_q_t out, term t, term k)
{
    fmpz_poly_q_zero(out);
    if (t == k) {
        fmpz_poly_set_coeff_si(out->num, 1, 1);
        return true;
    }
    if (t->kind == TERM_NUMBER) {
        fmpq_t q;
        fmpq_init(q);
        fmpq_set_mpq(q, t->number);
        fmpz_poly_set_fmpz(out->num, fmpq_numref(q));
        fmpz_poly_set_fmpz(out->den, fmpq_denref(q));
        fmpq_clear(q);
        return true;
    }
    long n = 0;
    if (((t->kind < TERM_ADD || t->kind > TERM_POW) && t->kind != TERM_NEG) ||
        !read_rational(out, t->arg[0], k))
        return false;
    if (t->kind == TERM_NEG) {
        fmpz_poly_q_neg(out, out);
        return true;
    }
    if (t->kind == TERM_POW) {
        if (!term_to_long(t->arg[1], &n) || labs(n) > HIGHEST_DEGREE || fmpz_poly_q_is_zero(out))
            return false;
        if (n < 0)
            fmpz_poly_q_inv(out, out);
        fmpz_poly_q_pow(out, out, (ulong)labs(n));
    } else {
        fmpz_poly_q_t b;
        fmpz_poly_q_init(b);
        bool good =
            read_rational(b, t->arg[1], k) && (t->kind != TERM_DIV || !fmpz_poly_q_is_zero(b));
        if (good)
            (t->kind == TERM_ADD   ? fmpz_poly_q_add
             : t->kind == TERM_SUB ? fmpz_poly_q_sub
             : t->kind == TERM_MUL ? fmpz_poly_q_mul
                                   : fmpz_poly_q_div)(out, out, b);
        fmpz_poly_q_clear(b);
        if (!good)
            return false;
    }
    return fmpz_poly_degree(out->num) <= HIGHEST_DEGREE &&
           fmpz_poly_degree(out->den) <= HIGHEST_DEGREE;
}

/* coefficient/(k + shift)^order */
struct fraction {
    term coefficient, shift;
    long order;
};

struct fractions {
    struct fraction items[HIGHEST_DEGREE];
    size_t count;
};

static term number_of(struct terms *terms, const fmpq_t q)
{
    mpq_t value;
    mpq_init(value);
    fmpq_get_mpq(value, q);
    term t = term_number(terms, value);
    mpq_clear(value);
    return t;
}

/* The principal part at the root of a linear factor of the denominator. */
static void add_pole(struct terms *terms, const fmpz_poly_q_t f, const fmpz_poly_t factor,
                     long order, struct fractions *out)
{
    fmpq_t q;
    fmpq_poly_t moved[3];
    fmpq_init(q);
    for (size_t i = 0; i < 3; i++)
        fmpq_poly_init(moved[i]);
    fmpq_set_fmpz_frac(q, factor->coeffs, factor->coeffs + 1);
    term shift = number_of(terms, q);
    fmpq_neg(q, q);
    fmpq_poly_set_fmpq(moved[2], q);
    fmpq_poly_set_coeff_si(moved[2], 1, 1);
    for (size_t i = 0; i < 2; i++) {
        fmpq_poly_set_fmpz_poly(moved[i], i ? f->den : f->num);
        fmpq_poly_compose(moved[i], moved[i], moved[2]);
    }
    fmpq_poly_shift_right(moved[1], moved[1], order);
    fmpq_poly_div_series(moved[2], moved[0], moved[1], order);
    for (long i = 0; i < order; i++) {
        fmpq_poly_get_coeff_fmpq(q, moved[2], i);
        out->items[out->count++] = (struct fraction){number_of(terms, q), shift, order - i};
    }
    fmpq_clear(q);
    for (size_t i = 0; i < 3; i++)
        fmpq_poly_clear(moved[i]);
}

/* False unless f is a proper fraction with linear factors. */
static bool partial_fractions(const struct summand *s, struct fractions *out)
{
    fmpz_poly_q_t f;
    fmpz_poly_factor_t factors;
    fmpz_poly_q_init(f);
    fmpz_poly_factor_init(factors);
    bool good = read_rational(f, s->f, s->k) && !fmpz_poly_q_is_zero(f) &&
                fmpz_poly_degree(f->num) < fmpz_poly_degree(f->den);
    if (good)
        fmpz_poly_factor(factors, f->den);
    for (slong i = 0; good && i < factors->num; i++)
        if ((good = fmpz_poly_degree(factors->p + i) == 1))
            add_pole(s->terms, f, factors->p + i, factors->exp[i], out);
    fmpz_poly_factor_clear(factors);
    fmpz_poly_q_clear(f);
    return good;
}

/* Moves each pole onto the first that lies a whole number away, and returns the primitive of what
 * that changes. */
static term gather_poles(const struct summand *s, struct fractions *f)
{
    struct terms *terms = s->terms;
    term primitive = terms->zero;
    for (size_t i = 0; i < f->count; i++)
        for (size_t j = 0; j < f->count; j++) {
            struct fraction *from = &f->items[i];
            struct fraction *to = &f->items[j];
            long steps = 0;
            if (from->order != to->order || from->coefficient == terms->zero ||
                !term_to_long(SUB(from->shift, to->shift), &steps) || steps <= 0 ||
                steps > LONGEST_SHIFT)
                continue;
            while (steps--)
                primitive = ADD(primitive,
                                DIV(from->coefficient, POW(ADD(s->k, ADD(to->shift, NUMBER(steps))),
                                                           NUMBER(from->order))));
            to->coefficient = ADD(to->coefficient, from->coefficient);
            from->coefficient = terms->zero;
            i = SIZE_MAX; /* the pole that it joined may move on */
            break;
        }
    return primitive;
}

static term polygamma_primitive(const struct summand *s, const struct fraction *f)
{
    struct terms *terms = s->terms;
    term n = NUMBER(f->order - 1);
    term scale = DIV(MUL(f->coefficient, POW(NUMBER(-1), n)), CALL(GAMMA, NUMBER(f->order)));
    return f->coefficient == terms->zero
               ? terms->zero
               : MUL(scale, term_call(terms, FUNCTION(POLYGAMMA), n, ADD(s->k, f->shift)));
}

static term whole_primitive(const struct summand *s, const struct fractions *f, term primitive)
{
    for (size_t i = 0; i < f->count; i++)
        primitive =
            term_binary(s->terms, TERM_ADD, primitive, polygamma_primitive(s, &f->items[i]));
    return primitive;
}

/* Simple poles are paired with the first of them, since their residues add up to zero. */
static bool add_series(const struct summand *s, const struct fractions *f, struct combination *sum)
{
    struct terms *terms = s->terms;
    term first = NULL;
    term residues = terms->zero;
    bool good = true;
    for (const struct fraction *at = f->items; good && at < f->items + f->count; at++) {
        if (at->coefficient == terms->zero)
            continue;
        if (at->order > 1)
            good = add_classical_sum(s, sum, at->coefficient, "hurwitz_series",
                                     TERMS(at->shift, NUMBER(at->order)));
        else if (first)
            good = add_classical_sum(s, sum, at->coefficient, "digamma_series",
                                     TERMS(at->shift, first));
        first = first || at->order > 1 ? first : at->shift;
        residues = at->order > 1 ? residues : ADD(residues, at->coefficient);
    }
    return good && residues == terms->zero;
}

struct result sum_by_partial_fractions(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    struct fractions f = {0};
    struct combination sum = {0};
    if (!s.lo->integer || !partial_fractions(&s, &f))
        return NOT_APPLICABLE;
    term primitive = gather_poles(&s, &f);
    bool telescopes = true;
    for (size_t i = 0; i < f.count; i++)
        telescopes &= f.items[i].coefficient == terms->zero;
    if (telescopes || !term_is_infinite(s.hi)) {
        struct move move =
            move_of(RULE_TELESCOPE, TERMS(s.sum, s.k, whole_primitive(&s, &f, primitive)));
        return prove_by_move(s.search, s.goal, &move);
    }
    if (s.lo != terms->zero)
        return s.lo->variables
                   ? NOT_APPLICABLE
                   : by(s.search, s.goal, RULE_SHIFT, TERMS(s.sum, s.lo, terms->one, s.k));
    bool good = add_series(&s, &f, &sum) &&
                (primitive == terms->zero || add_telescoping_sum(&s, &sum, primitive));
    return good ? prove_by_combination(&s, &sum) : NOT_APPLICABLE;
}
