#include "search/chains/distances.h"

#include "search/chains/layout.h"
#include "search/engine/trace.h"

#include <math.h>

enum {
    MOST_PASSES = 14,
    FIRST_WIDTH = 5,
    CURVED_WIDTH = 4,
    FIRST_CARE = 8,
    WIDEST = 9,
    LONGEST_RUN = 200000,
    FIRST_STEPS = 30,
    PASS_FUEL = 20000
};
/* In products of balls, of which a second has some 30 million. */
static const double most_work = 3e9;

/* One pass of a chain over a mesh, and what it teaches the next. */
struct pass {
    struct mesh mesh;
    term mass[2];
    long early, late, steps; /* the first two as `evolve` takes them */
    struct span distance;    /* from below at `late`, and from above at `early` */
    bool mixed;
    double error, lost[2], of_models, work;
    double nearest; /* about how near a distance came to that of a mixing time */
    double *visits; /* the weight that each cell's errors have had */
};

/* What is kept of a head from one accuracy to the next. */
struct follower {
    struct layout layout;
    term head;
    struct span steps; /* of a distance */
    double eps;        /* of a mixing time */
    long width;
    double care;          /* how far the tolerances lie below their shares of the error */
    double before_degree; /* the error before the degree last rose, or 0 */
    struct pass pass;     /* the last */
    int bits;
    bool exhausted;
    struct proved_bounds bounds;
};

static double visits_at(const struct pass *last, double x, double width)
{
    long i = 0;
    while (i + 1 < last->mesh.count && last->mesh.edges[i + 1] <= x)
        i++;
    return last->visits[i] * width / (last->mesh.edges[i + 1] - last->mesh.edges[i]);
}

static double power_of_two_below(double x)
{
    return exp2(floor(log2(fmax(x, 0x1p-60))));
}

/* Cells that the chain seldom visits may be modelled roughly. */
static void set_tolerances(const struct follower *f, struct arena *arena, double allowed,
                           struct mesh *mesh)
{
    const struct pass *last = &f->pass;
    double steps = last->visits ? (double)last->steps + 1 : FIRST_STEPS;
    double *visits = mesh->tolerances = ARENA_NEW(arena, double, (size_t)mesh->count + 1);
    double roots = 0;
    for (long i = 0; i < mesh->count; i++) {
        double width = mesh->edges[i + 1] - mesh->edges[i];
        visits[i] = last->visits
                        ? visits_at(last, mesh->edges[i] + width / 2, width)
                        : layout_visits(&f->layout, mesh->edges[i] + width / 2, steps) * width;
        roots += sqrt(visits[i]);
    }
    for (long i = 0; i < mesh->count; i++)
        mesh->tolerances[i] = power_of_two_below(
            is_discrete(f->layout.chain)
                ? allowed / steps / 1000
                : fmin(1e-3, allowed / (f->care * roots * sqrt(visits[i]) + 1e-300)));
    mesh->tolerances[mesh->count] =
        power_of_two_below(fmax(allowed / 200, (mesh->start[1] - mesh->start[0]) /
                                                   f->layout.stride / (double)mesh->count / 4));
}

/* Whether the pass has seen enough. */
static bool observe(const struct follower *f, struct evolution *e, struct pass *pass)
{
    double n = (double)e->steps;
    bool timed = f->head->kind == TERM_MIXING_TIME;
    double error = mag_get_d(e->error);
    if (!timed && n < f->steps.lo && e->steps % 16)
        return false;
    struct span now;
    evolution_distance(e, &now.lo, &now.hi);
    pass->nearest = fmin(pass->nearest, fabs(now.lo / 2 + now.hi / 2 - f->eps));
    bool faded = now.lo == 0 && e->steps; /* further steps only add to the error */
    if (timed ? now.lo > f->eps : n == f->steps.hi) {
        pass->late = e->steps;
        pass->distance.lo = now.lo;
    }
    if (timed || (n <= f->steps.lo && now.hi <= pass->distance.hi)) {
        pass->early = e->steps;
        pass->distance.hi = now.hi;
    }
    pass->mixed = !timed || now.hi <= f->eps;
    if (timed)
        return pass->mixed || faded || error > 2 * f->eps;
    return faded || n >= (f->steps.hi < LONGEST_RUN ? f->steps.hi : f->steps.lo);
}

static void run_pass(const struct follower *f, struct pass *pass)
{
    struct search *search = f->layout.search;
    struct arena scratch = {0};
    const struct mesh *mesh = &pass->mesh;
    struct evolution *e =
        chain_evolution(search->terms, &scratch, f->layout.chain, mesh, pass->mass);
    pass->visits = ARENA_NEW(search->arena, double, (size_t)mesh->count + 1);
    pass->distance = (struct span){0, 1};
    pass->late = -1;
    pass->nearest = 1;
    while (!observe(f, e, pass) && e->steps < LONGEST_RUN && mag_get_d(e->error) < 2 &&
           (double)e->modeller->work < most_work && !terms_stopped(search->terms)) {
        for (long i = 0; i < (mesh->count + 1) * mesh->width; i++)
            pass->visits[i / mesh->width] += fabs(arf_get_d(arb_midref(e->law + i), ARF_RND_NEAR));
        evolution_step(e);
    }
    for (long i = 0; i <= mesh->count; i++)
        for (int side = 0; side < 2; side++)
            pass->lost[side] += pass->visits[i] * mag_get_d(e->rows[i].lost + side);
    for (long i = 0; i <= mesh->count; i++)
        pass->of_models += pass->visits[i] * mag_get_d(e->rows[i].of_models) / 2;
    pass->steps = e->steps;
    pass->error = mag_get_d(e->error) / 2 + mag_get_d(e->target_error);
    pass->work = (double)e->modeller->work;
    arena_clear(&scratch);
}

static bool bound_mass(const struct follower *f, double allowed, term mass[2])
{
    struct search *search = f->layout.search;
    struct terms *terms = search->terms;
    const struct chain *chain = f->layout.chain;
    term tolerance = round_double(terms, f->layout.mass * allowed / 100, 1, MPFR_RNDD);
    struct proved_bounds b =
        tolerance ? bound_term(search, region_create(terms, search->arena),
                               over_states(terms, chain, TERM_INTEGRAL, chain->target), tolerance)
                  : (struct proved_bounds){0};
    mass[0] = b.lo;
    mass[1] = b.hi;
    return b.lo && literal_sign(b.lo) > 0 && literal_sign(b.hi) > 0;
}

static bool is_settled(const struct follower *f)
{
    return f->head->kind == TERM_MIXING_TIME && f->pass.mixed && f->pass.early == f->pass.late + 1;
}

static void trace_pass(struct search *search, const struct pass *pass)
{
    const struct mesh *mesh = &pass->mesh;
    const char *name = arena_format(search->arena,
                                    "%ld steps on %ld cells of degree %ld from %g to %g, with an "
                                    "error of %.2g, %.2g at the ends and %.2g in the models",
                                    pass->steps, mesh->count, mesh->width - 1, mesh->edges[0],
                                    mesh->edges[mesh->count], pass->error,
                                    pass->lost[0] + pass->lost[1], pass->of_models);
    trace_strategy(search, name);
    trace_result(search, name, (struct result){.kind = pass->mixed ? RESULT_PROVED : RESULT_STUCK},
                 pass->work / 30);
}

/* A higher degree serves a kernel that is smooth off the diagonals, and finer cells any other. */
static void refine(struct follower *f, double excess, double allowed)
{
    struct layout *layout = &f->layout;
    layout->curved |= f->before_degree > 0 && excess * allowed > f->before_degree / 4;
    bool finer =
        layout->curved || f->width == WIDEST || (f->width >= 7 && excess > 10) || excess > 300;
    f->before_degree = finer ? 0 : excess * allowed;
    layout->spacing /= finer ? 2 : 1;
    f->width = layout->curved ? CURVED_WIDTH
               : finer        ? f->width
                              : f->width + (excess > 4 && f->width + 1 < WIDEST ? 2 : 1);
}

/* Widens the window while mass leaves it, and else refines the cells. */
static bool reach_accuracy(struct follower *f, double allowed)
{
    struct layout *layout = &f->layout;
    struct search *search = layout->search;
    bool integer = is_discrete(layout->chain);
    /* The width of a range of starts causes an error that no mesh lowers. */
    double floor = 40 * (layout->start.hi - layout->start.lo) / layout->stride;
    for (int turn = 0; turn < MOST_PASSES && spend(search, PASS_FUEL); turn++) {
        const struct pass *last = &f->pass;
        if (last->visits && (is_settled(f) || last->error <= fmax(allowed, floor)))
            return last->error <= allowed;
        /* The middle of a distance's bounds is far closer than they are, and tells what it takes.
         */
        double needed = 0.8 * last->nearest;
        double wanted = last->visits && last->mixed && f->head->kind == TERM_MIXING_TIME
                            ? fmax(allowed, fmin(needed, 0.7 * last->error))
                            : allowed;
        for (int side = 0; side < 2; side++)
            if (last->lost[side] > wanted / 6)
                layout_widen(layout, side);
        double excess = (last->error - last->lost[0] - last->lost[1] - last->of_models) / wanted;
        f->care *= turn && last->of_models > wanted / 2 ? fmin(8, 3 * last->of_models / wanted) : 1;
        if (!integer && excess > 0.45)
            refine(f, excess, wanted);
        double steps = last->visits ? (double)last->steps + 1 : FIRST_STEPS;
        struct pass pass = {.mesh = {.width = integer ? 1 : f->width,
                                     .leak = power_of_two_below(wanted / steps / 200)}};
        if (last->work > most_work / 2 || !layout_mesh(layout, search->arena, &pass.mesh) ||
            !bound_mass(f, wanted, pass.mass))
            return false;
        set_tolerances(f, search->arena, wanted, &pass.mesh);
        run_pass(f, &pass);
        trace_pass(search, &pass);
        f->pass = pass;
        if (isinf(pass.error)) /* some density has no bound, and no mesh mends that */
            return false;
    }
    return false;
}

static struct proved_bounds proved_by_pass(const struct follower *f, struct region *region)
{
    struct search *search = f->layout.search;
    struct terms *terms = search->terms;
    const struct pass *pass = &f->pass;
    const struct mesh *mesh = &pass->mesh;
    struct proved_bounds b = {NUMBER(pass->late + 1), NUMBER(pass->early), NULL};
    if (!pass->visits || !pass->mixed)
        return (struct proved_bounds){0};
    if (f->head->kind == TERM_DISTANCE) {
        /* Another version of Arb may round otherwise. */
        double room = fmin(pass->error, 1) / 50 + 1e-15;
        long digits = 2 + (long)ceil(fmax(0, log10((pass->distance.hi + room) / room)));
        b.lo = pass->distance.lo > room
                   ? round_double(terms, pass->distance.lo - room, digits, MPFR_RNDD)
                   : terms->zero;
        b.hi = round_double(terms, pass->distance.hi + room, digits, MPFR_RNDU);
    }
    size_t count = EVOLVE_CELLS + 2 * (size_t)mesh->count + 2;
    term *arg = ARENA_NEW(search->arena, term, count);
    arg[EVOLVE_EARLY] = NUMBER(pass->early);
    arg[EVOLVE_LATE] = NUMBER(pass->late < 0 ? 0 : pass->late);
    arg[EVOLVE_WIDTH] = NUMBER(mesh->width);
    arg[EVOLVE_LEAST_MASS] = pass->mass[0];
    arg[EVOLVE_MOST_MASS] = pass->mass[1];
    arg[EVOLVE_LEAK] = exact_double(terms, mesh->leak);
    for (int side = 0; side < 2; side++)
        arg[EVOLVE_OUTER + side] = exact_double(terms, mesh->outer[side]);
    for (long i = 0; i <= mesh->count; i++) {
        arg[EVOLVE_CELLS + 2 * i] = exact_double(terms, mesh->edges[i]);
        arg[EVOLVE_CELLS + 2 * i + 1] = exact_double(terms, mesh->tolerances[i]);
    }
    if (b.lo && b.hi)
        b.proof = by(search, goal_of(region, term_between(terms, 0, b.lo, f->head, b.hi)),
                     RULE_EVOLVE, arg, count)
                      .proof;
    return b.proof ? b : (struct proved_bounds){0};
}

static struct follower *follower_of(struct search *search, struct region *region, term head,
                                    double allowed)
{
    struct terms *terms = search->terms;
    term law = evolving_law(terms, head);
    term key = term_binary(terms, TERM_ARGUMENTS, head, NULL); /* no move has this key */
    uint64_t place = head->variables ? region_hash(region) : 0;
    struct follower *f = (struct follower *)table_get(&search->moves, key, place).pointer;
    if (f || !law)
        return f;
    f = ARENA_NEW(search->arena, struct follower, 1);
    struct span steps = span_of(region, law->arg[0]->arg[0]);
    *f = (struct follower){.head = head, {ceil(steps.lo), floor(steps.hi)}};
    f->eps = head->kind == TERM_MIXING_TIME ? roughly(search, head->arg[1]) : 1;
    struct span start = span_of(region, law->arg[0]->arg[1]->arg[0]);
    const struct chain *chain = chain_of(terms, law);
    f->exhausted = !(f->eps > 0) || (is_discrete(chain) && start.lo != start.hi) ||
                   !layout_start(&f->layout, search, search->arena, chain, start, allowed / 50);
    f->care = FIRST_CARE;
    f->width = f->layout.curved ? CURVED_WIDTH : FIRST_WIDTH;
    table_put(&search->moves, key, place, (union table_value){.pointer = f});
    return f;
}

struct proved_bounds bound_by_evolution(struct search *search, struct region *region, term head,
                                        int bits, bool *exhausted)
{
    struct follower *f = follower_of(search, region, head, exp2(-bits));
    if (f && !f->exhausted && f->bits < bits) {
        f->exhausted = !reach_accuracy(f, exp2(-bits)) && spend(search, 0);
        f->bits = spend(search, 0) ? bits : f->bits;
        f->bounds.proof = NULL;
    }
    if (f && !f->bounds.proof && f->pass.visits)
        f->bounds = proved_by_pass(f, region);
    *exhausted = !f || f->exhausted || is_settled(f) || (f->pass.mixed && !f->bounds.proof);
    return f ? f->bounds : (struct proved_bounds){0};
}

struct proved_bounds bound_minorization(struct search *search, struct region *region, term head,
                                        long cells)
{
    struct terms *terms = search->terms;
    const struct chain *chain = chain_of(terms, head->arg[0]);
    bool integer = is_discrete(chain);
    term starts = minorized_range(terms, head);
    struct span start = {span_of(region, starts->arg[0]).lo, span_of(region, starts->arg[1]).hi};
    struct layout layout;
    long steps = 0;
    if (!term_to_long(head->arg[1]->arg[0], &steps) || steps < 1 || steps > MAX_MINORANT_STEPS ||
        !layout_start(&layout, search, search->arena, chain, start, 1 / (double)cells) ||
        !spend(search, (double)(cells * cells)))
        return (struct proved_bounds){0};
    struct span window = layout.window;
    double width = integer ? 1 : exp2(ceil(log2((window.hi - window.lo) / (double)cells)));
    double first = fmax(layout.states.lo, floor(window.lo / width) * width);
    double count = ceil((window.hi + integer - first) / width);
    width = first + count * width - integer > layout.states.hi
                ? nextafter((layout.states.hi - first) / count, 0)
                : width;
    width = integer || first + count * width >= start.hi ? width : nextafter(width, INFINITY);
    if (!(count >= 1 && count <= MAX_MINORANT_CELLS))
        return (struct proved_bounds){0};
    struct mesh mesh = {(long)count, .edges = ARENA_NEW(search->arena, double, (size_t)count + 1),
                        .start = {start.lo, start.hi}};
    for (long i = 0; i <= mesh.count; i++)
        mesh.edges[i] = first + (double)i * width;
    double least = chain_minorant(terms, chain, &mesh, steps) * (1 - 1e-9);
    struct proved_bounds b = {
        least > 1e-300 ? round_double(terms, least, 6, MPFR_RNDD) : terms->zero, terms->one, NULL};
    b.proof = by(search, goal_of(region, term_between(terms, 0, b.lo, head, b.hi)), RULE_MINORANT,
                 TERMS(NUMBER(mesh.count), exact_double(terms, first), exact_double(terms, width)))
                  .proof;
    return b.proof ? b : (struct proved_bounds){0};
}
