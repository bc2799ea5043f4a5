#include "search/logic/semialgebraic/refutation.h"

#include "checker/exact/normal.h"
#include "search/engine/strategies.h"
#include "search/sequences/script.h"

enum { DEEPEST_REFUTATION = 400, STEP_FUEL = 40, FACT_FUEL = 6, LARGEST_MINIMISED = 12 };

term sign_fact(struct terms *terms, term left, term right, unsigned signs)
{
    switch (signs) {
    case MAY_BE_NEGATIVE:
        return LESS(left, right);
    case MAY_BE_NEGATIVE | MAY_BE_ZERO:
        return AT_MOST(left, right);
    case MAY_BE_ZERO:
        return EQUAL(left, right);
    case MAY_BE_NEGATIVE | MAY_BE_POSITIVE:
        return UNEQUAL(left, right);
    case MAY_BE_POSITIVE | MAY_BE_ZERO:
        return AT_MOST(right, left);
    case MAY_BE_POSITIVE:
        return LESS(right, left);
    default:
        return signs ? terms->truth : terms->falsity;
    }
}

/* The signs of f that a fact leaves, by its very form. */
static unsigned stated_signs(term fact, const struct irreducible *f)
{
    if (!term_is_comparison(fact))
        return ANY_SIGN;
    if (fact->arg[0] == f->right && fact->arg[1] == f->left)
        return comparison_signs(fact->kind);
    return fact->arg[0] == f->left && fact->arg[1] == f->right
               ? signs_mirrored(comparison_signs(fact->kind))
               : ANY_SIGN;
}

unsigned known_signs(const struct region *region, const struct irreducible *f)
{
    unsigned signs = ANY_SIGN;
    for (size_t i = 0; i < region->fact_count; i++)
        signs &= stated_signs(region->facts[i], f);
    return signs;
}

static unsigned signs_times(unsigned a, unsigned b)
{
    return (a & MAY_BE_POSITIVE ? b : 0) | (a & MAY_BE_NEGATIVE ? signs_mirrored(b) : 0) |
           (a & MAY_BE_ZERO ? MAY_BE_ZERO : 0);
}

static unsigned power_signs(const struct region *region, struct irreducible_power power)
{
    unsigned signs = known_signs(region, power.base);
    return power.exponent % 2 ? signs : signs_times(signs, signs) & ~(unsigned)MAY_BE_NEGATIVE;
}

unsigned product_signs(const struct region *region, const struct factorisation *p)
{
    unsigned signs = 1U << (literal_sign(p->constant) + 1);
    for (size_t i = 0; i < p->count; i++)
        signs = signs_times(signs, power_signs(region, p->powers[i]));
    return signs;
}

term product_term(struct terms *terms, const struct factorisation *p)
{
    term product = p->constant;
    for (size_t i = 0; i < p->count; i++) {
        const struct irreducible *f = p->powers[i].base;
        product =
            MUL(product, POW(term_minus(terms, f->left, f->right), NUMBER(p->powers[i].exponent)));
    }
    return product;
}

term sign_question(const struct region *region, const struct factorisation *p, bool weak)
{
    const unsigned both = MAY_BE_NEGATIVE | MAY_BE_POSITIVE;
    for (unsigned turn = 0; product_signs(region, p) != MAY_BE_ZERO && turn < 2U - weak; turn++)
        for (size_t i = 0; i < p->count; i++) {
            const struct irreducible *f = p->powers[i].base;
            unsigned signs = power_signs(region, p->powers[i]);
            if (turn ? signs & MAY_BE_ZERO : (signs & both) == both)
                return sign_fact(region->terms, f->left, f->right,
                                 turn ? MAY_BE_ZERO : MAY_BE_POSITIVE);
        }
    return NULL;
}

struct result prove_by_margin(struct search *search, struct goal goal, term margin)
{
    if (!spend(search, STEP_FUEL + 4.0 * (goal.claim->size + margin->size)))
        return NOT_APPLICABLE;
    struct draft algebra = draft_step(search, goal, RULE_ALGEBRA, TERMS(margin));
    return draft_finish(search, &algebra, prove_natural);
}

struct refutation with_fact(struct refutation r, struct region *region, term fact)
{
    r.goal.region = region;
    r.facts = list_copy(r.ring->arena, r.facts);
    list_add_conjuncts(r.ring->arena, &r.facts, fact);
    return r;
}

struct refutation with_factor_signs(struct refutation r, const struct factorisation *p)
{
    struct region *region = r.goal.region;
    for (size_t i = 0; i < p->count; i++)
        for (size_t j = 0; j < region->fact_count; j++)
            if (stated_signs(region->facts[j], p->powers[i].base) != ANY_SIGN)
                r = with_fact(r, region, region->facts[j]);
    return r;
}

static struct refutation without_fact(struct refutation r, term fact)
{
    struct term_list rest = {0};
    for (size_t i = 0; i < r.facts.count; i++)
        if (r.facts.items[i] != fact)
            ARENA_PUSH(r.ring->arena, rest.items, rest.count, r.facts.items[i]);
    r.facts = rest;
    return r;
}

/* The draft's last two premises are the goal with each of these facts. */
static struct result refute_both(struct refutation r, struct draft draft, term first, term second)
{
    while (draft_is_open(&draft)) {
        struct goal premise = draft.premises[draft.done];
        size_t left = draft.proof->premise_count - draft.done;
        draft_give(&draft, left > 2 ? guess(r.ring->search, premise)
                                    : refute_facts(with_fact(r, premise.region,
                                                             left == 2 ? first : second)));
    }
    return draft_result(&draft);
}

struct result refute_by_cases(struct refutation r, term p)
{
    struct search *search = r.ring->search;
    return refute_both(r, draft_step(search, r.goal, RULE_CASES, TERMS(p)), p,
                       term_not(search->terms, p));
}

static struct result refute_either(struct refutation r, term fact)
{
    struct search *search = r.ring->search;
    struct terms *terms = search->terms;
    return refute_both(without_fact(r, fact), draft_step(search, r.goal, RULE_EITHER, TERMS(fact)),
                       fact->arg[0], AND(NOT(fact->arg[0]), fact->arg[1]));
}

/* The signs of the factors make the fact false. */
static struct result refute_by_signs(struct refutation r, term fact, const struct factorisation *p)
{
    struct search *search = r.ring->search;
    struct terms *terms = search->terms;
    term opposite = NOT(fact);
    term product = product_term(terms, p);
    term margin = opposite->arg[0] == fact->arg[0] ? product : NEG(product);
    return by_lemma(search, r.goal, opposite,
                    prove_by_margin(search, goal_of(r.goal.region, opposite), margin),
                    prove_natural);
}

static struct result refute_core(struct refutation r);

/* A multiple of one irreducible polynomial gives way to that. */
static struct result restate(struct refutation r, term fact, const struct factorisation *p)
{
    struct search *search = r.ring->search;
    struct terms *terms = search->terms;
    const struct irreducible *f = p->powers->base;
    unsigned signs = comparison_signs(fact->kind);
    term plain = sign_fact(terms, f->left, f->right,
                           literal_sign(p->constant) > 0 ? signs : signs_mirrored(signs));
    term scale = plain->arg[1] == f->left ? p->constant : NEG(p->constant);
    term margin = DIV(term_minus(terms, fact->arg[1], fact->arg[0]), scale);
    struct script script = script_for(search, r.goal);
    if (!script_have(&script, plain,
                     prove_by_margin(search, goal_of(r.goal.region, plain), margin)))
        return NOT_APPLICABLE;
    return script_close(&script,
                        refute_core(with_fact(without_fact(r, fact), script.goal.region, plain)));
}

static bool is_irreducible(const struct factorisation *p)
{
    return p->count == 1 && p->powers->exponent == 1;
}

static struct result refute_by_factors(struct refutation r, term fact,
                                       const struct factorisation *p)
{
    unsigned signs = product_signs(r.goal.region, p);
    unsigned allowed = comparison_signs(fact->kind);
    if (!(signs & allowed))
        return refute_by_signs(r, fact, p);
    if (!(signs & ~allowed))
        return refute_facts(with_factor_signs(without_fact(r, fact), p));
    if (is_irreducible(p))
        return restate(r, fact, p);
    /* For an equation, all that matters of a factor is whether it vanishes. */
    for (size_t i = 0; allowed == signs_mirrored(allowed) && i < p->count; i++) {
        const struct irreducible *f = p->powers[i].base;
        if (known_signs(r.goal.region, f) & MAY_BE_ZERO)
            return refute_by_cases(
                r, sign_fact(r.ring->search->terms, f->left, f->right, MAY_BE_ZERO));
    }
    term question = sign_question(r.goal.region, p, false);
    return question ? refute_by_cases(r, question) : NOT_APPLICABLE;
}

static struct result refute_core(struct refutation r)
{
    struct ring *ring = r.ring;
    struct sign_conditions conditions = {0};
    term disjunction = NULL;
    term compound = NULL;
    uint64_t unknowns = 0;
    for (size_t i = 0; i < r.facts.count; i++) {
        term fact = r.facts.items[i];
        if (fact->kind == TERM_OR && (!disjunction || fact->size < disjunction->size))
            disjunction = fact;
        const struct factorisation *p =
            term_is_comparison(fact) ? margin_factors(ring, fact) : NULL;
        if (!p)
            continue;
        if (!is_irreducible(p) || stated_signs(fact, p->powers->base) == ANY_SIGN) {
            if (!(product_signs(r.goal.region, p) & comparison_signs(fact->kind)))
                return refute_by_signs(r, fact, p);
            compound = !compound || is_irreducible(p) ? fact : compound;
            continue;
        }
        const struct irreducible *f = p->powers->base;
        bool repeated = false;
        for (size_t j = 0; j < conditions.count; j++)
            repeated |= conditions.items[j].f == f;
        if (!repeated)
            ARENA_PUSH(ring->arena, conditions.items, conditions.count,
                       ((struct sign_condition){f, known_signs(r.goal.region, f)}));
        unknowns |= f->unknowns;
    }
    if (disjunction)
        return refute_either(r, disjunction);
    if (compound)
        return refute_by_factors(r, compound, margin_factors(ring, compound));
    for (size_t i = 0; i < conditions.count; i++)
        if (!conditions.items[i].signs)
            return prove_natural(ring->search, r.goal);
    if (unknowns & (unknowns - 1))
        return refute_by_elimination(r, conditions);
    return unknowns ? refute_on_line(r, conditions, (size_t)__builtin_ctzll(unknowns))
                    : NOT_APPLICABLE;
}

/* Drops the facts that are not needed, the largest first. */
static struct refutation minimised(struct refutation r)
{
    struct term_list needed = {0};
    while (r.facts.count <= LARGEST_MINIMISED) {
        term largest = NULL;
        for (size_t i = 0; i < r.facts.count; i++)
            if (!list_has(needed, r.facts.items[i]) &&
                (!largest || r.facts.items[i]->size > largest->size))
                largest = r.facts.items[i];
        if (!largest)
            break;
        struct covering_answer answer =
            covering_solve(r.ring, without_fact(r, largest).facts, false);
        if (answer.kind == UNSATISFIABLE)
            r.facts = answer.core;
        else
            ARENA_PUSH(r.ring->arena, needed.items, needed.count, largest);
    }
    return r;
}

/* The facts have a solution in the reals, which may lie between two values of an integer. */
static struct result refute_between_integers(struct refutation r,
                                             const struct algebraic_point *point)
{
    struct search *search = r.ring->search;
    struct terms *terms = search->terms;
    for (size_t k = 0; k < point->count; k++) {
        term n = r.ring->unknowns.items[point->order[k]];
        term below = coordinate_floor(terms, point->values[point->order[k]]);
        if (n->integer && below != point->values[point->order[k]]->rational)
            return refute_both(r, draft_step(search, r.goal, RULE_CASES, TERMS(AT_MOST(n, below))),
                               AT_MOST(n, below), AT_MOST(ADD(below, terms->one), n));
    }
    return NOT_APPLICABLE;
}

struct result refute_facts(struct refutation r)
{
    struct search *search = r.ring->search;
    if (r.depth++ == DEEPEST_REFUTATION ||
        !spend(search, STEP_FUEL + FACT_FUEL * (double)r.goal.region->fact_count))
        return NOT_APPLICABLE;
    struct arena scratch = {0};
    r.goal.region = region_copy(r.goal.region, &scratch);
    struct result result = prove_natural(search, r.goal);
    struct covering_answer answer = {0};
    if (!result.proof)
        answer = covering_solve(r.ring, r.facts, false);
    if (answer.kind == UNSATISFIABLE) {
        r.facts = answer.core;
        result = refute_core(minimised(r));
    } else if (answer.kind == SATISFIABLE) {
        result = refute_between_integers(r, answer.point);
    }
    arena_clear(&scratch);
    return result;
}
