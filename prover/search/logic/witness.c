/* Finds the point that an `exists` asks for. Most come from failed proofs of its negation. */
#include "search/engine/strategies.h"

#include "checker/exact/domain.h"
#include "checker/exact/piecewise.h"
#include "search/engine/constructs.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/extrema/roots.h"
#include "search/logic/semialgebraic/semialgebraic.h"
#include "search/logic/witness.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SUSPECTS = 12, SAMPLE_PRECISION = 256, SAMPLE_FUEL = 20, CANDIDATE_FUEL = 5 };
/* A candidate moves by as little as 10^-these, in the first round and in later ones. */
enum { FIRST_FINEST_NUDGE = 1200, FINEST_NUDGE = 65536, FIRST_CUTS = 4, FEW_BINDERS = 5 };

/* How to turn a suspect, which may be absent, into a candidate. */
struct recipe {
    const struct pin *point;
    long digits; /* to round to; 0 to leave as it is */
    int place;   /* with no value: -1 the lower end, 1 the upper, 0 between them */
    long nudge; /* moves by 10^-|nudge| in its direction, or out to 10^|nudge| for an infinite value
                 */
    term inward;   /* if set, an end moves inward by this instead */
    size_t nudged; /* which variable moves, from 1; 0 for all those at an end */
};

static term candidate(struct search *search, const struct region *region, term range,
                      const struct recipe *recipe, size_t position)
{
    struct terms *terms = search->terms;
    term lo = range->arg[0];
    term hi = range->arg[1];
    term value = value_named(search, recipe->point, range->name);
    struct term_list variables = value ? subterms(search, value, VARIABLES) : (struct term_list){0};
    for (size_t i = 0; i < variables.count; i++)
        value = region_binds(region, variables.items[i]) ? value : NULL;
    if (!value)
        value = recipe->place ? range->arg[recipe->place > 0] : middle_of(terms, lo, hi);
    else if (recipe->digits && value->kind == TERM_NUMBER && !(range->flags & RANGE_INTEGER))
        value = round_double(terms, roughly(search, value), recipe->digits, MPFR_RNDN);
    if (!value)
        return NULL;
    term step = recipe->inward ? recipe->inward : POW(NUMBER(10), NUMBER(-labs(recipe->nudge)));
    int direction = value == lo ? 1 : value == hi ? -1 : 0;
    if (term_is_infinite(value))
        value = recipe->nudge || recipe->inward
                    ? DIV(NUMBER(value->kind == TERM_NEG ? -1 : 1), step)
                    : middle_of(terms, lo, hi);
    else if ((recipe->nudge || recipe->inward) && !(range->flags & RANGE_INTEGER) &&
             (!recipe->nudged || recipe->nudged == position))
        value = ADD(value, MUL(NUMBER(direction || !recipe->nudged ? direction
                                      : recipe->nudge > 0          ? 1
                                                                   : -1),
                               step));
    if (range->flags & RANGE_INTEGER)
        value = value == lo ? NEG(APPLY(FLOOR, NEG(value))) : APPLY(FLOOR, value);
    return value;
}

static struct result try_recipe(struct search *search, struct goal goal,
                                const struct recipe *recipe, size_t position)
{
    term value = candidate(search, goal.region, goal.claim->arg[0], recipe, position);
    struct draft draft = value && spend(search, CANDIDATE_FUEL)
                             ? draft_step(search, goal, RULE_WITNESS, TERMS(value))
                             : (struct draft){0};
    draft_side(search, &draft, guess);
    if (!draft_is_open(&draft))
        return draft_result(&draft);
    struct goal rest = draft.premises[draft.done];
    if (rest.claim->kind == TERM_EXISTS) {
        struct result result = try_recipe(search, rest, recipe, position + 1);
        draft_give(&draft, result.proof || recipe->nudge ? result : prove_by_root(search, rest));
        return draft_result(&draft);
    }
    /* The instance has one quantifier fewer, so it does not count as a nested guess. */
    search->context.guesses_left++;
    draft_give(&draft, guess(search, rest));
    search->context.guesses_left--;
    return draft_result(&draft);
}

static size_t binder_count(term ranges)
{
    return ranges->kind == TERM_RANGE ? 1 + binder_count(ranges->arg[2]) : 0;
}

static struct result try_point(struct search *search, struct goal goal, const struct pin *point)
{
    static const long digits[] = {1, 2, 3, 4, 6, 9, 13, 0};
    struct result result = NOT_APPLICABLE;
    bool costly = goal.claim->kinds & HEAD_KINDS;
    for (size_t i = costly ? 3 : 0; !result.proof && i < sizeof digits / sizeof *digits;
         i += costly ? 2 : 1)
        result = try_recipe(search, goal, &(struct recipe){.point = point, .digits = digits[i]}, 1);
    return result;
}

static struct result try_near_point(struct search *search, struct goal goal,
                                    const struct pin *point)
{
    struct result result = NOT_APPLICABLE;
    size_t count = binder_count(goal.claim->arg[0]);
    long farthest = search->effort ? FINEST_NUDGE : FIRST_FINEST_NUDGE;
    for (long size = 1; size <= farthest && worth_going_on(search, result);
         size += size < 16 ? 1 + size / 4 : size)
        for (size_t turn = 0; !result.proof && turn <= (point ? 2 * count : 1); turn++) {
            struct recipe recipe = {point,
                                    0,
                                    turn % 2 ? 1 : -1,
                                    turn % 2 ? -size : size,
                                    NULL,
                                    point ? (turn + 1) / 2 : 0};
            result = try_recipe(search, goal, &recipe, 1);
        }
    return result;
}

static struct result
try_suspects(struct search *search, struct goal goal, const struct suspect *until,
             struct result (*how)(struct search *, struct goal, const struct pin *))
{
    struct result result = NOT_APPLICABLE;
    size_t tried = 0;
    for (const struct suspect *s = search->suspects;
         !result.proof && s != until && tried++ < MOST_SUSPECTS; s = s->next)
        if (value_named(search, s->point, goal.claim->arg[0]->name))
            result = how(search, goal, s->point);
    return result;
}

/* Values that depend on the region's variables: where a comparison of the body is tight, or a small
 * step inside an end. */
static struct result try_dependent(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term range = goal.claim->arg[0];
    term x = fresh_variable(search, goal.region, range->name, false);
    struct term_list comparisons = subterms(search, term_open(terms, range, x), COMPARISON_KINDS);
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < comparisons.count; i++) {
        term roots[2];
        size_t count =
            solve_for(search, goal.region, piecewise_switch(terms, comparisons.items[i]), x, roots);
        for (size_t turn = 0; !result.proof && count && turn < 3 * count; turn++) {
            term value = ADD(roots[turn % count], NUMBER(turn < count       ? 0
                                                         : turn < 2 * count ? 1
                                                                            : -1));
            result = try_recipe(search, goal,
                                &(struct recipe){.point = pin_add(search, NULL, x, value)}, 1);
        }
    }
    for (size_t i = goal.region->variable_count;
         !result.proof && goal.claim->variables && i-- > 0;) {
        term v = goal.region->variables[i];
        result =
            try_recipe(search, goal, &(struct recipe){.point = pin_add(search, NULL, x, v)}, 1);
        term steps[] = {DIV(v, NUMBER(16)), DIV(SQUARE(v), NUMBER(1024))};
        for (size_t turn = 0; !result.proof && turn < 4; turn++)
            result = try_recipe(
                search, goal,
                &(struct recipe){.place = turn % 2 ? 1 : -1, .inward = steps[turn / 2]}, 1);
    }
    return result;
}

static struct result try_ends(struct search *search, struct goal goal)
{
    struct result result = NOT_APPLICABLE;
    for (int turn = 0; !result.proof && turn < 3; turn++)
        result = try_recipe(search, goal, &(struct recipe){.place = turn == 2 ? 1 : -turn}, 1);
    return result;
}

static struct result try_known_suspects(struct search *search, struct goal goal)
{
    return try_suspects(search, goal, NULL, try_point);
}

/* With the claim's failure at stake, this is the main work, and so gets the whole budget. */
static struct result try_counterexamples(struct search *search, struct goal goal)
{
    const struct suspect *earlier = search->suspects;
    if (prove(search, goal_of(goal.region, term_not(search->terms, goal.claim))).proof)
        return failed(search, (struct failure){.obstacle = OBSTACLE_COUNTEREXAMPLE});
    return try_suspects(search, goal, earlier, try_point);
}

static struct result try_near_suspects(struct search *search, struct goal goal)
{
    return try_suspects(search, goal, NULL, try_near_point);
}

static struct result try_near_ends(struct search *search, struct goal goal)
{
    return try_near_point(search, goal, NULL);
}

/* The witness may have to change with the other variables. */
static struct result try_by_parts(struct search *search, struct goal goal)
{
    return prove_by_bisection(search, goal, goal.claim, FIRST_CUTS + 2 * search->effort);
}

static bool has_parameters(const struct task *task)
{
    return task->goal.claim->variables;
}

static bool has_no_parameters(const struct task *task)
{
    return !has_parameters(task);
}

/* Its negation would be costly to search. */
static bool has_hard_equation(const struct task *task)
{
    term p = task->goal.claim;
    return (p->kinds & TERM_BIT(TERM_EQUAL)) && (p->variables || (p->kinds & HEAD_KINDS));
}

/* With an equation in few variables, the first table has already looked for such a point. */
static bool may_have_algebraic_point(const struct task *task)
{
    return !((task->goal.claim->kinds & TERM_BIT(TERM_EQUAL)) && has_few_binders(task)) &&
           is_polynomial_sentence(task);
}

bool has_few_binders(const struct task *task)
{
    return binder_count(task->goal.claim->arg[0]) <= FEW_BINDERS;
}

static bool has_equation(const struct task *task)
{
    return task->goal.claim->kinds & TERM_BIT(TERM_EQUAL);
}

bool has_few_to_solve_for(const struct task *task)
{
    return has_equations_to_solve(task) && has_few_binders(task);
}

static bool has_many_to_solve_for(const struct task *task)
{
    return has_equations_to_solve(task) && !has_few_binders(task);
}

static const struct strategy direct_strategies[] = {
    {"ends and middle", NULL, 0, .run = try_ends},
    {"defined variables", has_few_to_solve_for, 0, .run = prove_by_definitions},
    {"constructs", has_equation, 0, .run = prove_by_constructs},
    {"change of sign", has_equation, 0, .run = prove_by_root},
    {0},
};

struct result prove_exists_directly(struct search *search, struct goal goal)
{
    struct task task = {.search = search, goal};
    /* Polynomial systems are decided either way by their own methods. */
    return has_few_binders(&task) && is_polynomial_system(&task)
               ? NOT_APPLICABLE
               : run_strategies(direct_strategies, task);
}

static const struct strategy witness_strategies[] = {
    {"known suspects", NULL, 0, .run = try_known_suspects},
    {"ends and middle", NULL, 0, .run = try_ends},
    {"algebraic point", may_have_algebraic_point, 0, .run = prove_by_algebraic_point},
    {"defined variables", has_many_to_solve_for, 0, .run = prove_by_definitions},
    {"bounds for an extremum", has_equations_and_an_extremum, 0, .run = prove_near_extremum},
    {"solved for the witness", has_parameters, 0, .run = try_dependent},
    {"change of sign", has_hard_equation, 0, .run = prove_by_root},
    {"counterexample to the negation", NULL, 0, .run = try_counterexamples},
    {"change of sign", NULL, 0, .run = prove_by_root},
    {"solved for the witness", has_no_parameters, 0, .run = try_dependent},
    {"near the suspects", NULL, 0, .run = try_near_suspects},
    {"near the ends", NULL, 0, .run = try_near_ends},
    {"a witness for each part", has_parameters, 0, .run = try_by_parts},
    {0},
};

struct result prove_exists(struct search *search, struct goal goal)
{
    return blamed_on(search,
                     run_strategies(witness_strategies, (struct task){.search = search, goal}),
                     (struct failure){.obstacle = OBSTACLE_NO_WITNESS});
}

/* A point on the edge of a strict fact is not shown to lie outside the region, and yet does. */
static bool may_lie_on_an_edge(struct search *search, const struct region *region)
{
    for (size_t i = 0; i < region->fact_count; i++) {
        term fact = region->facts[i];
        if (fact->kind == TERM_LESS && !fact->variables && !(fact->kinds & HEAD_KINDS) &&
            constant_sign(search, term_minus(search->terms, fact->arg[1], fact->arg[0])) ==
                SIGN_NEAR_ZERO)
            return true;
    }
    return false;
}

struct result refute_at_samples(struct search *search, struct goal goal)
{
    static const long sixteenths[] = {7, 0, 16, 3, 13};
    struct terms *terms = search->terms;
    struct term_list variables = linked_variables(search, goal.region, goal.claim);
    for (size_t turn = 0; turn < sizeof sixteenths / sizeof *sixteenths; turn++) {
        const struct pin *point = search->context.pins;
        struct region *region = goal.region;
        term claim = goal.claim;
        for (size_t i = 0; i < variables.count; i++) {
            term x = variables.items[i];
            term lo = constant_end(search, region, x, false).value;
            term hi = constant_end(search, region, x, true).value;
            term middle = middle_of(terms, lo, hi);
            lo = term_is_infinite(lo) ? SUB(middle, NUMBER(2)) : lo;
            hi = term_is_infinite(hi) ? ADD(middle, NUMBER(2)) : hi;
            long share =
                sixteenths[turn] % 16 ? (sixteenths[turn] + 4 * (long)i) % 16 : sixteenths[turn];
            term value = share == 16 ? hi : ADD(lo, MUL(SUB(hi, lo), FRACTION(share, 16)));
            value = x->integer ? APPLY(FLOOR, value) : value;
            point = pin_add(search, point, x, value);
            region = region_replace(region, x, value);
            claim = term_replace(terms, claim, x, value);
        }
        spend(search, SAMPLE_FUEL);
        if (!region_shows(region, terms->falsity, SAMPLE_PRECISION) &&
            region_shows(region, NOT(claim), SAMPLE_PRECISION) &&
            !may_lie_on_an_edge(search, region)) {
            suspect_add(search, point);
            return failed(search,
                          (struct failure){.obstacle = OBSTACLE_COUNTEREXAMPLE, .point = point});
        }
    }
    return NOT_APPLICABLE;
}
