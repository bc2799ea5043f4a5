#include "search/reduction/reduction.h"

#include "checker/exact/domain.h"
#include "checker/exact/piecewise.h"
#include "search/boxes/branch.h"
#include "search/engine/trace.h"

#include <math.h>

enum { GOAL_FUEL = 60, BOXES_FUEL = 2000, LARGEST_CLAIM = 3000, DEEPEST_NESTING = 60 };
enum { FIRST_DEPTH = 4, DEPTH_OF_A_GUESS = 2, LEAF_GUESSES = 4, MOST_VARIABLES = 10 };

/* In the first round: for a stated goal, for any other, and for a subgoal in one variable. */
static const double stated_fuel = 4e5, guessed_fuel = 1e4, leaf_fuel = 4e4;
static const double ration = 0.1;

struct attempt {
    const struct proof *proof;
    unsigned depth;
    bool running, hopeless;
};

static const struct samples *samples_in(struct reduction r, const struct region *region)
{
    uint64_t key = region_hash(region);
    const void *known = table_get(r.samples, r.samples, key).pointer;
    if (!known) {
        known = samples_of(r.search, r.samples->arena, region);
        known = known ? known : r.samples;
        table_put(r.samples, r.samples, key, (union table_value){.pointer = known});
    }
    return known == r.samples ? NULL : known;
}

unsigned seen_signs(struct reduction r, const struct region *region, term t)
{
    const struct samples *samples = samples_in(r, region);
    return samples ? sampled_signs(r.search, samples, t) : BOTH_SIGNS | OFTEN_UNDEFINED;
}

bool seems_nonnegative(struct reduction r, const struct region *region, term t)
{
    return !(seen_signs(r, region, t) & (MAY_BE_NEGATIVE | OFTEN_UNDEFINED));
}

term next_variable(struct reduction r, const struct region *region)
{
    const char *name = arena_format(r.search->arena, "t$0%zu", region->variable_count);
    return fresh_variable(r.search, region, name, false);
}

const struct proof *reduce_naturally(struct reduction r, struct goal goal)
{
    return prove_natural(r.search, goal).proof;
}

const struct proof *reduce_sides(struct reduction r, struct draft draft, const struct proof *last)
{
    r.depth += !r.depth && draft.proof && draft.proof->rule != RULE_BOTH &&
               draft.proof->rule != RULE_HAVE && draft.proof->rule != RULE_CASES;
    while (last && draft_is_open(&draft))
        draft_give(&draft, result_of(draft.done + 1 == draft.proof->premise_count
                                         ? last
                                         : reduce(r, draft.premises[draft.done])));
    return draft_result(&draft).proof;
}

const struct proof *reduce_premises(struct reduction r, struct draft draft, method *last)
{
    if (!draft_is_open(&draft))
        return draft.proof;
    return reduce_sides(r, draft, last(r, draft.premises[draft.proof->premise_count - 1]));
}

const struct proof *reduce_fact(struct reduction r, struct goal goal, term fact,
                                const struct proof *given)
{
    if (!given || fact == r.search->terms->truth)
        return given;
    return reduce_sides(r, draft_step(r.search, goal, RULE_HAVE, TERMS(fact)), given);
}

const struct proof *by_proofs(struct reduction r, struct goal goal, term fact,
                              const struct proof *of_fact, const struct proof *given)
{
    struct draft have = draft_step(r.search, goal, RULE_HAVE, TERMS(fact));
    draft_give(&have, result_of(of_fact));
    draft_give(&have, result_of(given));
    return draft_result(&have).proof;
}

const struct proof *reduce_given(struct reduction r, struct goal goal, term fact, method *how)
{
    return reduce_fact(r, goal, fact, how(r, goal_given(goal, fact)));
}

const struct proof *reduce_by_cases(struct reduction r, struct goal goal, term question)
{
    return reduce_premises(r, draft_step(r.search, goal, RULE_CASES, TERMS(question)), reduce);
}

/* The goal, from a proof of the comparison of 0 with `margin`. */
static const struct proof *by_algebra(struct reduction r, struct goal goal, term margin,
                                      const struct proof *proof)
{
    struct terms *terms = r.search->terms;
    term claim = compared(terms, goal.claim, terms->zero, margin);
    if (!proof || claim == goal.claim)
        return proof;
    struct draft draft = draft_step(r.search, goal, RULE_ALGEBRA, TERMS(margin));
    return claim == terms->truth ? reduce_premises(r, draft, reduce)
                                 : reduce_sides(r, draft, proof);
}

const struct proof *reduce_as(struct reduction r, struct goal goal, term margin, method *how)
{
    struct terms *terms = r.search->terms;
    term claim = compared(terms, goal.claim, terms->zero, margin);
    method *fitting = is_order(claim) ? how : reduce_naturally;
    return by_algebra(r, goal, margin, fitting(r, goal_of(goal.region, claim)));
}

const struct proof *reduce_to_signs(struct reduction r, struct goal goal, term whole, term facts)
{
    struct terms *terms = r.search->terms;
    struct goal signed_whole =
        goal_of(goal.region, compared(terms, goal.claim, terms->zero, whole));
    const struct proof *evident = reduce_naturally(r, goal_given(signed_whole, facts));
    if (!evident) {
        facts = AND(domain_of(terms, whole), facts);
        evident = reduce_naturally(r, goal_given(signed_whole, facts));
    }
    return by_algebra(r, goal, whole, reduce_fact(r, signed_whole, facts, evident));
}

static const struct proof *reduce_by_other_strategies(struct reduction r, struct goal goal)
{
    struct search *search = r.search;
    struct search_context context = search->context;
    double reserve = fmax(search->fuel - 4 * leaf_fuel * pow(4, search->effort), 0);
    search->context.guesses_left = LEAF_GUESSES + search->effort;
    search->context.cuts = 0;
    search->context.reducing = true;
    search->fuel -= reserve;
    const struct proof *proof = guess(search, goal).proof;
    search->fuel += reserve;
    search->context = context;
    return proof;
}

static size_t variable_count(struct reduction r, struct goal goal)
{
    return subterms(r.search, goal.claim, VARIABLES).count;
}

static bool is_alone(struct reduction r, struct goal goal)
{
    return linked_variables(r.search, goal.region, goal.claim).count <= 1;
}

static const struct proof *reduce_in_one_variable(struct reduction r, struct goal goal)
{
    if (!is_alone(r, goal))
        return variable_count(r, goal) == 1 ? reduce_alone(r, goal) : NULL;
    /* At the top, the other strategies are the caller's. */
    return r.nesting > 1 && !r.search->context.reducing ? reduce_by_other_strategies(r, goal)
                                                        : NULL;
}

static const struct proof *reduce_by_boxes(struct reduction r, struct goal goal)
{
    struct branching branching;
    if (r.nesting <= 1 || is_alone(r, goal) ||
        !branching_init(r.search, &branching, goal, BASE_PRECISION) ||
        branching_is_unbounded(&branching))
        return NULL;
    branching.budget = BOXES_FUEL * pow(3, r.search->effort);
    branching_run(r.search, &branching);
    return branching.end == BRANCH_PROVED ? branching_proof(r.search, &branching, goal).proof
                                          : NULL;
}

static const struct proof *reduce_by_identity(struct reduction r, struct goal goal)
{
    return seen_signs(r, goal.region, margin_of(goal))
               ? NULL
               : reduce_as(r, goal, r.search->terms->zero, reduce);
}

static const struct proof *reduce_linearly(struct reduction r, struct goal goal)
{
    return prove_linear(r.search, goal).proof;
}

/* A choice costs a level of depth. A row that is `once` does not depend on the depth. After a
 * `final` one has set a subgoal, no other is tried. A `rationed` one seldom succeeds, and has only
 * a small share of the fuel. */
static const struct {
    const char *name;
    method *run;
    bool once, choice, final, rationed;
} methods[] = {
    {"identity", reduce_by_identity, .once = true},
    {"linear combination", reduce_linearly, .once = true},
    {"multiple of a fact", reduce_by_multiple_of_fact, .once = true},
    {"operands", .run = reduce_by_operands},
    {"forced value", reduce_by_forced_value, .final = true},
    {"sides of a fact", reduce_by_unequal_fact, .final = true},
    {"zero bases apart", reduce_off_zero_bases, .final = true},
    {"branches", reduce_by_branches, .final = true},
    {"powers of zero", .run = reduce_by_vanishing_power},
    {"bound on a binomial", .run = reduce_by_binomial_bound},
    {"gamma for binomial", reduce_by_gamma_for_binomial, .final = true},
    {"ratio of steps", .run = reduce_by_ratios},
    {"real for integer", reduce_over_the_reals, .final = true},
    {"positive operands", reduce_with_positive_operands, .final = true},
    {"logarithm of a fact", .run = reduce_with_logarithm_of_fact},
    {"plain divisor", reduce_by_plain_divisor, .final = true},
    {"Stirling's bounds", .run = reduce_by_stirling},
    {"factors", .run = reduce_by_factors},
    {"signs of coefficients", reduce_by_coefficients, .once = true},
    {"one variable", .run = reduce_in_one_variable},
    {"fewer variables", .run = reduce_by_fewer_variables},
    {"a few boxes", reduce_by_boxes, .once = true},
    {"signs of sines", .run = reduce_with_signed_waves},
    {"sine as a variable", .run = reduce_by_free_wave},
    {"sum of squares", reduce_by_sum_of_squares, .once = true},
    {"logarithms of two products", .run = reduce_by_logarithms_of_products},

    {"discriminant", reduce_by_discriminant, .choice = true},
    {"move to a bound", reduce_by_monotony, .choice = true},
    {"turning point", reduce_by_turning_point, .choice = true},
    {"concavity", reduce_by_concavity, .choice = true},
    {"logarithms of the sides", reduce_by_logarithms, .choice = true},
    {"squares of the sides", reduce_by_squares, .choice = true},
    {"sums of angles", reduce_by_sums_of_angles, .choice = true},
    {"ranges made constant", reduce_on_a_box, .choice = true},

    {"move to a limit", reduce_by_limit, .choice = true, .rationed = true},
    {"subterm as a variable", reduce_by_free_subterm, .choice = true, .rationed = true},
    {"standard estimate", reduce_by_estimate, .choice = true},
    {"summand dropped", reduce_by_dropping, .choice = true},
    {"function set apart", reduce_by_lone_function, .choice = true},
    {"new variable", reduce_by_new_variable, .choice = true},
    {"order of two variables", reduce_by_order, .choice = true},
    {"contraposition", reduce_by_contraposition, .choice = true},
};

static const struct proof *reduce_order(struct reduction r, struct goal goal, bool first)
{
    struct search *search = r.search;
    const struct proof *proof = NULL;
    bool replaced = false;
    for (size_t i = 0;
         i < sizeof methods / sizeof *methods && !proof && !replaced && spend(search, 0); i++) {
        if ((methods[i].once && !first) || (methods[i].choice && !r.depth))
            continue;
        double fuel = search->fuel;
        size_t subgoals = *r.subgoals;
        trace_strategy(search, methods[i].name);
        double reserve = methods[i].rationed ? fuel * (1 - ration) : 0;
        search->fuel -= reserve;
        proof = methods[i].run(methods[i].choice ? deeper(r) : r, goal);
        search->fuel += reserve;
        trace_result(search, methods[i].name, result_of(proof), fuel - search->fuel);
        replaced = methods[i].final && *r.subgoals != subgoals;
    }
    return proof;
}

static const struct proof *reduce_by_form(struct reduction r, struct goal goal, bool first)
{
    struct terms *terms = r.search->terms;
    term p = goal.claim;
    if (p->kind == TERM_AND)
        return reduce_premises(r, draft_step(r.search, goal, RULE_BOTH, NO_TERMS), reduce);
    if (p->kind == TERM_UNEQUAL) {
        bool below = seems_nonnegative(r, goal.region, margin_of(goal));
        const struct proof *proof =
            reduce_given(r, goal, LESS(p->arg[!below], p->arg[below]), reduce_naturally);
        return proof ? proof : reduce_by_unequal_fact(r, goal);
    }
    const struct proof *proof = NULL;
    if (p->kind == TERM_OR)
        proof = reduce_premises(r, draft_step(r.search, goal, RULE_LEFT, NO_TERMS), reduce);
    else if (p->kind == TERM_EQUAL)
        proof = reduce_by_identity(r, goal);
    else if (is_order(p) && !(p->kinds & HEAD_KINDS))
        proof = reduce_order(r, goal, first);
    bool foreign = !is_order(p) || (p->kinds & (TERM_BIT(TERM_FLOOR) | HEAD_KINDS));
    return proof || !first || !foreign || r.nesting <= 1 || r.search->context.reducing
               ? proof
               : reduce_by_other_strategies(r, goal);
}

/* The region is empty or thin. */
static const struct proof *reduce_without_samples(struct reduction r, struct goal goal)
{
    const struct proof *proof = reduce_by_equation(r, goal);
    proof = proof ? proof : reduce_by_sum_of_squares(r, goal);
    if (proof || r.nesting <= 1)
        return proof;
    return r.search->context.reducing ? reduce_linearly(r, goal)
                                      : reduce_by_other_strategies(r, goal);
}

/* The samples lie inside the ranges, and so miss equality at a closed end. */
static bool vanishes_at_an_end(struct reduction r, struct goal goal)
{
    struct term_list variables = subterms(r.search, goal.claim, VARIABLES);
    for (size_t i = 0; i < 2 * variables.count; i++) {
        term x = variables.items[i / 2];
        struct end end = constant_end(r.search, goal.region, x, i % 2);
        if (!end.open && !has_relations(goal.region) &&
            normal_is_zero(region_algebra(goal.region),
                           term_replace(r.search->terms, margin_of(goal), x, end.value)))
            return true;
    }
    return false;
}

/* Whether the samples speak against the goal. */
static bool is_hopeless(struct reduction r, struct goal goal)
{
    if (!is_order(goal.claim) || (goal.claim->kinds & HEAD_KINDS))
        return false;
    unsigned signs = seen_signs(r, goal.region, margin_of(goal));
    return (signs & (MAY_BE_NEGATIVE | OFTEN_UNDEFINED)) ||
           (goal.claim->kind == TERM_LESS && (!signs || vanishes_at_an_end(r, goal)));
}

const struct proof *reduce(struct reduction r, struct goal goal)
{
    struct search *search = r.search;
    ++*r.subgoals;
    uint64_t key = region_hash(goal.region);
    struct attempt *attempt = (struct attempt *)table_get(r.attempts, goal.claim, key).pointer;
    bool first = !attempt;
    if (attempt &&
        (attempt->proof || attempt->running || attempt->hopeless || attempt->depth >= r.depth))
        return attempt->proof;
    if (goal.claim->size > LARGEST_CLAIM || ++r.nesting > DEEPEST_NESTING ||
        !spend(search, GOAL_FUEL + goal.claim->size))
        return NULL;
    struct arena scratch = {0};
    goal.region = region_copy(goal.region, &scratch);
    if (first) {
        attempt = ARENA_NEW(r.attempts->arena, struct attempt, 1);
        table_put(r.attempts, goal.claim, key, (union table_value){.pointer = attempt});
        attempt->proof = reduce_naturally(r, goal);
        attempt->hopeless = !attempt->proof && is_hopeless(r, goal);
    }
    if (attempt->hopeless && !samples_in(r, goal.region)) {
        attempt->proof = reduce_without_samples(r, goal);
    } else if (!attempt->proof && !attempt->hopeless) {
        attempt->running = true;
        trace_goal(search, goal);
        /* Short proofs are sought first. */
        unsigned deepest = r.depth;
        for (r.depth = first ? 0 : attempt->depth + 1;
             r.depth <= deepest && !attempt->proof && spend(search, 0); r.depth++) {
            attempt->proof = reduce_by_form(r, goal, !r.depth);
            attempt->depth = r.depth;
        }
        attempt->running = false;
    }
    arena_clear(&scratch);
    return attempt->proof;
}

struct result prove_by_reduction(struct search *search, struct goal goal)
{
    if (!term_is_comparison(goal.claim) || (goal.claim->kinds & HEAD_KINDS) ||
        linked_variables(search, goal.region, goal.claim).count > MOST_VARIABLES)
        return NOT_APPLICABLE;
    struct arena scratch = {0};
    struct table attempts = {.arena = &scratch};
    struct table samples = {.arena = &scratch};
    size_t subgoals = 0;
    bool stated = !search->context.guessing;
    unsigned deepest = search->context.reducing ? 0
                       : stated                 ? FIRST_DEPTH + search->effort
                                                : DEPTH_OF_A_GUESS + search->effort / 2;
    double allowed =
        (stated && !search->context.cuts ? stated_fuel : guessed_fuel) * pow(6, search->effort);
    double reserve = search->fuel - fmin(allowed, search->fuel / 2);
    search->fuel -= reserve;
    struct reduction r = {search,  &attempts, &samples, &subgoals, &(double){search->fuel},
                          deepest, 0,         false};
    const struct proof *proof = reduce(r, goal);
    if (!proof && stated && !search->context.cuts) {
        trace_strategy(search, "sum of squares with multipliers");
        proof = reduce_by_higher_squares(r, goal);
        trace_result(search, "sum of squares with multipliers", result_of(proof), 0);
    }
    search->fuel += reserve;
    arena_clear(&scratch);
    return result_of(proof);
}
