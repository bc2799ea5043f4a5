/* Sums that are a series of the table of lemmas, up to a shift and a polynomial factor. */
#include "search/series/plan.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "search/engine/strategies.h"

enum { MOST_VARIANTS = 4, HIGHEST_MOMENT = 6, LONGEST_SHIFT = 3, LARGEST_FACTOR = 150 };

/* A row whose terms are weight(k) x^(stride k + offset), with signs that alternate if it says so.
 * If it has moments, its last variable m brings a factor binomial(k, m), which spans the
 * polynomials. If it has a `step`, so do its terms at a, a + step, ... */
static const struct family {
    const char *row, *weight;
    long first, stride, offset;
    bool alternates, has_moments;
    long step;
} families[] = {
    {"geometric_moments", "1", 0, 1, .has_moments = true},
    {"exponential_moments", "1/factorial(k)", 0, 1, .has_moments = true},
    {"logarithmic_series", "1/k", 1, .stride = 1},
    {"dilog_series", "1/k^2", 1, .stride = 1},
    {"cosine_series", "1/factorial(2*k)", 0, 2, 0, .alternates = true},
    {"sine_series", "1/factorial(2*k + 1)", 0, 2, 1, .alternates = true},
    {"arctangent_series", "1/(2*k + 1)", 0, 2, 1, .alternates = true},
    {"cosh_series", "1/factorial(2*k)", 0, .stride = 2},
    {"sinh_series", "1/factorial(2*k + 1)", 0, 2, .offset = 1},
    {"erf_series", "1/(factorial(k)*(2*k + 1))", 0, 2, 1, .alternates = true},
    {"Si_series", "1/(factorial(2*k + 1)*(2*k + 1))", 0, 2, 1, .alternates = true},
    {"Ei_series", "1/(k*factorial(k))", 1, .stride = 1},
    {"atanh_series", "1/(2*k + 1)", 0, 2, .offset = 1},
    {"central_binomial_series", "binomial(2*k, k)", 0, .stride = 1},
    {"catalan_series", "binomial(2*k, k)/(k + 1)", 0, .stride = 1},
    {"arcsine_series", "binomial(2*k, k)/(2*k + 1)", 0, 2, .offset = 1},
    {"arcsine_square_series", "1/(k^2*binomial(2*k, k))", 1, .stride = 2},
    {"arcsine_quotient_series", "1/((2*k + 1)*binomial(2*k, k))", 0, 2, .offset = 1},
    {"asinh_quotient_series", "1/((2*k + 1)*binomial(2*k, k))", 0, 2, 1, .alternates = true},
    {"binomial_series", "binomial(a, k)", 0, 1, .step = -1},
    {"negative_binomial_series", "gamma(k + a)/factorial(k)", 0, 1, .step = 1},
    {"lower_gamma_series", "1/gamma(k + a)", 0, 1, .step = 1},
    {"ellipk_series", "binomial(2*k, k)^2", 0, .stride = 1},
    {"ellipe_series", "binomial(2*k, k)^2/(1 - 2*k)", 0, .stride = 1},
    {"scaled_erf_series", "factorial(k)/factorial(2*k + 1)", 0, 2, .offset = 1},
    {"besseli_series", "1/(factorial(k)*gamma(k + a))", 0, 2, .step = 1},
    {"besselj_series", "1/(factorial(k)*gamma(k + a))", 0, 2, 0, true, .step = 1},
};

static term find_name(const struct scope *scope, const char *name)
{
    return name[1] || (*name != 'k' && *name != 'a') ? NULL
                                                     : ((const term *)scope->data)[*name == 'a'];
}

static term weight_of(const struct summand *s, const struct family *family, term a)
{
    term weight =
        parse_term(s->terms, family->weight, &(struct scope){find_name, (term[]){s->k, a}, 0},
                   &(struct diagnostic){0});
    return weight ? weight : s->terms->one; /* past the deadline, nothing is read */
}

/* Whether k occurs only in arithmetic and factorials. */
static bool is_hypergeometric(term t, term k)
{
    bool plain = t == k || (t->kind >= TERM_ADD && t->kind <= TERM_DIV) || t->kind == TERM_NEG ||
                 t->kind == TERM_BINOMIAL || CALLS(t, GAMMA) ||
                 (t->kind == TERM_POW && t->arg[1]->kind == TERM_NUMBER && t->arg[1]->integer);
    for (unsigned i = 0; plain && i < t->arity; i++)
        plain = is_hypergeometric(t->arg[i], k);
    return plain || !term_contains(t, k);
}

/* The coefficients of p in the basis binomial(k, m), by differences; 0 if p is no polynomial. */
static size_t binomial_coefficients(const struct summand *s, term p, term *coefficients)
{
    struct terms *terms = s->terms;
    struct algebra *algebra = region_algebra(s->inside);
    p = normal_term(algebra, p);
    struct term_list factorials = subterms(s->search, p, TERM_BIT(TERM_CALL));
    for (size_t i = 0; i < factorials.count; i++)
        if (term_contains(factorials.items[i], s->k))
            return 0;
    for (size_t m = 0; m <= HIGHEST_MOMENT && p->size < LARGEST_FACTOR &&
                       is_hypergeometric(p, s->k) && spend(s->search, 20);
         m++) {
        p = normal_term(algebra, p);
        /* The first index may lie where p, as written, has no value. */
        term constant = at_index(s, p, terms->zero);
        coefficients[m] = simplified(s->goal.region, constant);
        p = SUB(at_index(s, p, ADD(s->k, terms->one)), p);
        if (normal_is_zero(algebra, p))
            return m + 1;
    }
    return 0;
}

/* x with x^2 = t, as plainly as may be. */
static term square_root(struct terms *terms, term t)
{
    if (t->kind == TERM_POW && DIV(t->arg[1], NUMBER(2))->integer)
        return POW(t->arg[0], DIV(t->arg[1], NUMBER(2)));
    if (t->kind == TERM_MUL || t->kind == TERM_DIV)
        return term_binary(terms, t->kind, square_root(terms, t->arg[0]),
                           square_root(terms, t->arg[1]));
    return CALL(SQRT, t);
}

static term without_sign(struct terms *terms, term t)
{
    if (t->kind == TERM_MUL && literal_sign(t->arg[0]) < 0)
        return MUL(NEG(t->arg[0]), t->arg[1]);
    return t->kind == TERM_NEG ? t->arg[0] : NEG(t);
}

/* The row's x, for terms with this ratio; or NULL. */
static term argument_of(const struct summand *s, const struct family *family, term ratio)
{
    if (!ratio)
        return NULL;
    term square = family->alternates ? without_sign(s->terms, ratio) : ratio;
    if (family->stride == 1)
        return ratio;
    return region_signs(s->goal.region, square) & MAY_BE_NEGATIVE ? NULL
                                                                  : square_root(s->terms, square);
}

/* The value of a that the factorials and binomials of t suggest, other than 1 if may be; or NULL.
 */
static term parameter_in(const struct summand *s, term t)
{
    struct terms *terms = s->terms;
    struct term_list found = subterms(s->search, t, TERM_BIT(TERM_CALL) | TERM_BIT(TERM_BINOMIAL));
    term value = NULL;
    for (size_t i = 0; i < found.count; i++) {
        term call = found.items[i];
        term u = call->arg[0];
        if ((call->kind == TERM_CALL && !CALLS(call, GAMMA)) || !term_contains(call, s->k))
            continue;
        if (term_contains(u, s->k))
            u = simplified(s->inside, SUB(ADD(u, NUMBER(call->kind == TERM_BINOMIAL)), s->k));
        if (!term_contains(u, s->k) && (!value || u != terms->one))
            value = u;
    }
    return value;
}

size_t series_like(const struct summand *s, struct field *field, term kernel,
                   struct known_series series[MOST_SIMILAR], struct ratio multiples[MOST_SIMILAR])
{
    struct terms *terms = s->terms;
    struct summand whole = *s;
    whole.f = kernel;
    term ratio = NULL;
    term rest = without_geometric_factor(&whole, &ratio);
    if (!rest || !is_hypergeometric(rest, s->k))
        return 0;
    term first = parameter_in(s, rest);
    size_t count = 0;
    for (const struct family *at = families; at < families + sizeof families / sizeof *families;
         at++) {
        term x = argument_of(s, at, ratio);
        long variants = at->has_moments || at->step ? MOST_VARIANTS : 1;
        if (!x || (at->step && (count || !first)))
            continue;
        for (long m = 0; m < variants && count < MOST_SIMILAR; m++) {
            term a =
                at->step ? simplified(s->goal.region, ADD(first, NUMBER(m * at->step))) : NUMBER(m);
            term weight = MUL(weight_of(s, at, a), at->offset ? x : terms->one);
            if (at->has_moments)
                weight = MUL(weight, term_binary(terms, TERM_BINOMIAL, s->k, a));
            if (!quotient_of(field, weight, rest, &multiples[count]))
                break;
            series[count++] =
                (struct known_series){at->row, {x, a}, 1 + (variants > 1), at->first, NULL};
        }
    }
    return count;
}

static struct result by_family(const struct summand *s, const struct family *family, term rest,
                               term ratio, long shift)
{
    struct terms *terms = s->terms;
    term x = family->step ? NULL : argument_of(s, family, ratio);
    if (!x)
        return NOT_APPLICABLE;
    term weight = weight_of(s, family, NULL);
    term coefficients[HIGHEST_MOMENT + 1];
    size_t count = binomial_coefficients(
        s, DIV(rest, at_index(s, weight, ADD(s->k, NUMBER(shift)))), coefficients);
    if (!count || (count > 1 && !family->has_moments))
        return NOT_APPLICABLE;
    if (shift)
        return by(s->search, s->goal, RULE_SHIFT, TERMS(s->sum, NUMBER(-shift), terms->one, s->k));
    if (LESS(s->lo, NUMBER(family->first)) == terms->truth)
        return by(s->search, s->goal, RULE_SPLIT, TERMS(s->sum, NUMBER(family->first - 1)));
    struct combination sum = {0};
    for (size_t m = 0; m < count; m++) {
        term c =
            family->offset ? simplified(s->goal.region, DIV(coefficients[m], x)) : coefficients[m];
        if (!add_classical_sum(s, &sum, c, family->row, (term[]){x, NUMBER((long)m)},
                               1 + family->has_moments))
            return NOT_APPLICABLE;
    }
    return prove_by_combination(s, &sum);
}

/* The sum of p(k) binomial(n, k) x^k y^(n - k) from 0 to n, however its factors are written. */
static struct result by_binomial_theorem(const struct summand *s)
{
    struct terms *terms = s->terms;
    term choices = term_binary(terms, TERM_BINOMIAL, s->hi, s->k);
    term bases[] = {terms->one, terms->one};
    term rest = term_replace(terms, s->f, choices, terms->one);
    term known = rest == s->f ? choices : terms->one;
    struct term_list powers = subterms(s->search, rest, TERM_BIT(TERM_POW));
    struct summand power = *s;
    for (size_t i = 0; i < powers.count; i++) {
        term t = powers.items[i];
        if (t->kind == TERM_POW && t->arg[1] == SUB(s->hi, s->k) &&
            !term_contains(t->arg[0], s->k)) {
            bases[1] = MUL(bases[1], t->arg[0]);
            rest = term_replace(terms, rest, t, terms->one);
        }
    }
    power.f = rest;
    rest = without_geometric_factor(&power, &bases[0]);
    if (rest && known != terms->one) {
        struct field field;
        field_init(&field, s->search, s->inside, s->k);
        rest = generic_form(&field, DIV(rest, known));
        field_clear(&field);
    }
    term coefficients[HIGHEST_MOMENT + 1];
    size_t count = rest ? binomial_coefficients(s, rest, coefficients) : 0;
    struct combination sum = {0};
    if (!count && rest &&
        binomial_coefficients(s, MUL(rest, ADD(s->k, terms->one)), coefficients) == 1 &&
        !add_classical_sum(s, &sum, coefficients[0], "binomial_mean",
                           TERMS(bases[0], bases[1], s->hi)))
        return NOT_APPLICABLE;
    for (size_t m = 0; m < count; m++)
        if (!add_classical_sum(s, &sum, coefficients[m], "binomial_moments",
                               TERMS(bases[0], bases[1], s->hi, NUMBER((long)m))))
            return NOT_APPLICABLE;
    return prove_by_combination(s, &sum);
}

/* c/(k + a)^p, perhaps with signs that alternate. */
static struct result by_zeta(const struct summand *s, term rest, term ratio, term power)
{
    struct terms *terms = s->terms;
    term slope = simplified(s->inside, term_derivative(terms, power->arg[0], s->k));
    term a = simplified(s->goal.region, DIV(at_index(s, power->arg[0], terms->zero), slope));
    if (term_contains(slope, s->k) || slope == terms->zero || term_contains(power->arg[1], s->k))
        return NOT_APPLICABLE;
    term c = term_replace(terms, rest, power, POW(slope, power->arg[1]));
    term u = fresh_variable(s->search, s->inside, "power", false);
    term bare = term_replace(terms, rest, power, u);
    struct region *region = region_bind(s->inside, u);
    bool below = !term_contains(simplified(region, MUL(bare, u)), u);
    if (term_contains(c, s->k) || (!below && term_contains(simplified(region, DIV(bare, u)), u)))
        return NOT_APPLICABLE;
    term p = below ? power->arg[1] : NEG(power->arg[1]);
    if (literal_sign(a) < 0 || (literal_sign(a) > 0 && a->integer))
        return by(s->search, s->goal, RULE_SHIFT,
                  TERMS(s->sum, NEG(APPLY(FLOOR, a)), terms->one, s->k));
    struct combination sum = {0};
    bool plain = ratio == terms->one;
    bool found = a == terms->zero
                     ? add_classical_sum(s, &sum, c, plain ? "zeta_series" : "eta_series", TERMS(p))
                     : plain && add_classical_sum(s, &sum, c, "hurwitz_series", TERMS(a, p));
    return found ? prove_by_combination(s, &sum) : NOT_APPLICABLE;
}

struct result sum_by_known_series(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    term ratio = NULL;
    term rest = without_geometric_factor(&s, &ratio);
    struct result result = NOT_APPLICABLE;
    if (!rest || (rest->kinds & HEAD_KINDS) || !term_contains(s.f, s.k) || !s.lo->integer)
        return result;
    if (s.lo->kind != TERM_NUMBER)
        return result;
    if (!term_is_infinite(s.hi))
        return (s.f->kinds & TERM_BIT(TERM_BINOMIAL)) || (s.f->functions & FUNCTION_BIT(GAMMA))
                   ? by_binomial_theorem(&s)
                   : result;
    for (long turn = 0; is_hypergeometric(rest, s.k) && turn <= 2 * LONGEST_SHIFT; turn++)
        for (size_t i = 0; i < sizeof families / sizeof *families &&
                           result.kind == RESULT_NOT_APPLICABLE && spend(s.search, 0);
             i++)
            result =
                by_family(&s, &families[i], rest, ratio, turn % 2 ? (turn + 1) / 2 : -turn / 2);
    return result;
}

struct result sum_by_zeta(const struct task *task)
{
    struct summand s = summand_of(task->search, task->goal, task->head);
    struct terms *terms = s.terms;
    term ratio = NULL;
    term rest = without_geometric_factor(&s, &ratio);
    struct result result = NOT_APPLICABLE;
    if (!rest || APPLY(ABS, ratio) != terms->one || s.lo->kind != TERM_NUMBER)
        return result;
    struct term_list powers = subterms(s.search, rest, TERM_BIT(TERM_POW));
    for (size_t i = 0; i < powers.count && result.kind == RESULT_NOT_APPLICABLE; i++)
        result = by_zeta(&s, rest, ratio, powers.items[i]);
    return result;
}
