/* Writes a margin as a sum of squares, each times a product of the facts' margins, plus multiples
 * of the equations. Roots, quotients, sines and other functions are unknowns, with the relations
 * that the normal form knows. The kernel checks only the identity and its evident sign. */
#include "search/reduction/reduction.h"

#include "search/engine/numbers.h"
#include "search/reduction/gram.h"

#include <math.h>

enum { MOST_UNKNOWNS = 10, MOST_FACTS = 16, MOST_PAIRED_FACTS = 9, LARGEST_TERM = 400 };
enum { HIGHEST_DEGREE = 12, LONGEST_BASIS = 90, MOST_MONOMIALS = 500, BOUND_DIGITS = 6 };
enum { DEEPEST_GOAL = 8 };

/* A term, and the polynomial that it is. */
struct expression {
    term t;
    multivariate *p;
};

struct problem {
    struct reduction r;
    struct region *region;
    struct quotient_ring ring;
    /* FLINT's unknowns in reverse, so that a root leads in its relation. */
    term unknowns[MOST_UNKNOWNS];
    size_t unknown_count;
    bool transcendental;
    struct expression signs[MOST_FACTS]; /* what is not negative */
    size_t sign_count;
    term equations[MOST_FACTS + MOST_UNKNOWNS]; /* of each relation; NULL if it is an identity */
};

static multivariate *converted(struct problem *problem, term t);

static slong degree_of(const struct problem *problem, const multivariate *p)
{
    return fmpq_mpoly_total_degree_si(p, problem->ring.context);
}

static multivariate *generator(struct problem *problem, size_t index)
{
    multivariate *p = ring_zero(&problem->ring);
    fmpq_mpoly_gen(p, (slong)(MOST_UNKNOWNS - 1 - index), problem->ring.context);
    return p;
}

static multivariate *constant(struct problem *problem, term number)
{
    multivariate *p = ring_zero(&problem->ring);
    fmpq_set_mpq(p->content, number->number);
    fmpz_mpoly_set_si(p->zpoly, literal_sign(number) != 0, problem->ring.context->zctx);
    return p;
}

static void add_sign(struct problem *problem, term margin)
{
    multivariate *p = converted(problem, margin);
    if (p && degree_of(problem, p) > 0 && problem->sign_count < MOST_FACTS)
        problem->signs[problem->sign_count++] = (struct expression){margin, p};
}

static void add_relation(struct problem *problem, term zero, bool is_identity)
{
    multivariate *p = converted(problem, zero);
    if (!p || degree_of(problem, p) <= 0 || problem->ring.relation_count == MOST_FACTS)
        return;
    problem->equations[problem->ring.relation_count] = is_identity ? NULL : zero;
    ring_relate(&problem->ring, p);
}

static void add_bounds(struct problem *problem, term t)
{
    struct terms *terms = problem->region->terms;
    struct span span = span_of(problem->region, t);
    term lo = span.lo >= 0 && span.lo < 1e-30
                  ? terms->zero
                  : round_double(terms, span.lo, BOUND_DIGITS, MPFR_RNDD);
    term hi = span.hi <= 0 && span.hi > -1e-30
                  ? terms->zero
                  : round_double(terms, span.hi, BOUND_DIGITS, MPFR_RNDU);
    if (lo)
        add_sign(problem, term_minus(terms, t, lo));
    if (hi)
        add_sign(problem, SUB(hi, t));
}

static void describe_unknown(struct problem *problem, term t)
{
    struct terms *terms = problem->region->terms;
    if (CALLS(t, SQRT) || t->kind == TERM_ABS) {
        add_relation(problem, SUB(SQUARE(t), t->kind == TERM_ABS ? SQUARE(t->arg[0]) : t->arg[0]),
                     true);
        add_sign(problem, t);
    } else if (CALLS(t, SIN)) {
        add_relation(problem, SUB(ADD(SQUARE(t), SQUARE(CALL(COS, t->arg[0]))), terms->one), true);
    } else if (CALLS(t, COS)) {
        converted(problem, CALL(SIN, t->arg[0]));
    } else if (t->kind == TERM_DIV) {
        add_relation(problem, SUB(MUL(t, t->arg[1]), terms->one), true);
        if (is_positive(problem->region, t->arg[1]))
            add_sign(problem, t);
    } else if (t->kind != TERM_VARIABLE) {
        problem->transcendental |= t->variables != 0;
        add_bounds(problem, t);
    }
}

static multivariate *unknown_for(struct problem *problem, term t)
{
    size_t at = 0;
    while (at < problem->unknown_count && problem->unknowns[at] != t)
        at++;
    if (at == problem->unknown_count) {
        bool algebraic = CALLS(t, SQRT) || t->kind == TERM_ABS || t->kind == TERM_DIV;
        if ((algebraic && !converted(problem, t->arg[t->arity - 1])) ||
            problem->unknown_count == MOST_UNKNOWNS)
            return NULL;
        problem->unknowns[at = problem->unknown_count++] = t;
        describe_unknown(problem, t);
    }
    return generator(problem, at);
}

/* NULL if it is too large. */
static multivariate *converted(struct problem *problem, term t)
{
    struct terms *terms = problem->region->terms;
    const fmpq_mpoly_ctx_struct *context = problem->ring.context;
    long exponent = 0;
    bool natural = t->kind == TERM_POW && term_to_long(t->arg[1], &exponent) && exponent > 0;
    if (t->kind == TERM_NUMBER)
        return constant(problem, t);
    if (t->kind == TERM_NEG)
        return converted(problem, MUL(NUMBER(-1), t->arg[0]));
    bool quotient = t->kind == TERM_DIV && t->arg[0] != terms->one;
    if (!natural && !quotient && (t->kind < TERM_ADD || t->kind > TERM_MUL))
        return unknown_for(problem, t);
    const multivariate *a = converted(problem, t->arg[0]);
    const multivariate *b = converted(problem, quotient ? DIV(terms->one, t->arg[1]) : t->arg[1]);
    if (!a || !b || exponent > HIGHEST_DEGREE || exponent * degree_of(problem, a) > HIGHEST_DEGREE)
        return NULL;
    multivariate *p = ring_zero(&problem->ring);
    if (natural)
        fmpq_mpoly_pow_ui(p, a, (ulong)exponent, context);
    else
        (t->kind == TERM_ADD   ? fmpq_mpoly_add
         : t->kind == TERM_SUB ? fmpq_mpoly_sub
                               : fmpq_mpoly_mul)(p, a, b, context);
    return degree_of(problem, p) <= HIGHEST_DEGREE && p->zpoly->length <= MOST_MONOMIALS ? p : NULL;
}

static term as_term(const struct problem *problem, const multivariate *p)
{
    struct terms *terms = problem->region->terms;
    term sum = terms->zero;
    fmpq_t coefficient;
    fmpq_init(coefficient);
    for (slong i = 0; i < p->zpoly->length; i++) {
        ulong exponents[MOST_UNKNOWNS];
        fmpq_mpoly_get_term_exp_ui(exponents, p, i, problem->ring.context);
        fmpq_mpoly_get_term_coeff_fmpq(coefficient, p, i, problem->ring.context);
        fmpq_get_mpq(terms->scratch, coefficient);
        term product = term_number(terms, terms->scratch);
        for (size_t j = 0; j < problem->unknown_count; j++) {
            long exponent = (long)exponents[MOST_UNKNOWNS - 1 - j];
            product =
                exponent ? MUL(product, POW(problem->unknowns[j], NUMBER(exponent))) : product;
        }
        sum = ADD(sum, product);
    }
    fmpq_clear(coefficient);
    return sum;
}

static void add_facts(struct problem *problem, term claim)
{
    struct search *search = problem->r.search;
    struct term_list linked = linked_variables(search, problem->region, claim);
    uint64_t variables = 0;
    for (size_t i = 0; i < linked.count; i++)
        variables |= linked.items[i]->variables;
    for (size_t i = 0; i < problem->region->fact_count; i++) {
        term fact = problem->region->facts[i];
        if (!term_is_comparison(fact) || !(fact->variables & variables) ||
            fact->size > LARGEST_TERM || (fact->kinds & HEAD_KINDS))
            continue;
        term margin = term_minus(search->terms, fact->arg[1], fact->arg[0]);
        if (fact->kind == TERM_EQUAL)
            add_relation(problem, margin, false);
        else if (is_order(fact))
            add_sign(problem, margin);
    }
}

/* Adds the multiples of m, by the unknowns from `first` on, that the relations leave as they are.
 * The monomial 1 comes last, so that a strict claim can rest on its square. */
static void add_monomials(struct problem *problem, struct weighted_squares *part, multivariate *m,
                          size_t first, slong degree)
{
    struct quotient_ring *ring = &problem->ring;
    multivariate *reduced = ring_zero(ring);
    fmpq_mpoly_set(reduced, m, ring->context);
    ring_reduce(ring, reduced);
    if (degree < 0 || part->count > LONGEST_BASIS || !fmpq_mpoly_equal(reduced, m, ring->context))
        return;
    for (size_t i = first; i < problem->unknown_count; i++)
        add_monomials(problem, part, ring_product(ring, m, generator(problem, i)), i, degree - 1);
    ARENA_PUSH(ring->arena, part->basis, part->count, m);
}

/* The parts of an identity of some degree, and their weights as terms. */
struct identity {
    struct weighted_squares *parts;
    struct term_list weights;
    slong degree;
};

static bool add_part(struct problem *problem, struct identity *identity, struct expression weight)
{
    struct arena *arena = problem->ring.arena;
    struct weighted_squares part = {.weight = weight.p};
    slong spare = identity->degree - degree_of(problem, weight.p);
    if (spare < 0)
        return true;
    add_monomials(problem, &part, constant(problem, problem->region->terms->one), 0, spare / 2);
    size_t count = identity->weights.count;
    ARENA_PUSH(arena, identity->parts, count, part);
    ARENA_PUSH(arena, identity->weights.items, identity->weights.count, weight.t);
    return part.count <= LONGEST_BASIS;
}

/* The identity's other side; `rest` starts as the polynomial that it equals. */
static term written_out(struct problem *problem, const struct identity *identity,
                        multivariate *rest)
{
    struct terms *terms = problem->region->terms;
    struct quotient_ring *ring = &problem->ring;
    term whole = terms->zero;
    for (size_t i = 0; i < identity->weights.count; i++) {
        const struct weighted_squares *part = &identity->parts[i];
        term sum = terms->zero;
        for (size_t j = 0; j < part->count; j++) {
            if (part->coefficients[j] == terms->zero)
                continue;
            sum = ADD(sum, MUL(part->coefficients[j], SQUARE(as_term(problem, part->basis[j]))));
            const multivariate *weight =
                ring_product(ring, part->weight, constant(problem, part->coefficients[j]));
            const multivariate *square = ring_product(ring, part->basis[j], part->basis[j]);
            fmpq_mpoly_sub(rest, rest, ring_product(ring, weight, square), ring->context);
        }
        whole = sum == terms->zero ? whole : ADD(whole, MUL(identity->weights.items[i], sum));
    }
    ring_reduce(ring, rest);
    for (size_t i = 0; i < ring->relation_count; i++)
        if (problem->equations[i] && ring->quotients[i]->zpoly->length)
            whole = ADD(whole, MUL(problem->equations[i], as_term(problem, ring->quotients[i])));
    return whole;
}

/* Seeks an identity of this degree for the margin times a positive multiplier. */
static const struct proof *by_identity(struct problem *problem, struct goal goal,
                                       const multivariate *margin, term multiplier, slong degree)
{
    struct terms *terms = problem->region->terms;
    struct quotient_ring *ring = &problem->ring;
    struct identity identity = {.degree = degree};
    const struct expression *signs = problem->signs;
    bool fits = add_part(problem, &identity,
                         (struct expression){terms->one, constant(problem, terms->one)});
    for (size_t i = 0; fits && i < problem->sign_count; i++) {
        add_part(problem, &identity, signs[i]);
        for (size_t j = 0; j < i && problem->sign_count <= MOST_PAIRED_FACTS; j++)
            add_part(problem, &identity,
                     (struct expression){MUL(signs[i].t, signs[j].t),
                                         ring_product(ring, signs[i].p, signs[j].p)});
    }
    const multivariate *factor = converted(problem, multiplier);
    if (!fits || !factor)
        return NULL;
    multivariate *target = ring_product(ring, margin, factor);
    if (!find_squares(problem->r.search, ring, target, identity.parts, identity.weights.count))
        return NULL;
    return reduce_to_signs(problem->r, goal,
                           DIV(written_out(problem, &identity, target), multiplier), terms->truth);
}

/* With `higher`, the identity has a degree more than it must. */
static const struct proof *by_squares(struct problem *problem, struct goal goal, bool higher)
{
    struct terms *terms = problem->region->terms;
    multivariate *margin = converted(problem, margin_of(goal));
    if (!margin)
        return NULL;
    add_facts(problem, goal.claim);
    slong degree = degree_of(problem, margin);
    bool linear = degree < 2 && !problem->ring.relation_count;
    for (size_t i = 0; i < problem->sign_count; i++)
        linear &= degree_of(problem, problem->signs[i].p) < 2;
    if (linear || (problem->transcendental && (higher || problem->r.nesting > 1)))
        return NULL;
    degree = degree < 2 ? 2 : degree + degree % 2;
    if (!higher)
        return by_identity(problem, goal, margin, terms->one, degree);
    term norm = terms->one;
    for (size_t i = 0; i < problem->unknown_count; i++)
        norm = ADD(norm, SQUARE(problem->unknowns[i]));
    const struct proof *proof = problem->sign_count || problem->ring.relation_count
                                    ? by_identity(problem, goal, margin, terms->one, degree + 2)
                                    : NULL;
    return proof ? proof : by_identity(problem, goal, margin, norm, degree + 2);
}

static const struct proof *by_squares_within(struct reduction r, struct goal goal, double share,
                                             bool higher)
{
    struct search *search = r.search;
    if (!is_order(goal.claim) || r.nesting > DEEPEST_GOAL || goal.claim->size > LARGEST_TERM ||
        *r.fuel_for_squares <= 0 || linked_variables(search, goal.region, goal.claim).count < 2)
        return NULL;
    struct arena scratch = {0};
    struct problem problem = {.r = r, .region = goal.region};
    ring_init(&problem.ring, &scratch, MOST_UNKNOWNS);
    double fuel = search->fuel;
    search->fuel = share * *r.fuel_for_squares;
    *r.fuel_for_squares -= search->fuel;
    const struct proof *proof = by_squares(&problem, goal, higher);
    *r.fuel_for_squares += search->fuel;
    search->fuel = fuel;
    arena_clear(&scratch);
    return proof;
}

const struct proof *reduce_by_sum_of_squares(struct reduction r, struct goal goal)
{
    return by_squares_within(r, goal, 0.125, false);
}

const struct proof *reduce_by_higher_squares(struct reduction r, struct goal goal)
{
    const struct proof *proof = by_squares_within(r, goal, 1, false);
    return proof ? proof : by_squares_within(r, goal, 1, true);
}
