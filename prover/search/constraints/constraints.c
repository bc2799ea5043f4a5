/* Inequalities under constraints, by showing that no point meets those and fails the claim. */
#include "search/constraints/constraints.h"

#include "search/boxes/critical.h"
#include "search/boxes/separable.h"
#include "search/boxes/sharing.h"
#include "search/constraints/spatial.h"
#include "search/engine/constructs.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"

#include <math.h>

enum { FIRST_FUEL = 20000, FUEL_GROWTH = 8, LARGE_CLAIM = 40 };

static bool is_usable(term fact)
{
    return can_be_lifted(fact) && fact->variables &&
           !(fact->kinds & (HEAD_KINDS | TERM_BIT(TERM_IF) | TERM_BIT(TERM_NAMED)));
}

struct term_list usable_facts(struct search *search, const struct region *region, term t)
{
    uint64_t linked = t->variables;
    struct term_list facts = {0};
    for (uint64_t before = 0; before != linked || !before; before = before ? before : UINT64_MAX) {
        before = linked;
        for (size_t i = 0; i < region->fact_count; i++) {
            term fact = region->facts[i];
            if (is_usable(fact) &&
                (fact->variables & linked || (!t->variables && !is_plain_bound(fact))))
                linked |= fact->variables;
        }
        if (!linked)
            return facts;
    }
    for (size_t i = 0; i < region->fact_count; i++)
        if (is_usable(region->facts[i]) && (region->facts[i]->variables & linked))
            ARENA_PUSH(search->arena, facts.items, facts.count, region->facts[i]);
    return facts;
}

/* The search takes strict facts for weak ones, and a point that nearly meets an equation may be far
 * from any that does. */
static bool is_counterexample(const struct spatial *spatial, const struct region *region,
                              term denial)
{
    for (size_t i = 0; i < region->fact_count; i++)
        if (region->facts[i] != denial &&
            (region->facts[i]->kind == TERM_LESS || !is_usable(region->facts[i])))
            return false;
    const struct local_search *local = &spatial->local;
    return spatial->best < -1e-4 * local->rows[local->row_count].size ||
           (spatial->best == 0 && denial->kind == TERM_AT_MOST && is_plain_bound(denial));
}

static struct result refute_facts(struct search *search, struct goal goal, term denial)
{
    struct terms *terms = search->terms;
    bool has_margin = denial && denial->kind != TERM_EQUAL;
    struct term_list facts = usable_facts(search, goal.region, denial ? denial : terms->zero);
    size_t kept = 0;
    for (size_t i = 0; i < facts.count; i++)
        if (!has_margin || facts.items[i] != denial)
            facts.items[kept++] = facts.items[i];
    facts.count = kept;
    struct arena arena = {0};
    struct spatial spatial;
    struct result result = NOT_APPLICABLE;
    double fuel = FIRST_FUEL * pow(FUEL_GROWTH, search->effort);
    if (spatial_init(&spatial, search, facts,
                     has_margin ? SUB(denial->arg[0], denial->arg[1]) : NULL, 0, &arena)) {
        enum spatial_end end = spatial_run(&spatial, fmin(fuel, search->fuel / 2));
        if (end == SPATIAL_EMPTY)
            result = spatial_proof(&spatial, goal, has_margin ? denial : NULL);
        else if (end == SPATIAL_POINT && has_margin &&
                 is_counterexample(&spatial, goal.region, denial))
            result = false_at(search, goal.region, spatial_point(&spatial));
        else if (end == SPATIAL_POINT)
            note_suspect(search, goal.region, spatial_point(&spatial));
        else if (end == SPATIAL_SPENT)
            note_shortage(search, SHORT_OF_DEPTH);
    }
    arena_clear(&arena);
    return result;
}

static struct result prove_by_relaxation(struct search *search, struct goal goal)
{
    if (goal.claim == search->terms->falsity)
        return refute_facts(search, goal, NULL);
    struct draft draft = draft_step(search, goal, RULE_CASES, TERMS(goal.claim));
    if (!draft.proof)
        return NOT_APPLICABLE;
    struct result denied = refute_facts(search, draft.premises[draft.proof->premise_count - 1],
                                        term_not(search->terms, goal.claim));
    if (!denied.proof)
        return denied;
    draft_side(search, &draft, guess);
    draft_give(&draft, denied);
    return inconclusive(draft_result(&draft));
}

/* Boxes alone do well with few variables and few constraints, unless one is an equation. They
 * cannot keep a term off a value that points nearby approach. */
static bool is_hard_for_boxes(struct search *search, const struct region *region, term p)
{
    size_t weight = 0;
    for (size_t i = 0; i < region->fact_count; i++)
        if (is_usable(region->facts[i]) && !is_plain_bound(region->facts[i]))
            weight += region->facts[i]->kind == TERM_EQUAL ? 2 : 1;
    if (weight < 2 && region->variable_count <= MAX_AXES)
        return false;
    return p->kind == TERM_UNEQUAL || weight + linked_variables(search, region, p).count >= 6;
}

static bool suits_relaxation(const struct task *task)
{
    term p = task->goal.claim;
    return task->goal.region->variable_count >= 3 &&
           (p->kind == TERM_FALSE || (p->kind != TERM_EQUAL && term_is_comparison(p) &&
                                      is_usable(term_not(task->search->terms, p)))) &&
           is_hard_for_boxes(task->search, task->goal.region, p);
}

/* Boxes have only natural enclosures for it, but their best forms for either side. */
static bool is_large_inequation(const struct task *task)
{
    term p = task->goal.claim;
    return p->kind == TERM_UNEQUAL && p->size > LARGE_CLAIM && !(p->kinds & HEAD_KINDS) &&
           task->goal.region->variable_count >= 3;
}

static size_t equation_count(term p)
{
    if (p->kind == TERM_AND || p->kind == TERM_WHERE)
        return equation_count(p->arg[0]) + equation_count(p->arg[1]);
    return p->kind == TERM_EQUAL;
}

static bool is_system(const struct task *task)
{
    term p = task->goal.claim;
    if (p->kind != TERM_EXISTS || p->variables || (p->kinds & HEAD_KINDS))
        return false;
    term where = range_where(p->arg[0]);
    bool several = p->arg[0]->arg[2] != where;
    for (; where->arg[1]->kind == TERM_EXISTS && where->arg[0] == task->search->terms->truth;
         several = true)
        where = range_where(where->arg[1]->arg[0]);
    return several && equation_count(where);
}

static const struct strategy constraint_strategies[] = {
    {"shared polynomials", is_large_formula, 0, .run = prove_by_sharing, .final = true},
    {"part by part", has_many_variables, 0, .run = prove_part_by_part},
    {"one side", is_large_inequation, 0, .run = prove_one_side},
    {"linear relaxations", suits_relaxation, 0, .run = prove_by_relaxation},
    {"system of equations", is_system, 0, .run = prove_by_solution},
    {0},
};

const struct construct constraints = {.strategies = constraint_strategies};
