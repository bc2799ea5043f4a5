/* Lets another process run a crew's units. Their queue there has no bench, and a listener. */
#pragma once

#include "work/crew.h"

/* Before any work. `width` counts the threads of all the processes. If `all_hands`, the thread
 * that made the crew will run no units, and one more is started in its place. */
void crew_join(struct crew *crew, size_t width, bool all_hands);

/* What a crew could take on: lengthy units if it has an idle hand, or else so many short ones.
 * It asks for those ahead of need, to hide the delay. */
struct appetite {
    size_t count;
    bool for_lengthy;
};

struct appetite crew_appetite(struct crew *crew);

struct loan {
    uint64_t queue; /* its serial */
    size_t number;
    const struct order *order;
    struct cursor input;
};

/* Calls `send`, which must not call the crew, on units that wait. Returns their number. */
size_t crew_lend(struct crew *crew, struct appetite appetite,
                 void (*send)(void *data, const struct loan *loan), void *data);
/* Takes the output. A unit that is no longer wanted is ignored. */
void crew_repay(struct crew *crew, uint64_t serial, size_t number, struct spool *output,
                bool whole);
bool crew_has_queue(struct crew *crew, uint64_t serial);
