/* Linear relations between integrals that have no closed form. Two of them are brought to one range
 * and made into one integral, which vanishes, has a closed form, or keeps one sign. This covers
 * changes of variable, integration by parts and recurrences. */
#include "search/parametric/parametric.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"

enum { MOST_INTEGRALS = 4, MOST_MAPS = 12, MAP_FUEL = 300 };

/* The margin is a t + b u + the rest. */
struct pair {
    struct search *search;
    struct goal goal;
    struct integrand t;
    term u, a, b;
};

bool has_several_integrals(const struct task *task)
{
    if (!term_is_comparison(task->goal.claim) || !task->search->context.guesses_left)
        return false;
    struct term_list heads = outer_heads(task->search, task->goal.claim);
    bool plain = heads.count > 1 && heads.count <= MOST_INTEGRALS;
    for (size_t i = 0; i < heads.count; i++)
        plain &= is_single(heads.items[i], TERM_BIT(TERM_INTEGRAL)) &&
                 !(heads.items[i]->arg[0]->kinds & HEAD_KINDS);
    return plain;
}

/* NULL unless the margin is linear in the head. */
static term coefficient_of(struct search *search, struct goal goal, term head)
{
    struct terms *terms = search->terms;
    term v = term_variable(terms, "an integral", false);
    term margin = term_replace(terms, SUB(goal.claim->arg[1], goal.claim->arg[0]), head, v);
    term c = slope_of(goal.region, simplified(goal.region, margin), v);
    return term_contains(c, v) || (c->kinds & HEAD_KINDS) ? NULL : c;
}

/* The goal, once integrals that cancel are gone from it. */
static struct result prove_collected(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    if (!term_is_comparison(p))
        return guess_alike(search, goal);
    struct draft draft = draft_step(search, goal, RULE_ALGEBRA,
                                    TERMS(simplified(goal.region, SUB(p->arg[1], p->arg[0]))));
    draft_side(search, &draft, expected);
    return draft_finish(search, &draft, guess_alike);
}

/* That t, which lies over the range of u, is c u plus the integral w, which may be 0. */
static struct result prove_sum(const struct integrand *t, struct goal goal, term c, term u, term w)
{
    struct terms *terms = t->search->terms;
    struct draft draft =
        draft_step(t->search, goal, RULE_TERMWISE, TERMS(t->integral, t->x, c, u, w, terms->zero));
    draft_side(t->search, &draft, prove_pointwise);
    return draft_finish(t->search, &draft, prove);
}

/* `moved` is t over the range of u: t itself, or what the move makes of it. */
static struct result by_one_integral(const struct pair *p, const struct move *move, term moved)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    struct integrand t = integrand_of(search, p->goal.region, moved);
    term c = in_lowest_terms(search, t.region, NEG(DIV(p->b, p->a)));
    struct region *inside = signed_inside(&t);
    term rest = SUB(t.f, MUL(c, operand_at(terms, p->u, t.x)));
    term w = normal_is_zero(region_algebra(inside), rest)
                 ? terms->zero
                 : integral_of(&t, simplified(inside, rest));
    bool last = p->goal.claim->kind == TERM_EQUAL && outer_heads(search, p->goal.claim).count == 2;
    if (w != terms->zero && (move || last) && !exact_integral(search, t.region, w).value)
        return NOT_APPLICABLE;
    term value = ADD(MUL(c, p->u), w);
    struct goal equal = {t.region, EQUAL(p->t.integral, value)};
    struct result proof;
    if (move) {
        struct draft draft = draft_step(search, equal, move->rule, move->arg, move->count);
        draft_side(search, &draft, prove_pointwise);
        if (draft_is_open(&draft))
            draft_give(&draft, moved == value
                                   ? expected(search, draft.premises[draft.done])
                                   : prove_sum(&t, draft.premises[draft.done], c, p->u, w));
        proof = draft_result(&draft);
    } else {
        proof = prove_sum(&t, equal, c, p->u, w);
    }
    return inconclusive(with_value(search, p->goal, p->t.integral, value, proof, prove_collected));
}

struct maps {
    struct change items[MOST_MAPS];
    size_t count;
};

static void add_map(const struct pair *p, struct maps *maps, term map, term inverse)
{
    for (size_t i = 0; i < maps->count; i++)
        if (normal_is_zero(region_algebra(p->t.inside),
                           term_binary(p->search->terms, TERM_SUB, maps->items[i].map, map)))
            return;
    if (maps->count < MOST_MAPS)
        maps->items[maps->count++] =
            (struct change){map, inverse, p->u->arg[0]->arg[0], p->u->arg[0]->arg[1]};
}

/* x = origin + scale v. */
static void add_linear_map(const struct pair *p, struct maps *maps, term origin, term scale)
{
    struct terms *terms = p->search->terms;
    origin = simplified(p->goal.region, origin);
    scale = factored(p->goal.region, scale);
    if (scale != terms->zero)
        add_map(p, maps, ADD(origin, MUL(scale, p->t.x)), DIV(SUB(p->t.x, origin), scale));
}

/* Maps under which an inner term of t becomes one of u. */
static void add_inner_maps(const struct pair *p, struct maps *maps)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    const struct integrand *t = &p->t;
    term v = fresh_variable(search, t->inside, "other", false);
    struct region *both = region_inside(t->inside, v, p->u->arg[0]);
    struct integrand u = *t;
    u.f = operand_at(terms, p->u, t->x);
    struct term_list inner[] = {inner_terms(t), inner_terms(&u)};
    for (size_t i = 0;
         i < inner[0].count * inner[1].count && i < MOST_MAPS && spend(search, MAP_FUEL); i++) {
        term gap = SUB(inner[0].items[i / inner[1].count],
                       term_replace(terms, inner[1].items[i % inner[1].count], t->x, v));
        term forward[2];
        term back[2];
        size_t count = solve_exactly(search, both, gap, t->x, forward);
        size_t others = count ? solve_exactly(search, both, gap, v, back) : 0;
        for (size_t j = 0; j < count * others; j++) {
            term map = forward[j / others];
            term inverse = back[j % others];
            if (!seems_false(search, goal_of(both, term_between(terms, 0, t->lo, map, t->hi))) &&
                !seems_false(search, goal_of(both, term_between(terms, 0, p->u->arg[0]->arg[0],
                                                                inverse, p->u->arg[0]->arg[1]))))
                add_map(p, maps, term_replace(terms, map, v, t->x), inverse);
        }
    }
}

/* Whether the map takes one finite end to the other. */
static bool takes(const struct pair *p, term map, term from, term to)
{
    struct terms *terms = p->search->terms;
    return !term_is_infinite(from) && !term_is_infinite(to) && from->kind != TERM_NUMBER &&
           normal_is_zero(region_algebra(p->goal.region),
                          SUB(term_replace(terms, map, p->t.x, from), to));
}

static struct maps maps_between(const struct pair *p)
{
    struct terms *terms = p->search->terms;
    const term *from = p->u->arg[0]->arg;
    const term to[] = {p->t.lo, p->t.hi};
    term x = p->t.x;
    struct maps maps = {.count = 0};
    unsigned infinite[] = {term_is_infinite(from[0]) + 2U * term_is_infinite(from[1]),
                           term_is_infinite(to[0]) + 2U * term_is_infinite(to[1])};
    if (!infinite[0] && !infinite[1]) {
        term scale = in_lowest_terms(p->search, p->goal.region,
                                     DIV(SUB(to[1], to[0]), SUB(from[1], from[0])));
        add_linear_map(p, &maps, SUB(to[0], MUL(scale, from[0])), scale);
        add_linear_map(p, &maps, ADD(to[1], MUL(scale, from[0])), NEG(scale));
    } else if (infinite[0] % 3 && infinite[1] % 3) {
        term a = from[infinite[0] == 1];
        term b = to[infinite[1] == 1];
        term sign = NUMBER(infinite[0] == infinite[1] ? 1 : -1);
        if (a != terms->zero)
            add_linear_map(p, &maps, terms->zero, DIV(b, a));
        add_linear_map(p, &maps, SUB(b, MUL(sign, a)), sign);
    }
    add_inner_maps(p, &maps);
    term curved[][2] = {{SQUARE(x), CALL(SQRT, x)},
                        {CALL(EXP, x), CALL(LOG, x)},
                        {CALL(EXP, NEG(x)), NEG(CALL(LOG, x))},
                        {CALL(SIN, x), CALL(ASIN, x)},
                        {DIV(terms->one, x), DIV(terms->one, x)}};
    for (size_t i = 0; i < sizeof curved / sizeof *curved; i++) {
        bool fits = from[0]->kind != TERM_PI && !p->u->arg[0]->arg[0]->variables &&
                    !p->u->arg[0]->arg[1]->variables && !to[0]->variables && !to[1]->variables;
        for (unsigned end = 0; end < 4; end++)
            fits |= takes(p, curved[i][0], from[end / 2], to[end % 2]);
        if (fits)
            add_map(p, &maps, curved[i][0], curved[i][1]);
    }
    return maps;
}

/* t and u are neighbours, and t is their whole less the part over u's range. */
static struct result by_joining(const struct pair *p)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    const struct integrand *t = &p->t;
    const term *ends = p->u->arg[0]->arg;
    bool first = t->hi == ends[0];
    if (!first && t->lo != ends[1])
        return NOT_APPLICABLE;
    term whole = head_over(terms, TERM_INTEGRAL, t->x, first ? t->lo : ends[0],
                           first ? ends[1] : t->hi, t->f);
    struct exact exact = exact_integral(search, t->region, whole);
    if (!exact.value)
        return NOT_APPLICABLE;
    term value = SUB(whole, head_over(terms, TERM_INTEGRAL, t->x, ends[0], ends[1], t->f));
    struct draft split = draft_step(search, goal_of(t->region, EQUAL(t->integral, value)),
                                    RULE_SPLIT, TERMS(whole, ends[!first]));
    draft_side(search, &split, expected);
    struct draft rewrite = draft_step(search, p->goal, RULE_REWRITE, TERMS(t->integral, value));
    draft_give(&rewrite, draft_finish(search, &split, prove_collected));
    if (draft_is_open(&rewrite))
        draft_give(&rewrite, with_value(search, rewrite.premises[rewrite.done], whole, exact.value,
                                        exact.equal, prove_collected));
    return inconclusive(draft_result(&rewrite));
}

/* The range of u is one end of that of t. */
static struct result by_splitting(const struct pair *p)
{
    struct search *search = p->search;
    struct terms *terms = search->terms;
    const term *ends = p->u->arg[0]->arg;
    term at = ends[p->t.lo == ends[0]];
    if ((p->t.lo == ends[0]) == (p->t.hi == ends[1]) || term_is_infinite(at) ||
        !is_shown(search, p->t.region, term_between(terms, 0, p->t.lo, at, p->t.hi)) ||
        term_contains(simplified(p->t.inside, DIV(p->t.f, operand_at(terms, p->u, p->t.x))),
                      p->t.x))
        return NOT_APPLICABLE;
    struct draft draft = draft_step(search, p->goal, RULE_SPLIT, TERMS(p->t.integral, at));
    draft_side(search, &draft, expected);
    return inconclusive(draft_finish(search, &draft, prove_collected));
}

static struct result by_pair(const struct pair *p)
{
    struct search *search = p->search;
    const term *ends = p->u->arg[0]->arg;
    bool alike = p->t.lo == ends[0] && p->t.hi == ends[1];
    struct result result = alike ? by_one_integral(p, NULL, p->t.integral) : by_joining(p);
    result = result.proof || alike ? result : by_splitting(p);
    struct maps maps = result.proof ? (struct maps){.count = 0} : maps_between(p);
    for (size_t i = 0; i < maps.count && !result.proof && spend(search, MAP_FUEL); i++) {
        struct move move;
        if ((maps.items[i].map != p->t.x || !alike) && move_for_change(&p->t, maps.items[i], &move))
            result = by_one_integral(p, &move, move.arg[1]);
    }
    return result;
}

struct result prove_by_relation(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list heads = outer_heads(search, goal.claim);
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < heads.count * heads.count && worth_going_on(search, result); i++) {
        term t = heads.items[i / heads.count];
        struct pair p = {.search = search,
                         goal,
                         integrand_of(search, goal.region, t),
                         heads.items[i % heads.count]};
        if (t != p.u && (p.a = coefficient_of(search, goal, t)) &&
            (p.b = coefficient_of(search, goal, p.u)) &&
            is_shown(search, goal.region, UNEQUAL(p.a, terms->zero)))
            result = by_pair(&p);
    }
    return result;
}

bool compares_integrands(const struct task *task)
{
    if (task->goal.claim->kind != TERM_AT_MOST || !task->head->variables ||
        !has_several_integrals(task))
        return false;
    struct term_list heads = outer_heads(task->search, task->goal.claim);
    const term *ends[] = {heads.items[0]->arg[0]->arg, heads.items[1]->arg[0]->arg};
    term p = task->goal.claim;
    struct terms *terms = task->search->terms;
    for (size_t i = 0; i < 2; i++)
        p = term_replace(terms, p, heads.items[i], terms->zero);
    return heads.count == 2 && ends[0][0] == ends[1][0] && ends[0][1] == ends[1][1] &&
           p == terms->truth;
}

struct result prove_by_one_integrand(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct result result = prove_by_order_of_ends(search, goal);
    if (result.kind != RESULT_NOT_APPLICABLE)
        return inconclusive(result);
    struct term_list heads = outer_heads(search, goal.claim);
    struct integrand t = integrand_of(search, goal.region, heads.items[0]);
    term a = coefficient_of(search, goal, t.integral);
    term b = coefficient_of(search, goal, heads.items[1]);
    bool from_below = a && is_shown(search, goal.region, LESS(terms->zero, a));
    if (!a || !b || (!from_below && !is_shown(search, goal.region, LESS(a, terms->zero))))
        return NOT_APPLICABLE;
    term c = simplified(goal.region, NEG(DIV(b, a)));
    term other = MUL(c, heads.items[1]);
    term fact = from_below ? AT_MOST(other, t.integral) : AT_MOST(t.integral, other);
    term pointwise = term_replace(terms, term_replace(terms, fact, t.integral, t.f), heads.items[1],
                                  operand_at(terms, heads.items[1], t.x));
    if (seems_false(search, goal_of(t.inside, pointwise)))
        return NOT_APPLICABLE;
    return inconclusive(by_lemma(
        search, goal, fact,
        prove_sum(&t, goal_of(goal.region, fact), c, heads.items[1], terms->zero), prove_linear));
}
