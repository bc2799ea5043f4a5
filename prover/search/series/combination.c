#include "search/series/combination.h"

#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"
#include "search/integrals/closed_form.h"
#include "search/logic/instances.h"

enum { MOST_OMITTED = 40 };

/* From the fact that `whole` is `value`, shows what its part from the summand's start is. */
static struct result prove_rest(const struct summand *s, struct goal goal, term whole, term value)
{
    struct search *search = s->search;
    struct terms *terms = s->terms;
    term first = whole->arg[0]->arg[0];
    if (first != s->lo) {
        struct draft split =
            draft_step(search, goal, RULE_SPLIT, TERMS(whole, SUB(s->lo, terms->one)));
        draft_side(search, &split, guess);
        if (draft_is_open(&split))
            draft_give(&split,
                       prove_rest(s, split.premises[split.done], goal.claim->arg[0], value));
        return draft_result(&split);
    }
    /* The two may differ in the names of their variables. */
    for (size_t i = goal.region->fact_count; i-- > 0;) {
        term fact = goal.region->facts[i];
        if (fact->kind != TERM_EQUAL || fact->arg[1] != value)
            continue;
        struct draft same = draft_step(search, goal, RULE_ALGEBRA, TERMS(SUB(value, fact->arg[0])));
        if (same.proof)
            return draft_finish(search, &same, guess);
    }
    return NOT_APPLICABLE;
}

bool add_classical_sum(const struct summand *s, struct combination *sum, term coefficient,
                       const char *row, const term *values, size_t count)
{
    struct search *search = s->search;
    struct terms *terms = s->terms;
    struct instance instance;
    if (coefficient == terms->zero)
        return true;
    if (sum->count == MOST_PARTS ||
        !classical_instance(search, s->goal, row, values, count, &instance))
        return false;
    term whole = instance.fact->arg[0];
    term range = whole->arg[0];
    long omitted = 0;
    if (range->arg[1] != s->hi ||
        (s->lo->kind == TERM_NUMBER && (!term_to_long(SUB(s->lo, range->arg[0]), &omitted) ||
                                        omitted < 0 || omitted > MOST_OMITTED)))
        return false;
    term value = instance.fact->arg[1];
    if (s->lo != range->arg[0])
        value = SUB(value, APPLY(SUM, term_remake(terms, range,
                                                  (term[]){range->arg[0], SUB(s->lo, terms->one),
                                                           range->arg[2]})));
    term rest = APPLY(SUM, term_remake(terms, range, (term[]){s->lo, s->hi, range->arg[2]}));
    term summand = operand_at(terms, whole, s->k);
    struct region *given = region_assume(s->goal.region, instance.fact);
    struct goal goal = goal_of(given, EQUAL(rest, value));
    struct result result = region_has(given, goal.claim)
                               ? prove_natural(search, goal)
                               : prove_rest(s, goal, whole, instance.fact->arg[1]);
    /* The rule `termwise` names the variable as we do. */
    struct goal wanted = goal_of(s->goal.region, EQUAL(total_of(s, summand), value));
    result = from_instance(search, goal_of(s->goal.region, goal.claim), &instance, result);
    if (wanted.claim != goal.claim && result.proof) {
        struct draft have = draft_step(search, wanted, RULE_HAVE, TERMS(goal.claim));
        draft_give(&have, result);
        struct draft renamed =
            draft_step(search, have.premises[have.done], RULE_INSIDE, TERMS(rest, s->k, summand));
        draft_side(search, &renamed, guess);
        draft_give(&have, draft_finish(search, &renamed, prove_natural));
        result = draft_result(&have);
    }
    sum->parts[sum->count++] = (struct known_sum){coefficient, summand, value, result};
    return result.proof;
}

bool add_telescoping_sum(const struct summand *s, struct combination *sum, term primitive)
{
    struct terms *terms = s->terms;
    term summand = SUB(at_index(s, primitive, ADD(s->k, terms->one)), primitive);
    term total = total_of(s, summand);
    struct move move = move_of(RULE_TELESCOPE, TERMS(total, s->k, primitive));
    term value =
        sum->count < MOST_PARTS ? after_move(s->search, s->goal.region, &move, total) : NULL;
    if (!value)
        return false;
    struct draft draft = draft_step(s->search, goal_of(s->goal.region, EQUAL(total, value)),
                                    move.rule, move.arg, move.count);
    struct result result = draft_finish(s->search, &draft, guess);
    sum->parts[sum->count++] = (struct known_sum){terms->one, summand, value, result};
    return result.proof;
}

static struct result with_value(struct search *search, struct goal goal, term total, term value,
                                struct result equation, prover *how)
{
    if (total == value)
        return how(search, goal);
    struct draft draft = draft_step(search, goal, RULE_REWRITE, TERMS(total, value));
    draft_give(&draft, equation);
    return draft_finish(search, &draft, how);
}

static term value_from(const struct summand *s, const struct combination *sum, size_t first)
{
    struct terms *terms = s->terms;
    return first == sum->count ? terms->zero
                               : ADD(MUL(sum->parts[first].coefficient, sum->parts[first].value),
                                     value_from(s, sum, first + 1));
}

/* That `total` is the sum of the parts from `first` on. */
static struct result prove_value(const struct summand *s, const struct combination *sum,
                                 size_t first, term total)
{
    struct search *search = s->search;
    struct terms *terms = s->terms;
    const struct known_sum *part = &sum->parts[first];
    term rest = terms->zero;
    for (size_t i = sum->count; i-- > first + 1;)
        rest = ADD(MUL(sum->parts[i].coefficient, sum->parts[i].summand), rest);
    rest = first + 1 < sum->count ? total_of(s, rest) : rest;
    term own = total_of(s, part->summand);
    struct draft draft =
        draft_step(search, goal_of(s->goal.region, EQUAL(total, value_from(s, sum, first))),
                   RULE_TERMWISE, TERMS(total, s->k, part->coefficient, own, rest, terms->zero));
    draft_side(search, &draft, guess);
    if (!draft_is_open(&draft))
        return draft_result(&draft);
    struct goal goal = draft.premises[draft.done];
    struct draft later = {0};
    if (first + 1 < sum->count) {
        later = draft_step(search, goal, RULE_REWRITE, TERMS(rest, value_from(s, sum, first + 1)));
        draft_give(&later, prove_value(s, sum, first + 1, rest));
        if (!draft_is_open(&later))
            return NOT_APPLICABLE;
        goal = later.premises[later.done];
    }
    struct result result = with_value(search, goal, own, part->value, part->proof, guess);
    draft_give(&later, result);
    draft_give(&draft, first + 1 < sum->count ? draft_result(&later) : result);
    return draft_result(&draft);
}

struct result prove_combination(const struct summand *s, const struct combination *sum)
{
    return prove_value(s, sum, 0, s->sum);
}

struct result replace_by_combination(const struct summand *s, const struct combination *sum,
                                     struct goal goal, term total, prover *how)
{
    struct result equation =
        sum->count ? inconclusive(prove_value(s, sum, 0, total)) : NOT_APPLICABLE;
    return equation.proof ? with_value(s->search, goal, total, value_from(s, sum, 0), equation, how)
                          : equation;
}

struct result prove_by_combination(const struct summand *s, const struct combination *sum)
{
    return replace_by_combination(s, sum, s->goal, s->sum, prove);
}
