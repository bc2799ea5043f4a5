/* An SMT-LIB script as a claims file, with a statement for each check-sat. The statement says that
 * the assertions have no solution.
 *
 * SMT-LIB gives terms such as 1/0 some unknown value, and claims give them none. A verdict of
 * proved or refuted never rests on a missing value, so it holds whatever those values are. */
#pragma once

#include "checker/kernel/finding.h"

struct script {
    const char *claims;
    struct table variables;      /* by their names in the claims */
    const struct query *queries; /* one for each statement */
};

/* By the name's suffix, or by a first character that cannot start a claims file. */
bool script_recognise(const char *path, const char *bytes, size_t size);
/* The script lives in `arena`. */
bool script_translate(struct script *script, const char *path, const char *bytes, size_t size,
                      struct arena *arena, struct diagnostic *error);

struct response {
    const char **lines;
    size_t count;
};

struct script_answer {
    const char *word;              /* "unsat", "sat" or "unknown" */
    struct response before, after; /* to the commands that print something */
};

/* Also puts the finding in the script's terms. `document` is the translation. */
struct script_answer script_answer(const struct script *script, const struct document *document,
                                   struct finding *finding, struct arena *arena);
