/* Formulas of the claims language. Any that is used twice
 * must go through formula_share, which keeps the file in proportion to the script. */
#pragma once

#include "formats/smt/claims_file.h"

/* An Int serves wherever a Real is wanted. */
enum smt_sort { SMT_BOOL, SMT_INT, SMT_REAL };

/* How tightly a form binds, from the loosest. */
enum binding_power {
    POWER_ANY,
    POWER_OR,
    POWER_AND,
    POWER_NOT,
    POWER_COMPARISON,
    POWER_SUM,
    POWER_PRODUCT,
    POWER_SIGN,
    POWER_EXPONENT,
    POWER_ATOM
};

/* The forms that are taken apart again; the rest are only written. */
enum formula_form {
    FORM_OTHER,
    FORM_VARIABLE,
    FORM_NOT,
    FORM_AND,
    FORM_OR,
    FORM_LESS,
    FORM_AT_MOST,
    FORM_EQUAL,
    FORM_UNEQUAL,
    FORM_AT_LEAST,
    FORM_GREATER,
    FORMS
};

/* A NULL text is empty. */
struct notation {
    enum formula_form form;
    const char *opening, *joint, *closing;
    enum binding_power power, first, rest; /* its own, and what its operands need */
    const char *later_joint;               /* if it differs after the second operand */
    bool associative;
};

struct formulas {
    const struct formula **items;
    size_t count;
};

struct formula {
    struct notation notation;
    enum smt_sort sort;
    struct formulas operands;
    struct formulas bound;      /* the variables of a quantifier */
    const struct formula *call; /* of its definition, to be written in its place */
    size_t size, depth;         /* as written */
    bool varies;                /* has variables */
    size_t partial; /* how deeply it nests operations that are likely to lack a value somewhere */
    bool last;      /* among the operands of a connective */
};

/* The operands are copied. */
const struct formula *formula_make(struct claims_file *file, struct notation notation,
                                   enum smt_sort sort, struct formulas operands);
#define FORMULAS(...)                                                                              \
    ((struct formulas){(const struct formula *[]){__VA_ARGS__},                                    \
                       sizeof((const struct formula *[]){__VA_ARGS__}) / sizeof(void *)})
/* A copy, for the caller to amend. */
struct formula *formula_copy(struct claims_file *file, const struct formula *formula);

const struct formula *formula_atom(struct claims_file *file, const char *text, enum smt_sort sort);
const struct formula *formula_call(struct claims_file *file, const char *name, enum smt_sort sort,
                                   struct formulas arguments);
const struct formula *formula_compare(struct claims_file *file, enum formula_form relation,
                                      const struct formula *a, const struct formula *b);
/* 1 or 0 for a proposition, and any other formula as it is. */
const struct formula *formula_as_number(struct claims_file *file, const struct formula *formula);
const struct formula *formula_not(struct claims_file *file, const struct formula *p);
/* FORM_AND or FORM_OR, of any number of operands. */
const struct formula *formula_connect(struct claims_file *file, enum formula_form connective,
                                      struct formulas operands);

void formula_print(struct claims_file *file, const struct formula *formula);
const char *formula_text(struct claims_file *file, const struct formula *formula);
/* The free ones, in order of appearance. */
struct formulas formula_variables(struct claims_file *file, struct formulas formulas);

/* Writes a definition, whose parameters are these and then the body's other free variables.
 * Returns its call on all of them. */
const struct formula *formula_define(struct claims_file *file, const char *symbol,
                                     struct formulas parameters, const struct formula *body);
/* The same formula, but short to write. `symbol` names its definition, if it needs one. */
const struct formula *formula_share(struct claims_file *file, const char *symbol,
                                    const struct formula *formula);
