/* A partial sum is the whole series less its tail, whose terms may be easier to bound. */
#include "search/series/summand.h"

#include "checker/exact/domain.h"
#include "checker/exact/expand.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/identities/equation.h"

enum { SHORT_LENGTHS = 4, LONGEST_WRITTEN = 30 };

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

/* A false claim is better left to the search for a counterexample, which needs the finite sum. */
static bool fails_when_short(const struct summand *s)
{
    struct terms *terms = s->terms;
    struct term_list lengths = subterms(s->search, s->hi, VARIABLES);
    term first = lengths.count == 1
                     ? constant_end(s->search, s->goal.region, lengths.items[0], false).value
                     : ENDLESS;
    for (long i = 0; i < SHORT_LENGTHS && first->kind == TERM_NUMBER && first->integer; i++) {
        term n = ADD(first, NUMBER(i));
        term margin = term_replace(terms, SUB(s->goal.claim->arg[1], s->goal.claim->arg[0]),
                                   lengths.items[0], n);
        unsigned signs =
            likely_signs(s->search, region_replace(s->goal.region, lengths.items[0], n),
                         expand_ranges(terms, margin, LONGEST_WRITTEN));
        if (signs != ANY_SIGN && (signs & MAY_BE_NEGATIVE))
            return true;
    }
    return false;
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
    if (fails_when_short(&s))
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
