/* Looks at a batch of boxes, and says for each which test it passes or where to cut it. */
#pragma once

#include "search/boxes/branch.h"

/* Cheaper stages come first, and the later ones run only if some box needs them. */
enum stage {
    STAGE_NATURAL,
    STAGE_FIRST_ORDER,
    STAGE_HIGHER_ORDER,
    STAGE_WEIGHTED,
    /* Each of the next two needs only the first two. */
    STAGE_MODELLED,
    STAGE_NARROWED,
    STAGE_MODELLED_WEIGHTED,
    STAGES
};

struct slope_slots {
    slot value, lower, upper, sloping;
};

/* The search's own questions about a box, beside the model's tests. Absent slots are 0. */
struct box_tester {
    const struct branching *branching;
    struct box_model model;
    enum stage stages;
    bool constrained, has_integers;
    slot level, sample[MAX_AXES]; /* inputs */
    slot sample_margin, sample_feasible, sample_fails, feasible, natural_margin;
    slot passes[BOX_TESTS], bound[BOX_TESTS];
    struct slope_slots slopes[2][MAX_AXES]; /* plain, then tight */
    slot chosen[2][MAX_AXES];               /* for the convex and the anchored test */
    slot loss[1 + MAX_CONSTRAINTS], spread[1 + MAX_CONSTRAINTS][MAX_AXES];
    slot *outputs[STAGES];
    size_t output_count[STAGES];
};

struct track_record {
    size_t batches, tried, decided;
};

/* A thread's registers and programs. */
struct workspace {
    struct arena arena;
    struct machine *machine;
    struct program programs[STAGES];
    enum stage stages;
    /* How Hessians have fared in this unit, on what Taylor models left open. */
    struct track_record hessians;
};

struct box_decision {
    char letter; /* a test's, or 's' to cut */
    unsigned index;
    uint32_t lower_faces, upper_faces; /* further axes along which to move, by plain slopes */
    double bound, sample; /* the margin is at least that on the box; less any level, at most that at
                             its sample */
    bool feasible, fails, tight; /* of the sample */
    double weights[1 + MAX_CONSTRAINTS];
};

void box_tester_init(struct box_tester *tester, const struct branching *branching,
                     struct arena *arena);
/* Adds the stages before STAGE_MODELLED or STAGES, which take longer to build. */
void box_tester_deepen(struct box_tester *tester, enum stage stages);
void workspace_prepare(struct workspace *workspace, const struct box_tester *tester,
                       const struct arithmetic *fast);
/* A bit of `moved` is set for each box that has been moved to a face. Returns the fuel used. */
double box_tester_run(const struct box_tester *tester, struct workspace *workspace,
                      const double *const *boxes, size_t count, unsigned moved, double level,
                      struct box_decision *decisions);
/* The point at which a box is sampled. */
void box_sample(const struct box_problem *problem, const double *box, double *point);
/* The usual width of an axis, which is finite. */
double axis_scale(const struct axis *axis, double lo, double hi);
