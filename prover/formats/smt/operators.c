/* The functions of SMT-LIB's Core, Reals and Ints, and those of dReal. */
#include "checker/syntax/prelude.h"
#include "formats/smt/translation.h"

#include <string.h>

enum { MANY = 0xFFFFFF, MAX_DISTINCT = 200 };

/* The sorts of the operands and of the result. */
enum rank {
    RANK_LOGIC,      /* Bool to Bool */
    RANK_ARITHMETIC, /* to Int if all are Int, else to Real */
    RANK_REAL,
    RANK_INTEGER,  /* Int to Int */
    RANK_ROUNDING, /* Real to Int */
    RANK_RELATION, /* Real to Bool */
    RANK_EQUALITY, /* all Bool, or none, to Bool */
    RANK_CHOICE    /* Bool, then two that are alike */
};

struct application {
    struct claims_file *file;
    const struct operation *operation;
    enum smt_sort sort;
    struct formulas operands;
};

struct operation {
    const char *symbol;
    size_t fewest, most;
    enum rank rank;
    const struct formula *(*build)(const struct application *);
    const char *name;       /* of the function in the claims */
    bool partial;           /* where its last operand varies */
    enum formula_form form; /* of a relation or a connective */
    const char *definition; /* if the claims language lacks the function */
};

static const struct formula *call(const struct application *a)
{
    const struct operation *operation = a->operation;
    if (operation->definition && table_visit(&a->file->names, operation->definition)) {
        claims_start_definition(a->file, operation->name);
        claims_print(a->file, arena_format(a->file->arena, "%s%s\n", operation->name,
                                           operation->definition));
    }
    return formula_call(a->file, operation->name, a->sort, a->operands);
}

static const struct formula *left_chain(const struct application *a, const char *joint,
                                        enum binding_power power, bool associative)
{
    struct notation notation = {.joint = joint,
                                .power = power,
                                .first = power,
                                .rest = power == POWER_SUM ? POWER_PRODUCT : POWER_EXPONENT,
                                .associative = associative};
    return formula_make(a->file, notation, a->sort, a->operands);
}

static const struct formula *add(const struct application *a)
{
    return left_chain(a, " + ", POWER_SUM, true);
}

static const struct formula *subtract(const struct application *a)
{
    static const struct notation negative = {
        .opening = "-", .power = POWER_SIGN, .first = POWER_EXPONENT};
    return a->operands.count == 1 ? formula_make(a->file, negative, a->sort, a->operands)
                                  : left_chain(a, " - ", POWER_SUM, false);
}

static const struct formula *multiply(const struct application *a)
{
    return left_chain(a, "*", POWER_PRODUCT, true);
}

static const struct formula *divide(const struct application *a)
{
    return left_chain(a, "/", POWER_PRODUCT, false);
}

static bool is_nonzero_literal(const struct formula *formula)
{
    const char *text = formula->notation.opening;
    if (formula->operands.count)
        return false;
    text += strspn(text, "-0.");
    return *text >= '1' && *text <= '9';
}

/* Solvers disagree on 0^0, so it gets no value. */
static const struct formula *raise_to(const struct application *a)
{
    static const struct notation caret = {
        .joint = "^", .power = POWER_EXPONENT, .first = POWER_ATOM, .rest = POWER_ATOM};
    const struct formula *exponent = a->operands.items[1];
    if (!is_nonzero_literal(a->operands.items[0]) && !is_nonzero_literal(exponent))
        return call(a);
    struct formula *power =
        formula_copy(a->file, formula_make(a->file, caret, a->sort, a->operands));
    power->partial += a->operands.items[0]->varies &&
                      (exponent->sort != SMT_INT || exponent->notation.power != POWER_ATOM);
    return power;
}

static const struct formula *connect(const struct application *a)
{
    return formula_connect(a->file, a->operation->form, a->operands);
}

static const struct formula *negate(const struct application *a)
{
    return formula_not(a->file, a->operands.items[0]);
}

static const struct formula *imply(const struct application *a)
{
    for (size_t i = 0; i + 1 < a->operands.count; i++)
        a->operands.items[i] = formula_not(a->file, a->operands.items[i]);
    return formula_connect(a->file, FORM_OR, a->operands);
}

static const struct formula *choose_proposition(struct claims_file *file, const struct formula *p,
                                                const struct formula *then,
                                                const struct formula *otherwise)
{
    p = formula_share(file, "part", p);
    const struct formula *first = formula_connect(file, FORM_AND, FORMULAS(p, then));
    const struct formula *second =
        formula_connect(file, FORM_AND, FORMULAS(formula_not(file, p), otherwise));
    return formula_connect(file, FORM_OR, FORMULAS(first, second));
}

static const struct formula *choose(const struct application *a)
{
    static const struct notation conditional = {.opening = "if ",
                                                .joint = " then ",
                                                .later_joint = " else ",
                                                .first = POWER_OR,
                                                .rest = POWER_SUM};
    const struct formula **items = a->operands.items;
    return a->sort == SMT_BOOL ? choose_proposition(a->file, items[0], items[1], items[2])
                               : formula_make(a->file, conditional, a->sort, a->operands);
}

static const struct formula *relate_pair(struct claims_file *file, enum formula_form relation,
                                         const struct formula *a, const struct formula *b)
{
    if (a->sort != SMT_BOOL)
        return formula_compare(file, relation, a, b);
    b = formula_share(file, "part", b);
    const struct formula *not_b = formula_not(file, b);
    return relation == FORM_EQUAL ? choose_proposition(file, a, b, not_b)
                                  : choose_proposition(file, a, not_b, b);
}

/* `distinct` relates every pair, and the others relate neighbours. */
static const struct formula *relate(const struct application *a)
{
    enum formula_form relation = a->operation->form;
    const struct formula **items = a->operands.items;
    size_t count = a->operands.count;
    for (size_t i = 0; i < count && count > 2; i++)
        items[i] = formula_share(a->file, "part", items[i]);
    struct formulas pairs = {0};
    for (size_t j = 1; j < count && !claims_overflow(a->file); j++)
        for (size_t i = relation == FORM_UNEQUAL ? 0 : j - 1; i < j; i++)
            ARENA_PUSH(a->file->arena, pairs.items, pairs.count,
                       relate_pair(a->file, relation, items[i], items[j]));
    const struct formula *all = formula_connect(a->file, FORM_AND, pairs);
    return count > 2 && relation == FORM_UNEQUAL ? formula_share(a->file, "distinct", all) : all;
}

static const struct formula *exclude(const struct application *a)
{
    const struct formula *odd = a->operands.items[0];
    for (size_t i = 1; i < a->operands.count; i++)
        odd = relate_pair(a->file, FORM_UNEQUAL, odd, a->operands.items[i]);
    return odd;
}

static const struct formula *divide_in_turn(const struct application *a)
{
    const struct formula *quotient = a->operands.items[0];
    for (size_t i = 1; i < a->operands.count; i++)
        quotient = call(&(struct application){a->file, a->operation, a->sort,
                                              FORMULAS(quotient, a->operands.items[i])});
    return quotient;
}

static const char marctan_definition[] =
    "(x) = if x = 0 then 1 else if x > 0 then atan(sqrt(x))/sqrt(x)\n"
    "    else log((1 + sqrt(-x))/(1 - sqrt(-x)))/(2*sqrt(-x))";
static const char power_definition[] = "(a, b) = if a = 0 and b = 0 then 1/0 else a^b";
static const char atan2_definition[] =
    "(y, x) = if x > 0 then atan(y/x) else if y > 0 then pi/2 - atan(x/y)\n"
    "    else if y < 0 then -pi/2 - atan(x/y) else if x < 0 then pi else 1/0";

#define TOTAL(spelling, function)                                                                  \
    {                                                                                              \
        spelling, 1, 1, RANK_REAL, call, .name = (function)                                        \
    }
#define PARTIAL(spelling, function)                                                                \
    {                                                                                              \
        spelling, 1, 1, RANK_REAL, call, function, .partial = true                                 \
    }

static const struct operation operations[] = {
    {"true", 0, 0, RANK_LOGIC, connect, .form = FORM_AND},
    {"false", 0, 0, RANK_LOGIC, connect, .form = FORM_OR},
    {"not", 1, 1, RANK_LOGIC, .build = negate},
    {"and", 1, MANY, RANK_LOGIC, connect, .form = FORM_AND},
    {"or", 1, MANY, RANK_LOGIC, connect, .form = FORM_OR},
    {"=>", 2, MANY, RANK_LOGIC, .build = imply},
    {"xor", 2, MANY, RANK_LOGIC, .build = exclude},
    {"ite", 3, 3, RANK_CHOICE, .build = choose},
    {"=", 2, MANY, RANK_EQUALITY, relate, .form = FORM_EQUAL},
    {"distinct", 2, MAX_DISTINCT, RANK_EQUALITY, relate, .form = FORM_UNEQUAL},
    {"<", 2, MANY, RANK_RELATION, relate, .form = FORM_LESS},
    {"<=", 2, MANY, RANK_RELATION, relate, .form = FORM_AT_MOST},
    {">=", 2, MANY, RANK_RELATION, relate, .form = FORM_AT_LEAST},
    {">", 2, MANY, RANK_RELATION, relate, .form = FORM_GREATER},

    {"+", 1, MANY, RANK_ARITHMETIC, .build = add},
    {"-", 1, MANY, RANK_ARITHMETIC, .build = subtract},
    {"*", 1, MANY, RANK_ARITHMETIC, .build = multiply},
    {"/", 2, MANY, RANK_REAL, divide, .partial = true},
    {"^", 2, 2, RANK_REAL, raise_to, "power", true, .definition = power_definition},
    {"pow", 2, 2, RANK_REAL, raise_to, "power", true, .definition = power_definition},
    {"abs", 1, 1, RANK_ARITHMETIC, call, .name = "abs"},
    {"min", 2, MANY, RANK_ARITHMETIC, call, .name = "min"},
    {"max", 2, MANY, RANK_ARITHMETIC, call, .name = "max"},

    {"to_real", 1, 1, RANK_REAL, .build = add},
    {"to_int", 1, 1, RANK_ROUNDING, call, .name = "floor"},
    {"is_int", 1, 1, RANK_RELATION, call, "is_int", .definition = "(x) = x = floor(x)"},
    {"div", 2, MANY, RANK_INTEGER, divide_in_turn, "quotient", true,
     .definition = "(m, n) = if n > 0 then floor(m/n) else ceil(m/n)"},
    {"mod", 2, 2, RANK_INTEGER, call, "remainder", true,
     .definition = "(m, n) = m - abs(n)*floor(m/abs(n))"},

    {"pi", 0, 0, RANK_REAL, call, .name = "pi"},
    {"real.pi", 0, 0, RANK_REAL, call, .name = "pi"},
    {"atan2", 2, 2, RANK_REAL, call, "atan2", true, .definition = atan2_definition},
    {"arctan2", 2, 2, RANK_REAL, call, "atan2", true, .definition = atan2_definition},
    TOTAL("exp", "exp"),
    TOTAL("sin", "sin"),
    TOTAL("cos", "cos"),
    TOTAL("atan", "atan"),
    TOTAL("arctan", "atan"),
    TOTAL("sinh", "sinh"),
    TOTAL("cosh", "cosh"),
    TOTAL("tanh", "tanh"),
    PARTIAL("sqrt", "sqrt"),
    PARTIAL("log", "log"),
    PARTIAL("tan", "tan"),
    PARTIAL("asin", "asin"),
    PARTIAL("arcsin", "asin"),
    PARTIAL("acos", "acos"),
    PARTIAL("arccos", "acos"),
    PARTIAL("sec", "sec"),
    PARTIAL("csc", "csc"),
    PARTIAL("cot", "cot"),
    {"arcsec", 1, 1, RANK_REAL, call, "arcsec", true, .definition = "(x) = acos(1/x)"},
    {"arccsc", 1, 1, RANK_REAL, call, "arccsc", true, .definition = "(x) = asin(1/x)"},
    {"safesqrt", 1, 1, RANK_REAL, call, "safesqrt", .definition = "(x) = sqrt(max(x, 0))"},
    {"marctan", 1, 1, RANK_REAL, call, "marctan", true, .definition = marctan_definition},
};

enum { OPERATIONS = sizeof operations / sizeof *operations };

void operators_reserve_names(struct claims_file *file)
{
    for (size_t i = 0; i < OPERATIONS; i++)
        if (operations[i].name)
            claims_reserve(file, operations[i].name);
    /* The translation calls some of these, and a reader would misread the rest. */
    for (size_t i = 0; shipped_name(i); i++)
        claims_reserve(file, shipped_name(i));
    claims_reserve(file, "e");
}

/* `leader` is the first of the operands that must be alike. */
static enum smt_sort operand_sort(enum rank rank, size_t index, const struct formula *leader)
{
    if (rank == RANK_LOGIC || (rank == RANK_CHOICE && !index))
        return SMT_BOOL;
    if (rank >= RANK_EQUALITY && leader->sort == SMT_BOOL)
        return SMT_BOOL;
    return rank == RANK_INTEGER ? SMT_INT : SMT_REAL;
}

static enum smt_sort result_sort(enum rank rank, enum smt_sort widest_operand)
{
    if (rank == RANK_ARITHMETIC || rank == RANK_CHOICE)
        return widest_operand;
    if (rank == RANK_INTEGER || rank == RANK_ROUNDING)
        return SMT_INT;
    return rank == RANK_REAL ? SMT_REAL : SMT_BOOL;
}

static const struct formula *apply(struct translation *t, const struct sexpr *expression,
                                   const struct operation *operation, size_t count)
{
    const struct formula **items = ARENA_NEW(t->arena, const struct formula *, count);
    enum smt_sort widest = SMT_BOOL;
    for (size_t i = 0; i < count; i++) {
        const struct sexpr *operand = expression->items[i + 1];
        items[i] = translate_term(t, operand);
        const struct formula *leader = items[i && operation->rank == RANK_CHOICE];
        if (!items[i] ||
            !expect_sort(t, operand, items[i], operand_sort(operation->rank, i, leader)))
            return NULL;
        widest = items[i]->sort > widest ? items[i]->sort : widest;
    }
    bool partial = operation->partial && count && items[count - 1]->varies;
    const struct formula *result = operation->build(&(struct application){
        &t->file, operation, result_sort(operation->rank, widest), {items, count}});
    if (!partial)
        return result;
    struct formula *marked = formula_copy(&t->file, result);
    marked->partial++;
    return marked;
}

const struct formula *translate_operator(struct translation *t, const struct sexpr *expression,
                                         const struct sexpr *head)
{
    size_t count = expression->count ? expression->count - 1 : 0;
    for (const struct operation *known = operations; known < operations + OPERATIONS; known++) {
        if (strcmp(known->symbol, head->text) != 0)
            continue;
        if (count >= known->fewest && count <= known->most)
            return apply(t, expression, known, count);
        size_t limit = count < known->fewest ? known->fewest : known->most;
        const char *side = count < known->fewest ? "at least " : "at most ";
        return translation_fail(t, head, "`%s` takes %s%zu argument%s, not %zu", head->text,
                                known->fewest == known->most ? "" : side, limit,
                                limit == 1 ? "" : "s", count);
    }
    return translation_fail(t, head, "`%s` is neither declared nor supported", head->text);
}

const struct formula *translate_divisible(struct translation *t, const struct sexpr *expression)
{
    const struct sexpr *head = expression->items[0];
    const char *digits = head->count == 3 ? head->items[2]->text : "";
    if (expression->count != 2 || digits[strspn(digits, "0123456789")] || *digits < '1')
        return translation_fail(t, expression, "expected ((_ divisible NUMERAL) TERM)");
    const struct sexpr *items[] = {&(struct sexpr){.start = head->start, .text = "mod"},
                                   expression->items[1], head->items[2]};
    const struct formula *remainder =
        translate_operator(t, &(struct sexpr){.items = items, .count = 3}, items[0]);
    return remainder ? formula_compare(&t->file, FORM_EQUAL, remainder,
                                       formula_atom(&t->file, "0", SMT_INT))
                     : NULL;
}
