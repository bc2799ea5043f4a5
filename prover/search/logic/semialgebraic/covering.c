/* The unknowns get values in turn. A value that fails does so throughout an interval, on which the
 * polynomials to blame keep their signs. Once such intervals cover the line, their projection is to
 * blame for the value before. */
#include "search/logic/semialgebraic/covering.h"

#include "checker/exact/normal.h"

#include <math.h>

enum { SAMPLE_FUEL = 3, FIRST_BUDGET = 3000, BUDGET_GROWTH = 4, ORDERINGS = 4, MOST_TURNS = 40 };

struct irreducibles {
    const struct irreducible **items;
    size_t count;
};

/* Why there is no solution above a point. */
struct conflict {
    struct irreducibles polynomials;
    struct term_list conditions;
};

/* The roots met on a line cut it into cells. Root number i is cell 2i + 1. */
struct cut {
    const struct coordinate *at;
    size_t cell;
};

struct interval_end {
    const struct cut *cut; /* NULL if it is infinite */
    const struct irreducible *root_of;
};

/* Open, unless it is a single point. */
struct interval {
    struct interval_end lo, hi;
    struct conflict conflict;
};

struct line {
    size_t x;
    struct cut **cuts;
    struct interval *intervals;
    size_t cut_count, interval_count;
    struct table roots;
};

struct covering {
    struct ring *ring;
    struct term_list conditions;
    uint64_t *unknowns; /* of each condition */
    bool integers;
    size_t order[RING_UNKNOWNS], count;
    struct algebraic_point *point;
    uint64_t assigned;
};

static void add_polynomial(struct ring *ring, struct irreducibles *set, const struct irreducible *f)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i] == f)
            return;
    ARENA_PUSH(ring->arena, set->items, set->count, f);
}

static bool add_factors(struct ring *ring, struct irreducibles *set, const struct factorisation *p)
{
    for (size_t i = 0; p && i < p->count; i++)
        add_polynomial(ring, set, p->powers[i].base);
    return p;
}

/* Whether p is false whatever the later unknowns are. If so, the set gains the reasons. */
static bool fails(struct covering *c, term p, struct irreducibles *reasons)
{
    size_t before = reasons->count;
    if (p->kind == TERM_AND)
        return fails(c, p->arg[0], reasons) || fails(c, p->arg[1], reasons);
    if (p->kind == TERM_OR) {
        bool both = fails(c, p->arg[0], reasons) && fails(c, p->arg[1], reasons);
        reasons->count = both ? reasons->count : before;
        return both;
    }
    if (!term_is_comparison(p))
        return p->kind == TERM_FALSE;
    const struct factorisation *margin = margin_factors(c->ring, p);
    unsigned allowed = comparison_signs(p->kind);
    int sign = literal_sign(margin->constant);
    bool settled = true;
    for (size_t i = 0; i < margin->count; i++) {
        const struct irreducible *f = margin->powers[i].base;
        settled &= !(f->unknowns & ~c->assigned);
        int own = f->unknowns & ~c->assigned ? 1 : sign_at_point(c->point, f->p);
        if (!own && !(allowed & MAY_BE_ZERO))
            add_polynomial(c->ring, reasons, f);
        if (!own)
            return !(allowed & MAY_BE_ZERO);
        sign *= margin->powers[i].exponent % 2 ? own : 1;
    }
    return settled && !(allowed & (1U << (sign + 1))) && add_factors(c->ring, reasons, margin);
}

/* Among the conditions that have the latest unknown, or that have none. */
static bool find_failure(struct covering *c, uint64_t latest, struct conflict *conflict)
{
    for (size_t i = 0; i < c->conditions.count; i++)
        if ((!latest || (c->unknowns[i] & latest)) &&
            fails(c, c->conditions.items[i], &conflict->polynomials)) {
            list_add_conjuncts(c->ring->arena, &conflict->conditions, c->conditions.items[i]);
            return true;
        }
    return false;
}

static const struct cut *cut_at(struct ring *ring, struct line *line, const struct coordinate *at)
{
    size_t i = 0;
    int order = 1;
    while (i < line->cut_count && (order = coordinate_compare(at, line->cuts[i]->at)) > 0)
        i++;
    if (!order) {
        line->cuts[i]->at = at->rational ? at : line->cuts[i]->at;
        return line->cuts[i];
    }
    struct cut *cut = ARENA_NEW(ring->arena, struct cut, 1);
    *cut = (struct cut){at, 2 * i + 1};
    ARENA_PUSH(ring->arena, line->cuts, line->cut_count, cut);
    for (size_t j = line->cut_count - 1; j > i; j--) {
        line->cuts[j] = line->cuts[j - 1];
        line->cuts[j]->cell += 2;
    }
    return line->cuts[i] = cut;
}

static bool is_point(const struct interval *interval)
{
    return interval->lo.cut && interval->lo.cut == interval->hi.cut;
}

static size_t first_cell(const struct interval *interval)
{
    return interval->lo.cut ? interval->lo.cut->cell + !is_point(interval) : 0;
}

static size_t last_cell(const struct line *line, const struct interval *interval)
{
    return interval->hi.cut ? interval->hi.cut->cell - !is_point(interval) : 2 * line->cut_count;
}

/* The interval that holds the cell and reaches furthest, or NULL. */
static const struct interval *cover_of(const struct line *line, size_t cell)
{
    const struct interval *best = NULL;
    for (size_t i = 0; i < line->interval_count; i++) {
        const struct interval *interval = &line->intervals[i];
        if (first_cell(interval) <= cell && cell <= last_cell(line, interval) &&
            (!best || last_cell(line, interval) >= last_cell(line, best)))
            best = interval;
    }
    return best;
}

static const struct coordinate *sample_of(struct ring *ring, const struct line *line, size_t cell)
{
    if (cell % 2)
        return line->cuts[cell / 2]->at;
    const struct coordinate *lo = cell ? line->cuts[cell / 2 - 1]->at : NULL;
    const struct coordinate *hi = cell / 2 < line->cut_count ? line->cuts[cell / 2]->at : NULL;
    return rational_coordinate(ring, rational_between(ring, lo, hi));
}

/* From a cell that is not yet covered: an open one if possible, and else a rational point. */
static const struct coordinate *next_sample(struct ring *ring, const struct line *line)
{
    const struct coordinate *best = NULL;
    size_t least = SIZE_MAX;
    spend(ring->search, (double)(line->cut_count * line->interval_count) / 50);
    for (size_t cell = 0; cell <= 2 * line->cut_count; cell++) {
        if (cover_of(line, cell))
            continue;
        const struct coordinate *sample = sample_of(ring, line, cell);
        term q = sample->rational;
        size_t cost = !q         ? SIZE_MAX - 1
                      : cell % 2 ? SIZE_MAX - 2
                                 : 2 * mpz_sizeinbase(mpq_denref(q->number), 2) +
                                       2 * mpz_sizeinbase(mpq_numref(q->number), 2) +
                                       (literal_sign(q) < 0);
        best = cost < least ? sample : best;
        least = cost < least ? cost : least;
    }
    return best;
}

static struct coordinates roots_on(struct covering *c, struct line *line,
                                   const struct irreducible *f)
{
    const struct coordinates *known = table_get(&line->roots, f, 0).pointer;
    if (known)
        return *known;
    struct coordinates *roots = ARENA_NEW(c->ring->arena, struct coordinates, 1);
    *roots = roots_above(c->point, f->p, line->x);
    table_put(&line->roots, f, 0, (union table_value){.pointer = roots});
    return *roots;
}

/* The interval around the sample in which the conflict's polynomials have no root. */
static void exclude(struct covering *c, struct line *line, const struct coordinate *sample,
                    struct conflict conflict)
{
    const struct coordinate *nearest[2] = {0};
    struct interval interval = {.conflict = conflict};
    struct interval_end *ends[] = {&interval.lo, &interval.hi};
    for (size_t i = 0; i < conflict.polynomials.count; i++) {
        const struct irreducible *f = conflict.polynomials.items[i];
        if (!(f->unknowns & unknown_bit(line->x)))
            continue;
        struct coordinates roots = roots_on(c, line, f);
        for (size_t j = 0; j < 2 * roots.count; j++) {
            const struct coordinate *root = roots.items[j / 2];
            size_t side = j % 2;
            int outward = side ? 1 : -1;
            if (outward * coordinate_compare(root, sample) >= 0 &&
                (!nearest[side] || outward * coordinate_compare(root, nearest[side]) < 0)) {
                nearest[side] = root;
                ends[side]->root_of = f;
            }
        }
    }
    for (size_t side = 0; side < 2; side++)
        ends[side]->cut = nearest[side] ? cut_at(c->ring, line, nearest[side]) : NULL;
    ARENA_PUSH(c->ring->arena, line->intervals, line->interval_count, interval);
}

static void exclude_fractions(struct ring *ring, struct line *line, const struct coordinate *sample)
{
    struct terms *terms = ring->search->terms;
    struct interval gap = {0};
    term below = coordinate_floor(terms, sample);
    gap.lo.cut = cut_at(ring, line, rational_coordinate(ring, below));
    gap.hi.cut = cut_at(ring, line, rational_coordinate(ring, ADD(below, terms->one)));
    ARENA_PUSH(ring->arena, line->intervals, line->interval_count, gap);
}

static bool add_resultant(struct ring *ring, struct irreducibles *set, const struct irreducible *f,
                          const struct irreducible *g, size_t x)
{
    return !f || !g || f == g || add_factors(ring, set, resultant_factors(ring, f, g, x));
}

/* What keeps the roots of f apart and finite near the point. */
static bool add_delineation(struct covering *c, struct irreducibles *set,
                            const struct irreducible *f, size_t x)
{
    struct ring *ring = c->ring;
    long degree = poly_degree(ring, f->p, x);
    if (degree > 1 && !add_factors(ring, set, resultant_factors(ring, f, f, x)))
        return false;
    for (int sign = 0; !sign && degree >= 0; degree--) {
        poly coefficient = poly_coefficient(ring, f->p, x, degree);
        if (!add_factors(ring, set, poly_factor(ring, coefficient)))
            return false;
        sign = sign_at_point(c->point, coefficient);
    }
    return true;
}

static bool project_interval(struct covering *c, const struct interval *interval, size_t x,
                             struct irreducibles *set)
{
    struct irreducibles own = interval->conflict.polynomials;
    bool good = true;
    for (size_t i = 0; good && i < own.count; i++) {
        const struct irreducible *f = own.items[i];
        if (!(f->unknowns & unknown_bit(x))) {
            add_polynomial(c->ring, set, f);
            continue;
        }
        bool matters =
            f->unknowns != unknown_bit(x) && (!is_point(interval) || f == interval->lo.root_of);
        good = (!matters || add_delineation(c, set, f, x)) &&
               add_resultant(c->ring, set, f, interval->lo.root_of, x) &&
               add_resultant(c->ring, set, f, interval->hi.root_of, x);
    }
    return good;
}

/* The line is covered. Finds the polynomials whose signs keep it so; false if that is too costly.
 */
static bool project(struct covering *c, const struct line *line, struct conflict *conflict)
{
    const struct interval *previous = NULL;
    for (size_t cell = 0; cell <= 2 * line->cut_count; cell = last_cell(line, previous) + 1) {
        const struct interval *interval = cover_of(line, cell);
        for (size_t i = 0; i < interval->conflict.conditions.count; i++)
            list_add_conjuncts(c->ring->arena, &conflict->conditions,
                               interval->conflict.conditions.items[i]);
        if (c->point->count &&
            (!project_interval(c, interval, line->x, &conflict->polynomials) ||
             (previous && !add_resultant(c->ring, &conflict->polynomials, previous->hi.root_of,
                                         interval->lo.root_of, line->x))))
            return false;
        previous = interval;
    }
    return true;
}

static enum satisfiability extend(struct covering *c, struct conflict *conflict)
{
    struct ring *ring = c->ring;
    struct algebraic_point *point = c->point;
    if (point->count == c->count)
        return SATISFIABLE;
    size_t x = c->order[point->count];
    struct line line = {x, .roots = {.arena = ring->arena}};
    for (const struct coordinate *sample; (sample = next_sample(ring, &line));) {
        if (!spend(ring->search, SAMPLE_FUEL))
            return SATISFIABILITY_UNKNOWN;
        if (c->integers && ring->unknowns.items[x]->integer &&
            !(sample->rational && sample->rational->integer)) {
            exclude_fractions(ring, &line, sample);
            continue;
        }
        point->order[point->count++] = x;
        point->values[x] = sample;
        c->assigned ^= unknown_bit(x);
        struct conflict above = {0};
        enum satisfiability kind =
            find_failure(c, unknown_bit(x), &above) ? UNSATISFIABLE : extend(c, &above);
        if (kind != UNSATISFIABLE)
            return kind;
        point->count--;
        point->values[x] = NULL;
        c->assigned ^= unknown_bit(x);
        exclude(c, &line, sample, above);
    }
    return project(c, &line, conflict) && spend(ring->search, 0) ? UNSATISFIABLE
                                                                 : SATISFIABILITY_UNKNOWN;
}

/* False if some polynomial is too large. */
static bool gather_factors(struct ring *ring, term p, struct irreducibles *set)
{
    if (term_is_comparison(p))
        return add_factors(ring, set, margin_factors(ring, p));
    return !p->arity || (spend(ring->search, 1) && gather_factors(ring, p->arg[0], set) &&
                         gather_factors(ring, p->arg[1], set));
}

static uint64_t condition_unknowns(struct ring *ring, term p)
{
    struct irreducibles factors = {0};
    gather_factors(ring, p, &factors);
    uint64_t unknowns = 0;
    for (size_t i = 0; i < factors.count; i++)
        unknowns |= factors.items[i]->unknowns;
    return unknowns;
}

/* Integers go first. Unknowns of low degree go last, where they are the first to be projected. */
static void choose_order(struct covering *c, struct irreducibles factors, unsigned ordering)
{
    struct ring *ring = c->ring;
    double weights[RING_UNKNOWNS] = {0};
    for (size_t x = 0; x < ring->unknowns.count; x++) {
        long highest = 0;
        double mentions = 0;
        for (size_t i = 0; i < factors.count; i++) {
            const struct irreducible *f = factors.items[i];
            if (!(f->unknowns & unknown_bit(x)))
                continue;
            bool alone = f->unknowns == unknown_bit(x);
            long degree = alone ? 1 : poly_degree(ring, f->p, x);
            highest = degree > highest ? degree : highest;
            mentions += !alone;
        }
        if (!highest)
            continue;
        weights[x] = ordering == 0   ? (double)highest + mentions / 1024
                     : ordering == 1 ? mentions - (double)highest / 1024
                                     : (double)(hash_mix(hash_mix(ordering, 1), x) % 1024);
        weights[x] += c->integers && ring->unknowns.items[x]->integer ? 1e6 : 0;
        size_t at = c->count++;
        for (; at && weights[c->order[at - 1]] < weights[x]; at--)
            c->order[at] = c->order[at - 1];
        c->order[at] = x;
    }
}

/* Small conditions are the first to be blamed. */
static struct term_list by_size(struct arena *arena, struct term_list conditions)
{
    struct term_list sorted = list_copy(arena, conditions);
    for (size_t i = 1; i < sorted.count; i++) {
        size_t at = i;
        for (; at && sorted.items[at - 1]->size > conditions.items[i]->size; at--)
            sorted.items[at] = sorted.items[at - 1];
        sorted.items[at] = conditions.items[i];
    }
    return sorted;
}

static struct covering_answer solve_in_order(struct covering c, struct irreducibles factors,
                                             unsigned ordering)
{
    c.point = ARENA_NEW(c.ring->arena, struct algebraic_point, 1);
    c.point->ring = c.ring;
    choose_order(&c, factors, ordering);
    struct conflict conflict = {0};
    enum satisfiability kind =
        find_failure(&c, 0, &conflict) ? UNSATISFIABLE : extend(&c, &conflict);
    return (struct covering_answer){kind, c.point, conflict.conditions};
}

/* The work varies greatly with the order of the unknowns. So several orders take turns, with
 * growing budgets, and the one that ends goes first the next time. */
struct covering_answer covering_solve(struct ring *ring, struct term_list conditions, bool integers)
{
    struct search *search = ring->search;
    struct covering c = {ring, by_size(ring->arena, conditions),
                         ARENA_NEW(ring->arena, uint64_t, conditions.count), .integers = integers};
    struct irreducibles factors = {0};
    for (size_t i = 0; i < conditions.count; i++) {
        if (!gather_factors(ring, c.conditions.items[i], &factors))
            return (struct covering_answer){0};
        c.unknowns[i] = condition_unknowns(ring, c.conditions.items[i]);
    }
    struct covering_answer answer = {0};
    enum shortage shortage = search->shortage;
    double budget = FIRST_BUDGET;
    for (unsigned turn = 0; !answer.kind && turn < MOST_TURNS && spend(search, SAMPLE_FUEL);
         turn++) {
        unsigned ordering = turn % ORDERINGS == 0   ? ring->ordering
                            : turn % ORDERINGS == 1 ? !ring->ordering
                                                    : ring->ordering + turn;
        double reserve = fmax(search->fuel - budget, 0);
        search->fuel -= reserve;
        answer = solve_in_order(c, factors, ordering);
        search->fuel += reserve;
        ring->ordering = answer.kind ? ordering : ring->ordering;
        budget *= turn % ORDERINGS == ORDERINGS - 1 ? BUDGET_GROWTH : 1;
    }
    search->shortage = answer.kind ? shortage : search->shortage;
    return answer;
}
