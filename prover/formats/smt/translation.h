/* The state of a translation, and the parts that work on it. Functions that return a formula
 * return NULL after an error. */
#pragma once

#include "formats/smt/formula.h"
#include "formats/smt/sexpr.h"

struct variable {
    const char *symbol;
    enum smt_sort sort;
    const struct formula *number; /* for a Bool, 1 where it is true and 0 where it is false */
    bool local;                   /* of a quantifier, or a parameter */
    const struct uninterpreted *function; /* if it stands for the value of one... */
    struct formulas arguments;            /* ...at these */
};

struct variables {
    const struct variable **items;
    size_t count;
};

/* With parameters, the formula is a call that starts with them. */
struct symbol_meaning {
    const struct formula *formula;
    struct variables parameters;
    const struct uninterpreted *uninterpreted; /* in place of the formula */
    const struct sexpr *bounds;                /* likewise, for dReal's variable of a `forall` */
};

struct uninterpreted {
    const char *symbol;
    enum smt_sort sort;
};

/* A term whose value is to be printed. */
struct shown_term {
    const char *text;
    enum smt_sort sort;
    const char *name;          /* of a variable, or of a definition in the claims... */
    struct formulas arguments; /* ...with these variables for its parameters */
};

enum request_kind { REQUEST_TEXT, REQUEST_VALUES, REQUEST_MODEL, REQUEST_OBJECTIVES };

/* A command that prints something. */
struct request {
    enum request_kind kind;
    const char *text;
    struct shown_term *terms;
    size_t count;
};

struct requests {
    struct request *items;
    size_t count;
};

struct query {
    struct requests before, after;
    struct formulas constrained;        /* the variables that its assertions have */
    const struct shown_term *objective; /* or NULL */
};

struct translation {
    struct source source;
    struct diagnostic *error;
    struct arena *arena;
    struct claims_file file;
    struct table symbols, variables;
    const struct bound_symbol *latest;
    size_t scope;             /* how many symbols are bound, hidden ones too */
    struct named_term *named; /* by the current command */
};

/* translation.c */
const struct formula *translation_fail(struct translation *t, const struct sexpr *at,
                                       const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Fails unless it is a list of `fewest` to `most` items. `shape` shows what is expected. */
bool expect_list(struct translation *t, const struct sexpr *list, size_t fewest, size_t most,
                 const char *shape);
bool expect_symbol(struct translation *t, const struct sexpr *symbol);
const struct formula *expect_sort(struct translation *t, const struct sexpr *at,
                                  const struct formula *formula, enum smt_sort sort);
bool read_sort(struct translation *t, const struct sexpr *name, enum smt_sort *sort);

const struct symbol_meaning *symbol_find(const struct translation *t, const char *symbol);
void symbol_bind(struct translation *t, const char *symbol, struct symbol_meaning meaning);
/* Fails if the symbol has been bound since the scope was `scope`. */
bool symbol_is_new(struct translation *t, const struct sexpr *symbol, size_t scope);
/* A `:named` symbol holds at once, and outlasts the binders around it. So it is kept aside until
 * symbols_bind_named, which ends each command. */
bool symbol_name_term(struct translation *t, const struct sexpr *symbol,
                      const struct formula *formula);
bool symbols_bind_named(struct translation *t);
void scope_restore(struct translation *t, size_t scope);
struct variable *variable_create(struct translation *t, const char *symbol, enum smt_sort sort);
/* As a term of its sort. */
const struct formula *variable_value(struct claims_file *file, const struct variable *variable);
/* Fails if the formula has the variable of a quantifier, or a parameter. `what` names it. */
bool expect_closed(struct translation *t, const struct sexpr *at, const struct formula *formula,
                   const char *what);
bool sort_define(struct translation *t, const struct sexpr *symbol, enum smt_sort sort);
const char *sort_name(enum smt_sort sort);
/* Binds the symbol to a new variable, and adds that to the list. */
const struct formula *variable_declare(struct translation *t, const char *symbol,
                                       enum smt_sort sort, bool local, struct variables *list);
/* By its name in the claims; NULL if there is none. */
const struct variable *variable_find(const struct table *variables, const char *name);

/* expression.c */
const struct formula *translate_term(struct translation *t, const struct sexpr *expression);
const struct formula *translate_as(struct translation *t, const struct sexpr *expression,
                                   enum smt_sort sort);
/* Declares `symbol sort`, or `symbol sort [a, b]`, whose bounds join the conditions. */
bool translate_variable(struct translation *t, const struct sexpr *symbol, const struct sexpr *sort,
                        const struct sexpr *interval, bool local, struct variables *variables,
                        struct formulas *conditions);
/* Declares each of ((symbol sort) ...). Bounds are refused if `conditions` is NULL. */
bool translate_variables(struct translation *t, const struct sexpr *list,
                         struct variables *variables, struct formulas *conditions);

/* operators.c */
void operators_reserve_names(struct claims_file *file);
/* The function of the theories that is named by `head`. */
const struct formula *translate_operator(struct translation *t, const struct sexpr *expression,
                                         const struct sexpr *head);

const struct formula *translate_divisible(struct translation *t, const struct sexpr *expression);

/* uninterpreted.c */
bool uninterpreted_declare(struct translation *t, const struct sexpr *command);
const struct formula *translate_uninterpreted(struct translation *t, const struct sexpr *expression,
                                              const struct symbol_meaning *function);
/* Adds the values of functions that the formulas have, and the conditions that make them values of
 * functions. False if there are too many. */
bool uninterpreted_constrain(struct translation *t, struct arena *arena, struct formulas formulas,
                             struct variables *variables, struct formulas *conditions);

/* requests.c */
struct shown_term shown_term(struct translation *t, const char *text,
                             const struct formula *formula);
bool request_values(struct translation *t, const struct sexpr *list, struct request *request);
struct request request_model(struct translation *t, struct variables variables);

/* quantifier.c: "exists variables: all the conditions", with their bounds as ranges. */
const struct formula *quantify(struct translation *t, struct variables variables,
                               struct formulas conditions);
/* The `inf` or `sup` of the objective, where the conditions hold. */
const struct formula *extremum_of(struct translation *t, const char *head,
                                  struct variables variables, struct formulas conditions,
                                  const struct formula *objective);
