#include "formats/smt/claims_file.h"

#include "checker/syntax/bounds.h"
#include "checker/syntax/document.h"
#include "checker/syntax/lexer.h"
#include "checker/syntax/names.h"
#include "checker/term/binder.h"

#include <string.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

enum { LONGEST_STEM = 40 };

bool claims_overflow(const struct claims_file *file)
{
    return file->bytes > MAX_SOURCE_BYTES;
}

void claims_print(struct claims_file *file, const char *text)
{
    if (!text || claims_overflow(file))
        return;
    fputs(text, file->out);
    file->bytes += strlen(text);
}

static bool is_taken(const struct claims_file *file, const char *name)
{
    return names_get(&file->names, file, name) || binding_named(name) ||
           token_read(name, false).kind != TOKEN_NAME;
}

void claims_reserve(struct claims_file *file, const char *name)
{
    names_put(&file->names, file, name, name);
}

void claims_start_definition(struct claims_file *file, const char *name)
{
    names_put(&file->names, &file->out, name, name);
    claims_print(file, "let ");
}

bool claims_uses_definition(const struct claims_file *file, const char *text)
{
    for (struct token token = token_read(text, false); token.kind != TOKEN_END;
         token = token_read(token.end, false))
        if (token.kind == TOKEN_NAME &&
            names_get(&file->names, &file->out, token_text(file->arena, token)))
            return true;
    return false;
}

static const char *stem_of(struct arena *arena, const char *symbol)
{
    symbol += strcspn(symbol, NAME_CHARACTERS);
    const char *prefix = strchr(DIGITS, *symbol) ? "v" : ""; /* also when it is empty */
    char *stem = arena_format(arena, "%s%.*s", prefix, LONGEST_STEM, symbol);
    for (char *at = stem; *at; at++)
        if (!strchr(NAME_CHARACTERS, *at))
            *at = '_';
    return stem;
}

const char *claims_fresh_name(struct claims_file *file, const char *symbol)
{
    const char *stem = stem_of(file->arena, symbol);
    const char *name = stem;
    /* Stems with equal hashes share a count, which only makes them skip numbers. */
    size_t count = table_get(&file->names, &file->bytes, hash_text(stem)).number;
    while (is_taken(file, name))
        name = arena_format(file->arena, "%s_%zu", stem, ++count);
    table_put(&file->names, &file->bytes, hash_text(stem), (union table_value){.number = count});
    claims_reserve(file, name);
    return name;
}

static term no_name(const struct scope *scope, const char *name)
{
    (void)scope, (void)name;
    return NULL;
}

term parse_closed_term(struct terms *terms, const char *text)
{
    return parse_term(terms, text, &(struct scope){.find = no_name}, &(struct diagnostic){0});
}
