/* Chooses the hypothesis of an induction, the invariants beside it, and the index to start from. */
#include "search/sequences/sequences.h"

#include <math.h>

enum { ATTEMPT_FUEL = 400000, FUEL_GROWTH = 6, FIRST_LEVELS = 5, LAST_LEVEL = 7 };

double begin_ration(struct search *search, double fuel)
{
    double reserve = fmax(0, search->fuel - fuel * pow(FUEL_GROWTH, search->effort));
    search->fuel -= reserve;
    return reserve;
}

void end_ration(struct search *search, double reserve)
{
    search->fuel += reserve;
}

/* The step goes first, since it is what fails. */
static struct result by_induction(struct search *search, struct goal goal, term n,
                                  struct descent descent, bool strong)
{
    struct terms *terms = search->terms;
    struct draft draft = draft_step(search, goal, RULE_INDUCT, TERMS(n));
    if (!draft_is_open(&draft))
        return draft_result(&draft);
    struct goal step = draft.premises[draft.proof->premise_count - 1];
    descent.n = n;
    struct result result;
    if (strong && step.claim->kind == TERM_FORALL) {
        term k = fresh_variable(search, step.region, "k", true);
        descent.history = APPLY(FORALL, term_open(terms, goal.claim->arg[0], n));
        descent.once = true;
        struct script script = script_for(search, step);
        struct draft cases = script_step(&script, prove, RULE_FIX, TERMS(k))
                                 ? draft_step(search, script.goal, RULE_CASES, TERMS(AT_MOST(k, n)))
                                 : (struct draft){0};
        if (!cases.proof)
            return NOT_APPLICABLE;
        struct script known = script_for(search, cases.premises[0]);
        struct script next = script_for(search, cases.premises[1]);
        if (!script_instance(&known, descent.history, NULL, k) ||
            !script_step(&next, guess, RULE_REWRITE, TERMS(k, ADD(n, terms->one))))
            return NOT_APPLICABLE;
        draft_give(&cases, script_finish(&known, prove_natural));
        draft_give(&cases, script_close(&next, prove_by_descent(search, next.goal, descent)));
        result = script_close(&script, draft_result(&cases));
    } else {
        result = prove_by_descent(search, step, descent);
    }
    if (!result.proof)
        return inconclusive(result);
    draft_side(search, &draft, guess_alike);
    draft_give(&draft, result);
    return inconclusive(draft_result(&draft));
}

struct result prove_inductively(struct search *search, struct goal goal, long order,
                                struct descent descent)
{
    struct terms *terms = search->terms;
    term range = goal.claim->arg[0];
    term n = fresh_variable(search, goal.region, range->name, true);
    if (order == 1 || (order > 1 && !term_is_infinite(range->arg[1])))
        return by_induction(search, goal, n, descent, false);
    /* Each of n + 1 + ... + 1 is spelled as the step will spell it. */
    term stronger = terms->truth;
    term index = n;
    for (long i = 0; i < order; i++, index = ADD(index, terms->one))
        stronger = AND(stronger, APPLY(FORALL, term_open(terms, range, index)));
    if (!order)
        stronger =
            APPLY(FORALL, term_remake(terms, range, (term[]){range->arg[0], n, range->arg[2]}));
    term lemma = forall_integers(terms, n, range->arg[0], range->arg[1], stronger);
    struct result result = by_induction(search, goal_of(goal.region, lemma), n, descent, !order);
    struct script script = script_for(search, goal);
    if (!result.proof || !script_have(&script, lemma, result) ||
        !script_step(&script, prove, RULE_FIX, TERMS(n)) ||
        !script_instance(&script, lemma, NULL, n) ||
        (!order && !script_instance(&script, stronger, NULL, n)))
        return inconclusive(result.proof ? NOT_APPLICABLE : result);
    return script_finish(&script, prove_natural);
}

struct problem {
    struct search *search;
    struct goal goal;
    term n, lo, hi;
    struct term_list uses; /* the terms that move with n */
    long order;            /* the greatest of theirs; 0 if one is not regular */
    long settled;          /* from which n the recurrences serve the step */
};

enum { DIRECTLY = -1 };

/* For n from `base` on by the method, and for the others as a goal of its own. */
static struct result prove_from_base(const struct problem *p, term base, long order,
                                     struct descent descent)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    struct goal late = p->goal;
    struct draft cases = {0};
    if (base != p->lo) {
        cases = draft_step(search, p->goal, RULE_CASES, TERMS(LESS(p->n, base)));
        if (!cases.proof ||
            LESS(base, term_is_infinite(p->hi) ? ADD(base, terms->one) : p->hi) != terms->truth)
            return NOT_APPLICABLE;
        late = cases.premises[1];
    }
    double reserve = begin_ration(search, ATTEMPT_FUEL);
    struct result result;
    if (order == DIRECTLY) {
        descent.n = p->n;
        result = prove_by_descent(search, late, descent);
    } else {
        term lemma = forall_integers(terms, p->n, base, order > 1 ? ENDLESS : p->hi, late.claim);
        struct script script = script_for(search, late);
        result = prove_inductively(search, goal_of(late.region, lemma), order, descent);
        if (result.proof)
            result = script_instance(&script, lemma, result.proof, p->n)
                         ? script_finish(&script, prove_natural)
                         : NOT_APPLICABLE;
    }
    end_ration(search, reserve);
    if (!result.proof || !cases.proof)
        return inconclusive(result);
    draft_give(&cases, prove(search, cases.premises[0]));
    draft_give(&cases, result);
    return draft_result(&cases);
}

static term later_of(const struct problem *p, long index)
{
    struct terms *terms = p->search->terms;
    return p->lo->kind == TERM_NUMBER ? term_binary(terms, TERM_MAX, p->lo, NUMBER(index)) : p->lo;
}

static struct result prove_at_level(const struct problem *p, int level, long delay)
{
    struct search *search = p->search;
    long from = p->settled + delay;
    bool informed = level == NO_INVARIANT || !p->uses.count;
    for (size_t i = 0; i < p->uses.count; i++) {
        struct invariant known = invariant_of(search, p->goal.region, p->uses.items[i], level);
        long offset = 0;
        orbit_offset(p->goal.region, orbit_index(p->uses.items[i]), p->n, &offset);
        from = known.proof && known.from - offset > from ? known.from - offset : from;
        informed |= known.proof != NULL;
    }
    term base = later_of(p, from);
    struct descent descent = {.level = level};
    struct result result = NOT_APPLICABLE;
    if (informed && p->uses.count)
        result = prove_from_base(p, base, DIRECTLY, descent);
    if (!informed || level == CLOSED_FORM || level == AMPLITUDE)
        return result;
    if (p->order && worth_going_on(search, result))
        result = prove_from_base(p, base, 1, descent);
    if (p->order != 1 && worth_going_on(search, result))
        result = prove_from_base(p, p->order ? base : p->lo, p->order, descent);
    descent.once = true;
    if (p->uses.count > 1 && p->order && worth_going_on(search, result))
        result = prove_from_base(p, base, 1, descent);
    return result;
}

/* For a linear recurrence whose roots may be complex or depend on parameters. The values of these
 * at which the roots meet are set apart. */
static struct result prove_by_roots(const struct problem *p)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    struct region *region = p->goal.region;
    struct recurrence r = recurrence_of(search, region, p->uses.items[0]);
    struct linear_recurrence linear;
    if (!recurrence_is_linear(search, region, &r, p->uses.items[0], &linear) ||
        term_contains(linear.discriminant, r.n) ||
        (!linear.discriminant->variables && literal_sign(linear.discriminant) > 0))
        return NOT_APPLICABLE;
    term question = linear.discriminant->variables && !search->context.guessing
                        ? settling_question(search, region, EQUAL(linear.discriminant, terms->zero))
                        : NULL;
    if (question && question->arg[0]->kind == TERM_VARIABLE)
        return by(search, p->goal, RULE_CASES, TERMS(question));
    return prove_at_level(p, AMPLITUDE, 0);
}

struct result prove_for_all_indices(struct search *search, struct goal goal, term n, term lo,
                                    term hi)
{
    struct problem p = {search, goal, n, lo, hi, .order = 1};
    term_to_long(lo, &p.settled);
    struct term_list uses = subterms(search, goal.claim, SEQUENCES);
    for (size_t i = 0; i < uses.count; i++)
        if (term_contains(uses.items[i], n))
            ARENA_PUSH(search->arena, p.uses.items, p.uses.count, uses.items[i]);
    for (size_t i = 0; i < p.uses.count; i++) {
        struct recurrence r = recurrence_of(search, goal.region, p.uses.items[i]);
        long offset = 0;
        orbit_offset(goal.region, orbit_index(p.uses.items[i]), n, &offset);
        p.order = !r.regular || !p.order ? 0 : r.order > p.order ? r.order : p.order;
        p.settled =
            r.settled - r.order - offset > p.settled ? r.settled - r.order - offset : p.settled;
    }
    struct result result = NOT_APPLICABLE;
    if (p.order == 2 && goal.claim->kind != TERM_EQUAL)
        result = prove_by_roots(&p);
    if (worth_going_on(search, result))
        result = prove_at_level(&p, NO_INVARIANT, 0);
    if (!worth_going_on(search, result))
        return result;
    result = prove_at_level(&p, 0, 0 + !p.uses.count);
    if (p.uses.count && worth_going_on(search, result))
        result = prove_at_level(&p, CLOSED_FORM, 0);
    if (p.order == 2 && worth_going_on(search, result))
        result = prove_at_level(&p, RATIOS, 0);
    int levels = FIRST_LEVELS + (int)search->effort;
    for (int level = 1; level < levels && level <= LAST_LEVEL && lo->kind == TERM_NUMBER &&
                        worth_going_on(search, result);
         level++)
        result = prove_at_level(&p, goal.claim->kinds & SEQUENCES ? level : NO_INVARIANT,
                                level < 3 ? level + !p.uses.count : 1L << (3 * (level - 2)));
    return result;
}
