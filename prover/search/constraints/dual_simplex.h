/* Linear programs in which every variable and every row has two finite ends. Any basis is then dual
 * feasible for any costs, so the dual simplex method alone serves, also after a change of costs. */
#pragma once

#include "search/constraints/model.h"

struct program_row {
    const struct entry *entries;
    size_t count;
    struct span range;
    double scale; /* of a violation */
    bool in_basis;
};

/* The first rows are the variables' own bounds. The basis is as many rows as there are variables,
 * each held at one of its ends. */
struct linear_program {
    size_t size, row_count, most_rows;
    struct program_row *rows;
    struct entry *units;
    uint32_t *basis;
    double *inverse; /* [j][k]: the change in variable j with the k-th row of the basis */
    double *side;    /* 1 for a row at its lower end, -1 at its upper */
    double *point, *duals, *pivots, *sizes;
    double fuel;
};

enum program_end { PROGRAM_SOLVED, PROGRAM_INFEASIBLE, PROGRAM_ABOVE, PROGRAM_UNFINISHED };

void program_init(struct linear_program *program, size_t size, size_t most_rows,
                  struct arena *arena);
/* Starts again, with no rows but these bounds. */
void program_reset(struct linear_program *program, const struct span *ranges);
/* The entries must last. Does nothing and returns false if the bounds imply the row. */
bool program_add_row(struct linear_program *program, const struct entry *entries, size_t count,
                     struct span range);
/* Minimises `sign` times the sum of the entries, and stops once that is sure to be above `enough`.
 * Leaves in `duals` the weights of the basis that show the bound. If no point is feasible, they
 * show that, together with `*failed`, whose weight is `*weight`. */
enum program_end program_minimise(struct linear_program *program, const struct entry *costs,
                                  size_t count, double sign, double enough, size_t *failed,
                                  double *weight);
