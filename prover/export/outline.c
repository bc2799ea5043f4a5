#include "export/outline.h"

#include "kernel/replay.h"
#include "kernel/step_reader.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 20000 };

struct reading {
    struct export_context *context;
    struct step_reader reader;
    struct diagnostic error;
};

static char *without_trees(struct arena *arena, const struct spool *proof)
{
    struct lines lines = {.file = spool_reader(proof), .name = "proof"};
    struct bytes steps = {0};
    bytes_add(&steps, "", 0);
    for (const char *line; (line = lines_next(&lines, &(struct diagnostic){0}));)
        if (line[strspn(line, " ")] != ':') {
            bytes_add(&steps, line, strlen(line));
            bytes_add(&steps, "\n", 1);
        }
    (void)fclose(lines.file);
    lines_clear(&lines);
    arena_defer(arena, free, steps.data);
    return steps.data;
}

static const struct outline_step *read_step(struct reading *reading, struct goal goal)
{
    struct terms *terms = reading->reader.terms;
    struct outline_step *step = ARENA_NEW(&terms->arena, struct outline_step, 1);
    struct application application = {.terms = terms, .goal = goal};
    if (reading->reader.lines->number > MOST_STEPS)
        export_fail(reading->context, "the proof has too many steps for Coq");
    else if (!step_read(&reading->reader, &step->rule, &application, &reading->error))
        export_fail(reading->context, "%s", reading->error.message);
    else if (!rule_apply(step->rule, &application))
        export_fail(reading->context, "the rule `%s` is not supported", rules[step->rule].name);
    step->goal = goal;
    step->arg = application.arg;
    step->premise_count = application.premise_count;
    for (size_t i = 0; i < step->premise_count && !reading->context->obstacle; i++)
        step->premises[i] = read_step(reading, application.premises[i]);
    return reading->context->obstacle ? NULL : step;
}

struct outline outline_read(struct export_context *context, struct terms *terms,
                            const struct statement *statement, const struct spool *proof)
{
    char *text = without_trees(&terms->arena, proof);
    char *heading = strsep(&text, "\n");
    struct lines lines = {.name = "proof", .ahead = {text, text ? strlen(text) : 0}};
    struct reading reading = {.context = context, .reader = {.terms = terms, .lines = &lines}};
    struct outline outline = {0};
    if (!text) {
        export_fail(context, "the proof cannot be read");
        return outline;
    }
    enum verdict verdict = statement->kind == STATEMENT_CLAIM ? VERDICT_PROVED : VERDICT_REFUTED;
    term lo = NULL;
    term hi = NULL;
    if (statement->kind == STATEMENT_COMPUTE) {
        verdict = VERDICT_COMPUTED;
        strsep(&heading, " ");
        outline.lower = strsep(&heading, " ");
        outline.upper = heading;
        lo = step_read_constant(&reading.reader, outline.lower, &reading.error);
        hi = step_read_constant(&reading.reader, outline.upper, &reading.error);
    }
    outline.root =
        read_step(&reading, (struct goal){region_create(terms, &terms->arena),
                                          verdict_claim(terms, statement, verdict, lo, hi)});
    lines_clear(&lines);
    return outline;
}
