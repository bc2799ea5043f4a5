#include "search/constraints/spatial.h"

#include <math.h>
#include <string.h>

enum {
    MOST_QUANTITIES = 1500,
    EARLY_BOXES = 8,
    SCATTERED_STARTS = 6,
    FIRST_ROUNDS = 12,
    MOST_BYTES = 300 << 20
};

/* Of all the work, with a best point and without. */
static const double local_share = 0.2, first_local_share = 0.5;

/* Of the extent, for another round on the same box. */
static const double least_shrinking = 0.5;

static void release_frontier(void *frontier)
{
    bytes_clear(&((struct frontier *)frontier)->items);
}

static size_t new_box(struct spatial *spatial)
{
    if (spatial->spare_count)
        return spatial->spare[--spatial->spare_count];
    struct box box;
    box_init(&box, &spatial->model, spatial->model.arena);
    ARENA_PUSH(spatial->model.arena, spatial->boxes, spatial->box_count, box);
    ARENA_PUSH(spatial->model.arena, spatial->spare, spatial->most_spare, 0);
    return spatial->box_count - 1;
}

bool spatial_init(struct spatial *spatial, struct search *search, struct term_list facts,
                  term objective, double slack, struct arena *arena)
{
    *spatial = (struct spatial){search, .slack = slack, slack > 0 ? HUGE_VAL : 0, HUGE_VAL,
                                .open.by_key = true};
    struct model *model = &spatial->model;
    if (!model_init(model, search, facts, objective, arena) || model->quantities > MOST_QUANTITIES)
        return false;
    if (objective)
        model_set_level(model, spatial->level);
    propagator_init(&spatial->propagator, model);
    relaxation_init(&spatial->relaxation, model);
    local_search_init(&spatial->local, model);
    spatial->point = ARENA_NEW(arena, double, model->variable_count);
    spatial->start = ARENA_NEW(arena, double, model->variable_count);
    spatial->values = ARENA_NEW(arena, double, model->quantities);
    spatial->scores = ARENA_NEW(arena, double, model->quantities);
    arena_defer(arena, release_frontier, &spatial->open);
    frontier_push(&spatial->open, (struct frontier_item){-HUGE_VAL, new_box(spatial)});
    spatial->first = spatial->boxes[0].last;
    for (size_t k = 0; k < model->count; k++)
        propagator_wake(&spatial->propagator, k);
    return true;
}

static bool has_found_point(const struct spatial *spatial)
{
    return spatial->slack == 0 && spatial->best <= 0;
}

/* From `start`. Returns whether the level fell. */
static bool search_from_start(struct spatial *spatial)
{
    struct model *model = &spatial->model;
    double before = model->fuel;
    double value = local_minimise(&spatial->local, spatial->start);
    spatial->local_fuel += model->fuel - before;
    if (!(value < spatial->best))
        return false;
    bool gains = spatial->best - value > spatial->slack / 8;
    spatial->best = value;
    memcpy(spatial->point, spatial->start, model->variable_count * sizeof(double));
    for (size_t i = 0; i < model->variable_count; i++)
        spatial->values[model->variables[i]] = spatial->point[i];
    spatial->relaxation.best =
        model_evaluate(model, spatial->values, NULL) ? spatial->values : NULL;
    if (spatial->slack > 0)
        model_set_level(model, spatial->level = value - spatial->slack);
    return gains;
}

/* From the relaxation's solution, drawn towards the middle of the box by a share. */
static bool search_locally(struct spatial *spatial, const struct box *box, double inward)
{
    const struct model *model = &spatial->model;
    for (size_t i = 0; i < model->variable_count; i++) {
        uint32_t j = model->variables[i];
        double x = spatial->relaxation.point[j];
        struct span range = {greater(box->ranges[j].lo, -1e15), lesser(box->ranges[j].hi, 1e15)};
        double middle = sinh(asinh(range.lo) * 0.49 + asinh(range.hi) * 0.51);
        spatial->start[i] = (1 - inward) * x + inward * middle;
    }
    return search_from_start(spatial);
}

/* On a wide box the relaxation says little, and solutions tend to be of moderate size. Starts are
 * near the diagonal and scattered, by turns. */
static bool search_from_scattered(struct spatial *spatial, const struct box *box)
{
    const struct model *model = &spatial->model;
    unsigned turn = ++spatial->scattered;
    double reach = 1 + turn / 4.0;
    for (size_t i = 0; i < model->variable_count; i++) {
        struct span range = box->ranges[model->variables[i]];
        double near = span_clamp(range, 0);
        double lo = greater(range.lo, near - reach);
        double hi = lesser(range.hi, near + reach);
        double own = (double)(hash_mix(hash_mix(turn, i), turn) % 4096) / 4096;
        double common = fmod(0.25 + 0.309 * turn, 1);
        spatial->start[i] = lo + (hi - lo) * (turn % 2 ? 0.98 * common + 0.02 * own : own);
    }
    return search_from_start(spatial);
}

/* The mean logarithm of the widths of the variables in nonlinear terms. */
static double extent(const struct model *model, const struct box *box)
{
    double sum = 0;
    double count = 1e-9;
    for (size_t i = 0; i < model->variable_count; i++) {
        struct span range = box->ranges[model->variables[i]];
        if (model->nonlinear[model->variables[i]]) {
            sum += log(lesser(span_width(range), 1e30) + 1e-12);
            count++;
        }
    }
    return sum / count;
}

static bool local_search_is_due(const struct spatial *spatial)
{
    return spatial->local_fuel <
           spatial->model.fuel * (isfinite(spatial->best) ? local_share : first_local_share);
}

/* Returns about the least value of the objective on what is left. */
static double narrow(struct spatial *spatial, struct box *box)
{
    struct model *model = &spatial->model;
    const struct deduction *news = spatial->visited ? box->last : NULL;
    double bound = -HUGE_VAL;
    /* Tightening pays most on the first boxes. */
    bool tightens = ++spatial->visited < EARLY_BOXES || spatial->visited % 3 == 0;
    unsigned rounds = spatial->visited == 1 ? FIRST_ROUNDS : tightens;
    for (unsigned round = 0;; round++) {
        double before = extent(model, box);
        if (model->objective)
            propagator_wake(&spatial->propagator, model->count - 1);
        propagate(&spatial->propagator, box, news);
        if (box_is_empty(box))
            break;
        const struct deduction *last = box->last;
        before = round ? before : extent(model, box);
        bound = greater(bound, relaxation_minimise(&spatial->relaxation, box));
        if (box_is_empty(box) || terms_stopped(spatial->search->terms))
            break;
        bool gained = false;
        bool first = spatial->visited == 1 && round == 0;
        if (first || local_search_is_due(spatial))
            gained = search_locally(spatial, box, spatial->visited % 4 == 3 ? 0.5 : 0);
        if (first && spatial->level > bound && !has_found_point(spatial))
            gained |= search_locally(spatial, box, 1);
        for (unsigned turn = 0; spatial->best == HUGE_VAL && turn < SCATTERED_STARTS &&
                                (first || local_search_is_due(spatial));
             turn++)
            gained = search_from_scattered(spatial, box);
        if (has_found_point(spatial) || round == rounds)
            break;
        if (!gained)
            relaxation_tighten(&spatial->relaxation, box);
        if (box_is_empty(box))
            break;
        propagate(&spatial->propagator, box, last->next);
        news = NULL;
        if (box_is_empty(box) || (!gained && extent(model, box) > before - least_shrinking))
            break;
    }
    return bound;
}

static void visit(struct spatial *spatial, struct frontier_item item)
{
    struct model *model = &spatial->model;
    double bound = greater(item.key, narrow(spatial, &spatial->boxes[item.number]));
    if (box_is_empty(&spatial->boxes[item.number])) {
        spatial->spare[spatial->spare_count++] = item.number;
        return;
    }
    double value = 0;
    uint32_t quantity = choose_cut(spatial, &spatial->boxes[item.number], &value);
    if (quantity == NO_QUANTITY) {
        spatial->is_stuck = true;
        return;
    }
    size_t other = new_box(spatial);
    box_copy(&spatial->boxes[other], &spatial->boxes[item.number], model);
    box_cut(model, &spatial->boxes[item.number], &spatial->boxes[other], quantity, value);
    frontier_push(&spatial->open, (struct frontier_item){bound, other});
    frontier_push(&spatial->open, (struct frontier_item){bound, item.number});
}

enum spatial_end spatial_run(struct spatial *spatial, double fuel)
{
    struct model *model = &spatial->model;
    double start = spatial->visited ? model->fuel : 0;
    while (frontier_count(&spatial->open) && !has_found_point(spatial) && !spatial->is_stuck &&
           model->fuel < start + fuel && !terms_stopped(spatial->search->terms)) {
        visit(spatial, frontier_pop(&spatial->open));
        spatial->is_stuck |= arena_bytes_held() > MOST_BYTES;
    }
    spend(spatial->search, model->fuel - start);
    return has_found_point(spatial)         ? SPATIAL_POINT
           : spatial->is_stuck              ? SPATIAL_STUCK
           : frontier_count(&spatial->open) ? SPATIAL_SPENT
                                            : SPATIAL_EMPTY;
}

struct result spatial_proof(struct spatial *spatial, struct goal goal, term last)
{
    struct term_list facts = spatial->model.facts;
    if (last)
        facts.items[facts.count - 1] = last;
    struct draft draft =
        draft_step(spatial->search, goal, RULE_RELAXATION, facts.items, facts.count);
    if (draft.proof)
        draft.proof->tree = deductions_tree(spatial->search, spatial->first);
    return draft_result(&draft);
}

const struct pin *spatial_point(const struct spatial *spatial)
{
    const struct model *model = &spatial->model;
    const struct pin *point = NULL;
    for (size_t i = 0; isfinite(spatial->point[0]) && i < model->variable_count; i++)
        point = pin_add(spatial->search, point, model->lifting.quantities[model->variables[i]],
                        exact_double(spatial->search->terms, spatial->point[i]));
    return point;
}
