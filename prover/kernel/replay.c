#include "kernel/replay.h"

#include "exact/domain.h"
#include "kernel/decimal.h"
#include "kernel/step_reader.h"
#include "kernel/transcript.h"
#include "term/build.h"
#include "term/print.h"

#include <string.h>

enum { MAX_PROOF_DEPTH = 20000, WITNESS_WIDTH = 100000 };

struct replay {
    struct step_reader reader;
    const struct replay_options *options;
    struct arena *arena;
    struct finding *finding;
    struct diagnostic *error;
};

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"undecided", "proved", "refuted", "undefined", "computed"};
    return names[verdict];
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
    if (verdict == VERDICT_UNDEFINED)
        return NOT(domain_needed(terms, body));
    if (term_is_proposition(body) == (verdict == VERDICT_COMPUTED))
        return NULL;
    if (verdict != VERDICT_COMPUTED)
        return verdict == VERDICT_PROVED ? body : NOT(body);
    bool narrow = lo && hi && lo->kind == TERM_NUMBER && hi->kind == TERM_NUMBER &&
                  AT_MOST(SUB(hi, lo), allowed_width(terms, statement, lo, hi)) == terms->truth;
    return narrow ? term_between(terms, 0, lo, body, hi) : NULL;
}

/* A variable that was obtained from a range is shown as that range. */
static const char *witness_text(struct arena *arena, const struct region *region, term value)
{
    for (size_t i = 0; value->kind == TERM_VARIABLE && i + 1 < region->fact_count; i++) {
        term low = region->facts[i];
        term high = region->facts[i + 1];
        if (low->kind == TERM_AT_MOST && high->kind == TERM_AT_MOST && low->arg[1] == value &&
            high->arg[0] == value)
            return arena_format(arena, "[%s, %s]", term_text(arena, low->arg[0], WITNESS_WIDTH),
                                term_text(arena, high->arg[1], WITNESS_WIDTH));
    }
    return term_text(arena, value, WITNESS_WIDTH);
}

/* Notes the witnesses along the line of last premises, until the proof turns to cases. */
static bool follow_witnesses(struct replay *replay, enum rule_name rule,
                             const struct application *step)
{
    struct finding *finding = replay->finding;
    if (rule == RULE_WITNESS) {
        const char *name = step->goal.claim->arg[0]->name;
        struct binding binding = {arena_copy(replay->arena, name, strlen(name)),
                                  witness_text(replay->arena, step->goal.region, step->arg[0])};
        ARENA_PUSH(replay->arena, finding->witness, finding->witness_count, binding);
    }
    return rule != RULE_FIX && rule != RULE_CASES && rule != RULE_EITHER && rule != RULE_ATTAINED &&
           rule != RULE_APPROACHED && rule != RULE_INDUCT;
}

static bool check_goal(struct replay *replay, struct goal goal, const struct region *outer,
                       bool principal, unsigned depth)
{
    if (depth == MAX_PROOF_DEPTH)
        return diagnose(replay->error, "the proof is nested more than %d deep", MAX_PROOF_DEPTH);
    struct arena arena = {0};
    struct tree_reader tree = {.lines = replay->reader.lines};
    struct application step = {.terms = replay->reader.terms,
                               .goal = {region_copy(goal.region, &arena), goal.claim},
                               .tree = &tree,
                               .fast = replay->options->fast,
                               .crew = replay->options->crew,
                               .transcript = replay->options->transcript};
    enum rule_name rule = RULE_NATURAL;
    bool good = step_read(&replay->reader, &rule, &step, replay->error);
    if (good && step.transcript)
        transcript_step(step.transcript, tree.lines->number, rule, &step, outer);
    if (good && (!rule_apply(rule, &step) || !tree_at_line_end(&tree)))
        good = diagnose(replay->error, "%s: %s", rules[rule].name,
                        step.refusal ? step.refusal : "the tree goes on past its last leaf");
    if (good && step.fast && (tree.rest || rule == RULE_ENUMERATE) &&
        (rule == RULE_DISCRETISE || step.arg[0] == term_integer(step.terms, BASE_PRECISION)))
        replay->finding->arithmetic = step.fast->name;
    principal = good && principal && follow_witnesses(replay, rule, &step);
    for (size_t i = 0; good && i < step.premise_count; i++)
        good = check_goal(replay, step.premises[i], goal.region,
                          principal && i + 1 == step.premise_count, depth + 1);
    arena_clear(&arena);
    return good;
}

static term read_bound(struct replay *replay, const char *text, const char **decimal)
{
    term bound = text ? step_read_constant(&replay->reader, text, replay->error) : NULL;
    *decimal =
        bound && bound->kind == TERM_NUMBER ? decimal_exact(replay->arena, bound->number) : NULL;
    return *decimal ? bound : NULL;
}

/* The first line: a verdict, and for "computed" two decimals. Returns what must be shown. */
static term read_verdict(struct replay *replay)
{
    struct finding *finding = replay->finding;
    char *line = lines_next(replay->reader.lines, replay->error);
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
    term claim =
        line ? NULL
             : verdict_claim(replay->reader.terms, finding->statement, finding->verdict, lo, hi);
    if (!claim)
        diagnose(replay->error,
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
    struct replay replay = {{.terms = &terms, .lines = lines}, options, arena, &found, error};

    term claim = read_verdict(&replay);
    bool good =
        claim && check_goal(&replay, (struct goal){region_create(&terms, &terms.arena), claim},
                            NULL, true, 0);
    const char *last = good ? lines_next(lines, error) : NULL;
    good =
        last && (!strcmp(last, "qed") || diagnose(error, "expected `qed`: the proof is complete"));
    if (good && terms_stopped(&terms))
        good = diagnose(error, "%s", terms.exhausted);
    terms_clear(&terms);
    *finding = good ? found : (struct finding){.statement = statement};
    finding->seconds = clock_seconds() - start;
    return good || lines_locate(lines, error);
}
