#include "search/logic/semialgebraic/real_roots.h"

#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly.h>
#include <math.h>

enum { HALVINGS = 24, NEWTON_STEPS = 6, DEEPEST_ISOLATION = 2000 };

static void release_coordinate(void *coordinate)
{
    arb_clear(((struct coordinate *)coordinate)->ball);
}

static struct coordinate *new_coordinate(struct ring *ring)
{
    struct coordinate *c = ARENA_NEW(ring->arena, struct coordinate, 1);
    arb_init(c->ball);
    arena_defer(ring->arena, release_coordinate, c);
    return c;
}

const struct coordinate *rational_coordinate(struct ring *ring, term number)
{
    struct coordinate *c = new_coordinate(ring);
    fmpq_t q;
    fmpq_init(q);
    fmpq_set_mpq(q, number->number);
    arb_set_fmpq(c->ball, q, POINT_PRECISION);
    fmpq_clear(q);
    c->rational = number;
    return c;
}

int coordinate_compare(const struct coordinate *a, const struct coordinate *b)
{
    if (a->rational && b->rational)
        return mpq_cmp(a->rational->number, b->rational->number);
    return arb_overlaps(a->ball, b->ball) ? 0 : arf_cmp(arb_midref(a->ball), arb_midref(b->ball));
}

static term inner_end(struct terms *terms, const struct coordinate *c, bool upper)
{
    if (c->rational)
        return c->rational;
    arf_t end;
    fmpq_t q;
    arf_init(end);
    fmpq_init(q);
    (upper ? arb_get_lbound_arf : arb_get_ubound_arf)(end, c->ball, POINT_PRECISION);
    arf_get_fmpq(q, end);
    term number = fraction_term(terms, q);
    arf_clear(end);
    fmpq_clear(q);
    return number;
}

term coordinate_floor(struct terms *terms, const struct coordinate *c)
{
    return APPLY(FLOOR, inner_end(terms, c, false));
}

term rational_between(struct ring *ring, const struct coordinate *lo, const struct coordinate *hi)
{
    struct terms *terms = ring->search->terms;
    term a = lo ? inner_end(terms, lo, false) : NULL;
    term b = hi ? inner_end(terms, hi, true) : NULL;
    if ((!a || literal_sign(a) < 0) && (!b || literal_sign(b) > 0))
        return terms->zero;
    term whole = a && literal_sign(a) >= 0 ? ADD(APPLY(FLOOR, a), terms->one)
                                           : NEG(ADD(APPLY(FLOOR, NEG(b)), terms->one));
    if (!a || !b || AND(LESS(a, whole), LESS(whole, b)) == terms->truth)
        return whole;
    term margin = DIV(SUB(b, a), NUMBER(8));
    fmpq_t low;
    fmpq_t high;
    fmpq_init(low);
    fmpq_init(high);
    fmpq_set_mpq(low, ADD(a, margin)->number);
    fmpq_set_mpq(high, SUB(b, margin)->number);
    fmpq_simplest_between(low, low, high);
    term simplest = fraction_term(terms, low);
    fmpq_clear(low);
    fmpq_clear(high);
    return simplest;
}

/* p as a polynomial in x, or as a constant if x has a value too. */
static void enclose_coefficients(const struct algebraic_point *point, poly p, size_t x,
                                 arb_poly_t out)
{
    struct ring *ring = point->ring;
    arb_t monomial;
    arb_t part;
    arb_init(monomial);
    arb_init(part);
    spend(ring->search, 0.5 + (double)p->zpoly->length / 5);
    for (slong i = 0; i < p->zpoly->length; i++) {
        ulong exponents[RING_UNKNOWNS];
        fmpq_mpoly_get_term_exp_ui(exponents, p, i, ring->context);
        arb_set_fmpz(monomial, p->zpoly->coeffs + i);
        for (size_t k = 0; k < point->count; k++) {
            size_t y = point->order[k];
            if (!exponents[y])
                continue;
            arb_pow_ui(part, point->values[y]->ball, exponents[y], POINT_PRECISION);
            arb_mul(monomial, monomial, part, POINT_PRECISION);
        }
        slong degree = x < RING_UNKNOWNS ? (slong)exponents[x] : 0;
        arb_poly_get_coeff_arb(part, out, degree);
        arb_add(part, part, monomial, POINT_PRECISION);
        arb_poly_set_coeff_arb(out, degree, part);
    }
    arb_clear(monomial);
    arb_clear(part);
}

static int ball_sign(const arb_t x)
{
    return arb_is_positive(x) - arb_is_negative(x);
}

int sign_at_point(const struct algebraic_point *point, poly p)
{
    arb_poly_t value;
    arb_poly_init(value);
    enclose_coefficients(point, p, RING_UNKNOWNS, value);
    int sign = value->length ? ball_sign(value->coeffs) * fmpq_sgn(p->content) : 0;
    arb_poly_clear(value);
    return sign;
}

poly with_rationals(const struct algebraic_point *point, poly p)
{
    struct ring *ring = point->ring;
    uint64_t unknowns = poly_unknowns(ring, p);
    for (size_t k = 0; k < point->count; k++) {
        size_t y = point->order[k];
        if (!point->values[y]->rational || !(unknowns & unknown_bit(y)))
            continue;
        fmpq_mpoly_struct *rest = poly_new(ring);
        fmpq_mpoly_evaluate_one_fmpq(
            rest, p, (slong)y, poly_of(ring, point->values[y]->rational)->content, ring->context);
        p = rest;
    }
    return p;
}

struct isolation {
    struct ring *ring;
    struct coordinates *roots;
    poly definition;
    const arb_poly_struct *balls; /* the definition's coefficients */
};

/* The sign at the middle, whatever the radius. */
static int sign_near(const arb_poly_t p, const arb_t x, arb_t scratch)
{
    arb_poly_evaluate(scratch, p, x, POINT_PRECISION);
    return arf_sgn(arb_midref(scratch));
}

/* The one root in an interval, which is given by its middle and its half width. The sign is that of
 * the polynomial just above the lower end. */
static void refine(const struct isolation *job, const arb_t middle, slong half_width, int first)
{
    struct coordinate *root = new_coordinate(job->ring);
    arb_t value;
    arb_t slope;
    arb_init(value);
    arb_init(slope);
    arb_set(root->ball, middle);
    spend(job->ring->search, 6 + 2 * (double)job->balls->length);
    /* A root near zero needs more halvings to get as many digits. */
    for (slong i = 0; first && i < DEEPEST_ISOLATION &&
                      (i < HALVINGS ||
                       arf_cmpabs_2exp_si(arb_midref(root->ball), half_width - i + HALVINGS) < 0);
         i++) {
        arb_set_si(slope, (slong)first * sign_near(job->balls, root->ball, value));
        arb_mul_2exp_si(slope, slope, half_width - i - 1);
        arb_add(root->ball, root->ball, slope, ARF_PREC_EXACT);
    }
    for (int i = 0; i < NEWTON_STEPS; i++) {
        arb_get_mid_arb(root->ball, root->ball);
        arb_poly_evaluate2(value, slope, job->balls, root->ball, POINT_PRECISION);
        arb_div(value, value, slope, POINT_PRECISION);
        arb_sub(root->ball, root->ball, value, POINT_PRECISION);
    }
    arb_add_error(root->ball, value);
    root->definition = job->definition;
    if (arb_is_finite(root->ball))
        ARENA_PUSH(job->ring->arena, job->roots->items, job->roots->count, root);
    arb_clear(value);
    arb_clear(slope);
}

/* Descartes' bound on the number of roots in (0, 1). */
static int sign_changes(const fmpz_poly_t p)
{
    fmpz_poly_t q;
    fmpz_poly_init(q);
    fmpz_poly_reverse(q, p, p->length);
    fmpz_poly_taylor_shift(q, q, &(fmpz){1});
    int changes = 0;
    int last = 0;
    for (slong i = 0; i < q->length; i++) {
        int sign = fmpz_sgn(q->coeffs + i);
        changes += sign * last < 0;
        last = sign ? sign : last;
    }
    fmpz_poly_clear(q);
    return changes;
}

/* p(t) is the polynomial at start + 2^width t, and is used up. Finds the roots with 0 < t < 1. */
static void isolate_roots(const struct isolation *job, fmpz_poly_t p, const arb_t start,
                          slong width, unsigned depth)
{
    double size = (double)p->length;
    double words = 1 + (double)labs(fmpz_poly_max_bits(p)) / 1024;
    if (depth == DEEPEST_ISOLATION || !spend(job->ring->search, 0.5 + size * size * words / 100))
        return;
    int changes = sign_changes(p);
    if (!changes)
        return;
    arb_t middle;
    arb_init(middle);
    arb_one(middle);
    arb_mul_2exp_si(middle, middle, width - 1);
    arb_add(middle, middle, start, ARF_PREC_EXACT);
    if (changes == 1) {
        const fmpz *lowest = p->coeffs;
        while (fmpz_is_zero(lowest))
            lowest++;
        refine(job, middle, width - 1, fmpz_sgn(lowest));
    } else {
        fmpz_poly_t upper;
        fmpz_poly_init(upper);
        _fmpz_poly_scale_2exp(p->coeffs, p->length, -1);
        fmpz_poly_taylor_shift(upper, p, &(fmpz){1});
        if (fmpz_is_zero(upper->coeffs))
            refine(job, middle, width - 1, 0);
        isolate_roots(job, p, start, width - 1, depth + 1);
        isolate_roots(job, upper, middle, width - 1, depth + 1);
        fmpz_poly_clear(upper);
    }
    arb_clear(middle);
}

/* The simple roots of the definition, from an integer polynomial that is nearly a multiple. */
static void find_roots(const struct isolation *job, fmpz_poly_t p)
{
    fmpz_t bound;
    arb_t start;
    fmpz_init(bound);
    arb_init(start);
    fmpz_poly_bound_roots(bound, p);
    slong bits = (slong)fmpz_bits(bound) + 1;
    _fmpz_poly_scale_2exp(p->coeffs, p->length, bits);
    fmpz_poly_taylor_shift(p, p, &(fmpz){-1});
    _fmpz_poly_scale_2exp(p->coeffs, p->length, 1);
    arb_set_si(start, -1);
    arb_mul_2exp_si(start, start, bits);
    isolate_roots(job, p, start, bits + 1, 0);
    fmpz_clear(bound);
    arb_clear(start);
}

/* The middles of the coefficients, scaled to integers. */
static void integer_middles(fmpz_poly_t p, const arb_poly_t balls)
{
    fmpq_poly_t middles;
    fmpq_t q;
    fmpq_poly_init(middles);
    fmpq_init(q);
    for (slong i = 0; i < balls->length; i++) {
        arf_get_fmpq(q, arb_midref(balls->coeffs + i));
        if (ball_sign(balls->coeffs + i))
            fmpq_poly_set_coeff_fmpq(middles, i, q);
    }
    fmpq_poly_get_numerator(p, middles);
    fmpq_poly_clear(middles);
    fmpq_clear(q);
}

static void add_simple_roots(const struct algebraic_point *point, poly p, size_t x,
                             struct coordinates *roots)
{
    arb_poly_t balls;
    fmpz_poly_t middles;
    arb_poly_init(balls);
    fmpz_poly_init(middles);
    enclose_coefficients(point, p, x, balls);
    integer_middles(middles, balls);
    if (middles->length > 1)
        find_roots(&(struct isolation){point->ring, roots, p, balls}, middles);
    arb_poly_clear(balls);
    fmpz_poly_clear(middles);
}

/* With irrational coefficients, a multiple root is found as a root of the derivative. */
static void add_roots(const struct algebraic_point *point, poly p, size_t x,
                      struct coordinates *roots)
{
    struct ring *ring = point->ring;
    struct coordinates turns = {0};
    if (poly_degree(ring, p, x) > 1)
        add_simple_roots(point, poly_derivative(ring, p, x), x, &turns);
    struct algebraic_point above = *point;
    above.order[above.count++] = x;
    for (size_t i = 0; i < turns.count; i++) {
        above.values[x] = turns.items[i];
        if (!sign_at_point(&above, p))
            ARENA_PUSH(ring->arena, roots->items, roots->count, turns.items[i]);
    }
    add_simple_roots(point, p, x, roots);
}

/* A multiple of p at the point, in as low powers of the irrational coordinates as can be. */
static poly reduced(const struct algebraic_point *point, poly p, size_t x)
{
    struct ring *ring = point->ring;
    p = with_rationals(point, p);
    for (size_t k = point->count; p && k-- > 0;) {
        size_t y = point->order[k];
        if (point->values[y]->definition)
            p = poly_divide(ring, p, point->values[y]->definition, y).remainder;
    }
    while (p && poly_degree(ring, p, x) > 0 && !sign_at_point(point, poly_leading(ring, p, x)))
        p = poly_reductum(ring, p, x);
    return p;
}

struct coordinates roots_above(const struct algebraic_point *point, poly p, size_t x)
{
    struct ring *ring = point->ring;
    struct coordinates roots = {0};
    const struct factorisation *factors = poly_factor(ring, reduced(point, p, x));
    for (size_t i = 0; factors && i < factors->count; i++) {
        const struct irreducible *f = factors->powers[i].base;
        if (f->left == ring->unknowns.items[x])
            ARENA_PUSH(ring->arena, roots.items, roots.count, rational_coordinate(ring, f->right));
        else if (f->unknowns == unknown_bit(x))
            add_simple_roots(point, f->p, x, &roots);
        else if (f->unknowns & unknown_bit(x))
            add_roots(point, f->p, x, &roots);
    }
    return roots;
}

/* Euclid's algorithm, in the last irrational coordinate that p has. */
void refine_definitions(struct algebraic_point *point, poly p)
{
    struct ring *ring = point->ring;
    struct algebraic_point below = *point;
    p = with_rationals(point, p);
    while (below.count && poly_degree(ring, p, below.order[below.count - 1]) <= 0)
        below.count--;
    if (!below.count)
        return;
    size_t x = below.order[--below.count];
    for (poly old = point->values[x]->definition;; p = old, old = point->values[x]->definition) {
        poly rest = poly_divide(ring, p, old, x).remainder;
        rest = rest ? reduced(&below, rest, x) : NULL;
        if (!rest || poly_degree(ring, rest, x) <= 0)
            return;
        struct coordinate *same = new_coordinate(ring);
        arb_set(same->ball, point->values[x]->ball);
        same->definition = rest;
        point->values[x] = same;
    }
}
