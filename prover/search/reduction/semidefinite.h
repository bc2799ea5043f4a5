/* A small solver of semidefinite programs, in floating point. */
#pragma once

#include "search/engine/search.h"

/* The unknown is a symmetric matrix with square blocks on its diagonal, stored one after another.
 */
struct matrix_entry {
    size_t block, row, column; /* row <= column */
    double value;
};

/* The sum of the values, each times the unknown's entry in its place, is `total`. */
struct matrix_equation {
    struct matrix_entry *entries;
    size_t count;
    double total;
};

struct semidefinite_program {
    const size_t *orders; /* of the blocks */
    size_t block_count;
    const struct matrix_equation *equations; /* independent, and scaled to about 1 */
    size_t equation_count;
};

/* A solution whose least eigenvalue is roughly as large as can be, or about 1. If that is 0, the
 * solution has the greatest rank. NULL if it is clearly negative, or the fuel runs out. */
const double *semidefinite_solve(struct search *search, struct arena *arena,
                                 const struct semidefinite_program *program);
