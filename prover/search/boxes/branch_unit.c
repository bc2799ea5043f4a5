/* Boxes are tested in rounds, which fill the lanes. */
#include "search/boxes/branch_unit.h"

#include "fast/threads/pack.h"
#include "fast/threads/parcel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_ROUND = 256,
    USUAL_ROUND = 32,
    SLOW_ROUND = 1000,
    DEEPEN_AFTER = 24,
    FIRST_DESCENT = 400,
    PATIENCE = 50000
};

/* A cut's children stand side by side, as does a face's only child. A node with no letter is open,
 * and its index is its place among the boxes; that of a weighted leaf counts the sets of weights.
 */
struct branch_node {
    uint32_t child, index;
    char letter;
};

struct branch_unit {
    struct branch_worker *worker;
    const struct branching *branching;
    struct branch_plan plan;
    struct branch_report report;
    double fuel;
    size_t sides, box_size, next_descent;
    struct frontier open;
    struct bytes nodes, boxes, spare, weights;
    size_t round[LARGEST_ROUND];
    struct box_decision decisions[LARGEST_ROUND];
};

static struct open_box *box_at(const struct branch_unit *unit, size_t place)
{
    return (struct open_box *)(unit->boxes.data + place * unit->box_size);
}

static struct branch_node *node_at(const struct branch_unit *unit, uint32_t number)
{
    return (struct branch_node *)unit->nodes.data + number;
}

static uint32_t add_node(struct branch_unit *unit, size_t place)
{
    struct branch_node *node = bytes_extend(&unit->nodes, sizeof *node);
    *node = (struct branch_node){.index = (uint32_t)place};
    return box_at(unit, place)->node = (uint32_t)(node - node_at(unit, 0));
}

static size_t add_place(struct branch_unit *unit)
{
    if (unit->spare.size)
        return *(size_t *)(unit->spare.data + (unit->spare.size -= sizeof(size_t)));
    bytes_extend(&unit->boxes, unit->box_size);
    return unit->boxes.size / unit->box_size - 1;
}

static void push_open(struct branch_unit *unit, size_t place)
{
    frontier_push(&unit->open, (struct frontier_item){box_at(unit, place)->key, place});
}

static void end_at(const struct branching *branching, struct branch_report *report,
                   enum branch_end end, const double *point)
{
    if (report->ended && (report->end == BRANCH_FALSE || end != BRANCH_FALSE))
        return;
    report->ended = true;
    report->end = end;
    if (!branching->level || end == BRANCH_FALSE) {
        memcpy(report->point, point, sizeof report->point);
        report->has_point = true;
    }
}

static void test_round(struct branch_unit *unit, size_t total)
{
    struct branch_worker *worker = unit->worker;
    workspace_prepare(&worker->workspace, &worker->tester, worker->fast);
    unsigned lanes = worker->workspace.machine->arithmetic->lanes;
    double slow = unit->fuel + SLOW_ROUND;
    for (size_t first = 0; first < total; first += lanes) {
        size_t count = total - first < lanes ? total - first : lanes;
        const double *boxes[ARITH_MAX_LANES];
        unsigned moved = 0;
        for (unsigned lane = 0; lane < lanes; lane++) {
            const struct open_box *open =
                box_at(unit, unit->round[first + (lane < count ? lane : count - 1)]);
            boxes[lane] = open->box;
            moved |= open->moved << lane;
        }
        if (unit->fuel > slow && deadline_passed(worker->workspace.machine->deadline))
            return;
        unit->fuel += box_tester_run(&worker->tester, &worker->workspace, boxes, count, moved,
                                     unit->report.level, unit->decisions + first);
    }
}

/* Acts on what a sample shows. */
static void note_sample(const struct branching *branching, struct branch_report *report,
                        const struct box_decision *decision, const double *box)
{
    double value = decision->sample;
    bool better = decision->feasible && value < report->best;
    if (!better && !decision->fails && !decision->tight)
        return;
    double point[MAX_AXES] = {0};
    box_sample(&branching->problem, box, point);
    if (decision->fails || (decision->tight && !branching->level && decision->letter == 's'))
        end_at(branching, report, decision->fails ? BRANCH_FALSE : BRANCH_TIGHT, point);
    if (!better || report->ended)
        return;
    report->best = value;
    report->has_point = true;
    memcpy(report->point, point, sizeof point);
    if (branching->level)
        report->level = fmin(report->level,
                             value - fmax(branching->slack, branching->least_share * fabs(value)));
}

/* The best value may be approached at an end that the region leaves out. */
static double inside_open_ends(const struct branching *branching, size_t i, double x)
{
    const struct box_problem *problem = &branching->problem;
    const struct axis *axis = &problem->axes[i];
    struct terms *terms = problem->region->terms;
    double step = 0x1p-50 * fmax(fabs(x), 0x1p-20);
    if (!branching->level || axis->variable->integer)
        return x;
    if (x == axis->low && region_has(problem->region, LESS(axis->a, axis->variable)))
        return x + step;
    return x == axis->high && region_has(problem->region, LESS(axis->variable, axis->b)) ? x - step
                                                                                         : x;
}

/* The end of the descent is tested as a box of its own. */
double branch_worker_explore(struct branch_worker *worker, struct branch_report *report,
                             const double *start)
{
    const struct branching *branching = worker->branching;
    double point[MAX_AXES];
    double box[2 * MAX_AXES];
    memcpy(point, start, sizeof point);
    if (!worker->tester.model.margin)
        return 0;
    if (!worker->descent.tester)
        descent_prepare(&worker->descent, &worker->tester, worker->arena, worker->fast);
    double fuel = descend(&worker->descent, point);
    for (size_t i = 0; i < 2 * branching->problem.axis_count; i++)
        box[i] = inside_open_ends(branching, i / 2, point[i / 2]);
    const double *boxes[ARITH_MAX_LANES];
    for (size_t lane = 0; lane < ARITH_MAX_LANES; lane++)
        boxes[lane] = box;
    workspace_prepare(&worker->workspace, &worker->tester, worker->fast);
    struct box_decision decision;
    box_tester_run(&worker->tester, &worker->workspace, boxes, 1, 0, 0, &decision);
    if (decision.tight)
        decision.letter = 's';
    note_sample(branching, report, &decision, box);
    return fuel;
}

static bool can_cut(const struct axis *axis, double lo, double hi)
{
    double width = hi - lo;
    if (!isfinite(width))
        return fmin(fabs(lo), fabs(hi)) < 0x1p40 || (lo < 0 && hi > 0);
    if (axis->variable->integer && fabs(lo) + fabs(hi) < 0x1p52)
        return width > 0;
    return width > 0x1p-51 * (fabs(lo) + fabs(hi)) && width > 0x1p-80 * axis_scale(axis, lo, hi);
}

static void give_up(struct branch_unit *unit, const struct open_box *open)
{
    double point[MAX_AXES] = {0};
    box_sample(&unit->branching->problem, open->box, point);
    for (size_t i = 0; i < unit->sides; i++)
        if (fabs(open->box[i]) == HUGE_VAL && fabs(point[i / 2]) > 0x1p30)
            point[i / 2] = open->box[i];
    unit->report.gave_up = true;
    node_at(unit, open->node)->letter = '?';
    if (!unit->branching->level)
        end_at(unit->branching, &unit->report, BRANCH_STUCK, point);
}

static void cut(struct branch_unit *unit, size_t place, unsigned axis)
{
    const struct box_problem *problem = &unit->branching->problem;
    const double *side = box_at(unit, place)->box + 2 * axis;
    if (!can_cut(&problem->axes[axis], side[0], side[1])) {
        give_up(unit, box_at(unit, place));
        return;
    }
    /* Trouble tends to lie at the ends of an axis, so that half goes on top. */
    bool upper_first = side[1] == problem->axes[axis].high &&
                       (side[0] > problem->axes[axis].low || !isfinite(side[1]));
    size_t halves[2] = {place, add_place(unit)};
    uint32_t parent = box_at(unit, place)->node;
    box_at(unit, place)->share /= 2;
    memcpy(box_at(unit, halves[1]), box_at(unit, place), unit->box_size);
    for (unsigned upper = 0; upper < 2; upper++) {
        add_node(unit, halves[upper]);
        box_halve(problem, box_at(unit, halves[upper])->box, axis, upper);
    }
    *node_at(unit, parent) = (struct branch_node){box_at(unit, place)->node, axis, 's'};
    push_open(unit, halves[!upper_first]);
    push_open(unit, halves[upper_first]);
}

static void move_to_face(struct branch_unit *unit, size_t place, char letter, unsigned axis)
{
    bool upper = letter == box_test_letters[TEST_UPPER_FACE] ||
                 letter == box_test_letters[TEST_UPPER_FACE_TIGHT];
    struct open_box *open = box_at(unit, place);
    double *side = open->box + 2 * axis;
    side[!upper] = side[upper];
    open->moved = true;
    uint32_t parent = open->node;
    uint32_t child = add_node(unit, place);
    *node_at(unit, parent) = (struct branch_node){child, axis, letter};
}

static bool is_face(char letter)
{
    return letter == 'l' || letter == 'u' || letter == 'L' || letter == 'U';
}

static bool is_weighted(char letter)
{
    return letter == 'w' || letter == 'v';
}

static size_t weights_size(const struct branch_unit *unit)
{
    return (1 + unit->branching->problem.constraint_count) * sizeof(double);
}

static void act(struct branch_unit *unit, size_t place, const struct box_decision *decision,
                double level)
{
    struct open_box *open = box_at(unit, place);
    open->key = decision->bound + level;
    if (decision->letter == 's') {
        cut(unit, place, decision->index);
    } else if (is_face(decision->letter)) {
        uint32_t faces = decision->lower_faces | decision->upper_faces;
        if (!faces)
            move_to_face(unit, place, decision->letter, decision->index);
        for (unsigned i = 0; i < unit->sides / 2; i++)
            if (faces >> i & 1)
                move_to_face(unit, place, decision->upper_faces >> i & 1 ? 'u' : 'l', i);
        push_open(unit, place);
    } else {
        struct branch_node *leaf = node_at(unit, open->node);
        *leaf = (struct branch_node){0, decision->index, decision->letter};
        *(size_t *)bytes_extend(&unit->spare, sizeof place) = place;
        unit->report.settled += open->share;
        if (is_weighted(decision->letter)) {
            leaf->index = (uint32_t)(unit->weights.size / weights_size(unit));
            bytes_add(&unit->weights, decision->weights, weights_size(unit));
        }
    }
}

bool is_hopeful(const struct branch_report *report)
{
    return !isfinite(report->best) || report->tested < 2 * report->last_gain + PATIENCE;
}

static void sample_next(const struct branch_unit *unit, double *point)
{
    box_sample(&unit->branching->problem, box_at(unit, frontier_next(&unit->open).number)->box,
               point);
}

/* From a point that has just become the best, and now and then from elsewhere. */
static void descend_if_due(struct branch_unit *unit, bool improved)
{
    struct branch_report *report = &unit->report;
    bool minimising = unit->branching->level;
    bool due = report->tested >= unit->next_descent;
    if (report->ended || !frontier_count(&unit->open) || !(due || (minimising && improved)))
        return;
    double start[MAX_AXES] = {0};
    sample_next(unit, start);
    unit->fuel += branch_worker_explore(
        unit->worker, report,
        report->has_point && (improved || !minimising) ? report->point : start);
    if (due)
        unit->next_descent = unit->plan.first ? report->tested * (minimising ? 2 : 8) : SIZE_MAX;
}

static void run_round(struct branch_unit *unit)
{
    struct branch_report *report = &unit->report;
    const struct box_problem *problem = &unit->branching->problem;
    if (!unit->plan.first || report->tested >= DEEPEN_AFTER || problem->precision > BASE_PRECISION)
        box_tester_deepen(&unit->worker->tester, unit->plan.first ? STAGE_MODELLED : STAGES);
    size_t count = unit->plan.first ? ARITH_MAX_LANES * (1 + report->tested / 512) : USUAL_ROUND;
    count = count > LARGEST_ROUND ? LARGEST_ROUND : count;
    count = count > frontier_count(&unit->open) ? frontier_count(&unit->open) : count;
    for (size_t i = count; i-- > 0;)
        unit->round[i] = frontier_pop(&unit->open).number;
    test_round(unit, count);
    if (terms_stopped(problem->region->terms))
        return;
    report->tested += count;

    double level = report->level;
    double best = report->best;
    for (size_t i = 0; i < count; i++) {
        note_sample(unit->branching, report, &unit->decisions[i],
                    box_at(unit, unit->round[i])->box);
        act(unit, unit->round[i], &unit->decisions[i], level);
    }
    if (best - report->best > unit->branching->slack)
        report->last_gain = report->tested;
    unit->open.by_key = unit->open.by_key && is_hopeful(report);
    descend_if_due(unit, report->best < best);
}

static void write_subtree(const struct branch_unit *unit, struct unit_output *parts, uint32_t at,
                          bool by_key)
{
    for (;; at = node_at(unit, at)->child + (node_at(unit, at)->letter == 's')) {
        const struct branch_node *node = node_at(unit, at);
        if (!node->letter) {
            struct open_box *open = box_at(unit, node->index);
            open->node = 0;
            unit_output_defer(parts, open, unit->box_size, by_key ? open->key : -open->share);
        } else if (is_weighted(node->letter)) {
            tree_add_node(&parts->text, node->letter, 0,
                          (double *)(unit->weights.data + node->index * weights_size(unit)),
                          weights_size(unit) / sizeof(double));
        } else {
            tree_add_node(&parts->text, node->letter, node->index, NULL, 0);
        }
        if (!node->child)
            return;
        if (node->letter == 's')
            write_subtree(unit, parts, node->child, by_key);
    }
}

/* Returns the number of roots. */
static uint32_t start_unit(struct branch_unit *unit, struct cursor input)
{
    const struct branching *branching = unit->branching;
    cursor_take(&input, &unit->plan, sizeof unit->plan);
    unit->report = (struct branch_report){.level = unit->plan.level, unit->plan.best};
    unit->worker->workspace.hessians = (struct track_record){0};
    unit->sides = 2 * branching->problem.axis_count;
    unit->box_size = sizeof(struct open_box) + unit->sides * sizeof(double);
    unit->next_descent = unit->plan.descends ? 1 : unit->plan.first ? FIRST_DESCENT : SIZE_MAX;
    bytes_add(&unit->boxes, input.at, input.left);
    uint32_t roots = (uint32_t)(input.left / unit->box_size);
    for (size_t place = 0; place < roots; place++) {
        add_node(unit, place);
        push_open(unit, place);
    }
    if (unit->plan.first && branching->level && branching->has_point)
        unit->fuel += branch_worker_explore(unit->worker, &unit->report, branching->point);
    return roots;
}

static bool run_unit(void *workspace, struct cursor input, struct spool *output)
{
    struct branch_worker *worker = workspace;
    struct terms *terms = worker->branching->problem.region->terms;
    struct allotment allotment;
    cursor_take(&input, &allotment, sizeof allotment);
    struct branch_unit *unit = reallocate(NULL, 1, sizeof *unit);
    memset(unit, 0, offsetof(struct branch_unit, round));
    unit->worker = worker;
    unit->branching = worker->branching;
    unit->open.by_key = allotment.by_key;
    struct branch_report *report = &unit->report;
    uint32_t roots = start_unit(unit, input);
    for (bool going = true; going && frontier_count(&unit->open) && !report->ended;) {
        run_round(unit);
        going = unit->fuel < allotment.quota && !terms->exhausted &&
                !(report->gave_up && unit->fuel >= unit->plan.last_fuel);
    }
    bool whole = !terms_stopped(terms);
    struct unit_output parts = {0};
    for (uint32_t root = 0; whole && !report->ended && root < roots; root++) {
        write_subtree(unit, &parts, root, allotment.by_key);
        bytes_add(&parts.text, "\n", 1);
    }
    if ((report->has_open_point = frontier_count(&unit->open) > 0))
        sample_next(unit, report->open_point);
    unit_output_write(&parts, allotment, unit->fuel, CURSOR_OF(*report), output);
    struct bytes *all[] = {&unit->open.items, &unit->nodes, &unit->boxes, &unit->spare,
                           &unit->weights};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        bytes_clear(all[i]);
    free(unit);
    return whole;
}

struct branch_worker *branch_worker_create(const struct branching *branching,
                                           const struct arithmetic *fast, struct arena *arena)
{
    struct branch_worker *worker = ARENA_NEW(arena, struct branch_worker, 1);
    worker->branching = branching;
    worker->fast = fast;
    worker->arena = arena;
    arena_adopt(arena, &worker->workspace.arena);
    box_tester_init(&worker->tester, branching, arena);
    return worker;
}

void branch_worker_describe(const void *worker, struct bytes *description)
{
    const struct branching *branching = ((const struct branch_worker *)worker)->branching;
    box_problem_pack(description, &branching->problem);
    terms_pack(description, &branching->level, branching->level != NULL);
    bytes_add_number(description, branching->anchored);

    bytes_add(description, &branching->slack, sizeof(double));
    bytes_add(description, &branching->least_share, sizeof(double));
}

static void *make_worker(const struct order *order, struct pool *pool, struct arena *arena)
{
    (void)pool;
    struct cursor description = cursor_of(order->description);
    struct branching *branching = ARENA_NEW(arena, struct branching, 1);
    box_problem_unpack(&branching->problem, &description, order->deadline, arena);
    struct term_list level = terms_unpack(branching->problem.region->terms, &description);
    branching->level = level.count ? level.items[0] : NULL;
    branching->anchored = cursor_number(&description);

    cursor_take(&description, &branching->slack, sizeof(double));
    cursor_take(&description, &branching->least_share, sizeof(double));
    return branch_worker_create(branching, order->fast, arena);
}

const struct unit_kind branch_unit_kind = {.make_workspace = make_worker, .run = run_unit};
