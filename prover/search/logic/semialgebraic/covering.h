/* Whether some polynomial conditions have a common solution, by cylindrical algebraic coverings.
 * The answer guides search, and proves nothing. */
#pragma once

#include "search/logic/semialgebraic/real_roots.h"

enum satisfiability { SATISFIABILITY_UNKNOWN, SATISFIABLE, UNSATISFIABLE };

struct covering_answer {
    enum satisfiability kind;
    struct algebraic_point *point; /* a solution, in the unknowns that occur */
    struct term_list core;         /* those conditions that leave none */
};

/* Unless `integers` is set, every unknown is taken for a real. */
struct covering_answer covering_solve(struct ring *ring, struct term_list conditions,
                                      bool integers);
