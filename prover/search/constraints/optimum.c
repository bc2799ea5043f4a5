/* Suprema and infima under constraints. One spatial branch and bound finds the best point and shows
 * that none is much better. */
#include "search/constraints/constraints.h"

#include "checker/exact/domain.h"
#include "search/constraints/spatial.h"
#include "search/engine/strategies.h"

#include <math.h>
#include <stdlib.h>

struct optimum {
    struct search *search;
    struct goal inside;
    term defined; /* that the constraints and the objective have values */
    bool maximum;
    struct spatial spatial;
};

/* The bound holds at each point of the region, since it cannot fail. */
static struct result prove_bound(struct optimum *o, struct goal goal)
{
    struct search *search = o->search;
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
    if (getenv("SS"))
        fprintf(stderr, "[witness %d]\n", !!somewhere.proof);
    suspect_add(search, point);
    if (!somewhere.proof)
        return (struct proved_bounds){0};
    draft_give(&draft, prove_everywhere(o, draft.premises[0],
                                        range_where(extremum->arg[0])->arg[0] != terms->truth));
    draft_give(&draft, somewhere);
    bounds.proof = draft_result(&draft).proof;
    return bounds.proof ? bounds : (struct proved_bounds){0};
}

struct proved_bounds bound_under_constraints(struct search *search, struct region *region,
                                             term extremum, term tolerance)
{
    struct terms *terms = search->terms;
    struct proved_bounds bounds = {0};
    if (extremum->variables || (extremum->arg[0]->kinds & HEAD_KINDS))
        return bounds;
    struct optimum o = {search, open_ranges(search, region, extremum->arg[0]),
                        .maximum = extremum->kind == TERM_SUP};
    if (!has_relations(o.inside.region))
        return bounds;
    term f = o.inside.claim;
    o.defined = domain_of(terms, f);
    for (size_t i = region->fact_count; i < o.inside.region->fact_count; i++)
        o.defined = AND(domain_of(terms, o.inside.region->facts[i]), o.defined);
    struct arena arena = {0};
    struct term_list facts = usable_facts(search, region_assume(o.inside.region, o.defined), f);
    if (spatial_init(&o.spatial, search, facts, o.maximum ? NEG(f) : f,
                     0.7 * roughly(search, tolerance), &arena) &&
        spatial_run(&o.spatial, search->fuel / 2) == SPATIAL_EMPTY && isfinite(o.spatial.level))
        bounds = prove_bounds(&o, region, extremum, tolerance);
    arena_clear(&arena);
    return bounds;
}
