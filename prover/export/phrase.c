#include "export/phrase.h"

#include <stdlib.h>
#include <string.h>

/* Coq writes an exponent in unary, and is slow on long formulas. */
enum { LARGEST_EXPONENT = 2000, LONGEST_PHRASE = 40000 };

const struct phrase phrase_true = {"True", LEVEL_ATOM};

/* The argument's bounds are NULL where it has none. */
static const struct function {
    const char *name, *least, *greatest;
    unsigned flags;
} functions[TERM_KINDS] = {
    [TERM_MIN] = {.name = "Rmin"},
    [TERM_MAX] = {.name = "Rmax"},
    [TERM_ABS] = {.name = "Rabs"},
    [TERM_FLOOR] = {.name = "floor"},
    [TERM_SQRT] = {.name = "sqrt", .least = "0"},
    [TERM_EXP] = {.name = "exp"},
    [TERM_EXPM1] = {.name = "expm1"},
    [TERM_LOG] = {.name = "ln", .least = "0", .flags = RANGE_OPEN_LOW},
    [TERM_LOG1P] = {.name = "log1p", .least = "-1", .flags = RANGE_OPEN_LOW},
    [TERM_XLOGX] = {.name = "xlogx", .least = "0"},
    [TERM_SIN] = {.name = "sin"},
    [TERM_COS] = {.name = "cos"},
    [TERM_TAN] = {.name = "tan"},
    [TERM_ASIN] = {.name = "asin", .least = "-1", .greatest = "1"},
    [TERM_ACOS] = {.name = "acos", .least = "-1", .greatest = "1"},
    [TERM_ATAN] = {.name = "atan"},
    [TERM_SINH] = {.name = "sinh"},
    [TERM_COSH] = {.name = "cosh"},
    [TERM_TANH] = {.name = "tanh"},
    [TERM_ASINH] = {.name = "arcsinh"},
    [TERM_ACOSH] = {.name = "acosh", .least = "1"},
    [TERM_ATANH] = {"atanh", "-1", "1", RANGE_OPEN_LOW | RANGE_OPEN_HIGH},
};

static const struct infix {
    const char *symbol;
    enum level level, left, right;
} infixes[TERM_KINDS] = {
    [TERM_ADD] = {"+", LEVEL_SUM, LEVEL_SUM, LEVEL_PRODUCT},
    [TERM_SUB] = {"-", LEVEL_SUM, LEVEL_SUM, LEVEL_PRODUCT},
    [TERM_MUL] = {"*", LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_POWER},
    [TERM_DIV] = {"/", LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_POWER},
    [TERM_LESS] = {"<", LEVEL_COMPARISON, LEVEL_SUM, LEVEL_SUM},
    [TERM_AT_MOST] = {"<=", LEVEL_COMPARISON, LEVEL_SUM, LEVEL_SUM},
    [TERM_EQUAL] = {"=", LEVEL_COMPARISON, LEVEL_SUM, LEVEL_SUM},
    [TERM_UNEQUAL] = {"<>", LEVEL_COMPARISON, LEVEL_SUM, LEVEL_SUM},
    [TERM_AND] = {"/\\", LEVEL_AND, LEVEL_AND, LEVEL_AND},
    [TERM_OR] = {"\\/", LEVEL_OR, LEVEL_NOT, LEVEL_OR},
};

static bool is_true(struct phrase p)
{
    return p.text == phrase_true.text;
}

struct phrase phrase_format(struct translation *tr, enum level level, const char *format, ...)
{
    if (tr->obstacle)
        return phrase_true;
    va_list arguments;
    va_start(arguments, format);
    struct phrase p = {arena_vformat(tr->arena, format, arguments), level};
    va_end(arguments);
    if (strlen(p.text) > LONGEST_PHRASE)
        translation_fail(tr, "a formula is too long for Coq");
    return p;
}

const char *phrase_within(struct translation *tr, struct phrase p, enum level level)
{
    return p.level > level ? phrase_format(tr, LEVEL_ATOM, "(%s)", p.text).text : p.text;
}

const char *phrase_argument(struct translation *tr, struct phrase p)
{
    return phrase_within(tr, p, LEVEL_ATOM);
}

struct phrase phrase_variable(struct translation *tr, const char *name, bool integer)
{
    return integer ? phrase_format(tr, LEVEL_CALL, "IZR %s", name)
                   : (struct phrase){name, LEVEL_ATOM};
}

static const char *function_name(struct translation *tr, enum term_kind kind)
{
    const char *ours = term_function_name(kind);
    if (!functions[kind].name)
        translation_fail(tr, "Coq's libraries cannot bound %s", ours ? ours : "a function in it");
    return functions[kind].name ? functions[kind].name : "";
}

struct phrase phrase_unary(struct translation *tr, enum term_kind kind, struct phrase a)
{
    if (kind == TERM_NEG)
        return phrase_format(tr, LEVEL_SIGN, "-%s", phrase_within(tr, a, LEVEL_CALL));
    return phrase_format(tr, LEVEL_CALL, "%s %s", function_name(tr, kind), phrase_argument(tr, a));
}

struct phrase phrase_binary(struct translation *tr, enum term_kind kind, struct phrase a,
                            struct phrase b)
{
    const struct infix *infix = &infixes[kind];
    if (kind == TERM_AND && (is_true(a) || is_true(b)))
        return is_true(a) ? b : a;
    if (!infix->symbol)
        return phrase_format(tr, LEVEL_CALL, "%s %s %s", function_name(tr, kind),
                             phrase_argument(tr, a), phrase_argument(tr, b));
    return phrase_format(tr, infix->level, "%s %s %s", phrase_within(tr, a, infix->left),
                         infix->symbol, phrase_within(tr, b, infix->right));
}

struct phrase phrase_integer_power(struct translation *tr, struct phrase base, long exponent)
{
    if (labs(exponent) > LARGEST_EXPONENT)
        translation_fail(tr, "an exponent is too large for Coq");
    return phrase_format(tr, exponent < 0 ? LEVEL_SIGN : LEVEL_POWER, "%s%s ^ %ld",
                         exponent < 0 ? "/ " : "", phrase_within(tr, base, LEVEL_CALL),
                         labs(exponent));
}

struct phrase phrase_real_power(struct translation *tr, struct phrase base, struct phrase exponent)
{
    return phrase_format(tr, LEVEL_CALL, "Rpower %s %s", phrase_argument(tr, base),
                         phrase_argument(tr, exponent));
}

struct phrase phrase_if(struct translation *tr, struct phrase c, struct phrase a, struct phrase b)
{
    return phrase_format(tr, LEVEL_BINDER, "If %s then %s else %s", c.text, a.text, b.text);
}

struct phrase phrase_not(struct translation *tr, struct phrase p)
{
    return phrase_format(tr, LEVEL_NOT, "~ %s", phrase_within(tr, p, LEVEL_CALL));
}

struct phrase phrase_implies(struct translation *tr, struct phrase p, struct phrase q)
{
    if (is_true(p) || is_true(q))
        return q;
    return phrase_format(tr, q.level > LEVEL_IMPLIES ? q.level : LEVEL_IMPLIES, "%s -> %s",
                         phrase_within(tr, p, LEVEL_OR), q.text);
}

struct phrase phrase_between(struct translation *tr, unsigned flags, struct phrase lo,
                             struct phrase x, struct phrase hi)
{
    enum term_kind low = flags & RANGE_OPEN_LOW ? TERM_LESS : TERM_AT_MOST;
    enum term_kind high = flags & RANGE_OPEN_HIGH ? TERM_LESS : TERM_AT_MOST;
    if (!lo.text)
        return hi.text ? phrase_binary(tr, high, x, hi) : phrase_true;
    struct phrase above = phrase_binary(tr, low, lo, x);
    return hi.text ? phrase_format(tr, LEVEL_COMPARISON, "%s %s %s", above.text,
                                   infixes[high].symbol, phrase_within(tr, hi, LEVEL_SUM))
                   : above;
}

struct phrase phrase_domain(struct translation *tr, enum term_kind kind, struct phrase a)
{
    const struct function *f = &functions[kind];
    if (kind == TERM_TAN)
        return phrase_binary(tr, TERM_UNEQUAL, phrase_unary(tr, TERM_COS, a),
                             (struct phrase){"0", LEVEL_ATOM});
    return phrase_between(tr, f->flags, (struct phrase){f->least, LEVEL_SIGN}, a,
                          (struct phrase){f->greatest, LEVEL_SIGN});
}

struct phrase phrase_quantifier(struct translation *tr, enum term_kind kind,
                                const struct binder *binder, struct phrase body)
{
    bool integer = binder->flags & RANGE_INTEGER;
    bool all = kind == TERM_FORALL;
    struct phrase x = phrase_variable(tr, binder->name, integer);
    struct phrase range = phrase_between(tr, binder->flags, binder->lo, x, binder->hi);
    body = all ? phrase_implies(tr, range, body) : phrase_binary(tr, TERM_AND, range, body);
    if (all && is_true(body))
        return body;
    return phrase_format(tr, LEVEL_BINDER, "%s %s : %s, %s", all ? "forall" : "exists",
                         binder->name, integer ? "Z" : "R", body.text);
}

struct phrase phrase_function(struct translation *tr, const char *name, struct phrase body)
{
    return phrase_format(tr, LEVEL_ATOM, "(fun %s : R => %s)", name, body.text);
}

struct phrase phrase_integral(struct translation *tr, const struct binder *binder,
                              struct phrase integrand, struct phrase inside,
                              struct conditions *needs)
{
    if (!binder->lo.text || !binder->hi.text) {
        translation_fail(tr, "integrals over unbounded ranges are not supported");
        return phrase_true;
    }
    const char *f = phrase_function(tr, binder->name, integrand).text;
    const char *lo = phrase_argument(tr, binder->lo);
    const char *hi = phrase_argument(tr, binder->hi);
    struct phrase between = phrase_format(tr, LEVEL_CALL, "between %s %s %s", lo, hi, binder->name);
    conditions_add(tr, needs,
                   phrase_quantifier(tr, TERM_FORALL, &(struct binder){.name = binder->name},
                                     phrase_implies(tr, between, inside)));
    conditions_add(tr, needs, phrase_format(tr, LEVEL_CALL, "integrable %s %s %s", f, lo, hi));
    return phrase_format(tr, LEVEL_CALL, "integral %s %s %s", f, lo, hi);
}

struct phrase phrase_member(struct translation *tr, struct phrase condition, struct phrase body)
{
    struct phrase value = {"value", LEVEL_ATOM};
    return phrase_binary(tr, TERM_AND, condition, phrase_binary(tr, TERM_EQUAL, value, body));
}

struct phrase phrase_extremum(struct translation *tr, enum term_kind kind, struct phrase member,
                              struct conditions *needs)
{
    struct phrase extremum =
        phrase_format(tr, LEVEL_CALL, "%s %s", kind == TERM_SUP ? "supremum" : "infimum",
                      phrase_function(tr, "value", member).text);
    conditions_add(tr, needs, phrase_format(tr, LEVEL_CALL, "has_%s", extremum.text));
    return extremum;
}

void conditions_add(struct translation *tr, struct conditions *conditions, struct phrase p)
{
    for (size_t i = 0; i < conditions->count; i++)
        if (!strcmp(conditions->items[i].text, p.text))
            return;
    if (!is_true(p))
        ARENA_PUSH(tr->arena, conditions->items, conditions->count, p);
}

struct phrase conditions_and(struct translation *tr, const struct conditions *conditions,
                             struct phrase last)
{
    for (size_t i = conditions->count; i--;)
        last = phrase_binary(tr, TERM_AND, conditions->items[i], last);
    return last;
}
