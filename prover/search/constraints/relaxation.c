#include "search/constraints/relaxation.h"

#include "search/constraints/sums.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { FIRST_CUTS = 4, TANGENT_ROUNDS = 4 };

/* The share of the gap that a round of tangents must close, for there to be another. */
static const double least_progress = 0.1;

void relaxation_init(struct relaxation *relaxation, struct model *model)
{
    struct arena *arena = model->arena;
    size_t n = model->quantities;
    size_t rows = 0;
    for (size_t k = 0; k < model->count; k++)
        rows += model->constraints[k].link ? FIRST_CUTS + TANGENT_ROUNDS + 1 : FIRST_CUTS;
    *relaxation = (struct relaxation){model,
                                      .cuts = ARENA_NEW(arena, struct cut, n + rows + 1),
                                      ARENA_NEW(arena, double, n),
                                      ARENA_NEW(arena, double, model->count),
                                      .sum = ARENA_NEW(arena, struct weighted, n + 2),
                                      ARENA_NEW(arena, struct entry, n),
                                      ARENA_NEW(arena, double, n),
                                      ARENA_NEW(arena, double, n),
                                      ARENA_NEW(arena, double, n),
                                      arena_allocate(arena, n, sizeof(bool[2]))};
    program_init(&relaxation->program, n, rows, arena);
}

static bool add_cut(struct relaxation *relaxation, struct cut cut, size_t count)
{
    const struct constraint *c = &relaxation->model->constraints[cut.source.relation];
    struct cut *kept = &relaxation->cuts[relaxation->program.row_count];
    *kept = cut;
    return program_add_row(&relaxation->program, c->count ? c->entries : kept->entries, count,
                           cut.range);
}

static void add_linear(struct relaxation *relaxation, size_t k)
{
    const struct constraint *c = &relaxation->model->constraints[k];
    if (c->count > 1 || (c->count && c == relaxation->model->objective))
        add_cut(relaxation, (struct cut){.source = {(uint32_t)k, false, 1, 0, 0}, c->range},
                c->count);
}

/* McCormick's four planes, each through a corner of the box. */
static void add_product(struct relaxation *relaxation, const struct box *box, size_t k)
{
    const struct constraint *c = &relaxation->model->constraints[k];
    struct span x = box->ranges[c->x];
    struct span y = box->ranges[c->y];
    for (unsigned corner = 0; corner < 4; corner++) {
        double a = corner & 1 ? x.hi : x.lo;
        double b = corner & 2 ? y.hi : y.lo;
        if (!isfinite(a * b))
            continue;
        double room = fabs(a * b) * 2 * DBL_EPSILON + (a != 0 && b != 0 ? DBL_MIN : 0);
        bool below = corner == 0 || corner == 3;
        struct span range = {below ? -a * b - room : -HUGE_VAL, below ? HUGE_VAL : room - a * b};
        add_cut(relaxation,
                (struct cut){.source = {(uint32_t)k, true, 1, a, b},
                             range,
                             {{c->z, 1}, {c->x, -b}, {c->y, -a}}},
                3);
    }
}

/* Two parallel lines with the graph between them. Unless `at` is NULL, only if they leave it out.
 */
static bool add_lines(struct relaxation *relaxation, const struct box *box, size_t k, double slope,
                      double centre, const double *at)
{
    struct model *model = relaxation->model;
    const struct constraint *c = &model->constraints[k];
    struct span x = box->ranges[c->x];
    if (!isfinite(slope) || !isfinite(centre) || slope == 0 || fabs(slope) > 1e30)
        return false;
    struct span range = model_tilted_image(model, c, x, slope, centre);
    /* On a smaller box the kernel may round otherwise. */
    double room = 64 * DBL_EPSILON * fabs(slope * centre);
    range.lo -= room + 64 * DBL_EPSILON * fabs(range.lo);
    range.hi += room + 64 * DBL_EPSILON * fabs(range.hi);
    double value = at ? at[c->z] - slope * at[c->x] : 0;
    if (at && !(fabs(span_clamp(range, value) - value) > 1e-9 * (fabs(value) + fabs(at[c->z]))))
        return false;
    return add_cut(relaxation,
                   (struct cut){.source = {(uint32_t)k, true, 1, slope, centre},
                                range,
                                {{c->z, 1}, {c->x, -slope}}},
                   2);
}

/* The chord, and the tangents at both ends. With that at the best point, the bound for a convex
 * problem is exact. */
static void add_function(struct relaxation *relaxation, const struct box *box, size_t k)
{
    const struct constraint *c = &relaxation->model->constraints[k];
    struct span x = box->ranges[c->x];
    if (c->y != c->x || span_width(x) <= 1e-12 * span_size(x))
        return;
    double values[2];
    double slopes[2];
    for (unsigned upper = 0; upper < 2; upper++) {
        double end = upper ? x.hi : x.lo;
        slopes[0] = values[upper] = NAN;
        if (isfinite(end))
            values[upper] = model_function(relaxation->model, c, end, end, slopes);
        add_lines(relaxation, box, k, slopes[0], end, NULL);
    }
    add_lines(relaxation, box, k, (values[1] - values[0]) / span_width(x), x.lo / 2 + x.hi / 2,
              NULL);
    double best = relaxation->best ? relaxation->best[c->x] : x.lo;
    if (best > x.lo && best < x.hi &&
        isfinite(model_function(relaxation->model, c, best, best, slopes)))
        add_lines(relaxation, box, k, slopes[0], best, NULL);
}

static bool add_tangents(struct relaxation *relaxation, const struct box *box)
{
    struct model *model = relaxation->model;
    const double *point = relaxation->program.point;
    bool added = false;
    for (size_t k = 0; k < model->count; k++) {
        const struct constraint *c = &model->constraints[k];
        if (!c->link || c->y != c->x)
            continue;
        double x = span_clamp(box->ranges[c->x], point[c->x]);
        double slopes[2];
        double gap = fabs(model_function(model, c, x, x, slopes) - point[c->z]);
        if (gap > 1e-6 * lesser(span_width(box->ranges[c->z]), 1 + fabs(point[c->z])))
            added |= add_lines(relaxation, box, k, slopes[0], x, point);
    }
    return added;
}

static void add_to_sum(struct relaxation *relaxation, struct linear_bound *bound,
                       const struct cut *cut, double weight)
{
    const struct constraint *c = &relaxation->model->constraints[cut->source.relation];
    double end = weight > 0 ? cut->range.lo : cut->range.hi;
    if (weight == 0 || !isfinite(end * weight))
        return;
    const struct entry *entries = c->count ? c->entries : cut->entries;
    size_t count = c->count ? c->count : c->link ? 2 : 3;
    double spread = bound->spread + c->spread;
    for (size_t i = 0; i < count; i++) {
        relaxation->factors[entries[i].quantity] += weight * entries[i].factor;
        relaxation->sizes[entries[i].quantity] += spread * fabs(weight * entries[i].factor);
    }
    bound->least += weight * end - spread * fabs(weight * end);
    relaxation->sum[bound->sum_count] = cut->source;
    relaxation->sum[bound->sum_count++].weight = weight;
}

/* Applies the sum of the basis, weighted by its duals, and of one more cut, whose weight may be 0.
 */
static void apply_duals(struct relaxation *relaxation, struct box *box, const struct cut *extra,
                        double weight, uint32_t target)
{
    const struct linear_program *program = &relaxation->program;
    size_t n = program->size;
    struct linear_bound bound = {relaxation->entries, relaxation->errors, .sign = 1,
                                 .spread = DBL_EPSILON * (double)(2 * n + 8),
                                 .sum = relaxation->sum};
    memset(relaxation->factors, 0, n * sizeof(double));
    memset(relaxation->sizes, 0, n * sizeof(double));
    add_to_sum(relaxation, &bound, extra, weight);
    for (size_t k = 0; k < n; k++) {
        if (program->basis[k] < n)
            continue;
        const struct cut *cut = &relaxation->cuts[program->basis[k]];
        struct span held = program->rows[program->basis[k]].range;
        /* An end that only the box gave the row is left to the box. */
        if (program->duals[k] > 0 ? held.lo == cut->range.lo : held.hi == cut->range.hi)
            add_to_sum(relaxation, &bound, cut, program->duals[k]);
    }
    for (uint32_t j = 0; j < n; j++)
        if (relaxation->sizes[j] > 0) {
            relaxation->errors[bound.count] = relaxation->sizes[j];
            relaxation->entries[bound.count++] = (struct entry){j, relaxation->factors[j]};
        }
    relaxation->model->fuel += 0.01 * (double)n + program->fuel;
    relaxation->program.fuel = 0;
    if (bound.sum_count)
        apply_bound(relaxation->model, box, &bound, target);
}

/* Minimises, and closes the box if the program has no point. */
static enum program_end solve(struct relaxation *relaxation, struct box *box,
                              const struct entry *costs, size_t count, double sign, double enough)
{
    struct linear_program *program = &relaxation->program;
    size_t failed = 0;
    double weight = 0;
    enum program_end end = program_minimise(program, costs, count, sign, enough, &failed, &weight);
    if (end == PROGRAM_INFEASIBLE)
        apply_duals(relaxation, box, &relaxation->cuts[failed], failed < program->size ? 0 : weight,
                    NO_QUANTITY);
    return end;
}

static void build(struct relaxation *relaxation, const struct box *box)
{
    const struct model *model = relaxation->model;
    program_reset(&relaxation->program, box->ranges);
    for (size_t k = 0; k < model->count; k++) {
        const struct constraint *c = &model->constraints[k];
        if (c->kind != RELATION_LINEAR)
            (c->link ? add_function : add_product)(relaxation, box, k);
        else if (c != model->objective)
            add_linear(relaxation, k);
    }
    relaxation->program.fuel += 0.02 * (double)relaxation->program.row_count;
}

static void keep_solution(struct relaxation *relaxation, const struct box *box, bool solved)
{
    const struct linear_program *program = &relaxation->program;
    memset(relaxation->weights, 0, relaxation->model->count * sizeof(double));
    for (size_t j = 0; j < program->size; j++) {
        double x = program->point[j];
        relaxation->point[j] = span_clamp(box->ranges[j], isfinite(x) ? x : 0);
        if (solved && program->basis[j] >= program->size)
            relaxation->weights[relaxation->cuts[program->basis[j]].source.relation] +=
                fabs(program->duals[j]);
    }
}

double relaxation_minimise(struct relaxation *relaxation, struct box *box)
{
    struct model *model = relaxation->model;
    const struct constraint *objective = model->objective;
    const struct entry *costs = objective ? objective->entries : NULL;
    double level = objective ? -objective->range.lo : HUGE_VAL;
    double value = -HUGE_VAL;
    enum program_end end = PROGRAM_SOLVED;
    build(relaxation, box);
    for (unsigned round = 0; end == PROGRAM_SOLVED && round <= TANGENT_ROUNDS; round++) {
        end = solve(relaxation, box, costs, objective ? objective->count : 0, -1,
                    level + 1e-9 * fabs(level));
        double before = value;
        value = objective ? -constraint_sum(objective, relaxation->program.point) : 0;
        if (end != PROGRAM_SOLVED || round == TANGENT_ROUNDS ||
            value - before < least_progress * (level - value) || !add_tangents(relaxation, box))
            break;
    }
    keep_solution(relaxation, box, end != PROGRAM_INFEASIBLE);
    if (objective && end != PROGRAM_INFEASIBLE)
        apply_duals(
            relaxation, box,
            &(struct cut){.source = {(uint32_t)model->count - 1, false, 1, 0, 0}, objective->range},
            1, NO_QUANTITY);
    return end == PROGRAM_INFEASIBLE || !isfinite(value) ? -HUGE_VAL : value + model->offset;
}

static void note_ends_reached(struct relaxation *relaxation, const struct box *box)
{
    const struct model *model = relaxation->model;
    for (size_t i = 0; i < model->variable_count; i++) {
        uint32_t j = model->variables[i];
        double x = relaxation->program.point[j];
        for (unsigned upper = 0; upper < 2; upper++)
            relaxation->reached[j][upper] |= !is_worthwhile(box->ranges[j], upper, x);
    }
}

void relaxation_tighten(struct relaxation *relaxation, struct box *box)
{
    struct model *model = relaxation->model;
    if (model->objective)
        add_linear(relaxation, model->count - 1);
    memset(relaxation->reached, 0, model->quantities * sizeof *relaxation->reached);
    note_ends_reached(relaxation, box);
    for (size_t turn = 0; turn < 2 * model->variable_count && !box_is_empty(box); turn++) {
        bool upper = turn < model->variable_count;
        uint32_t j = model->variables[upper ? turn : turn - model->variable_count];
        if (!model->nonlinear[j] || relaxation->reached[j][upper])
            continue;
        enum program_end end =
            solve(relaxation, box, &relaxation->program.units[j], 1, upper ? -1 : 1, HUGE_VAL);
        if (end != PROGRAM_SOLVED)
            break;
        note_ends_reached(relaxation, box);
        if (!relaxation->reached[j][upper])
            apply_duals(relaxation, box, relaxation->cuts, 0, j);
    }
    model->fuel += relaxation->program.fuel;
    relaxation->program.fuel = 0;
}
