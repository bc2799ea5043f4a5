/* Whether some polynomial conditions have a common solution, by cylindrical algebraic coverings.
 * The answer guides search, and proves nothing. */
#pragma once

#include "search/logic/semialgebraic/real_roots.h"

enum satisfiability { SATISFIABILITY_UNKNOWN, SATISFIABLE, UNSATISFIABLE };

struct covering_options {
    bool integers;     /* whether integer variables must have integer values */
    unsigned ordering; /* each number gives another order of the unknowns */
};

struct covering_answer {
    enum satisfiability kind;
    struct algebraic_point *point; /* a solution, in the unknowns that occur */
    struct term_list core;         /* those conditions that leave none */
};

struct covering_answer covering_solve(struct ring *ring, struct term_list conditions,
                                      struct covering_options options);

/* The ring's unknowns that a proposition depends on. */
uint64_t condition_unknowns(struct ring *ring, term p);
