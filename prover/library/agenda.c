#include "library/agenda.h"

#include "search/decide.h"

#include <math.h>
#include <stdlib.h>

#include <mpfr.h>
#include <omp.h>

/* Until this much time has passed, starting threads would cost more than it saves. */
static const double warm_up_seconds = 0.001;

/* A statement's finding, which waits here for its turn to be handed over. */
struct slot {
    bool ready;
    struct finding finding; /* zero if the statement is passed over */
    struct arena arena;
};

struct run {
    const struct agenda *agenda;
    struct outcome *outcomes;
    struct slot *slots;
    size_t first_shared, handed_over;
};

static bool is_wanted(const struct agenda *agenda, size_t index)
{
    return agenda->document->statements[index].kind != STATEMENT_ASSUME &&
           !(agenda->omitted && agenda->omitted[index]);
}

static void hand_over(struct run *run, size_t index)
{
    const struct recipient *recipient = &run->agenda->recipient;
    const struct statement *statement = &run->agenda->document->statements[index];
    struct slot *slot = &run->slots[index];
    struct outcome *outcome = &run->outcomes[index];
    struct finding *finding = slot->finding.statement ? &slot->finding : NULL;
    recipient->receive(recipient->data, statement, finding);
    outcome->standing = finding ? standing_of(statement, finding->verdict) : STANDING_OMITTED;
    if (outcome->standing == STANDING_UNDECIDED) {
        free(outcome->proof);
        outcome->proof = NULL;
    }
    outcome->finding = finding;
}

static struct progress *begin_activity(struct activity *activity, double now)
{
    activity->progress.lower = NAN;
    activity->progress.upper = NAN;
    activity->started = now;
    return &activity->progress;
}

static char *decide(const struct agenda *agenda, size_t index, double timeout, struct slot *slot)
{
    const struct statement *statement = &agenda->document->statements[index];
    double start = clock_seconds();
    struct decide_options options = {
        .timeout = timeout,
        .cancelled = agenda->cancelled,
        .progress = agenda->activities ? begin_activity(&agenda->activities[index], start) : NULL,
        .explain = agenda->explain};
    char *proof = NULL;
    if (atomic_load(agenda->cancelled))
        slot->finding.reason = "interrupted";
    else
        proof =
            decide_statement(agenda->document, statement, &options, &slot->arena, &slot->finding);
    slot->finding.statement = statement;
    slot->finding.seconds = clock_seconds() - start;
    return proof;
}

static void mark_ready(struct run *run, size_t index)
{
#pragma omp critical(hand_over)
    {
        run->slots[index].ready = true;
        while (run->handed_over < run->agenda->document->statement_count &&
               run->slots[run->handed_over].ready)
            hand_over(run, run->handed_over++);
    }
}

static void take_up(struct run *run, size_t index)
{
    const struct agenda *agenda = run->agenda;
    if (is_wanted(agenda, index))
        run->outcomes[index].proof = decide(agenda, index, agenda->timeout, &run->slots[index]);
    mark_ready(run, index);
}

/* Drops whatever is found once the time is up, since the early deadline may have shaped it. */
static bool take_up_before(struct run *run, size_t index, double end)
{
    const struct agenda *agenda = run->agenda;
    struct slot *slot = &run->slots[index];
    double timeout = fmin(agenda->timeout, end - clock_seconds());
    char *proof = is_wanted(agenda, index) ? decide(agenda, index, timeout, slot) : NULL;
    if (clock_seconds() < end) {
        run->outcomes[index].proof = proof;
        mark_ready(run, index);
        return true;
    }
    free(proof);
    arena_clear(&slot->arena);
    *slot = (struct slot){0};
    return false;
}

/* Only a statement with a binder has work to share among threads. */
static bool can_spread(const struct agenda *agenda, size_t index)
{
    return is_wanted(agenda, index) &&
           (agenda->document->statements[index].body->kinds & TERM_BIT(TERM_RANGE));
}

/* Statements start in file order. A thread with none left runs the tasks that the others spawn,
 * at the loop's barrier, so none is left to run outside its host. */
static void take_share(void *argument)
{
    struct run *run = argument;
#pragma omp for schedule(monotonic : dynamic)
    for (size_t i = run->first_shared; i < run->agenda->document->statement_count; i++)
        take_up(run, i);
}

static void take_up_in_parallel(struct run *run, int threads)
{
#pragma omp parallel num_threads(threads)
    {
        if (run->agenda->host && omp_get_thread_num() != 0)
            run->agenda->host(take_share, run);
        else
            take_share(run);
#pragma omp barrier
        mpfr_free_cache();
    }
}

const struct outcome *agenda_run(const struct agenda *agenda, struct arena *arena)
{
    size_t count = agenda->document->statement_count;
    struct run run = {.agenda = agenda,
                      .outcomes = ARENA_NEW(arena, struct outcome, count),
                      .slots = ARENA_NEW(arena, struct slot, count)};
    int threads = agenda->threads ? (int)agenda->threads : omp_get_max_threads();

    double start = clock_seconds();
    while (run.first_shared < count && threads > 1 && agenda->trial > 0 &&
           take_up_before(&run, run.first_shared, start + agenda->trial))
        run.first_shared++;
    double warm = start + warm_up_seconds;
    while (run.first_shared < count &&
           (threads == 1 || (clock_seconds() < warm && !can_spread(agenda, run.first_shared))))
        take_up(&run, run.first_shared++);
    if (run.first_shared < count)
        take_up_in_parallel(&run, threads);

    for (size_t i = 0; i < count; i++) {
        arena_defer(arena, free, run.outcomes[i].proof);
        arena_adopt(arena, &run.slots[i].arena);
    }
    return run.outcomes;
}
