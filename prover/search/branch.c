/* Boxes are taken in rounds. The threads judge a round's boxes, and one thread then acts on the
 * rulings in order, so the tree does not depend on the number of threads. */
#include "search/branch.h"

#include "search/descent.h"
#include "search/tree_text.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_ROUND = 8192,
    SLICE = 128,
    SLOW_SLICE = 1000,
    DEEPEN_AFTER = 24,
    FIRST_DESCENT = 400,
    PATIENCE = 50000,
    LOOK_AHEAD = 12,
    STEADY = 32768, /* after so many boxes, rounds grow faster, which keeps the threads busy */
    MOST_NODES = 60000000
};

/* A cut's children stand side by side, as does a face's only child. */
struct branch_node {
    uint32_t child, index; /* for a weighted leaf, the index counts the sets of weights */
    char letter;
};

struct open_box {
    double key;
    float share;          /* of the domain */
    uint32_t node, place; /* in the pool */
    bool moved;
};

struct run {
    struct search *search;
    struct branching *branching;
    struct arena arena;
    struct judge judge;
    struct descent descent;
    struct bench *benches;
    size_t sides, judged, next_descent, last_gain;
    bool ended, gave_up, best_first;
    double level, fuel, settled;

    struct branch_node *nodes;
    struct open_box *open;
    double *pool, *weights;
    uint32_t *spare;
    size_t node_count, open_count, pool_count, spare_count, weight_count;
    struct open_box *round;
    struct ruling *rulings;
};

static double *box_at(const struct run *run, uint32_t place)
{
    return run->pool + place * run->sides;
}

/* Makes room for one more item in an array whose capacity is a power of two. */
static void *grown(void *items, size_t count, size_t size)
{
    enum { FIRST = 64 };
    if (count < FIRST ? items != NULL : (count & (count - 1)) != 0)
        return items;
    return reallocate(items, count < FIRST ? FIRST : 2 * count, size);
}

static uint32_t add_node(struct run *run)
{
    run->nodes = grown(run->nodes, run->node_count, sizeof *run->nodes);
    return (uint32_t)run->node_count++;
}

static uint32_t add_place(struct run *run)
{
    if (run->spare_count)
        return run->spare[--run->spare_count];
    run->pool = grown(run->pool, run->pool_count, run->sides * sizeof *run->pool);
    run->spare = grown(run->spare, run->pool_count, sizeof *run->spare);
    run->open = grown(run->open, run->pool_count, sizeof *run->open);
    return (uint32_t)run->pool_count++;
}

/* The open boxes are a heap while a better value is looked for, and otherwise a stack. */
static void push_open(struct run *run, struct open_box box)
{
    size_t at = run->open_count++;
    for (; run->best_first && at && run->open[(at - 1) / 2].key > box.key; at = (at - 1) / 2)
        run->open[at] = run->open[(at - 1) / 2];
    run->open[at] = box;
}

static struct open_box pop_open(struct run *run)
{
    struct open_box last = run->open[--run->open_count];
    if (!run->best_first)
        return last;
    struct open_box first = run->open[0];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < run->open_count; at = child) {
        child += child + 1 < run->open_count && run->open[child + 1].key < run->open[child].key;
        if (last.key <= run->open[child].key)
            break;
        run->open[at] = run->open[child];
    }
    run->open[at] = last;
    return first;
}

static void end_at(struct run *run, enum branch_end end, const double *point)
{
    struct branching *branching = run->branching;
    if (run->ended && (branching->end == BRANCH_FALSE || end != BRANCH_FALSE))
        return;
    run->ended = true;
    branching->end = end;
    if (!branching->level || end == BRANCH_FALSE) {
        memcpy(branching->point, point, sizeof branching->point);
        branching->has_point = true;
    }
}

static void judge_slice(struct run *run, size_t first, size_t end, double *fuel)
{
    struct bench *bench = &run->benches[omp_get_thread_num()];
    bench_prepare(bench, &run->judge, run->search->fast);
    unsigned lanes = bench->machine->arithmetic->lanes;
    for (*fuel = 0; first < end; first += lanes) {
        size_t count = end - first < lanes ? end - first : lanes;
        const double *boxes[ARITH_MAX_LANES];
        unsigned moved = 0;
        for (unsigned lane = 0; lane < lanes; lane++) {
            const struct open_box *box = &run->round[first + (lane < count ? lane : count - 1)];
            boxes[lane] = box_at(run, box->place);
            moved |= (unsigned)box->moved << lane;
        }
        if (*fuel > SLOW_SLICE && deadline_passed(&run->search->terms->deadline))
            return;
        *fuel +=
            judge_boxes(&run->judge, bench, boxes, count, moved, run->level, run->rulings + first);
    }
}

/* Acts on what a sample shows. True if it is the best so far. */
static bool note_sample(struct run *run, const struct ruling *ruling, const double *box)
{
    struct branching *branching = run->branching;
    double value = ruling->sample;
    bool better = ruling->feasible && value < branching->best;
    if (!better && !ruling->fails && !ruling->tight)
        return false;
    double point[MAX_AXES] = {0};
    judge_sample(&branching->problem, box, point);
    if (ruling->fails || (ruling->tight && !branching->level && ruling->letter == 's'))
        end_at(run, ruling->fails ? BRANCH_FALSE : BRANCH_TIGHT, point);
    if (!better || run->ended)
        return false;
    branching->best = value;
    branching->has_point = true;
    memcpy(branching->point, point, sizeof point);
    if (branching->level)
        run->level =
            fmin(run->level, value - fmax(branching->slack, branching->least_share * fabs(value)));
    return true;
}

/* The best value may be approached at an end that the region leaves out. */
static double inside_open_ends(const struct run *run, size_t i, double x)
{
    const struct box_problem *problem = &run->branching->problem;
    const struct axis *axis = &problem->axes[i];
    struct terms *terms = run->search->terms;
    double step = 0x1p-50 * fmax(fabs(x), 0x1p-20);
    if (!run->branching->level || axis->variable->integer)
        return x;
    if (x == axis->low && region_has(problem->region, LESS(axis->a, axis->variable)))
        return x + step;
    return x == axis->high && region_has(problem->region, LESS(axis->variable, axis->b)) ? x - step
                                                                                         : x;
}

/* Descends from the point, and judges where that ends as a box of its own. */
static void explore(struct run *run, const double *start)
{
    double point[MAX_AXES];
    double box[2 * MAX_AXES];
    memcpy(point, start, sizeof point);
    if (!run->judge.model.margin)
        return;
    if (!run->descent.judge)
        descent_prepare(&run->descent, &run->judge, &run->arena, run->search->fast);
    run->fuel += descend(&run->descent, point);
    for (size_t i = 0; i < run->sides; i++)
        box[i] = inside_open_ends(run, i / 2, point[i / 2]);
    const double *boxes[ARITH_MAX_LANES];
    for (size_t lane = 0; lane < ARITH_MAX_LANES; lane++)
        boxes[lane] = box;
    struct bench *bench = &run->benches[omp_get_thread_num()];
    bench_prepare(bench, &run->judge, run->search->fast);
    struct ruling ruling;
    judge_boxes(&run->judge, bench, boxes, 1, 0, 0, &ruling);
    if (ruling.tight)
        ruling.letter = 's';
    note_sample(run, &ruling, box);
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

static void give_up(struct run *run, const double *box)
{
    double point[MAX_AXES] = {0};
    judge_sample(&run->branching->problem, box, point);
    for (size_t i = 0; i < run->sides; i++)
        if (fabs(box[i]) == HUGE_VAL && fabs(point[i / 2]) > 0x1p30)
            point[i / 2] = box[i];
    run->gave_up = true;
    if (!run->branching->level)
        end_at(run, BRANCH_STUCK, point);
}

static void cut(struct run *run, struct open_box open, unsigned axis)
{
    const struct box_problem *problem = &run->branching->problem;
    const double *side = box_at(run, open.place) + 2 * axis;
    if (!can_cut(&problem->axes[axis], side[0], side[1])) {
        give_up(run, box_at(run, open.place));
        return;
    }
    /* Trouble tends to lie at the ends of an axis, so that half goes on top. */
    bool upper_first = side[1] == problem->axes[axis].high &&
                       (side[0] > problem->axes[axis].low || !isfinite(side[1]));
    open.share /= 2;
    struct open_box halves[2] = {open, open};
    halves[1].place = add_place(run);
    memcpy(box_at(run, halves[1].place), box_at(run, open.place), run->sides * sizeof(double));
    for (unsigned upper = 0; upper < 2; upper++) {
        halves[upper].node = add_node(run);
        box_halve(problem, box_at(run, halves[upper].place), axis, upper);
    }
    run->nodes[open.node] = (struct branch_node){halves[0].node, axis, 's'};
    push_open(run, halves[!upper_first]);
    push_open(run, halves[upper_first]);
}

static void move_to_face(struct run *run, struct open_box *open, char letter, unsigned axis)
{
    bool upper = letter == box_test_letters[TEST_UPPER_FACE] ||
                 letter == box_test_letters[TEST_UPPER_FACE_TIGHT];
    double *side = box_at(run, open->place) + 2 * axis;
    side[!upper] = side[upper];
    uint32_t child = add_node(run);
    run->nodes[open->node] = (struct branch_node){child, axis, letter};
    open->node = child;
    open->moved = true;
}

static bool is_face(char letter)
{
    return letter == 'l' || letter == 'u' || letter == 'L' || letter == 'U';
}

static void act(struct run *run, struct open_box open, const struct ruling *ruling, double level)
{
    size_t weight_count = 1 + run->branching->problem.constraint_count;
    open.key = ruling->bound + level;
    if (ruling->letter == 's') {
        cut(run, open, ruling->index);
    } else if (is_face(ruling->letter)) {
        uint32_t faces = ruling->lower_faces | ruling->upper_faces;
        if (!faces)
            move_to_face(run, &open, ruling->letter, ruling->index);
        for (unsigned i = 0; i < run->sides / 2; i++)
            if (faces >> i & 1)
                move_to_face(run, &open, ruling->upper_faces >> i & 1 ? 'u' : 'l', i);
        push_open(run, open);
    } else {
        run->nodes[open.node] = (struct branch_node){0, ruling->index, ruling->letter};
        run->spare[run->spare_count++] = open.place;
        run->settled += open.share;
    }
    if (ruling->letter == box_test_letters[TEST_WEIGHTED]) {
        run->weights = grown(run->weights, run->weight_count, weight_count * sizeof(double));
        memcpy(run->weights + run->weight_count * weight_count, ruling->weights,
               weight_count * sizeof(double));
        run->nodes[open.node].index = (uint32_t)run->weight_count++;
    }
}

/* Another core may hold a ruling and its box, and this part of a round has only one thread. */
static void prefetch(const struct run *run, size_t i)
{
    enum { DOUBLES_IN_A_LINE = 8 };
    __builtin_prefetch(&run->rulings[i], 0);
    __builtin_prefetch(&run->rulings[i].feasible, 0);
    for (size_t side = 0; side < run->sides + DOUBLES_IN_A_LINE - 1; side += DOUBLES_IN_A_LINE)
        __builtin_prefetch(
            box_at(run, run->round[i].place) + (side < run->sides ? side : run->sides - 1), 1);
}

static void play_round(struct run *run)
{
    struct branching *branching = run->branching;
    size_t count =
        run->judged < STEADY ? ARITH_MAX_LANES * (1 + run->judged / 512) : run->judged / 16;
    count = count > LARGEST_ROUND ? LARGEST_ROUND : count;
    count = count > run->open_count ? run->open_count : count;
    for (size_t i = count; i-- > 0;)
        run->round[i] = pop_open(run);
    double fuel[LARGEST_ROUND / SLICE];
    if (count <= SLICE) {
        judge_slice(run, 0, count, fuel);
    } else {
#pragma omp taskloop grainsize(1) shared(fuel, run)
        for (size_t first = 0; first < count; first += SLICE)
            judge_slice(run, first, first + SLICE < count ? first + SLICE : count,
                        &fuel[first / SLICE]);
    }
    if (terms_stopped(run->search->terms))
        return;
    for (size_t first = 0; first < count; first += SLICE)
        run->fuel += fuel[first / SLICE];
    run->judged += count;

    double level = run->level;
    double best = branching->best;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count)
            prefetch(run, i + LOOK_AHEAD);
        note_sample(run, &run->rulings[i], box_at(run, run->round[i].place));
        act(run, run->round[i], &run->rulings[i], level);
    }
    if (best - branching->best > branching->slack)
        run->last_gain = run->judged;
    run->best_first =
        run->best_first && (!branching->has_point || run->judged < 2 * run->last_gain + PATIENCE);
    bool due = run->judged >= run->next_descent;
    if (run->ended || !run->open_count || !(due || (branching->level && branching->best < best)))
        return;
    double start[MAX_AXES] = {0};
    judge_sample(&branching->problem,
                 box_at(run, run->open[run->best_first ? 0 : run->open_count - 1].place), start);
    explore(run, branching->has_point && (branching->best < best || !branching->level)
                     ? branching->point
                     : start);
    if (due)
        run->next_descent = run->judged * (branching->level ? 2 : 8);
}

static void write_tree(const struct run *run, struct tree_text *text, uint32_t at)
{
    size_t weight_count = 1 + run->branching->problem.constraint_count;
    for (;; at = run->nodes[at].child + (run->nodes[at].letter == 's')) {
        const struct branch_node *node = &run->nodes[at];
        if (node->letter == box_test_letters[TEST_WEIGHTED])
            tree_text_add(text, node->letter, 0, run->weights + node->index * weight_count,
                          weight_count);
        else
            tree_text_add(text, node->letter, node->index, NULL, 0);
        if (!node->child)
            return;
        if (node->letter == 's')
            write_tree(run, text, node->child);
    }
}

static void start_run(struct run *run)
{
    struct branching *branching = run->branching;
    const struct box_problem *problem = &branching->problem;
    run->sides = 2 * problem->axis_count;
    run->benches = ARENA_NEW(&run->arena, struct bench, (size_t)omp_get_num_threads());
    run->round = reallocate(NULL, LARGEST_ROUND, sizeof *run->round);
    run->rulings = reallocate(NULL, LARGEST_ROUND, sizeof *run->rulings);
    run->next_descent = branching->level ? 1 : FIRST_DESCENT;
    judge_init(&run->judge, branching, &run->arena);
    struct open_box root = {0, 1, add_node(run), add_place(run), false};
    for (size_t i = 0; i < problem->axis_count; i++) {
        box_at(run, root.place)[2 * i] = problem->axes[i].low;
        box_at(run, root.place)[2 * i + 1] = problem->axes[i].high;
    }
    push_open(run, root);
    branching->best = HUGE_VAL;
    if (branching->level) {
        run->level = 1e300;
        run->best_first = true;
        if (branching->has_point)
            explore(run, branching->point);
    }
}

/* Trouble at one point ends the run, perhaps before it has met a plain counterexample elsewhere. */
static void hunt(struct run *run)
{
    enum { STARTS = 6 };
    const struct box_problem *problem = &run->branching->problem;
    for (unsigned start = 1;
         start <= STARTS && problem->axis_count > 1 && run->branching->end != BRANCH_FALSE;
         start++) {
        double point[MAX_AXES] = {0};
        for (size_t i = 0; i < problem->axis_count; i++) {
            const struct axis *axis = &problem->axes[i];
            double lo = fmax(axis->low, fmin(axis->high, 4) - 8);
            double hi = isfinite(axis->high) ? axis->high : lo + 8;
            point[i] = lo + (hi - lo) * fmod(start * sqrt(2.3 + 3 * (double)i), 1);
            point[i] = axis->variable->integer ? floor(point[i]) : point[i];
        }
        explore(run, point);
    }
}

static void report_progress(const struct run *run)
{
    struct progress *progress = run->search->progress;
    const struct branching *branching = run->branching;
    if (!progress || run->judged < LARGEST_ROUND)
        return;
    progress->settled = run->settled;
    if (run->best_first && run->open_count) {
        bool maximum = branching->problem.claim->arg[0] != branching->level;
        progress->lower = maximum ? -branching->best : run->open->key;
        progress->upper = maximum ? -run->open->key : branching->best;
    }
}

void branching_run(struct search *search, struct branching *branching)
{
    struct run *run = ARENA_NEW(branching->problem.region->arena, struct run, 1);
    run->search = search;
    run->branching = branching;
    start_run(run);
    bool going = true;
    while (going && run->open_count && !run->ended) {
        if (run->judged >= DEEPEN_AFTER || branching->problem.precision > BASE_PRECISION)
            judge_deepen(&run->judge);
        play_round(run);
        report_progress(run);
        going = run->fuel < (run->gave_up ? branching->budget / 256 : branching->budget) &&
                run->node_count < MOST_NODES && !terms_stopped(search->terms);
    }
    if (run->ended && branching->end != BRANCH_FALSE && !search->guessing)
        hunt(run);
    spend(search, run->fuel + 0.05 * (double)run->judge.model.tape->count);
    if (!run->ended)
        branching->end = run->gave_up                ? BRANCH_STUCK
                         : going || !run->open_count ? BRANCH_PROVED
                                                     : BRANCH_SPENT;
    if (branching->end == BRANCH_PROVED && search->terms->exhausted)
        branching->end = BRANCH_SPENT;
    search->wants_more |= branching->end == BRANCH_SPENT;
    search->starved |= branching->end == BRANCH_SPENT && !search->guessing;
    if (branching->end == BRANCH_SPENT && run->open_count && !branching->level) {
        judge_sample(&branching->problem, box_at(run, run->open[run->open_count - 1].place),
                     branching->point);
        branching->has_point = true;
    }
    if (branching->end == BRANCH_PROVED) {
        struct tree_text text = {0};
        write_tree(run, &text, 0);
        branching->tree = tree_text_finish(&text, search->arena);
    }
    for (int i = 0; i < omp_get_num_threads(); i++)
        arena_clear(&run->benches[i].arena);
    void *owned[] = {run->nodes, run->open,  run->pool,   run->weights,
                     run->spare, run->round, run->rulings};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
        free(owned[i]);
    arena_clear(&run->arena);
}
