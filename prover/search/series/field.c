#include "search/series/field.h"

#include "search/engine/strategies.h"

#include <flint/fmpq_mpoly_factor.h>
#include <stdlib.h>

enum {
    LONGEST_POLYNOMIAL = 500,
    HIGHEST_POWER = 24,
    HIGHEST_DEGREE = 60,
    LARGEST_BITS = 2000,
    LARGEST_TERM = 3000
};

static fmpq_mpoly_struct *fresh(struct field *field)
{
    fmpq_mpoly_struct *p = ARENA_NEW(&field->arena, fmpq_mpoly_struct, 1);
    fmpq_mpoly_init(p, field->ring);
    ARENA_PUSH(&field->arena, field->made, field->made_count, p);
    return p;
}

void field_init(struct field *field, struct search *search, struct region *region, term index)
{
    *field = (struct field){search, region, .unknowns = {index}, 1};
    fmpq_mpoly_ctx_init(field->ring, FIELD_UNKNOWNS, ORD_LEX);
    fmpq_mpoly_struct *one = fresh(field);
    fmpq_mpoly_one(one, field->ring);
    field->zero = (struct ratio){fresh(field), one};
    field->one = (struct ratio){one, one};
}

void field_clear(struct field *field)
{
    for (size_t i = 0; i < field->made_count; i++)
        fmpq_mpoly_clear(field->made[i], field->ring);
    arena_clear(&field->arena);
    fmpq_mpoly_ctx_clear(field->ring);
}

static mpoly checked(struct field *field, mpoly p)
{
    slong length = fmpq_mpoly_length(p, field->ring);
    field->overflow |= length > LONGEST_POLYNOMIAL ||
                       fmpq_mpoly_total_degree_si(p, field->ring) > HIGHEST_DEGREE ||
                       fmpq_height_bits(p->content) > LARGEST_BITS ||
                       labs(fmpz_mpoly_max_bits(p->zpoly)) > LARGEST_BITS ||
                       !spend(field->search, 0.5 + 0.3 * (double)length);
    return field->overflow ? field->one.above : p;
}

static mpoly times(struct field *field, mpoly a, mpoly b)
{
    if (a == field->one.above || b == field->one.above)
        return a == field->one.above ? b : a;
    fmpq_mpoly_struct *p = fresh(field);
    fmpq_mpoly_mul(p, a, b, field->ring);
    return checked(field, p);
}

static struct ratio lowest(struct field *field, mpoly above, mpoly below)
{
    field->overflow |= fmpq_mpoly_is_zero(below, field->ring);
    if (field->overflow || below == field->one.above)
        return field->overflow ? field->one : ratio_of(field, above);
    struct ratio common = ratio_gcd(field, ratio_of(field, above), ratio_of(field, below));
    fmpq_mpoly_struct *a = fresh(field);
    fmpq_mpoly_struct *b = fresh(field);
    fmpq_mpoly_div(a, above, common.above, field->ring);
    fmpq_mpoly_div(b, below, common.above, field->ring);
    fmpq_t leading;
    fmpq_init(leading);
    fmpq_mpoly_get_term_coeff_fmpq(leading, b, 0, field->ring);
    fmpq_mpoly_scalar_div_fmpq(a, a, leading, field->ring);
    fmpq_mpoly_scalar_div_fmpq(b, b, leading, field->ring);
    fmpq_clear(leading);
    return (struct ratio){a, fmpq_mpoly_is_one(b, field->ring) ? field->one.above : b};
}

struct ratio ratio_of(struct field *field, mpoly p)
{
    return (struct ratio){p, field->one.above};
}

struct ratio ratio_gcd(struct field *field, struct ratio a, struct ratio b)
{
    fmpq_mpoly_struct *p = fresh(field);
    field->overflow |=
        !spend(field->search, 5) || !fmpq_mpoly_gcd(p, a.above, b.above, field->ring);
    return ratio_of(field, checked(field, p));
}

struct ratio ratio_whole_part(struct field *field, struct ratio a)
{
    fmpq_mpoly_struct *p = fresh(field);
    fmpq_mpoly_div(p, a.above, a.below, field->ring);
    return ratio_of(field, checked(field, p));
}

static struct ratio combined(struct field *field, struct ratio a, struct ratio b, bool subtract)
{
    if (ratio_is_zero(field, b))
        return a;
    bool same = fmpq_mpoly_equal(a.below, b.below, field->ring);
    fmpq_mpoly_struct *p = fresh(field);
    (subtract ? fmpq_mpoly_sub : fmpq_mpoly_add)(p, same ? a.above : times(field, a.above, b.below),
                                                 same ? b.above : times(field, b.above, a.below),
                                                 field->ring);
    return lowest(field, checked(field, p), same ? a.below : times(field, a.below, b.below));
}

struct ratio ratio_add(struct field *field, struct ratio a, struct ratio b)
{
    return combined(field, a, b, false);
}

struct ratio ratio_subtract(struct field *field, struct ratio a, struct ratio b)
{
    return combined(field, a, b, true);
}

struct ratio ratio_multiply(struct field *field, struct ratio a, struct ratio b)
{
    if (ratio_is_zero(field, a) || ratio_is_zero(field, b))
        return field->zero;
    return lowest(field, times(field, a.above, b.above), times(field, a.below, b.below));
}

struct ratio ratio_divide(struct field *field, struct ratio a, struct ratio b)
{
    return lowest(field, times(field, a.above, b.below), times(field, a.below, b.above));
}

struct ratio ratio_power(struct field *field, struct ratio a, long n)
{
    struct ratio power = field->one;
    for (long i = 0; i < labs(n); i++)
        power = (n < 0 ? ratio_divide : ratio_multiply)(field, power, a);
    return power;
}

static struct ratio unknown(struct field *field, size_t i)
{
    fmpq_mpoly_struct *p = fresh(field);
    fmpq_mpoly_gen(p, (slong)i, field->ring);
    return ratio_of(field, p);
}

struct ratio ratio_index(struct field *field)
{
    return unknown(field, 0);
}

long ratio_degree(struct field *field, struct ratio a)
{
    return fmpq_mpoly_degree_si(a.above, 0, field->ring);
}

struct ratio ratio_coefficient(struct field *field, struct ratio a, long power)
{
    if (power < 0)
        return field->zero;
    fmpq_mpoly_struct *p = fresh(field);
    fmpq_mpoly_get_coeff_vars_ui(p, a.above, (slong[]){0}, (ulong[]){(ulong)power}, 1, field->ring);
    return lowest(field, p, a.below);
}

static mpoly shifted(struct field *field, mpoly p, long h)
{
    fmpq_mpoly_struct *moved = fresh(field);
    fmpq_mpoly_add_si(moved, ratio_index(field).above, h, field->ring);
    struct ratio sum = field->zero;
    for (long i = ratio_degree(field, ratio_of(field, p)); i >= 0; i--)
        sum = ratio_add(field, ratio_multiply(field, sum, ratio_of(field, moved)),
                        ratio_coefficient(field, ratio_of(field, p), i));
    return sum.above;
}

struct ratio ratio_shift(struct field *field, struct ratio a, long h)
{
    return h ? lowest(field, shifted(field, a.above, h), shifted(field, a.below, h)) : a;
}

static bool read_unknown(struct field *field, term t, struct ratio *out)
{
    if (t != field->unknowns[0] && term_contains(t, field->unknowns[0]))
        return false;
    size_t at = 0;
    while (at < field->unknown_count && field->unknowns[at] != t)
        at++;
    if (at == FIELD_UNKNOWNS)
        return false;
    field->unknowns[at] = t;
    field->unknown_count += at == field->unknown_count;
    *out = unknown(field, at);
    return true;
}

bool ratio_read(struct field *field, term t, struct ratio *out)
{
    if (t->kind == TERM_NUMBER) {
        fmpq_mpoly_struct *p = fresh(field);
        fmpq_t q;
        fmpq_init(q);
        fmpq_set_mpq(q, t->number);
        fmpq_mpoly_set_fmpq(p, q, field->ring);
        fmpq_clear(q);
        *out = ratio_of(field, checked(field, p));
        return !field->overflow;
    }
    long n = 0;
    bool is_power = t->kind == TERM_POW && term_to_long(t->arg[1], &n) && labs(n) <= HIGHEST_POWER;
    if ((t->kind < TERM_ADD || t->kind > TERM_DIV) && t->kind != TERM_NEG && !is_power)
        return read_unknown(field, t, out);
    struct ratio a;
    struct ratio b;
    if (t->size > LARGEST_TERM || !ratio_read(field, t->arg[0], &a) ||
        !ratio_read(field, t->arg[t->arity - 1], &b))
        return false;
    *out = is_power              ? ratio_power(field, a, n)
           : t->kind == TERM_NEG ? ratio_subtract(field, field->zero, a)
           : t->kind == TERM_MUL ? ratio_multiply(field, a, b)
           : t->kind == TERM_DIV ? ratio_divide(field, a, b)
                                 : combined(field, a, b, t->kind == TERM_SUB);
    return !field->overflow;
}

static term number_term(struct terms *terms, const fmpq_t q)
{
    fmpq_get_mpq(terms->scratch, q);
    return term_number(terms, terms->scratch);
}

struct irreducibles irreducibles_of(struct field *field, mpoly p)
{
    struct terms *terms = field->search->terms;
    struct irreducibles out = {.constant = terms->one};
    fmpq_mpoly_factor_t found;
    fmpq_mpoly_factor_init(found, field->ring);
    field->overflow |= !spend(field->search, 30) || !fmpq_mpoly_factor(found, p, field->ring) ||
                       !fmpq_mpoly_factor_make_integral(found, field->ring) ||
                       found->num > MOST_IRREDUCIBLES;
    for (slong i = 0; !field->overflow && i < found->num; i++) {
        fmpq_mpoly_struct *factor = fresh(field);
        fmpq_mpoly_set(factor, found->poly + i, field->ring);
        out.factors[out.count] = factor;
        out.powers[out.count++] = fmpz_get_si(found->exp + i);
    }
    out.constant = field->overflow ? terms->one : number_term(terms, found->constant);
    fmpq_mpoly_factor_clear(found, field->ring);
    return out;
}

static term expanded_term(struct field *field, mpoly p)
{
    struct terms *terms = field->search->terms;
    term sum = terms->zero;
    fmpq_t q;
    fmpq_init(q);
    for (slong i = 0; i < fmpq_mpoly_length(p, field->ring); i++) {
        ulong exponents[FIELD_UNKNOWNS];
        fmpq_mpoly_get_term_exp_ui(exponents, p, i, field->ring);
        fmpq_mpoly_get_term_coeff_fmpq(q, p, i, field->ring);
        term coefficient = number_term(terms, q);
        term product = APPLY(ABS, coefficient);
        for (size_t j = 0; j < field->unknown_count; j++)
            if (exponents[j])
                product = MUL(product, POW(field->unknowns[j], NUMBER((long)exponents[j])));
        sum = literal_sign(coefficient) < 0 ? SUB(sum, product) : ADD(sum, product);
    }
    fmpq_clear(q);
    return sum;
}

term ratio_term(struct field *field, struct ratio a)
{
    struct terms *terms = field->search->terms;
    struct irreducibles sides[] = {irreducibles_of(field, a.above),
                                   irreducibles_of(field, a.below)};
    /* One divisor after another, so that each is shown to have a value by itself. */
    term value = DIV(sides[0].constant, sides[1].constant);
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < sides[side].count; i++) {
            term factor = expanded_term(field, sides[side].factors[i]);
            for (long times = 0; side && times < sides[side].powers[i]; times++)
                value = DIV(value, factor);
            value = side ? value : MUL(value, POW(factor, NUMBER(sides[side].powers[i])));
        }
    return value;
}
