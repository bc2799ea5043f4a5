#include "search/engine/decide.h"

#include "checker/exact/expand.h"
#include "checker/kernel/decimal.h"
#include "fast/threads/scheduler.h"
#include "search/engine/explain.h"
#include "search/engine/numbers.h"
#include "search/engine/trace.h"
#include "search/engine/undecided.h"
#include "search/integrals/bounds.h"
#include "search/logic/unfolding.h"
#include "search/logic/witness.h"

#include <math.h>

enum {
    FIRST_GUESSES = 4,
    LAST_EFFORT = 7,
    SETTLING_EFFORT = 2,
    FUEL_GROWTH = 6,
    VACUITY_FUEL = 100000
};
/* The search ends when so many rounds in a row have met an obstacle that is not one of budget. In
 * several variables, branch and bound needs larger budgets to tell. */
enum { MOST_STALLED_ROUNDS = 3, MOST_STALLED_ROUNDS_IN_SEVERAL = 5 };

static const double first_fuel = 3e6;
/* Of a round's fuel, for the other verdicts of a statement that does not seem false. */
static const double refutation_share = 0.25, undefined_share = 0.1, direct_share = 0.004;

struct decision {
    struct search search;
    const struct statement *statement;
    enum verdict verdict;
    struct proved_bounds bounds; /* of a computation, perhaps too wide */
    const struct proof *proof;
    struct failure failure; /* of the attempt to prove or compute the statement */
    unsigned stalled_rounds;
};

static void start_attempt(struct search *search, enum verdict verdict, double share)
{
    search->fuel = share * first_fuel * pow(FUEL_GROWTH, search->effort);
    search->may_assume = verdict == verdict_stated(search->statement);
    search->context = (struct search_context){.guesses_left = FIRST_GUESSES + search->effort};
    trace_attempt(search, verdict_name(verdict));
}

static struct result attempt(struct decision *d, enum verdict verdict, double share)
{
    struct search *search = &d->search;
    term claim = verdict_claim(search->terms, d->statement, verdict, d->bounds.lo, d->bounds.hi);
    if (!claim)
        return NOT_APPLICABLE;
    struct arena scratch = {0};
    start_attempt(search, verdict, share);
    struct terms *terms = search->terms;
    struct goal goal = goal_of(region_create(terms, &scratch), expand_definitions(terms, claim));
    struct result result = NOT_APPLICABLE;
    if (verdict == VERDICT_COMPUTED && search->bounding_precision > BASE_PRECISION)
        result = result_of(
            draft_step(search, goal, RULE_NATURAL, TERMS(NUMBER(search->bounding_precision)))
                .proof);
    result = result.proof ? result : prove(search, goal);
    d->proof = result.proof;
    d->verdict = d->proof ? verdict : VERDICT_UNDECIDED;
    arena_clear(&scratch);
    return result;
}

/* Without a stated tolerance, rough bounds show how large the value is. */
static void find_bounds(struct decision *d)
{
    struct search *search = &d->search;
    struct terms *terms = search->terms;
    const struct statement *statement = d->statement;
    struct arena scratch = {0};
    term around_zero = POW(NUMBER(10), NUMBER(-30));
    term tolerance = statement->tolerance ? statement->tolerance : FRACTION(1, 1000);
    start_attempt(search, VERDICT_COMPUTED, 1);
    search->bounding_precision = 0;
    for (bool reached = true; reached;) {
        struct proved_bounds b =
            bound_term(search, region_create(terms, &scratch), statement->body, tolerance);
        reached = bounds_within(terms, b, tolerance);
        d->bounds = b.lo && !terms->exhausted ? b : d->bounds;
        if (!b.lo || verdict_claim(terms, statement, VERDICT_COMPUTED, b.lo, b.hi))
            break;
        term size = term_binary(terms, TERM_MIN, APPLY(ABS, b.lo), APPLY(ABS, b.hi));
        term finer = literal_sign(b.lo) * literal_sign(b.hi) > 0
                         ? MUL(size, POW(NUMBER(10), NUMBER(-(long)statement->digits)))
                         : term_binary(terms, TERM_MAX, around_zero,
                                       MUL(tolerance, POW(NUMBER(10), NUMBER(-9))));
        reached &= !statement->tolerance && finer->kind == TERM_NUMBER &&
                   LESS(finer, tolerance) == terms->truth;
        tolerance = finer;
    }
    arena_clear(&scratch);
}

/* Uses the width that is allowed to shorten the decimals. */
static void shorten_bounds(struct decision *d)
{
    struct terms *terms = d->search.terms;
    struct proved_bounds b = d->bounds;
    if (!b.lo || b.lo == b.hi)
        return;
    term size = term_binary(terms, TERM_MAX, APPLY(ABS, b.lo), APPLY(ABS, b.hi));
    term allowed = d->statement->tolerance
                       ? d->statement->tolerance
                       : MUL(size, POW(NUMBER(10), NUMBER(-(long)d->statement->digits)));
    term step = allowed->kind == TERM_NUMBER ? power_of_ten_within(terms, allowed) : NULL;
    for (unsigned turn = 0; step && turn < 2; turn++, step = DIV(step, NUMBER(10))) {
        term lo = MUL(APPLY(FLOOR, DIV(b.lo, step)), step);
        term hi = NEG(MUL(APPLY(FLOOR, DIV(NEG(b.hi), step)), step));
        if (verdict_claim(terms, d->statement, VERDICT_COMPUTED, lo, hi) && !terms->exhausted) {
            d->bounds = (struct proved_bounds){lo, hi, NULL};
            return;
        }
    }
}

/* Why a computation has no bounds that are close enough. */
static struct failure failure_to_compute(struct decision *d)
{
    struct search *search = &d->search;
    struct region *nowhere = region_create(search->terms, search->arena);
    struct term_list heads = outer_heads(search, d->statement->body);
    struct failure failure = {.obstacle = OBSTACLE_WIDE_BOUNDS, d->statement->body};
    for (size_t i = 0; !d->bounds.lo && i < heads.count; i++)
        if (!known_bounds(search, nowhere, heads.items[i]).lo)
            failure.subterm = heads.items[i];
    if (!d->bounds.lo)
        failure.obstacle = OBSTACLE_NO_BOUNDS;
    return *failed(search, failure).failure;
}

static bool same_subgoal(const struct failure *a, const struct failure *b)
{
    return a->goal.claim == b->goal.claim && (a->goal.claim || a->subterm == b->subterm);
}

static void note_failure(struct decision *d, struct failure failure)
{
    bool again = d->search.effort && same_subgoal(&d->failure, &failure);
    /* A round that was cut short knows less of the same subgoal than one that ran to its end. */
    if (again && d->search.terms->exhausted && d->failure.obstacle != OBSTACLE_BUDGET)
        return;
    bool lasting =
        failure.obstacle == OBSTACLE_TAIL || failure.obstacle == OBSTACLE_CRITICAL_POINT ||
        failure.obstacle == OBSTACLE_IDENTITY || failure.obstacle == OBSTACLE_NO_METHOD ||
        (failure.obstacle == OBSTACLE_NO_BOUNDS && failure.subterm->variables);
    d->stalled_rounds =
        lasting ? 1 + (again && failure.obstacle == d->failure.obstacle ? d->stalled_rounds : 0)
                : 0;
    d->failure = failure;
}

static void run_round(struct decision *d)
{
    bool computes = !term_is_proposition(d->statement->body);
    if (computes) {
        find_bounds(d);
        shorten_bounds(d);
    }
    struct result result = attempt(d, computes ? VERDICT_COMPUTED : VERDICT_PROVED, 1);
    if (result.proof)
        return;
    note_failure(d, result.failure ? *result.failure
                    : computes     ? failure_to_compute(d)
                                   : (struct failure){.obstacle = OBSTACLE_NO_METHOD});
    if (!attempt(d, VERDICT_REFUTED, result.kind == RESULT_FALSE ? 1 : refutation_share).proof)
        attempt(d, VERDICT_UNDEFINED, undefined_share);
}

static bool has_stalled(const struct decision *d)
{
    bool several = d->failure.point && d->failure.point->next;
    return d->stalled_rounds >= (several ? MOST_STALLED_ROUNDS_IN_SEVERAL : MOST_STALLED_ROUNDS);
}

/* Boxes can spend a whole round near a counterexample that must meet some conditions, and never hit
 * it. So the cheap ways to one go first, and leave no trace if they fail. */
static void refute_directly(struct decision *d)
{
    struct search *search = &d->search;
    struct terms *terms = search->terms;
    term body = d->statement->body;
    if (body->kind != TERM_FORALL || (body->kinds & HEAD_KINDS))
        return;
    term claim =
        expand_definitions(terms, verdict_claim(terms, d->statement, VERDICT_REFUTED, NULL, NULL));
    term conditions = claim->kind == TERM_EXISTS ? range_where(claim->arg[0]) : NULL;
    if (!conditions || (conditions->kinds & TERM_BIT(TERM_RANGE)) ||
        (conditions->arg[0] == terms->truth &&
         !(conditions->kinds & (TERM_BIT(TERM_AND) | TERM_BIT(TERM_EQUAL)))))
        return;
    struct arena scratch = {0};
    start_attempt(search, VERDICT_REFUTED, direct_share);
    d->proof = prove_exists_directly(search, goal_of(region_create(terms, &scratch), claim)).proof;
    d->verdict = d->proof ? VERDICT_REFUTED : VERDICT_UNDECIDED;
    search->attempts = (struct table){.arena = search->arena};
    search->suspects = NULL;
    arena_clear(&scratch);
}

static void run_rounds(struct decision *d)
{
    struct search *search = &d->search;
    enum shortage worst = SHORT_OF_NOTHING;
    for (bool more = true; more && !d->proof && !terms_stopped(search->terms); search->effort++) {
        search->shortage = SHORT_OF_NOTHING;
        run_round(d);
        worst = search->shortage > worst ? search->shortage : worst;
        more = search->shortage != SHORT_OF_NOTHING && !has_stalled(d) &&
               search->effort < (worst == SHORT_OF_FUEL ? LAST_EFFORT : SETTLING_EFFORT);
    }
}

/* The kernel says that a verdict is vacuous if the proof starts by showing that. */
static void show_vacuity(struct decision *d)
{
    struct search *search = &d->search;
    term vacuous = d->statement->vacuous;
    bool existential = d->statement->body->kind == TERM_EXISTS;
    if (!vacuous || d->verdict != (existential ? VERDICT_REFUTED : VERDICT_PROVED))
        return;
    struct region *nowhere = region_create(search->terms, search->arena);
    if (region_shows(nowhere, vacuous, BASE_PRECISION))
        return;
    search->fuel = VACUITY_FUEL;
    search->effort = 0;
    search->context = (struct search_context){.guesses_left = FIRST_GUESSES};
    term claim = expand_definitions(
        search->terms, verdict_claim(search->terms, d->statement, d->verdict, NULL, NULL));
    struct result shown = guess(search, goal_of(nowhere, vacuous));
    struct draft have = shown.proof
                            ? draft_step(search, goal_of(nowhere, claim), RULE_HAVE, TERMS(vacuous))
                            : (struct draft){0};
    draft_give(&have, shown);
    draft_give(&have, result_of(d->proof));
    d->proof = have.proof ? have.proof : d->proof;
}

bool replay_spool(const struct document *document, const struct statement *statement,
                  const struct spool *proof, struct replay_options options, struct arena *arena,
                  struct finding *finding, struct diagnostic *error)
{
    struct lines lines = {.file = spool_reader(proof), .name = "proof"};
    options.fast = arith_binary64();
    bool accepted = replay_proof(document, statement, &lines, &options, arena, finding, error);
    accepted = accepted && getc(lines.file) == EOF;
    (void)fclose(lines.file);
    lines_clear(&lines);
    return accepted;
}

/* Keeps the proof's text if the kernel accepts it; otherwise says why not. */
static const char *certify(struct decision *d, const struct document *document, struct arena *arena,
                           struct finding *finding, struct spool *text)
{
    struct search *search = &d->search;
    const char *verdict = verdict_name(d->verdict);
    if (d->verdict == VERDICT_COMPUTED)
        verdict = arena_format(search->arena, "%s %s %s", verdict,
                               decimal_exact(search->arena, d->bounds.lo->number),
                               decimal_exact(search->arena, d->bounds.hi->number));
    FILE *out = spool_writer(text);
    term claim = verdict_claim(search->terms, d->statement, d->verdict, d->bounds.lo, d->bounds.hi);
    proof_write(out, verdict, with_unfolding(search, claim, d->proof));
    (void)fclose(out);
    struct diagnostic error = {0};
    struct replay_options options = {.deadline = search->terms->deadline,
                                     .scheduler = pool_scheduler(search->pool)};
    if (replay_spool(document, d->statement, text, options, arena, finding, &error))
        return NULL;
    spool_clear(text);
    const char *limit = finding->reason ? finding->reason : search->terms->exhausted;
    return limit ? arena_format(arena, "%s; a proof was found, but not checked", limit)
                 : arena_format(arena, "the kernel refused line %zu of the proof: %s", error.line,
                                error.message);
}

void decide_statement(const struct document *document, const struct statement *statement,
                      const struct decide_options *options, struct arena *arena,
                      struct finding *finding, struct spool *proof)
{
    double start = clock_seconds();
    struct terms terms;
    terms_init(&terms, &document->terms);
    terms.deadline = (struct deadline){start + options->timeout, options->cancelled,
                                       options->memory, options->polls_left};
    struct trace trace = {
        .out = options->trace, folding_for(statement, &terms, &terms.arena), statement->name};
    struct journal journal = {.path = options->journal, options->first_save};
    struct decision d = {search_in(&terms), statement, .failure = {.obstacle = OBSTACLE_BUDGET}};
    struct search *search = &d.search;
    search->progress = options->progress;
    search->pool = options->pool;
    search->journal = &journal;
    search->trace = trace.out ? &trace : NULL;
    search->statement = statement;
    search->earlier = options->earlier;
    refute_directly(&d);
    run_rounds(&d);
    search->trace = NULL;
    if (d.proof)
        show_vacuity(&d);
    search->progress = NULL;
    const char *reason = d.proof
                             ? certify(&d, document, arena, finding, proof)
                             : arena_keep(arena, explain_undecided(search, statement, &d.failure));
    if (reason)
        *finding = (struct finding){.statement = statement, .reason = reason};
    else
        explain_verdict(search, d.proof, options->explain, arena, finding);
    if (reason && d.bounds.lo) {
        finding->lower = decimal_exact(arena, d.bounds.lo->number);
        finding->upper = decimal_exact(arena, d.bounds.hi->number);
    }
    terms_clear(&terms);
    journal_close(&journal);
    finding->seconds = clock_seconds() - start;
}
