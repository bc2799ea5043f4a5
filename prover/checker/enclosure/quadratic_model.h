/* Taylor models of degree two in several variables. Unlike a Hessian on the box, they keep track of
 * what cancels, so their errors are far smaller on large formulas. */
#pragma once

#include "checker/enclosure/forms.h"

/* `frame.box` is theirs alone, and they narrow it. */
struct quadratic_models {
    struct frame frame;
    term moving;
    struct table known;
};

/* As jet_create, but on the box f lies in the jet's value plus its quadratic in the offsets. It
 * need not be smooth: `smooth` says that it has a value. */
struct jet *quadratic_model_jet(struct quadratic_models *models, term f);
