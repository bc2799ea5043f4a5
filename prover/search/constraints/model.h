/* A system of constraints, lifted as the kernel lifts it, with its numbers in floating point. */
#pragma once

#include "checker/enclosure/lifting.h"
#include "search/engine/numbers.h"

struct entry {
    uint32_t quantity;
    double factor;
};

/* The functions whose inverses propagation knows. */
enum inverse { INVERSE_UNKNOWN, INVERSE_POWER, INVERSE_EXP, INVERSE_LOG, INVERSE_ABS };

/* A relation of the lifting. */
struct constraint {
    enum relation_kind kind;
    uint32_t z, x, y;
    uint32_t defined;      /* the quantity that it defines, or NO_QUANTITY if it states a fact */
    struct entry *entries; /* with no quantity twice */
    size_t count;
    struct span range;
    double spread; /* bounds the relative error of its factors, with that of summing them */
    struct link *link;
    struct program *at_point; /* computes the link's value and derivative */
    enum inverse inverse;
    double exponent;
};

enum { NO_QUANTITY = UINT32_MAX };

struct model {
    struct lifting lifting;
    struct arena *arena;
    struct term_list facts; /* the goal's own, if any, is last */
    struct constraint *constraints;
    size_t count, quantities;
    /* The quantities that nothing defines, with the bounds that are stated for them alone. */
    uint32_t *variables;
    struct span *stated;
    size_t variable_count;
    struct {
        uint32_t *items;
        size_t count;
    } * uses;        /* for each quantity, the constraints that have it */
    bool *nonlinear; /* whether a product or a function depends on the quantity */
    /* The last constraint, if it says that the objective is at most a level. Its sum is minus the
     * objective, less `offset`. */
    struct constraint *objective;
    double offset;
    double fuel; /* used so far */
};

/* Lifts the facts, and then `objective < 0` if there is one. False if they have an unknown that is
 * not a real variable, or a constant without bounds. */
bool model_init(struct model *model, struct search *search, struct term_list facts, term objective,
                struct arena *arena);
/* From now on the objective's constraint says that it is at most the level. */
void model_set_level(struct model *model, double level);

/* Encloses a function's values on its operands' ranges. */
struct span model_image(struct model *model, const struct constraint *c, struct span x,
                        struct span y);
/* Likewise, of f(x) - slope x. */
struct span model_tilted_image(struct model *model, const struct constraint *c, struct span x,
                               double slope, double centre);
/* The function's value at a point, which is NaN if it has none, and its derivatives there. */
double model_function(struct model *model, const struct constraint *c, double x, double y,
                      double *slopes);

/* Gives every quantity its value from those of the variables. Unless `gradients` is NULL, it gets
 * a row for each quantity, with a column for each variable. False if some value is not finite. */
bool model_evaluate(struct model *model, double *values, double *gradients);
double constraint_sum(const struct constraint *c, const double *values);

static inline double span_width(struct span a)
{
    return a.hi - a.lo;
}

/* fmin and fmax are calls, and no NaN is met where these are used. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double span_size(struct span a)
{
    return greater(-a.lo, a.hi);
}

static inline double span_clamp(struct span a, double x)
{
    return lesser(greater(x, a.lo), a.hi);
}

/* Contains what the kernel gets for it. */
struct span span_product(struct span a, struct span b);
