/* Uses an equation between remainders, as the step of an induction on divisibility must. */
#include "search/sequences/sequences.h"

#include "checker/exact/normal.h"
#include "search/engine/ranges.h"

#include <math.h>

enum { LONGEST_DIVIDEND = 12 };

static bool is_congruence(term p)
{
    return p->kind == TERM_EQUAL && (p->arg[0]->kinds & TERM_BIT(TERM_FLOOR)) &&
           p->arg[1]->kind == TERM_NUMBER;
}

/* Writes the argument u of a floor as k times the fact's margin, an integer and a fraction. */
static struct result by_multiple(struct search *search, struct goal goal, term u, term fact, term k)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    term multiple = MUL(k, SUB(fact->arg[0], fact->arg[1]));
    term constant = polynomial_coefficient(algebra, normal_form(algebra, SUB(u, multiple)), NULL);
    term fraction = SUB(constant, APPLY(FLOOR, constant));
    term whole = simplified(goal.region, SUB(SUB(u, multiple), fraction));
    term rest = ADD(whole, fraction);
    struct script script = script_for(search, goal);
    if (!whole->integer ||
        !script_step(&script, prove_identity, RULE_REWRITE,
                     TERMS(u->arg[0], MUL(u->arg[1], ADD(rest, multiple)))) ||
        !script_step(&script, prove_natural, RULE_REWRITE, TERMS(fact->arg[0], fact->arg[1])))
        return NOT_APPLICABLE;
    term rounded = APPLY(FLOOR, DIV(MUL(u->arg[1], rest), u->arg[1]));
    return script_step(&script, guess, RULE_RESOLVE, TERMS(rounded, whole))
               ? inconclusive(script_finish(&script, prove_identity))
               : NOT_APPLICABLE;
}

/* Each k is such that a monomial of u cancels. */
static struct result by_congruence(struct search *search, struct goal goal, term u, term fact)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    struct polynomial p = normal_form(algebra, u);
    struct polynomial q = normal_form(algebra, fact->arg[0]);
    struct result result = NOT_APPLICABLE;
    if (p.count > LONGEST_DIVIDEND || q.count > LONGEST_DIVIDEND)
        return result;
    for (size_t i = 0; i < p.count * q.count && !result.proof && spend(search, u->size); i++) {
        struct polynomial a = polynomial_item(p, i / q.count);
        struct polynomial b = polynomial_item(q, i % q.count);
        if (a.items->count && polynomial_term(algebra, polynomial_monic(algebra, a)) ==
                                  polynomial_term(algebra, polynomial_monic(algebra, b)))
            result =
                by_multiple(search, goal, u, fact, DIV(a.items->coefficient, b.items->coefficient));
    }
    return result;
}

struct result prove_by_congruences(struct search *search, struct goal goal)
{
    struct result result = NOT_APPLICABLE;
    if (!is_congruence(goal.claim))
        return result;
    struct term_list floors = subterms(search, goal.claim, TERM_BIT(TERM_FLOOR));
    term u = floors.count == 1 ? floors.items[0]->arg[0] : NULL;
    for (size_t i = goal.region->fact_count; u && u->kind == TERM_DIV && i-- > 0 && !result.proof;)
        if (is_congruence(goal.region->facts[i]))
            result = by_congruence(search, goal, u, goal.region->facts[i]);
    return result;
}

struct result prove_congruence_by_induction(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list powers = subterms(search, goal.claim, TERM_BIT(TERM_POW));
    struct term_list variables = subterms(search, goal.claim, VARIABLES);
    term n = variables.count == 1 && variables.items[0]->integer ? variables.items[0] : NULL;
    bool grows = false;
    for (size_t i = 0; n && i < powers.count; i++)
        grows |= term_contains(powers.items[i]->arg[1], n);
    if (!grows || !is_congruence(goal.claim) || search->context.guessing ||
        isfinite(span_of(goal.region, n).hi))
        return NOT_APPLICABLE;
    term lo = constant_end(search, goal.region, n, false).value;
    if (!lo || lo->kind != TERM_NUMBER)
        return NOT_APPLICABLE;
    struct result refuted = refute_at_small_integers(search, goal);
    return refuted.kind == RESULT_FALSE ? refuted
                                        : prove_for_all_indices(search, goal, n, lo, ENDLESS);
}
