#include "search/logic/semialgebraic/ring.h"

#include <flint/fmpq_mpoly_factor.h>
#include <math.h>

enum { HIGHEST_DEGREE = 200, MOST_MONOMIALS = 4000, DEEPEST_FORMULA = 1000 };
/* Of a coefficient. Arithmetic on roots then stays within the numbers that terms fold. */
enum { MOST_WORDS = TERM_MAX_NUMBER_BITS / FLINT_BITS / 32 };

term fraction_term(struct terms *terms, const fmpq_t q)
{
    fmpq_get_mpq(terms->scratch, q);
    return term_number(terms, terms->scratch);
}

static bool is_ring_operation(term t)
{
    long n = 0;
    if (t->kind == TERM_POW)
        return term_to_long(t->arg[1], &n) && n >= 0 && n <= HIGHEST_DEGREE;
    if (t->kind == TERM_DIV)
        return literal_sign(t->arg[1]);
    return t->kind == TERM_NUMBER || t->kind == TERM_ADD || t->kind == TERM_SUB ||
           t->kind == TERM_MUL || t->kind == TERM_NEG;
}

static bool collect_unseen(struct arena *arena, struct term_list *unknowns, struct table *seen,
                           term t)
{
    if (!table_visit(seen, t))
        return true;
    if (!term_is_proposition(t) && !is_ring_operation(t)) {
        if (!list_has(*unknowns, t))
            ARENA_PUSH(arena, unknowns->items, unknowns->count, t);
        return unknowns->count <= RING_UNKNOWNS;
    }
    bool good = !term_is_proposition(t) || (t->kind >= TERM_TRUE && t->kind <= TERM_OR);
    for (unsigned i = 0; good && i < t->arity; i++)
        good = collect_unseen(arena, unknowns, seen, t->arg[i]);
    return good;
}

bool collect_unknowns(struct arena *arena, struct term_list *unknowns, term p)
{
    return p->depth <= DEEPEST_FORMULA &&
           collect_unseen(arena, unknowns, &(struct table){.arena = arena}, p);
}

static void release_context(void *ring)
{
    fmpq_mpoly_ctx_clear(((struct ring *)ring)->context);
}

struct ring *ring_create(struct search *search, struct arena *arena, struct term_list unknowns)
{
    struct ring *ring = ARENA_NEW(arena, struct ring, 1);
    struct table none = {.arena = arena};
    *ring = (struct ring){search, arena, unknowns, .polynomials = none, none, none, none};
    fmpq_mpoly_ctx_init(ring->context, unknowns.count ? (slong)unknowns.count : 1, ORD_LEX);
    arena_defer(arena, release_context, ring);
    return ring;
}

struct owned_polynomial {
    fmpq_mpoly_t p;
    const struct ring *ring;
};

static void release_polynomial(void *resource)
{
    struct owned_polynomial *owned = resource;
    fmpq_mpoly_clear(owned->p, owned->ring->context);
}

fmpq_mpoly_struct *poly_new(struct ring *ring)
{
    struct owned_polynomial *owned = ARENA_NEW(ring->arena, struct owned_polynomial, 1);
    owned->ring = ring;
    fmpq_mpoly_init(owned->p, ring->context);
    arena_defer(ring->arena, release_polynomial, owned);
    return owned->p;
}

static double length_of(poly p)
{
    return (double)p->zpoly->length;
}

static double words_of(poly p)
{
    return 1 + (double)(labs(fmpz_mpoly_max_bits(p->zpoly)) + (long)fmpq_height_bits(p->content)) /
                   FLINT_BITS;
}

static poly product(struct ring *ring, poly a, poly b)
{
    if (!a || !b ||
        !spend(ring->search, 0.5 + length_of(a) * length_of(b) * words_of(a) * words_of(b) / 100))
        return NULL;
    fmpq_mpoly_struct *p = poly_new(ring);
    fmpq_mpoly_mul(p, a, b, ring->context);
    bool fits = length_of(p) <= MOST_MONOMIALS &&
                fmpq_mpoly_total_degree_si(p, ring->context) <= 2L * HIGHEST_DEGREE;
    return fits ? p : NULL;
}

static poly sum(struct ring *ring, poly a, poly b, bool subtract)
{
    if (!a || !b)
        return NULL;
    fmpq_mpoly_struct *p = poly_new(ring);
    (subtract ? fmpq_mpoly_sub : fmpq_mpoly_add)(p, a, b, ring->context);
    return p;
}

static poly constant(struct ring *ring, term number)
{
    fmpq_mpoly_struct *p = poly_new(ring);
    fmpq_t q;
    fmpq_init(q);
    fmpq_set_mpq(q, number->number);
    fmpq_mpoly_set_fmpq(p, q, ring->context);
    fmpq_clear(q);
    return p;
}

static poly unknown_power(struct ring *ring, size_t x, long exponent)
{
    fmpq_mpoly_struct *p = poly_new(ring);
    ulong exponents[RING_UNKNOWNS] = {0};
    exponents[x] = (ulong)exponent;
    fmpq_mpoly_set_coeff_fmpq_ui(p, constant(ring, ring->search->terms->one)->content, exponents,
                                 ring->context);
    return p;
}

static poly new_polynomial(struct ring *ring, term t)
{
    struct terms *terms = ring->search->terms;
    if (!is_ring_operation(t)) {
        for (size_t x = 0; x < ring->unknowns.count; x++)
            if (ring->unknowns.items[x] == t)
                return unknown_power(ring, x, 1);
        return NULL;
    }
    if (t->kind == TERM_NUMBER)
        return constant(ring, t);
    poly a = poly_of(ring, t->arg[0]);
    if (t->kind == TERM_NEG)
        return a ? poly_negated(ring, a) : NULL;
    if (t->kind == TERM_MUL || t->kind == TERM_DIV)
        return product(ring, a,
                       poly_of(ring, t->kind == TERM_MUL ? t->arg[1] : DIV(terms->one, t->arg[1])));
    if (t->kind != TERM_POW)
        return sum(ring, a, poly_of(ring, t->arg[1]), t->kind == TERM_SUB);
    poly power = constant(ring, terms->one);
    long n = 0;
    for (term_to_long(t->arg[1], &n); n > 0; n--)
        power = product(ring, power, a);
    return power;
}

poly poly_of(struct ring *ring, term t)
{
    static const char too_large;
    const void *known = table_get(&ring->polynomials, t, 0).pointer;
    if (known)
        return known == &too_large ? NULL : known;
    poly p = new_polynomial(ring, t);
    if (p || ring->search->fuel >= 0)
        table_put(&ring->polynomials, t, 0,
                  (union table_value){.pointer = p ? (const void *)p : &too_large});
    return p;
}

poly margin_polynomial(struct ring *ring, term comparison)
{
    return poly_of(ring, term_minus(ring->search->terms, comparison->arg[1], comparison->arg[0]));
}

/* The monomials from `first` to before `end`, whose powers of the unknowns before x are equal and
 * left out. They come in falling powers of x. */
static term horner(struct ring *ring, poly p, const term *values, size_t x, slong first, slong end)
{
    struct terms *terms = ring->search->terms;
    if (x == ring->unknowns.count) {
        fmpq_t q;
        fmpq_init(q);
        fmpq_mpoly_get_term_coeff_fmpq(q, p, first, ring->context);
        term number = fraction_term(terms, q);
        fmpq_clear(q);
        return number;
    }
    term total = terms->zero;
    slong degree = fmpq_mpoly_get_term_var_exp_si(p, first, (slong)x, ring->context);
    for (slong next = first; first < end; first = next) {
        slong lower = degree;
        while (lower == degree)
            lower = ++next < end ? fmpq_mpoly_get_term_var_exp_si(p, next, (slong)x, ring->context)
                                 : -1;
        lower = lower < 0 ? 0 : lower;
        total = ADD(total, horner(ring, p, values, x + 1, first, next));
        total = degree > lower ? MUL(total, POW(values[x], NUMBER(degree - lower))) : total;
        degree = lower;
    }
    return total;
}

term poly_at(struct ring *ring, poly p, const term *values)
{
    spend(ring->search, length_of(p));
    return p->zpoly->length ? horner(ring, p, values, 0, 0, p->zpoly->length)
                            : ring->search->terms->zero;
}

term poly_term(struct ring *ring, poly p)
{
    return poly_at(ring, p, ring->unknowns.items);
}

uint64_t poly_unknowns(const struct ring *ring, poly p)
{
    int used[RING_UNKNOWNS];
    fmpq_mpoly_used_vars(used, p, ring->context);
    uint64_t unknowns = 0;
    for (size_t x = 0; x < ring->unknowns.count; x++)
        unknowns |= used[x] ? unknown_bit(x) : 0;
    return unknowns;
}

long poly_degree(const struct ring *ring, poly p, size_t x)
{
    return fmpq_mpoly_degree_si(p, (slong)x, ring->context);
}

poly poly_coefficient(struct ring *ring, poly p, size_t x, long degree)
{
    fmpq_mpoly_struct *c = poly_new(ring);
    fmpq_mpoly_get_coeff_vars_ui(c, p, &(slong){(slong)x}, &(ulong){(ulong)degree}, 1,
                                 ring->context);
    return c;
}

poly poly_leading(struct ring *ring, poly p, size_t x)
{
    return poly_coefficient(ring, p, x, poly_degree(ring, p, x));
}

poly poly_reductum(struct ring *ring, poly p, size_t x)
{
    fmpq_mpoly_struct *rest = poly_new(ring);
    fmpq_mpoly_mul(rest, poly_leading(ring, p, x), unknown_power(ring, x, poly_degree(ring, p, x)),
                   ring->context);
    fmpq_mpoly_sub(rest, p, rest, ring->context);
    return rest;
}

poly poly_derivative(struct ring *ring, poly p, size_t x)
{
    fmpq_mpoly_struct *slope = poly_new(ring);
    fmpq_mpoly_derivative(slope, p, (slong)x, ring->context);
    return slope;
}

poly poly_negated(struct ring *ring, poly p)
{
    fmpq_mpoly_struct *negated = poly_new(ring);
    fmpq_mpoly_neg(negated, p, ring->context);
    return negated;
}

struct pseudo_division poly_divide(struct ring *ring, poly g, poly f, size_t x)
{
    struct pseudo_division d = {poly_new(ring), g, 0};
    long degree = poly_degree(ring, f, x);
    poly lead = poly_leading(ring, f, x);
    for (long excess; (excess = poly_degree(ring, d.remainder, x) - degree) >= 0;) {
        poly top = poly_leading(ring, d.remainder, x);
        fmpq_mpoly_struct *ratio = poly_new(ring);
        if (fmpq_mpoly_divides(ratio, top, lead, ring->context))
            top = ratio;
        else
            d = (struct pseudo_division){product(ring, lead, d.quotient),
                                         product(ring, lead, d.remainder), d.power + 1};
        poly step = product(ring, top, unknown_power(ring, x, excess));
        d.quotient = sum(ring, d.quotient, step, false);
        d.remainder = sum(ring, d.remainder, product(ring, step, f), true);
        if (!d.quotient || !d.remainder)
            return (struct pseudo_division){0};
    }
    return d;
}

/* p is made primitive, or monic if it is a bound on an unknown. Multiplies `scale` by what it was
 * divided by. */
static const struct irreducible *intern(struct ring *ring, poly factor, fmpq_t scale)
{
    struct terms *terms = ring->search->terms;
    fmpq_mpoly_struct *p = poly_new(ring);
    uint64_t unknowns = poly_unknowns(ring, factor);
    bool is_bound =
        !(unknowns & (unknowns - 1)) && fmpq_mpoly_total_degree_si(factor, ring->context) == 1;
    if (is_bound)
        fmpq_mpoly_get_term_coeff_fmpq(scale, factor, 0, ring->context);
    else
        fmpq_set(scale, factor->content);
    fmpq_mpoly_scalar_div_fmpq(p, factor, scale, ring->context);
    term t = poly_term(ring, p);
    const struct irreducible *known = table_get(&ring->irreducibles, t, 0).pointer;
    if (known)
        return known;
    struct irreducible *f = ARENA_NEW(ring->arena, struct irreducible, 1);
    *f = (struct irreducible){p, t, terms->zero, unknowns};
    if (is_bound && length_of(p) == 2)
        *f = (struct irreducible){p, t->arg[0], NEG(t->arg[1]), unknowns};
    table_put(&ring->irreducibles, t, 0, (union table_value){.pointer = f});
    return f;
}

const struct factorisation *poly_factor(struct ring *ring, poly p)
{
    struct terms *terms = ring->search->terms;
    if (!p || words_of(p) > MOST_WORDS ||
        !spend(ring->search, 4 + length_of(p) * (1 + length_of(p) / 24) * words_of(p)))
        return NULL;
    fmpq_mpoly_factor_t found;
    fmpq_t scale;
    fmpq_mpoly_factor_init(found, ring->context);
    fmpq_init(scale);
    struct factorisation *all = NULL;
    if (fmpq_mpoly_factor(found, p, ring->context)) {
        all = ARENA_NEW(ring->arena, struct factorisation, 1);
        all->constant = fraction_term(terms, found->constant);
    }
    for (slong i = 0; all && i < found->num; i++) {
        struct irreducible_power power = {intern(ring, found->poly + i, scale),
                                          fmpz_get_si(found->exp + i)};
        ARENA_PUSH(ring->arena, all->powers, all->count, power);
        all->constant =
            MUL(all->constant, POW(fraction_term(terms, scale), NUMBER(power.exponent)));
    }
    fmpq_clear(scale);
    fmpq_mpoly_factor_clear(found, ring->context);
    return all && all->constant->kind == TERM_NUMBER ? all : NULL;
}

const struct factorisation *margin_factors(struct ring *ring, term comparison)
{
    term margin = term_minus(ring->search->terms, comparison->arg[1], comparison->arg[0]);
    const struct factorisation *known = table_get(&ring->factorisations, margin, 0).pointer;
    if (!known) {
        known = poly_factor(ring, poly_of(ring, margin));
        table_put(&ring->factorisations, margin, 0, (union table_value){.pointer = known});
    }
    return known;
}

/* FLINT cannot be interrupted, so the work is foreseen from a bound on the result's size. */
static double resultant_fuel(const struct ring *ring, poly f, poly g, size_t x)
{
    double m = (double)poly_degree(ring, f, x);
    double n = (double)poly_degree(ring, g, x);
    double dense = 1;
    for (size_t y = 0; y < ring->unknowns.count; y++)
        if (y != x)
            dense *= 1 + n * (double)poly_degree(ring, f, y) + m * (double)poly_degree(ring, g, y);
    double size = fmin(dense, pow(length_of(f), n) * pow(length_of(g), m));
    double words = (n * words_of(f) + m * words_of(g)) / 2;
    return 10 + m * n * pow(size, 1.5) * words / 800;
}

const struct factorisation *resultant_factors(struct ring *ring, const struct irreducible *f,
                                              const struct irreducible *g, size_t x)
{
    if (f->left->hash > g->left->hash)
        return resultant_factors(ring, g, f, x);
    uint64_t tag = (uintptr_t)g * RING_UNKNOWNS + x;
    const struct factorisation *known = table_get(&ring->resultants, f, tag).pointer;
    if (known)
        return known;
    double fuel = resultant_fuel(ring, f->p, g->p, x);
    if (fuel > ring->search->fuel || !spend(ring->search, fuel)) {
        note_shortage(ring->search, SHORT_OF_FUEL);
        return NULL;
    }
    fmpq_mpoly_struct *r = poly_new(ring);
    bool found = f == g ? fmpq_mpoly_discriminant(r, f->p, (slong)x, ring->context)
                        : fmpq_mpoly_resultant(r, f->p, g->p, (slong)x, ring->context);
    known = found ? poly_factor(ring, r) : NULL;
    table_put(&ring->resultants, f, tag, (union table_value){.pointer = known});
    return known;
}
