/* Cuts a box until no cell's enclosure is wider than an allowance, each time across the axis whose
 * halves have the narrowest enclosures. The allowance shrinks until the total is narrow enough. */
#include "search/cells.h"

#include "exact/piecewise.h"
#include "search/numbers.h"
#include "search/tree_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_CUT = 200, SHARED_DEPTH = 7, PARTS = 1 << SHARED_DEPTH };

/* The better of a cell's two enclosures; infinitely wide if it has none. */
struct estimate {
    double lo, hi;
    enum cell_rule rule;
    double sample; /* the cell's volume times a value in it */
    double doubt;  /* how wide the enclosures are on which an open branch depends */
};

struct scout {
    struct arena arena;
    struct machine *machine;
    struct program crude, midpoint;
};

/* A subtree, which is a thread's unit of work. */
struct part {
    const struct cubature *cubature;
    struct scout *scout;
    struct cell cell;
    struct estimate estimate;
    char opening[4 * SHARED_DEPTH + 1]; /* the cuts that come before it in the tree */
    struct tree_text text;
    long double lo, hi, size;
    double fuel;
    bool failed;
};

struct cubature {
    struct search *search;
    struct quadrature *q;
    double allowance, budget; /* the budget is for each part */
    slot doubt, sample;
    struct part parts[PARTS];
    size_t count;
};

static void scout_prepare(struct scout *scout, const struct cubature *c)
{
    const struct quadrature *q = c->q;
    *scout = (struct scout){0};
    scout->machine = machine_create(q->tape, &scout->arena, c->search->fast, BASE_PRECISION);
    machine_require(scout->machine, &scout->crude, q->defined);
    machine_require(scout->machine, &scout->crude, q->crude);
    machine_require(scout->machine, &scout->crude, c->doubt);
    machine_require(scout->machine, &scout->crude, c->sample);
    machine_require(scout->machine, &scout->midpoint, q->valid);
    machine_require(scout->machine, &scout->midpoint, q->midpoint);
}

static void keep_better(const struct machine *machine, slot valid, slot value, enum cell_rule rule,
                        struct estimate *estimates, size_t count)
{
    struct lanes range;
    machine_read(machine, value, &range);
    unsigned certain = machine_certain(machine, valid);
    for (size_t i = 0; i < count; i++)
        if ((certain >> i & 1) && range.hi[i] - range.lo[i] < estimates[i].hi - estimates[i].lo)
            estimates[i] = (struct estimate){range.lo[i], range.hi[i], rule, estimates[i].sample,
                                             estimates[i].doubt};
}

static void estimate(struct part *part, double (*boxes)[2 * MAX_INTEGRAL_AXES], size_t count,
                     struct estimate *estimates)
{
    const struct quadrature *q = part->cubature->q;
    struct scout *scout = part->scout;
    struct machine *machine = scout->machine;
    size_t lanes = machine->arithmetic->lanes;
    for (size_t first = 0; first < count; first += lanes) {
        size_t used = count - first < lanes ? count - first : lanes;
        for (size_t side = 0; side < 2 * q->count; side++) {
            double x[ARITH_MAX_LANES];
            for (size_t lane = 0; lane < lanes; lane++)
                x[lane] = boxes[first + (lane < used ? lane : 0)][side];
            machine_load(machine, (side % 2 ? q->hi : q->lo)[side / 2], x, x);
        }
        machine_run(machine, &scout->crude);
        struct lanes doubt;
        struct lanes sample;
        machine_read(machine, part->cubature->sample, &sample);
        machine_read(machine, part->cubature->doubt, &doubt);
        for (size_t i = 0; i < used; i++)
            estimates[first + i] =
                (struct estimate){-HUGE_VAL, HUGE_VAL, CELL_CRUDE, sample.lo[i], doubt.hi[i]};
        keep_better(machine, q->defined, q->crude, CELL_CRUDE, estimates + first, used);
        part->fuel += 0.2 + 0.003 * (double)scout->crude.count;
        if (q->integrand->kind == TERM_IF && !q->integrand->arg[1]->variables)
            continue; /* a volume is settled or not, and has nothing to gain from curvature */
        machine_run(machine, &scout->midpoint);
        keep_better(machine, q->valid, q->midpoint, CELL_MIDPOINT, estimates + first, used);
        part->fuel += 0.003 * (double)scout->midpoint.count;
    }
}

/* Chooses the axis, and sets the estimates of its halves. A cut that gains nothing at once may
 * open the way to one that does, so among equals the widest axis goes first. */
static size_t best_cut(struct part *part, const struct cell *cell, struct estimate whole,
                       struct estimate halves[2])
{
    const struct quadrature *q = part->cubature->q;
    double boxes[2 * MAX_INTEGRAL_AXES][2 * MAX_INTEGRAL_AXES];
    struct estimate estimates[2 * MAX_INTEGRAL_AXES] = {0};
    for (size_t i = 0; i < 2 * q->count; i++) {
        memcpy(boxes[i], cell->box, sizeof cell->box);
        boxes[i][i ^ 1] = grid_middle(cell->box[i & ~1UL], cell->box[i | 1]);
    }
    estimate(part, boxes, 2 * q->count, estimates);
    size_t best = 0;
    double best_score = -HUGE_VAL;
    for (size_t i = 0; i < q->count; i++) {
        const struct estimate *pair = estimates + 2 * i;
        double gain =
            1 - (pair[0].hi - pair[0].lo + pair[1].hi - pair[1].lo) / (whole.hi - whole.lo);
        double share =
            (cell->box[2 * i + 1] - cell->box[2 * i]) / (q->axes[i].high - q->axes[i].low);
        double relief = 1 - (pair[0].doubt + pair[1].doubt) / (2 * whole.doubt);
        double score = (0.01 + (gain > 0 ? gain : 0) + (relief > 0 ? 2 * relief : 0)) * sqrt(share);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    memcpy(halves, estimates + 2 * best, 2 * sizeof *halves);
    return best;
}

static struct cell half_of(struct cell cell, size_t axis, bool upper)
{
    double *side = cell.box + 2 * axis;
    side[!upper] = grid_middle(side[0], side[1]);
    return cell;
}

/* How much a cut might gain. If one bound matters, that is mostly its distance from a sample. */
static double shortfall(const struct cubature *c, struct estimate e)
{
    double width = e.hi - e.lo;
    double gap = c->search->side < 0 ? e.sample - e.lo : e.hi - e.sample;
    return c->search->side && isfinite(gap) ? fmax(fmin(gap, width), width / 16) : width;
}

static void refine(struct part *part, const struct cell *cell, struct estimate whole,
                   unsigned depth)
{
    const struct cubature *c = part->cubature;
    if (shortfall(c, whole) <= c->allowance) {
        tree_text_add(&part->text, (char)whole.rule, 0, NULL, 0);
        part->lo += whole.lo;
        part->hi += whole.hi;
        part->size += fabs(whole.lo) + fabs(whole.hi);
        return;
    }
    part->failed |= depth == DEEPEST_CUT || part->fuel > c->budget ||
                    (depth % 8 == 0 && deadline_passed(&c->search->terms->deadline));
    if (part->failed)
        return;
    struct estimate halves[2];
    size_t axis = best_cut(part, cell, whole, halves);
    tree_text_add(&part->text, 's', (unsigned)axis, NULL, 0);
    for (unsigned upper = 0; upper < 2; upper++) {
        struct cell half = half_of(*cell, axis, upper);
        refine(part, &half, halves[upper], depth + 1);
    }
}

static void share_out(struct cubature *c, struct part part, unsigned depth)
{
    if (depth == SHARED_DEPTH) {
        c->parts[c->count++] = part;
        return;
    }
    struct estimate halves[2];
    struct cell whole = part.cell;
    size_t axis = best_cut(&part, &whole, part.estimate, halves);
    size_t length = strlen(part.opening);
    (void)snprintf(part.opening + length, sizeof part.opening - length, "s%u",
                   (unsigned)axis % MAX_INTEGRAL_AXES);
    for (unsigned upper = 0; upper < 2; upper++, *part.opening = 0) {
        part.cell = half_of(whole, axis, upper);
        part.estimate = halves[upper];
        share_out(c, part, depth + 1);
    }
}

static void refine_part(struct part *part)
{
    struct scout scout;
    scout_prepare(part->scout = &scout, part->cubature);
    part->text.length = part->text.line_start = 0;
    part->lo = part->hi = part->size = part->fuel = 0;
    refine(part, &part->cell, part->estimate, SHARED_DEPTH);
    arena_clear(&scout.arena);
    part->scout = NULL;
}

/* One pass at the current allowance. False if a budget ran out. */
static bool refine_all(struct cubature *c, struct span *total)
{
    struct progress *progress = c->search->progress;
    c->budget = c->search->fuel;
    if (progress)
        progress->settled = 0;
#pragma omp taskloop grainsize(1) shared(c, progress)
    for (size_t i = 0; i < PARTS; i++) {
        refine_part(&c->parts[i]);
        if (progress)
            progress->settled = progress->settled + 1.0 / PARTS;
    }
    struct part sum = {0};
    for (const struct part *part = c->parts; part < c->parts + PARTS; part++) {
        sum.lo += part->lo;
        sum.hi += part->hi;
        sum.size += part->size;
        sum.fuel += part->fuel;
        sum.failed |= part->failed;
    }
    /* The kernel adds exactly; this leaves room for the rounding of these sums. */
    *total =
        (struct span){(double)(sum.lo - 1e-9L * sum.size), (double)(sum.hi + 1e-9L * sum.size)};
    spend(c->search, fmin(sum.fuel, c->search->fuel / 2));
    c->search->starved |= sum.failed;
    c->search->wants_more |= sum.failed;
    return !sum.failed && !terms_stopped(c->search->terms);
}

static const char *joined_tree(const struct cubature *c)
{
    size_t size = 1;
    for (size_t i = 0; i < PARTS; i++)
        size += strlen(c->parts[i].opening) + c->parts[i].text.length + 1;
    char *tree = ARENA_NEW(c->search->arena, char, size);
    char *end = tree;
    for (size_t i = 0; i < PARTS; i++)
        end = stpcpy(stpcpy(stpcpy(end, c->parts[i].opening), c->parts[i].text.text), "\n");
    return tree;
}

/* Each operand of a min or max counts on its own. */
static slot doubt_about(struct quadrature *q, term side, slot other)
{
    struct tape *tape = q->tape;
    if (side->kind == TERM_MIN || side->kind == TERM_MAX) {
        slot first = doubt_about(q, side->arg[0], other);
        return OP2(ADD, first, doubt_about(q, side->arg[1], other));
    }
    slot gap = OP2(SUB, scene_value(q->cell, side), other);
    return OP3(SELECT, POSITIVE(OP1(ABS, gap)), SLOT_ZERO, OP2(SUB, gap, gap));
}

/* Its upper end adds the widths of the comparisons that a cell leaves open. */
static slot doubt_of(struct search *search, struct quadrature *q)
{
    struct tape *tape = q->tape;
    struct term_list comparisons = subterms(search, q->integrand, COMPARISON_KINDS);
    slot doubt = SLOT_ZERO;
    for (size_t i = 0; i < comparisons.count; i++) {
        const term *sides = comparisons.items[i]->arg;
        bool first = sides[0]->size > sides[1]->size;
        doubt = OP2(ADD, doubt, doubt_about(q, sides[!first], scene_value(q->cell, sides[first])));
    }
    return doubt;
}

bool plan_cubature(struct search *search, struct quadrature *q, term integral,
                   struct cell_plan *plan)
{
    struct terms *terms = search->terms;
    struct cubature *c = ARENA_NEW(q->tape->arena, struct cubature, 1);
    *c = (struct cubature){.search = search, .q = q};
    quadrature_midpoint(q);
    c->doubt = doubt_of(search, q);
    c->sample = tape_op(q->tape, ARITH_MUL, q->volume, scene_value(q->somewhere, q->integrand), 0);
    struct scout scout;
    scout_prepare(&scout, c);
    struct part root = {c, &scout, .estimate = {-HUGE_VAL, HUGE_VAL, CELL_CRUDE, 0, 0}};
    for (size_t i = 0; i < q->count; i++) {
        root.cell.box[2 * i] = q->axes[i].low;
        root.cell.box[2 * i + 1] = q->axes[i].high;
    }
    share_out(c, root, 0);
    arena_clear(&scout.arena);

    double tolerance = roughly(search, plan->tolerance);
    size_t halvings = table_get(&search->allowances, integral, 0).number;
    struct span total = {0};
    bool planned = false;
    for (; c->allowance = ldexp(1, 20 - (int)halvings), refine_all(c, &total); halvings++) {
        table_put(&search->allowances, integral, 0, (union table_value){.number = halvings + 1});
        if (search->progress) {
            search->progress->lower = total.lo;
            search->progress->upper = total.hi;
        }
        if ((planned = total.hi - total.lo <= 0.999 * tolerance))
            break;
    }
    plan->precision = BASE_PRECISION;
    plan->lo = round_double(terms, total.lo, 9, MPFR_RNDD);
    plan->hi = round_double(terms, total.hi, 9, MPFR_RNDU);
    plan->tree = planned && plan->lo && plan->hi ? joined_tree(c) : NULL;
    for (size_t i = 0; i < PARTS; i++)
        free(c->parts[i].text.text);
    return plan->tree;
}
