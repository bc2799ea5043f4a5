/* Suprema and infima under constraints. One spatial branch and bound finds the best point and shows
 * that none is much better. */
#include "search/constraints/constraints.h"

#include "checker/exact/domain.h"
#include "search/boxes/separable.h"
#include "search/constraints/spatial.h"
#include "search/engine/strategies.h"

#include <math.h>

enum { FIRST_FUEL = 30000, FUEL_GROWTH = 4, MOST_FREEDOM_IN_BOXES = 6 };

struct optimum {
    struct search *search;
    struct goal inside;
    term defined; /* that the constraints and the objective have values */
    bool maximum, lacks_value;
    struct spatial spatial;
    double fuel_for_boxes; /* if they are to show the bound, and not the spatial tree */
};

/* The bound holds at each point of the region, since it cannot fail. */
static struct result prove_bound(struct optimum *o, struct goal goal)
{
    struct search *search = o->search;
    if (o->fuel_for_boxes > 0)
        return prove_after_elimination(search, goal, o->fuel_for_boxes);
    struct draft draft = draft_step(search, goal, RULE_CASES, TERMS(goal.claim));
    draft_side(search, &draft, prove_natural);
    if (draft_is_open(&draft))
        draft_give(&draft, spatial_proof(&o->spatial, draft.premises[draft.done],
                                         term_not(search->terms, goal.claim)));
    return draft_result(&draft);
}

/* Follows the steps that open_ranges stands for. */
static struct result prove_everywhere(struct optimum *o, struct goal goal, bool guarded)
{
    struct search *search = o->search;
    bool last = goal.claim->kind != TERM_FORALL && !guarded;
    if (last && o->defined == search->terms->truth)
        return prove_bound(o, goal);
    struct draft draft =
        goal.claim->kind == TERM_FORALL
            ? draft_step(search, goal, RULE_FIX,
                         TERMS(o->inside.region->variables[goal.region->variable_count]))
        : guarded ? draft_step(search, goal, RULE_UNLESS, NO_TERMS)
                  : draft_step(search, goal, RULE_HAVE, TERMS(o->defined));
    draft_side(search, &draft, prove);
    o->lacks_value = draft.failed.kind == RESULT_FALSE;
    if (!draft_is_open(&draft))
        return draft_result(&draft);
    struct goal rest = draft.premises[draft.done];
    draft_give(&draft, last
                           ? prove_bound(o, rest)
                           : prove_everywhere(o, rest, guarded && goal.claim->kind == TERM_FORALL));
    return draft_result(&draft);
}

static struct proved_bounds prove_bounds(struct optimum *o, struct region *region, term extremum,
                                         term tolerance)
{
    struct search *search = o->search;
    struct terms *terms = search->terms;
    term step = power_of_ten_within(terms, DIV(tolerance, NUMBER(100)));
    term level = MUL(APPLY(FLOOR, DIV(exact_double(terms, o->spatial.level), step)), step);
    term reached = ADD(level, MUL(APPLY(FLOOR, DIV(tolerance, step)), step));
    struct proved_bounds bounds = {.lo = o->maximum ? NEG(reached) : level,
                                   o->maximum ? NEG(level) : reached};
    struct goal goal = {region, term_between(terms, 0, bounds.lo, extremum, bounds.hi)};
    struct draft draft = draft_step(search, goal, RULE_ATTAINED, NO_TERMS);
    if (!draft.proof || draft.proof->premise_count != 2)
        return (struct proved_bounds){0};
    const struct pin *point = spatial_point(&o->spatial);
    struct result somewhere = prove_near_solution(search, draft.premises[1], point);
    suspect_add(search, point);
    if (!somewhere.proof)
        return (struct proved_bounds){0};
    draft_give(&draft, prove_everywhere(o, draft.premises[0],
                                        range_where(extremum->arg[0])->arg[0] != terms->truth));
    draft_give(&draft, somewhere);
    bounds.proof = draft_result(&draft).proof;
    return bounds.proof ? bounds : (struct proved_bounds){0};
}

static bool has_little_freedom(const struct local_search *local)
{
    size_t equations = 0;
    for (size_t r = 0; r < local->row_count; r++)
        equations += isfinite(local->rows[r].constraint->range.hi) != 0;
    return local->size <= equations + MOST_FREEDOM_IN_BOXES;
}

/* Relaxations and boxes take turns, with growing budgets. */
static bool optimise(struct optimum *o, struct region *region, term extremum, term tolerance,
                     struct proved_bounds *bounds)
{
    struct search *search = o->search;
    double reserve = search->fuel / 3;
    enum spatial_end end = SPATIAL_SPENT;
    for (unsigned turn = 0; end == SPATIAL_SPENT && !bounds->proof && !o->lacks_value; turn++) {
        double fuel = FIRST_FUEL * pow(FUEL_GROWTH, turn);
        if (search->fuel < reserve || terms_stopped(search->terms)) {
            note_shortage(search, SHORT_OF_FUEL);
            break;
        }
        end = spatial_run(&o->spatial, fmin(fuel, search->fuel - reserve));
        o->fuel_for_boxes = end == SPATIAL_EMPTY ? 0 : fmin(fuel, search->fuel / 2);
        if (isfinite(o->spatial.level) &&
            (end == SPATIAL_EMPTY || has_little_freedom(&o->spatial.local)))
            *bounds = prove_bounds(o, region, extremum, tolerance);
    }
    return bounds->proof || o->lacks_value || (end == SPATIAL_EMPTY && !isfinite(o->spatial.level));
}

bool bound_under_constraints(struct search *search, struct region *region, term extremum,
                             term tolerance, struct proved_bounds *bounds)
{
    struct terms *terms = search->terms;
    if (extremum->variables || (extremum->arg[0]->kinds & HEAD_KINDS) ||
        (range_where(extremum->arg[0])->arg[0]->kinds & TERM_BIT(TERM_OR)))
        return false;
    struct optimum o = {search, open_ranges(search, region, extremum->arg[0]),
                        .maximum = extremum->kind == TERM_SUP};
    size_t count = o.inside.region->variable_count - region->variable_count;
    if (count < 2 || (count <= MAX_AXES && !has_relations(o.inside.region)) ||
        separable_minimum(search, o.inside.region, o.inside.claim))
        return false;
    term f = o.inside.claim;
    o.defined = domain_of(terms, f);
    for (size_t i = 0; i < o.inside.region->fact_count; i++)
        o.defined = AND(domain_of(terms, o.inside.region->facts[i]), o.defined);
    struct arena arena = {0};
    struct term_list facts = usable_facts(search, region_assume(o.inside.region, o.defined), f);
    bool settled = spatial_init(&o.spatial, search, facts, o.maximum ? NEG(f) : f,
                                0.7 * roughly(search, tolerance), &arena) &&
                   optimise(&o, region, extremum, tolerance, bounds);
    arena_clear(&arena);
    return settled;
}
