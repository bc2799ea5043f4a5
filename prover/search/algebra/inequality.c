/* Inequalities in variables. Enclosures go first; where they fail shows what exact reasoning is
 * needed. */
#include "search/engine/strategies.h"

#include "checker/exact/piecewise.h"
#include "search/boxes/critical.h"
#include "search/boxes/polish.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"

#include <math.h>

enum { MOST_CUTS = 4, FIRST_HIGHEST_PRECISION = 512, MOST_INTEGER_VALUES = 10000 };
enum { LEMMAS_FUEL = 100000, LARGEST_CANCELLING = 200 };

/* How far a point may move to become simple, as a share of its axis: to work with, and to show. */
static const double working_radius = 1e-12, shown_radius = 1e-6;

static bool has_remainder(struct search *search, term t)
{
    struct term_list variables = subterms(search, t, VARIABLES);
    for (size_t i = 0; i < variables.count; i++)
        if (is_remainder(variables.items[i]))
            return true;
    return false;
}

static struct result prove_precisely(struct search *search, struct goal goal,
                                     struct branching *branching)
{
    term margin = comparison_margin(search->terms, goal.claim);
    long highest = highest_precision(search, goal.claim, FIRST_HIGHEST_PRECISION);
    for (long precision = FIRST_RAISED_PRECISION;
         margin && precision <= highest && spend(search, 0); precision *= 2) {
        const struct pin *anchor = polish(search, branching, margin, precision);
        if (constant_sign(search, term_at(search, margin, anchor)) == SIGN_NEGATIVE &&
            lies_in(search, goal.region, anchor))
            return false_at(search, goal.region, anchor);
        branching_init(search, branching, goal, precision);
        for (size_t i = branching->problem.axis_count; i-- > 0; anchor = anchor->next)
            branching->problem.anchor[i] =
                anchor->value->kind == TERM_NUMBER
                    ? anchor->value
                    : exact_double(search->terms, anchor->value == branching->problem.axes[i].a
                                                      ? branching->problem.axes[i].low
                                                      : branching->problem.axes[i].high);
        branching->anchored = true;
        branching_run(search, branching);
        if (branching->end == BRANCH_PROVED)
            return branching_proof(search, branching, goal);
        if (branching->end == BRANCH_FALSE)
            return false_at(search, goal.region, branching_point(search, branching, 0));
        bool refutes = false;
        const struct pin *critical = branching->end == BRANCH_TIGHT
                                         ? critical_point(search, goal, branching, &refutes)
                                         : NULL;
        if (critical || branching->end != BRANCH_TIGHT)
            return refutes ? false_at(search, goal.region, critical) : NOT_APPLICABLE;
    }
    note_shortage(search, SHORT_OF_DEPTH);
    return NOT_APPLICABLE;
}

static struct result cut_at(struct search *search, struct goal goal, term question)
{
    if (search->context.cuts >= MOST_CUTS + 2 * search->effort) {
        note_shortage(search, SHORT_OF_DEPTH);
        return (struct result){RESULT_STUCK, NULL, NULL};
    }
    search->context.cuts++;
    return by(search, goal, RULE_CASES, TERMS(question));
}

static struct result cut_through_point(const struct task *task)
{
    /* Far out in one variable, the point in another only follows the enclosures' rounding. */
    if (task->point && task->point->next && is_infinite_point(task->point) &&
        task->search->context.cuts >= MOST_CUTS / 2)
        return NOT_APPLICABLE;
    term question = cut_through(task->search, task->goal, task->point);
    return question ? cut_at(task->search, task->goal, question) : NOT_APPLICABLE;
}

typedef struct result end_prover(struct search *search, struct goal goal, term x, bool upper);

/* At each end of a range on which the task's point lies. */
static struct result prove_at_ends(const struct task *task, end_prover *how)
{
    struct search *search = task->search;
    struct result result = NOT_APPLICABLE;
    for (const struct pin *p = task->point; p; p = p->next)
        for (unsigned upper = 0; upper < 2 && worth_going_on(search, result); upper++)
            if (constant_end(search, task->goal.region, p->variable, upper).value == p->value)
                result = how(search, task->goal, p->variable, upper);
    return result;
}

static struct result prove_near_ends(const struct task *task)
{
    return prove_at_ends(task, prove_near_end);
}

static struct result prove_by_contacts(const struct task *task)
{
    return prove_at_ends(task, prove_by_contact);
}

static bool has_several_variables(const struct task *task)
{
    return task->point && task->point->next;
}

static bool is_order_in_several_variables(const struct task *task)
{
    return has_several_variables(task) && task->goal.claim->kind != TERM_UNEQUAL;
}

static bool has_one_variable(const struct task *task)
{
    return !has_several_variables(task);
}

/* An integer variable is tried value by value, unless the trouble is at infinity. */
static struct result prove_by_integers(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct goal goal = task->goal;
    for (const struct pin *p = task->point; p; p = p->next) {
        term n = p->variable;
        if (!n->integer || term_is_infinite(p->value) ||
            (has_several_variables(task) && !isfinite(span_of(goal.region, n).hi)))
            continue;
        term question = region_shows(goal.region, AT_MOST(n, p->value), BASE_PRECISION)
                            ? LESS(n, p->value)
                            : AT_MOST(n, p->value);
        struct span span = span_of(goal.region, n);
        return span.hi - span.lo < MOST_INTEGER_VALUES ? prove_by_halves(search, goal, n)
                                                       : cut_at(search, goal, question);
    }
    return NOT_APPLICABLE;
}

static struct result prove_by_any_period(const struct task *task)
{
    struct result result = NOT_APPLICABLE;
    for (const struct pin *p = task->point; p && !result.proof; p = p->next) {
        struct span span = span_of(task->goal.region, p->variable);
        if (!isfinite(span.hi - span.lo))
            result = prove_by_period(task->search, task->goal, p->variable);
    }
    return result;
}

/* As in 0 < 1 - (1 - exp(-x)), where enclosures lose what is left. */
static struct result prove_after_cancelling(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    term simpler = margin->size <= LARGEST_CANCELLING ? simplified(goal.region, margin) : margin;
    return simpler != margin &&
                   region_shows(goal.region, compared(terms, goal.claim, terms->zero, simpler),
                                BASE_PRECISION)
               ? inconclusive(by(search, goal, RULE_ALGEBRA, TERMS(simpler)))
               : NOT_APPLICABLE;
}

static bool is_inequation(const struct task *task)
{
    return task->goal.claim->kind == TERM_UNEQUAL;
}

static bool is_constrained(const struct task *task)
{
    return has_relations(task->goal.region);
}

static bool is_algebraic_in_one_variable(const struct task *task)
{
    return has_one_variable(task) && !(task->goal.claim->functions & ~FUNCTION_BIT(SQRT));
}

/* The square of a long series is too large. */
static bool has_no_gamma(const struct task *task)
{
    return !(task->goal.claim->functions & FUNCTION_BIT(GAMMA));
}

static bool has_gamma(const struct task *task)
{
    return !has_no_gamma(task);
}

/* In many variables an earlier claim has many instances, most of them false. */
static struct result prove_briefly_by_lemmas(struct search *search, struct goal goal)
{
    double reserve = fmax(search->fuel - LEMMAS_FUEL * pow(6, search->effort), 0);
    search->fuel -= reserve;
    struct result result = prove_by_lemmas(search, goal);
    search->fuel += reserve;
    return result;
}

static bool has_endless_floor(const struct task *task)
{
    struct term_list floors = subterms(task->search, task->goal.claim, TERM_BIT(TERM_FLOOR));
    for (size_t i = 0; i < floors.count; i++) {
        struct span span = span_of(task->goal.region, floors.items[i]);
        if (span.hi - span.lo > MOST_INTEGER_VALUES)
            return true;
    }
    return false;
}

/* Several cases are taken apart first, since a reduction within each of them is costly. */
static bool suits_early_reduction(const struct task *task)
{
    const struct region *region = task->goal.region;
    term claim = task->goal.claim;
    bool has_cases = (claim->kinds & (TERM_BIT(TERM_FLOOR) | TERM_BIT(TERM_IF))) ||
                     subterms(task->search, claim, PIECEWISE_KINDS).count > 1;
    for (size_t i = 0; i < region->fact_count; i++)
        has_cases |= region->facts[i]->kind == TERM_OR;
    return has_several_variables(task) && (task->search->effort || !has_cases);
}

/* Each subgoal would expand Stirling's series anew, which takes much memory. */
static bool suits_late_reduction(const struct task *task)
{
    return has_one_variable(task) && (task->search->effort || has_no_gamma(task));
}

/* For what branch and bound leaves open, at the task's point. */
static const struct strategy exact_strategies[] = {
    {"identity", NULL, 0, .run = prove_identity},
    {"cancellation", NULL, 0, .run = prove_after_cancelling},
    {"samples", NULL, 0, .run = refute_at_samples},
    {"scattered points", is_order_in_several_variables, 0, .run = refute_at_scattered_points},
    {"linear combination", NULL, 0, .run = prove_linear},
    {"earlier claims", NULL, 0, .run = prove_briefly_by_lemmas},
    {"classical facts", NULL, 0, .run = prove_by_classical_facts},
    {"solved hypothesis", is_constrained, 0, .run = prove_by_solved_fact},
    {"inverse function", NULL, 0, .run = prove_by_inverse},
    {"residues", has_endless_floor, 0, .run = prove_by_residues},
    {"either sign", NULL, 0, .run = prove_for_either_sign, .refunded = true},
    {"reduction", suits_early_reduction, 0, .run = prove_by_reduction, .refunded = true},
    {"integer by integer", NULL, 0, .run_on = prove_by_integers, .final = true},
    {"exact bounds on summands", NULL, RESHAPING_FUEL, .run = prove_by_summands},
    {"branches", is_piecewise, 0, .run = prove_by_own_pieces, .final = true},

    {"reduction", is_algebraic_in_one_variable, 0, .run = prove_by_reduction},
    {"period", NULL, 0, .run_on = prove_by_any_period},
    {"division at an end", NULL, 0, .run = prove_by_division},
    {"completed square", NULL, 0, .run = prove_by_completed_square},
    {"logarithms", has_several_variables, RESHAPING_FUEL, .run = prove_by_logarithms},
    {"monotony", has_several_variables, RESHAPING_FUEL, .run = prove_by_slope},
    {"cases of a fact", NULL, 0, .run = prove_by_disjunction, .final = true},
    {"one side", is_inequation, 0, .run = prove_one_side},
    {"cut at the point", has_one_variable, 0, .run_on = cut_through_point, .final = true},
    {"cut at the point", has_several_variables, 0, .run_on = cut_through_point},
    {"contact at an end", has_gamma, 0, .run_on = prove_by_contacts},
    {"logarithms", NULL, RESHAPING_FUEL, .run = prove_by_logarithms},
    {"squares", has_no_gamma, RESHAPING_FUEL, .run = prove_by_squares},
    {"series at an end", NULL, 0, .run_on = prove_near_ends},
    {"contact at an end", has_no_gamma, 0, .run_on = prove_by_contacts},
    {"squares", NULL, RESHAPING_FUEL, .run = prove_by_squares},
    {"common factors", NULL, RESHAPING_FUEL, .run = prove_by_factors},
    {"monotony", NULL, RESHAPING_FUEL, .run = prove_by_slope},
    {"reduction", suits_late_reduction, 0, .run = prove_by_reduction},
    {"contradiction", is_constrained, 0, .run = prove_by_contradiction},
    {0},
};

static struct failure obstacle_to(struct search *search, const struct branching *branching,
                                  const struct pin *critical)
{
    enum obstacle obstacle = is_infinite_point(critical)      ? OBSTACLE_TAIL
                             : critical                       ? OBSTACLE_CRITICAL_POINT
                             : branching->end == BRANCH_SPENT ? OBSTACLE_BUDGET
                                                              : OBSTACLE_THIN_MARGIN;
    if (!critical && branching->has_point && !search->context.guessing)
        critical = branching_point(search, branching, shown_radius);
    return (struct failure){.obstacle = obstacle, .point = critical};
}

/* Finds the exact point behind a failure of branch and bound, and goes on from there. */
static struct result prove_after_boxes(struct search *search, struct goal goal,
                                       struct branching *branching)
{
    const struct pin *rough = branching_point(search, branching, 0);
    bool refutes = false;
    const struct pin *critical = critical_point(search, goal, branching, &refutes);
    if (refutes)
        return false_at(search, goal.region, critical);
    if (!critical && branching_is_unbounded(branching)) {
        note_suspect(search, goal.region, branching_point(search, branching, working_radius));
        critical = point_at_infinity(search, branching);
    }
    const struct pin *point =
        critical ? critical : branching_point(search, branching, working_radius);
    note_suspect(search, goal.region, point);
    struct result blocked = failed(search, obstacle_to(search, branching, critical));
    if (!critical && branching->end == BRANCH_TIGHT) {
        if (has_remainder(search, goal.claim) &&
            fuzzy(search, goal_of(goal.region, term_at(search, goal.claim, rough)),
                  FIRST_RAISED_PRECISION))
            return blocked;
        struct result result = prove_precisely(search, goal, branching);
        if (!worth_going_on(search, result))
            return with_failure_of(result, blocked);
        critical = critical_point(search, goal, branching, &refutes);
        if (refutes)
            return false_at(search, goal.region, critical);
    }
    struct task task = {search, goal, .point = critical ? critical : point};
    return with_failure_of(run_strategies(exact_strategies, task), blocked);
}

struct result prove_varying(struct search *search, struct goal goal)
{
    struct branching branching;
    if (!branching_init(search, &branching, goal, BASE_PRECISION))
        return run_strategies(exact_strategies, (struct task){.search = search, goal});
    branching_run(search, &branching);
    if (branching.end == BRANCH_PROVED)
        return branching_proof(search, &branching, goal);
    if (!branching.has_point || !spend(search, 0))
        return failed(search, obstacle_to(search, &branching, NULL));
    if (branching.end == BRANCH_FALSE)
        return false_at(search, goal.region, branching_point(search, &branching, 0));
    /* A Gauss sum has no exact structure, and needs a smaller remainder instead. */
    return goal.claim->kinds & TERM_BIT(TERM_GAUSS_NODE)
               ? failed(search, obstacle_to(search, &branching, NULL))
               : prove_after_boxes(search, goal, &branching);
}
