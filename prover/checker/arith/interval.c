/* Conversions of intervals, and the choice of the code for each operation. */
#include "checker/arith/interval.h"

void intervals_init(const mpfi_ptr *list, mpfr_prec_t precision)
{
    for (; *list; list++)
        mpfi_init2(*list, precision);
}

void intervals_clear(const mpfi_ptr *list)
{
    for (; *list; list++)
        mpfi_clear(*list);
}

void intervals_in_arena(struct arena *arena, mpfi_ptr values, size_t count, mpfr_prec_t precision)
{
    size_t size = mpfr_custom_get_size(precision);
    char *digits = arena_allocate(arena, 2 * count, size);
    for (size_t i = 0; i < count; i++, digits += 2 * size) {
        (mpfr_custom_init_set)(&values[i].left, -MPFR_INF_KIND, 0, precision, digits);
        (mpfr_custom_init_set)(&values[i].right, MPFR_INF_KIND, 0, precision, digits + size);
    }
}

static void repair(mpfi_ptr out)
{
    if (!mpfr_lessequal_p(&out->left, &out->right) ||
        (mpfr_inf_p(&out->left) && interval_is_point(out)))
        interval_whole(out);
}

void interval_import(mpfi_ptr out, mpfi_srcptr a)
{
    interval_set(out, &a->left, &a->right);
    repair(out);
}

void interval_export(mpfi_ptr out, mpfi_srcptr a)
{
    interval_set(out, &a->left, &a->right);
    if (mpfr_zero_p(&out->left))
        mpfr_set_zero(&out->left, 1);
    if (mpfr_zero_p(&out->right))
        mpfr_set_zero(&out->right, -1);
}

void interval_from_doubles(mpfi_ptr out, double lo, double hi)
{
    if (!(hi - lo >= 0)) {
        interval_whole(out);
    } else if (mpfr_set_d(&out->left, lo, MPFR_RNDD) == 0 && lo == hi) {
        interval_close(out, false);
    } else {
        mpfr_set_d(&out->right, hi, MPFR_RNDU);
    }
}

void interval_to_doubles(double *lo, double *hi, mpfi_srcptr a)
{
    *lo = mpfr_get_d(&a->left, MPFR_RNDD);
    *hi = mpfr_get_d(&a->right, MPFR_RNDU);
}

void interval_from_rational(mpfi_ptr out, mpq_srcptr value)
{
    int inexact = mpz_cmp_ui(mpq_denref(value), 1) == 0
                      ? mpfr_set_z(&out->left, mpq_numref(value), MPFR_RNDD)
                      : mpfr_set_q(&out->left, value, MPFR_RNDD);
    interval_close(out, inexact != 0);
}

static mpfr_srcptr lesser(mpfr_srcptr x, mpfr_srcptr y)
{
    return mpfr_less_p(y, x) ? y : x;
}

static mpfr_srcptr greater(mpfr_srcptr x, mpfr_srcptr y)
{
    return mpfr_greater_p(y, x) ? y : x;
}

void interval_meet(mpfi_ptr out, mpfi_srcptr a, mpfi_srcptr b)
{
    mpfr_srcptr lo = greater(&a->left, &b->left);
    mpfr_srcptr hi = lesser(&a->right, &b->right);
    bool apart = mpfr_greater_p(lo, hi);
    interval_set(out, apart ? &a->left : lo, apart ? &a->right : hi);
}

static void truth(mpfi_ptr out, int certain)
{
    mpfr_set_ui(&out->left, certain ? 1 : 0, MPFR_RNDD);
    interval_close(out, false);
}

void interval_operate(mpfi_ptr out, enum arith_op op, mpfi_srcptr a, mpfi_srcptr b, uint32_t n)
{
    switch (op) {
    case ARITH_ADD:
        interval_add(out, a, b);
        break;
    case ARITH_SUB:
        interval_sub(out, a, b);
        break;
    case ARITH_MUL:
        interval_mul(out, a, b);
        break;
    case ARITH_DIV:
        interval_div(out, a, b);
        break;
    case ARITH_POW:
        interval_pow(out, a, b);
        break;
    case ARITH_MIN:
        interval_set(out, lesser(&a->left, &b->left), lesser(&a->right, &b->right));
        break;
    case ARITH_MAX:
        interval_set(out, greater(&a->left, &b->left), greater(&a->right, &b->right));
        break;
    case ARITH_HULL:
        interval_set(out, lesser(&a->left, &b->left), greater(&a->right, &b->right));
        break;
    case ARITH_MEET:
        interval_meet(out, a, b);
        break;
    case ARITH_LESS:
        truth(out, mpfr_less_p(&a->right, &b->left));
        break;
    case ARITH_AT_MOST:
        truth(out, mpfr_lessequal_p(&a->right, &b->left));
        break;
    case ARITH_POWER:
        interval_power(out, a, n);
        break;
    case ARITH_COPY:
        interval_set(out, &a->left, &a->right);
        break;
    case ARITH_LOWER:
        interval_set(out, &a->left, mpfr_inf_p(&a->left) ? &a->right : &a->left);
        break;
    case ARITH_ABOVE:
        mpfr_set(&out->left, &a->left, MPFR_RNDD);
        mpfr_set_inf(&out->right, 1);
        break;
    case ARITH_BELOW:
        mpfr_set_inf(&out->left, -1);
        mpfr_set(&out->right, &a->right, MPFR_RNDU);
        break;
    case ARITH_NEG:
        mpfr_neg(&out->left, &a->right, MPFR_RNDD);
        mpfr_neg(&out->right, &a->left, MPFR_RNDU);
        break;
    case ARITH_ABS:
        interval_abs(out, a);
        break;
    case ARITH_XLOGX:
        interval_xlogx(out, a);
        break;
    case ARITH_SIN:
    case ARITH_COS:
    case ARITH_TAN:
        interval_periodic(out, op, a);
        break;
    case ARITH_PI:
        mpfr_const_pi(&out->left, MPFR_RNDD);
        interval_close(out, true);
        break;
    default:
        interval_monotone(out, op, a);
    }
}
