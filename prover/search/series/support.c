/* The same sum with a plainer summand: a range for each of its cases, or a better index. */
#include "search/series/summand.h"

#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"
#include "search/integrals/closed_form.h"
#include "search/series/gosper.h"

/* Splits after c if that leaves terms on both sides, or asks whether it does. */
static struct result split_after(const struct summand *s, term c)
{
    struct terms *terms = s->terms;
    term inner[] = {term_between(terms, 0, s->lo, c, ENDLESS),
                    term_between(terms, RANGE_OPEN_HIGH, NEG(ENDLESS), c, s->hi)};
    if (holds_for(s, NOT(inner[0])) || holds_for(s, NOT(inner[1])))
        return NOT_APPLICABLE;
    for (size_t i = 0; i < 2; i++)
        if (!holds_for(s, inner[i])) {
            term question = settling_question(s->search, s->goal.region, inner[i]);
            return by(s->search, s->goal, RULE_CASES, TERMS(question ? question : inner[i]));
        }
    return by(s->search, s->goal, RULE_SPLIT, TERMS(s->sum, c));
}

/* A range of one index that is not a number gets one that is. */
static struct result move_to_zero(const struct summand *s)
{
    struct terms *terms = s->terms;
    term length = simplified(s->goal.region, SUB(s->hi, s->lo));
    if (length->kind != TERM_NUMBER || s->hi->kind == TERM_NUMBER)
        return NOT_APPLICABLE;
    if (s->lo != terms->zero && simplified(s->goal.region, s->lo) != terms->zero)
        return by(s->search, s->goal, RULE_SHIFT, TERMS(s->sum, s->lo, terms->one, s->k));
    term end = s->lo != terms->zero ? s->lo : s->hi;
    return by(s->search, s->goal, RULE_REWRITE, TERMS(end, simplified(s->goal.region, end)));
}

struct result sum_by_support(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    struct result result =
        term_is_infinite(s.lo) || term_is_infinite(s.hi) ? NOT_APPLICABLE : move_to_zero(&s);
    if (result.kind != RESULT_NOT_APPLICABLE || !(s.f->kinds & PIECEWISE_KINDS))
        return result;
    term f = s.f;
    term piece = first_open_piece(s.search, s.inside, &f);
    term question = piece ? open_question(s.search, s.inside, piece) : NULL;
    if (!piece)
        return f == s.f ? NOT_APPLICABLE : by(s.search, s.goal, RULE_INSIDE, TERMS(s.sum, s.k, f));
    if (!question || !term_contains(question, s.k))
        return question ? by(s.search, s.goal, RULE_CASES, TERMS(question)) : NOT_APPLICABLE;
    term roots[2];
    size_t count =
        term_is_comparison(question)
            ? solve_for(s.search, s.inside, piecewise_switch(terms, question), s.k, roots)
            : 0;
    for (size_t i = 0; i < 2 * count && result.kind == RESULT_NOT_APPLICABLE; i++) {
        term last = APPLY(FLOOR, roots[i / 2]);
        result = split_after(&s, i % 2 ? simplified(s.goal.region, SUB(last, terms->one)) : last);
    }
    return result;
}

struct result sum_without_half_turns(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    term f = without_half_turns(s.search, s.inside, s.f);
    return f == s.f ? NOT_APPLICABLE : by(s.search, s.goal, RULE_INSIDE, TERMS(s.sum, s.k, f));
}

/* A summand that depends on c + k or c - k alone loses its parameters to the ends of the range. */
struct result sum_by_new_index(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    if (!s.sum->arg[0]->arg[2]->variables)
        return NOT_APPLICABLE;
    struct term_list sums = subterms(s.search, s.f, TERM_BIT(TERM_ADD) | TERM_BIT(TERM_SUB));
    for (size_t i = 0; i < sums.count; i++) {
        term u = sums.items[i];
        term c = at_index(&s, u, terms->zero);
        term sign = u->integer && c->variables ? simplified(s.inside, DIV(SUB(u, c), s.k)) : NULL;
        if ((sign != terms->one && sign != NUMBER(-1)) ||
            subterms(s.search, term_replace(terms, s.f, u, s.k), VARIABLES).count != 1)
            continue;
        if (closed_form(s.search, s.goal.region, s.sum))
            break;
        struct script script = script_for(s.search, s.goal);
        term origin = simplified(s.goal.region, MUL(NEG(sign), c));
        struct move shift = move_of(RULE_SHIFT, TERMS(s.sum, origin, sign, s.k));
        term moved = after_move(s.search, s.goal.region, &shift, s.sum);
        term f = moved ? simplified(s.inside, operand_at(terms, moved, s.k)) : NULL;
        if (!f || subterms(s.search, f, VARIABLES).count != 1 ||
            !script_step(&script, guess, shift.rule, shift.arg, shift.count))
            continue;
        /* The new ends are quotients, and so no integers by their form. */
        for (unsigned upper = 0; upper < 2; upper++) {
            term end = moved->arg[0]->arg[upper];
            term plain = term_is_infinite(end) ? end : simplified(s.goal.region, end);
            if (!end->integer && plain != end &&
                script_step(&script, guess, RULE_REWRITE, TERMS(end, plain)))
                moved = term_replace(terms, moved, end, plain);
        }
        if (script_step(&script, guess, RULE_INSIDE, TERMS(moved, s.k, f)))
            return script_finish(&script, prove);
    }
    return NOT_APPLICABLE;
}

/* What depends on the parity of the index is a mean and a part that alternates. */
struct result sum_by_parity(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    term half = APPLY(FLOOR, DIV(s.k, NUMBER(2)));
    if (!term_contains(s.f, half))
        return NOT_APPLICABLE;
    term parts[2];
    for (long odd = 0; odd < 2; odd++) {
        term f = term_replace(terms, s.f, half, DIV(SUB(s.k, NUMBER(odd)), NUMBER(2)));
        struct term_list sides = subterms(s.search, f, TERM_BIT(TERM_SUB));
        for (size_t i = 0; i < sides.count; i++) {
            term plain = simplified(s.inside, sides.items[i]);
            f = plain->kind == TERM_NUMBER ? term_replace(terms, f, sides.items[i], plain) : f;
        }
        parts[odd] = f;
    }
    term f = ADD(DIV(ADD(parts[0], parts[1]), NUMBER(2)),
                 MUL(POW(NUMBER(-1), s.k), DIV(SUB(parts[0], parts[1]), NUMBER(2))));
    return f->kinds & PIECEWISE_KINDS ? NOT_APPLICABLE
                                      : by(s.search, s.goal, RULE_INSIDE, TERMS(s.sum, s.k, f));
}

/* Unlike terms may each need a method of their own. */
struct result sum_by_linearity(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    struct field field;
    struct pieces all;
    term parts[] = {terms->zero, terms->zero};
    field_init(&field, s.search, s.inside, s.k);
    bool several = pieces_of(&field, s.f, &all) && all.count > 1;
    for (size_t i = 0; several && i < all.count; i++)
        parts[i > 0] = ADD(parts[i > 0], piece_term(&field, all.items[i]));
    several &= !field.overflow;
    field_clear(&field);
    if (!several)
        return NOT_APPLICABLE;
    term first = total_of(&s, parts[0]);
    term others = total_of(&s, parts[1]);
    struct script equal =
        script_for(s.search, goal_of(s.goal.region, EQUAL(s.sum, ADD(first, others))));
    struct script script = script_for(s.search, s.goal);
    struct draft rewrite =
        draft_step(s.search, s.goal, RULE_REWRITE, TERMS(s.sum, ADD(first, others)));
    draft_give(&rewrite, script_step(&equal, guess, RULE_TERMWISE,
                                     TERMS(s.sum, s.k, terms->one, first, others, terms->zero))
                             ? script_finish(&equal, prove_identity)
                             : NOT_APPLICABLE);
    return script_append(&script, &rewrite) ? script_finish(&script, prove) : NOT_APPLICABLE;
}
