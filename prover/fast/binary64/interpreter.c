/* Runs instructions on eight lanes. It is compiled once for each path, with -frounding-math and
 * without fused operations. Every decision is made lane by lane, so the width changes no result. */
#include <string.h>

#include "checker/term/function.h"
#include "fast/binary64/paths.h"
#include "fast/binary64/registers.h"
#include "fast/binary64/special.h"

/* Repeated squaring loses about n ulp. */
enum { LARGEST_POWER = 1 << 10 };

INLINE vector get_vector(const double *from)
{
    vector x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINE void put_vector(double *to, vector x)
{
    memcpy(to, &x, sizeof x);
}

INLINE struct span get(const struct block *block, unsigned lane)
{
    return (struct span){get_vector(&block->minus_lo[lane]), get_vector(&block->hi[lane])};
}

INLINE void put(struct block *block, unsigned lane, struct span a)
{
    put_vector(&block->minus_lo[lane], a.minus_lo);
    put_vector(&block->hi[lane], a.hi);
}

#define A get(&blocks[step->a], lane)
#define B get(&blocks[step->b], lane)
#define C get(&blocks[step->c], lane)

/* Computes the lanes from `lane` on, and returns those that it must leave to MPFR. */
INLINE mask elementary(struct span *out, const struct block *blocks, const struct instruction *step,
                       unsigned lane)
{
    const mask none = {0};
    switch (step->op) {
    case ARITH_POW:
        *out = span_pow(A, B);
        return beyond_pow(A);
    case ARITH_SIN:
    case ARITH_COS:
        *out = span_wave(A, step->op == ARITH_COS);
        return beyond_waves(A);
    case ARITH_TAN:
        *out = span_tan(A);
        return beyond_waves(A);
    case ARITH_SPECIAL + FUNCTION_ERF:
        *out = span_erf(A);
        return beyond_reals(B);
    case ARITH_SPECIAL + FUNCTION_ERFC:
        *out = span_erfc(A);
        return beyond_reals(B);
    case ARITH_SPECIAL + FUNCTION_GAMMA:
        *out = span_gamma(A);
        return beyond_reals(B) | beyond_gamma(A, LARGEST_GAMMA_ARGUMENT);
    case ARITH_SPECIAL + FUNCTION_LGAMMA:
        *out = span_lgamma(A);
        return beyond_reals(B) | beyond_gamma(A, LARGEST_ARGUMENT);
    case ARITH_SPECIAL + FUNCTION_POLYGAMMA:
        *out = span_polygamma(A, C);
        return beyond_reals(B) | beyond_gamma(A, LARGEST_ARGUMENT) | beyond_orders(C);
#define TOTAL(op, function)                                                                        \
    case op:                                                                                       \
        *out = function(A);                                                                        \
        return none
        TOTAL(ARITH_EXP, span_exp);
        TOTAL(ARITH_EXPM1, span_expm1);
        TOTAL(ARITH_LOG, span_log);
        TOTAL(ARITH_LOG1P, span_log1p);
        TOTAL(ARITH_XLOGX, span_xlogx);
        TOTAL(ARITH_ASIN, span_asin);
        TOTAL(ARITH_ACOS, span_acos);
        TOTAL(ARITH_ATAN, span_atan);
        TOTAL(ARITH_SINH, span_sinh);
        TOTAL(ARITH_COSH, span_cosh);
        TOTAL(ARITH_TANH, span_tanh);
    default:
        *out = span_constant(-INFINITY, INFINITY);
        return ~none;
    }
}

/* Kept out of line, so that the loop over the short instructions keeps its registers. */
static __attribute__((noinline)) void long_instruction(struct block *blocks,
                                                       const struct instruction *step)
{
    struct block result;
    unsigned left = 0;
    for (unsigned lane = 0; lane < BINARY64_LANES; lane += WIDTH) {
        struct span value;
        left |= lanes_where(elementary(&value, blocks, step, lane)) << lane;
        put(&result, lane, value);
    }
    if (left)
        binary64_delegate(&result, left, blocks, step);
    blocks[step->out] = result;
}

INLINE struct span span_lower(struct span a)
{
    return (struct span){a.minus_lo, choose(a.minus_lo == splat(INFINITY), a.hi, -a.minus_lo)};
}

#define STORE(value)                                                                               \
    for (unsigned lane = 0; lane < BINARY64_LANES; lane += WIDTH)                                  \
    put(out, lane, value)

#define SHORT(op, value)                                                                           \
    case op:                                                                                       \
        STORE(value);                                                                              \
        continue

static void interpret(struct block *blocks, const struct instruction *code, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct instruction *step = &code[i];
        struct block *out = &blocks[step->out];
        switch (step->op) {
            SHORT(ARITH_ADD, span_add(A, B));
            SHORT(ARITH_SUB, span_add(A, span_neg(B)));
            SHORT(ARITH_MUL, span_mul(A, B));
            SHORT(ARITH_DIV, span_div(A, B));
            SHORT(ARITH_MIN, span_min(A, B));
            SHORT(ARITH_MAX, span_max(A, B));
            SHORT(ARITH_HULL, span_hull(A, B));
            SHORT(ARITH_MEET, span_meet(A, B));
            SHORT(ARITH_LESS, span_truth(A.hi < -B.minus_lo));
            SHORT(ARITH_AT_MOST, span_truth(A.hi <= -B.minus_lo));
            SHORT(ARITH_MUL_ADD, span_add(span_mul(A, B), C));
            SHORT(ARITH_SELECT, span_choose(A.minus_lo < 0, B, C));
            SHORT(ARITH_COPY, A);
            SHORT(ARITH_LOWER, span_lower(A));
            SHORT(ARITH_ABOVE, ((struct span){A.minus_lo, splat(INFINITY)}));
            SHORT(ARITH_BELOW, ((struct span){splat(INFINITY), A.hi}));
            SHORT(ARITH_NEG, span_neg(A));
            SHORT(ARITH_ABS, span_abs(A));
            SHORT(ARITH_FLOOR, span_floor(A));
            SHORT(ARITH_SQRT, span_sqrt(A));
            SHORT(ARITH_PI, span_constant(2 * ANGLE_HIGH, PI_ABOVE));
        case ARITH_POWER:
            if (step->b < 2 || step->b > LARGEST_POWER)
                break;
            STORE(span_power(A, step->b));
            continue;
        default:
            break;
        }
        long_instruction(blocks, step);
    }
}

static void run(struct registers *registers, const struct instruction *code, size_t count)
{
    binary64_run_upward(interpret, registers, code, count);
}

/* As in interval_import, ends that make no interval give the whole line. */
static void load(struct registers *registers, uint32_t to, const double *lo, const double *hi)
{
    struct block *out = &binary64_blocks(registers)[to];
    for (unsigned lane = 0; lane < BINARY64_LANES; lane += WIDTH) {
        struct span a = {-get_vector(&lo[lane]), get_vector(&hi[lane])};
        put(out, lane, span_whole_where(~(a.hi + a.minus_lo >= 0), a));
    }
}

static void read_doubles(const struct registers *registers, uint32_t from, double *lo, double *hi)
{
    const struct block *block = &binary64_blocks(registers)[from];
    for (unsigned lane = 0; lane < BINARY64_LANES; lane += WIDTH) {
        put_vector(&lo[lane], -get(block, lane).minus_lo);
        put_vector(&hi[lane], get(block, lane).hi);
    }
}

const struct arithmetic THIS_PATH = {
    .name = "binary64",
    .lanes = BINARY64_LANES,
    .create = binary64_create,
    .reserve = binary64_reserve,
    .destroy = binary64_destroy,
    .run = run,
    .load = load,
    .read = read_doubles,
    .load_rational = binary64_load_rational,
    .load_lane = binary64_load_lane,
    .read_lane = binary64_read_lane,
};
