/* One interface to interval arithmetic.
 *
 * A register holds one closed, non-empty interval of reals in each lane. Its ends may be infinite,
 * but infinity is not a member, and no end is NaN.
 *
 * Containment: the result of an operation holds its value at every point of the operands at which
 * it has one. Points outside the domain are dropped, so log [-1, 1] is [-oo, 0] and 1/[0, 2] is
 * [1/2, oo]; if no point is left, the result may be anything. A result therefore says nothing of
 * definedness. That is a register of its own, a truth value, which enclosure/scene.c computes
 * beside each value from the one table of domains in exact/domain.c.
 *
 * A truth value is [1, 1] for "certainly" or [0, 0] for "not known". */
#pragma once

#include "checker/term/function.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <mpfi.h>

enum arith_op {
    /* Of a and b. */
    ARITH_ADD,
    ARITH_SUB,
    ARITH_MUL,
    ARITH_DIV,
    ARITH_POW, /* as in the claims language: any base if the exponent is an integer; 0^0 = 1 */
    ARITH_MIN, /* also "and" of truth values */
    ARITH_MAX, /* also "or" */
    ARITH_HULL,
    ARITH_MEET,    /* the intersection; a if that is empty */
    ARITH_LESS,    /* the truth of a.hi < b.lo */
    ARITH_AT_MOST, /* the truth of a.hi <= b.lo */

    /* Of a, b and c. */
    ARITH_MUL_ADD, /* a*b + c, as ARITH_MUL and then ARITH_ADD */
    /* Plus the place of a row in the function table: that function of a + ib, with the order c.
     * Unless b is 0, a bounded result says that the function continues analytically to that
     * rectangle, with values in the square that has the result as its horizontal midline. */
    ARITH_SPECIAL,
    ARITH_SELECT = ARITH_SPECIAL + 256, /* b if the truth value a is certain, else c */

    /* Of a and the number n, which stands in the field b. */
    ARITH_POWER, /* a^n for n >= 2 */

    /* Of a. */
    ARITH_COPY,
    ARITH_LOWER, /* [a.lo, a.lo]; a itself if that end is infinite */
    ARITH_ABOVE, /* [a.lo, oo] */
    ARITH_BELOW, /* [-oo, a.hi] */
    ARITH_NEG,
    ARITH_ABS,
    ARITH_FLOOR,
    ARITH_SQRT,
    ARITH_CBRT,
    ARITH_EXP,
    ARITH_EXPM1,
    ARITH_LOG,
    ARITH_LOG1P,
    ARITH_XLOGX, /* x log x for x > 0, and 0 at 0 */
    ARITH_SIN,
    ARITH_COS,
    ARITH_TAN,
    ARITH_ASIN,
    ARITH_ACOS,
    ARITH_ATAN,
    ARITH_SINH,
    ARITH_COSH,
    ARITH_TANH,
    ARITH_ASINH,
    ARITH_ACOSH,
    ARITH_ATANH,

    /* Of nothing. */
    ARITH_PI,
    ARITH_OPS
};

/* `out` may be one of the operands. */
struct instruction {
    uint32_t op, out, a, b, c;
};

enum { ARITH_MAX_LANES = 8, ARITH_MAX_PRECISION = 1 << 17 };

struct registers;

/* Every function leaves the hardware rounding mode as it found it, and works under any. */
struct arithmetic {
    const char *name;
    unsigned lanes;
    /* No registers yet. A back end of fixed precision ignores `precision`. */
    struct registers *(*create)(long precision);
    /* Makes at least `count` registers, keeping their contents; new ones hold the whole line. */
    void (*reserve)(struct registers *registers, size_t count);
    void (*destroy)(struct registers *registers);
    void (*run)(struct registers *registers, const struct instruction *code, size_t count);

    /* Arrays have one entry for each lane. All conversions round outward. */
    void (*load)(struct registers *registers, uint32_t to, const double *lo, const double *hi);
    void (*read)(const struct registers *registers, uint32_t from, double *lo, double *hi);
    void (*load_rational)(struct registers *registers, uint32_t to,
                          mpq_srcptr value); /* all lanes */
    void (*load_lane)(struct registers *registers, uint32_t to, unsigned lane, mpfi_srcptr value);
    void (*read_lane)(const struct registers *registers, uint32_t from, unsigned lane,
                      mpfi_ptr value);
};

static inline bool arith_is_special(uint32_t op)
{
    return op >= ARITH_SPECIAL && op < ARITH_SELECT;
}

/* Whether arith_binary64 always leaves the operation to arith_mpfi, which is far slower. */
static inline bool arith_is_slow(uint32_t op)
{
    bool has_code = op >= ARITH_SPECIAL + FUNCTION_ERF && op <= ARITH_SPECIAL + FUNCTION_POLYGAMMA;
    return (arith_is_special(op) && !has_code) || op == ARITH_CBRT ||
           (op >= ARITH_ASINH && op <= ARITH_ATANH);
}

/* Frees what the libraries keep for the calling thread, which would leak when it ends. */
void arith_free_caches(void);

/* One lane of any precision, from 53 bits up. Exact results stay exact. */
extern const struct arithmetic arith_mpfi;
/* Lets special functions be less tight, and so quicker: each result stays within what any back end
 * of ARITH_LOOSE_BITS fewer bits gives. */
enum { ARITH_LOOSE_BITS = 10 };
void arith_mpfi_loosen(struct registers *registers);

/* Eight lanes of binary64, each result containing that of arith_mpfi at 53 bits or more. NULL if
 * the machine fails the self-test of its rounding. The checker does not link this. */
const struct arithmetic *arith_binary64(void);
