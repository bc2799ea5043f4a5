/* The rows of the function table for the real and imaginary parts of f(a + x I). */
#pragma once

#include "checker/arith/special.h"

/* The mean-value form of log gamma. Arb's own result may widen as the ball narrows. */
static void centred_gamma(acb_ptr y, acb_srcptr z, slong bits)
{
    acb_ptr middle = _acb_vec_init(2);
    acb_ptr change = middle + 1;
    acb_get_mid(middle, z);
    acb_digamma(change, z, bits);
    acb_sub(y, z, middle, bits);
    acb_mul(change, change, y, bits);
    acb_exp(change, change, bits);
    acb_gamma(y, middle, bits);
    acb_mul(y, y, change, bits);
    _acb_vec_clear(middle, 2);
}

/* Arb's work on zeta grows with the height. */
#define PART_ROUTINE(name, part, call)                                                             \
    static void name(acb_ptr y, acb_srcptr a, acb_srcptr x, slong bits)                            \
    {                                                                                              \
        acb_set_arb_arb(y, acb_realref(a), acb_realref(x));                                        \
        if (arf_cmpabs_2exp_si(arb_midref(acb_realref(x)), acb_is_exact(y) ? 30 : 24) > 0)         \
            acb_indeterminate(y);                                                                  \
        else                                                                                       \
            call(y, y, bits);                                                                      \
        arb_set(acb_realref(y), acb_##part##ref(y));                                               \
    }
#define PART_ROUTINES(f, call) PART_ROUTINE(re_##f, real, call) PART_ROUTINE(im_##f, imag, call)
PART_ROUTINES(gamma, centred_gamma)
PART_ROUTINES(digamma, acb_digamma)
PART_ROUTINES(zeta, acb_zeta)
PART_ROUTINES(erf, acb_hypgeom_erf)

#define PART_ROW(name, has_value, ...)                                                             \
    {                                                                                              \
        "$" #name, true, has_value, true, __VA_ARGS__,                                             \
            ARB(.binary = (name), .pieces = {{-OO, OO, -OO, OO, true}}, .largest_order = 1000,     \
                4096)                                                                              \
    }
#define OFF_COMPLEX_POLES "x != 0 or 0 < a or floor(a) != a"
#define COMPLEX_ROWS                                                                               \
    PART_ROW(re_gamma, OFF_COMPLEX_POLES, NULL), PART_ROW(im_gamma, OFF_COMPLEX_POLES, NULL),      \
        PART_ROW(re_digamma, OFF_COMPLEX_POLES, NULL),                                             \
        PART_ROW(im_digamma, OFF_COMPLEX_POLES, NULL),                                             \
        PART_ROW(re_zeta, "x != 0 or a != 1", NULL), PART_ROW(im_zeta, "x != 0 or a != 1", NULL),  \
        PART_ROW(re_erf, "$true", "$true", "2/sqrt(pi)*exp(x^2 - a^2)*sin(2*a*x)"),                \
        PART_ROW(im_erf, "$true", "$true", "2/sqrt(pi)*exp(x^2 - a^2)*cos(2*a*x)")
