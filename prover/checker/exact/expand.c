#include "checker/exact/expand.h"

#include "checker/exact/domain.h"
#include "checker/syntax/document.h"
#include "checker/term/binder.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

enum { LONGEST_FALLING_PRODUCT = 200, MOST_MEMBERS = 5000000 };

#define QUANTIFIERS (TERM_BIT(TERM_FORALL) | TERM_BIT(TERM_EXISTS))

struct expansion {
    struct terms *terms;
    long limit, members;
};

static term expand(struct expansion *expansion, term t);

term head_operand(struct terms *terms, enum term_kind head, term rest)
{
    if (rest->kind == TERM_RANGE || head == TERM_FORALL || head == TERM_EXISTS)
        return term_unary(terms, head, rest);
    return IF(rest->arg[0], rest->arg[1], head == TERM_PRODUCT ? terms->one : terms->zero);
}

/* Joins the members first..first + count - 1 in a balanced tree. */
static term join(struct expansion *expansion, enum term_kind head, term range, term first,
                 long count)
{
    struct terms *terms = expansion->terms;
    if (count == 1) {
        if (++expansion->members > MOST_MEMBERS)
            terms->exhausted = "a range is too long to write out";
        /* As a range of its own, a member is written out once for all the ranges that have it. */
        return expand(expansion,
                      term_unary(terms, head,
                                 term_remake(terms, range, (term[]){first, first, range->arg[2]})));
    }
    term left = join(expansion, head, range, first, count / 2);
    if (terms_stopped(terms) || left == (head == TERM_EXISTS ? terms->truth : terms->falsity))
        return left;
    term right = join(expansion, head, range, ADD(first, NUMBER(count / 2)), count - count / 2);
    return term_binary(terms, binding_of(head)->join, left, right);
}

/* NULL if the range is not one to write out. */
static term write_out(struct expansion *expansion, term t)
{
    struct terms *terms = expansion->terms;
    term range = t->arg[0];
    if (!(range->flags & RANGE_INTEGER))
        return NULL;
    term lo = expand(expansion, range->arg[0]);
    term hi = expand(expansion, range->arg[1]);
    if (lo == hi && lo->integer && lo->total && expansion->limit)
        return expand(expansion, head_operand(terms, t->kind, term_open(terms, range, lo)));
    if (lo->kind != TERM_NUMBER || hi->kind != TERM_NUMBER)
        return NULL;
    term first = NEG(APPLY(FLOOR, NEG(lo)));
    term members = ADD(SUB(APPLY(FLOOR, hi), first), terms->one);
    long count = 0;
    if (members->kind == TERM_NUMBER && literal_sign(members) <= 0) {
        if (term_is_proposition(t))
            return t->kind == TERM_FORALL ? terms->truth : terms->falsity;
        return t->kind == TERM_SUM ? terms->zero : terms->one;
    }
    if (!term_to_long(members, &count) || count > expansion->limit)
        return NULL;
    return join(expansion, t->kind, range, first, count);
}

static term expand_new(struct expansion *expansion, term t)
{
    struct terms *terms = expansion->terms;
    /* A written-out quantifier may lack a value where the original has one, and these can tell. */
    bool asks = t->kind == TERM_DEFINED || t->kind == TERM_UNDEFINED;
    if ((asks || t->kind == TERM_LEAST || t->kind == TERM_NAMED || t->kind == TERM_SEQUENCE) &&
        (t->kinds & QUANTIFIERS))
        return t;
    if (asks) {
        term domain = domain_of(terms, expand(expansion, t->arg[0]));
        return t->kind == TERM_DEFINED ? domain : NOT(domain);
    }
    term whole = t->kind >= TERM_SUM && t->kind <= TERM_EXISTS ? write_out(expansion, t) : NULL;
    if (whole)
        return whole;
    term arg[3] = {expand(expansion, t->arg[0])};
    if (t->kind == TERM_IF && (arg[0] == terms->truth || arg[0] == terms->falsity))
        return expand(expansion, t->arg[arg[0] == terms->truth ? 1 : 2]);
    for (unsigned i = 1; i < t->arity; i++)
        arg[i] = expand(expansion, t->arg[i]);
    return term_remake(terms, t, arg);
}

static term expand(struct expansion *expansion, term t)
{
    if (!(t->kinds & (TERM_BIT(TERM_RANGE) | TERM_BIT(TERM_DEFINED) | TERM_BIT(TERM_UNDEFINED))))
        return t;
    if (expansion->terms->exhausted)
        return t;
    struct table *done = &expansion->terms->expansions;
    term image = table_get(done, t, (uint64_t)expansion->limit).pointer;
    if (!image) {
        image = expand_new(expansion, t);
        table_put(done, t, (uint64_t)expansion->limit, (union table_value){.pointer = image});
    }
    return image;
}

term expand_ranges(struct terms *terms, term t, long limit)
{
    return expand(&(struct expansion){terms, limit, 0}, t);
}

term expand_exactly(struct terms *terms, term t, long limit)
{
    return t->kinds & QUANTIFIERS ? t : expand_ranges(terms, t, limit);
}

term expand_each(struct terms *terms, term t, const struct replacement *how)
{
    if (!(t->kinds & TERM_BIT(how->kind)) || terms->exhausted)
        return t;
    term image = terms_recall(terms, t, how->memo);
    if (image)
        return image;
    term arg[3] = {0};
    for (unsigned i = 0; i < t->arity; i++)
        arg[i] = expand_each(terms, t->arg[i], how);
    image = (t->kind == how->kind ? how->remake : term_remake)(terms, t, arg);
    return terms_remember(terms, t, how->memo, image);
}

static term body_at(struct terms *terms, term named, const term *arg)
{
    return definition_at(terms, terms->document->definitions[named->index], arg[0]);
}

term expand_definitions(struct terms *terms, term t)
{
    return expand_each(terms, t, &(struct replacement){TERM_NAMED, MEMO_UNFOLDED, body_at});
}

term expand_binomial(struct terms *terms, term t)
{
    term x = t->arg[0];
    term k = t->arg[1];
    term one = terms->one;
    long count = 0;
    if (term_to_long(k, &count) && count <= LONGEST_FALLING_PRODUCT) {
        term product = count < 0 ? terms->zero : one;
        for (long i = 0; i < count; i++)
            product = MUL(product, DIV(SUB(x, NUMBER(i)), NUMBER(i + 1)));
        return product;
    }
    /* x(x - 1)...(x - k + 1) in three forms, each away from the poles of gamma. */
    term excess = ADD(SUB(x, k), one);
    term top = CALL(GAMMA, ADD(x, one));
    term mirrored = CALL(GAMMA, SUB(k, x));
    term falling =
        IF(LESS(terms->zero, excess), DIV(top, CALL(GAMMA, excess)),
           IF(LESS(x, terms->zero), DIV(MUL(POW(NEG(one), k), mirrored), CALL(GAMMA, NEG(x))),
              DIV(MUL(MUL(top, mirrored), CALL(SIN, MUL(PI, excess))), PI)));
    return IF(LESS(k, terms->zero), terms->zero, DIV(falling, CALL(GAMMA, ADD(k, one))));
}
