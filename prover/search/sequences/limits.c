/* Limits and series of terms: by a closed form, by contraction or monotony, or within a power of
 * the index. */
#include "search/sequences/sequences.h"

#include "checker/exact/derivative.h"
#include "checker/kernel/theorems.h"

#include <math.h>

enum { SAMPLES = 160, FIRST_START = 4, LAST_START = 1024 };

/* The term of a limit along the integers, at n. */
static term limit_term(struct terms *terms, term limit, term n)
{
    term range = limit->arg[0];
    return limit->kind == TERM_LIMIT && (range->flags & RANGE_INTEGER) &&
                   range->arg[0]->kind == TERM_INFINITY
               ? operand_at(terms, limit, n)
               : NULL;
}

/* t with closed forms for its terms, which hold for n >= *from; or NULL. */
static term with_closed_forms(struct search *search, struct region *region, term t, term n,
                              long *from)
{
    struct terms *terms = search->terms;
    struct term_list uses = subterms(search, t, SEQUENCES);
    for (size_t i = 0; i < uses.count; i++) {
        long offset = 0;
        term use = uses.items[i];
        if (term_contains(orbit_with_index(terms, use, terms->zero), n))
            return NULL;
        struct invariant known = invariant_of(search, region, use, CLOSED_FORM);
        if (!known.proof)
            return NULL;
        orbit_offset(region, orbit_index(use), n, &offset);
        *from = known.from - offset > *from ? known.from - offset : *from;
        t = term_replace(terms, t, use, term_replace(terms, known.form, known.n, orbit_index(use)));
    }
    return t->kinds & SEQUENCES ? NULL : t;
}

/* A closed form may vanish at some early index, which no literal bounds if it has parameters. */
static term divisors_differ_from_zero(struct search *search, term form, term n)
{
    struct terms *terms = search->terms;
    term below = form->kind == TERM_DIV ? form->arg[1] : terms->one;
    return term_contains(below, n) && subterms(search, below, VARIABLES).count > 1
               ? UNEQUAL(below, terms->zero)
               : terms->truth;
}

/* Makes the script's goal one about the returned head, which has no terms; or returns NULL. */
static term solve_within(struct script *script, term head)
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    term n = fresh_variable(search, script->goal.region, "n", true);
    bool sum = is_single(head, TERM_BIT(TERM_SUM));
    term f = sum ? operand_at(terms, head, n) : limit_term(terms, head, n);
    long from = 1;
    term form = f ? with_closed_forms(search, script->goal.region, f, n, &from) : NULL;
    if (!form || !(sum ? script_step(script, guess_alike, RULE_INSIDE, TERMS(head, n, form))
                       : script_step(script, guess_alike, RULE_SQUEEZE,
                                     TERMS(head, n,
                                           AND(AT_MOST(NUMBER(from), n),
                                               divisors_differ_from_zero(search, form, n)),
                                           form, form))))
        return NULL;
    term ranges = term_close(terms, n, 0, terms->zero, terms->zero, WHERE(terms->truth, form));
    return term_unary(terms, head->kind,
                      range_with(terms, head->arg[0], terms->truth, ranges->arg[2]->arg[1]));
}

/* From the index `start` on, the terms are in [lo, hi], on which the map has slopes within `rate`.
 */
struct contraction {
    term t, n; /* the term at n */
    term x, map;
    term start, lo, hi, rate;
    double centre;
};

static bool find_contraction(struct search *search, struct region *region, term t, term n,
                             struct contraction *c)
{
    struct terms *terms = search->terms;
    if (!t || t->kind != TERM_SEQUENCE || orbit_index(t) != n ||
        subterms(search, t, VARIABLES).count > 1)
        return false;
    struct recurrence r = recurrence_of(search, region, t);
    *c = (struct contraction){t, n, .x = fresh_variable(search, region, "x", false)};
    c->map = recurrence_map(search, &r, t, c->x);
    if (r.order != 1 || (c->map->kinds & HEAD_KINDS) || term_contains(c->map, r.n))
        return false;
    term slope = APPLY(ABS, term_derivative(terms, c->map, c->x));
    for (long delay = FIRST_START; delay <= LAST_START; delay *= 4) {
        double values[SAMPLES];
        size_t count = sample_terms(search, t, n, r.settled + delay, values, SAMPLES);
        if (count < SAMPLES / 4)
            return false;
        c->centre = values[count - 1];
        double radius = 3 * fabs(values[0] - c->centre) + 1e-4 * fmax(fabs(c->centre), 1e-3);
        c->start = NUMBER(r.settled + delay);
        c->lo = simplest_fraction(terms, c->centre - radius, radius / 64);
        c->hi = simplest_fraction(terms, c->centre + radius, radius / 64);
        struct region *near =
            region_assume(region_bind(region, c->x), term_between(terms, 0, c->lo, c->x, c->hi));
        double steepest = span_of(near, slope).hi;
        c->rate =
            steepest < 1 ? simplest_fraction(terms, (1 + steepest) / 2, (1 - steepest) / 4) : NULL;
        bool arrived = fabs(values[count - 1] - values[count - 2]) < (1 - steepest) * radius / 16;
        if (c->rate && arrived && (steepest < 0.9 || delay > FIRST_START * 4L))
            return true;
    }
    return false;
}

/* abs(f(x) - point) <= rate*abs(x - point), by the mean-value theorem on each side. */
static struct result prove_lipschitz(struct search *search, struct goal goal,
                                     const struct contraction *c, term point, unsigned depth)
{
    struct terms *terms = search->terms;
    bool above = region_has(goal.region, AT_MOST(terms->zero, SUB(c->x, point)));
    if (depth == 2) {
        struct script script = script_for(search, goal);
        term image = term_replace(terms, c->map, c->x, point);
        return script_step(&script, prove, above ? RULE_RISING : RULE_FALLING,
                           TERMS(c->x, point, above ? AT_MOST(c->x, c->hi) : AT_MOST(c->lo, c->x),
                                 terms->zero)) &&
                       (image == point || image->kind == TERM_NUMBER ||
                        script_step(&script, prove_natural, RULE_REWRITE, TERMS(image, point)))
                   ? script_finish(&script, prove)
                   : NOT_APPLICABLE;
    }
    term size = APPLY(ABS, SUB(depth ? c->map : c->x, point));
    struct draft cases =
        draft_step(search, goal, RULE_CASES, TERMS(AT_MOST(terms->zero, size->arg[0])));
    if (draft_is_open(&cases) && cases.proof->premise_count == 3)
        draft_give(&cases, prove(search, cases.premises[0]));
    for (long side = 0; draft_is_open(&cases); side++) {
        struct script script = script_for(search, cases.premises[cases.done]);
        draft_give(&cases, script_step(&script, prove, RULE_RESOLVE, TERMS(size, NUMBER(side)))
                               ? script_close(&script, prove_lipschitz(search, script.goal, c,
                                                                       point, depth + 1))
                               : NOT_APPLICABLE);
    }
    return draft_result(&cases);
}

bool script_squeeze(struct script *script, struct draft *squeeze, term lemma, term n)
{
    struct search *search = script->search;
    if (!squeeze->proof)
        return false;
    draft_give(squeeze, prove(search, squeeze->premises[0]));
    struct script between = script_for(search, squeeze->premises[1]);
    struct descent descent = {n, .level = NO_INVARIANT};
    draft_give(squeeze,
               script_instance(&between, lemma, NULL, n)
                   ? script_close(&between, prove_by_descent(search, between.goal, descent))
                   : NOT_APPLICABLE);
    return script_append(script, squeeze);
}

/* Puts a limit that is the fixed point in the place of `limit`. */
static bool contract_to(struct script *script, term limit, const struct contraction *c, term point)
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    term bound =
        AT_MOST(APPLY(ABS, SUB(c->map, point)), MUL(c->rate, APPLY(ABS, SUB(c->x, point))));
    term lipschitz =
        APPLY(FORALL, term_close(terms, c->x, 0, c->lo, c->hi, WHERE(terms->truth, bound)));
    struct script any = script_for(search, goal_of(script->goal.region, lipschitz));
    if (!script_step(&any, prove, RULE_FIX, TERMS(c->x)) ||
        !script_have(script, lipschitz,
                     script_close(&any, prove_lipschitz(search, any.goal, c, point, 0))))
        return false;
    term error = MUL(SUB(c->hi, c->lo), POW(c->rate, SUB(c->n, c->start)));
    term lemma = forall_integers(terms, c->n, c->start, ENDLESS,
                                 AND(term_between(terms, 0, c->lo, c->t, c->hi),
                                     AT_MOST(APPLY(ABS, SUB(c->t, point)), error)));

    struct descent descent = {.level = NO_INVARIANT, .of_values = lipschitz};
    if (!script_have(script, lemma,
                     prove_inductively(search, goal_of(script->goal.region, lemma), 1, descent)))
        return false;
    struct draft squeeze = draft_step(
        script->search, script->goal, RULE_SQUEEZE,
        TERMS(limit, c->n, AT_MOST(c->start, c->n), SUB(point, error), ADD(point, error)));
    return script_squeeze(script, &squeeze, lemma, c->n);
}

/* The goal, with a fixed point of which only bounds are known. */
static struct result by_enclosed_point(struct search *search, struct goal goal, term limit,
                                       const struct contraction *c, struct proved_bounds bounds)
{
    struct terms *terms = search->terms;
    term point = fresh_variable(search, goal.region, "point", false);
    term image = term_replace(terms, c->map, c->x, point);
    term some = APPLY(EXISTS, term_close(terms, point, 0, bounds.lo, bounds.hi,
                                         WHERE(terms->truth, EQUAL(image, point))));
    struct draft crossing =
        draft_step(search, goal_of(goal.region, some), RULE_INTERMEDIATE, TERMS(point, terms->one));
    struct script script = script_for(search, goal);
    return script_have(&script, some, draft_finish(search, &crossing, prove)) &&
                   script_step(&script, prove, RULE_OBTAIN, TERMS(some, point)) &&
                   contract_to(&script, limit, c, point)
               ? script_finish(&script, prove)
               : NOT_APPLICABLE;
}

/* Newton's method, from the centre. */
static struct proved_bounds around_fixed_point(struct search *search, struct region *region,
                                               const struct contraction *c, term tolerance)
{
    enum { MOST_STEPS = 16 };
    struct terms *terms = search->terms;
    term step = DIV(SUB(c->map, c->x), SUB(terms->one, term_derivative(terms, c->map, c->x)));
    term radius = power_of_ten_within(
        terms, DIV(term_binary(terms, TERM_MIN, tolerance, SUB(c->hi, c->lo)), NUMBER(100)));
    term x = exact_double(terms, c->centre);
    for (unsigned i = 0; radius && i < MOST_STEPS; i++) {
        term next = bound_term(search, region, term_replace(terms, ADD(c->x, step), c->x, x),
                               DIV(radius, NUMBER(100)))
                        .lo;
        if (!next)
            break;
        if (LESS(APPLY(ABS, SUB(next, x)), DIV(radius, NUMBER(8))) == terms->truth)
            return (struct proved_bounds){SUB(next, radius), ADD(next, radius), NULL};
        x = next;
    }
    return (struct proved_bounds){0};
}

/* Tries |t - point| <= C/n^p and C/2^n, with C read off the first terms. */
static struct result by_envelope(struct search *search, struct goal goal, term limit, term t,
                                 term n, term point)
{
    struct terms *terms = search->terms;
    long start = recurrence_of(search, goal.region, t).settled;
    start = start > 1 ? start : 1;
    term first =
        recurrence_write_out(terms, orbit_with_index(terms, t, NUMBER(start)), SAMPLES * SAMPLES);
    term decays[] = {DIV(terms->one, n), DIV(terms->one, CALL(SQRT, n)),
                     POW(FRACTION(1, 2), SUB(n, NUMBER(start)))};
    double values[SAMPLES];
    bool plain = subterms(search, t, VARIABLES).count == 1;
    size_t count = plain ? sample_terms(search, SUB(t, point), n, start, values, SAMPLES) : 0;
    struct result result = NOT_APPLICABLE;
    for (size_t i = plain ? 0 : 2; i < 3 && first && worth_going_on(search, result); i++) {
        double most = 0;
        for (size_t k = 0; k < count; k++)
            most = fmax(most,
                        fabs(values[k]) / roughly(search, term_replace(terms, decays[i], n,
                                                                       NUMBER(start + (long)k))));
        term size = plain ? exact_double(terms, ceil(fmin(1.25 * most, 1e9)))
                          : APPLY(ABS, SUB(first, point));
        term error = MUL(size, decays[i]);
        struct script script = script_for(search, goal);
        if (script_step(
                &script, guess, RULE_SQUEEZE,
                TERMS(limit, n, AT_MOST(NUMBER(start), n), SUB(point, error), ADD(point, error))))
            return script_finish(&script, prove);
    }
    return result;
}

static struct result by_contraction(struct search *search, struct goal goal, term limit,
                                    const struct contraction *c, term point)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    term fixed = EQUAL(term_replace(terms, c->map, c->x, point), point);
    return script_have(&script, fixed, guess(search, goal_of(goal.region, fixed))) &&
                   contract_to(&script, limit, c, point)
               ? script_finish(&script, prove)
               : NOT_APPLICABLE;
}

static struct result by_amplitude(struct search *search, struct goal goal, term limit,
                                  struct invariant envelope)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    term n = fresh_variable(search, goal.region, "n", true);
    term size = term_replace(terms, envelope.form, envelope.n, n);
    if (!script_have(&script, envelope.lemma, result_of(envelope.proof)))
        return NOT_APPLICABLE;
    struct draft squeeze =
        draft_step(search, script.goal, RULE_SQUEEZE,
                   TERMS(limit, n, AT_MOST(NUMBER(envelope.from), n), NEG(size), size));
    return script_squeeze(&script, &squeeze, envelope.lemma, n) ? script_finish(&script, prove)
                                                                : NOT_APPLICABLE;
}

static bool is_term_at(term t, term n)
{
    return t && t->kind == TERM_SEQUENCE && orbit_index(t) == n;
}

struct result prove_without_tail_of_terms(struct search *search, struct goal goal, term head)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    if (solve_within(&script, head))
        return script_finish(&script, prove);
    term n = fresh_variable(search, goal.region, "n", true);
    term t = limit_term(terms, head, n);
    if (t && CALLS(t, ATAN) && is_term_at(t->arg[0], n) && !head->variables)
        return prove_by_escape(search, goal, head, n);
    if (!is_term_at(t, n))
        return NOT_APPLICABLE;
    struct invariant envelope = invariant_of(search, goal.region, t, AMPLITUDE);
    if (envelope.proof && range_where(envelope.lemma->arg[0])->arg[1]->kind == TERM_AT_MOST)
        return by_amplitude(search, goal, head, envelope);
    term asked =
        goal.claim->kind == TERM_EQUAL ? goal.claim->arg[goal.claim->arg[0] == head] : NULL;
    term point = apparent_limit(search, goal.region, t);
    bool is_asked = asked && !(asked->kinds & HEAD_KINDS) && (head->variables || !point);
    struct result result = NOT_APPLICABLE;
    struct contraction c;
    if (point && find_contraction(search, region_bind(goal.region, n), t, n, &c))
        result = by_contraction(search, goal, head, &c, point);
    if (is_asked && worth_going_on(search, result))
        result = prove_by_monotony(search, goal, head, n, asked);
    if (point && !(is_asked && point == asked) && worth_going_on(search, result))
        result = prove_by_monotony(search, goal, head, n, point);
    return point && worth_going_on(search, result) ? by_envelope(search, goal, head, t, n, point)
                                                   : result;
}

struct proved_bounds bound_tail_of_terms(struct search *search, struct region *region, term head,
                                         term tolerance)
{
    struct terms *terms = search->terms;
    struct script trial = script_for(search, goal_of(region, LESS(head, PI)));
    term n = fresh_variable(search, region, "n", true);
    term t = limit_term(terms, head, n);
    term value = solve_within(&trial, head);
    struct contraction c;
    bool contracts = !value && find_contraction(search, region, t, n, &c);
    if (!value && !contracts && t && t->kind == TERM_SEQUENCE)
        value = apparent_limit(search, region, t);
    struct proved_bounds bounds = contracts ? around_fixed_point(search, region, &c, tolerance)
                                  : value   ? bound_term(search, region, value, tolerance)
                                            : (struct proved_bounds){0};
    if (!bounds.lo)
        return bounds;
    struct goal goal = goal_of(region, term_between(terms, 0, bounds.lo, head, bounds.hi));
    bounds.proof = (contracts ? by_enclosed_point(search, goal, head, &c, bounds)
                              : prove_without_tail_of_terms(search, goal, head))
                       .proof;
    return bounds.proof ? bounds : (struct proved_bounds){0};
}
