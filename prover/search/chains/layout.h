/* Where to put the cells on which a chain is followed. */
#pragma once

#include "checker/kernel/mixing.h"
#include "search/engine/numbers.h"

struct layout {
    struct search *search;
    const struct chain *chain;
    struct modeller *modeller;
    term target, proposal, move; /* in the modeller's variables */
    struct span states;          /* rounded inward */
    struct span start, window;
    double mode, mass; /* of the target, roughly */
    double stride;     /* of a typical proposal */
    double spacing;    /* the most that a cell is wide */
    /* The cells repeat with the period, and have an edge at each offset. Jumps and kinks of the
     * kernel along y = x + period and y = 2 mode - x are then diagonals of pairs of cells. */
    double period, *offsets;
    size_t offset_count;
    /* What the cells leave of the states at each end, where a density has no bound; or 0. */
    double gap[2];
    bool curved; /* the kernel seems to have other kinks */
};

/* The window leaves out about `tail` of the target, and of the first move. False if there is no
 * sign of the target's mass. */
bool layout_start(struct layout *layout, struct search *search, struct arena *arena,
                  const struct chain *chain, struct span start, double tail);
/* A guess at the density of the visits to x in that many steps. */
double layout_visits(const struct layout *layout, double x, double steps);
void layout_widen(struct layout *layout, bool upper);
/* Sets the mesh's count, edges, start and outer ends, for its leak. False if the cells are too
 * many. */
bool layout_mesh(const struct layout *layout, struct arena *arena, struct mesh *mesh);
