/* Reads a definition as a recurrence, and solves the linear ones of order up to two. */
#include "search/sequences/sequences.h"

#include "checker/exact/derivative.h"
#include "checker/kernel/theorems.h"
#include "checker/syntax/elaborate.h"
#include "search/limits/limits.h"

enum { MOST_INITIAL_TERMS = 24, INITIAL_BUDGET = 2000 };

/* The branch that t takes throughout the region. */
static term branch_in(struct region *region, term t)
{
    struct terms *terms = region->terms;
    while (t->kind == TERM_IF) {
        bool then = region_shows(region, t->arg[0], BASE_PRECISION);
        if (!then && !region_shows(region, NOT(t->arg[0]), BASE_PRECISION))
            break;
        t = t->arg[then ? 1 : 2];
    }
    return t;
}

static bool is_own(term use, term t)
{
    return use->kind == TERM_SEQUENCE && use->index == t->index;
}

static bool has_own_under_binder(struct table *seen, term body, term t)
{
    if (!(body->kinds & SEQUENCES) || !table_visit(seen, body))
        return false;
    bool found = body->loose && is_own(body, t);
    for (unsigned i = 0; !found && i < body->arity; i++)
        found = has_own_under_binder(seen, body->arg[i], t);
    return found;
}

struct recurrence recurrence_of(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    const struct definition *sequence = terms->document->definitions[t->index];
    struct recurrence r = {.n = term_variable(terms, "index of a recurrence", true)};
    term_to_long(sequence->first, &r.first);
    term body = recurrence_body(terms, orbit_with_index(terms, t, r.n));
    struct arena scratch = {0};
    region = region_bind(region_copy(region, &scratch), r.n);
    term late = ADD(sequence->first, NUMBER(MOST_INITIAL_TERMS));
    late = term_is_infinite(sequence->last) ? late
                                            : term_binary(terms, TERM_MIN, late, sequence->last);
    r.body =
        branch_in(region_assume(region, term_between(terms, 0, late, r.n, sequence->last)), body);
    for (r.settled = r.first; r.settled < r.first + MOST_INITIAL_TERMS; r.settled++) {
        term range = term_between(terms, 0, NUMBER(r.settled), r.n, sequence->last);
        if (branch_in(region_assume(region, range), body) == r.body)
            break;
    }
    r.regular = !has_own_under_binder(&(struct table){.arena = &scratch}, r.body, t);
    struct term_list uses = subterms(search, r.body, SEQUENCES);
    for (size_t i = 0; i < uses.count; i++) {
        long offset = 0;
        if (is_own(uses.items[i], t))
            r.regular &= orbit_offset(region, orbit_index(uses.items[i]), r.n, &offset);
        r.order = r.regular && -offset > r.order ? -offset : r.order;
    }
    r.order = r.regular ? r.order : 1;
    arena_clear(&scratch);
    return r;
}

term recurrence_map(struct search *search, const struct recurrence *recurrence, term t, term x)
{
    term body = recurrence->body;
    struct term_list uses = subterms(search, body, SEQUENCES);
    for (size_t i = 0; i < uses.count; i++)
        if (is_own(uses.items[i], t))
            body = term_replace(search->terms, body, uses.items[i], x);
    return body;
}

/* Of u(k) = p u(k - 1) + q u(k - 2), from u(0) and u(1). NULL if the roots may not be real. */
static term homogeneous_solution(struct region *region, const struct linear_recurrence *linear,
                                 term k)
{
    struct terms *terms = region->terms;
    term p = linear->p;
    term q = linear->q;
    const term *u = linear->u;
    if (q == terms->zero)
        return MUL(u[0], POW(p, k));
    term discriminant = linear->discriminant;
    term half = DIV(p, NUMBER(2));
    if (discriminant == terms->zero)
        return MUL(ADD(u[0], MUL(simplified(region, SUB(DIV(u[1], half), u[0])), k)), POW(half, k));
    if (!is_positive(region, discriminant))
        return NULL;
    term gap = CALL(SQRT, discriminant);
    term sum = terms->zero;
    for (long sign = 1; sign >= -1; sign -= 2) {
        term root = DIV(sign > 0 ? ADD(p, gap) : SUB(p, gap), NUMBER(2));
        term weight = DIV(MUL(NUMBER(sign), SUB(u[1], MUL(SUB(p, root), u[0]))), gap);
        /* The roots have the product -q. With one base, products of their powers cancel. */
        term power = sign < 0 && root->kind != TERM_NUMBER && is_positive(region, p)
                         ? DIV(POW(NEG(q), k), POW(DIV(ADD(p, gap), NUMBER(2)), k))
                         : POW(root, k);
        sum = ADD(sum, MUL(simplified(region, weight), power));
    }
    return sum;
}

bool recurrence_is_linear(struct search *search, struct region *region,
                          const struct recurrence *recurrence, term t,
                          struct linear_recurrence *linear)
{
    struct terms *terms = search->terms;
    term x[] = {term_variable(terms, "last term", false),
                term_variable(terms, "term before", false)};
    term body = recurrence->body;
    linear->from = recurrence->settled - recurrence->order;
    for (long i = 0; i < 2; i++) {
        term earlier = orbit_with_index(terms, t, SUB(recurrence->n, NUMBER(i + 1)));
        body = term_replace(terms, body, earlier, x[i]);
        linear->u[i] = recurrence_write_out(
            terms, orbit_with_index(terms, t, NUMBER(linear->from + i)), INITIAL_BUDGET);
    }
    if ((body->kinds & HEAD_KINDS) || !linear->u[0] || !linear->u[1] || !recurrence->order)
        return false;
    term p = linear->p = simplified(region, term_derivative(terms, body, x[0]));
    term q = linear->q = simplified(region, term_derivative(terms, body, x[1]));
    linear->rest = simplified(region, SUB(body, ADD(MUL(p, x[0]), MUL(q, x[1]))));
    linear->discriminant = simplified(region, ADD(SQUARE(p), MUL(NUMBER(4), q)));
    term all = ADD(ADD(p, q), linear->rest);
    return !term_contains(all, x[0]) && !term_contains(all, x[1]);
}

/* Of u(n) = p(n) u(n - 1) + r(n), by variation of the constant. */
static term first_order_solution(struct search *search, struct region *region,
                                 const struct linear_recurrence *linear, term n)
{
    struct terms *terms = search->terms;
    term first = NUMBER(linear->from + 1);
    struct region *late = region_assume(region_bind(region, n), AT_MOST(first, n));
    term primitive = antiquotient(search, late, linear->p, n);
    if (!primitive)
        return NULL;
    term growth = DIV(term_replace(terms, primitive, n, ADD(n, terms->one)),
                      term_replace(terms, primitive, n, first));
    if (linear->rest == terms->zero)
        return MUL(linear->u[0], growth);
    term k = term_variable(terms, "k", true);
    term share = term_replace(terms, simplified(late, DIV(linear->rest, growth)), n, k);
    return MUL(growth, ADD(linear->u[0], head_over(terms, TERM_SUM, k, first, n, share)));
}

term recurrence_solution(struct search *search, struct region *region,
                         const struct recurrence *recurrence, term t, long *from)
{
    struct terms *terms = search->terms;
    term n = recurrence->n;
    struct linear_recurrence linear;
    *from = recurrence->settled - recurrence->order;
    if (!recurrence_is_linear(search, region, recurrence, t, &linear))
        return !recurrence->order && !(recurrence->body->kinds & SEQUENCES) ? recurrence->body
                                                                            : NULL;
    term p = linear.p;
    term q = linear.q;
    term rest = linear.rest;
    term *u = linear.u;
    term slope = simplified(region, term_derivative(terms, rest, n));
    if (term_contains(ADD(ADD(p, q), slope), n))
        return q == terms->zero ? first_order_solution(search, region, &linear, n) : NULL;
    /* A particular solution for the rest, c + slope n. */
    term c = simplified(region, SUB(rest, MUL(slope, n)));
    term deficit = simplified(region, SUB(terms->one, ADD(p, q)));
    term moment = ADD(p, MUL(NUMBER(2), q));
    term particular = terms->zero;
    if (rest != terms->zero && deficit != terms->zero) {
        term b = DIV(slope, deficit);
        particular = ADD(DIV(SUB(c, MUL(b, moment)), deficit), MUL(b, n));
    } else if (rest != terms->zero) {
        term a = DIV(slope, MUL(NUMBER(2), moment));
        term b = DIV(ADD(c, MUL(a, ADD(p, MUL(NUMBER(4), q)))), moment);
        particular = ADD(MUL(a, SQUARE(n)), MUL(b, n));
    }
    for (long i = 0; i < 2; i++)
        u[i] = simplified(region, SUB(u[i], term_replace(terms, particular, n, NUMBER(*from + i))));
    term solution = homogeneous_solution(region, &linear, term_minus(terms, n, NUMBER(*from)));
    return solution ? ADD(particular, solution) : NULL;
}
