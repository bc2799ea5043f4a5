/* A sum up to x whose terms depend on x, as that of moebius(n) log(x/n) does, is a combination of
 * running sums if each product in its terms is one of x times one of n. */
#include "search/steps/steps.h"

#include "checker/exact/normal.h"
#include "checker/kernel/theorems.h"
#include "search/engine/numbers.h"
#include "search/engine/strategies.h"
#include "search/series/combination.h"

enum { FEWEST_TERMS = 100 };

static void add_part(struct terms *terms, struct combination *sum, term coefficient, term summand)
{
    size_t at = 0;
    while (at < sum->count && sum->parts[at].coefficient != coefficient)
        at++;
    if (at == sum->count)
        sum->parts[sum->count++] = (struct known_sum){coefficient, .summand = terms->zero};
    sum->parts[at].summand = ADD(sum->parts[at].summand, summand);
}

static bool separate(const struct summand *s, term f, struct combination *sum)
{
    struct terms *terms = s->terms;
    struct polynomial p = normal_form(region_algebra(s->inside), f);
    for (size_t i = 0; i < p.count; i++) {
        term halves[] = {terms->one, p.items[i].coefficient};
        for (size_t j = 0; j < p.items[i].count; j++) {
            struct factor factor = p.items[i].factors[j];
            bool of_index = term_contains(factor.atom, s->k);
            if (of_index && subterms(s->search, factor.atom, VARIABLES).count > 1)
                return false;
            halves[of_index] = MUL(halves[of_index], POW(factor.atom, factor.exponent));
        }
        if (sum->count == MOST_PARTS)
            return false;
        add_part(terms, sum, halves[0], halves[1]);
    }
    return sum->count;
}

static struct result prove_separated(struct summand s)
{
    struct terms *terms = s.terms;
    struct combination sum = {0};
    bool guarded = s.f->kind == TERM_IF && s.f->arg[2] == terms->zero &&
                   subterms(s.search, s.f->arg[0], VARIABLES).count == 1;
    if (!separate(&s, guarded ? s.f->arg[1] : s.f, &sum))
        return NOT_APPLICABLE;
    for (struct known_sum *part = sum.parts; part < sum.parts + sum.count; part++) {
        part->summand = guarded ? IF(s.f->arg[0], part->summand, terms->zero) : part->summand;
        part->value = total_of(&s, part->summand);
    }
    return prove_by_combination(&s, &sum);
}

struct result prove_by_separation(struct search *search, struct goal goal)
{
    struct term_list heads = outer_heads(search, goal.claim);
    for (size_t i = 0; i < heads.count; i++) {
        term sum = heads.items[i];
        if (!is_single(sum, TERM_BIT(TERM_SUM)))
            continue;
        const term *parts = sum->arg[0]->arg;
        struct span end =
            term_is_infinite(parts[1]) ? (struct span){0} : span_of(goal.region, parts[1]);
        if (parts[0]->kind == TERM_NUMBER && (parts[1]->variables & parts[2]->variables) &&
            end.hi - end.lo > FEWEST_TERMS && end.hi < farthest_step)
            return prove_separated(summand_of(search, goal, sum));
    }
    return NOT_APPLICABLE;
}
