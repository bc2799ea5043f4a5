#include "search/constraints/projection.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The square of the sine below which a normal counts as a combination of others. */
static const double dependent = 1e-17;

double dot_product(size_t n, const double *a, const double *b)
{
    double sums[2] = {0, n % 2 ? a[n - 1] * b[n - 1] : 0};
    for (size_t i = 0; i + 1 < n; i += 2) {
        sums[0] += a[i] * b[i];
        sums[1] += a[i + 1] * b[i + 1];
    }
    return sums[0] + sums[1];
}

void add_multiple(size_t n, double *restrict to, double factor, const double *restrict from)
{
    for (size_t i = 0; factor != 0 && i < n; i++)
        to[i] += factor * from[i];
}

void projection_init(struct projection *projection, size_t size, size_t most, struct arena *arena)
{
    *projection = (struct projection){.size = size,
                                      0,
                                      ARENA_NEW(arena, struct halfspace, most),
                                      0,
                                      ARENA_NEW(arena, size_t, size),
                                      ARENA_NEW(arena, double, size *size),
                                      ARENA_NEW(arena, double, size),
                                      ARENA_NEW(arena, double, size)};
    for (size_t i = 0; i < most; i++)
        projection->halfspaces[i].normal = ARENA_NEW(arena, double, size);
}

/* Splits a normal into a combination of the active ones, and a part across them. */
static double decompose(struct projection *p, const double *normal)
{
    size_t n = p->size;
    memcpy(p->across, normal, n * sizeof *normal);
    for (size_t k = 0; k < p->active_count; k++) {
        p->along[k] = dot_product(n, p->dual_basis + k * n, normal);
        add_multiple(n, p->across, -p->along[k], p->halfspaces[p->active[k]].normal);
    }
    p->fuel += 0.0015 * (double)((n + 8) * (p->active_count + 2));
    return p->active_count < n ? dot_product(n, p->across, p->across) : 0;
}

static void activate(struct projection *p, size_t entering, double square)
{
    size_t n = p->size;
    double *last = p->dual_basis + p->active_count * n;
    for (size_t i = 0; i < n; i++)
        last[i] = p->across[i] / square;
    for (size_t k = 0; k < p->active_count; k++)
        add_multiple(n, p->dual_basis + k * n, -p->along[k], last);
    p->active[p->active_count++] = entering;
}

static void release(struct projection *p, size_t leaving)
{
    size_t n = p->size;
    double *own = p->dual_basis + leaving * n;
    double square = dot_product(n, own, own);
    for (size_t k = 0; k < p->active_count; k++)
        if (k != leaving)
            add_multiple(n, p->dual_basis + k * n,
                         -dot_product(n, p->dual_basis + k * n, own) / square, own);
    p->halfspaces[p->active[leaving]].done = false;
    p->halfspaces[p->active[leaving]].multiplier = 0;
    p->active[leaving] = p->active[--p->active_count];
    memmove(own, p->dual_basis + p->active_count * n, n * sizeof *own);
}

static void enforce(struct projection *p, double *point, size_t entering)
{
    struct halfspace *h = &p->halfspaces[entering];
    h->done = true;
    for (;;) {
        double square = decompose(p, h->normal);
        double step = square > dependent
                          ? (h->least - dot_product(p->size, h->normal, point)) / square
                          : HUGE_VAL;
        size_t leaving = SIZE_MAX;
        for (size_t k = 0; k < p->active_count; k++) {
            const struct halfspace *other = &p->halfspaces[p->active[k]];
            if (!other->equation && p->along[k] > 1e-12 && other->multiplier < step * p->along[k]) {
                step = other->multiplier / p->along[k];
                leaving = k;
            }
        }
        if (!isfinite(step))
            return;
        add_multiple(p->size, point, square > dependent ? step : 0, p->across);
        h->multiplier += step;
        for (size_t k = 0; k < p->active_count; k++)
            p->halfspaces[p->active[k]].multiplier -= step * p->along[k];
        if (leaving == SIZE_MAX) {
            activate(p, entering, square);
            return;
        }
        release(p, leaving);
    }
}

void project(struct projection *projection, double *point)
{
    struct halfspace *halfspaces = projection->halfspaces;
    size_t n = projection->size;
    projection->active_count = 0;
    for (size_t i = 0; i < projection->count; i++) {
        halfspaces[i].multiplier = 0;
        halfspaces[i].done = false;
        if (halfspaces[i].equation)
            enforce(projection, point, i);
    }
    for (size_t turn = 0; turn < 2 * projection->count; turn++) {
        size_t worst = SIZE_MAX;
        double most = 1e-13 * sqrt(dot_product(n, point, point));
        for (size_t i = 0; i < projection->count; i++) {
            double gap = halfspaces[i].done
                             ? 0
                             : halfspaces[i].least - dot_product(n, halfspaces[i].normal, point);
            worst = gap > most ? i : worst;
            most = gap > most ? gap : most;
        }
        projection->fuel += 0.0004 * (double)((n + 8) * projection->count);
        if (worst == SIZE_MAX)
            return;
        enforce(projection, point, worst);
    }
}
