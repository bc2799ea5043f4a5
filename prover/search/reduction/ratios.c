/* Induction on an integer variable, where one side gains a factor without gamma at each step. */
#include "search/reduction/reduction.h"

#include "search/sequences/sequences.h"

enum { RATIO_FUEL = 100 };

static bool has_gamma_of(struct search *search, term t, term n)
{
    struct term_list calls = subterms(search, t, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < calls.count; i++)
        if (CALLS(calls.items[i], GAMMA) && term_contains(calls.items[i], n))
            return true;
    return false;
}

/* The normal form needs these to use the recurrence of gamma. */
static term positive_operands(struct search *search, term t)
{
    struct terms *terms = search->terms;
    struct term_list calls = subterms(search, t, TERM_BIT(TERM_CALL));
    term signs = terms->truth;
    for (size_t i = 0; i < calls.count; i++)
        if (CALLS(calls.items[i], GAMMA))
            signs = AND(signs, LESS(terms->zero, calls.items[i]->arg[0]));
    return signs;
}

/* The margin at j + 1 is the ratio times that at j, plus what the other side gains beyond that. */
static const struct proof *by_ratio(struct reduction r, struct goal step, struct region *light,
                                    term before, term j)
{
    struct terms *terms = r.search->terms;
    const term *now = step.claim->arg;
    bool right = !has_gamma_of(r.search, before->arg[0], j);
    term signs = positive_operands(r.search, AND(before, step.claim));
    struct region *unsigned_region = light;
    light = region_assume(light, signs);
    term ratio = simplified(light, DIV(now[right], before->arg[right]));
    if (has_gamma_of(r.search, ratio, j))
        return NULL;
    term scaled = MUL(ratio, before->arg[!right]);
    term gain = right ? SUB(scaled, now[0]) : SUB(now[1], scaled);
    term facts = AND(compared(terms, before, terms->zero, ratio), AT_MOST(terms->zero, gain));
    const struct proof *of_facts = reduce(r, goal_of(light, facts));
    if (!of_facts)
        return NULL;
    term whole = ADD(MUL(ratio, margin_of(goal_of(light, before))), gain);
    struct goal informed = goal_given(step, signs);
    return by_proofs(
        r, step, signs, reduce(r, goal_of(unsigned_region, signs)),
        by_proofs(r, informed, facts, of_facts,
                  reduce_to_signs(r, goal_given(informed, facts), whole, terms->truth)));
}

static const struct proof *by_induction(struct reduction r, struct goal goal, term n, term lo)
{
    struct search *search = r.search;
    struct terms *terms = search->terms;
    struct end highs[MOST_BOUNDS];
    term hi =
        bounds_on(r, goal.region, n, true, highs) && highs->value->integer ? highs->value : ENDLESS;
    term kept = bounds_in_order(r, goal.region, n);
    term all = forall_integers(terms, n, lo, hi, goal.claim);
    term j =
        fresh_variable(search, goal.region,
                       arena_format(search->arena, "j$0%zu", goal.region->variable_count), true);
    /* The lemma needs no fact about n. */
    struct region *others = region_assume(region_release(goal.region, n), kept);
    struct draft induct = draft_step(search, goal_of(others, all), RULE_INDUCT, TERMS(j));
    if (!draft_is_open(&induct))
        return NULL;
    struct goal step = induct.premises[induct.proof->premise_count - 1];
    term before = term_replace(terms, goal.claim, n, j);
    struct region *light = region_assume(
        region_bind(others, j),
        AND(AT_MOST(lo, j), term_between(terms, 0, NEG(ENDLESS), ADD(j, terms->one), hi)));
    if (!is_order(step.claim) || !is_order(before))
        return NULL;
    const struct proof *of_all = reduce_sides(r, induct, by_ratio(r, step, light, before, j));
    if (!of_all)
        return NULL;
    struct goal informed = goal_given(goal, kept);
    struct draft instance =
        draft_step(search, goal_given(informed, all), RULE_INSTANCE, TERMS(all, n));
    return reduce_fact(
        r, goal, kept,
        by_proofs(r, informed, all, of_all, reduce_premises(r, instance, reduce_naturally)));
}

const struct proof *reduce_by_ratios(struct reduction r, struct goal goal)
{
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    const struct proof *proof = NULL;
    for (size_t i = variables.count; i-- > 0 && !proof && (variables.count > 1 || r.nesting > 1);) {
        term n = variables.items[i];
        struct end lows[MOST_BOUNDS];
        if (n->integer && has_gamma_of(r.search, goal.claim, n) && spend(r.search, RATIO_FUEL) &&
            bounds_on(r, goal.region, n, false, lows) && lows->value->integer)
            proof = by_induction(r, goal, n, lows->value);
    }
    return proof;
}
