/* A verdict on a translated statement, as an answer to check-sat. */
#include "checker/exact/domain.h"
#include "checker/exact/expand.h"
#include "checker/exact/normal.h"
#include "checker/syntax/tree.h"
#include "formats/smt/script.h"
#include "formats/smt/translation.h"
#include "search/engine/numbers.h"

#include <string.h>

enum { VALUE_PRECISION = 128, VALUE_DIGITS = 17 };

struct model {
    const struct script *script;
    const struct document *document;
    const struct finding *finding;
    const struct query *query;
    struct arena *arena;
    struct terms *terms;
    struct region *region; /* has the variables that are known only by a bracket */
};

static term read_term(struct model *m, const char *text, size_t length)
{
    return parse_closed_term(m->terms, arena_copy(m->arena, text, length));
}

/* A variable that no assertion has may be anything, and is 0. NULL if the proof shows no value. */
static term value_of_variable(struct model *m, const char *name)
{
    struct terms *terms = m->terms;
    for (size_t i = 0; i < m->finding->witness_count; i++) {
        const char *text = m->finding->witness[i].value;
        if (strcmp(m->finding->witness[i].name, name) != 0)
            continue;
        const char *comma = strchr(text, ',');
        if (*text != '[' || !comma)
            return read_term(m, text, strlen(text));
        term lo = read_term(m, text + 1, (size_t)(comma - text) - 1);
        term hi = read_term(m, comma + 1, strcspn(comma + 1, "]"));
        term x = term_variable(terms, name, false);
        if (lo && hi)
            m->region = region_assume(m->region, term_between(terms, 0, lo, x, hi));
        return lo && hi ? x : NULL;
    }
    for (size_t i = 0; i < m->query->constrained.count; i++)
        if (strcmp(m->query->constrained.items[i]->notation.opening, name) == 0)
            return NULL;
    return variable_find(&m->script->variables, name)->function ? NULL : terms->zero;
}

static term value_of(struct model *m, const struct shown_term *shown)
{
    if (variable_find(&m->script->variables, shown->name))
        return value_of_variable(m, shown->name);
    term arguments = NULL;
    for (size_t i = shown->arguments.count; i-- > 0;) {
        term value = value_of_variable(m, shown->arguments.items[i]->notation.opening);
        if (!value)
            return NULL;
        arguments = term_binary(m->terms, TERM_ARGUMENTS, value, arguments);
    }
    for (size_t i = 0; i < m->document->definition_count; i++) {
        const struct definition *definition = m->document->definitions[i];
        if (strcmp(definition->name, shown->name) == 0)
            return expand_definitions(m->terms, definition_at(m->terms, definition, arguments));
    }
    return NULL;
}

static const char *digits_of(struct arena *arena, mpz_srcptr n)
{
    const char *text = mpz_get_str(ARENA_NEW(arena, char, mpz_sizeinbase(n, 10) + 2), 10, n);
    return text + (*text == '-');
}

static const char *number_text(struct arena *arena, term number, enum smt_sort sort)
{
    if (sort == SMT_BOOL)
        return literal_sign(number) ? "true" : "false";
    const char *text = digits_of(arena, mpq_numref(number->number));
    if (!number->integer)
        text = arena_format(arena, "(/ %s %s)", text, digits_of(arena, mpq_denref(number->number)));
    else if (sort == SMT_REAL)
        text = arena_format(arena, "%s.0", text);
    return literal_sign(number) < 0 ? arena_format(arena, "(- %s)", text) : text;
}

/* A rational exactly, and any other value by bounds, as dReal writes them; or NULL. */
static const char *value_text(struct model *m, const struct shown_term *shown)
{
    struct terms *terms = m->terms;
    term value = value_of(m, shown);
    if (!value || !region_shows(m->region, domain_of(terms, value), VALUE_PRECISION))
        return NULL;
    term lo = normal_term(region_algebra(m->region), value);
    term hi = lo;
    if (lo->kind != TERM_NUMBER) {
        mpfi_t range;
        mpfi_init2(range, VALUE_PRECISION);
        region_enclose(m->region, value, VALUE_PRECISION, range);
        lo = round_to_digits(terms, &range->left, VALUE_DIGITS, MPFR_RNDD);
        hi = round_to_digits(terms, &range->right, VALUE_DIGITS, MPFR_RNDU);
        mpfi_clear(range);
    }
    if (!lo || !hi || terms->exhausted || (lo != hi && shown->sort != SMT_REAL))
        return NULL;
    const char *low = number_text(m->arena, lo, shown->sort);
    return lo == hi ? low
                    : arena_format(m->arena, "(interval (closed %s) (closed %s))", low,
                                   number_text(m->arena, hi, shown->sort));
}

static void add_line(struct arena *arena, struct response *response, const char *line)
{
    ARENA_PUSH(arena, response->lines, response->count, line);
}

static void respond_with_values(struct model *m, struct request request, struct response *response)
{
    struct arena *arena = m->arena;
    bool of_objective = request.kind == REQUEST_OBJECTIVES;
    const struct shown_term *shown = of_objective ? m->query->objective : request.terms;
    size_t count = of_objective ? shown != NULL : request.count;
    size_t start = response->count;
    add_line(arena, response, of_objective ? "(objectives" : "(");
    for (size_t i = 0; i < count; i++) {
        const char *value = value_text(m, &shown[i]);
        if (!value) {
            response->lines[start] =
                arena_format(arena, "(error \"the model does not settle term %zu\")", i + 1);
            response->count = start + 1;
            return;
        }
        add_line(arena, response,
                 request.kind == REQUEST_MODEL
                     ? arena_format(arena, "  (define-fun %s () %s %s)", shown[i].text,
                                    sort_name(shown[i].sort), value)
                     : arena_format(arena, "  (%s %s)", shown[i].text, value));
    }
    add_line(arena, response, ")");
}

static struct response respond(struct model *m, struct requests requests)
{
    struct response response = {0};
    for (size_t i = 0; i < requests.count; i++) {
        struct request request = requests.items[i];
        if (request.kind == REQUEST_TEXT)
            add_line(m->arena, &response, request.text);
        else if (m->finding->verdict == VERDICT_REFUTED)
            respond_with_values(m, request, &response);
        else if (request.kind != REQUEST_MODEL)
            add_line(m->arena, &response, "(error \"there is no model\")");
    }
    return response;
}

static void restore_symbols(const struct script *script, struct finding *finding)
{
    for (size_t i = 0; i < finding->witness_count; i++) {
        struct binding *binding = &finding->witness[i];
        const struct variable *variable = variable_find(&script->variables, binding->name);
        if (!variable)
            continue;
        binding->name = variable->symbol;
        if (variable->sort == SMT_BOOL && strcmp(binding->value, "0") == 0)
            binding->value = "false";
        else if (variable->sort == SMT_BOOL && strcmp(binding->value, "1") == 0)
            binding->value = "true";
    }
}

static const char *answer_word(const struct script *script, struct finding *finding)
{
    restore_symbols(script, finding);
    if (finding->verdict == VERDICT_PROVED) {
        finding->witness_count = 0; /* any belongs to an inner quantifier, and is no model */
        return "unsat";
    }
    if (finding->verdict == VERDICT_REFUTED)
        return "sat";
    if (finding->verdict == VERDICT_UNDEFINED)
        *finding = (struct finding){
            finding->statement, VERDICT_UNDECIDED, .seconds = finding->seconds,
            .reason = "the answer may depend on a value that SMT-LIB leaves open, such as 1/0"};
    return "unknown";
}

struct script_answer script_answer(const struct script *script, const struct document *document,
                                   struct finding *finding, struct arena *arena)
{
    struct terms terms;
    terms_init(&terms, &document->terms);
    const struct query *query = &script->queries[finding->statement - document->statements];
    struct model m = {
        script, document, finding, query, arena, &terms, region_create(&terms, &terms.arena)};
    struct script_answer answer = {.before = respond(&m, query->before), respond(&m, query->after)};
    terms_clear(&terms);
    answer.word = answer_word(script, finding);
    return answer;
}
