/* Writing out finite sums, products and quantifiers over integers. */
#pragma once

#include "checker/term/term.h"

/* Writes out each integer range whose ends are numbers and which has at most `limit` members,
 * and each whose ends are the same integer.
 * Wherever the result has a value, t has the same one. */
term expand_ranges(struct terms *terms, term t, long limit);
/* Likewise, with a value exactly where t has one. So it is t itself if t has a quantifier. */
term expand_exactly(struct terms *terms, term t, long limit);

struct replacement {
    enum term_kind kind;
    uint64_t memo; /* a tag of its own */
    term (*remake)(struct terms *terms, term model, const term *arg);
};
/* t with each subterm of that kind remade, from the leaves up. */
term expand_each(struct terms *terms, term t, const struct replacement *how);

/* The same term with the bodies of its definitions in their places. */
term expand_definitions(struct terms *terms, term t);
/* The value of binomial(x, k), where it has one, by simpler operations. */
term expand_binomial(struct terms *terms, term t);

/* What an integral, sum or product runs over at each point of its first range. */
term head_operand(struct terms *terms, enum term_kind head, term rest);
