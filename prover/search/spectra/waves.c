/* Geometric sums of complex terms. Their parts f(k) = r^k cos(a k + b) obey
 * f(k + 1) - 2 r cos(a) f(k) + r^2 f(k - 1) = 0, so they are the differences of
 * (r^2 f(k - 1) - f(k))/(1 - 2 r cos(a) + r^2). */
#include "search/spectra/moduli.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/exact/trigonometry.h"
#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"
#include "search/integrals/closed_form.h"
#include "search/sequences/script.h"

enum { MOST_WAVES = 6 };

/* Adds the fact that the divisor, |1 - r exp(I a)|^2, is positive. */
static bool have_positive_divisor(struct script *script, term divisor, term r, term a)
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    term fact = LESS(terms->zero, divisor);
    term squares = ADD(SQUARE(SUB(terms->one, MUL(r, CALL(COS, a)))), SQUARE(MUL(r, CALL(SIN, a))));
    struct script other = script_for(search, goal_of(script->goal.region, fact));
    return script_guess(script, fact) ||
           (script_step(&other, guess, RULE_ALGEBRA, TERMS(squares)) &&
            script_have(script, fact, script_finish(&other, guess)));
}

/* With r = 1 the quotient is a single wave, half a step back. */
static term steady_antidifference(struct script *script, term size, term wave, term a)
{
    struct terms *terms = script->search->terms;
    term half = DIV(a, NUMBER(2));
    term chord = MUL(NUMBER(2), CALL(SIN, half));
    term angle = SUB(wave->arg[0], half);
    term fact = UNEQUAL(CALL(SIN, half), terms->zero);
    if (!script_guess(script, fact)) {
        if (!have_positive_divisor(script, SQUARE(chord), terms->one, a))
            return NULL;
        struct draft cases =
            draft_step(script->search, goal_of(script->goal.region, fact), RULE_CASES, TERMS(fact));
        draft_side(script->search, &cases, prove);
        if (!draft_is_open(&cases))
            return NULL;
        struct draft zero = draft_step(script->search, cases.premises[cases.done], RULE_REWRITE,
                                       TERMS(fact->arg[0], terms->zero));
        draft_give(&cases, draft_finish(script->search, &zero, prove_natural));
        if (!script_have(script, fact, draft_result(&cases)))
            return NULL;
    }
    return DIV(MUL(size, CALLS(wave, COS) ? CALL(SIN, angle) : NEG(CALL(COS, angle))), chord);
}

/* Of one product. The script gains what the divisor needs. */
static term wave_antidifference(struct script *script, struct region *region, struct polynomial p,
                                term k)
{
    struct terms *terms = script->search->terms;
    struct algebra *algebra = region_algebra(region);
    term f = polynomial_term(algebra, p);
    for (size_t i = 0; i < p.items->count; i++) {
        struct factor wave = p.items->factors[i];
        if (!(CALLS(wave.atom, SIN) || CALLS(wave.atom, COS)) || !term_contains(wave.atom, k))
            continue;
        term size = polynomial_term(algebra, monomial_without(algebra, p.items, i));
        term before = SUB(k, terms->one);
        term r = simplified(region, DIV(size, term_replace(terms, size, k, before)));
        term a = simplified(region, term_derivative(terms, wave.atom->arg[0], k));
        if (wave.exponent != terms->one || term_contains(r, k) || term_contains(a, k))
            return NULL;
        if (r == terms->one)
            return steady_antidifference(script, size, wave.atom, a);
        term divisor = ADD(SUB(terms->one, MUL(MUL(NUMBER(2), r), CALL(COS, a))), SQUARE(r));
        return have_positive_divisor(script, divisor, r, a)
                   ? DIV(SUB(MUL(SQUARE(r), term_replace(terms, f, k, before)), f), divisor)
                   : NULL;
    }
    return antidifference(script->search, region, f, k);
}

/* The normal form knows a power only if its base is not zero. */
static term question_on_base(struct search *search, struct region *region, term f, term k)
{
    struct terms *terms = search->terms;
    struct term_list powers = subterms(search, f, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++) {
        term base = powers.items[i]->arg[0];
        unsigned signs = base->kind == TERM_VARIABLE && term_contains(powers.items[i]->arg[1], k)
                             ? region_signs(region, base)
                             : 0;
        if (base != k && (signs & (signs - 1)))
            return signs & MAY_BE_NEGATIVE ? LESS(base, terms->zero) : LESS(terms->zero, base);
    }
    return NULL;
}

static struct result without_sum(struct search *search, struct goal goal, term sum)
{
    struct terms *terms = search->terms;
    term range = sum->arg[0];
    term k = fresh_variable(search, goal.region, range->name, true);
    struct region *inside = region_assume(region_bind(goal.region, k),
                                          term_between(terms, 0, range->arg[0], k, range->arg[1]));
    term f = operand_at(terms, sum, k);
    term question = question_on_base(search, goal.region, f, k);
    if (question)
        return by(search, goal, RULE_CASES, TERMS(question));
    struct algebra *algebra = region_algebra(inside);
    struct polynomial p = normal_form(algebra, f);
    algebra->overflow = false;
    p = polynomial_linearise(algebra, p);
    term primitive = !algebra->overflow && p.count <= MOST_WAVES ? terms->zero : NULL;
    struct script script = script_for(search, goal);
    algebra->overflow = false;
    for (size_t i = 0; primitive && i < p.count; i++) {
        term part = wave_antidifference(&script, inside, polynomial_item(p, i), k);
        primitive = part ? ADD(primitive, part) : NULL;
    }
    return primitive && (primitive->functions & WAVES) &&
                   script_step(&script, guess_alike, RULE_TELESCOPE, TERMS(sum, k, primitive))
               ? script_finish(&script, prove)
               : NOT_APPLICABLE;
}

static bool is_sum_of_waves(term t)
{
    const term *ends = t->arg[0]->arg;
    return is_single(t, TERM_BIT(TERM_SUM)) && t->variables && ends[0]->integer &&
           (t->functions & WAVES) && (ends[1]->variables || term_is_infinite(ends[1]));
}

struct result prove_by_sums_of_waves(struct search *search, struct goal goal)
{
    struct term_list sums = subterms(search, goal.claim, TERM_BIT(TERM_SUM));
    for (size_t i = 0; i < sums.count; i++)
        if (is_sum_of_waves(sums.items[i]))
            return without_sum(search, goal, sums.items[i]);
    return NOT_APPLICABLE;
}
