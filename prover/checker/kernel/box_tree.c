/* Branch and bound: a claim holds on a box if it passes a test on each leaf of a tree of cuts. */
#include "checker/kernel/theorems.h"

#include "checker/kernel/tree_walk.h"
#include "checker/term/build.h"

#include <math.h>
#include <string.h>

enum { KEYS = BOX_TESTS * MAX_AXES, OPERATIONS_IN_A_PLAIN_TEST = 128 };

/* The boxes that await one test, until they fill the lanes. After each box come its weights or
 * choices. */
struct batch {
    slot test;
    struct program program;
    size_t count, lines[ARITH_MAX_LANES];
    double data[];
};

/* A place is a box, then 1 if that has been moved to a face and so has left the region. */
struct box_walker {
    struct walker walker;
    struct box_problem problem;
    struct box_model model;
    struct machine *machine;
    struct batch *batches[KEYS];
    size_t sides, stride;
    double cost; /* of a test, roughly */
};

static enum box_test test_of(const struct tree_node *node)
{
    size_t test = 0;
    while (node->letter != 's' && test < BOX_TESTS && box_test_letters[test] != node->letter)
        test++;
    return node->letter == 's' ? BOX_TESTS : (enum box_test)test;
}

static bool shape_box(const struct walker *walker, const struct tree_node *node, double *top,
                      double *above, struct node_shape *shape)
{
    const struct box_problem *problem = &((const struct box_walker *)walker)->problem;
    double *moved = top + 2 * problem->axis_count;
    enum box_test test = test_of(node);
    if (test == BOX_TESTS && node->letter != 's')
        return refuse_node(shape, "the tree has an unknown letter");
    if (test >= TEST_LOWER_FACE && node->index >= problem->axis_count)
        return refuse_node(shape, "the tree names an axis that is not there");
    if (test == BOX_TESTS) {
        memcpy(above, top, walker->place_size * sizeof *top);
        box_halve(problem, top, node->index, true);
        box_halve(problem, above, node->index, false);
        shape->subtrees = 2;
        return true;
    }
    shape->cost = ((const struct box_walker *)walker)->cost;
    if (*moved > 0 && (test == TEST_NARROWED || has_weights(test)))
        return refuse_node(shape,
                           "a face may lie outside the region, so its tests cannot use the facts");
    if (node->count != (has_weights(test) ? 1 + problem->constraint_count : 0))
        return refuse_node(shape, "a leaf has the wrong count of numbers");
    for (size_t j = 0; j < node->count; j++)
        if (node->numbers[j] < 0)
            return refuse_node(shape, "a weight is negative");
    bool upper = test == TEST_UPPER_FACE || test == TEST_UPPER_FACE_TIGHT;
    if (!upper && test != TEST_LOWER_FACE && test != TEST_LOWER_FACE_TIGHT)
        return true;
    double *side = top + 2 * node->index;
    side[!upper] = side[upper];
    *moved = 1;
    shape->subtrees = 1;
    return isfinite(*side) || refuse_node(shape, "the face is at infinity");
}

static void run_batch(struct box_walker *w, size_t key)
{
    struct batch *batch = w->batches[key];
    const double *data[ARITH_MAX_LANES];
    for (size_t lane = 0; lane < ARITH_MAX_LANES; lane++)
        data[lane] = batch->data + (lane < batch->count ? lane : 0) * w->stride;
    box_model_load(&w->model, w->machine, data);
    box_model_load_extras(&w->model, w->machine, data, (enum box_test)(key / MAX_AXES));
    machine_run(w->machine, &batch->program);
    unsigned certain = machine_certain(w->machine, batch->test);
    for (size_t lane = 0; lane < batch->count; lane++)
        if (!(certain >> lane & 1))
            walker_refuse(&w->walker, batch->lines[lane], "a box does not pass its test");
    batch->count = 0;
}

static struct batch *batch_for(struct box_walker *w, enum box_test test, size_t axis)
{
    struct batch **batch = &w->batches[test * MAX_AXES + axis];
    if (!*batch) {
        *batch = arena_allocate(w->machine->arena, 1,
                                sizeof **batch + ARITH_MAX_LANES * w->stride * sizeof(double));
        (*batch)->test = box_model_test(&w->model, test, axis);
        machine_begin(w->machine);
        machine_require(w->machine, &(*batch)->program, (*batch)->test);
    }
    return *batch;
}

static void test_box(struct walker *walker, const struct tree_node *node, const double *place,
                     size_t line)
{
    struct box_walker *w = (struct box_walker *)walker;
    enum box_test test = test_of(node);
    size_t axis = test >= TEST_LOWER_FACE ? node->index : 0;
    struct batch *batch = batch_for(w, test, axis);
    double *data = memcpy(batch->data + batch->count * w->stride, place, w->sides * sizeof *place);
    for (size_t i = 0; i < w->problem.axis_count; i++)
        data[w->sides + i] = (double)(node->index >> i & 1);
    for (size_t j = 0; j < node->count; j++)
        data[w->sides + j] = node->numbers[j];
    if (walker->observer)
        walker->observer->box(walker->observer, &w->model, test, axis, data);
    batch->lines[batch->count++] = line;
    if (batch->count == w->machine->arithmetic->lanes)
        run_batch(w, test * MAX_AXES + axis);
}

static void finish_boxes(struct walker *walker)
{
    struct box_walker *w = (struct box_walker *)walker;
    for (size_t key = 0; key < KEYS; key++)
        if (w->batches[key] && w->batches[key]->count)
            run_batch(w, key);
}

struct walker *box_walker(const struct box_problem *problem, const struct arithmetic *fast,
                          struct arena *arena)
{
    struct box_walker *w = ARENA_NEW(arena, struct box_walker, 1);
    w->problem = *problem;
    w->sides = 2 * problem->axis_count;
    w->stride = 3 * problem->axis_count + 1 + problem->constraint_count;
    box_model_init(&w->model, &w->problem, arena);
    scene_sure(w->model.frame.box, problem->claim);
    size_t operations = w->model.tape->count * (size_t)(problem->precision / BASE_PRECISION);
    w->cost = 1 + (double)operations / OPERATIONS_IN_A_PLAIN_TEST;
    w->machine = machine_create(w->model.tape, arena, fast, problem->precision);
    w->walker = (struct walker){shape_box,  test_box,     finish_boxes,
                                w->machine, w->sides + 1, .boxes = &w->problem};
    return &w->walker;
}

static bool check_tree(struct application *step, const struct box_problem *problem)
{
    struct arena arena = {0};
    double root[2 * MAX_AXES + 1] = {0};
    for (size_t i = 0; i < problem->axis_count; i++) {
        root[2 * i] = problem->axes[i].low;
        root[2 * i + 1] = problem->axes[i].high;
    }
    bool good = walk_tree(step, box_walker(problem, step->fast, &arena), root, false);
    arena_clear(&arena);
    return good;
}

static bool read_axis(struct application *step, struct box_problem *problem, const term *arg)
{
    for (size_t i = 1; i < 4; i++)
        if (arg[i]->variables || term_is_proposition(arg[i]))
            return refuse(step, "the ends and the anchor of an axis must be constants");
    for (size_t i = 0; i < problem->axis_count; i++)
        if (problem->axes[i].variable == arg[0])
            return refuse(step, "two axes have one variable");
    struct axis *axis = &problem->axes[problem->axis_count];
    if (problem->axis_count == MAX_AXES || arg[3]->kind != TERM_NUMBER ||
        !axis_init(axis, step->terms, arg[0], arg[1], arg[2]))
        return refuse(step, "an axis is empty, lacks an anchor, or is one too many");
    if (problem->by_minimum && (arg[0]->integer || !isfinite(axis->low) || !isfinite(axis->high)))
        return refuse(step, "a minimum is sure to exist only over bounded real axes");
    problem->anchor[problem->axis_count++] = arg[3];
    return true;
}

/* The arguments are the precision; the Taylor order; a variable, two ends and an anchor for each
 * axis; and the constraints. The premise puts the region within the ends and the constraints. */
static bool branch_and_bound(struct application *step, bool by_minimum)
{
    struct terms *terms = step->terms;
    struct box_problem problem = {step->goal.region, step->goal.claim, .by_minimum = by_minimum};
    long order = natural_argument(step, 1);
    if (!precision_argument(step, 0, &problem.precision))
        return false;
    if (order < 2 || order > MAX_TAYLOR_ORDER)
        return refuse(step, "the Taylor order is out of range");
    if (by_minimum && !comparison_margin(terms, problem.claim))
        return refuse(step, "the claim is not an inequality");
    problem.order = (unsigned)order;
    term premise = terms->truth;
    const term *arg = step->arg + 2;
    const term *end = step->arg + step->count;
    for (; end - arg >= 4 && arg[0]->kind == TERM_VARIABLE; arg += 4) {
        if (!read_axis(step, &problem, arg))
            return false;
        premise = AND(premise, term_between(terms, 0, arg[1], arg[0], arg[2]));
    }
    for (; arg < end; arg++) {
        if (!comparison_margin(terms, *arg) || problem.constraint_count == MAX_CONSTRAINTS)
            return refuse(step, "a constraint is not an inequality, or is one too many");
        problem.constraints[problem.constraint_count++] = *arg;
        premise = AND(premise, *arg);
    }
    return (!step->tree || check_tree(step, &problem)) && require(step, premise);
}

bool rule_boxes(struct application *step)
{
    return branch_and_bound(step, false);
}

/* The tests here show the margin to be continuous on each leaf, so it has a least value on the
 * whole box. Where it slopes down towards more of the box, it does not take that value. */
bool rule_minimum(struct application *step)
{
    return branch_and_bound(step, true);
}
