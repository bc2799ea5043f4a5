#include "search/constraints/dual_simplex.h"

#include <math.h>
#include <string.h>

/* As shares: of a row's span, of a violation, and of the terms that a sum has cancelled. */
static const double feasible = 1e-10, negligible = 1e-9, cancelled = 1e-12;
/* Stands for an infinite end. */
static const double far = 1e12;

void program_init(struct linear_program *program, size_t size, size_t most_rows,
                  struct arena *arena)
{
    *program = (struct linear_program){.size = size,
                                       0,
                                       size + most_rows,
                                       ARENA_NEW(arena, struct program_row, size + most_rows),
                                       ARENA_NEW(arena, struct entry, size),
                                       ARENA_NEW(arena, uint32_t, size),
                                       ARENA_NEW(arena, double, size *size)};
    double **vectors[] = {&program->side, &program->point, &program->duals, &program->pivots,
                          &program->sizes};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        *vectors[i] = ARENA_NEW(arena, double, size);
}

static double scale_of(struct span span)
{
    return 1 / (span_width(span) + 1e-4 * span_size(span) + 1e-30);
}

void program_reset(struct linear_program *program, const struct span *ranges)
{
    size_t n = program->row_count = program->size;
    memset(program->inverse, 0, n * n * sizeof(double));
    for (uint32_t j = 0; j < n; j++) {
        struct span range = ranges[j];
        range.lo = isinf(range.lo) ? -far * (1 + lesser(fabs(range.hi), far)) : range.lo;
        range.hi = isinf(range.hi) ? far * (1 + lesser(fabs(range.lo), far)) : range.hi;
        program->units[j] = (struct entry){j, 1};
        program->rows[j] =
            (struct program_row){&program->units[j], 1, range, scale_of(range), true};
        program->basis[j] = j;
        program->side[j] = fabs(range.lo) <= fabs(range.hi) ? 1 : -1;
        program->inverse[j * n + j] = 1;
    }
    program->fuel += 0.0002 * (double)(n * n);
}

bool program_add_row(struct linear_program *program, const struct entry *entries, size_t count,
                     struct span range)
{
    struct span reach = {0, 0};
    for (size_t i = 0; i < count; i++) {
        struct span own = program->rows[entries[i].quantity].range;
        double factor = entries[i].factor;
        reach.lo += factor * (factor > 0 ? own.lo : own.hi);
        reach.hi += factor * (factor > 0 ? own.hi : own.lo);
    }
    if (program->row_count == program->most_rows || !isfinite(span_width(reach)) ||
        (range.lo <= reach.lo && range.hi >= reach.hi))
        return false;
    range.lo = range.lo < reach.lo ? lesser(reach.lo, range.hi) : range.lo;
    range.hi = range.hi > reach.hi ? greater(reach.hi, range.lo) : range.hi;
    program->rows[program->row_count++] =
        (struct program_row){entries, count, range, scale_of(reach), false};
    return true;
}

static double held_at(const struct linear_program *program, size_t k)
{
    struct span range = program->rows[program->basis[k]].range;
    return program->side[k] > 0 ? range.lo : range.hi;
}

static void place_point(struct linear_program *program)
{
    size_t n = program->size;
    double *restrict ends = program->sizes;
    for (size_t k = 0; k < n; k++)
        ends[k] = held_at(program, k);
    for (size_t j = 0; j < n; j++) {
        const double *row = program->inverse + j * n;
        double sums[4] = {0};
        size_t k = 0;
        for (; k + 4 <= n; k += 4)
            for (size_t i = 0; i < 4; i++)
                sums[i] += row[k + i] * ends[k + i];
        for (; k < n; k++)
            sums[0] += row[k] * ends[k];
        program->point[j] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    program->fuel += 0.0004 * (double)(n * n);
}

/* A row's entries in terms of the basis. */
static void express(struct linear_program *program, const struct entry *entries, size_t count,
                    double sign, double *restrict out)
{
    size_t n = program->size;
    double *restrict sizes = program->sizes;
    memset(out, 0, n * sizeof *out);
    memset(sizes, 0, n * sizeof *sizes);
    for (size_t i = 0; i < count; i++) {
        const double *restrict row = program->inverse + entries[i].quantity * n;
        double factor = sign * entries[i].factor;
        for (size_t k = 0; k < n; k++) {
            out[k] += factor * row[k];
            sizes[k] += fabs(factor * row[k]);
        }
    }
    for (size_t k = 0; k < n; k++)
        out[k] = fabs(out[k]) > cancelled * sizes[k] ? out[k] : 0;
    program->fuel += 0.0005 * (double)(n * (count + 2));
}

/* Returns the row that is most violated, or SIZE_MAX, and how far it is below its range. */
static size_t worst_row(struct linear_program *program, double *shortfall)
{
    const double *point = program->point;
    size_t worst = SIZE_MAX;
    double most = 1e-14;
    for (size_t r = 0; r < program->row_count; r++) {
        const struct program_row *row = &program->rows[r];
        double sum = 0;
        for (size_t i = 0; i < row->count; i++)
            sum += row->entries[i].factor * point[row->entries[i].quantity];
        double gap = greater(row->range.lo - sum, sum - row->range.hi);
        if (gap * row->scale <= most || row->in_basis)
            continue;
        double size = 0;
        for (size_t i = 0; i < row->count; i++)
            size += fabs(row->entries[i].factor * point[row->entries[i].quantity]);
        if (gap > feasible * size) {
            most = gap * row->scale;
            worst = r;
            *shortfall = sum < row->range.lo ? gap : -gap;
        }
    }
    program->fuel += 0.004 * (double)program->row_count;
    return worst;
}

static void move_point(struct linear_program *program, size_t k, double step)
{
    for (size_t j = 0; j < program->size; j++)
        program->point[j] += step * program->inverse[j * program->size + k];
}

/* The ratio test, which sends a row to its other end if that is not yet enough. Returns the row of
 * the basis to leave it, or SIZE_MAX if all of them together fall short. */
static size_t leaving_row(struct linear_program *program, double *shortfall)
{
    double least_effect = negligible * *shortfall;
    for (;;) {
        size_t best = SIZE_MAX;
        double best_ratio = HUGE_VAL;
        double best_effect = 0;
        for (size_t k = 0; k < program->size; k++) {
            double pivot = program->side[k] * program->pivots[k];
            if (pivot <= 0)
                continue;
            double effect = pivot * span_width(program->rows[program->basis[k]].range);
            double ratio = greater(program->side[k] * program->duals[k], 0) / pivot;
            if (effect > least_effect && ratio <= best_ratio * (1 + negligible) &&
                (ratio < best_ratio * (1 - negligible) || effect > best_effect)) {
                best = k;
                best_ratio = ratio;
                best_effect = effect;
            }
        }
        program->fuel += 0.003 * (double)program->size;
        if (best == SIZE_MAX || best_effect >= *shortfall - least_effect)
            return best;
        *shortfall -= best_effect;
        move_point(program, best, best_effect / program->pivots[best]);
        program->side[best] = -program->side[best];
    }
}

static void exchange(struct linear_program *program, size_t k, size_t entering, double sign,
                     double shortfall)
{
    size_t n = program->size;
    const double *restrict pivots = program->pivots;
    double inverse = 1 / pivots[k];
    double step = greater(program->duals[k] * inverse, 0);
    for (size_t i = 0; i < n; i++)
        program->duals[i] -= step * pivots[i];
    program->duals[k] = sign * step;
    for (size_t j = 0; j < n; j++) {
        double *restrict row = program->inverse + j * n;
        double factor = row[k] * inverse;
        if (factor == 0)
            continue;
        for (size_t i = 0; i < n; i++) {
            double entry = row[i] - factor * pivots[i];
            row[i] = fabs(entry) > 1e-14 * fabs(row[i]) ? entry : 0;
        }
        row[k] = sign * factor;
        program->point[j] += factor * shortfall;
        program->fuel += 0.0005 * (double)n;
    }
    program->rows[program->basis[k]].in_basis = false;
    program->rows[entering].in_basis = true;
    program->basis[k] = (uint32_t)entering;
    program->side[k] = sign;
}

static double cost_at_point(const struct linear_program *program, const struct entry *costs,
                            size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += costs[i].factor * program->point[costs[i].quantity];
    return sum;
}

enum program_end program_minimise(struct linear_program *program, const struct entry *costs,
                                  size_t count, double sign, double enough, size_t *failed,
                                  double *weight)
{
    express(program, costs, count, sign, program->duals);
    for (size_t k = 0; k < program->size; k++)
        if (program->side[k] * program->duals[k] < 0)
            program->side[k] = -program->side[k];
    place_point(program);
    double largest_move = 0;
    for (size_t turn = 0; turn < 20 + 6 * program->size; turn++) {
        double shortfall = 0;
        bool above = sign * cost_at_point(program, costs, count) > enough;
        size_t entering = above ? SIZE_MAX : worst_row(program, &shortfall);
        /* Long moves leave errors in the point that would swamp short ones. */
        if (largest_move > 1e4 * fabs(shortfall) + 1e2) {
            place_point(program);
            largest_move = 0;
            continue;
        }
        if (entering == SIZE_MAX)
            return above ? PROGRAM_ABOVE : PROGRAM_SOLVED;
        const struct program_row *row = &program->rows[entering];
        *weight = shortfall > 0 ? 1 : -1;
        shortfall = fabs(shortfall);
        largest_move = greater(largest_move, shortfall);
        express(program, row->entries, row->count, *weight, program->pivots);
        size_t leaving = leaving_row(program, &shortfall);
        if (leaving == SIZE_MAX) {
            *failed = entering;
            for (size_t k = 0; k < program->size; k++)
                program->duals[k] = -program->pivots[k];
            return PROGRAM_INFEASIBLE;
        }
        exchange(program, leaving, entering, *weight, shortfall);
    }
    return PROGRAM_UNFINISHED;
}
