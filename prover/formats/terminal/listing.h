/* The results of a run, counted, and shown to people as they come or to programs at the end. */
#pragma once

#include "formats/terminal/terminal.h"

struct script_answer;

struct listing {
    struct terminal terminal;
    struct json_t *json; /* NULL when the listing is for people */
    const char *path;
    struct tally tally;
    struct arena arena;
    struct table shown; /* definitions */
};

void listing_init(struct listing *listing, FILE *out, enum terminal_layout layout, bool json);
void listing_clear(struct listing *listing);

/* Comes before the document's statements. `path` may be NULL. */
void listing_document(struct listing *listing, const struct document *document, const char *path);
void listing_finding(struct listing *listing, const struct finding *finding);
/* A statement that was not taken up: an assumption, or one that was left out. */
void listing_pass_over(struct listing *listing, const struct statement *statement);

/* The same for an SMT-LIB script, whose findings come with "sat", "unsat" or "unknown". */
void listing_script(struct listing *listing, const char *path, bool with_heading);
void listing_answer(struct listing *listing, const struct script_answer *answer,
                    const struct finding *finding);

/* One of these ends a listing. */
void listing_finish(struct listing *listing);
/* A certificate that is rejected, or whose check was `stopped` by a limit. */
void listing_reject(struct listing *listing, const struct diagnostic *error, bool stopped);
