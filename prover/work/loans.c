#include "work/loans.h"

#include "work/queue.h"

void crew_join(struct crew *crew, size_t width, bool all_hands)
{
    crew->width = width;
    crew->most_hands += all_hands;
}

enum appetite crew_appetite(struct crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    size_t waiting = 0;
    for (const struct queue *queue = crew->queues; queue; queue = queue->next)
        waiting += queue->count - queue->begun;
    size_t free_hands = crew->idle_hands + crew->most_hands - crew->hand_count;
    bool hungry = free_hands + crew->idle_openers + !crew->lengthy_running > waiting;
    pthread_mutex_unlock(&crew->lock);
    return free_hands > waiting ? APPETITE_ANY : hungry ? APPETITE_SHORT : APPETITE_NONE;
}

bool crew_lend(struct crew *crew, enum appetite appetite,
               void (*send)(void *data, const struct loan *loan), void *data)
{
    pthread_mutex_lock(&crew->lock);
    struct queue *queue = appetite == APPETITE_ANY ? crew_find_waiting(crew, true, false) : NULL;
    if (!queue || !queue->order.craft->make_bench)
        queue = crew_find_waiting(crew, false, false);
    if (queue) {
        struct unit *unit = *queue_slot(queue, queue->begun);
        unit->state = UNIT_LENT;
        queue->lent++;
        send(data,
             &(struct loan){queue->serial, queue->begun++, &queue->order, cursor_of(unit->input)});
    }
    pthread_mutex_unlock(&crew->lock);
    return queue;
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
