/* zeta_3000_digits.claims by Arb. Exits 0 if the enclosure is at most 1e-3000 wide. */
#include <arb_hypgeom.h>

enum { PREC = 9986 };

int main(void)
{
    arb_t r, t;
    arb_init(r);
    arb_init(t);
    arb_set_ui(t, 5);
    arb_div_ui(t, t, 2, PREC);
    arb_zeta(r, t, PREC);
    arb_printn(r, 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(r), -9967) > 0;
}
