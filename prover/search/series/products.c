/* A product of positive factors is the exponential of a sum of logarithms. */
#include "search/series/summand.h"

#include "checker/exact/domain.h"
#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"

/* The goal with `value` for the product, where that equals `power`, the exponential. */
static struct result with_value(const struct summand *s, term power, term value, prover *how)
{
    struct terms *terms = s->terms;
    term both = term_between(terms, 0, value, s->sum, value);
    struct script bounds = script_for(s->search, goal_of(s->goal.region, both));
    struct script script = script_for(s->search, s->goal);
    if (!script_step(&bounds, guess, RULE_EXPONENTIAL, TERMS(s->k)) ||
        (power != value && !script_step(&bounds, guess_alike, RULE_REWRITE, TERMS(power, value))))
        return NOT_APPLICABLE;
    /* Both halves now say that the value is at most itself. */
    struct draft halves = draft_step(s->search, bounds.goal, RULE_BOTH, NO_TERMS);
    struct result shown =
        script_close(&bounds, halves.proof ? draft_finish(s->search, &halves, prove_identity)
                                           : prove_identity(s->search, bounds.goal));
    return script_have(&script, both, shown) &&
                   script_step(&script, prove_natural, RULE_REWRITE, TERMS(s->sum, value))
               ? script_close(&script,
                              how(s->search, goal_of(region_replace(s->goal.region, s->sum, value),
                                                     script.goal.claim)))
               : NOT_APPLICABLE;
}

static term logarithms_of(const struct summand *s)
{
    struct terms *terms = s->terms;
    struct summand inside = *s;
    inside.goal.region = s->inside;
    return holds_for(&inside, LESS(terms->zero, s->f)) ? total_of(s, CALL(LOG, s->f)) : NULL;
}

static struct result by_value(const struct task *task, bool elementary)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    term sum = logarithms_of(&s);
    term value = sum ? likely_value(s.search, s.goal.region, sum) : NULL;
    value = value ? simplified(s.goal.region, CALL(EXP, value)) : NULL;
    return value && !(elementary && (value->functions & FUNCTION_BIT(GAMMA)))
               ? with_value(&s, CALL(EXP, sum), value, prove)
               : NOT_APPLICABLE;
}

struct result product_by_early_value(const struct task *task)
{
    return by_value(task, task->goal.claim->kind != TERM_EQUAL);
}

struct result product_by_value(const struct task *task)
{
    return by_value(task, false);
}

/* The bounds on a sum need a claim that is linear in it. */
static struct result prove_without_exponential(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    if (goal.claim->kind != TERM_LESS && goal.claim->kind != TERM_AT_MOST)
        return prove(search, goal);
    term sides[] = {CALL(LOG, goal.claim->arg[0]), CALL(LOG, goal.claim->arg[1])};
    term margin = simplified(goal.region, SUB(sides[1], sides[0]));
    struct script first = script;
    term domain = domain_of(terms, goal.claim);
    if (!script_have(&script, domain, guess(search, goal_of(goal.region, domain))) ||
        !script_step(&script, guess, RULE_LOGARITHMS, NO_TERMS) ||
        !script_step(&script, guess, RULE_ALGEBRA, TERMS(margin)))
        script = first;
    return script_finish(&script, prove);
}

struct result product_by_logarithms(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    term sum = logarithms_of(&s);
    return sum ? with_value(&s, CALL(EXP, sum), CALL(EXP, sum), prove_without_exponential)
               : NOT_APPLICABLE;
}
