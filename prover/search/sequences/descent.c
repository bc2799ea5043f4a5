/* Takes a goal about terms near an index n down to the earliest of them, which become variables. */
#include "search/sequences/sequences.h"

#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/logic/instances.h"

#include <math.h>

enum { MOST_MOVES = 120, MOVE_FUEL = 60, MOST_PEELED = 8 };

/* The subterms of the claim, and then those of the facts about n; inner ones first. */
static struct term_list goal_subterms(const struct script *script, term n, uint64_t kinds)
{
    struct term_list list = subterms(script->search, script->goal.claim, kinds);
    const struct region *region = script->goal.region;
    for (size_t i = 0; i < region->fact_count; i++)
        if (region->facts[i]->kind != TERM_FORALL && term_contains(region->facts[i], n))
            term_collect(script->search->arena, &list, region->facts[i], kinds);
    return list;
}

static bool rewrite_equal(struct script *script, term from, term to)
{
    return from != to && !term_contains(to, from) &&
           script_step(script, prove_identity, RULE_REWRITE, TERMS(from, to));
}

static bool difference(const struct script *script, term a, term b, long *d)
{
    struct terms *terms = script->search->terms;
    *d = 0;
    return a == b || (!term_is_infinite(a) && !term_is_infinite(b) &&
                      term_to_long(simplified(script->goal.region, SUB(a, b)), d));
}

/* Splits a member off one of two totals, so that their ranges come closer. */
static bool align(struct script *script, term later, term earlier)
{
    struct terms *terms = script->search->terms;
    const term *a = earlier->arg[0]->arg;
    const term *b = later->arg[0]->arg;
    long low = 0;
    long high = 0;
    if (later == earlier || later->kind != earlier->kind || a[2] != b[2] || a[0] == a[1] ||
        !difference(script, b[0], a[0], &low) || !difference(script, b[1], a[1], &high) ||
        low < 0 || high < 0 || low + high > MOST_PEELED)
        return false;
    if (high) {
        term cut = ADD(a[1], NUMBER(high - 1));
        return b[1] == ADD(cut, terms->one)
                   ? script_step(script, guess, RULE_SPLIT, TERMS(later, cut))
                   : rewrite_equal(script, b[1], ADD(cut, terms->one));
    }
    if (low)
        return script_step(script, guess, RULE_SPLIT, TERMS(earlier, a[0]));
    return rewrite_equal(script, b[0], a[0]) || rewrite_equal(script, b[1], a[1]);
}

static bool peel_total(struct script *script, term n)
{
    struct terms *terms = script->search->terms;
    struct term_list totals = goal_subterms(script, n, TOTALS);
    for (size_t i = 0; i < totals.count; i++) {
        term t = totals.items[i];
        term lo = t->arg[0]->arg[0];
        if (lo == t->arg[0]->arg[1] && lo->integer && lo->total)
            return term_contains(script->goal.claim, t)
                       ? script_step(script, prove, RULE_EXPAND, TERMS(terms->one))
                       : script_step(script, guess, RULE_REWRITE,
                                     TERMS(t, operand_at(terms, t, lo)));
    }
    for (size_t i = 0; i < totals.count; i++)
        for (size_t k = 0; k < totals.count; k++)
            if (align(script, totals.items[i], totals.items[k]))
                return true;
    return false;
}

/* An index that moves with n, such as 2 n + 1, is its stride 2 n plus a small integer. NULL if it
 * is not linear in that way. */
static term stride_of(struct region *region, term index, term n, long *offset)
{
    struct terms *terms = region->terms;
    if (orbit_offset(region, index, n, offset))
        return n;
    if (!term_contains(index, n) || (index->kinds & (PIECEWISE_KINDS | HEAD_KINDS)))
        return NULL;
    struct algebra *algebra = region_algebra(region);
    term constant = polynomial_coefficient(algebra, normal_form(algebra, index), NULL);
    term stride = simplified(region, SUB(index, constant));
    return stride->integer && orbit_offset(region, index, stride, offset) ? stride : NULL;
}

static bool tidy_index(struct script *script, term n)
{
    struct terms *terms = script->search->terms;
    struct term_list uses = goal_subterms(script, n, SEQUENCES);
    for (size_t i = 0; i < uses.count; i++) {
        term index = orbit_index(uses.items[i]);
        long offset = 0;
        term stride = stride_of(script->goal.region, index, n, &offset);
        if (stride && rewrite_equal(script, index, term_minus(terms, stride, NUMBER(-offset))))
            return true;
    }
    return false;
}

static struct result prove_condition(struct search *search, struct goal goal)
{
    struct result result = prove_natural(search, goal);
    return result.proof || (goal.claim->kinds & SEQUENCES) ? result : guess(search, goal);
}

/* `*open` becomes a condition that hides terms, and may go either way. */
static bool resolve_branch(struct script *script, term n, term *open)
{
    struct terms *terms = script->search->terms;
    struct term_list branches = goal_subterms(script, n, TERM_BIT(TERM_IF));
    for (size_t i = branches.count; i-- > 0;) {
        term t = branches.items[i];
        bool hides = (t->kinds & SEQUENCES) && !(t->arg[0]->kinds & SEQUENCES);
        for (unsigned turn = 0; turn < (hides ? 4 : 2); turn++)
            if (script_step(script, turn < 2 ? prove_natural : prove_condition, RULE_RESOLVE,
                            TERMS(t, NUMBER(turn % 2))))
                return true;
        if (hides) {
            *open = t->arg[0];
            return false;
        }
    }
    return false;
}

/* Whether the terms that t needs reach no further back than one that the goal has. */
static bool is_reducible(const struct script *script, term t, struct term_list uses, term n)
{
    struct region *region = script->goal.region;
    long order = recurrence_of(script->search, region, t).order;
    long offset = 0;
    long other = 0;
    term stride = stride_of(region, orbit_index(t), n, &offset);
    if (!stride)
        return false;
    for (size_t i = 0; i < uses.count; i++)
        if (uses.items[i]->index == t->index &&
            orbit_offset(region, orbit_index(uses.items[i]), stride, &other) &&
            other <= offset - order)
            return true;
    return false;
}

static bool unfold_latest(struct script *script, term n)
{
    struct terms *terms = script->search->terms;
    struct term_list uses = goal_subterms(script, n, SEQUENCES);
    for (size_t i = 0; i < uses.count; i++)
        if (is_reducible(script, uses.items[i], uses, n))
            return script_step(script, prove, RULE_RECUR, TERMS(uses.items[i], terms->one));
    return false;
}

/* The earliest term of the claim after `*done`, so that no result of a move is moved again. */
static bool unfold_next(struct script *script, term n, long *done)
{
    struct terms *terms = script->search->terms;
    struct term_list uses = subterms(script->search, script->goal.claim, SEQUENCES);
    term next = NULL;
    long least = 0;
    for (size_t i = 0; i < uses.count; i++) {
        long offset = 0;
        if (orbit_offset(script->goal.region, orbit_index(uses.items[i]), n, &offset) &&
            offset > *done && (!next || offset < least))
            next = uses.items[i], least = offset;
    }
    *done = next ? least - 1 : *done;
    return next && script_step(script, prove, RULE_RECUR, TERMS(next, terms->zero));
}

static void add_invariants(struct script *script, struct descent descent)
{
    struct search *search = script->search;
    struct term_list uses = goal_subterms(script, descent.n, SEQUENCES);
    for (size_t i = 0; i < uses.count; i++) {
        term index = orbit_index(uses.items[i]);
        if (descent.history)
            script_instance(script, descent.history, NULL, index);
        if (descent.of_values)
            script_instance(script, descent.of_values, NULL, uses.items[i]);
        struct invariant known =
            invariant_of(search, script->goal.region, uses.items[i], descent.level);
        if (known.proof)
            script_instance(script, known.lemma, known.proof, index);
    }
}

/* Puts in the value of a term, or of a total, that a fact gives. */
static bool use_equation(struct script *script, term n)
{
    const struct region *region = script->goal.region;
    for (size_t i = 0; i < 2 * region->fact_count; i++) {
        term fact = region->facts[i / 2];
        if (fact->kind != TERM_EQUAL)
            continue;
        term t = fact->arg[i % 2];
        term value = fact->arg[1 - i % 2];
        if ((TERM_BIT(t->kind) & (SEQUENCES | TOTALS)) && term_contains(t, n) &&
            !term_contains(value, t) &&
            script_step(script, prove_natural, RULE_REWRITE, TERMS(t, value)))
            return true;
    }
    return false;
}

/* Of floor(u), as in n/2, only its bounds are kept. */
static void loosen_floors(struct script *script, term n, struct term_list *unknowns)
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    struct term_list floors = goal_subterms(script, n, TERM_BIT(TERM_FLOOR));
    for (size_t i = floors.count; i-- > 0;) {
        term t = floors.items[i];
        double least = span_of(script->goal.region, t).lo;
        term bounds = AND(AT_MOST(t, t->arg[0]), LESS(t->arg[0], ADD(t, terms->one)));
        bounds = isfinite(least) ? AND(bounds, AT_MOST(exact_double(terms, least), t)) : bounds;
        term x = fresh_variable(search, script->goal.region, "part", false);
        if (script_have(script, bounds,
                        prove_natural(search, goal_of(script->goal.region, bounds))) &&
            script_step(script, prove_natural, RULE_GENERALISE, TERMS(t, x)))
            ARENA_PUSH(search->arena, unknowns->items, unknowns->count, x);
    }
}

static struct result with_variables(struct search *search, struct goal goal, term n)
{
    struct script script = script_for(search, goal);
    for (unsigned moves = 0; moves < MOST_MOVES && use_equation(&script, n);)
        moves++;
    struct term_list unknowns = {0};
    struct term_list uses = goal_subterms(&script, n, SEQUENCES | TOTALS);
    for (size_t i = uses.count; i-- > 0;) {
        term t = uses.items[i];
        if (!term_contains(t, n))
            continue;
        term x = fresh_variable(search, script.goal.region,
                                t->kind == TERM_SEQUENCE ? "term" : "total", false);
        if (script_step(&script, t->kinds & SEQUENCES ? prove_natural : guess, RULE_GENERALISE,
                        TERMS(t, x)))
            ARENA_PUSH(search->arena, unknowns.items, unknowns.count, x);
        else if (term_contains(script.goal.claim, t))
            return NOT_APPLICABLE;
    }
    struct result congruent = prove_by_congruences(search, script.goal);
    if (congruent.proof)
        return script_close(&script, congruent);
    loosen_floors(&script, n, &unknowns);
    return script_close(&script, prove_inductive_step(search, script.goal, n, unknowns));
}

static bool is_named_in_using(const struct search *search, const struct statement *cited)
{
    const struct statement *own = search->statement;
    for (size_t i = 0; i < own->named_count; i++)
        if (&search->terms->document->statements[own->named[i]] == cited)
            return true;
    return false;
}

/* With the instances of the statements in `using`, from number `done` on. */
static struct result with_citations(struct search *search, struct goal goal, term n,
                                    const struct instances *found, size_t done)
{
    if (done == found->count)
        return with_variables(search, goal, n);
    const struct instance *instance = &found->items[done];
    if (!is_named_in_using(search, instance->statement))
        return with_citations(search, goal, n, found, done + 1);
    struct goal given = goal_of(region_assume(goal.region, instance->fact), goal.claim);
    return from_instance(search, goal, instance, with_citations(search, given, n, found, done + 1));
}

static struct result descend(struct search *search, struct goal goal, struct descent descent,
                             long done, unsigned moves)
{
    struct script script = script_for(search, goal);
    term n = descent.n;
    for (bool moved = true; moved; moves++) {
        term open = NULL;
        if (moves > MOST_MOVES || !spend(search, MOVE_FUEL))
            return NOT_APPLICABLE;
        if (region_shows(script.goal.region, script.goal.claim, BASE_PRECISION))
            return script_finish(&script, prove_natural);
        moved =
            peel_total(&script, n) || tidy_index(&script, n) || resolve_branch(&script, n, &open);
        if (open) {
            struct draft cases = draft_step(search, script.goal, RULE_CASES, TERMS(open));
            while (draft_is_open(&cases))
                draft_give(&cases, cases.done + 2 < cases.proof->premise_count
                                       ? guess(search, cases.premises[cases.done])
                                       : descend(search, cases.premises[cases.done], descent, done,
                                                 moves + MOST_MOVES / 6));
            return script_close(&script, draft_result(&cases));
        }
        moved =
            moved || (descent.once ? unfold_next(&script, n, &done) : unfold_latest(&script, n));
    }
    add_invariants(&script, descent);
    struct instances found = {0};
    if (search->statement && search->statement->named_count)
        find_earlier_instances(search, script.goal, &found);
    return script_close(&script, with_citations(search, script.goal, n, &found, 0));
}

struct result prove_by_descent(struct search *search, struct goal goal, struct descent descent)
{
    if (goal.claim->kind != TERM_AND)
        return inconclusive(descend(search, goal, descent, descent.history ? 0 : -MOST_MOVES, 0));
    struct draft both = draft_step(search, goal, RULE_BOTH, NO_TERMS);
    while (draft_is_open(&both))
        draft_give(&both, prove_by_descent(search, both.premises[both.done], descent));
    return draft_result(&both);
}
