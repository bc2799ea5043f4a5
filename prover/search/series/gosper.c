#include "search/series/gosper.h"

#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"

#include <stdlib.h>

enum {
    LARGEST_DISPERSION = 8,
    HIGHEST_DEGREE = 16,
    MOST_COLUMNS = HIGHEST_DEGREE + MOST_SIMILAR + 2,
    QUOTIENT_FUEL = 40
};

static unsigned generic_signs(const struct algebra *algebra, term t)
{
    unsigned signs = region_signs(algebra->region, t);
    return signs == MAY_BE_ZERO      ? signs
           : signs & MAY_BE_POSITIVE ? MAY_BE_POSITIVE
                                     : MAY_BE_NEGATIVE;
}

term generic_form(struct field *field, term t)
{
    struct terms *terms = field->search->terms;
    struct term_list binomials = subterms(field->search, t, TERM_BIT(TERM_BINOMIAL));
    for (size_t i = binomials.count; i-- > 0;) {
        term n = binomials.items[i]->arg[0];
        term k = binomials.items[i]->arg[1];
        if (k->kind != TERM_NUMBER)
            t = term_replace(
                terms, t, binomials.items[i],
                DIV(CALL(GAMMA, ADD(n, terms->one)),
                    MUL(CALL(GAMMA, ADD(k, terms->one)), CALL(GAMMA, ADD(SUB(n, k), terms->one)))));
    }
    struct table none = {.arena = &field->arena};
    struct algebra algebra = {terms,         &field->arena, generic_signs, field->region,
                              .bases = none, none,          none};
    spend(field->search, QUOTIENT_FUEL);
    /* No branch is more generic than another. */
    bool branches = t->kinds & PIECEWISE_KINDS & ~TERM_BIT(TERM_FLOOR);
    return normal_term(branches ? region_algebra(field->region) : &algebra, t);
}

bool quotient_of(struct field *field, term a, term b, struct ratio *out)
{
    struct terms *terms = field->search->terms;
    *out = field->one;
    return a == b || ratio_read(field, generic_form(field, DIV(a, b)), out);
}

static bool add_piece(struct field *field, struct pieces *sum, struct piece piece)
{
    struct ratio q;
    for (size_t i = 0; i < sum->count; i++)
        if (quotient_of(field, piece.kernel, sum->items[i].kernel, &q)) {
            sum->items[i].factor =
                ratio_add(field, sum->items[i].factor, ratio_multiply(field, piece.factor, q));
            return true;
        }
    if (sum->count == MOST_KERNELS)
        return false;
    sum->items[sum->count++] = piece;
    return true;
}

static bool add_product(struct field *field, struct pieces *sum, const struct pieces *a,
                        const struct pieces *b)
{
    struct terms *terms = field->search->terms;
    bool good = true;
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; good && j < b->count; j++)
            good = add_piece(
                field, sum,
                (struct piece){ratio_multiply(field, a->items[i].factor, b->items[j].factor),
                               MUL(a->items[i].kernel, b->items[j].kernel)});
    return good;
}

static bool pieces_of_power(struct field *field, term base, long n, struct pieces *out)
{
    struct terms *terms = field->search->terms;
    struct pieces a;
    struct pieces rest;
    if (!pieces_of(field, base, &a))
        return false;
    if (a.count == 1)
        return add_piece(field, out,
                         (struct piece){ratio_power(field, a.items->factor, n),
                                        n < 0 ? DIV(terms->one, POW(a.items->kernel, NUMBER(-n)))
                                              : POW(a.items->kernel, NUMBER(n))});
    if (n <= 0)
        return add_piece(field, out, (struct piece){field->one, POW(base, NUMBER(n))});
    return pieces_of(field, POW(base, NUMBER(n - 1)), &rest) && add_product(field, out, &a, &rest);
}

bool pieces_of(struct field *field, term t, struct pieces *out)
{
    struct terms *terms = field->search->terms;
    struct piece whole = {field->one, terms->one};
    struct pieces a;
    struct pieces b = {0};
    long n = 0;
    out->count = 0;
    if (field->overflow)
        return false;
    if (ratio_read(field, t, &whole.factor))
        return add_piece(field, out, whole);
    switch (t->kind) {
    case TERM_NEG:
        return pieces_of(field, MUL(NUMBER(-1), t->arg[0]), out);
    case TERM_ADD:
    case TERM_SUB:
        return pieces_of(field, t->arg[0], out) &&
               pieces_of(field, NUMBER(t->kind == TERM_ADD ? 1 : -1), &a) &&
               pieces_of(field, t->arg[1], &b) && add_product(field, out, &a, &b);
    case TERM_MUL:
    case TERM_DIV:
        return pieces_of(field, t->arg[0], &a) &&
               pieces_of_power(field, t->arg[1], t->kind == TERM_MUL ? 1 : -1, &b) &&
               add_product(field, out, &a, &b);
    default:
        if (t->kind == TERM_POW && term_to_long(t->arg[1], &n) && labs(n) <= HIGHEST_DEGREE)
            return pieces_of_power(field, t->arg[0], n, out);
        if (t->kind == TERM_BINOMIAL && ratio_read(field, generic_form(field, t), &whole.factor) &&
            t->arg[1]->kind == TERM_NUMBER)
            return add_piece(field, out, whole);
        return add_piece(field, out, (struct piece){field->one, t});
    }
}

term piece_term(struct field *field, struct piece piece)
{
    struct terms *terms = field->search->terms;
    return ratio_is_zero(field, piece.factor) ? terms->zero
                                              : MUL(ratio_term(field, piece.factor), piece.kernel);
}

/* Weights, free of the index, with which the polynomials add up to the last of them. */
static bool solve(struct field *field, const struct ratio *columns, size_t count,
                  struct ratio *weights)
{
    long degree = -1;
    for (size_t j = 0; j <= count; j++)
        degree =
            degree < ratio_degree(field, columns[j]) ? ratio_degree(field, columns[j]) : degree;
    size_t height = (size_t)(degree + 1);
    size_t width = count + 1;
    struct ratio *table = ARENA_NEW(&field->arena, struct ratio, height * width);
    size_t *pivots = ARENA_NEW(&field->arena, size_t, height);
    for (size_t at = 0; at < height * width; at++)
        table[at] = ratio_coefficient(field, columns[at % width], degree - (long)(at / width));
    for (size_t j = 0; j < count; j++)
        weights[j] = field->zero;
    for (size_t i = 0; i < height && !field->overflow; i++) {
        struct ratio *row = table + i * width;
        size_t j = 0;
        while (j < width && ratio_is_zero(field, row[j]))
            j++;
        if ((pivots[i] = j) == count)
            return false;
        for (size_t other = 0; j < count && other < height; other++) {
            struct ratio *target = table + other * width;
            struct ratio scale = other == i ? field->zero : ratio_divide(field, target[j], row[j]);
            for (size_t l = j; l < width; l++)
                target[l] = ratio_subtract(field, target[l], ratio_multiply(field, scale, row[l]));
        }
    }
    for (size_t i = 0; i < height && !field->overflow; i++)
        if (pivots[i] < count)
            weights[pivots[i]] =
                ratio_divide(field, table[i * width + count], table[i * width + pivots[i]]);
    return !field->overflow;
}

static struct ratio common_denominator(struct field *field, struct ratio f,
                                       const struct ratio *others, size_t count)
{
    struct ratio common = ratio_of(field, f.below);
    for (size_t i = 0; i < count; i++)
        common = ratio_multiply(field, common,
                                ratio_of(field, ratio_multiply(field, others[i], common).below));
    return common;
}

bool linear_combination(struct field *field, struct piece f, const struct ratio *others,
                        size_t count, struct decomposition *out)
{
    struct ratio common = common_denominator(field, f.factor, others, count);
    struct ratio columns[MOST_SIMILAR + 1];
    for (size_t i = 0; i <= count; i++)
        columns[i] = ratio_multiply(field, i < count ? others[i] : f.factor, common);
    out->primitive = (struct piece){field->zero, f.kernel};
    return solve(field, columns, count, out->weights);
}

/* Of X in a X(k + 1) - b X(k), if that is to have the given degree. */
static long degree_bound(struct field *field, struct ratio a, struct ratio b, long degree)
{
    long top = ratio_degree(field, ratio_add(field, a, b));
    struct ratio gap = ratio_subtract(field, a, b);
    if (ratio_degree(field, gap) >= top)
        return degree - ratio_degree(field, gap);
    long special = 0;
    term root = ratio_term(field, ratio_divide(field, ratio_coefficient(field, gap, top - 1),
                                               ratio_coefficient(field, a, top)));
    bool cancels =
        term_to_long(root, &special) && -special > degree - top + 1 && -special <= HIGHEST_DEGREE;
    return cancels ? -special : degree - top + 1;
}

bool gosper(struct field *field, struct piece f, const struct ratio *others, size_t count,
            struct decomposition *out)
{
    struct terms *terms = field->search->terms;
    term k = field->unknowns[0];
    struct ratio step;
    if (!quotient_of(field, term_replace(terms, f.kernel, k, ADD(k, terms->one)), f.kernel, &step))
        return false;
    struct ratio common = common_denominator(field, f.factor, others, count);
    step = ratio_multiply(field, step, ratio_divide(field, common, ratio_shift(field, common, 1)));

    /* The step is a/b c(k + 1)/c(k), where no shift of b to the left has a factor of a. */
    struct ratio a = ratio_of(field, step.above);
    struct ratio b = ratio_of(field, step.below);
    struct ratio c = field->one;
    for (long h = 1; h <= LARGEST_DISPERSION; h++) {
        struct ratio g = ratio_gcd(field, a, ratio_shift(field, b, h));
        if (ratio_degree(field, g) <= 0)
            continue;
        a = ratio_divide(field, a, g);
        b = ratio_divide(field, b, ratio_shift(field, g, -h));
        for (long i = 1; i <= h; i++)
            c = ratio_multiply(field, c, ratio_shift(field, g, -i));
    }
    b = ratio_shift(field, b, -1);

    /* The primitive is b X/c times the kernel over the common denominator. */
    struct ratio scale = ratio_multiply(field, c, common);
    struct ratio sides[MOST_SIMILAR + 1];
    long degree = 0;
    for (size_t i = 0; i <= count; i++) {
        sides[i] = ratio_multiply(field, i < count ? others[i] : f.factor, scale);
        degree = degree < ratio_degree(field, sides[i]) ? ratio_degree(field, sides[i]) : degree;
    }
    degree = degree_bound(field, a, b, degree);
    if (degree > HIGHEST_DEGREE || field->overflow)
        return false;
    size_t unknowns = degree < 0 ? 0 : (size_t)degree + 1;
    struct ratio columns[MOST_COLUMNS];
    struct ratio weights[MOST_COLUMNS];
    for (size_t i = 0; i < unknowns; i++) {
        struct ratio power = ratio_power(field, ratio_index(field), (long)i);
        columns[i] = ratio_subtract(field, ratio_multiply(field, a, ratio_shift(field, power, 1)),
                                    ratio_multiply(field, b, power));
    }
    for (size_t i = 0; i <= count; i++)
        columns[unknowns + i] = sides[i];
    if (!solve(field, columns, unknowns + count, weights))
        return false;
    struct ratio x = field->zero;
    for (size_t i = unknowns; i-- > 0;)
        x = ratio_add(field, ratio_multiply(field, x, ratio_index(field)), weights[i]);
    for (size_t i = 0; i < count; i++)
        out->weights[i] = weights[unknowns + i];
    out->primitive =
        (struct piece){ratio_divide(field, ratio_multiply(field, b, x), scale), f.kernel};
    return !field->overflow;
}
