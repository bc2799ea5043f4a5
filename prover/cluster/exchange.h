/* Balances the ranks: one whose crew has room asks the others in turn for a unit. */
#pragma once

#include "cli/launch.h"

/* Lends and borrows until `finished` is set, which only the first rank does; the others then
 * return too. */
void exchange_run(struct crew *crew, const atomic_bool *finished);
