/* A modulus, a norm or a small matrix's eigenvalue is written out as a square root of a long
 * formula, which hides what cancels. */
#include "search/spectra/moduli.h"

#include "checker/exact/normal.h"
#include "checker/exact/trigonometry.h"
#include "search/engine/strategies.h"
#include "search/parametric/parametric.h"
#include "search/sequences/sequences.h"

enum { SHORT_ARGUMENT = 8, LONGEST_ARGUMENT = 4000, MOST_REWRITES = 24, SIGN_FUEL = 300000 };

/* t with sums for the products of sines and cosines in its numerator. */
static term with_linear_numerator(struct region *region, term t)
{
    struct terms *terms = region->terms;
    struct algebra *algebra = region_algebra(region);
    struct monomial content;
    struct polynomial p = normal_form(algebra, t);
    algebra->overflow = false;
    p = polynomial_linearise(algebra, polynomial_primitive(algebra, p, &content));
    term result = MUL(polynomial_term(algebra, (struct polynomial){1, &content}),
                      polynomial_term(algebra, p));
    result = algebra->overflow ? t : p.count ? result : terms->zero;
    algebra->overflow = false;
    return result;
}

/* A multiple of 1 - cos u or 1 + cos u as a square, whose enclosures do not cancel; else t. */
static term with_half_angles(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    struct term_list calls = subterms(search, t, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < 2 * calls.count; i++) {
        term cosine = calls.items[i / 2];
        term end = NUMBER(i % 2 ? -1 : 1);
        if (!CALLS(cosine, COS) ||
            simplified(region, term_replace(terms, t, cosine, end)) != terms->zero)
            continue;
        term half = simplified(region, DIV(cosine->arg[0], NUMBER(2)));
        term twice = MUL(NUMBER(2), SQUARE(i % 2 ? CALL(COS, half) : CALL(SIN, half)));
        term form =
            simplified(region, term_replace(terms, t, cosine, MUL(end, SUB(terms->one, twice))));
        return form->size <= t->size + SHORT_ARGUMENT ? form : t;
    }
    return t;
}

static term shortest_form(struct search *search, struct region *region, term t)
{
    if (t->size > LONGEST_ARGUMENT || !spend(search, t->size))
        return t;
    term flat = with_linear_numerator(region, t);
    term forms[] = {simplified(region, t), flat, in_lowest_terms(search, region, t),
                    in_lowest_terms(search, region, flat)};
    for (size_t i = 0; i < sizeof forms / sizeof(term); i++)
        t = forms[i]->size < t->size ? forms[i] : t;
    return t;
}

/* What t divides by. */
static struct term_list divisors_of(struct search *search, term t)
{
    struct term_list divisors = {0};
    struct term_list list = subterms(search, t, TERM_BIT(TERM_DIV) | TERM_BIT(TERM_POW));
    for (size_t i = 0; i < list.count; i++) {
        term u = list.items[i];
        term divisor = u->kind == TERM_DIV           ? u->arg[1]
                       : literal_sign(u->arg[1]) < 0 ? u->arg[0]
                                                     : NULL;
        while (divisor && divisor->kind == TERM_POW)
            divisor = divisor->arg[0];
        if (divisor && (divisor->kind == TERM_ADD || divisor->kind == TERM_SUB))
            ARENA_PUSH(search->arena, divisors.items, divisors.count, divisor);
    }
    return divisors;
}

/* Multiplied out, a divisor no longer shows that it is not zero. This adds that fact for each one
 * in `form` that is a multiple of one in t. */
static void carry_divisors(struct script *script, term t, term form)
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    struct term_list old = divisors_of(search, t);
    struct term_list new = divisors_of(search, form);
    for (size_t i = 0; i < old.count * new.count; i++) {
        struct algebra *algebra = region_algebra(script->goal.region);
        term from = old.items[i % old.count];
        term to = new.items[i / old.count];
        struct polynomial p = normal_form(algebra, from);
        struct polynomial q = normal_form(algebra, to);
        if (from == to || !p.count || p.count != q.count)
            continue;
        term multiple = MUL(DIV(q.items->coefficient, p.items->coefficient), from);
        if (!normal_is_zero(algebra, SUB(to, multiple)) ||
            !script_guess(script, UNEQUAL(from, terms->zero)))
            continue;
        struct goal nonzero = goal_of(script->goal.region, UNEQUAL(terms->zero, to));
        struct draft same = draft_step(search, nonzero, RULE_ALGEBRA, TERMS(multiple));
        script_have(script, nonzero.claim, draft_finish(search, &same, guess));
    }
}

static bool rewrite_as(struct script *script, term t, term form, prover *how)
{
    struct script longer = *script;
    carry_divisors(&longer, t, form);
    if (!script_step(&longer, how, RULE_REWRITE, TERMS(t, form)))
        return false;
    *script = longer;
    return true;
}

static bool has_more_roots(struct search *search, term t, term than)
{
    struct term_list parts = subterms(search, t, TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW));
    bool found = false;
    for (size_t i = 0; i < parts.count; i++) {
        term u = parts.items[i];
        found |= (CALLS(u, SQRT) || (u->kind == TERM_POW && !u->arg[1]->integer)) && u->variables &&
                 !term_contains(than, u);
    }
    return found;
}

/* The square root of u without a root, if u is a square; or NULL. */
static term exact_root(struct search *search, struct region *region, term u)
{
    term root =
        u->size < LONGEST_ARGUMENT && u->variables ? square_root_of(search, region, u) : NULL;
    return root && !has_more_roots(search, root, u) ? root : NULL;
}

static struct result prove_condition(struct search *search, struct goal goal)
{
    struct result result = prove_natural(search, goal);
    if (!result.proof)
        result = prove_by_squared_modulus(search, goal);
    return result.proof ? result : guess(search, goal);
}

/* Whether the goal has a sine or cosine outside its roots, which half angles would hide from them.
 */
static bool has_bare_waves(struct search *search, struct goal goal)
{
    term p = goal.claim;
    struct term_list calls = subterms(search, p, TERM_BIT(TERM_CALL));
    for (size_t i = calls.count; i-- > 0;)
        if (CALLS(calls.items[i], SQRT))
            p = term_replace(search->terms, p, calls.items[i], search->terms->one);
    bool found = p->functions & (FUNCTION_BIT(SIN) | FUNCTION_BIT(COS));
    for (size_t i = 0; i < goal.region->fact_count; i++) {
        term fact = goal.region->facts[i];
        found |= (fact->functions & (FUNCTION_BIT(SIN) | FUNCTION_BIT(COS))) &&
                 !(fact->functions & FUNCTION_BIT(SQRT)) && fact->kind != TERM_UNEQUAL &&
                 fact->kind != TERM_OR;
    }
    return found;
}

/* Shortens an argument of t, or puts in the branch that t takes. */
static bool shorten(struct script *script, term t)
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    struct region *region = script->goal.region;
    if (t->kind == TERM_CALL && !CALLS(t, SQRT))
        return false;
    for (unsigned i = 0; i < t->arity; i++) {
        term u = t->arg[i];
        term form = u->size > SHORT_ARGUMENT ? shortest_form(search, region, u) : u;
        term square = t->kind == TERM_CALL && !has_bare_waves(search, script->goal)
                          ? with_half_angles(search, region, form)
                          : form;
        if ((5 * form->size < 4 * u->size || square != form) &&
            rewrite_as(script, u, square, prove_identity))
            return true;
    }
    term root = t->kind == TERM_CALL ? exact_root(search, region, t->arg[0]) : NULL;
    if (root)
        return rewrite_as(script, t, root, prove_by_squared_modulus);
    return t->kind == TERM_MAX && t->variables &&
           (script_step(script, prove_condition, RULE_RESOLVE, TERMS(t, terms->zero)) ||
            script_step(script, prove_condition, RULE_RESOLVE, TERMS(t, terms->one)));
}

struct result prove_by_shorter_arguments(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    if (p->kind == TERM_EQUAL && p->size < LONGEST_ARGUMENT &&
        normal_is_zero(region_algebra(goal.region), SUB(SQUARE(p->arg[0]), SQUARE(p->arg[1]))) &&
        (CALLS(p->arg[0], SQRT) || CALLS(p->arg[1], SQRT)))
        return NOT_APPLICABLE; /* squares do it at once */
    struct script script = script_for(search, goal);
    struct table seen = {.arena = goal.region->arena};
    for (unsigned rewrites = 0; rewrites < MOST_REWRITES; rewrites++) {
        struct term_list list =
            subterms(search, script.goal.claim,
                     TERM_BIT(TERM_CALL) | TERM_BIT(TERM_ABS) | TERM_BIT(TERM_MAX));
        size_t at = 0;
        while (at < list.count &&
               !(table_visit(&seen, list.items[at]) && shorten(&script, list.items[at])))
            at++;
        if (at == list.count)
            break;
    }
    return script.root ? script_finish(&script, prove) : NOT_APPLICABLE;
}

/* The term, or its factor, is a square root. */
static bool is_root(term t)
{
    return CALLS(t, SQRT) || ((t->kind == TERM_MUL || t->kind == TERM_DIV) &&
                              (is_root(t->arg[0]) || is_root(t->arg[1])));
}

struct result prove_by_squared_modulus(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    if (!term_is_comparison(p) || p->kind == TERM_UNEQUAL ||
        (!is_root(p->arg[0]) && !is_root(p->arg[1])))
        return NOT_APPLICABLE;
    term squares[2];
    for (unsigned i = 0; i < 2; i++) {
        term side = p->arg[i];
        squares[i] = CALLS(side, SQRT) ? side->arg[0] : simplified(goal.region, SQUARE(side));
    }
    term gap = SUB(squares[1], squares[0]);
    term margin = shortest_form(search, goal.region, gap);
    struct script script = script_for(search, goal);
    carry_divisors(&script, gap, margin);
    return script_step(&script, guess, RULE_SQUARES, NO_TERMS) &&
                   script_step(&script, prove, RULE_ALGEBRA, TERMS(margin))
               ? inconclusive(script_finish(&script, guess_alike))
               : NOT_APPLICABLE;
}

static bool is_square(term t)
{
    long power = 0;
    return t->kind == TERM_POW && term_to_long(t->arg[1], &power) && power == 2;
}

term nonzero_modulus(term claim)
{
    if (claim->kind != TERM_LESS && claim->kind != TERM_UNEQUAL)
        return NULL;
    unsigned side = claim->kind == TERM_LESS;
    term t = claim->arg[side];
    return t->kind == TERM_ADD && t->variables && is_square(t->arg[0]) && is_square(t->arg[1]) &&
                   claim->arg[!side]->kind == TERM_NUMBER && !literal_sign(claim->arg[!side])
               ? t
               : NULL;
}

/* Proves u != 0 from a fact that differs from it only in form. */
static struct result prove_nonzero(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term u = goal.claim->arg[0];
    for (size_t i = 0; i < 2 * goal.region->fact_count; i++) {
        term fact = goal.region->facts[i / 2];
        if (fact->kind != TERM_UNEQUAL)
            continue;
        term gap = term_minus(terms, fact->arg[i % 2], fact->arg[!(i % 2)]);
        struct script script = script_for(search, goal);
        if (script_step(&script, guess, RULE_ALGEBRA, TERMS(gap)))
            return script_finish(&script, guess);
    }
    /* Roots in the facts would hide that the problem is one of polynomials. */
    struct goal plain = goal;
    for (size_t i = goal.region->fact_count; i-- > 0 && !(u->functions & FUNCTION_BIT(SQRT));)
        if (goal.region->facts[i]->functions & FUNCTION_BIT(SQRT))
            plain.region = region_without(plain.region, i);
    struct script script = script_for(search, plain);
    double reserve = begin_ration(search, SIGN_FUEL);
    bool has_sign =
        script_guess(&script, LESS(terms->zero, u)) || script_guess(&script, LESS(u, terms->zero));
    end_ration(search, reserve);
    return has_sign ? script_finish(&script, prove_natural) : prove_natural(search, goal);
}

struct result prove_by_nonzero_part(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term sum = nonzero_modulus(goal.claim);
    for (unsigned i = 0; i < 2 && !divisors_of(search, sum).count; i++) {
        term fact = UNEQUAL(sum->arg[i]->arg[0], terms->zero);
        struct result part = prove_nonzero(search, goal_of(goal.region, fact));
        if (part.proof)
            return by_lemma(search, goal, fact, part, prove_natural);
    }
    /* z != w is written out as two alternatives. */
    for (size_t i = 0; i < goal.region->fact_count; i++) {
        term fact = goal.region->facts[i];
        if (fact->kind != TERM_OR || fact->arg[0]->kind != TERM_UNEQUAL ||
            region_has(goal.region, fact->arg[0]) || region_has(goal.region, NOT(fact->arg[0])))
            continue;
        struct draft either = draft_step(search, goal, RULE_EITHER, TERMS(fact));
        return inconclusive(draft_finish(search, &either, prove_by_nonzero_part));
    }
    term form = divisors_of(search, sum).count ? in_lowest_terms(search, goal.region, sum)
                                               : shortest_form(search, goal.region, sum);
    if (form == sum)
        return NOT_APPLICABLE;
    struct script script = script_for(search, goal);
    carry_divisors(&script, sum, form);
    return script_step(&script, guess, RULE_ALGEBRA,
                       TERMS(goal.claim->kind == TERM_LESS ? form : NEG(form)))
               ? script_finish(&script, guess)
               : NOT_APPLICABLE;
}

/* For each fact that compares a square root with a number, adds that of their squares. */
static void square_bounds_on_moduli(struct script *script)
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    struct region *region = script->goal.region;
    for (size_t i = 0; i < 2 * region->fact_count; i++) {
        term fact = region->facts[i / 2];
        if (!term_is_comparison(fact))
            continue;
        term root = fact->arg[i % 2];
        if (!CALLS(root, SQRT) || literal_sign(fact->arg[!(i % 2)]) <= 0)
            continue;
        term sides[] = {SQUARE(fact->arg[0]), SQUARE(fact->arg[1])};
        term gap = SUB(sides[1], sides[0]);
        sides[i % 2] = root->arg[0];
        term squared = term_binary(terms, fact->kind, sides[0], sides[1]);
        struct script inner = script_for(search, goal_of(script->goal.region, squared));
        if (!region_has(region, squared) && script_step(&inner, guess, RULE_ALGEBRA, TERMS(gap)) &&
            script_guess(&inner, AT_MOST(terms->zero, root)) &&
            script_step(&inner, prove_natural, RULE_GENERALISE,
                        TERMS(root, fresh_variable(search, region, "modulus", false))))
            script_have(script, squared, script_finish(&inner, guess));
    }
}

struct result prove_with_divisors_first(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    struct term_list divisors = divisors_of(search, goal.claim);
    bool added = false;
    for (size_t i = 0; i < divisors.count; i++) {
        term fact = UNEQUAL(divisors.items[i], terms->zero);
        if (!nonzero_modulus(fact) || (fact->kinds & (HEAD_KINDS | TERM_BIT(TERM_IF))) ||
            region_shows(script.goal.region, fact, BASE_PRECISION))
            continue;
        square_bounds_on_moduli(&script);
        struct goal nonzero = goal_of(script.goal.region, fact);
        if (!script_have(&script, fact, prove_by_nonzero_part(search, nonzero)))
            break;
        added = true;
    }
    return added ? script_finish(&script, prove) : NOT_APPLICABLE;
}
