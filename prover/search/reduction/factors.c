/* The sign of a margin from the signs of its factors. */
#include "search/reduction/reduction.h"

#include "search/reduction/atoms.h"

#include <flint/fmpq_mpoly_factor.h>

enum { FACTORING_FUEL = 100, MONOMIAL_FUEL = 10, LARGEST_FACT = 200 };

static void add_factor(struct region *region, struct factorisation *f, term base, term exponent)
{
    ARENA_PUSH(region->arena, f->factors, f->count, ((struct factor){base, exponent}));
}

static bool add_irreducible_factors(struct region *region, struct factorisation *f,
                                    struct polynomial p)
{
    struct terms *terms = region->terms;
    struct algebra *algebra = region_algebra(region);
    struct atoms atoms;
    if (!atoms_init(&atoms, algebra, p, false))
        return false;
    fmpq_mpoly_factor_t found;
    fmpq_mpoly_factor_init(found, atoms.ring);
    bool factored = fmpq_mpoly_factor(found, atoms.polynomial, atoms.ring) &&
                    fmpq_mpoly_factor_make_integral(found, atoms.ring);
    for (slong i = 0; factored && i < found->num; i++)
        add_factor(region, f, polynomial_term(algebra, atoms_form(&atoms, found->poly + i)),
                   NUMBER(fmpz_get_si(found->exp + i)));
    if (factored) {
        fmpq_get_mpq(terms->scratch, found->constant);
        f->coefficient = term_number(terms, terms->scratch);
    }
    fmpq_mpoly_factor_clear(found, atoms.ring);
    atoms_clear(&atoms);
    return factored;
}

struct factorisation factorise(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(region);
    struct factorisation f = {.coefficient = terms->one};
    struct monomial content;
    struct polynomial p = normal_form(algebra, t);
    algebra->overflow = false;
    p = polynomial_primitive(algebra, p, &content);
    if (!spend(search, FACTORING_FUEL + MONOMIAL_FUEL * (double)p.count) || algebra->overflow) {
        algebra->overflow = false;
        add_factor(region, &f, t, terms->one);
        return f;
    }
    for (size_t i = 0; i < content.count; i++)
        add_factor(region, &f, content.factors[i].atom, content.factors[i].exponent);
    if (polynomial_number(algebra, p))
        f.coefficient = polynomial_number(algebra, p);
    else if (!add_irreducible_factors(region, &f, p))
        add_factor(region, &f, polynomial_term(algebra, p), terms->one);
    algebra->overflow = false;
    return f;
}

static bool is_even(term exponent)
{
    return exponent->integer && mpz_even_p(mpq_numref(exponent->number));
}

/* A product under construction, and the facts that show its sign. */
struct signed_product {
    term whole, facts;
    term mixed; /* the smallest factor of an odd power that takes both signs */
};

static void multiply_by(struct reduction r, struct goal goal, struct signed_product *product,
                        struct factor f)
{
    struct terms *terms = r.search->terms;
    bool strict = goal.claim->kind == TERM_LESS || literal_sign(f.exponent) < 0;
    unsigned signs = seen_signs(r, goal.region, f.atom) & BOTH_SIGNS;
    term fact = terms->truth;
    if (is_even(f.exponent)) {
        fact = strict ? UNEQUAL(f.atom, terms->zero) : fact;
        product->facts = AND(product->facts, fact);
        fact = strict && signs == BOTH_SIGNS ? LESS(terms->zero, POW(f.atom, f.exponent))
                                             : terms->truth;
    } else if (signs == BOTH_SIGNS) {
        product->mixed =
            product->mixed && product->mixed->size <= f.atom->size ? product->mixed : f.atom;
    } else {
        if (signs == MAY_BE_NEGATIVE && f.exponent->integer) {
            f.atom = simplified(goal.region, NEG(f.atom));
            product->whole = NEG(product->whole);
        }
        fact = term_binary(terms, strict ? TERM_LESS : TERM_AT_MOST, terms->zero, f.atom);
    }
    product->facts = AND(product->facts, fact);
    product->whole = MUL(product->whole, POW(f.atom, f.exponent));
}

const struct proof *reduce_by_factors(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct factorisation f = factorise(r.search, goal.region, margin_of(goal));
    term largest = terms->zero;
    for (size_t i = 0; i < f.count; i++)
        largest = f.factors[i].atom->size >= largest->size ? f.factors[i].atom : largest;
    /* Multiplying out is a choice, unless it gains something. */
    if (largest->size >= margin_of(goal)->size && largest->variables == goal.claim->variables) {
        if (f.count == 1 && f.factors->exponent == terms->one &&
            goal.claim->arg[0] == terms->zero && largest->size == goal.claim->arg[1]->size)
            return NULL;
        r = largest->functions ? deeper(r) : r;
    }
    struct signed_product product = {f.coefficient, terms->truth, NULL};
    for (size_t i = 0; i < f.count; i++)
        multiply_by(r, goal, &product, f.factors[i]);
    if (product.mixed)
        return r.depth ? reduce_by_sign_cases(deeper(r), goal, product.mixed) : NULL;
    return reduce_to_signs(r, goal, product.whole, product.facts);
}

/* The margin is a fact's margin times a monomial. */
const struct proof *reduce_by_multiple_of_fact(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    const struct proof *proof = NULL;
    for (size_t i = 0; i < goal.region->fact_count && !proof; i++) {
        term fact = goal.region->facts[i];
        if (!is_order(fact) || is_plain_bound(fact) || fact->size > LARGEST_FACT)
            continue;
        term margins[] = {margin_of(goal), margin_of(goal_of(goal.region, fact))};
        struct monomial contents[2];
        struct polynomial rests[2];
        for (unsigned j = 0; j < 2; j++)
            rests[j] =
                polynomial_primitive(algebra, normal_form(algebra, margins[j]), &contents[j]);
        if (!rests[0].count || rests[0].count != rests[1].count ||
            polynomial_subtract(algebra, polynomial_monic(algebra, rests[0]),
                                polynomial_monic(algebra, rests[1]))
                .count)
            continue;
        term ratio = DIV(rests[0].items->coefficient, rests[1].items->coefficient);
        for (unsigned j = 0; j < 2; j++)
            ratio = term_binary(terms, j ? TERM_DIV : TERM_MUL, ratio,
                                polynomial_term(algebra, (struct polynomial){1, &contents[j]}));
        /* Any monomial is a multiple of any other, so there it must gain something. */
        if (rests[0].count == 1 &&
            simplified(goal.region, ratio)->size >= simplified(goal.region, margins[0])->size)
            continue;
        proof = reduce_to_signs(r, goal, MUL(ratio, margins[1]),
                                compared(terms, goal.claim, terms->zero, ratio));
    }
    algebra->overflow = false;
    return proof;
}
