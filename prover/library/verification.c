#include "library/verification.h"

#include "kernel/replay.h"
#include "output/terminal.h"

static bool replay(struct verification *verification, const struct statement *statement,
                   struct finding *finding, struct diagnostic *error)
{
    struct certificate *certificate = &verification->certificate;
    struct replay_options options = {.transcript = verification->transcript,
                                     .deadline.cancelled = verification->cancelled};
    if (options.transcript)
        terminal_proof_heading(options.transcript, statement);
    if (!replay_proof(&certificate->document, statement, &certificate->lines, &options,
                      &verification->arena, finding, error))
        return false;
    if (options.transcript)
        fputc('\n', options.transcript);
    return true;
}

static bool check_entry(struct verification *verification, const struct statement *statement,
                        struct finding *finding, struct diagnostic *error)
{
    enum entry_kind kind = ENTRY_OMITTED;
    if (!certificate_entry(&verification->certificate, statement, &kind, error))
        return false;
    if (kind == ENTRY_PROOF)
        return replay(verification, statement, finding, error);
    if (kind == ENTRY_UNDECIDED)
        *finding = (struct finding){statement, VERDICT_UNDECIDED,
                                    .reason = "the certificate holds no proof"};
    if (kind == ENTRY_UNDECIDED || !verification->claims)
        return true;
    diagnose(error, "`%s` is omitted, but --claims requires every statement", statement->name);
    return lines_locate(&verification->certificate.lines, error);
}

bool verification_run(struct verification *verification, FILE *file, const char *name,
                      struct diagnostic *error)
{
    struct certificate *certificate = &verification->certificate;
    const struct document *document = &certificate->document;
    if (!certificate_open(certificate, file, name, error))
        return false;
    if (verification->claims && !certificate_is_of(certificate, verification->claims, error))
        return false;
    if (verification->transcript)
        terminal_sources(verification->transcript, document);

    verification->findings =
        ARENA_NEW(&verification->arena, struct finding, document->statement_count);
    for (size_t i = 0; i < document->statement_count; i++)
        if (document->statements[i].kind != STATEMENT_ASSUME &&
            !check_entry(verification, &document->statements[i], &verification->findings[i], error))
            return false;
    return certificate_end(certificate, error);
}

void verification_clear(struct verification *verification)
{
    certificate_clear(&verification->certificate);
    arena_clear(&verification->arena);
}
