/* Comparisons. Enclosures go first; where they fail shows what exact reasoning is needed. */
#include "search/strategies.h"

#include "exact/derivative.h"
#include "exact/domain.h"
#include "exact/normal.h"
#include "exact/piecewise.h"
#include "search/numbers.h"
#include "search/polish.h"
#include "search/ranges.h"

#include <math.h>

enum { FIRST_RAISED_PRECISION = 126, SMALL_CLAIM = 60, MOST_CUTS = 4 };

static long highest_precision(const struct search *search, long first)
{
    long precision = search->effort > 4 ? ARITH_MAX_PRECISION : first << (2 * search->effort);
    return precision < ARITH_MAX_PRECISION ? precision : ARITH_MAX_PRECISION;
}

static bool has_relations(const struct region *region)
{
    for (size_t i = 0; i < region->fact_count; i++)
        if (term_is_comparison(region->facts[i]) && !is_plain_bound(region->facts[i]))
            return true;
    return false;
}

/* A proof that does without a fact serves with it too. */
static struct region *region_without(const struct region *region, size_t fact)
{
    struct region *wider = region_copy(region, region->arena);
    term *facts = ARENA_NEW(region->arena, term, region->fact_count);
    for (size_t i = 0; i + 1 < region->fact_count; i++)
        facts[i] = region->facts[i + (i >= fact)];
    wider->facts = facts;
    wider->fact_count--;
    return wider;
}

static bool has_remainder(struct search *search, term t)
{
    struct term_list variables = subterms(search, t, VARIABLES);
    for (size_t i = 0; i < variables.count; i++)
        if (is_remainder(variables.items[i]))
            return true;
    return false;
}

/* Whether the margin of a claim whose only variables are remainders is blurred by those, so that
 * more precision will not help. */
static bool fuzzy(struct search *search, struct goal goal, long precision)
{
    struct terms *terms = search->terms;
    if (!term_is_comparison(goal.claim))
        return false;
    mpfi_t coarse;
    mpfi_t fine;
    mpfi_init2(coarse, 2 * precision);
    mpfi_init2(fine, 2 * precision);
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    region_enclose(goal.region, margin, precision, coarse);
    region_enclose(goal.region, margin, 2 * precision, fine);
    bool blurred = mpfi_has_zero(fine);
    mpfi_mul_2ui(fine, fine, 4);
    blurred = blurred && mpfi_is_inside(coarse, fine);
    mpfi_clear(coarse);
    mpfi_clear(fine);
    return blurred;
}

static const struct proof *fail_at(struct search *search, const struct pin *point)
{
    const struct pin *whole = search->pins;
    for (; point; point = point->next)
        whole = pin_add(search, whole, point->variable, point->value);
    suspect_add(search, whole);
    search->falsified = true;
    return NULL;
}

static const struct proof *prove_identity(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    if (goal.claim->kind != TERM_EQUAL && goal.claim->kind != TERM_AT_MOST)
        return NULL;
    spend(search, 0.2 * fmin(goal.claim->size, 1e4));
    return by(search, goal, RULE_ALGEBRA, TERMS(terms->zero));
}

static const struct proof *prove_by_disjunction(struct search *search, struct goal goal,
                                                bool *applies)
{
    struct terms *terms = search->terms;
    for (size_t i = 0; i < goal.region->fact_count; i++) {
        term fact = goal.region->facts[i];
        term a = fact->arg[0];
        term b = fact->arg[1];
        *applies = true;
        if (fact->kind == TERM_OR && !region_shows(goal.region, a, BASE_PRECISION) &&
            !region_shows(goal.region, b, BASE_PRECISION))
            return by(search, goal, RULE_EITHER, TERMS(fact));
        if (fact->kind == TERM_UNEQUAL && !region_shows(goal.region, LESS(a, b), BASE_PRECISION) &&
            !region_shows(goal.region, LESS(b, a), BASE_PRECISION))
            return by(search, goal, RULE_CASES, TERMS(LESS(a, b)));
        if (term_is_comparison(fact) && (fact->kinds & TERM_BIT(TERM_ABS)) && fact->variables)
            return prove_by_pieces(search, goal, fact);
    }
    *applies = false;
    return NULL;
}

static const struct proof *prove_empty(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    const struct proof *proof = prove_contradiction(search, goal);
    if (proof || search->falsified)
        return proof;
    struct branching branching;
    if (!branching_init(search, &branching, goal, BASE_PRECISION))
        return fail_at(search, NULL);
    branching_run(search, &branching);
    if (branching.end == BRANCH_PROVED)
        return branching_proof(search, &branching, goal);
    if (branching.has_point)
        fail_at(search,
                branching_point(search, &branching, branching.end == BRANCH_FALSE ? 0 : 1e-12));
    if ((search->falsified = branching.end == BRANCH_FALSE))
        return NULL;
    bool applies = false;
    proof = prove_by_disjunction(search, goal, &applies);
    for (size_t i = goal.region->fact_count; !applies && !proof && i-- > 0;) {
        term opposite = NOT(goal.region->facts[i]);
        if (term_is_comparison(opposite) && !is_plain_bound(opposite))
            proof = by_lemma(search, goal, opposite, guess(search, goal_of(goal.region, opposite)),
                             prove_natural);
    }
    return proof;
}

/* Facts with integrals and the like are refuted as claims, since only those are worked on. */
static const struct proof *prove_against_heads(struct search *search, struct goal goal)
{
    const struct proof *proof = NULL;
    for (size_t i = goal.region->fact_count; !proof && i-- > 0;) {
        term opposite = term_not(search->terms, goal.region->facts[i]);
        if (term_is_comparison(opposite) && (opposite->kinds & HEAD_KINDS))
            proof = by_lemma(search, goal, opposite,
                             prove(search, goal_of(region_without(goal.region, i), opposite)),
                             prove_natural);
    }
    return proof;
}

/* A claim that fails everywhere holds only in an empty region. */
static const struct proof *prove_vacuous(struct search *search, struct goal goal)
{
    term falsity = search->terms->falsity;
    return by_lemma(search, goal, falsity, prove(search, goal_of(goal.region, falsity)),
                    prove_natural);
}

const struct proof *prove_by_contradiction(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    if (goal.claim == terms->falsity)
        return prove_against_heads(search, goal);
    if (region_has(goal.region, NOT(goal.claim)))
        return NULL;
    struct draft draft = draft_step(search, goal, RULE_CASES, TERMS(goal.claim));
    draft_side(search, &draft, prove);
    return draft_finish(search, &draft, prove_vacuous);
}

/* Far from zero, erf is 1 less a tail, and the 1 may cancel. A variable shields the tail from the
 * normal form, which would turn it back. */
static term with_tails(struct search *search, struct region *region, term t)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(region);
    struct term_list found = subterms(search, t, TERM_BIT(TERM_ERF));
    const struct pin *tails = NULL;
    for (size_t i = 0; i < found.count; i++) {
        term u = found.items[i]->arg[0];
        struct span span = span_of(region, u);
        if (span.lo < 1 && span.hi > -1)
            continue;
        tails =
            pin_add(search, tails, fresh_remainder(search), APPLY(ERFC, span.lo > 0 ? u : NEG(u)));
        t = term_replace(terms, t, found.items[i],
                         MUL(NUMBER(span.lo > 0 ? 1 : -1), SUB(terms->one, tails->variable)));
    }
    return tails ? term_at(search, polynomial_term(algebra, normal_form(algebra, t)), tails) : t;
}

static const struct proof *prove_normalised(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(goal.region);
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    term simpler = normal_is_zero(algebra, margin)
                       ? terms->zero
                       : with_tails(search, goal.region,
                                    polynomial_term(algebra, normal_form(algebra, margin)));
    return simpler == margin ? NULL : by(search, goal, RULE_ALGEBRA, TERMS(simpler));
}

static const struct proof *prove_constant(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    long highest = highest_precision(search, 2048);
    for (long precision = FIRST_RAISED_PRECISION;;
         precision = 4 * precision > highest ? highest : 4 * precision) {
        const struct proof *proof =
            draft_step(search, goal, RULE_NATURAL, TERMS(NUMBER(precision))).proof;
        if (proof)
            return proof;
        if (region_shows(goal.region, NOT(p), precision) ||
            region_shows(goal.region, NOT(domain_of(terms, p)), precision))
            return prove_vacuous(search, goal);
        if (precision == FIRST_RAISED_PRECISION) {
            proof = p->kinds & PIECEWISE_KINDS ? prove_by_pieces(search, goal, p)
                                               : prove_normalised(search, goal);
            if (!proof && worth_going_on(search) && !p->variables)
                proof = prove_by_logarithms(search, goal);
            if (proof || !worth_going_on(search))
                return proof;
        }
        if (precision == highest ||
            (p->variables && precision > FIRST_RAISED_PRECISION && fuzzy(search, goal, precision)))
            break;
    }
    search->wants_more |= highest < ARITH_MAX_PRECISION;
    search->obstacle = "the two sides agree to the highest precision tried, so they may be equal";
    return NULL;
}

static const struct proof *prove_equation(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    term p = goal.claim;
    const struct proof *proof = prove_identity(search, goal);
    if (proof || !worth_going_on(search) || fails_at_a_sample(search, goal))
        return proof;
    if (p->kinds & PIECEWISE_KINDS)
        return prove_by_pieces(search, goal, p);
    struct term_list variables = linked_variables(search, goal.region, p);
    for (size_t i = 0; !proof && i < variables.count && worth_going_on(search); i++)
        proof = prove_by_halves(search, goal, variables.items[i]);
    if (!proof && worth_going_on(search))
        proof = prove_by_slope(search, goal);
    if (proof || !worth_going_on(search))
        return proof;

    term both = AND(AT_MOST(p->arg[0], p->arg[1]), AT_MOST(p->arg[1], p->arg[0]));
    proof = by_lemma(search, goal, both, prove(search, goal_of(goal.region, both)), prove_natural);
    if (!proof)
        search->obstacle = "the sides seem to agree, but no known identity shows it";
    return proof;
}

const struct proof *prove_one_side(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    for (unsigned side = 0; side < 2; side++) {
        term strict = LESS(goal.claim->arg[side], goal.claim->arg[!side]);
        const struct proof *proof = guess(search, goal_of(goal.region, strict));
        if (proof)
            return by_lemma(search, goal, strict, proof, prove_natural);
    }
    return NULL;
}

static bool is_infinite_point(const struct pin *point)
{
    return point && (term_is_infinite(point->value) || is_infinite_point(point->next));
}

static bool lies_in(struct search *search, const struct region *region, const struct pin *point)
{
    struct arena scratch = {0};
    struct region *nowhere = region_create(search->terms, &scratch);
    bool inside = true;
    for (size_t i = 0; inside && i < region->fact_count; i++) {
        term fact = term_at(search, region->facts[i], point);
        inside = fact == region->facts[i] ||
                 region_shows(nowhere, fact, 3 * FIRST_RAISED_PRECISION) ||
                 (fact->kind == TERM_AT_MOST && fact->arg[0] == fact->arg[1]);
    }
    arena_clear(&scratch);
    return inside;
}

/* A simple point near where the boxes failed, at which the margin vanishes, has no value, or which
 * is at infinity. Sets search->falsified if it meets a counterexample instead. */
static const struct pin *critical_point(struct search *search, struct goal goal,
                                        const struct branching *branching)
{
    static const double radii[] = {0, 1e-13, 1e-10, 1e-7, 1e-4, 4e-3, 7e-2};
    struct terms *terms = search->terms;
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    const struct pin *critical = NULL;
    term last = terms->one;
    for (size_t i = 0; i < sizeof radii / sizeof *radii; i++) {
        const struct pin *point = branching_point(search, branching, radii[i]);
        if (is_infinite_point(point))
            return point;
        term value = term_at(search, margin, point);
        enum constant_sign sign =
            value == last || value->variables ? SIGN_POSITIVE : constant_sign(search, value);
        last = value;
        bool fails =
            goal.claim->kind == TERM_UNEQUAL
                ? value == terms->zero
                : sign == SIGN_NEGATIVE || (value == terms->zero && goal.claim->kind == TERM_LESS);
        if (fails && lies_in(search, goal.region, point)) {
            fail_at(search, point);
            return NULL;
        }
        if (sign == SIGN_NEAR_ZERO || sign == SIGN_NO_VALUE ||
            (value->variables && branching->end == BRANCH_STUCK))
            critical = point;
    }
    return critical;
}

static const struct proof *prove_precisely(struct search *search, struct goal goal,
                                           struct branching *branching)
{
    term margin = comparison_margin(search->terms, goal.claim);
    long highest = highest_precision(search, 512);
    for (long precision = FIRST_RAISED_PRECISION; margin && precision <= highest; precision *= 2) {
        const struct pin *anchor = polish(search, branching, margin, precision);
        if (constant_sign(search, term_at(search, margin, anchor)) == SIGN_NEGATIVE &&
            lies_in(search, goal.region, anchor))
            return fail_at(search, anchor);
        branching_init(search, branching, goal, precision);
        for (size_t i = branching->problem.axis_count; i-- > 0; anchor = anchor->next)
            branching->problem.anchor[i] =
                anchor->value->kind == TERM_NUMBER
                    ? anchor->value
                    : exact_double(search->terms, anchor->value == branching->problem.axes[i].a
                                                      ? branching->problem.axes[i].low
                                                      : branching->problem.axes[i].high);
        branching->anchored = true;
        branching_run(search, branching);
        if (branching->end == BRANCH_PROVED)
            return branching_proof(search, branching, goal);
        if (branching->end == BRANCH_FALSE)
            return fail_at(search, branching_point(search, branching, 0));
        if (branching->end != BRANCH_TIGHT || critical_point(search, goal, branching) ||
            search->falsified)
            return NULL;
    }
    search->wants_more = true;
    return NULL;
}

static const struct proof *cut_at(struct search *search, struct goal goal, term question)
{
    if (search->cuts >= MOST_CUTS + 2 * search->effort) {
        search->wants_more = true;
        return NULL;
    }
    search->cuts++;
    const struct proof *proof = by(search, goal, RULE_CASES, TERMS(question));
    search->cuts--;
    return proof;
}

static bool is_open_question(struct region *region, term a, term b)
{
    struct terms *terms = region->terms;
    return !region_shows(region, AT_MOST(a, b), BASE_PRECISION) &&
           !region_shows(region, AT_MOST(b, a), BASE_PRECISION);
}

/* A comparison that puts the critical point, or the diagonal on which it lies, on an edge. */
static term cut_through(struct search *search, struct goal goal, const struct pin *point)
{
    struct terms *terms = search->terms;
    term margin = SUB(goal.claim->arg[1], goal.claim->arg[0]);
    for (const struct pin *p = point; p; p = p->next)
        for (const struct pin *q = p->next; q; q = q->next)
            if (is_open_question(goal.region, p->variable, q->variable) &&
                normal_is_zero(region_algebra(goal.region),
                               term_replace(terms, margin, p->variable, q->variable)))
                return AT_MOST(p->variable, q->variable);
    /* The margin may vanish along the curve on which its slope does. */
    for (const struct pin *p = point; p && point->next && !(margin->kinds & PIECEWISE_KINDS);
         p = p->next) {
        term roots[2];
        for (size_t i = solve_for(search, goal.region, term_derivative(terms, margin, p->variable),
                                  p->variable, roots);
             i-- > 0;)
            if (roots[i]->variables && is_open_question(goal.region, p->variable, roots[i]) &&
                normal_is_zero(region_algebra(goal.region),
                               term_replace(terms, margin, p->variable, roots[i])))
                return AT_MOST(p->variable, roots[i]);
    }
    for (const struct pin *p = point; p; p = p->next) {
        if (term_is_infinite(p->value) || !is_open_question(goal.region, p->variable, p->value))
            continue;
        const struct pin *others = NULL;
        for (const struct pin *q = point; q; q = q->next)
            others = q == p ? others : pin_add(search, others, q->variable, q->value);
        if (!point->next ||
            !normal_is_zero(region_algebra(goal.region), term_at(search, margin, others)))
            return AT_MOST(p->variable, p->value);
    }
    return NULL;
}

static const struct proof *prove_near_ends(struct search *search, struct goal goal,
                                           const struct pin *point)
{
    const struct proof *proof = NULL;
    for (; point && !proof && worth_going_on(search); point = point->next)
        for (unsigned upper = 0; upper < 2 && !proof; upper++)
            if (constant_end(search, goal.region, point->variable, upper).value == point->value)
                proof = prove_near_end(search, goal, point->variable, upper);
    return proof;
}

/* An integer variable is tried value by value, unless the trouble is at infinity. */
static const struct proof *prove_by_integers(struct search *search, struct goal goal,
                                             const struct pin *point, bool *applies)
{
    struct terms *terms = search->terms;
    bool alone = point && !point->next;
    for (; point; point = point->next) {
        term n = point->variable;
        if (!n->integer || term_is_infinite(point->value) ||
            (!alone && !isfinite(span_of(goal.region, n).hi)))
            continue;
        *applies = true;
        term question = region_shows(goal.region, AT_MOST(n, point->value), BASE_PRECISION)
                            ? LESS(n, point->value)
                            : AT_MOST(n, point->value);
        struct span span = span_of(goal.region, n);
        return span.hi - span.lo < 1e4 ? prove_by_halves(search, goal, n)
                                       : cut_at(search, goal, question);
    }
    return NULL;
}

static const struct proof *prove_exactly(struct search *search, struct goal goal,
                                         const struct pin *point)
{
    bool applies = false;
    const struct proof *proof = prove_identity(search, goal);
    if (!proof && !fails_at_a_sample(search, goal))
        proof = prove_linear(search, goal);
    if (!proof && worth_going_on(search))
        proof = prove_by_lemmas(search, goal);
    if (!proof && worth_going_on(search))
        proof = prove_by_integers(search, goal, point, &applies);
    if (!proof && !applies && worth_going_on(search))
        proof = prove_by_summands(search, goal);
    if (proof || applies || !worth_going_on(search))
        return proof;
    if (goal.claim->kinds & PIECEWISE_KINDS)
        return prove_by_pieces(search, goal, goal.claim);
    bool several = point && point->next;
    for (const struct pin *p = point; p && !proof; p = p->next)
        if (!isfinite(span_of(goal.region, p->variable).hi - span_of(goal.region, p->variable).lo))
            proof = prove_by_period(search, goal, p->variable);
    if (!proof && worth_going_on(search))
        proof = prove_by_division(search, goal);
    if (!proof && worth_going_on(search))
        proof = prove_by_completed_square(search, goal);
    if (!proof && several && worth_going_on(search))
        proof = prove_by_logarithms(search, goal);
    if (!proof && several && worth_going_on(search))
        proof = prove_by_slope(search, goal);
    if (!proof && worth_going_on(search))
        proof = prove_by_disjunction(search, goal, &applies);
    if (proof || applies || !worth_going_on(search))
        return proof;
    if (goal.claim->kind == TERM_UNEQUAL && (proof = prove_one_side(search, goal)))
        return proof;
    term question = cut_through(search, goal, point);
    if (question && ((proof = cut_at(search, goal, question)) || !several))
        return proof;

    strategy *const reshapings[] = {prove_by_logarithms, prove_by_squares, NULL, prove_by_factors,
                                    prove_by_slope};
    for (size_t i = 0;
         !proof && i < sizeof reshapings / sizeof *reshapings && worth_going_on(search); i++)
        proof = reshapings[i] ? reshapings[i](search, goal) : prove_near_ends(search, goal, point);
    /* Those drop the constraints, so the claim may yet hold because its failure would break one. */
    return proof || !has_relations(goal.region) || !spend(search, 0)
               ? proof
               : prove_by_contradiction(search, goal);
}

static void note_obstacle(struct search *search, const struct branching *branching,
                          const struct pin *point, bool critical)
{
    const char *why = branching->end == BRANCH_SPENT ? "the budget ran out near"
                      : is_infinite_point(point)     ? "the tail is not settled at"
                      : critical                     ? "equality or a singularity is suspected at"
                                                     : "the margin is too thin to settle near";
    search->obstacle = arena_format(search->arena, "%s %s", why, point_text(search, point));
}

/* Trouble with no simple cause is put down to the nearest infinite ends. */
static const struct pin *point_at_infinity(struct search *search, struct branching *branching)
{
    for (size_t i = 0; i < branching->problem.axis_count; i++) {
        const struct axis *axis = &branching->problem.axes[i];
        bool upper = axis->high == HUGE_VAL && (branching->point[i] >= 0 || isfinite(axis->low));
        if (upper || axis->low == -HUGE_VAL)
            branching->point[i] = upper ? axis->high : axis->low;
    }
    return branching_point(search, branching, 1e-6);
}

static const struct proof *prove_varying(struct search *search, struct goal goal)
{
    struct branching branching;
    if (!branching_init(search, &branching, goal, BASE_PRECISION))
        return prove_exactly(search, goal, NULL);
    branching_run(search, &branching);
    if (branching.end == BRANCH_PROVED)
        return branching_proof(search, &branching, goal);
    if (!branching.has_point || !worth_going_on(search))
        return NULL;
    const struct pin *rough = branching_point(search, &branching, 0);
    if (branching.end == BRANCH_FALSE)
        return fail_at(search, rough);
    const struct pin *critical = critical_point(search, goal, &branching);
    if (search->falsified)
        return NULL;
    if (!critical && branching_is_unbounded(&branching)) {
        fail_at(search, branching_point(search, &branching, 1e-12));
        search->falsified = false;
        critical = point_at_infinity(search, &branching);
    }
    const struct pin *point = critical ? critical : branching_point(search, &branching, 1e-12);
    fail_at(search, point);
    search->falsified = false;
    note_obstacle(search, &branching,
                  critical ? critical : branching_point(search, &branching, 1e-6), critical);
    if (!critical && branching.end == BRANCH_TIGHT) {
        if (has_remainder(search, goal.claim) &&
            fuzzy(search, goal_of(goal.region, term_at(search, goal.claim, rough)),
                  FIRST_RAISED_PRECISION))
            return NULL;
        const struct proof *proof = prove_precisely(search, goal, &branching);
        if (proof || !worth_going_on(search))
            return proof;
        critical = critical_point(search, goal, &branching);
    }
    return search->falsified ? NULL : prove_exactly(search, goal, critical ? critical : point);
}

const struct proof *prove_comparison(struct search *search, struct goal goal)
{
    term p = goal.claim;
    if (!term_is_comparison(p))
        return p->kind == TERM_FALSE ? prove_empty(search, goal) : NULL;
    if (!linked_variables(search, goal.region, p).count)
        return prove_constant(search, goal);
    if (p->kind == TERM_EQUAL)
        return prove_equation(search, goal);
    const struct proof *proof =
        p->size < SMALL_CLAIM && has_relations(goal.region) ? prove_linear(search, goal) : NULL;
    if (proof || search->falsified)
        return proof;
    return splits_in_two(p) ? prove_both_branches(search, goal) : prove_varying(search, goal);
}
