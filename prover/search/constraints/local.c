#include "search/constraints/local.h"

#include <math.h>
#include <string.h>

enum { RESTORING_STEPS = 25, DESCENT_STEPS = 60 };

/* Of a row's size: the violation that is put down to rounding. */
static const double rounding = 4e-15, acceptable = 1e-13;

static bool is_row(const struct model *model, const struct constraint *c)
{
    return c->defined == NO_QUANTITY && c != model->objective &&
           (c->count != 1 ||
            model->lifting.quantities[c->entries[0].quantity]->kind != TERM_VARIABLE);
}

static bool is_equation(const struct constraint *c)
{
    return isfinite(c->range.hi);
}

void local_search_init(struct local_search *local, struct model *model)
{
    struct arena *arena = model->arena;
    size_t n = model->variable_count;
    *local = (struct local_search){model, n,
                                   .rows = ARENA_NEW(arena, struct local_row, model->count + 1)};
    for (unsigned turn = 0; turn < 2; turn++)
        for (size_t k = 0; k < model->count; k++)
            if (is_row(model, &model->constraints[k]) &&
                is_equation(&model->constraints[k]) == !turn)
                local->rows[local->row_count++].constraint = &model->constraints[k];
    local->rows[local->row_count].constraint = model->objective;
    for (size_t r = 0; r <= local->row_count; r++)
        local->rows[r].gradient = ARENA_NEW(arena, double, n);
    local->bounds =
        memcpy(ARENA_NEW(arena, struct span, n), model->stated, n * sizeof(struct span));
    double **vectors[] = {&local->scales, &local->direction, &local->step, &local->trial,
                          &local->former_slope};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        *vectors[i] = ARENA_NEW(arena, double, n);
    local->values = ARENA_NEW(arena, double, model->quantities);
    local->gradients = ARENA_NEW(arena, double, model->quantities *n);
    local->metric = ARENA_NEW(arena, double, n *n);
    projection_init(&local->projection, n, local->row_count + 2 * n, arena);
}

static bool evaluate(struct local_search *local, const double *point, bool with_gradients)
{
    struct model *model = local->model;
    size_t n = local->size;
    for (size_t i = 0; i < n; i++)
        local->values[model->variables[i]] = point[i];
    if (!model_evaluate(model, local->values, with_gradients ? local->gradients : NULL))
        return false;
    for (struct local_row *row = local->rows; row <= local->rows + local->row_count; row++) {
        const struct constraint *c = row->constraint;
        row->sum = c ? constraint_sum(c, local->values) : 0;
        if (!c || !with_gradients)
            continue;
        memset(row->gradient, 0, n * sizeof(double));
        row->size = 1e-9;
        for (const struct entry *e = c->entries; e < c->entries + c->count; e++) {
            add_multiple(n, row->gradient, e->factor, local->gradients + e->quantity * n);
            row->size += fabs(e->factor * local->values[e->quantity]);
        }
        for (size_t i = 0; i < n; i++)
            row->size += fabs(row->gradient[i]) * local->scales[i];
        model->fuel += 0.001 * (double)((n + 8) * (c->count + 2));
    }
    return true;
}

bool local_search_look(struct local_search *local, const double *point)
{
    size_t n = local->size;
    memset(local->metric, 0, n * n * sizeof(double));
    for (size_t i = 0; i < n; i++) {
        local->scales[i] =
            greater(fabs(point[i]), lesser(0.1, span_width(local->model->stated[i])));
        local->metric[i * n + i] = span_width(local->bounds[i]) > 0 ? local->scales[i] : 0;
    }
    return evaluate(local, point, true);
}

/* How far the row is below its aim; negative if it is above, or has room. */
static double shortfall(const struct local_row *row)
{
    return row->constraint->range.lo + row->clearance * row->size - row->sum;
}

static double violation(const struct local_row *row)
{
    return is_equation(row->constraint) ? fabs(shortfall(row)) : greater(shortfall(row), 0);
}

static double worst_violation(const struct local_search *local)
{
    double worst = 0;
    for (size_t r = 0; r < local->row_count; r++)
        worst = greater(worst, violation(&local->rows[r]) / local->rows[r].size);
    return worst;
}

/* A gradient in the projection's coordinates. */
static void transform(struct local_search *local, const double *gradient, double *out)
{
    size_t n = local->size;
    memset(out, 0, n * sizeof *out);
    for (size_t i = 0; i < n; i++)
        add_multiple(n, out, gradient[i], local->metric + i * n);
    local->model->fuel += 0.0002 * (double)(n * (n + 8));
}

/* Scales the next halfspace, whose normal is set, and returns the length that this had. */
static double add_halfspace(struct projection *projection, double sign, double least, bool equation)
{
    struct halfspace *h = &projection->halfspaces[projection->count++];
    double length = sqrt(dot_product(projection->size, h->normal, h->normal));
    double factor = length > 1e-150 && isfinite(length) ? 1 / length : 0;
    for (size_t i = 0; i < projection->size; i++)
        h->normal[i] = factor > 0 ? h->normal[i] * sign * factor : 0;
    h->least = least * factor;
    h->equation = equation;
    return factor > 0 ? length : HUGE_VAL;
}

/* The step nearest to `direction` that meets the linearised constraints. */
static void find_step(struct local_search *local, const double *point)
{
    size_t n = local->size;
    struct projection *projection = &local->projection;
    projection->count = 0;
    for (struct local_row *row = local->rows; row < local->rows + local->row_count; row++) {
        transform(local, row->gradient, projection->halfspaces[projection->count].normal);
        row->length = add_halfspace(projection, 1, shortfall(row), is_equation(row->constraint));
    }
    for (size_t turn = 0; turn < 2 * n; turn++) {
        size_t i = turn / 2;
        double room = turn % 2 ? local->bounds[i].hi - point[i] : point[i] - local->bounds[i].lo;
        if (room > 1e5 * local->scales[i])
            continue;
        memcpy(projection->halfspaces[projection->count].normal, local->metric + i * n,
               n * sizeof(double));
        add_halfspace(projection, turn % 2 ? -1 : 1, -room, false);
    }
    project(projection, local->direction);
    for (size_t i = 0; i < n; i++)
        local->step[i] = dot_product(n, local->metric + i * n, local->direction);
    local->model->fuel += projection->fuel + 0.003 * (double)(n * n);
    projection->fuel = 0;
}

static double merit(const struct local_search *local, double objective_weight)
{
    double sum = -objective_weight * local->rows[local->row_count].sum;
    for (size_t r = 0; r < local->row_count; r++)
        sum += local->rows[r].penalty * violation(&local->rows[r]);
    return sum;
}

/* Takes as much of the step as lowers the merit, and returns that share, or 0. */
static double take_step(struct local_search *local, double *point, double objective_weight)
{
    double before = merit(local, objective_weight);
    static const double shares[] = {1, 0.4, 0.16, 0.024, 3.6e-3, 5.4e-4, 8e-5, 1.2e-5};
    for (size_t turn = 0; turn < sizeof shares / sizeof *shares; turn++) {
        double share = shares[turn];
        for (size_t i = 0; i < local->size; i++) {
            struct span bounds = local->bounds[i];
            double x = span_clamp(bounds, point[i] + share * local->step[i]);
            double near = 1e-15 * local->scales[i];
            local->trial[i] = x - bounds.lo < near   ? bounds.lo
                              : bounds.hi - x < near ? bounds.hi
                                                     : x;
        }
        if (evaluate(local, local->trial, false) && merit(local, objective_weight) < before) {
            memcpy(point, local->trial, local->size * sizeof *point);
            return share;
        }
    }
    return 0;
}

bool local_restore(struct local_search *local, double *point)
{
    for (size_t i = 0; i < local->size; i++)
        point[i] = span_clamp(local->bounds[i], point[i]);
    double earlier = HUGE_VAL;
    for (unsigned turn = 0; local_search_look(local, point); turn++) {
        double worst = worst_violation(local);
        if (worst <= rounding || turn == RESTORING_STEPS ||
            (turn % 4 == 0 && worst > 0.8 * earlier))
            return worst <= acceptable;
        earlier = turn % 4 ? earlier : worst;
        for (size_t r = 0; r < local->row_count; r++)
            local->rows[r].penalty = 1 / local->rows[r].size;
        memset(local->direction, 0, local->size * sizeof(double));
        find_step(local, point);
        if (take_step(local, point, 0) == 0)
            return worst <= acceptable && evaluate(local, point, false);
    }
    return false;
}

/* The Lagrangian's gradient, with the last projection's multipliers. */
static void lagrangian_slope(struct local_search *local, double weight, double *out)
{
    size_t n = local->size;
    memset(local->trial, 0, n * sizeof(double));
    add_multiple(n, local->trial, -weight, local->rows[local->row_count].gradient);
    for (size_t r = 0; r < local->row_count; r++)
        add_multiple(n, local->trial,
                     -local->projection.halfspaces[r].multiplier / local->rows[r].length,
                     local->rows[r].gradient);
    transform(local, local->trial, out);
}

/* Powell's damped BFGS update, of a factor of the inverse Hessian. */
static void update_metric(struct local_search *local, double weight, double share)
{
    size_t n = local->size;
    double *u = local->direction;
    double *y = local->projection.across;
    lagrangian_slope(local, weight, y);
    add_multiple(n, y, -1, local->former_slope);
    double uu = share * share * dot_product(n, u, u);
    double uy = share * dot_product(n, u, y);
    if (!(uu > 1e-26) || !isfinite(uy))
        return;
    double kept = uy < 0.2 * uu ? 0.8 * uu / (uu - uy) : 1;
    uy = kept * uy + (1 - kept) * uu;
    for (size_t i = 0; i < n; i++)
        y[i] = share * u[i] / sqrt(uy * uu) - (kept * y[i] + (1 - kept) * share * u[i]) / uy;
    for (size_t i = 0; i < n; i++)
        add_multiple(n, local->metric + i * n, share * local->step[i], y);
}

static void descend_from(struct local_search *local, double *point)
{
    size_t n = local->size;
    const struct local_row *objective = &local->rows[local->row_count];
    transform(local, objective->gradient, local->direction);
    double weight = 1 / sqrt(dot_product(n, local->direction, local->direction));
    for (size_t r = 0; r < local->row_count; r++)
        local->rows[r].penalty = 0;
    for (unsigned turn = 0; isfinite(weight) && turn < DESCENT_STEPS; turn++) {
        transform(local, objective->gradient, local->direction);
        for (size_t i = 0; i < n; i++)
            local->direction[i] *= weight;
        find_step(local, point);
        for (size_t r = 0; r < local->row_count; r++) {
            struct local_row *row = &local->rows[r];
            double needed = 1.5 * fabs(local->projection.halfspaces[r].multiplier) / row->length;
            row->penalty = greater(needed, (row->penalty + needed) / 2);
        }
        double hoped = fabs(dot_product(n, objective->gradient, local->step));
        if (hoped < 1e-13 * objective->size && worst_violation(local) < 1e-9)
            return;
        lagrangian_slope(local, weight, local->former_slope);
        double share = take_step(local, point, weight);
        if (share == 0 || !evaluate(local, point, true))
            return;
        update_metric(local, weight, share);
    }
}

double local_minimise(struct local_search *local, double *point)
{
    const struct local_row *objective = &local->rows[local->row_count];
    if (!local_restore(local, point))
        return HUGE_VAL;
    if (!objective->constraint)
        return -HUGE_VAL;
    double value = -objective->sum;
    double feasible[local->size];
    memcpy(feasible, point, sizeof feasible);
    if (local_search_look(local, point))
        descend_from(local, point);
    if (local_restore(local, point) && -objective->sum < value)
        value = -objective->sum;
    else
        memcpy(point, feasible, sizeof feasible);
    return value + local->model->offset;
}
