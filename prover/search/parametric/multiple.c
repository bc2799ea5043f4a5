/* Integrals over several ranges. */
#include "search/parametric/parametric.h"

#include "checker/kernel/theorems.h"

static bool have_same_ranges(term t, term u)
{
    if (t->kind != TERM_INTEGRAL || u->kind != TERM_INTEGRAL)
        return false;
    for (t = t->arg[0], u = u->arg[0]; t->kind == TERM_RANGE; t = t->arg[2], u = u->arg[2])
        if (u->kind != TERM_RANGE || t->arg[0] != u->arg[0] || t->arg[1] != u->arg[1])
            return false;
    return u->kind != TERM_RANGE;
}

bool compares_multiple_integrals(const struct task *task)
{
    term p = task->goal.claim;
    return p->kind == TERM_AT_MOST && have_same_ranges(p->arg[0], p->arg[1]) &&
           !is_single(p->arg[0], TERM_BIT(TERM_INTEGRAL));
}

/* 0 <= t and t <= u: by Tonelli's theorem, one range at a time. */
static struct result prove_between(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    if (p->kind != TERM_AND || p->arg[1]->kind != TERM_AT_MOST ||
        p->arg[1]->arg[1]->kind != TERM_INTEGRAL)
        return prove(search, goal);
    for (unsigned side = 0; side < 2; side++) {
        term t = p->arg[1]->arg[side];
        if (is_single(t, TERM_BIT(TERM_INTEGRAL)))
            continue;
        struct draft draft = draft_step(search, goal, RULE_ITERATE, TERMS(t, terms->one));
        draft_side(search, &draft, prove);
        return draft_finish(search, &draft, prove_between);
    }
    struct integrand in = integrand_of(search, goal.region, p->arg[1]->arg[1]);
    struct draft draft = draft_step(search, goal, RULE_COMPARE, TERMS(in.x, terms->zero, in.f));
    return draft_finish(search, &draft, prove_between);
}

struct result prove_by_inner_comparison(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term both = AND(AT_MOST(terms->zero, goal.claim->arg[0]), goal.claim);
    return inconclusive(by_lemma(search, goal, both,
                                 prove_between(search, goal_of(goal.region, both)), prove_natural));
}
