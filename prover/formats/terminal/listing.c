#include "formats/terminal/listing.h"

#include "checker/verification/description.h"
#include "formats/json/json.h"
#include "formats/smt/script.h"

void listing_init(struct listing *listing, FILE *out, enum terminal_layout layout, bool json)
{
    *listing = (struct listing){.terminal = {.out = out, .layout = layout},
                                .json = json ? results_create() : NULL,
                                .shown.arena = &listing->arena};
}

void listing_clear(struct listing *listing)
{
    json_decref(listing->json);
    arena_clear(&listing->arena);
}

void listing_document(struct listing *listing, const struct document *document, const char *path)
{
    listing->path = path;
    if (!listing->json)
        terminal_document(&listing->terminal, document, path);
}

static void list_definitions(struct listing *listing, const struct statement *statement)
{
    struct definitions used = {0};
    definitions_gather(&listing->arena, &used, &listing->shown, statement->tree);
    for (size_t i = 0; i < used.count; i++) {
        if (listing->json)
            results_add_definition(listing->json, used.items[i], listing->path);
        else
            terminal_definition(&listing->terminal, used.items[i]);
    }
}

void listing_finding(struct listing *listing, const struct finding *finding)
{
    listing->tally.statements[standing_of(finding->statement, finding->verdict)]++;
    if (listing->json)
        results_add_finding(listing->json, finding, listing->path);
    else
        terminal_finding(&listing->terminal, finding);
    if (listing->terminal.layout == LAYOUT_STATEMENTS)
        list_definitions(listing, finding->statement);
}

void listing_pass_over(struct listing *listing, const struct statement *statement)
{
    if (statement->kind != STATEMENT_ASSUME) {
        listing->tally.statements[STANDING_OMITTED]++;
        if (listing->json)
            results_add_omitted(listing->json, statement, listing->path);
        return;
    }
    listing->tally.assumptions++;
    if (listing->json)
        results_add_assumption(listing->json, statement, listing->path);
    else
        terminal_assumption(&listing->terminal, statement);
    if (listing->terminal.layout == LAYOUT_STATEMENTS)
        list_definitions(listing, statement);
}

void listing_script(struct listing *listing, const char *path, bool with_heading)
{
    listing->path = path;
    if (!listing->json && with_heading)
        terminal_say(listing->terminal.out, "; %s", path);
}

static void list_response(struct listing *listing, const char *key, struct response response)
{
    for (size_t i = 0; !listing->json && i < response.count; i++)
        terminal_say(listing->terminal.out, "%s", response.lines[i]);
    if (listing->json && response.count)
        results_annotate_lines(listing->json, key, response.lines, response.count);
}

void listing_answer(struct listing *listing, const struct script_answer *answer,
                    const struct finding *finding)
{
    listing->tally.statements[standing_of(finding->statement, finding->verdict)]++;
    if (listing->json)
        results_add_answer(listing->json, answer->word, finding, listing->path);
    list_response(listing, "preamble", answer->before);
    if (!listing->json)
        terminal_answer(&listing->terminal, answer->word, finding);
    list_response(listing, "responses", answer->after);
}

void listing_finish(struct listing *listing)
{
    if (listing->json)
        results_print(listing->terminal.out, listing->json);
    else
        terminal_summary(&listing->terminal, &listing->tally);
}

void listing_reject(struct listing *listing, const struct diagnostic *error, bool stopped)
{
    terminal_error(error);
    terminal_say(stderr, stopped ? "The check did not finish, so nothing is established."
                                 : "The certificate is rejected, and establishes nothing.");
    if (listing->json) {
        results_set_failure(listing->json, stopped ? "stopped" : "rejected", error);
        results_print(listing->terminal.out, listing->json);
    }
}
