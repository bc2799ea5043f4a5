/* The steps and slopes of sums and products whose length varies. */
#include "search/derivatives/shapes.h"

#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/sequences/sequences.h"

enum { LONGEST_STEP = 8, SHORT_SLOPE = 40, RAW_SLOPE_FUEL = 60000 };

static term ending_at(struct terms *terms, term total, term end)
{
    term range = total->arg[0];
    return term_unary(terms, total->kind,
                      term_remake(terms, range, (term[]){range->arg[0], end, range->arg[2]}));
}

/* Proves the premises of a step, the last by `how`. */
static struct result go_on(struct search *search, struct draft draft, prover *how)
{
    draft_side(search, &draft, prove);
    return draft_finish(search, &draft, how);
}

/* All that is kept of a total is that it is positive, which induction on its end may show. */
static struct result prove_by_sign_of_total(struct search *search, struct goal goal, term total)
{
    struct terms *terms = search->terms;
    term range = total->arg[0];
    term m = fresh_variable(search, goal.region, "length", true);
    term lemma = head_over(terms, TERM_FORALL, m, range->arg[0], ENDLESS,
                           LESS(terms->zero, ending_at(terms, total, m)));
    struct result shown = guess(search, goal_of(goal.region, lemma));
    if (!shown.proof)
        return NOT_APPLICABLE;
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(lemma));
    draft_give(&have, shown);
    if (!draft_is_open(&have))
        return draft_result(&have);
    struct draft instance =
        draft_step(search, have.premises[have.done], RULE_INSTANCE, TERMS(lemma, range->arg[1]));
    draft_side(search, &instance, prove);
    if (draft_is_open(&instance)) {
        struct goal rest = instance.premises[instance.done];
        struct result result = prove_natural(search, rest);
        draft_give(&instance,
                   result.proof
                       ? result
                       : by(search, rest, RULE_GENERALISE,
                            TERMS(total, fresh_variable(search, rest.region, "total", false))));
    }
    draft_give(&have, draft_result(&instance));
    return inconclusive(draft_result(&have));
}

static struct result prove_by_signs(struct search *search, struct goal goal)
{
    struct term_list totals = subterms(search, goal.claim, TOTALS);
    bool alone = totals.count == 1 && totals.items[0]->arg[0]->arg[1]->variables &&
                 term_is_comparison(goal.claim);
    struct result result =
        alone ? prove_by_sign_of_total(search, goal, totals.items[0]) : NOT_APPLICABLE;
    return worth_going_on(search, result) ? prove(search, goal) : result;
}

/* Takes members off the longer of two totals until they are the same, and may cancel. */
static struct result prove_by_common_part(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list totals = subterms(search, goal.claim, TOTALS);
    for (size_t i = 0; i < totals.count * totals.count && spend(search, 1); i++) {
        term longer = totals.items[i / totals.count];
        term shorter = totals.items[i % totals.count];
        term end = longer->arg[0]->arg[1];
        term earlier = shorter->arg[0]->arg[1];
        long extra = 0;
        if (end == longer->arg[0]->arg[0] && end->integer && end->total)
            return go_on(search, draft_step(search, goal, RULE_EXPAND, TERMS(terms->one)),
                         prove_by_common_part);
        term first = longer->arg[0]->arg[0];
        if (longer->arg[0]->arg[2] == shorter->arg[0]->arg[2] && first->variables && first != end &&
            shorter->arg[0]->arg[0] == ADD(first, terms->one))
            return go_on(search, draft_step(search, goal, RULE_SPLIT, TERMS(longer, first)),
                         prove_by_common_part);
        if (term_is_infinite(end) || term_is_infinite(earlier) ||
            ending_at(terms, longer, earlier) != shorter ||
            !term_to_long(simplified(goal.region, SUB(end, earlier)), &extra) || extra < 1 ||
            extra > LONGEST_STEP)
            continue;
        while (--extra)
            earlier = ADD(earlier, terms->one);
        term next = ADD(earlier, terms->one);
        return go_on(search,
                     end == next ? draft_step(search, goal, RULE_SPLIT, TERMS(longer, earlier))
                                 : draft_step(search, goal, RULE_REWRITE, TERMS(end, next)),
                     prove_by_common_part);
    }
    if (!term_is_comparison(goal.claim))
        return prove(search, goal);
    term margin = simplified(goal.region, SUB(goal.claim->arg[1], goal.claim->arg[0]));
    struct draft draft = draft_step(search, goal, RULE_ALGEBRA, TERMS(margin));
    return draft.proof ? go_on(search, draft, prove_by_signs) : prove(search, goal);
}

/* A derivative as it is first written repeats its factors and divisors, which hides its sign in the
 * tails. It is the better form for enclosures, so that is tried briefly first. */
static struct result prove_sign_of_slope(struct search *search, struct goal goal)
{
    term p = goal.claim;
    if (p->kind == TERM_AND && p->arg[1]->size > SHORT_SLOPE) {
        struct draft both = draft_step(search, goal, RULE_BOTH, NO_TERMS);
        return go_on(search, both, prove_sign_of_slope);
    }
    if ((p->kind != TERM_LESS && p->kind != TERM_AT_MOST) || p->size <= SHORT_SLOPE ||
        (p->kinds & (HEAD_KINDS | PIECEWISE_KINDS)))
        return prove(search, goal);
    double reserve = begin_ration(search, RAW_SLOPE_FUEL);
    struct result result = prove(search, goal);
    end_ration(search, reserve);
    if (result.kind != RESULT_OUT_OF_FUEL)
        return result;
    const struct suspect *suspects = search->suspects;
    reserve = search->fuel / 2;
    search->fuel -= reserve;
    result = prove_by_factors(search, goal);
    search->fuel += reserve;
    search->suspects = suspects;
    return result.proof ? result : prove(search, goal);
}

struct result prove_around_totals(struct search *search, struct goal goal)
{
    term p = goal.claim;
    if (!(p->kinds & TOTALS))
        return prove_sign_of_slope(search, goal);
    if (p->kind == TERM_AND) {
        struct draft both = draft_step(search, goal, RULE_BOTH, NO_TERMS);
        return draft_finish(search, &both, prove_around_totals);
    }
    return p->kind == TERM_LESS || p->kind == TERM_AT_MOST ? prove_by_common_part(search, goal)
                                                           : prove(search, goal);
}
