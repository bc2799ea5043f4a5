/* Searches for a proof of one statement, and has the kernel replay it. */
#pragma once

#include "kernel/finding.h"
#include "search/progress.h"

struct decide_options {
    double timeout; /* seconds for this statement */
    const atomic_bool *cancelled;
    struct progress *progress; /* may be NULL */
    bool explain;              /* whether to fill in the finding's `detail` */
};

/* Fills in the finding, with its texts in `arena`. Returns the proof that replay_proof accepted,
 * as whole lines, for the caller to free; NULL if the verdict is "undecided".
 *
 * Statements of one document may be decided at once, each with its own arena. Inside an OpenMP
 * parallel region, large proofs spread over its threads as tasks; the proof is the same. */
char *decide_statement(const struct document *document, const struct statement *statement,
                       const struct decide_options *options, struct arena *arena,
                       struct finding *finding);
