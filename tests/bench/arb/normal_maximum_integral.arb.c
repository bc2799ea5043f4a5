/* normal_maximum_integral.claims by Arb. Exits 0 if the enclosure is at most 1e-10 wide. */
#include <acb_calc.h>
#include <acb_hypgeom.h>

enum { PREC = 54, GOAL = 40 };

static int integrand(acb_ptr r, const acb_t z, void *param, slong order, slong prec)
{
    acb_t t;
    acb_init(t);
    acb_set_ui(t, 2);
    acb_rsqrt(t, t, prec);
    acb_mul(t, t, z, prec);
    acb_neg(t, t);
    acb_hypgeom_erfc(r, t, prec);
    acb_mul_2exp_si(r, r, -1);
    acb_pow_ui(r, r, 9, prec);
    acb_mul(r, r, t, prec);
    acb_sqr(t, t, prec);
    acb_neg(t, t);
    acb_exp(t, t, prec);
    acb_mul(r, r, t, prec);
    acb_const_pi(t, prec);
    acb_rsqrt(t, t, prec);
    acb_mul(r, r, t, prec);
    acb_mul_si(r, r, -10, prec);
    acb_clear(t);
    return 0;
}

int main(void)
{
    acb_ptr r = _acb_vec_init(3);
    mag_t tolerance;
    mag_init(tolerance);
    mag_set_ui_2exp_si(tolerance, 1, -GOAL);
    acb_set_si(r + 1, -8);
    acb_set_si(r + 2, 8);
    acb_calc_integrate(r, integrand, NULL, r + 1, r + 2, GOAL, tolerance, NULL, PREC);
    arb_printn(acb_realref(r), 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(acb_realref(r)), -35) > 0;
}
