#include "work/queue.h"

#include <locale.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include <mpfr.h>

enum { FIRST_CAPACITY = 16 };

static const double patience = 0.3; /* seconds */

int start_large_thread(pthread_t *thread, void *(*function)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int fault = pthread_create(thread, &attributes, function, argument);
    pthread_attr_destroy(&attributes);
    return fault;
}

unsigned usual_thread_count(void)
{
    const char *setting = getenv("OMP_NUM_THREADS");
    long count = setting ? strtol(setting, NULL, 10) : 0;
    cpu_set_t cores;
    if (count < 1)
        count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                                : sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > MAX_THREADS ? MAX_THREADS : (unsigned)count;
}

struct crew *crew_create(unsigned threads)
{
    struct crew *crew = reallocate(NULL, 1, sizeof *crew);
    *crew = (struct crew){.lock = PTHREAD_MUTEX_INITIALIZER,
                          .work = PTHREAD_COND_INITIALIZER,
                          .results = PTHREAD_COND_INITIALIZER,
                          .hands = reallocate(NULL, threads, sizeof *crew->hands),
                          .most_hands = threads - 1,
                          .width = threads};
    return crew;
}

void crew_destroy(struct crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->disbanded = true;
    pthread_cond_broadcast(&crew->work);
    pthread_mutex_unlock(&crew->lock);
    for (unsigned i = 0; i < crew->hand_count; i++)
        pthread_join(crew->hands[i], NULL);
    free(crew->hands);
    free(crew);
}

size_t crew_width(const struct crew *crew)
{
    return crew ? crew->width : 1;
}

struct queue *crew_find_waiting(const struct crew *crew, bool lengthy, bool borrowed)
{
    struct queue *queue = crew->queues;
    while (queue && (queue->begun == queue->count || queue->order.craft->lengthy != lengthy ||
                     !queue->order.bench != borrowed))
        queue = queue->next;
    return queue;
}

static void drop_unit(struct queue *queue, size_t number)
{
    struct unit **slot = queue_slot(queue, number);
    if (*slot) {
        bytes_clear(&(*slot)->input);
        spool_clear(&(*slot)->output);
        free(*slot);
    }
    *slot = NULL;
    while (queue->oldest < queue->count && !*queue_slot(queue, queue->oldest))
        queue->oldest++;
}

void queue_finish(struct queue *queue, size_t number)
{
    struct unit *unit = *queue_slot(queue, number);
    const struct listener *listener = &queue->order.listener;
    unit->state = UNIT_DONE;
    if (listener->hear) {
        pthread_mutex_unlock(&queue->crew->lock);
        listener->hear(listener->data, number, &unit->output, unit->whole);
        pthread_mutex_lock(&queue->crew->lock);
        drop_unit(queue, number);
    }
    queue->running--;
    queue->unfinished--;
    pthread_cond_broadcast(&queue->crew->results);
}

/* Lets go of the lock meanwhile. */
static void run_unit(struct queue *queue, size_t number, bool as_opener)
{
    struct crew *crew = queue->crew;
    const struct order *order = &queue->order;
    struct unit *unit = *queue_slot(queue, number);
    void *bench = as_opener || order->craft->lengthy ? order->bench : NULL;
    struct spare_bench *spare = bench ? NULL : queue->spares;
    if (spare)
        queue->spares = spare->next;
    unit->state = UNIT_RUNNING;
    queue->running++;
    crew->lengthy_running += order->craft->lengthy;
    pthread_mutex_unlock(&crew->lock);

    if (!bench && !spare) {
        spare = reallocate(NULL, 1, sizeof *spare);
        *spare = (struct spare_bench){0};
        spare->bench = order->craft->make_bench(order, crew, &spare->arena);
    }
    bench = spare ? spare->bench : bench;
    unit->whole = bench && order->craft->run(bench, cursor_of(unit->input), &unit->output);
    bytes_clear(&unit->input);

    pthread_mutex_lock(&crew->lock);
    crew->lengthy_running -= order->craft->lengthy;
    if (spare) {
        spare->next = queue->spares;
        queue->spares = spare;
    }
    queue_finish(queue, number);
}

/* Another process waits for what is borrowed. After that statements come first, since each thread
 * is best used on one of its own. */
static bool run_any(struct crew *crew, bool lengthy_too)
{
    struct queue *queue = crew_find_waiting(crew, false, true);
    if (!queue && lengthy_too && !(queue = crew_find_waiting(crew, true, true)))
        queue = crew_find_waiting(crew, true, false);
    if (!queue)
        queue = crew_find_waiting(crew, false, false);
    if (queue)
        run_unit(queue, queue->begun++, false);
    return queue;
}

struct hiring {
    struct crew *crew;
    locale_t locale;
};

static void *serve(void *argument)
{
    struct hiring hiring = *(struct hiring *)argument;
    struct crew *crew = hiring.crew;
    free(argument);
    uselocale(hiring.locale);
    pthread_mutex_lock(&crew->lock);
    for (crew->idle_hands--; !crew->disbanded;)
        if (!run_any(crew, true)) {
            crew->idle_hands++;
            pthread_cond_wait(&crew->work, &crew->lock);
            crew->idle_hands--;
        }
    pthread_mutex_unlock(&crew->lock);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
    return NULL;
}

/* If no thread can be had, those that there are do the work. */
static void hire(struct crew *crew)
{
    struct hiring *hiring = reallocate(NULL, 1, sizeof *hiring);
    *hiring = (struct hiring){crew, uselocale(NULL)};
    if (start_large_thread(&crew->hands[crew->hand_count], serve, hiring) == 0) {
        crew->hand_count++;
        crew->idle_hands++;
    } else {
        crew->most_hands = crew->hand_count;
        free(hiring);
    }
}

struct queue *queue_open(struct crew *crew, struct order order)
{
    struct queue *queue = reallocate(NULL, 1, sizeof *queue);
    *queue =
        (struct queue){.crew = crew ? crew : crew_create(1), .order = order, .owns_crew = !crew};
    pthread_mutex_lock(&queue->crew->lock);
    queue->serial = ++queue->crew->serials;
    struct queue **last = &queue->crew->queues;
    while (*last)
        last = &(*last)->next;
    *last = queue;
    pthread_mutex_unlock(&queue->crew->lock);
    return queue;
}

static void make_room(struct queue *queue)
{
    struct queue old = *queue;
    queue->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    queue->slots = reallocate(NULL, queue->capacity, sizeof(struct unit *));
    for (size_t number = old.oldest; old.capacity && number < old.count; number++)
        *queue_slot(queue, number) = *queue_slot(&old, number);
    free(old.slots);
}

void queue_put(struct queue *queue, struct bytes input)
{
    struct crew *crew = queue->crew;
    struct unit *unit = reallocate(NULL, 1, sizeof *unit);
    *unit = (struct unit){.input = input};
    pthread_mutex_lock(&crew->lock);
    if (queue->count - queue->oldest == queue->capacity)
        make_room(queue);
    *queue_slot(queue, queue->count++) = unit;
    queue->unfinished++;
    size_t for_opener = queue->order.bench != NULL;
    if (queue->count - queue->begun > crew->idle_hands + for_opener &&
        crew->hand_count < crew->most_hands)
        hire(crew);
    pthread_cond_signal(&crew->work);
    pthread_cond_broadcast(&crew->results);
    pthread_mutex_unlock(&crew->lock);
}

/* A short unit is better run twice than waited for long, since its borrower may be busy. */
static bool run_lent(struct queue *queue)
{
    bool overdue = queue->order.craft->lengthy ? deadline_passed(&queue->order.deadline)
                                               : clock_seconds() > queue->last_dealing + patience;
    if (!queue->lent || !overdue)
        return false;
    size_t number = queue->oldest;
    while (!*queue_slot(queue, number) || (*queue_slot(queue, number))->state != UNIT_LENT)
        number++;
    queue->lent--;
    run_unit(queue, number, true);
    return true;
}

/* Runs one unit, or sleeps until something changes; a signal's flag must be polled for. A thread
 * within a statement has a deadline to keep, and takes on nothing from another. */
static void help(struct queue *queue)
{
    struct crew *crew = queue->crew;
    bool free_to_help = queue->order.craft->lengthy;
    if (queue->begun < queue->count && !(free_to_help && crew_find_waiting(crew, false, true))) {
        run_unit(queue, queue->begun++, true);
    } else if (!run_lent(queue) && !(free_to_help && run_any(crew, false))) {
        wait_at_most(&crew->results, &crew->lock, patience);
    }
}

bool queue_take(struct queue *queue, struct spool *output)
{
    pthread_mutex_lock(&queue->crew->lock);
    struct unit *unit = *queue_slot(queue, queue->oldest);
    while (unit->state != UNIT_DONE)
        help(queue);
    bool whole = unit->whole;
    *output = unit->output;
    unit->output = (struct spool){0};
    drop_unit(queue, queue->oldest);
    pthread_mutex_unlock(&queue->crew->lock);
    return whole;
}

void queue_wait(struct queue *queue, size_t most)
{
    pthread_mutex_lock(&queue->crew->lock);
    queue->crew->helping_openers += queue->order.craft->lengthy;
    while (queue->unfinished > most)
        help(queue);
    queue->crew->helping_openers -= queue->order.craft->lengthy;
    pthread_mutex_unlock(&queue->crew->lock);
}

void queue_close(struct queue *queue)
{
    struct crew *crew = queue->crew;
    pthread_mutex_lock(&crew->lock);
    struct queue **link = &crew->queues;
    while (*link != queue)
        link = &(*link)->next;
    *link = queue->next;
    while (queue->running)
        pthread_cond_wait(&crew->results, &crew->lock);
    pthread_mutex_unlock(&crew->lock);

    while (queue->oldest < queue->count)
        drop_unit(queue, queue->oldest);
    for (struct spare_bench *spare; (spare = queue->spares); free(spare)) {
        queue->spares = spare->next;
        arena_clear(&spare->arena);
    }
    if (queue->owns_crew)
        crew_destroy(crew);
    bytes_clear(&queue->order.description);
    free(queue->slots);
    free(queue);
}
