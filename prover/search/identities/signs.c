/* Gives the normal form the signs that its laws ask for, by proof or by cases. */
#include "search/identities/equation.h"

#include "checker/exact/normal.h"
#include "search/engine/strategies.h"
#include "search/reduction/samples.h"

enum { EITHER = MAY_BE_NEGATIVE | MAY_BE_POSITIVE };

static unsigned known_signs(struct region *region, term t)
{
    struct algebra *algebra = region_algebra(region);
    return normal_signs(algebra, normal_form(algebra, t));
}

unsigned likely_signs(struct search *search, struct region *region, term t)
{
    struct arena scratch = {0};
    const struct samples *samples = samples_of(search, &scratch, region);
    unsigned signs = samples ? sampled_signs(search, samples, t) : OFTEN_UNDEFINED;
    arena_clear(&scratch);
    return signs & OFTEN_UNDEFINED ? ANY_SIGN : signs;
}

static bool is_linear(term t)
{
    return !(t->kinds & (TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW) | TERM_BIT(TERM_DIV))) &&
           t->integer;
}

static struct result prove_sign(struct search *search, struct goal goal)
{
    struct result result = prove_natural(search, goal);
    if (result.proof || !term_is_comparison(goal.claim))
        return result;
    bool linear = is_linear(goal.claim->arg[0]) && is_linear(goal.claim->arg[1]);
    return inconclusive((linear ? prove_linear : guess)(search, goal));
}

bool script_sign(struct script *script, term t)
{
    struct terms *terms = script->search->terms;
    struct region *region = script->goal.region;
    unsigned likely = known_signs(region, t) & EITHER;
    if (likely == EITHER)
        likely = likely_signs(script->search, region, t);
    for (unsigned turn = 0; turn < 4 && likely != EITHER; turn++) {
        bool negative = turn % 2;
        term p = term_binary(terms, turn < 2 ? TERM_LESS : TERM_AT_MOST, negative ? t : terms->zero,
                             negative ? terms->zero : t);
        if ((likely & (negative ? MAY_BE_NEGATIVE : MAY_BE_POSITIVE) || (!likely && turn >= 2)) &&
            script_have(script, p, prove_sign(script->search, goal_of(region, p))))
            return true;
    }
    return false;
}

static bool is_settled(unsigned signs, bool strictly)
{
    return strictly ? !(signs & (signs - 1)) : (signs & EITHER) != EITHER;
}

static struct result prove_case(struct search *search, struct goal goal, term t, bool strictly,
                                prover *how)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    if (!is_settled(known_signs(goal.region, t), strictly))
        script_sign(&script, t);
    struct region *region = script.goal.region;
    unsigned signs = known_signs(region, t);
    if (is_settled(signs, strictly)) {
        term zero = EQUAL(t, terms->zero);
        if (signs == MAY_BE_ZERO &&
            script_have(&script, zero, prove_natural(search, goal_of(region, zero))))
            script_solve(&script, zero);
        return script_finish(&script, how);
    }
    term question = signs & MAY_BE_POSITIVE ? LESS(terms->zero, t) : LESS(t, terms->zero);
    if (region_has(region, question) || region_has(region, NOT(question)))
        return NOT_APPLICABLE;
    struct draft cases = draft_step(search, script.goal, RULE_CASES, TERMS(question));
    while (draft_is_open(&cases)) {
        struct goal premise = cases.premises[cases.done];
        draft_give(&cases, cases.done + 2 < cases.proof->premise_count
                               ? guess(search, premise)
                               : prove_case(search, premise, t, strictly, how));
    }
    return script_close(&script, draft_result(&cases));
}

struct result by_sign_of(struct search *search, struct goal goal, term t, bool strictly,
                         prover *how)
{
    struct terms *terms = search->terms;
    unsigned signs = known_signs(goal.region, t);
    if (is_settled(signs, strictly) &&
        (signs != MAY_BE_ZERO || !t->variables || region_has(goal.region, EQUAL(t, terms->zero))))
        return NOT_APPLICABLE;
    return inconclusive(prove_case(search, goal, t, strictly, how));
}

/* The factor of a product to settle first. */
static term open_factor(const struct equation *e, term t)
{
    struct polynomial p = normal_form(e->algebra, t);
    for (size_t i = 0; p.count == 1 && i < p.items->count; i++)
        if (!is_settled(known_signs(e->goal.region, p.items->factors[i].atom), true))
            return p.items->factors[i].atom;
    return t;
}

/* What keeps t from a further law, if its sign is not known; or NULL. */
static term obstacle_in(const struct equation *e, term t)
{
    struct terms *terms = e->terms;
    term x = t->arg[0];
    if (t->kind == TERM_IF)
        return term_is_comparison(x) ? simplified(e->goal.region, SUB(x->arg[1], x->arg[0])) : NULL;
    if (t->kind == TERM_ABS)
        return x;
    if (t->kind == TERM_POW && t->arg[1]->kind != TERM_NUMBER)
        return x == terms->zero ? t->arg[1] : open_factor(e, x);
    if (!CALLS(t, GAMMA) && !CALLS(t, POLYGAMMA))
        return NULL;
    x = t->arg[t->arity - 1];
    term constant = polynomial_coefficient(e->algebra, normal_form(e->algebra, x), NULL);
    return LESS(terms->one, constant) == terms->truth
               ? simplified(e->goal.region, SUB(x, terms->one))
               : NULL;
}

struct result prove_by_signs(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct term_list found =
        subterms(search, e.margin,
                 TERM_BIT(TERM_IF) | TERM_BIT(TERM_ABS) | TERM_BIT(TERM_POW) | TERM_BIT(TERM_CALL));
    struct result result = NOT_APPLICABLE;
    /* What lies within a condition's branches waits for that. */
    for (size_t i = found.count; i-- > 0 && result.kind == RESULT_NOT_APPLICABLE;) {
        term t = obstacle_in(&e, found.items[i]);
        if (t)
            result = by_sign_of(search, goal, t, found.items[i]->kind != TERM_ABS, prove_by_laws);
    }
    return result;
}
