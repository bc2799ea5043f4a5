/* Owns the order of strategies, their budgets, their context, and the memory of earlier goals. */
#include "search/engine/engine.h"

#include "search/engine/strategies.h"
#include "search/engine/trace.h"

enum { DEEPEST_SEARCH = 3000, GOAL_FUEL = 30 };

/* One guess may use this share of the fuel, so that a bad one leaves enough for the others. */
static const double guess_share = 0.25;

/* What came of an earlier attempt at a goal, and with which budgets. */
struct attempt {
    struct result result;
    bool guessing;
    unsigned effort, guesses_left;
};

struct search search_in(struct terms *terms)
{
    struct table none = {.arena = &terms->arena};
    return (struct search){.terms = terms,
                           .arena = &terms->arena,
                           .fast = arith_binary64(),
                           .attempts = none,
                           .moves = none,
                           .bounds = none,
                           .cubatures = none,
                           .lemmas = none};
}

void note_shortage(struct search *search, enum shortage shortage)
{
    search->shortage = shortage > search->shortage ? shortage : search->shortage;
}

bool spend(struct search *search, double fuel)
{
    search->fuel -= fuel;
    if (search->context.ceiling && search->fuel >= 0 &&
        arena_bytes_held() > search->context.ceiling)
        search->fuel = -1;
    if (search->fuel < 0)
        note_shortage(search, SHORT_OF_FUEL);
    return search->fuel >= 0 && !terms_stopped(search->terms);
}

static bool is_settled(struct result result)
{
    return result.kind == RESULT_PROVED || result.kind == RESULT_FALSE;
}

bool worth_going_on(struct search *search, struct result result)
{
    return !is_settled(result) && spend(search, 0);
}

static bool is_spent(const struct search *search)
{
    return search->fuel < 0 || search->terms->exhausted;
}

struct result failed(struct search *search, struct failure failure)
{
    /* Past the deadline, enclosures are cut short and show nothing. */
    if (search->terms->exhausted || (is_spent(search) && failure.obstacle == OBSTACLE_NO_METHOD))
        failure.obstacle = OBSTACLE_BUDGET;
    struct result result = {failure.obstacle == OBSTACLE_COUNTEREXAMPLE ? RESULT_FALSE
                            : is_spent(search) || failure.obstacle == OBSTACLE_BUDGET
                                ? RESULT_OUT_OF_FUEL
                                : RESULT_STUCK,
                            NULL, NULL};
    if (search->context.guessing)
        return result;
    struct failure *kept = ARENA_NEW(search->arena, struct failure, 1);
    *kept = failure;
    result.failure = kept;
    return result;
}

struct result blamed_on(struct search *search, struct result result, struct failure failure)
{
    return is_settled(result) ? result : failed(search, failure);
}

struct result with_failure_of(struct result result, struct result earlier)
{
    if (is_settled(result))
        return result;
    earlier.kind = result.kind == RESULT_OUT_OF_FUEL ? result.kind : earlier.kind;
    return earlier;
}

static struct result run_strategy(const struct strategy *strategy, const struct task *task)
{
    struct search *search = task->search;
    struct search_context context = search->context;
    double fuel = search->fuel;
    trace_strategy(search, strategy->name);
    struct result result =
        strategy->run ? strategy->run(search, task->goal) : strategy->run_on(task);
    trace_result(search, strategy->name, result, fuel - search->fuel);
    search->context = context;
    if (strategy->refunded && !result.proof)
        search->fuel = fuel;
    return result;
}

struct result run_strategies(const struct strategy *table, struct task task)
{
    struct search *search = task.search;
    struct result open = NOT_APPLICABLE;
    for (const struct strategy *row = table; row->name && !is_spent(search); row++) {
        if ((row->applies && !row->applies(&task)) || !spend(search, row->cost))
            continue;
        struct result result = run_strategy(row, &task);
        if (is_settled(result))
            return result;
        if (result.kind == RESULT_NOT_APPLICABLE)
            continue;
        if (!open.failure || (result.failure && open.failure->obstacle == OBSTACLE_NO_METHOD))
            open = result;
        if (row->final)
            break;
    }
    open.kind = is_spent(search) ? RESULT_OUT_OF_FUEL : open.kind;
    return open;
}

static const term *kept_terms(struct arena *arena, const term *items, size_t count)
{
    term *kept = ARENA_NEW(arena, term, count);
    for (size_t i = 0; i < count; i++)
        kept[i] = items[i];
    return kept;
}

/* A failure passes up through the goals that it stops. The last of them that is not a mere
 * connective is the one that a reader knows from the statement. */
static struct result located(struct search *search, struct goal goal, struct result result)
{
    enum term_kind kind = goal.claim->kind;
    bool passes_on = kind == TERM_FORALL || kind == TERM_AND || kind == TERM_OR;
    if (result.proof || search->context.guessing ||
        (passes_on && result.failure && result.failure->goal.claim))
        return result;
    struct failure *failure = ARENA_NEW(search->arena, struct failure, 1);
    if (result.failure)
        *failure = *result.failure;
    else
        failure->obstacle = result.kind == RESULT_FALSE         ? OBSTACLE_COUNTEREXAMPLE
                            : result.kind == RESULT_OUT_OF_FUEL ? OBSTACLE_BUDGET
                                                                : OBSTACLE_NO_METHOD;
    struct region *region = region_copy(goal.region, search->arena);
    region->variables = kept_terms(search->arena, region->variables, region->variable_count);
    region->facts = kept_terms(search->arena, region->facts, region->fact_count);
    failure->goal = goal_of(region, goal.claim);
    result.failure = failure;
    return result;
}

static bool stands(const struct search *search, const struct attempt *earlier)
{
    return earlier->result.proof || (earlier->effort == search->effort &&
                                     earlier->guesses_left >= search->context.guesses_left &&
                                     (search->context.guessing || !earlier->guessing));
}

struct result prove(struct search *search, struct goal goal)
{
    const struct result stuck = {RESULT_STUCK, NULL, NULL};
    if (goal.claim == search->terms->truth)
        return prove_natural(search, goal);
    uint64_t key = hash_mix(region_hash(goal.region), search->context.detached > 0);
    const struct attempt *earlier = table_get(&search->attempts, goal.claim, key).pointer;
    if (earlier && stands(search, earlier))
        return earlier->result;
    if (!spend(search, GOAL_FUEL) || search->depth == DEEPEST_SEARCH)
        return located(search, goal,
                       failed(search, (struct failure){.obstacle = OBSTACLE_NO_METHOD}));
    /* A goal that comes up again within its own proof fails. */
    struct attempt *attempt = ARENA_NEW(search->arena, struct attempt, 1);
    *attempt = (struct attempt){stuck, search->context.guessing, search->effort,
                                search->context.guesses_left};
    table_put(&search->attempts, goal.claim, key, (union table_value){.pointer = attempt});

    struct arena scratch = {0};
    if (!goal.region->scene)
        goal.region = region_copy(goal.region, &scratch);
    trace_goal(search, goal);
    search->depth++;
    struct result result =
        run_strategies(strategies_by_form, (struct task){.search = search, goal});
    search->depth--;
    attempt->result = located(search, goal, result.kind == RESULT_NOT_APPLICABLE ? stuck : result);
    arena_clear(&scratch);
    if (!result.proof && search->fuel < 0)
        attempt->guessing = true, attempt->guesses_left = 0;
    return attempt->result;
}

static struct result prove_on_a_share(struct search *search, struct goal goal, bool guessing)
{
    if (!search->context.guesses_left) {
        note_shortage(search, SHORT_OF_DEPTH);
        struct result result = prove_natural(search, goal);
        return inconclusive(result.proof ? result : prove_linear(search, goal));
    }
    struct search_context context = search->context;
    const struct suspect *suspects = search->suspects;
    search->context.guesses_left--;
    search->context.guessing = guessing;
    /* A region keeps every normal form that is tried in it. A guess that hoards them is ended as if
     * by its fuel, which frees them. */
    if (guessing && !context.ceiling && search->terms->deadline.memory)
        search->context.ceiling = arena_bytes_held() + search->terms->deadline.memory / 4;
    double reserve = search->fuel * (1 - (guessing ? 1 : 2) * guess_share);
    search->fuel -= reserve;
    struct result result = prove(search, goal);
    search->fuel += reserve;
    search->context = context;
    search->suspects = suspects;
    return inconclusive(result);
}

struct result guess(struct search *search, struct goal goal)
{
    return prove_on_a_share(search, goal, true);
}

struct result guess_alike(struct search *search, struct goal goal)
{
    return prove_on_a_share(search, goal, search->context.guessing);
}
