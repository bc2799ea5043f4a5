/* Reports of small claims files. */
#pragma once

#include "support/process.h"

/* A statement of each kind, with a note that is special in every format. */
extern const char sample_claims[];

/* Writes the claims and their report, asserts the exit status, and returns the report. */
const char *report_of(const char *claims, const char *name, int status);
/* From the first `from` up to the next `to`; both must be there. */
const char *text_between(const char *text, const char *from, const char *to);
size_t occurrences(const char *text, const char *part);
