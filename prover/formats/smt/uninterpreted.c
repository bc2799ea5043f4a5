/* Ackermann's reduction: each value of a declared function is a variable, and equal arguments give
 * equal values. */
#include "checker/syntax/bounds.h"
#include "checker/syntax/names.h"
#include "formats/smt/translation.h"

bool uninterpreted_declare(struct translation *t, const struct sexpr *command)
{
    const struct sexpr *symbol = command->items[1];
    const struct sexpr *sorts = command->items[2];
    struct uninterpreted *function = ARENA_NEW(t->arena, struct uninterpreted, 1);
    struct symbol_meaning meaning = {.uninterpreted = function};
    function->symbol = symbol->text;
    for (size_t i = 0; i < sorts->count; i++) {
        struct variable *parameter = ARENA_NEW(t->arena, struct variable, 1);
        if (!read_sort(t, sorts->items[i], &parameter->sort))
            return false;
        ARENA_PUSH(t->arena, meaning.parameters.items, meaning.parameters.count, parameter);
    }
    if (!symbol_is_new(t, symbol, 0) || !read_sort(t, command->items[3], &function->sort))
        return false;
    symbol_bind(t, symbol->text, meaning);
    return true;
}

const struct formula *translate_uninterpreted(struct translation *t, const struct sexpr *expression,
                                              const struct symbol_meaning *function)
{
    struct formulas arguments = {0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        const struct sexpr *item = expression->items[i + 1];
        const struct formula *argument = translate_as(t, item, function->parameters.items[i]->sort);
        if (!argument || !expect_closed(t, item, argument, "the argument of a declared function"))
            return NULL;
        ARENA_PUSH(t->arena, arguments.items, arguments.count,
                   formula_as_number(&t->file, argument));
    }
    const struct uninterpreted *f = function->uninterpreted;
    const char *key = formula_text(&t->file, formula_call(&t->file, "", f->sort, arguments));
    const struct variable *known = names_get(&t->symbols, f, key);
    if (known)
        return variable_value(&t->file, known);
    struct variable *value = variable_create(t, f->symbol, f->sort);
    for (size_t i = 0; i < arguments.count; i++)
        arguments.items[i] = formula_share(&t->file, "argument", arguments.items[i]);
    value->symbol = arena_format(t->arena, "%s%s", f->symbol, key);
    value->function = f;
    value->arguments = arguments;
    names_put(&t->symbols, f, key, value);
    return variable_value(&t->file, value);
}

static const struct formula *congruence(struct claims_file *file, const struct variable *a,
                                        const struct variable *b)
{
    struct formulas cases = {0};
    for (size_t i = 0; i < a->arguments.count; i++)
        ARENA_PUSH(
            file->arena, cases.items, cases.count,
            formula_compare(file, FORM_UNEQUAL, a->arguments.items[i], b->arguments.items[i]));
    ARENA_PUSH(file->arena, cases.items, cases.count,
               formula_compare(file, FORM_EQUAL, a->number, b->number));
    return formula_connect(file, FORM_OR, cases);
}

static void add_values(struct translation *t, struct arena *arena, struct formulas formulas,
                       struct table *seen, struct variables *variables)
{
    struct formulas used = formula_variables(&t->file, formulas);
    for (size_t i = 0; i < used.count; i++) {
        const struct variable *x = variable_find(&t->variables, used.items[i]->notation.opening);
        if (x->function && table_visit(seen, x))
            ARENA_PUSH(arena, variables->items, variables->count, x);
    }
}

bool uninterpreted_constrain(struct translation *t, struct arena *arena, struct formulas formulas,
                             struct variables *variables, struct formulas *conditions)
{
    struct table seen = {.arena = arena};
    size_t first = variables->count;
    add_values(t, arena, formulas, &seen, variables);
    for (size_t i = first; i < variables->count; i++) {
        if (i - first == MAX_VARIABLES)
            return false;
        add_values(t, arena, variables->items[i]->arguments, &seen, variables);
        for (size_t j = first; j < i; j++)
            if (variables->items[j]->function == variables->items[i]->function)
                ARENA_PUSH(arena, conditions->items, conditions->count,
                           congruence(&t->file, variables->items[j], variables->items[i]));
    }
    return true;
}
