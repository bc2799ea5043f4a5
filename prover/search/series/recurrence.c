/* A finite sum whose terms change with its length, by a recurrence of the first order and
 * induction. The recurrence is Zeilberger's: f(n + 1, k) = c f(n, k) + G(k + 1) - G(k). */
#include "search/series/plan.h"

#include "checker/exact/domain.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/identities/equation.h"

enum { LONGEST_STRIDE = 4, LATEST_BASE = 2 };

struct recurrence {
    struct summand s;
    term n, value, factor, primitive;
    long stride; /* of the upper end */
};

static term at_length(const struct recurrence *r, term t, term length)
{
    return term_replace(r->s.terms, t, r->n, length);
}

static bool find_recurrence(struct recurrence *r)
{
    const struct summand *s = &r->s;
    struct terms *terms = s->terms;
    term next = ADD(r->n, terms->one);
    if (term_contains(s->lo, r->n) || !term_contains(s->f, r->n) ||
        !term_to_long(simplified(s->goal.region, SUB(at_length(r, s->hi, next), s->hi)),
                      &r->stride) ||
        r->stride < 1 || r->stride > LONGEST_STRIDE)
        return false;
    struct field field;
    field_init(&field, s->search, s->inside, s->k);
    struct pieces now;
    struct pieces later;
    struct ratio q;
    struct decomposition found;
    bool good =
        pieces_of(&field, s->f, &now) && now.count == 1 &&
        pieces_of(&field, at_length(r, s->f, next), &later) && later.count == 1 &&
        quotient_of(&field, later.items->kernel, now.items->kernel, &q) &&
        gosper(&field,
               (struct piece){ratio_multiply(&field, later.items->factor, q), now.items->kernel},
               &now.items->factor, 1, &found);
    if (good) {
        r->factor = ratio_term(&field, found.weights[0]);
        r->primitive = piece_term(&field, found.primitive);
    }
    good &= !field.overflow;
    field_clear(&field);
    return good;
}

/* That the sum and its value meet the same recurrence. The primitive may have a pole after the last
 * term, so it serves only those before. */
static struct result prove_same_recurrence(const struct recurrence *r, struct goal goal, term m)
{
    struct search *search = r->s.search;
    struct terms *terms = r->s.terms;
    term k = r->s.k;
    term sum = at_length(r, total_of(&r->s, r->s.f), m);
    term longer = at_length(r, total_of(&r->s, r->s.f), ADD(m, terms->one));
    struct script script = script_for(search, goal);
    bool good = script_peel(&script, &sum, true);
    for (long i = 0; good && i <= r->stride; i++)
        good = script_peel(&script, &longer, true);
    if (!good)
        return NOT_APPLICABLE;
    struct summand inner = summand_at(search, script.goal, longer, k);
    struct combination parts = {
        {{.coefficient = at_length(r, r->factor, m), operand_at(terms, sum, k), sum}}, 1};
    if (!add_telescoping_sum(&inner, &parts, at_length(r, r->primitive, m)))
        return NOT_APPLICABLE;
    term value = ADD(MUL(parts.parts[0].coefficient, sum), parts.parts[1].value);
    struct draft rewrite = draft_step(search, script.goal, RULE_REWRITE, TERMS(longer, value));
    draft_give(&rewrite, prove_combination(&inner, &parts));
    return script_append(&script, &rewrite) &&
                   script_step(
                       &script, guess, RULE_GENERALISE,
                       TERMS(sum, fresh_variable(search, script.goal.region, "total", false)))
               ? by_laws(&script)
               : NOT_APPLICABLE;
}

static struct result prove_step(const struct recurrence *r, struct goal goal, term m)
{
    struct terms *terms = r->s.terms;
    term hypothesis = at_length(r, EQUAL(total_of(&r->s, r->s.f), r->value), m);
    term c = at_length(r, r->factor, m);
    term same = EQUAL(SUB(goal.claim->arg[0], MUL(c, hypothesis->arg[0])),
                      SUB(goal.claim->arg[1], MUL(c, hypothesis->arg[1])));
    struct region *plain = goal.region;
    for (size_t i = plain->fact_count; i-- > 0;)
        plain = plain->facts[i] == hypothesis ? region_without(plain, i) : plain;
    struct script script = script_for(r->s.search, goal);
    bool good = script_have(&script, same, prove_same_recurrence(r, goal_of(plain, same), m));
    for (unsigned i = 0; good && i < 2; i++) {
        term sum = (i ? hypothesis : goal.claim)->arg[0];
        term domain = domain_of(terms, sum);
        good = script_have(&script, domain, guess(r->s.search, goal_of(plain, domain))) &&
               script_step(
                   &script, prove_natural, RULE_GENERALISE,
                   TERMS(sum, fresh_variable(r->s.search, script.goal.region, "total", false)));
    }
    return good ? by_laws(&script) : NOT_APPLICABLE;
}

static struct result by_induction_from(const struct recurrence *r, struct goal goal, term base)
{
    struct search *search = r->s.search;
    struct terms *terms = r->s.terms;
    term m = fresh_variable(search, goal.region, "length", true);
    term sum = total_of(&r->s, r->s.f);
    term law = head_over(terms, TERM_FORALL, m, base, r->n, at_length(r, EQUAL(sum, r->value), m));
    struct draft induction = draft_step(search, goal_of(goal.region, law), RULE_INDUCT, TERMS(m));
    draft_side(search, &induction, guess_alike);
    if (draft_is_open(&induction) && induction.premises[induction.done].claim->kind == TERM_EQUAL)
        draft_give(&induction, prove_step(r, induction.premises[induction.done], m));
    struct result result = draft_result(&induction);
    struct script script = script_for(search, goal);
    return result.proof &&
                   script_step(&script, guess, RULE_INSIDE, TERMS(r->s.sum, r->s.k, r->s.f)) &&
                   script_instance(&script, law, result.proof, r->n) &&
                   script_step(&script, prove_natural, RULE_REWRITE, TERMS(sum, r->value))
               ? script_finish(&script, prove)
               : NOT_APPLICABLE;
}

static struct result by_recurrence(const struct recurrence *r)
{
    const struct summand *s = &r->s;
    struct terms *terms = s->terms;
    term first = constant_end(s->search, s->goal.region, r->n, false).value;
    struct result result = first->kind == TERM_NUMBER && first->integer
                               ? by_signs_of_bases(s)
                               : (struct result){RESULT_STUCK, NULL, NULL};
    if (result.kind != RESULT_NOT_APPLICABLE)
        return result;
    result = by_induction_from(r, s->goal, first);
    for (long delay = 1; delay <= LATEST_BASE && worth_going_on(s->search, result); delay++) {
        term base = ADD(first, NUMBER(delay));
        struct draft cases = draft_step(s->search, s->goal, RULE_CASES, TERMS(LESS(r->n, base)));
        result = cases.proof ? by_induction_from(r, cases.premises[1], base) : NOT_APPLICABLE;
        if (result.proof) {
            draft_give(&cases, prove(s->search, cases.premises[0]));
            draft_give(&cases, result);
            return draft_result(&cases);
        }
    }
    return result;
}

struct result sum_by_recurrence(const struct task *task)
{
    struct recurrence r = {.s = summand_of(task->search, task->goal, task->head)};
    struct terms *terms = r.s.terms;
    struct term_list variables = subterms(task->search, r.s.hi, VARIABLES);
    if ((r.s.lo->variables & r.s.hi->variables & r.s.f->variables) && r.s.lo->integer &&
        ((r.s.f->kinds & TERM_BIT(TERM_BINOMIAL)) || (r.s.f->functions & FUNCTION_BIT(GAMMA))))
        return by(task->search, task->goal, RULE_SHIFT, TERMS(r.s.sum, r.s.lo, terms->one, r.s.k));
    r.value = claimed_value(&r.s);
    for (size_t i = 0; r.value && r.s.lo->integer && r.s.hi->integer && i < variables.count; i++) {
        r.n = variables.items[i];
        if (!r.n->integer || !find_recurrence(&r))
            continue;
        /* Another sum, such as a harmonic number, must have its value first. */
        struct term_list others = subterms(task->search, r.value, HEAD_KINDS);
        if (!others.count)
            return by_recurrence(&r);
        return sum_by_plan(&(struct task){task->search, task->goal, others.items[0], NULL});
    }
    return NOT_APPLICABLE;
}
