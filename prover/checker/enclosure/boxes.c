#include "checker/enclosure/boxes.h"

#include "checker/enclosure/quadratic_model.h"
#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/term/build.h"

#include <math.h>

const char box_test_letters[] = "nhmqcatwpvluiLUI";

term comparison_margin(struct terms *terms, term p)
{
    return p->kind == TERM_LESS || p->kind == TERM_AT_MOST ? term_minus(terms, p->arg[1], p->arg[0])
                                                           : NULL;
}

static slot choose_as_loaded(struct elimination *self, size_t axis, slot gradient, slot curvature,
                             slot offset)
{
    (void)gradient, (void)curvature, (void)offset;
    return self->chosen[axis];
}

static void frame_init(struct frame *frame, const struct box_model *model, struct scene *box,
                       const slot *centre)
{
    struct tape *tape = model->tape;
    frame->box = box;
    frame->centre = scene_create(tape, model->fixed, model->moving);
    frame->count = model->problem->axis_count;
    for (size_t i = 0; i < frame->count; i++) {
        frame->variables[i] = model->problem->axes[i].variable;
        frame->offsets[i] = OP2(SUB, scene_value(box, frame->variables[i]), centre[i]);
        scene_narrow(frame->centre, frame->variables[i], centre[i]);
    }
}

static struct scene *box_scene(const struct box_model *model)
{
    struct scene *scene = scene_create(model->tape, model->fixed, model->moving);
    for (size_t i = 0; i < model->problem->axis_count; i++) {
        const struct axis *axis = &model->problem->axes[i];
        scene_narrow(scene, axis->variable, axis_point(axis, model->fixed, model->box[i]));
    }
    return scene;
}

void box_model_init(struct box_model *model, const struct box_problem *problem, struct arena *arena)
{
    struct terms *terms = problem->region->terms;
    struct tape *tape = tape_create(terms, arena);
    *model = (struct box_model){.problem = problem,
                                .tape = tape,
                                .margin = comparison_margin(terms, problem->claim),
                                .moving = axes_moving(terms, problem->axes, problem->axis_count),
                                .fixed = region_scene(problem->region, tape),
                                .elimination = {choose_as_loaded, tape, {0}}};
    slot centre[MAX_AXES] = {0};
    for (size_t i = 0; i < problem->axis_count; i++) {
        model->box[i] = tape_input(tape);
        model->middle[i] = tape_input(tape);
        model->elimination.chosen[i] = tape_input(tape);
        centre[i] = axis_point(&problem->axes[i], model->fixed, model->middle[i]);
    }
    for (size_t j = 0; j <= problem->constraint_count; j++)
        model->weights[j] = tape_input(tape);
    frame_init(&model->frame, model, box_scene(model), centre);
}

const struct jet *box_model_jet(struct box_model *model, size_t function, enum jet_source source)
{
    struct terms *terms = model->tape->terms;
    struct jet **jet = &model->jets[source][function];
    if (*jet)
        return *jet;
    /* With no margin the weights can only show that no point meets the constraints. */
    term f = model->margin ? model->margin : terms->zero;
    if (function)
        f = NEG(comparison_margin(terms, model->problem->constraints[function - 1]));
    if (source == JET_DERIVED)
        return *jet = jet_create(&model->frame, f, model->moving);
    /* Each has a scene of its own, so that it does not depend on which others were made before. */
    struct quadratic_models models = {model->frame, model->moving, {.arena = model->tape->arena}};
    models.frame.box = box_scene(model);
    if (source == JET_NARROWED)
        scene_assume(models.frame.box, model->problem->region->facts,
                     model->problem->region->fact_count);
    *jet = quadratic_model_jet(&models, f);
    if (model->problem->by_minimum)
        (*jet)->smooth =
            tape_and(model->tape, (*jet)->smooth,
                     scene_sure(models.frame.box, continuity_of(terms, f, model->moving)));
    return *jet;
}

/* About the anchor, which serves only boxes that surely hold it. */
static struct form anchored_form(struct box_model *model, struct elimination *elimination)
{
    struct tape *tape = model->tape;
    slot centre[MAX_AXES] = {0};
    slot inside = SLOT_ONE;
    for (size_t i = 0; i < model->frame.count; i++) {
        const struct axis *axis = &model->problem->axes[i];
        slot anchor = scene_value(model->fixed, model->problem->anchor[i]);
        slot from = OP1(LOWER, model->box[i]);
        slot to = OP1(NEG, OP1(LOWER, OP1(NEG, model->box[i])));
        inside = BOTH(inside, BOTH(OP2(AT_MOST, from, anchor), OP2(AT_MOST, anchor, to)));
        centre[i] = axis_point(axis, model->fixed, anchor);
    }
    frame_init(&model->anchored, model, model->frame.box, centre);
    struct form form = form_quadratic(
        &model->anchored, jet_create(&model->anchored, model->margin, model->moving), elimination);
    form.valid = BOTH(form.valid, inside);
    return form;
}

static struct form weighted_form(struct box_model *model, bool modelled)
{
    struct jet sum = {0};
    for (size_t j = 0; j <= model->problem->constraint_count; j++)
        jet_accumulate(&model->frame, &sum, model->weights[j],
                       box_model_jet(model, j, modelled ? JET_NARROWED : JET_DERIVED));
    return modelled ? form_at_faces(&model->frame, &sum)
                    : form_quadratic(&model->frame, &sum, NULL);
}

struct form box_model_form(struct box_model *model, enum box_test test,
                           struct elimination *elimination)
{
    if (has_weights(test))
        return weighted_form(model, test == TEST_MODELLED_WEIGHTED);
    if (!model->margin || (test == TEST_TAYLOR && model->frame.count != 1))
        return (struct form){SLOT_ZERO, SLOT_ANY, SLOT_ANY};
    switch (test) {
    case TEST_MEAN_VALUE:
        return form_mean_value(&model->frame, model->margin, model->moving);
    case TEST_TAYLOR:
        return form_taylor(&model->frame, model->margin, model->problem->order);
    case TEST_MODELLED:
        return form_at_faces(&model->frame, box_model_jet(model, 0, JET_MODELLED));
    case TEST_ANCHORED:
        return anchored_form(model, elimination);
    default:
        return form_quadratic(&model->frame, box_model_jet(model, 0, JET_DERIVED),
                              test == TEST_CONVEX ? elimination : NULL);
    }
}

slot box_model_slope(struct box_model *model, size_t axis, bool tight)
{
    struct tape *tape = model->tape;
    term derivative = term_derivative(tape->terms, model->margin, model->frame.variables[axis]);
    slot slope = scene_value(model->frame.box, derivative);
    return tight ? OP2(MEET, slope,
                       jet_slope(&model->frame, box_model_jet(model, 0, JET_DERIVED), axis))
                 : slope;
}

static slot slope_test(struct box_model *model, enum box_test test, size_t i)
{
    struct tape *tape = model->tape;
    struct scene *box = model->frame.box;
    bool tight = test >= TEST_LOWER_FACE_TIGHT;
    slot smooth = scene_sure(box, smoothness_of(tape->terms, model->margin, model->moving));
    slot slope = box_model_slope(model, i, tight);
    if (test == TEST_LOWER_FACE || test == TEST_LOWER_FACE_TIGHT)
        return BOTH(smooth, OP2(AT_MOST, SLOT_ZERO, slope));
    if (test == TEST_UPPER_FACE || test == TEST_UPPER_FACE_TIGHT)
        return BOTH(smooth, OP2(AT_MOST, slope, SLOT_ZERO));
    const struct axis *axis = &model->problem->axes[i];
    slot x = scene_value(box, axis->variable);
    slot room_below = OP2(LESS, scene_value(model->fixed, axis->a), x);
    slot room_above = OP2(LESS, x, scene_value(model->fixed, axis->b));
    return BOTH(smooth, EITHER(BOTH(POSITIVE(slope), room_below),
                               BOTH(OP2(LESS, slope, SLOT_ZERO), room_above)));
}

slot box_model_test(struct box_model *model, enum box_test test, size_t axis)
{
    struct tape *tape = model->tape;
    const struct box_problem *problem = model->problem;
    struct scene *box = model->frame.box;
    bool uses_facts = test == TEST_NARROWED || has_weights(test);
    bool needs_minimum = test == TEST_SLOPING || test == TEST_SLOPING_TIGHT;
    if (problem->by_minimum ? uses_facts : needs_minimum)
        return SLOT_ZERO;
    if (test == TEST_NATURAL) {
        term continuous = problem->by_minimum
                              ? continuity_of(tape->terms, model->margin, model->moving)
                              : tape->terms->truth;
        return BOTH(scene_holds(box, problem->claim), scene_sure(box, continuous));
    }
    if (test == TEST_NARROWED) {
        if (!model->narrowed) {
            model->narrowed = box_scene(model);
            scene_assume(model->narrowed, problem->region->facts, problem->region->fact_count);
        }
        return scene_holds(model->narrowed, problem->claim);
    }
    if (test >= TEST_LOWER_FACE)
        return model->margin ? slope_test(model, test, axis) : SLOT_ZERO;
    struct form form = box_model_form(model, test, &model->elimination);
    return BOTH(form.valid, POSITIVE(OP2(ADD, form.value, form.loss)));
}

void box_model_load(const struct box_model *model, struct machine *machine,
                    const double *const *boxes)
{
    for (size_t i = 0; i < model->frame.count; i++) {
        struct lanes side;
        double middle[ARITH_MAX_LANES];
        for (unsigned lane = 0; lane < machine->arithmetic->lanes; lane++) {
            side.lo[lane] = boxes[lane][2 * i];
            side.hi[lane] = boxes[lane][2 * i + 1];
            middle[lane] = grid_middle(side.lo[lane], side.hi[lane]);
        }
        machine_load(machine, model->box[i], side.lo, side.hi);
        machine_load(machine, model->middle[i], middle, middle);
    }
}

void box_model_load_extras(const struct box_model *model, struct machine *machine,
                           const double *const *data, enum box_test test)
{
    bool weighted = has_weights(test);
    if (!weighted && test != TEST_CONVEX && test != TEST_ANCHORED)
        return;
    size_t count = weighted ? 1 + model->problem->constraint_count : model->problem->axis_count;
    for (size_t i = 0; i < count; i++) {
        double value[ARITH_MAX_LANES];
        for (unsigned lane = 0; lane < machine->arithmetic->lanes; lane++)
            value[lane] = data[lane][2 * model->frame.count + i];
        machine_load(machine, weighted ? model->weights[i] : model->elimination.chosen[i], value,
                     value);
    }
}

void box_halve(const struct box_problem *problem, double *box, size_t axis, bool upper)
{
    double *side = box + 2 * axis;
    double middle = grid_middle(side[0], side[1]);
    /* Below 2^52 the next integer is exact. A half with no integer becomes a point of the box. */
    if (problem->axes[axis].variable->integer && fabs(middle) < 0x1p52)
        middle = upper ? fmin(floor(middle) + 1, side[1]) : fmax(floor(middle), side[0]);
    side[!upper] = middle;
}
