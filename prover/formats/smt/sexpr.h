/* The S-expressions of SMT-LIB, with dReal's `[a, b]`. */
#pragma once

#include "checker/syntax/source.h"

#define SEXPR_BLANKS " \t\r\n"

enum sexpr_kind {
    SEXPR_WORD,   /* a simple symbol, a reserved word, a keyword or a number */
    SEXPR_QUOTED, /* a symbol between bars */
    SEXPR_STRING,
    SEXPR_LIST,
    SEXPR_INTERVAL
};

struct sexpr {
    enum sexpr_kind kind;
    const char *start, *end; /* in the source */
    const char *text;        /* without its quotes; empty for a list or an interval */
    const struct sexpr **items;
    size_t count;
};

/* The first character that is neither blank nor in a comment. */
const char *sexpr_skip_blanks(const char *at);
/* Reads one expression at `*at`, and moves past it. NULL on an error. */
const struct sexpr *sexpr_read(const struct source *source, const char **at, struct arena *arena,
                               struct diagnostic *error);

/* On one line. */
const char *sexpr_text(struct arena *arena, const struct sexpr *sexpr);
bool sexpr_is_word(const struct sexpr *sexpr, const char *word);
bool sexpr_is_symbol(const struct sexpr *sexpr);
