#include "search/boxes/box_tester.h"

#include "search/boxes/simplex.h"

#include <math.h>

void box_sample(const struct box_problem *problem, const double *box, double *point)
{
    for (size_t i = 0; i < problem->axis_count; i++) {
        point[i] = grid_middle(box[2 * i], box[2 * i + 1]);
        if (problem->axes[i].variable->integer)
            point[i] = floor(point[i]);
    }
}

double axis_scale(const struct axis *axis, double lo, double hi)
{
    double width = axis->high - axis->low;
    return isfinite(width) ? width : fmax(1, fmin(fabs(lo), fabs(hi)));
}

/* One batch on its way through the stages. */
struct batch {
    const struct box_tester *tester;
    struct workspace *workspace;
    const double *const *boxes;
    struct box_decision *decisions;
    size_t axes;
    unsigned open, moved, feasible;
    double fuel;
    double score[ARITH_MAX_LANES][MAX_AXES];
    struct lanes natural;
};

/* The lowest lane of a set, from `first` on; ARITH_MAX_LANES if there is none. */
static unsigned next_lane(unsigned set, unsigned first)
{
    return (unsigned)__builtin_ctz((set | 1U << ARITH_MAX_LANES) >> first << first);
}

#define EACH_LANE(set)                                                                             \
    for (unsigned lane = next_lane(set, 0); lane < ARITH_MAX_LANES; lane = next_lane(set, lane + 1))

static void run_stage(struct batch *batch, enum stage stage)
{
    const struct machine *machine = batch->workspace->machine;
    const struct program *program = &batch->workspace->programs[stage];
    machine_run(batch->workspace->machine, program);
    double each = machine->arithmetic->lanes > 1 ? 0.004 : 0.002 * (double)machine->precision;
    batch->fuel += 0.5 + each * (double)program->count;
}

static void decide(struct batch *batch, unsigned lanes, enum box_test test, unsigned index)
{
    EACH_LANE (lanes & batch->open) {
        batch->decisions[lane].letter = box_test_letters[test];
        batch->decisions[lane].index = index;
    }
    batch->open &= ~lanes;
}

static unsigned certain(const struct batch *batch, slot truth)
{
    return truth > SLOT_ZERO ? machine_certain(batch->workspace->machine, truth) & batch->open : 0;
}

static void raise_bounds(struct batch *batch, slot bound)
{
    struct lanes value;
    machine_read(batch->workspace->machine, bound, &value);
    EACH_LANE (batch->open) {
        if (value.lo[lane] > batch->decisions[lane].bound)
            batch->decisions[lane].bound = value.lo[lane];
    }
}

static void try_test(struct batch *batch, enum box_test test, unsigned allowed)
{
    const struct box_tester *tester = batch->tester;
    unsigned passed = certain(batch, tester->passes[test]) & allowed;
    decide(batch, passed, test, 0);
    for (size_t i = 0; passed && (test == TEST_CONVEX || test == TEST_ANCHORED) && i < batch->axes;
         i++) {
        unsigned chosen =
            machine_certain(batch->workspace->machine, tester->chosen[test == TEST_ANCHORED][i]);
        EACH_LANE (passed &chosen) {
            batch->decisions[lane].index |= 1U << i;
        }
    }
    if (tester->bound[test] && batch->open)
        raise_bounds(batch, tester->bound[test]);
}

static void read_samples(struct batch *batch)
{
    const struct box_tester *tester = batch->tester;
    struct lanes margin;
    machine_read(batch->workspace->machine, tester->sample_margin, &margin);
    unsigned feasible = certain(batch, tester->sample_feasible);
    unsigned fails = certain(batch, tester->sample_fails);
    EACH_LANE (batch->open) {
        struct box_decision *decision = &batch->decisions[lane];
        decision->letter = 's';
        decision->lower_faces = decision->upper_faces = 0;
        decision->bound = -HUGE_VAL;
        decision->sample = margin.hi[lane];
        decision->feasible = feasible >> lane & 1;
        decision->fails = fails >> lane & 1;
        decision->tight = decision->feasible && margin.lo[lane] <= 0 && margin.hi[lane] >= 0;
    }
    batch->feasible = certain(batch, tester->feasible) | batch->moved;
}

/* Notes the faces to move to, and scores each axis by how much its slope varies. */
static void read_slopes(struct batch *batch, bool tight)
{
    const struct slope_slots *slopes = batch->tester->slopes[tight];
    if (!slopes->value)
        return;
    for (unsigned i = 0; i < batch->axes && batch->open; i++)
        decide(batch, certain(batch, slopes[i].sloping), tight ? TEST_SLOPING_TIGHT : TEST_SLOPING,
               i);
    unsigned moving = 0;
    for (unsigned i = 0; i < batch->axes && batch->open; i++) {
        unsigned lower = certain(batch, slopes[i].lower) & batch->feasible;
        unsigned upper = certain(batch, slopes[i].upper) & batch->feasible;
        struct lanes slope;
        machine_read(batch->workspace->machine, slopes[i].value, &slope);
        EACH_LANE (batch->open) {
            const double *side = batch->boxes[lane] + 2 * i;
            bool up = !(lower >> lane & 1);
            batch->score[lane][i] = (side[1] - side[0]) * (slope.hi[lane] - slope.lo[lane]);
            if (!((lower | upper) >> lane & 1) || side[0] == side[1] || !isfinite(side[up]))
                continue;
            if (tight)
                decide(batch, 1U << lane, up ? TEST_UPPER_FACE_TIGHT : TEST_LOWER_FACE_TIGHT, i);
            else
                *(up ? &batch->decisions[lane].upper_faces : &batch->decisions[lane].lower_faces) |=
                    1U << i;
            moving |= 1U << lane;
        }
    }
    decide(batch, moving, TEST_LOWER_FACE, 0);
}

/* The functions' values, losses and gradients on a batch. */
struct tangents {
    struct lanes value[1 + MAX_CONSTRAINTS], loss[1 + MAX_CONSTRAINTS];
    struct lanes gradient[1 + MAX_CONSTRAINTS][MAX_AXES];
};

/* Maximises the least value on the box of the weighted tangent planes, less their losses. */
static void find_weights(const struct batch *batch, const struct tangents *tangents, unsigned lane)
{
    size_t functions = 1 + batch->tester->model.problem->constraint_count;
    size_t columns = functions + batch->axes;
    size_t rows = 2 * batch->axes + 1;
    size_t width = columns + 1;
    double table[(2 * MAX_AXES + 2) * (2 + MAX_CONSTRAINTS + MAX_AXES)];
    double scale[1 + MAX_CONSTRAINTS];
    for (size_t k = 0; k < (rows + 1) * width; k++)
        table[k] = 0;
    const double *box = batch->boxes[lane];
    for (size_t f = 0; f < functions; f++) {
        double value = tangents->value[f].lo[lane] + tangents->loss[f].lo[lane];
        double size = fabs(value);
        for (size_t i = 0; i < batch->axes; i++)
            size += fabs(tangents->gradient[f][i].lo[lane]) * (box[2 * i + 1] - box[2 * i]) / 2;
        scale[f] = isfinite(size) && size > 0 ? 1 / size : 0;
        for (size_t i = 0; scale[f] > 0 && i < batch->axes; i++) {
            double change = tangents->gradient[f][i].lo[lane] * (box[2 * i + 1] - box[2 * i]) / 2;
            table[2 * i * width + f] = scale[f] * change;
            table[(2 * i + 1) * width + f] = -scale[f] * change;
        }
        table[(rows - 1) * width + f] = 1;
        table[rows * width + f] =
            scale[f] > 0 ? 2 + scale[f] * value : 0; /* 2 uses up the weight */
    }
    for (size_t i = 0; i < batch->axes; i++)
        table[2 * i * width + functions + i] = table[(2 * i + 1) * width + functions + i] =
            table[rows * width + functions + i] = -1;
    table[rows * width - 1] = 1;
    double x[SIMPLEX_COLUMNS];
    simplex_maximise(table, rows, columns, x);
    for (size_t f = 0; f < functions; f++) {
        int exponent = 0; /* few digits keep the certificate short */
        double digits = (double)(float)frexp(x[f] * scale[f], &exponent);
        batch->decisions[lane].weights[f] = isfinite(digits) ? ldexp(digits, exponent) : 0;
    }
}

static void try_weights(struct batch *batch)
{
    const struct box_tester *tester = batch->tester;
    struct machine *machine = batch->workspace->machine;
    size_t functions = 1 + tester->model.problem->constraint_count;

    bool modelled = tester->stages == STAGES;
    enum jet_source source = modelled ? JET_NARROWED : JET_DERIVED;
    enum box_test test = modelled ? TEST_MODELLED_WEIGHTED : TEST_WEIGHTED;
    unsigned wanted = batch->open & ~batch->feasible;
    if (!tester->passes[test] || !wanted)
        return;
    if (modelled)
        run_stage(batch, STAGE_NARROWED);
    struct tangents tangents;
    for (size_t f = 0; f < functions; f++) {
        machine_read(machine, tester->model.jets[source][f]->value, &tangents.value[f]);
        machine_read(machine, tester->loss[f], &tangents.loss[f]);
        for (size_t i = 0; i < batch->axes; i++)
            machine_read(machine, tester->model.jets[source][f]->gradient[i],
                         &tangents.gradient[f][i]);
    }
    EACH_LANE (wanted) {
        find_weights(batch, &tangents, lane);
        batch->fuel += 2;
        for (size_t i = 0; i < batch->axes; i++)
            batch->score[lane][i] = 0;
    }
    for (size_t f = 0; f < functions; f++) {
        double weight[ARITH_MAX_LANES] = {0};
        EACH_LANE (wanted) {
            weight[lane] = batch->decisions[lane].weights[f];
        }
        machine_load(machine, tester->model.weights[f], weight, weight);
        for (size_t i = 0; i < batch->axes; i++) {
            struct lanes slope;
            machine_read(machine, tester->spread[f][i], &slope);
            EACH_LANE (wanted) {
                const double *side = batch->boxes[lane] + 2 * i;
                if (weight[lane] > 0)
                    batch->score[lane][i] +=
                        weight[lane] * (side[1] - side[0]) * (slope.hi[lane] - slope.lo[lane]);
            }
        }
    }
    run_stage(batch, modelled ? STAGE_MODELLED_WEIGHTED : STAGE_WEIGHTED);
    decide(batch, certain(batch, tester->passes[test]) & wanted, test, 0);
}

/* The axis with the best score, unless the scores say nothing or have long neglected another. */
static unsigned axis_to_cut(const struct batch *batch, unsigned lane)
{
    const struct box_problem *problem = batch->tester->model.problem;
    const double *box = batch->boxes[lane];
    const double *score = batch->score[lane];
    double share[MAX_AXES] = {0};
    unsigned widest = 0;
    unsigned best = 0;
    double total = 0;
    double best_score = 0;
    for (unsigned i = 0; i < batch->axes; i++) {
        double width = box[2 * i + 1] - box[2 * i];
        double scale = axis_scale(&problem->axes[i], box[2 * i], box[2 * i + 1]);
        share[i] = width <= 0 ? 0 : isfinite(width) ? width / scale : 1 / sqrt(scale);
        widest = share[i] > share[widest] ? i : widest;
        total += width > 0 ? score[i] : 0;
        if (width > 0 && score[i] > best_score) {
            best = i;
            best_score = score[i];
        }
    }
    /* The scores measure the error of the Taylor forms. They count for less until those are the
     * best, and for little where a constraint may be what settles the box. */
    static const double neglects[2][2] = {{2.5, 16}, {256, 0x1p24}};
    bool forms_lead = batch->decisions[lane].bound > batch->natural.lo[lane];
    double neglect = neglects[batch->feasible >> lane & 1][forms_lead];
    return total > 0 && isfinite(total) && share[best] * neglect > share[widest] ? best : widest;
}

static void load_batch(struct batch *batch, double level)
{
    const struct box_tester *tester = batch->tester;
    struct machine *machine = batch->workspace->machine;
    box_model_load(&tester->model, machine, batch->boxes);
    if (tester->level)
        machine_fill(machine, tester->level, level, level);
    for (size_t i = 0; tester->has_integers && i < batch->axes; i++) {
        double sample[ARITH_MAX_LANES];
        for (unsigned lane = 0; lane < machine->arithmetic->lanes; lane++) {
            double point[MAX_AXES] = {0};
            box_sample(tester->model.problem, batch->boxes[lane], point);
            sample[lane] = point[i];
        }
        machine_load(machine, tester->sample[i], sample, sample);
    }
}

static void try_hessians(struct batch *batch)
{
    run_stage(batch, STAGE_HIGHER_ORDER);
    for (enum box_test test = TEST_QUADRATIC; test <= TEST_TAYLOR; test++)
        try_test(batch, test, ~0U);
    read_slopes(batch, true);
}

static void try_hessians_if_they_pay(struct batch *batch)
{
    enum { TRIES_FOR_EACH_DECIDED = 20, BATCHES_BETWEEN_TRIALS = 16 };
    struct track_record *record = &batch->workspace->hessians;
    if (!batch->open || (record->batches++ % BATCHES_BETWEEN_TRIALS &&
                         record->tried > TRIES_FOR_EACH_DECIDED * record->decided))
        return;
    unsigned open = batch->open;
    try_hessians(batch);
    record->tried += (size_t)__builtin_popcount(open);
    record->decided += (size_t)__builtin_popcount(open & ~batch->open);
}

double box_tester_run(const struct box_tester *tester, struct workspace *workspace,
                      const double *const *boxes, size_t count, unsigned moved, double level,
                      struct box_decision *decisions)
{
    struct batch batch = {
        tester, workspace, boxes, decisions, tester->model.frame.count, (1U << count) - 1,
        moved,  .fuel = 0};
    load_batch(&batch, level);
    run_stage(&batch, STAGE_NATURAL);
    read_samples(&batch);
    try_test(&batch, TEST_NATURAL, ~0U);
    try_test(&batch, TEST_NARROWED, ~moved);
    raise_bounds(&batch, tester->natural_margin);
    machine_read(workspace->machine, tester->natural_margin, &batch.natural);
    if (batch.open) {
        run_stage(&batch, STAGE_FIRST_ORDER);
        try_test(&batch, TEST_MEAN_VALUE, ~0U);
        read_slopes(&batch, false);
    }
    if (batch.open && tester->stages == STAGES) {
        try_weights(&batch);
        if ((batch.open & batch.feasible) || !tester->passes[TEST_MODELLED_WEIGHTED]) {
            run_stage(&batch, STAGE_MODELLED);
            try_test(&batch, TEST_MODELLED, ~0U);
        }
        try_hessians_if_they_pay(&batch);
    } else if (batch.open && tester->stages == STAGE_MODELLED) {
        try_hessians(&batch);
        try_weights(&batch);
    }
    EACH_LANE (batch.open) {
        decisions[lane].index = axis_to_cut(&batch, lane);
    }
    return batch.fuel;
}
