#include "checker/enclosure/tally.h"

#include "checker/arith/interval.h"

void tally_start(struct tally *tally, const struct machine *machine, mpfi_ptr total, bool product)
{
    tally->machine = machine;
    tally->total = total;
    tally->product = product;
    tally->count = tally->ready = 0;
}

/* MPFR sums a list with one rounding, far more quickly than it adds its members in turn. */
static void flush(struct tally *tally)
{
    INTERVAL(next, interval_precision(tally->total));
    mpfr_ptr ends[2][TALLY_BATCH + 1] = {{&tally->total->left}, {&tally->total->right}};
    for (size_t i = 0; i < tally->count; i++) {
        ends[0][i + 1] = &tally->parts[i]->left;
        ends[1][i + 1] = &tally->parts[i]->right;
        if (tally->product) {
            interval_mul(next, tally->total, tally->parts[i]);
            interval_export(tally->total, next);
        }
    }
    if (!tally->product) {
        mpfr_sum(&next->left, ends[0], tally->count + 1, MPFR_RNDD);
        mpfr_sum(&next->right, ends[1], tally->count + 1, MPFR_RNDU);
        interval_export(tally->total, next);
    }
    tally->count = 0;
}

bool tally_take(struct tally *tally, slot result, unsigned lane)
{
    const struct machine *machine = tally->machine;
    if (tally->count == TALLY_BATCH)
        flush(tally);
    mpfi_ptr part = tally->parts[tally->count++];
    if (tally->count > tally->ready)
        mpfi_init2(tally->parts[tally->ready++], machine->precision);
    machine->arithmetic->read_lane(machine->registers, result, lane, part);
    return !mpfr_inf_p(&part->left) && !mpfr_inf_p(&part->right);
}

void tally_finish(struct tally *tally)
{
    if (tally->count)
        flush(tally);
    while (tally->ready)
        mpfi_clear(tally->parts[--tally->ready]);
}
