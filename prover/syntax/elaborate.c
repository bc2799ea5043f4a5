#include "syntax/elaborate.h"

#include "syntax/bounds.h"
#include "syntax/hints.h"
#include "syntax/names.h"
#include "syntax/prelude.h"
#include "term/build.h"
#include "term/fold.h"
#include "term/substitute.h"

#include <stdlib.h>
#include <string.h>

/* A name in scope, as a de Bruijn index: its distance from the head of the list. */
struct local {
    const struct local *outer;
    const char *name; /* "" if no text can refer to it */
    uint32_t level;   /* how many are outside it */
    bool integer;
    const struct local *unit; /* of a parameter: see bind_parameters */
};

/* One range of a binding. For a table it counts the rows, and `columns` are functions of it. */
struct range {
    const char *name;
    unsigned flags;
    term low, high;
    term *columns;
    size_t column_count;
};

struct ranges {
    struct range *items;
    size_t count;
    const struct local *outside;
};

static struct arena *arena_of(const struct elaborator *el)
{
    return el->library->names.arena;
}

term elaborate_fail(struct elaborator *el, const struct node *node, const char *hint,
                    const char *format, ...)
{
    if (!el->failed) {
        va_list arguments;
        va_start(arguments, format);
        diagnose(el->error, "%s", arena_vformat(arena_of(el), format, arguments));
        va_end(arguments);
        source_blame(el->source, node->start, hint, el->error);
        el->failed = true;
    }
    return el->terms->one;
}

static term number(struct elaborator *el, struct node *node)
{
    return elaborate(el, node, SORT_NUMBER);
}

static term proposition(struct elaborator *el, struct node *node)
{
    return elaborate(el, node, SORT_PROPOSITION);
}

/* Literals */

/* Also gives the power of ten that the last digit counts. */
static term literal(struct elaborator *el, const struct node *node, long *scale)
{
    size_t length = strcspn(node->text, "eE");
    long exponent = node->text[length] ? strtol(node->text + length + 1, NULL, 10) : 0;
    if (length <= MAX_LITERAL_DIGITS && exponent <= MAX_LITERAL_DIGITS &&
        exponent >= -MAX_LITERAL_DIGITS) {
        char *digits = arena_copy(arena_of(el), node->text, length);
        char *point = strchr(digits, '.');
        *scale = exponent - (point ? (long)strlen(point + 1) : 0);
        if (point)
            memmove(point, point + 1, strlen(point));
        mpq_ptr q = el->terms->scratch;
        mpz_set_str(mpq_numref(q), digits + (*digits == '+'), 10);
        mpz_ui_pow_ui(mpq_denref(q), 10, (unsigned long)labs(*scale));
        if (*scale > 0) {
            mpz_mul(mpq_numref(q), mpq_numref(q), mpq_denref(q));
            mpz_set_ui(mpq_denref(q), 1);
        } else if (*scale < 0) {
            mpq_canonicalize(q);
        }
        if (rational_bits(q) <= TERM_MAX_NUMBER_BITS)
            return term_number(el->terms, q);
    }
    return elaborate_fail(el, node, "write a large power of ten as 10^n",
                          "the number needs more than %d bits", TERM_MAX_NUMBER_BITS);
}

/* x ~= 0.60, or x ~= 0.60... */
static term printed_digits(struct elaborator *el, term x, const struct node *node)
{
    struct terms *terms = el->terms;
    bool truncated = node->kind == NODE_TRUNCATED;
    const struct node *digits = truncated ? node->child[0] : node;
    bool negative = digits->kind == NODE_MINUS;
    digits = negative || digits->kind == NODE_PLUS ? digits->child[0] : digits;
    long scale = 0;
    term size = digits->kind == NODE_NUMBER
                    ? literal(el, digits, &scale)
                    : elaborate_fail(el, node, "write digits, as in 1.5e-3, or a margin, a ± b",
                                     "`~=` needs a literal number on its right");
    term unit = POW(NUMBER(10), NUMBER(scale));
    term low = truncated ? size : SUB(size, DIV(unit, NUMBER(2)));
    term high = ADD(low, unit);
    if (negative)
        return term_between(terms, truncated ? RANGE_OPEN_LOW : 0, NEG(high), x, NEG(low));
    return term_between(terms, truncated ? RANGE_OPEN_HIGH : 0, low, x, high);
}

/* Variables and parameters */

static struct local *push_local(struct elaborator *el, const char *name, bool integer)
{
    struct local *local = ARENA_NEW(arena_of(el), struct local, 1);
    *local =
        (struct local){el->locals, name, el->locals ? el->locals->level + 1 : 0, integer, NULL};
    el->locals = local;
    return local;
}

static const struct local *find_local(const struct elaborator *el, const char *name,
                                      const struct local *outside)
{
    for (const struct local *local = el->locals; local != outside; local = local->outer)
        if (strcmp(local->name, name) == 0)
            return local;
    return NULL;
}

static bool is_constant(const char *name)
{
    return strcmp(name, "e") == 0 || strcmp(name, "pi") == 0;
}

static void refuse_constant(struct elaborator *el, const struct node *name)
{
    if (is_constant(name->text))
        elaborate_fail(el, name, "choose another name", "`%s` is a constant", name->text);
}

/* The name must differ from the others that were bound since `outside`. */
static struct local *bind(struct elaborator *el, const struct node *name, bool integer,
                          const struct local *outside)
{
    refuse_constant(el, name);
    if (!el->failed && find_local(el, name->text, outside))
        elaborate_fail(el, name, NULL, "`%s` is bound twice", name->text);
    struct local *local = push_local(el, name->text, integer);
    if (local->level >= MAX_VARIABLES)
        elaborate_fail(el, name, NULL, "more than %d variables are in scope", MAX_VARIABLES);
    return local;
}

static term index_of(const struct elaborator *el, const struct local *local)
{
    return term_bound(el->terms, el->locals->level - local->level, local->integer);
}

/* An argument may lack a value, which a bare index never does: 0*x would fold to 0 too early. So a
 * parameter is written x/u, with one more index u that `apply` sets to 1. */
static void bind_parameters(struct elaborator *el, struct node *const *names, size_t count,
                            const struct local *outside)
{
    const struct local *unit = push_local(el, "", false);
    for (size_t i = 0; i < count; i++)
        bind(el, names[i], false, outside)->unit = unit;
}

/* Puts arguments for the innermost `count` parameters. */
static term apply(struct elaborator *el, term body, const term *arguments, size_t count)
{
    term *values = ARENA_NEW(arena_of(el), term, count + 1);
    for (size_t i = 0; i < count; i++)
        values[count - 1 - i] = arguments[i];
    values[count] = el->terms->one;
    return term_instantiate(el->terms, body, values, (uint32_t)count + 1);
}

/* Carries t, made when `scope` was the innermost local, under the locals bound since. */
static term lift(struct elaborator *el, term t, const struct local *scope)
{
    if (!t->loose || scope == el->locals || el->failed)
        return t;
    term *values = reallocate(NULL, t->loose, sizeof(term));
    for (uint32_t i = 0; i < t->loose; i++, scope = scope->outer)
        values[i] = index_of(el, scope);
    t = term_instantiate(el->terms, t, values, t->loose);
    free((void *)values);
    return t;
}

/* Ranges and tables */

/* Only the ends of an integral are `reversible`. */
static struct range range_ends(struct elaborator *el, const struct node *node, bool reversible)
{
    struct terms *terms = el->terms;
    if (node->kind == NODE_MARGIN) {
        term centre = number(el, node->child[0]);
        term radius = number(el, node->child[1]);
        return (struct range){.low = SUB(centre, radius), .high = ADD(centre, radius)};
    }
    term low = elaborate(el, node->child[0], SORT_NUMBER | SORT_INFINITE);
    term high = elaborate(el, node->child[1], SORT_NUMBER | SORT_INFINITE);
    bool reversed = low->kind == TERM_INFINITY || (term_is_infinite(high) && high->arity);
    if (reversed && (!reversible || low == high))
        elaborate_fail(el, node, NULL, "a range cannot start at oo or end at -oo");
    unsigned flags = node->kind == NODE_INTEGERS ? RANGE_INTEGER : node->flags;
    return (struct range){.flags = flags, .low = low, .high = high};
}

static void add_table(struct elaborator *el, const struct node *at, const struct table_rows *table)
{
    for (size_t i = 0; i < el->tables.count; i++)
        if (el->tables.items[i] == table)
            return;
    if (el->tables.count < MAX_TABLES)
        ARENA_PUSH(arena_of(el), el->tables.items, el->tables.count, table);
    else
        elaborate_fail(el, at, NULL, "the statement has more than %d tables", MAX_TABLES);
}

/* Keeps the rows' text, and names the variable that counts them. */
static const char *record_table(struct elaborator *el, const struct node *table,
                                struct node *const *names, size_t width)
{
    struct arena *arena = arena_of(el);
    struct table_rows *rows = ARENA_NEW(arena, struct table_rows, 1);
    *rows =
        (struct table_rows){"row", "", ARENA_NEW(arena, const char *, table->count), table->count};
    for (size_t i = 0; i < width && i < MAX_VARIABLES; i++) {
        rows->variable = arena_format(arena, "%s_%s", rows->variable, names[i]->text);
        rows->columns = arena_format(arena, "%s%s%s", rows->columns, i ? ", " : "", names[i]->text);
    }
    if (table->child[0]->kind == NODE_TUPLE)
        rows->columns = arena_format(arena, "(%s)", rows->columns);
    for (size_t i = 0; i < el->tables.count; i++)
        if (strcmp(el->tables.items[i]->variable, rows->variable) == 0)
            rows->variable = arena_format(arena, "%s'", rows->variable);
    for (size_t i = 0; i < table->count; i++)
        rows->rows[i] = source_one_line(arena, table->child[i]->start, table->child[i]->end);
    add_table(el, table, rows);
    return rows->variable;
}

/* The cells, row by row. */
static term *table_cells(struct elaborator *el, const struct node *table, size_t width)
{
    term *cells = NULL;
    size_t count = 0;
    for (size_t i = 0; i < table->count && !el->failed; i++) {
        struct node *row = table->child[i];
        bool tuple = row->kind == NODE_TUPLE;
        if (tuple && row->count != width)
            elaborate_fail(el, row, NULL, "the row has %zu values for %zu names", row->count,
                           width);
        for (size_t j = 0; j < width && !el->failed; j++)
            ARENA_PUSH(arena_of(el), cells, count, number(el, tuple ? row->child[j] : row));
    }
    return cells;
}

/* The cell of a column in the row that the innermost local counts, if that is in first+1..last. */
static term choose_cell(struct elaborator *el, const term *column, size_t width, size_t first,
                        size_t last, const struct local *scope)
{
    struct terms *terms = el->terms;
    size_t middle = (first + last) / 2;
    if (middle == first)
        return lift(el, column[first * width], scope);
    term early = choose_cell(el, column, width, first, middle, scope);
    term late = choose_cell(el, column, width, middle, last, scope);
    return IF(AT_MOST(index_of(el, el->locals), NUMBER((long)middle)), early, late);
}

static void bind_table(struct elaborator *el, const struct node *names, const struct node *table,
                       struct ranges *ranges)
{
    const struct local *scope = el->locals;
    size_t width = names->kind == NODE_TUPLE ? names->count : 1;
    const term *cells = table_cells(el, table, width);
    for (size_t i = 0; i < names->count && !el->failed; i += width) {
        struct range range = {.name = record_table(el, table, names->child + i, width),
                              .flags = RANGE_INTEGER,
                              .low = el->terms->one,
                              .high = term_integer(el->terms, (long)table->count),
                              .columns = ARENA_NEW(arena_of(el), term, width),
                              .column_count = width};
        push_local(el, "", true);
        for (size_t j = 0; j < width; j++)
            range.columns[j] = choose_cell(el, cells + j, width, 0, table->count, scope);
        bind_parameters(el, names->child + i, width, ranges->outside);
        ARENA_PUSH(arena_of(el), ranges->items, ranges->count, range);
    }
}

static void bind_range(struct elaborator *el, const struct node *binding, const struct node *names,
                       const struct node *domain, struct ranges *ranges)
{
    const struct local *scope = el->locals;
    bool volume = !binding->child[2];
    struct range ends = range_ends(el, domain, binding->head == TERM_INTEGRAL && !volume);
    /* A volume becomes an integral, but with reversed ends it is empty, not negative. */
    if (volume && !term_is_infinite(ends.low) && !term_is_infinite(ends.high))
        ends.high = term_binary(el->terms, TERM_MAX, ends.low, ends.high);
    for (size_t i = 0; i < names->count && !el->failed; i++) {
        const char *name = names->child[i]->text;
        struct range range = {.name = arena_copy(arena_of(el), name, strcspn(name, "$")),
                              .flags = ends.flags,
                              .low = lift(el, ends.low, scope),
                              .high = lift(el, ends.high, scope)};
        bind(el, names->child[i], ends.flags & RANGE_INTEGER, ranges->outside);
        ARENA_PUSH(arena_of(el), ranges->items, ranges->count, range);
    }
}

static term binding(struct elaborator *el, const struct node *node)
{
    struct terms *terms = el->terms;
    struct ranges ranges = {.outside = el->locals};
    for (size_t i = 0; i < node->child[0]->count; i++) {
        const struct node *names = node->child[0]->child[i]->child[0];
        const struct node *domain = node->child[0]->child[i]->child[1];
        bool discrete = domain->kind == NODE_INTEGERS || domain->kind == NODE_TABLE;
        if (discrete && node->head == TERM_INTEGRAL)
            elaborate_fail(el, domain, "write [a, b]", "`%s` needs a real range", node->text);
        if (!discrete && (node->head == TERM_SUM || node->head == TERM_PRODUCT))
            elaborate_fail(el, domain, "write a..b", "`%s` needs an integer range", node->text);
        if (domain->kind == NODE_TABLE)
            bind_table(el, names, domain, &ranges);
        else
            bind_range(el, node, names, domain, &ranges);
    }
    term condition = node->child[1] ? proposition(el, node->child[1]) : terms->truth;
    unsigned sort = node->head >= TERM_FORALL ? SORT_PROPOSITION : SORT_NUMBER;
    term body = node->child[2] ? elaborate(el, node->child[2], sort) : terms->one;
    term rest = WHERE(condition, body);
    for (size_t i = ranges.count; i-- && !el->failed && !terms->exhausted;) {
        const struct range *range = &ranges.items[i];
        if (range->columns)
            rest = apply(el, rest, range->columns, range->column_count);
        rest = term_range(terms, range->name, range->flags, range->low, range->high, rest);
    }
    el->locals = ranges.outside;
    return term_unary(terms, node->head, rest);
}

/* Names */

static bool has_arity(struct elaborator *el, const struct node *node, size_t arity, bool or_more)
{
    if (node->count == arity || (or_more && node->count > arity))
        return true;
    const char *hint = hint_for_arguments(arena_of(el), node, arity);
    if (!arity)
        elaborate_fail(el, node, hint, "`%s` is not a function here", node->text);
    else
        elaborate_fail(el, node, hint, "`%s` takes %zu%s argument%s, not %zu", node->text, arity,
                       or_more ? " or more" : "", arity == 1 ? "" : "s", node->count);
    return false;
}

static bool is_literal_below(term t, long limit, long *value)
{
    return term_to_long(t, value) && *value >= 0 && *value < limit;
}

static bool has_valid_literals(enum term_kind kind, term a, term b)
{
    long n = 0;
    long i = 0;
    if (kind == TERM_GAUSS_NODE || kind == TERM_GAUSS_WEIGHT)
        return is_literal_below(a, MAX_GAUSS_POINTS + 1, &n) && is_literal_below(b, n, &i);
    return kind != TERM_POLYGAMMA || is_literal_below(a, MAX_POLYGAMMA_ORDER + 1, &n);
}

static term use_primitive(struct elaborator *el, const struct node *node, struct primitive used)
{
    struct terms *terms = el->terms;
    if (!has_arity(el, node, used.arity, used.kind == TERM_MIN || used.kind == TERM_MAX))
        return terms->one;
    if (used.kind == TERM_IF)
        return IF(proposition(el, node->child[0]), terms->one, terms->zero);
    term result = node->count ? number(el, node->child[0]) : NULL;
    if (node->count < 2)
        return term_unary(terms, used.kind, result);
    for (size_t i = 1; i < node->count; i++) {
        term next = number(el, node->child[i]);
        if (!has_valid_literals(used.kind, result, next))
            return elaborate_fail(el, node, NULL, "`%s` needs literals in its range", node->text);
        result = term_binary(terms, used.kind, result, next);
    }
    return result;
}

static term use_definition(struct elaborator *el, struct node *node, const struct definition *used)
{
    node->definition = used;
    if (!has_arity(el, node, used->parameters->count, false))
        return el->terms->one;
    for (size_t i = 0; i < used->tables.count; i++)
        add_table(el, node, used->tables.items[i]);
    term *arguments = ARENA_NEW(arena_of(el), term, node->count);
    for (size_t i = 0; i < node->count; i++)
        arguments[i] = number(el, node->child[i]);
    if (!node->count || el->failed)
        return used->body;
    size_t before = el->terms->count;
    term result = apply(el, used->body, arguments, node->count);
    el->expansion += el->terms->count - before;
    if (el->expansion > MAX_EXPANSION)
        elaborate_fail(el, node, NULL, "the definitions expand to more than %d terms",
                       MAX_EXPANSION);
    return result;
}

/* Elaborates an entry of the prelude when it is first used. It sees no file's definitions. */
static const struct definition *find_shipped(struct elaborator *el, const char *name)
{
    struct table *names = &el->library->names;
    const struct definition *known = names_get(names, &el->library->definitions, name);
    struct source source = {"prelude", known ? NULL : prelude_text(names->arena, name)};
    if (!source.text)
        return known;
    struct parser parser = parser_start(&source, names->arena, true, el->error);
    struct clause clause = parse_clause(&parser);
    struct elaborator inner = {
        .terms = el->terms, .library = el->library, .source = &source, .error = el->error};
    struct definition *definition = elaborate_definition(&inner, &clause);
    definition->shipped = true;
    /* Only an exhausted store fails here, and that is reported at the place of use. */
    names_put(names, &el->library->definitions, definition->name, definition);
    return definition;
}

static term unknown_name(struct elaborator *el, const struct node *node)
{
    struct nearest nearest = nearest_start(node->text);
    for (const struct local *local = el->locals; local; local = local->outer)
        nearest_offer(&nearest, local->name);
    for (size_t i = 0; i < el->library->definition_count; i++)
        if (el->sees[el->library->definitions[i]->file])
            nearest_offer(&nearest, el->library->definitions[i]->name);
    return elaborate_fail(el, node, hint_for_name(arena_of(el), node, &nearest),
                          "unknown name `%s`", node->text);
}

static term use_shipped(struct elaborator *el, struct node *node)
{
    struct table *names = &el->library->names;
    if (el->sees && !names_get(names, el->sees, node->text))
        names_put(names, el->sees, node->text, node);
    struct primitive primitive = primitive_named(node->text);
    if (primitive.kind != TERM_KINDS)
        return use_primitive(el, node, primitive);
    const struct definition *definition = find_shipped(el, node->text);
    return definition ? use_definition(el, node, definition) : unknown_name(el, node);
}

/* A variable, a constant, or a name in a proof; NULL for any other name. */
static term find_value(struct elaborator *el, const char *name)
{
    struct terms *terms = el->terms;
    const struct local *local = find_local(el, name, NULL);
    if (local)
        return local->unit ? DIV(index_of(el, local), index_of(el, local->unit))
                           : index_of(el, local);
    if (is_constant(name))
        return *name == 'e' ? APPLY(EXP, terms->one) : PI;
    bool truth_value = *name == '$' && primitive_named(name).kind != TERM_KINDS;
    return el->scope && !truth_value ? el->scope->find(el->scope, name) : NULL;
}

static term use_name(struct elaborator *el, struct node *node)
{
    /* In a claims file a variable hides a function, or gamma(1 - x) might be misread. */
    term value = !node->count || el->sees ? find_value(el, node->text) : NULL;
    if (value)
        return has_arity(el, node, 0, false) ? value : el->terms->one;
    if (el->defining && strcmp(el->defining, node->text) == 0)
        return elaborate_fail(el, node, NULL, "the definition of `%s` uses itself", node->text);
    const struct definition *own =
        el->sees ? names_get(&el->library->names, el->library, node->text) : NULL;
    return own && el->sees[own->file] ? use_definition(el, node, own) : use_shipped(el, node);
}

struct definition *elaborate_definition(struct elaborator *el, const struct clause *clause)
{
    struct library *library = el->library;
    const char *name = clause->name->text;
    refuse_constant(el, clause->name);
    if (el->sees && names_get(&library->names, el->sees, name))
        elaborate_fail(el, clause->name, "move the definition above its first use",
                       "`%s` is defined after this file used the one that ships with the tool",
                       name);
    el->defining = name;
    bind_parameters(el, clause->parameters->child, clause->parameters->count, NULL);
    term body = elaborate(el, clause->body, SORT_NUMBER | SORT_PROPOSITION);
    struct definition *definition = ARENA_NEW(arena_of(el), struct definition, 1);
    *definition = (struct definition){.name = name,
                                      .parameters = clause->parameters,
                                      .tree = clause->body,
                                      .body = body,
                                      .tables = el->tables};
    return definition;
}

/* Operators */

static term series(struct elaborator *el, const struct node *node, unsigned sort)
{
    static const enum term_kind kinds[TOKEN_KINDS] = {
        [TOKEN_PLUS] = TERM_ADD,  [TOKEN_MINUS] = TERM_SUB, [TOKEN_TIMES] = TERM_MUL,
        [TOKEN_SLASH] = TERM_DIV, [TOKEN_AND] = TERM_AND,   [TOKEN_OR] = TERM_OR};
    term result = elaborate(el, node->child[0], sort);
    for (size_t i = 1; i < node->count; i++) {
        term next = elaborate(el, node->child[i], sort);
        result = term_binary(el->terms, kinds[node->child[i]->joint], result, next);
    }
    return result;
}

static term membership(struct elaborator *el, term x, const struct node *node)
{
    struct terms *terms = el->terms;
    if (node->kind == NODE_INTEGERS)
        elaborate_fail(el, node, "write x in [a, b] and x = floor(x)",
                       "only a binder can range over a..b");
    struct range range = range_ends(el, node, false);
    if (term_is_infinite(range.low) && term_is_infinite(range.high))
        return EQUAL(x, x); /* x still needs a value */
    return term_between(terms, range.flags, range.low, x, range.high);
}

static term chain(struct elaborator *el, const struct node *node)
{
    static const enum term_kind kinds[TOKEN_KINDS] = {
        [TOKEN_LESS] = TERM_LESS,        [TOKEN_AT_MOST] = TERM_AT_MOST,
        [TOKEN_EQUAL] = TERM_EQUAL,      [TOKEN_GREATER] = TERM_LESS,
        [TOKEN_AT_LEAST] = TERM_AT_MOST, [TOKEN_UNEQUAL] = TERM_UNEQUAL};
    struct terms *terms = el->terms;
    term result = terms->truth;
    term left = number(el, node->child[0]);
    for (size_t i = 1; i < node->count; i++) {
        struct node *next = node->child[i];
        term link = NULL;
        if (next->joint == TOKEN_IN || next->kind == NODE_MARGIN) {
            link = membership(el, left, next);
        } else if (next->joint == TOKEN_ABOUT) {
            link = printed_digits(el, left, next);
        } else {
            term right = number(el, next);
            bool swap = next->joint == TOKEN_GREATER || next->joint == TOKEN_AT_LEAST;
            link = term_binary(terms, kinds[next->joint], swap ? right : left, swap ? left : right);
            left = right;
        }
        result = AND(result, link);
    }
    return result;
}

/* Operands are named first, so that the first error in the text is the one reported. */
static term meaning(struct elaborator *el, struct node *node)
{
    struct terms *terms = el->terms;
    term first = NULL;
    switch (node->kind) {
    case NODE_NUMBER:
        return literal(el, node, &(long){0});
    case NODE_INFINITY:
        return ENDLESS;
    case NODE_NAME:
        return use_name(el, node);
    case NODE_PLUS:
    case NODE_MINUS:
        first = elaborate(el, node->child[0], SORT_NUMBER | SORT_INFINITE);
        return node->kind == NODE_MINUS ? NEG(first) : first;
    case NODE_NOT:
        return NOT(proposition(el, node->child[0]));
    case NODE_POWER:
        first = number(el, node->child[0]);
        return POW(first, number(el, node->child[1]));
    case NODE_IF:
        first = proposition(el, node->child[0]);
        term then = number(el, node->child[1]);
        return IF(first, then, number(el, node->child[2]));
    case NODE_IMPLIES:
        first = proposition(el, node->child[0]);
        return OR(NOT(first), proposition(el, node->child[1]));
    case NODE_ARITHMETIC:
        return series(el, node, SORT_NUMBER);
    case NODE_LOGIC:
        return series(el, node, SORT_PROPOSITION);
    case NODE_CHAIN:
        return chain(el, node);
    default: /* the other kinds occur only inside chains and bindings */
        return binding(el, node);
    }
}

static void check_sort(struct elaborator *el, const struct node *node, term t, unsigned sorts)
{
    if (term_is_infinite(t) && !(sorts & SORT_INFINITE))
        elaborate_fail(el, node, "write x in [a, oo)", "`oo` can only be a whole end of a range");
    else if (term_is_proposition(t) && !(sorts & SORT_PROPOSITION))
        elaborate_fail(el, node, "indicator(p) is 1 where p holds, and 0 where it does not",
                       "expected a number, found a proposition");
    else if (!term_is_proposition(t) && !(sorts & SORT_NUMBER))
        elaborate_fail(el, node, "compare it with something, as in x > 0",
                       "expected a proposition, found a number");
}

term elaborate(struct elaborator *el, struct node *node, unsigned sorts)
{
    /* A printed number such as -1/3 is two levels deeper as a tree than as a term. */
    if (++el->depth > TERM_MAX_DEPTH + 4)
        elaborate_fail(el, node, NULL, "the formula is nested too deeply");
    term t = el->failed ? NULL : meaning(el, node);
    el->depth--;
    if (el->terms->exhausted)
        elaborate_fail(el, node, NULL, "%s", el->terms->exhausted);
    if (t)
        check_sort(el, node, t, sorts);
    if (t && !el->failed)
        return t;
    return sorts & SORT_NUMBER ? el->terms->one : el->terms->falsity;
}

term parse_term(struct terms *terms, const char *text, const struct scope *scope,
                struct diagnostic *error)
{
    struct arena scratch = {0};
    struct source source = {"", text};
    struct parser parser = parser_start(&source, &scratch, true, error);
    struct node *tree = parse_whole(&parser);
    struct elaborator el = {.terms = terms,
                            .library = &(struct library){.names = {.arena = &scratch}},
                            .source = &source,
                            .error = error,
                            .scope = scope,
                            .failed = parser.failed};
    term t = elaborate(&el, tree, SORT_NUMBER | SORT_PROPOSITION | SORT_INFINITE);
    arena_clear(&scratch);
    return el.failed ? NULL : t;
}
