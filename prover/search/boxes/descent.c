/* Projected Newton steps on an augmented Lagrangian, in coordinates scaled to the box. */
#include "search/boxes/descent.h"

#include <math.h>
#include <string.h>

enum { FUNCTIONS = 1 + MAX_CONSTRAINTS, NEWTON_STEPS = 30, MULTIPLIER_UPDATES = 12 };

struct state {
    struct descent *descent;
    size_t n, functions;
    double *point, width[MAX_AXES];
    double scale[FUNCTIONS], multiplier[FUNCTIONS], penalty, value[FUNCTIONS];
    double merit, gradient[MAX_AXES], hessian[MAX_AXES][MAX_AXES];
    double fuel;
};

/* Aims a little inside the constraints, so that the point is surely feasible. */
static const double clearance = 1e-12;

void descent_prepare(struct descent *descent, struct box_tester *tester, struct arena *arena,
                     const struct arithmetic *fast)
{
    struct box_model *model = &tester->model;
    *descent = (struct descent){.tester = tester};
    for (size_t f = 0; f <= model->problem->constraint_count; f++)
        box_model_jet(model, f, JET_DERIVED);
    struct machine *machine = descent->machine =
        machine_create(model->tape, arena, fast, BASE_PRECISION);
    for (size_t f = 0; f <= model->problem->constraint_count; f++)
        machine_require(machine, &descent->values, model->jets[JET_DERIVED][f]->value);
    for (size_t f = 0; f <= model->problem->constraint_count; f++)
        for (size_t i = 0; i < model->frame.count; i++) {
            machine_require(machine, &descent->derivatives,
                            model->jets[JET_DERIVED][f]->gradient[i]);
            for (size_t j = 0; j <= i; j++)
                machine_require(machine, &descent->derivatives,
                                model->jets[JET_DERIVED][f]->curvature[i][j]);
        }
    if (tester->level)
        machine_fill(machine, tester->level, 0, 0);
}

static void load_points(struct state *s, double points[][MAX_AXES], size_t count)
{
    struct descent *descent = s->descent;
    for (size_t i = 0; i < s->n; i++) {
        double x[ARITH_MAX_LANES];
        for (size_t lane = 0; lane < ARITH_MAX_LANES; lane++)
            x[lane] = points[lane < count ? lane : 0][i];
        machine_load(descent->machine, descent->tester->model.box[i], x, x);
        machine_load(descent->machine, descent->tester->model.middle[i], x, x);
    }
    machine_run(descent->machine, &descent->values);
    s->fuel += 1 + 0.004 * (double)descent->values.count;
}

static double read(const struct state *s, slot from, size_t lane)
{
    struct lanes value;
    machine_read(s->descent->machine, from, &value);
    return value.lo[lane] / 2 + value.hi[lane] / 2;
}

/* The factor of a function's derivatives in the merit's. */
static double pull(const struct state *s, size_t f, double value)
{
    return f ? fmax(0, s->multiplier[f] + s->penalty * (s->scale[f] * value + clearance)) : 1;
}

static double merit_in_lane(struct state *s, size_t lane)
{
    double merit = 0;
    for (size_t f = 0; f < s->functions; f++) {
        double value = s->value[f] =
            read(s, s->descent->tester->model.jets[JET_DERIVED][f]->value, lane);
        if (!isfinite(value))
            return HUGE_VAL;
        merit += f ? pull(s, f, value) * pull(s, f, value) / (2 * s->penalty) : s->scale[0] * value;
    }
    return merit;
}

static void differentiate(struct state *s)
{
    load_points(s, (double(*)[MAX_AXES])s->point, 1);
    machine_run(s->descent->machine, &s->descent->derivatives);
    s->fuel += 1 + 0.004 * (double)s->descent->derivatives.count;
    s->merit = merit_in_lane(s, 0);
    for (size_t i = 0; i < s->n; i++) {
        s->gradient[i] = 0;
        memset(s->hessian[i], 0, s->n * sizeof(double));
    }
    for (size_t f = 0; f < s->functions; f++) {
        const struct jet *jet = s->descent->tester->model.jets[JET_DERIVED][f];
        double factor = pull(s, f, s->value[f]);
        double g[MAX_AXES];
        for (size_t i = 0; factor > 0 && i < s->n; i++) {
            g[i] = s->scale[f] * s->width[i] * read(s, jet->gradient[i], 0);
            s->gradient[i] += factor * g[i];
            for (size_t j = 0; j <= i; j++)
                s->hessian[i][j] += 2 * factor * s->scale[f] * s->width[i] * s->width[j] *
                                        read(s, jet->curvature[i][j], 0) +
                                    (f ? s->penalty * g[i] * g[j] : 0);
        }
    }
}

bool solve_definite(size_t n, double a[][MAX_AXES], double *b)
{
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j <= i; j++) {
            for (size_t k = 0; k < j; k++)
                a[i][j] -= a[i][k] * a[j][k];
            if (i == j && !(a[i][i] > 0))
                return false;
            a[i][j] = i == j ? sqrt(a[i][i]) : a[i][j] / a[j][j];
        }
        for (size_t k = 0; k < i; k++)
            b[i] -= a[i][k] * b[k];
        b[i] /= a[i][i];
    }
    for (size_t i = n; i-- > 0;) {
        for (size_t k = i + 1; k < n; k++)
            b[i] -= a[k][i] * b[k];
        b[i] /= a[i][i];
    }
    return true;
}

static bool newton_direction(const struct state *s, double *step)
{
    const struct axis *axes = s->descent->tester->model.problem->axes;
    bool held[MAX_AXES];
    double size = 0;
    for (size_t i = 0; i < s->n; i++) {
        held[i] = axes[i].variable->integer || !isfinite(s->gradient[i]) ||
                  (s->gradient[i] > 0 ? s->point[i] <= axes[i].low : s->point[i] >= axes[i].high);
        size = held[i] ? size : fmax(size, fabs(s->gradient[i]));
    }
    /* The damping grows until the matrix is definite. */
    double damping = size;
    for (unsigned attempt = 0; size > 0 && attempt < 24; attempt++) {
        double a[MAX_AXES][MAX_AXES];
        for (size_t i = 0; i < s->n; i++) {
            step[i] = held[i] ? 0 : -s->gradient[i];
            for (size_t j = 0; j <= i; j++)
                a[i][j] = (held[i] || held[j] ? 0 : s->hessian[i][j]) + (i == j ? damping : 0);
        }
        if (solve_definite(s->n, a, step))
            return true;
        damping = 8 * damping + 1e-9;
    }
    return false;
}

/* Tries several lengths at once, and keeps the best if it is better. */
static bool line_search(struct state *s, const double *step)
{
    static const double lengths[ARITH_MAX_LANES] = {1, 2, 8, 0.5, 0.2, 0.04, 3e-3, 1e-4};
    const struct axis *axes = s->descent->tester->model.problem->axes;
    size_t lanes = s->descent->machine->arithmetic->lanes;
    double points[ARITH_MAX_LANES][MAX_AXES];
    for (size_t k = 0; k < ARITH_MAX_LANES; k++)
        for (size_t i = 0; i < s->n; i++)
            points[k][i] = fmin(fmax(s->point[i] + lengths[k] * step[i] * s->width[i], axes[i].low),
                                axes[i].high);
    bool improved = false;
    for (size_t k = 0; k < ARITH_MAX_LANES; k++) {
        if (k % lanes == 0)
            load_points(s, points + k, lanes);
        double merit = merit_in_lane(s, k % lanes);
        if (merit < s->merit) {
            s->merit = merit;
            memcpy(s->point, points[k], s->n * sizeof(double));
            improved = true;
        }
    }
    return improved;
}

static void choose_scales(struct state *s)
{
    const struct box_model *model = &s->descent->tester->model;
    for (size_t i = 0; i < s->n; i++)
        s->width[i] = axis_scale(&model->problem->axes[i], s->point[i], s->point[i]);
    differentiate(s);
    for (size_t f = 0; f < s->functions; f++) {
        double size = 0;
        for (size_t i = 0; i < s->n; i++)
            size += fabs(s->width[i] * read(s, model->jets[JET_DERIVED][f]->gradient[i], 0));
        s->scale[f] = size > 1e-100 && size < 1e100 ? 1 / size : 1;
    }
}

double descend(struct descent *descent, double point[MAX_AXES])
{
    const struct box_problem *problem = descent->tester->model.problem;
    struct state s = {.descent = descent,
                      .n = problem->axis_count,
                      .functions = 1 + problem->constraint_count,
                      .penalty = 100};
    s.point = point;
    choose_scales(&s);
    for (unsigned update = 0; update < MULTIPLIER_UPDATES; update++) {
        double step[MAX_AXES];
        differentiate(&s);
        for (unsigned turn = 0;
             turn < NEWTON_STEPS && newton_direction(&s, step) && line_search(&s, step); turn++)
            differentiate(&s);
        double change = 0;
        for (size_t f = 1; f < s.functions; f++) {
            double multiplier = pull(&s, f, s.value[f]);
            change = fmax(change, fabs(multiplier - s.multiplier[f]) / s.penalty);
            s.multiplier[f] = multiplier;
        }
        if (!(change > clearance / 2))
            break;
        s.penalty = fmin(10 * s.penalty, 1e9);
    }
    return s.fuel;
}
