/* The insides of a crew, for crew.c and loans.c. The crew's lock guards all that changes. */
#pragma once

#include "work/crew.h"

#include <pthread.h>

enum unit_state { UNIT_WAITING, UNIT_LENT, UNIT_RUNNING, UNIT_DONE };

struct unit {
    enum unit_state state;
    bool whole;
    struct bytes input;
    struct spool output;
};

struct spare_bench {
    struct spare_bench *next;
    struct arena arena;
    void *bench;
};

struct queue {
    struct queue *next;
    struct crew *crew;
    struct order order; /* with no bench if its units are borrowed from another process */
    uint64_t serial;
    bool owns_crew;
    /* Unit n is in slot n % capacity, from `oldest` to `count`. Those from `begun` on wait. */
    struct unit **slots;
    size_t capacity, oldest, begun, count;
    size_t running, lent, unfinished;
    double last_dealing; /* when a unit was last lent or repaid */
    struct spare_bench *spares;
};

struct crew {
    pthread_mutex_t lock;
    pthread_cond_t work, results; /* for the hands, and for the openers of queues */
    struct queue *queues;
    uint64_t serials;
    pthread_t *hands;
    unsigned hand_count, most_hands;
    unsigned idle_hands, lengthy_running;
    unsigned helping_openers; /* of lengthy queues, while they wait */
    size_t width;
    bool disbanded;
};

static inline struct unit **queue_slot(const struct queue *queue, size_t number)
{
    return &queue->slots[number % queue->capacity];
}

/* The first queue of this sort in which a unit waits, or NULL. */
struct queue *crew_find_waiting(const struct crew *crew, bool lengthy, bool borrowed);
/* For a unit that counts as running, and has its output. Lets go of the lock for a while. */
void queue_finish(struct queue *queue, size_t number);
