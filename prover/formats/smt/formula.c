#include "formats/smt/formula.h"

#include <stdlib.h>
#include <string.h>

/* A formula of this size is easier to read in place than under a name. The others keep chains and
 * brackets within the parser's limits. */
enum { LARGEST_REPEATED = 8, LONGEST_CHAIN = 64, DEEPEST_WRITTEN = 100 };

static const struct formula *as_written(const struct formula *formula)
{
    return formula->call ? formula->call : formula;
}

struct formula *formula_copy(struct claims_file *file, const struct formula *formula)
{
    return memcpy(ARENA_NEW(file->arena, struct formula, 1), formula, sizeof *formula);
}

const struct formula *formula_make(struct claims_file *file, struct notation notation,
                                   enum smt_sort sort, struct formulas operands)
{
    if (notation.associative && operands.count > LONGEST_CHAIN) {
        struct formulas early = {operands.items, operands.count / 2};
        struct formulas late = {operands.items + early.count, operands.count - early.count};
        const struct formula *first = formula_make(file, notation, sort, early);
        return formula_make(file, notation, sort,
                            FORMULAS(first, formula_make(file, notation, sort, late)));
    }
    struct formula formula = {
        .notation = notation,
        .sort = sort,
        .operands = {ARENA_NEW(file->arena, const struct formula *, operands.count),
                     operands.count},
        .size = 1,
        .varies = notation.form == FORM_VARIABLE};
    for (size_t i = 0; i < operands.count; i++) {
        const struct formula *operand = operands.items[i];
        if (as_written(operand)->depth >= DEEPEST_WRITTEN)
            operand = formula_share(file, "part", operand);
        const struct formula *written = as_written(operand);
        formula.operands.items[i] = operand;
        formula.size += written->size;
        formula.depth = written->depth < formula.depth ? formula.depth : written->depth + 1;
        formula.varies |= operand->varies;
        formula.partial = operand->partial > formula.partial ? operand->partial : formula.partial;
    }
    return formula_copy(file, &formula);
}

const struct formula *formula_atom(struct claims_file *file, const char *text, enum smt_sort sort)
{
    return formula_make(file, (struct notation){.opening = text, .power = POWER_ATOM}, sort,
                        (struct formulas){0});
}

const struct formula *formula_call(struct claims_file *file, const char *name, enum smt_sort sort,
                                   struct formulas arguments)
{
    if (!arguments.count)
        return formula_atom(file, name, sort);
    struct notation call = {.opening = arena_format(file->arena, "%s(", name),
                            .joint = ", ",
                            .closing = ")",
                            .power = POWER_ATOM,
                            .first = POWER_OR,
                            .rest = POWER_OR};
    return formula_make(file, call, sort, arguments);
}

const struct formula *formula_as_number(struct claims_file *file, const struct formula *formula)
{
    return formula->sort == SMT_BOOL ? formula_call(file, "indicator", SMT_INT, FORMULAS(formula))
                                     : formula;
}

const struct formula *formula_compare(struct claims_file *file, enum formula_form relation,
                                      const struct formula *a, const struct formula *b)
{
    static const char *const signs[FORMS] = {
        [FORM_LESS] = " < ",     [FORM_AT_MOST] = " <= ",  [FORM_EQUAL] = " = ",
        [FORM_UNEQUAL] = " != ", [FORM_AT_LEAST] = " >= ", [FORM_GREATER] = " > "};
    struct notation comparison = {relation, .joint = signs[relation], .power = POWER_COMPARISON,
                                  .first = POWER_SUM, .rest = POWER_SUM};
    return formula_make(file, comparison, SMT_BOOL, FORMULAS(a, b));
}

const struct formula *formula_not(struct claims_file *file, const struct formula *p)
{
    static const enum formula_form opposites[FORMS] = {
        [FORM_LESS] = FORM_AT_LEAST, [FORM_AT_MOST] = FORM_GREATER, [FORM_EQUAL] = FORM_UNEQUAL,
        [FORM_UNEQUAL] = FORM_EQUAL, [FORM_AT_LEAST] = FORM_LESS,   [FORM_GREATER] = FORM_AT_MOST};
    static const struct notation negation = {FORM_NOT, "not ", .power = POWER_NOT,
                                             .first = POWER_NOT};
    enum formula_form form = as_written(p)->notation.form;
    if (form == FORM_NOT)
        return p->operands.items[0];
    if (opposites[form] != FORM_OTHER)
        return formula_compare(file, opposites[form], p->operands.items[0], p->operands.items[1]);
    return formula_make(file, negation, SMT_BOOL, FORMULAS(p));
}

/* A guard is mostly shorter than what it guards, and has its partial operations nested less deeply.
 */
static bool may_guard(const struct formula *later, const struct formula *earlier)
{
    return !later->last && (later->partial <= earlier->partial ? later->size < earlier->size
                                                               : 3 * later->size <= earlier->size);
}

/* Order means nothing in SMT-LIB, but in a claim the left guards the right. So the operands that
 * always have a value go first, and then the likely guards. */
const struct formula *formula_connect(struct claims_file *file, enum formula_form connective,
                                      struct formulas operands)
{
    bool all = connective == FORM_AND;
    if (!operands.count)
        return formula_compare(file, FORM_EQUAL, formula_atom(file, "0", SMT_INT),
                               formula_atom(file, all ? "0" : "1", SMT_INT));
    if (operands.count == 1)
        return operands.items[0];
    struct formulas ordered = {0};
    for (size_t i = 0; i < operands.count; i++)
        if (!operands.items[i]->partial)
            ARENA_PUSH(file->arena, ordered.items, ordered.count, operands.items[i]);
    size_t total = ordered.count;
    for (size_t i = 0; i < operands.count; i++) {
        const struct formula *operand = operands.items[i];
        if (!operand->partial)
            continue;
        size_t at = ordered.count;
        ARENA_PUSH(file->arena, ordered.items, ordered.count, operand);
        for (; at > total && ordered.count - at < LONGEST_CHAIN &&
               may_guard(operand, ordered.items[at - 1]);
             at--)
            ordered.items[at] = ordered.items[at - 1];
        ordered.items[at] = operand;
    }
    struct notation notation = {connective,
                                .joint = all ? " and " : " or ",
                                .power = all ? POWER_AND : POWER_OR,
                                .first = POWER_NOT,
                                .rest = POWER_NOT,
                                .associative = true};
    return formula_make(file, notation, SMT_BOOL, ordered);
}

static void print_within(struct claims_file *file, const struct formula *formula,
                         enum binding_power needed)
{
    formula = as_written(formula);
    const struct notation *notation = &formula->notation;
    bool bracketed = notation->power < needed;
    claims_print(file, bracketed ? "(" : NULL);
    claims_print(file, notation->opening);
    for (size_t i = 0; i < formula->operands.count && !claims_overflow(file); i++) {
        if (i)
            claims_print(file,
                         i > 1 && notation->later_joint ? notation->later_joint : notation->joint);
        print_within(file, formula->operands.items[i], i ? notation->rest : notation->first);
    }
    claims_print(file, notation->closing);
    claims_print(file, bracketed ? ")" : NULL);
}

void formula_print(struct claims_file *file, const struct formula *formula)
{
    print_within(file, formula, POWER_ANY);
}

const char *formula_text(struct claims_file *file, const struct formula *formula)
{
    char *text = NULL;
    size_t size = 0;
    struct claims_file piece = {.out = open_memstream(&text, &size), .bytes = file->bytes};
    if (!piece.out)
        abort(); /* out of memory, as in reallocate */
    formula_print(&piece, formula);
    if (fclose(piece.out) != 0)
        abort();
    arena_defer(file->arena, free, text);
    file->bytes = claims_overflow(&piece) ? piece.bytes : file->bytes;
    return text;
}

/* No variable is both free and bound in one formula, so `seen` also holds the bound ones. */
static void find_free(struct claims_file *file, const struct formula *formula, struct table *seen,
                      struct formulas *found)
{
    formula = as_written(formula);
    if (!formula->varies || !table_visit(seen, formula))
        return;
    if (formula->notation.form == FORM_VARIABLE)
        ARENA_PUSH(file->arena, found->items, found->count, formula);
    for (size_t i = 0; i < formula->bound.count; i++)
        table_visit(seen, formula->bound.items[i]);
    for (size_t i = 0; i < formula->operands.count; i++)
        find_free(file, formula->operands.items[i], seen, found);
}

struct formulas formula_variables(struct claims_file *file, struct formulas formulas)
{
    struct arena scratch = {0};
    struct table seen = {.arena = &scratch};
    struct formulas found = {0};
    for (size_t i = 0; i < formulas.count && !claims_overflow(file); i++)
        find_free(file, formulas.items[i], &seen, &found);
    arena_clear(&scratch);
    return found;
}

const struct formula *formula_define(struct claims_file *file, const char *symbol,
                                     struct formulas parameters, const struct formula *body)
{
    struct formulas sources = {0};
    for (size_t i = 0; i <= parameters.count; i++)
        ARENA_PUSH(file->arena, sources.items, sources.count,
                   i < parameters.count ? parameters.items[i] : body);
    const char *name = claims_fresh_name(file, symbol);
    struct formula *call =
        formula_copy(file, formula_call(file, name, body->sort, formula_variables(file, sources)));
    call->size = 1; /* or everything that holds it would need a name too */
    call->partial = body->partial;
    claims_start_definition(file, name);
    formula_print(file, call);
    claims_print(file, " = ");
    formula_print(file, body);
    claims_print(file, "\n");
    return call;
}

const struct formula *formula_share(struct claims_file *file, const char *symbol,
                                    const struct formula *formula)
{
    if (as_written(formula)->size <= LARGEST_REPEATED)
        return formula;
    struct formula *shared = formula_copy(file, formula);
    shared->call = formula_define(file, symbol, (struct formulas){0}, formula);
    return shared;
}
