#include "formats/smt/sexpr.h"

#include <string.h>

/* Solvers write a nested `let` for each shared term, so this is far above the depth of a claim. */
enum { MAX_DEPTH = 100000 };

struct reader {
    const struct source *source;
    const char *at;
    struct arena *arena;
    struct diagnostic *error;
};

static bool read_any(struct reader *reader, struct sexpr *sexpr, size_t depth);

const char *sexpr_skip_blanks(const char *at)
{
    for (at += strspn(at, SEXPR_BLANKS); *at == ';'; at += strspn(at, SEXPR_BLANKS))
        at += strcspn(at, "\r\n");
    return at;
}

static bool refuse(const struct reader *reader, const char *at, const char *message)
{
    diagnose(reader->error, "%s", message);
    return source_blame(reader->source, at, NULL, reader->error);
}

static bool read_items(struct reader *reader, struct sexpr *sexpr, char closing, size_t depth)
{
    if (depth == MAX_DEPTH)
        return refuse(reader, sexpr->start, "brackets are nested too deeply");
    for (reader->at++;;) {
        reader->at = sexpr_skip_blanks(reader->at);
        if (*reader->at == ',' && closing == ']' && sexpr->count == 1)
            reader->at = sexpr_skip_blanks(reader->at + 1);
        if (!*reader->at)
            return refuse(reader, sexpr->start, "this bracket is never closed");
        if (*reader->at == closing) {
            reader->at++;
            return true;
        }
        struct sexpr *item = ARENA_NEW(reader->arena, struct sexpr, 1);
        if (!read_any(reader, item, depth + 1))
            return false;
        ARENA_PUSH(reader->arena, sexpr->items, sexpr->count, item);
    }
}

static bool read_quoted(struct reader *reader, struct sexpr *sexpr)
{
    char quote = *sexpr->start;
    const char *first = sexpr->start + 1;
    const char *end = strchr(first, quote);
    while (end && quote == '"' && end[1] == '"')
        end = strchr(end + 2, quote);
    if (!end)
        return refuse(reader, sexpr->start, "this quote is never closed");
    sexpr->kind = quote == '"' ? SEXPR_STRING : SEXPR_QUOTED;
    sexpr->text = arena_copy(reader->arena, first, (size_t)(end - first));
    reader->at = end + 1;
    return true;
}

static bool read_start(struct reader *reader, struct sexpr *sexpr, size_t depth)
{
    *sexpr = (struct sexpr){.start = reader->at, .text = ""};
    char first = *reader->at;
    if (first == '(' || first == '[') {
        sexpr->kind = first == '(' ? SEXPR_LIST : SEXPR_INTERVAL;
        return read_items(reader, sexpr, first == '(' ? ')' : ']', depth);
    }
    if (first == '"' || first == '|')
        return read_quoted(reader, sexpr);
    size_t length = strcspn(reader->at, SEXPR_BLANKS "()[],;\"|");
    if (!length)
        return refuse(reader, reader->at, arena_format(reader->arena, "unexpected `%c`", first));
    sexpr->text = arena_copy(reader->arena, reader->at, length);
    reader->at += length;
    return true;
}

static bool read_any(struct reader *reader, struct sexpr *sexpr, size_t depth)
{
    bool read = read_start(reader, sexpr, depth);
    sexpr->end = reader->at;
    return read;
}

const struct sexpr *sexpr_read(const struct source *source, const char **at, struct arena *arena,
                               struct diagnostic *error)
{
    struct reader reader = {source, *at, arena, error};
    struct sexpr *sexpr = ARENA_NEW(arena, struct sexpr, 1);
    bool read = read_any(&reader, sexpr, 0);
    *at = reader.at;
    return read ? sexpr : NULL;
}

const char *sexpr_text(struct arena *arena, const struct sexpr *sexpr)
{
    char *text = ARENA_NEW(arena, char, (size_t)(sexpr->end - sexpr->start) + 1);
    char *out = text;
    char quote = 0;
    for (const char *at = sexpr->start; at < sexpr->end; at++) {
        const char *next = quote ? at : sexpr_skip_blanks(at);
        if (next > at && out[-1] != '(' && *next != ')')
            *out++ = ' ';
        at = next;
        *out++ = *at;
        if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '|' || *at == '"'))
            quote = *at;
    }
    return text;
}

bool sexpr_is_word(const struct sexpr *sexpr, const char *word)
{
    return sexpr->kind == SEXPR_WORD && strcmp(sexpr->text, word) == 0;
}

bool sexpr_is_symbol(const struct sexpr *sexpr)
{
    return sexpr->kind == SEXPR_QUOTED ||
           (sexpr->kind == SEXPR_WORD && !strchr("0123456789:#", *sexpr->text));
}
