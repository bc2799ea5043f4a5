/* Rational functions of an index. Whatever else they have is an unknown of its own. */
#pragma once

#include "checker/arith/flint.h"
#include "search/engine/search.h"

#include <flint/fmpq_mpoly.h>

enum { FIELD_UNKNOWNS = 14, MOST_IRREDUCIBLES = 32 };

/* Polynomials never change, and last as long as their field. */
typedef const fmpq_mpoly_struct *mpoly;

/* In lowest terms, with a monic denominator. */
struct ratio {
    mpoly above, below;
};

struct field {
    struct search *search;
    struct region *region;
    fmpq_mpoly_ctx_t ring;
    term unknowns[FIELD_UNKNOWNS]; /* the index comes first */
    size_t unknown_count, made_count;
    fmpq_mpoly_struct **made;
    struct arena arena;
    bool overflow; /* set for good when something is too large; results then mean nothing */
    struct ratio zero, one;
};

struct irreducibles {
    term constant;
    mpoly factors[MOST_IRREDUCIBLES];
    long powers[MOST_IRREDUCIBLES];
    size_t count;
};

void field_init(struct field *field, struct search *search, struct region *region, term index);
void field_clear(struct field *field);

/* False unless t is rational in the index. */
bool ratio_read(struct field *field, term t, struct ratio *out);
/* As a quotient of irreducible factors. */
term ratio_term(struct field *field, struct ratio a);
struct ratio ratio_of(struct field *field, mpoly p);
struct ratio ratio_add(struct field *field, struct ratio a, struct ratio b);
struct ratio ratio_subtract(struct field *field, struct ratio a, struct ratio b);
struct ratio ratio_multiply(struct field *field, struct ratio a, struct ratio b);
struct ratio ratio_divide(struct field *field, struct ratio a, struct ratio b);
struct ratio ratio_power(struct field *field, struct ratio a, long n);
/* a at the index plus h. */
struct ratio ratio_shift(struct field *field, struct ratio a, long h);
struct ratio ratio_index(struct field *field);
/* Of a's numerator in the index; -1 for zero. */
long ratio_degree(struct field *field, struct ratio a);
/* Of a power of the index in a, whose denominator is free of it. */
struct ratio ratio_coefficient(struct field *field, struct ratio a, long power);
/* The quotient of a's numerator by its denominator, without the remainder. */
struct ratio ratio_whole_part(struct field *field, struct ratio a);
/* The greatest common divisor of the numerators. */
struct ratio ratio_gcd(struct field *field, struct ratio a, struct ratio b);
struct irreducibles irreducibles_of(struct field *field, mpoly p);

static inline bool ratio_is_zero(struct field *field, struct ratio a)
{
    return fmpq_mpoly_is_zero(a.above, field->ring);
}

/* Whether the index occurs in a's denominator. */
static inline bool ratio_has_poles(struct field *field, struct ratio a)
{
    return ratio_degree(field, ratio_of(field, a.below)) > 0;
}
