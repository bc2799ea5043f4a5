/* One unit of the planning of Gauss rules. It cuts each cell until some rule has no more than the
 * error allowed, at a kink or jump if it can find one. */
#pragma once

#include "search/engine/tree_builder.h"
#include "search/integrals/integration_task.h"

/* A unit's instructions. They are hashed, so they have no padding. */
struct gauss_plan {
    double allowance; /* the binary logarithm of the error that a cell may have */
    long precision;
    uint32_t error_only; /* the Gauss sums are left out */
    uint32_t most_cells; /* 0 for no limit */
    double last_fuel;    /* past this or that, any bounded cell is a leaf */
};

/* The sum of the leaves follows it, from interval_pack. */
struct gauss_report {
    size_t cells;
    double volume;
    double trouble; /* as in a cell_plan */
    uint32_t failed, spent;
};

/* A root. */
struct gauss_root {
    uint32_t depth, is_gap;
    double box[2 * MAX_INTEGRAL_AXES];
};

extern const struct unit_kind gauss_unit_kind;

/* The unit kind's workspace. */
struct planner *planner_create(struct integration_task task);
/* Whether a curved edge may cross the cells. */
bool has_many_axes(const struct quadrature *q);
bool has_edges(const struct quadrature *q);
double box_volume(const struct quadrature *q, const double *box);
