/* Writes the unknown as X + (1 - s) I, and minimises s over X, s >= 0, by a primal-dual interior
 * point method: the direction of Helmberg, Kojima and Monteiro, with Mehrotra's corrector. */
#include "search/reduction/semidefinite.h"

#include <math.h>
#include <string.h>

enum { MOST_ITERATIONS = 50, MOST_BACKTRACKS = 60, OPERATIONS_PER_FUEL = 1000 };

static const double first_iterate = 10, final_gap = 1e-13, clearly_negative = -1e-6;

/* Primal, dual slack and dual unknowns, or a direction in those. */
struct iterate {
    double *x, *z, *y;
};

struct solver {
    struct arena *arena;
    size_t *orders, *starts;
    size_t block_count, length, order; /* s is the last block */
    struct matrix_equation *equations;
    size_t equation_count;
    struct iterate at, step;
    double *z_inverse, *residual, *schur, *target, *work[2];
};

/* Overwrites the lower triangle with its factor; false unless it is positive definite. */
static bool cholesky(double *a, size_t n)
{
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j <= i; j++) {
            double sum = a[i * n + j];
            for (size_t k = 0; k < j; k++)
                sum -= a[i * n + k] * a[j * n + k];
            if (i == j && !(sum > 0))
                return false;
            a[i * n + j] = i == j ? sqrt(sum) : sum / a[j * n + j];
        }
    return true;
}

static void cholesky_solve(const double *factor, size_t n, double *v)
{
    for (size_t i = 0; i < n; i++) {
        for (size_t k = 0; k < i; k++)
            v[i] -= factor[i * n + k] * v[k];
        v[i] /= factor[i * n + i];
    }
    for (size_t i = n; i-- > 0;) {
        v[i] /= factor[i * n + i];
        for (size_t k = 0; k < i; k++)
            v[k] -= factor[i * n + k] * v[i];
    }
}

/* Skips the zeros of a. */
static void multiply(const struct solver *s, double *out, const double *a, const double *b)
{
    memset(out, 0, s->length * sizeof *out);
    for (size_t block = 0; block < s->block_count; block++) {
        size_t n = s->orders[block];
        size_t start = s->starts[block];
        for (size_t i = 0; i < n; i++)
            for (size_t k = 0; k < n; k++) {
                double factor = a[start + i * n + k];
                for (size_t j = 0; factor != 0 && j < n; j++)
                    out[start + i * n + j] += factor * b[start + k * n + j];
            }
    }
}

static size_t place(const struct solver *s, size_t block, size_t row, size_t column)
{
    return s->starts[block] + row * s->orders[block] + column;
}

static double left_side(const struct solver *s, size_t equation, const double *x)
{
    const struct matrix_equation *q = &s->equations[equation];
    double sum = 0;
    for (const struct matrix_entry *e = q->entries; e < q->entries + q->count; e++)
        sum += e->value * (x[place(s, e->block, e->row, e->column)] +
                           x[place(s, e->block, e->column, e->row)]);
    return sum / 2;
}

static void add_equation(const struct solver *s, double *out, size_t equation, double weight)
{
    const struct matrix_equation *q = &s->equations[equation];
    for (const struct matrix_entry *e = q->entries; e < q->entries + q->count; e++) {
        out[place(s, e->block, e->row, e->column)] += weight * e->value / 2;
        out[place(s, e->block, e->column, e->row)] += weight * e->value / 2;
    }
}

static void add_identity(const struct solver *s, double *out, double weight)
{
    for (size_t block = 0; block < s->block_count; block++)
        for (size_t i = 0; i < s->orders[block]; i++)
            out[place(s, block, i, i)] += weight;
}

/* Whether a + length*step is positive definite; its factors are left in work[0]. */
static bool stays_definite(struct solver *s, const double *a, const double *step, double length)
{
    for (size_t i = 0; i < s->length; i++)
        s->work[0][i] = a[i] + length * step[i];
    for (size_t block = 0; block < s->block_count; block++)
        if (!cholesky(s->work[0] + s->starts[block], s->orders[block]))
            return false;
    return true;
}

static double step_length(struct solver *s, const double *a, const double *step)
{
    double length = 1;
    for (unsigned i = 0; i < MOST_BACKTRACKS; i++) {
        if (stays_definite(s, a, step, length))
            return 0.95 * length;
        length *= i < 2 ? 0.93 : 0.75;
    }
    return 0;
}

/* Inverts Z, and factors the matrix of the normal equations. */
static bool linearise(struct solver *s)
{
    size_t m = s->equation_count;
    if (!stays_definite(s, s->at.z, s->at.z, 0))
        return false;
    memset(s->z_inverse, 0, s->length * sizeof(double));
    add_identity(s, s->z_inverse, 1);
    for (size_t block = 0; block < s->block_count; block++)
        for (size_t i = 0; i < s->orders[block]; i++)
            cholesky_solve(s->work[0] + s->starts[block], s->orders[block],
                           s->z_inverse + place(s, block, i, 0));
    for (size_t i = 0; i < m; i++) {
        memset(s->work[0], 0, s->length * sizeof(double));
        add_equation(s, s->work[0], i, 1);
        multiply(s, s->work[1], s->work[0], s->z_inverse);
        multiply(s, s->work[0], s->at.x, s->work[1]);
        for (size_t j = 0; j <= i; j++)
            s->schur[i * m + j] = left_side(s, j, s->work[0]);
        s->schur[i * m + i] *= 1 + 1e-15;
    }
    return cholesky(s->schur, m);
}

/* step.x = (target - X step.z)/Z - X, made symmetric. */
static void follow_dual_step(struct solver *s)
{
    multiply(s, s->work[0], s->at.x, s->step.z);
    for (size_t i = 0; i < s->length; i++)
        s->work[0][i] = s->target[i] - s->work[0][i];
    multiply(s, s->work[1], s->work[0], s->z_inverse);
    for (size_t block = 0; block < s->block_count; block++)
        for (size_t i = 0; i < s->orders[block]; i++)
            for (size_t j = 0; j < s->orders[block]; j++) {
                size_t at = place(s, block, i, j);
                s->step.x[at] =
                    (s->work[1][at] + s->work[1][place(s, block, j, i)]) / 2 - s->at.x[at];
            }
}

/* Newton's step towards both feasible sets and X Z = target. */
static void find_step(struct solver *s)
{
    memcpy(s->step.z, s->residual, s->length * sizeof(double));
    follow_dual_step(s);
    for (size_t i = 0; i < s->equation_count; i++)
        s->step.y[i] =
            s->equations[i].total - left_side(s, i, s->at.x) - left_side(s, i, s->step.x);
    cholesky_solve(s->schur, s->equation_count, s->step.y);
    for (size_t i = 0; i < s->equation_count; i++)
        add_equation(s, s->step.z, i, -s->step.y[i]);
    follow_dual_step(s);
}

static double gap_after(const struct solver *s, double primal, double dual)
{
    double gap = 0;
    for (size_t i = 0; i < s->length; i++)
        gap += (s->at.x[i] + primal * s->step.x[i]) * (s->at.z[i] + dual * s->step.z[i]);
    return gap;
}

/* Sets the dual residual, and returns the largest of either kind. */
static double infeasibility(struct solver *s)
{
    double largest = 0;
    for (size_t i = 0; i < s->length; i++)
        s->residual[i] = (i + 1 == s->length) - s->at.z[i];
    for (size_t i = 0; i < s->equation_count; i++) {
        add_equation(s, s->residual, i, -s->at.y[i]);
        largest = fmax(largest, fabs(s->equations[i].total - left_side(s, i, s->at.x)));
    }
    for (size_t i = 0; i < s->length; i++)
        largest = fmax(largest, fabs(s->residual[i]));
    return largest;
}

static bool advance(struct solver *s, double gap)
{
    if (!linearise(s))
        return false;
    memset(s->target, 0, s->length * sizeof(double));
    find_step(s);
    double gain =
        gap_after(s, step_length(s, s->at.x, s->step.x), step_length(s, s->at.z, s->step.z)) / gap;
    multiply(s, s->target, s->step.x, s->step.z);
    for (size_t i = 0; i < s->length; i++)
        s->target[i] = -s->target[i];
    add_identity(s, s->target, fmax(gain * gain, 0.05) * gap / (double)s->order);
    find_step(s);
    double primal = step_length(s, s->at.x, s->step.x);
    double dual = step_length(s, s->at.z, s->step.z);
    for (size_t i = 0; i < s->length; i++) {
        s->at.x[i] += primal * s->step.x[i];
        s->at.z[i] += dual * s->step.z[i];
    }
    for (size_t i = 0; i < s->equation_count; i++)
        s->at.y[i] += dual * s->step.y[i];
    return fmax(primal, dual) > 1e-3;
}

/* The equation in X and s. */
static struct matrix_equation shifted(const struct solver *s, struct matrix_equation q)
{
    struct matrix_entry *entries = ARENA_NEW(s->arena, struct matrix_entry, q.count + 1);
    double trace = 0;
    for (size_t i = 0; i < q.count; i++) {
        entries[i] = q.entries[i];
        trace += entries[i].row == entries[i].column ? entries[i].value : 0;
    }
    entries[q.count] = (struct matrix_entry){s->block_count - 1, 0, 0, -trace};
    return (struct matrix_equation){entries, q.count + 1, q.total - trace};
}

/* Returns the number of operations in an iteration, roughly. */
static double set_up(struct solver *s, const struct semidefinite_program *program)
{
    size_t m = s->equation_count = program->equation_count;
    double operations = pow((double)m, 3) / 6;
    s->block_count = program->block_count + 1;
    s->orders = ARENA_NEW(s->arena, size_t, s->block_count);
    s->starts = ARENA_NEW(s->arena, size_t, s->block_count);
    for (size_t block = 0; block < s->block_count; block++) {
        size_t n = s->orders[block] = block < program->block_count ? program->orders[block] : 1;
        s->starts[block] = s->length;
        s->length += n * n;
        s->order += n;
        operations += (double)((m + 30) * (n * n * (n + 4) + 20));
    }
    s->equations = ARENA_NEW(s->arena, struct matrix_equation, m);
    for (size_t i = 0; i < m; i++) {
        s->equations[i] = shifted(s, program->equations[i]);
        operations += (double)(2 * m * s->equations[i].count);
    }
    double **matrices[] = {&s->at.x,     &s->at.z,   &s->step.x,  &s->step.z, &s->z_inverse,
                           &s->residual, &s->target, &s->work[0], &s->work[1]};
    for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++)
        *matrices[i] = ARENA_NEW(s->arena, double, s->length);
    s->at.y = ARENA_NEW(s->arena, double, m);
    s->step.y = ARENA_NEW(s->arena, double, m);
    s->schur = ARENA_NEW(s->arena, double, m *m);
    add_identity(s, s->at.x, first_iterate);
    add_identity(s, s->at.z, first_iterate);
    return operations;
}

const double *semidefinite_solve(struct search *search, struct arena *arena,
                                 const struct semidefinite_program *program)
{
    struct solver s = {.arena = arena};
    double fuel = set_up(&s, program) / OPERATIONS_PER_FUEL;
    if (fuel * MOST_ITERATIONS / 2 > search->fuel) {
        note_shortage(search, SHORT_OF_FUEL);
        return NULL;
    }
    const double *shift = &s.at.x[s.length - 1];
    for (unsigned i = 0; i < MOST_ITERATIONS; i++) {
        double gap = gap_after(&s, 0, 0);
        bool settled = fmax(gap, 100 * infeasibility(&s)) < fabs(1 - *shift) / 4;
        if (!spend(search, fuel))
            return NULL;
        if (settled || gap < final_gap || !advance(&s, gap))
            break;
    }
    double least = 1 - *shift;
    add_identity(&s, s.at.x, least);
    return least > clearly_negative ? s.at.x : NULL;
}
