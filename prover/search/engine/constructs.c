#include "search/engine/constructs.h"

static const struct construct *const constructs[] = {&derivatives, &sequences, &steps,      &limits,
                                                     &spectra,     &chains,    &parametric, &series,
                                                     &constraints, &tables};
enum { CONSTRUCTS = sizeof constructs / sizeof(const struct construct *) };

static struct result better(struct result earlier, struct result result)
{
    return result.kind == RESULT_NOT_APPLICABLE ? earlier : result;
}

struct result prove_by_constructs(struct search *search, struct goal goal)
{
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < CONSTRUCTS && worth_going_on(search, result); i++)
        if (constructs[i]->strategies)
            result = better(result, run_strategies(constructs[i]->strategies,
                                                   (struct task){.search = search, goal}));
    return result;
}

static struct result removed(const struct task *task, bool at_last)
{
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < CONSTRUCTS && worth_going_on(task->search, result); i++) {
        struct result (*method)(const struct task *) =
            at_last ? constructs[i]->remove_at_last : constructs[i]->remove;
        if (method && constructs[i]->owns(task->head))
            result = better(result, method(task));
    }
    return result;
}

struct result remove_by_constructs(const struct task *task)
{
    return removed(task, false);
}

struct result remove_at_last_by_constructs(const struct task *task)
{
    return removed(task, true);
}

struct result deny_by_constructs(struct search *search, struct goal goal)
{
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < CONSTRUCTS && !result.proof; i++)
        if (constructs[i]->deny && constructs[i]->owns(goal.claim->arg[0]))
            result = constructs[i]->deny(search, goal);
    return result;
}

struct proved_bounds bound_by_constructs(struct search *search, struct region *region, term head,
                                         term tolerance)
{
    struct proved_bounds bounds = {0};
    for (size_t i = 0; i < CONSTRUCTS && !bounds.proof; i++)
        if (constructs[i]->bound && constructs[i]->owns(head))
            bounds = constructs[i]->bound(search, region, head, tolerance);
    return bounds;
}
