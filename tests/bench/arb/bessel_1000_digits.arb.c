/* bessel_1000_digits.claims by Arb. Exits 0 if the enclosure is at most 1e-1000 wide. */
#include <arb_hypgeom.h>

enum { PREC = 3342 };

int main(void)
{
    arb_t r, t;
    arb_init(r);
    arb_init(t);
    arb_set_ui(t, 12);
    arb_div_ui(t, t, 5, PREC);
    arb_hypgeom_bessel_j(r, r, t, PREC);
    arb_printn(r, 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(r), -3323) > 0;
}
