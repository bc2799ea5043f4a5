/* Relations between binomial coefficients that hold everywhere, and so need none of their cases. */
#include "search/identities/equation.h"

#include "search/engine/strategies.h"
#include "search/logic/instances.h"

#include <stdlib.h>

enum { LONGEST_STEP = 6 };

static struct result by_row(struct search *search, struct goal goal, const char *name, term t)
{
    struct instance row;
    if (!classical_instance(search, goal, name, t->arg, 2, &row) || row.fact->kind != TERM_EQUAL)
        return NOT_APPLICABLE;
    struct script script = script_for(search, goal);
    struct draft draft = draft_step(search, goal, RULE_REWRITE, TERMS(t, row.fact->arg[1]));
    struct goal given = goal_of(region_assume(goal.region, row.fact), row.fact);
    draft_give(&draft, from_instance(search, goal_of(goal.region, row.fact), &row,
                                     prove_natural(search, given)));
    return script_append(&script, &draft) ? by_laws(&script) : NOT_APPLICABLE;
}

static bool is_step(struct region *region, term difference, long *step)
{
    return term_to_long(simplified(region, difference), step) && labs(*step) <= LONGEST_STEP;
}

/* Brings t closer to u: by its top first, and by its bottom once no top is higher. */
static struct result by_neighbour(struct search *search, struct goal goal, term t, term u,
                                  bool by_top)
{
    struct terms *terms = search->terms;
    long top = 0;
    long bottom = 0;
    if (!is_step(goal.region, SUB(t->arg[1], u->arg[1]), &bottom))
        return NOT_APPLICABLE;
    if (!is_step(goal.region, SUB(t->arg[0], u->arg[0]), &top))
        return by_top && is_step(goal.region, SUB(SUB(t->arg[1], t->arg[0]), u->arg[0]), &top)
                   ? by_row(search, goal, "binomial_negation", t)
                   : NOT_APPLICABLE;
    if (by_top)
        return top > 0 ? by_row(search, goal, "pascal", t) : NOT_APPLICABLE;
    struct result result = bottom > 0 ? by_row(search, goal, "binomial_step", t) : NOT_APPLICABLE;
    return bottom > 0 && result.kind == RESULT_NOT_APPLICABLE
               ? by_sign_of(search, goal, t->arg[1], true, prove_by_laws)
               : result;
}

/* Within the triangle, one case serves. */
static bool are_all_inside(struct search *search, struct region *region, struct term_list all)
{
    struct terms *terms = search->terms;
    bool inside = true;
    for (size_t i = 0; inside && i < 2 * all.count; i++) {
        const term *arg = all.items[i / 2]->arg;
        struct goal goal =
            goal_of(region, AT_MOST(terms->zero, i % 2 ? SUB(arg[0], arg[1]) : arg[1]));
        inside = prove_natural(search, goal).proof || prove_linear(search, goal).proof;
    }
    return inside;
}

struct result prove_by_binomials(struct search *search, struct goal goal)
{
    struct term_list all = subterms(search, goal.claim, TERM_BIT(TERM_BINOMIAL));
    if (all.count < 2 || !(equation_read(search, goal).margin->kinds & TERM_BIT(TERM_IF)) ||
        are_all_inside(search, goal.region, all))
        return NOT_APPLICABLE;
    /* An open case is an atom as it is written. */
    struct script script = script_for(search, goal);
    for (size_t i = 0; i < 2 * all.count; i++) {
        term operand = all.items[i / 2]->arg[i % 2];
        term plain = simplified(goal.region, operand);
        if (!term_contains(plain, operand))
            script_step(&script, prove_identity, RULE_REWRITE, (term[]){operand, plain}, 2);
    }
    if (script.goal.claim != goal.claim)
        return by_laws(&script);
    struct result result = NOT_APPLICABLE;
    for (unsigned turn = 0; turn < 2; turn++)
        for (size_t i = 0; i < all.count; i++)
            for (size_t j = 0; j < all.count && result.kind == RESULT_NOT_APPLICABLE; j++)
                if (i != j && all.items[i]->arg[1]->variables)
                    result = by_neighbour(search, goal, all.items[i], all.items[j], turn == 0);
    return result;
}

/* Estimates of a binomial would only hide that it is a positive factor. */
struct result prove_by_positive_factors(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    for (unsigned i = 0; i < 2; i++) {
        term positive = LESS(terms->zero, goal.claim->arg[1]->arg[i]);
        if (!script_have(&script, positive, guess_alike(search, goal_of(goal.region, positive))))
            return NOT_APPLICABLE;
    }
    return script_finish(&script, prove_natural);
}

bool is_product_with_binomial(const struct task *task)
{
    term p = task->goal.claim;
    return p->kind == TERM_LESS && p->arg[0] == task->search->terms->zero &&
           (p->arg[1]->kind == TERM_MUL || p->arg[1]->kind == TERM_DIV) &&
           (p->kinds & TERM_BIT(TERM_BINOMIAL)) && !(p->kinds & HEAD_KINDS);
}
