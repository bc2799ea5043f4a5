/* The claims file that a translation writes, and the names in it. */
#pragma once

#include "checker/term/term.h"

#include <stdio.h>

struct claims_file {
    struct arena *arena;
    FILE *out;
    size_t bytes;
    struct table names;
};

/* Writes nothing once the file has overflowed. */
void claims_print(struct claims_file *file, const char *text);
/* Whether it is past the size that the parser accepts. */
bool claims_overflow(const struct claims_file *file);

/* Keeps a name from being given out. */
void claims_reserve(struct claims_file *file, const char *name);
/* A valid name like `symbol` that nothing else in the file has. */
const char *claims_fresh_name(struct claims_file *file, const char *symbol);
/* Writes "let ", for the caller to go on. */
void claims_start_definition(struct claims_file *file, const char *name);
/* Whether a formula would mean something else, or nothing, outside this file. */
bool claims_uses_definition(const struct claims_file *file, const char *text);
/* NULL unless the text is a term without names. */
term parse_closed_term(struct terms *terms, const char *text);
