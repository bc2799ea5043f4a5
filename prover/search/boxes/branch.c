/* Directs the units of a branch and bound, and draws their reports together. */
#include "search/boxes/branch_unit.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_QUOTA = 12000,
    SHARE_AFTER_GIVING_UP = 256,
    MOST_OVERDRAFT = 16,
    LARGE_BUDGET = 1000000
};

struct branch_state {
    struct search *search;
    struct branching *branching;
    struct branch_worker *worker;
    struct tree_builder builder;
    struct branch_report sum;
    size_t next_descent;
    double budget, settled_halfway;
};

static void merge(struct branch_state *state, struct cursor bytes)
{
    struct branch_report *sum = &state->sum;
    struct branch_report report;
    if (bytes.left != sizeof report)
        return;
    cursor_take(&bytes, &report, sizeof report);
    bool minimising = state->branching->level;
    if (sum->best - report.best > state->branching->slack && report.last_gain)
        sum->last_gain = sum->tested + report.last_gain;
    bool ends_there = report.ended && (!minimising || report.end == BRANCH_FALSE);
    if (report.has_point && (ends_there || report.best < sum->best)) {
        sum->has_point = true;
        memcpy(sum->point, report.point, sizeof sum->point);
    }
    if (report.has_open_point) {
        sum->has_open_point = true;
        memcpy(sum->open_point, report.open_point, sizeof sum->open_point);
    }
    sum->level = fmin(sum->level, report.level);
    sum->best = fmin(sum->best, report.best);
    sum->settled += report.settled;
    sum->tested += report.tested;
    sum->ended = report.ended;
    sum->end = report.end;
    sum->gave_up |= report.gave_up;
    state->builder.waiting.by_key = state->builder.waiting.by_key && is_hopeful(sum);
}

static void run_first_unit(struct branch_state *state)
{
    const struct branching *branching = state->branching;
    const struct box_problem *problem = &branching->problem;
    bool minimising = branching->level;
    state->sum = (struct branch_report){.level = minimising ? 1e300 : 0, HUGE_VAL};
    state->builder.waiting.by_key = minimising;
    struct branch_plan plan = {state->sum.level, state->sum.best,
                               branching->budget / SHARE_AFTER_GIVING_UP, true, minimising};
    struct bytes root = {0};
    bytes_add(&root, &(struct open_box){.share = 1}, sizeof(struct open_box));
    for (const struct axis *axis = problem->axes; axis < problem->axes + problem->axis_count;
         axis++)
        bytes_add(&root, (double[]){axis->low, axis->high}, sizeof(double[2]));
    merge(state, tree_builder_start(&state->builder, CURSOR_OF(plan), cursor_of(root),
                                    fmin(branching->budget, FIRST_QUOTA)));
    bytes_clear(&root);
    state->next_descent = 2 * state->sum.tested;
}

/* The budget has no part in the plan, so that a larger one finds the same units in the journal. */
static void take_next_unit(struct branch_state *state)
{
    struct branch_plan plan = {state->sum.level, state->sum.best, HUGE_VAL, false,
                               state->sum.tested >= state->next_descent};
    if (plan.descends)
        state->next_descent = 2 * state->sum.tested;
    merge(state, tree_builder_next(&state->builder, CURSOR_OF(plan)));
}

/* When the budget runs out, search tries other ways and then comes back with more. That is a
 * detour for a large tree that is well on its way, at a steady pace. */
static bool has_fuel(struct branch_state *state)
{
    double given = state->branching->budget;
    double fuel = state->builder.fuel;
    double settled = state->sum.settled;
    if (state->sum.gave_up)
        return fuel < given / SHARE_AFTER_GIVING_UP;
    if (fuel < state->budget / 2)
        state->settled_halfway = settled;
    if (fuel >= state->budget && given >= LARGE_BUDGET && state->settled_halfway < 0.75 * settled &&
        fuel < MOST_OVERDRAFT * given * settled) {
        state->budget *= 2;
        state->settled_halfway = settled;
    }
    return fuel < state->budget;
}

static void report_progress(const struct branch_state *state)
{
    struct progress *progress = state->search->progress;
    const struct branching *branching = state->branching;
    if (!progress)
        return;
    progress->settled = state->sum.settled;
    if (state->builder.waiting.by_key && !tree_builder_is_done(&state->builder)) {
        bool maximum = branching->problem.claim->arg[0] != branching->level;
        double least = tree_builder_least_key(&state->builder);
        progress->lower = maximum ? -state->sum.best : least;
        progress->upper = maximum ? -least : state->sum.best;
    }
}

/* Trouble at one point ends the run, perhaps before it has met a plain counterexample elsewhere. */
static void seek_counterexample(struct branch_state *state)
{
    enum { STARTS = 6 };
    const struct box_problem *problem = &state->branching->problem;
    for (unsigned start = 1;
         start <= STARTS && problem->axis_count > 1 && state->sum.end != BRANCH_FALSE; start++) {
        double point[MAX_AXES] = {0};
        for (size_t i = 0; i < problem->axis_count; i++) {
            const struct axis *axis = &problem->axes[i];
            double lo = fmax(axis->low, fmin(axis->high, 4) - 8);
            double hi = isfinite(axis->high) ? axis->high : lo + 8;
            point[i] = lo + (hi - lo) * fmod(start * sqrt(2.3 + 3 * (double)i), 1);
            point[i] = axis->variable->integer ? floor(point[i]) : point[i];
        }
        state->builder.fuel += branch_worker_explore(state->worker, &state->sum, point);
    }
}

static void conclude(struct branch_state *state, const struct tree *tree)
{
    struct search *search = state->search;
    struct branching *branching = state->branching;
    const struct branch_report *sum = &state->sum;
    branching->end = sum->ended                          ? (enum branch_end)sum->end
                     : sum->gave_up                      ? BRANCH_STUCK
                     : tree && !search->terms->exhausted ? BRANCH_PROVED
                                                         : BRANCH_SPENT;
    bool spent = branching->end == BRANCH_SPENT;
    if (spent)
        note_shortage(search, search->context.guessing ? SHORT_OF_DEPTH : SHORT_OF_FUEL);
    branching->tree = branching->end == BRANCH_PROVED ? tree : NULL;
    branching->best = sum->best;
    bool at_open_box = spent && sum->has_open_point && !branching->level;
    if (at_open_box || sum->has_point) {
        branching->has_point = true;
        memcpy(branching->point, at_open_box ? sum->open_point : sum->point, sizeof sum->point);
    }
}

void branching_run(struct search *search, struct branching *branching)
{
    struct arena arena = {0};
    struct branch_worker *worker = branch_worker_create(branching, search->fast, &arena);
    struct branch_state state = {.search = search,
                                 branching,
                                 worker,
                                 {.search = search,
                                  &branch_unit_kind,
                                  worker,
                                  branch_worker_describe,
                                  worker->tester.model.tape}};
    state.budget = branching->budget;
    run_first_unit(&state);
    /* Later the tape depends on which units this thread happens to run. */
    double setting_up = 0.05 * (double)worker->tester.model.tape->count;
    while (!tree_builder_is_done(&state.builder) && !state.sum.ended &&
           !terms_stopped(search->terms) && has_fuel(&state)) {
        take_next_unit(&state);
        report_progress(&state);
    }
    const struct tree *tree = tree_builder_finish(&state.builder);
    if (state.sum.ended && !search->context.guessing)
        seek_counterexample(&state);
    bool overdrawn = state.budget > branching->budget;
    spend(search, (overdrawn ? branching->budget : state.builder.fuel) + setting_up);
    conclude(&state, tree);
    arena_clear(&arena);
}
