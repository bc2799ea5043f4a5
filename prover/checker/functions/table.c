/* The functions that terms call. Those that derive from them are in syntax/prelude.c. */
#include "checker/arith/special.h"
#include "checker/functions/complex_rows.h"

#include <string.h>

#define ALL "$true"
#define OFF_POLES "0 < x or floor(x) != x"
#define POLYGAMMA_DOMAIN "0 <= a = floor(a) and (" OFF_POLES ")"
#define BESSEL_SMOOTH "0 < x or a = floor(a)"
#define BESSEL_DOMAIN BESSEL_SMOOTH " or x = 0 and 0 < a"
#define COUNTING "1 <= x = floor(x)"
#define INTEGERS(at, ...) ARB(.arithmetical = {at, __VA_ARGS__}), at
#define ZETA_DOMAIN "0 <= a = floor(a) and x != 1"

#define ARB(...)                                                                                   \
    .enclosure = &(const struct enclosure)                                                         \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define BESSEL(kind, ...)                                                                          \
    ARB(.binary = acb_hypgeom_bessel_##kind, true, __VA_ARGS__, .evaluate = bessel_evaluate,       \
        .largest_order = 1000, 1024, 1 << 14)

/* Arb's routines with further arguments. */
#define ROUTINE(type, name, call)                                                                  \
    static void name(type##_ptr y, type##_srcptr x, slong bits)                                    \
    {                                                                                              \
        call;                                                                                      \
    }
/* clang-format off */
ROUTINE(arb, upper_w, arb_lambertw(y, x, 0, bits))
ROUTINE(arb, lower_w, arb_lambertw(y, x, 1, bits))
ROUTINE(arb, log_integral, arb_hypgeom_li(y, x, 0, bits))
ROUTINE(acb, ai, acb_hypgeom_airy(y, NULL, NULL, NULL, x, bits))
ROUTINE(acb, ai_slope, acb_hypgeom_airy(NULL, y, NULL, NULL, x, bits))
ROUTINE(acb, bi, acb_hypgeom_airy(NULL, NULL, y, NULL, x, bits))
ROUTINE(acb, bi_slope, acb_hypgeom_airy(NULL, NULL, NULL, y, x, bits))

const struct function function_table[] = {
    [FUNCTION_SQRT] = {"sqrt", .domain = "0 <= x", true, "0 < x", "(1/2)/sqrt(x)",
        .definition = "x^(1/2)", .continuation = "x^(1/2)", .vanishes = "x", .op = ARITH_SQRT, 19},
    [FUNCTION_CBRT] = {"cbrt", .domain = ALL, true, "x != 0", "(1/3)/cbrt(x)^2",
        .continuation = "if x < 0 then -(-x)^(1/3) else x^(1/3)", .vanishes = "x", .odd = true,
        .op = ARITH_CBRT, 20},
    [FUNCTION_EXP] = {"exp", .domain = ALL, true, ALL, "exp(x)", .vanishes = "1",
        .at = {{true, 1}}, .op = ARITH_EXP, 21},
    [FUNCTION_LOG] = {"log", .domain = "0 < x", true, "0 < x", "1/x", .at[1] = {true, 0},
        .op = ARITH_LOG, 23},
    [FUNCTION_XLOGX] = {"xlogx", .domain = "0 <= x", true, "0 < x", "log(x) + 1",
        .at = {{true, 0}, {true, 0}}, .op = ARITH_XLOGX, 25},
    [FUNCTION_SIN] = {"sin", .domain = ALL, true, ALL, "cos(x)", .at = {{true, 0}},
        .op = ARITH_SIN, 26},
    [FUNCTION_COS] = {"cos", .domain = ALL, true, ALL, "-sin(x)", .at = {{true, 1}},
        .op = ARITH_COS, 27},
    [FUNCTION_TAN] = {"tan", .domain = "cos(x) != 0", true, "cos(x) != 0", "1 + tan(x)^2",
        .definition = "sin(x)/cos(x)", .continuation = "sin(x)/cos(x)", .at = {{true, 0}},
        .op = ARITH_TAN, 28},
    [FUNCTION_ASIN] = {"asin", .domain = "-1 <= x <= 1", true, "-1 < x < 1", "1/sqrt(1 - x^2)",
        .vanishes = "x", .odd = true, .at = {{true, 0}}, .op = ARITH_ASIN, 29},
    [FUNCTION_ATAN] = {"atan", .domain = ALL, true, ALL, "1/(1 + x^2)", .vanishes = "x", "pi/2",
        .odd = true, .at = {{true, 0}}, .op = ARITH_ATAN, 31},
    [FUNCTION_SINH] = {"sinh", .domain = ALL, true, ALL, "cosh(x)",
        .definition = "(exp(x) - exp(-x))/2", .vanishes = "x", .at = {{true, 0}},
        .op = ARITH_SINH, 32},
    [FUNCTION_COSH] = {"cosh", .domain = ALL, true, ALL, "sinh(x)",
        .definition = "(exp(x) + exp(-x))/2", .at = {{true, 1}}, .op = ARITH_COSH, 33},
    [FUNCTION_ERF] = {"erf", .domain = ALL, true, ALL, "2/sqrt(pi)*exp(-x^2)", .vanishes = "x",
        "1", .odd = true, .at = {{true, 0}}, .order = 38,
        ARB(arb_hypgeom_erf, .pieces = {{-OO, 0, -1, 0}, {0, OO, 0, 1}},
            .largest_precision = 1 << 16)},
    [FUNCTION_ERFC] = {"erfc", .domain = ALL, true, ALL, "-2/sqrt(pi)*exp(-x^2)",
        .definition = "1 - erf(x)", .vanishes = "1", .at = {{true, 1}}, .order = 39,
        ARB(arb_hypgeom_erfc, .pieces = {{-OO, 0, 2, 1}, {0, OO, 1, 0}},
            .largest_precision = 1 << 16)},
    [FUNCTION_GAMMA] = {"gamma", .domain = OFF_POLES, true, OFF_POLES, "gamma(x)*polygamma(0, x)",
        .vanishes = "1", .order = 40,
        ARB(arb_gamma, acb_gamma, .meromorphic = true, .shape = gamma_shape, gamma_evaluate,
            .largest_precision = 1 << 15)},
    [FUNCTION_LGAMMA] = {"lgamma", .domain = OFF_POLES, true, OFF_POLES, "polygamma(0, x)",
        .definition = "log(abs(gamma(x)))", .at[1] = {true, 0}, .order = 41,
        ARB(.unary = acb_lgamma, .shape = lgamma_shape, gamma_evaluate)},
    [FUNCTION_POLYGAMMA] = {"polygamma", true, POLYGAMMA_DOMAIN, true, POLYGAMMA_DOMAIN,
        "polygamma(a + 1, x)", .order = 13,
        ARB(.binary = ball_polygamma, true, .shape = polygamma_shape, gamma_evaluate, true, 4096,
            4096, 1 << 15)},
    [FUNCTION_PRIME] = {"$prime", .domain = ALL, INTEGERS(prime_at, 0, 1, sieve_primes, 0)},
    {"$prime_base", .domain = COUNTING, INTEGERS(prime_base_at, 1, OO, sieve_prime_bases, 1)},
    {"moebius", .domain = COUNTING, INTEGERS(moebius_at, -1, 1, sieve_moebius, 0)},
    {"totient", .domain = COUNTING, INTEGERS(totient_at, 1, OO, sieve_totients, 1)},
    {"gcd", true, "a = floor(a) and x = floor(x)", INTEGERS(gcd_at, 0, OO, NULL, 0)},
    {"expm1", .domain = ALL, true, ALL, "exp(x)", .definition = "exp(x) - 1", .vanishes = "x",
        .at = {{true, 0}}, .op = ARITH_EXPM1, 22},
    {"log1p", .domain = "-1 < x", true, "-1 < x", "1/(1 + x)", .definition = "log(1 + x)",
        .vanishes = "x", .at = {{true, 0}}, .op = ARITH_LOG1P, 24},
    {"acos", .domain = "-1 <= x <= 1", true, "-1 < x < 1", "-1/sqrt(1 - x^2)",
        .definition = "pi/2 - asin(x)", .at[1] = {true, 0}, .op = ARITH_ACOS, 30},
    {"tanh", .domain = ALL, true, ALL, "(1/cosh(x))^2", .definition = "sinh(x)/cosh(x)",
        .continuation = "sinh(x)/cosh(x)", .vanishes = "x", .at = {{true, 0}},
        .op = ARITH_TANH, 34},
    {"asinh", .domain = ALL, true, ALL, "1/sqrt(x^2 + 1)", .definition = "log(x + sqrt(x^2 + 1))",
        .vanishes = "x", .at = {{true, 0}}, .op = ARITH_ASINH, 35},
    {"acosh", .domain = "1 <= x", true, "1 < x", "1/sqrt(x^2 - 1)",
        .definition = "log(x + sqrt(x^2 - 1))", .at[1] = {true, 0}, .op = ARITH_ACOSH, 36},
    {"atanh", .domain = "-1 < x < 1", true, "-1 < x < 1", "1/(1 - x^2)",
        .definition = "(log1p(x) - log1p(-x))/2", .vanishes = "x", .at = {{true, 0}},
        .op = ARITH_ATANH, 37},
    /* What zeta means in format 1. */
    {"$zeta", .domain = "1 < x", true, .order = 42, ARB(arb_zeta, .pieces = {{1, OO, OO, 1}})},
    {"zeta", .domain = "x != 1", true, "x != 1", "zeta_derivative(1, x)", .limit = "1",
        ARB(arb_zeta, acb_zeta, .meromorphic = true,
            {{-OO, -2, -OO, OO, true}, {-2, 0, 0, -0.5}, {0, 1, -0.5, -OO}, {1, OO, OO, 1}})},
    {"zeta_derivative", true, ZETA_DOMAIN, true, ZETA_DOMAIN, "zeta_derivative(a + 1, x)",
        ARB(.binary = ball_zeta_derivative, true, .shape = zeta_derivative_shape, NULL, true, 100,
            1024, 1 << 13)},
    {"hurwitz_zeta", true, "a != 1 and 0 < x", true,
        "a != 1 and 0 < x and (0 < a or floor(a) != a)", "-a*hurwitz_zeta(a + 1, x)",
        ARB(.binary = acb_hurwitz_zeta, true, .shape = hurwitz_shape, NULL, false, 1000, 1024,
            1 << 15)},
    {"erfi", .domain = ALL, true, ALL, "2/sqrt(pi)*exp(x^2)", .vanishes = "x", .odd = true,
        .at = {{true, 0}}, ARB(arb_hypgeom_erfi, .pieces = {{-OO, 0, -OO, 0}, {0, OO, 0, OO}})},
    {"erfinv", .domain = "-1 < x < 1", true, "-1 < x < 1", "sqrt(pi)/2*exp(erfinv(x)^2)",
        .vanishes = "x", .odd = true, .at = {{true, 0}},
        ARB(arb_hypgeom_erfinv, .pieces = {{-1, 0, -OO, 0}, {0, 1, 0, OO}})},
    {"lambertw", .domain = "-1/e <= x", true, "-1/e < x", "1/(x + exp(lambertw(x)))",
        .vanishes = "x", .at = {{true, 0}},
        ARB(upper_w, .pieces = {{-0.37, 0, -1, 0}, {0, OO, 0, OO}},
            .largest_precision = 1 << 16)},
    {"lambertw_lower", .domain = "-1/e <= x < 0", true, "-1/e < x < 0",
        "1/(x*(1 + 1/lambertw_lower(x)))", .vanishes = "1",
        ARB(lower_w, .pieces = {{-0.37, 0, -1, -OO}}, .largest_precision = 1 << 16)},
    {"Ei", .domain = "x != 0", true, "x != 0", "exp(x)/x",
        ARB(arb_hypgeom_ei, .pieces = {{-OO, 0, 0, -OO}, {0, OO, -OO, OO}})},
    {"li", .domain = "0 <= x and x != 1", true, "0 < x and x != 1", "1/log(x)", .at = {{true, 0}},
        ARB(log_integral, .pieces = {{0, 1, 0, -OO}, {1, OO, -OO, OO}})},
    /* The extremes are Si(pi), Si(2 pi), Ci(pi/2) and Ci(3 pi/2). */
    {"Si", .domain = ALL, true, "x != 0", "sin(x)/x", .vanishes = "x", "pi/2", .odd = true,
        .at = {{true, 0}}, ARB(arb_hypgeom_si, acb_hypgeom_si, .meromorphic = true,
            {{-OO, -3.14, -1.85194, -1.41815, true}, {-3.14, 0, -1.85194, 0},
             {0, 3.14, 0, 1.85194}, {3.14, OO, 1.41815, 1.85194, true}},
            .evaluate = integral_evaluate)},
    {"Ci", .domain = "0 < x", true, "0 < x", "cos(x)/x", .limit = "0",
        ARB(arb_hypgeom_ci, .evaluate = integral_evaluate,
            .pieces = {{0, 1.57, -OO, 0.47201}, {1.57, OO, -0.19841, 0.47201, true}})},
    {"dilog", .domain = "x <= 1", true, "x < 1 and x != 0", "-log1p(-x)/x", .vanishes = "x",
        .at = {{true, 0}}, ARB(.unary = acb_hypgeom_dilog, .meromorphic = true,
            {{-OO, 0, -OO, 0}, {0, 1, 0, 1.645}})},
    {"ellipk", .domain = "x < 1", true, "x < 1 and x != 0",
        "(ellipe(x)/(1 - x) - ellipk(x))/(2*x)", .vanishes = "1",
        ARB(.unary = acb_elliptic_k, .meromorphic = true, {{-OO, 1, 0, OO}})},
    {"ellipe", .domain = "x <= 1", true, "x < 1 and x != 0", "(ellipe(x) - ellipk(x))/(2*x)",
        .vanishes = "1", .at[1] = {true, 1},
        ARB(.unary = acb_elliptic_e, .meromorphic = true, {{-OO, 1, OO, 1}})},
    {"besselj", true, BESSEL_DOMAIN, true, BESSEL_SMOOTH,
        "(besselj(a - 1, x) - besselj(a + 1, x))/2", BESSEL(j, .shape = besselj_shape)},
    {"bessely", true, "0 < x", true, "0 < x", "(bessely(a - 1, x) - bessely(a + 1, x))/2",
        BESSEL(y, .shape = bessely_shape)},
    {"besseli", true, BESSEL_DOMAIN, true, BESSEL_SMOOTH,
        "(besseli(a - 1, x) + besseli(a + 1, x))/2", BESSEL(i, .shape = besseli_shape)},
    {"besselk", true, "0 < x", true, "0 < x", "-(besselk(a - 1, x) + besselk(a + 1, x))/2",
        .vanishes = "1", BESSEL(k, {{0, OO, OO, 0}})},
    {"gamma_quantile", true, "0 < a and 0 <= x < 1", true, "0 < a and 0 < x < 1",
        "gamma(a)*exp(gamma_quantile(a, x) + (1 - a)*log(gamma_quantile(a, x)))", .vanishes = "x",
        ARB(.binary = ball_gamma_quantile, .pieces = {{0, 1, 0, OO}}, .largest_order = 5000, 300)},
    {"t_quantile", true, "0 < a and 0 < x < 1", true, "0 < a and 0 < x < 1",
        "sqrt(a)*beta(1/2, a/2)*exp((a + 1)/2*log(1 + t_quantile(a, x)^2/a))",
        .vanishes = "x - 1/2", ARB(.binary = ball_t_quantile,
            .pieces = {{0, 0.5, -OO, 0}, {0.5, 1, 0, OO}}, .largest_order = 10000, 300)},
    /* On the left, the waves of Ai and Bi shrink, and those of their derivatives grow. */
    {"airy_ai", .domain = ALL, true, ALL, "airy_ai_prime(x)", .limit = "0",
        ARB(.unary = ai, .meromorphic = true, {{-OO, -1, -0.42, 0.54, true}, {-1, OO, 0.54, 0}})},
    {"airy_bi", .domain = ALL, true, ALL, "airy_bi_prime(x)",
        ARB(.unary = bi, .meromorphic = true, {{-OO, -2, -0.46, 0.4, true}, {-2, OO, -0.46, OO}})},
    {"airy_ai_prime", .domain = ALL, true, ALL, "x*airy_ai(x)", .limit = "0",
        ARB(.unary = ai_slope, .meromorphic = true, {{-OO, 0, -OO, OO, true}, {0, OO, -1, 0}})},
    {"airy_bi_prime", .domain = ALL, true, ALL, "x*airy_bi(x)",
        ARB(.unary = bi_slope, .meromorphic = true, {{-OO, 0, -OO, OO, true}, {0, OO, 0, OO}})},
    COMPLEX_ROWS,
    {0},
};
/* clang-format on */

_Static_assert(sizeof function_table / sizeof *function_table <= ARITH_SELECT - ARITH_SPECIAL,
               "each row has an operation");

const struct function *function_named(const char *name)
{
    const struct function *row = function_table;
    while (row->name && (*row->name != *name || strcmp(row->name, name) != 0))
        row++;
    return row->name ? row : NULL;
}
