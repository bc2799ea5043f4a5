/* log_sum_50_digits.claims by Arb. Exits 0 if the enclosure is at most 1e-50 wide. */
#include <arb_hypgeom.h>

enum { PREC = 192 };

int main(void)
{
    arb_t r, t;
    arb_init(r);
    arb_init(t);
    for (ulong k = 1; k <= 100000; k++) {
        arb_log_ui(t, k, PREC);
        arb_div_ui(t, t, k * k, PREC);
        arb_add(r, r, t, PREC);
    }
    arb_printn(r, 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(r), -168) > 0;
}
