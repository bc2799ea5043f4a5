/* The terms that `get-value` and `get-model` ask about. */
#include "formats/smt/translation.h"

#include <string.h>

struct shown_term shown_term(struct translation *t, const char *text, const struct formula *formula)
{
    if (formula->notation.form == FORM_VARIABLE)
        return (struct shown_term){text, formula->sort, .name = formula->notation.opening};
    const struct formula *call = formula_define(&t->file, "shown", (struct formulas){0},
                                                formula_as_number(&t->file, formula));
    const char *name = call->notation.opening;
    return (struct shown_term){text, formula->sort, arena_copy(t->arena, name, strcspn(name, "(")),
                               call->operands};
}

bool request_values(struct translation *t, const struct sexpr *list, struct request *request)
{
    if (!expect_list(t, list, 1, SIZE_MAX, "(TERM ...)"))
        return false;
    request->kind = REQUEST_VALUES;
    for (size_t i = 0; i < list->count; i++) {
        const struct formula *formula = translate_term(t, list->items[i]);
        if (!formula)
            return false;
        ARENA_PUSH(t->arena, request->terms, request->count,
                   shown_term(t, sexpr_text(t->arena, list->items[i]), formula));
    }
    return true;
}

static const char *quoted_if_need_be(struct arena *arena, const char *symbol)
{
    static const char simple[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                 "~!@$%^&*_-+=<>.?/";
    bool plain = !symbol[strspn(symbol, simple)] && !strchr("0123456789", *symbol);
    return plain ? symbol : arena_format(arena, "|%s|", symbol);
}

struct request request_model(struct translation *t, struct variables variables)
{
    struct request request = {.kind = REQUEST_MODEL};
    for (size_t i = 0; i < variables.count; i++) {
        const struct variable *x = variables.items[i];
        ARENA_PUSH(t->arena, request.terms, request.count,
                   ((struct shown_term){quoted_if_need_be(t->arena, x->symbol), x->sort,
                                        .name = x->number->notation.opening}));
    }
    return request;
}
