/* normal_tail_sum.claims by Arb. Exits 0 if the enclosure is at most 1e-9 wide. */
#include <arb_hypgeom.h>

enum { PREC = 53 };

int main(void)
{
    arb_t r, t;
    arb_init(r);
    arb_init(t);
    for (ulong k = 1; k <= 100000; k++) {
        arb_set_ui(t, k);
        arb_div_ui(t, t, 5000, PREC);
        arb_sqrt(t, t, PREC);
        arb_hypgeom_erfc(t, t, PREC);
        arb_div_ui(t, t, 2 * k, PREC);
        arb_add(r, r, t, PREC);
    }
    arb_printn(r, 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(r), -31) > 0;
}
