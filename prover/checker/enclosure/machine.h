/* Runs parts of a tape in one arithmetic. Slot i lives in register i. */
#pragma once

#include "checker/enclosure/tape.h"

/* Steps of this precision may run in binary64. MPFI gives them some bits more, at no cost. */
enum { BASE_PRECISION = 53 };
/* Beyond this, single operations take long enough for the deadline to be polled between them. */
enum { SLOW_PRECISION = 1024 };
/* Running totals have this many bits more than their parts. */
enum { TOTAL_GUARD_BITS = 64 };
/* With this many more, binary64 numbers add up exactly. The kernel's totals have them, and take
 * each of MPFI's terms on its own, so they lie within what binary64 gives in any order. */
enum { EXACT_TOTAL_BITS = 2176 };

struct machine {
    const struct tape *tape;
    const struct arithmetic *arithmetic;
    struct registers *registers;
    struct arena *arena;
    const struct deadline *deadline;
    long precision, bits; /* as asked for, and in MPFI's registers */
    uint32_t *stamps;     /* for each slot, the last sequence that computes it */
    size_t size;
    uint32_t sequence;
};

struct program {
    struct instruction *code;
    size_t count;
};

/* `fast` may be NULL, and serves only BASE_PRECISION. */
struct machine *machine_create(const struct tape *tape, struct arena *arena,
                               const struct arithmetic *fast, long precision);

/* At BASE_PRECISION, asks MPFI for no more than binary64 gives. */
void machine_loosen(struct machine *machine);

/* Starts a sequence of programs, each of which may use what the earlier ones left. */
void machine_begin(struct machine *machine);
/* Extends the program to compute `output`. What needs no input is computed at once. Past the
 * deadline that may be skipped, which leaves the whole line: no truth value is certain of it. */
void machine_require(struct machine *machine, struct program *program, slot output);
/* Past the deadline it may stop short, so whoever concludes anything must ask terms_stopped. */
void machine_run(struct machine *machine, const struct program *program);

/* One value for each lane. */
struct lanes {
    double lo[ARITH_MAX_LANES], hi[ARITH_MAX_LANES];
};

void machine_load(struct machine *machine, slot input, const double *lo, const double *hi);
/* The same interval in every lane. */
void machine_fill(struct machine *machine, slot input, double lo, double hi);
void machine_read(const struct machine *machine, slot output, struct lanes *value);
/* A bit for each lane in which the truth value is certain. */
unsigned machine_certain(const struct machine *machine, slot truth);
