#include "search/integrals/cells_unit.h"

#include "checker/exact/piecewise.h"
#include "fast/threads/parcel.h"
#include "search/engine/numbers.h"

#include <math.h>
#include <string.h>

enum { MOST_SWITCHES = 64, ROOT_STEPS = 80, DEEPEST_CUT = 4000 };

/* Few sizes, since each rule has to be computed. */
static const unsigned rule_sizes[] = {2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512};
/* In binary64 the rules are cheap, and what the checker pays for is the nodes. */
static const unsigned close_sizes[] = {2, 4, 6, 8, 12, 16, 24, 32, 40, 48, 56, 64, 80, 96};
static const double ellipses[ARITH_MAX_LANES] = {1.25, 1.625, 2.25, 3.5, 6, 12, 48, 1024};

struct planner {
    struct integration_task task;
    struct machine *estimator; /* in binary64, with an ellipse in each lane */
    struct program crude, analytic, switching, averaging;
    slot probe, switches[MOST_SWITCHES];
    bool is_floor[MOST_SWITCHES];
    size_t switch_count;
    long precision; /* for which the quadrature is prepared */
    unsigned most_points;

    /* Of the unit in hand. */
    struct allotment allotment;
    struct gauss_plan plan;
    struct gauss_report report;
    struct unit_output parts;
    double fuel;
    mpfi_t total;
};

bool has_edges(const struct quadrature *q)
{
    return q->count > 1 && (q->integrand->kinds & PIECEWISE_KINDS);
}

bool has_many_axes(const struct quadrature *q)
{
    return q->count > 4;
}

static void prepare_estimator(struct planner *p)
{
    struct quadrature *q = p->task.q;
    struct tape *tape = q->tape;
    struct scene *at = scene_create(tape, q->fixed, q->axes[0].variable);
    scene_narrow(at, q->axes[0].variable, p->probe = tape_input(tape));
    struct term_list found = {0};
    term_collect(tape->arena, &found, q->integrand,
                 (PIECEWISE_KINDS | COMPARISON_KINDS) & ~TERM_BIT(TERM_IF));
    for (size_t i = 0; q->count == 1 && i < found.count && i < MOST_SWITCHES; i++) {
        p->is_floor[i] = found.items[i]->kind == TERM_FLOOR;
        p->switches[p->switch_count++] =
            scene_value(at, piecewise_switch(tape->terms, found.items[i]));
    }
    slot averaged = has_edges(q) ? quadrature_form(q, CELL_AVERAGED).value : SLOT_ANY;
    struct machine *estimator = p->estimator =
        machine_create(tape, tape->arena, p->task.fast, BASE_PRECISION);
    machine_require(estimator, &p->crude, q->forms[CELL_CRUDE].valid);
    machine_require(estimator, &p->crude, q->forms[CELL_CRUDE].value);
    for (size_t i = 0; i < q->count; i++) {
        machine_require(estimator, &p->analytic, q->analytic[i]);
        machine_require(estimator, &p->analytic, q->modulus[i]);
    }
    machine_require(estimator, &p->averaging, averaged);
    machine_begin(estimator);
    for (size_t i = 0; i < p->switch_count; i++)
        machine_require(estimator, &p->switching, p->switches[i]);
}

static struct span switch_at(struct planner *p, size_t i, double x)
{
    struct lanes value;
    machine_fill(p->estimator, p->probe, x, x);
    machine_run(p->estimator, &p->switching);
    machine_read(p->estimator, p->switches[i], &value);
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

double box_volume(const struct quadrature *q, const double *box)
{
    double volume = 1;
    for (size_t i = 0; i < q->count; i++)
        volume *= box[2 * i + 1] - box[2 * i];
    return volume;
}

/* The binary logarithm of the error that a cell may have. With many axes a second pass is dear, so
 * the cells share one allowance by their volumes. */
static double allowance_of(const struct planner *p, const struct cell *cell)
{
    const struct quadrature *q = p->task.q;
    if (!has_many_axes(q))
        return p->plan.allowance;
    double whole[2 * MAX_INTEGRAL_AXES];
    quadrature_whole(q, whole);
    return p->plan.allowance + log2(box_volume(q, cell->box) / box_volume(q, whole));
}

/* Sets each axis's rule, and `need` to the points that it takes, which may be too many. */
static void choose_rules(struct planner *p, struct cell *cell, double *need)
{
    unsigned lanes = p->estimator->arithmetic->lanes;
    double scale = log2(box_volume(p->task.q, cell->box) * (double)p->task.q->count * 64 / 15) -
                   allowance_of(p, cell);
    for (size_t i = 0; i < p->task.q->count; i++)
        need[i] = HUGE_VAL;
    for (unsigned first = 0; first < ARITH_MAX_LANES; first += lanes) {
        for (size_t i = 0; i < p->task.q->count; i++)
            machine_load(p->estimator, p->task.q->ellipse[i], ellipses + first, ellipses + first);
        machine_run(p->estimator, &p->analytic);
        for (size_t i = 0; i < p->task.q->count; i++) {
            struct lanes modulus;
            machine_read(p->estimator, p->task.q->modulus[i], &modulus);
            unsigned analytic = machine_certain(p->estimator, p->task.q->analytic[i]);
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
    for (size_t i = 0; cell->rule == CELL_GAUSS && i < p->task.q->count; i++) {
        nodes *= numbers[2 * i] = cell->points[i];
        numbers[2 * i + 1] = cell->ellipse[i];
    }
    const struct machine *machine = p->task.q->machine;
    double each = machine->arithmetic->lanes > 1 ? 0.001 : 0.003 * (double)machine->precision;
    p->fuel += 2 + (p->plan.error_only ? 0 : nodes * each * (double)p->task.q->node_program.count);
    p->report.cells++;
    p->report.volume += box_volume(p->task.q, cell->box);
    tree_add_node(&p->parts.text, cell_rule_letters[cell->rule], 0, numbers,
                  cell->rule == CELL_GAUSS ? 2 * p->task.q->count : 0);
    return quadrature_add(p->task.q, cell, p->plan.error_only, p->total);
}

static bool plan_cell(struct planner *p, struct cell cell, bool is_gap, unsigned depth);

static bool cut_cell(struct planner *p, struct cell cell, size_t axis, unsigned depth)
{
    double *side = cell.box + 2 * axis;
    struct span whole = {side[0], side[1]};
    struct span gap = {0};
    if (!find_switch(p, whole, &gap)) {
        tree_add_node(&p->parts.text, 's', (unsigned)axis, NULL, 0);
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
            tree_add_node(&p->parts.text, 's', 0, &side[1], 1);
        if (!plan_cell(p, cell, i == 1, depth + 1))
            return false;
    }
    return true;
}

static size_t widest_axis(const struct planner *p, const struct cell *cell, const double *need)
{
    size_t best = 0;
    double best_score = 0;
    for (size_t i = 0; i < p->task.q->count; i++) {
        double share = (cell->box[2 * i + 1] - cell->box[2 * i]) /
                       (p->task.q->axes[i].high - p->task.q->axes[i].low);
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
    double limbs = ceil((double)p->precision / 256);
    double nodes = limbs * limbs;
    const unsigned *sizes =
        p->precision == BASE_PRECISION && !p->plan.error_only ? close_sizes : rule_sizes;
    for (size_t i = 0; i < p->task.q->count; i++) {
        size_t k = p->task.q->count == 1 && !p->plan.error_only;
        if (!(need[i] <= p->most_points))
            return false;
        while (sizes[k] < need[i])
            k++;
        nodes *= cell->points[i] =
            has_many_axes(p->task.q) ? (unsigned)fmax(2, ceil(need[i])) : sizes[k];
    }
    cell->rule = CELL_GAUSS;
    return nodes <= (has_many_axes(p->task.q) ? 0x1p17 : 0x1p20);
}

/* Runs after the other two programs. */
static bool suits_averaging(struct planner *p, struct cell *cell)
{
    if (!p->averaging.count || p->plan.error_only)
        return false;
    struct lanes value;
    machine_run(p->estimator, &p->averaging);
    machine_read(p->estimator, p->task.q->forms[CELL_AVERAGED].value, &value);
    p->fuel += 0.005 * (double)p->averaging.count;
    cell->rule = CELL_AVERAGED;
    return log2(value.hi[0] - value.lo[0]) <= p->plan.allowance;
}

static bool plan_cell(struct planner *p, struct cell cell, bool is_gap, unsigned depth)
{
    if (p->fuel > p->allotment.quota) {
        struct gauss_root root = {depth, is_gap, {0}};
        memcpy(root.box, cell.box, sizeof root.box);
        unit_output_defer(&p->parts, &root, sizeof root, depth);
        return true;
    }
    struct lanes crude;
    cell.rule = CELL_CRUDE;
    quadrature_load(p->task.q, p->estimator, &cell);
    machine_run(p->estimator, &p->crude);
    machine_read(p->estimator, p->task.q->forms[CELL_CRUDE].value, &crude);
    bool defined = machine_certain(p->estimator, p->task.q->forms[CELL_CRUDE].valid) & 1;
    double width = crude.hi[0] - crude.lo[0];
    bool bounded = defined && isfinite(width);
    p->fuel += 1 + 0.005 * (double)p->analytic.count;
    p->report.spent |= (p->plan.most_cells && p->report.cells > p->plan.most_cells) ||
                       p->fuel > p->plan.last_fuel ||
                       (p->report.cells % 64 == 0 && terms_stopped(p->task.region->terms));
    if (bounded && (is_gap || log2(width) <= allowance_of(p, &cell) || p->report.spent))
        return add_leaf(p, &cell);
    double need[MAX_INTEGRAL_AXES] = {0};
    choose_rules(p, &cell, need);
    if (defined && (fit_rules(p, &cell, need) || suits_averaging(p, &cell)))
        return add_leaf(p, &cell);
    for (size_t i = 0; !defined && i < p->task.q->count; i++)
        need[i] = HUGE_VAL;
    size_t axis = widest_axis(p, &cell, need);
    const double *side = cell.box + 2 * axis;
    double span = p->task.q->axes[axis].high - p->task.q->axes[axis].low;
    bool at_zero = side[0] == 0 || side[1] == 0;
    if (side[1] - side[0] >
            fmax(0x1p-51 * fabs(side[0]), !bounded && at_zero ? 0x1p-60 * span : 1e-300) &&
        depth < DEEPEST_CUT && !p->report.spent)
        return cut_cell(p, cell, axis, depth);
    cell.rule = CELL_CRUDE;
    if (bounded)
        return add_leaf(p, &cell);
    p->report.trouble = p->report.spent ? NAN : at_zero ? 0 : side[0];
    return false;
}

static void prepare_for(struct planner *p, long precision)
{
    struct quadrature *q = p->task.q;
    p->most_points = q->count > 2 || p->plan.error_only ? 16 : q->count == 2 ? 48 : 32;
    if (p->most_points == 48 && precision == BASE_PRECISION)
        p->most_points = 96;
    for (size_t k = 0;
         k < sizeof rule_sizes / sizeof *rule_sizes && 4 * (long)p->most_points < precision; k++)
        p->most_points = rule_sizes[k] > p->most_points ? rule_sizes[k] : p->most_points;
    if (p->precision != precision)
        quadrature_prepare(q, q->tape->arena, p->task.fast, p->precision = precision);
}

static bool run_unit(void *workspace, struct cursor input, struct spool *output)
{
    struct planner *p = workspace;
    cursor_take(&input, &p->allotment, sizeof p->allotment);
    cursor_take(&input, &p->plan, sizeof p->plan);
    prepare_for(p, p->plan.precision);
    p->report = (struct gauss_report){.trouble = NAN};
    p->fuel = 0;
    mpfi_init2(p->total, p->precision + TOTAL_GUARD_BITS);
    mpfi_set_ui(p->total, 0);
    while (input.left && !p->report.failed) {
        struct gauss_root root;
        struct cell cell = {0};
        cursor_take(&input, &root, sizeof root);
        memcpy(cell.box, root.box, sizeof cell.box);
        p->report.failed = !plan_cell(p, cell, root.is_gap, root.depth);
        bytes_add(&p->parts.text, "\n", 1);
    }
    struct bytes report = {0};
    bytes_add(&report, &p->report, sizeof p->report);
    interval_pack(&report, p->total);
    unit_output_write(&p->parts, p->allotment, p->fuel, cursor_of(report), output);
    bytes_clear(&report);
    mpfi_clear(p->total);
    return !terms_stopped(p->task.region->terms);
}

struct planner *planner_create(struct integration_task task)
{
    struct planner *p = ARENA_NEW(task.q->tape->arena, struct planner, 1);
    p->task = task;
    prepare_estimator(p);
    return p;
}

static void *make_planner(const struct order *order, struct pool *pool, struct arena *arena)
{
    (void)pool;
    struct integration_task task = integration_task_of(order, arena);
    return task.q ? planner_create(task) : NULL;
}

const struct unit_kind gauss_unit_kind = {.make_workspace = make_planner, .run = run_unit};
