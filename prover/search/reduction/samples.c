#include "search/reduction/samples.h"

#include "checker/exact/expand.h"
#include "checker/exact/formula.h"
#include "search/boxes/critical.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/engine/strategies.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { POINTS = 48, FEWEST_POINTS = 6, MOST_DRAWS = 24, SLOW_CALL_FUEL = 15 };
enum { SETS_OF_POINTS = 8, MOST_TRIES = 4, MOST_DIGITS = 8, POINT_FUEL = 30 };
enum { MOST_TURNS = 20, SMALL_INTEGERS_FUEL = 200000 };

/* A term's value at each point, and an estimate of its error. */
struct column {
    double value[POINTS], error[POINTS];
};

struct samples {
    size_t count, variable_count;
    term *variables;
    struct column *columns;
};

struct evaluation {
    struct search *search;
    const struct samples *samples;
    struct table known;
    double work;
};

static double xlogx(double x)
{
    return x == 0 ? 0 : x * log(x);
}

typedef double real_function(double);

static real_function *library_function(term t)
{
    static const struct {
        const char *name;
        real_function *function;
    } rows[] = {{"sqrt", sqrt},   {"cbrt", cbrt},  {"exp", exp},      {"log", log},
                {"xlogx", xlogx}, {"sin", sin},    {"cos", cos},      {"tan", tan},
                {"asin", asin},   {"atan", atan},  {"sinh", sinh},    {"cosh", cosh},
                {"erf", erf},     {"erfc", erfc},  {"gamma", tgamma}, {"expm1", expm1},
                {"log1p", log1p}, {"acos", acos},  {"tanh", tanh},    {"asinh", asinh},
                {"acosh", acosh}, {"atanh", atanh}};
    for (size_t i = 0; t->function && i < sizeof rows / sizeof *rows; i++)
        if (!strcmp(t->function->name, rows[i].name))
            return rows[i].function;
    return t->kind == TERM_ABS ? fabs : t->kind == TERM_FLOOR ? floor : NULL;
}

static double operate(struct evaluation *e, term t, real_function *function, double a, double b)
{
    struct terms *terms = e->search->terms;
    switch (t->kind) {
    case TERM_ADD:
        return a + b;
    case TERM_SUB:
        return a - b;
    case TERM_MUL:
        return a * b;
    case TERM_DIV:
        return a / b;
    case TERM_POW:
        return pow(a, b);
    case TERM_MIN:
        return fmin(a, b);
    case TERM_MAX:
        return fmax(a, b);
    case TERM_NEG:
        return -a;
    case TERM_LESS:
        return a < b;
    case TERM_AT_MOST:
        return a <= b;
    case TERM_EQUAL:
        return a == b;
    case TERM_UNEQUAL:
        return a != b;
    case TERM_AND:
        return a == 0 ? a : b;
    case TERM_OR:
        return a == 0 ? b : a;
    case TERM_BINOMIAL:
        return tgamma(a + 1) / tgamma(b + 1) / tgamma(a - b + 1);
    default:
        if (function || !t->function || !isfinite(a + b))
            return function ? function(a) : NAN;
        e->work += SLOW_CALL_FUEL;
        return roughly(
            e->search,
            term_remake(terms, t, (term[]){exact_double(terms, a), exact_double(terms, b), NULL}));
    }
}

static const struct column *evaluate(struct evaluation *e, term t);

static void evaluate_operation(struct evaluation *e, term t, struct column *out)
{
    const struct column *a = evaluate(e, t->arg[0]);
    const struct column *b = t->arity > 1 ? evaluate(e, t->arg[1]) : a;
    real_function *function = library_function(t);
    bool slow = t->function && !function;
    for (size_t i = 0; i < e->samples->count; i++) {
        double x = a->value[i];
        double y = b->value[i];
        double value = operate(e, t, function, x, y);
        double error = DBL_EPSILON * fabs(value) + DBL_MIN;
        if (slow)
            error += b->error[i] + 1e-13 * fabs(value);
        else if (a->error[i] != 0)
            error += fabs(operate(e, t, function, x + a->error[i], y) - value);
        if (!slow && t->arity > 1 && b->error[i] != 0)
            error += fabs(operate(e, t, function, x, y + b->error[i]) - value);
        out->value[i] = isinf(value) && (CALLS(t, LOG) || t->kind == TERM_DIV) ? NAN : value;
        out->error[i] = error;
    }
}

static const struct column *evaluate(struct evaluation *e, term t)
{
    const struct column *known = table_get(&e->known, t, 0).pointer;
    for (size_t i = 0; t->kind == TERM_VARIABLE && i < e->samples->variable_count; i++)
        known = e->samples->variables[i] == t ? &e->samples->columns[i] : known;
    if (known)
        return known;
    struct column *out = ARENA_NEW(e->known.arena, struct column, 1);
    e->work += 0.5;
    if (t->kind == TERM_IF) {
        const struct column *condition = evaluate(e, t->arg[0]);
        const struct column *branches[] = {evaluate(e, t->arg[2]), evaluate(e, t->arg[1])};
        for (size_t i = 0; i < e->samples->count; i++) {
            out->value[i] = branches[condition->value[i] != 0]->value[i];
            out->error[i] = branches[condition->value[i] != 0]->error[i];
        }
    } else if (t->arity && (t->kind < TERM_IF || (t->kind >= TERM_LESS && t->kind <= TERM_OR))) {
        evaluate_operation(e, t, out);
    } else {
        double value = t->kind == TERM_PI       ? M_PI
                       : t->kind == TERM_NUMBER ? roughly(e->search, t)
                                                : NAN;
        for (size_t i = 0; i < POINTS; i++) {
            out->value[i] = value;
            out->error[i] = t->integer && fabs(value) < 0x1p53 ? 0 : DBL_EPSILON * fabs(value);
        }
    }
    table_put(&e->known, t, 0, (union table_value){.pointer = out});
    return out;
}

static struct column column_of(struct search *search, const struct samples *samples, term t)
{
    struct arena scratch = {0};
    struct evaluation e = {search, samples, {.arena = &scratch}, 0};
    struct column column = *evaluate(&e, t);
    arena_clear(&scratch);
    spend(search, e.work);
    return column;
}

unsigned sampled_signs(struct search *search, const struct samples *samples, term t)
{
    struct column column = column_of(search, samples, t);
    unsigned signs = 0;
    size_t undefined = 0;
    for (size_t i = 0; i < samples->count; i++) {
        undefined += isfinite(column.value[i]) ? 0 : 1;
        if (fabs(column.value[i]) > 32 * column.error[i])
            signs |= column.value[i] < 0 ? MAY_BE_NEGATIVE : MAY_BE_POSITIVE;
    }
    return signs | (2 * undefined > samples->count ? OFTEN_UNDEFINED : 0);
}

static double uniform(uint64_t *state)
{
    *state = hash_mix(hash_mix(*state, 1), 2);
    return (double)(*state >> 11) * 0x1p-53;
}

/* Half of the points lie near an end, or far out: over `spread` powers of e. */
static double draw(uint64_t *state, double lo, double hi, double spread)
{
    double share = uniform(state);
    bool extreme = uniform(state) < 0.5;
    bool from_above = uniform(state) < 0.5;
    if (isfinite(hi - lo)) {
        double offset = (hi - lo) * (extreme ? exp(-6 * share) : share);
        return from_above ? hi - offset : lo + offset;
    }
    double offset = exp((extreme ? spread : 3) * (share - 0.5));
    if (!isfinite(lo) && !isfinite(hi))
        return from_above ? offset : -offset;
    double end = isfinite(lo) ? lo : hi;
    return end + (isfinite(lo) ? 1 : -1) * offset * fmax(1, fabs(end) / 4);
}

/* Draws the next variable, between those of its bounds that use only the earlier ones. */
static void draw_variable(struct search *search, struct samples *samples,
                          const struct region *region, uint64_t *state, double spread)
{
    term x = samples->variables[samples->variable_count];
    double ends[2][POINTS];
    for (size_t i = 0; i < POINTS; i++)
        ends[0][i] = -HUGE_VAL, ends[1][i] = HUGE_VAL;
    for (size_t j = 0; j < 2 * region->fact_count; j++) {
        term fact = region->facts[j / 2];
        bool upper = j % 2;
        if (!term_is_comparison(fact) || fact->kind == TERM_UNEQUAL || fact->arg[!upper] != x)
            continue;
        struct column end = column_of(search, samples, fact->arg[upper]);
        for (size_t i = 0; i < POINTS; i++) {
            if (upper || fact->kind == TERM_EQUAL)
                ends[1][i] = fmin(ends[1][i], end.value[i]);
            if (!upper || fact->kind == TERM_EQUAL)
                ends[0][i] = fmax(ends[0][i], end.value[i]);
        }
    }
    struct column *column = &samples->columns[samples->variable_count++];
    for (size_t i = 0; i < POINTS; i++) {
        double value = draw(state, ends[0][i], ends[1][i], spread);
        column->value[i] = x->integer ? round(value) : value;
    }
}

/* Facts that are no comparisons, or that have no rough value, are passed over. */
static void mark_outside(struct search *search, const struct samples *samples, term fact,
                         bool *outside)
{
    struct terms *terms = search->terms;
    if (!term_is_comparison(fact))
        return;
    struct column gap = column_of(search, samples, SUB(fact->arg[1], fact->arg[0]));
    bool has_value = false;
    for (size_t i = 0; i < POINTS; i++)
        has_value |= isfinite(gap.value[i]);
    for (size_t i = 0; i < POINTS && has_value; i++) {
        double value = gap.value[i];
        outside[i] |= !isfinite(value)             ? !(value > 0)
                      : fact->kind == TERM_UNEQUAL ? value == 0
                      : fact->kind == TERM_EQUAL   ? fabs(value) > 32 * gap.error[i]
                      : fact->kind == TERM_LESS    ? value <= 0
                                                   : value < -gap.error[i];
    }
}

static const struct samples *draw_samples(struct search *search, struct arena *arena,
                                          const struct region *region, uint64_t state)
{
    /* Wider points find more counterexamples, but overflow too often to guide a proof. */
    double spread = state % 2 ? 10 : 24;
    size_t width = region->variable_count;
    struct samples *kept = ARENA_NEW(arena, struct samples, 1);
    *kept = (struct samples){0, width, ARENA_NEW(arena, term, width),
                             ARENA_NEW(arena, struct column, width)};
    for (size_t j = 0; j < width; j++)
        kept->variables[j] = region->variables[j];
    struct arena scratch = {0};
    struct samples drawn = {POINTS, 0, kept->variables, ARENA_NEW(&scratch, struct column, width)};
    for (unsigned turn = 0; turn < MOST_DRAWS && kept->count < POINTS; turn++) {
        for (drawn.variable_count = 0; drawn.variable_count < width;)
            draw_variable(search, &drawn, region, &state, spread);
        bool outside[POINTS] = {0};
        for (size_t j = 0; j < region->fact_count; j++)
            mark_outside(search, &drawn, region->facts[j], outside);
        for (size_t i = 0; i < POINTS && kept->count < POINTS; i++) {
            for (size_t j = 0; j < width; j++)
                kept->columns[j].value[kept->count] = drawn.columns[j].value[i];
            kept->count += !outside[i];
        }
    }
    arena_clear(&scratch);
    return kept->count < FEWEST_POINTS ? NULL : kept;
}

const struct samples *samples_of(struct search *search, struct arena *arena,
                                 const struct region *region)
{
    return draw_samples(search, arena, region, 1);
}

/* The sample with few digits, if the claim is shown to fail there; or NULL. */
static const struct pin *failing_point(struct search *search, struct goal goal,
                                       const struct samples *samples, size_t index)
{
    struct term_list linked = linked_variables(search, goal.region, goal.claim);
    for (long digits = 1; digits <= MOST_DIGITS && spend(search, POINT_FUEL); digits *= 2) {
        const struct pin *point = search->context.pins;
        for (size_t i = 0, j = 0; i < samples->variable_count && j < linked.count; i++) {
            if (samples->variables[i] != linked.items[j])
                continue;
            double value = samples->columns[i].value[index];
            term rounded = round_double(search->terms, value, digits, MPFR_RNDN);
            if (!rounded)
                return NULL;
            point = pin_add(search, point, linked.items[j++], rounded);
        }
        term claim = term_at(search, goal.claim, point);
        if (!claim->variables && lies_in(search, goal.region, point) &&
            region_shows(goal.region, term_not(search->terms, claim), BASE_PRECISION))
            return point;
    }
    return NULL;
}

static struct result refute_at_points(struct search *search, struct goal goal, unsigned sets)
{
    struct terms *terms = search->terms;
    struct arena scratch = {0};
    const struct pin *point = NULL;
    unsigned tries = 0;
    for (uint64_t seed = 1; seed <= sets && !point && spend(search, 0); seed++) {
        const struct samples *samples = draw_samples(search, &scratch, goal.region, seed);
        if (!samples)
            break;
        struct column margin =
            column_of(search, samples, SUB(goal.claim->arg[1], goal.claim->arg[0]));
        for (size_t i = 0; i < samples->count && !point && tries < MOST_TRIES; i++) {
            double gap = goal.claim->kind == TERM_EQUAL ? -fabs(margin.value[i]) : margin.value[i];
            if (gap < -32 * margin.error[i])
                point = failing_point(search, goal, samples, i), tries++;
        }
    }
    arena_clear(&scratch);
    if (!point)
        return NOT_APPLICABLE;
    suspect_add(search, point);
    return failed(search, (struct failure){.obstacle = OBSTACLE_COUNTEREXAMPLE, .point = point});
}

struct result refute_at_scattered_points(struct search *search, struct goal goal)
{
    return refute_at_points(search, goal,
                            search->context.guessing || search->context.cuts ? 2 : SETS_OF_POINTS);
}

/* The first integer variable is `turn` above its least value, and the others at most so far. */
static struct result refute_written_out(struct search *search, struct goal goal, long turn)
{
    struct terms *terms = search->terms;
    struct term_list variables = linked_variables(search, goal.region, goal.claim);
    const struct pin *pins = search->context.pins;
    uint64_t state = (uint64_t)turn;
    for (size_t i = 0; i < variables.count; i++) {
        term n = variables.items[i];
        term lo = constant_end(search, goal.region, n, false).value;
        if (!n->integer || lo->kind != TERM_NUMBER)
            continue;
        long offset = pins == search->context.pins ? turn : lround(uniform(&state) * (double)turn);
        term value = ADD(APPLY(FLOOR, lo), NUMBER(offset));
        search->context.pins = pin_add(search, search->context.pins, n, value);
        goal = goal_of(region_replace(goal.region, n, value),
                       term_replace(terms, goal.claim, n, value));
    }
    goal.claim = expand_ranges(terms, goal.claim, (size_t)2 * MOST_TURNS);
    struct result result = NOT_APPLICABLE;
    if (term_is_comparison(goal.claim) && !(goal.claim->kinds & HEAD_KINDS) &&
        !region_shows(goal.region, terms->falsity, BASE_PRECISION))
        result = refute_at_points(search, goal, goal.claim->variables ? 2 : 1);
    search->context.pins = pins;
    spend(search, goal.claim->size);
    return result;
}

struct result refute_at_small_integers(struct search *search, struct goal goal)
{
    struct result result = NOT_APPLICABLE;
    double reserve = fmax(search->fuel - SMALL_INTEGERS_FUEL, 0);
    search->fuel -= reserve;
    for (long turn = 0; turn < MOST_TURNS && result.kind == RESULT_NOT_APPLICABLE &&
                        search->fuel > SMALL_INTEGERS_FUEL / 2.0 && spend(search, 0);
         turn++) {
        struct arena scratch = {0};
        result = refute_written_out(search, goal_of(region_copy(goal.region, &scratch), goal.claim),
                                    turn);
        arena_clear(&scratch);
    }
    search->fuel += reserve;
    return result;
}
