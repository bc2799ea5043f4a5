/* The command that replays a certificate. */
#include "cli/command.h"
#include "kernel/certificate.h"
#include "kernel/replay.h"
#include "output/listing.h"

#include <errno.h>
#include <string.h>

struct check {
    const struct options *options;
    const struct document *claims; /* NULL without --claims */
    struct certificate certificate;
    struct finding *findings; /* for each statement; zero for those passed over */
    struct arena arena;
    struct diagnostic *error;
};

static bool replay(struct check *check, const struct statement *statement, struct finding *finding)
{
    struct certificate *certificate = &check->certificate;
    struct replay_options options = {.transcript = check->options->transcript ? stdout : NULL};
    if (options.transcript)
        terminal_proof_heading(options.transcript, statement);
    double start = clock_seconds();
    if (!replay_proof(&certificate->document, statement, &certificate->lines, &options,
                      &check->arena, finding, check->error))
        return false;
    finding->statement = statement;
    finding->seconds = clock_seconds() - start;
    if (options.transcript)
        fputc('\n', options.transcript);
    return true;
}

static bool check_entry(struct check *check, const struct statement *statement,
                        struct finding *finding)
{
    enum entry_kind kind = ENTRY_OMITTED;
    if (!certificate_entry(&check->certificate, statement, &kind, check->error))
        return false;
    if (kind == ENTRY_PROOF)
        return replay(check, statement, finding);
    if (kind == ENTRY_UNDECIDED)
        *finding = (struct finding){statement, VERDICT_UNDECIDED,
                                    .reason = "the certificate holds no proof"};
    if (kind == ENTRY_UNDECIDED || !check->claims)
        return true;
    diagnose(check->error, "`%s` is omitted, but --claims requires every statement",
             statement->name);
    return lines_locate(&check->certificate.lines, check->error);
}

static bool check_whole(struct check *check, FILE *file, const char *name)
{
    struct certificate *certificate = &check->certificate;
    const struct document *document = &certificate->document;
    if (!certificate_open(certificate, file, name, check->error))
        return false;
    if (check->claims && !certificate_is_of(certificate, check->claims, check->error))
        return false;
    if (check->options->transcript)
        terminal_sources(stdout, document);

    check->findings = ARENA_NEW(&check->arena, struct finding, document->statement_count);
    for (size_t i = 0; i < document->statement_count; i++)
        if (document->statements[i].kind != STATEMENT_ASSUME &&
            !check_entry(check, &document->statements[i], &check->findings[i]))
            return false;
    return certificate_end(certificate, check->error);
}

static void say_accepted(const struct check *check)
{
    if (check->claims)
        terminal_say(stdout, "The certificate is valid, and matches %s.", check->options->claims);
    else
        terminal_say(stdout, "The certificate is valid.");
    size_t count = check->certificate.document.definition_count;
    if (count && !check->options->transcript)
        terminal_say(stdout, "It has %zu definition%s, within lines 3 to %zu; see --transcript.",
                     count, count == 1 ? "" : "s", check->certificate.last_source_line);
}

static void list_findings(const struct check *check, struct listing *listing)
{
    const struct document *document = &check->certificate.document;
    listing_document(listing, document, check->certificate.lines.name);
    for (size_t i = 0; i < document->statement_count; i++) {
        if (check->findings[i].statement)
            listing_finding(listing, &check->findings[i]);
        else
            listing_pass_over(listing, &document->statements[i]);
    }
    listing_finish(listing);
    if (!check->options->json)
        say_accepted(check);
}

/* No verdict is shown before the whole certificate has been accepted. */
static enum exit_status check_stream(struct check *check, FILE *file, const char *name)
{
    struct listing listing;
    listing_init(&listing, stdout, LAYOUT_STATEMENTS, check->options->json);
    enum exit_status status = EXIT_BAD_INPUT;
    if (check_whole(check, file, name)) {
        list_findings(check, &listing);
        status = exit_status_of(&listing.tally);
    } else if (!ferror(file)) {
        listing_reject(&listing, check->error);
        status = EXIT_NOT_AS_STATED;
    }
    listing_clear(&listing);
    certificate_clear(&check->certificate);
    arena_clear(&check->arena);
    return status;
}

static enum exit_status check_path(const struct options *options, const struct document *claims,
                                   struct diagnostic *error)
{
    struct check check = {.options = options, .claims = claims, .error = error};
    const char *path = options->operands[0];
    if (strcmp(path, "-") == 0)
        return check_stream(&check, stdin, path);

    FILE *file = fopen(path, "r");
    if (!file) {
        diagnose(error, "cannot read %s: %s", path, strerror(errno));
        return EXIT_BAD_INPUT;
    }
    enum exit_status status = check_stream(&check, file, path);
    fclose(file);
    return status;
}

static enum exit_status run_check(const struct options *options, struct diagnostic *error)
{
    if (options->json && options->transcript) {
        diagnose(error, "--json and --transcript both need standard output");
        return EXIT_BAD_INPUT;
    }
    if (!options->claims)
        return check_path(options, NULL, error);

    struct document claims;
    enum exit_status status = document_load(&claims, options->claims, &disk_loader, error)
                                  ? check_path(options, &claims, error)
                                  : EXIT_BAD_INPUT;
    document_clear(&claims);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operand = "CERT",
    .options = OPTION_CLAIMS | OPTION_TRANSCRIPT | OPTION_JSON,
    .summary = "Replay a certificate, with no search, and print what it establishes.",
    .examples = "  enclose-check paper.cert --claims paper.claims\n"
                "  enclose-check paper.cert --transcript | less\n",
    .run = run_check,
};
