/* Branch and bound: a claim holds on a box if it passes a test on each leaf of a tree of cuts. */
#include "kernel/theorems.h"

#include "enclosure/boxes.h"
#include "kernel/transcript.h"
#include "term/build.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 16384, SLICE = 1024, KEYS = BOX_TESTS * MAX_AXES };

/* A test that the tree calls for. `data` holds its box, then its weights or choices. */
struct duty {
    unsigned key;
    size_t line;
    double *data;
};

/* Each thread has its own registers. */
struct worker {
    struct arena arena;
    struct machine *machine;
    struct program programs[KEYS];
    bool compiled[KEYS];
};

struct tree_check {
    struct application *step;
    struct box_model model;
    slot tests[KEYS];
    size_t side_count, stride;
    struct duty *duties;
    double *pool;
    size_t half, count; /* where the chunk being read starts, and its length */
    struct worker **workers;
    size_t failed_line;
};

/* Runs as many duties with the first one's test as fit the lanes, and returns their number. */
static size_t run_batch(struct tree_check *check, struct worker *worker, const struct duty *duties,
                        size_t count)
{
    struct machine *machine = worker->machine;
    unsigned key = duties->key;
    if (!worker->compiled[key]) {
        machine_begin(machine);
        machine_require(machine, &worker->programs[key], check->tests[key]);
        worker->compiled[key] = true;
    }
    const double *data[ARITH_MAX_LANES] = {0};
    size_t used = 0;
    for (unsigned lane = 0; lane < machine->arithmetic->lanes; lane++) {
        used += lane < count && duties[lane].key == key;
        data[lane] = duties[used - 1].data;
    }
    box_model_load(&check->model, machine, data);
    box_model_load_extras(&check->model, machine, data, key / MAX_AXES);
    machine_run(machine, &worker->programs[key]);
    unsigned certain = machine_certain(machine, check->tests[key]);
    for (size_t lane = 0; lane < used; lane++)
        if (!(certain >> lane & 1)) {
#pragma omp critical(failed_line)
            if (!check->failed_line || duties[lane].line < check->failed_line)
                check->failed_line = duties[lane].line;
        }
    return used;
}

static int by_test(const void *left, const void *right)
{
    const struct duty *a = left;
    const struct duty *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static void run_slice(struct tree_check *check, struct duty *duties, size_t count)
{
    struct worker **worker = &check->workers[omp_get_thread_num()];
    if (!*worker) {
        *worker = memset(reallocate(NULL, 1, sizeof **worker), 0, sizeof **worker);
        (*worker)->machine = machine_create(check->model.tape, &(*worker)->arena, check->step->fast,
                                            check->model.problem->precision);
    }
    qsort(duties, count, sizeof *duties, by_test);
    /* Past the deadline nothing counts, since the store of terms is then exhausted. */
    for (size_t done = 0; done < count && !deadline_passed(&check->step->terms->deadline);)
        done += run_batch(check, *worker, duties + done, count - done);
}

/* Waits for the duties that are under way. */
static bool duties_done(struct tree_check *check)
{
#pragma omp taskwait
    if (terms_stopped(check->step->terms))
        return refuse(check->step, check->step->terms->exhausted);
    if (check->failed_line)
        check->step->tree->lines->number = check->failed_line;
    return !check->failed_line || refuse(check->step, "a box does not pass its test");
}

/* Hands a chunk of duties to the threads. Meanwhile the next is read into the other half. */
static bool start_duties(struct tree_check *check)
{
    if (!duties_done(check))
        return false;
    struct duty *duties = check->duties + check->half;
    size_t count = check->count;
    for (size_t first = 0; first < count; first += SLICE) {
#pragma omp task if (count > SLICE) firstprivate(check, duties, first, count)
        run_slice(check, duties + first, count - first < SLICE ? count - first : SLICE);
    }
    check->half = CHUNK - check->half;
    check->count = 0;
    return true;
}

static bool add_duty(struct tree_check *check, enum box_test test, const struct tree_node *node,
                     const double *box)
{
    const struct box_problem *problem = check->model.problem;
    size_t axis = test >= TEST_LOWER_FACE ? node->index : 0;
    if (node->count != (test == TEST_WEIGHTED ? 1 + problem->constraint_count : 0))
        return refuse(check->step, "a leaf has the wrong count of numbers");
    double *data = memcpy(check->pool + (check->half + check->count) * check->stride, box,
                          check->side_count * sizeof *box);
    for (size_t i = 0; i < problem->axis_count; i++)
        data[check->side_count + i] = (double)(node->index >> i & 1);
    for (size_t j = 0; j < node->count; j++) {
        if (node->numbers[j] < 0)
            return refuse(check->step, "a weight is negative");
        data[check->side_count + j] = node->numbers[j];
    }
    unsigned key = test * MAX_AXES + (unsigned)axis;
    /* The tape must not grow while threads read it. */
    if ((!check->tests[key] || check->step->transcript) && !duties_done(check))
        return false;
    if (!check->tests[key])
        check->tests[key] = box_model_test(&check->model, test, axis);
    check->duties[check->half + check->count++] =
        (struct duty){key, check->step->tree->lines->number, data};
    if (check->step->transcript)
        transcript_box(check->step->transcript, &check->model, test, axis, data);
    return check->count < CHUNK || start_duties(check);
}

/* A box that awaits its subtree. Once it has been moved to a face, it has left the region. */
struct pending {
    bool moved;
    double box[];
};

/* Acts on the node for the box on top of the stack, and changes the depth. */
static bool visit(struct tree_check *check, const struct tree_node *node, struct pending *top,
                  struct pending *above, size_t *depth)
{
    struct application *step = check->step;
    const struct box_problem *problem = check->model.problem;
    const char *letter = strchr(box_test_letters, node->letter);
    enum box_test test = letter ? (enum box_test)(letter - box_test_letters) : BOX_TESTS;
    if (!letter && node->letter != 's')
        return refuse(step, "the tree has an unknown letter");
    if (test >= TEST_LOWER_FACE && node->index >= problem->axis_count)
        return refuse(step, "the tree names an axis that is not there");
    if (!letter) {
        above->moved = top->moved;
        memcpy(above->box, top->box, check->side_count * sizeof *top->box);
        box_halve(problem, top->box, node->index, true);
        box_halve(problem, above->box, node->index, false);
        return ++*depth < MAX_TREE_DEPTH || refuse(step, "the tree is too deep");
    }
    if (top->moved && (test == TEST_NARROWED || test == TEST_WEIGHTED))
        return refuse(step, "a face may lie outside the region, so its tests cannot use the facts");
    if (!add_duty(check, test, node, top->box))
        return false;
    bool upper = test == TEST_UPPER_FACE || test == TEST_UPPER_FACE_TIGHT;
    if (!upper && test != TEST_LOWER_FACE && test != TEST_LOWER_FACE_TIGHT) {
        --*depth;
        return true;
    }
    double *side = top->box + 2 * node->index;
    side[!upper] = side[upper];
    top->moved = true;
    return isfinite(*side) || refuse(step, "the face is at infinity");
}

static bool walk_tree(struct tree_check *check)
{
    const struct box_problem *problem = check->model.problem;
    size_t size = sizeof(struct pending) + check->side_count * sizeof(double);
    size_t capacity = 2;
    char *stack = reallocate(NULL, capacity, size);
    struct pending *root = (struct pending *)stack;
    root->moved = false;
    for (size_t i = 0; i < problem->axis_count; i++) {
        root->box[2 * i] = problem->axes[i].low;
        root->box[2 * i + 1] = problem->axes[i].high;
    }
    bool good = true;
    for (size_t depth = 1; good && depth;) {
        if (depth == capacity)
            stack = reallocate(stack, capacity *= 2, size);
        struct tree_node node;
        good = tree_next(check->step->tree, &node)
                   ? visit(check, &node, (struct pending *)(stack + (depth - 1) * size),
                           (struct pending *)(stack + depth * size), &depth)
                   : refuse(check->step, "the tree is cut short or malformed");
    }
    free(stack);
    good = good && start_duties(check) && duties_done(check);
#pragma omp taskwait
    return good;
}

static bool check_tree(struct application *step, const struct box_problem *problem)
{
    struct arena arena = {0};
    struct tree_check *check = ARENA_NEW(&arena, struct tree_check, 1);
    size_t threads = (size_t)omp_get_num_threads();
    check->step = step;
    check->side_count = 2 * problem->axis_count;
    check->stride = 3 * problem->axis_count + 1 + problem->constraint_count;
    check->duties = reallocate(NULL, 2 * CHUNK, sizeof *check->duties);
    check->pool = reallocate(NULL, 2 * CHUNK, check->stride * sizeof *check->pool);
    check->workers = ARENA_NEW(&arena, struct worker *, threads);
    box_model_init(&check->model, problem, &arena);
    bool good = walk_tree(check);
    for (size_t i = 0; i < threads; i++)
        if (check->workers[i]) {
            arena_clear(&check->workers[i]->arena);
            free(check->workers[i]);
        }
    free(check->duties);
    free(check->pool);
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
