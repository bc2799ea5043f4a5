/* All that is known of a function. A field that is left out means that nothing is known. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <gmp.h>

/* The rows that code refers to. The table, in functions/table.c, goes on after them. */
enum function_name {
    FUNCTION_SQRT,
    FUNCTION_CBRT,
    FUNCTION_EXP,
    FUNCTION_LOG,
    FUNCTION_XLOGX,
    FUNCTION_SIN,
    FUNCTION_COS,
    FUNCTION_TAN,
    FUNCTION_ASIN,
    FUNCTION_ATAN,
    FUNCTION_SINH,
    FUNCTION_COSH,
    FUNCTION_ERF,
    FUNCTION_ERFC,
    FUNCTION_GAMMA,
    FUNCTION_LGAMMA,
    FUNCTION_POLYGAMMA,
    FUNCTION_PRIME
};

/* Its formulas are in the claims language. In them x is the last argument, and a is the first of
 * two. Each proposition is true or false for all real arguments. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows give the fields in this order */
struct function {
    const char *name;
    bool has_order;           /* whether it takes a as well as x */
    const char *domain;       /* holds exactly where it has a value; "$true" for everywhere */
    bool continuous;          /* in x, on its domain */
    const char *smooth;       /* holds only where it and `derivative` are analytic in x */
    const char *derivative;   /* in x, where it is smooth */
    const char *definition;   /* equals it wherever it has a value */
    const char *continuation; /* equals it where it is smooth, and continues further */
    const char *vanishes;     /* is zero wherever it is */
    const char *limit;        /* as x tends to oo */
    bool odd;
    struct {
        bool known;
        int value;
    } at[2];        /* its values at 0 and 1 */
    unsigned op;    /* the operation of the arithmetic that encloses it */
    unsigned order; /* stands for it in hashes, which order normal forms; fixed by format 1 */
    const struct enclosure *enclosure; /* in place of `op`, for Arb; see arith/special.h */
    /* Only if all its values are integers. False if it has none there, or that is hard to find. */
    bool (*exact)(mpz_ptr out, mpz_srcptr a, mpz_srcptr x);
};

/* The last row has no name. */
extern const struct function function_table[];

#define FUNCTION(name) (&function_table[FUNCTION_##name])
/* Rows 64 apart share a bit. */
#define FUNCTION_BIT(name) (UINT64_C(1) << FUNCTION_##name)

/* NULL if there is none. */
const struct function *function_named(const char *name);
