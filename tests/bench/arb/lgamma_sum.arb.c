/* lgamma_sum.claims by Arb. Exits 0 if the enclosure is at most 1e-2 wide. */
#include <arb_hypgeom.h>

enum { PREC = 60 };

int main(void)
{
    arb_t r, t;
    arb_init(r);
    arb_init(t);
    for (ulong k = 1; k <= 100000; k++) {
        arb_set_ui(t, k);
        arb_div_ui(t, t, 7, PREC);
        arb_lgamma(t, t, PREC);
        arb_add(r, r, t, PREC);
    }
    arb_printn(r, 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(r), -8) > 0;
}
