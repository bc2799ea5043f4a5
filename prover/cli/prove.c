/* The command that decides claims files and writes their certificates. */
#include "cli/command.h"
#include "cli/crash.h"
#include "cli/interrupt.h"
#include "cli/latex.h"
#include "cli/schedule.h"
#include "driver/input.h"
#include "driver/replacement.h"
#include "driver/saved.h"

#include <string.h>
#include <unistd.h>

struct job {
    const char *path;
    struct input input;
    bool certifies;
    struct destination destination;
    const char *state_folder; /* NULL if its work is not saved */
    enum standing *standings;
    bool ambiguous; /* whether the readings of a formula get different verdicts */
};

struct batch {
    const struct options *options;
    struct job *jobs;
    struct files files;
    struct arena arena;
    struct diagnostic *error;
};

static bool load_documents(struct batch *batch)
{
    struct loader loader = files_loader(&batch->files);
    for (size_t i = 0; i < batch->options->operand_count; i++) {
        struct job *job = &batch->jobs[i];
        job->path = batch->options->operands[i];
        document_clear_with(&batch->arena, &job->input.document);
        if (!input_load(&job->input, job->path, &loader, batch->error))
            return false;
    }
    return true;
}

static bool selects_what_exists(struct batch *batch)
{
    size_t count = batch->options->operand_count;
    const struct document **documents = ARENA_NEW(&batch->arena, const struct document *, count);
    for (size_t i = 0; i < count; i++)
        documents[i] = &batch->jobs[i].input.document;
    return check_selection(batch->options, documents, count, batch->error);
}

/* The length of the path without the suffix of an input. */
static int stem_length(const char *path)
{
    const char *dot = strrchr(path, '.');
    bool known = dot && listed(dot, ".claims .smt2 .tex");
    return (int)(known ? (size_t)(dot - path) : strlen(path));
}

/* A script or a paper leaves NAME.cert to NAME.claims, if there is such a file. */
static const char *default_name(struct arena *arena, const struct job *job)
{
    const char *stem = arena_copy(arena, job->path, (size_t)stem_length(job->path));
    bool taken = (job->input.script.claims || job->input.paper.claims) &&
                 access(arena_format(arena, "%s.claims", stem), F_OK) == 0;
    return arena_format(arena, "%s.cert", taken ? job->path : stem);
}

/* NULL if the job has no file to put its certificate beside, or neither something to decide nor
 * an old certificate to replace. */
static const char *usual_name(struct batch *batch, const struct job *job)
{
    struct stat status;
    bool on_disk = strcmp(job->path, "-") != 0 && strcmp(job->path, "/dev/stdin") != 0 &&
                   stat(job->path, &status) == 0 && S_ISREG(status.st_mode);
    const char *name = on_disk ? default_name(&batch->arena, job) : NULL;
    bool wanted = name && (selects_any(&job->input.document, batch->options) ||
                           (!batch->options->only_count && access(name, F_OK) == 0));
    return wanted ? name : NULL;
}

static bool plan_destination(struct batch *batch, struct destination *destination, const char *name)
{
    return files_plan_output(&batch->files, destination, name, batch->error) &&
           (!name[stem_length(name)] ||
            diagnose(batch->error,
                     "%s is the name of a claims file, a script or a paper, not of a certificate",
                     name));
}

static bool plan_certificates(struct batch *batch)
{
    const struct options *options = batch->options;
    for (size_t i = 0; i < options->operand_count; i++) {
        struct job *job = &batch->jobs[i];
        const char *name = options->output ? options->output : usual_name(batch, job);
        job->certifies = options->output || (name && !options->only_count);
        if (job->certifies && !plan_destination(batch, &job->destination, name))
            return false;
        if (name && (!job->certifies || job->destination.temporary))
            job->state_folder = arena_format(&batch->arena, "%s.state", name);
    }
    enum destination_kind kind = batch->jobs[0].destination.kind;
    if (options->output && options->operand_count > 1 && kind != DESTINATION_DEVICE)
        return diagnose(batch->error, "a certificate holds one claims file, so -o takes one FILE");
    if (options->json && kind == DESTINATION_STANDARD_OUTPUT)
        return diagnose(batch->error, "--json and the certificate both need standard output");
    return true;
}

static bool save(struct batch *batch, struct job *job, const struct outcome *outcomes)
{
    struct replacement old;
    if (!certificate_save(&batch->files, &job->destination, batch->options->output,
                          &job->input.document, outcomes, &old, batch->error))
        return false;
    const char *name = job->destination.name;
    if (old.kept)
        terminal_say(stderr, "Kept the old %s, which does better on %s. --force replaces it.", name,
                     old.lost->name);
    if (old.kept && old.aside)
        terminal_say(stderr, "This run does better on others, so its certificate is in %s.",
                     old.aside);
    else if (old.aside)
        terminal_say(stderr, "The old %s is out of date, but did better on %s, so it is now %s.",
                     name, old.lost->name, old.aside);
    return true;
}

/* A crash never replaces a certificate. False if there is no file to write then. */
static bool plan_partial(struct batch *batch, const struct job *job, struct destination *partial)
{
    *partial = job->destination;
    if (partial->kind == DESTINATION_EXISTING &&
        !files_plan_output(&batch->files, partial,
                           arena_format(&batch->arena, "%s.new", partial->name),
                           &(struct diagnostic){0}))
        return false;
    return partial->temporary;
}

struct answers {
    const struct input *input;
    struct listing *listing;
};

static void answer(void *data, const struct statement *statement, struct finding *finding)
{
    const struct answers *answers = data;
    if (!finding) {
        listing_pass_over(answers->listing, statement);
        return;
    }
    struct arena arena = {0};
    struct script_answer said =
        script_answer(&answers->input->script, &answers->input->document, finding, &arena);
    listing_answer(answers->listing, &said, finding);
    arena_clear(&arena);
}

static const struct outcome *decide_job(struct batch *batch, struct job *job,
                                        struct listing *listing, struct arena *arena)
{
    const struct options *options = batch->options;
    const struct input *input = &job->input;
    struct answers answers = {input, listing};
    if (input->script.claims)
        listing_script(listing, job->path, options->operand_count > 1);
    else
        listing_document(listing, &input->document, job->path);
    struct outcome *outcomes = ARENA_NEW(arena, struct outcome, input->document.statement_count);
    struct partial_certificate partial = {.document = &input->document, outcomes};
    if (input->document.statement_count > 1 && plan_partial(batch, job, &partial.destination))
        crash_watch(&partial);
    struct paper_listing readings = {&input->paper, listing, .arena = arena, batch->error};
    decide_for(input->script.claims  ? (struct recipient){answer, &answers}
               : input->paper.claims ? paper_recipient(&readings)
                                     : listing_recipient(listing),
               &input->document, options, job->state_folder, outcomes, arena);
    crash_watch(NULL);
    job->ambiguous = readings.ambiguous;
    return outcomes;
}

static bool has_saved_state(const struct job *job)
{
    return job->state_folder && access(job->state_folder, F_OK) == 0;
}

static bool prove_job(struct batch *batch, struct job *job, struct listing *listing)
{
    struct arena arena = {0};
    if (has_saved_state(job) && !interrupt_signal())
        terminal_say(stderr, "Carrying on from the work saved in %s.", job->state_folder);
    const struct outcome *outcomes = decide_job(batch, job, listing, &arena);
    size_t count = job->input.document.statement_count;
    job->standings = ARENA_NEW(&batch->arena, enum standing, count);
    for (size_t i = 0; i < count; i++)
        job->standings[i] = outcomes[i].standing;
    bool saved = !job->ambiguous;
    if (job->certifies && interrupt_signal())
        terminal_say(stderr, "Interrupted, so %s is not written.", job->destination.name);
    else if (job->certifies && saved)
        saved = save(batch, job, outcomes);
    arena_clear(&arena);
    return saved;
}

/* Whoever gave a statement more than the usual time would not have its work thrown away. */
static void tidy_state(struct batch *batch, const struct job *job)
{
    if (!has_saved_state(job))
        return;
    struct saved_state state =
        saved_state_open(job->state_folder, &job->input.document, &batch->arena);
    if (interrupt_signal() ||
        saved_state_sweep(&state, job->standings, batch->options->timeout > DEFAULT_TIMEOUT))
        terminal_say(stderr, "Unfinished work is saved in %s, and the next run carries on from it.",
                     job->state_folder);
}

static enum exit_status prove_jobs(struct batch *batch)
{
    bool stdout_taken = batch->jobs[0].destination.kind == DESTINATION_STANDARD_OUTPUT;
    struct listing listing;
    enum terminal_layout layout = LAYOUT_BARE; /* a solver's output has no summary */
    for (size_t i = 0; i < batch->options->operand_count; i++)
        layout = batch->jobs[i].input.script.claims ? layout : LAYOUT_NAMES;
    listing_init(&listing, stdout_taken ? stderr : stdout, layout, batch->options->json);
    bool saved = true;
    for (size_t i = 0; saved && i < batch->options->operand_count; i++)
        saved = prove_job(batch, &batch->jobs[i], &listing);
    if (saved)
        listing_finish(&listing);
    for (size_t i = 0; saved && i < batch->options->operand_count; i++)
        tidy_state(batch, &batch->jobs[i]);
    listing_clear(&listing);
    return saved ? exit_status_of(&listing.tally) : EXIT_BAD_INPUT;
}

/* Whatever can be found wrong with the inputs and outputs is found before any search. */
static enum exit_status run_prove(const struct options *options, struct diagnostic *error)
{
    struct batch batch = {.options = options, .error = error};
    batch.files = (struct files){.arena = &batch.arena, options->force};
    batch.jobs = ARENA_NEW(&batch.arena, struct job, options->operand_count);
    bool prepared =
        load_documents(&batch) && selects_what_exists(&batch) && plan_certificates(&batch);
    enum exit_status status = prepared ? prove_jobs(&batch) : EXIT_BAD_INPUT;
    arena_clear(&batch.arena);
    return status;
}

const struct command prove_command = {
    .name = "prove",
    .operand = "FILE...",
    .many_operands = true,
    .options = OPTION_OUTPUT | OPTION_FORCE | OPTION_ONLY | OPTION_TIMEOUT | OPTION_MEMORY |
               OPTION_TRACE | OPTION_THREADS | OPTION_JSON,
    .summary = "Decide claims files, papers or SMT-LIB scripts, and write certificates.",
    .examples = "  enclose prove paper.claims\n"
                "  enclose prove paper.claims --only lemma3 --timeout 600 -o lemma3.cert\n"
                "  enclose prove paper.tex\n"
                "  enclose prove query.smt2\n",
    .run = run_prove,
};
