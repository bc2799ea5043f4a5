/* Lets another process run a crew's units. Their queue there has no bench, and a listener. */
#pragma once

#include "work/crew.h"

/* Before any work. `width` counts the threads of all the processes. If `all_hands`, the thread
 * that made the crew will run no units, and one more is started in its place. */
void crew_join(struct crew *crew, size_t width, bool all_hands);

enum appetite { APPETITE_NONE, APPETITE_SHORT, APPETITE_ANY };

/* What the crew could take on. It asks for one short unit ahead of need, to hide the delay. */
enum appetite crew_appetite(struct crew *crew);

struct loan {
    uint64_t queue; /* its serial */
    size_t number;
    const struct order *order;
    struct cursor input;
};

/* Calls `send`, which must not call the crew, on a unit that waits. False if there is none. */
bool crew_lend(struct crew *crew, enum appetite appetite,
               void (*send)(void *data, const struct loan *loan), void *data);
/* Takes the output. A unit that is no longer wanted is ignored. */
void crew_repay(struct crew *crew, uint64_t serial, size_t number, struct spool *output,
                bool whole);
bool crew_has_queue(struct crew *crew, uint64_t serial);
