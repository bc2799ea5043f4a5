#include "search/steps/steps.h"

#include "checker/exact/expand.h"
#include "checker/kernel/theorems.h"
#include "search/boxes/critical.h"
#include "search/engine/strategies.h"

enum { LONGEST_NESTED_RANGE = 200 };

static bool may_step(term t)
{
    return (t->kinds & TOTAL_KINDS) || (t->functions & ARITHMETICAL_BITS);
}

static bool may_have_steps(const struct task *task)
{
    const struct region *region = task->goal.region;
    term claim = task->goal.claim;
    bool found = may_step(claim);
    for (size_t i = 0; i < region->fact_count; i++)
        found |= may_step(region->facts[i]);
    return found && region->variable_count &&
           !(claim->kinds & (TERM_BIT(TERM_FORALL) | TERM_BIT(TERM_EXISTS)));
}

/* Enclosures show an equation at no step, and a pass would take each on its own. */
static bool is_stepping_equation(const struct task *task)
{
    return task->goal.claim->kind == TERM_EQUAL && may_have_steps(task);
}

static bool asks_for_prime(const struct task *task)
{
    term claim = task->goal.claim;
    return claim->kind == TERM_EXISTS && (claim->functions & FUNCTION_BIT(PRIME));
}

static struct result prove_with_whole_ends(struct search *search, struct goal goal)
{
    struct term_list totals = subterms(search, goal.claim, TOTAL_KINDS);
    for (size_t i = 0; i < totals.count; i++)
        for (unsigned side = 0; side < 2; side++) {
            term end = totals.items[i]->arg[0]->arg[side];
            if (!end->integer && !term_is_infinite(end))
                return by(search, goal, RULE_ROUND, TERMS(totals.items[i]));
        }
    return NOT_APPLICABLE;
}

static bool has_totals(const struct task *task)
{
    return task->goal.claim->kinds & TOTAL_KINDS;
}

static bool is_finite_arithmetic(const struct task *task)
{
    term p = task->goal.claim;
    return (p->kind == TERM_FORALL || p->kind == TERM_EXISTS) && !p->variables &&
           (p->functions & ARITHMETICAL_BITS) &&
           !(p->kinds & (HEAD_KINDS | TERM_BIT(TERM_INFINITY))) &&
           (p->arg[0]->kinds & (TERM_BIT(TERM_FORALL) | TERM_BIT(TERM_EXISTS)));
}

/* Short nested ranges of integers, at which the arithmetical functions fold. */
static struct result prove_by_evaluation(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    size_t before = terms->count;
    term written = expand_ranges(terms, goal.claim, LONGEST_NESTED_RANGE);
    spend(search, (double)(terms->count - before));
    if (written == terms->falsity)
        return false_at(search, goal.region, search->context.pins);
    return written == terms->truth
               ? by(search, goal, RULE_EXPAND, TERMS(NUMBER(LONGEST_NESTED_RANGE)))
               : NOT_APPLICABLE;
}

static const struct strategy strategies[] = {
    {"evaluation", is_finite_arithmetic, 0, .run = prove_by_evaluation},
    {"whole ends", has_totals, 0, .run = prove_with_whole_ends, .final = true},
    {"identity in steps", is_stepping_equation, 0, .run = prove_identity},
    {"one pass over the steps", may_have_steps, 0, .run = prove_by_steps},
    {"difference of running sums", may_have_steps, 0, .run = prove_by_difference},
    {"separate running sums", may_have_steps, 0, .run = prove_by_separation},
    {"a prime for each part", asks_for_prime, 0, .run = prove_by_prime_witnesses},
    {0},
};

static bool is_extremum(term head)
{
    return is_single(head, TERM_BIT(TERM_SUP) | TERM_BIT(TERM_INF));
}

static bool owns(term head)
{
    if (is_extremum(head) || is_single(head, TERM_BIT(TERM_INTEGRAL)))
        return may_step(head);
    return is_single(head, TOTAL_KINDS) && head->arg[0]->arg[1]->kind == TERM_INFINITY &&
           (head->kind == TERM_PRODUCT || (head->functions & ARITHMETICAL_BITS));
}

term total_with_ends(struct terms *terms, term total, term lo, term hi)
{
    term range = total->arg[0];
    return term_unary(terms, total->kind,
                      term_remake(terms, range, (term[]){lo, hi, range->arg[2]}));
}

struct proved_bounds bound_by_rule(struct search *search, struct region *region, term head,
                                   term tolerance, enum rule_name rule, const term *arg,
                                   size_t count)
{
    struct terms *terms = search->terms;
    term model = term_between(terms, 0, NEG(PI), head, PI);
    struct draft shape = draft_step(search, goal_of(region, model), rule, arg, count);
    term after =
        draft_is_open(&shape) ? shape.premises[shape.proof->premise_count - 1].claim : NULL;
    if (!after || after->kind != TERM_AND || after->arg[0]->arg[0] != NEG(PI))
        return (struct proved_bounds){0};
    struct proved_bounds b = bound_term(search, region, after->arg[0]->arg[1], tolerance);
    if (b.lo)
        b.proof =
            by(search, goal_of(region, term_between(terms, 0, b.lo, head, b.hi)), rule, arg, count)
                .proof;
    return b;
}

static struct proved_bounds bound(struct search *search, struct region *region, term head,
                                  term tolerance)
{
    if (is_extremum(head))
        return bound_by_steps(search, region, head, tolerance);
    return (head->kind == TERM_INTEGRAL ? bound_step_integral : bound_series)(search, region, head,
                                                                              tolerance);
}

static struct result remove_head(const struct task *task)
{
    if (is_extremum(task->head))
        return prove_extreme_step(task);
    return task->head->kind == TERM_INTEGRAL
               ? NOT_APPLICABLE
               : prove_by_known_series(task->search, task->goal, task->head);
}

const struct construct steps = {strategies, owns, remove_head, .bound = bound};
