/* Branch and bound: builds the tree of a `boxes` or `minimum` step. */
#pragma once

#include "checker/enclosure/boxes.h"
#include "search/engine/search.h"

enum branch_end {
    BRANCH_PROVED,
    BRANCH_FALSE, /* the claim is false, or has no value, at the point */
    BRANCH_TIGHT, /* at this precision its margin at the point may be zero */
    BRANCH_STUCK, /* the boxes around the point cannot be cut further */
    BRANCH_SPENT
};

struct branching {
    struct box_problem problem;
    double budget; /* in fuel */
    bool anchored; /* whether the anchors are worth a test */
    /* To minimise, the claim is `level <= f`, and the level stays this far below the best value. */
    term level;
    double slack, least_share; /* the slack is at least that share of the best value */

    /* Results. */
    enum branch_end end;
    bool has_point; /* when minimising, the point is the best one, and may also be given */
    double point[MAX_AXES], best;
    const struct tree *tree;
};

/* Chooses the axes and constraints. False if there are none, or too many. */
bool branching_init(struct search *search, struct branching *branching, struct goal goal,
                    long precision);
bool branching_is_unbounded(const struct branching *branching);
void branching_run(struct search *search, struct branching *branching);
/* The step for a finished tree, whose claim this goal's must follow from. */
struct result branching_proof(struct search *search, const struct branching *branching,
                              struct goal goal);
/* Those three in turn, with so much fuel. A failure says nothing of the goal. */
struct result prove_on_boxes(struct search *search, struct goal goal, double fuel);
/* The point as exact terms: an end, or the simplest constant, within `radius` times each axis's
 * scale. */
const struct pin *branching_point(struct search *search, const struct branching *branching,
                                  double radius);
