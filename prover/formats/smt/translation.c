#include "formats/smt/translation.h"

#include "checker/syntax/names.h"

static const char *const sort_names[] = {"Bool", "Int", "Real"};

/* The addresses of the maps in the tables of names. */
static const char map, named_map;

struct bound_symbol {
    struct symbol_meaning meaning;
    size_t scope; /* before it was bound */
    const char *symbol;
    const struct bound_symbol *hidden;   /* of the same symbol */
    const struct bound_symbol *previous; /* of any */
};

struct named_term {
    const struct sexpr *symbol;
    struct symbol_meaning meaning;
    struct named_term *previous;
};

const struct formula *translation_fail(struct translation *t, const struct sexpr *at,
                                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnose(t->error, "%s", arena_vformat(t->arena, format, arguments));
    va_end(arguments);
    source_blame(&t->source, at->start, NULL, t->error);
    return NULL;
}

bool expect_list(struct translation *t, const struct sexpr *list, size_t fewest, size_t most,
                 const char *shape)
{
    return (list->kind == SEXPR_LIST && list->count >= fewest && list->count <= most) ||
           translation_fail(t, list, "expected %s", shape);
}

bool expect_symbol(struct translation *t, const struct sexpr *symbol)
{
    return sexpr_is_symbol(symbol) || translation_fail(t, symbol, "expected a symbol");
}

const struct formula *expect_sort(struct translation *t, const struct sexpr *at,
                                  const struct formula *formula, enum smt_sort sort)
{
    if (!formula || formula->sort == sort || (formula->sort == SMT_INT && sort == SMT_REAL))
        return formula;
    return translation_fail(t, at, "expected a term of sort %s, but this is %s", sort_names[sort],
                            sort_names[formula->sort]);
}

const char *sort_name(enum smt_sort sort)
{
    return sort_names[sort];
}

/* Sorts have names of their own, and no symbol can have a bar. */
static const char *sort_symbol(struct translation *t, const struct sexpr *name)
{
    return arena_format(t->arena, "|%s", name->text);
}

static bool find_sort(struct translation *t, const struct sexpr *name, enum smt_sort *sort)
{
    for (*sort = SMT_BOOL; *sort <= SMT_REAL; ++*sort)
        if (sexpr_is_word(name, sort_names[*sort]))
            return true;
    const struct symbol_meaning *alias =
        sexpr_is_symbol(name) ? symbol_find(t, sort_symbol(t, name)) : NULL;
    *sort = alias ? alias->formula->sort : SMT_REAL;
    return alias;
}

bool read_sort(struct translation *t, const struct sexpr *name, enum smt_sort *sort)
{
    return find_sort(t, name, sort) ||
           translation_fail(t, name, "this sort is not supported; use Real, Int or Bool");
}

bool sort_define(struct translation *t, const struct sexpr *symbol, enum smt_sort sort)
{
    if (!expect_symbol(t, symbol))
        return false;
    if (find_sort(t, symbol, &(enum smt_sort){SMT_REAL}))
        return translation_fail(t, symbol, "`%s` is already a sort", symbol->text);
    symbol_bind(t, sort_symbol(t, symbol),
                (struct symbol_meaning){.formula = formula_atom(&t->file, "", sort)});
    return true;
}

const struct symbol_meaning *symbol_find(const struct translation *t, const char *symbol)
{
    const struct bound_symbol *bound = names_get(&t->symbols, &map, symbol);
    return bound ? &bound->meaning : names_get(&t->symbols, &named_map, symbol);
}

void symbol_bind(struct translation *t, const char *symbol, struct symbol_meaning meaning)
{
    struct bound_symbol *bound = ARENA_NEW(t->arena, struct bound_symbol, 1);
    *bound = (struct bound_symbol){meaning, t->scope++, symbol,
                                   names_get(&t->symbols, &map, symbol), t->latest};
    t->latest = bound;
    names_put(&t->symbols, &map, symbol, bound);
}

bool symbol_is_new(struct translation *t, const struct sexpr *symbol, size_t scope)
{
    const struct bound_symbol *bound = names_get(&t->symbols, &map, symbol->text);
    return expect_symbol(t, symbol) &&
           (!bound || bound->scope < scope ||
            translation_fail(t, symbol, "`%s` is already declared", symbol->text));
}

bool expect_closed(struct translation *t, const struct sexpr *at, const struct formula *formula,
                   const char *what)
{
    struct formulas used = formula_variables(&t->file, FORMULAS(formula));
    for (size_t i = 0; i < used.count; i++) {
        const struct variable *x = variable_find(&t->variables, used.items[i]->notation.opening);
        if (x->local)
            return translation_fail(t, at, "%s cannot use the bound variable `%s`", what,
                                    x->symbol);
    }
    return true;
}

bool symbol_name_term(struct translation *t, const struct sexpr *symbol,
                      const struct formula *formula)
{
    if (!expect_symbol(t, symbol))
        return false;
    if (symbol_find(t, symbol->text))
        return translation_fail(t, symbol, "`%s` is already declared", symbol->text);
    if (!expect_closed(t, symbol, formula, "a named term"))
        return false;
    struct named_term *named = ARENA_NEW(t->arena, struct named_term, 1);
    *named = (struct named_term){symbol, {.formula = formula}, t->named};
    t->named = named;
    names_put(&t->symbols, &named_map, symbol->text, &named->meaning);
    return true;
}

bool symbols_bind_named(struct translation *t)
{
    for (; t->named; t->named = t->named->previous) {
        const struct sexpr *symbol = t->named->symbol;
        if (!symbol_is_new(t, symbol, 0))
            return false;
        names_put(&t->symbols, &named_map, symbol->text, NULL);
        symbol_bind(t, symbol->text, t->named->meaning);
    }
    return true;
}

void scope_restore(struct translation *t, size_t scope)
{
    for (; t->scope > scope; t->scope--, t->latest = t->latest->previous)
        names_put(&t->symbols, &map, t->latest->symbol, t->latest->hidden);
}

struct variable *variable_create(struct translation *t, const char *symbol, enum smt_sort sort)
{
    struct claims_file *file = &t->file;
    struct notation name = {FORM_VARIABLE, claims_fresh_name(file, symbol), .power = POWER_ATOM};
    struct variable *variable = ARENA_NEW(t->arena, struct variable, 1);
    *variable =
        (struct variable){symbol, sort,
                          .number = formula_make(file, name, sort == SMT_REAL ? SMT_REAL : SMT_INT,
                                                 (struct formulas){0})};
    names_put(&t->variables, &map, name.opening, variable);
    return variable;
}

const struct formula *variable_value(struct claims_file *file, const struct variable *variable)
{
    return variable->sort == SMT_BOOL ? formula_compare(file, FORM_EQUAL, variable->number,
                                                        formula_atom(file, "1", SMT_INT))
                                      : variable->number;
}

const struct formula *variable_declare(struct translation *t, const char *symbol,
                                       enum smt_sort sort, bool local, struct variables *list)
{
    struct variable *variable = variable_create(t, symbol, sort);
    variable->local = local;
    ARENA_PUSH(t->arena, list->items, list->count, variable);
    const struct formula *value = variable_value(&t->file, variable);
    symbol_bind(t, symbol, (struct symbol_meaning){.formula = value});
    return value;
}

const struct variable *variable_find(const struct table *variables, const char *name)
{
    return names_get(variables, &map, name);
}
