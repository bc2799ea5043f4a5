/* Infinite and singular ends. Each is brought to infinity or to zero from above, and the part next
 * to it is compared with a power of the variable. */
#include "search/integrals/bounds.h"

#include "checker/exact/normal.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"
#include "search/sequences/script.h"

#include <math.h>

enum {
    SAMPLES_PER_OCTAVE = 3,
    FAR_SAMPLES = 40,
    MOST_ENVELOPES = 3,
    FARTHEST_OCTAVE = 400,
    MACLAURIN_ORDER = 3,
    FARTHEST_OCTAVE_OF_SUM = 16
};

/* |f| <= size * x^-power, beyond 2^octave towards the end. */
struct envelope {
    double power, size; /* the size as its binary logarithm */
    int octave;
};

struct tail {
    struct search *search;
    struct region *region;
    term head, x, f;
    int direction; /* 1 towards infinity, -1 towards zero */
    double sizes[(FARTHEST_OCTAVE + FAR_SAMPLES + 1) *
                 SAMPLES_PER_OCTAVE]; /* log2 |f|; 0 if not yet sampled */
    struct machine *machines[2]; /* the second is for values that the first loses to cancellation */
    struct program programs[2];
    slot input, value;
};

static void prepare_sampling(struct tail *tail)
{
    struct tape *tape = tape_create(tail->search->terms, tail->region->arena);
    struct scene *scene = scene_create(tape, region_scene(tail->region, tape), tail->x);
    scene_narrow(scene, tail->x, tail->input = tape_input(tape));
    tail->value = scene_value(scene, tail->f);
    for (size_t i = 0; i < 2; i++) {
        tail->machines[i] = machine_create(tape, tail->region->arena, NULL,
                                           i ? 2 * FARTHEST_OCTAVE : BASE_PRECISION);
        machine_require(tail->machines[i], &tail->programs[i], tail->value);
    }
}

/* About log2 |f| at a sample. */
static double size_at(struct tail *tail, int sample)
{
    if (tail->sizes[sample] != 0)
        return tail->sizes[sample];
    double x = exp2(tail->direction * (double)sample / SAMPLES_PER_OCTAVE);
    x = tail->x->integer ? ceil(x) : x;
    mpfi_t value;
    mpfr_t size;
    mpfi_init2(value, BASE_PRECISION);
    mpfr_init2(size, BASE_PRECISION);
    for (size_t i = 0; i < 2 && (!i || mpfi_has_zero(value)); i++) {
        machine_fill(tail->machines[i], tail->input, x, x);
        machine_run(tail->machines[i], &tail->programs[i]);
        arith_mpfi.read_lane(tail->machines[i]->registers, tail->value, 0, value);
    }
    mpfi_mag(size, value);
    long exponent = 0;
    double digits = mpfr_get_d_2exp(&exponent, size, MPFR_RNDU);
    tail->sizes[sample] = mpfr_zero_p(size)     ? -1e9
                          : mpfr_number_p(size) ? (double)exponent + log2(digits) + 1e-9
                                                : NAN;
    mpfi_clear(value);
    mpfr_clear(size);
    spend(tail->search, (double)tail->programs->count);
    return tail->sizes[sample];
}

/* Whether the envelope from this octave on seems to hold and to leave less than 2^allowed. */
static bool fit_envelope(struct tail *tail, struct envelope *e, double allowed)
{
    enum { NEAR_SAMPLES = 4 * SAMPLES_PER_OCTAVE };
    int first = e->octave * SAMPLES_PER_OCTAVE;
    double near = -HUGE_VAL;
    for (int k = 0; k < FAR_SAMPLES * SAMPLES_PER_OCTAVE; k += k < NEAR_SAMPLES ? 1 : k / 2) {
        double size = size_at(tail, first + k) +
                      e->power * tail->direction * (first + k) / SAMPLES_PER_OCTAVE;
        if (k >= NEAR_SAMPLES && size > near + 0.1)
            return false;
        near = fmax(near, size);
        e->size = ceil(near) + 3;
        double left =
            e->size + (1 - e->power) * tail->direction * e->octave - log2(fabs(1 - e->power));
        if (!(left <= allowed))
            return false;
    }
    e->size = floor(e->size + (allowed - (e->size + (1 - e->power) * tail->direction * e->octave -
                                          log2(fabs(1 - e->power)))));
    return true;
}

/* Left to itself, search would bound the sum of an envelope by a further envelope. */
static void bound_sums_of_powers(struct search *search, struct goal goal, term radius)
{
    struct terms *terms = search->terms;
    struct term_list sums = outer_heads(search, goal.claim);
    for (size_t i = 0; i < sums.count; i++) {
        if (known_bounds(search, goal.region, sums.items[i]).lo)
            continue;
        struct region *bare = region_create(terms, goal.region->arena);
        struct proved_bounds bounds =
            bound_by_maclaurin(search, bare, sums.items[i], DIV(radius, NUMBER(8)));
        if (bounds.lo)
            remember_bounds(search, bare, sums.items[i], bounds);
    }
}

/* The logarithm of a product's factor is small since the factor is near 1, which is easier to show.
 * `power` is the part of the envelope h that varies. */
static struct result prove_small_logarithm(struct search *search, struct goal goal, term factor,
                                           term h, term power)
{
    struct terms *terms = search->terms;
    term half = DIV(h, NUMBER(2));
    struct script script = script_for(search, goal);
    if (!script_guess(&script, term_between(terms, 0, terms->zero, h, terms->one)) ||
        !script_guess(&script,
                      term_between(terms, 0, SUB(terms->one, half), factor, ADD(terms->one, half))))
        return NOT_APPLICABLE;
    for (unsigned i = 0; i < 2; i++)
        if (!script_step(&script, guess, RULE_GENERALISE,
                         TERMS(i ? power : factor,
                               fresh_variable(search, script.goal.region, "value", false))))
            return NOT_APPLICABLE;
    return script_finish(&script, guess);
}

/* Bounds the part beyond the envelope's start, and gives the point at which to split. */
static term bound_by_envelope(struct tail *tail, struct envelope e, term tolerance)
{
    struct search *search = tail->search;
    struct terms *terms = search->terms;
    bool sum = tail->head->kind == TERM_SUM;
    term edge = POW(NUMBER(2), NUMBER(tail->direction * e.octave));
    term range = tail->head->arg[0];
    term ends[] = {tail->direction > 0 ? (sum ? ADD(edge, terms->one) : edge) : range->arg[0],
                   tail->direction > 0 ? range->arg[1] : edge, range->arg[2]};
    term part = term_unary(
        terms, tail->head->kind,
        term_range(terms, range->name, range->flags & RANGE_INTEGER, ends[0], ends[1], ends[2]));
    term power = POW(tail->x, exact_double(terms, -e.power));
    term h = MUL(POW(NUMBER(2), exact_double(terms, e.size)), power);
    term radius = DIV(tolerance, NUMBER(2));
    struct proved_bounds bounds = {NEG(radius), radius, NULL};
    struct goal goal = {tail->region, term_between(terms, 0, bounds.lo, part, bounds.hi)};
    struct draft draft = draft_step(search, goal, RULE_COMPARE, TERMS(tail->x, NEG(h), h));
    search->context.guesses_left++;
    while (draft_is_open(&draft)) {
        struct goal premise = draft.premises[draft.done];
        if (sum && draft.done + 2 >= draft.proof->premise_count)
            bound_sums_of_powers(search, premise, radius);
        struct result result =
            CALLS(tail->f, LOG) && term_contains(premise.claim, tail->f)
                ? prove_small_logarithm(search, premise, tail->f->arg[0], h, power)
                : NOT_APPLICABLE;
        draft_give(&draft, result.proof ? result : guess(search, premise));
    }
    bounds.proof = draft.proof;
    search->context.guesses_left--;
    if (bounds.proof)
        remember_bounds(search, tail->region, part, bounds);
    return bounds.proof ? edge : NULL;
}

static term split_off_tail(struct tail *tail, double start, double least_power, term tolerance)
{
    static const double far_powers[] = {32, 16, 8, 4, 3, 2, 1.75, 1.5, 1.25, 1.125};
    static const double near_powers[] = {0, 0.125, 0.25, 0.5, 0.625, 0.75, 0.875, 0.9375};
    const double *powers = tail->direction > 0 ? far_powers : near_powers;
    size_t count = tail->direction > 0 ? sizeof far_powers / sizeof *far_powers
                                       : sizeof near_powers / sizeof *near_powers;
    double allowed = (double)binary_exponent(tolerance) - 3;
    int farthest = tail->head->kind == TERM_SUM ? FARTHEST_OCTAVE_OF_SUM : FARTHEST_OCTAVE;
    unsigned tried = 0;
    prepare_sampling(tail);
    /* The start may be beyond the range of binary64. */
    for (int octave = (int)fmin(farthest + 1, fmax(3, floor(tail->direction * log2(start)) + 1));
         octave <= farthest && spend(tail->search, 0); octave += 1 + octave / 8)
        for (size_t i = 0; i < count && powers[i] >= least_power; i++) {
            struct envelope e = {powers[i], 0, octave};
            if (!fit_envelope(tail, &e, allowed))
                continue;
            term edge = bound_by_envelope(tail, e, tolerance);
            if (edge || ++tried == MOST_ENVELOPES + tail->search->effort)
                return edge;
            octave += 4 * (int)tried;
            break;
        }
    return NULL;
}

struct proved_bounds bound_by_maclaurin(struct search *search, struct region *region, term sum,
                                        term tolerance)
{
    struct terms *terms = search->terms;
    term x = fresh_variable(search, region, sum->arg[0]->name, false);
    term order = NUMBER(MACLAURIN_ORDER);
    struct draft shape =
        draft_step(search, goal_of(region, term_between(terms, 0, terms->zero, sum, terms->one)),
                   RULE_MACLAURIN, TERMS(x, order));
    if (!draft_is_open(&shape))
        return (struct proved_bounds){0};
    term sides = shape.premises[shape.proof->premise_count - 1].claim;
    if (sides->kind != TERM_AND)
        return (struct proved_bounds){0};
    term share = DIV(tolerance, NUMBER(4));
    struct proved_bounds bounds = {bound_term(search, region, sides->arg[0]->arg[1], share).lo,
                                   NULL, NULL};
    bounds.hi = bounds.lo ? bound_term(search, region, sides->arg[1]->arg[0], share).hi : NULL;
    if (bounds.hi)
        bounds.proof =
            by(search, goal_of(region, term_between(terms, 0, bounds.lo, sum, bounds.hi)),
               RULE_MACLAURIN, TERMS(x, order))
                .proof;
    return bounds.proof ? bounds : (struct proved_bounds){0};
}

static bool set_move(struct move *move, enum rule_name rule, const term *arg, size_t count)
{
    *move = move_of(rule, arg, count);
    return true;
}

static bool move_for_sum(struct tail *tail, term tolerance, struct move *move)
{
    struct search *search = tail->search;
    struct terms *terms = search->terms;
    term sum = tail->head;
    term range = sum->arg[0];
    if (term_is_infinite(range->arg[0]))
        return term_is_infinite(range->arg[1])
                   ? set_move(move, RULE_SPLIT, TERMS(sum, terms->zero))
                   : set_move(move, RULE_SHIFT, TERMS(sum, terms->zero, NUMBER(-1), tail->x));
    if (range->arg[0]->kind != TERM_NUMBER || !range->arg[0]->integer)
        return false;
    double start = fmax(roughly(search, range->arg[0]), 1);
    term edge = split_off_tail(tail, start, 4, tolerance);
    if (edge)
        return set_move(move, RULE_SPLIT, TERMS(sum, edge));
    if (term_contains(tail->f, NUMBER(-1)) && (tail->f->kinds & TERM_BIT(TERM_POW))) {
        struct region *inside =
            region_assume(region_bind(tail->region, tail->x), AT_MOST(range->arg[0], tail->x));
        struct algebra *algebra = region_algebra(inside);
        term simpler = normal_term(algebra, tail->f);
        if (term_contains(simpler, POW(NUMBER(-1), tail->x)))
            return set_move(move, RULE_PAIR, TERMS(sum, tail->x));
        struct term_list powers = subterms(search, tail->f, TERM_BIT(TERM_POW));
        for (size_t i = 0; i < powers.count; i++)
            if (powers.items[i]->arg[0] == NUMBER(-1))
                return set_move(move, RULE_INSIDE, TERMS(sum, tail->x, simpler));
    }
    double octaves = fmax(5, (double)-binary_exponent(tolerance) / (2 * MACLAURIN_ORDER));
    for (unsigned turn = 0; turn < 3 && octaves + 4 * turn < 30; turn++) {
        edge = exact_double(terms, ceil(start + exp2(octaves + 4 * turn)));
        term part =
            term_unary(terms, TERM_SUM,
                       term_remake(terms, range,
                                   (term[]){ADD(edge, terms->one), range->arg[1], range->arg[2]}));
        struct proved_bounds bounds = bound_by_maclaurin(search, tail->region, part, tolerance);
        if (!bounds.lo)
            return false;
        remember_bounds(search, tail->region, part, bounds);
        if (bounds_within(terms, bounds, tolerance) || turn == 2)
            return set_move(move, RULE_SPLIT, TERMS(sum, edge));
    }
    return false;
}

/* Brings a singular point of a bounded integral to the lower end, and that to zero. */
static bool move_to_zero(struct tail *tail, double trouble, struct move *move)
{
    struct search *search = tail->search;
    struct terms *terms = search->terms;
    term lo = tail->head->arg[0]->arg[0];
    term hi = tail->head->arg[0]->arg[1];
    double from = roughly(search, lo);
    double to = roughly(search, hi);
    double reach = 1e-7 * fmin(to - from, fmax(fabs(trouble), 1e-30));
    if (trouble <= from + reach)
        return set_move(move, RULE_SHIFT, TERMS(tail->head, lo, terms->one, tail->x));
    if (trouble < to - reach)
        return set_move(move, RULE_SPLIT,
                        TERMS(tail->head, simplest_constant(terms, trouble, reach)));
    /* The other end may be singular too, and must not end up where binary64 cannot resolve it. */
    if (from < to / 4 && to > 0 && from >= 0)
        return set_move(move, RULE_SPLIT, TERMS(tail->head, DIV(hi, NUMBER(2))));
    return set_move(move, RULE_SHIFT, TERMS(tail->head, hi, NUMBER(-1), tail->x));
}

bool move_for_tail(struct search *search, struct region *region, term head, double trouble,
                   term tolerance, struct move *move)
{
    struct terms *terms = search->terms;
    if (!is_single(head, TERM_BIT(TERM_INTEGRAL) | TERM_BIT(TERM_SUM)))
        return false;
    term lo = head->arg[0]->arg[0];
    term hi = head->arg[0]->arg[1];
    term x = fresh_variable(search, region, head->arg[0]->name, head->kind == TERM_SUM);
    struct tail *tail = ARENA_NEW(region->arena, struct tail, 1);
    *tail = (struct tail){search, region, head, x, operand_at(terms, head, x), 1, .input = 0};
    term share = DIV(tolerance, NUMBER(8));
    if (head->kind == TERM_SUM)
        return move_for_sum(tail, share, move);
    struct span from = term_is_infinite(lo)
                           ? (struct span){roughly(search, lo), roughly(search, lo)}
                           : span_of(region, lo);
    struct span to = term_is_infinite(hi) ? (struct span){roughly(search, hi), roughly(search, hi)}
                                          : span_of(region, hi);
    if (from.lo > to.hi)
        return set_move(move, RULE_REVERSE, TERMS(head));
    if (term_is_infinite(lo))
        return term_is_infinite(hi)
                   ? set_move(move, RULE_SPLIT, TERMS(head, terms->zero))
                   : set_move(move, RULE_SHIFT, TERMS(head, terms->zero, NUMBER(-1), x));
    if (!term_is_infinite(hi)) {
        if (isnan(trouble))
            return false;
        /* A shift leaves cancellation near zero, which the normal form is free of. */
        if (lo == terms->zero && trouble < 1e-7 * to.lo) {
            struct algebra *algebra = region_algebra(region_inside(region, x, head->arg[0]));
            term simpler = normal_term(algebra, tail->f);
            if (simpler != tail->f && simpler->size < 4 * tail->f->size)
                return set_move(move, RULE_INSIDE, TERMS(head, x, simpler));
            trouble = 0;
        }
        if (lo != terms->zero || trouble != 0)
            return !lo->variables && !hi->variables && move_to_zero(tail, trouble, move);
        tail->direction = -1;
    }
    double start = tail->direction > 0 ? fmax(from.hi, 1) : to.lo;
    term edge = start > 0 && isfinite(start) ? split_off_tail(tail, start, 0, share) : NULL;
    return edge && set_move(move, RULE_SPLIT, TERMS(head, edge));
}
