#include "checker/syntax/elaborate.h"

#include "checker/syntax/meaning.h"
#include "checker/term/build.h"

term elaborate_fail(struct elaborator *el, const struct node *node, const char *hint,
                    const char *format, ...)
{
    if (!el->failed) {
        va_list arguments;
        va_start(arguments, format);
        const char *message = arena_vformat(arena_of(el), format, arguments);
        va_end(arguments);
        diagnose(el->error, "%s%s", message,
                 el->call ? ", within the definition that is used here" : "");
        source_blame(el->source, (el->call ? el->call : node)->start, hint, el->error);
        el->failed = true;
    }
    return el->terms->one;
}

static term series(struct elaborator *el, const struct node *node, unsigned sort)
{
    static const enum term_kind kinds[TOKEN_KINDS] = {
        [TOKEN_PLUS] = TERM_ADD,  [TOKEN_MINUS] = TERM_SUB, [TOKEN_TIMES] = TERM_MUL,
        [TOKEN_SLASH] = TERM_DIV, [TOKEN_AND] = TERM_AND,   [TOKEN_OR] = TERM_OR};
    term result = elaborate(el, node->child[0], sort);
    for (size_t i = 1; i < node->count; i++) {
        term next = elaborate(el, node->child[i], sort);
        enum term_kind kind = kinds[node->child[i]->joint];
        result = part_count(result) || part_count(next)
                     ? compound_operate(el, node->child[i], kind, NULL, result, next)
                     : term_binary(el->terms, kind, result, next);
    }
    return result;
}

/* Only `=` and `!=` compare complex values and matrices. */
static unsigned compared_sorts(const struct node *chain, size_t i)
{
    unsigned sorts = SORT_VALUE;
    for (size_t j = i ? i : 1; j <= i + 1 && j < chain->count; j++) {
        enum token_kind joint = chain->child[j]->joint;
        sorts &= chain->child[j]->kind == NODE_MARGIN && j > i    ? SORT_SCALAR
                 : joint == TOKEN_EQUAL || joint == TOKEN_UNEQUAL ? SORT_VALUE
                                                                  : SORT_NUMBER;
    }
    return sorts;
}

static term chain(struct elaborator *el, const struct node *node)
{
    static const enum term_kind kinds[TOKEN_KINDS] = {
        [TOKEN_LESS] = TERM_LESS,        [TOKEN_AT_MOST] = TERM_AT_MOST,
        [TOKEN_EQUAL] = TERM_EQUAL,      [TOKEN_GREATER] = TERM_LESS,
        [TOKEN_AT_LEAST] = TERM_AT_MOST, [TOKEN_UNEQUAL] = TERM_UNEQUAL};
    struct terms *terms = el->terms;
    term result = terms->truth;
    term left = elaborate(el, node->child[0], compared_sorts(node, 0));
    for (size_t i = 1; i < node->count; i++) {
        struct node *next = node->child[i];
        term link = NULL;
        if (next->joint == TOKEN_IN || next->kind == NODE_MARGIN) {
            link = elaborate_membership(el, left, next);
        } else if (next->joint == TOKEN_ABOUT) {
            link = elaborate_digits(el, left, next);
        } else {
            term right = elaborate(el, next, compared_sorts(node, i));
            bool swap = next->joint == TOKEN_GREATER || next->joint == TOKEN_AT_LEAST;
            term equal = part_count(left) || part_count(right)
                             ? compound_operate(el, next, TERM_EQUAL, NULL, left, right)
                             : NULL;
            link = !equal ? term_binary(terms, kinds[next->joint], swap ? right : left,
                                        swap ? left : right)
                   : next->joint == TOKEN_EQUAL ? equal
                                                : NOT(equal);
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
        return elaborate_literal(el, node, &(long){0});
    case NODE_INFINITY:
        return ENDLESS;
    case NODE_NAME:
        return elaborate_name(el, node);
    case NODE_PLUS:
    case NODE_MINUS:
        first = elaborate(el, node->child[0], SORT_VALUE | SORT_INFINITE);
        return node->kind == NODE_PLUS ? first
               : part_count(first)     ? entrywise(terms, TERM_SUB, NULL, terms->zero, first)
                                       : NEG(first);
    case NODE_NOT:
        return NOT(elaborate_proposition(el, node->child[0]));
    case NODE_POWER:
        first = elaborate(el, node->child[0], SORT_VALUE);
        return compound_power(el, node, first, elaborate(el, node->child[1], SORT_SCALAR));
    case NODE_IF:
        first = elaborate_proposition(el, node->child[0]);
        term then = elaborate(el, node->child[1], SORT_VALUE);
        return compound_operate(el, node, TERM_IF, first, then,
                                elaborate(el, node->child[2], SORT_VALUE));
    case NODE_IMPLIES:
        first = elaborate_proposition(el, node->child[0]);
        return OR(NOT(first), elaborate_proposition(el, node->child[1]));
    case NODE_ARITHMETIC:
        return series(el, node, SORT_VALUE);
    case NODE_LOGIC:
        return series(el, node, SORT_PROPOSITION);
    case NODE_CHAIN:
        first = elaborate_infinite_limit(el, node);
        return first ? first : chain(el, node);
    case NODE_MATRIX:
        return compound_literal(el, node);
    case NODE_ENTRY:
        return compound_entry(el, node);
    default: /* the other kinds occur only inside chains and bindings */
        return node->form->shape ? elaborate_shape(el, node) : elaborate_binding(el, node);
    }
}

static void check_sort(struct elaborator *el, const struct node *node, term t, unsigned sorts)
{
    el->uses.marks |= t->kind == TERM_COMPLEX  ? USES_COMPLEX
                      : t->kind == TERM_MATRIX ? USES_MATRIX
                                               : 0;
    if (t->kind == TERM_COMPLEX && (sorts & SORT_SCALAR) == SORT_NUMBER)
        elaborate_fail(
            el, node,
            "take re(z), im(z), abs(z) or arg(z); only =, != and z = w ± r compare complex values",
            "expected a real number, found a complex value");
    else if (t->kind == TERM_MATRIX && (sorts & SORT_NUMBER) && !(sorts & SORT_MATRIX))
        elaborate_fail(el, node,
                       "take an entry A[i, j], or det(A), trace(A), opnorm(A) or eigenvalue(A, k)",
                       "expected a number, found a matrix");
    else if (term_is_infinite(t) && !(sorts & SORT_INFINITE))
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
    term t = el->failed ? NULL : node == el->conclusion ? el->conclusion_value : meaning(el, node);
    el->depth--;
    el->steps += t && t->kind == TERM_MATRIX && node->kind != NODE_NAME
                     ? (size_t)(ROWS(t) * COLUMNS(t) / 16)
                     : 0;
    if ((el->uses.marks & USES_COMPOUND) && el->steps++ > MAX_STEPS)
        elaborate_fail(el, node, NULL,
                       "writing out the complex values and matrices takes more than %d steps",
                       MAX_STEPS);
    /* A definition with parameters is read again at each use. */
    if (!el->depth && el->deferred.message &&
        !(el->defining && el->defining->parameters->count && !el->defining->indices))
        elaborate_fail(el, el->deferred.node, NULL, "%s", el->deferred.message);
    if (el->terms->exhausted)
        elaborate_fail(el, node, NULL, "%s", el->terms->exhausted);
    if (t)
        check_sort(el, node, node->value = t, sorts);
    if (t && !el->failed)
        return t;
    return sorts & SORT_NUMBER ? el->terms->one : el->terms->falsity;
}

term parse_term(struct terms *terms, const char *text, const struct scope *scope,
                struct diagnostic *error)
{
    struct arena scratch = {0};
    struct source source = {"", text, NULL};
    struct parser parser = parser_start(&source, &scratch, true, error);
    struct node *tree = parse_whole(&parser);
    struct elaborator el = {.terms = terms,
                            .library = &(struct library){.names = {.arena = &scratch}},
                            .source = &source,
                            .error = error,
                            .scope = scope,
                            .folds = true,
                            .format = scope->format,
                            .failed = parser.failed};
    term t = elaborate(&el, tree, SORT_NUMBER | SORT_PROPOSITION | SORT_INFINITE);
    arena_clear(&scratch);
    return el.failed ? NULL : t;
}
