#include "work/loans.h"

#include "work/queue.h"

enum { UNITS_AHEAD = 3, LENGTHY_SHARES = 8, MOST_LENGTHY = 31 };

void crew_join(struct crew *crew, size_t width, bool all_hands)
{
    crew->width = width;
    crew->most_hands += all_hands;
}

struct appetite crew_appetite(struct crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    size_t waiting = 0;
    for (const struct queue *queue = crew->queues; queue; queue = queue->next)
        waiting += queue->count - queue->begun;
    size_t free_hands = crew->idle_hands + crew->most_hands - crew->hand_count;
    size_t takers = crew->most_hands + crew->helping_openers;
    size_t room =
        takers > crew->lengthy_running ? UNITS_AHEAD * (takers - crew->lengthy_running) : 0;
    pthread_mutex_unlock(&crew->lock);
    return (struct appetite){room > waiting ? room - waiting : 0, free_hands > waiting};
}

/* Lengthy units go one at a time unless very many wait. Of short ones, half stay for others. */
size_t crew_lend(struct crew *crew, struct appetite appetite,
                 void (*send)(void *data, const struct loan *loan), void *data)
{
    pthread_mutex_lock(&crew->lock);
    struct queue *queue = appetite.for_lengthy ? crew_find_waiting(crew, true, false) : NULL;
    size_t count = 0;
    if (queue && queue->order.craft->make_bench) {
        size_t share = (queue->count - queue->begun) / (LENGTHY_SHARES * crew->width);
        count = 1 + (share < MOST_LENGTHY ? share : MOST_LENGTHY);
    }
    if (!count && (queue = crew_find_waiting(crew, false, false))) {
        size_t half = (queue->count - queue->begun + 1) / 2;
        count = appetite.count < half ? appetite.count : half;
    }
    for (size_t i = 0; i < count; i++) {
        struct unit *unit = *queue_slot(queue, queue->begun);
        unit->state = UNIT_LENT;
        queue->lent++;
        queue->last_dealing = clock_seconds();
        send(data,
             &(struct loan){queue->serial, queue->begun++, &queue->order, cursor_of(unit->input)});
    }
    pthread_mutex_unlock(&crew->lock);
    return count;
}

static struct queue *find_queue(const struct crew *crew, uint64_t serial)
{
    struct queue *queue = crew->queues;
    while (queue && queue->serial != serial)
        queue = queue->next;
    return queue;
}

void crew_repay(struct crew *crew, uint64_t serial, size_t number, struct spool *output, bool whole)
{
    pthread_mutex_lock(&crew->lock);
    struct queue *queue = find_queue(crew, serial);
    struct unit *unit = queue && number >= queue->oldest ? *queue_slot(queue, number) : NULL;
    if (unit && unit->state == UNIT_LENT) {
        unit->output = *output;
        unit->whole = whole;
        *output = (struct spool){0};
        queue->lent--;
        queue->last_dealing = clock_seconds();
        queue->running++;
        queue_finish(queue, number);
    }
    pthread_mutex_unlock(&crew->lock);
    spool_clear(output);
}

bool crew_has_queue(struct crew *crew, uint64_t serial)
{
    pthread_mutex_lock(&crew->lock);
    bool open = find_queue(crew, serial);
    pthread_mutex_unlock(&crew->lock);
    return open;
}
