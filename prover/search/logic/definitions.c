/* An `exists` whose equations define some variables is proved for the others first. That proof is
 * then replayed on the whole claim, so that every variable is shown with its value. */
#include "search/logic/witness.h"

#include "checker/exact/domain.h"
#include "search/engine/numbers.h"
#include "search/engine/strategies.h"
#include "search/logic/alternatives.h"
#include "search/logic/conjuncts.h"
#include "search/sequences/script.h"

#include <math.h>

enum {
    SHOWN_DIGITS = 9,
    LARGEST_CONDITION = 20000,
    LARGEST_SOLVED = 400,
    FIRST_ALTERNATIVES = 12,
    CONDITION_FUEL = 8
};

struct system {
    struct search *search;
    struct arena *arena;
    struct goal goal;
    struct sentence sentence;
    size_t alternatives_left;
};

struct partial_solution {
    term *values; /* by variable, in the others; the variable itself if it is still free */
    struct term_list conditions;
    bool changed;
};

/* A closed `exists` with an equation, whose ranges do not depend on one another. */
static bool is_closed_system(term p)
{
    if (p->kind != TERM_EXISTS || p->variables || p->size > LARGEST_CONDITION ||
        !(p->kinds & TERM_BIT(TERM_EQUAL)))
        return false;
    for (term range = p->arg[0]; range->kind == TERM_RANGE; range = range->arg[2])
        if (range->arg[0]->loose || range->arg[1]->loose)
            return false;
    return true;
}

bool has_equations_to_solve(const struct task *task)
{
    term p = task->goal.claim;
    return is_closed_system(p) && !(p->kinds & HEAD_KINDS) && p->arg[0]->arg[2]->kind == TERM_RANGE;
}

/* The value that an equation gives x, or NULL. */
static term defined_value(const struct system *s, term equation, term x, bool bare)
{
    struct terms *terms = s->search->terms;
    if (equation->kind != TERM_EQUAL || !term_contains(equation, x))
        return NULL;
    term value = equation->arg[0] == x   ? equation->arg[1]
                 : equation->arg[1] == x ? equation->arg[0]
                                         : NULL;
    term c[2];
    if (!bare && equation->size <= LARGEST_SOLVED &&
        coefficients_at(s->goal.region, SUB(equation->arg[0], equation->arg[1]), x, terms->zero, c,
                        2) == 2 &&
        literal_sign(c[1]))
        value = simplified(s->goal.region, DIV(c[0], NEG(c[1])));
    return value && !term_contains(value, x) && (value->integer || !x->integer) ? value : NULL;
}

/* The conditions on x go last, where the others may guard its value. */
static struct partial_solution with_value(const struct system *s, struct partial_solution old,
                                          term equation, term x, term value)
{
    struct terms *terms = s->search->terms;
    size_t count = s->sentence.variables.count;
    struct partial_solution new = {ARENA_NEW(s->arena, term, count), .changed = true};
    for (size_t i = 0; i < count; i++)
        new.values[i] = term_replace(terms, old.values[i], x, value);
    for (int late = 0; late < 2; late++) {
        if (late)
            list_add_conjuncts(s->arena, &new.conditions, domain_of(terms, value));
        for (size_t i = 0; i < old.conditions.count; i++) {
            term p = old.conditions.items[i];
            if (p != equation && term_contains(p, x) == late)
                list_add_conjuncts(s->arena, &new.conditions, term_replace(terms, p, x, value));
        }
    }
    return new;
}

static bool define_one(const struct system *s, struct partial_solution *p, bool bare)
{
    for (size_t i = 0; i < p->conditions.count; i++) {
        term equation = p->conditions.items[i];
        for (size_t j = s->sentence.variables.count; equation->kind == TERM_EQUAL && j-- > 0;) {
            term x = s->sentence.variables.items[j];
            term value = spend(s->search, 1) ? defined_value(s, equation, x, bare) : NULL;
            if (value && value->size <= LARGEST_CONDITION) {
                *p = with_value(s, *p, equation, x, value);
                return spend(s->search, CONDITION_FUEL * (double)p->conditions.count);
            }
        }
    }
    return false;
}

static bool is_free(const struct system *s, struct partial_solution p, size_t i)
{
    return p.values[i] == s->sentence.variables.items[i];
}

static term reduced_claim(const struct system *s, struct partial_solution p)
{
    struct terms *terms = s->search->terms;
    struct term_list bounds = {0};
    for (size_t i = 0; i < s->sentence.variables.count; i++) {
        term range = s->sentence.ranges.items[i];
        if (is_free(s, p, i))
            list_add_conjuncts(
                s->arena, &bounds,
                term_between(terms, range->flags, range->arg[0], p.values[i], range->arg[1]));
    }
    term body = terms->truth;
    for (size_t i = 0; i < p.conditions.count; i++)
        body = list_has(bounds, p.conditions.items[i]) ? body : AND(body, p.conditions.items[i]);
    term rest = WHERE(terms->truth, body);
    for (size_t i = s->sentence.variables.count; i-- > 0;) {
        term range = s->sentence.ranges.items[i];
        if (is_free(s, p, i))
            rest = term_close(terms, p.values[i], range->flags, range->arg[0], range->arg[1], rest);
    }
    return APPLY(EXISTS, rest);
}

/* Repeats on the script the steps that lead to the reduced claim's witnesses, and notes those. */
static bool replay(const struct system *s, struct partial_solution p, term claim,
                   const struct proof *proof, struct script *script, term *witnesses)
{
    for (size_t next = 0;;) {
        while (next < s->sentence.variables.count && !is_free(s, p, next))
            next++;
        if (next == s->sentence.variables.count)
            return script_have(script, claim, result_of(proof));
        bool witness = proof && proof->rule == RULE_WITNESS;
        if (!proof || !(witness || proof->rule == RULE_HAVE || proof->rule == RULE_OBTAIN))
            return false;
        if (witness) {
            struct terms *terms = s->search->terms;
            witnesses[next++] = proof->arg[0];
            claim = APPLY(EXISTS, term_open(terms, claim->arg[0], proof->arg[0]));
        } else if (proof->rule == RULE_HAVE
                       ? !script_have(script, proof->arg[0], result_of(proof->premises[0]))
                       : !script_step(script, guess, RULE_OBTAIN, proof->arg, proof->count)) {
            return false;
        }
        proof = proof->premise_count ? proof->premises[proof->premise_count - 1] : NULL;
    }
}

/* A witness may be named as another variable is, so all are put in at once. */
static term at_witnesses(const struct system *s, term t, const term *witnesses)
{
    struct terms *terms = s->search->terms;
    struct term_list variables = s->sentence.variables;
    for (size_t i = variables.count; i-- > 0;)
        if (witnesses[i])
            t = term_close(terms, variables.items[i], 0, terms->zero, terms->zero, t);
    for (size_t i = 0; i < variables.count; i++)
        t = witnesses[i] ? term_open(terms, t, witnesses[i]) : t;
    return t;
}

/* A witness is shown only if it is a constant or lies in a bracket, so others are given one. */
static term presentable(struct script *script, term variable, term value)
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    struct region *region = script->goal.region;
    if (value->kind == TERM_VARIABLE || value->kind == TERM_NUMBER)
        return value;
    term plain = simplified(region, value);
    if (plain->kind == TERM_NUMBER || !value->variables || variable->integer)
        return plain->kind == TERM_NUMBER ? plain : value;
    struct span span = span_of(region, value);
    term lo = round_double(terms, nextafter(span.lo, -HUGE_VAL), SHOWN_DIGITS, MPFR_RNDD);
    term hi = round_double(terms, nextafter(span.hi, HUGE_VAL), SHOWN_DIGITS, MPFR_RNDU);
    if (!lo || !hi)
        return value;
    term x = fresh_variable(search, region, variable->name, false);
    term named =
        APPLY(EXISTS, term_close(terms, x, 0, lo, hi, WHERE(terms->truth, EQUAL(x, value))));
    struct draft witness = draft_step(search, goal_of(region, named), RULE_WITNESS, TERMS(value));
    return script_have(script, named, draft_finish(search, &witness, guess)) &&
                   script_step(script, guess, RULE_OBTAIN, TERMS(named, x))
               ? x
               : value;
}

static struct result prove_reduced(const struct system *s, struct partial_solution p)
{
    term claim = reduced_claim(s, p);
    struct result reduced = guess(s->search, goal_of(s->goal.region, claim));
    term *witnesses = ARENA_NEW(s->arena, term, s->sentence.variables.count);
    struct script script = script_for(s->search, s->goal);
    if (!reduced.proof || !replay(s, p, claim, reduced.proof, &script, witnesses))
        return NOT_APPLICABLE;
    for (size_t i = 0; i < s->sentence.variables.count; i++) {
        term value = at_witnesses(s, p.values[i], witnesses);
        if (!script_step(&script, guess, RULE_WITNESS,
                         TERMS(presentable(&script, s->sentence.variables.items[i], value))))
            return NOT_APPLICABLE;
    }
    return script_finish(&script, guess);
}

static bool is_contradictory(const struct system *s, struct term_list conditions)
{
    struct terms *terms = s->search->terms;
    term all = terms->truth;
    for (size_t i = 0; i < conditions.count; i++)
        all = AND(all, conditions.items[i]);
    return !spend(s->search, CONDITION_FUEL * (double)conditions.count) ||
           all->size > LARGEST_CONDITION ||
           region_shows(region_assume(s->goal.region, all), terms->falsity, BASE_PRECISION);
}

static struct result solve(struct system *s, struct partial_solution p)
{
    while (define_one(s, &p, true) || define_one(s, &p, false))
        continue;
    if (is_contradictory(s, p.conditions))
        return NOT_APPLICABLE;
    for (size_t i = 0; i < p.conditions.count; i++) {
        struct term_list cases = alternatives_of(s->search, s->arena, p.conditions.items[i]);
        struct result result = NOT_APPLICABLE;
        for (size_t j = 0;
             j < cases.count && s->alternatives_left && worth_going_on(s->search, result); j++) {
            struct partial_solution chosen = {p.values, .changed = true};
            for (size_t k = 0; k < p.conditions.count; k++)
                list_add_conjuncts(s->arena, &chosen.conditions,
                                   k == i ? cases.items[j] : p.conditions.items[k]);
            result = solve(s, chosen);
        }
        if (cases.count)
            return result;
    }
    s->alternatives_left--;
    return p.changed ? prove_reduced(s, p) : NOT_APPLICABLE;
}

/* `number` stands for `head` in the reduced claim, if they are given. */
static struct result prove_solved(struct search *search, struct goal goal, term head, term number)
{
    struct arena scratch = {0};
    struct system s = {search, &scratch, goal,
                       open_sentence(search, &scratch, goal.region, goal.claim),
                       (size_t)FIRST_ALTERNATIVES << search->effort};
    struct partial_solution p = {s.sentence.variables.items, .conditions = s.sentence.conditions};
    for (size_t i = 0; head && i < p.conditions.count; i++)
        p.conditions.items[i] = term_replace(search->terms, p.conditions.items[i], head, number);
    p.changed = head;
    double reserve = search->fuel / 2;
    search->fuel -= reserve;
    for (size_t i = 0; i < s.sentence.ranges.count; i++) {
        term range = s.sentence.ranges.items[i];
        if (range->arg[0] == range->arg[1] && (range->arg[0]->integer || !p.values[i]->integer))
            p = with_value(&s, p, NULL, p.values[i], range->arg[0]);
    }
    struct result result = solve(&s, p);
    search->fuel += reserve;
    arena_clear(&scratch);
    return result.proof ? result : NOT_APPLICABLE;
}

struct result prove_by_definitions(struct search *search, struct goal goal)
{
    return prove_solved(search, goal, NULL, NULL);
}

/* The claim's only head, if that is an extremum without parameters. */
static term sole_extremum(struct search *search, term p)
{
    struct term_list heads = outer_heads(search, p);
    return heads.count == 1 &&
                   (heads.items[0]->kind == TERM_SUP || heads.items[0]->kind == TERM_INF)
               ? heads.items[0]
               : NULL;
}

bool has_equations_and_an_extremum(const struct task *task)
{
    return is_closed_system(task->goal.claim) && sole_extremum(task->search, task->goal.claim);
}

/* A point that comes near an outer bound on an extremum also comes near the extremum. */
struct result prove_near_extremum(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term head = sole_extremum(search, goal.claim);
    struct result result = NOT_APPLICABLE;
    for (long digits = 4; digits <= 16L << search->effort && worth_going_on(search, result);
         digits *= 2) {
        struct proved_bounds b =
            bound_head(search, goal.region, head, POW(NUMBER(10), NUMBER(-digits)));
        if (!b.lo)
            break;
        result = prove_solved(search, goal, head, head->kind == TERM_SUP ? b.hi : b.lo);
    }
    return result;
}
