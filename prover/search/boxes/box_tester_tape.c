/* Puts on the tape what the tester will ask of each box. */
#include "search/boxes/box_tester.h"

#include "checker/exact/domain.h"
#include "search/engine/ranges.h"

static slot output(struct box_tester *tester, enum stage stage, slot value)
{
    ARENA_PUSH(tester->model.tape->arena, tester->outputs[stage], tester->output_count[stage],
               value);
    return value;
}

/* The loss is overstated a little, so that the test also passes where it is rounded otherwise. */
static void add_form(struct box_tester *tester, enum stage stage, enum box_test test,
                     struct form form)
{
    struct tape *tape = tester->model.tape;
    slot bound = OP3(MUL_ADD, form.loss, RATIO((1L << 30) + 1, 1L << 30), form.value);
    tester->bound[test] = output(tester, stage, OP3(SELECT, form.valid, bound, SLOT_ANY));
    tester->passes[test] = output(tester, stage, POSITIVE(tester->bound[test]));
}

static void add_slopes(struct box_tester *tester, enum stage stage, bool tight)
{
    struct box_model *model = &tester->model;
    enum box_test lower = tight ? TEST_LOWER_FACE_TIGHT : TEST_LOWER_FACE;
    for (size_t i = 0; i < model->frame.count; i++) {
        struct slope_slots *slots = &tester->slopes[tight][i];
        slots->value = output(tester, stage, box_model_slope(model, i, tight));
        slots->lower = output(tester, stage, box_model_test(model, lower, i));
        slots->upper = output(tester, stage, box_model_test(model, lower + 1, i));
        slots->sloping = output(tester, stage, box_model_test(model, lower + 2, i));
    }
}

static struct scene *sample_scene(struct box_tester *tester)
{
    struct box_model *model = &tester->model;
    for (size_t i = 0; i < model->frame.count; i++)
        tester->has_integers |= model->frame.variables[i]->integer;
    if (!tester->has_integers)
        return model->frame.centre;
    struct scene *scene = scene_create(model->tape, model->fixed, model->moving);
    for (size_t i = 0; i < model->frame.count; i++) {
        const struct axis *axis = &model->problem->axes[i];
        tester->sample[i] = tape_input(model->tape);
        scene_narrow(scene, axis->variable, axis_point(axis, model->fixed, tester->sample[i]));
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

static void add_sampling(struct box_tester *tester)
{
    struct box_model *model = &tester->model;
    struct tape *tape = model->tape;
    struct terms *terms = tape->terms;
    const struct region *region = model->problem->region;
    term claim = model->problem->claim;
    struct scene *sample = sample_scene(tester);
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
                BOTH(at_sample, scene_holds(sample, fact->kind == TERM_EQUAL && model->margin
                                                        ? nearly(terms, fact)
                                                        : fact));
        if (!is_plain_bound(fact)) {
            tester->constrained = true;
            on_box = BOTH(on_box, scene_holds(model->frame.box, fact));
        }
    }
    slot defined = scene_sure(sample, domain_of(terms, claim));
    slot fails = scene_sure(sample, NOT(domain_of(terms, claim)));
    term plainly_false =
        has_equation && model->margin ? LESS(model->margin, FRACTION(-1, 1 << 24)) : NOT(claim);
    if (!tester->branching->level)
        fails = EITHER(fails, BOTH(defined, scene_sure(sample, plainly_false)));
    tester->feasible = output(tester, STAGE_NATURAL, on_box);
    tester->sample_feasible = output(tester, STAGE_NATURAL, BOTH(at_sample, defined));
    tester->sample_fails = output(tester, STAGE_NATURAL, BOTH(at_sample, fails));
    term margin = model->margin || !term_is_comparison(claim) ? model->margin
                                                              : SUB(claim->arg[1], claim->arg[0]);
    term level = tester->branching->level;
    term sampled = level ? term_replace(terms, margin, level, terms->zero) : margin;
    tester->sample_margin =
        output(tester, STAGE_NATURAL, margin ? scene_value(sample, sampled) : SLOT_ONE);
    tester->natural_margin =
        output(tester, STAGE_NATURAL, margin ? scene_value(model->frame.box, margin) : SLOT_ANY);
}

void box_tester_init(struct box_tester *tester, const struct branching *branching,
                     struct arena *arena)
{
    struct box_model *model = &tester->model;
    *tester = (struct box_tester){.branching = branching, .stages = STAGE_HIGHER_ORDER};
    box_model_init(model, &branching->problem, arena);
    if (branching->level)
        scene_narrow(model->fixed, branching->level, tester->level = tape_input(model->tape));
    add_sampling(tester);
    for (enum box_test test = TEST_NATURAL; test <= TEST_NARROWED; test++)
        tester->passes[test] = output(tester, STAGE_NATURAL, box_model_test(model, test, 0));
    if (model->margin) {
        add_form(tester, STAGE_FIRST_ORDER, TEST_MEAN_VALUE,
                 box_model_form(model, TEST_MEAN_VALUE, NULL));
        add_slopes(tester, STAGE_FIRST_ORDER, false);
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

static void add_convex_form(struct box_tester *tester, enum box_test test)
{
    struct elimination elimination = {choose_near_vertex, tester->model.tape, {0}};
    add_form(tester, STAGE_HIGHER_ORDER, test, box_model_form(&tester->model, test, &elimination));
    for (size_t i = 0; i < tester->model.frame.count; i++)
        tester->chosen[test == TEST_ANCHORED][i] =
            output(tester, STAGE_HIGHER_ORDER, elimination.chosen[i]);
}

/* What the linear program needs of each function: its tangent plane, and how far below that it
 * may lie. */
static void add_tangents(struct box_tester *tester, enum stage stage, enum box_test test)
{
    struct box_model *model = &tester->model;
    struct tape *tape = model->tape;
    for (size_t f = 0; f <= model->problem->constraint_count; f++) {
        struct jet bent =
            *box_model_jet(model, f, stage == STAGE_NARROWED ? JET_NARROWED : JET_DERIVED);
        output(tester, stage, bent.value);
        for (size_t i = 0; i < model->frame.count; i++) {
            output(tester, stage, bent.gradient[i]);
            tester->spread[f][i] = output(tester, stage, jet_slope(&model->frame, &bent, i));
        }
        for (size_t i = 0; i < model->frame.count; i++)
            bent.gradient[i] = SLOT_ZERO;
        struct form form = form_quadratic(&model->frame, &bent, NULL);
        tester->loss[f] = output(tester, stage, OP3(SELECT, form.valid, form.loss, SLOT_ANY));
    }
    add_form(tester, stage + 1, test, box_model_form(model, test, NULL));
}

static void add_higher_order(struct box_tester *tester)
{
    struct box_model *model = &tester->model;
    if (model->problem->constraint_count)
        add_tangents(tester, STAGE_HIGHER_ORDER, TEST_WEIGHTED);
    if (!model->margin)
        return;
    if (model->frame.count == 1) {
        add_form(tester, STAGE_HIGHER_ORDER, TEST_TAYLOR, box_model_form(model, TEST_TAYLOR, NULL));
    } else {
        add_form(tester, STAGE_HIGHER_ORDER, TEST_QUADRATIC,
                 box_model_form(model, TEST_QUADRATIC, NULL));
        add_convex_form(tester, TEST_CONVEX);
        add_slopes(tester, STAGE_HIGHER_ORDER, true);
    }
    if (tester->branching->anchored)
        add_convex_form(tester, TEST_ANCHORED);
}

void box_tester_deepen(struct box_tester *tester, enum stage stages)
{
    struct box_model *model = &tester->model;
    if (tester->stages < STAGE_MODELLED) {
        add_higher_order(tester);
        tester->stages = STAGE_MODELLED;
    }
    /* In one variable the Taylor form is better. */
    if (tester->stages >= stages || model->frame.count == 1)
        return;
    tester->stages = STAGES;
    if (model->problem->constraint_count)
        add_tangents(tester, STAGE_NARROWED, TEST_MODELLED_WEIGHTED);
    if (model->margin)
        add_form(tester, STAGE_MODELLED, TEST_MODELLED, box_model_form(model, TEST_MODELLED, NULL));
}

static void require_stage(struct workspace *workspace, const struct box_tester *tester,
                          enum stage stage, struct program *program)
{
    for (size_t i = 0; i < tester->output_count[stage]; i++)
        machine_require(workspace->machine, program, tester->outputs[stage][i]);
}

void workspace_prepare(struct workspace *workspace, const struct box_tester *tester,
                       const struct arithmetic *fast)
{
    if (!workspace->machine)
        workspace->machine = machine_create(tester->model.tape, &workspace->arena, fast,
                                            tester->model.problem->precision);
    for (; workspace->stages < tester->stages; workspace->stages++) {
        if (workspace->stages == STAGE_MODELLED || workspace->stages == STAGE_NARROWED) {
            struct program done = {0};
            machine_begin(workspace->machine);
            require_stage(workspace, tester, STAGE_NATURAL, &done);
            require_stage(workspace, tester, STAGE_FIRST_ORDER, &done);
        }
        require_stage(workspace, tester, workspace->stages,
                      &workspace->programs[workspace->stages]);
    }
}
