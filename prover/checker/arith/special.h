/* Special functions on intervals, from Arb's balls and what is known of each function's shape. */
#pragma once

#include "checker/arith/arithmetical.h"
#include "checker/arith/flint.h"
#include "checker/arith/interval.h"

/* From x = `from` to `to` the values lie between `first` and `last`. Unless the piece `turns`, they
 * also move monotonically, in the direction from the one to the other. */
struct piece {
    double from, to, first, last;
    bool turns;
};

enum { MAX_PIECES = 4 };

/* As ARITH_SPECIAL, of the order a, on a bounded x. For a real x, `im` is NULL. */
typedef void evaluator(mpfi_ptr out, const struct enclosure *f, mpfi_srcptr a, mpfi_srcptr x,
                       mpfi_srcptr im);
/* Writes the pieces that hold for all orders in a, and that cover the domain within x. */
typedef void shaper(struct piece *pieces, mpfi_srcptr a, mpfi_srcptr x);

struct enclosure {
    /* Arb's routines. Where there is no real one, the real part of another serves. */
    void (*real)(arb_ptr, arb_srcptr, slong);
    void (*unary)(acb_ptr, acb_srcptr, slong);
    void (*binary)(acb_ptr, acb_srcptr, acb_srcptr, slong);
    bool meromorphic; /* the complex one is, in the open strip over the pieces */
    /* They adjoin, from left to right, and cover the domain. Unused ones are empty. */
    struct piece pieces[MAX_PIECES];
    shaper *shape;       /* if the pieces depend on the arguments */
    evaluator *evaluate; /* if special_ball is too wide */
    bool natural_order;  /* the order is one of 0, 1, 2, ... */
    /* Limits that keep Arb quick. The precision has a default. */
    unsigned largest_order, largest_precision;
    unsigned small_order_precision;   /* over 1 + |order|, serves where that is more */
    struct arithmetical arithmetical; /* if it has `exact`, in place of all the above */
};

/* special.c. In interval_special, `out` may be an operand. */
void interval_special(mpfi_ptr out, const struct enclosure *f, mpfi_srcptr a, mpfi_srcptr x,
                      mpfi_srcptr im, bool loose);
void special_free_cache(void);
void interval_from_ball(mpfi_ptr out, arb_srcptr ball);
evaluator special_ball, integral_evaluate;

/* gamma.c */
void ball_polygamma(acb_ptr out, acb_srcptr order, acb_srcptr z, slong bits);
shaper gamma_shape, lgamma_shape, polygamma_shape;
evaluator gamma_evaluate;

/* bessel.c */
shaper besselj_shape, bessely_shape, besseli_shape;
evaluator bessel_evaluate;

/* quantile.c */
void ball_gamma_quantile(acb_ptr out, acb_srcptr order, acb_srcptr p, slong bits);
void ball_t_quantile(acb_ptr out, acb_srcptr order, acb_srcptr p, slong bits);

/* zeta.c */
void ball_zeta_derivative(acb_ptr out, acb_srcptr order, acb_srcptr z, slong bits);
shaper zeta_derivative_shape, hurwitz_shape;
