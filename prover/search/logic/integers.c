/* Induction over sums, products and factorials, and the reduction of angles by whole turns. */
#include "search/engine/strategies.h"

#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/sequences/sequences.h"

#include <math.h>

enum { LARGEST_PERIODIC = 5000, LARGEST_MODULUS = 16 };

/* Whether some total, factorial or power grows by a member as n does. */
static bool grows_with(struct search *search, term p, term n)
{
    struct term_list found = subterms(
        search, p, TOTALS | TERM_BIT(TERM_CALL) | TERM_BIT(TERM_BINOMIAL) | TERM_BIT(TERM_POW));
    for (size_t i = 0; i < found.count; i++) {
        term t = found.items[i];
        if ((t->kind != TERM_CALL || CALLS(t, GAMMA)) &&
            term_contains(t->arg[t->kind == TERM_POW], n))
            return true;
    }
    return false;
}

struct result prove_by_induction(struct search *search, struct goal goal)
{
    term range = goal.claim->arg[0];
    if (!(range->flags & RANGE_INTEGER) || term_is_infinite(range->arg[0]) ||
        (goal.claim->kinds & SEQUENCES && range->arg[0]->kind == TERM_NUMBER))
        return NOT_APPLICABLE;
    struct script script = script_for(search, goal);
    term n = NULL;
    while (script.goal.claim->kind == TERM_FORALL) {
        term next = script.goal.claim->arg[0];
        term x =
            fresh_variable(search, script.goal.region, next->name, next->flags & RANGE_INTEGER);
        n = n ? n : x;
        if (!script_step(&script, guess, RULE_FIX, TERMS(x)))
            return NOT_APPLICABLE;
    }
    if (!grows_with(search, script.goal.claim, n) && !(goal.claim->kinds & SEQUENCES))
        return NOT_APPLICABLE;
    if (script.goal.claim->kind == TERM_OR && !(script.goal.claim->arg[0]->kinds & HEAD_KINDS))
        script_step(&script, guess, RULE_UNLESS, NO_TERMS);
    if (!search->context.guessing && !search->effort && term_is_comparison(script.goal.claim) &&
        (script.goal.claim->kinds & TOTALS)) {
        struct result refuted = refute_at_small_integers(search, script.goal);
        if (refuted.kind == RESULT_FALSE)
            return refuted;
    }
    term lo = range->arg[0]->variables ? range->arg[0]
                                       : constant_end(search, script.goal.region, n, false).value;
    return script_close(&script, prove_for_all_indices(search, script.goal, n, lo, range->arg[1]));
}

/* The least common denominator of n's coefficients within floors; 1 if it is large. */
static long modulus_for(struct search *search, struct goal goal, term n)
{
    struct algebra *algebra = region_algebra(goal.region);
    struct term_list floors = subterms(search, goal.claim, TERM_BIT(TERM_FLOOR));
    mpz_t modulus;
    mpz_init_set_ui(modulus, 1);
    for (size_t i = 0; i < floors.count; i++) {
        struct polynomial p = normal_form(algebra, floors.items[i]->arg[0]);
        for (size_t j = 0; j < p.count && !floors.items[i]->functions; j++) {
            term monomial =
                polynomial_term(algebra, polynomial_monic(algebra, polynomial_item(p, j)));
            if (monomial->integer && term_contains(monomial, n))
                mpz_lcm(modulus, modulus, mpq_denref(p.items[j].coefficient->number));
        }
    }
    long found = mpz_cmp_ui(modulus, LARGEST_MODULUS) <= 0 ? mpz_get_si(modulus) : 1;
    mpz_clear(modulus);
    return found;
}

/* In the goal, n - modulus*q is a residue from `first` on. */
static struct result by_residues_from(struct search *search, struct goal goal, term n, term q,
                                      long modulus, long first)
{
    struct terms *terms = search->terms;
    term value = ADD(MUL(NUMBER(modulus), q), NUMBER(first));
    struct draft cases = {0};
    if (first + 1 < modulus) {
        cases = draft_step(search, goal, RULE_CASES, TERMS(AT_MOST(n, value)));
        if (!cases.proof)
            return NOT_APPLICABLE;
        goal = cases.premises[0];
    }
    struct script script = script_for(search, goal);
    struct result result = NOT_APPLICABLE;
    if (script_step(&script, guess_alike, RULE_REWRITE, TERMS(n, value))) {
        script_step(&script, prove_natural, RULE_HAVE,
                    TERMS(implied_bounds(search, script.goal.region, q)));
        result = script_finish(&script, guess_alike);
    }
    if (!cases.proof || !result.proof)
        return inconclusive(result);
    draft_give(&cases, result);
    draft_give(&cases, by_residues_from(search, cases.premises[1], n, q, modulus, first + 1));
    return draft_result(&cases);
}

struct result prove_by_residues(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list variables = subterms(search, goal.claim, VARIABLES);
    for (size_t i = 0; i < variables.count; i++) {
        term n = variables.items[i];
        struct span span = span_of(goal.region, n);
        long modulus = n->integer ? modulus_for(search, goal, n) : 1;
        if (modulus == 1 || span.hi - span.lo < (double)modulus)
            continue;
        term m = NUMBER(modulus);
        term q = fresh_variable(search, goal.region, "quotient", true);
        term divided = term_between(terms, RANGE_OPEN_HIGH, MUL(m, q), n, ADD(MUL(m, q), m));
        term some = APPLY(EXISTS, term_close(terms, q, RANGE_INTEGER, NEG(ENDLESS), ENDLESS,
                                             WHERE(terms->truth, divided)));
        term quotient = APPLY(FLOOR, DIV(n, m));
        struct script witness = script_for(search, goal_of(goal.region, some));
        struct script script = script_for(search, goal);
        if (script_step(&witness, prove, RULE_HAVE,
                        TERMS(piecewise_branch(terms, quotient, quotient).condition)) &&
            script_step(&witness, prove, RULE_WITNESS, TERMS(quotient)) &&
            script_have(&script, some, script_finish(&witness, prove)) &&
            script_step(&script, prove, RULE_OBTAIN, TERMS(some, q)))
            return script_close(&script, by_residues_from(search, script.goal, n, q, modulus, 0));
    }
    return NOT_APPLICABLE;
}

/* Far out, enclosures cannot tell the sign of (-1)^n, and often the claim holds for either. */
struct result prove_for_either_sign(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list powers = subterms(search, goal.claim, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++) {
        term sign = powers.items[i];
        if (sign->arg[0] != NUMBER(-1) || !sign->arg[1]->integer ||
            isfinite(span_of(goal.region, APPLY(ABS, sign->arg[1])).hi))
            continue;
        struct script script = script_for(search, goal);
        if (script_step(&script, prove_natural, RULE_HAVE,
                        TERMS(term_between(terms, 0, NUMBER(-1), sign, terms->one))) &&
            script_step(&script, prove_natural, RULE_GENERALISE,
                        TERMS(sign, fresh_variable(search, goal.region, "sign", false))))
            return script_finish(&script, guess);
    }
    return NOT_APPLICABLE;
}

static bool is_only_an_angle(term t, term x)
{
    if (CALLS(t, SIN) || CALLS(t, COS) || CALLS(t, TAN) || !term_contains(t, x))
        return true;
    bool only = t != x && t->size < LARGEST_PERIODIC;
    for (unsigned i = 0; only && i < t->arity; i++)
        only = is_only_an_angle(t->arg[i], x);
    return only;
}

/* Whether the margin is the same a number of whole turns on. */
static bool has_period(struct goal goal, term x, term period)
{
    struct terms *terms = goal.region->terms;
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    return normal_is_zero(region_algebra(goal.region),
                          SUB(margin, term_replace(terms, margin, x, ADD(x, period))));
}

/* In the goal, k is the number of whole periods in x. */
static struct result prove_within_period(struct search *search, struct goal goal, term x, term k,
                                         term period)
{
    struct terms *terms = search->terms;
    term r = fresh_variable(search, goal.region, x->name, false);
    term whole = MUL(period, k);
    struct draft draft = draft_step(
        search, goal, RULE_SUBSTITUTE,
        TERMS(x, SUB(x, whole), r, ADD(r, whole), term_between(terms, 0, terms->zero, r, period)));
    draft_side(search, &draft, prove);
    if (draft_is_open(&draft)) {
        term margin = term_replace(terms, SUB(goal.claim->arg[1], goal.claim->arg[0]), x, r);
        struct goal reduced = draft.premises[draft.done];
        struct result result =
            prove(search, goal_of(reduced.region,
                                  term_binary(terms, goal.claim->kind, terms->zero, margin)));
        draft_give(&draft,
                   prove_as_product(search, reduced, terms->one, terms->truth, margin, result));
    }
    return draft_result(&draft);
}

struct result prove_by_period(struct search *search, struct goal goal, term x)
{
    struct terms *terms = search->terms;
    term period = NULL;
    if (x->integer || !is_only_an_angle(goal.claim, x))
        return NOT_APPLICABLE;
    term candidates[] = {MUL(NUMBER(2), PI), MUL(NUMBER(4), PI), MUL(NUMBER(12), PI), NUMBER(2)};
    for (size_t i = 0; !period && i < sizeof candidates / sizeof *candidates; i++)
        period = has_period(goal, x, candidates[i]) ? candidates[i] : NULL;
    if (!period)
        return NOT_APPLICABLE;
    term turns = DIV(x, period);
    term count = APPLY(FLOOR, turns);
    term k = fresh_variable(search, goal.region, "turns", true);
    /* x - period*count lies in [0, period], since count <= turns < count + 1. */
    term facts = term_between(terms, RANGE_OPEN_HIGH, count, turns, ADD(count, terms->one));
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(facts));
    draft_side(search, &have, prove_natural);
    if (!draft_is_open(&have))
        return NOT_APPLICABLE;
    term offset = SUB(x, MUL(period, count));
    term range = term_between(terms, 0, terms->zero, offset, period);
    struct draft both =
        draft_step(search, goal_of(have.premises[have.done].region, range), RULE_BOTH, NO_TERMS);
    term gaps[] = {SUB(turns, count), SUB(ADD(count, terms->one), turns)};
    for (size_t i = 0; i < 2 && draft_is_open(&both); i++)
        draft_give(&both, by(search, both.premises[i], RULE_ALGEBRA, TERMS(MUL(period, gaps[i]))));
    struct draft within = draft_step(search, have.premises[have.done], RULE_HAVE, TERMS(range));
    draft_give(&within, draft_result(&both));
    if (draft_is_open(&within)) {
        struct draft name =
            draft_step(search, within.premises[within.done], RULE_GENERALISE, TERMS(count, k));
        draft_side(search, &name, prove);
        if (draft_is_open(&name))
            draft_give(&name, prove_within_period(search, name.premises[name.done], x, k, period));
        draft_give(&within, draft_result(&name));
    }
    draft_give(&have, draft_result(&within));
    return draft_result(&have);
}
