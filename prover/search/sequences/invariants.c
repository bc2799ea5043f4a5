/* Guesses an interval that a sequence never leaves, or its closed form, and proves that. */
#include "search/sequences/sequences.h"

#include "checker/exact/normal.h"
#include "checker/syntax/elaborate.h"

#include <math.h>

enum { SAMPLES = 200, MOST_ENDS = 12, MOST_FAMILIES = 4, MOST_PAIRS = 14, SHORT_END = 40 };
enum { CANDIDATE_FUEL = 60000, END_BUDGET = 500, LARGEST_COEFFICIENT = 24 };

static const double agreement = 1e-12;

struct candidate {
    term value; /* NULL for no bound */
    bool strict;
    double at; /* for the sample parameters */
};

/* A sequence with given parameters, and those that its definition couples to it. */
struct study {
    struct search *search;
    struct region *region;
    term t;
    struct recurrence recurrence;
    term n, families[MOST_FAMILIES];
    size_t family_count;
    const struct pin *parameters;
    long from;
    double values[SAMPLES];
    size_t count;
    double extreme[2];
    struct candidate ends[2][MOST_ENDS]; /* the tightest first */
    size_t end_count[2];
};

static void add_family(struct study *s, term use)
{
    struct terms *terms = s->search->terms;
    term family = orbit_with_index(terms, use, s->n);
    for (size_t i = 0; i < s->family_count; i++)
        if (s->families[i] == family)
            return;
    if (s->family_count == MOST_FAMILIES || term_contains(family, s->recurrence.n))
        return;
    s->families[s->family_count++] = family;
    struct term_list uses =
        subterms(s->search, recurrence_of(s->search, s->region, use).body, SEQUENCES);
    for (size_t i = 0; i < uses.count; i++)
        if (uses.items[i]->index == use->index)
            add_family(s, uses.items[i]);
}

static struct study *study_of(struct search *search, struct region *region, term t, long delay)
{
    struct study *s = ARENA_NEW(region->arena, struct study, 1);
    *s = (struct study){search,
                        region,
                        t,
                        recurrence_of(search, region, t),
                        fresh_variable(search, region, "n", true),
                        .extreme = {INFINITY, -INFINITY}};
    s->from = s->recurrence.first + delay;
    add_family(s, t);
    s->parameters = sample_parameters(search, region, s->families[0], s->n);
    for (size_t i = s->family_count; i-- > 0;) {
        s->count = sample_terms(search, term_at(search, s->families[i], s->parameters), s->n,
                                s->from, s->values, SAMPLES);
        for (size_t k = 0; k < s->count; k++) {
            s->extreme[0] = fmin(s->extreme[0], s->values[k]);
            s->extreme[1] = fmax(s->extreme[1], s->values[k]);
        }
    }
    return s;
}

static double sampled(const struct study *s, term value)
{
    value = term_at(s->search, value, s->parameters);
    return value->variables ? NAN : roughly(s->search, value);
}

static bool agree(double x, double y)
{
    return isfinite(x - y) && fabs(x - y) <= agreement * fmax(fabs(x), fabs(y));
}

/* A root of a x^2 + b x + c with small coefficients, or NULL. */
static term surd_near(struct terms *terms, double x)
{
    for (long a = 1; a <= LARGEST_COEFFICIENT && fabs(x) < 1e3; a++)
        for (long b = -LARGEST_COEFFICIENT; b <= LARGEST_COEFFICIENT; b++) {
            double c = -((double)a * x + (double)b) * x;
            if (fabs(c - round(c)) > agreement * (1 + fabs(c)))
                continue;
            term root = CALL(SQRT, NUMBER(b * b - 4 * a * lround(c)));
            return DIV(2 * (double)a * x + (double)b > 0 ? ADD(NUMBER(-b), root)
                                                         : SUB(NUMBER(-b), root),
                       NUMBER(2 * a));
        }
    return NULL;
}

/* The fixed points that can be written down, the apparent limit among them. */
static size_t fixed_points(const struct study *s, term *points)
{
    struct search *search = s->search;
    struct terms *terms = search->terms;
    term x = term_variable(terms, "fixed point", false);
    term map = recurrence_map(search, &s->recurrence, s->t, x);
    size_t count = 0;
    if (!(map->kinds & HEAD_KINDS) && !term_contains(map, s->recurrence.n) &&
        s->family_count == 1) {
        struct region *region = region_assume(region_bind(s->region, x), LESS(terms->zero, x));
        count = solve_for(search, region, sign_equivalent(search, region, SUB(map, x)), x, points);
    }
    double last = s->count > 2 ? s->values[s->count - 1] : NAN;
    if (s->t->variables || isnan(last) || !agree(last, s->values[s->count - 2]))
        return count;
    for (size_t i = 0; i < count; i++)
        if (agree(sampled(s, points[i]), last))
            return count;
    term limit = surd_near(terms, last);
    limit = limit ? limit : simplest_constant(terms, last, agreement * fabs(last));
    bool simple = limit->kind != TERM_NUMBER || mpz_cmp_ui(mpq_denref(limit->number), 10000) < 0;
    points[count] = limit;
    return count + simple;
}

term apparent_limit(struct search *search, struct region *region, term t)
{
    struct study *s =
        study_of(search, region, orbit_with_index(search->terms, t, search->terms->zero), 0);
    term points[4] = {0};
    size_t count = fixed_points(s, points);
    points[count++] = search->terms->zero;
    term best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < count && s->count > SAMPLES / 2; i++) {
        double at = sampled(s, points[i]);
        double gap = fabs(s->values[s->count - 1] - at);
        if (gap < least &&
            (gap <= agreement * fabs(at) || gap < 0.9 * fabs(s->values[s->count / 2] - at)))
            best = points[i], least = gap;
    }
    return best;
}

static void add_end(struct study *s, bool upper, term value, bool strict)
{
    double sign = upper ? 1 : -1;
    double at = value ? sampled(s, value) : sign * INFINITY;
    struct candidate *ends = s->ends[upper];
    size_t place = s->end_count[upper];
    bool broken = sign * (s->extreme[upper] - at) > 0 && !agree(s->extreme[upper], at);
    if (isnan(at) || place == MOST_ENDS || broken ||
        (strict && s->count && agree(s->values[0], at)))
        return;
    for (size_t i = 0; i < place; i++)
        if (ends[i].value == value && ends[i].strict == strict)
            return;
    for (; place > 0 && sign * (ends[place - 1].at - at) > 0 && !agree(ends[place - 1].at, at);
         place--)
        ends[place] = ends[place - 1];
    ends[place] = (struct candidate){value, strict, at};
    s->end_count[upper]++;
}

static void list_ends(struct study *s, bool upper)
{
    struct terms *terms = s->search->terms;
    term points[3] = {0};
    size_t count = fixed_points(s, points);
    double sign = upper ? 1 : -1;
    double extreme = s->extreme[upper];
    add_end(s, upper, NULL, false);
    for (size_t i = 0; i < count; i++)
        add_end(s, upper, points[i], true);
    add_end(s, upper, terms->zero, true);
    add_end(s, upper, terms->zero, false);
    add_end(s, upper, NUMBER(upper ? 1 : -1), false);
    for (long k = 0; k < 2; k++) {
        term value = recurrence_write_out(terms, orbit_with_index(terms, s->t, NUMBER(s->from + k)),
                                          END_BUDGET);
        if (value && value->size < SHORT_END && agree(sampled(s, value), extreme))
            add_end(s, upper, value, false);
    }
    /* One that is still on its way out has no end to be read off. */
    bool leaving = s->count > 2 && s->values[s->count - 1] == extreme &&
                   fabs(extreme - s->values[s->count / 2]) > 0.2 * fabs(extreme - s->values[0]);
    if (s->t->variables || !s->count || leaving)
        return;
    double width = fmax(s->extreme[1] - s->extreme[0], 1e-9 * fabs(extreme));
    static const double margins[] = {0.01, 1};
    for (size_t i = 0; i < 2 && width > 0; i++) {
        double pad = margins[i] * width;
        add_end(s, upper, simplest_fraction(terms, extreme + sign * pad, pad / 4), false);
    }
}

static term bounded(struct terms *terms, struct candidate lo, term t, struct candidate hi)
{
    if (!lo.value && !hi.value)
        return APPLY(DEFINED, t);
    return term_between(terms,
                        (lo.strict ? RANGE_OPEN_LOW : 0U) | (hi.strict ? RANGE_OPEN_HIGH : 0U),
                        lo.value ? lo.value : NEG(ENDLESS), t, hi.value ? hi.value : ENDLESS);
}

static struct invariant proved(const struct study *s, term p, int level)
{
    struct search *search = s->search;
    struct terms *terms = search->terms;
    term last = terms->document->definitions[s->t->index]->last;
    term lemma = forall_integers(terms, s->n, NUMBER(s->from), last, p);
    long order = s->recurrence.order > 1 ? s->recurrence.order : 1;
    long initial = s->recurrence.settled - s->from;
    if (level == RATIOS || level == AMPLITUDE)
        order = initial = 1;
    double reserve = begin_ration(search, CANDIDATE_FUEL * (level == CLOSED_FORM ? 4 : 1));
    struct result result = prove_inductively(search, goal_of(s->region, lemma),
                                             !s->recurrence.regular ? 0
                                             : initial > order      ? initial
                                                                    : order,
                                             (struct descent){.level = level < 0 ? level : 0});
    end_ration(search, reserve);
    return (struct invariant){lemma, result.proof, s->from, .n = s->n};
}

static struct invariant proved_between(const struct study *s, struct candidate lo,
                                       struct candidate hi, int level)
{
    struct terms *terms = s->search->terms;
    term p = terms->truth;
    for (size_t i = 0; i < s->family_count; i++)
        p = AND(p, bounded(terms, lo, s->families[i], hi));
    return proved(s, p, level);
}

static struct invariant find_interval(struct study *s, int level)
{
    struct invariant found = {0};
    list_ends(s, false);
    list_ends(s, true);
    size_t lows = s->end_count[0];
    size_t highs = s->end_count[1];
    size_t tried = 0;
    /* The tightest pairs, and then those with an end missing. */
    for (size_t rank = 0; rank + 1 < lows + highs; rank++)
        for (size_t i = rank < highs ? 0 : rank - highs + 1; i <= rank && i < lows; i++)
            if (!found.proof && spend(s->search, 0) &&
                (tried++ < MOST_PAIRS || i + 1 == lows || rank - i + 1 == highs))
                found = proved_between(s, s->ends[0][i], s->ends[1][rank - i], level);
    return found;
}

/* Bounds on the ratio of each positive term to the one before. */
static struct invariant find_ratios(struct study *s)
{
    struct terms *terms = s->search->terms;
    struct invariant found = {0};
    size_t skipped = s->count > 2 && s->values[0] <= 0;
    double least = INFINITY;
    double most = 0;
    for (size_t k = skipped; k + 1 < s->count; k++) {
        least = fmin(least, s->values[k] > 0 ? s->values[k + 1] / s->values[k] : 0);
        most = fmax(most, s->values[k + 1] / s->values[k]);
    }
    if (!(least > 0 && least <= most && most < 1e9) || s->recurrence.order != 2 || s->t->variables)
        return found;
    s->from += (long)skipped;
    term t = s->families[0];
    term next = orbit_with_index(terms, t, ADD(s->n, terms->one));
    term lows[] = {simplest_fraction(terms, least * 0.999, least * 0.0011), NUMBER(least >= 1)};
    term highs[] = {simplest_fraction(terms, most * 1.001, most * 0.0011),
                    exact_double(terms, ceil(most)), NULL};
    for (size_t i = 0; i < 6 && !found.proof; i++) {
        term above = highs[i / 2] ? AT_MOST(next, MUL(highs[i / 2], t)) : terms->truth;
        found = proved(s, AND(LESS(terms->zero, t), AND(AT_MOST(MUL(lows[i % 2], t), next), above)),
                       RATIOS);
    }
    return found;
}

static struct invariant find_closed_form(struct study *s)
{
    struct terms *terms = s->search->terms;
    term form = recurrence_solution(s->search, s->region, &s->recurrence, s->t, &s->from);
    if (!form)
        return (struct invariant){0};
    form = term_replace(terms, form, s->recurrence.n, s->n);
    struct invariant found = proved(s, EQUAL(s->families[0], form), CLOSED_FORM);
    found.form = form;
    return found;
}

/* With complex roots, v^2 - p u v - q u^2 of successive terms u and v is geometric, and at least a
 * multiple of u^2. */
static struct invariant find_amplitude(struct study *s)
{
    struct search *search = s->search;
    struct terms *terms = search->terms;
    struct linear_recurrence linear;
    if (s->recurrence.order != 2 ||
        !recurrence_is_linear(search, s->region, &s->recurrence, s->t, &linear) ||
        linear.rest != terms->zero || term_contains(ADD(linear.p, linear.q), s->recurrence.n) ||
        !guess(search, goal_of(s->region, LESS(linear.discriminant, terms->zero))).proof)
        return (struct invariant){0};
    s->from = linear.from;
    term u = s->families[0];
    term pairs[2][2] = {{linear.u[0], linear.u[1]},
                        {u, orbit_with_index(terms, u, ADD(s->n, terms->one))}};
    term forms[2];
    for (unsigned i = 0; i < 2; i++)
        forms[i] =
            SUB(SQUARE(pairs[i][1]),
                MUL(pairs[i][0], ADD(MUL(linear.p, pairs[i][1]), MUL(linear.q, pairs[i][0]))));
    term decay = POW(NEG(linear.q), term_minus(terms, s->n, NUMBER(s->from)));
    term law = EQUAL(forms[1], MUL(simplified(s->region, forms[0]), decay));
    struct invariant energy = proved(s, law, AMPLITUDE);
    term ratio = DIV(MUL(NUMBER(-4), forms[0]), linear.discriminant);
    ratio = normal_is_zero(region_algebra(s->region), SUB(ratio, terms->one))
                ? terms->one
                : simplified(s->region, ratio);
    term size = CALL(SQRT, MUL(ratio, decay));
    term lemma =
        forall_integers(terms, s->n, NUMBER(s->from), ENDLESS, AT_MOST(APPLY(ABS, u), size));
    term tilt = SUB(pairs[1][1], DIV(MUL(linear.p, u), NUMBER(2)));
    term spread = DIV(NEG(linear.discriminant), NUMBER(4));
    term margin = DIV(ADD(SQUARE(tilt), SUB(law->arg[1], law->arg[0])), spread);
    term needs = AND(LESS(terms->zero, spread), AT_MOST(terms->zero, MUL(ratio, decay)));
    struct script script = script_for(search, goal_of(s->region, lemma));
    bool done = energy.proof && script_step(&script, prove, RULE_FIX, TERMS(s->n)) &&
                script_have(&script, needs, guess(search, goal_of(script.goal.region, needs))) &&
                script_instance(&script, energy.lemma, energy.proof, s->n) &&
                script_step(&script, prove_natural, RULE_SQUARES, NO_TERMS) &&
                script_step(&script, prove_natural, RULE_ALGEBRA, TERMS(margin));
    return (struct invariant){lemma, done ? script_finish(&script, prove_natural).proof : NULL,
                              s->from, s->n, size};
}

struct invariant invariant_of(struct search *search, struct region *region, term t, int level)
{
    struct terms *terms = search->terms;
    t = orbit_with_index(terms, t, terms->zero);
    /* Only the facts about its parameters count, so that other goals find the same entry. */
    struct arena scratch = {0};
    struct region *own = region_create(terms, &scratch);
    struct term_list parameters = subterms(search, t, VARIABLES);
    for (size_t i = 0; i < parameters.count; i++)
        own = region_bind(own, parameters.items[i]);
    for (size_t i = 0; i < region->fact_count; i++) {
        term fact = region->facts[i];
        struct term_list used = subterms(search, fact, VARIABLES);
        bool relevant = used.count && !(fact->kinds & SEQUENCES);
        for (size_t k = 0; k < used.count; k++)
            relevant &= region_binds(own, used.items[k]);
        own = relevant ? region_assume(own, fact) : own;
    }
    /* While one is sought, the sequence has none to offer to its own proof. */
    const void *sequence = terms->document->definitions[t->index];
    uint64_t key = hash_mix(hash_mix(region_hash(own), (uint64_t)level), search->effort);
    const struct invariant *known = table_get(&search->lemmas, t, key).pointer;
    if (!known && level != NO_INVARIANT && !table_get(&search->lemmas, sequence, 0).number) {
        struct search_context context = search->context;
        search->context.detached++;
        search->context.pins = NULL;
        search->context.guesses_left += context.guesses_left < 3 ? 2 : 0;
        table_put(&search->lemmas, sequence, 0, (union table_value){.number = 1});
        struct study *s =
            study_of(search, own, t, level < 3 ? (level < 0 ? 0 : level) : 1L << (3 * (level - 2)));
        struct invariant *found = ARENA_NEW(search->arena, struct invariant, 1);
        *found = level == CLOSED_FORM ? find_closed_form(s)
                 : level == AMPLITUDE ? find_amplitude(s)
                 : level == RATIOS    ? find_ratios(s)
                                      : find_interval(s, level);
        table_put(&search->lemmas, sequence, 0, (union table_value){.number = 0});
        search->context = context;
        known = found;
        if (found->proof || search->fuel > 0)
            table_put(&search->lemmas, t, key, (union table_value){.pointer = found});
    }
    arena_clear(&scratch);
    if (level == AMPLITUDE && known && !known->proof)
        return invariant_of(search, region, t, CLOSED_FORM);
    return known ? *known : (struct invariant){0};
}
