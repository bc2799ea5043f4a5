/* Comparisons as a system of simple relations between quantities, which are their subterms. At any
 * point where the comparisons are true, every quantity has a value and every relation holds.
 * docs/rules/constraints.md gives the order in which both are numbered. */
#pragma once

#include "checker/enclosure/machine.h"
#include "checker/enclosure/region.h"

/* A function of one or two real arguments, with its enclosures on the tape. */
struct link {
    term f;
    /* Of f on the inputs `first` and `second`; of f less `slope` times its first argument there. */
    slot natural, tilted;
    slot value, derivative; /* at the input `centre` */
    struct program natural_program, tilted_program;
};

enum relation_kind {
    RELATION_LINEAR,  /* the summands add up to a member of `range` */
    RELATION_PRODUCT, /* z = x y */
    RELATION_FUNCTION /* z = f(x), or f(x, y) if y is not x */
};

struct summand {
    uint32_t quantity;
    slot factor;
};

struct relation {
    enum relation_kind kind;
    uint32_t z, x, y;
    struct link *link;
    struct summand *summands;
    size_t count;
    slot range;
    term comparison; /* that it states; NULL if it defines its last quantity */
};

struct lifting {
    struct terms *terms;
    struct arena *arena;
    struct machine *machine;
    struct tape *tape;
    struct scene *constants;
    term arguments[2]; /* of links */
    slot first, second, slope, centre;
    term *quantities;
    struct relation *relations;
    size_t quantity_count, relation_count;
    struct table known;
};

void lifting_init(struct lifting *lifting, struct terms *terms, const struct arithmetic *fast,
                  struct arena *arena);
/* Whether p is a < b, a <= b or a = b, and not too large when written out. */
bool can_be_lifted(term p);
/* Its own relation comes last. */
void lifting_add(struct lifting *lifting, term comparison);
/* Makes the link's `tilted` slot and its program, if it has none yet. */
void lifting_tilt(struct lifting *lifting, struct link *link);
