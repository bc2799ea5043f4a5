/* A sum as a linear combination of sums whose values are known. */
#pragma once

#include "search/series/summand.h"

enum { MOST_PARTS = 24 };

struct known_sum {
    term coefficient, summand, value;
    struct result proof; /* that the summand's total over the range is the value */
};

struct combination {
    struct known_sum parts[MOST_PARTS];
    size_t count;
};

/* Adds the series on the left of a row of the table of lemmas, at these values of its variables.
 * Its range must end where the summand's does, and start no later; by a few terms, if that is a
 * number. */
bool add_classical_sum(const struct summand *s, struct combination *sum, term coefficient,
                       const char *row, const term *values, size_t count);
/* Adds the sum of F(k + 1) - F(k). */
bool add_telescoping_sum(const struct summand *s, struct combination *sum, term primitive);
/* That the sum is the parts' values times their coefficients, added from the last. */
struct result prove_combination(const struct summand *s, const struct combination *sum);
/* The goal, with the combination's value in place of the sum. */
struct result prove_by_combination(const struct summand *s, const struct combination *sum);
/* The same for another goal, and another total over the range. */
struct result replace_by_combination(const struct summand *s, const struct combination *sum,
                                     struct goal goal, term total, prover *how);
