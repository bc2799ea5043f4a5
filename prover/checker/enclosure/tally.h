/* Adds many results of a machine to a long total, or multiplies it by them, in batches. */
#pragma once

#include "checker/enclosure/machine.h"

enum { TALLY_BATCH = 64 };

struct tally {
    const struct machine *machine;
    mpfi_ptr total;
    bool product;
    size_t count, ready; /* of the parts that wait, and of those that have digits */
    mpfi_t parts[TALLY_BATCH];
};

void tally_start(struct tally *tally, const struct machine *machine, mpfi_ptr total, bool product);
/* False if the result is unbounded. The total is up to date only after tally_finish. */
bool tally_take(struct tally *tally, slot result, unsigned lane);
void tally_finish(struct tally *tally);
