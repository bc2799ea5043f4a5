#include "checker/arith/special.h"

#include <fenv.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHECKER_PRECISION = 63, /* the least that the checker asks for */
    SPARE_BITS = 24,
    COSTLY_PRECISION = 1 << 10,
    REMEMBERED_VALUES = 16,
    USUAL_PRECISION = 1 << 14,
    LARGEST_FACTORIAL = 1 << 14, /* that is exact at any precision that can hold it */
    LARGEST_EXPONENT = 1 << 15,  /* of an argument that Arb is given */
    LARGEST_RADIUS = 64,
    MOST_EXTRA_BITS = 1 << 12, /* against cancellation */
    POLE_EXTRA_BITS = 1 << 8,  /* where a failure is more likely due to a pole */
};

/* Arb's exponents are unbounded, so MPFR itself must overflow or underflow. */
static void round_end(mpfr_ptr out, arf_ptr end, mpfr_rnd_t direction)
{
    if (!COEFF_IS_MPZ(ARF_EXP(end)) && labs(ARF_EXP(end)) < LARGEST_EXPONENT) {
        arf_get_mpfr(out, end, direction);
        return;
    }
    fmpz_t exponent = {0};
    arf_frexp(end, exponent, end);
    arf_get_mpfr(out, end, direction);
    long far = fmpz_sgn(exponent) * (long)INT32_MAX;
    mpfr_mul_2si(out, out, fmpz_bits(exponent) > 31 ? far : fmpz_get_si(exponent), direction);
    fmpz_clear(exponent);
}

void interval_from_ball(mpfi_ptr out, arb_srcptr ball)
{
    arf_t end;
    arf_init(end);
    arb_get_lbound_arf(end, ball, interval_precision(out));
    round_end(&out->left, end, MPFR_RNDD);
    arb_get_ubound_arf(end, ball, interval_precision(out));
    round_end(&out->right, end, MPFR_RNDU);
    if (!arb_is_finite(ball))
        interval_whole(out);
    arf_clear(end);
}

/* Makes `out` a ball around x. False if x is too large or wide for Arb to be quick. */
static bool to_ball(arb_ptr out, mpfi_srcptr x)
{
    arb_set_interval_mpfr(out, &x->left, &x->right, interval_precision(x));
    return arf_cmpabs_2exp_si(arb_midref(out), LARGEST_EXPONENT) <= 0 &&
           mag_get_d(arb_radref(out)) <= LARGEST_RADIUS;
}

/* Search and the kernel ask for the same costly values, so each thread keeps the last few. */
static _Thread_local struct remembered {
    const struct enclosure *f;
    slong bits;
    acb_t order, z, value;
} remembered[REMEMBERED_VALUES];

void special_free_cache(void)
{
    for (struct remembered *r = remembered; r < remembered + REMEMBERED_VALUES; r++) {
        acb_clear(r->order);
        acb_clear(r->z);
        acb_clear(r->value);
        *r = (struct remembered){0};
    }
}

static void ask_arb(acb_ptr value, const struct enclosure *f, acb_srcptr order, acb_srcptr z,
                    bool real, slong bits)
{
    static _Thread_local unsigned turn;
    bool costly = real && bits >= COSTLY_PRECISION;
    for (struct remembered *r = remembered; costly && r < remembered + REMEMBERED_VALUES; r++)
        if (r->f == f && r->bits == bits && acb_equal(r->order, order) && acb_equal(r->z, z)) {
            acb_set(value, r->value);
            return;
        }
    if (f->real && real)
        f->real(acb_realref(value), acb_realref(z), bits);
    else if (f->unary)
        f->unary(value, z, bits);
    else
        f->binary(value, order, z, bits);
    if (!costly)
        return;
    struct remembered *r = &remembered[turn++ % REMEMBERED_VALUES];
    r->f = f;
    r->bits = bits;
    acb_set(r->order, order);
    acb_set(r->z, z);
    acb_set(r->value, value);
}

void special_ball(mpfi_ptr out, const struct enclosure *f, mpfi_srcptr a, mpfi_srcptr x,
                  mpfi_srcptr im)
{
    acb_ptr value = _acb_vec_init(3);
    acb_ptr order = value + 1;
    acb_ptr z = value + 2;
    bool quick = mpfr_cmpabs_ui(&a->left, f->largest_order) <= 0 &&
                 mpfr_cmpabs_ui(&a->right, f->largest_order) <= 0 &&
                 to_ball(acb_realref(order), a) && to_ball(acb_realref(z), x) &&
                 (!im || (to_ball(acb_imagref(z), im) && mpfi_has_zero(im)));
    acb_indeterminate(value);
    slong bits = interval_precision(out);
    for (slong extra = 16; quick; extra = FLINT_MIN(4 * extra + bits / 4, MOST_EXTRA_BITS)) {
        ask_arb(value, f, order, z, !im, bits + extra);
        bool pole = extra > POLE_EXTRA_BITS && !acb_is_finite(value) && acb_is_int(z) &&
                    mpfr_cmp_ui(&x->right, 1) <= 0;
        if (pole || extra == MOST_EXTRA_BITS || !acb_is_exact(z) || !acb_is_exact(order) ||
            arb_rel_accuracy_bits(acb_realref(value)) >= bits)
            break;
    }
    if (im)
        arb_add_error(acb_realref(value), acb_imagref(value));
    interval_from_ball(out, acb_realref(value));
    _acb_vec_clear(value, 3);
}

/* Si and Ci have slopes of at most 1/|x|. Arb's own bound may grow as x narrows. */
void integral_evaluate(mpfi_ptr out, const struct enclosure *f, mpfi_srcptr a, mpfi_srcptr x,
                       mpfi_srcptr im)
{
    if (im || interval_is_point(x)) {
        special_ball(out, f, a, x, im);
        return;
    }
    MPFR_DECL_INIT(middle, interval_precision(x));
    MPFR_DECL_INIT(change, 32);
    mpfi_mid(middle, x);
    special_ball(out, f, a, POINT(middle), NULL);
    mpfi_mig(middle, x);
    mpfi_diam_abs(change, x);
    mpfr_div(change, change, middle, MPFR_RNDU);
    mpfi_increase(out, change);
}

/* A narrower ball need not give a narrower result. So a caller with fewer bits than the checker
 * gets a margin, which keeps its results around the checker's. */
static void evaluate(mpfi_ptr out, const struct enclosure *f, mpfi_srcptr a, mpfi_srcptr x,
                     mpfi_srcptr im, bool margin)
{
    interval_whole(out);
    if (mpfi_bounded_p(x))
        (f->evaluate ? f->evaluate : special_ball)(out, f, a, x, im);
    if (margin && mpfi_bounded_p(out)) {
        MPFR_DECL_INIT(width, 32);
        mpfr_sub(width, &out->right, &out->left, MPFR_RNDU);
        mpfr_div_2ui(width, width, 3, MPFR_RNDU);
        mpfi_increase(out, width);
    }
}

/* The range of a monotone function lies between its values at the ends. An end where Arb has no
 * value, such as a pole, leaves the range open on that side. */
static void over_monotone(mpfi_ptr out, const struct enclosure *f, mpfi_srcptr a, mpfi_srcptr x,
                          bool rising, bool margin)
{
    INTERVAL(value, interval_precision(out));
    MPFR_DECL_INIT(outer, DBL_MANT_DIG);
    interval_whole(out);
    for (int upper = 0; upper < 2; upper++) {
        bool right = upper == rising;
        mpfr_srcptr end = right ? &x->right : &x->left;
        mpfr_ptr bound = upper ? &out->right : &out->left;
        if (!upper || !interval_is_point(x))
            evaluate(value, f, a, POINT(end), NULL, margin);
        mpfr_set(bound, upper ? &value->right : &value->left, MPFR_RNDN);
        /* An exact value at 0 must cover the rounded ones right beside it. */
        if (margin && mpfr_zero_p(end) && !interval_is_point(x))
            (upper ? mpfr_nextabove : mpfr_nextbelow)(bound);
        /* Arb may fail beyond binary64's exponents, where the next such number gives a bound too.
         */
        if (mpfr_regular_p(end) && labs(mpfr_get_exp(end)) > DBL_MAX_EXP) {
            mpfr_set_d(outer, mpfr_get_d(end, right ? MPFR_RNDU : MPFR_RNDD), MPFR_RNDN);
            INTERVAL(other, interval_precision(out));
            evaluate(other, f, a, POINT(outer), NULL, margin);
            (upper ? mpfr_min : mpfr_max)(bound, bound, upper ? &other->right : &other->left,
                                          MPFR_RNDN);
        }
    }
}

/* Adds the range over each piece to `out`. */
static void over_pieces(mpfi_ptr out, const struct enclosure *f, const struct piece *pieces,
                        mpfi_srcptr a, mpfi_srcptr x, bool touching, bool margin)
{
    INTERVAL(part, interval_precision(x));
    INTERVAL(limits, interval_precision(x));
    INTERVAL(value, interval_precision(x));
    for (const struct piece *p = pieces; p < pieces + MAX_PIECES; p++) {
        interval_from_doubles(part, p->from, p->to);
        mpfr_max(&part->left, &part->left, &x->left, MPFR_RNDD);
        mpfr_min(&part->right, &part->right, &x->right, MPFR_RNDU);
        if (p->from >= p->to || mpfr_cmp(&part->left, &part->right) >= touching)
            continue;
        if (p->turns)
            evaluate(value, f, a, part, NULL, margin);
        else
            over_monotone(value, f, a, part, p->first < p->last, margin);
        interval_from_doubles(limits, fmin(p->first, p->last), fmax(p->first, p->last));
        interval_meet(part, value, limits);
        interval_include(out, part);
    }
}

static bool is_inside(const struct piece *pieces, mpfi_srcptr x)
{
    bool above = false;
    bool below = false;
    for (const struct piece *p = pieces; p < pieces + MAX_PIECES; p++) {
        above |= p->from < p->to && mpfr_cmp_d(&x->left, p->from) > 0;
        below |= p->from < p->to && mpfr_cmp_d(&x->right, p->to) < 0;
    }
    return above && below;
}

/* Whether x is a point, or holds no number of this precision. */
static bool is_narrow(mpfi_srcptr x, mpfr_prec_t precision)
{
    MPFR_DECL_INIT(next, precision);
    mpfr_set(next, &x->left, MPFR_RNDU);
    return interval_is_point(x) || mpfr_greater_p(next, &x->right);
}

/* One ball serves a narrow operand, if the result is narrow too: with no number of that precision
 * in it, it lies within any enclosure whose ends are such numbers. */
static bool by_one_ball(mpfi_ptr out, const struct enclosure *f, mpfi_srcptr a, mpfi_srcptr x)
{
    mpfr_prec_t promised = interval_precision(out) - ARITH_LOOSE_BITS;
    if (!is_narrow(a, promised) || !is_narrow(x, promised))
        return false;
    special_ball(out, f, a, x, NULL);
    return is_narrow(out, promised);
}

void interval_special(mpfi_ptr out, const struct enclosure *f, mpfi_srcptr a, mpfi_srcptr x,
                      mpfi_srcptr im, bool loose)
{
    bool margin = interval_precision(out) < CHECKER_PRECISION;
    /* On a wide ball more bits may give a wider result, so Arb gets only those that are promised.
     */
    mpfr_prec_t bits =
        FLINT_MAX(interval_precision(out) - (loose ? ARITH_LOOSE_BITS : 0), CHECKER_PRECISION);
    mpfr_prec_t most = f->largest_precision ? f->largest_precision : USUAL_PRECISION;
    if (bits > most && mpfi_bounded_p(a))
        most = lround(fmax((double)most,
                           f->small_order_precision / (1 + fabs(mpfr_get_d(&a->left, MPFR_RNDA)))));
    bool factorial = f->real == arb_gamma && interval_is_point(x) && mpfr_integer_p(&x->left) &&
                     mpfr_cmpabs_ui(&x->left, LARGEST_FACTORIAL) <= 0;
    loose = loose && bits <= most && !factorial;
    bits = (factorial || bits < most ? bits : most) + SPARE_BITS;
    INTERVAL(order, bits);
    INTERVAL(operand, bits);
    INTERVAL(value, bits);
    interval_import(order, a);
    interval_import(operand, x);
    interval_empty(value);
    if (f->natural_order) {
        mpfr_ceil(&order->left, &order->left);
        mpfr_floor(&order->right, &order->right);
    }

    fenv_t environment;
    bool directed = !rounds_to_nearest();
    if (directed) {
        fegetenv(&environment);
        fesetround(FE_TONEAREST);
    }
    struct piece pieces[MAX_PIECES];
    memcpy(pieces, f->pieces, sizeof pieces);
    if (f->shape && (!f->natural_order || (interval_is_point(order) && sign_of(&order->left) >= 0)))
        f->shape(pieces, order, operand);
    bool real = mpfr_zero_p(&im->left) && mpfr_zero_p(&im->right);
    if (real && f->arithmetical.exact)
        interval_arithmetical(value, &f->arithmetical, order, operand);
    if (real && loose && is_inside(pieces, operand) && by_one_ball(out, f, order, operand))
        interval_import(value, out);
    /* A piece that x only touches may have a pole there. If it has not, its neighbour serves. */
    for (int touching = 0; real && touching < 2 && mpfi_is_empty(value); touching++)
        over_pieces(value, f, pieces, order, operand, touching, margin);
    if (!real && f->meromorphic && mpfi_bounded_p(im) && is_inside(pieces, operand))
        evaluate(value, f, order, operand, im, margin);
    if (directed)
        fesetenv(&environment);
    interval_import(out, value);
}
