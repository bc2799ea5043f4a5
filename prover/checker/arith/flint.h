/* The headers of Arb, which is a part of FLINT from version 3. */
#pragma once

#include "checker/arith/arith.h" /* FLINT declares its conversions only after MPFR's header */

/* GCC mistakes the size of the parts of a complex ball in Arb's inline functions. */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif

#ifdef ARB_IN_FLINT
#include <flint/acb_dirichlet.h>
#include <flint/acb_elliptic.h>
#include <flint/acb_hypgeom.h>
#include <flint/acb_poly.h>
#include <flint/arb_hypgeom.h>
#include <flint/arb_poly.h>
#else
#include <acb_dirichlet.h>
#include <acb_elliptic.h>
#include <acb_hypgeom.h>
#include <arb_hypgeom.h>
#endif
#include <flint/fmpq.h>

/* FLINT's and Arb's code in binary64 expects that. This is far quicker than asking the hardware. */
static inline bool rounds_to_nearest(void)
{
    static const volatile double tiny = 0x1p-80;
    return 1 + tiny == 1 - tiny;
}
