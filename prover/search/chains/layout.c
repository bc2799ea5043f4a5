#include "search/chains/layout.h"

#include "checker/exact/piecewise.h"

#include <math.h>
#include <stdlib.h>

/* A density is sampled at distances 2^(k/PER_OCTAVE) on each side of a point. */
enum { PER_OCTAVE = 6, NEAREST = -16, FARTHEST = 44, SIDE = (FARTHEST - NEAREST) * PER_OCTAVE };
enum { SAMPLES = 2 * SIDE + 1, ZOOMS = 4, MOST_OFFSETS = 12, FEW_STATES = 200 };
static const double farthest_state = 0x1p48, same_point = 1e-9, least_gap = 0x1p-40;

static double value_at(const struct layout *l, term t, double x, double y)
{
    arb_t value = {0};
    enclose_naturally(l->modeller, t, (double[]){x, y}, (double[]){x, y}, value);
    return arb_is_finite(value) ? arf_get_d(arb_midref(value), ARF_RND_NEAR) : NAN;
}

static double clipped(const struct layout *l, double x)
{
    return fmax(l->states.lo, fmin(l->states.hi, is_discrete(l->chain) ? round(x) : x));
}

struct profile {
    double at[SAMPLES], mass[SAMPLES];
    double total, peak;
};

static void sample(const struct layout *l, term density, double x, double centre, struct profile *p)
{
    for (int i = 0; i < SAMPLES; i++) {
        double distance = i == SIDE ? 0 : exp2(NEAREST + (double)abs(i - SIDE) / PER_OCTAVE);
        p->at[i] = clipped(l, centre + (i < SIDE ? -distance : distance));
    }
    p->total = 0;
    p->peak = centre;
    double highest = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double width = (p->at[i + (i + 1 < SAMPLES)] - p->at[i - (i > 0)]) / 2;
        double height = width > 0 || i == SIDE ? fmax(0, value_at(l, density, x, p->at[i])) : 0;
        p->total += p->mass[i] =
            height * (i == SIDE && is_discrete(l->chain) ? fmax(width, 0.5) : width);
        p->peak = height > highest ? p->at[i] : p->peak;
        highest = fmax(highest, height);
    }
}

/* Leaves out at most that share on each side. */
static struct span bulk(const struct profile *p, double share)
{
    int ends[] = {0, SAMPLES - 1};
    for (int side = 0; side < 2; side++) {
        int inward = side ? -1 : 1;
        double left = share * p->total;
        for (; ends[0] < ends[1]; ends[side] += inward) {
            left -= p->mass[ends[side]];
            if (left < p->mass[ends[side] + inward])
                break;
        }
    }
    return (struct span){p->at[ends[0]], p->at[ends[1]]};
}

static double spread(const struct profile *p)
{
    struct span middle = bulk(p, 0.2);
    return (middle.hi - middle.lo) / 2;
}

static struct span hull(struct span a, struct span b)
{
    return (struct span){fmin(a.lo, b.lo), fmax(a.hi, b.hi)};
}

static void add_offset(struct layout *l, struct arena *arena, double point)
{
    double offset = point - l->period * floor(point / l->period);
    for (size_t i = 0; i < l->offset_count; i++)
        if (fabs(remainder(offset - l->offsets[i], l->period)) < same_point * l->period)
            return;
    if (isfinite(offset) && l->offset_count < MOST_OFFSETS)
        ARENA_PUSH(arena, l->offsets, l->offset_count, offset);
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Where the term, if it is linear far from x, vanishes in the second variable. */
static double linear_root(const struct layout *l, term t, double x)
{
    double near = value_at(l, t, x, x + 64);
    double root = x + 64 - 64 * near / (value_at(l, t, x, x + 128) - near);
    return fabs(value_at(l, t, x, root)) < same_point ? root : NAN;
}

static double tidied(const struct layout *l, double x, double radius)
{
    return roughly(l->search, simplest_fraction(l->search->terms, x, radius));
}

static void align(struct layout *l, struct arena *arena)
{
    struct terms *terms = l->search->terms;
    struct term_list pieces =
        subterms(l->search, ADD(l->proposal, l->target),
                 COMPARISON_KINDS | TERM_BIT(TERM_ABS) | TERM_BIT(TERM_MIN) | TERM_BIT(TERM_MAX));
    double *points = ARENA_NEW(arena, double, pieces.count + 3);
    size_t count = 0;
    points[count++] =
        l->start.lo == l->start.hi || l->start.hi - l->start.lo < same_point ? l->start.lo : NAN;
    points[count++] = l->states.lo > l->window.lo - 8 * l->stride ? l->states.lo : NAN;
    points[count++] = l->states.hi < l->window.hi + 8 * l->stride ? l->states.hi : NAN;
    for (size_t i = 0; i < pieces.count; i++) {
        term edge = piecewise_switch(terms, pieces.items[i]);
        double root = linear_root(l, edge, 0);
        double next = linear_root(l, edge, 1);
        if (fabs(next - root) < same_point)
            points[count++] = root;
        else if (fabs(next - root - 1) < same_point && fabs(root) > fmax(same_point, l->period))
            l->period = fabs(root);
    }
    l->period = l->period > 0 ? l->period : exp2(ceil(log2(2 * l->spacing)));
    double centre = tidied(l, (l->window.lo + l->window.hi) / 2, l->spacing / 4);
    bool symmetric = false;
    for (int turn = 0; turn < 2 && !symmetric && l->chain->metropolis; turn++) {
        centre = turn ? centre : tidied(l, l->mode, l->spacing / 100);
        centre =
            turn ? tidied(l, (l->window.lo + l->window.hi) / 2, (l->window.hi - l->window.lo) / 8)
                 : centre;
        double left = value_at(l, l->target, 0, centre - 0.7 * l->spacing);
        symmetric =
            fabs(left - value_at(l, l->target, 0, centre + 0.7 * l->spacing)) <= same_point * left;
    }
    l->curved =
        l->chain->metropolis && !symmetric && l->states.lo < l->mode && l->mode < l->states.hi;
    l->spacing /= l->curved ? 4 : 1;
    add_offset(l, arena, symmetric ? centre : 0);
    for (size_t i = 0; i < count; i++) {
        add_offset(l, arena, points[i]);
        add_offset(l, arena, symmetric ? 2 * centre - points[i] : NAN);
    }
    qsort(l->offsets, l->offset_count, sizeof *l->offsets, by_size);
}

static double inner_end(struct search *search, struct arena *arena, term end, bool upper)
{
    struct span span = span_of(region_create(search->terms, arena), end);
    return upper ? term_is_infinite(end) ? farthest_state : fmin(span.lo, farthest_state)
           : term_is_infinite(end) ? -farthest_state
                                   : fmax(span.hi, -farthest_state);
}

static double inside_end(const struct layout *l, int side, double distance)
{
    return side ? l->states.hi - distance : l->states.lo + distance;
}

static bool is_bounded_at_end(const struct layout *l, int side)
{
    double end = inside_end(l, side, 0);
    double near = inside_end(l, side, l->spacing / 1024);
    double lo[] = {fmin(end, near), l->mode};
    double hi[] = {fmax(end, near), l->mode};
    for (int turn = 0; turn < 4; turn++) {
        arb_t value = {0};
        int x = turn == 1;
        int y = turn == 2;
        enclose_naturally(l->modeller, turn == 3 ? l->target : l->move, (double[]){lo[x], lo[y]},
                          (double[]){hi[x], hi[y]}, value);
        if (!arb_is_finite(value))
            return false;
    }
    return true;
}

/* The cells stop short of such an end, where little of the target is left. */
static void set_gaps(struct layout *l, double tail)
{
    for (int side = 0; side < 2; side++) {
        double end = inside_end(l, side, 0);
        if (fabs(end) >= farthest_state || is_bounded_at_end(l, side))
            continue;
        double gap = exp2(floor(log2(l->spacing / 2)));
        while (gap > least_gap &&
               (gap > fabs((side ? l->start.hi : l->start.lo) - end) ||
                !(gap * value_at(l, l->target, 0, inside_end(l, side, gap)) < tail * l->mass)))
            gap /= 2;
        l->gap[side] = gap;
    }
}

bool layout_start(struct layout *l, struct search *search, struct arena *arena,
                  const struct chain *chain, struct span start, double tail)
{
    *l = (struct layout){search, chain, modeller_create(search->terms, arena, is_discrete(chain)),
                         .start = start,
                         .states = {inner_end(search, arena, chain->states->arg[0], false),
                                    inner_end(search, arena, chain->states->arg[1], true)}};
    l->target = in_variables(l->modeller, chain, chain->target);
    l->proposal = in_variables(l->modeller, chain, chain->proposal);
    l->move = in_variables(l->modeller, chain, chain->move);
    if (!(l->states.lo <= start.lo && start.hi <= l->states.hi))
        return false;
    struct profile *p = ARENA_NEW(arena, struct profile, 1);
    p->peak = start.lo;
    for (int zoom = 0; zoom < ZOOMS && (!zoom || p->peak != l->mode); zoom++)
        sample(l, l->target, 0, l->mode = p->peak, p);
    l->mass = p->total;
    if (!(l->mass > 0) || !isfinite(l->mass))
        return false;
    l->window = hull(bulk(p, tail), start);
    l->spacing = fmin(spread(p), l->mass / value_at(l, l->target, 0, l->mode) / 2);
    l->spacing = l->spacing > 0 ? l->spacing : spread(p);
    sample(l, l->proposal, l->mode, l->mode, p);
    l->stride = p->total > 0 && spread(p) > 0 ? spread(p) : l->spacing;
    l->spacing = fmin(l->spacing, l->stride);
    for (int side = 0; side < 2; side++) {
        double x = side ? start.hi : start.lo;
        sample(l, l->move, x, x, p);
        l->window = p->total > 0 ? hull(l->window, bulk(p, tail)) : l->window;
    }
    if (is_discrete(chain)) {
        l->stride = fmax(l->stride, 1);
        l->window = l->states.hi - l->states.lo < FEW_STATES ? l->states : l->window;
        return true;
    }
    l->window =
        (struct span){clipped(l, l->window.lo - l->stride), clipped(l, l->window.hi + l->stride)};
    if (!(l->spacing > 0))
        return false;
    align(l, arena);
    set_gaps(l, tail);
    return true;
}

double layout_visits(const struct layout *l, double x, double steps)
{
    double off_the_way =
        fmax(0, fmax(fmin(l->start.lo, l->mode) - x, x - fmax(l->start.hi, l->mode))) / l->stride;
    return fmax(0, steps * value_at(l, l->target, 0, x) / l->mass) + exp(-off_the_way) / l->stride;
}

void layout_widen(struct layout *l, bool upper)
{
    double more = fmax(2 * l->stride, (l->window.hi - l->window.lo) / 6);
    double *end = upper ? &l->window.hi : &l->window.lo;
    *end = clipped(l, *end + (upper ? more : -more));
    l->gap[upper] /= l->gap[upper] > least_gap ? 8 : 1;
}

static void add_edge(const struct layout *l, struct arena *arena, double **edges, size_t *count,
                     double edge)
{
    double room = same_point * l->period;
    edge = edge < l->states.lo + room   ? l->states.lo
           : edge > l->states.hi - room ? l->states.hi
                                        : edge;
    if (*count && edge <= l->window.lo)
        **edges = edge;
    else if (!*count || ((*edges)[*count - 1] < l->window.hi && (*edges)[*count - 1] < edge))
        ARENA_PUSH(arena, *edges, *count, edge);
}

/* So far out that general methods easily bound what is proposed beyond. */
static void set_outer_ends(const struct layout *l, struct arena *arena, struct mesh *mesh)
{
    struct profile *p = ARENA_NEW(arena, struct profile, 1);
    struct span cells = {mesh->edges[0], mesh->edges[mesh->count]};
    struct span reach = cells;
    for (int side = 0; side < 2; side++) {
        double x = side ? cells.hi - is_discrete(l->chain) : cells.lo;
        sample(l, l->proposal, x, x, p);
        reach = p->total > 0 ? hull(reach, bulk(p, mesh->leak / 1000)) : reach;
    }
    double room = exp2(ceil(log2(2 * (reach.hi - reach.lo + 1))));
    mesh->outer[0] = clipped(l, floor(reach.lo - room));
    mesh->outer[1] = clipped(l, ceil(reach.hi + room)) + is_discrete(l->chain);
    for (int side = 0; side < 2; side++)
        if (l->gap[side] > 0 && mesh->outer[side] == inside_end(l, side, 0))
            mesh->outer[side] = inside_end(
                l, side, fmin(l->gap[side] / 4096, exp2(floor(log2(mesh->leak * l->stride / 8)))));
}

/* In place of a cell at a singular end, ever narrower ones up to the gap. */
static void grade_end(const struct layout *l, struct arena *arena, double **edges, size_t *count,
                      int side)
{
    size_t last = side ? *count - 1 : 0;
    if (*count < 3 || !(l->gap[side] > 0) || (*edges)[last] != inside_end(l, side, 0))
        return;
    double width = fabs((*edges)[side ? last - 1 : 1] - (*edges)[last]);
    (*edges)[last] = inside_end(l, side, fmin(l->gap[side], width / 2));
    for (int k = 1; ldexp(l->gap[side], k) < 0.75 * width; k++)
        ARENA_PUSH(arena, *edges, *count, inside_end(l, side, ldexp(l->gap[side], k)));
    qsort(*edges, *count, sizeof **edges, by_size);
}

bool layout_mesh(const struct layout *l, struct arena *arena, struct mesh *mesh)
{
    bool integer = is_discrete(l->chain);
    double length = l->window.hi - l->window.lo;
    if (!(length / (integer ? 1 : fmin(l->spacing, l->period)) < MAX_CELLS) ||
        (!integer && l->period / l->spacing > MAX_CELLS))
        return false;
    double *edges = NULL;
    size_t count = 0;
    for (long i = 0; integer && i <= (long)length + 1; i++)
        ARENA_PUSH(arena, edges, count, l->window.lo + (double)i);
    for (long turn = -1; !integer && turn <= (long)(length / l->period) + 2; turn++)
        for (size_t i = 0; i < l->offset_count; i++) {
            double from =
                (floor(l->window.lo / l->period) + (double)turn) * l->period + l->offsets[i];
            double gap = (i + 1 < l->offset_count ? l->offsets[i + 1] : l->offsets[0] + l->period) -
                         l->offsets[i];
            long parts = (long)exp2(fmax(0, ceil(log2(gap / l->spacing) - 0.4)));
            for (long k = 0; k < parts; k++)
                add_edge(l, arena, &edges, &count, from + gap * (double)k / (double)parts);
        }
    for (int side = 0; side < 2; side++)
        grade_end(l, arena, &edges, &count, side);
    if (count < 2 || count > MAX_CELLS)
        return false;
    mesh->count = (long)count - 1;
    mesh->edges = edges;
    mesh->start[0] = l->start.lo;
    mesh->start[1] = l->start.hi;
    set_outer_ends(l, arena, mesh);
    return true;
}
