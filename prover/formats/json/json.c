#include "formats/json/json.h"

#include "checker/kernel/replay.h"
#include "formats/json/witness.h"
#include "formats/terminal/printable.h"
#include "formats/terminal/remarks.h"

enum { SECONDS_DIGITS = 6 };

/* Leaves out an absent text. */
static void set_text(json_t *object, const char *key, const char *text)
{
    if (!text)
        return;
    struct arena arena = {0};
    json_object_set_new(object, key, json_string(printable(&arena, text)));
    arena_clear(&arena);
}

static json_t *add_object(json_t *parent, const char *key)
{
    json_t *object = json_object();
    json_object_set_new(parent, key, object);
    return object;
}

static json_t *add_named(json_t *results, const char *list, const char *name)
{
    if (!json_object_get(results, list))
        json_object_set_new(results, list, json_array());
    json_t *item = json_object();
    json_array_append_new(json_object_get(results, list), item);
    set_text(item, "name", name);
    return item;
}

json_t *results_create(void)
{
    json_object_seed(1); /* spares reading the system's entropy */
    return json_pack("{s:[], s:[]}", "results", "assumptions");
}

void results_add_finding(json_t *results, const struct finding *finding, const char *path)
{
    json_t *item = add_named(results, "results", finding->statement->name);
    set_text(item, "verdict", verdict_name(finding->verdict));
    json_t *given = finding->given_count ? json_array() : NULL;
    for (size_t i = 0; i < finding->given_count; i++)
        json_array_append_new(given, json_string(finding->given[i]));
    if (given)
        json_object_set_new(item, "given", given);
    if (finding->statement->erratum)
        json_object_set_new(item, "erratum", json_true());
    set_text(item, "lower", finding->lower);
    set_text(item, "upper", finding->upper);
    struct arena arena = {0};
    size_t count = 0;
    const struct binding *bindings = witness_by_variable(&arena, finding, &count);
    json_t *witness = count ? add_object(item, "witness") : NULL;
    for (size_t i = 0; i < count; i++)
        set_text(witness, bindings[i].name, bindings[i].value);
    set_text(item, "remark", statement_remark(&arena, finding->statement));
    arena_clear(&arena);
    set_text(item, "reason", finding->reason);
    set_text(item, "arithmetic", finding->arithmetic);
    set_text(item, "source", finding->statement->source);
    set_text(item, "file", path);
    json_object_set_new(item, "seconds", json_real(finding->seconds));
}

void results_add_answer(json_t *results, const char *answer, const struct finding *finding,
                        const char *path)
{
    results_add_finding(results, finding, path);
    results_annotate(results, "answer", answer);
}

static json_t *latest(const json_t *results)
{
    const json_t *list = json_object_get(results, "results");
    return json_array_get(list, json_array_size(list) - 1);
}

void results_annotate(json_t *results, const char *key, const char *text)
{
    set_text(latest(results), key, text);
}

void results_annotate_lines(json_t *results, const char *key, const char *const *lines,
                            size_t count)
{
    struct arena arena = {0};
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(printable(&arena, lines[i])));
    json_object_set_new(latest(results), key, list);
    arena_clear(&arena);
}

void results_add_link(json_t *results, const struct finding *finding)
{
    json_t *item = add_named(latest(results), "links", finding->statement->name);
    set_text(item, "reading", finding->statement->text);
    set_text(item, "verdict", verdict_name(finding->verdict));
    set_text(item, "note", finding->statement->note);
}

void results_add_assumption(json_t *results, const struct statement *statement, const char *path)
{
    json_t *item = add_named(results, "assumptions", statement->name);
    set_text(item, "statement", statement->body ? statement->text : NULL);
    set_text(item, "note", statement->note);
    set_text(item, "source", statement->source);
    set_text(item, "file", path);
}

void results_add_omitted(json_t *results, const struct statement *statement, const char *path)
{
    set_text(add_named(results, "omitted", statement->name), "file", path);
}

void results_add_definition(json_t *results, const struct definition *definition, const char *path)
{
    struct arena arena = {0};
    json_t *item = add_named(results, "definitions", definition->name);
    set_text(item, "text", definition_text(&arena, definition));
    if (definition_hides(definition))
        set_text(item, "hides", definition->name);
    set_text(item, "file", path);
    arena_clear(&arena);
}

void results_set_failure(json_t *results, const char *key, const struct diagnostic *error)
{
    json_t *failure = add_object(results, key);
    set_text(failure, "file", error->file);
    json_object_set_new(failure, "line", json_integer((json_int_t)error->line));
    set_text(failure, "reason", error->message);
}

void results_print(FILE *out, const json_t *results)
{
    json_dumpf(results, out, JSON_INDENT(2) | JSON_REAL_PRECISION(SECONDS_DIGITS));
    fputc('\n', out);
}
