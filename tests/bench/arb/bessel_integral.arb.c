/* bessel_integral.claims by Arb. Exits 0 if the enclosure is at most 1e-30 wide. */
#include <acb_calc.h>
#include <acb_hypgeom.h>

enum { PREC = 200, GOAL = 113 };

static int integrand(acb_ptr r, const acb_t z, void *param, slong order, slong prec)
{
    acb_zero(r);
    acb_hypgeom_bessel_j(r, r, z, prec);
    return 0;
}

int main(void)
{
    acb_ptr r = _acb_vec_init(3);
    mag_t tolerance;
    mag_init(tolerance);
    mag_set_ui_2exp_si(tolerance, 1, -GOAL);
    acb_set_si(r + 1, 0);
    acb_set_si(r + 2, 50);
    acb_calc_integrate(r, integrand, NULL, r + 1, r + 2, GOAL, tolerance, NULL, PREC);
    arb_printn(acb_realref(r), 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(acb_realref(r)), -101) > 0;
}
