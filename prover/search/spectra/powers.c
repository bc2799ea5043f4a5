/* De Moivre's theorem. z^n is written out with the principal angle of z; any other angle with the
 * same sine and cosine has the same multiples. */
#include "search/spectra/moduli.h"

#include "search/sequences/sequences.h"

enum { ANGLE_FUEL = 200000 };

struct angles {
    term principal, plain;
    term n; /* the multiple */
};

static term wave_at(struct terms *terms, bool sine, term angle)
{
    return sine ? CALL(SIN, angle) : CALL(COS, angle);
}

static term waves_agree(struct terms *terms, term a, term b)
{
    return AND(EQUAL(CALL(COS, a), CALL(COS, b)), EQUAL(CALL(SIN, a), CALL(SIN, b)));
}

/* A sine or cosine in t of an integer times a principal angle, or NULL. */
static term find_multiple(struct search *search, term t, struct angles *angles)
{
    struct term_list calls = subterms(search, t, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < 2 * calls.count; i++) {
        term wave = calls.items[i / 2];
        term product = wave->arg[0];
        if (!(CALLS(wave, SIN) || CALLS(wave, COS)) || product->kind != TERM_MUL)
            continue;
        term angle = product->arg[i % 2];
        term n = product->arg[!(i % 2)];
        if (angle->kind == TERM_IF && (angle->functions & FUNCTION_BIT(ATAN)) && n->integer &&
            n->variables &&
            (!angles->principal || (angles->principal == angle && angles->n == n))) {
            angles->principal = angle;
            angles->n = n;
            return wave;
        }
    }
    return NULL;
}

/* The sum of angles is expanded, and then the facts turn each wave of a into one of b. */
static struct result prove_next_multiple(struct search *search, struct goal goal, term m, term a,
                                         term b)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    term next = MUL(ADD(m, terms->one), a);
    term last = MUL(m, a);
    term sums[] = {SUB(MUL(CALL(COS, last), CALL(COS, a)), MUL(CALL(SIN, last), CALL(SIN, a))),
                   ADD(MUL(CALL(SIN, last), CALL(COS, a)), MUL(CALL(COS, last), CALL(SIN, a)))};
    bool done = true;
    for (unsigned sine = 0; sine < 2; sine++)
        done = done && script_step(&script, prove_identity, RULE_REWRITE,
                                   TERMS(wave_at(terms, sine, next), sums[sine]));
    for (unsigned i = 0; i < 4; i++)
        done = done && script_step(&script, prove_natural, RULE_REWRITE,
                                   TERMS(wave_at(terms, i % 2, i < 2 ? last : a),
                                         wave_at(terms, i % 2, i < 2 ? MUL(m, b) : b)));
    struct draft both =
        done ? draft_step(search, script.goal, RULE_BOTH, NO_TERMS) : (struct draft){0};
    return script_close(&script, draft_finish(search, &both, prove_identity));
}

/* The principal angle gives way to a variable, of which the facts know the sine and the cosine. */
static struct result prove_multiples_agree(struct search *search, struct goal goal,
                                           struct angles angles)
{
    struct terms *terms = search->terms;
    term a = fresh_variable(search, goal.region, "angle", false);
    term m = fresh_variable(search, goal.region, "multiple", true);
    term lemma = forall_integers(terms, m, terms->zero, ENDLESS,
                                 waves_agree(terms, MUL(m, a), MUL(m, angles.plain)));
    struct script script = script_for(search, goal);
    if (!script_step(&script, guess, RULE_GENERALISE, TERMS(angles.principal, a)))
        return NOT_APPLICABLE;
    struct draft induction =
        draft_step(search, goal_of(script.goal.region, lemma), RULE_INDUCT, TERMS(m));
    draft_side(search, &induction, guess);
    if (draft_is_open(&induction))
        draft_give(&induction, prove_next_multiple(search, induction.premises[induction.done], m, a,
                                                   angles.plain));
    return induction.proof && script_instance(&script, lemma, induction.proof, angles.n)
               ? script_finish(&script, prove_natural)
               : NOT_APPLICABLE;
}

/* The parts of z give way to variables, since their form is beside the point. */
static struct result prove_for_any_parts(struct search *search, struct goal goal, const term *parts)
{
    struct script script = script_for(search, goal);
    for (unsigned i = 0; i < 2; i++)
        if (parts[i]->arity &&
            !script_step(
                &script, guess, RULE_GENERALISE,
                TERMS(parts[i], fresh_variable(search, script.goal.region, "part", false))))
            return NOT_APPLICABLE;
    struct goal plain = script.goal;
    for (size_t i = plain.region->fact_count; i-- > 0;)
        if (!nonzero_modulus(plain.region->facts[i]) ||
            !term_contains(plain.claim, plain.region->facts[i]->arg[1]))
            plain.region = region_without(plain.region, i);
    return script_close(&script, inconclusive(prove(search, plain)));
}

/* |z|, as it stands in the principal angle of z; or NULL. */
static term modulus_in(struct search *search, term angle, term parts[2])
{
    struct terms *terms = search->terms;
    struct term_list calls = subterms(search, angle, TERM_BIT(TERM_CALL));
    for (size_t i = calls.count; i-- > 0;) {
        term modulus = calls.items[i];
        if (!CALLS(modulus, SQRT) || !nonzero_modulus(LESS(terms->zero, modulus->arg[0])))
            continue;
        for (unsigned k = 0; k < 2; k++)
            parts[k] = modulus->arg[0]->arg[k]->arg[0];
        return modulus;
    }
    return NULL;
}

/* Adds that the principal angle has the cosine and sine x/|z| and y/|z|, which become `ratios`. */
static bool have_polar_form(struct script *script, term angle, term ratios[2])
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    term parts[2];
    term modulus = modulus_in(search, angle, parts);
    if (!modulus)
        return false;
    for (unsigned k = 0; k < 2; k++)
        ratios[k] = DIV(parts[k], modulus);
    term fact = AND(EQUAL(CALL(COS, angle), ratios[0]), EQUAL(CALL(SIN, angle), ratios[1]));
    return script_guess(script, LESS(terms->zero, modulus->arg[0])) &&
           script_have(script, fact,
                       prove_for_any_parts(search, goal_of(script->goal.region, fact), parts));
}

/* Tries the angles at which the parts of z have a cosine, and their negatives. */
static bool find_plain_angle(struct script *script, struct angles *angles)
{
    struct search *search = script->search;
    struct terms *terms = search->terms;
    struct term_list calls = subterms(search, angles->principal, TERM_BIT(TERM_CALL));
    term ratios[2];
    if (!(angles->principal->functions & FUNCTION_BIT(COS)) ||
        !have_polar_form(script, angles->principal, ratios))
        return false;
    for (size_t i = 0; i < 2 * calls.count; i++) {
        term wave = calls.items[i / 2];
        if (!CALLS(wave, COS))
            continue;
        angles->plain = i % 2 ? NEG(wave->arg[0]) : wave->arg[0];
        term fact = waves_agree(terms, angles->principal, angles->plain);
        struct script same = script_for(search, goal_of(script->goal.region, fact));
        const struct suspect *suspects = search->suspects;
        double reserve = begin_ration(search, ANGLE_FUEL);
        bool found = script_step(&same, prove_natural, RULE_REWRITE,
                                 TERMS(CALL(COS, angles->principal), ratios[0])) &&
                     script_step(&same, prove_natural, RULE_REWRITE,
                                 TERMS(CALL(SIN, angles->principal), ratios[1])) &&
                     script_have(script, fact, script_finish(&same, prove));
        end_ration(search, reserve);
        search->suspects = suspects;
        if (found)
            return true;
    }
    return false;
}

struct result prove_by_de_moivre(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct angles angles = {0};
    struct script script = script_for(search, goal);
    if (!find_multiple(search, goal.claim, &angles) || !find_plain_angle(&script, &angles))
        return NOT_APPLICABLE;
    term spelled = MUL(angles.n, angles.principal);
    term plain = MUL(angles.n, angles.plain);
    term fact = waves_agree(terms, spelled, plain);
    bool done = script_have(
        &script, fact, prove_multiples_agree(search, goal_of(script.goal.region, fact), angles));
    if (done && term_contains(goal.claim, MUL(angles.principal, angles.n)))
        done = script_step(&script, prove_identity, RULE_REWRITE,
                           TERMS(MUL(angles.principal, angles.n), spelled));
    for (unsigned sine = 0; sine < 2; sine++)
        done =
            done && script_step(&script, prove_natural, RULE_REWRITE,
                                TERMS(wave_at(terms, sine, spelled), wave_at(terms, sine, plain)));
    return done ? script_finish(&script, prove) : NOT_APPLICABLE;
}

/* x and y give way to r cos a and r sin a. */
static struct result prove_off_origin(struct search *search, struct goal goal, term angle)
{
    struct terms *terms = search->terms;
    struct script script = script_for(search, goal);
    term parts[2];
    term ratios[2];
    term modulus = modulus_in(search, angle, parts);
    if (!modulus)
        return NOT_APPLICABLE;
    term r = fresh_variable(search, goal.region, "r", false);
    term a = fresh_variable(search, region_bind(goal.region, r), "angle", false);
    bool done = have_polar_form(&script, angle, ratios) &&
                script_guess(&script, LESS(terms->zero, modulus)) &&
                script_step(&script, guess, RULE_GENERALISE, TERMS(angle, a)) &&
                script_step(&script, guess, RULE_GENERALISE, TERMS(modulus, r));
    for (unsigned sine = 0; sine < 2 && done; sine++) {
        term wave = wave_at(terms, sine, a);
        term fact = EQUAL(parts[sine], MUL(r, wave));
        struct script same = script_for(search, goal_of(script.goal.region, fact));
        done = script_step(&same, prove_natural, RULE_REWRITE, TERMS(wave, DIV(parts[sine], r))) &&
               script_have(&script, fact, script_finish(&same, prove_identity)) &&
               script_step(&script, prove_natural, RULE_REWRITE, TERMS(parts[sine], fact->arg[1]));
    }
    return done ? inconclusive(script_finish(&script, prove)) : NOT_APPLICABLE;
}

static struct result prove_at_origin(struct search *search, struct goal goal, const term *parts)
{
    struct script script = script_for(search, goal);
    for (unsigned i = 0; i < 2; i++)
        if (!script_step(&script, guess, RULE_REWRITE, TERMS(parts[i], search->terms->zero)))
            return NOT_APPLICABLE;
    return inconclusive(script_finish(&script, prove));
}

struct result prove_in_polar_form(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    struct term_list branches = subterms(search, goal.claim, TERM_BIT(TERM_IF));
    for (size_t i = branches.count; i-- > 0;) {
        term angle = branches.items[i];
        term parts[2];
        term modulus = angle->arg[1] == terms->zero && (angle->functions & FUNCTION_BIT(ATAN))
                           ? modulus_in(search, angle, parts)
                           : NULL;
        if (!modulus || parts[0]->kind != TERM_VARIABLE || parts[1]->kind != TERM_VARIABLE ||
            parts[0] == parts[1])
            continue;
        struct draft cases =
            draft_step(search, goal, RULE_CASES, TERMS(LESS(terms->zero, modulus->arg[0])));
        if (draft_is_open(&cases) && cases.proof->premise_count == 2) {
            draft_give(&cases, prove_off_origin(search, cases.premises[0], angle));
            if (draft_is_open(&cases))
                draft_give(&cases, prove_at_origin(search, cases.premises[1], parts));
            return draft_result(&cases);
        }
    }
    return NOT_APPLICABLE;
}
