#include "cli/schedule.h"

#include "cli/interrupt.h"
#include "search/decide.h"

#include <stdlib.h>
#include <string.h>

#include <omp.h>

/* Until this much time has passed, starting threads would cost more than it saves. */
static const double warm_up_seconds = 0.001;

/* A statement's finding, which waits here for its turn to be listed. */
struct slot {
    bool ready;
    struct finding finding; /* zero if the statement is passed over */
    struct arena arena;
};

struct schedule {
    const struct document *document;
    const struct options *options;
    struct decide_options decide;
    struct listing *listing;
    struct outcome *outcomes;
    struct slot *slots;
    size_t listed;
};

/* libgomp reads its settings before main, so this takes effect where it is linked statically. By
 * default a waiting thread spins, and for milliseconds keeps a new one off its core. */
__attribute__((constructor(101))) static void let_idle_threads_sleep(void)
{
    setenv("OMP_WAIT_POLICY", "passive", 0);
}

bool is_selected(const struct statement *statement, const struct options *options)
{
    bool named = !options->only_count;
    for (size_t i = 0; i < options->only_count; i++)
        named |= strcmp(options->only[i], statement->name) == 0;
    return named && statement->kind != STATEMENT_ASSUME;
}

static void list_ready(struct schedule *schedule)
{
    const struct document *document = schedule->document;
    for (; schedule->listed < document->statement_count; schedule->listed++) {
        struct slot *slot = &schedule->slots[schedule->listed];
        if (!slot->ready)
            break;
        if (slot->finding.statement)
            listing_finding(schedule->listing, &slot->finding);
        else
            listing_pass_over(schedule->listing, &document->statements[schedule->listed]);
    }
    fflush(schedule->listing->terminal.out);
}

static struct outcome decide(const struct schedule *schedule, const struct statement *statement,
                             struct slot *slot)
{
    double start = clock_seconds();
    char *proof = NULL;
    if (interrupt_signal())
        slot->finding.reason = "interrupted";
    else
        proof = decide_statement(schedule->document, statement, &schedule->decide, &slot->arena,
                                 &slot->finding);
    slot->finding.statement = statement;
    slot->finding.seconds = clock_seconds() - start;
    return (struct outcome){standing_of(statement, slot->finding.verdict), proof, &slot->finding};
}

static void take_up(struct schedule *schedule, size_t index)
{
    const struct statement *statement = &schedule->document->statements[index];
    struct slot *slot = &schedule->slots[index];
    if (is_selected(statement, schedule->options))
        schedule->outcomes[index] = decide(schedule, statement, slot);
#pragma omp critical(listing)
    {
        slot->ready = true;
        list_ready(schedule);
    }
}

/* Only a statement with a binder has work to share among threads. */
static bool can_spread(const struct statement *statement, const struct options *options)
{
    return is_selected(statement, options) && (statement->body->kinds & TERM_BIT(TERM_RANGE));
}

/* Statements start in file order. A thread with none left runs the tasks that the others spawn. */
static void take_up_in_parallel(struct schedule *schedule, size_t first, int threads)
{
#pragma omp parallel for schedule(monotonic : dynamic) num_threads(threads)
    for (size_t i = first; i < schedule->document->statement_count; i++)
        take_up(schedule, i);
}

static void take_up_all(struct schedule *schedule)
{
    const struct options *options = schedule->options;
    const struct statement *statements = schedule->document->statements;
    size_t count = schedule->document->statement_count;
    int threads = options->threads ? (int)options->threads : omp_get_max_threads();

    size_t next = 0;
    double warm = clock_seconds() + warm_up_seconds;
    while (next < count &&
           (threads == 1 || (clock_seconds() < warm && !can_spread(&statements[next], options))))
        take_up(schedule, next++);
    if (next < count)
        take_up_in_parallel(schedule, next, threads);
}

const struct outcome *decide_document(const struct document *document,
                                      const struct options *options, struct listing *listing,
                                      struct arena *arena)
{
    size_t count = document->statement_count;
    struct schedule schedule = {
        .document = document,
        .options = options,
        .decide = {options->timeout, interrupt_watch(), .explain = !options->json},
        .listing = listing,
        .outcomes = ARENA_NEW(arena, struct outcome, count),
        .slots = ARENA_NEW(arena, struct slot, count),
    };
    take_up_all(&schedule);
    for (size_t i = 0; i < count; i++) {
        arena_defer(arena, free, schedule.outcomes[i].proof);
        arena_adopt(arena, &schedule.slots[i].arena);
    }
    return schedule.outcomes;
}
