#include "search/engine/explain.h"

#include "checker/enclosure/boxes.h"
#include "checker/exact/domain.h"
#include "checker/exact/expand.h"
#include "search/boxes/critical.h"
#include "search/engine/numbers.h"
#include "search/engine/ranges.h"
#include "search/tables/tables.h"
#include "text/print.h"
#include "text/separation.h"

#include <math.h>
#include <string.h>

enum { SHOWN_DIGITS = 10, SHOWN_WIDTH = 70, MOST_CONJUNCTS = 8 };

/* How wide an enclosure of a margin may be, around zero and as a share of any other value. */
static const double widest_zero = 1e-7, widest_share = 0.1;

/* The claim after the witnesses along the proof's line of last premises. */
static struct goal instance_of(struct search *search, struct goal goal, const struct proof *proof)
{
    struct terms *terms = search->terms;
    for (; proof && goal.claim->kind == TERM_EXISTS;
         proof = proof->premise_count ? proof->premises[proof->premise_count - 1] : NULL) {
        if (proof->rule == RULE_OBTAIN)
            goal.region = region_assume(goal.region,
                                        term_between(terms, 0, proof->arg[0]->arg[0]->arg[0],
                                                     proof->arg[1], proof->arg[0]->arg[0]->arg[1]));
        if (proof->rule == RULE_WITNESS)
            goal.claim = APPLY(EXISTS, term_open(terms, goal.claim->arg[0], proof->arg[0]));
    }
    return goal;
}

bool enclose_side(struct search *search, struct region *region, term t, mpfi_ptr value)
{
    struct terms *terms = search->terms;
    t = t->kinds & TERM_BIT(TERM_SEQUENCE) ? t : expand_ranges(terms, t, 2000);
    struct term_list heads = subterms(search, t, HEAD_KINDS);
    for (size_t i = 0; i < heads.count; i++) {
        term head = heads.items[i];
        bool several = head->arg[0]->kind == TERM_LAW || (head->arg[0]->kind == TERM_RANGE &&
                                                          head->arg[0]->arg[2]->kind == TERM_RANGE);
        struct proved_bounds b =
            several ? known_bounds(search, region, head)
                    : bound_head(search, region, head, POW(NUMBER(10), NUMBER(-8)));
        if (!b.lo)
            return false;
        region = region_assume(region, term_between(terms, 0, b.lo, head, b.hi));
    }
    region_enclose(region, t, SIDE_PRECISION, value);
    return mpfi_bounded_p(value) && !terms->exhausted;
}

const char *side_text(struct search *search, struct region *region, term t)
{
    mpfi_t value;
    mpfi_init2(value, SIDE_PRECISION);
    const char *text = t->kind == TERM_NUMBER ? term_text(search->arena, t, SHOWN_WIDTH)
                       : enclose_side(search, region, t, value)
                           ? decimal_interval(search->arena, value, SHOWN_DIGITS)
                           : NULL;
    mpfi_clear(value);
    return text;
}

double shown_margin(mpfi_srcptr value)
{
    double lo = mpfr_get_d(&value->left, MPFR_RNDD);
    double hi = mpfr_get_d(&value->right, MPFR_RNDU);
    if (mpfi_has_zero(value))
        return hi - lo < widest_zero ? 0 : NAN;
    return hi - lo <= widest_share * fabs(lo) ? lo / 2 + hi / 2 : NAN;
}

/* A comparison of the claim, with its least margin. */
struct tightest {
    term comparison;
    struct region *region;
    const struct pin *point;
    double margin;
    size_t seen;
    bool settled; /* no point has a much smaller margin */
};

/* The search for the least margin stops a little short, so the margin is taken at the simple
 * points nearby too. */
static const struct pin *least_margin(struct search *search, struct region *region, term margin,
                                      struct tightest *found)
{
    static const double radii[] = {0, 1e-6, 1e-4};
    const struct pin *rough =
        rough_minimum(search, region, margin, &found->margin, &found->settled);
    const struct pin *best = rough;
    for (size_t i = 0; rough && !(margin->kinds & HEAD_KINDS) && i < sizeof radii / sizeof *radii;
         i++) {
        const struct pin *point = i ? simpler_point(search, rough, radii[i]) : rough;
        mpfi_t value;
        mpfi_init2(value, SIDE_PRECISION);
        term there = term_at(search, margin, point);
        if (!there->variables && (!i || lies_in(search, region, point)) &&
            enclose_constant(search, there, SIDE_PRECISION, value) && mpfi_bounded_p(value)) {
            double size = shown_margin(value);
            if (size >= 0 && size <= found->margin) {
                found->margin = size;
                best = point;
            }
        }
        mpfi_clear(value);
    }
    return best;
}

static void weigh(struct search *search, struct goal goal, struct tightest *tightest)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    term margin = comparison_margin(terms, p);
    struct tightest found = {p, goal.region, NULL, NAN, ++tightest->seen, true};
    mpfi_t value;
    mpfi_init2(value, SIDE_PRECISION);
    /* The condition of a root or an argmax is too thin for sampling, so those go by their bounds.
     */
    term extremum = p->arg[p->arg[0]->kind != TERM_SUP];
    bool from_extremum = margin && (p->arg[0]->kind == TERM_SUP || p->arg[1]->kind == TERM_INF) &&
                         range_where(extremum->arg[0])->arg[1]->kind != TERM_BOUND;
    if (from_extremum) {
        struct goal inside = open_ranges(search, goal.region, extremum->arg[0]);
        found.point = least_margin(search, inside.region,
                                   p->arg[0]->kind == TERM_SUP ? SUB(p->arg[1], inside.claim)
                                                               : SUB(inside.claim, p->arg[0]),
                                   &found);
    } else if (margin && linked_variables(search, goal.region, margin).count) {
        found.point = least_margin(search, goal.region, margin, &found);
    } else if (margin && enclose_side(search, goal.region, margin, value)) {
        found.margin = shown_margin(value);
    }
    if (found.point && !from_extremum && (margin->kinds & HEAD_KINDS)) {
        /* The search may have used fixed Gauss rules, so only an enclosure at its point is shown.
         */
        found.settled = found.settled && closed_form(search, goal.region, margin);
        bool enclosed = enclose_side(search, region_create(terms, search->arena),
                                     term_at(search, margin, found.point), value);
        found.margin = enclosed ? shown_margin(value) : NAN;
    }
    mpfi_clear(value);
    if (found.margin < -1e-13 || !isfinite(found.margin)) {
        found.margin = NAN;
        found.point = NULL;
    }
    if (!tightest->comparison || found.margin < tightest->margin ||
        (isnan(tightest->margin) && !isnan(found.margin)))
        *tightest = found;
}

static void find_tightest(struct search *search, struct goal goal, struct tightest *tightest,
                          bool last_only)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    if (tightest->seen == MOST_CONJUNCTS)
        return;
    if (p->kind == TERM_FORALL) {
        find_tightest(search, open_ranges(search, goal.region, p->arg[0]), tightest, false);
    } else if (p->kind == TERM_AND) {
        if (!last_only)
            find_tightest(search, goal_of(goal.region, p->arg[0]), tightest, false);
        find_tightest(search, goal_of(goal.region, p->arg[1]), tightest, false);
    } else if (p->kind == TERM_OR && p->arg[0]->variables) {
        find_tightest(search, goal_of(region_assume(goal.region, NOT(p->arg[0])), p->arg[1]),
                      tightest, false);
    } else if (p->kind == TERM_OR) {
        struct tightest left = {0};
        find_tightest(search, goal_of(goal.region, p->arg[0]), &left, false);
        bool holds = left.margin > 0 || region_shows(goal.region, p->arg[0], SIDE_PRECISION);
        find_tightest(search, goal_of(goal.region, p->arg[!holds]), tightest, false);
    } else if (term_is_comparison(p)) {
        weigh(search, goal, tightest);
    }
}

/* For a bound by a decimal that is refuted, the nearest decimal of as many places that holds. */
static const char *nearest_true_bound(struct search *search, term p)
{
    struct terms *terms = search->terms;
    term ranges = p->kind == TERM_FORALL ? p->arg[0] : NULL;
    term c = ranges ? range_where(ranges)->arg[1] : p;
    if (!comparison_margin(terms, c) ||
        (c->arg[0]->kind == TERM_NUMBER) == (c->arg[1]->kind == TERM_NUMBER))
        return NULL;
    bool upper = c->arg[1]->kind == TERM_NUMBER;
    term unit = terms->one;
    for (unsigned places = 0; !DIV(c->arg[upper], unit)->integer; places++) {
        if (places == SIDE_PRECISION / 4)
            return NULL;
        unit = DIV(unit, NUMBER(10));
    }
    term value = c->arg[!upper];
    if (ranges)
        value = term_unary(terms, upper ? TERM_SUP : TERM_INF,
                           range_with(terms, ranges, range_where(ranges)->arg[0], value));
    struct proved_bounds b =
        bound_term(search, region_create(terms, search->arena), value, DIV(unit, NUMBER(1000)));
    if (!b.lo)
        return NULL;
    term inner = upper ? b.lo : NEG(b.hi);
    term outer = upper ? b.hi : NEG(b.lo);
    term steps = NEG(APPLY(FLOOR, NEG(DIV(inner, unit))));
    /* A constant within the bounds may be met exactly, which takes a proof of its own. */
    for (unsigned turn = 0; turn < 2; turn++, steps = ADD(steps, terms->one)) {
        term bound = upper ? MUL(steps, unit) : NEG(MUL(steps, unit));
        term claim =
            term_binary(terms, c->kind, upper ? c->arg[0] : bound, upper ? bound : c->arg[1]);
        claim = ranges
                    ? APPLY(FORALL, range_with(terms, ranges, range_where(ranges)->arg[0], claim))
                    : claim;
        if (bound->kind != TERM_NUMBER)
            return NULL;
        if (LESS(outer, MUL(steps, unit)) == terms->truth ||
            guess(search, goal_of(region_create(terms, search->arena), claim)).proof)
            return decimal_exact(search->arena, bound->number);
    }
    return NULL;
}

/* NULL if it has none. */
static const char *margin_text(struct search *search, const struct tightest *t)
{
    if (t->point && fabs(t->margin) < 1e-13)
        return arena_format(search->arena, "about 0 near %s", point_text(search, t->point));
    if (t->point)
        return arena_format(search->arena,
                            t->settled ? "about %.2g, least near %s" : "at most %.2g, as near %s",
                            t->margin, point_text(search, t->point));
    return t->comparison && !isnan(t->margin) ? arena_format(search->arena, "about %.2g", t->margin)
                                              : NULL;
}

struct margin_estimate estimate_margin(struct search *search, term claim)
{
    struct tightest t = {0};
    search->fuel = EXPLAIN_FUEL;
    find_tightest(search, goal_of(region_create(search->terms, search->arena), claim), &t, false);
    return (struct margin_estimate){margin_text(search, &t), t.point};
}

/* `limit(f) = oo` is held as limit(atan(f)) = pi/2, whose sides would puzzle a reader. */
static bool is_infinite_limit(term p)
{
    term limit = p->arg[p->arg[0]->kind != TERM_LIMIT];
    return p->kind >= TERM_EQUAL && limit->kind == TERM_LIMIT && (p->kinds & TERM_BIT(TERM_PI)) &&
           CALLS(range_where(limit->arg[0])->arg[1], ATAN);
}

/* The comparison with its sides' values; NULL unless those bear it out. */
static const char *comparison_text(struct search *search, struct region *region, term p)
{
    static const char *const signs[TERM_KINDS] = {
        [TERM_LESS] = "<", [TERM_AT_MOST] = "<=", [TERM_EQUAL] = "=", [TERM_UNEQUAL] = "!="};
    if (linked_variables(search, region, p).count || is_infinite_limit(p))
        return NULL;
    mpfi_t values[2];
    bool enclosed = true;
    for (size_t i = 0; i < 2; i++) {
        mpfi_init2(values[i], SIDE_PRECISION);
        enclosed = enclosed && enclose_side(search, region, p->arg[i], values[i]);
    }
    int digits = !enclosed               ? 0
                 : p->kind == TERM_EQUAL ? SHOWN_DIGITS
                                         : separating_digits(values[0], values[1], SHOWN_DIGITS);
    const char *texts[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        const char *literal = p->arg[i]->kind == TERM_NUMBER
                                  ? term_text(search->arena, p->arg[i], SHOWN_WIDTH)
                                  : NULL;
        if (digits)
            texts[i] = literal && strlen(literal) <= SHOWN_WIDTH
                           ? literal
                           : decimal_interval(search->arena, values[i], digits);
        mpfi_clear(values[i]);
    }
    return digits ? arena_format(search->arena, "%s %s %s", texts[0], signs[p->kind], texts[1])
                  : NULL;
}

static const char *detail_of(struct search *search, struct goal goal, bool from_witness)
{
    struct tightest t = {0};
    find_tightest(search, goal, &t, from_witness);
    const char *margin = margin_text(search, &t);
    const char *sides = t.comparison ? comparison_text(search, t.region, t.comparison) : NULL;
    return margin ? arena_format(search->arena, "%s%smargin %s", sides ? sides : "",
                                 sides ? ", " : "", margin)
                  : sides;
}

/* Why an integral, a limit or the like has no value. */
static const char *cause_of_lack(term head)
{
    switch (head->kind) {
    case TERM_DERIVATIVE:
        return "has no value: the function is not differentiable there";
    case TERM_LIMIT:
        return "does not exist, or is infinite";
    case TERM_INTEGRAL:
    case TERM_SUM:
    case TERM_PRODUCT:
        return "has no value: it diverges, or it needs a value that is missing";
    case TERM_SUP:
    case TERM_INF:
        return "has no value: its range is empty, it is infinite, or it needs a value that is "
               "missing";
    case TERM_DISTANCE:
    case TERM_MIXING_TIME:
    case TERM_MINORIZATION:
        return "has no value: the chain is not Markov, its target is no stationary law, or the "
               "start or the number of steps is out of range";
    default:
        return "has no value: its range is empty, or it needs a value that is missing";
    }
}

/* Opens the outer `forall`s at the witness, keeping the variables, so that terms read as written.
 */
static const char *reason_undefined(struct search *search, term p, const struct proof *proof)
{
    struct terms *terms = search->terms;
    struct region *region = region_create(terms, search->arena);
    for (; proof && p->kind == TERM_FORALL;
         proof = proof->premise_count ? proof->premises[proof->premise_count - 1] : NULL) {
        if (proof->rule != RULE_WITNESS)
            continue;
        term x = fresh_variable(search, region, p->arg[0]->name, false);
        if (!proof->arg[0]->variables)
            region = region_assume(region_bind(region, x), EQUAL(x, proof->arg[0]));
        else
            region = region_assume(region_bind(region, x),
                                   term_between(terms, 0, p->arg[0]->arg[0], x, p->arg[0]->arg[1]));
        p = APPLY(FORALL, term_open(terms, p->arg[0], x));
    }
    struct term_list parts = subterms(search, p, TERM_BIT(TERM_IF) - 1);
    for (size_t i = 0; i < parts.count; i++) {
        term t = parts.items[i];
        term need = domain_of(terms, t);

        if (need == terms->truth || (t->kinds & HEAD_KINDS) ||
            guess(search, goal_of(region, need)).proof)
            continue;
        if (terms->exhausted)
            break;
        const char *text = term_text(search->arena, t, SHOWN_WIDTH);
        term guard = need->kind == TERM_AND ? need->arg[1] : need;
        return t->variables ? arena_format(search->arena,
                                           "%s has no value there; a guard such as `where %s` "
                                           "would leave the point out",
                                           text, term_text(search->arena, guard, SHOWN_WIDTH))
                            : arena_format(search->arena, "%s has no value", text);
    }
    struct term_list heads = subterms(search, p, HEAD_KINDS);
    for (size_t i = 0; i < heads.count; i++)
        if (guess(search, goal_of(region, APPLY(UNDEFINED, heads.items[i]))).proof)
            return arena_format(search->arena, "%s %s",
                                term_text(search->arena, heads.items[i], SHOWN_WIDTH),
                                cause_of_lack(heads.items[i]));
    return "an expression has no value where it is needed";
}

/* The rows of a table for which the claim, a `forall` over that table first, fails. */
static const char *failing_rows(struct search *search, const struct statement *statement)
{
    enum { MOST_LISTED_ROWS = 100 };
    struct terms *terms = search->terms;
    term p = statement->body;
    const struct table_rows *table =
        p->kind == TERM_FORALL ? statement_table(statement, p->arg[0]->name) : NULL;
    const char *rows = NULL;
    size_t listed = 0;
    struct region *nowhere = region_create(terms, search->arena);
    for (size_t i = 0; table && i < table->count && !terms_stopped(terms); i++) {
        term row = APPLY(FORALL, term_open(terms, p->arg[0], NUMBER((long)i + 1)));
        search->fuel = EXPLAIN_FUEL;
        if (is_evident(goal_of(nowhere, row)) || !prove(search, goal_of(nowhere, NOT(row))).proof)
            continue;
        if (listed++ == MOST_LISTED_ROWS)
            return arena_format(search->arena, "%s and others", rows);
        rows =
            rows ? arena_format(search->arena, "%s, %s", rows, table->rows[i])
                 : arena_format(search->arena, "fails for %s = %s", table->columns, table->rows[i]);
    }
    return terms->exhausted ? NULL : rows;
}

void explain_verdict(struct search *search, const struct proof *proof, bool in_detail,
                     struct arena *arena, struct finding *finding)
{
    struct terms *terms = search->terms;
    term p = finding->statement->body;
    struct region *nowhere = region_create(terms, search->arena);
    search->fuel = EXPLAIN_FUEL;
    search->effort = 0;

    if (finding->reason)
        return;
    if (finding->verdict == VERDICT_UNDEFINED)
        finding->reason = arena_keep(arena, reason_undefined(search, p, proof));

    if (finding->verdict == VERDICT_REFUTED)
        finding->reason = arena_keep(arena, failing_rows(search, finding->statement));
    if (!in_detail || finding->reason || finding->verdict == VERDICT_COMPUTED ||
        longest_expansion(terms, p) > SHORT_RANGE)
        return;
    bool refuted = finding->verdict == VERDICT_REFUTED;
    struct goal shown = {nowhere, refuted ? NOT(p) : p};
    bool from_witness = shown.claim->kind == TERM_EXISTS &&
                        range_where(shown.claim->arg[0])->arg[0] != terms->truth;
    const char *detail = detail_of(search, instance_of(search, shown, proof), from_witness);
    const char *nearest = refuted ? nearest_true_bound(search, p) : NULL;
    if (nearest)
        detail = arena_format(search->arena, "%s%sthe bound holds with %s", detail ? detail : "",
                              detail ? "; " : "", nearest);
    finding->detail = terms->exhausted ? NULL : arena_keep(arena, detail);
}
