#include "search/cells.h"

#include "enclosure/quadrature.h"
#include "exact/piecewise.h"
#include "kernel/theorems.h"
#include "search/numbers.h"
#include "search/tree.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_GAUSS_AXES = 4,
    MOST_SWITCHES = 64,
    MOST_PASSES = 6,
    MOST_KEPT_CELLS = 300,
    ROOT_STEPS = 80,
    DEEPEST_CUT = 4000
};

/* Few sizes, since each rule has to be computed. */
static const unsigned rule_sizes[] = {2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512};
static const double ellipses[ARITH_MAX_LANES] = {1.25, 1.625, 2.25, 3.5, 6, 12, 48, 1024};

struct planner {
    struct search *search;
    struct arena arena;
    struct quadrature q;
    struct cell_plan *plan;
    struct machine *scout; /* in binary64, with an ellipse in each lane */
    struct program crude, analytic, switching;
    slot probe, switches[MOST_SWITCHES];
    bool is_floor[MOST_SWITCHES];
    size_t switch_count, cells, most_cells;
    double allowance; /* the binary logarithm of the error that a cell may have */
    unsigned most_points;
    double fuel, volume, whole;
    bool spent;
    struct bytes text;
    mpfi_t total;
};

static void prepare_scout(struct planner *p)
{
    struct quadrature *q = &p->q;
    struct tape *tape = q->tape;
    struct scene *at = scene_create(tape, q->fixed, q->axes[0].variable);
    scene_narrow(at, q->axes[0].variable, p->probe = tape_input(tape));
    struct term_list found = subterms(p->search, q->integrand,
                                      (PIECEWISE_KINDS | COMPARISON_KINDS) & ~TERM_BIT(TERM_IF));
    for (size_t i = 0; q->count == 1 && i < found.count && i < MOST_SWITCHES; i++) {
        p->is_floor[i] = found.items[i]->kind == TERM_FLOOR;
        p->switches[p->switch_count++] =
            scene_value(at, piecewise_switch(tape->terms, found.items[i]));
    }
    struct machine *scout = p->scout =
        machine_create(tape, &p->arena, p->search->fast, BASE_PRECISION);
    machine_require(scout, &p->crude, q->forms[CELL_CRUDE].valid);
    machine_require(scout, &p->crude, q->forms[CELL_CRUDE].value);
    for (size_t i = 0; i < q->count; i++) {
        machine_require(scout, &p->analytic, q->analytic[i]);
        machine_require(scout, &p->analytic, q->modulus[i]);
    }
    machine_begin(scout);
    for (size_t i = 0; i < p->switch_count; i++)
        machine_require(scout, &p->switching, p->switches[i]);
}

static struct span switch_at(struct planner *p, size_t i, double x)
{
    struct lanes value;
    machine_fill(p->scout, p->probe, x, x);
    machine_run(p->scout, &p->switching);
    machine_read(p->scout, p->switches[i], &value);
    return (struct span){value.lo[0], value.hi[0]};
}

/* Narrows a change of sign of the switch less `level`, by false position, until it is lost in the
 * rounding, and then widens it until its ends are clear of that. */
static struct span bracket_root(struct planner *p, size_t i, double level, struct span cell,
                                double at_lo, double at_hi)
{
    struct span b = cell;
    double x = b.lo;
    int last = 0;
    for (unsigned step = 0; step < ROOT_STEPS; step++) {
        x = b.lo + (b.hi - b.lo) * (at_lo / (at_lo - at_hi));
        x = x > b.lo && x < b.hi ? x : b.lo / 2 + b.hi / 2;
        struct span value = switch_at(p, i, x);
        if (x <= b.lo || x >= b.hi || (value.lo <= level && value.hi >= level))
            break;
        double gap = value.lo - level;
        int side = (gap < 0) == (at_lo < 0) ? -1 : 1;
        *(side < 0 ? &b.lo : &b.hi) = x;
        *(side < 0 ? &at_lo : &at_hi) = gap;
        *(side < 0 ? &at_hi : &at_lo) *= side == last ? 0.5 : 1;
        last = side;
    }
    struct span gap = {x, x};
    for (unsigned upper = 0; upper < 2; upper++) {
        double *end = upper ? &gap.hi : &gap.lo;
        for (int turn = 0; *end > cell.lo && *end < cell.hi; turn++) {
            double reach =
                ldexp(fmax(fmax(fabs(x), 1e-300) * 0x1p-52, (cell.hi - cell.lo) * 0x1p-200), turn);
            *end = upper ? fmin(x + reach, cell.hi) : fmax(x - reach, cell.lo);
            struct span value = switch_at(p, i, *end);
            if (value.lo > level || value.hi < level)
                break;
        }
    }
    return gap;
}

/* A narrow part of the cell in which some switch changes its branch; false if the ends show none.
 */
static bool find_switch(struct planner *p, struct span cell, struct span *gap)
{
    for (size_t i = 0; i < p->switch_count; i++) {
        struct span a = switch_at(p, i, cell.lo);
        struct span b = switch_at(p, i, cell.hi);
        struct span low = a.lo < b.lo ? a : b;
        struct span high = a.lo < b.lo ? b : a;
        double level =
            p->is_floor[i] ? fmax(floor(low.hi / 2 + high.lo / 2), floor(low.hi) + 1) : 0;
        if (low.hi < level && level < high.lo) {
            *gap = bracket_root(p, i, level, cell, a.lo - level, b.lo - level);
            if (gap->lo > cell.lo || gap->hi < cell.hi)
                return true;
        }
    }
    return false;
}

static double volume_of(const struct planner *p, const struct cell *cell)
{
    double volume = 1;
    for (size_t i = 0; i < p->q.count; i++)
        volume *= cell->box[2 * i + 1] - cell->box[2 * i];
    return volume;
}

/* Sets each axis's rule, and `need` to the points that it takes, which may be too many. */
static void choose_rules(struct planner *p, struct cell *cell, double *need)
{
    unsigned lanes = p->scout->arithmetic->lanes;
    double scale = log2(volume_of(p, cell) * (double)p->q.count * 64 / 15) - p->allowance;
    for (size_t i = 0; i < p->q.count; i++)
        need[i] = HUGE_VAL;
    for (unsigned first = 0; first < ARITH_MAX_LANES; first += lanes) {
        for (size_t i = 0; i < p->q.count; i++)
            machine_load(p->scout, p->q.ellipse[i], ellipses + first, ellipses + first);
        machine_run(p->scout, &p->analytic);
        for (size_t i = 0; i < p->q.count; i++) {
            struct lanes modulus;
            machine_read(p->scout, p->q.modulus[i], &modulus);
            unsigned analytic = machine_certain(p->scout, p->q.analytic[i]);
            for (unsigned lane = 0; lane < lanes; lane++) {
                double r = ellipses[first + lane];
                double points =
                    analytic >> lane & 1
                        ? 1 + (scale + log2(modulus.hi[lane] / (r * r - 1))) / (2 * log2(r))
                        : HUGE_VAL;
                if (points < need[i]) {
                    need[i] = points;
                    cell->ellipse[i] = r;
                }
            }
        }
    }
}

static bool add_leaf(struct planner *p, const struct cell *cell)
{
    double numbers[2 * MAX_INTEGRAL_AXES];
    double nodes = 1;
    for (size_t i = 0; cell->rule == CELL_GAUSS && i < p->q.count; i++) {
        nodes *= numbers[2 * i] = cell->points[i];
        numbers[2 * i + 1] = cell->ellipse[i];
    }
    const struct machine *machine = p->q.machine;
    double each = machine->arithmetic->lanes > 1 ? 0.001 : 0.003 * (double)machine->precision;
    p->fuel += 2 + (p->plan->error_only ? 0 : nodes * each * (double)p->q.node_program.count);
    p->cells++;
    p->volume += volume_of(p, cell);
    if (p->search->progress && p->cells % 256 == 0)
        p->search->progress->settled = p->volume / p->whole;
    tree_add_node(&p->text, cell_rule_letters[cell->rule], 0, numbers,
                  cell->rule == CELL_GAUSS ? 2 * p->q.count : 0);
    return quadrature_add(&p->q, cell, p->plan->error_only, p->total);
}

static bool plan_cell(struct planner *p, struct cell cell, bool is_gap, unsigned depth);

static bool cut_cell(struct planner *p, struct cell cell, size_t axis, unsigned depth)
{
    double *side = cell.box + 2 * axis;
    struct span whole = {side[0], side[1]};
    struct span gap = {0};
    if (!find_switch(p, whole, &gap)) {
        tree_add_node(&p->text, 's', (unsigned)axis, NULL, 0);
        double middle = side[1] = grid_middle(whole.lo, whole.hi);
        if (!plan_cell(p, cell, false, depth + 1))
            return false;
        side[0] = middle;
        side[1] = whole.hi;
        return plan_cell(p, cell, false, depth + 1);
    }
    double cuts[] = {whole.lo, gap.lo, gap.hi, whole.hi};
    for (size_t i = 0; i < 3; i++) {
        side[0] = cuts[i];
        side[1] = cuts[i + 1];
        if (side[0] == side[1])
            continue;
        if (side[1] < whole.hi)
            tree_add_node(&p->text, 's', 0, &side[1], 1);
        if (!plan_cell(p, cell, i == 1, depth + 1))
            return false;
    }
    return true;
}

static size_t widest_axis(const struct planner *p, const struct cell *cell, const double *need)
{
    size_t best = 0;
    double best_score = 0;
    for (size_t i = 0; i < p->q.count; i++) {
        double share =
            (cell->box[2 * i + 1] - cell->box[2 * i]) / (p->q.axes[i].high - p->q.axes[i].low);
        double score = isfinite(need[i]) ? fmax(need[i], 1e-9) : 1e300 * share;
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static bool fit_rules(const struct planner *p, struct cell *cell, const double *need)
{
    double limbs = ceil((double)p->plan->precision / 256);
    double nodes = limbs * limbs;
    for (size_t i = 0; i < p->q.count; i++) {
        size_t k = p->q.count == 1 && !p->plan->error_only;
        if (!(need[i] <= p->most_points))
            return false;
        while (rule_sizes[k] < need[i])
            k++;
        nodes *= cell->points[i] = rule_sizes[k];
    }
    cell->rule = CELL_GAUSS;
    return nodes <= 0x1p20;
}

static bool plan_cell(struct planner *p, struct cell cell, bool is_gap, unsigned depth)
{
    struct lanes crude;
    cell.rule = CELL_CRUDE;
    quadrature_load(&p->q, p->scout, &cell);
    machine_run(p->scout, &p->crude);
    machine_read(p->scout, p->q.forms[CELL_CRUDE].value, &crude);
    bool defined = machine_certain(p->scout, p->q.forms[CELL_CRUDE].valid) & 1;
    double width = crude.hi[0] - crude.lo[0];
    bool bounded = defined && isfinite(width);
    p->fuel += 1 + 0.005 * (double)p->analytic.count;
    p->spent |= p->cells > p->most_cells || p->fuel > p->search->fuel / 2 ||
                (p->cells % 64 == 0 && terms_stopped(p->search->terms));
    if (bounded && (is_gap || log2(width) <= p->allowance || p->spent))
        return add_leaf(p, &cell);
    double need[MAX_INTEGRAL_AXES] = {0};
    choose_rules(p, &cell, need);
    if (defined && fit_rules(p, &cell, need))
        return add_leaf(p, &cell);
    for (size_t i = 0; !defined && i < p->q.count; i++)
        need[i] = HUGE_VAL;
    size_t axis = widest_axis(p, &cell, need);
    const double *side = cell.box + 2 * axis;
    double span = p->q.axes[axis].high - p->q.axes[axis].low;
    bool at_zero = side[0] == 0 || side[1] == 0;
    if (side[1] - side[0] >
            fmax(0x1p-51 * fabs(side[0]), !bounded && at_zero ? 0x1p-60 * span : 1e-300) &&
        depth < DEEPEST_CUT && !p->spent)
        return cut_cell(p, cell, axis, depth);
    cell.rule = CELL_CRUDE;
    if (bounded)
        return add_leaf(p, &cell);
    p->plan->trouble = p->spent ? NAN : at_zero ? 0 : side[0];
    return false;
}

static bool plan_pass(struct planner *p)
{
    struct cell root = {0};
    quadrature_whole(&p->q, root.box);
    p->text.size = p->cells = 0;
    p->volume = 0;
    p->whole = volume_of(p, &root);
    p->most_points = p->q.count > 2 ? 16 : p->plan->error_only ? 16 : p->q.count == 2 ? 48 : 32;
    for (size_t k = 0; k < sizeof rule_sizes / sizeof *rule_sizes &&
                       4 * (long)p->most_points < p->plan->precision;
         k++)
        p->most_points = rule_sizes[k] > p->most_points ? rule_sizes[k] : p->most_points;
    quadrature_prepare(&p->q, &p->arena, p->search->fast, p->plan->precision);
    mpfi_set_prec(p->total, p->plan->precision + TOTAL_GUARD_BITS);
    mpfi_set_ui(p->total, 0);
    return plan_cell(p, root, false, 0);
}

static double binary_size(mpfr_srcptr x)
{
    long exponent = 0;
    double digits = mpfr_get_d_2exp(&exponent, x, MPFR_RNDU);
    return mpfr_zero_p(x) ? -1e9 : (double)exponent + log2(fabs(digits));
}

/* Plans again, with less error allowed or more precision, while that is needed and helps. */
static bool plan_passes(struct planner *p)
{
    struct cell_plan *plan = p->plan;
    double wanted = (double)binary_exponent(plan->tolerance) - 1.5;
    p->allowance = wanted - (p->q.count == 1 ? 8 : 10);
    plan->precision = wanted > -48 || plan->error_only ? BASE_PRECISION : (long)-wanted + 24;
    mpfr_t width;
    mpfr_init2(width, BASE_PRECISION);
    bool planned = false;
    double before = HUGE_VAL;
    for (unsigned pass = 0;
         pass < MOST_PASSES && plan->precision <= ARITH_MAX_PRECISION && (planned = plan_pass(p));
         pass++) {
        mpfi_diam_abs(width, p->total);
        double error = binary_size(width);
        double excess = error - wanted;
        if (excess <= 0 || p->spent || plan->error_only || (pass > 1 && error > before - 1))
            break;
        before = error;
        if (error > p->allowance + log2((double)p->cells) + 1)
            plan->precision += (long)excess + 16;
        else
            p->allowance -= (double)p->q.count * excess + 0.5;
    }
    mpfr_clear(width);
    return planned;
}

bool plan_cells(struct search *search, struct region *region, term integral, struct cell_plan *plan)
{
    struct terms *terms = search->terms;
    struct planner p = {.search = search,
                        .plan = plan,
                        .most_cells = plan->error_only ? MOST_KEPT_CELLS : SIZE_MAX};
    plan->trouble = NAN;
    plan->tree = NULL;
    mpfi_init2(p.total, BASE_PRECISION);
    bool planned =
        quadrature_init(&p.q, region, integral, &p.arena) && !(p.q.integrand->kinds & HEAD_KINDS);
    bool rough = planned && !plan->error_only &&
                 (p.q.count > MOST_GAUSS_AXES ||
                  (p.q.count > 2 && (p.q.integrand->kinds & PIECEWISE_KINDS)));
    if (rough) {
        planned = plan_cubature(search, region, &p.q, integral, plan);
        mpfi_clear(p.total);
        arena_clear(&p.arena);
        return planned;
    }
    if (planned)
        prepare_scout(&p);
    planned = planned && plan_passes(&p);
    if (planned)
        planned = round_outward(terms, p.total, plan->tolerance, &plan->lo, &plan->hi);
    plan->tree = planned ? tree_of_text(search->arena, cursor_of(p.text)) : NULL;
    bytes_clear(&p.text);
    search->wants_more |= p.spent;
    search->starved |= p.spent;
    spend(search, p.fuel);
    mpfi_clear(p.total);
    arena_clear(&p.arena);
    return planned;
}
