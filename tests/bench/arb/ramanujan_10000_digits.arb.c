/* ramanujan_10000_digits.claims by Arb. Exits 0 if the enclosure is at most 1e-10000 wide. */
#include <arb_hypgeom.h>

enum { PREC = 33310 };

int main(void)
{
    arb_t r, t;
    arb_init(r);
    arb_init(t);
    arb_const_pi(r, PREC);
    arb_sqrt_ui(t, 163, PREC);
    arb_mul(t, t, r, PREC);
    arb_exp(r, t, PREC);
    arb_printn(r, 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(r), -33221) > 0;
}
