/* cosine_product.claims by Arb. Exits 0 if the enclosure is at most 1e-9 wide. */
#include <arb_hypgeom.h>

enum { PREC = 56 };

int main(void)
{
    arb_t r, t;
    arb_init(r);
    arb_init(t);
    arb_one(r);
    for (ulong k = 1; k <= 1000000; k++) {
        arb_one(t);
        arb_div_ui(t, t, k, PREC);
        arb_cos(t, t, PREC);
        arb_mul(r, r, t, PREC);
    }
    arb_printn(r, 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(r), -31) > 0;
}
