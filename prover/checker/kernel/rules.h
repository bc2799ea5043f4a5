/* The rules of proof. A goal says that its claim is true at each point of its region. A rule
 * either refuses a goal or gives premises, goals which together imply it. */
#pragma once

#include "checker/enclosure/boxes.h"
#include "checker/enclosure/region.h"
#include "checker/enclosure/summation.h"
#include "checker/kernel/tree_reader.h"

/* Each rule with its name and its signature. */
/* clang-format off */
#define EACH_RULE(X) \
    X(NATURAL, natural, "n") X(BOTH, both, "") X(LEFT, left, "") X(RIGHT, right, "") \
    X(UNLESS, unless, "") X(FIX, fix, "v") X(WITNESS, witness, "e") X(HAVE, have, "p") \
    X(CASES, cases, "p") X(EITHER, either, "p") X(INSTANCE, instance, "pe") \
    X(OBTAIN, obtain, "pv") X(INDUCT, induct, "v") \
    X(LEMMA, lemma, "s") X(CITE, cite, "s") X(UNFOLD, unfold, "") \
    X(RESOLVE, resolve, "ee") X(REWRITE, rewrite, "ee") X(ALGEBRA, algebra, "e") \
    X(GENERALISE, generalise, "ev") X(SUBSTITUTE, substitute, "xevfg") X(EXPAND, expand, "n") \
    X(LOGARITHMS, logarithms, "") X(SQUARES, squares, "") \
    X(RISING, rising, "xepn") X(FALLING, falling, "xepn") X(INTERMEDIATE, intermediate, "vn") \
    X(TAYLOR, taylor, "exneev") X(ASYMPTOTIC, asymptotic, "env") X(BOXES, boxes, "nn*") \
    X(MINIMUM, minimum, "nn*")  \
    X(ATTAINED, attained, "") X(APPROACHED, approached, "v") X(OPTIMISER, optimiser, "ev") \
    X(LEAST, least, "ven") X(LACKS, lacks, "") X(VACANT, vacant, "") \
    X(SPLIT, split, "ee") X(REVERSE, reverse, "e") X(INSIDE, inside, "evf") \
    X(ITERATE, iterate, "en") X(SHIFT, shift, "eeev") X(ANTIDERIVATIVE, antiderivative, "evfn") \
    X(COMPARE, compare, "vff") X(GAP, gap, "eev") X(QUADRATURE, quadrature, "n") \
    X(DISCRETISE, discretise, "eeev") \
    X(TELESCOPE, telescope, "evf") X(PAIR, pair, "ev") X(MACLAURIN, maclaurin, "vn") \
    X(ENUMERATE, enumerate, "n") \
    X(DIFFERENTIATE, differentiate, "e*") X(QUOTIENT, quotient, "ev") X(PROPER, proper, "v") \
    X(SHAPE, shape, "nvfggeee") \
    X(LIMIT, limit, "enn") X(SQUEEZE, squeeze, "evgff") \
    X(PARTIAL, partial, "ee") X(DOMINATED, dominated, "evgvff") \
    X(RIEMANN, riemann, "eeevvf") X(HOPITAL, hopital, "evgn") \
    X(PATHS, paths, "vff") X(UNBOUNDED, unbounded, "vf") \
    X(DIVERGES, diverges, "e") X(THROUGHOUT, throughout, "evff") \
    X(MONOTONE, monotone, "eveen") \
    X(RECUR, recur, "en") X(TERMS, terms, "") X(STEPWISE, stepwise, "xeen") \
    X(STEPS, steps, "xeen") X(ROUND, round, "e") X(EXPONENTIAL, exponential, "v") \
    X(EULER, euler, "eveen") \
    X(INERTIA, inertia, "n") X(POWERS, powers, "nnn") X(DESCARTES, descartes, "") \
    X(SCHUR, schur, "nn") \
    X(CHANGE, change, "eevffn") X(TERMWISE, termwise, "eveeen") X(CONVERGES, converges, "v") \
    X(QUALIFIES, qualifies, "e") \
    X(LAWFUL, lawful, "n") X(LAWLESS, lawless, "nn") X(UNBALANCED, unbalanced, "ee") \
    X(TRANSITIONS, transitions, "e") X(EVOLVE, evolve, "nnneeeee*") X(MINORANT, minorant, "nee") \
    X(RELAXATION, relaxation, "*") X(NEWTON, newton, "n")
/* clang-format on */

#define RULE_CONSTANT(constant, name, signature) RULE_##constant,
enum rule_name { EACH_RULE(RULE_CONSTANT) RULE_COUNT };

struct goal {
    struct region *region;
    term claim;
};

enum { MAX_PREMISES = 5 };

struct application;
struct place_stack;
struct walker;

/* Shares out long work, which is otherwise done in order on this thread. */
struct scheduler {
    /* As walk_piece, for the step's whole tree. */
    void (*walk)(struct application *step, struct walker *walker, struct place_stack *stack);
    /* As summation_add. */
    bool (*add)(struct scheduler *self, struct summation *summation, long first, long last,
                mpfi_ptr total);
};

/* Is told what is checked, and has no say in it. */
struct observer {
    /* `outer` is the region of the step before. */
    void (*step)(struct observer *self, size_t line, enum rule_name rule,
                 const struct application *step, const struct region *outer);
    /* `data` is the box, then the leaf's weights or choices. */
    void (*box)(struct observer *self, struct box_model *model, enum box_test test, size_t axis,
                const double *data);
    void (*cell)(struct observer *self, const struct tree_node *leaf, const double *box,
                 size_t axes, mpfi_srcptr so_far);
    void (*total)(struct observer *self, mpfi_srcptr total);
};

struct application {
    /* Given. The premises' regions are made in the arena of the goal's. */
    struct terms *terms;
    struct goal goal;
    const term *arg;
    size_t count;
    struct tree_reader *tree; /* if NULL, a rule gives its premises but leaves its tree unchecked */
    const struct arithmetic *fast;
    struct scheduler *scheduler; /* may be NULL */
    struct observer *observer;   /* may be NULL */
    /* Results. A premise that is plainly `true` is left out. */
    struct goal premises[MAX_PREMISES];
    size_t premise_count;
    const char *refusal;
};

struct rule {
    const char *name;
    /* A letter for each argument: e expression, p proposition, n natural number, x variable in
     * scope, v new variable, f expression and g proposition that may use the new variable, s a name
     * (held as a variable),
     * * any further terms. */
    const char *signature;
    bool (*apply)(struct application *step);
};

extern const struct rule rules[RULE_COUNT];

/* Checks the arguments against the signature and the scope, then applies the rule. */
bool rule_apply(enum rule_name name, struct application *step);
