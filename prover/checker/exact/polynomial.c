#include "checker/exact/polynomial.h"

#include "checker/exact/normal.h"
#include "checker/term/build.h"

#include <stdlib.h>
#include <string.h>

enum { WORTH_A_POLL = 256, LARGEST_PRODUCT = 100000, HIGHEST_EXPANDED_POWER = 200 };

static const struct polynomial nothing = {0};

static term exactly(struct algebra *algebra, enum term_kind kind, term a, term b)
{
    term result = term_binary(algebra->terms, kind, a, b);
    algebra->overflow |= result->kind != TERM_NUMBER || algebra->terms->exhausted;
    return result->kind == TERM_NUMBER ? result : algebra->terms->one;
}

/* By hash, so that the order does not depend on which terms were made first. */
static int compare_factors(const void *left, const void *right)
{
    term a = ((const struct factor *)left)->atom;
    term b = ((const struct factor *)right)->atom;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static int compare_monomials(const struct monomial *a, const struct monomial *b)
{
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        const struct factor *f = &a->factors[i];
        const struct factor *g = &b->factors[i];
        if (f->atom != g->atom)
            return compare_factors(f, g);
        if (f->exponent != g->exponent)
            return mpq_cmp(f->exponent->number, g->exponent->number);
    }
    return (a->count > b->count) - (a->count < b->count);
}

static struct polynomial single(struct algebra *algebra, struct monomial m)
{
    struct monomial *item = ARENA_NEW(algebra->arena, struct monomial, 1);
    *item = m;
    return (struct polynomial){m.coefficient != algebra->terms->zero, item};
}

struct polynomial polynomial_constant(struct algebra *algebra, term number)
{
    return single(algebra, (struct monomial){.coefficient = number});
}

struct polynomial polynomial_atom(struct algebra *algebra, term atom)
{
    if (atom->kind == TERM_NUMBER)
        return polynomial_constant(algebra, atom);
    struct factor *factor = ARENA_NEW(algebra->arena, struct factor, 1);
    *factor = (struct factor){atom, algebra->terms->one};
    return single(algebra, (struct monomial){algebra->terms->one, 1, factor});
}

/* Sorts the factors and joins those of one atom; returns how many are left. */
static size_t gather(struct algebra *algebra, struct factor *factors, size_t count)
{
    if (count > 1)
        qsort(factors, count, sizeof *factors, compare_factors);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct factor f = factors[i];
        while (i + 1 < count && factors[i + 1].atom == f.atom)
            f.exponent = exactly(algebra, TERM_ADD, f.exponent, factors[++i].exponent);
        if (f.exponent != algebra->terms->zero)
            factors[kept++] = f;
    }
    return kept;
}

/* Takes from f the whole power that is a plain polynomial: 2^(3/2) gives 2, |u|^3 gives u^2,
 * and ((-1)^n)^3 gives 1. */
static bool take_whole_power(struct algebra *algebra, struct factor *f, struct polynomial *taken)
{
    struct terms *terms = algebra->terms;
    const struct polynomial *base = base_polynomial(algebra, f->atom);
    bool is_sign = f->atom->kind == TERM_POW && f->atom->arg[0] == NUMBER(-1);
    if (!base && !is_sign && f->atom->kind != TERM_NUMBER && f->atom->kind != TERM_ABS)
        return false;
    term whole = APPLY(FLOOR, f->exponent);
    if (f->atom->kind == TERM_ABS || is_sign)
        whole = MUL(NUMBER(2), APPLY(FLOOR, DIV(whole, NUMBER(2))));
    if (is_sign)
        *taken = polynomial_constant(algebra, terms->one);
    else if (f->atom->kind == TERM_NUMBER)
        *taken = polynomial_constant(algebra, exactly(algebra, TERM_POW, f->atom, whole));
    else if (literal_sign(whole) > 0)
        *taken = polynomial_natural_power(
            algebra, base ? *base : normal_form(algebra, f->atom->arg[0]), whole);
    else
        return false;
    f->exponent = exactly(algebra, TERM_SUB, f->exponent, whole);
    return whole != terms->zero;
}

struct polynomial polynomial_product(struct algebra *algebra, term coefficient,
                                     struct factor *factors, size_t count)
{
    count = gather(algebra, factors, count);
    for (size_t i = 0; i < count && !algebra->overflow; i++) {
        struct polynomial taken;
        if (take_whole_power(algebra, &factors[i], &taken))
            return polynomial_multiply(algebra, taken,
                                       polynomial_product(algebra, coefficient, factors, count));
    }
    return single(algebra, (struct monomial){coefficient, count, factors});
}

struct polynomial polynomial_add(struct algebra *algebra, struct polynomial a, struct polynomial b)
{
    if (!a.count || !b.count)
        return a.count ? a : b;
    struct monomial *items = ARENA_NEW(algebra->arena, struct monomial, a.count + b.count);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        int order = i == a.count   ? 1
                    : j == b.count ? -1
                                   : compare_monomials(&a.items[i], &b.items[j]);
        struct monomial m = order <= 0 ? a.items[i++] : b.items[j++];
        if (order == 0)
            m.coefficient = exactly(algebra, TERM_ADD, m.coefficient, b.items[j++].coefficient);
        if (m.coefficient != algebra->terms->zero)
            items[count++] = m;
    }
    return (struct polynomial){count, items};
}

struct polynomial polynomial_scale(struct algebra *algebra, struct polynomial a, term number)
{
    if (number == algebra->terms->zero)
        return nothing;
    struct monomial *items = ARENA_NEW(algebra->arena, struct monomial, a.count);
    for (size_t i = 0; i < a.count; i++) {
        items[i] = a.items[i];
        items[i].coefficient = exactly(algebra, TERM_MUL, items[i].coefficient, number);
    }
    return (struct polynomial){a.count, items};
}

struct polynomial polynomial_subtract(struct algebra *algebra, struct polynomial a,
                                      struct polynomial b)
{
    term minus_one = term_integer(algebra->terms, -1);
    return polynomial_add(algebra, a, polynomial_scale(algebra, b, minus_one));
}

static struct factor *joined(struct algebra *algebra, const struct monomial *a,
                             const struct monomial *b)
{
    struct factor *factors = ARENA_NEW(algebra->arena, struct factor, a->count + b->count);
    for (size_t i = 0; i < a->count + b->count; i++)
        factors[i] = i < a->count ? a->factors[i] : b->factors[i - a->count];
    return factors;
}

struct polynomial polynomial_multiply(struct algebra *algebra, struct polynomial a,
                                      struct polynomial b)
{
    algebra->overflow |= a.count * b.count > LARGEST_PRODUCT;
    if (!a.count || !b.count || algebra->overflow)
        return nothing;
    if (a.count < b.count)
        return polynomial_multiply(algebra, b, a);
    if (a.count == 1)
        return polynomial_product(
            algebra, exactly(algebra, TERM_MUL, a.items->coefficient, b.items->coefficient),
            joined(algebra, a.items, b.items), a.items->count + b.items->count);
    if (a.count * b.count > WORTH_A_POLL && terms_stopped(algebra->terms))
        algebra->overflow = true;
    struct polynomial low = {a.count / 2, a.items};
    struct polynomial high = {a.count - low.count, a.items + low.count};
    low = polynomial_multiply(algebra, low, b);
    return polynomial_add(algebra, low, polynomial_multiply(algebra, high, b));
}

struct polynomial polynomial_natural_power(struct algebra *algebra, struct polynomial a, term n)
{
    long times = 0;
    algebra->overflow |= !term_to_long(n, &times) || times > HIGHEST_EXPANDED_POWER;
    struct polynomial power = polynomial_constant(algebra, algebra->terms->one);
    for (; times > 0 && !algebra->overflow; times--)
        power = polynomial_multiply(algebra, power, a);
    return power;
}

struct polynomial monomial_without(struct algebra *algebra, const struct monomial *m, size_t skip)
{
    struct monomial before = {.count = skip, .factors = m->factors};
    struct monomial after = {.count = m->count - skip - 1, .factors = m->factors + skip + 1};
    return single(
        algebra, (struct monomial){m->coefficient, m->count - 1, joined(algebra, &before, &after)});
}

term polynomial_number(const struct algebra *algebra, struct polynomial p)
{
    if (!p.count)
        return algebra->terms->zero;
    return p.count == 1 && !p.items->count ? p.items->coefficient : NULL;
}

term polynomial_coefficient(const struct algebra *algebra, struct polynomial p, term atom)
{
    struct factor factor = {atom, algebra->terms->one};
    struct monomial wanted = {.count = atom != NULL, .factors = &factor};
    for (size_t i = 0; i < p.count; i++)
        if (!compare_monomials(&p.items[i], &wanted))
            return p.items[i].coefficient;
    return algebra->terms->zero;
}

term polynomial_sole_atom(const struct algebra *algebra, struct polynomial p)
{
    term one = algebra->terms->one;
    bool sole = p.count == 1 && p.items->coefficient == one && p.items->count == 1 &&
                p.items->factors->exponent == one;
    return sole ? p.items->factors->atom : NULL;
}

struct polynomial polynomial_monic(struct algebra *algebra, struct polynomial p)
{
    term inverse = exactly(algebra, TERM_DIV, algebra->terms->one, p.items->coefficient);
    return polynomial_scale(algebra, p, inverse);
}

/* Each atom of p with its least exponent, counting 0 where it is absent. */
static struct monomial least_powers(struct algebra *algebra, struct polynomial p)
{
    struct terms *terms = algebra->terms;
    size_t count = 0;
    for (size_t i = 0; i < p.count; i++)
        count += p.items[i].count;
    struct factor *all = ARENA_NEW(algebra->arena, struct factor, count);
    for (size_t i = 0, at = 0; i < p.count; i++)
        for (size_t j = 0; j < p.items[i].count; j++)
            all[at++] = p.items[i].factors[j];
    qsort(all, count, sizeof *all, compare_factors);
    size_t kept = 0;
    for (size_t i = 0, end = 0; i < count; i = end) {
        struct factor least = all[i];
        for (; end < count && all[end].atom == least.atom; end++)
            least.exponent = exactly(algebra, TERM_MIN, least.exponent, all[end].exponent);
        if (end - i < p.count)
            least.exponent = exactly(algebra, TERM_MIN, least.exponent, terms->zero);
        if (least.exponent != terms->zero)
            all[kept++] = least;
    }
    return (struct monomial){terms->one, kept, all};
}

struct polynomial polynomial_primitive(struct algebra *algebra, struct polynomial p,
                                       struct monomial *content)
{
    struct terms *terms = algebra->terms;
    *content = (struct monomial){.coefficient = terms->one};
    /* Clearing one denominator writes out its base, which may bring new ones. */
    for (struct monomial least; !algebra->overflow && (least = least_powers(algebra, p)).count;) {
        struct factor *all = joined(algebra, content, &least);
        content->count = gather(algebra, all, content->count + least.count);
        content->factors = all;
        struct factor *inverse = joined(algebra, &least, &(struct monomial){0});
        for (size_t i = 0; i < least.count; i++)
            inverse[i].exponent = NEG(inverse[i].exponent);
        least.factors = inverse;
        p = polynomial_multiply(algebra, p, (struct polynomial){1, &least});
    }
    return p;
}

static term power_term(struct terms *terms, term atom, term exponent)
{
    return exponent == FRACTION(1, 2) ? CALL(SQRT, atom) : POW(atom, exponent);
}

/* The monomial without its sign, and with its exponentials joined. */
static term magnitude_term(struct terms *terms, const struct monomial *m)
{
    term above = APPLY(ABS, m->coefficient);
    term below = terms->one;
    term logarithm = terms->zero;
    for (size_t i = 0; i < m->count; i++) {
        struct factor f = m->factors[i];
        bool inverse = literal_sign(f.exponent) < 0;
        term size = APPLY(ABS, f.exponent);
        if (CALLS(f.atom, EXP))
            logarithm = term_binary(terms, inverse ? TERM_SUB : TERM_ADD, logarithm,
                                    MUL(size, f.atom->arg[0]));
        else if (inverse)
            below = MUL(below, power_term(terms, f.atom, size));
        else
            above = MUL(above, power_term(terms, f.atom, size));
    }
    return DIV(MUL(above, CALL(EXP, logarithm)), below);
}

term polynomial_term(struct algebra *algebra, struct polynomial p)
{
    enum { LONGEST_CHAIN = 64 };
    struct terms *terms = algebra->terms;
    if (p.count > LONGEST_CHAIN) {
        struct polynomial low = {p.count / 2, p.items};
        struct polynomial high = {p.count - low.count, p.items + low.count};
        return ADD(polynomial_term(algebra, low), polynomial_term(algebra, high));
    }
    term sum = terms->zero;
    for (int sign = 1; sign >= -1; sign -= 2)
        for (size_t i = 0; i < p.count; i++)
            if (literal_sign(p.items[i].coefficient) == sign)
                sum = term_binary(terms, sign > 0 ? TERM_ADD : TERM_SUB, sum,
                                  magnitude_term(terms, &p.items[i]));
    return sum;
}

term polynomial_base(struct algebra *algebra, struct polynomial p)
{
    term atom = polynomial_sole_atom(algebra, p);
    if (atom)
        return atom;
    atom = polynomial_term(algebra, p);
    /* Such a term, as exp(2*x), may also be an atom in its own right, which must stay one. */
    bool compound = atom->kind >= TERM_ADD && (atom->kind <= TERM_POW || atom->kind == TERM_NEG);
    if (compound && !algebra->overflow && !base_polynomial(algebra, atom)) {
        struct polynomial *kept = ARENA_NEW(algebra->arena, struct polynomial, 1);
        *kept = p;
        table_put(&algebra->bases, atom, 0, (union table_value){.pointer = kept});
    }
    return atom;
}

const struct polynomial *base_polynomial(const struct algebra *algebra, term atom)
{
    return table_get(&algebra->bases, atom, 0).pointer;
}
