/* A partial sum is the whole series less its tail, whose terms may be easier to bound. */
#include "search/series/summand.h"

#include "checker/exact/domain.h"
#include "search/engine/strategies.h"
#include "search/identities/equation.h"

/* The index after which the terms vanish, as those of a binomial row do; or infinity. */
static term natural_end(const struct summand *s)
{
    struct terms *terms = s->terms;
    struct term_list binomials = subterms(s->search, s->f, TERM_BIT(TERM_BINOMIAL));
    for (size_t i = 0; i < binomials.count; i++) {
        term top = binomials.items[i]->arg[0];
        if (binomials.items[i]->arg[1] == s->k && top->integer && !term_contains(top, s->k))
            return top;
    }
    return ENDLESS;
}

struct result sum_by_remainder(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct search *search = s.search;
    struct terms *terms = s.terms;
    term end = natural_end(&s);
    if (s.lo->kind != TERM_NUMBER || !s.hi->integer || end == s.hi ||
        (term_is_infinite(end) && (s.f->variables & s.hi->variables)))
        return NOT_APPLICABLE;
    term whole = part_of(&s, s.lo, end);
    term tail = part_of(&s, ADD(s.hi, terms->one), end);
    term value = likely_value(search, s.goal.region, whole);
    if (!value || (value->kinds & HEAD_KINDS))
        return NOT_APPLICABLE;
    term known = EQUAL(whole, value);
    term parts = EQUAL(ADD(s.sum, tail), value);
    term domain = domain_of(terms, tail);
    struct script script = script_for(search, s.goal);
    if (!script_have(&script, known, guess_alike(search, goal_of(s.goal.region, known))) ||
        !script_step(&script, guess, RULE_SPLIT, TERMS(whole, s.hi)) ||
        !script_have(&script, domain, guess(search, goal_of(script.goal.region, domain))))
        return NOT_APPLICABLE;
    term rest = SUB(value, tail);
    struct script solved = script_for(search, goal_of(script.goal.region, EQUAL(s.sum, rest)));
    struct draft rewrite = draft_step(search, script.goal, RULE_REWRITE, TERMS(s.sum, rest));
    draft_give(&rewrite, by_multiples(&solved, &parts, TERMS(terms->one)));
    if (!script_append(&script, &rewrite))
        return NOT_APPLICABLE;
    /* The equation has served, and its sums would only hinder. */
    struct region *region = region_assume(region_replace(s.goal.region, s.sum, rest), domain);
    return script_close(&script, prove(search, goal_of(region, script.goal.claim)));
}
