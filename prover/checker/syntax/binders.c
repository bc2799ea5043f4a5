/* Ranges, tables, and the constructs that bind variables over them. */
#include "checker/syntax/bounds.h"
#include "checker/syntax/meaning.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

#include <string.h>

/* One range of a binding. For a table it counts the rows, and `columns` are functions of it. */
struct range {
    const char *name;
    unsigned flags;
    term low, high;
    term *columns;
    size_t column_count;
    const term *cells; /* row by row, made in `scope` */
    const struct local *scope;
    struct local *local; /* of the variable, or of the last column */
};

struct ranges {
    struct range *items;
    size_t count;
    const struct local *outside;
    bool compound; /* some cell of a table is complex or a matrix */
};

/* Only the ends of an integral are `reversible`. */
static struct range range_ends(struct elaborator *el, const struct node *node, bool reversible)
{
    struct terms *terms = el->terms;
    if (node->kind == NODE_MARGIN) {
        term centre = elaborate_number(el, node->child[0]);
        term radius = elaborate_number(el, node->child[1]);
        return (struct range){.low = SUB(centre, radius), .high = ADD(centre, radius)};
    }
    term low = elaborate(el, node->child[0], SORT_NUMBER | SORT_INFINITE);
    if (node->kind == NODE_POINT) {
        if (term_is_infinite(low) ? node->flags & ~RANGE_INTEGER : node->flags & RANGE_INTEGER)
            elaborate_fail(el, node, NULL,
                           term_is_infinite(low) ? "an infinity has only one side"
                                                 : "integers can only tend to oo or -oo");
        return (struct range){.flags = node->flags, .low = low, .high = low};
    }
    term high = elaborate(el, node->child[1], SORT_NUMBER | SORT_INFINITE);
    bool reversed = low->kind == TERM_INFINITY || (term_is_infinite(high) && high->arity);
    if (reversed && (!reversible || low == high))
        elaborate_fail(el, node, NULL, "a range cannot start at oo or end at -oo");
    unsigned flags = node->kind == NODE_INTEGERS ? RANGE_INTEGER : node->flags;
    return (struct range){.flags = flags, .low = low, .high = high};
}

term elaborate_membership(struct elaborator *el, term x, const struct node *node)
{
    struct terms *terms = el->terms;
    if (node->kind == NODE_INTEGERS)
        elaborate_fail(el, node, "write x in [a, b] and x = floor(x)",
                       "only a binder can range over a..b");
    term centre = node->kind == NODE_MARGIN ? elaborate(el, node->child[0], SORT_SCALAR) : NULL;
    term radius = centre ? elaborate_number(el, node->child[1]) : NULL;
    if (centre && (part_count(x) || part_count(centre)))
        return AT_MOST(compound_apply(el, node, "abs", entrywise(terms, TERM_SUB, NULL, x, centre)),
                       radius);
    struct range range =
        centre ? (struct range){.low = SUB(centre, radius), .high = ADD(centre, radius)}
               : range_ends(el, node, false);
    if (term_is_infinite(range.low) && term_is_infinite(range.high))
        return EQUAL(x, x); /* x still needs a value */
    return term_between(terms, range.flags, range.low, x, range.high);
}

void tables_add(struct elaborator *el, const struct node *at, const struct table_rows *table)
{
    for (size_t i = 0; i < el->uses.tables.count; i++)
        if (el->uses.tables.items[i] == table)
            return;
    if (el->uses.tables.count < MAX_TABLES)
        ARENA_PUSH(arena_of(el), el->uses.tables.items, el->uses.tables.count, table);
    else
        elaborate_fail(el, at, NULL, "the statement has more than %d tables", MAX_TABLES);
}

/* "row_b_c", with primes until no table of the statement has that name. */
static const char *row_variable(const struct elaborator *el, struct node *const *names,
                                size_t width)
{
    size_t size = sizeof "row" + el->uses.tables.count;
    for (size_t i = 0; i < width; i++)
        size += 1 + strlen(names[i]->text);
    char *variable = ARENA_NEW(arena_of(el), char, size);
    char *end = stpcpy(variable, "row");
    for (size_t i = 0; i < width; i++)
        end = stpcpy(stpcpy(end, "_"), names[i]->text);
    for (size_t i = 0; i < el->uses.tables.count; i++)
        if (strcmp(el->uses.tables.items[i]->variable, variable) == 0)
            *end++ = '\'';
    return variable;
}

/* `columns` is a tuple of names, or one name. Returns the variable that counts the rows. */
static const char *record_table(struct elaborator *el, const struct node *table,
                                struct node *columns)
{
    struct arena *arena = arena_of(el);
    struct table_rows *rows = ARENA_NEW(arena, struct table_rows, 1);
    *rows = (struct table_rows){.variable = columns->count
                                                ? row_variable(el, columns->child, columns->count)
                                                : row_variable(el, &columns, 1),
                                .columns = source_one_line(arena, columns->start, columns->end),
                                .rows = ARENA_NEW(arena, const char *, table->count),
                                .count = table->count};
    for (size_t i = 0; i < table->count; i++)
        rows->rows[i] = source_one_line(arena, table->child[i]->start, table->child[i]->end);
    tables_add(el, table, rows);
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
            ARENA_PUSH(arena_of(el), cells, count,
                       elaborate(el, tuple ? row->child[j] : row, SORT_VALUE));
    }
    return cells;
}

/* Stands for a cell that is complex or a matrix. It is not total, so folding keeps it. */
static term unread_cell(struct terms *terms)
{
    return DIV(terms->one, term_variable(terms, "unread cell", false));
}

/* The cell of a column in the row that the innermost local counts, if that is in first+1..last. */
static term choose_cell(struct elaborator *el, const term *column, size_t width, size_t first,
                        size_t last, const struct local *scope)
{
    struct terms *terms = el->terms;
    size_t middle = (first + last) / 2;
    if (middle == first) /* a table with complex values or matrices is read row by row */
        return part_count(column[first * width]) ? unread_cell(terms)
                                                 : locals_lift(el, column[first * width], scope);
    term early = choose_cell(el, column, width, first, middle, scope);
    term late = choose_cell(el, column, width, middle, last, scope);
    return IF(AT_MOST(locals_index(el, el->locals), NUMBER((long)middle)), early, late);
}

static void bind_table(struct elaborator *el, struct node *names, const struct node *table,
                       struct ranges *ranges)
{
    const struct local *scope = el->locals;
    size_t width = names->kind == NODE_TUPLE ? names->count : 1;
    const term *cells = table_cells(el, table, width);
    for (size_t i = 0; i < table->count * width && !el->failed; i++)
        ranges->compound |= part_count(cells[i]) > 0;
    for (size_t i = 0; i < names->count && !el->failed; i += width) {
        struct node *columns = names->kind == NODE_TUPLE ? names : names->child[i];
        struct range range = {.name = record_table(el, table, columns),
                              .flags = RANGE_INTEGER,
                              .low = el->terms->one,
                              .high = term_integer(el->terms, (long)table->count),
                              .columns = ARENA_NEW(arena_of(el), term, width),
                              .column_count = width,
                              .cells = cells,
                              .scope = scope};
        locals_push(el, "", true);
        for (size_t j = 0; j < width; j++)
            range.columns[j] = choose_cell(el, cells + j, width, 0, table->count, scope);
        locals_bind_parameters(el, names->child + i, width, ranges->outside);
        range.local = (struct local *)el->locals;
        ARENA_PUSH(arena_of(el), ranges->items, ranges->count, range);
    }
}

static void bind_range(struct elaborator *el, const struct node *binding, const struct node *names,
                       const struct node *domain, struct ranges *ranges)
{
    const struct local *scope = el->locals;
    bool volume = !binding->child[2];
    struct range ends = range_ends(el, domain, binding->head == TERM_INTEGRAL && !volume);
    if (binding->head == TERM_DERIVATIVE && term_is_infinite(ends.low))
        elaborate_fail(el, domain, NULL, "a derivative is taken at a number");
    /* A volume becomes an integral, but with reversed ends it is empty, not negative. */
    if (volume && !term_is_infinite(ends.low) && !term_is_infinite(ends.high))
        ends.high = term_binary(el->terms, TERM_MAX, ends.low, ends.high);
    for (size_t i = 0; i < names->count && !el->failed; i++) {
        const char *name = names->child[i]->text;
        el->uses.marks |= strncmp(name, "row_", strlen("row_")) == 0 ? USES_ROW_NAME : 0;
        struct range range = {.name = arena_copy(arena_of(el), name, strcspn(name, "$")),
                              .flags = ends.flags,
                              .low = locals_lift(el, ends.low, scope),
                              .high = locals_lift(el, ends.high, scope)};
        range.local = locals_bind(el, names->child[i], ends.flags & RANGE_INTEGER, ranges->outside);
        ARENA_PUSH(arena_of(el), ranges->items, ranges->count, range);
    }
}

static term head_of(struct elaborator *el, enum term_kind head, const struct ranges *ranges,
                    term rest)
{
    struct terms *terms = el->terms;
    for (size_t i = ranges->count; i-- && !el->failed && !terms->exhausted;) {
        const struct range *range = &ranges->items[i];
        if (range->columns)
            rest = locals_apply(el, rest, range->columns, range->column_count);
        rest = term_range(terms, range->name, range->flags, range->low, range->high, rest);
    }
    return term_unary(terms, head, rest);
}

static term least_point(struct elaborator *el, const struct node *node, const struct ranges *ranges,
                        term condition, term body)
{
    struct terms *terms = el->terms;
    enum term_kind optimum = node->form->optimum;
    if (el->failed || ranges->count != 1 || ranges->items->columns)
        return elaborate_fail(el, node, NULL, "`%s` takes one variable over a range", node->text);
    if (optimum) {
        term best =
            locals_lift(el, head_of(el, optimum, ranges, WHERE(condition, body)), ranges->outside);
        body = optimum == TERM_SUP ? AT_MOST(best, body) : AT_MOST(body, best);
    }
    el->uses.marks |= optimum ? USES_OPTIMISER : USES_LEAST_POINT;
    if (el->format == 1) /* which has the infimum of the points */
        return head_of(el, TERM_INF, ranges,
                       WHERE(AND(condition, body), locals_index(el, el->locals)));
    return head_of(el, TERM_LEAST, ranges, WHERE(terms->truth, AND(condition, body)));
}

/* The head of each part. A product is that of the moduli, turned by the sum of the arguments. */
static term head_of_parts(struct elaborator *el, const struct node *node,
                          const struct ranges *ranges, term condition, term body)
{
    struct terms *terms = el->terms;
    enum term_kind head = node->form->head;
    if (!part_count(body))
        return head_of(el, head, ranges, WHERE(condition, body));
    if (head == TERM_PRODUCT && body->kind == TERM_MATRIX)
        return compound_defer(el, node, "a product of matrices needs constant ends and no `where`");
    if (head == TERM_PRODUCT) {
        term size =
            head_of(el, head, ranges, WHERE(condition, compound_apply(el, node, "abs", body)));
        term turn = head_of(el, TERM_SUM, ranges,
                            WHERE(condition, compound_apply(el, node, "$angle", body)));
        turn = size->kinds & TERM_BIT(TERM_INFINITY)
                   ? IF(EQUAL(size, terms->zero), terms->zero, turn)
                   : turn;
        return COMPLEX(MUL(size, CALL(COS, turn)), MUL(size, CALL(SIN, turn)));
    }
    term arg[] = {NULL, body->arg[1], body->arg[2]};
    for (unsigned i = 0; i < part_count(body); i++)
        arg[i] = i && body->kind == TERM_COMPLEX && body->arg[i] == terms->zero
                     ? terms->zero
                     : head_of_parts(el, node, ranges, condition, body->arg[i]);
    return term_remake(terms, body, arg);
}

/* Reads a formula once for each member of the integer ranges that have literal ends. The results
 * are joined by an operation, or else, for TERM_IF, chosen by the variables. */
struct members {
    struct elaborator *el;
    const struct ranges *ranges;
    struct node *formula;
    unsigned sorts;
    enum term_kind join;
};

/* 0 unless the range is such a one, and -1 if it is empty. */
static long member_count(const struct range *range, long *first)
{
    long last = 0;
    bool literal = (range->flags & RANGE_INTEGER) && term_to_long(range->low, first) &&
                   term_to_long(range->high, &last);
    return !literal ? 0 : last < *first ? -1 : last - *first + 1;
}

static term read_members(const struct members *m, size_t i);

static term read_between(const struct members *m, size_t i, long first, long count)
{
    struct elaborator *el = m->el;
    struct terms *terms = el->terms;
    const struct range *range = &m->ranges->items[i];
    struct local *local = range->local;
    if (count > 1 && !el->failed) {
        long half = (count + 1) / 2;
        term a = read_between(m, i, first, half);
        term b = read_between(m, i, first + half, count - half);
        term early = m->join == TERM_IF
                         ? AT_MOST(locals_index(el, local->unit ? local->unit->outer : local),
                                   NUMBER(first + half - 1))
                         : NULL;
        return m->join == TERM_ARGUMENTS ? term_binary(terms, m->join, a, b)
                                         : compound_operate(el, m->formula, m->join, early, a, b);
    }
    local->value = NUMBER(first);
    for (size_t j = range->column_count; j-- > 0; local = (struct local *)local->outer) {
        local->value = range->cells[(size_t)(first - 1) * range->column_count + j];
        local->scope = range->scope;
    }
    size_t expansion = el->expansion; /* that limit is for each member */
    term t = read_members(m, i + 1);
    el->expansion = expansion;
    return t;
}

static term read_members(const struct members *m, size_t i)
{
    long first = 0;
    if (i == m->ranges->count)
        return elaborate(m->el, m->formula, m->sorts);
    long count = member_count(&m->ranges->items[i], &first);
    return count ? read_between(m, i, first, count) : read_members(m, i + 1);
}

/* Carries a term that does not use the variables out of their scope. */
static term without_variables(struct elaborator *el, const struct ranges *ranges, term t)
{
    size_t count = el->locals->level + 1 - (ranges->outside ? ranges->outside->level + 1 : 0);
    return locals_apply(el, t, ARENA_NEW(arena_of(el), term, count), count - 1);
}

static term matrix_by_entries(struct elaborator *el, const struct node *node,
                              const struct ranges *ranges)
{
    struct terms *terms = el->terms;
    if (ranges->count != 2 || node->child[1] || ranges->items[0].columns ||
        ranges->items[1].columns)
        return elaborate_fail(el, node, "write matrix(i in 1..m, j in 1..n: ...)",
                              "a matrix has two ranges and no `where`");
    long rows = member_count(&ranges->items[0], &(long){0});
    long columns = member_count(&ranges->items[1], &(long){0});
    if (rows < 1 || columns < 1 || rows > MAX_MATRIX_ROWS || columns > MAX_MATRIX_ROWS)
        return compound_defer(el, node,
                              arena_format(arena_of(el),
                                           "the sizes of a matrix must be constants from 1 to %d",
                                           MAX_MATRIX_ROWS));
    term list =
        read_members(&(struct members){el, ranges, node->child[2], SORT_SCALAR, TERM_ARGUMENTS}, 0);
    return el->failed ? terms->one
                      : compound_matrix(el, MATRIX(without_variables(el, ranges, list),
                                                   NUMBER(rows), NUMBER(columns)));
}

/* Reads the condition and the body, member by member if that is needed or better. */
static term bind_body(struct elaborator *el, const struct node *node, const struct ranges *ranges)
{
    enum { MOST_PREFERRED = 400, MOST_NEEDED = 10000 };
    struct deferred of_ranges = el->deferred;
    enum term_kind head = node->form->head;
    bool linear = head == TERM_SUM || head == TERM_PRODUCT || head == TERM_INTEGRAL ||
                  head == TERM_LIMIT || head == TERM_DERIVATIVE;
    struct members m = {el, ranges, node->child[2],
                        node->form->body == PROPOSITION_BODY ? SORT_PROPOSITION
                        : linear                             ? SORT_VALUE
                        : head == TERM_RANGE                 ? SORT_SCALAR
                                                             : SORT_NUMBER,
                        TERM_IF};
    term condition = node->child[1] ? elaborate_proposition(el, node->child[1]) : el->terms->truth;
    term body = node->child[2] ? elaborate(el, node->child[2], m.sorts) : el->terms->one;
    double members = 1;
    size_t literal = 0;
    size_t filled = 0;
    for (size_t i = 0; i < ranges->count; i++) {
        long count = member_count(&ranges->items[i], &(long){0});
        members *= count > 0 ? (double)count : 1;
        literal += count != 0;
        filled +=
            count > 0 && (!ranges->items[i].columns || !i); /* cells may use earlier variables */
    }
    bool better = (el->prefers_members || (head == TERM_PRODUCT && part_count(body))) &&
                  members <= MOST_PREFERRED && el->steps < MAX_STEPS / 4;
    if (!el->failed &&
        (head == TERM_RANGE || (literal && ((el->deferred.node && members <= MOST_NEEDED) ||
                                            ranges->compound || better)))) {
        el->deferred = of_ranges;
        el->prefers_members = false;
        if (head == TERM_RANGE)
            return matrix_by_entries(el, node, ranges);
        m.join = node->child[1] || filled < ranges->count || !node->form->join ||
                         term_is_proposition(body)
                     ? TERM_IF
                     : node->form->join;
        body = read_members(&m, 0);
        if (m.join != TERM_IF)
            return without_variables(el, ranges, body);
        if (node->child[1])
            condition = read_members(
                &(struct members){el, ranges, node->child[1], SORT_PROPOSITION, TERM_IF}, 0);
    }
    return el->failed           ? body
           : head == TERM_LEAST ? least_point(el, node, ranges, condition, body)
                                : head_of_parts(el, node, ranges, condition, body);
}

term elaborate_binding(struct elaborator *el, const struct node *node)
{
    const struct binding_form *form = node->form;
    struct ranges ranges = {.outside = el->locals};
    struct deferred earlier = el->deferred;
    bool preferred = el->prefers_members;
    el->deferred = (struct deferred){0};
    el->prefers_members = false;
    for (size_t i = 0; i < node->child[0]->count; i++) {
        struct node *names = node->child[0]->child[i]->child[0];
        const struct node *domain = node->child[0]->child[i]->child[1];
        bool discrete = domain->kind == NODE_INTEGERS || domain->kind == NODE_TABLE;
        if (discrete && form->ranges == REAL_RANGE)
            elaborate_fail(el, domain, "write [a, b]", "`%s` needs a real range", node->text);
        if (!discrete && form->ranges == INTEGER_RANGE)
            elaborate_fail(el, domain, "write a..b", "`%s` needs an integer range", node->text);
        if (domain->kind == NODE_TABLE)
            bind_table(el, names, domain, &ranges);
        else
            bind_range(el, node, names, domain, &ranges);
    }
    term whole = bind_body(el, node, &ranges);
    if (ranges.compound && term_contains(whole, unread_cell(el->terms)))
        elaborate_fail(el, node, "give the later variable a binder of its own",
                       "a range cannot use a complex value or a matrix of the same binder");
    el->deferred = earlier.message || !el->deferred.node ? earlier : el->deferred;
    el->prefers_members |= preferred;
    el->locals = ranges.outside;
    return whole;
}
