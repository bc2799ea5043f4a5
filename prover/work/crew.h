/* Units of work, and the threads that run them. A unit turns bytes into bytes, and its result
 * depends on nothing else but its queue's description, so it may also run in another process. */
#pragma once

#include "base/arena.h"
#include "base/deadline.h"
#include "base/spool.h"

enum { MAX_THREADS = 1024 };
/* Address space only: a page costs memory when it is first touched. */
enum { STACK_BYTES = 256 << 20 };

struct arithmetic;
struct crew;
struct order;
struct queue;

/* A kind of unit. Its bench is what a thread needs in order to run them. */
struct craft {
    /* A lengthy unit may take any time and open queues of its own, and threads share its bench. */
    bool lengthy;
    /* May be NULL for a lengthy craft, whose units then stay in this process. */
    void *(*make_bench)(const struct order *order, struct crew *crew, struct arena *arena);
    /* False if the unit was cut short, so that its output means nothing. */
    bool (*run)(void *bench, struct cursor input, struct spool *output);
};

/* As pthread_create, with a stack of STACK_BYTES. */
int start_large_thread(pthread_t *thread, void *(*function)(void *), void *argument);

/* One for each core that the process may use, or OMP_NUM_THREADS. */
unsigned usual_thread_count(void);

/* The count includes the calling thread. The others start when there is work for them, with the
 * locale, signal mask and floating-point environment of the thread that made the work. */
struct crew *crew_create(unsigned threads);
void crew_destroy(struct crew *crew);
/* The threads that serve it, in all processes. A NULL crew is the calling thread alone. */
size_t crew_width(const struct crew *crew);

struct listener {
    /* Called by any thread as a unit ends, with its number in the queue. May take the output. */
    void (*hear)(void *data, size_t number, struct spool *output, bool whole);
    void *data;
};

struct order {
    const struct craft *craft;
    void *bench; /* the opener's own */
    struct bytes description;
    const struct arithmetic *fast; /* may be NULL */
    struct deadline deadline;
    struct listener listener; /* if set, it gets the results in place of queue_take */
};

/* The queue takes the description and the inputs. Only its opener calls what follows, and it runs
 * units while it waits. */
struct queue *queue_open(struct crew *crew, struct order order);
void queue_put(struct queue *queue, struct bytes input);
/* Gives the result of the oldest unit; false if that was cut short. */
bool queue_take(struct queue *queue, struct spool *output);
/* Returns once no more than `most` units are unfinished. */
void queue_wait(struct queue *queue, size_t most);
/* Drops the units that have not begun. */
void queue_close(struct queue *queue);
