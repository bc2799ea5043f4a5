/* Limits of a(n + 1) = f(a(n)) that monotony gives, with no rate: the terms stay on one side of a
 * fixed point and move towards it, and there is no other fixed point on the way. */
#include "search/sequences/sequences.h"

#include "checker/kernel/theorems.h"
#include "search/engine/ranges.h"

#include <math.h>

enum { LATEST_START = 2, START_BUDGET = 500, SAMPLES = 100, SIDE_FUEL = 200000 };

struct approach {
    term limit, point;
    term t, n; /* the term at n */
    term x, map;
    long first;
};

/* The interval from `outer` to the point, in which the terms rise or fall from `start` on. */
struct side {
    term start;
    bool falls;
    struct end outer;
};

static term ordered(struct terms *terms, enum term_kind kind, bool reversed, term a, term b)
{
    return term_binary(terms, kind, reversed ? b : a, reversed ? a : b);
}

static term within(struct terms *terms, const struct approach *a, struct side side, term x)
{
    return AND(end_fact(terms, x, side.outer, side.falls),
               ordered(terms, TERM_AT_MOST, side.falls, x, a->point));
}

/* Says that p holds for each x on the side, with or without the point. */
static term throughout(struct terms *terms, const struct approach *a, struct side side, bool open,
                       term p)
{
    bool open_low = side.falls ? open : side.outer.open;
    bool open_high = side.falls ? side.outer.open : open;
    return APPLY(FORALL,
                 term_close(terms, a->x,
                            (open_low ? RANGE_OPEN_LOW : 0U) | (open_high ? RANGE_OPEN_HIGH : 0U),
                            side.falls ? a->point : side.outer.value,
                            side.falls ? side.outer.value : a->point, WHERE(terms->truth, p)));
}

/* Puts variables for the limits and terms that the facts compare. */
static bool name_heads_of_facts(struct script *script)
{
    struct search *search = script->search;
    const struct region *region = script->goal.region;
    struct term_list heads = {0};
    for (size_t i = 0; i < region->fact_count; i++)
        if (term_is_comparison(region->facts[i]))
            term_collect(search->arena, &heads, region->facts[i], SEQUENCES | TERM_BIT(TERM_LIMIT));
    bool named = true;
    for (size_t i = 0; i < heads.count && named; i++)
        named = script_step(
            script, prove_natural, RULE_GENERALISE,
            TERMS(heads.items[i], fresh_variable(search, script->goal.region, "term", false)));
    return named;
}

/* For a claim on limits of which the facts say all that is needed. */
static struct result prove_domain(struct search *search, struct goal goal)
{
    struct script script = script_for(search, goal);
    struct result result = prove_natural(search, goal);
    return !result.proof && name_heads_of_facts(&script) ? script_finish(&script, guess) : result;
}

/* The limit x is a fixed point on the side, and `moves` says that none is short of the point. */
static struct result prove_arrival(struct search *search, struct goal goal,
                                   const struct approach *a, struct side side, term moves)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    if (!script_step(&script, prove_natural, RULE_GENERALISE, TERMS(a->limit, a->x)) ||
        !name_heads_of_facts(&script))
        return NOT_APPLICABLE;
    struct draft cases = draft_step(search, script.goal, RULE_CASES,
                                    TERMS(ordered(terms, TERM_LESS, side.falls, a->x, a->point)));
    while (draft_is_open(&cases)) {
        struct script part = script_for(search, cases.premises[cases.done]);
        if (cases.done + 2 == cases.proof->premise_count &&
            script_instance(&part, moves, NULL, a->x))
            script_have(&part, terms->falsity,
                        prove_contradiction(search, goal_of(part.goal.region, terms->falsity)));
        draft_give(&cases, script_finish(&part, guess));
    }
    return script_close(&script, draft_result(&cases));
}

/* The series of the map may need it. A limit of no fixed sign is no failure. */
static bool have_sign(struct script *script, term limit)
{
    struct terms *terms = script->search->terms;
    for (unsigned negative = 0; negative < 2; negative++) {
        term fact = ordered(terms, TERM_LESS, negative, terms->zero, limit);
        if (script_have(script, fact,
                        prove_domain(script->search, goal_of(script->goal.region, fact))))
            break;
    }
    return true;
}

/* What is known on a side: of the map, that it moves points, and where the terms are. */
struct lemmas {
    term keeps, moves, stays;
};

/* A step whose premises about the term at n follow from the lemmas. */
static bool step_on_terms(struct script *script, const struct approach *a, struct lemmas lemmas,
                          enum rule_name rule, const term *arg, size_t count)
{
    struct search *search = script->search;
    struct descent descent = {a->n, .level = NO_INVARIANT, .of_values = lemmas.keeps};
    struct draft draft = draft_step(search, script->goal, rule, arg, count);
    while (draft_is_open(&draft) && draft.done + 1 < draft.proof->premise_count) {
        struct script premise = script_for(search, draft.premises[draft.done]);
        bool of_terms = term_contains(premise.goal.claim, a->n) &&
                        script_instance(&premise, lemmas.stays, NULL, a->n);
        draft_give(&draft,
                   script_close(&premise, of_terms ? prove_by_descent(search, premise.goal, descent)
                                                   : prove(search, premise.goal)));
    }
    return script_append(script, &draft);
}

/* The normal form renames the limit's variable, so the limit is needed under both names. */
static struct result prove_limit_is_point(struct search *search, struct region *region,
                                          const struct approach *a, struct side side,
                                          struct lemmas lemmas)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal_of(region, EQUAL(a->limit, a->point)));
    term next = orbit_with_index(terms, a->t, ADD(a->n, terms->one));
    term image = term_replace(terms, a->map, a->x, a->t);
    term renamed = simplified(region, a->limit);
    term falls = NUMBER(side.falls);
    bool done =
        script_instance(&script, lemmas.stays, NULL, side.start) &&
        step_on_terms(&script, a, lemmas, RULE_MONOTONE,
                      TERMS(a->limit, a->n, side.start, a->point, falls)) &&
        step_on_terms(&script, a, lemmas, RULE_MONOTONE,
                      TERMS(renamed, a->n, side.start, a->point, falls)) &&
        have_sign(&script, a->limit) && have_sign(&script, renamed) &&
        step_on_terms(&script, a, lemmas, RULE_SQUEEZE,
                      TERMS(limit_like(terms, a->limit, a->n, next), a->n,
                            AT_MOST(side.start, a->n), image, image)) &&
        script_step(&script, prove_domain, RULE_LIMIT,
                    TERMS(limit_like(terms, a->limit, a->n, image), terms->zero, terms->zero)) &&
        (renamed == a->limit ||
         script_step(&script, prove_identity, RULE_REWRITE, TERMS(renamed, a->limit)));
    return done ? script_close(&script, prove_arrival(search, script.goal, a, side, lemmas.moves))
                : NOT_APPLICABLE;
}

static struct result prove_from_side(struct search *search, struct region *region,
                                     const struct approach *a, struct side side)
{
    struct terms *terms = search->terms;
    struct lemmas lemmas = {
        throughout(terms, a, side, false,
                   AND(ordered(terms, TERM_AT_MOST, side.falls, a->map, a->point),
                       AND(ordered(terms, TERM_AT_MOST, side.falls, a->x, a->map),
                           end_fact(terms, a->map, side.outer, side.falls)))),
        throughout(terms, a, side, true, ordered(terms, TERM_LESS, side.falls, a->x, a->map)),
        forall_integers(terms, a->n, side.start, ENDLESS, within(terms, a, side, a->t))};
    struct script script = script_for(search, goal_of(region, EQUAL(a->limit, a->point)));
    struct result moves = guess_alike(search, goal_of(region, lemmas.moves));
    struct descent descent = {.level = NO_INVARIANT, .of_values = lemmas.keeps};
    if (!moves.proof ||
        !script_have(&script, lemmas.keeps, guess_alike(search, goal_of(region, lemmas.keeps))) ||
        !script_have(&script, lemmas.moves, moves) ||
        !script_have(
            &script, lemmas.stays,
            prove_inductively(search, goal_of(script.goal.region, lemmas.stays), 1, descent)))
        return NOT_APPLICABLE;
    return script_close(&script, prove_limit_is_point(search, script.goal.region, a, side, lemmas));
}

static struct result prove_from_start(struct search *search, struct goal goal,
                                      const struct approach *a, long delay);

/* The term at the start is `value`, and lies on that side of the point. */
static struct result prove_on_side(struct search *search, struct goal goal,
                                   const struct approach *a, long delay, struct side side,
                                   term value)
{
    struct terms *terms = search->terms;
    struct end outers[] = {{terms->zero, true},
                           {side.falls ? ENDLESS : NEG(ENDLESS), true},
                           {NUMBER(side.falls ? 1 : -1), false},
                           {value, false}};
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < sizeof outers / sizeof *outers && worth_going_on(search, result); i++) {
        side.outer = outers[i];
        if (guess(search, goal_of(goal.region, end_fact(terms, value, side.outer, side.falls)))
                .proof)
            result = inconclusive(prove_from_side(search, goal.region, a, side));
    }
    return worth_going_on(search, result) && delay + 1 < LATEST_START
               ? prove_from_start(search, goal, a, delay + 1)
               : result;
}

static struct result prove_from_start(struct search *search, struct goal goal,
                                      const struct approach *a, long delay)
{
    struct terms *terms = search->terms;
    struct side side = {.start = NUMBER(a->first + delay)};
    term value =
        recurrence_write_out(terms, orbit_with_index(terms, a->t, side.start), START_BUDGET);
    if (!value)
        return NOT_APPLICABLE;
    for (unsigned falls = 0; falls < 2; falls++) {
        struct script script = script_for(search, goal);
        side.falls = falls;
        double reserve = begin_ration(search, SIDE_FUEL);
        bool known = script_guess(&script, ordered(terms, TERM_AT_MOST, falls, value, a->point));
        end_ration(search, reserve);
        if (known)
            return script_close(&script, prove_on_side(search, script.goal, a, delay, side, value));
    }
    struct draft cases = draft_step(search, goal, RULE_CASES, TERMS(AT_MOST(value, a->point)));
    while (draft_is_open(&cases)) {
        struct goal part = cases.premises[cases.done];
        size_t left = cases.proof->premise_count - cases.done;
        side.falls = left == 1;
        draft_give(&cases, left > 2 ? guess(search, part)
                                    : prove_on_side(search, part, a, delay, side, value));
    }
    return draft_result(&cases);
}

struct result prove_by_monotony(struct search *search, struct goal goal, term limit, term n,
                                term point)
{
    struct terms *terms = search->terms;
    struct approach a = {limit, point, operand_at(terms, limit, n), n,
                         .x = fresh_variable(search, goal.region, "value", false)};
    struct recurrence r = recurrence_of(search, goal.region, a.t);
    a.map = recurrence_map(search, &r, a.t, a.x);
    a.first = r.settled - 1;
    if (r.order != 1 || !r.regular || (a.map->kinds & HEAD_KINDS) || term_contains(a.map, r.n))
        return NOT_APPLICABLE;
    struct goal equation = goal_of(goal.region, EQUAL(limit, point));
    struct result result = inconclusive(prove_from_start(search, equation, &a, 0));
    if (!result.proof || goal.claim == equation.claim)
        return result;
    struct draft rewrite = draft_step(search, goal, RULE_REWRITE, TERMS(limit, point));
    draft_give(&rewrite, result);
    return draft_finish(search, &rewrite, prove);
}

/* The terms lie beyond c g(n), for the first of a few g whose ratio to them does not fade. */
struct result prove_by_escape(struct search *search, struct goal goal, term limit, term n)
{
    struct terms *terms = search->terms;
    term t = operand_at(terms, limit, n)->arg[0];
    long start = recurrence_of(search, goal.region, t).settled + 1;
    start = start > 2 ? start : 2;
    double values[SAMPLES];
    size_t count = sample_terms(search, t, n, start, values, SAMPLES);
    term rates[] = {n, CALL(SQRT, n), CALL(LOG, n)};
    for (size_t i = 0; i < sizeof rates / sizeof(term) && count > 4 && spend(search, 0); i++) {
        bool down = values[count - 1] < 0;
        double least = INFINITY;
        double ratio = 0;
        for (size_t k = 0; k < count; k++) {
            ratio = (down ? -values[k] : values[k]) /
                    roughly(search, term_replace(terms, rates[i], n, NUMBER(start + (long)k)));
            least = fmin(least, ratio);
        }
        if (!(least > 0 && least < 1e9))
            continue;
        term edge = MUL(simplest_fraction(terms, (down ? -0.7 : 0.7) * least, least / 5), rates[i]);
        term lemma = forall_integers(terms, n, NUMBER(start), ENDLESS,
                                     ordered(terms, TERM_AT_MOST, down, edge, t));
        term far = DIV(PI, NUMBER(down ? -2 : 2));
        struct script script = script_for(search, goal);
        if (!script_guess(&script, lemma))
            continue;
        struct draft squeeze =
            draft_step(search, script.goal, RULE_SQUEEZE,
                       TERMS(limit, n, AT_MOST(NUMBER(start), n), down ? far : CALL(ATAN, edge),
                             down ? CALL(ATAN, edge) : far));
        return script_squeeze(&script, &squeeze, lemma, n) ? script_finish(&script, prove)
                                                           : NOT_APPLICABLE;
    }
    return NOT_APPLICABLE;
}
