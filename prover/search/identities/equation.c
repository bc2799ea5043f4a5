#include "search/identities/equation.h"

#include "checker/exact/normal.h"
#include "search/engine/strategies.h"
#include "search/sequences/sequences.h"

enum { LAW_FUEL = 60, ALL_LAWS_FUEL = 400000, MOST_LAWS = 80, LARGEST_MARGIN = 6000 };

struct equation equation_read(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    struct polynomial margin = normal_form(algebra, SUB(goal.claim->arg[1], goal.claim->arg[0]));
    struct monomial content;
    struct polynomial numerator = polynomial_primitive(algebra, margin, &content);
    term factor = polynomial_term(algebra, (struct polynomial){1, &content});
    if (algebra->overflow || margin.count == 1)
        numerator = margin, factor = terms->one;
    algebra->overflow = false;
    return (struct equation){search,    terms, goal, algebra, polynomial_term(algebra, margin),
                             numerator, factor};
}

term exponent_in(struct terms *terms, const struct monomial *m, term atom)
{
    for (size_t i = 0; i < m->count; i++)
        if (m->factors[i].atom == atom)
            return m->factors[i].exponent;
    return terms->zero;
}

static struct result prove_without_half_turns(struct search *search, struct goal goal)
{
    struct equation e = equation_read(search, goal);
    struct term_list calls = subterms(search, e.margin, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < calls.count; i++) {
        term t = calls.items[i];
        term value = without_half_turns(search, goal.region, t);
        if (value == t)
            continue;
        struct script script = script_for(search, goal);
        term equal = term_binary(e.terms, TERM_EQUAL, t, value);
        return with_subterm(&e, &script, t, value,
                            prove_by_half_turns(search, goal_of(goal.region, equal)));
    }
    return NOT_APPLICABLE;
}

static const struct strategy laws[] = {
    {"solved fact", NULL, 0, .run = prove_by_linear_fact, .final = true},
    {"neighbouring binomials", NULL, 0, .run = prove_by_binomials},
    {"signs", NULL, 0, .run = prove_by_signs, .final = true},
    {"whole multiples of pi", NULL, 0, .run = prove_without_half_turns, .final = true},
    {"addition theorem", NULL, 0, .run = prove_by_addition_theorem, .final = true},
    {"divided angles", NULL, 0, .run = prove_by_divided_angles, .final = true},
    {"factored arguments", NULL, 0, .run = prove_by_factored_arguments, .final = true},
    {"equal operands", NULL, 0, .run = prove_by_equal_operands, .final = true},
    {"remainder by a fact", NULL, 0, .run = prove_by_reducing_fact},
    {"relations of gamma", NULL, 0, .run = prove_by_gamma_relations},
    {"relations of special functions", NULL, 0, .run = prove_by_special_relations},
    {"cosine of the margin", NULL, 0, .run = prove_by_cosine},
    {"exponential of the margin", NULL, 0, .run = prove_by_exponential},
    {"half angles", NULL, 0, .run = prove_by_half_angles},
    {"isolated root", NULL, 0, .run = prove_by_isolated_root},
    {"minimal polynomial", NULL, 0, .run = prove_by_minimal_polynomial},
    {0},
};

struct result prove_by_laws(struct search *search, struct goal goal)
{
    struct result result = prove_natural(search, goal);
    if (result.proof || goal.claim->kind != TERM_EQUAL)
        return result;
    result = prove_identity(search, goal);
    if (result.kind != RESULT_NOT_APPLICABLE)
        return inconclusive(result);
    term margin = equation_read(search, goal).margin;
    if (search->context.cuts >= MOST_LAWS || margin->size > LARGEST_MARGIN ||
        !spend(search, LAW_FUEL + 4.0 * margin->size))
        return NOT_APPLICABLE;
    unsigned signs = likely_signs(search, goal.region, margin);
    /* With no samples, an earlier case may have left no point. */
    if (signs == ANY_SIGN && search->context.cuts && has_relations(goal.region) &&
        (result = prove_contradiction(search, goal)).proof)
        return result;
    if (signs && signs != ANY_SIGN)
        return NOT_APPLICABLE;
    double reserve = begin_ration(search, ALL_LAWS_FUEL);
    search->context.cuts++;
    result = run_strategies(laws, (struct task){.search = search, goal});
    search->context.cuts--;
    end_ration(search, reserve);
    return inconclusive(result);
}

struct result by_laws(struct script *script)
{
    struct result result = script_finish(script, prove_by_laws);
    return result.proof ? result : (struct result){RESULT_STUCK, NULL, NULL};
}

struct result with_subterm(const struct equation *e, struct script *script, term t, term u,
                           struct result equal)
{
    if (!equal.proof || !script_step(script, guess, RULE_ALGEBRA, TERMS(e->margin)))
        return NOT_APPLICABLE;
    struct draft draft = draft_step(e->search, script->goal, RULE_REWRITE, TERMS(t, u));
    draft_give(&draft, equal);
    return script_append(script, &draft) ? by_laws(script) : NOT_APPLICABLE;
}

struct result by_multiples(struct script *script, const term *facts, const term *factors,
                           size_t count)
{
    struct terms *terms = script->search->terms;
    term total = terms->zero;
    term margins[2];
    for (size_t i = 0; i < count; i++) {
        margins[i] = SUB(facts[i]->arg[1], facts[i]->arg[0]);
        total = ADD(total, MUL(factors[i], margins[i]));
    }
    if (!script_step(script, guess, RULE_ALGEBRA, TERMS(total)))
        return NOT_APPLICABLE;
    struct result result = script_finish(script, prove_natural);
    for (size_t i = 0; !result.proof && i < count; i++)
        script_step(script, guess, RULE_REWRITE, TERMS(margins[i], terms->zero));
    return result.proof ? result : inconclusive(script_finish(script, prove_identity));
}

struct result by_numerator(const struct equation *e, term scale, term scaled, struct result zero)
{
    struct terms *terms = e->terms;
    struct script script = script_for(e->search, e->goal);
    term fact = EQUAL(terms->zero, scaled);
    return zero.proof && script_have(&script, fact, zero)
               ? by_multiples(&script, &fact, TERMS(DIV(e->content, scale)))
               : inconclusive(zero);
}
