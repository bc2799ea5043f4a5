/* Lower bounds of a smooth function on a box, from Taylor's theorem about a centre in the box. */
#pragma once

#include "checker/enclosure/scene.h"

enum { MAX_AXES = 32 };

/* The box, a point of it, and the box less that point. */
struct frame {
    struct scene *box, *centre;
    size_t count;
    term variables[MAX_AXES];
    slot offsets[MAX_AXES];
};

/* The value and gradient at the centre, and half of the Hessian over the box. */
struct jet {
    slot smooth, value;
    slot gradient[MAX_AXES];
    slot curvature[MAX_AXES][MAX_AXES]; /* [i][j] with j <= i */
};

/* Where `valid` is certain, the function is at least the lower end of value + loss. */
struct form {
    slot valid, value, loss;
};

struct jet *jet_create(const struct frame *frame, term f, term moving);
/* sum += weight * jet, where the weight is not negative; a weight of zero asks nothing of the jet.
 */
void jet_accumulate(const struct frame *frame, struct jet *sum, slot weight, const struct jet *jet);
/* A partial derivative over the box, by its own mean-value form. */
slot jet_slope(const struct frame *frame, const struct jet *jet, size_t axis);

struct form form_mean_value(const struct frame *frame, term f, term moving);

/* Says, as a truth value, whether to complete the square in an axis. */
struct elimination {
    slot (*choose)(struct elimination *self, size_t axis, slot gradient, slot curvature,
                   slot offset);
    struct tape *tape;
    slot chosen[MAX_AXES];
};

/* `elimination` may be NULL, for none. */
struct form form_quadratic(const struct frame *frame, const struct jet *jet,
                           struct elimination *elimination);

/* As form_quadratic with no elimination, after moving to each face towards which the quadratic
 * falls throughout. */
struct form form_at_faces(const struct frame *frame, const struct jet *jet);

/* For one axis, with the remainder at `order` >= 2. */
struct form form_taylor(const struct frame *frame, term f, unsigned order);
