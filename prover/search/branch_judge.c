#include "search/branch_judge.h"

#include "exact/domain.h"
#include "search/ranges.h"
#include "search/simplex.h"

#include <math.h>

static slot output(struct judge *judge, enum stage stage, slot value)
{
    ARENA_PUSH(judge->model.tape->arena, judge->outputs[stage], judge->output_count[stage], value);
    return value;
}

/* The loss is overstated a little, so that the test also passes where it is rounded otherwise. */
static void add_form(struct judge *judge, enum stage stage, enum box_test test, struct form form)
{
    struct tape *tape = judge->model.tape;
    slot bound = OP3(MUL_ADD, form.loss, RATIO((1L << 30) + 1, 1L << 30), form.value);
    judge->bound[test] = output(judge, stage, OP3(SELECT, form.valid, bound, SLOT_ANY));
    judge->passes[test] = output(judge, stage, POSITIVE(judge->bound[test]));
}

static void add_slopes(struct judge *judge, enum stage stage, bool tight)
{
    struct box_model *model = &judge->model;
    enum box_test lower = tight ? TEST_LOWER_FACE_TIGHT : TEST_LOWER_FACE;
    for (size_t i = 0; i < model->frame.count; i++) {
        struct slope_slots *slots = &judge->slopes[tight][i];
        slots->value = output(judge, stage, box_model_slope(model, i, tight));
        slots->lower = output(judge, stage, box_model_test(model, lower, i));
        slots->upper = output(judge, stage, box_model_test(model, lower + 1, i));
        slots->sloping = output(judge, stage, box_model_test(model, lower + 2, i));
    }
}

static struct scene *sample_scene(struct judge *judge)
{
    struct box_model *model = &judge->model;
    for (size_t i = 0; i < model->frame.count; i++)
        judge->has_integers |= model->frame.variables[i]->integer;
    if (!judge->has_integers)
        return model->frame.centre;
    struct scene *scene = scene_create(model->tape, model->fixed, model->moving);
    for (size_t i = 0; i < model->frame.count; i++) {
        const struct axis *axis = &model->problem->axes[i];
        judge->sample[i] = tape_input(model->tape);
        scene_narrow(scene, axis->variable, axis_point(axis, model->fixed, judge->sample[i]));
    }
    return scene;
}

/* Every point of a box meets such a fact, though rounding may hide that. */
static bool is_closed_end(const struct box_problem *problem, term fact)
{
    for (const struct axis *axis = problem->axes; axis < problem->axes + problem->axis_count;
         axis++)
        if (fact->kind == TERM_AT_MOST &&
            ((fact->arg[0] == axis->a && fact->arg[1] == axis->variable) ||
             (fact->arg[0] == axis->variable && fact->arg[1] == axis->b)))
            return true;
    return false;
}

/* Few samples meet an equation exactly. One that nearly does has a root close by, as a rule. */
static term nearly(struct terms *terms, term equation)
{
    term size = ADD(terms->one, APPLY(ABS, equation->arg[0]));
    return AT_MOST(APPLY(ABS, SUB(equation->arg[0], equation->arg[1])),
                   DIV(size, NUMBER(1L << 37)));
}

static void add_sampling(struct judge *judge)
{
    struct box_model *model = &judge->model;
    struct tape *tape = model->tape;
    struct terms *terms = tape->terms;
    const struct region *region = model->problem->region;
    term claim = model->problem->claim;
    struct scene *sample = sample_scene(judge);
    slot at_sample = SLOT_ONE;
    slot on_box = SLOT_ONE;
    bool has_equation = false;
    for (size_t i = 0; i < region->fact_count; i++) {
        term fact = region->facts[i];
        if (!term_moves(terms, fact, model->moving))
            continue;
        has_equation |= fact->kind == TERM_EQUAL;
        if (!is_closed_end(model->problem, fact))
            at_sample =
                BOTH(at_sample,
                     scene_holds(sample, fact->kind == TERM_EQUAL ? nearly(terms, fact) : fact));
        if (!is_plain_bound(fact)) {
            judge->constrained = true;
            on_box = BOTH(on_box, scene_holds(model->frame.box, fact));
        }
    }
    slot defined = scene_sure(sample, domain_of(terms, claim));
    slot fails = scene_sure(sample, NOT(domain_of(terms, claim)));
    term plainly_false =
        has_equation && model->margin ? LESS(model->margin, FRACTION(-1, 1 << 24)) : NOT(claim);
    if (!judge->branching->level)
        fails = EITHER(fails, BOTH(defined, scene_sure(sample, plainly_false)));
    judge->feasible = output(judge, STAGE_NATURAL, on_box);
    judge->sample_feasible = output(judge, STAGE_NATURAL, BOTH(at_sample, defined));
    judge->sample_fails = output(judge, STAGE_NATURAL, BOTH(at_sample, fails));
    term margin = model->margin || !term_is_comparison(claim) ? model->margin
                                                              : SUB(claim->arg[1], claim->arg[0]);
    term level = judge->branching->level;
    term sampled = level ? term_replace(terms, margin, level, terms->zero) : margin;
    judge->sample_margin =
        output(judge, STAGE_NATURAL, margin ? scene_value(sample, sampled) : SLOT_ONE);
    judge->natural_margin =
        output(judge, STAGE_NATURAL, margin ? scene_value(model->frame.box, margin) : SLOT_ANY);
}

void judge_init(struct judge *judge, const struct branching *branching, struct arena *arena)
{
    struct box_model *model = &judge->model;
    *judge = (struct judge){.branching = branching, .stages = STAGE_HIGHER_ORDER};
    box_model_init(model, &branching->problem, arena);
    if (branching->level)
        scene_narrow(model->fixed, branching->level, judge->level = tape_input(model->tape));
    add_sampling(judge);
    for (enum box_test test = TEST_NATURAL; test <= TEST_NARROWED; test++)
        judge->passes[test] = output(judge, STAGE_NATURAL, box_model_test(model, test, 0));
    if (model->margin) {
        add_form(judge, STAGE_FIRST_ORDER, TEST_MEAN_VALUE,
                 box_model_form(model, TEST_MEAN_VALUE, NULL));
        add_slopes(judge, STAGE_FIRST_ORDER, false);
    }
}

/* Completes a square whose vertex lies near the box. */
static slot choose_near_vertex(struct elimination *self, size_t axis, slot gradient, slot curvature,
                               slot offset)
{
    struct tape *tape = self->tape;
    slot reach = OP1(NEG, OP1(LOWER, OP1(NEG, OP1(ABS, offset))));
    slot room = OP2(MUL, OP2(MUL, RATIO(4, 1), reach), curvature);
    return self->chosen[axis] = OP2(LESS, OP1(ABS, gradient), room);
}

static void add_convex_form(struct judge *judge, enum box_test test)
{
    struct elimination elimination = {choose_near_vertex, judge->model.tape, {0}};
    add_form(judge, STAGE_HIGHER_ORDER, test, box_model_form(&judge->model, test, &elimination));
    for (size_t i = 0; i < judge->model.frame.count; i++)
        judge->chosen[test == TEST_ANCHORED][i] =
            output(judge, STAGE_HIGHER_ORDER, elimination.chosen[i]);
}

/* What the linear program needs of each function: its tangent plane, and how far below that it
 * may lie. */
static void add_tangents(struct judge *judge)
{
    struct box_model *model = &judge->model;
    struct tape *tape = model->tape;
    for (size_t f = 0; f <= model->problem->constraint_count; f++) {
        struct jet bent = *box_model_jet(model, f);
        output(judge, STAGE_HIGHER_ORDER, bent.value);
        for (size_t i = 0; i < model->frame.count; i++) {
            output(judge, STAGE_HIGHER_ORDER, bent.gradient[i]);
            judge->spread[f][i] =
                output(judge, STAGE_HIGHER_ORDER, jet_slope(&model->frame, &bent, i));
        }
        for (size_t i = 0; i < model->frame.count; i++)
            bent.gradient[i] = SLOT_ZERO;
        struct form form = form_quadratic(&model->frame, &bent, NULL);
        judge->loss[f] =
            output(judge, STAGE_HIGHER_ORDER, OP3(SELECT, form.valid, form.loss, SLOT_ANY));
    }
    add_form(judge, STAGE_WEIGHTED, TEST_WEIGHTED, box_model_form(model, TEST_WEIGHTED, NULL));
}

void judge_deepen(struct judge *judge)
{
    struct box_model *model = &judge->model;
    if (judge->stages == STAGES)
        return;
    judge->stages = STAGES;
    if (model->problem->constraint_count)
        add_tangents(judge);
    if (!model->margin)
        return;
    if (model->frame.count == 1) {
        add_form(judge, STAGE_HIGHER_ORDER, TEST_TAYLOR, box_model_form(model, TEST_TAYLOR, NULL));
    } else {
        add_form(judge, STAGE_HIGHER_ORDER, TEST_QUADRATIC,
                 box_model_form(model, TEST_QUADRATIC, NULL));
        add_convex_form(judge, TEST_CONVEX);
        add_slopes(judge, STAGE_HIGHER_ORDER, true);
    }
    if (judge->branching->anchored)
        add_convex_form(judge, TEST_ANCHORED);
}

void bench_prepare(struct bench *bench, const struct judge *judge, const struct arithmetic *fast)
{
    if (!bench->machine)
        bench->machine =
            machine_create(judge->model.tape, &bench->arena, fast, judge->model.problem->precision);
    for (; bench->stages < judge->stages; bench->stages++)
        for (size_t i = 0; i < judge->output_count[bench->stages]; i++)
            machine_require(bench->machine, &bench->programs[bench->stages],
                            judge->outputs[bench->stages][i]);
}

void judge_sample(const struct box_problem *problem, const double *box, double *point)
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
    const struct judge *judge;
    struct bench *bench;
    const double *const *boxes;
    struct ruling *rulings;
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
    const struct machine *machine = batch->bench->machine;
    const struct program *program = &batch->bench->programs[stage];
    machine_run(batch->bench->machine, program);
    double each = machine->arithmetic->lanes > 1 ? 0.004 : 0.002 * (double)machine->precision;
    batch->fuel += 0.5 + each * (double)program->count;
}

static void rule(struct batch *batch, unsigned lanes, enum box_test test, unsigned index)
{
    EACH_LANE (lanes & batch->open) {
        batch->rulings[lane].letter = box_test_letters[test];
        batch->rulings[lane].index = index;
    }
    batch->open &= ~lanes;
}

static unsigned certain(const struct batch *batch, slot truth)
{
    return truth > SLOT_ZERO ? machine_certain(batch->bench->machine, truth) & batch->open : 0;
}

static void raise_bounds(struct batch *batch, slot bound)
{
    struct lanes value;
    machine_read(batch->bench->machine, bound, &value);
    EACH_LANE (batch->open) {
        if (value.lo[lane] > batch->rulings[lane].bound)
            batch->rulings[lane].bound = value.lo[lane];
    }
}

static void try_test(struct batch *batch, enum box_test test, unsigned allowed)
{
    const struct judge *judge = batch->judge;
    unsigned passed = certain(batch, judge->passes[test]) & allowed;
    rule(batch, passed, test, 0);
    for (size_t i = 0; passed && (test == TEST_CONVEX || test == TEST_ANCHORED) && i < batch->axes;
         i++) {
        unsigned chosen =
            machine_certain(batch->bench->machine, judge->chosen[test == TEST_ANCHORED][i]);
        EACH_LANE (passed &chosen) {
            batch->rulings[lane].index |= 1U << i;
        }
    }
    if (judge->bound[test] && batch->open)
        raise_bounds(batch, judge->bound[test]);
}

static void read_samples(struct batch *batch)
{
    const struct judge *judge = batch->judge;
    struct lanes margin;
    machine_read(batch->bench->machine, judge->sample_margin, &margin);
    unsigned feasible = certain(batch, judge->sample_feasible);
    unsigned fails = certain(batch, judge->sample_fails);
    EACH_LANE (batch->open) {
        struct ruling *ruling = &batch->rulings[lane];
        ruling->letter = 's';
        ruling->lower_faces = ruling->upper_faces = 0;
        ruling->bound = -HUGE_VAL;
        ruling->sample = margin.hi[lane];
        ruling->feasible = feasible >> lane & 1;
        ruling->fails = fails >> lane & 1;
        ruling->tight = ruling->feasible && margin.lo[lane] <= 0 && margin.hi[lane] >= 0;
    }
    batch->feasible = certain(batch, judge->feasible) | batch->moved;
}

/* Notes the faces to move to, and scores each axis by how much its slope varies. */
static void read_slopes(struct batch *batch, bool tight)
{
    const struct slope_slots *slopes = batch->judge->slopes[tight];
    if (!slopes->value)
        return;
    for (unsigned i = 0; i < batch->axes && batch->open; i++)
        rule(batch, certain(batch, slopes[i].sloping), tight ? TEST_SLOPING_TIGHT : TEST_SLOPING,
             i);
    unsigned moving = 0;
    for (unsigned i = 0; i < batch->axes && batch->open; i++) {
        unsigned lower = certain(batch, slopes[i].lower) & batch->feasible;
        unsigned upper = certain(batch, slopes[i].upper) & batch->feasible;
        struct lanes slope;
        machine_read(batch->bench->machine, slopes[i].value, &slope);
        EACH_LANE (batch->open) {
            const double *side = batch->boxes[lane] + 2 * i;
            bool up = !(lower >> lane & 1);
            batch->score[lane][i] = (side[1] - side[0]) * (slope.hi[lane] - slope.lo[lane]);
            if (!((lower | upper) >> lane & 1) || side[0] == side[1] || !isfinite(side[up]))
                continue;
            if (tight)
                rule(batch, 1U << lane, up ? TEST_UPPER_FACE_TIGHT : TEST_LOWER_FACE_TIGHT, i);
            else
                *(up ? &batch->rulings[lane].upper_faces : &batch->rulings[lane].lower_faces) |=
                    1U << i;
            moving |= 1U << lane;
        }
    }
    rule(batch, moving, TEST_LOWER_FACE, 0);
}

/* The functions' values, losses and gradients on a batch. */
struct tangents {
    struct lanes value[1 + MAX_CONSTRAINTS], loss[1 + MAX_CONSTRAINTS];
    struct lanes gradient[1 + MAX_CONSTRAINTS][MAX_AXES];
};

/* Maximises the least value on the box of the weighted tangent planes, less their losses. */
static void find_weights(const struct batch *batch, const struct tangents *tangents, unsigned lane)
{
    size_t functions = 1 + batch->judge->model.problem->constraint_count;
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
        batch->rulings[lane].weights[f] = isfinite(digits) ? ldexp(digits, exponent) : 0;
    }
}

static void try_weights(struct batch *batch)
{
    const struct judge *judge = batch->judge;
    struct machine *machine = batch->bench->machine;
    size_t functions = 1 + judge->model.problem->constraint_count;
    unsigned wanted = batch->open & ~batch->feasible;
    if (!judge->passes[TEST_WEIGHTED] || !wanted)
        return;
    struct tangents tangents;
    for (size_t f = 0; f < functions; f++) {
        machine_read(machine, judge->model.jets[f]->value, &tangents.value[f]);
        machine_read(machine, judge->loss[f], &tangents.loss[f]);
        for (size_t i = 0; i < batch->axes; i++)
            machine_read(machine, judge->model.jets[f]->gradient[i], &tangents.gradient[f][i]);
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
            weight[lane] = batch->rulings[lane].weights[f];
        }
        machine_load(machine, judge->model.weights[f], weight, weight);
        for (size_t i = 0; i < batch->axes; i++) {
            struct lanes slope;
            machine_read(machine, judge->spread[f][i], &slope);
            EACH_LANE (wanted) {
                const double *side = batch->boxes[lane] + 2 * i;
                if (weight[lane] > 0)
                    batch->score[lane][i] +=
                        weight[lane] * (side[1] - side[0]) * (slope.hi[lane] - slope.lo[lane]);
            }
        }
    }
    run_stage(batch, STAGE_WEIGHTED);
    rule(batch, certain(batch, judge->passes[TEST_WEIGHTED]) & wanted, TEST_WEIGHTED, 0);
}

/* The axis with the best score, unless the scores say nothing or have long neglected another. */
static unsigned axis_to_cut(const struct batch *batch, unsigned lane)
{
    const struct box_problem *problem = batch->judge->model.problem;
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
    /* The scores measure the error of the Taylor forms, which matters only once those are the best.
     */
    bool forms_lead = batch->rulings[lane].bound > batch->natural.lo[lane];
    double neglect = forms_lead && (batch->feasible >> lane & 1) ? 0x1p24 : forms_lead ? 16 : 2.5;
    return total > 0 && isfinite(total) && share[best] * neglect > share[widest] ? best : widest;
}

static void load_batch(struct batch *batch, double level)
{
    const struct judge *judge = batch->judge;
    struct machine *machine = batch->bench->machine;
    box_model_load(&judge->model, machine, batch->boxes);
    if (judge->level)
        machine_fill(machine, judge->level, level, level);
    for (size_t i = 0; judge->has_integers && i < batch->axes; i++) {
        double sample[ARITH_MAX_LANES];
        for (unsigned lane = 0; lane < machine->arithmetic->lanes; lane++) {
            double point[MAX_AXES] = {0};
            judge_sample(judge->model.problem, batch->boxes[lane], point);
            sample[lane] = point[i];
        }
        machine_load(machine, judge->sample[i], sample, sample);
    }
}

double judge_boxes(const struct judge *judge, struct bench *bench, const double *const *boxes,
                   size_t count, unsigned moved, double level, struct ruling *rulings)
{
    struct batch batch = {
        judge, bench,    boxes, rulings, judge->model.frame.count, (1U << count) - 1,
        moved, .fuel = 0};
    load_batch(&batch, level);
    run_stage(&batch, STAGE_NATURAL);
    read_samples(&batch);
    try_test(&batch, TEST_NATURAL, ~0U);
    try_test(&batch, TEST_NARROWED, ~moved);
    raise_bounds(&batch, judge->natural_margin);
    machine_read(bench->machine, judge->natural_margin, &batch.natural);
    if (batch.open) {
        run_stage(&batch, STAGE_FIRST_ORDER);
        try_test(&batch, TEST_MEAN_VALUE, ~0U);
        read_slopes(&batch, false);
    }
    if (batch.open && judge->stages == STAGES) {
        run_stage(&batch, STAGE_HIGHER_ORDER);
        for (enum box_test test = TEST_QUADRATIC; test <= TEST_TAYLOR; test++)
            try_test(&batch, test, ~0U);
        read_slopes(&batch, true);
        try_weights(&batch);
    }
    EACH_LANE (batch.open) {
        rulings[lane].index = axis_to_cut(&batch, lane);
    }
    return batch.fuel;
}
