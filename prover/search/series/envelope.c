/* Bounds a sum term by term by one that telescopes, after its first few terms. */
#include "search/series/quadrature.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/normal.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/identities/equation.h"
#include "search/integrals/closed_form.h"
#include "search/sequences/sequences.h"
#include "search/series/combination.h"

#include <stdlib.h>

enum { MOST_ENVELOPES = 20, ENVELOPE_FUEL = 200, FIRST_PASS_FUEL = 24000 };

/* A summand with a known total. That is `scale` times the sum of `unit` if it has no primitive. */
struct envelope {
    term summand, total, primitive, scale, unit;
    const struct derivatives *derivatives; /* if it comes from a rule of quadrature */
    size_t rule;
    const struct proof *termwise;
};

struct envelopes {
    struct envelope items[MOST_ENVELOPES];
    size_t count;
};

static void add_primitive(const struct summand *s, struct envelopes *list, term primitive)
{
    struct terms *terms = s->terms;
    term summand = SUB(at_index(s, primitive, ADD(s->k, terms->one)), primitive);
    if (primitive->kind == TERM_MUL && primitive->arg[1] == s->k &&
        !term_contains(primitive->arg[0], s->k))
        summand = primitive->arg[0];
    term total = total_of(s, summand);
    struct move move = move_of(RULE_TELESCOPE, TERMS(total, s->k, primitive));
    total = after_move(s->search, s->goal.region, &move, total);
    if (total && list->count < MOST_ENVELOPES)
        list->items[list->count++] = (struct envelope){.summand = summand, total, primitive};
}

/* If the claim bounds the sum by a function of one of its ends, that function's differences. */
static void add_claimed(const struct summand *s, struct envelopes *list, term bound)
{
    struct terms *terms = s->terms;
    for (unsigned upper = 0; upper < 2; upper++) {
        term end = upper ? s->hi : s->lo;
        end = end->kind == TERM_FLOOR ? end->arg[0] : end;
        struct term_list variables = subterms(s->search, end, VARIABLES);
        term offset =
            variables.count == 1 ? simplified(s->goal.region, SUB(end, variables.items[0])) : NULL;
        if (!offset || offset->kind != TERM_NUMBER || term_contains(s->f, variables.items[0]))
            continue;
        term at = term_replace(terms, bound, variables.items[0],
                               term_minus(terms, s->k, ADD(offset, NUMBER(upper))));
        add_primitive(s, list, upper ? at : NEG(at));
    }
}

static void add_integrals(const struct summand *s, struct envelopes *list)
{
    struct derivatives *d = ARENA_NEW(s->search->arena, struct derivatives, 1);
    for (size_t rule = derivatives_find(s, d) ? 0 : QUADRATURE_RULES; rule < QUADRATURE_RULES;
         rule++) {
        size_t place = list->count;
        add_primitive(s, list, quadrature_primitive(s, d, rule));
        if (list->count > place) {
            list->items[place].derivatives = d;
            list->items[place].rule = rule;
        }
    }
}

static void add_geometric(const struct summand *s, struct envelopes *list, term first, term ratio)
{
    struct terms *terms = s->terms;
    if (region_signs(s->goal.region, ratio) == MAY_BE_POSITIVE &&
        !normal_is_zero(region_algebra(s->goal.region), SUB(ratio, terms->one)))
        add_primitive(s, list,
                      DIV(MUL(first, POW(ratio, SUB(s->k, s->lo))), SUB(ratio, terms->one)));
}

/* The ratio test: f(k)/(r - 1) is a primitive of a bound wherever f(k + 1)/f(k) is on one side of
 * r. */
static void add_ratio(const struct summand *s, struct envelopes *list, term r)
{
    struct terms *terms = s->terms;
    unsigned signs = likely_signs(s->search, s->goal.region, SUB(r, terms->one));
    if (signs == MAY_BE_POSITIVE || signs == MAY_BE_NEGATIVE)
        add_primitive(s, list, DIV(s->f, SUB(r, terms->one)));
}

static void add_ratios(const struct summand *s, struct envelopes *list)
{
    struct terms *terms = s->terms;
    term limit = NULL;
    term step = term_ratio(s);
    if (!step || !term_contains(step, s->k))
        return;
    add_ratio(s, list, at_index(s, step, s->lo));
    if (!term_is_infinite(s->hi))
        add_ratio(s, list, at_index(s, step, s->hi));
    if (without_geometric_factor(s, &limit) && limit != terms->one)
        add_ratio(s, list, limit);
}

/* The series at an end of its parameter's range, scaled to agree in its first term. */
static void add_scaled(const struct summand *s, struct envelopes *list, term first)
{
    struct terms *terms = s->terms;
    struct term_list variables = subterms(s->search, s->sum, VARIABLES);
    for (unsigned upper = 0; variables.count == 1 && !s->lo->variables && upper < 2; upper++) {
        term end = constant_end(s->search, s->goal.region, variables.items[0], upper).value;
        term unit =
            term_is_infinite(end) ? NULL : term_replace(terms, s->f, variables.items[0], end);
        term start = unit ? at_index(s, unit, s->lo) : NULL;
        if (!start || abs(constant_sign(s->search, start)) != 1 || list->count == MOST_ENVELOPES)
            continue;
        term scale = DIV(first, start);
        list->items[list->count++] = (struct envelope){
            .summand = MUL(scale, unit), MUL(scale, total_of(s, unit)), NULL, scale, unit};
    }
}

static struct envelopes envelopes_of(const struct summand *s, term bound)
{
    struct terms *terms = s->terms;
    struct envelopes list = {0};
    add_primitive(s, &list, terms->zero);
    if (bound && !(bound->kinds & HEAD_KINDS))
        add_claimed(s, &list, bound);
    add_integrals(s, &list);
    add_ratios(s, &list);
    if (s->f->kind == TERM_ADD && term_contains(s->f, NUMBER(-1))) /* Leibniz's bound, for pairs */
        add_primitive(s, &list, NEG(s->f->arg[0]));
    term first = at_index(s, s->f, s->lo);
    term ratio = NULL;
    if (without_geometric_factor(s, &ratio))
        add_geometric(s, &list, first, ratio);
    add_geometric(
        s, &list, first,
        simplified(s->goal.region, DIV(at_index(s, s->f, ADD(s->lo, terms->one)), first)));
    if (term_is_infinite(s->hi)) {
        add_scaled(s, &list, first);
    } else { /* a term that is monotone lies between the first and the last */
        add_primitive(s, &list, MUL(first, s->k));
        add_primitive(s, &list, MUL(at_index(s, s->f, s->hi), s->k));
    }
    return list;
}

static bool seems_false(struct search *search, struct goal goal)
{
    const struct suspect *suspects = search->suspects;
    bool fails = term_is_comparison(goal.claim) && goal.claim->variables &&
                 !(goal.claim->kinds & HEAD_KINDS) &&
                 refute_at_samples(search, goal).kind == RESULT_FALSE;
    search->suspects = suspects;
    return fails || !spend(search, ENVELOPE_FUEL);
}

/* A cheap test of a comparison, before the proof of either half of an envelope is begun. */
static bool fails_at_samples(struct search *search, struct region *region, term p)
{
    struct terms *terms = search->terms;
    if (!term_is_comparison(p) || (p->kinds & HEAD_KINDS))
        return p == terms->falsity;
    unsigned signs = likely_signs(search, region, SUB(p->arg[1], p->arg[0]));
    return signs != ANY_SIGN && (signs & MAY_BE_NEGATIVE);
}

static struct result tried(struct search *search, struct goal goal)
{
    return seems_false(search, goal) ? NOT_APPLICABLE : guess(search, goal);
}

/* Keeps the proof in the envelope. */
static bool bounds_each_term(const struct summand *s, struct envelope *e, bool upper)
{
    struct terms *terms = s->terms;
    struct goal goal =
        goal_of(s->inside, upper ? AT_MOST(s->f, e->summand) : AT_MOST(e->summand, s->f));
    if (seems_false(s->search, goal))
        return false;
    e->termwise =
        e->derivatives ? prove_by_quadrature(s, e->derivatives, e->rule, goal, upper).proof : NULL;
    /* An inner sum uses up guesses before the comparison is reached. */
    prover *how = s->f->kinds & HEAD_KINDS ? guess_alike : guess;
    e->termwise = e->termwise ? e->termwise : how(s->search, goal).proof;
    return e->termwise;
}

static struct result prove_termwise(const struct summand *s, struct goal goal,
                                    const struct envelope sides[2])
{
    struct terms *terms = s->terms;
    for (unsigned upper = 0; upper < 2; upper++)
        if (sides[upper].termwise && goal.claim == (upper ? AT_MOST(s->f, sides[1].summand)
                                                          : AT_MOST(sides[0].summand, s->f)))
            return result_of(sides[upper].termwise);
    if (goal.claim->kind != TERM_AND)
        return guess(s->search, goal);
    struct draft both = draft_step(s->search, goal, RULE_BOTH, NO_TERMS);
    while (draft_is_open(&both))
        draft_give(&both, prove_termwise(s, both.premises[both.done], sides));
    return draft_result(&both);
}

/* A goal that compares the envelope's sum with its total. */
static struct result prove_total(const struct summand *s, struct goal goal,
                                 const struct envelope *e)
{
    struct terms *terms = s->terms;
    term total = total_of(s, e->summand);
    if (e->unit) {
        struct combination multiple = {{{.coefficient = e->scale, e->unit, total_of(s, e->unit)}},
                                       1};
        return replace_by_combination(s, &multiple, goal, total, guess);
    }
    struct draft draft =
        e->primitive ? draft_step(s->search, goal, RULE_TELESCOPE, TERMS(total, s->k, e->primitive))
                     : draft_step(s->search, goal, RULE_ALGEBRA, TERMS(terms->zero));
    return draft_finish(s->search, &draft, guess);
}

static struct result prove_between(const struct summand *s, term fact,
                                   const struct envelope sides[2])
{
    struct draft draft = draft_step(s->search, goal_of(s->goal.region, fact), RULE_COMPARE,
                                    TERMS(s->k, sides[0].summand, sides[1].summand));
    while (draft_is_open(&draft)) {
        struct goal premise = draft.premises[draft.done];
        size_t left = draft.proof->premise_count - draft.done;
        draft_give(&draft, left <= 2 ? prove_total(s, premise, &sides[left == 1])
                                     : prove_termwise(s, premise, sides));
    }
    return draft_result(&draft);
}

/* The goal's facts say that the claim holds at `bound`, and on which side of that the sum lies. */
static struct result by_room(const struct summand *s, struct goal goal, term bound, term slope,
                             bool upper)
{
    struct terms *terms = s->terms;
    term room = upper ? MUL(NEG(slope), term_minus(terms, bound, s->sum))
                      : MUL(slope, term_minus(terms, s->sum, bound));
    term margin = term_minus(terms, term_replace(terms, goal.claim->arg[1], s->sum, bound),
                             term_replace(terms, goal.claim->arg[0], s->sum, bound));
    struct draft algebra = draft_step(s->search, goal, RULE_ALGEBRA, TERMS(ADD(margin, room)));
    return draft_finish(s->search, &algebra, guess);
}

struct result prove_from_bound(const struct summand *s, term fact, bool upper)
{
    term bound = fact->arg[upper];
    term slope = slope_in_sum(s);
    term enough = term_replace(s->terms, s->goal.claim, s->sum, bound);
    struct script script =
        script_for(s->search, goal_of(region_assume(s->goal.region, fact), s->goal.claim));
    if (!slope ||
        !script_have(&script, enough, guess_alike(s->search, goal_of(s->goal.region, enough))))
        return NOT_APPLICABLE;
    return script_close(&script, by_room(s, script.goal, bound, slope, upper));
}

/* The claim's margin is slope*sum + the rest, and is not negative at the envelope's total. */
static struct result conclude(const struct summand *s, const struct envelope sides[2], term slope,
                              bool upper, struct result at_total)
{
    struct search *search = s->search;
    struct terms *terms = s->terms;
    term fact = term_between(terms, 0, sides[0].total, s->sum, sides[1].total);
    term enough = term_replace(terms, s->goal.claim, s->sum, sides[upper].total);
    struct draft have = draft_step(search, s->goal, RULE_HAVE, TERMS(AND(enough, fact)));
    struct draft both = {0};
    if (draft_is_open(&have) && enough != terms->truth) {
        both = draft_step(search, have.premises[0], RULE_BOTH, NO_TERMS);
        draft_give(&both, at_total);
        draft_give(&both, prove_between(s, fact, sides));
    }
    draft_give(&have, enough == terms->truth ? prove_between(s, fact, sides) : draft_result(&both));
    if (!draft_is_open(&have))
        return NOT_APPLICABLE;
    draft_give(&have, by_room(s, have.premises[have.done], sides[upper].total, slope, upper));
    return draft_result(&have);
}

/* Any bound on the other side serves, to show that the sum converges. */
static bool find_other_side(const struct summand *s, const struct envelopes *list, bool upper,
                            struct envelope *side)
{
    struct terms *terms = s->terms;
    *side = (struct envelope){.summand = s->f, total_of(s, s->f)};
    if (region_has(s->goal.region, domain_of(terms, s->sum)))
        return true;
    for (size_t i = 0; term_is_infinite(s->hi) && i < 2 * list->count; i++) {
        *side = list->items[i % list->count];
        if (i >= list->count && side->primitive) {
            struct envelopes mirrored = {0};
            add_primitive(s, &mirrored, NEG(side->primitive));
            *side = mirrored.count ? mirrored.items[0] : *side;
        }
        if (bounds_each_term(s, side, upper))
            return true;
    }
    return !term_is_infinite(s->hi);
}

/* `whole` is the sum of which s is the tail, or s itself. */
static struct result prove_enveloped(const struct summand *s, const struct summand *whole,
                                     term slope, bool upper)
{
    struct terms *terms = s->terms;
    term rest =
        term_replace(terms, SUB(s->goal.claim->arg[1], s->goal.claim->arg[0]), s->sum, terms->zero);
    struct envelopes list = envelopes_of(s, simplified(s->goal.region, DIV(rest, NEG(slope))));
    /* A strict bound on the whole has its room in the terms that are written out. */
    struct envelopes claimed = {0};
    term bound = whole != s && s->goal.claim->kind == TERM_LESS ? claimed_value(whole) : NULL;
    if (bound && !(bound->kinds & HEAD_KINDS))
        add_claimed(whole, &claimed, bound);
    for (size_t i = 0; i < claimed.count; i++)
        add_primitive(s, &list, at_index(whole, claimed.items[i].primitive, s->k));
    struct envelope sides[2];
    for (size_t i = 0; i < list.count && spend(s->search, 0); i++) {
        sides[upper] = list.items[i];
        term g = sides[upper].summand;
        if (fails_at_samples(s->search, s->inside, upper ? AT_MOST(s->f, g) : AT_MOST(g, s->f)) ||
            fails_at_samples(s->search, s->goal.region,
                             term_replace(terms, s->goal.claim, s->sum, sides[upper].total)))
            continue;
        struct result at_total =
            tried(s->search, goal_of(s->goal.region, term_replace(terms, s->goal.claim, s->sum,
                                                                  sides[upper].total)));
        if (!at_total.proof || !bounds_each_term(s, &sides[upper], upper))
            continue;
        if (!find_other_side(s, &list, !upper, &sides[!upper]))
            break;
        struct result result = conclude(s, sides, slope, upper, at_total);
        if (result.proof)
            return result;
    }
    return NOT_APPLICABLE;
}

/* Writes out so many terms, which for a finite sum takes the case that it has them. */
static struct result prove_after(const struct summand *s, long count, term slope, bool upper)
{
    struct search *search = s->search;
    struct terms *terms = s->terms;
    term last = simplified(s->goal.region, ADD(s->lo, NUMBER(count - 1)));
    term long_enough = term_between(terms, 0, NEG(ENDLESS), last, s->hi);
    if (!guess(search, goal_of(s->goal.region, long_enough)).proof) {
        struct draft cases = draft_step(search, s->goal, RULE_CASES, TERMS(long_enough));
        while (draft_is_open(&cases) && cases.proof->premise_count - cases.done > 2)
            draft_give(&cases, guess(search, cases.premises[cases.done]));
        if (!draft_is_open(&cases) || !region_has(cases.premises[cases.done].region, long_enough))
            return NOT_APPLICABLE;
        struct summand longer = summand_of(search, cases.premises[cases.done], s->sum);
        draft_give(&cases, prove_after(&longer, count, slope, upper));
        return draft_finish(search, &cases, guess);
    }
    if (!count)
        return prove_enveloped(s, s, slope, upper);
    struct draft split = draft_step(search, s->goal, RULE_SPLIT, TERMS(s->sum, last));
    draft_side(search, &split, guess);
    if (!draft_is_open(&split))
        return NOT_APPLICABLE;
    struct summand tail =
        summand_of(search, split.premises[split.done], part_of(s, ADD(last, terms->one), s->hi));
    draft_give(&split, prove_enveloped(&tail, s, slope, upper));
    return draft_result(&split);
}

struct result sum_by_envelope(const struct task *task)
{
    static const long counts[] = {0, 1, 2, 5, 12, 40};
    struct summand s = summand_of(task->search, task->goal, task->head);
    term slope = slope_in_sum(&s);
    unsigned signs = slope ? region_signs(s.goal.region, slope) & ~(unsigned)MAY_BE_ZERO : ANY_SIGN;
    if (!s.lo->integer || (signs != MAY_BE_POSITIVE && signs != MAY_BE_NEGATIVE))
        return NOT_APPLICABLE;
    struct result result = NOT_APPLICABLE;
    size_t tries = s.search->effort ? sizeof counts / sizeof *counts : 4;
    /* An envelope that is hard to verify must not keep an easy one waiting. */
    for (size_t i = 0; i < 2 && !s.search->effort && !result.proof && spend(s.search, 0); i++) {
        double reserve = begin_ration(s.search, FIRST_PASS_FUEL);
        result = prove_after(&s, counts[i], slope, signs == MAY_BE_NEGATIVE);
        end_ration(s.search, reserve);
    }
    for (size_t i = 0; i < tries && !result.proof && spend(s.search, 0); i++)
        result = prove_after(&s, counts[i], slope, signs == MAY_BE_NEGATIVE);
    if (!result.proof && !s.search->effort)
        note_shortage(s.search, SHORT_OF_DEPTH);
    return result.proof ? result : NOT_APPLICABLE;
}
