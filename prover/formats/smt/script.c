/* The commands of a script. */
#include "formats/smt/script.h"

#include "checker/syntax/bounds.h"
#include "formats/smt/translation.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PUSH = 10000 };

static const char suffix[] = ".smt2";

/* What is in force, or was when `push` saved it. */
struct level {
    const struct level *outer;
    size_t height, scope;
    const struct entry *latest;
};

/* One declaration or assertion, in a list that levels share. */
struct entry {
    const struct entry *previous;
    struct variables variables;
    struct formulas conditions;
    const struct objective *objective;
};

struct objective {
    const struct formula *formula;
    bool maximum;
    struct shown_term shown;
};

enum status { STATUS_UNSTATED, STATUS_SAT, STATUS_UNSAT };

struct interpreter {
    struct translation translation;
    struct level level;
    struct query *queries;
    size_t query_count;
    struct requests opening;         /* before the first query */
    const struct formula *precision; /* of an optimum; NULL for the usual one */
    const char *counted;             /* lines are counted up to here */
    size_t line;
    enum status status;
    bool global_declarations, exited;
};

static struct entry *add_entry(struct interpreter *in)
{
    struct entry *entry = ARENA_NEW(in->translation.arena, struct entry, 1);
    entry->previous = in->level.latest;
    in->level.latest = entry;
    return entry;
}

/* The items are the symbol, `sort - 1` others, the sort, and perhaps the bounds. */
static bool declare(struct interpreter *in, const struct sexpr **items, size_t count, size_t sort)
{
    struct entry *entry = add_entry(in);
    return symbol_is_new(&in->translation, items[0], 0) &&
           translate_variable(&in->translation, items[0], items[sort],
                              count > sort + 1 ? items[sort + 1] : NULL, false, &entry->variables,
                              &entry->conditions);
}

static bool declare_constant(struct interpreter *in, const struct sexpr *command)
{
    return declare(in, command->items + 1, command->count - 1, 1);
}

/* dReal 3 puts `exists` or `forall` before the symbol. The latter only gives bounds to the
 * quantifiers that bind it. */
static bool declare_function(struct interpreter *in, const struct sexpr *command)
{
    struct translation *t = &in->translation;
    bool universal = sexpr_is_word(command->items[1], "forall");
    size_t first = universal || sexpr_is_word(command->items[1], "exists") ? 2 : 1;
    const struct sexpr **items = command->items + first;
    size_t count = command->count - first;
    if (!expect_list(t, command, first + 3, first + 4, "(declare-fun SYMBOL (SORT ...) SORT)") ||
        !expect_list(t, items[1], 0, first == 1 && count == 3 ? SIZE_MAX : 0, "()"))
        return false;
    if (items[1]->count)
        return uninterpreted_declare(t, command);
    if (!universal)
        return declare(in, items, count, 2);
    if (!symbol_is_new(t, items[0], 0))
        return false;
    symbol_bind(t, items[0]->text, (struct symbol_meaning){.bounds = count == 4 ? items[3] : NULL});
    return true;
}

static bool define_sort(struct interpreter *in, const struct sexpr *command)
{
    struct translation *t = &in->translation;
    enum smt_sort sort = SMT_REAL;
    return expect_list(t, command->items[2], 0, 0, "(): sorts cannot have parameters") &&
           read_sort(t, command->items[3], &sort) && sort_define(t, command->items[1], sort);
}

/* The sort and the body are the command's last two items. */
static bool define(struct interpreter *in, const struct sexpr *command)
{
    struct translation *t = &in->translation;
    const struct sexpr *symbol = command->items[1];
    size_t scope = t->scope;
    struct symbol_meaning meaning = {0};
    enum smt_sort sort = SMT_REAL;
    if (!symbol_is_new(t, symbol, 0) ||
        (command->count == 5 &&
         !translate_variables(t, command->items[2], &meaning.parameters, NULL)) ||
        !read_sort(t, command->items[command->count - 2], &sort))
        return false;
    const struct formula *body = translate_as(t, command->items[command->count - 1], sort);
    if (!body)
        return false;
    scope_restore(t, scope);

    struct formulas parameters = {0};
    for (size_t i = 0; i < meaning.parameters.count; i++)
        ARENA_PUSH(t->arena, parameters.items, parameters.count,
                   meaning.parameters.items[i]->number);
    meaning.formula = parameters.count ? formula_define(&t->file, symbol->text, parameters, body)
                                       : formula_share(&t->file, symbol->text, body);
    symbol_bind(t, symbol->text, meaning);
    return true;
}

static bool assume(struct interpreter *in, const struct sexpr *expression)
{
    const struct formula *condition = translate_as(&in->translation, expression, SMT_BOOL);
    if (!condition)
        return false;
    struct formulas *conditions = &add_entry(in)->conditions;
    ARENA_PUSH(in->translation.arena, conditions->items, conditions->count, condition);
    return true;
}

static bool assert_term(struct interpreter *in, const struct sexpr *command)
{
    return assume(in, command->items[1]);
}

/* All that is in force, as one entry. */
static struct entry gather_entries(const struct interpreter *in, struct arena *arena)
{
    const struct entry **entries = NULL;
    size_t count = 0;
    for (const struct entry *entry = in->level.latest; entry; entry = entry->previous)
        ARENA_PUSH(arena, entries, count, entry);
    struct entry all = {0};
    while (count--) {
        const struct entry *entry = entries[count];
        for (size_t i = 0; i < entry->variables.count; i++)
            ARENA_PUSH(arena, all.variables.items, all.variables.count, entry->variables.items[i]);
        for (size_t i = 0; i < entry->conditions.count; i++)
            ARENA_PUSH(arena, all.conditions.items, all.conditions.count,
                       entry->conditions.items[i]);
        all.objective = entry->objective ? entry->objective : all.objective;
    }
    return all;
}

static bool optimise(struct interpreter *in, const struct sexpr *command)
{
    struct translation *t = &in->translation;
    for (const struct entry *entry = in->level.latest; entry; entry = entry->previous)
        if (entry->objective)
            return translation_fail(t, command, "only one objective may be in force at a time");
    const struct formula *formula = translate_as(t, command->items[1], SMT_REAL);
    if (!formula)
        return false;
    formula = formula_share(&t->file, "objective", formula);
    struct objective *objective = ARENA_NEW(t->arena, struct objective, 1);
    *objective =
        (struct objective){formula, sexpr_is_word(command->items[0], "maximize"),
                           shown_term(t, sexpr_text(t->arena, command->items[1]), formula)};
    add_entry(in)->objective = objective;
    return true;
}

/* That the objective is within the precision of its best value. */
static const struct formula *nearly_optimal(struct interpreter *in, const struct entry *all)
{
    static const struct notation difference = {
        .joint = " - ", .power = POWER_SUM, .first = POWER_SUM, .rest = POWER_PRODUCT};
    struct claims_file *file = &in->translation.file;
    const struct formula *value = all->objective->formula;
    bool maximum = all->objective->maximum;
    const struct formula *best =
        formula_define(file, "optimum", (struct formulas){0},
                       extremum_of(&in->translation, maximum ? "sup" : "inf", all->variables,
                                   all->conditions, value));
    const struct formula *gap = formula_make(
        file, difference, SMT_REAL, maximum ? FORMULAS(best, value) : FORMULAS(value, best));
    struct formula *near =
        formula_copy(file, formula_compare(file, FORM_AT_MOST, gap,
                                           in->precision ? in->precision
                                                         : formula_atom(file, "0.001", SMT_REAL)));
    near->partial++;
    near->last = true; /* there is no optimum without a solution */
    return near;
}

static const struct formula *solution_exists(struct interpreter *in, struct query *query)
{
    struct translation *t = &in->translation;
    struct arena scratch = {0};
    struct entry all = gather_entries(in, &scratch);
    struct formulas used = {0};
    for (size_t i = 0; i < all.conditions.count + (all.objective != NULL); i++)
        ARENA_PUSH(&scratch, used.items, used.count,
                   i < all.conditions.count ? all.conditions.items[i] : all.objective->formula);
    if (!uninterpreted_constrain(t, &scratch, used, &all.variables, &all.conditions)) {
        arena_clear(&scratch);
        return NULL;
    }
    if (all.objective) {
        query->objective = &all.objective->shown;
        ARENA_PUSH(&scratch, all.conditions.items, all.conditions.count, nearly_optimal(in, &all));
    }
    query->constrained = formula_variables(&t->file, all.conditions);
    const struct formula *exists = quantify(t, all.variables, all.conditions);
    arena_clear(&scratch);
    return exists;
}

static bool check_sat(struct interpreter *in, const struct sexpr *command)
{
    struct claims_file *file = &in->translation.file;
    struct query query = {.before = in->query_count ? (struct requests){0} : in->opening};
    const struct formula *exists = solution_exists(in, &query);
    if (!exists)
        return translation_fail(&in->translation, command,
                                "declared functions are used at more than %d points",
                                MAX_VARIABLES);
    ARENA_PUSH(file->arena, in->queries, in->query_count, query);
    for (; in->counted < command->start; in->counted++)
        in->line += *in->counted == '\n';
    bool sat = in->status == STATUS_SAT || (in->status == STATUS_UNSTATED && query.objective);
    claims_print(file, arena_format(file->arena, "%s unsat_%zu \"check-sat on line %zu\":\n    ",
                                    sat ? "refute" : "claim", in->query_count, in->line));
    formula_print(file, formula_not(file, exists));
    claims_print(file, "\n");
    in->status = STATUS_UNSTATED;
    return true;
}

static bool add_request(struct interpreter *in, const struct sexpr *command, struct request request)
{
    if (!in->query_count && request.kind != REQUEST_TEXT)
        return translation_fail(&in->translation, command, "this must come after a (check-sat)");
    struct requests *list =
        in->query_count ? &in->queries[in->query_count - 1].after : &in->opening;
    ARENA_PUSH(in->translation.arena, list->items, list->count, request);
    return true;
}

static bool get_value(struct interpreter *in, const struct sexpr *command)
{
    struct request request = {0};
    return request_values(&in->translation, command->items[1], &request) &&
           add_request(in, command, request);
}

static bool get_model(struct interpreter *in, const struct sexpr *command)
{
    struct arena scratch = {0};
    struct request request =
        request_model(&in->translation, gather_entries(in, &scratch).variables);
    arena_clear(&scratch);
    return !in->query_count || add_request(in, command, request);
}

static bool get_objectives(struct interpreter *in, const struct sexpr *command)
{
    return add_request(in, command, (struct request){.kind = REQUEST_OBJECTIVES});
}

static bool echo(struct interpreter *in, const struct sexpr *command)
{
    if (command->items[1]->kind != SEXPR_STRING)
        return translation_fail(&in->translation, command->items[1], "expected a string");
    const char *text = sexpr_text(in->translation.arena, command->items[1]);
    return add_request(in, command, (struct request){REQUEST_TEXT, .text = text});
}

/* The standard's response to a question that a solver does not answer. */
static bool decline(struct interpreter *in, const struct sexpr *command)
{
    return add_request(in, command, (struct request){REQUEST_TEXT, .text = "unsupported"});
}

static bool check_sat_assuming(struct interpreter *in, const struct sexpr *command)
{
    const struct entry *latest = in->level.latest;
    const struct sexpr *list = command->items[1];
    bool good = expect_list(&in->translation, list, 0, SIZE_MAX, "a list of assumptions");
    for (size_t i = 0; good && i < list->count; i++)
        good = assume(in, list->items[i]);
    good = good && check_sat(in, command);
    in->level.latest = latest;
    return good;
}

static bool read_count(struct interpreter *in, const struct sexpr *command, size_t most,
                       size_t *count)
{
    const struct sexpr *last = command->items[command->count - 1];
    char *end = NULL;
    *count = command->count == 1 ? 1 : strtoul(last->text, &end, 10);
    return (last->kind == SEXPR_WORD && !(end && *end) && *count <= most) ||
           translation_fail(&in->translation, last, "expected a number of levels from 0 to %zu",
                            most);
}

static bool push(struct interpreter *in, const struct sexpr *command)
{
    size_t count = 0;
    if (!read_count(in, command, MAX_PUSH, &count))
        return false;
    struct level *saved = ARENA_NEW(in->translation.arena, struct level, 1);
    *saved = in->level;
    saved->scope = in->translation.scope;
    in->level.outer = saved;
    in->level.height += count;
    return true;
}

static bool pop(struct interpreter *in, const struct sexpr *command)
{
    size_t count = 0;
    if (!read_count(in, command, in->level.height, &count))
        return false;
    if (in->global_declarations)
        return translation_fail(&in->translation, command,
                                "`pop` is not supported with :global-declarations");
    size_t height = in->level.height - count;
    while (in->level.height > height) {
        const struct level *saved = in->level.outer;
        in->level = *saved;
        scope_restore(&in->translation, saved->scope);
        /* One push may have made several levels, all empty but the last. */
        if (saved->height < height)
            in->level = (struct level){saved, height, .latest = saved->latest};
    }
    return true;
}

static bool reset(struct interpreter *in, const struct sexpr *command)
{
    bool whole = sexpr_is_word(command->items[0], "reset");
    if (!whole && in->global_declarations)
        return translation_fail(&in->translation, command,
                                "`reset-assertions` is not supported with :global-declarations");
    in->level = (struct level){0};
    scope_restore(&in->translation, 0);
    in->global_declarations = false;
    in->precision = whole ? NULL : in->precision;
    return true;
}

static bool set_precision(struct interpreter *in, const struct sexpr *value)
{
    if (value->kind != SEXPR_WORD || !strchr("0123456789.", *value->text))
        return translation_fail(&in->translation, value, "expected a number that is not negative");
    in->precision = translate_as(&in->translation, value, SMT_REAL);
    return in->precision;
}

/* No other option or information changes what a script means. */
static bool set_attribute(struct interpreter *in, const struct sexpr *command)
{
    const struct sexpr *keyword = command->items[1];
    const struct sexpr *value = command->items[command->count - 1];
    if (sexpr_is_word(keyword, ":status"))
        in->status = sexpr_is_word(value, "sat")     ? STATUS_SAT
                     : sexpr_is_word(value, "unsat") ? STATUS_UNSAT
                                                     : STATUS_UNSTATED;
    if (sexpr_is_word(keyword, ":global-declarations"))
        in->global_declarations = !sexpr_is_word(value, "false");
    return !sexpr_is_word(keyword, ":precision") || set_precision(in, value);
}

static bool finish(struct interpreter *in, const struct sexpr *command)
{
    (void)command;
    in->exited = true;
    return true;
}

static const struct command {
    const char *name, *operands;
    size_t fewest, most;
    bool (*run)(struct interpreter *in, const struct sexpr *command); /* NULL if it has no effect */
} commands[] = {
    {"assert", " TERM", 1, 1, assert_term},
    {"check-sat", "", 0, 0, check_sat},
    {"check-sat-assuming", " (TERM ...)", 1, 1, check_sat_assuming},
    {"declare-const", " SYMBOL SORT", 2, 3, declare_constant},
    {"declare-fun", " SYMBOL (SORT ...) SORT", 3, 5, declare_function},
    {"define-const", " SYMBOL SORT TERM", 3, 3, define},
    {"define-fun", " SYMBOL ((SYMBOL SORT) ...) SORT TERM", 4, 4, define},
    {"define-sort", " SYMBOL () SORT", 3, 3, define_sort},
    {"echo", " STRING", 1, 1, echo},
    {"exit", "", 0, 0, finish},
    {"get-assertions", "", 0, 0, decline},
    {"get-assignment", "", 0, 0, decline},
    {"get-info", " KEYWORD", 1, 1, decline},
    {"get-model", "", 0, 0, get_model},
    {"get-objectives", "", 0, 0, get_objectives},
    {"get-option", " KEYWORD", 1, 1, decline},
    {"get-proof", "", 0, 0, decline},
    {"get-unsat-assumptions", "", 0, 0, decline},
    {"get-unsat-core", "", 0, 0, decline},
    {"get-value", " (TERM ...)", 1, 1, get_value},
    {"maximize", " TERM", 1, 1, optimise},
    {"minimize", " TERM", 1, 1, optimise},
    {"pop", " NUMERAL", 0, 1, pop},
    {"push", " NUMERAL", 0, 1, push},
    {"reset", "", 0, 0, reset},
    {"reset-assertions", "", 0, 0, reset},
    {"set-info", " KEYWORD VALUE", 1, 2, set_attribute},
    {"set-logic", " SYMBOL", 1, 1, NULL},
    {"set-option", " KEYWORD VALUE", 1, 2, set_attribute},
};

static bool run_command(struct interpreter *in, const struct sexpr *command)
{
    struct translation *t = &in->translation;
    if (!expect_list(t, command, 1, SIZE_MAX, "a command, such as (assert TERM)"))
        return false;
    const struct sexpr *name = command->items[0];
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const struct command *known = &commands[i];
        if (sexpr_is_word(name, known->name))
            return expect_list(t, command, known->fewest + 1, known->most + 1,
                               arena_format(t->arena, "(%s%s)", known->name, known->operands)) &&
                   (!known->run || known->run(in, command));
    }
    if (name->kind != SEXPR_WORD)
        return translation_fail(t, name, "expected the name of a command");
    return translation_fail(t, name, "the command `%s` is not supported", name->text);
}

static bool run_commands(struct interpreter *in)
{
    struct translation *t = &in->translation;
    const char *at = sexpr_skip_blanks(t->source.text);
    for (; *at && !in->exited; at = sexpr_skip_blanks(at)) {
        const struct sexpr *command = sexpr_read(&t->source, &at, t->arena, t->error);
        if (!command || !run_command(in, command) || !symbols_bind_named(t))
            return false;
        if (claims_overflow(&t->file))
            return translation_fail(t, command, "as claims, the script would exceed %d MB",
                                    MAX_SOURCE_BYTES >> 20);
    }
    if (in->query_count)
        return true;
    diagnose(t->error, "the script asks nothing");
    return source_blame(&t->source, at, "add (check-sat)", t->error);
}

static bool is_text(const struct source *source, size_t size, struct diagnostic *error)
{
    size_t length = strlen(source->text);
    if (size > MAX_SOURCE_BYTES)
        return diagnose(error, "%s is larger than %d MB", source->path, MAX_SOURCE_BYTES >> 20);
    if (length == size)
        return true;
    diagnose(error, "a NUL byte: this is not a UTF-8 text file");
    return source_blame(source, source->text + length, NULL, error);
}

bool script_translate(struct script *script, const char *path, const char *bytes, size_t size,
                      struct arena *arena, struct diagnostic *error)
{
    char *text = NULL;
    size_t length = 0;
    struct table empty = {.arena = arena};
    struct interpreter in = {
        .translation = {.source = {path, arena_copy(arena, bytes, size)},
                        .error = error,
                        .arena = arena,
                        .file = {arena, open_memstream(&text, &length), .names = empty},
                        .symbols = empty,
                        .variables = empty},
        .line = 1};
    struct translation *t = &in.translation;
    if (!t->file.out)
        return diagnose(error, "out of memory");
    in.counted = t->source.text;
    operators_reserve_names(&t->file);
    bool good = is_text(&t->source, size, error) && run_commands(&in);
    bool written = !ferror(t->file.out);
    written = fclose(t->file.out) == 0 && written;
    arena_defer(arena, free, text);
    *script = (struct script){text, t->variables, in.queries};
    return good && (written || diagnose(error, "out of memory"));
}

bool script_recognise(const char *path, const char *bytes, size_t size)
{
    const char *dot = strrchr(path, '.');
    size_t first = 0;
    while (first < size && bytes[first] && strchr(SEXPR_BLANKS, bytes[first]))
        first++;
    if (dot && strcmp(dot, ".claims") == 0)
        return false;
    return (dot && strcmp(dot, suffix) == 0) ||
           (first < size && (bytes[first] == '(' || bytes[first] == ';'));
}
