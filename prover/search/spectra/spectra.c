/* Eigenvalues and spectral radii: numerical bounds, and exact tests for ties and parameters. */
#include "search/engine/constructs.h"

#include "checker/exact/matrix.h"
#include "checker/exact/normal.h"
#include "checker/kernel/spectrum.h"
#include "search/boxes/critical.h"
#include "search/engine/numbers.h"
#include "search/engine/strategies.h"
#include "search/spectra/extrema.h"
#include "search/spectra/moduli.h"

#include <math.h>

enum {
    GUARD_BITS = 64,
    MOST_SYMBOLIC_ROWS = 9, /* for a characteristic polynomial that is not rational */
    MOST_SCHUR_ROWS = 40,
    MOST_RATIONAL_BITS = 200000,
    TIE_DIGITS = 14,
    MOST_CUTS = 24
};

static bool is_spectral(term t)
{
    return t->kind == TERM_EIGENVALUE || t->kind == TERM_SPECTRAL_RADIUS;
}

/* The fuel for that many products of such matrices. */
static double product_fuel(const arb_mat_t m, long precision, double count)
{
    double n = (double)arb_mat_nrows(m);
    return count *
           (n * n * n * (double)precision * fmax(1, (double)precision / 1000) / 40000 + n * n / 10);
}

static bool fits(term head, long precision)
{
    return ROWS(head->arg[0]) * ROWS(head->arg[0]) * precision <= MAX_MATRIX_BITS &&
           precision <= ARITH_MAX_PRECISION;
}

static struct proved_bounds proved_by(struct search *search, struct region *region, term head,
                                      struct proved_bounds bounds, enum rule_name rule,
                                      const term *arg, size_t count)
{
    term claim = term_between(search->terms, 0, bounds.lo, head, bounds.hi);
    bounds.proof = by(search, goal_of(region, claim), rule, arg, count).proof;
    return bounds.proof ? bounds : (struct proved_bounds){0};
}

/* A power of two beyond all the eigenvalues, or NULL. */
static term outer_bound(struct terms *terms, const arb_mat_t m)
{
    mag_t norm;
    mag_init(norm);
    arb_mat_bound_inf_norm(norm, m);
    double size = mag_is_zero(norm) ? 0 : mag_is_inf(norm) ? INFINITY : mag_get_d_log2_approx(norm);
    mag_clear(norm);
    return fabs(size) < 1e4 ? POW(NUMBER(2), NUMBER((long)size + 3)) : NULL;
}

struct bisection {
    struct search *search;
    arb_mat_t matrix;
    long index, precision;
};

static bool is_bound(struct bisection *b, term t, bool upper)
{
    long allowed = upper ? arb_mat_nrows(b->matrix) - b->index : b->index - 1;
    spend(b->search, product_fuel(b->matrix, b->precision, 0.02));
    return eigenvalues_beyond(b->search->terms, b->matrix, t->number, upper, b->precision) <=
           allowed;
}

/* Moves a bound towards a number that is none. The cut is off centre, so as to miss the round
 * numbers at which a pivot vanishes. */
static term narrowed(struct bisection *b, term bound, term *other, term step, bool upper)
{
    struct terms *terms = b->search->terms;
    while (LESS(step, APPLY(ABS, SUB(bound, *other))) == terms->truth && spend(b->search, 0)) {
        term unit = power_of_ten_within(terms, DIV(APPLY(ABS, SUB(bound, *other)), NUMBER(1000)));
        term middle = DIV(ADD(MUL(NUMBER(503), bound), MUL(NUMBER(494), *other)), NUMBER(997));
        term cut =
            MUL(ADD(MUL(APPLY(FLOOR, DIV(middle, MUL(NUMBER(10), unit))), NUMBER(10)), NUMBER(7)),
                unit);
        *(is_bound(b, cut, upper) ? &bound : other) = cut;
    }
    return bound;
}

static struct proved_bounds bisect(struct bisection *b, struct proved_bounds known, term tolerance)
{
    struct terms *terms = b->search->terms;
    term step = DIV(tolerance, NUMBER(2));
    term far = outer_bound(terms, b->matrix);
    if (!far)
        return (struct proved_bounds){0};
    term lo = known.lo && is_bound(b, known.lo, false) ? known.lo : NEG(far);
    term hi = known.lo && is_bound(b, known.hi, true) ? known.hi : far;
    term above = hi;
    lo = narrowed(b, lo, &above, step, false);
    hi = is_bound(b, above, true) ? above : narrowed(b, hi, &above, step, true);
    /* Some room, since the proof may be used where more is known of the entries. */
    term room = power_of_ten_within(terms, DIV(SUB(hi, lo), NUMBER(16)));
    return (struct proved_bounds){SUB(lo, room), ADD(hi, room), NULL};
}

/* Rounding errors may grow with each row, so the precision rises while that helps. */
static struct proved_bounds bound_eigenvalue(struct search *search, struct region *region,
                                             term head, term tolerance)
{
    struct terms *terms = search->terms;
    struct bisection b = {.search = search};
    struct proved_bounds best = {0};
    long rows = ROWS(head->arg[0]);
    if (!term_to_long(head->arg[1], &b.index) || b.index < 1 || b.index > rows)
        return best;
    b.precision = GUARD_BITS + rows + FLINT_MAX(0, -binary_exponent(tolerance));
    for (unsigned turn = 0; turn < 3 + search->effort && fits(head, b.precision) &&
                            !bounds_within(terms, best, tolerance) && spend(search, 0);
         turn++, b.precision *= 2) {
        spectrum_matrix(b.matrix, region, head, b.precision);
        struct proved_bounds bounds =
            bisect(&b, best.lo ? best : known_bounds(search, region, head), tolerance);
        arb_mat_clear(b.matrix);
        if (bounds.lo)
            bounds =
                proved_by(search, region, head, bounds, RULE_INERTIA, TERMS(NUMBER(b.precision)));
        best = bounds.lo ? bounds : best;
        if (best.lo && (head->variables || (head->arg[0]->kinds & HEAD_KINDS)) && turn)
            break;
    }
    return best;
}

/* The trace of a power may vanish unless the exponent is a multiple of the matrix's period. Entries
 * that are known only roughly bear fewer squarings. */
static struct proved_bounds bound_radius(struct search *search, struct region *region, term head,
                                         term tolerance)
{
    struct terms *terms = search->terms;
    long rows = ROWS(head->arg[0]);
    long bits = FLINT_MAX(4, 6 - binary_exponent(tolerance));
    bool rough = head->variables;
    struct proved_bounds best = {0};
    long chosen[3] = {0};
    for (long turn = 0; turn < (rough ? 6 : 8) && !bounds_within(terms, best, tolerance); turn++) {
        long factor = turn % 2 ? 60 * rows : 1;
        long squarings = rough ? bits >> (turn / 2) : bits + turn / 2 * (bits / 2 + 8);
        long precision =
            GUARD_BITS + squarings * (2 + turn / 2 * (long)FLINT_BIT_COUNT((ulong)rows));
        /* The powers of a Jordan block cancel more with each squaring. */
        precision += turn >= 6 ? squarings * squarings * FLINT_MIN(rows - 1, 3) / 2 : 0;
        if (squarings > MAX_SQUARINGS || !fits(head, precision) || !spend(search, 0))
            break;
        arb_mat_t m;
        mpfi_t radius;
        mpfi_init2(radius, precision);
        spectrum_matrix(m, region, head, precision);
        spend(search, product_fuel(m, precision, (double)squarings / 8));
        radius_enclose(terms, radius, m, factor, squarings, precision);
        struct proved_bounds bounds = {0};
        if (round_outward(terms, radius, tolerance, &bounds.lo, &bounds.hi) &&
            !bounds_within(terms, best, SUB(bounds.hi, bounds.lo))) {
            best = bounds;
            chosen[0] = factor;
            chosen[1] = squarings;
            chosen[2] = precision;
        }
        mpfi_clear(radius);
        arb_mat_clear(m);
    }
    return best.lo ? proved_by(search, region, head, best, RULE_POWERS,
                               TERMS(NUMBER(chosen[0]), NUMBER(chosen[1]), NUMBER(chosen[2])))
                   : best;
}

static struct proved_bounds bound_spectrum(struct search *search, struct region *region, term head,
                                           term tolerance)
{
    if (!is_spectral(head))
        return bound_spectral_extremum(search, region, head, tolerance);
    if (head->arg[0]->kinds & HEAD_KINDS)
        return (struct proved_bounds){0};
    return (head->kind == TERM_EIGENVALUE ? bound_eigenvalue : bound_radius)(search, region, head,
                                                                             tolerance);
}

/* Whether the characteristic polynomial, shifted by t, is well within the kernel's limits. */
static bool has_cheap_polynomial(term head, term t)
{
    term a = head->arg[0];
    long n = ROWS(a);
    size_t bits = 0;
    for (long at = 0; n > MOST_SYMBOLIC_ROWS && at < n * n; at++) {
        term entry = at % (n + 1) ? matrix_entry(a, at / n, at % n) : t;
        entry = entry == t && t->kind == TERM_NUMBER ? matrix_entry(a, at / n, at % n) : entry;
        if (entry->kind != TERM_NUMBER)
            return false;
        bits += mpz_sizeinbase(mpq_numref(entry->number), 2) +
                mpz_sizeinbase(mpq_denref(entry->number), 2);
    }
    return bits <= MOST_RATIONAL_BITS && (head->kind == TERM_EIGENVALUE || n <= MOST_SCHUR_ROWS);
}

/* How often t, or its negative, is an eigenvalue by the normal form. */
static long multiplicity(struct search *search, struct region *region, term head, term t)
{
    long n = ROWS(head->arg[0]);
    const term *c = matrix_characteristic(search->terms, head->arg[0], t);
    long count = 0;
    while (count < n && normal_is_zero(region_algebra(region), c[n - count]))
        count++;
    return count;
}

/* For a claim that orders the head and another term. */
static struct result by_polynomial(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    bool upper = is_spectral(p->arg[0]);
    term head = p->arg[!upper];
    term t = p->arg[upper];
    if (!has_cheap_polynomial(head, t))
        return NOT_APPLICABLE;
    if (head->kind == TERM_EIGENVALUE)
        return by(search, goal, RULE_DESCARTES, NO_TERMS);
    bool weak = p->kind == TERM_AT_MOST;
    long below =
        upper && weak && t != terms->zero ? multiplicity(search, goal.region, head, NEG(t)) : 0;
    long above = upper && weak ? multiplicity(search, goal.region, head, t) : 0;
    struct result result = by(search, goal, RULE_SCHUR, TERMS(NUMBER(above), NUMBER(below)));
    return upper && weak ? inconclusive(result) : result;
}

static struct result by_two_bounds(struct search *search, struct goal goal)
{
    struct draft both = draft_step(search, goal, RULE_BOTH, NO_TERMS);
    return draft_finish(search, &both, by_polynomial);
}

/* Proves the goal with `value` in the place of the head, which it equals. */
static struct result with_value(struct search *search, struct goal goal, term head, term value)
{
    struct terms *terms = search->terms;
    struct goal between = goal_of(goal.region, AND(AT_MOST(value, head), AT_MOST(head, value)));
    struct result equal = by_two_bounds(search, between);
    if (!equal.proof)
        return inconclusive(equal);
    struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(between.claim));
    draft_give(&have, equal);
    if (!draft_is_open(&have))
        return draft_result(&have);
    struct draft rewrite =
        draft_step(search, have.premises[have.done], RULE_REWRITE, TERMS(head, value));
    if (draft_is_open(&rewrite)) {
        struct draft algebra =
            draft_step(search, rewrite.premises[0], RULE_ALGEBRA, TERMS(SUB(value, head)));
        draft_give(&rewrite, draft_finish(search, &algebra, prove_natural));
    }
    draft_give(&have, draft_finish(search, &rewrite, prove));
    return draft_result(&have);
}

/* The value of the head at which `side` equals `other`, if the head occurs once and can be freed.
 */
static term solved(struct terms *terms, term side, term other, term head)
{
    if (side == head || term_contains(other, head))
        return side == head ? other : NULL;
    bool first = term_contains(side->arg[0], head);
    term rest = side->arity == 2 ? side->arg[first] : NULL;
    switch (side->kind) {
    case TERM_ADD:
        other = SUB(other, rest);
        break;
    case TERM_SUB:
        other = first ? ADD(other, rest) : SUB(rest, other);
        break;
    case TERM_MUL:
        other = DIV(other, rest);
        break;
    case TERM_DIV:
        other = first ? MUL(other, rest) : DIV(rest, other);
        break;
    case TERM_NEG:
        other = NEG(other);
        break;
    case TERM_POW:
        other = first ? POW(other, DIV(terms->one, rest)) : NULL;
        break;
    case TERM_ABS:
        break;
    default:
        other = CALLS(side, SQRT) ? SQUARE(other) : NULL;
    }
    return other ? solved(terms, side->arg[!first], other, head) : NULL;
}

/* Where a comparison turns as the head varies, or NULL. */
static term threshold(struct terms *terms, term p, term head)
{
    if (!term_is_comparison(p))
        return NULL;
    bool left = term_contains(p->arg[0], head);
    term t = left || term_contains(p->arg[1], head)
                 ? solved(terms, p->arg[!left], p->arg[left], head)
                 : NULL;
    return t && !term_contains(t, head) ? t : NULL;
}

/* A constant that enclosures cannot tell from what the claim asks, or from a simple number. */
static struct result with_exact_value(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term head = task->head;
    term tolerance = POW(NUMBER(10), NUMBER(-TIE_DIGITS));
    struct proved_bounds bounds = bound_head(search, task->goal.region, head, tolerance);
    if (!bounds_within(terms, bounds, tolerance))
        return NOT_APPLICABLE;
    double middle = roughly(search, DIV(ADD(bounds.lo, bounds.hi), NUMBER(2)));
    double radius = 4e-14 * fmax(1, fabs(middle));
    term asked = threshold(terms, task->goal.claim, head);
    term simple = simplest_constant(terms, middle, radius);
    struct result result = NOT_APPLICABLE;
    if (simple && simplest_constant(terms, middle, 1e4 * radius) == simple)
        result = with_value(search, task->goal, head, simple);
    if (worth_going_on(search, result) && asked && asked != simple && !asked->variables &&
        fabs(roughly(search, asked) - middle) < radius)
        result = with_value(search, task->goal, head, asked);
    return result;
}

static bool is_bare(const struct task *task)
{
    term p = task->goal.claim;
    return (p->kind == TERM_LESS || p->kind == TERM_AT_MOST) &&
           (p->arg[0] == task->head || (p->arg[1] == task->head && !is_spectral(p->arg[0]))) &&
           !(p->arg[p->arg[0] == task->head]->kinds & HEAD_KINDS);
}

static bool has_parameters(const struct task *task)
{
    return task->head->variables;
}

static bool is_constant(const struct task *task)
{
    return !has_parameters(task);
}

/* Bounds settle most claims before a polynomial is worth its cost. */
static struct result with_rough_bounds(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct goal goal = task->goal;
    struct term_list heads =
        subterms(search, goal.claim, TERM_BIT(TERM_EIGENVALUE) | TERM_BIT(TERM_SPECTRAL_RADIUS));
    for (long digits = 3; digits <= TIE_DIGITS; digits += TIE_DIGITS - 3) {
        struct region *region = goal.region;
        term facts = terms->truth;
        for (size_t i = 0; i < heads.count; i++) {
            term head = heads.items[i];
            struct proved_bounds b = head->variables ? (struct proved_bounds){0}
                                                     : bound_head(search, region, head,
                                                                  POW(NUMBER(10), NUMBER(-digits)));
            facts = b.lo ? AND(facts, term_between(terms, 0, b.lo, head, b.hi)) : facts;
        }
        region = region_assume(region, facts);
        if (region_shows(region, goal.claim, BASE_PRECISION) ||
            region_shows(region, NOT(goal.claim), BASE_PRECISION))
            return NOT_APPLICABLE;
    }
    return with_exact_value(task);
}

/* Bounds the head by the threshold of the claim, on the side that the claim needs. */
static struct result by_threshold(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct goal goal = task->goal;
    term head = task->head;
    term t = threshold(terms, goal.claim, head);
    if (!t || (t->kinds & HEAD_KINDS))
        return NOT_APPLICABLE;
    if (goal.claim->kind == TERM_EQUAL)
        return with_value(search, goal, head, t);
    enum term_kind order = goal.claim->kind == TERM_AT_MOST ? TERM_AT_MOST : TERM_LESS;
    struct result result = NOT_APPLICABLE;
    for (unsigned upper = 0; upper < 2 && worth_going_on(search, result); upper++) {
        term fact = term_binary(terms, order, upper ? head : t, upper ? t : head);
        struct goal rest = goal_of(region_assume(goal.region, fact), goal.claim);
        if (fact == goal.claim)
            continue;
        struct draft general =
            draft_step(search, rest, RULE_GENERALISE,
                       TERMS(head, fresh_variable(search, goal.region, "lambda", false)));
        struct result enough = draft_finish(search, &general, guess);
        if (!enough.proof)
            continue;
        struct draft have = draft_step(search, goal, RULE_HAVE, TERMS(fact));
        draft_give(&have, by_polynomial(search, goal_of(goal.region, fact)));
        draft_give(&have, enough);
        result = draft_result(&have);
    }
    return inconclusive(result);
}

/* Bounds over the whole region, and else over its halves. */
static struct result by_parts_of_region(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct goal goal = task->goal;
    struct term_list heads =
        subterms(search, goal.claim, TERM_BIT(TERM_EIGENVALUE) | TERM_BIT(TERM_SPECTRAL_RADIUS));
    struct proved_bounds *bounds = ARENA_NEW(search->arena, struct proved_bounds, heads.count);
    struct region *region = goal.region;
    bool bounded = true;
    for (size_t i = 0; bounded && i < heads.count; i++) {
        bounds[i] = bound_spectrum(search, goal.region, heads.items[i],
                                   POW(NUMBER(2), NUMBER(-8 - (long)search->context.cuts)));
        bounded = bounds[i].lo;
        region = bounded ? region_assume(region, term_between(terms, 0, bounds[i].lo,
                                                              heads.items[i], bounds[i].hi))
                         : region;
    }
    if (bounded && region_shows(region, goal.claim, BASE_PRECISION)) {
        struct draft *steps = ARENA_NEW(search->arena, struct draft, heads.count);
        for (size_t i = 0; i < heads.count; i++) {
            steps[i] = draft_step(
                search, goal, RULE_HAVE,
                TERMS(term_between(terms, 0, bounds[i].lo, heads.items[i], bounds[i].hi)));
            draft_give(&steps[i], result_of(bounds[i].proof));
            if (!draft_is_open(&steps[i]))
                return NOT_APPLICABLE;
            goal = steps[i].premises[steps[i].done];
        }
        struct result result = prove_natural(search, goal);
        for (size_t i = heads.count; i-- > 0; result = draft_result(&steps[i]))
            draft_give(&steps[i], result);
        return result;
    }
    /* The middle of the region is a witness if the claim fails throughout. */
    if (bounded && region_shows(region, NOT(goal.claim), BASE_PRECISION)) {
        const struct pin *point = search->context.pins;
        struct term_list variables = subterms(search, goal.claim, VARIABLES);
        for (size_t i = 0; i < variables.count; i++) {
            struct span span = span_of(goal.region, variables.items[i]);
            if (isfinite(span.hi - span.lo))
                point = pin_add(
                    search, point, variables.items[i],
                    simplest_fraction(terms, span.lo / 2 + span.hi / 2, (span.hi - span.lo) / 2));
        }
        return false_at(search, goal.region, point);
    }
    return prove_by_bisection(search, goal, goal.claim, MOST_CUTS);
}

static bool is_whole_with_parameters(const struct task *task)
{
    return has_parameters(task) && !task->search->context.numerical;
}

static struct result by_bare_polynomial(const struct task *task)
{
    return is_bare(task) ? by_polynomial(task->search, task->goal) : by_threshold(task);
}

static struct result by_bisection(const struct task *task)
{
    task->search->context.numerical = task->head;
    return by_parts_of_region(task);
}

static bool is_small_rational_radius(const struct task *task)
{
    term p = task->goal.claim;
    uint64_t rational = TERM_BIT(TERM_MATRIX) | TERM_BIT(TERM_ARGUMENTS) | TERM_BIT(TERM_NUMBER);
    return p->kinds == (rational | TERM_BIT(TERM_SPECTRAL_RADIUS) | TERM_BIT(p->kind)) &&
           term_is_comparison(p) &&
           (p->arg[0]->kind == TERM_NUMBER || p->arg[1]->kind == TERM_NUMBER) &&
           ROWS(task->head->arg[0]) <= MOST_SYMBOLIC_ROWS;
}

/* The exact test is not slowed by a multiple eigenvalue, as bounds are. */
static struct result by_exact_test(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct goal goal = task->goal;
    if (!is_bare(task))
        return with_value(search, goal, task->head, threshold(terms, goal.claim, task->head));
    if (by_polynomial(search, goal_of(goal.region, NOT(goal.claim))).proof)
        return false_at(search, goal.region, search->context.pins);
    if (goal.claim->kind == TERM_AT_MOST || goal.claim->arg[0] == task->head)
        return by_polynomial(search, goal);
    /* The test gives only weak lower bounds. */
    term beyond =
        AT_MOST(ADD(goal.claim->arg[0], POW(NUMBER(10), NUMBER(-TIE_DIGITS))), task->head);
    struct result result = by_polynomial(search, goal_of(goal.region, beyond));
    return result.proof ? by_lemma(search, goal, beyond, result, prove_natural) : NOT_APPLICABLE;
}

static const struct strategy spectral_strategies[] = {
    {"exact test of a radius", is_small_rational_radius, 20, .run_on = by_exact_test},
    {"exact value of a spectrum", is_constant, 0, .run_on = with_rough_bounds},
    {"characteristic polynomial", is_whole_with_parameters, 20, .run_on = by_bare_polynomial,
     .refunded = true},
    {"spectrum on parts of the region", has_parameters, 20, .run_on = by_bisection},
    {0},
};

static struct result remove_spectrum(const struct task *task)
{
    return is_spectral(task->head) ? run_strategies(spectral_strategies, *task) : NOT_APPLICABLE;
}

static bool has_own_methods(term head)
{
    return is_spectral(head) || is_spectral_extremum(head);
}

static bool may_sum_waves(const struct task *task)
{
    term p = task->goal.claim;
    return (p->kinds & TERM_BIT(TERM_SUM)) && (p->functions & WAVES) && p->variables &&
           !(p->kinds & (TERM_BIT(TERM_FORALL) | TERM_BIT(TERM_EXISTS))) && p->kind != TERM_OR &&
           p->kind != TERM_UNDEFINED;
}

static bool uses_compounds(const struct task *task)
{
    const struct statement *statement = task->search->statement;
    return statement && (statement->uses.marks & USES_COMPOUND);
}

static bool has_long_roots(const struct task *task)
{
    term p = task->goal.claim;
    return uses_compounds(task) && term_is_comparison(p) && (p->functions & FUNCTION_BIT(SQRT)) &&
           p->variables && !task->search->context.guessing && !task->search->context.reducing;
}

static bool has_modulus(const struct task *task)
{
    return has_long_roots(task) && !(task->goal.claim->kinds & HEAD_KINDS);
}

static bool has_principal_angle(const struct task *task)
{
    term p = task->goal.claim;
    return uses_compounds(task) && (p->functions & FUNCTION_BIT(ATAN)) && (p->functions & WAVES) &&
           (term_is_comparison(p) || p->kind == TERM_AND) && !task->search->context.guessing;
}

static bool has_quotients(const struct task *task)
{
    term p = task->goal.claim;
    return uses_compounds(task) && (p->kinds & TERM_BIT(TERM_DIV)) && p->variables &&
           (term_is_comparison(p) || p->kind == TERM_AND) && !(p->kinds & TERM_BIT(TERM_OR)) &&
           !task->search->context.guessing && !task->search->context.reducing;
}

static bool has_nonzero_modulus(const struct task *task)
{
    return uses_compounds(task) && nonzero_modulus(task->goal.claim);
}

/* Bounds on the heads, which serve a chain of inequalities, settle no equation. */
static bool equates_parts_with_heads(const struct task *task)
{
    term p = task->goal.claim;
    term first = p;
    while (first->kind == TERM_AND)
        first = first->arg[0];
    return uses_compounds(task) && first != p && first->kind == TERM_EQUAL &&
           (p->kinds & HEAD_KINDS);
}

static struct result prove_each_part(struct search *search, struct goal goal)
{
    return by(search, goal, RULE_BOTH, NO_TERMS);
}

static const struct strategy modulus_strategies[] = {
    {"entry by entry", equates_parts_with_heads, 0, .run = prove_each_part, .final = true},
    {"a part that is not zero", has_nonzero_modulus, 5, .run = prove_by_nonzero_part},
    {"de Moivre's theorem", has_principal_angle, 5, .run = prove_by_de_moivre},
    {"polar form", has_principal_angle, 5, .run = prove_in_polar_form, .refunded = true},
    {"sum of waves", may_sum_waves, 5, .run = prove_by_sums_of_waves, .refunded = true},
    {"divisors first", has_quotients, 5, .run = prove_with_divisors_first, .final = true},
    {"shorter arguments", has_long_roots, 5, .run = prove_by_shorter_arguments, .refunded = true},
    {"square of a modulus", has_modulus, 5, .run = prove_by_squared_modulus, .refunded = true},
    {0},
};

const struct construct spectra = {modulus_strategies, has_own_methods, remove_spectrum,
                                  .bound = bound_spectrum};
