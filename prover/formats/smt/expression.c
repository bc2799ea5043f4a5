/* Terms: numbers, symbols, binders, and calls of the script's own functions. */
#include "checker/syntax/lexer.h"
#include "formats/smt/translation.h"

#include <stdlib.h>
#include <string.h>

const struct formula *translate_as(struct translation *t, const struct sexpr *expression,
                                   enum smt_sort sort)
{
    return expect_sort(t, expression, translate_term(t, expression), sort);
}

/* As C writes them, without a sign: 0x1F or 0x1.8p-3. NULL for any other word. */
static const struct formula *read_hexadecimal(struct translation *t, const char *word,
                                              bool negative)
{
    static const char hexadecimal[] = "0123456789abcdefABCDEF";
    size_t whole = strspn(word + 2, hexadecimal);
    const char *point = word + 2 + whole;
    const char *fraction = point + (*point == '.');
    size_t places = strspn(fraction, hexadecimal);
    const char *end = fraction + places;
    const char *power = *end == 'p' || *end == 'P' ? end + 1 : NULL;
    const char *size = power ? power + (*power == '+' || *power == '-') : end;
    size_t length = power ? strspn(size, "0123456789") : 0;
    if (!(whole + places) || size[length] || (power && (!length || length > 9)))
        return NULL;
    mpz_t value;
    mpz_init_set_str(
        value, arena_format(t->arena, "%.*s%.*s", (int)whole, word + 2, (int)places, fraction), 16);
    char *decimal =
        mpz_get_str(ARENA_NEW(t->arena, char, mpz_sizeinbase(value, 10) + 2), 10, value);
    mpz_clear(value);
    long exponent = (power ? strtol(power, NULL, 10) : 0) - 4 * (long)places;
    const char *scale = exponent ? arena_format(t->arena, "*2^%ld", exponent) : "";
    return formula_atom(&t->file,
                        arena_format(t->arena, "(%s%s%s)", negative ? "-" : "", decimal, scale),
                        *point ? SMT_REAL : SMT_INT);
}

/* dReal also takes a sign and an exponent. NULL for any other word. */
static const struct formula *read_number(struct translation *t, const char *word)
{
    const char *digits = word + (*word == '-' || *word == '+');
    if (digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X'))
        return read_hexadecimal(t, digits, *word == '-');
    struct token token = token_read(digits, false);
    if (token.kind != TOKEN_NUMBER || *token.end)
        return NULL;
    bool negative = *word == '-';
    struct notation number = {.opening = negative ? word : digits,
                              .power = negative ? POWER_SIGN : POWER_ATOM};
    return formula_make(&t->file, number, strpbrk(digits, ".eE") ? SMT_REAL : SMT_INT,
                        (struct formulas){0});
}

/* All values are read before any symbol is bound. */
static const struct formula *translate_let(struct translation *t, const struct sexpr *let)
{
    if (!expect_list(t, let, 3, 3, "(let ((SYMBOL TERM) ...) TERM)") ||
        !expect_list(t, let->items[1], 1, SIZE_MAX, "((SYMBOL TERM) ...)"))
        return NULL;
    const struct sexpr *pairs = let->items[1];
    const struct formula **values = ARENA_NEW(t->arena, const struct formula *, pairs->count);
    for (size_t i = 0; i < pairs->count; i++) {
        const struct sexpr *pair = pairs->items[i];
        if (!expect_list(t, pair, 2, 2, "(SYMBOL TERM)"))
            return NULL;
        const struct formula *value = translate_term(t, pair->items[1]);
        if (!value)
            return NULL;
        values[i] = formula_share(&t->file, pair->items[0]->text, value);
    }
    size_t scope = t->scope;
    for (size_t i = 0; i < pairs->count; i++) {
        const struct sexpr *symbol = pairs->items[i]->items[0];
        if (!symbol_is_new(t, symbol, scope))
            return NULL;
        symbol_bind(t, symbol->text, (struct symbol_meaning){.formula = values[i]});
    }
    const struct formula *body = translate_term(t, let->items[2]);
    scope_restore(t, scope);
    return body;
}

bool translate_variable(struct translation *t, const struct sexpr *symbol, const struct sexpr *sort,
                        const struct sexpr *interval, bool local, struct variables *variables,
                        struct formulas *conditions)
{
    enum smt_sort known = SMT_REAL;
    if (!read_sort(t, sort, &known))
        return false;
    /* A single number in the brackets is a precision. */
    if (!interval || (interval->kind == SEXPR_INTERVAL && interval->count == 1))
        return variable_declare(t, symbol->text, known, local, variables);
    if (interval->kind != SEXPR_INTERVAL || interval->count != 2 || known == SMT_BOOL)
        return translation_fail(t, interval, "expected `)`, or the bounds of a number: [A, B]");
    const struct formula *low = translate_as(t, interval->items[0], SMT_REAL);
    const struct formula *high = low ? translate_as(t, interval->items[1], SMT_REAL) : NULL;
    if (!high)
        return false;
    const struct formula *x = variable_declare(t, symbol->text, known, local, variables);
    ARENA_PUSH(t->arena, conditions->items, conditions->count,
               formula_compare(&t->file, FORM_AT_MOST, low, x));
    ARENA_PUSH(t->arena, conditions->items, conditions->count,
               formula_compare(&t->file, FORM_AT_MOST, x, high));
    return true;
}

bool translate_variables(struct translation *t, const struct sexpr *list,
                         struct variables *variables, struct formulas *conditions)
{
    size_t scope = t->scope;
    if (!expect_list(t, list, 0, SIZE_MAX, "((SYMBOL SORT) ...)"))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        const struct sexpr *item = list->items[i];
        if (!expect_list(t, item, 2, conditions ? 3 : 2, "(SYMBOL SORT)") ||
            !symbol_is_new(t, item->items[0], scope))
            return false;
        const struct symbol_meaning *outer = symbol_find(t, item->items[0]->text);
        const struct sexpr *bounds = item->count == 3      ? item->items[2]
                                     : conditions && outer ? outer->bounds
                                                           : NULL;
        if (!translate_variable(t, item->items[0], item->items[1], bounds, true, variables,
                                conditions))
            return false;
    }
    return true;
}

static const struct formula *translate_quantifier(struct translation *t,
                                                  const struct sexpr *expression, bool universal)
{
    size_t scope = t->scope;
    struct variables variables = {0};
    struct formulas conditions = {0};
    if (!expect_list(t, expression, 3, 3, "a list of variables, then one term") ||
        !translate_variables(t, expression->items[1], &variables, &conditions))
        return NULL;
    const struct formula *body = translate_as(t, expression->items[2], SMT_BOOL);
    if (!body)
        return NULL;
    scope_restore(t, scope);
    ARENA_PUSH(t->arena, conditions.items, conditions.count,
               universal ? formula_not(&t->file, body) : body);
    const struct formula *some = quantify(t, variables, conditions);
    return universal ? formula_not(&t->file, some) : some;
}

static bool is_keyword(const struct sexpr *sexpr)
{
    return sexpr->kind == SEXPR_WORD && *sexpr->text == ':';
}

/* Of the attributes, only :named has a meaning. */
static const struct formula *translate_annotated(struct translation *t, const struct sexpr *list)
{
    if (!expect_list(t, list, 3, SIZE_MAX, "(! TERM :KEYWORD VALUE ...)"))
        return NULL;
    const struct formula *formula = translate_term(t, list->items[1]);
    for (size_t i = 2; formula && i < list->count; i++) {
        const struct sexpr *keyword = list->items[i];
        if (!is_keyword(keyword))
            return translation_fail(t, keyword, "expected an attribute, such as :named");
        i += i + 1 < list->count && !is_keyword(list->items[i + 1]);
        if (!sexpr_is_word(keyword, ":named"))
            continue;
        formula = formula_share(&t->file, list->items[i]->text, formula);
        if (!symbol_name_term(t, list->items[i], formula))
            return NULL;
    }
    return formula;
}

static const struct formula *translate_call(struct translation *t, const struct sexpr *expression,
                                            const struct sexpr *head,
                                            const struct symbol_meaning *function)
{
    struct variables parameters = function->parameters;
    size_t count = expression->count ? expression->count - 1 : 0;
    if (count != parameters.count)
        return translation_fail(t, head, "`%s` takes %zu argument%s, not %zu", head->text,
                                parameters.count, parameters.count == 1 ? "" : "s", count);
    const struct formula *model = function->formula;
    if (function->uninterpreted)
        return translate_uninterpreted(t, expression, function);
    if (!model)
        return translation_fail(t, head, "`%s` may be used only under its `forall`", head->text);
    if (!count)
        return model;

    struct formulas arguments = {0};
    for (size_t i = 0; i < model->operands.count; i++) {
        const struct formula *argument =
            i < count ? translate_as(t, expression->items[i + 1], parameters.items[i]->sort)
                      : model->operands.items[i];
        if (!argument)
            return NULL;
        ARENA_PUSH(t->arena, arguments.items, arguments.count,
                   formula_as_number(&t->file, argument));
    }
    struct formula *call =
        formula_copy(&t->file, formula_make(&t->file, model->notation, model->sort, arguments));
    call->partial += model->partial;
    return call;
}

const struct formula *translate_term(struct translation *t, const struct sexpr *expression)
{
    bool applied = expression->kind == SEXPR_LIST && expression->count;
    const struct sexpr *head = applied ? expression->items[0] : expression;
    if (applied && sexpr_is_word(head, "let"))
        return translate_let(t, expression);
    if (applied && (sexpr_is_word(head, "forall") || sexpr_is_word(head, "exists")))
        return translate_quantifier(t, expression, sexpr_is_word(head, "forall"));
    if (applied && sexpr_is_word(head, "!"))
        return translate_annotated(t, expression);
    if (applied && head->count > 1 && sexpr_is_word(head->items[0], "_") &&
        sexpr_is_word(head->items[1], "divisible"))
        return translate_divisible(t, expression);
    if (expression->count == 1 && applied && head->kind == SEXPR_LIST)
        return translate_term(t, head); /* dReal allows spare brackets */
    if (head->kind > SEXPR_QUOTED)
        return translation_fail(t, head, "expected a term of real arithmetic");

    /* A script may declare -1, which SMT-LIB takes for a symbol. */
    const struct symbol_meaning *own = sexpr_is_symbol(head) ? symbol_find(t, head->text) : NULL;
    if (own)
        return translate_call(t, expression, head, own);
    const struct formula *number =
        !applied && head->kind == SEXPR_WORD ? read_number(t, head->text) : NULL;
    return number ? number : translate_operator(t, expression, head);
}
