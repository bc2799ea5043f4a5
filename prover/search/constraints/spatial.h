/* Spatial branch and bound: builds the tree of a `relaxation` step, and finds the best point. */
#pragma once

#include "search/constraints/local.h"
#include "search/constraints/propagation.h"
#include "search/constraints/relaxation.h"
#include "search/engine/frontier.h"

enum spatial_end {
    SPATIAL_SPENT, /* it may be run again, with more */
    SPATIAL_EMPTY, /* no point meets the constraints, with the objective at most the level */
    SPATIAL_POINT, /* one seems to, and the level is fixed */
    SPATIAL_STUCK
};

struct spatial {
    struct search *search;
    struct model model;
    /* If positive, the level stays this far below the best value; otherwise it is zero. */
    double slack;
    double level, best, *point;

    struct propagator propagator;
    struct relaxation relaxation;
    struct local_search local;
    struct deduction *first;
    struct frontier open;
    struct box *boxes;
    size_t box_count, *spare, spare_count, most_spare, visited;
    double *start, *values, *scores;
    double local_fuel;
    unsigned scattered; /* starts so far */
    bool is_stuck;
};

/* False if the method does not apply. What it holds lasts as long as the arena. */
bool spatial_init(struct spatial *spatial, struct search *search, struct term_list facts,
                  term objective, double slack, struct arena *arena);
/* Goes on for so much more fuel, which it takes from the search. */
enum spatial_end spatial_run(struct spatial *spatial, double fuel);
/* For a goal whose facts include these, and `last` in place of the objective's constraint. */
struct result spatial_proof(struct spatial *spatial, struct goal goal, term last);
const struct pin *spatial_point(const struct spatial *spatial);

/* branching.c: the quantity to cut, or NO_QUANTITY, and where. */
uint32_t choose_cut(struct spatial *spatial, const struct box *box, double *value);
