#include "checker/exact/power.h"

#include "checker/exact/normal.h"
#include "checker/term/build.h"

enum { LARGEST_TRIAL_DIVISOR = 200 };

struct factors {
    struct factor *items;
    size_t count;
};

static void push(struct algebra *algebra, struct factors *list, term atom, term exponent)
{
    ARENA_PUSH(algebra->arena, list->items, list->count, ((struct factor){atom, exponent}));
}

/* p, which is not zero, as one monomial: its content times an atom for the rest. */
static struct factors as_product(struct algebra *algebra, struct polynomial p, term *coefficient)
{
    struct factors list = {0};
    struct monomial content = {0};
    if (p.count > 1)
        p = polynomial_primitive(algebra, p, &content);
    for (size_t i = 0; i < content.count; i++)
        push(algebra, &list, content.factors[i].atom, content.factors[i].exponent);
    *coefficient = p.count ? p.items->coefficient : algebra->terms->zero;
    if (p.count > 1)
        push(algebra, &list, polynomial_base(algebra, polynomial_monic(algebra, p)),
             algebra->terms->one);
    for (size_t i = 0; p.count == 1 && i < p.items->count; i++)
        push(algebra, &list, p.items->factors[i].atom, p.items->factors[i].exponent);
    return list;
}

static void push_primes(struct algebra *algebra, struct factors *list, mpz_srcptr n, long sign)
{
    struct terms *terms = algebra->terms;
    mpq_t rest;
    mpq_init(rest);
    mpz_abs(mpq_numref(rest), n);
    for (long d = 2; d <= LARGEST_TRIAL_DIVISOR && mpq_cmp_ui(rest, 1, 1) > 0; d++)
        if (mpz_divisible_ui_p(mpq_numref(rest), (unsigned long)d)) {
            term prime = NUMBER(d);

            mp_bitcnt_t times =
                mpz_remove(mpq_numref(rest), mpq_numref(rest), mpq_numref(prime->number));
            push(algebra, list, prime, NUMBER(sign * (long)times));
        }
    for (; mpq_cmp_ui(rest, 1, 1) > 0 && mpz_perfect_square_p(mpq_numref(rest)); sign *= 2)
        mpz_sqrt(mpq_numref(rest), mpq_numref(rest));
    if (mpq_cmp_ui(rest, 1, 1) > 0)
        push(algebra, list, term_number(terms, rest), NUMBER(sign));
    mpq_clear(rest);
}

static struct polynomial opened(struct algebra *algebra, term atom)
{
    const struct polynomial *base = base_polynomial(algebra, atom);
    return base ? *base : polynomial_atom(algebra, atom);
}

static unsigned factor_signs(struct algebra *algebra, struct factor f, bool nonzero)
{
    unsigned signs = normal_signs(algebra, opened(algebra, f.atom));
    if (!f.exponent->integer)
        signs &= ~(unsigned)MAY_BE_NEGATIVE;
    return nonzero || literal_sign(f.exponent) < 0 ? signs & ~(unsigned)MAY_BE_ZERO : signs;
}

static bool is_odd(term exponent)
{
    return exponent->integer && mpz_odd_p(mpq_numref(exponent->number));
}

static bool has_either_sign(unsigned signs)
{
    return (signs & MAY_BE_NEGATIVE) && (signs & MAY_BE_POSITIVE);
}

/* Writes p, which is not negative, as a product of powers of atoms that are not negative.
 * A factor that may vanish says nothing of the sign of the others, so it is set apart only if their
 * signs are known too. */
static struct factors nonnegative_factors(struct algebra *algebra, struct polynomial p,
                                          bool nonzero)
{
    struct terms *terms = algebra->terms;
    term coefficient = NULL;
    struct factors product = as_product(algebra, p, &coefficient);
    bool negative = literal_sign(coefficient) < 0;
    bool all_known = true;
    unsigned *signs = ARENA_NEW(algebra->arena, unsigned, product.count);
    for (size_t i = 0; i < product.count; i++) {
        signs[i] = factor_signs(algebra, product.items[i], nonzero);
        if (is_odd(product.items[i].exponent)) {
            all_known &= !has_either_sign(signs[i]);
            negative ^= (signs[i] & MAY_BE_NEGATIVE) != 0;
        }
    }
    all_known &= !negative;

    struct factors result = {0};
    struct factors rest = {0};
    negative = literal_sign(coefficient) < 0;
    push_primes(algebra, &result, mpq_numref(coefficient->number), 1);
    push_primes(algebra, &result, mpq_denref(coefficient->number), -1);
    for (size_t i = 0; i < product.count; i++) {
        struct factor f = product.items[i];
        bool unknown = has_either_sign(signs[i]);
        if ((unknown && is_odd(f.exponent)) || (!all_known && (signs[i] & MAY_BE_ZERO))) {
            push(algebra, &rest, f.atom, f.exponent);
            continue;
        }
        if (unknown) {
            f.atom = APPLY(ABS, f.atom);
        } else if (signs[i] & MAY_BE_NEGATIVE) {
            f.atom = polynomial_base(
                algebra, polynomial_scale(algebra, opened(algebra, f.atom), NUMBER(-1)));
            negative ^= is_odd(f.exponent);
        }
        push(algebra, &result, f.atom, f.exponent);
    }
    if (rest.count) {
        struct polynomial others =
            polynomial_product(algebra, NUMBER(negative ? -1 : 1), rest.items, rest.count);
        push(algebra, &result, polynomial_base(algebra, others), terms->one);
    }
    algebra->overflow |= coefficient == terms->zero || (negative && !rest.count);
    return result;
}

struct polynomial polynomial_power(struct algebra *algebra, struct polynomial p, term number)
{
    struct terms *terms = algebra->terms;
    if (p.count != 1 && number->integer && literal_sign(number) >= 0)
        return polynomial_natural_power(algebra, p, number);
    if (!p.count) {
        algebra->overflow |= literal_sign(number) < 0;
        return p;
    }
    term coefficient = terms->one;
    struct factors list = number->integer
                              ? as_product(algebra, p, &coefficient)
                              : nonnegative_factors(algebra, p, literal_sign(number) < 0);
    coefficient = POW(coefficient, number);
    algebra->overflow |= coefficient->kind != TERM_NUMBER;
    for (size_t i = 0; i < list.count; i++) {
        list.items[i].exponent = MUL(list.items[i].exponent, number);
        algebra->overflow |= list.items[i].exponent->kind != TERM_NUMBER;
    }
    return algebra->overflow ? p : polynomial_product(algebra, coefficient, list.items, list.count);
}

struct polynomial polynomial_divide(struct algebra *algebra, struct polynomial a,
                                    struct polynomial b)
{
    term minus_one = term_integer(algebra->terms, -1);
    return polynomial_multiply(algebra, a, polynomial_power(algebra, b, minus_one));
}

struct polynomial polynomial_abs(struct algebra *algebra, struct polynomial p)
{
    struct terms *terms = algebra->terms;
    unsigned signs = normal_signs(algebra, p);
    if (!has_either_sign(signs))
        return signs & MAY_BE_NEGATIVE ? polynomial_scale(algebra, p, NUMBER(-1)) : p;
    term coefficient = NULL;
    struct factors list = as_product(algebra, p, &coefficient);
    term sign = terms->one;
    for (size_t i = 0; i < list.count; i++) {
        signs = factor_signs(algebra, list.items[i], false);
        if (has_either_sign(signs))
            list.items[i].atom = APPLY(ABS, list.items[i].atom);
        else if ((signs & MAY_BE_NEGATIVE) && is_odd(list.items[i].exponent))
            sign = NEG(sign);
    }
    return polynomial_product(algebra, MUL(sign, APPLY(ABS, coefficient)), list.items, list.count);
}

struct polynomial polynomial_exp(struct algebra *algebra, struct polynomial p)
{
    struct terms *terms = algebra->terms;
    struct polynomial powers = polynomial_constant(algebra, terms->one);
    struct factors list = {0};
    for (size_t i = 0; i < p.count; i++) {
        struct polynomial unit = polynomial_monic(algebra, polynomial_item(p, i));
        term atom = polynomial_sole_atom(algebra, unit);
        if (atom && CALLS(atom, LOG)) {
            struct polynomial base = normal_form(algebra, atom->arg[0]);
            powers = polynomial_multiply(algebra, powers,
                                         polynomial_power(algebra, base, p.items[i].coefficient));
        } else {
            push(algebra, &list, CALL(EXP, polynomial_term(algebra, unit)), p.items[i].coefficient);
        }
    }
    return polynomial_multiply(algebra, powers,
                               polynomial_product(algebra, terms->one, list.items, list.count));
}

struct polynomial polynomial_log(struct algebra *algebra, struct polynomial p)
{
    struct terms *terms = algebra->terms;
    struct polynomial sum = {0};
    struct factors list = nonnegative_factors(algebra, p, true);
    for (size_t i = 0; i < list.count && !algebra->overflow; i++) {
        term atom = list.items[i].atom;
        struct polynomial logarithm = CALLS(atom, EXP) ? normal_form(algebra, atom->arg[0])
                                                       : polynomial_atom(algebra, CALL(LOG, atom));
        sum = polynomial_add(algebra, sum,
                             polynomial_scale(algebra, logarithm, list.items[i].exponent));
    }
    return sum;
}

struct polynomial polynomial_raise(struct algebra *algebra, struct polynomial base,
                                   struct polynomial exponent)
{
    struct terms *terms = algebra->terms;
    term number = polynomial_number(algebra, exponent);
    if (number)
        return polynomial_power(algebra, base, number);
    if (!base.count && normal_signs(algebra, exponent) == MAY_BE_POSITIVE)
        return base;
    unsigned signs = normal_signs(algebra, base);
    if (signs == MAY_BE_POSITIVE)
        return polynomial_exp(
            algebra, polynomial_multiply(algebra, exponent, polynomial_log(algebra, base)));
    if (signs == MAY_BE_NEGATIVE && polynomial_number(algebra, base) != NUMBER(-1)) {
        struct polynomial size = polynomial_scale(algebra, base, NUMBER(-1));
        struct polynomial sign =
            polynomial_raise(algebra, polynomial_constant(algebra, NUMBER(-1)), exponent);
        struct polynomial logarithm = polynomial_log(algebra, size);
        return polynomial_multiply(
            algebra, sign,
            polynomial_exp(algebra, polynomial_multiply(algebra, exponent, logarithm)));
    }
    /* b^(y + n) = b^y b^n for an integer n and b != 0. Here a negative b is -1, whose powers need
     * an integer exponent, and depend only on the parity of each of its integer parts. */
    term shift = signs & MAY_BE_ZERO
                     ? terms->zero
                     : APPLY(FLOOR, polynomial_coefficient(algebra, exponent, NULL));
    exponent = polynomial_subtract(algebra, exponent, polynomial_constant(algebra, shift));
    struct polynomial kept = {0};
    struct polynomial whole = polynomial_power(algebra, base, shift);
    for (size_t i = 0; i < exponent.count; i++) {
        struct polynomial part = polynomial_item(exponent, i);
        term unit = polynomial_term(algebra, polynomial_monic(algebra, part));
        if (signs != MAY_BE_NEGATIVE || !unit->integer || !part.items->coefficient->integer)
            kept = polynomial_add(algebra, kept, part);
        else if (is_odd(part.items->coefficient))
            whole = polynomial_multiply(algebra, whole,
                                        polynomial_atom(algebra, POW(NUMBER(-1), unit)));
    }
    term atom = POW(polynomial_term(algebra, base), polynomial_term(algebra, kept));
    return polynomial_multiply(algebra, polynomial_atom(algebra, atom), whole);
}
