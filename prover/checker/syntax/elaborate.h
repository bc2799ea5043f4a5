/* The meaning of trees: names are resolved, sorts are checked and definitions are expanded. */
#pragma once

#include "checker/syntax/document.h"
#include "checker/syntax/parser.h"

/* What the files of a document share. Every import reaches the main file in the end, so one name
 * has at most one definition here. Set the arena of `names`, and zero the rest. */
struct library {
    struct table names; /* its arena also holds the trees */
    const struct definition **definitions;
    size_t definition_count;
};

/* Set the members before `failed`, as far as they apply, and zero the rest. The first error is
 * kept; after it, terms are well sorted but mean nothing. */
struct elaborator {
    struct terms *terms;
    struct library *library;
    const struct source *source;
    struct diagnostic *error;
    const bool *sees;              /* for a claims file: the files whose definitions it may use */
    const struct scope *scope;     /* for a proof */
    unsigned format;               /* as in reading_options */
    bool folds;                    /* whether a file's definitions of numbers stay folded */
    const struct node *conclusion; /* stands for `conclusion_value` */
    term conclusion_value;
    bool failed;

    const struct definition *defining;
    const struct local *locals;
    struct uses uses;
    size_t depth, expansion, steps;
    const struct node *call; /* the outermost use of a definition that is being read again */
    /* An error that may go away when parameters or integer variables are given their values. */
    struct deferred {
        const struct node *node;
        const char *message; /* NULL if the term can do without them */
    } deferred;
    bool prefers_members; /* the term would be simpler if integer variables had their values */
};

enum sort {
    SORT_NUMBER = 1,
    SORT_PROPOSITION = 2,
    SORT_INFINITE = 4,
    SORT_COMPLEX = 8,
    SORT_MATRIX = 16,
    SORT_SCALAR = SORT_NUMBER | SORT_COMPLEX,
    SORT_VALUE = SORT_SCALAR | SORT_MATRIX
};

/* The term for a tree, which must be of one of the `sorts`. */
term elaborate(struct elaborator *el, struct node *node, unsigned sorts);
/* Fills in what a `let` or a `sequence` says. */
void elaborate_definition(struct elaborator *el, const struct clause *clause,
                          struct definition *definition);
/* Reads a sequence's range, and lets its body use it. */
void sequence_declare(struct elaborator *el, const struct clause *clause,
                      struct definition *sequence);
/* Records an error at a node, unless there is one already. */
term elaborate_fail(struct elaborator *el, const struct node *node, const char *hint,
                    const char *format, ...) __attribute__((format(printf, 4, 5)));
