/* Equations between algebraic numbers. A margin m is zero if m^j g(m) is, for a polynomial g that
 * enclosures keep away from zero there. */
#include "search/identities/equation.h"

#include "checker/exact/normal.h"
#include "checker/exact/power.h"
#include "search/engine/strategies.h"

#include <stdlib.h>
#include <string.h>

enum { HIGHEST_DEGREE = 40, LARGEST_DENOMINATOR = 30, MOST_MONOMIALS = 80, POWER_FUEL = 200 };

/* The cosine of n a, from that of a. */
static term chebyshev(struct region *region, term c, long n)
{
    struct terms *terms = region->terms;
    term before = c;
    term now = terms->one;
    for (long i = 0; i < labs(n); i++) {
        term next = simplified(region, SUB(MUL(MUL(NUMBER(2), c), now), before));
        before = now;
        now = next;
    }
    return now;
}

/* The rational q for which t is cos(q pi), or NULL. */
static term half_turns_of(struct region *region, term t)
{
    struct terms *terms = region->terms;
    term q = CALLS(t, SIN) || CALLS(t, COS) ? simplified(region, DIV(t->arg[0], PI)) : NULL;
    return !q || q->kind != TERM_NUMBER ? NULL : CALLS(t, SIN) ? SUB(FRACTION(1, 2), q) : q;
}

/* Adds the fact that cos(n a) is a polynomial in cos(a), which is an identity in a. */
static term script_chebyshev(struct script *script, term a, long n)
{
    struct terms *terms = script->search->terms;
    struct region *region = script->goal.region;
    term v = fresh_variable(script->search, region, "angle", false);
    term fact = term_replace(
        terms,
        EQUAL(CALL(COS, MUL(NUMBER(n), v)), chebyshev(region_bind(region, v), CALL(COS, v), n)), v,
        a);
    struct script general = script_for(script->search, goal_of(region, fact));
    return script_step(&general, guess, RULE_GENERALISE, TERMS(a, v)) &&
                   script_have(script, fact, script_finish(&general, prove_identity))
               ? fact
               : NULL;
}

/* Writes each sine and cosine as a polynomial in c = cos(pi/n), and adds the equation of c. */
static term script_one_cosine(struct script *script, struct term_list calls, long n)
{
    struct terms *terms = script->search->terms;
    term a = DIV(PI, NUMBER(n));
    for (size_t i = 0; i < calls.count; i++) {
        term q = half_turns_of(script->goal.region, calls.items[i]);
        long multiple = 0;
        if (!q || !term_to_long(MUL(q, NUMBER(n)), &multiple) || calls.items[i] == CALL(COS, a))
            continue;
        term wave = CALL(COS, MUL(NUMBER(multiple), a));
        if (calls.items[i] != wave &&
            !script_step(script, prove_identity, RULE_REWRITE, TERMS(calls.items[i], wave)))
            return NULL;
        term fact = multiple == 1 ? NULL : script_chebyshev(script, a, multiple);
        if (multiple != 1 &&
            (!fact || !script_step(script, prove_natural, RULE_REWRITE, TERMS(wave, fact->arg[1]))))
            return NULL;
    }
    return script_chebyshev(script, a, n);
}

/* p less a multiple of the relation, with a lower degree in c than that has. */
static struct polynomial reduced(const struct equation *e, struct polynomial p,
                                 struct polynomial relation, term c, term degree)
{
    struct terms *terms = e->terms;
    const struct monomial *top = relation.items;
    while (top < relation.items + relation.count && exponent_in(terms, top, c) != degree)
        top++;
    for (size_t i = 0;
         top < relation.items + relation.count && i < p.count && !e->algebra->overflow; i++)
        if (AT_MOST(degree, exponent_in(terms, &p.items[i], c)) == terms->truth) {
            struct polynomial q =
                polynomial_divide(e->algebra, polynomial_item(p, i), (struct polynomial){1, top});
            p = polynomial_subtract(e->algebra, p, polynomial_multiply(e->algebra, q, relation));
            i = SIZE_MAX;
        }
    return p;
}

/* A combination of powers of a variable, and its value at the margin. */
struct power {
    struct polynomial value, combination;
};

static term coefficient_like(const struct equation *e, struct polynomial p,
                             const struct monomial *m)
{
    for (size_t i = 0; i < p.count; i++)
        if (p.items[i].count == m->count &&
            (!m->count || !memcmp(p.items[i].factors, m->factors, m->count * sizeof *m->factors)))
            return p.items[i].coefficient;
    return e->terms->zero;
}

/* A polynomial in x that vanishes at the numerator, by elimination among its powers; or zero. */
static struct polynomial annihilator(const struct equation *e, term x, struct polynomial relation,
                                     term c, term degree)
{
    struct terms *terms = e->terms;
    struct algebra *algebra = e->algebra;
    struct power basis[HIGHEST_DEGREE];
    struct polynomial value = polynomial_constant(algebra, terms->one);
    for (long n = 0; n < HIGHEST_DEGREE && value.count <= MOST_MONOMIALS &&
                     spend(e->search, POWER_FUEL * (double)value.count);
         n++) {
        struct power next = {value, normal_form(algebra, POW(x, NUMBER(n)))};
        for (long i = 0; i < n; i++) {
            const struct monomial *pivot = basis[i].value.items;
            term scale = DIV(NEG(coefficient_like(e, next.value, pivot)), pivot->coefficient);
            if (scale->kind != TERM_NUMBER)
                return (struct polynomial){0};
            next.value = polynomial_add(algebra, next.value,
                                        polynomial_scale(algebra, basis[i].value, scale));
            next.combination = polynomial_add(
                algebra, next.combination, polynomial_scale(algebra, basis[i].combination, scale));
        }
        if (!next.value.count)
            return next.combination;
        basis[n] = next;
        value = reduced(e, polynomial_multiply(algebra, value, e->numerator), relation, c, degree);
    }
    return (struct polynomial){0};
}

/* The goal is 0 = m, where the fact, if any, is the equation of the cosine c. */
static struct result by_annihilator(struct search *search, struct goal goal, term fact, term c,
                                    term degree)
{
    struct equation e = equation_read(search, goal);
    struct terms *terms = e.terms;
    term x = fresh_variable(search, goal.region, "margin", false);
    struct polynomial relation =
        fact ? normal_form(e.algebra, SUB(fact->arg[1], fact->arg[0])) : (struct polynomial){0};
    struct polynomial g = annihilator(&e, x, relation, c, degree);
    struct monomial power;
    g = polynomial_primitive(e.algebra, g, &power);
    bool found = g.count && power.count && !e.algebra->overflow;
    e.algebra->overflow = false;
    if (!found)
        return NOT_APPLICABLE;
    term m = polynomial_term(e.algebra, e.numerator);
    term cofactor = term_replace(terms, polynomial_term(e.algebra, g), x, m);
    term j = power.factors->exponent;
    term product = MUL(POW(m, j), cofactor);
    struct goal vanishing = goal_of(goal.region, EQUAL(terms->zero, product));
    struct result zero =
        fact ? by_division(search, vanishing, fact, c) : prove_identity(search, vanishing);
    /* With variables for them, the fact and the enclosure of the cofactor leave m no other value.
     */
    term y = fresh_variable(search, goal.region, "cofactor", false);
    term apart = UNEQUAL(cofactor, terms->zero);
    struct script script = script_for(search, goal_of(goal.region, EQUAL(terms->zero, m)));
    bool good = script_have(&script, vanishing.claim, zero) &&
                script_have(&script, apart, guess(search, goal_of(goal.region, apart))) &&
                (cofactor->kind == TERM_NUMBER ||
                 script_step(&script, guess, RULE_GENERALISE, TERMS(cofactor, y))) &&
                script_step(&script, guess, RULE_GENERALISE, TERMS(m, x));
    term divisor = cofactor->kind == TERM_NUMBER ? cofactor : y;
    term general = EQUAL(terms->zero, MUL(POW(x, j), divisor));
    term alone = EQUAL(terms->zero, POW(x, j));
    struct script divided = script_for(search, goal_of(script.goal.region, alone));
    good = good && script_have(&script, alone,
                               by_multiples(&divided, &general, TERMS(DIV(terms->one, divisor))));
    return good ? by_numerator(&e, terms->one, m, script_finish(&script, guess)) : NOT_APPLICABLE;
}

struct result prove_by_minimal_polynomial(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct terms *terms = e.terms;
    struct term_list calls = subterms(search, e.margin, TERM_BIT(TERM_CALL));
    if (e.margin->variables || (e.margin->kinds & HEAD_KINDS))
        return NOT_APPLICABLE;
    unsigned long n = 1;
    for (size_t i = 0; i < calls.count; i++) {
        term q = half_turns_of(goal.region, calls.items[i]);
        if (!q && !CALLS(calls.items[i], SQRT))
            return NOT_APPLICABLE;
        if (q && mpz_cmp_ui(mpq_denref(q->number), LARGEST_DENOMINATOR) > 0)
            return NOT_APPLICABLE;
        if (q)
            n *= mpz_get_ui(mpq_denref(q->number)) / mpz_gcd_ui(NULL, mpq_denref(q->number), n);
        if (n > LARGEST_DENOMINATOR)
            return NOT_APPLICABLE;
    }
    if (n == 1)
        return by_annihilator(search, goal, NULL, NULL, NULL);
    struct script script = script_for(search, goal);
    term fact = script_step(&script, guess, RULE_ALGEBRA, TERMS(e.margin))
                    ? script_one_cosine(&script, calls, (long)n)
                    : NULL;
    if (!fact || script.goal.claim->kind != TERM_EQUAL)
        return NOT_APPLICABLE;
    struct result same = script_finish(&script, prove_identity);
    term c = simplified(goal.region, CALL(COS, DIV(PI, NUMBER((long)n))));
    return same.proof ? same
                      : script_close(&script,
                                     by_annihilator(search, script.goal, fact, c, NUMBER((long)n)));
}
