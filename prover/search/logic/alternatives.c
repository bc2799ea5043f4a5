#include "search/logic/alternatives.h"

#include "search/engine/ranges.h"
#include "search/engine/strategies.h"
#include "search/logic/semialgebraic/refutation.h"

enum { LARGEST_PRODUCT = 100, MOST_CHOICES = 10, CASE_FUEL = 40 };

struct vanishing {
    struct term_list equations; /* that a factor is zero */
    term product;               /* the margin, as a product of the factors */
};

static struct vanishing vanishing_factors(struct search *search, struct arena *arena, term p)
{
    struct terms *terms = search->terms;
    struct vanishing v = {0};
    if (p->kind != TERM_EQUAL || p->size > LARGEST_PRODUCT || !p->variables ||
        !(p->kinds & TERM_BIT(TERM_MUL)) || (p->kinds & HEAD_KINDS))
        return v;
    struct arena scratch = {0};
    struct term_list unknowns = {0};
    const struct factorisation *all =
        collect_unknowns(&scratch, &unknowns, p)
            ? margin_factors(ring_create(search, &scratch, unknowns), p)
            : NULL;
    size_t varying = 0;
    for (size_t i = 0; all && i < all->count; i++)
        varying += all->powers[i].base->left->variables != 0;
    for (size_t i = 0; varying > 1 && i < all->count; i++)
        ARENA_PUSH(arena, v.equations.items, v.equations.count,
                   EQUAL(all->powers[i].base->left, all->powers[i].base->right));
    v.product = varying > 1 ? product_term(terms, all) : NULL;
    arena_clear(&scratch);
    return v;
}

static bool is_choice(term p)
{
    return p->kind == TERM_OR && (p->kinds & TERM_BIT(TERM_EQUAL)) &&
           !(p->kinds & (TERM_BIT(TERM_RANGE) | TERM_BIT(TERM_FLOOR)));
}

struct term_list alternatives_of(struct search *search, struct arena *arena, term p)
{
    if (!is_choice(p))
        return vanishing_factors(search, arena, p).equations;
    struct term_list sides = {0};
    for (unsigned i = 0; i < 2; i++)
        ARENA_PUSH(arena, sides.items, sides.count, p->arg[i]);
    return sides;
}

static bool is_open(struct search *search, struct region *region, term fact)
{
    struct term_list cases = alternatives_of(search, region->arena, fact);
    for (size_t i = 0; i < cases.count; i++)
        if (region_shows(region, cases.items[i], BASE_PRECISION))
            return false;
    return cases.count;
}

static bool bears_on(struct term_list variables, term fact)
{
    for (size_t i = 0; i < variables.count; i++)
        if (term_contains(fact, variables.items[i]))
            return true;
    return !variables.count;
}

/* Their number, and the first of them. */
static size_t open_choices(struct search *search, struct goal goal, term *first)
{
    size_t count = 0;
    for (size_t i = goal.region->fact_count; i-- > 0 && count <= MOST_CHOICES;) {
        term fact = goal.region->facts[i];
        if (is_open(search, goal.region, fact) &&
            bears_on(linked_variables(search, goal.region, goal.claim), fact)) {
            *first = fact;
            count++;
        }
    }
    return count;
}

bool has_alternatives(const struct task *task)
{
    term first = NULL;
    size_t count = open_choices(task->search, task->goal, &first);
    return count && count <= MOST_CHOICES;
}

static struct result prove_in_each(struct search *search, struct goal goal);

/* Takes the factors in turn. With none of them zero, the fact fails. */
static struct result prove_by_vanishing(struct search *search, struct goal goal, term fact,
                                        struct vanishing v)
{
    struct terms *terms = search->terms;
    if (!v.product)
        return NOT_APPLICABLE;
    if (!v.equations.count)
        return by_lemma(
            search, goal, NOT(fact),
            inconclusive(prove_by_margin(search, goal_of(goal.region, NOT(fact)), v.product)),
            prove_natural);
    struct draft cases = draft_step(search, goal, RULE_CASES, TERMS(v.equations.items[0]));
    v.equations = (struct term_list){v.equations.items + 1, v.equations.count - 1};
    while (draft_is_open(&cases)) {
        struct goal premise = cases.premises[cases.done];
        size_t left = cases.proof->premise_count - cases.done;
        draft_give(&cases, left == 3   ? guess(search, premise)
                           : left == 2 ? prove_in_each(search, premise)
                                       : prove_by_vanishing(search, premise, fact, v));
    }
    return draft_result(&cases);
}

static struct result prove_in_each(struct search *search, struct goal goal)
{
    term fact = NULL;
    struct result result = prove_natural(search, goal);
    if (result.proof || !spend(search, CASE_FUEL))
        return result;
    if (!open_choices(search, goal, &fact))
        return prove(search, goal);
    if (fact->kind == TERM_EQUAL)
        return prove_by_vanishing(search, goal, fact,
                                  vanishing_factors(search, goal.region->arena, fact));
    struct draft either = draft_step(search, goal, RULE_EITHER, TERMS(fact));
    return draft_finish(search, &either, prove_in_each);
}

struct result prove_in_each_alternative(struct search *search, struct goal goal)
{
    double reserve = search->fuel / 2;
    search->fuel -= reserve;
    struct result result = prove_in_each(search, goal);
    search->fuel += reserve;
    return result;
}

/* The condition with one side in place of its first choice. */
static term with_side(struct terms *terms, term p, unsigned side)
{
    if (p->kind != TERM_AND)
        return is_choice(p) ? p->arg[side] : p;
    term first = with_side(terms, p->arg[0], side);
    return AND(first, first == p->arg[0] ? with_side(terms, p->arg[1], side) : p->arg[1]);
}

bool bound_by_alternatives(struct search *search, struct region *region, term extremum,
                           term tolerance, struct proved_bounds *bounds)
{
    struct terms *terms = search->terms;
    term where = range_where(extremum->arg[0]);
    enum term_kind best = extremum->kind == TERM_SUP ? TERM_MAX : TERM_MIN;
    term room = DIV(tolerance, NUMBER(4));
    term lo = NULL;
    term hi = NULL;
    for (unsigned side = 0; side < 2; side++) {
        term condition = with_side(terms, where->arg[0], side);
        if (condition == where->arg[0])
            return false;
        term part = term_unary(terms, extremum->kind,
                               range_with(terms, extremum->arg[0], condition, where->arg[1]));
        struct proved_bounds own = bound_head(search, region, part, room);
        /* A case without bounds may be empty. */
        if (own.lo) {
            lo = lo ? term_binary(terms, best, lo, own.lo) : own.lo;
            hi = hi ? term_binary(terms, best, hi, own.hi) : own.hi;
        }
    }
    if (!lo)
        return false;
    lo = SUB(lo, room);
    hi = ADD(hi, room);
    struct goal between = goal_of(region, AND(AT_MOST(lo, extremum), AT_MOST(extremum, hi)));
    const struct proof *proof = by(search, between, RULE_ATTAINED, NO_TERMS).proof;
    if (proof)
        *bounds = (struct proved_bounds){lo, hi, proof};
    return proof;
}
