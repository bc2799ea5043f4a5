/* log_atan_30000_digits.claims by Arb. Exits 0 if the enclosure is at most 1e-30000 wide. */
#include <arb_hypgeom.h>

enum { PREC = 99678 };

int main(void)
{
    arb_t r, t;
    arb_init(r);
    arb_init(t);
    arb_set_ui(t, 1);
    arb_div_ui(t, t, 7, PREC);
    arb_atan(t, t, PREC);
    arb_log(r, t, PREC);
    arb_printn(r, 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(r), -99659) > 0;
}
