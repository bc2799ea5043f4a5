/* Integrates rational functions by partial fractions. Coefficients may have parameters; FLINT
 * factors the divisors that have none. */
#include "search/parametric/parametric.h"

#include "checker/arith/flint.h"
#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"

#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly_factor.h>

enum { HIGHEST_DEGREE = 24, MOST_MONOMIALS = 40, OPERATION_FUEL = 10 };

/* A polynomial in x, from the constant up. */
struct dense {
    int degree;
    term c[HIGHEST_DEGREE + 1];
};

/* The divisors are monic, distinct, and of degree 1 or 2. */
struct fraction {
    struct search *search;
    struct region *region;
    struct terms *terms;
    term x;
    struct dense numerator, divisors[HIGHEST_DEGREE];
    long times[HIGHEST_DEGREE], degree;
    size_t count;
};

static term simple(const struct fraction *f, term t)
{
    spend(f->search, OPERATION_FUEL);
    return simplified(f->region, t);
}

static term coefficient(const struct fraction *f, const struct dense *p, int i)
{
    return i <= p->degree ? p->c[i] : f->terms->zero;
}

static term written(const struct fraction *f, const struct dense *p)
{
    struct terms *terms = f->terms;
    term sum = terms->zero;
    for (int i = p->degree; i >= 0; i--)
        sum = p->c[i] == terms->zero ? sum : ADD(sum, MUL(p->c[i], POW(f->x, NUMBER(i))));
    return sum;
}

static bool read_dense(const struct fraction *f, term t, struct dense *dense)
{
    struct terms *terms = f->terms;
    struct polynomial p = normal_form(region_algebra(f->region), t);
    dense->degree = 0;
    for (int i = 0; i <= HIGHEST_DEGREE; i++)
        dense->c[i] = terms->zero;
    for (size_t i = 0; i < p.count; i++) {
        term c = p.items[i].coefficient;
        long n = 0;
        for (size_t j = 0; j < p.items[i].count; j++) {
            struct factor factor = p.items[i].factors[j];
            if (!term_contains(factor.atom, f->x))
                c = MUL(c, POW(factor.atom, factor.exponent));
            else if (factor.atom != f->x || !term_to_long(factor.exponent, &n) || n < 0 ||
                     n > HIGHEST_DEGREE)
                return false;
        }
        dense->c[n] = ADD(dense->c[n], c);
        dense->degree = n > dense->degree ? (int)n : dense->degree;
    }
    return true;
}

/* Returns the quotient by a monic q, and leaves the remainder in p. */
static struct dense divide(const struct fraction *f, struct dense *p, const struct dense *q)
{
    struct terms *terms = f->terms;
    struct dense quotient = {p->degree < q->degree ? -1 : p->degree - q->degree, {0}};
    for (int i = quotient.degree; i >= 0; i--, p->degree--) {
        quotient.c[i] = p->c[p->degree];
        for (int j = 0; j < q->degree; j++)
            p->c[i + j] = simple(f, SUB(p->c[i + j], MUL(quotient.c[i], q->c[j])));
    }
    return quotient;
}

/* Divides the fraction by q^times, for a q of degree 1 or 2. */
static bool add_divisor(struct fraction *f, struct dense q, long times, term *scale)
{
    struct terms *terms = f->terms;
    term lead = q.c[q.degree];
    f->degree += times * q.degree;
    if (q.degree > 2 || f->degree > HIGHEST_DEGREE ||
        (signs_by_factors(f->region, lead) & MAY_BE_ZERO))
        return false;
    *scale = DIV(*scale, POW(lead, NUMBER(times)));
    for (int i = 0; i <= q.degree; i++)
        q.c[i] = simple(f, DIV(q.c[i], lead));
    size_t at = 0;
    while (at < f->count && written(f, &f->divisors[at]) != written(f, &q))
        at++;
    f->divisors[at] = q;
    f->times[at] += times;
    f->count += at == f->count;
    return true;
}

static term of_integer(struct terms *terms, const fmpz_t n)
{
    mpq_t value;
    mpq_init(value);
    fmpz_get_mpz(mpq_numref(value), n);
    term t = term_number(terms, value);
    mpq_clear(value);
    return t;
}

static bool add_factors(struct fraction *f, struct dense q, long times, term *scale)
{
    struct terms *terms = f->terms;
    for (int i = 0; i <= q.degree; i++)
        if (q.c[i]->kind != TERM_NUMBER)
            return add_divisor(f, q, times, scale);
    fmpq_poly_t rational;
    fmpz_poly_t integral;
    fmpz_poly_factor_t factors;
    fmpq_t c;
    fmpq_init(c);
    fmpq_poly_init(rational);
    fmpz_poly_init(integral);
    fmpz_poly_factor_init(factors);
    for (int i = 0; i <= q.degree; i++) {
        fmpq_set_mpq(c, q.c[i]->number);
        fmpq_poly_set_coeff_fmpq(rational, i, c);
    }
    fmpq_poly_get_numerator(integral, rational);
    fmpz_poly_factor(factors, integral);
    term content =
        DIV(of_integer(terms, &factors->c), of_integer(terms, fmpq_poly_denref(rational)));
    *scale = DIV(*scale, POW(content, NUMBER(times)));
    bool added = true;
    for (slong i = 0; added && i < factors->num; i++) {
        struct dense factor = {(int)fmpz_poly_degree(factors->p + i), {0}};
        for (int j = 0; j <= factor.degree; j++)
            factor.c[j] = of_integer(terms, factors->p[i].coeffs + j);
        added = add_divisor(f, factor, times * factors->exp[i], scale);
    }
    fmpz_poly_factor_clear(factors);
    fmpz_poly_clear(integral);
    fmpq_poly_clear(rational);
    fmpq_clear(c);
    return added;
}

static bool read_fraction(struct fraction *f, const struct monomial *m, term *scale)
{
    struct terms *terms = f->terms;
    term numerator = terms->one;
    *scale = m->coefficient;
    for (size_t i = 0; i < m->count; i++) {
        struct factor factor = m->factors[i];
        struct dense q;
        long n = 0;
        if (!term_contains(factor.atom, f->x))
            *scale = MUL(*scale, POW(factor.atom, factor.exponent));
        else if (literal_sign(factor.exponent) > 0)
            numerator = MUL(numerator, POW(factor.atom, factor.exponent));
        else if (!term_to_long(factor.exponent, &n) || n < -HIGHEST_DEGREE ||
                 !read_dense(f, factor.atom, &q) || !add_factors(f, q, -n, scale))
            return false;
    }
    return read_dense(f, numerator, &f->numerator);
}

/* Of u'/u^n. */
static term of_power(const struct fraction *f, term u, long n)
{
    struct terms *terms = f->terms;
    if (n > 1)
        return DIV(POW(u, NUMBER(1 - n)), NUMBER(1 - n));
    bool positive = region_signs(f->region, u) & MAY_BE_POSITIVE;
    return CALL(LOG, positive ? u : NEG(u));
}

/* Of 1/q^n for a quadratic q, or NULL. */
static term of_reciprocal(const struct fraction *f, const struct dense *q, long n)
{
    struct terms *terms = f->terms;
    term gap = simple(f, SUB(MUL(NUMBER(4), q->c[0]), SQUARE(q->c[1])));
    term slope = ADD(MUL(NUMBER(2), f->x), q->c[1]);
    if (n > 1) {
        term lower = of_reciprocal(f, q, n - 1);
        return lower ? DIV(ADD(DIV(slope, POW(written(f, q), NUMBER(n - 1))),
                               MUL(NUMBER(4 * n - 6), lower)),
                           MUL(NUMBER(n - 1), gap))
                     : NULL;
    }
    unsigned signs = is_shown(f->search, f->region, LESS(terms->zero, gap))   ? MAY_BE_POSITIVE
                     : is_shown(f->search, f->region, LESS(gap, terms->zero)) ? MAY_BE_NEGATIVE
                                                                              : ANY_SIGN;
    term root = square_root_of(f->search, f->region, signs == MAY_BE_POSITIVE ? gap : NEG(gap));
    if (signs == MAY_BE_POSITIVE)
        return DIV(MUL(NUMBER(2), CALL(ATAN, DIV(slope, root))), root);
    return signs == MAY_BE_NEGATIVE
               ? DIV(SUB(of_power(f, SUB(slope, root), 1), of_power(f, ADD(slope, root), 1)), root)
               : NULL;
}

/* Takes (a x + b)/q^n out of the fraction, for its last divisor q^n, and integrates that. */
static term of_last_pole(struct fraction *f)
{
    struct terms *terms = f->terms;
    const struct dense *q = &f->divisors[f->count - 1];
    long n = f->times[f->count - 1]--;
    term others = terms->one;
    for (size_t i = 0; i + 1 < f->count; i++)
        others = MUL(others, POW(written(f, &f->divisors[i]), NUMBER(f->times[i])));
    f->count -= n == 1;
    struct dense r = f->numerator;
    struct dense s;
    if (!read_dense(f, others, &s))
        return NULL;
    divide(f, &r, q);
    divide(f, &s, q);
    /* Modulo q, s times its conjugate is free of x. */
    term r0 = coefficient(f, &r, 0);
    term r1 = coefficient(f, &r, 1);
    term s1 = coefficient(f, &s, 1);
    term conjugate = s1 == terms->zero ? terms->one : SUB(s.c[0], MUL(s1, q->c[1]));
    term norm = simple(f, ADD(MUL(s.c[0], conjugate), MUL(SQUARE(s1), q->c[0])));
    if (!is_shown(f->search, f->region, UNEQUAL(norm, terms->zero)))
        return NULL;
    term a = simple(f, DIV(SUB(MUL(r1, ADD(conjugate, MUL(s1, q->c[1]))), MUL(r0, s1)), norm));
    term b = simple(f, DIV(ADD(MUL(r0, conjugate), MUL(MUL(r1, s1), q->c[0])), norm));
    if (!read_dense(f, SUB(written(f, &f->numerator), MUL(ADD(MUL(a, f->x), b), others)), &r))
        return NULL;
    f->numerator = divide(f, &r, q);
    term power = of_power(f, written(f, q), n);
    if (q->degree == 1)
        return MUL(b, power);
    term rest = of_reciprocal(f, q, n);
    term half = DIV(a, NUMBER(2));
    return rest ? ADD(MUL(half, power), MUL(SUB(b, MUL(half, q->c[1])), rest)) : NULL;
}

static term of_fraction(struct fraction *f)
{
    struct terms *terms = f->terms;
    term sum = terms->zero;
    while (f->count) {
        term part = spend(f->search, 0) ? of_last_pole(f) : NULL;
        if (!part)
            return NULL;
        sum = ADD(sum, part);
    }
    for (int i = 0; i <= f->numerator.degree; i++)
        sum = ADD(sum, DIV(MUL(f->numerator.c[i], POW(f->x, NUMBER(i + 1))), NUMBER(i + 1)));
    return sum;
}

term rational_antiderivative(struct search *search, struct region *region, term f, term x)
{
    struct terms *terms = search->terms;
    struct polynomial p = normal_form(region_algebra(region), f);
    term sum = p.count <= MOST_MONOMIALS ? terms->zero : NULL;
    for (size_t i = 0; sum && i < p.count; i++) {
        struct fraction fraction = {.search = search, region, terms, x};
        term scale = NULL;
        term part = read_fraction(&fraction, &p.items[i], &scale) ? of_fraction(&fraction) : NULL;
        sum = part ? ADD(sum, MUL(scale, part)) : NULL;
    }
    return sum ? simplified(region, sum) : NULL;
}
