/* The register file of the MPFI back end. */
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "checker/arith/special.h"
#include "checker/base/arena.h"

/* Where a register's value came from, and when, on a clock that counts the writes. It is kept
 * small, since long programs wait for memory. */
struct origin {
    union {
        uint32_t step[4]; /* the operation and its operands */
        double ends[2];
    };
    uint64_t computed; /* or, unless a step gave the value, one of the first two below */
    uint64_t changed;
};

enum { NOT_COMPUTED, LOADED_FROM_ENDS, FIRST_TIME };

/* The digits of the ends lie in the arena and never move, so intervals can trade places. */
struct registers {
    struct arena digits;
    mpfr_prec_t precision;
    mpfi_ptr values;
    struct origin *origins;
    uint64_t clock;
    bool loose;
    size_t count, capacity;
    mpfi_t result, product;
};

static struct registers *create(long precision)
{
    precision = precision < DBL_MANT_DIG ? DBL_MANT_DIG : precision;
    precision = precision > ARITH_MAX_PRECISION ? ARITH_MAX_PRECISION : precision;
    struct registers *registers = reallocate(NULL, 1, sizeof *registers);
    *registers = (struct registers){.precision = precision, .clock = FIRST_TIME};
    intervals_in_arena(&registers->digits, registers->result, 1, precision);
    intervals_in_arena(&registers->digits, registers->product, 1, precision);
    return registers;
}

static void reserve(struct registers *registers, size_t count)
{
    if (count <= registers->count)
        return;
    if (count > registers->capacity) {
        registers->capacity = count + count / 2 + 8;
        registers->values = reallocate(registers->values, registers->capacity, sizeof(mpfi_t));
        registers->origins =
            reallocate(registers->origins, registers->capacity, sizeof(struct origin));
    }
    for (size_t i = registers->count; i < count; i++)
        registers->origins[i] = (struct origin){.computed = NOT_COMPUTED};
    intervals_in_arena(&registers->digits, registers->values + registers->count,
                       count - registers->count, registers->precision);
    registers->count = count;
}

static void destroy(struct registers *registers)
{
    if (!registers)
        return;
    arena_clear(&registers->digits);
    free(registers->values);
    free(registers->origins);
    free(registers);
}

static void execute(struct registers *registers, struct instruction step)
{
    mpfi_ptr values = registers->values;
    mpfi_ptr out = &values[step.out];
    if (step.op <= ARITH_DIV && step.out != step.a && step.out != step.b) {
        static void (*const algebra[])(mpfi_ptr, mpfi_srcptr, mpfi_srcptr) = {
            interval_add, interval_sub, interval_mul, interval_div};
        algebra[step.op](out, &values[step.a], &values[step.b]);
        return;
    }
    if (step.op == ARITH_MUL_ADD) {
        interval_mul(registers->product, &values[step.a], &values[step.b]);
        interval_add(out, registers->product, &values[step.c]);
        return;
    }
    if (step.op == ARITH_SELECT) {
        mpfi_srcptr chosen = &values[sign_of(&values[step.a].left) > 0 ? step.b : step.c];
        interval_set(out, &chosen->left, &chosen->right);
        return;
    }
    if (arith_is_special(step.op)) {
        interval_special(out, function_table[step.op - ARITH_SPECIAL].enclosure, &values[step.c],
                         &values[step.a], &values[step.b], registers->loose);
        return;
    }
    mpfi_srcptr a = step.op == ARITH_PI ? NULL : &values[step.a];
    mpfi_srcptr b = step.op < ARITH_MUL_ADD ? &values[step.b] : NULL;
    if (step.out != step.a && step.out != step.b) {
        interval_operate(out, step.op, a, b, step.b);
        return;
    }
    interval_operate(registers->result, step.op, a, b, step.b);
    __mpfi_struct spare = *out;
    *out = *registers->result;
    *registers->result = spare;
}

/* The time at which an operand last changed. */
static uint64_t last_change(const struct origin *origins, const struct instruction *step)
{
    uint64_t last = step->op == ARITH_PI ? 0 : origins[step->a].changed;
    if (step->op <= ARITH_SELECT && origins[step->b].changed > last)
        last = origins[step->b].changed;
    if (step->op >= ARITH_MUL_ADD && step->op <= ARITH_SELECT && origins[step->c].changed > last)
        last = origins[step->c].changed;
    return last;
}

/* For a step whose register holds its earlier result. */
static bool keeps_its_truth(mpfi_srcptr values, const struct instruction *step)
{
    if (step->op != ARITH_LESS && step->op != ARITH_AT_MOST)
        return false;
    int order = mpfr_cmp(&values[step->a].right, &values[step->b].left);
    return (order < (step->op == ARITH_AT_MOST)) != mpfr_zero_p(&values[step->out].left);
}

/* A step is skipped if its register holds the result of that same step, and no operand has changed
 * since. Neighbouring boxes differ in few axes, and a truth value seldom changes at all. */
static void run(struct registers *registers, const struct instruction *code, size_t count)
{
    for (const struct instruction *step = code; step < code + count; step++) {
        struct origin *origin = &registers->origins[step->out];
        const uint32_t source[] = {step->op, step->a, step->b, step->c};
        bool again = origin->computed >= FIRST_TIME && !memcmp(origin->step, source, sizeof source);
        if (again && last_change(registers->origins, step) < origin->computed)
            continue;
        origin->computed = ++registers->clock;
        if (again && keeps_its_truth(registers->values, step))
            continue;
        execute(registers, *step);
        origin->changed = origin->computed;
        memcpy(origin->step, source, sizeof source);
    }
}

/* The register, which the caller is about to write. */
static mpfi_ptr overwrite(struct registers *registers, uint32_t to)
{
    registers->origins[to] = (struct origin){.changed = ++registers->clock};
    return &registers->values[to];
}

static void load(struct registers *registers, uint32_t to, const double *lo, const double *hi)
{
    struct origin *origin = &registers->origins[to];
    if (origin->computed == LOADED_FROM_ENDS && origin->ends[0] == *lo && origin->ends[1] == *hi)
        return;
    interval_from_doubles(overwrite(registers, to), *lo, *hi);
    origin->computed = LOADED_FROM_ENDS;
    origin->ends[0] = *lo;
    origin->ends[1] = *hi;
}

static void read_doubles(const struct registers *registers, uint32_t from, double *lo, double *hi)
{
    interval_to_doubles(lo, hi, &registers->values[from]);
}

static void load_rational(struct registers *registers, uint32_t to, mpq_srcptr value)
{
    interval_from_rational(overwrite(registers, to), value);
}

static void load_lane(struct registers *registers, uint32_t to, unsigned lane, mpfi_srcptr value)
{
    (void)lane;
    interval_import(overwrite(registers, to), value);
}

static void read_lane(const struct registers *registers, uint32_t from, unsigned lane,
                      mpfi_ptr value)
{
    (void)lane;
    interval_export(value, &registers->values[from]);
}

void arith_mpfi_loosen(struct registers *registers)
{
    registers->loose = true;
}

void arith_free_caches(void)
{
    special_free_cache();
    rounding_free_cache();
    flint_cleanup();
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
}

const struct arithmetic arith_mpfi = {
    .name = "mpfi",
    .lanes = 1,
    .create = create,
    .reserve = reserve,
    .destroy = destroy,
    .run = run,
    .load = load,
    .read = read_doubles,
    .load_rational = load_rational,
    .load_lane = load_lane,
    .read_lane = read_lane,
};
