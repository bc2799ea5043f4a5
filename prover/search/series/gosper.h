/* Hypergeometric terms, and Gosper's algorithm with parameters. */
#pragma once

#include "search/series/field.h"

enum { MOST_SIMILAR = 12, MOST_KERNELS = 12 };

/* factor * kernel, where the kernel has no rational factor that can be seen */
struct piece {
    struct ratio factor;
    term kernel;
};

struct pieces {
    struct piece items[MOST_KERNELS];
    size_t count;
};

/* t as a sum of pieces, no two of which have a rational quotient. */
bool pieces_of(struct field *field, term t, struct pieces *out);
term piece_term(struct field *field, struct piece piece);
/* The normal form of t, as if no factor vanished and each gamma were off its poles. */
term generic_form(struct field *field, term t);
/* Whether a/b is rational in the index. */
bool quotient_of(struct field *field, term a, term b, struct ratio *out);

/* f = sum of weights[i] * others[i], plus primitive(k + 1) - primitive(k). */
struct decomposition {
    struct ratio weights[MOST_SIMILAR];
    struct piece primitive;
};

/* The others are rational multiples of f's kernel. Earlier ones are preferred, and the primitive
 * before all of them. */
bool gosper(struct field *field, struct piece f, const struct ratio *others, size_t count,
            struct decomposition *out);
/* The same with a primitive of zero. */
bool linear_combination(struct field *field, struct piece f, const struct ratio *others,
                        size_t count, struct decomposition *out);
