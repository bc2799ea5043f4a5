/* Undoes inverse angles, logarithms and square roots, by a function that is one to one. */
#include "search/identities/equation.h"

#include "checker/exact/normal.h"
#include "search/engine/strategies.h"
#include "search/logic/instances.h"

/* The least scale that gives whole coefficients to the calls of these functions in the numerator;
 * NULL unless there are some, and each is a monomial by itself. */
static term whole_scale(const struct equation *e, const struct function *f,
                        const struct function *g)
{
    struct terms *terms = e->terms;
    term measure = NULL;
    for (size_t i = 0; i < e->numerator.count; i++) {
        const struct monomial *m = &e->numerator.items[i];
        for (size_t j = 0; j < m->count; j++) {
            if (m->factors[j].atom->function != f && m->factors[j].atom->function != g)
                continue;
            if (m->count > 1 || m->factors[j].exponent != terms->one)
                return NULL;
            mpq_srcptr so_far = (measure ? measure : m->coefficient)->number;
            mpz_gcd(mpq_numref(terms->scratch), mpq_numref(so_far),
                    mpq_numref(m->coefficient->number));
            mpz_lcm(mpq_denref(terms->scratch), mpq_denref(so_far),
                    mpq_denref(m->coefficient->number));
            measure = term_number(terms, terms->scratch);
        }
    }
    return measure ? DIV(terms->one, measure) : NULL;
}

static term scaled_numerator(const struct equation *e, term scale)
{
    return polynomial_term(e->algebra, polynomial_scale(e->algebra, e->numerator, scale));
}

struct result prove_by_cosine(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct terms *terms = e.terms;
    term scale = whole_scale(&e, FUNCTION(ASIN), FUNCTION(ATAN));
    if (!scale)
        return NOT_APPLICABLE;
    term m = scaled_numerator(&e, scale);
    term image = EQUAL(CALL(COS, m), terms->one);
    struct script script = script_for(search, goal_of(goal.region, EQUAL(terms->zero, m)));
    struct instance row;
    if (!script_have(&script, image, prove_by_laws(search, goal_of(goal.region, image))) ||
        !classical_instance(search, script.goal, "cosine_one", TERMS(m), &row))
        return NOT_APPLICABLE;
    struct goal given = goal_of(region_assume(script.goal.region, row.fact), script.goal.claim);
    return by_numerator(&e, scale, m,
                        script_close(&script, from_instance(search, script.goal, &row,
                                                            prove_natural(search, given))));
}

struct result prove_by_exponential(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct terms *terms = e.terms;
    term scale = whole_scale(&e, FUNCTION(LOG), FUNCTION(LOG));
    if (!scale)
        return NOT_APPLICABLE;
    term m = scaled_numerator(&e, scale);
    term image = EQUAL(CALL(EXP, m), terms->one);
    term v = fresh_variable(search, goal.region, "logarithm", false);
    struct script script = script_for(search, goal_of(goal.region, EQUAL(terms->zero, m)));
    bool shown = script_have(&script, image, prove_by_laws(search, goal_of(goal.region, image))) &&
                 script_step(&script, guess, RULE_GENERALISE, TERMS(m, v)) &&
                 script_step(&script, guess, RULE_ALGEBRA, TERMS(CALL(LOG, CALL(EXP, v)))) &&
                 script_step(&script, prove_natural, RULE_REWRITE, TERMS(CALL(EXP, v), terms->one));
    return shown ? by_numerator(&e, scale, m, script_finish(&script, prove_natural))
                 : NOT_APPLICABLE;
}

static bool is_half_odd(term exponent)
{
    return mpz_cmp_ui(mpq_denref(exponent->number), 2) == 0;
}

/* The largest atom under a square root, which no other can contain; or NULL. */
static term outer_radicand(struct polynomial p)
{
    term best = NULL;
    for (const struct monomial *m = p.items; m < p.items + p.count; m++)
        for (const struct factor *f = m->factors; f < m->factors + m->count; f++)
            if (is_half_odd(f->exponent) && !CALLS(f->atom, EXP) &&
                (!best || f->atom->size > best->size))
                best = f->atom;
    return best;
}

struct result prove_by_isolated_root(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct terms *terms = e.terms;
    term radicand = outer_radicand(e.numerator);
    struct polynomial parts[2] = {{0}, {0}};
    for (size_t i = 0; radicand && i < e.numerator.count; i++) {
        struct polynomial *part =
            &parts[is_half_odd(exponent_in(terms, &e.numerator.items[i], radicand))];
        *part = polynomial_add(e.algebra, *part, polynomial_item(e.numerator, i));
    }
    if (!parts[0].count || !parts[1].count)
        return NOT_APPLICABLE;
    term root = polynomial_term(e.algebra, parts[1]);
    struct result result = by_sign_of(search, goal, root, false, prove_by_isolated_root);
    if (result.kind != RESULT_NOT_APPLICABLE)
        return result;
    term sign = NUMBER(normal_signs(e.algebra, parts[1]) & MAY_BE_NEGATIVE ? -1 : 1);
    term fact = EQUAL(polynomial_term(e.algebra, polynomial_scale(e.algebra, parts[0], NEG(sign))),
                      polynomial_term(e.algebra, polynomial_scale(e.algebra, parts[1], sign)));
    struct script squared = script_for(search, goal_of(goal.region, fact));
    struct script script = script_for(search, goal);
    return script_step(&squared, guess, RULE_SQUARES, NO_TERMS) &&
                   script_have(&script, fact, by_laws(&squared))
               ? by_multiples(&script, &fact, TERMS(MUL(sign, e.content)))
               : NOT_APPLICABLE;
}
