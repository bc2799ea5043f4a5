/* Removes abs, min, max and if, whose conditions are proved by reduction too. */
#include "search/reduction/reduction.h"

#include "checker/exact/piecewise.h"

const struct proof *reduce_by_sign_cases(struct reduction r, struct goal goal, term t)
{
    struct terms *terms = r.search->terms;
    if (seen_signs(r, goal.region, t) != BOTH_SIGNS)
        return NULL;
    for (size_t i = goal.region->variable_count; i-- > 0;) {
        term x = goal.region->variables[i];
        term c = term_contains(t, x) ? sign_change(r, goal, t, x) : NULL;
        if (c)
            return reduce_by_cases(r, goal, AT_MOST(x, c));
    }
    return reduce_by_cases(r, goal, AT_MOST(terms->zero, t));
}

const struct proof *reduce_by_branches(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    term t = goal.claim->kinds & PIECEWISE_KINDS ? next_piece(r.search, goal.claim) : NULL;
    for (size_t i = 0; i < goal.region->fact_count && !t; i++) {
        term fact = goal.region->facts[i];
        /* Of max(a, b) <= c and the like, the region has both halves already. */
        if (is_order(fact) && !splits_in_two(fact) && (fact->kinds & PIECEWISE_KINDS) &&
            (fact->variables & goal.claim->variables))
            t = next_piece(r.search, fact);
    }
    term condition =
        t && t->kind != TERM_FLOOR ? piecewise_branch(terms, t, terms->zero).condition : NULL;
    if (!condition || !is_order(condition))
        return NULL;
    term gap = margin_of(goal_of(goal.region, condition));
    unsigned signs = seen_signs(r, goal.region, gap);
    if (signs == BOTH_SIGNS)
        return reduce_by_sign_cases(r, goal, gap);
    return reduce_premises(
        r, draft_step(r.search, goal, RULE_RESOLVE, TERMS(t, NUMBER(signs == MAY_BE_NEGATIVE))),
        reduce);
}

/* The normal form leaves 0^p as it is. */
const struct proof *reduce_by_vanishing_power(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct term_list powers = subterms(r.search, goal.claim, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++) {
        term t = powers.items[i];
        if (t->arg[1]->kind == TERM_NUMBER || seen_signs(r, goal.region, t->arg[0]) ||
            !normal_is_zero(region_algebra(goal.region), t->arg[0]))
            continue;
        if (t->arg[0] == terms->zero && !is_positive(goal.region, t->arg[1]))
            return region_has(goal.region, AT_MOST(t->arg[1], terms->zero))
                       ? NULL
                       : reduce_by_cases(r, goal, LESS(terms->zero, t->arg[1]));
        term zero = t->arg[0] == terms->zero ? t : t->arg[0];
        return reduce_premises(
            r, draft_step(r.search, goal, RULE_REWRITE, TERMS(zero, terms->zero)), reduce);
    }
    return NULL;
}

const struct proof *reduce_by_gamma_for_binomial(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct term_list found = subterms(r.search, goal.claim, TERM_BIT(TERM_BINOMIAL));
    if (!found.count || !found.items[0]->arg[1]->variables)
        return NULL;
    term n = found.items[0]->arg[0];
    term k = found.items[0]->arg[1];
    term quotient =
        DIV(CALL(GAMMA, ADD(n, terms->one)),
            MUL(CALL(GAMMA, ADD(k, terms->one)), CALL(GAMMA, ADD(SUB(n, k), terms->one))));
    term signs = AND(AT_MOST(terms->zero, k), LESS(terms->zero, ADD(SUB(n, k), terms->one)));
    signs = region_shows(goal.region, signs, BASE_PRECISION) ? terms->truth : signs;
    struct draft draft = draft_step(r.search, goal_given(goal, signs), RULE_REWRITE,
                                    TERMS(found.items[0], quotient));
    return reduce_fact(r, goal, signs, reduce_premises(r, draft, reduce));
}
