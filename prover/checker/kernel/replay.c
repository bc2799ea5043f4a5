#include "checker/kernel/replay.h"

#include "checker/exact/domain.h"
#include "checker/kernel/decimal.h"
#include "checker/kernel/proof_walk.h"
#include "checker/kernel/theorems.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

#include <string.h>

struct replay {
    struct proof_walk walk;
    const struct replay_options *options;
    struct arena *arena;
    struct finding *finding;
    bool vacuous;
    bool unattained; /* it bounds an infimum of points that is not shown to be the least of them */
};

const char outdated_meaning[] =
    "only as format 1 reads it, where `root` and `least` are plain infima and zeta(s) needs s > 1";

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"undecided", "proved",   "refuted",
                                        "undefined", "computed", "conditional"};
    return names[verdict];
}

enum verdict verdict_stated(const struct statement *statement)
{
    return statement->kind == STATEMENT_CLAIM    ? VERDICT_PROVED
           : statement->kind == STATEMENT_REFUTE ? VERDICT_REFUTED
                                                 : VERDICT_COMPUTED;
}

/* With no tolerance: the digits asked for, or 1e-30 if the bounds hold zero. */
static term allowed_width(struct terms *terms, const struct statement *statement, term lo, term hi)
{
    if (statement->tolerance)
        return statement->tolerance;
    if (literal_sign(lo) * literal_sign(hi) <= 0)
        return POW(NUMBER(10), NUMBER(-30));
    term size = term_binary(terms, TERM_MIN, APPLY(ABS, lo), APPLY(ABS, hi));
    return MUL(size, POW(NUMBER(10), NUMBER(-(long)statement->digits)));
}

term verdict_claim(struct terms *terms, const struct statement *statement, enum verdict verdict,
                   term lo, term hi)
{
    term body = statement->body;
    if (!body || verdict == VERDICT_UNDECIDED)
        return NULL;
    verdict = verdict == VERDICT_CONDITIONAL ? verdict_stated(statement) : verdict;
    if (verdict == VERDICT_UNDEFINED)
        return NOT(domain_needed(terms, body));
    if (term_is_proposition(body) == (verdict == VERDICT_COMPUTED))
        return NULL;
    if (verdict != VERDICT_COMPUTED)
        return verdict == VERDICT_PROVED ? statement->folded : NOT(statement->folded);
    bool narrow = lo && hi && lo->kind == TERM_NUMBER && hi->kind == TERM_NUMBER &&
                  AT_MOST(SUB(hi, lo), allowed_width(terms, statement, lo, hi)) == terms->truth;
    return narrow ? term_between(terms, 0, lo, statement->folded, hi) : NULL;
}

static const char *decimal_of(struct arena *arena, term t)
{
    return t && t->kind == TERM_NUMBER ? decimal_exact(arena, t->number) : NULL;
}

/* A constant as it is written, or the decimals between which a variable lies; else NULL. */
static const char *witness_text(struct replay *replay, const struct region *region, term value)
{
    const char *written = replay->walk.reader.written;
    for (size_t i = 0; value->kind == TERM_VARIABLE && i + 1 < region->fact_count; i++) {
        term low = region->facts[i];
        term high = region->facts[i + 1];
        bool around = low->kind == TERM_AT_MOST && high->kind == TERM_AT_MOST &&
                      low->arg[1] == value && high->arg[0] == value;
        const char *lo = around ? decimal_of(replay->arena, low->arg[0]) : NULL;
        const char *hi = lo ? decimal_of(replay->arena, high->arg[1]) : NULL;
        if (hi)
            return arena_format(replay->arena, "[%s, %s]", lo, hi);
    }
    return value->variables || strchr(written, '$') ? NULL : arena_keep(replay->arena, written);
}

/* Whether an `exists` may lie under a `forall`, whose instances need not share a witness. */
static bool may_alternate(term p)
{
    uint64_t inner = (p->kind == TERM_EXISTS ? range_where(p->arg[0]) : p)->kinds;
    return (inner & TERM_BIT(TERM_FORALL)) && (inner & TERM_BIT(TERM_EXISTS));
}

/* The part of the claim that the step goes on to show, with no new hypothesis; or NULL. Of two
 * sides that may each need a witness, neither speaks for the whole. */
static term part_shown(enum rule_name rule, const struct application *step)
{
    term p = step->goal.claim;
    switch (rule) {
    case RULE_HAVE:
    case RULE_INSTANCE:
    case RULE_OBTAIN:
        return p;
    case RULE_LEFT:
        return p->arg[0];
    case RULE_RIGHT:
        return p->arg[1];
    case RULE_BOTH:
        return p->arg[0]->kinds & TERM_BIT(TERM_EXISTS) ? NULL : p->arg[1];
    case RULE_WITNESS:
        return term_unary(step->terms, TERM_EXISTS,
                          term_open(step->terms, p->arg[0], step->arg[0]));
    case RULE_EXPAND:
        return step->premise_count && !may_alternate(p) ? step->premises->claim : NULL;
    default:
        return rule == RULE_UNFOLD && step->premise_count ? step->premises->claim : NULL;
    }
}

/* A witness counts only if it is one of the statement itself: each step on the way to it passed
 * to a part of the statement, which is the step's note, as its last premise. */
static void follow_witnesses(struct replay *replay, struct proof_step *at)
{
    const struct application *step = &at->application;
    const struct proof_step *parent = at->parent;
    if (parent &&
        (parent->note != step->goal.claim || at->place + 1 != parent->application.premise_count))
        return;
    if (at->rule == RULE_WITNESS) {
        struct binding binding = {arena_keep(replay->arena, step->goal.claim->arg[0]->name),
                                  witness_text(replay, step->goal.region, step->arg[0])};
        if (binding.value)
            ARENA_PUSH(replay->arena, replay->finding->witness, replay->finding->witness_count,
                       binding);
    }
    at->note = part_shown(at->rule, step);
}

/* Whether natural enclosures show a claim under its leading `forall`s. */
static bool plainly_holds(struct region *region, term p)
{
    struct terms *terms = region->terms;
    for (; p->kind == TERM_FORALL && !terms->exhausted;) {
        term range = p->arg[0];
        term x =
            term_variable(terms, arena_format(region->arena, "point %zu", region->variable_count),
                          range->flags & RANGE_INTEGER);
        region = region_assume(region_bind(region, x),
                               term_between(terms, range->flags, range->arg[0], x, range->arg[1]));
        p = APPLY(FORALL, term_open(terms, range, x));
    }
    return region_shows(region, p, BASE_PRECISION);
}

/* Format 1 has an infimum where a least point is now meant. They agree if each one that the proof
 * bounds is attained. */
static bool is_attained(enum rule_name rule, struct application *step)
{
    struct terms *terms = step->terms;
    struct bounds b;
    if ((rule != RULE_ATTAINED && rule != RULE_APPROACHED) || !claim_bounds(step, ~0ULL, &b))
        return true;
    term x = term_variable(terms, "least point", false);
    term where = term_open(terms, b.subject->arg[0], x);
    if (b.subject->kind != TERM_INF || where->kind != TERM_WHERE || where->arg[1] != x ||
        (rule == RULE_ATTAINED && b.lo == b.hi))
        return true;
    struct goal goal =
        least_point_exists(step, b, rule == RULE_ATTAINED ? b.hi : ADD(b.hi, terms->one),
                           b.subject->arg[0], x, where->arg[0]);
    return region_shows(region_assume(goal.region, domain_of(terms, where->arg[0])), goal.claim,
                        2 * BASE_PRECISION);
}

/* Says where the verdict is not all that it seems. */
static void qualify(struct replay *replay)
{
    struct finding *finding = replay->finding;
    const struct statement *statement = finding->statement;
    struct terms *terms = replay->walk.reader.terms;
    unsigned changed = terms->document->format == 1 ? statement->uses.marks : 0;
    bool points = changed & (USES_LEAST_POINT | USES_OPTIMISER);
    bool trivial = statement->body->kind == TERM_EXISTS ? finding->verdict == VERDICT_REFUTED
                                                        : finding->verdict == VERDICT_PROVED;
    if (statement->vacuous && trivial &&
        (replay->vacuous || plainly_holds(region_create(terms, &terms->arena), statement->vacuous)))
        finding->reason = "vacuously: the range is empty, or no point meets the hypotheses";
    if ((changed & USES_OPTIMISER) && replay->unattained)
        *finding = (struct finding){
            statement,
            .reason =
                "this format 1 proof does not show that the extremum is attained at a least point"};
    else if (finding->verdict == VERDICT_UNDEFINED ? points || (changed & USES_ZETA)
                                                   : points && replay->unattained)
        finding->reason = outdated_meaning;
}

static bool note_citation(struct replay *replay, struct application *step)
{
    struct finding *finding = replay->finding;
    const struct document *document = step->terms->document;
    const struct statement *cited = statement_named(document, step->arg[0]->name);
    size_t place = (size_t)(cited - document->statements);
    if (cited >= finding->statement)
        return refuse(step, "only an earlier statement may be cited");
    if (cited->kind == STATEMENT_ASSUME && !statement_names(finding->statement, place))
        return refuse(step, "an assumption must be named in `using`");
    ARENA_PUSH(replay->arena, finding->cited, finding->cited_count, place);
    return true;
}

/* `is_attained` sees every way in which these rules can give an infimum a value. */
static bool is_in_format_1(enum rule_name rule)
{
    return rule <= RULE_ENUMERATE && rule != RULE_LEMMA && rule != RULE_CITE &&
           rule != RULE_UNFOLD && rule != RULE_LEAST;
}

static bool check_step(struct proof_walk *walk, struct proof_step *at)
{
    struct replay *replay = (struct replay *)walk;
    struct application *step = &at->application;
    step->fast = replay->options->fast;
    step->scheduler = replay->options->scheduler;
    step->observer = replay->options->observer;
    if (step->observer)
        step->observer->step(step->observer, tree_line(step->tree), at->rule, step,
                             at->parent ? at->parent->application.goal.region : NULL);
    if (step->terms->document->format == 1 && !is_in_format_1(at->rule))
        return refuse(step, "format 1 has no such rule");
    if (!rule_apply(at->rule, step))
        return false;
    if (step->fast && (step->tree->rest || at->rule == RULE_ENUMERATE) &&
        (at->rule == RULE_DISCRETISE || at->rule == RULE_RELAXATION ||
         step->arg[0] == term_integer(step->terms, BASE_PRECISION)))
        replay->finding->arithmetic = step->fast->name;
    if (at->rule == RULE_CITE && !note_citation(replay, step))
        return false;
    follow_witnesses(replay, at);
    replay->vacuous |=
        !at->parent && at->rule == RULE_HAVE && step->arg[0] == replay->finding->statement->vacuous;
    replay->unattained |= step->terms->document->format == 1 && !is_attained(at->rule, step);
    return true;
}

static term read_bound(struct replay *replay, const char *text, const char **decimal)
{
    term bound = text ? step_read_constant(&replay->walk.reader, text, replay->walk.error) : NULL;
    *decimal = decimal_of(replay->arena, bound);
    return *decimal ? bound : NULL;
}

/* The first line: a verdict, and for "computed" two decimals. Returns what must be shown. */
static term read_verdict(struct replay *replay)
{
    struct finding *finding = replay->finding;
    char *line = lines_next(replay->walk.reader.lines, replay->walk.error);
    if (!line)
        return NULL;
    const char *word = strsep(&line, " ");
    for (enum verdict verdict = VERDICT_PROVED; verdict <= VERDICT_COMPUTED; verdict++)
        if (!strcmp(word, verdict_name(verdict)))
            finding->verdict = verdict;
    term lo = NULL;
    term hi = NULL;
    if (finding->verdict == VERDICT_COMPUTED) {
        lo = read_bound(replay, strsep(&line, " "), &finding->lower);
        hi = read_bound(replay, strsep(&line, " "), &finding->upper);
    }
    term claim = line ? NULL
                      : verdict_claim(replay->walk.reader.terms, finding->statement,
                                      finding->verdict, lo, hi);
    if (!claim)
        diagnose(replay->walk.error,
                 "expected a verdict that suits the statement, with bounds as close as it asks");
    return claim;
}

bool replay_proof(const struct document *document, const struct statement *statement,
                  struct lines *lines, const struct replay_options *options, struct arena *arena,
                  struct finding *finding, struct diagnostic *error)
{
    double start = clock_seconds();
    struct terms terms;
    terms_init(&terms, &document->terms);
    terms.deadline = options->deadline;
    struct finding found = {.statement = statement, .arithmetic = arith_mpfi.name};
    struct replay replay = {{{.terms = &terms, .lines = lines}, check_step, error, NULL},
                            .options = options,
                            arena,
                            &found};

    term claim = read_verdict(&replay);
    bool good = claim && proof_walk(&replay.walk, claim);
    const char *last = good ? lines_next(lines, error) : NULL;
    good =
        last && (!strcmp(last, "qed") || diagnose(error, "expected `qed`: the proof is complete"));
    if (good)
        qualify(&replay);
    if (good && terms_stopped(&terms))
        good = diagnose(error, "%s", terms.exhausted);
    const char *cause = terms.exhausted;
    bool stopped =
        cause == stopped_by_request || cause == stopped_by_time || cause == stopped_by_memory;
    terms_clear(&terms);
    *finding =
        good ? found : (struct finding){.statement = statement, .reason = stopped ? cause : NULL};
    finding->seconds = clock_seconds() - start;
    return good || lines_locate(lines, error);
}
