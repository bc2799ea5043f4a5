#include "report/audit.h"

#include "kernel/certificate.h"
#include "kernel/replay.h"
#include "report/definitions.h"
#include "report/evidence.h"
#include "report/tour.h"

#include <string.h>

#include <sha2.h>

static void release_certificate(void *resource)
{
    struct certificate *certificate = resource;
    if (certificate->lines.file)
        fclose(certificate->lines.file);
    certificate_clear(certificate);
}

/* Finds where the proof lies, so that proofs can be read side by side. */
static bool locate_proof(struct entry *entry, struct lines *lines, struct diagnostic *error)
{
    long start = ftell(lines->file);
    entry->proof = (struct excerpt){entry->audit->certificate.text + start, 0, lines->number};
    const char *line = "";
    while (line && strcmp(line, "qed") != 0)
        line = lines_next(lines, error);
    entry->proof.size = (size_t)(ftell(lines->file) - start);
    return line;
}

static bool read_entry(struct certificate *certificate, struct entry *entry,
                       struct diagnostic *error)
{
    enum entry_kind kind = ENTRY_OMITTED;
    entry->group = GROUP_ASSUMED;
    if (entry->statement->kind == STATEMENT_ASSUME)
        return true;
    if (!certificate_entry(certificate, entry->statement, &kind, error))
        return false;
    entry->group = kind == ENTRY_OMITTED ? GROUP_OMITTED : GROUP_UNDECIDED;
    if (kind == ENTRY_UNDECIDED)
        entry->finding.reason = "the certificate holds no proof";
    return kind != ENTRY_PROOF || locate_proof(entry, &certificate->lines, error);
}

static bool replay_entry(const struct audit *audit, struct entry *entry, struct diagnostic *error)
{
    struct lines lines = excerpt_open(entry->proof, audit->certificate_path);
    struct replay_options options = {.fast = arith_binary64()};
    bool accepted = lines.file ? replay_proof(audit->document, entry->statement, &lines, &options,
                                              &entry->arena, &entry->finding, error)
                               : diagnose(error, "out of memory");
    excerpt_close(&lines);
    return accepted;
}

static enum group settled_group(const struct entry *entry)
{
    enum verdict verdict = entry->finding.verdict;
    if (standing_of(entry->statement, verdict) == STANDING_NOT_AS_STATED)
        return GROUP_NOT_AS_STATED;
    return verdict == VERDICT_PROVED    ? GROUP_PROVED
           : verdict == VERDICT_REFUTED ? GROUP_REFUTED
                                        : GROUP_COMPUTED;
}

static bool complete_entry(const struct audit *audit, struct entry *entry,
                           const struct finding *checked, struct diagnostic *error)
{
    if (checked)
        entry->finding = *checked;
    else if (entry->proof.size && !replay_entry(audit, entry, error))
        return false;
    entry->finding.statement = entry->statement;
    if (entry->proof.size)
        entry->group = settled_group(entry);
    evidence_gather(entry);
    return true;
}

/* The error is that of the first proof to be refused, whichever thread meets it. */
static bool complete_entries(struct audit *audit, const struct outcome *outcomes, int threads,
                             struct diagnostic *error)
{
    size_t count = audit->document->statement_count;
    size_t first_refused = count;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (size_t i = 0; i < count; i++) {
        struct diagnostic refusal = {0};
        if (complete_entry(audit, &audit->entries[i], outcomes ? outcomes[i].finding : NULL,
                           &refusal))
            continue;
#pragma omp critical(refusal)
        if (i < first_refused) {
            first_refused = i;
            *error = refusal;
        }
    }
    return first_refused == count;
}

bool audit_build(struct audit *audit, const struct outcome *outcomes, int threads,
                 struct arena *arena, struct diagnostic *error)
{
    struct certificate *certificate = ARENA_NEW(arena, struct certificate, 1);
    arena_defer(arena, release_certificate, certificate);
    FILE *file = excerpt_open(audit->certificate, audit->certificate_path).file;
    if (!file)
        return diagnose(error, "out of memory");
    if (!certificate_open(certificate, file, audit->certificate_path, error))
        return false;

    const struct document *document = audit->document = &certificate->document;
    audit->title = document->title ? document->title
                                   : basename(audit->claims_path ? audit->claims_path
                                                                 : audit->certificate_path);
    audit->entries = ARENA_NEW(arena, struct entry, document->statement_count);
    for (size_t i = 0; i < document->statement_count; i++) {
        struct entry *entry = &audit->entries[i];
        *entry = (struct entry){audit, i + 1, .statement = &document->statements[i]};
        arena_adopt(arena, &entry->arena);
        if (!read_entry(certificate, entry, error))
            return false;
    }
    definitions_assign(audit);
    if (!certificate_end(certificate, error) || !complete_entries(audit, outcomes, threads, error))
        return false;
    audit->digest = SHA256Data((const uint8_t *)audit->certificate.text, audit->certificate.size,
                               ARENA_NEW(arena, char, SHA256_DIGEST_STRING_LENGTH));
    return true;
}
