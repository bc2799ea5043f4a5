/* Uses the hypothesis of an induction: as a value to move an unknown to, or with a multiplier. */
#include "search/sequences/sequences.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "search/engine/ranges.h"

enum { MOST_ENDS = 3, MOST_MULTIPLIERS = 8, MOST_HYPOTHESES = 4, LARGEST_MULTIPLIER = 120 };

enum { FACTORING_FUEL = 5000 };

struct step {
    struct search *search;
    term n;
    struct term_list unknowns;
};

static bool has_unknown(const struct step *step, term t)
{
    for (size_t i = 0; i < step->unknowns.count; i++)
        if (term_contains(t, step->unknowns.items[i]))
            return true;
    return false;
}

static bool is_hypothesis(const struct step *step, term fact)
{
    return term_is_comparison(fact) && fact->kind != TERM_UNEQUAL && !is_plain_bound(fact) &&
           (has_unknown(step, fact) ||
            (term_contains(fact, step->n) &&
             (fact->kinds & (TERM_BIT(TERM_CALL) | TERM_BIT(TERM_POW) | TERM_BIT(TERM_BINOMIAL)))));
}

/* A claim in n alone is easier without the facts that tie n to other things. */
static struct result guess_unburdened(const struct step *step, struct goal goal)
{
    struct region *region = region_copy(goal.region, goal.region->arena);
    term *facts = ARENA_NEW(region->arena, term, region->fact_count);
    region->facts = facts;
    region->fact_count = 0;
    for (size_t i = 0; i < goal.region->fact_count; i++)
        if (!is_hypothesis(step, goal.region->facts[i]))
            facts[region->fact_count++] = goal.region->facts[i];
    goal.region = region;
    /* Margins of steps are often small fractions, whose numerators plainly have a sign. */
    bool is_fraction = (goal.claim->kind == TERM_LESS || goal.claim->kind == TERM_AT_MOST) &&
                       (goal.claim->kinds & TERM_BIT(TERM_DIV)) && !has_unknown(step, goal.claim);
    double reserve = begin_ration(step->search, FACTORING_FUEL);
    const struct suspect *suspects = step->search->suspects;
    struct result result = is_fraction ? prove_by_factors(step->search, goal) : NOT_APPLICABLE;
    step->search->suspects = suspects;
    end_ration(step->search, reserve);
    return result.proof ? result : guess(step->search, goal);
}

static struct result guess_plainly(const struct step *step, struct goal goal)
{
    struct result result = prove_natural(step->search, goal);
    if (!result.proof)
        result = guess_unburdened(step, goal);
    return result.proof || !has_unknown(step, goal.claim) ? result : guess(step->search, goal);
}

static struct result by_ends(const struct step *step, struct goal goal, size_t done);

static struct result from_end(const struct step *step, struct goal goal, size_t i, bool upper,
                              struct end start)
{
    struct search *search = step->search;
    struct terms *terms = search->terms;
    term x = step->unknowns.items[i];
    term far = end_fact(terms, x, constant_end(search, goal.region, x, !upper), !upper);
    struct end stated;
    if (far == terms->truth && stated_ends(goal.region, x, !upper, &stated, 1))
        far = end_fact(terms, x, stated, !upper);
    bool strictly = start.open && goal.claim->kind == TERM_LESS;
    for (int turn = strictly; turn >= 0; turn--) {
        struct script script = script_for(search, goal);
        if (script_step(&script, guess, upper ? RULE_FALLING : RULE_RISING,
                        TERMS(x, start.value, far, NUMBER(turn))))
            return script_close(&script, by_ends(step, script.goal, i + 1));
    }
    return NOT_APPLICABLE;
}

/* Moves each unknown, from number `done` on, to the worst value that the facts allow. */
static struct result by_ends(const struct step *step, struct goal goal, size_t done)
{
    struct result result = prove_natural(step->search, goal);
    bool movable = false;
    for (size_t i = done; i < step->unknowns.count && term_is_comparison(goal.claim); i++)
        for (unsigned upper = 0; upper < 2 && term_contains(goal.claim, step->unknowns.items[i]);
             upper++) {
            struct end ends[MOST_ENDS];
            size_t count =
                stated_ends(goal.region, step->unknowns.items[i], upper, ends, MOST_ENDS);
            for (size_t k = 0; k < count && worth_going_on(step->search, result); k++)
                if (ends[k].value->variables) {
                    movable = true;
                    result = from_end(step, goal, i, upper, ends[k]);
                }
        }
    return result.proof || movable || !done ? result : guess_plainly(step, goal);
}

/* The margin is k times that of the hypothesis, and a rest. */
static struct result by_multiplier(const struct step *step, struct goal goal, term hypothesis,
                                   term k)
{
    struct search *search = step->search;
    struct terms *terms = search->terms;
    term p = goal.claim;
    term multiple = MUL(k, term_minus(terms, hypothesis->arg[1], hypothesis->arg[0]));
    term rest = SUB(SUB(p->arg[1], p->arg[0]), multiple);
    rest = normal_is_zero(region_algebra(goal.region), rest) ? terms->zero
                                                             : simplified(goal.region, rest);
    bool strict = p->kind == TERM_LESS && hypothesis->kind == TERM_LESS;
    term needs[] = {hypothesis->kind == TERM_EQUAL ? AT_MOST(terms->zero, APPLY(ABS, k))
                    : strict                       ? LESS(terms->zero, k)
                                                   : AT_MOST(terms->zero, k),
                    term_binary(terms, strict ? TERM_AT_MOST : p->kind, terms->zero, rest)};
    if (p->kind == TERM_EQUAL && (rest != terms->zero || hypothesis->kind != TERM_EQUAL))
        return NOT_APPLICABLE;
    struct script script = script_for(search, goal);
    for (size_t i = 0; i < 2; i++)
        if (!script_have(&script, needs[i], guess_unburdened(step, goal_of(goal.region, needs[i]))))
            return NOT_APPLICABLE;
    return script_step(&script, guess, RULE_ALGEBRA, TERMS(ADD(multiple, rest)))
               ? script_finish(&script, prove_natural)
               : NOT_APPLICABLE;
}

static struct result by_hypothesis(const struct step *step, struct goal goal, term h)
{
    struct terms *terms = step->search->terms;
    term p = goal.claim;
    term ratios[MOST_MULTIPLIERS];
    size_t count = 0;
    for (size_t i = 0; i < step->unknowns.count && count < MOST_MULTIPLIERS - 4; i++) {
        term x = step->unknowns.items[i];
        if (term_contains(h, x))
            ratios[count++] = DIV(term_derivative(terms, SUB(p->arg[1], p->arg[0]), x),
                                  term_derivative(terms, SUB(h->arg[1], h->arg[0]), x));
    }
    ratios[count++] = DIV(p->arg[0], h->arg[0]);
    ratios[count++] = DIV(p->arg[1], h->arg[1]);
    ratios[count++] = terms->one;
    ratios[count++] = NUMBER(h->kind == TERM_EQUAL ? -1 : 1);
    struct result result = NOT_APPLICABLE;
    for (size_t i = 0; i < count && worth_going_on(step->search, result); i++) {
        term k = ratios[i] = simplified(goal.region, ratios[i]);
        bool useful = k != terms->zero && k->size < LARGEST_MULTIPLIER && !has_unknown(step, k);
        for (size_t j = 0; j < i; j++)
            useful &= ratios[j] != k;
        result = useful ? by_multiplier(step, goal, h, k) : NOT_APPLICABLE;
    }
    return result;
}

/* The base of a power to the n that may be zero, where the laws of powers fail; or NULL. */
static term doubtful_base(struct search *search, struct goal goal, term n)
{
    struct term_list powers = subterms(search, goal.claim, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count; i++) {
        term base = powers.items[i]->arg[0];
        unsigned signs =
            base->variables && !term_contains(base, n) && term_contains(powers.items[i]->arg[1], n)
                ? normal_signs(region_algebra(goal.region),
                               normal_form(region_algebra(goal.region), base))
                : 0;
        if ((signs & MAY_BE_ZERO) && signs != MAY_BE_ZERO)
            return base;
    }
    return NULL;
}

static struct result by_cases_of_base(const struct step *step, struct goal goal, term base)
{
    struct search *search = step->search;
    struct terms *terms = search->terms;
    struct draft cases = draft_step(search, goal, RULE_CASES, TERMS(UNEQUAL(base, terms->zero)));
    while (draft_is_open(&cases)) {
        struct script part = script_for(search, cases.premises[cases.done]);
        size_t left = cases.proof->premise_count - cases.done;
        bool ready =
            left > 1 || script_step(&part, prove_natural, RULE_REWRITE, TERMS(base, terms->zero));
        draft_give(&cases,
                   left > 2 || !ready || doubtful_base(search, part.goal, step->n) == base
                       ? guess(search, cases.premises[cases.done])
                       : script_close(&part, prove_inductive_step(search, part.goal, step->n,
                                                                  step->unknowns)));
    }
    return draft_result(&cases);
}

struct result prove_inductive_step(struct search *search, struct goal goal, term n,
                                   struct term_list unknowns)
{
    struct step step = {search, n, unknowns};
    term p = goal.claim;
    struct result result = prove_natural(search, goal);
    if (!result.proof)
        result = inconclusive(prove_identity(search, goal));
    term base = !result.proof && p->kind == TERM_EQUAL ? doubtful_base(search, goal, n) : NULL;
    if (base)
        return by_cases_of_base(&step, goal, base);
    bool comparison = term_is_comparison(p) && p->kind != TERM_UNEQUAL;
    if (comparison && !result.proof && unknowns.count)
        result = inconclusive(prove_linear(search, goal));
    if (comparison && !result.proof)
        result = by_ends(&step, goal, 0);
    size_t tried = 0;
    for (size_t i = goal.region->fact_count;
         comparison && i-- > 0 && worth_going_on(search, result);)
        if (is_hypothesis(&step, goal.region->facts[i]) && tried++ < MOST_HYPOTHESES)
            result = by_hypothesis(&step, goal, goal.region->facts[i]);
    return result.proof ? result : guess(search, goal);
}
