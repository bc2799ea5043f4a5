/* Sines and cosines of angles whose parts have known ones. */
#include "search/identities/equation.h"

#include "checker/exact/normal.h"
#include "search/engine/strategies.h"
#include "search/series/field.h"

#include <stdlib.h>

enum { LARGEST_MULTIPLE = 32 };

/* The sine or cosine of n a, as a polynomial in those of a. */
static term multiple_angle(struct terms *terms, term a, long n, bool sine)
{
    term s = CALL(SIN, a);
    term c = CALL(COS, a);
    term sum = terms->zero;
    for (long k = sine; k <= n; k += 2)
        sum = ADD(sum, MUL(MUL(NUMBER(k / 2 % 2 ? -1 : 1),
                               term_binary(terms, TERM_BINOMIAL, NUMBER(n), NUMBER(k))),
                           MUL(POW(s, NUMBER(k)), POW(c, NUMBER(n - k)))));
    return sum;
}

/* Of n a + rest. */
static term added(struct terms *terms, term wave, long n, term a, term rest)
{
    term sine = MUL(NUMBER(n < 0 ? -1 : 1), multiple_angle(terms, a, labs(n), true));
    term cosine = multiple_angle(terms, a, labs(n), false);
    return CALLS(wave, SIN) ? ADD(MUL(sine, CALL(COS, rest)), MUL(cosine, CALL(SIN, rest)))
                            : SUB(MUL(cosine, CALL(COS, rest)), MUL(sine, CALL(SIN, rest)));
}

static bool is_inverse_angle(term t)
{
    return CALLS(t, ASIN) || CALLS(t, ATAN);
}

struct result expand_wave(struct search *search, struct region *region, term t, term a, term *value)
{
    struct terms *terms = search->terms;
    term v = fresh_variable(search, region, "angle", false);
    term angle = term_replace(terms, t->arg[0], a, v);
    term rest = simplified(region, term_replace(terms, angle, v, terms->zero));
    long n = 0;
    if (!term_to_long(simplified(region_bind(region, v), DIV(SUB(angle, rest), v)), &n) || !n ||
        (labs(n) == 1 && rest == terms->zero) || labs(n) > LARGEST_MULTIPLE)
        return NOT_APPLICABLE;
    *value = added(terms, t, n, a, rest);
    struct script script = script_for(search, goal_of(region, EQUAL(t, *value)));
    bool general = script_step(&script, guess, RULE_GENERALISE, TERMS(a, v));
    /* The normal form would put in the values for the rest alone, and not within a sum. */
    struct term_list calls = subterms(search, rest, TERM_BIT(TERM_CALL));
    for (size_t i = calls.count; general && i-- > 0;)
        if (is_inverse_angle(calls.items[i]) && term_contains(angle, calls.items[i]))
            general = script_step(
                &script, guess, RULE_GENERALISE,
                TERMS(calls.items[i], fresh_variable(search, script.goal.region, "angle", false)));
    return general ? script_finish(&script, prove_identity) : NOT_APPLICABLE;
}

/* `how` is tried on each monomial of the angle of each sine and cosine, with the monic part. */
static struct result by_parts_of_angles(struct search *search, struct goal goal,
                                        struct result (*how)(const struct equation *e, term wave,
                                                             term coefficient, term unit))
{
    struct equation e = equation_read(search, goal);
    struct term_list calls = subterms(search, e.margin, TERM_BIT(TERM_CALL));
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        if (!CALLS(t, SIN) && !CALLS(t, COS))
            continue;
        struct polynomial angle = normal_form(e.algebra, t->arg[0]);
        for (size_t j = 0; j < angle.count && result.kind == RESULT_NOT_APPLICABLE; j++)
            result = how(
                &e, t, angle.items[j].coefficient,
                polynomial_term(e.algebra, polynomial_monic(e.algebra, polynomial_item(angle, j))));
    }
    return result;
}

static struct result by_addition(const struct equation *e, term wave, term coefficient, term unit)
{
    struct terms *terms = e->terms;
    struct region *region = e->goal.region;
    struct script script = script_for(e->search, e->goal);
    term value = NULL;
    if (is_inverse_angle(unit)) {
        struct result equal = expand_wave(e->search, region, wave, unit, &value);
        return with_subterm(e, &script, wave, value, equal);
    }
    /* Whole half turns that vary, or a constant angle beyond the first quarter turn. */
    term part = MUL(coefficient, unit);
    if (unit == PI) {
        term quarters = APPLY(FLOOR, ADD(MUL(NUMBER(2), coefficient), FRACTION(1, 2)));
        part = MUL(DIV(quarters, NUMBER(2)), PI);
    } else if (!term_contains(unit, PI) || !simplified(region, DIV(part, PI))->integer) {
        return NOT_APPLICABLE;
    }
    term rest = simplified(region, SUB(wave->arg[0], part));
    if (part == terms->zero || rest == terms->zero ||
        (unit == PI && APPLY(ABS, coefficient) == FRACTION(1, 4)))
        return NOT_APPLICABLE;
    value = added(terms, wave, 1, part, rest);
    return with_subterm(e, &script, wave, value,
                        prove_identity(e->search, goal_of(region, EQUAL(wave, value))));
}

struct result prove_by_addition_theorem(struct search *search, struct goal goal)
{
    return by_parts_of_angles(search, goal, by_addition);
}

static struct result by_half_angle(const struct equation *e, term wave, term coefficient, term unit)
{
    struct terms *terms = e->terms;
    term odd = coefficient;
    while (mpz_even_p(mpq_denref(odd->number)))
        odd = MUL(odd, NUMBER(2));
    if (odd == coefficient ||
        !(is_inverse_angle(unit) ? odd->integer
                                 : !wave->variables && unit == PI && MUL(odd, NUMBER(3))->integer))
        return NOT_APPLICABLE;
    struct result cases = by_sign_of(e->search, e->goal, wave, false, prove_by_laws);
    if (cases.kind != RESULT_NOT_APPLICABLE)
        return cases;
    bool negative = normal_signs(e->algebra, normal_form(e->algebra, wave)) & MAY_BE_NEGATIVE;
    term twice = CALL(COS, MUL(NUMBER(2), wave->arg[0]));
    term square =
        DIV(CALLS(wave, SIN) ? SUB(terms->one, twice) : ADD(terms->one, twice), NUMBER(2));
    term value = negative ? NEG(CALL(SQRT, square)) : CALL(SQRT, square);
    /* The double angle may have its own form, so the identity is one in a variable. */
    term v = fresh_variable(e->search, e->goal.region, "angle", false);
    struct script equal = script_for(e->search, goal_of(e->goal.region, EQUAL(wave, value)));
    term known = negative ? AT_MOST(wave, terms->zero) : AT_MOST(terms->zero, wave);
    if (!script_have(&equal, known, guess(e->search, goal_of(e->goal.region, known))) ||
        !script_step(&equal, guess, RULE_GENERALISE, TERMS(wave->arg[0], v)))
        return NOT_APPLICABLE;
    struct script script = script_for(e->search, e->goal);
    return with_subterm(e, &script, wave, value, by_laws(&equal));
}

struct result prove_by_half_angles(struct search *search, struct goal goal)
{
    return by_parts_of_angles(search, goal, by_half_angle);
}

/* An angle such as pi n/(n + 1) has a multiple of pi that only a division shows. */
struct result prove_by_divided_angles(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct terms *terms = e.terms;
    struct term_list calls = subterms(search, e.margin, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        term angle = t->arg[0];
        if ((!CALLS(t, SIN) && !CALLS(t, COS)) || !term_contains(angle, PI) ||
            !(angle->kinds & TERM_BIT(TERM_DIV)))
            continue;
        struct field field;
        struct ratio a;
        field_init(&field, search, goal.region, PI);
        term divided = angle;
        if (ratio_read(&field, angle, &a)) {
            struct ratio whole = ratio_whole_part(&field, a);
            divided = ADD(ratio_term(&field, whole),
                          ratio_term(&field, ratio_subtract(&field, a, whole)));
        }
        bool good =
            !field.overflow &&
            polynomial_coefficient(e.algebra, normal_form(e.algebra, SUB(divided, angle)), PI) !=
                terms->zero &&
            polynomial_coefficient(e.algebra, normal_form(e.algebra, angle), PI) == terms->zero;
        field_clear(&field);
        struct script script = script_for(search, goal);
        if (good)
            return with_subterm(
                &e, &script, angle, divided,
                prove_identity(search, goal_of(goal.region, EQUAL(angle, divided))));
    }
    return NOT_APPLICABLE;
}
