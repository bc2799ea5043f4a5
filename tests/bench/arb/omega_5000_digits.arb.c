/* omega_5000_digits.claims by Arb. Exits 0 if the enclosure is at most 1e-5000 wide. */
#include <arb_hypgeom.h>

enum { PREC = 16620 };

int main(void)
{
    arb_t r, t;
    arb_init(r);
    arb_init(t);
    arb_one(t);
    arb_lambertw(r, t, 0, PREC);
    arb_printn(r, 20, 0);
    flint_printf("\n");
    return mag_cmp_2exp_si(arb_radref(r), -16611) > 0;
}
