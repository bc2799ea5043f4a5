/* What complex values and small matrices leave once they are written out in real terms. */
#pragma once

#include "search/engine/engine.h"

/* moduli.c */
prover prove_by_shorter_arguments, prove_by_squared_modulus;
/* The sum of two squares that the claim says is not zero; or NULL. */
term nonzero_modulus(term claim);
prover prove_by_nonzero_part;
/* Shows first that the complex numbers by which the claim divides are not zero. */
prover prove_with_divisors_first;

/* powers.c */
prover prove_by_de_moivre;
/* For a claim with a variable power of x + I*y. */
prover prove_in_polar_form;

/* waves.c: for a claim with a sum of terms r^k cos(a k + b). */
#define WAVES (FUNCTION_BIT(SIN) | FUNCTION_BIT(COS))
prover prove_by_sums_of_waves;
