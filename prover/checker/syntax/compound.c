/* Complex values and matrices, which are written out in real terms. */
#include "checker/exact/domain.h"
#include "checker/exact/expand.h"
#include "checker/exact/matrix.h"
#include "checker/syntax/meaning.h"
#include "checker/syntax/names.h"

#include <string.h>

#define PARTS(f) "$re_" f "(x, y) + I*$im_" f "(x, y)", f "(x) + 0*I"
#define ON_ZERO "(if w = 0 then 1 else 0/indicator(re(w) > 0))"
#define IF_SYMMETRIC(value) "(if z[1, 2] = z[2, 1] then " value " else 1/0)"

/* Functions of z = x + y I, on their principal branches, or of a matrix z with x rows and y
 * columns. A second argument is w. The `special` formula is for y = 0, or for a 2 by 2 matrix. */
static const struct formula {
    const char *name, *general, *special;
    enum { OF_COMPLEX, OF_NUMBER, OF_MATRIX, OF_SQUARE } takes;
    term (*apply)(struct terms *terms, term z);
} formulas[] = {
    {"re", "x", .takes = OF_NUMBER},
    {"im", "y", .takes = OF_NUMBER},
    {"conj", "x - y*I", .takes = OF_NUMBER},
    {"arg", "if 0 < abs(z) + x then 2*atan(y/(abs(z) + x)) else pi + 0/x", "atan2(y, x)",
     .takes = OF_NUMBER},
    {"abs", "sqrt(x^2 + y^2)", .special = "abs(x)"},
    {"exp", .general = "exp(x)*(cos(y) + I*sin(y))"},
    {"expm1", .general = "exp(z) - 1"},
    {"log", .general = "log(abs(z)) + I*arg(z)"},
    {"log1p", .general = "log(1 + z)"},
    {"sqrt", "if 0 < abs(z) + x then (abs(z) + z)/sqrt(2*(abs(z) + x)) else I*sqrt(abs(x))",
     .special = "sqrt(max(x, 0)) + I*sqrt(max(-x, 0))"},
    {"$power", "if z = 0 then " ON_ZERO " else exp(w*log(z))",
     .special = "if x > 0 then x^re(w)*exp(I*im(w)*log(x)) else if x = 0 then " ON_ZERO
                " else exp(w*(log(-x) + I*pi))"},
    {"$real_power", .general = "abs(z)^w*exp(I*w*$angle(z))"},
    {"$angle", .general = "if z = 0 then 0 else arg(z)"},
    {"sin", .general = "sin(x)*cosh(y) + I*cos(x)*sinh(y)"},
    {"cos", .general = "cos(x)*cosh(y) - I*sin(x)*sinh(y)"},
    {"tan", .general = "sin(z)/cos(z)"},
    {"sinh", .general = "sinh(x)*cos(y) + I*cosh(x)*sin(y)"},
    {"cosh", .general = "cosh(x)*cos(y) + I*sinh(x)*sin(y)"},
    {"tanh", .general = "sinh(z)/cosh(z)"},
    {"coth", .general = "cosh(z)/sinh(z)"},
    {"asin", .general = "-I*asinh(I*z)"},
    {"acos", .general = "pi/2 - asin(z)"},
    {"atan", .general = "-I*atanh(I*z)"},
    {"asinh", .general = "log(z + sqrt(z^2 + 1))"},
    {"acosh", .general = "log(z + sqrt(z + 1)*sqrt(z - 1))"},
    {"atanh", .general = "(log(1 + z) - log(1 - z))/2"},
    {"erfc", .general = "1 - erf(z)"},
    {"erf", PARTS("erf"), .takes = OF_COMPLEX},
    {"gamma", PARTS("gamma"), .takes = OF_COMPLEX},
    {"digamma", PARTS("digamma"), .takes = OF_COMPLEX},
    {"zeta", PARTS("zeta"), .takes = OF_COMPLEX},

    {"identity", "matrix(i, j in 1..z: indicator(i = j))", .takes = OF_NUMBER},
    {"transpose", .takes = OF_MATRIX, matrix_transpose},
    {"det", .takes = OF_SQUARE, matrix_determinant},
    {"inverse", .takes = OF_SQUARE, matrix_inverse},
    {"trace", "sum(i in 1..x: z[i, i])", .takes = OF_SQUARE},
    /* From here on a complex matrix gives way to a real one, in which each value comes twice. */
    {"$realify",
     .general =
         "matrix(i in 1..2*x, j in 1..2*y: re(I^(mod(j, 2) - mod(i, 2))*z[ceil(i/2), ceil(j/2)]))"},
    {"opnorm", "sqrt(abs(eigenvalue(transpose(z)*z, y)))", .takes = OF_MATRIX},
    {"eigenvalue", NULL,
     "if w = 1 or w = 2 then " IF_SYMMETRIC(
         "(trace(z) + (2*w - 3)*sqrt((z[1, 1] - z[2, 2])^2 + 4*z[1, 2]^2))/2") " else 1/0",
     .takes = OF_SQUARE},
    {"positive_definite", "eigenvalue(z, 1) > 0", IF_SYMMETRIC("trace(z)") " > 0 and det(z) > 0",
     .takes = OF_SQUARE},
    {"positive_semidefinite", "eigenvalue(z, 1) >= 0",
     IF_SYMMETRIC("trace(z)") " >= 0 and det(z) >= 0", .takes = OF_SQUARE},
    {"spectral_radius", NULL,
     "max(abs(trace(z))/2 + sqrt(max(0, (z[1, 1] - z[2, 2])^2/4 + z[1, 2]*z[2, 1])), "
     "sqrt(abs(det(z))))",
     .takes = OF_SQUARE},
    {"$symmetric_radius", .general = "max(-eigenvalue(z, 1), eigenvalue(z, x))"},
};

static const struct formula *formula_named(const char *name)
{
    for (size_t i = 0; i < sizeof formulas / sizeof *formulas; i++)
        if (strcmp(formulas[i].name, strcmp(name, "√") == 0 ? "sqrt" : name) == 0)
            return &formulas[i];
    return NULL;
}

term compound_defer(struct elaborator *el, const struct node *node, const char *message)
{
    el->uses.marks |= USES_MATRIX;
    if (!el->deferred.message)
        el->deferred = (struct deferred){el->call ? el->call : node, message};
    return el->terms->one;
}

/* Adds the parts of a conjunction to a set; true if one of them is new. */
static bool add_conjuncts(struct table *known, term p)
{
    if (p->kind == TERM_TRUE || !table_visit(known, p))
        return false;
    bool first = p->kind != TERM_AND || add_conjuncts(known, p->arg[0]);
    return (p->kind == TERM_AND && add_conjuncts(known, p->arg[1])) || first;
}

static term zero_unless_known(struct elaborator *el, struct table *known, term u)
{
    struct terms *terms = el->terms;
    if (u->total || (known && domain_of(terms, u) == terms->truth) || el->steps++ > MAX_STEPS)
        return terms->zero;
    if (!part_count(u))
        return !known || add_conjuncts(known, domain_of(terms, u)) ? MUL(terms->zero, u)
                                                                   : terms->zero;
    term first = zero_unless_known(el, known, u->arg[0]);
    return ADD(first, zero_unless_known(el, known, u->arg[1]));
}

/* t, but only where u has a value too. */
static term needing(struct elaborator *el, term t, term u)
{
    struct terms *terms = el->terms;
    /* The domain of a parameter says nothing of that of its argument. */
    const struct local *parameter = el->locals;
    while (parameter && !parameter->unit)
        parameter = parameter->outer;
    struct arena scratch = {0};
    struct table known = {.arena = &scratch};
    if (!u->total)
        add_conjuncts(&known, domain_of(terms, t));
    term zero = zero_unless_known(el, parameter ? NULL : &known, u);
    arena_clear(&scratch);
    return term_is_proposition(t) ? AND(EQUAL(zero, terms->zero), t)
           : zero == terms->zero  ? t
                                  : entrywise(terms, TERM_ADD, NULL, t, zero);
}

static term evaluate(struct elaborator *el, const struct node *at, const struct formula *row,
                     term z, term w)
{
    static const char *const names[] = {"z", "x", "y", "w"};
    struct terms *terms = el->terms;
    bool matrix = z->kind == TERM_MATRIX;
    term values[] = {z, matrix ? z->arg[1] : RE(z), matrix ? z->arg[2] : IM(z), w};
    /* The formula of arg without cases is the better one unless x is a constant. */
    bool special = matrix ? ROWS(z) == 2 && !el->scope
                          : IM(z) == terms->zero || (row->takes == OF_NUMBER && !RE(z)->loose);
    const char *text = special && row->special ? row->special : row->general;
    if (!text)
        return row->apply ? needing(el, row->apply(terms, z), z)
                          : term_binary(terms, w ? TERM_EIGENVALUE : TERM_SPECTRAL_RADIUS, z, w);
    struct node *tree = (struct node *)names_get(&el->library->names, formulas, text);
    if (!tree) {
        struct source source = {"prelude", text, NULL};
        struct parser parser = parser_start(&source, arena_of(el), true, el->error);
        names_put(&el->library->names, formulas, text, tree = parse_whole(&parser));
    }
    term result = locals_elaborate(el, at, tree, NULL, names, values, w ? 4 : 3);
    return needing(el, needing(el, result, z), w ? w : z);
}

term compound_apply(struct elaborator *el, const struct node *at, const char *name, term z)
{
    const struct formula *row = formula_named(name);
    return row ? evaluate(el, at, row, z, NULL) : NULL;
}

term compound_name(struct elaborator *el, const struct node *node)
{
    struct terms *terms = el->terms;
    const struct formula *row = formula_named(node->text);
    bool indexed = strcmp(node->text, "eigenvalue") == 0;
    if (strcmp(node->text, "I") == 0)
        return has_arity(el, node, 0, false) ? COMPLEX(terms->zero, terms->one) : terms->one;
    if (!row || !has_arity(el, node, 1U + indexed, false))
        return row ? terms->one : NULL;
    el->uses.marks |= row->takes >= OF_MATRIX ? USES_MATRIX : USES_COMPLEX;
    term z = elaborate(el, node->child[0], row->takes >= OF_MATRIX ? SORT_VALUE : SORT_SCALAR);
    term k = indexed ? elaborate_number(el, node->child[1]) : NULL;
    if (row->takes >= OF_MATRIX &&
        (z->kind != TERM_MATRIX || (row->takes == OF_SQUARE && ROWS(z) != COLUMNS(z)))) {
        compound_defer(el, node->child[0],
                       row->takes == OF_SQUARE ? "expected a square matrix" : "expected a matrix");
        return strstr(row->name, "definite") ? terms->truth : terms->one;
    }
    if (row > formula_named("$realify") && (z->kinds & TERM_BIT(TERM_COMPLEX))) {
        z = compound_apply(el, node, "$realify", z);
        k = k ? IF(EQUAL(APPLY(FLOOR, k), k), MUL(NUMBER(2), k), terms->zero) : NULL;
        if (z->kind != TERM_MATRIX)
            return z;
    }
    if (row == formula_named("spectral_radius") && !el->scope && matrix_transpose(terms, z) == z)
        row++;
    term t = evaluate(el, node, row, z, k);
    /* A determinant is complex even if the complex entries drop out. */
    return row->apply && !part_count(t) && (z->kinds & TERM_BIT(TERM_COMPLEX))
               ? COMPLEX(t, terms->zero)
               : t;
}

term compound_operate(struct elaborator *el, const struct node *at, enum term_kind kind,
                      term condition, term a, term b)
{
    struct terms *terms = el->terms;
    bool left = a->kind == TERM_MATRIX;
    bool right = b->kind == TERM_MATRIX;
    bool fit = kind == TERM_DIV ? !right
               : kind == TERM_MUL
                   ? !left || !right || COLUMNS(a) == ROWS(b)
                   : left == right && (!left || (ROWS(a) == ROWS(b) && COLUMNS(a) == COLUMNS(b)));
    if (!fit) {
        compound_defer(el, at,
                       left && right && kind != TERM_DIV
                           ? arena_format(arena_of(el),
                                          "the sizes %ld by %ld and %ld by %ld do not fit", ROWS(a),
                                          COLUMNS(a), ROWS(b), COLUMNS(b))
                       : kind == TERM_DIV
                           ? "a matrix cannot divide; multiply by its inverse(...)"
                           : "a number and a matrix do not fit; the unit matrix is identity(n)");
        return kind == TERM_EQUAL ? terms->truth : terms->one;
    }
    if (term_is_proposition(a))
        return AND(OR(NOT(condition), a), OR(condition, b));
    term t =
        kind == TERM_MUL ? matrix_product(terms, a, b) : entrywise(terms, kind, condition, a, b);
    return kind == TERM_EQUAL && (part_count(a) || part_count(b))
               ? needing(el, needing(el, t, a), b)
               : t;
}

static term natural_power(struct terms *terms, term a, long n)
{
    term half = n > 1 ? natural_power(terms, a, n / 2) : NULL;
    term even = half ? matrix_product(terms, half, half) : NULL;
    return !even ? a : n % 2 ? matrix_product(terms, even, a) : even;
}

/* A real 2 by 2 matrix is t + N with N^2 = d, so its k-th power is v + u N, where v and u sqrt(d)
 * are the even and odd parts of (t + sqrt(d))^k. A short range of k is still written out. */
static term general_power(struct elaborator *el, const struct node *at, term a, term k)
{
    struct terms *terms = el->terms;
    term t = DIV(ADD(matrix_entry(a, 0, 0), matrix_entry(a, 1, 1)), NUMBER(2));
    term n[] = {DIV(SUB(matrix_entry(a, 0, 0), matrix_entry(a, 1, 1)), NUMBER(2)),
                matrix_entry(a, 0, 1), matrix_entry(a, 1, 0)};
    term d = ADD(SQUARE(n[0]), MUL(n[1], n[2]));
    term powers[] = {POW(ADD(t, CALL(SQRT, d)), k), POW(SUB(t, CALL(SQRT, d)), k)};
    term radius = CALL(SQRT, SUB(SQUARE(t), d));
    term angle = MUL(k, SUB(DIV(PI, NUMBER(2)), CALL(ASIN, DIV(t, radius))));
    term real = LESS(terms->zero, d);
    term complex = LESS(d, terms->zero);
    term v = IF(real, DIV(ADD(powers[0], powers[1]), NUMBER(2)),
                IF(complex, MUL(POW(radius, k), CALL(COS, angle)), POW(t, k)));
    term u = IF(real, DIV(SUB(powers[0], powers[1]), MUL(NUMBER(2), CALL(SQRT, d))),
                IF(complex, DIV(MUL(POW(radius, k), CALL(SIN, angle)), CALL(SQRT, NEG(d))),
                   IF(EQUAL(k, terms->zero), terms->zero, MUL(k, POW(t, SUB(k, terms->one))))));
    el->uses.marks |= USES_MATRIX;
    el->deferred.node = el->deferred.node ? el->deferred.node : at;
    return matrix_of(
        terms, 2, 2,
        (term[]){ADD(v, MUL(u, n[0])), MUL(u, n[1]), MUL(u, n[2]), SUB(v, MUL(u, n[0]))});
}

term compound_power(struct elaborator *el, const struct node *at, term a, term b)
{
    struct terms *terms = el->terms;
    bool matrix = a->kind == TERM_MATRIX;
    long n = 0;
    bool literal = term_to_long(b, &n);
    if (!part_count(a) && !part_count(b))
        return POW(a, b);
    if (matrix && b->integer && b->kind != TERM_NUMBER && ROWS(a) == 2 && COLUMNS(a) == 2 &&
        !(a->kinds & TERM_BIT(TERM_COMPLEX)))
        return general_power(el, at, a, b);
    if (matrix && (!literal || ROWS(a) != COLUMNS(a)))
        return compound_defer(
            el, at,
            literal
                ? "expected a square matrix"
                : "the power of a matrix must be an integer, which is constant or in a short range "
                  "unless the matrix is real and 2 by 2");
    if (a == CALL(EXP, terms->one))
        return compound_apply(el, at, "exp", b);
    el->prefers_members |= !literal && b->integer;
    if (!literal)
        return evaluate(el, at, formula_named(part_count(b) ? "$power" : "$real_power"),
                        COMPLEX(RE(a), IM(a)), b);
    if (!n)
        return needing(el,
                       matrix ? compound_apply(el, at, "identity", a->arg[1])
                              : COMPLEX(terms->one, terms->zero),
                       a);
    if (n < 0)
        a = matrix ? compound_apply(el, at, "inverse", a)
                   : entrywise(terms, TERM_DIV, NULL, terms->one, a);
    return natural_power(terms, a, n < 0 ? -n : n);
}

term compound_matrix(struct elaborator *el, term a)
{
    /* Sums are written out so that entries become rational. */
    return el->scope ? a : expand_exactly(el->terms, a, MAX_MATRIX_ROWS);
}

term compound_literal(struct elaborator *el, const struct node *node)
{
    size_t columns = node->child[0]->count;
    term *entries = NULL;
    size_t count = 0;
    for (size_t i = 0; i < node->count; i++) {
        const struct node *row = node->child[i];
        if (row->count != columns)
            return elaborate_fail(el, row, NULL, "the row has %zu entries, and the first has %zu",
                                  row->count, columns);
        if (i >= MAX_MATRIX_ROWS || columns > MAX_MATRIX_ROWS)
            return elaborate_fail(el, row, NULL, "a matrix may have at most %d rows and columns",
                                  MAX_MATRIX_ROWS);
        for (size_t j = 0; j < columns; j++)
            ARENA_PUSH(arena_of(el), entries, count, elaborate(el, row->child[j], SORT_SCALAR));
    }
    return compound_matrix(el, matrix_of(el->terms, (long)node->count, (long)columns, entries));
}

/* The item of a list of those from `first` to `last`, at an index that may vary. */
static term item_at(struct terms *terms, term list, long first, long last, term index)
{
    long middle = (first + last) / 2;
    if (first == last)
        return list;
    term early = AT_MOST(index, NUMBER(middle));
    term a = early == terms->falsity ? NULL : item_at(terms, list->arg[0], first, middle, index);
    term b = early == terms->truth ? NULL : item_at(terms, list->arg[1], middle + 1, last, index);
    return a && b ? entrywise(terms, TERM_IF, early, a, b) : a ? a : b;
}

term compound_entry(struct elaborator *el, const struct node *node)
{
    struct terms *terms = el->terms;
    if (node->count != 3)
        return elaborate_fail(el, node, "write A[i, j]", "an entry has two indices");
    term a = elaborate(el, node->child[0], SORT_VALUE);
    term index[] = {NULL, elaborate_number(el, node->child[1]),
                    elaborate_number(el, node->child[2])};
    if (a->kind != TERM_MATRIX)
        return compound_defer(el, node->child[0], "expected a matrix");
    term entry = a->arg[0];
    term within = terms->truth;
    for (unsigned i = 1; i < 3; i++) {
        term fits = AND(term_between(terms, 0, terms->one, index[i], a->arg[i]),
                        EQUAL(APPLY(FLOOR, index[i]), index[i]));
        if (fits == terms->falsity && node->child[i]->kind == NODE_NUMBER)
            return compound_defer(el, node->child[i],
                                  "the index is outside the matrix; indices start at 1");
        el->prefers_members |= index[i]->kind != TERM_NUMBER;
        within = AND(within, fits);
        entry = item_at(terms, entry, 1, i == 1 ? ROWS(a) : COLUMNS(a), index[i]);
    }
    /* One complex entry makes all of them so. */
    entry = a->kinds & TERM_BIT(TERM_COMPLEX) ? COMPLEX(RE(entry), IM(entry)) : entry;
    return needing(el, entrywise(terms, TERM_IF, within, entry, DIV(terms->one, terms->zero)), a);
}
