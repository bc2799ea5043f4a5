/* Two sums of one length, compared term by term, in the same order or the opposite one. */
#include "search/series/plan.h"

#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"
#include "search/identities/equation.h"
#include "search/integrals/closed_form.h"

/* Gives `*other` the range and the variable of s, by k -> origin + sign k. */
static bool script_align(struct script *script, const struct summand *s, term *other, term origin,
                         term sign)
{
    struct terms *terms = s->terms;
    struct move shift = move_of(RULE_SHIFT, TERMS(*other, origin, sign, s->k));
    term moved = after_move(s->search, s->goal.region, &shift, *other);
    if (!moved || !script_step(script, guess, shift.rule, shift.arg, shift.count))
        return false;
    for (unsigned upper = 0; upper < 2; upper++) {
        term end = moved->arg[0]->arg[upper];
        term wanted = upper ? s->hi : s->lo;
        if (end != wanted && !script_step(script, prove_identity, RULE_REWRITE, TERMS(end, wanted)))
            return false;
        moved = term_replace(terms, moved, end, wanted);
    }
    *other = moved;
    return true;
}

/* That the sum compares with c times the other and the rest, as their terms do. */
static struct result prove_termwise(const struct summand *s, term fact, term other, term c,
                                    term rest, term origin, term sign)
{
    struct script script = script_for(s->search, goal_of(s->goal.region, fact));
    if (!script_align(&script, s, &other, origin, sign))
        return NOT_APPLICABLE;
    struct draft draft = draft_step(s->search, script.goal, RULE_TERMWISE,
                                    TERMS(s->sum, s->k, c, other, rest, s->terms->zero));
    draft_side(s->search, &draft, guess_alike);
    struct result same = draft_is_open(&draft)
                             ? prove_identity(s->search, draft.premises[draft.done])
                             : NOT_APPLICABLE;
    if (same.proof)
        draft_give(&draft, same);
    return script_close(&script, draft_finish(s->search, &draft, guess_alike));
}

/* The sum of f - c g, if that telescopes, for the c that an equation gives the other sum; or NULL.
 */
static term summable_rest(const struct summand *s, term other, term g, term *c)
{
    struct terms *terms = s->terms;
    term value = s->goal.claim->kind == TERM_EQUAL ? claimed_value(s) : NULL;
    struct summand rest = *s;
    struct plan plan;
    if (!value || plan_sum(s, &plan))
        return NULL;
    *c = simplified(s->goal.region, SUB(term_replace(terms, value, other, terms->one),
                                        term_replace(terms, value, other, terms->zero)));
    rest.f = SUB(s->f, MUL(*c, g));
    return !((*c)->kinds & HEAD_KINDS) && plan_sum(&rest, &plan) ? total_of(s, rest.f) : NULL;
}

static struct result by_other_sum(const struct summand *s, term other, bool mirrored)
{
    struct terms *terms = s->terms;
    const term *ends = other->arg[0]->arg;
    term sign = NUMBER(mirrored ? -1 : 1);
    term origin = simplified(s->goal.region, mirrored ? ADD(ends[1], s->lo) : SUB(ends[0], s->lo));
    term g = operand_at(terms, other, ADD(origin, MUL(sign, s->k)));
    term c = free_of_index(s, DIV(s->f, g));
    c = c || likely_signs(s->search, s->inside, SUB(s->f, g)) ? c : terms->one;
    struct script script = script_for(s->search, s->goal);
    term rest = c ? terms->zero : summable_rest(s, other, g, &c);
    if (rest) {
        term value = ADD(MUL(c, other), rest);
        struct draft rewrite = draft_step(s->search, s->goal, RULE_REWRITE, TERMS(s->sum, value));
        draft_give(&rewrite, prove_termwise(s, EQUAL(s->sum, value), other, c, rest, origin, sign));
        if (!script_append(&script, &rewrite))
            return NOT_APPLICABLE;
        if (!term_is_comparison(script.goal.claim))
            return script_finish(&script, prove);
        /* If the other sum cancels, all that matters is that it has a value. */
        term total = fresh_variable(s->search, s->goal.region, "total", false);
        term margin = term_replace(terms, SUB(script.goal.claim->arg[1], script.goal.claim->arg[0]),
                                   other, total);
        if (!term_contains(simplified(region_bind(s->goal.region, total), margin), total))
            script_step(&script, guess_alike, RULE_GENERALISE, TERMS(other, total));
        return script_finish(&script, prove);
    }
    /* The claim itself may say that the sum is at most, or at least, a multiple of the other. */
    term bound = s->goal.claim->kind == TERM_AT_MOST ? claimed_value(s) : NULL;
    c = bound ? simplified(s->goal.region, DIV(bound, other)) : NULL;
    if (!c || (c->kinds & HEAD_KINDS))
        return NOT_APPLICABLE;
    unsigned signs = likely_signs(s->search, s->inside, SUB(MUL(c, g), s->f));
    term slope = slope_in_sum(s);
    bool upper = signs == MAY_BE_POSITIVE;
    if (!slope || (!upper && signs != MAY_BE_NEGATIVE))
        return NOT_APPLICABLE;
    term fact = upper ? AT_MOST(s->sum, MUL(c, other)) : AT_MOST(MUL(c, other), s->sum);
    struct result compared = prove_termwise(s, fact, other, c, terms->zero, origin, sign);
    if (fact == s->goal.claim || !script_have(&script, fact, compared))
        return inconclusive(compared);
    term room = MUL(upper ? NEG(slope) : slope, SUB(fact->arg[1], fact->arg[0]));
    return script_step(&script, guess, RULE_ALGEBRA, TERMS(room))
               ? script_finish(&script, prove_natural)
               : NOT_APPLICABLE;
}

static bool has_same_length(const struct summand *s, term other)
{
    struct terms *terms = s->terms;
    const term *ends = other->arg[0]->arg;
    if (other == s->sum || !is_single(other, TERM_BIT(TERM_SUM)) || term_contains(other, s->sum) ||
        term_contains(s->sum, other) || !ends[0]->integer || !s->lo->integer)
        return false;
    if (term_is_infinite(s->hi) || term_is_infinite(ends[1]))
        return s->hi == ends[1];
    return simplified(s->goal.region, SUB(SUB(s->hi, s->lo), SUB(ends[1], ends[0]))) == terms->zero;
}

struct result sum_by_other_sum(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct term_list sums = subterms(s.search, s.goal.claim, TERM_BIT(TERM_SUM));
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < 2 * sums.count && !result.proof; i++) {
        term other = sums.items[i / 2];
        if (!has_same_length(&s, other) || (i % 2 && term_is_infinite(s.hi)))
            continue;
        /* A number cannot be rewritten, so it is the plainer range that is kept. */
        struct summand kept =
            other->arg[0]->arg[0]->size + other->arg[0]->arg[1]->size < s.lo->size + s.hi->size
                ? summand_of(s.search, s.goal, other)
                : s;
        result = by_other_sum(&kept, kept.sum == other ? s.sum : other, i % 2);
    }
    return inconclusive(result);
}
