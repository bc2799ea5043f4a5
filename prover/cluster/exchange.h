/* Balances the ranks: one whose crew has room asks the others in turn for a unit. */
#pragma once

#include "cli/launch.h"

/* Lends and borrows until `finished` is set. Only the first rank has that; the others return
 * when it does. */
void exchange_run(struct crew *crew, const atomic_bool *finished);
