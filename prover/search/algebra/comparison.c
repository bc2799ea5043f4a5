/* Sorts comparisons by kind, and settles those between constants and the equations. */
#include "search/engine/strategies.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/identities/equation.h"

#include <math.h>

enum {
    SMALL_CLAIM = 60,
    FIRST_HIGHEST_PRECISION = 2048,
    LITERAL_GUARD_BITS = 128,
    LEVEL_FUEL = 10
};

long highest_precision(struct search *search, term claim, long first)
{
    long precision = search->effort > 4 ? ARITH_MAX_PRECISION : first << (2 * search->effort);
    long written = literal_precision(search, claim) + LITERAL_GUARD_BITS;
    precision = precision > written ? precision : written;
    return precision < ARITH_MAX_PRECISION ? precision : ARITH_MAX_PRECISION;
}

bool has_relations(const struct region *region)
{
    for (size_t i = 0; i < region->fact_count; i++)
        if (term_is_comparison(region->facts[i]) && !is_plain_bound(region->facts[i]))
            return true;
    return false;
}

bool fuzzy(struct search *search, struct goal goal, long precision)
{
    struct terms *terms = search->terms;
    if (!term_is_comparison(goal.claim))
        return false;
    mpfi_t coarse;
    mpfi_t fine;
    mpfi_init2(coarse, 2 * precision);
    mpfi_init2(fine, 2 * precision);
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    region_enclose(goal.region, margin, precision, coarse);
    region_enclose(goal.region, margin, 2 * precision, fine);
    bool blurred = mpfi_has_zero(fine);
    mpfi_mul_2ui(fine, fine, 4);
    blurred = blurred && mpfi_is_inside(coarse, fine);
    mpfi_clear(coarse);
    mpfi_clear(fine);
    return blurred;
}

struct result prove_identity(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    if (goal.claim->kind != TERM_EQUAL && goal.claim->kind != TERM_AT_MOST)
        return NOT_APPLICABLE;
    spend(search, 0.2 * fmin(goal.claim->size, 1e4));
    return by(search, goal, RULE_ALGEBRA, TERMS(terms->zero));
}

/* Far from zero, erf is 1 less a tail, and the 1 may cancel. A variable shields the tail from the
 * normal form, which would turn it back. */
static term with_tails(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(region);
    struct term_list found = subterms(search, t, TERM_BIT(TERM_CALL));
    const struct pin *tails = NULL;
    for (size_t i = 0; i < found.count; i++) {
        if (!CALLS(found.items[i], ERF))
            continue;
        term u = found.items[i]->arg[0];
        struct span span = span_of(region, u);
        if (span.lo < 1 && span.hi > -1)
            continue;
        tails =
            pin_add(search, tails, fresh_remainder(search), CALL(ERFC, span.lo > 0 ? u : NEG(u)));
        t = term_replace(terms, t, found.items[i],
                         MUL(NUMBER(span.lo > 0 ? 1 : -1), SUB(terms->one, tails->variable)));
    }
    return tails ? term_at(search, normal_term(algebra, t), tails) : t;
}

static struct result prove_normalised(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    term simpler = normal_is_zero(algebra, margin)
                       ? terms->zero
                       : with_tails(search, goal.region, normal_term(algebra, margin));
    return simpler == margin ? NOT_APPLICABLE : by(search, goal, RULE_ALGEBRA, TERMS(simpler));
}

/* Does not apply unless this precision settles the claim one way or the other. */
static struct result prove_at_precision(struct search *search, struct goal goal, long precision)
{
    struct terms *terms = search->terms;
    const struct proof *proof =
        draft_step(search, goal, RULE_NATURAL, TERMS(NUMBER(precision))).proof;
    if (!proof && (region_shows(goal.region, NOT(goal.claim), precision) ||
                   region_shows(goal.region, NOT(domain_of(terms, goal.claim)), precision)))
        return prove_vacuous(search, goal);
    return result_of(proof);
}

static struct result prove_at_raised_precision(struct search *search, struct goal goal)
{
    return prove_at_precision(search, goal, FIRST_RAISED_PRECISION);
}

/* Sides that cannot be told apart agree only if both are known well. */
static struct failure obstacle_to_constants(struct search *search, struct goal goal)
{
    if (goal.claim->variables || search->context.guessing)
        return (struct failure){.obstacle = OBSTACLE_THIN_MARGIN};
    struct failure failure = {.obstacle = OBSTACLE_EQUAL_SIDES};
    mpfi_t value;
    mpfr_t width;
    mpfi_init2(value, FIRST_HIGHEST_PRECISION);
    mpfr_init2(width, BASE_PRECISION);
    for (unsigned side = 0; side < 2; side++) {
        region_enclose(goal.region, goal.claim->arg[side], FIRST_HIGHEST_PRECISION, value);
        mpfi_diam(width, value);
        if (!mpfi_bounded_p(value) || mpfr_cmp_ui_2exp(width, 1, -BASE_PRECISION) > 0)
            failure = (struct failure){.obstacle = OBSTACLE_WIDE_BOUNDS, goal.claim->arg[side]};
    }
    mpfi_clear(value);
    mpfr_clear(width);
    return failure;
}

static struct result prove_at_rising_precision(struct search *search, struct goal goal)
{
    long highest = highest_precision(search, goal.claim, FIRST_HIGHEST_PRECISION);
    for (long precision = FIRST_RAISED_PRECISION; precision < highest && spend(search, 0);) {
        precision = 4 * precision > highest ? highest : 4 * precision;
        /* Long numbers for each subterm take much memory, and are of no further use. */
        struct arena scratch = {0};
        struct result result = prove_at_precision(
            search, goal_of(region_copy(goal.region, &scratch), goal.claim), precision);
        arena_clear(&scratch);
        if (result.kind != RESULT_NOT_APPLICABLE)
            return result;
        if (goal.claim->variables && precision < highest && fuzzy(search, goal, precision))
            break;
    }
    if (highest < ARITH_MAX_PRECISION)
        note_shortage(search, SHORT_OF_DEPTH);
    return failed(search, obstacle_to_constants(search, goal));
}

static bool is_smooth(const struct task *task)
{
    return !is_piecewise(task);
}

static bool has_no_remainders(const struct task *task)
{
    return !task->goal.claim->variables;
}

static bool has_waves(const struct task *task)
{
    return task->goal.claim->functions & (FUNCTION_BIT(SIN) | FUNCTION_BIT(COS));
}

static const struct strategy constant_strategies[] = {
    {"raised precision", NULL, 0, .run = prove_at_raised_precision, .final = true},
    {"branches", is_piecewise, 0, .run = prove_by_own_pieces},
    {"laws", has_no_remainders, 0, .run = prove_by_laws, .refunded = true},
    {"multiple angles", has_waves, 0, .run = prove_by_multiple_angles},
    {"normal form", is_smooth, 0, .run = prove_normalised},
    {"classical facts", has_no_remainders, 0, .run = prove_by_classical_facts},
    {"logarithms", has_no_remainders, RESHAPING_FUEL, .run = prove_by_logarithms},
    {"squares", has_no_remainders, RESHAPING_FUEL, .run = prove_by_squares},
    {"rising precision", NULL, 0, .run = prove_at_rising_precision},
    {0},
};

static struct result prove_constant(struct search *search, struct goal goal)
{
    return run_strategies(constant_strategies, (struct task){.search = search, goal});
}

/* A difference with no slope needs a point at which to be zero, and the ends may have no value. */
static struct result prove_level_from_middle(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list variables = linked_variables(search, goal.region, goal.claim);
    if (variables.count != 1)
        return NOT_APPLICABLE;
    term x = variables.items[0];
    struct end lo = constant_end(search, goal.region, x, false);
    struct end hi = constant_end(search, goal.region, x, true);
    term slope = term_derivative(terms, SUB(goal.claim->arg[0], goal.claim->arg[1]), x);
    if (!lo.open || !hi.open || !normal_is_zero(region_algebra(goal.region), slope))
        return NOT_APPLICABLE;
    struct draft cases = draft_step(search, goal, RULE_CASES,
                                    TERMS(AT_MOST(x, middle_of(terms, lo.value, hi.value))));
    return draft_finish(search, &cases, guess);
}

static struct result prove_for_each_integer(struct search *search, struct goal goal)
{
    return prove_by_integer_halves(search, goal, goal.claim);
}

static struct result prove_by_two_inequalities(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    term both = AND(AT_MOST(p->arg[0], p->arg[1]), AT_MOST(p->arg[1], p->arg[0]));
    return by_lemma(search, goal, both, prove(search, goal_of(goal.region, both)), prove_natural);
}

static const struct strategy equation_strategies[] = {
    {"identity", NULL, 0, .run = prove_identity},
    {"samples", NULL, 0, .run = refute_at_samples},
    {"branches", is_piecewise, 0, .run = prove_by_own_pieces, .final = true},
    {"earlier claims", NULL, 0, .run = prove_by_lemmas},
    {"laws", NULL, 0, .run = prove_by_laws, .refunded = true},
    {"classical facts", NULL, 0, .run = prove_by_classical_facts},
    {"solved hypothesis", NULL, 0, .run = prove_by_solved_fact},
    {"multiple angles", has_waves, 0, .run = prove_by_multiple_angles},
    {"equal arguments", NULL, 0, .run = prove_by_equal_arguments},
    {"simpler arguments", NULL, 0, .run = prove_by_simpler_arguments},
    {"integer by integer", NULL, 0, .run = prove_for_each_integer},
    {"monotony", NULL, RESHAPING_FUEL, .run = prove_by_slope},
    {"no slope", NULL, LEVEL_FUEL, .run = prove_level_from_middle},
    {"two inequalities", NULL, 0, .run = prove_by_two_inequalities},
    {0},
};

static struct result prove_equation(struct search *search, struct goal goal)
{
    /* A Gauss sum has no exact structure, and rewriting its many terms would fill the memory. */
    if (goal.claim->kinds & TERM_BIT(TERM_GAUSS_NODE))
        return blamed_on(search, refute_at_samples(search, goal),
                         (struct failure){.obstacle = OBSTACLE_IDENTITY});
    return blamed_on(search,
                     run_strategies(equation_strategies, (struct task){.search = search, goal}),
                     (struct failure){.obstacle = OBSTACLE_IDENTITY});
}

struct result prove_one_side(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    for (unsigned side = 0; side < 2; side++) {
        term strict = LESS(goal.claim->arg[side], goal.claim->arg[!side]);
        struct result result = guess(search, goal_of(goal.region, strict));
        if (result.proof)
            return by_lemma(search, goal, strict, result, prove_natural);
    }
    return NOT_APPLICABLE;
}

static size_t variable_count(const struct task *task)
{
    return linked_variables(task->search, task->goal.region, task->goal.claim).count;
}

static bool is_constant(const struct task *task)
{
    return !variable_count(task);
}

static bool is_equation(const struct task *task)
{
    return task->goal.claim->kind == TERM_EQUAL;
}

static bool is_small_and_constrained(const struct task *task)
{
    return task->goal.claim->size < SMALL_CLAIM && has_relations(task->goal.region);
}

/* A bound on the only variable is better put as a range in which the other facts fail. */
static bool bounds_the_only_variable(const struct task *task)
{
    return is_plain_bound(task->goal.claim) && has_relations(task->goal.region) &&
           variable_count(task) == 1;
}

static bool has_two_branches(const struct task *task)
{
    return splits_in_two(task->goal.claim);
}

static bool has_functions(const struct task *task)
{
    return task->goal.claim->functions && task->goal.claim->size < SMALL_CLAIM;
}

/* Enclosures may show the claim wherever it has a value, and yet not that it has one. */
static struct result prove_once_defined(struct search *search, struct goal goal)
{
    term domain = domain_of(search->terms, goal.claim);
    if (domain == search->terms->truth ||
        !region_shows(region_assume(goal.region, domain), goal.claim, BASE_PRECISION))
        return NOT_APPLICABLE;
    return inconclusive(
        by_lemma(search, goal, domain, guess(search, goal_of(goal.region, domain)), prove_natural));
}

static const struct strategy comparison_strategies[] = {
    {"constants", is_constant, 0, .run = prove_constant, .final = true},
    {"whole multiples of pi", has_waves, 0, .run = prove_by_half_turns},
    {"equation", is_equation, 0, .run = prove_equation, .final = true},
    {"evident once defined", has_functions, 0, .run = prove_once_defined},
    {"linear combination", is_small_and_constrained, 0, .run = prove_linear},
    {"contradiction", bounds_the_only_variable, 0, .run = prove_by_contradiction},
    {"both branches", has_two_branches, 0, .run = prove_both_branches, .final = true},
    {"branch and bound", NULL, 0, .run = prove_varying},
    {0},
};

struct result prove_comparison(struct search *search, struct goal goal)
{
    return run_strategies(comparison_strategies, (struct task){.search = search, goal});
}
