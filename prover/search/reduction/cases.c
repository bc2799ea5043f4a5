/* Cases that give the other methods the signs and bounds that they need. */
#include "search/reduction/reduction.h"

#include "checker/exact/domain.h"

const struct proof *reduce_by_forced_value(struct reduction r, struct goal goal)
{
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    for (size_t i = 0; i < variables.count; i++) {
        term value = forced_value(r.search, goal.region, variables.items[i]);
        if (value)
            return reduce_premises(
                r, draft_step(r.search, goal, RULE_REWRITE, TERMS(variables.items[i], value)),
                reduce);
    }
    return NULL;
}

/* The bases of powers and operands of xlogx, whose normal forms need a positive sign. */
static bool has_zero_base(struct search *search, struct goal goal, term x, term end)
{
    struct terms *terms = search->terms;
    struct term_list calls = subterms(
        search, goal.claim, TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW) | TERM_BIT(TERM_BINOMIAL));
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        bool applies = t->function ? CALLS(t, XLOGX) : t->arg[1]->kind != TERM_NUMBER;
        term base =
            t->kind == TERM_BINOMIAL ? MUL(t->arg[1], SUB(t->arg[0], t->arg[1])) : t->arg[0];
        /* Where an exponent vanishes, turning points run to the bounds. */
        if (t->kind == TERM_POW && t->arg[1] == x && t->arg[0]->variables && end == terms->zero)
            return true;
        if (applies && term_contains(base, x) &&
            normal_is_zero(region_algebra(goal.region), term_replace(terms, base, x, end)))
            return true;
    }
    return false;
}

const struct proof *reduce_off_bound(struct reduction r, struct goal goal, term x, term end,
                                     bool upper)
{
    struct terms *terms = r.search->terms;
    struct draft cases = draft_step(r.search, goal, RULE_CASES,
                                    TERMS(end_fact(terms, x, (struct end){end, true}, upper)));
    if (!draft_is_open(&cases))
        return NULL;
    struct goal face = cases.premises[cases.proof->premise_count - 1];
    term closed = end_fact(terms, x, (struct end){end, false}, upper);
    struct draft rewrite =
        draft_step(r.search, goal_given(face, closed), RULE_REWRITE, TERMS(x, end));
    const struct proof *proof = reduce_fact(r, face, closed, reduce_premises(r, rewrite, reduce));
    return reduce_sides(r, cases, proof);
}

const struct proof *reduce_off_zero_bases(struct reduction r, struct goal goal)
{
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    for (size_t i = 0; i < 2 * variables.count; i++) {
        term x = variables.items[i / 2];
        struct end ends[MOST_BOUNDS];
        for (size_t j = stated_ends(goal.region, x, i % 2, ends, MOST_BOUNDS); j-- > 0;) {
            term off = end_fact(r.search->terms, x, (struct end){ends[j].value, true}, i % 2);
            if (!ends[j].open && has_zero_base(r.search, goal, x, ends[j].value) &&
                !region_shows(goal.region, off, BASE_PRECISION))
                return reduce_off_bound(r, goal, x, ends[j].value, i % 2);
        }
    }
    return NULL;
}

/* Enclosures and the normal form can do little with these until they see a positive operand. */
const struct proof *reduce_with_positive_operands(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct term_list calls =
        subterms(r.search, ADD(margin_of(goal), simplified(goal.region, margin_of(goal))),
                 TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW));
    size_t subgoals = *r.subgoals;
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        bool matters = t->function ? CALLS(t, XLOGX) || CALLS(t, GAMMA) || CALLS(t, LOG)
                                   : t->arg[1]->kind != TERM_NUMBER;
        term fact = LESS(terms->zero, t->arg[0]);
        if (matters && !region_shows(goal.region, fact, BASE_PRECISION) &&
            reduce(shallower(r), goal_of(goal.region, fact)))
            return by_proofs(r, goal, fact, reduce(shallower(r), goal_of(goal.region, fact)),
                             reduce(r, goal_given(goal, fact)));
    }
    *r.subgoals = subgoals; /* the goal stands as it was */
    return NULL;
}

/* Enclosures miss the sign of a sine whose range ends at a multiple of pi. */
const struct proof *reduce_with_signed_waves(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct term_list calls = subterms(r.search, goal.claim, TERM_BIT(TERM_CALL));
    struct goal informed = goal;
    term facts = terms->truth;
    for (size_t i = 0; i < calls.count && subterms(r.search, goal.claim, VARIABLES).count > 1;
         i++) {
        term t = calls.items[i];
        term sign = AT_MOST(terms->zero, t);
        if ((CALLS(t, SIN) || CALLS(t, COS)) && subterms(r.search, t, VARIABLES).count == 1 &&
            seems_nonnegative(r, goal.region, t) &&
            !region_shows(informed.region, sign, BASE_PRECISION) &&
            reduce(shallower(r), goal_of(goal.region, sign))) {
            facts = AND(facts, sign);
            informed = goal_given(informed, sign);
        }
    }
    return facts == terms->truth ? NULL : reduce_given(r, goal, facts, reduce);
}

/* A fact that bounds an exponential is of more use as a bound on the exponent. */
const struct proof *reduce_with_logarithm_of_fact(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    for (size_t i = 0;
         i < 2 * goal.region->fact_count && (goal.claim->functions & FUNCTION_BIT(LOG)) && r.depth;
         i++) {
        term fact = goal.region->facts[i / 2];
        bool right = i % 2;
        if (!is_order(fact) || !CALLS(fact->arg[right], EXP) || !fact->arg[right]->variables ||
            fact->arg[!right]->kind != TERM_VARIABLE)
            continue;
        term sides[] = {CALL(LOG, fact->arg[!right]), fact->arg[right]->arg[0]};
        term logarithms = compared(terms, fact, sides[!right], sides[right]);
        if (region_has(goal.region, logarithms))
            continue;
        struct end start = {fact->arg[right], fact->kind == TERM_LESS};
        const struct proof *proof =
            reduce_at_bound(r, goal_of(goal.region, logarithms), fact->arg[!right], start, right);
        if (proof)
            return by_proofs(r, goal, logarithms, proof, reduce(r, goal_given(goal, logarithms)));
    }
    return NULL;
}

const struct proof *reduce_by_unequal_fact(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    for (size_t i = 0; i < goal.region->fact_count; i++) {
        term fact = goal.region->facts[i];
        if (fact->kind != TERM_UNEQUAL || !(fact->variables & goal.claim->variables))
            continue;
        term below = LESS(fact->arg[0], fact->arg[1]);
        term above = LESS(fact->arg[1], fact->arg[0]);
        if (region_has(goal.region, below) || region_has(goal.region, above))
            continue;
        return region_shows(goal.region, NOT(below), BASE_PRECISION)
                   ? reduce_given(r, goal, above, reduce)
                   : reduce_by_cases(r, goal, below);
    }
    return NULL;
}

/* Cuts along x = y or x = 0 or 1, if the margin vanishes there, is symmetric, or has log x. */
const struct proof *reduce_by_order(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    term margin = margin_of(goal);
    const struct proof *proof = NULL;
    for (size_t i = 0; i < variables.count && r.depth; i++)
        for (size_t j = 0; j < i + 2 && !proof && spend(r.search, 10); j++) {
            term x = variables.items[i];
            term y = j < i ? variables.items[j] : NUMBER((long)(j - i));
            term on_cut = term_replace(terms, margin, x, y);
            term swapped = term_replace(terms, term_replace(terms, margin, y, ENDLESS), x, y);
            bool symmetric =
                j < i &&
                !seen_signs(r, goal.region, SUB(term_replace(terms, swapped, ENDLESS, x), margin));
            if (seen_signs(r, goal.region, SUB(x, y)) == BOTH_SIGNS &&
                (symmetric || !seen_signs(r, goal.region, on_cut) ||
                 (y == terms->one && term_contains(simplified(goal.region, margin), CALL(LOG, x)))))
                proof = reduce_by_cases(r, goal, AT_MOST(x, y));
        }
    return proof;
}

/* Where the claim fails, so does a fact. */
const struct proof *reduce_by_contraposition(struct reduction r, struct goal goal)
{
    struct terms *terms = r.search->terms;
    const struct proof *proof = NULL;
    for (size_t i = goal.region->fact_count; i-- > 0 && !proof && r.nesting <= 2;) {
        term fact = goal.region->facts[i];
        if (!is_order(fact) || is_plain_bound(fact) ||
            ((!fact->arg[0]->arity || !fact->arg[1]->arity) && fact->size < goal.claim->size))
            continue;
        struct region *failing = region_assume(region_without(goal.region, i), NOT(goal.claim));
        const struct proof *against = reduce(r, goal_of(failing, NOT(fact)));
        struct draft cases = draft_step(r.search, goal, RULE_CASES, TERMS(goal.claim));
        if (against && draft_is_open(&cases))
            proof = reduce_sides(r, cases,
                                 by_lemma(r.search, cases.premises[cases.proof->premise_count - 1],
                                          NOT(fact), result_of(against), prove_natural)
                                     .proof);
    }
    return proof;
}
