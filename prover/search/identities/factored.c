/* Brings the operands of functions to one form: factors under logarithms and roots, and one
 * spelling for equal operands. */
#include "search/identities/equation.h"

#include "checker/exact/normal.h"
#include "search/engine/strategies.h"
#include "search/reduction/atoms.h"

#include <flint/fmpq_mpoly_factor.h>

enum { MOST_FACTORS = 12, FACTORING_FUEL = 300, MOST_CALLS = 24 };

struct factoring {
    term rest; /* what needs no variable */
    struct factor items[MOST_FACTORS];
    size_t count;
};

static void add_factor(struct terms *terms, struct factoring *f, term base, term exponent)
{
    size_t at = 0;
    while (at < f->count && f->items[at].atom != base)
        at++;
    if (at == MOST_FACTORS || !base->arity) {
        f->rest = MUL(f->rest, POW(base, exponent));
        return;
    }
    if (at == f->count)
        f->items[f->count++] = (struct factor){base, terms->zero};
    f->items[at].exponent = ADD(f->items[at].exponent, exponent);
}

static void add_irreducible(const struct equation *e, struct factoring *f, struct polynomial p,
                            term exponent)
{
    struct terms *terms = e->terms;
    if (!p.count)
        return;
    f->rest = MUL(f->rest, POW(p.items->coefficient, exponent));
    add_factor(terms, f, polynomial_term(e->algebra, polynomial_monic(e->algebra, p)), exponent);
}

static void add_factors(const struct equation *e, struct factoring *f, struct polynomial p,
                        term exponent)
{
    struct terms *terms = e->terms;
    struct monomial content;
    p = polynomial_primitive(e->algebra, p, &content);
    for (size_t i = 0; i < content.count; i++) {
        struct factor c = content.factors[i];
        const struct polynomial *base = base_polynomial(e->algebra, c.atom);
        if (base && c.exponent->integer)
            add_factors(e, f, *base, MUL(c.exponent, exponent));
        else
            f->rest = MUL(f->rest, POW(c.atom, MUL(c.exponent, exponent)));
    }
    struct atoms atoms;
    if (p.count < 2 || !spend(e->search, FACTORING_FUEL) ||
        !atoms_init(&atoms, e->algebra, p, false)) {
        add_irreducible(e, f, p, exponent);
        return;
    }
    fmpq_mpoly_factor_t found;
    fmpq_mpoly_factor_init(found, atoms.ring);
    if (fmpq_mpoly_factor(found, atoms.polynomial, atoms.ring)) {
        fmpq_get_mpq(terms->scratch, found->constant);
        term constant = term_number(terms, terms->scratch);
        f->rest = MUL(f->rest, POW(constant, exponent));
        for (slong i = 0; i < found->num; i++)
            add_irreducible(e, f, atoms_form(&atoms, found->poly + i),
                            MUL(exponent, NUMBER(fmpz_get_si(found->exp + i))));
    } else {
        add_irreducible(e, f, p, exponent);
    }
    fmpq_mpoly_factor_clear(found, atoms.ring);
    atoms_clear(&atoms);
}

static int larger_first(const void *a, const void *b)
{
    term s = ((const struct factor *)a)->atom;
    term t = ((const struct factor *)b)->atom;
    return s->size != t->size ? (s->size < t->size) - (s->size > t->size)
                              : (s->hash > t->hash) - (s->hash < t->hash);
}

/* With variables for the factors, the normal form applies its laws and cannot multiply them out. */
static struct result by_factors(const struct equation *e, term t)
{
    struct search *search = e->search;
    struct terms *terms = e->terms;
    term u = t->arg[0];
    struct factoring f = {.rest = terms->one};
    add_factors(e, &f, normal_form(e->algebra, u), terms->one);
    bool overflow = e->algebra->overflow;
    e->algebra->overflow = false;
    if (overflow || !f.count ||
        (f.count == 1 && f.items->exponent == terms->one && f.rest->kind == TERM_NUMBER))
        return NOT_APPLICABLE;
    qsort(f.items, f.count, sizeof *f.items, larger_first);
    struct script script = script_for(search, e->goal);
    term product = f.rest;
    for (size_t i = 0; i < f.count; i++)
        if (f.items[i].exponent != terms->zero) {
            script_sign(&script, f.items[i].atom);
            product = MUL(product, POW(f.items[i].atom, f.items[i].exponent));
        }
    struct region *general = script.goal.region;
    term v[MOST_FACTORS];
    term value = term_remake(terms, t, (term[]){product, t->arg[1]});
    for (size_t i = 0; i < f.count; i++) {
        v[i] = fresh_variable(search, general, "factor", false);
        general = region_replace(region_bind(general, v[i]), f.items[i].atom, v[i]);
        value = term_replace(terms, value, f.items[i].atom, v[i]);
    }
    value = simplified(general, value);
    for (size_t i = f.count; i-- > 0;)
        value = term_replace(terms, value, v[i], f.items[i].atom);
    if (normal_is_zero(e->algebra, SUB(t, value)))
        return NOT_APPLICABLE;
    if (normal_is_zero(region_algebra(script.goal.region), SUB(t, value)))
        return by_laws(&script);
    struct script equal = script_for(search, goal_of(script.goal.region, EQUAL(t, value)));
    bool good =
        u == product || script_step(&equal, prove_identity, RULE_REWRITE, TERMS(u, product));
    for (size_t i = 0; good && i < f.count; i++)
        good = script_step(&equal, guess, RULE_GENERALISE, TERMS(f.items[i].atom, v[i]));
    return good ? with_subterm(e, &script, t, value, script_finish(&equal, prove_identity))
                : NOT_APPLICABLE;
}

struct result prove_by_factored_arguments(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct term_list found = subterms(search, e.margin, TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW));
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < found.count && result.kind == RESULT_NOT_APPLICABLE; i++) {
        term t = found.items[i];
        bool is_root = CALLS(t, SQRT) || (t->kind == TERM_POW && t->arg[1]->kind == TERM_NUMBER &&
                                          !t->arg[1]->integer);
        if ((is_root || CALLS(t, LOG)) && t->arg[0]->arity)
            result = by_factors(&e, t);
    }
    return result;
}

static struct result by_equal_operands(const struct equation *e, term t, term u)
{
    struct terms *terms = e->terms;
    term a = t->arg[t->arity - 1];
    term b = u->arg[u->arity - 1];
    if (t->function != u->function || a->kind == TERM_NUMBER || term_contains(b, a) ||
        (t->arity > 1 && t->arg[0] != u->arg[0]) ||
        likely_signs(e->search, e->goal.region, SUB(a, b)))
        return NOT_APPLICABLE;
    struct script script = script_for(e->search, e->goal);
    return with_subterm(e, &script, a, b,
                        prove_by_laws(e->search, goal_of(e->goal.region, EQUAL(a, b))));
}

struct result prove_by_equal_operands(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct term_list calls = subterms(search, e.margin, TERM_BIT(TERM_CALL));
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < calls.count && calls.count <= MOST_CALLS; i++)
        for (size_t j = 0; j < i && result.kind == RESULT_NOT_APPLICABLE; j++) {
            bool swap = calls.items[i]->size < calls.items[j]->size;
            result = by_equal_operands(&e, calls.items[swap ? j : i], calls.items[swap ? i : j]);
        }
    return result;
}
