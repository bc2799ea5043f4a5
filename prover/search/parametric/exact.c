/* Exact values of integrals beyond the plain antiderivatives: by partial fractions, substitution,
 * and the classical integrals of the table of lemmas. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/exact/piecewise.h"
#include "checker/kernel/theorems.h"
#include "search/integrals/bounds.h"

enum {
    MOST_STEPS = 5,
    MOST_VISITS = 40,
    MOST_TERMS = 24,
    MOST_RANGES = 3,
    VISIT_FUEL = 300,
    SIZE_FUEL = 10
};

struct budget {
    unsigned steps, *visits;
    bool changed; /* the variable has been, which makes no antiderivative elementary */
};

static const struct exact none = {0};

static struct exact evaluate(struct search *search, struct region *region, term integral,
                             struct budget budget);

static struct exact exact_if(term value, struct result equal)
{
    return equal.proof ? (struct exact){value, equal} : none;
}

static struct result with_values(struct search *search, struct goal goal, const term *heads,
                                 const struct exact *parts, size_t count)
{
    if (!count)
        return expected(search, goal);
    struct draft draft = draft_step(search, goal, RULE_REWRITE, TERMS(*heads, parts->value));
    draft_give(&draft, parts->equal);
    if (draft_is_open(&draft))
        draft_give(&draft, with_values(search, draft.premises[draft.done], heads + 1, parts + 1,
                                       count - 1));
    return draft_result(&draft);
}

/* The move leaves `rest` in place of the integral, and its heads have these values. */
static struct exact from_parts(const struct integrand *in, const struct move *move, term rest,
                               const term *heads, const struct exact *parts, size_t count)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    for (size_t i = 0; i < count; i++)
        rest = term_replace(terms, rest, heads[i], parts[i].value);
    struct draft draft = draft_step(search, goal_of(in->region, EQUAL(in->integral, rest)),
                                    move->rule, move->arg, move->count);
    draft_side(search, &draft, prove_pointwise);
    if (draft_is_open(&draft))
        draft_give(&draft, with_values(search, draft.premises[draft.done], heads, parts, count));
    return exact_if(rest, draft_result(&draft));
}

static struct exact through(const struct integrand *in, const struct move *move, term rest,
                            struct budget budget)
{
    struct term_list heads = rest ? outer_heads(in->search, rest) : (struct term_list){0};
    struct exact parts[2];
    if (!rest || heads.count > 2)
        return none;
    for (size_t i = 0; i < heads.count; i++)
        if (!(parts[i] = evaluate(in->search, in->region, heads.items[i], budget)).value)
            return none;
    return from_parts(in, move, rest, heads.items, parts, heads.count);
}

static struct exact after(const struct integrand *in, const struct move *move, struct budget budget)
{
    return through(in, move, after_move(in->search, in->region, move, in->integral), budget);
}

/* Of g(u) u', for a subterm u. */
static term by_substitution(const struct integrand *in)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    struct term_list inner = subterms(search, in->f, TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW));
    term u = fresh_variable(search, in->inside, "inner", false);
    for (size_t i = 0; i < inner.count; i++) {
        term g = inner.items[i];
        if (!term_contains(g, in->x))
            continue;
        struct region *region = region_assume(region_bind(in->inside, u), EQUAL(u, g));
        term f = simplified(
            region, term_replace(terms, DIV(in->f, term_derivative(terms, g, in->x)), g, u));
        if (term_contains(f, in->x) && g->function && g->arg[0] != in->x)
            f = in_lowest_terms(search, region, f);
        if (term_contains(f, in->x))
            continue;
        term primitive = antiderivative(search, region, f, u);
        primitive = primitive ? primitive : rational_antiderivative(search, region, f, u);
        if (primitive)
            return term_replace(terms, primitive, u, g);
    }
    return NULL;
}

static struct exact by_antiderivative(const struct integrand *in, struct budget budget)
{
    term primitive = rational_antiderivative(in->search, in->inside, in->f, in->x);
    primitive = primitive ? primitive : by_substitution(in);
    if (!primitive && !budget.changed)
        primitive = antiderivative_by_ansatz(in->search, in->inside, in->f, in->x);
    if (!primitive)
        return none;
    struct move move = move_for_primitive(in, primitive);
    return after(in, &move, budget);
}

static struct exact from_table(const struct integrand *in)
{
    struct terms *terms = in->search->terms;
    term model = NULL;
    struct exact known = classical_integral(in, &model);
    if (!known.value)
        return none;
    term c = simplified(in->inside, DIV(in->f, operand_at(terms, model, in->x)));
    if (term_contains(c, in->x))
        c = in_lowest_terms(in->search, in->inside,
                            DIV(linearised(in->inside, in->f),
                                linearised(in->inside, operand_at(terms, model, in->x))));
    c = simplified(
        in->region,
        term_replace(terms, c, in->x, term_is_infinite(in->lo) ? terms->zero : FRACTION(1, 2)));
    struct move move =
        move_of(RULE_TERMWISE, TERMS(in->integral, in->x, c, model, terms->zero, terms->zero));
    return from_parts(in, &move, MUL(c, model), &model, &known, 1);
}

static struct exact by_terms(const struct integrand *in, struct polynomial p, struct budget budget)
{
    struct terms *terms = in->search->terms;
    struct algebra *algebra = region_algebra(in->inside);
    size_t half = p.count / 2;
    term u = integral_of(in, polynomial_term(algebra, (struct polynomial){half, p.items}));
    term w = integral_of(
        in, polynomial_term(algebra, (struct polynomial){p.count - half, p.items + half}));
    struct move move =
        move_of(RULE_TERMWISE, TERMS(in->integral, in->x, terms->one, u, w, terms->zero));
    return through(in, &move, ADD(u, w), budget);
}

/* Pieces, inner integrals and the order of the ends. */
static struct exact by_plain_move(const struct integrand *in, struct budget budget)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    struct term_list inner = outer_heads(search, in->f);
    if (inner.count) {
        struct exact part = evaluate(search, in->inside, inner.items[0], budget);
        if (!part.value)
            return none;
        struct move move =
            move_of(RULE_INSIDE, TERMS(in->integral, in->x,
                                       term_replace(terms, in->f, inner.items[0], part.value)));
        return after(in, &move, budget);
    }
    struct move move;
    return move_for_pieces(in, &move) ? after(in, &move, budget) : none;
}

term short_closed_form(struct search *search, struct region *region, term integral)
{
    term value = closed_form(search, region, integral);
    if (!value || value->size < 2 * integral->size ||
        !is_single(integral, TERM_BIT(TERM_INTEGRAL)) || (integral->arg[0]->kinds & HEAD_KINDS))
        return value;
    struct integrand in = integrand_of(search, region, integral);
    struct move move;
    return term_is_infinite(in.lo) && term_is_infinite(in.hi) && move_for_bell(&in, &move) ? NULL
                                                                                           : value;
}

/* The normal form multiplies out the root of a sum, so such a parameter gets a name. */
static struct exact by_naming_root(const struct integrand *in, struct budget budget)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    struct term_list calls = subterms(search, in->f, TERM_BIT(TERM_CALL));
    term root = NULL;
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        if (CALLS(t, SQRT) && t->variables && !term_contains(t, in->x) &&
            (t->kinds & (TERM_BIT(TERM_ADD) | TERM_BIT(TERM_SUB))))
            root = t;
    }
    if (!root || !is_shown(search, in->region, LESS(terms->zero, root)))
        return none;
    term positive = LESS(terms->zero, root);
    term s = fresh_variable(search, in->inside, "width", false);
    struct region *named =
        region_replace(region_bind(region_assume(in->region, positive), s), root, s);
    struct exact part = evaluate(search, named, term_replace(terms, in->integral, root, s), budget);
    if (!part.value)
        return none;
    term value = term_replace(terms, part.value, s, root);
    struct draft have = draft_step(search, goal_of(in->region, EQUAL(in->integral, value)),
                                   RULE_HAVE, TERMS(positive));
    draft_side(search, &have, guess);
    struct draft draft = draft_is_open(&have) ? draft_step(search, have.premises[have.done],
                                                           RULE_GENERALISE, TERMS(root, s))
                                              : (struct draft){0};
    draft_side(search, &draft, guess);
    if (draft_is_open(&draft) && draft.premises[draft.done].claim ==
                                     EQUAL(term_replace(terms, in->integral, root, s), part.value))
        draft_give(&draft, part.equal);
    draft_give(&have, draft_result(&draft));
    return exact_if(value, draft_result(&have));
}

/* An even integrand's integral from 0 on is half of one that the table has. */
static struct exact by_evenness(const struct integrand *in)
{
    struct search *search = in->search;
    struct terms *terms = search->terms;
    if (in->lo != terms->zero || in->hi != ENDLESS || !(in->f->functions & FUNCTION_BIT(COS)))
        return none;
    term whole = head_over(terms, TERM_INTEGRAL, in->x, NEG(ENDLESS), ENDLESS, in->f);
    struct integrand both = integrand_of(search, in->region, whole);
    struct exact part =
        normal_is_zero(region_algebra(both.inside),
                       SUB(both.f, term_replace(terms, both.f, both.x, NEG(both.x))))
            ? from_table(&both)
            : none;
    if (!part.value)
        return none;
    term value = DIV(part.value, NUMBER(2));
    term half = EQUAL(in->integral, DIV(whole, NUMBER(2)));
    struct draft split =
        draft_step(search, goal_of(in->region, half), RULE_SPLIT, TERMS(whole, terms->zero));
    struct draft rewrite = draft_step(search, goal_of(in->region, EQUAL(in->integral, value)),
                                      RULE_REWRITE, TERMS(in->integral, half->arg[1]));
    draft_give(&rewrite, draft_finish(search, &split, prove_by_relation));
    if (draft_is_open(&rewrite))
        draft_give(&rewrite, with_values(search, rewrite.premises[rewrite.done], &whole, &part, 1));
    return exact_if(value, draft_result(&rewrite));
}

static struct exact evaluate_here(struct search *search, struct region *region, term integral,
                                  struct budget budget)
{
    struct terms *terms = search->terms;
    term value = short_closed_form(search, region, integral);
    struct exact exact =
        value ? exact_if(value, expected(search, goal_of(region, EQUAL(integral, value)))) : none;
    if (exact.value || integral->kind != TERM_INTEGRAL)
        return exact;
    if (!is_single(integral, TERM_BIT(TERM_INTEGRAL))) {
        if (range_where(integral->arg[0])->loose > MOST_RANGES)
            return none;
        const struct move *move = next_move(search, region, integral);
        return move && move->rule == RULE_ITERATE && move->arg[1] == terms->one
                   ? after(&(struct integrand){search, region, .integral = integral}, move, budget)
                   : none;
    }
    struct integrand in = integrand_of(search, region, integral);
    if (in.f->kinds & (PIECEWISE_KINDS | HEAD_KINDS))
        return by_plain_move(&in, budget);
    if ((exact = by_naming_root(&in, budget)).value)
        return exact;
    in.inside = signed_inside(&in);
    if (in.f->functions & (FUNCTION_BIT(SINH) | FUNCTION_BIT(COSH)))
        in.f = simplified(in.inside, in.f);
    struct polynomial p = normal_form(region_algebra(in.inside), in.f);
    exact = p.count && p.count <= MOST_TERMS ? from_table(&in) : none;
    exact = exact.value ? exact : by_evenness(&in);
    struct move moves[MOST_CHANGES];
    if (!exact.value && move_for_bell(&in, moves))
        exact = after(&in, moves, budget);
    exact = exact.value ? exact : by_antiderivative(&in, budget);
    if (!exact.value && p.count > 1 && p.count <= MOST_TERMS) {
        *budget.visits += 1;
        exact = by_terms(&in, p, budget);
    }
    size_t count = !exact.value && budget.steps-- ? standard_changes(&in, moves) : 0;
    for (size_t i = 0; !exact.value && i < count; i++) {
        budget.changed = true;
        struct budget rest = budget;
        rest.steps += moves[i].rule == RULE_SPLIT && (in.f->functions & WAVES);
        exact = after(&in, &moves[i], rest);
    }
    return exact;
}

static struct exact evaluate(struct search *search, struct region *region, term integral,
                             struct budget budget)
{
    if (!*budget.visits || integral->size > 2 * LARGEST_INTEGRAND ||
        !spend(search, VISIT_FUEL + SIZE_FUEL * integral->size))
        return none;
    --*budget.visits;
    struct arena scratch = {0};
    struct exact exact = evaluate_here(search, region_copy(region, &scratch), integral, budget);
    arena_clear(&scratch);
    return exact;
}

struct exact exact_integral(struct search *search, struct region *region, term integral)
{
    /* The search's table of moves has room for this under a key of its own. */
    uint64_t key = hash_mix(hash_mix(region_hash(region), search->effort), RULE_CHANGE);
    const struct exact *known = table_get(&search->moves, integral, key).pointer;
    if (known)
        return *known;
    struct exact *exact = ARENA_NEW(search->arena, struct exact, 1);
    table_put(&search->moves, integral, key, (union table_value){.pointer = exact});
    unsigned visits = MOST_VISITS;
    return *exact = evaluate(search, region, integral, (struct budget){MOST_STEPS, &visits, false});
}
