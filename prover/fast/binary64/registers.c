#include "fast/binary64/registers.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "checker/arith/special.h"
#include "checker/base/arena.h"

static void fill(struct block *block, double lo, double hi)
{
    for (unsigned lane = 0; lane < BINARY64_LANES; lane++) {
        block->minus_lo[lane] = -lo;
        block->hi[lane] = hi;
    }
}

static void set_lane(struct block *block, unsigned lane, mpfi_srcptr value)
{
    double lo = 0;
    interval_to_doubles(&lo, &block->hi[lane], value);
    block->minus_lo[lane] = -lo;
}

static void get_lane(mpfi_ptr value, const struct block *block, unsigned lane)
{
    interval_from_doubles(value, -block->minus_lo[lane], block->hi[lane]);
}

struct registers *binary64_create(long precision)
{
    (void)precision;
    struct binary64_registers *file = reallocate(NULL, 1, sizeof *file);
    *file = (struct binary64_registers){0};
    return (struct registers *)file;
}

void binary64_reserve(struct registers *registers, size_t count)
{
    struct binary64_registers *file = (struct binary64_registers *)registers;
    if (count > file->capacity) {
        file->capacity = count + count / 2 + 8;
        struct block *blocks =
            aligned_alloc(alignof(struct block), file->capacity * sizeof *blocks);
        if (!blocks)
            abort(); /* as reallocate does */
        if (file->count > 0)
            memcpy(blocks, file->blocks, file->count * sizeof *blocks);
        free(file->blocks);
        file->blocks = blocks;
    }
    for (; file->count < count; file->count++)
        fill(&file->blocks[file->count], -INFINITY, INFINITY);
}

void binary64_destroy(struct registers *registers)
{
    if (registers)
        free(binary64_blocks(registers));
    free(registers);
}

void binary64_load_rational(struct registers *registers, uint32_t to, mpq_srcptr value)
{
    INTERVAL(rounded, DBL_MANT_DIG);
    double lo = 0;
    double hi = 0;
    interval_from_rational(rounded, value);
    interval_to_doubles(&lo, &hi, rounded);
    fill(&binary64_blocks(registers)[to], lo, hi);
}

void binary64_load_lane(struct registers *registers, uint32_t to, unsigned lane, mpfi_srcptr value)
{
    INTERVAL(rounded, DBL_MANT_DIG);
    interval_import(rounded, value);
    set_lane(&binary64_blocks(registers)[to], lane, rounded);
}

void binary64_read_lane(const struct registers *registers, uint32_t from, unsigned lane,
                        mpfi_ptr value)
{
    INTERVAL(exact, DBL_MANT_DIG);
    get_lane(exact, &binary64_blocks(registers)[from], lane);
    interval_export(value, exact);
}

void binary64_run_upward(interpreter interpret, struct registers *registers,
                         const struct instruction *code, size_t count)
{
#ifdef __x86_64__ /* fesetround would also set the x87 unit, which costs more than a short run */
    unsigned control = _mm_getcsr();
    _mm_setcsr((control & ~(unsigned)_MM_ROUND_MASK) | _MM_ROUND_UP);
    interpret(binary64_blocks(registers), code, count);
    _mm_setcsr(control);
#else
    int mode = fegetround();
    fesetround(FE_UPWARD);
    interpret(binary64_blocks(registers), code, count);
    fesetround(mode);
#endif
}

static bool repeats(const struct block *block, unsigned lane)
{
    return !block || (block->minus_lo[lane] == block->minus_lo[lane - 1] &&
                      block->hi[lane] == block->hi[lane - 1]);
}

void binary64_delegate(struct block *result, unsigned lanes, const struct block *blocks,
                       const struct instruction *step)
{
    const struct block *a = step->op == ARITH_PI ? NULL : &blocks[step->a];
    const struct block *c = arith_is_special(step->op) ? &blocks[step->c] : NULL;
    const struct block *b = c || step->op < ARITH_MUL_ADD ? &blocks[step->b] : NULL;
    INTERVAL(x, DBL_MANT_DIG);
    INTERVAL(y, DBL_MANT_DIG);
    INTERVAL(order, DBL_MANT_DIG);
    INTERVAL(value, DBL_MANT_DIG);
    for (unsigned lane = 0; lane < BINARY64_LANES; lane++) {
        if (!(lanes >> lane & 1))
            continue;
        if (lane > 0 && lanes >> (lane - 1) & 1 && repeats(a, lane) && repeats(b, lane) &&
            repeats(c, lane)) {
            result->minus_lo[lane] = result->minus_lo[lane - 1];
            result->hi[lane] = result->hi[lane - 1];
            continue;
        }
        if (a)
            get_lane(x, a, lane);
        if (b)
            get_lane(y, b, lane);
        if (c) {
            get_lane(order, c, lane);
            interval_special(value, function_table[step->op - ARITH_SPECIAL].enclosure, order, x, y,
                             false);
        } else {
            interval_operate(value, step->op, x, y, step->b);
        }
        set_lane(result, lane, value);
    }
}
