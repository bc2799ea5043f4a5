/* A sum of squares is a semidefinite Gram matrix. One is found in floating point, and rounded
 * within the exact linear equations. If all of them are singular, as where the polynomial has a
 * zero, the basis first shrinks to the range of the one that was found. */
#include "search/reduction/gram.h"

#include "search/engine/numbers.h"
#include "search/reduction/semidefinite.h"

#include <flint/fmpq_mat.h>
#include <math.h>

enum { MOST_UNKNOWN_ENTRIES = 2500, MOST_EQUATIONS = 350, MOST_SHRINKINGS = 4 };
enum { PRODUCT_FUEL = 3, CELLS_PER_FUEL = 10, FINEST_BITS = 36, LARGEST_DENOMINATOR = 2000 };

struct ring_element {
    multivariate value;
    const struct quotient_ring *ring;
};

static void release_element(void *resource)
{
    struct ring_element *element = resource;
    fmpq_mpoly_clear(&element->value, element->ring->context);
}

static void release_context(void *context)
{
    fmpq_mpoly_ctx_clear(context);
}

void ring_init(struct quotient_ring *ring, struct arena *arena, size_t unknowns)
{
    *ring = (struct quotient_ring){.arena = arena};
    fmpq_mpoly_ctx_init(ring->context, (slong)unknowns, ORD_DEGLEX);
    arena_defer(arena, release_context, ring->context);
}

multivariate *ring_zero(struct quotient_ring *ring)
{
    struct ring_element *element = ARENA_NEW(ring->arena, struct ring_element, 1);
    element->ring = ring;
    fmpq_mpoly_init(&element->value, ring->context);
    arena_defer(ring->arena, release_element, element);
    return &element->value;
}

multivariate *ring_product(struct quotient_ring *ring, const multivariate *a, const multivariate *b)
{
    multivariate *product = ring_zero(ring);
    fmpq_mpoly_mul(product, a, b, ring->context);
    return product;
}

void ring_relate(struct quotient_ring *ring, multivariate *relation)
{
    size_t count = ring->relation_count;
    ARENA_PUSH(ring->arena, ring->quotients, count, ring_zero(ring));
    ARENA_PUSH(ring->arena, ring->relations, ring->relation_count, relation);
}

void ring_reduce(struct quotient_ring *ring, multivariate *p)
{
    if (!ring->relation_count)
        return;
    multivariate *rest = ring_zero(ring);
    fmpq_mpoly_divrem_ideal(ring->quotients, rest, p, ring->relations, (slong)ring->relation_count,
                            ring->context);
    fmpq_mpoly_swap(p, rest, ring->context);
}

/* An unknown entry of a Gram matrix, and the polynomial that it multiplies. */
struct column {
    struct matrix_entry entry;
    const multivariate *product;
    size_t *rows; /* of the product's terms */
};

/* The equations that match the coefficients of each monomial. */
struct system {
    struct search *search;
    struct quotient_ring *ring;
    struct weighted_squares *parts;
    size_t part_count;
    struct column target, *columns;
    size_t column_count, row_count;
    struct table row_of;
    fmpq_mat_struct *echelon; /* the target is its last column */
    slong rank;
    double scale; /* of the target */
};

static void release_matrix(void *matrix)
{
    fmpq_mat_clear(matrix);
}

static fmpq_mat_struct *new_matrix(struct arena *arena, size_t rows, size_t columns)
{
    fmpq_mat_struct *matrix = ARENA_NEW(arena, fmpq_mat_struct, 1);
    fmpq_mat_init(matrix, (slong)rows, (slong)columns);
    arena_defer(arena, release_matrix, matrix);
    return matrix;
}

static fmpq *cell(const fmpq_mat_struct *matrix, size_t row, size_t column)
{
    return fmpq_mat_entry(matrix, (slong)row, (slong)column);
}

static size_t length_of(const struct column *column)
{
    return (size_t)column->product->zpoly->length;
}

static struct column column_for(struct system *s, struct matrix_entry entry, multivariate *product)
{
    ring_reduce(s->ring, product);
    struct column column = {entry, product, NULL};
    size_t unknowns = (size_t)fmpq_mpoly_ctx_nvars(s->ring->context);
    ulong *exponents = ARENA_NEW(s->ring->arena, ulong, unknowns);
    column.rows = ARENA_NEW(s->ring->arena, size_t, length_of(&column));
    for (size_t i = 0; i < length_of(&column); i++) {
        fmpq_mpoly_get_term_exp_ui(exponents, product, (slong)i, s->ring->context);
        uint64_t key = 1;
        for (size_t j = 0; j < unknowns; j++)
            key = hash_mix(key, exponents[j]);
        const size_t *known = table_get(&s->row_of, s, key).pointer;
        column.rows[i] = known ? *known : s->row_count++;
        table_put(&s->row_of, s, key, (union table_value){.pointer = &column.rows[i]});
    }
    return column;
}

static bool list_columns(struct system *s, const multivariate *p)
{
    struct quotient_ring *ring = s->ring;
    s->row_of = (struct table){.arena = ring->arena};
    s->columns = NULL;
    s->column_count = s->row_count = 0;
    multivariate *target = ring_zero(ring);
    fmpq_mpoly_set(target, p, ring->context);
    s->target = column_for(s, (struct matrix_entry){0}, target);
    for (size_t block = 0; block < s->part_count; block++) {
        const struct weighted_squares *part = &s->parts[block];
        for (size_t j = 0; j < part->count; j++) {
            const multivariate *weighted = ring_product(ring, part->weight, part->basis[j]);
            if (!spend(s->search, PRODUCT_FUEL * (double)(j + 1)))
                return false;
            for (size_t i = 0; i <= j; i++)
                ARENA_PUSH(ring->arena, s->columns, s->column_count,
                           column_for(s, (struct matrix_entry){block, i, j, i == j ? 1 : 2},
                                      ring_product(ring, weighted, part->basis[i])));
        }
    }
    return true;
}

static bool is_dropped(const struct system *s, struct matrix_entry entry)
{
    multivariate *const *basis = s->parts[entry.block].basis;
    return !basis[entry.row] || !basis[entry.column];
}

/* A monomial that only diagonal entries produce, all with one sign, and that the target lacks,
 * makes those entries zero. This leaves half of the Newton polytope, or less. */
static bool drop_forced_zeros(struct system *s)
{
    unsigned *signs = ARENA_NEW(s->ring->arena, unsigned, s->row_count);
    for (size_t i = 0; i < length_of(&s->target); i++)
        signs[s->target.rows[i]] = ANY_SIGN;
    for (const struct column *c = s->columns; c < s->columns + s->column_count; c++)
        for (size_t i = 0; i < length_of(c) && !is_dropped(s, c->entry); i++) {
            int sign = fmpz_sgn(c->product->zpoly->coeffs + i) * fmpq_sgn(c->product->content);
            signs[c->rows[i]] |= c->entry.row != c->entry.column ? ANY_SIGN
                                 : sign > 0                      ? MAY_BE_POSITIVE
                                                                 : MAY_BE_NEGATIVE;
        }
    bool dropped = false;
    for (const struct column *c = s->columns; c < s->columns + s->column_count; c++)
        for (size_t i = 0; i < length_of(c) && !is_dropped(s, c->entry); i++)
            if (signs[c->rows[i]] == MAY_BE_POSITIVE || signs[c->rows[i]] == MAY_BE_NEGATIVE)
                s->parts[c->entry.block].basis[c->entry.row] = NULL, dropped = true;
    return dropped;
}

static void close_ranks(struct weighted_squares *part)
{
    size_t kept = 0;
    for (size_t i = 0; i < part->count; i++)
        if (part->basis[i])
            part->basis[kept++] = part->basis[i];
    part->count = kept;
}

static size_t pivot_of(const struct system *s, size_t row)
{
    size_t column = row;
    while (fmpq_is_zero(cell(s->echelon, row, column)))
        column++;
    return column;
}

/* False if the equations have no solution, or are too many. */
static bool set_up_system(struct system *s, const multivariate *p)
{
    if (!list_columns(s, p))
        return false;
    bool shrunk = false;
    while (drop_forced_zeros(s))
        shrunk = true;
    for (size_t block = 0; block < s->part_count; block++)
        close_ranks(&s->parts[block]);
    if ((shrunk && !list_columns(s, p)) || s->column_count > MOST_UNKNOWN_ENTRIES ||
        s->row_count > MOST_EQUATIONS ||
        !spend(s->search, (double)(s->row_count * s->column_count) / CELLS_PER_FUEL))
        return false;
    s->echelon = new_matrix(s->ring->arena, s->row_count, s->column_count + 1);
    for (size_t j = 0; j <= s->column_count; j++) {
        const struct column *c = j < s->column_count ? &s->columns[j] : &s->target;
        for (size_t i = 0; i < length_of(c); i++) {
            fmpq *value = cell(s->echelon, c->rows[i], j);
            fmpq_mpoly_get_term_coeff_fmpq(value, c->product, (slong)i, s->ring->context);
            fmpq_mul_2exp(value, value, c->entry.row != c->entry.column);
        }
    }
    s->rank = fmpq_mat_rref(s->echelon, s->echelon);
    return !s->rank || pivot_of(s, (size_t)s->rank - 1) < s->column_count;
}

static const double *solve_roughly(struct system *s)
{
    struct arena *arena = s->ring->arena;
    size_t count = (size_t)s->rank;
    size_t *orders = ARENA_NEW(arena, size_t, s->part_count);
    for (size_t block = 0; block < s->part_count; block++)
        orders[block] = s->parts[block].count;
    struct matrix_equation *equations = ARENA_NEW(arena, struct matrix_equation, count);
    s->scale = 0x1p-200;
    for (size_t i = 0; i < count; i++) {
        struct matrix_equation *q = &equations[i];
        double largest = 0;
        for (size_t j = 0; j < s->column_count; j++) {
            if (fmpq_is_zero(cell(s->echelon, i, j)))
                continue;
            struct matrix_entry entry = s->columns[j].entry;
            entry.value = fmpq_get_d(cell(s->echelon, i, j));
            largest = fmax(largest, fabs(entry.value));
            ARENA_PUSH(arena, q->entries, q->count, entry);
        }
        for (size_t j = 0; j < q->count; j++)
            q->entries[j].value /= largest;
        q->total = fmpq_get_d(cell(s->echelon, i, s->column_count)) / largest;
        s->scale = fmax(s->scale, exp2(logb(q->total)));
    }
    for (size_t i = 0; i < count; i++)
        equations[i].total /= s->scale;
    return isfinite(s->scale) ? semidefinite_solve(s->search, arena,
                                                   &(struct semidefinite_program){
                                                       orders, s->part_count, equations, count})
                              : NULL;
}

/* Leaves D on the diagonal and L above it, where the matrix is L' D L; false unless D >= 0. */
static bool decompose(fmpq_mat_struct *gram)
{
    size_t n = (size_t)gram->r;
    for (size_t k = 0; k < n; k++) {
        int sign = fmpq_sgn(cell(gram, k, k));
        if (sign < 0)
            return false;
        for (size_t i = k + 1; i < n; i++) {
            if (fmpq_is_zero(cell(gram, k, i)))
                continue;
            if (!sign)
                return false;
            fmpq_div(cell(gram, i, k), cell(gram, k, i), cell(gram, k, k));
            for (size_t j = i; j < n; j++)
                fmpq_submul(cell(gram, i, j), cell(gram, i, k), cell(gram, k, j));
            fmpq_set(cell(gram, k, i), cell(gram, i, k));
        }
    }
    return true;
}

/* `first` plus the sum of the row's entries from `from` on, each times its member of the basis. */
static multivariate *combination(struct quotient_ring *ring, const multivariate *first,
                                 multivariate *const *basis, const fmpq_mat_struct *matrix,
                                 size_t row, size_t from)
{
    multivariate *sum = ring_zero(ring);
    multivariate *summand = ring_zero(ring);
    fmpq_mpoly_set(sum, first, ring->context);
    for (size_t j = from; j < (size_t)matrix->c; j++) {
        fmpq_mpoly_scalar_mul_fmpq(summand, basis[j], cell(matrix, row, j), ring->context);
        fmpq_mpoly_add(sum, sum, summand, ring->context);
    }
    return sum;
}

static void take_squares(struct system *s, struct weighted_squares *part,
                         const fmpq_mat_struct *decomposed)
{
    struct terms *terms = s->search->terms;
    part->coefficients = ARENA_NEW(s->ring->arena, term, part->count);
    for (size_t i = 0; i < part->count; i++) {
        fmpq_get_mpq(terms->scratch, cell(decomposed, i, i));
        part->coefficients[i] = term_number(terms, terms->scratch);
        part->basis[i] = combination(s->ring, part->basis[i], part->basis, decomposed, i, i + 1);
    }
}

/* Rounds the free entries to so many bits, and solves for the others. */
static bool round_solution(struct system *s, const double *rough, int bits)
{
    struct arena *arena = s->ring->arena;
    fmpq_mat_struct **grams = ARENA_NEW(arena, fmpq_mat_struct *, s->part_count);
    size_t *starts = ARENA_NEW(arena, size_t, s->part_count + 1);
    for (size_t block = 0; block < s->part_count; block++) {
        size_t n = s->parts[block].count;
        grams[block] = new_matrix(arena, n, n);
        starts[block + 1] = starts[block] + n * n;
    }
    fmpq **values = ARENA_NEW(arena, fmpq *, s->column_count);
    for (size_t j = 0; j < s->column_count; j++) {
        struct matrix_entry e = s->columns[j].entry;
        double value = rough[starts[e.block] + e.row * s->parts[e.block].count + e.column];
        value = s->scale * ldexp(round(ldexp(value, bits)), -bits);
        if (!isfinite(value))
            return false;
        values[j] = cell(grams[e.block], e.row, e.column);
        fmpq_set_mpq(values[j], exact_double(s->search->terms, value)->number);
    }
    for (size_t i = 0; i < (size_t)s->rank; i++) {
        size_t pivot = pivot_of(s, i);
        fmpq_set(values[pivot], cell(s->echelon, i, s->column_count));
        for (size_t j = pivot + 1; j < s->column_count; j++)
            if (!fmpq_is_zero(cell(s->echelon, i, j)))
                fmpq_submul(values[pivot], cell(s->echelon, i, j), values[j]);
    }
    for (size_t block = 0; block < s->part_count; block++)
        if (!spend(s->search, pow((double)s->parts[block].count, 3) / 10) ||
            !decompose(grams[block]))
            return false;
    for (size_t block = 0; block < s->part_count; block++)
        take_squares(s, &s->parts[block], grams[block]);
    return true;
}

/* Gauss-Jordan elimination on the largest diagonal entries above the threshold. The rows that it
 * marks span the range of the matrix. */
static size_t mark_range(double *a, size_t n, double threshold, bool *marked)
{
    for (size_t rank = 0;; rank++) {
        size_t k = n;
        for (size_t i = 0; i < n; i++)
            if (!marked[i] && a[i * n + i] > (k < n ? a[k * n + k] * 1.001 : threshold))
                k = i;
        if (k == n)
            return rank;
        marked[k] = true;
        double pivot = a[k * n + k];
        for (size_t j = 0; j < n; j++)
            a[k * n + j] /= pivot;
        for (size_t i = 0; i < n; i++) {
            double factor = i == k ? 0 : a[i * n + k];
            for (size_t j = 0; j < n; j++)
                a[i * n + j] -= factor * a[k * n + j];
        }
    }
}

/* False unless the range seems to have a basis of simple fractions. */
static bool shrink_to_range(struct system *s, struct weighted_squares *part, const double *gram,
                            double threshold)
{
    struct arena *arena = s->ring->arena;
    size_t n = part->count;
    double *a = ARENA_NEW(arena, double, n *n);
    bool *marked = ARENA_NEW(arena, bool, n);
    for (size_t i = 0; i < n * n; i++)
        a[i] = gram[i];
    multivariate **basis = ARENA_NEW(arena, multivariate *, n);
    fmpq_mat_struct *range = new_matrix(arena, n, n);
    size_t rank = mark_range(a, n, threshold, marked);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n && marked[i] && rank < n; j++) {
            if (!(fabs(a[i * n + j]) < LARGEST_DENOMINATOR))
                return false;
            term entry = simplest_fraction(s->search->terms, a[i * n + j], sqrt(threshold) / 4);
            if (mpz_cmp_ui(mpq_denref(entry->number), LARGEST_DENOMINATOR) > 0)
                return false;
            fmpq_set_mpq(cell(range, i, j),
                         i == j ? s->search->terms->zero->number : entry->number);
        }
        basis[i] =
            marked[i] ? combination(s->ring, part->basis[i], part->basis, range, i, 0) : NULL;
    }
    part->basis = basis;
    close_ranks(part);
    return true;
}

static bool solve_exactly(struct system s, const multivariate *p, unsigned shrinkings)
{
    static const double thresholds[] = {1e-5, 1e-8, 1e-3};
    const double *rough = set_up_system(&s, p) ? solve_roughly(&s) : NULL;
    for (int bits = 3; rough && bits <= FINEST_BITS; bits += 1 + bits / 2)
        if (round_solution(&s, rough, bits))
            return true;
    struct weighted_squares *parts = s.parts;
    s.parts = ARENA_NEW(s.ring->arena, struct weighted_squares, s.part_count);
    for (size_t i = 0; rough && shrinkings && i < sizeof thresholds / sizeof *thresholds; i++) {
        bool simple = true;
        bool smaller = false;
        const double *gram = rough;
        for (size_t block = 0; block < s.part_count && simple; block++) {
            s.parts[block] = parts[block];
            simple = shrink_to_range(&s, &s.parts[block], gram, thresholds[i]);
            smaller |= s.parts[block].count < parts[block].count;
            gram += parts[block].count * parts[block].count;
        }
        if (!simple || !smaller || !solve_exactly(s, p, shrinkings - 1))
            continue;
        for (size_t block = 0; block < s.part_count; block++)
            parts[block] = s.parts[block];
        return true;
    }
    return false;
}

bool find_squares(struct search *search, struct quotient_ring *ring, const multivariate *p,
                  struct weighted_squares *parts, size_t count)
{
    return solve_exactly((struct system){search, ring, parts, count, .scale = 1}, p,
                         MOST_SHRINKINGS);
}
