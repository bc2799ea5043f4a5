/* Equations that define a variable are used up, so that second-order forms can settle a claim on
 * boxes of the few variables that are left. They see cancellation, which relaxations do not. */
#include "search/constraints/constraints.h"

#include "checker/enclosure/lifting.h"
#include "checker/exact/derivative.h"
#include "search/boxes/branch.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"

/* A comparison's right side less its left is slope (variable - value). */
struct solved {
    term variable, slope, value;
};

static struct solved solve_linear(struct search *search, struct region *region, term fact)
{
    struct terms *terms = search->terms;
    term margin = term_minus(terms, fact->arg[1], fact->arg[0]);
    struct term_list variables = subterms(search, fact, VARIABLES);
    for (size_t i = variables.count; i-- > 0;) {
        term x = variables.items[i];
        term slope = term_derivative(terms, margin, x);
        if (!literal_sign(slope) || x->integer)
            continue;
        term value =
            simplified(region, NEG(DIV(term_replace(terms, margin, x, terms->zero), slope)));
        if (simplified(region, SUB(margin, MUL(slope, SUB(x, value)))) == terms->zero)
            return (struct solved){x, slope, value};
    }
    return (struct solved){0};
}

/* p, a comparison of the variable with its value, follows from the fact that was solved. */
static struct result prove_solved(struct search *search, struct goal goal, term fact, term slope)
{
    struct terms *terms = search->terms;
    term margin = term_minus(terms, fact->arg[1], fact->arg[0]);
    struct draft draft = draft_step(search, goal, RULE_ALGEBRA, TERMS(DIV(margin, slope)));
    return draft_finish(search, &draft, guess);
}

static struct goal without_fact(struct goal goal, term fact)
{
    for (size_t i = 0; i < goal.region->fact_count; i++)
        if (goal.region->facts[i] == fact)
            return goal_of(region_without(goal.region, i), goal.claim);
    return goal;
}

struct result prove_after_elimination(struct search *search, struct goal goal, double fuel)
{
    struct terms *terms = search->terms;
    for (size_t i = 0; i < goal.region->fact_count; i++) {
        term fact = goal.region->facts[i];
        bool equation = fact->kind == TERM_EQUAL;
        if (!can_be_lifted(fact) ||
            (!equation && (is_plain_bound(fact) || subterms(search, fact, VARIABLES).count != 1)))
            continue;
        struct solved s = solve_linear(search, goal.region, fact);
        if (!s.variable)
            continue;
        bool below = literal_sign(s.slope) < 0;
        struct draft draft =
            equation ? draft_step(search, goal, RULE_REWRITE, TERMS(s.variable, s.value))
                     : draft_step(search, goal, RULE_HAVE,
                                  TERMS(term_binary(terms, fact->kind, below ? s.variable : s.value,
                                                    below ? s.value : s.variable)));
        if (draft_is_open(&draft))
            draft_give(&draft, prove_solved(search, draft.premises[0], fact,
                                            equation ? NEG(s.slope) : APPLY(ABS, s.slope)));
        term used = equation ? term_replace(terms, fact, s.variable, s.value) : fact;
        if (draft_is_open(&draft))
            draft_give(&draft, prove_after_elimination(
                                   search, without_fact(draft.premises[draft.done], used), fuel));
        return inconclusive(draft_result(&draft));
    }
    return prove_on_boxes(search, goal, fuel);
}
