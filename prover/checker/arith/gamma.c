/* The gamma function, its logarithm and the derivatives of that.
 *
 * The poles 0, -1, -2, ... cut the line into branches. On each, a polygamma of even order rises,
 * while log |gamma| and a polygamma of odd order are convex. */
#include "checker/arith/special.h"

#include <math.h>

enum { NEWTON_STEPS = 64 };

/* Arb would step up from a negative z one by one. With s = n + 1 and any integer k, though,
 * psi_n(z) - psi_n(z + k) = (-1)^s (psi_n(1 - z - k) - psi_n(1 - z)), by the reflection formula. */
void ball_polygamma(acb_ptr out, acb_srcptr order, acb_srcptr z, slong bits)
{
    if (acb_is_zero(order) && acb_is_one(z)) { /* Arb has a far quicker way to this value */
        acb_zero(out);
        arb_const_euler(acb_realref(out), bits);
        acb_neg(out, out);
        return;
    }
    if (acb_is_zero(order) || arf_cmp_si(arb_midref(acb_realref(z)), -16) > 0) {
        acb_polygamma(out, order, z, bits);
        return;
    }
    acb_ptr at = _acb_vec_init(3);
    arf_floor(arb_midref(acb_realref(at)), arb_midref(acb_realref(z)));
    acb_sub(at, z, at, bits);
    acb_one(at + 1);
    acb_sub(at + 2, at + 1, z, bits);
    acb_sub(at + 1, at + 1, at, bits);
    for (int i = 0; i < 3; i++)
        acb_polygamma(at + i, order, at + i, bits);
    acb_sub(out, at + 1, at + 2, bits);
    (arf_is_int_2exp_si(arb_midref(acb_realref(order)), 1) ? acb_sub : acb_add)(out, at, out, bits);
    _acb_vec_clear(at, 3);
}

/* Writes the negative branch that holds x, if one does. False if x >= 0. */
static bool on_negative_branch(struct piece *pieces, mpfi_srcptr x, bool turns)
{
    double pole = floor(mpfr_get_d(&x->left, MPFR_RNDD));
    if (pole < 0 && pole > -0x1p52 && mpfr_cmp_d(&x->right, pole + 1) <= 0)
        *pieces = (struct piece){pole, pole + 1, -OO, OO, turns};
    return pole < 0;
}

/* The positive zero of digamma is 1.46163... */
static void write_valley(struct piece *pieces, double least)
{
    pieces[0] = (struct piece){0, 1.4616, OO, least, false};
    pieces[1] = (struct piece){1.4616, 1.4617, least, OO, true};
    pieces[2] = (struct piece){1.4617, OO, least, OO, false};
}

void gamma_shape(struct piece *pieces, mpfi_srcptr a, mpfi_srcptr x)
{
    (void)a;
    if (!on_negative_branch(pieces, x, true))
        write_valley(pieces, 0.8856);
    else if (fmod(pieces->from, 2) == 0)
        pieces->first = 0;
    else
        pieces->last = 0;
}

void lgamma_shape(struct piece *pieces, mpfi_srcptr a, mpfi_srcptr x)
{
    (void)a;
    if (!on_negative_branch(pieces, x, true))
        write_valley(pieces, -0.1215);
}

void polygamma_shape(struct piece *pieces, mpfi_srcptr a, mpfi_srcptr x)
{
    bool odd = is_odd(&a->left);
    if (!on_negative_branch(pieces, x, odd))
        *pieces = (struct piece){0, OO, odd ? OO : -OO, mpfr_zero_p(&a->left) ? OO : 0, false};
}

/* Narrows `turn` around the zero of the rising function psi_n, by interval Newton steps, which
 * bisect while the slope is unknown. False if it holds no zero. */
static bool find_turn(mpfi_ptr turn, long n)
{
    static const struct enclosure psi = {.binary = ball_polygamma, .largest_order = 1 << 12};
    mpfr_prec_t bits = interval_precision(turn);
    INTERVAL(order, bits);
    INTERVAL(value, bits);
    INTERVAL(slope, bits);
    INTERVAL(step, bits);
    MPFR_DECL_INIT(middle, bits);
    for (int i = 0; i < NEWTON_STEPS; i++) {
        mpfi_mid(middle, turn);
        if (!mpfr_less_p(&turn->left, middle) || !mpfr_less_p(middle, &turn->right))
            break;
        mpfi_set_si(order, n);
        special_ball(value, &psi, order, POINT(middle), NULL);
        mpfi_set_si(order, n + 1);
        special_ball(slope, &psi, order, turn, NULL);
        if (sign_of(&slope->left) < 0)
            mpfr_set_zero(&slope->left, 1);
        interval_div(step, value, slope);
        interval_sub(value, POINT(middle), step);
        mpfr_max(&turn->left, &turn->left, &value->left, MPFR_RNDD);
        mpfr_min(&turn->right, &turn->right, &value->right, MPFR_RNDU);
        if (mpfr_greater_p(&turn->left, &turn->right))
            break;
    }
    return mpfr_lessequal_p(&turn->left, &turn->right);
}

/* Within a branch, the extremes are at the ends and where the derivative vanishes. */
void gamma_evaluate(mpfi_ptr out, const struct enclosure *f, mpfi_srcptr a, mpfi_srcptr x,
                    mpfi_srcptr im)
{
    if (im || interval_is_point(x)) {
        special_ball(out, f, a, x, im);
        return;
    }
    INTERVAL(turn, interval_precision(x));
    INTERVAL(value, interval_precision(x));
    mpfr_floor(&turn->left, &x->left);
    bool negative = f->unary == acb_gamma && sign_of(&x->left) < 0 && is_odd(&turn->left);
    interval_empty(out);
    interval_set(turn, &x->left, &x->right);
    if (mpfr_cmp_ui(&a->left, f->largest_order) > 0 ||
        find_turn(turn, f->binary ? mpfr_get_si(&a->left, MPFR_RNDN) + 1 : 0))
        special_ball(out, f, a, turn, NULL);
    for (int i = 0; i < 2; i++) {
        mpfr_srcptr end = i ? &x->right : &x->left;
        if (sign_of(end) <= 0 && mpfr_integer_p(end)) {
            mpfr_set_inf(negative ? &out->left : &out->right, negative ? -1 : 1);
        } else {
            special_ball(value, f, a, POINT(end), NULL);
            interval_include(out, value);
        }
    }
}
