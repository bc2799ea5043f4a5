/* The tests that settle a claim on one box. docs/certificates.md gives their theorems. */
#pragma once

#include "checker/enclosure/grid.h"

enum { MAX_CONSTRAINTS = 24, MAX_TAYLOR_ORDER = 200 };

/* Each is named by its letter in a certificate. Those from TEST_LOWER_FACE on have an axis. */
enum box_test {
    TEST_NATURAL,
    TEST_NARROWED,
    TEST_MEAN_VALUE,
    TEST_QUADRATIC,
    TEST_CONVEX,
    TEST_ANCHORED,
    TEST_TAYLOR,
    TEST_WEIGHTED,
    TEST_MODELLED,
    TEST_MODELLED_WEIGHTED,
    TEST_LOWER_FACE,
    TEST_UPPER_FACE,
    TEST_SLOPING,
    TEST_LOWER_FACE_TIGHT, /* these three narrow the slope by the Hessian */
    TEST_UPPER_FACE_TIGHT,
    TEST_SLOPING_TIGHT,
    BOX_TESTS
};

extern const char box_test_letters[BOX_TESTS + 1];

struct box_problem {
    const struct region *region;
    term claim;
    bool by_minimum; /* the claim is shown at a point where its margin is least */
    long precision;
    unsigned order;
    size_t axis_count, constraint_count;
    struct axis axes[MAX_AXES];
    term anchor[MAX_AXES];
    term constraints[MAX_CONSTRAINTS]; /* each a <= b, and true in the region */
};

/* From derivatives; from a Taylor model; from one that need only hold where the facts do. */
enum jet_source { JET_DERIVED, JET_MODELLED, JET_NARROWED, JET_SOURCES };

struct box_model {
    const struct box_problem *problem;
    struct tape *tape;
    term margin, moving; /* the claim holds where the margin, if any, is positive */
    struct scene *fixed, *narrowed;
    struct frame frame, anchored;

    struct jet *jets[JET_SOURCES][1 + MAX_CONSTRAINTS]; /* the margin's, then the constraints' */
    /* Inputs. */
    slot box[MAX_AXES], middle[MAX_AXES], weights[1 + MAX_CONSTRAINTS];
    struct elimination elimination;
};

static inline bool has_weights(enum box_test test)
{
    return test == TEST_WEIGHTED || test == TEST_MODELLED_WEIGHTED;
}

/* b - a for a < b or a <= b, else NULL. */
term comparison_margin(struct terms *terms, term p);

void box_model_init(struct box_model *model, const struct box_problem *problem,
                    struct arena *arena);
const struct jet *box_model_jet(struct box_model *model, size_t function, enum jet_source source);
/* The bound behind a test from TEST_MEAN_VALUE up to the faces. */
struct form box_model_form(struct box_model *model, enum box_test test,
                           struct elimination *elimination);
slot box_model_slope(struct box_model *model, size_t axis, bool tight);
/* The truth of a test; never certain for one that does not apply. */
slot box_model_test(struct box_model *model, enum box_test test, size_t axis);

/* Loads boxes, one for each lane, each as lo and hi for each axis in turn. */
void box_model_load(const struct box_model *model, struct machine *machine,
                    const double *const *boxes);
/* Loads what follows each box for this test: its weights, or a 0 or 1 for each axis that says
 * whether to complete the square there. */
void box_model_load_extras(const struct box_model *model, struct machine *machine,
                           const double *const *data, enum box_test test);
/* Turns a box into its lower or upper half; on an axis of integers, each has its own integers. */
void box_halve(const struct box_problem *problem, double *box, size_t axis, bool upper);
