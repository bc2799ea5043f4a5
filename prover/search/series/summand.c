#include "search/series/summand.h"

#include "checker/exact/derivative.h"
#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"
#include "search/series/gosper.h"

struct summand summand_of(struct search *search, struct goal goal, term sum)
{
    search->context.detached++;
    term k = fresh_variable(search, goal.region, sum->arg[0]->name, true);
    search->context.detached--;
    return summand_at(search, goal, sum, k);
}

struct summand summand_at(struct search *search, struct goal goal, term sum, term k)
{
    struct terms *terms = search->terms;
    term range = sum->arg[0];
    struct region *inside = region_assume(region_bind(goal.region, k),
                                          term_between(terms, 0, range->arg[0], k, range->arg[1]));
    return (struct summand){search,        terms,         goal,  sum, k, operand_at(terms, sum, k),
                            range->arg[0], range->arg[1], inside};
}

bool holds_for(const struct summand *s, term p)
{
    return guess(s->search, goal_of(s->goal.region, p)).proof;
}

term total_of(const struct summand *s, term g)
{
    return head_over(s->terms, TERM_SUM, s->k, s->lo, s->hi, g);
}

term part_of(const struct summand *s, term lo, term hi)
{
    struct terms *terms = s->terms;
    term range = s->sum->arg[0];
    return APPLY(SUM, term_remake(terms, range, (term[]){lo, hi, range->arg[2]}));
}

term at_index(const struct summand *s, term t, term index)
{
    return term_replace(s->terms, t, s->k, index);
}

/* `power` counts how often t is a factor of the whole. */
static term stripped(const struct summand *s, term t, term power, term *ratio)
{
    struct terms *terms = s->terms;
    if (!term_contains(t, s->k))
        return t;
    if (t->kind == TERM_NEG || t->kind == TERM_MUL || t->kind == TERM_DIV) {
        term a = stripped(s, t->arg[0], power, ratio);
        term b = t->arity > 1
                     ? stripped(s, t->arg[1], t->kind == TERM_DIV ? NEG(power) : power, ratio)
                     : a;
        return a && b ? term_remake(terms, t, (term[]){a, b}) : NULL;
    }
    bool exponential = CALLS(t, EXP);
    if (!exponential && t->kind != TERM_POW)
        return t;
    term exponent = t->arg[!exponential];
    if (!term_contains(exponent, s->k)) {
        term base = stripped(s, t->arg[0], MUL(power, exponent), ratio);
        return base ? POW(base, exponent) : NULL;
    }
    term slope = term_derivative(terms, exponent, s->k);
    slope = slope ? simplified(s->inside, MUL(slope, power)) : NULL;
    if (!slope || term_contains(slope, s->k) || (!exponential && term_contains(t->arg[0], s->k)))
        return t;
    term start = simplified(s->inside, at_index(s, exponent, terms->zero));
    *ratio = MUL(*ratio, exponential ? CALL(EXP, slope) : POW(t->arg[0], slope));
    return exponential ? CALL(EXP, start) : POW(t->arg[0], start);
}

term without_geometric_factor(const struct summand *s, term *ratio)
{
    *ratio = s->terms->one;
    return stripped(s, s->f, s->terms->one, ratio);
}

static term in_lowest_terms(const struct summand *s, term t)
{
    struct field field;
    struct ratio value;
    field_init(&field, s->search, s->inside, s->k);
    term found =
        ratio_read(&field, generic_form(&field, t), &value) ? ratio_term(&field, value) : NULL;
    found = field.overflow ? NULL : found;
    field_clear(&field);
    return found;
}

term free_of_index(const struct summand *s, term t)
{
    term found = in_lowest_terms(s, t);
    return found && !term_contains(found, s->k) ? found : NULL;
}

term term_ratio(const struct summand *s)
{
    struct terms *terms = s->terms;
    return in_lowest_terms(s, DIV(at_index(s, s->f, ADD(s->k, terms->one)), s->f));
}

term inner_sum(const struct summand *s)
{
    struct term_list sums = subterms(s->search, s->f, TERM_BIT(TERM_SUM) | TERM_BIT(TERM_PRODUCT));
    for (size_t i = sums.count; i-- > 0;)
        if (term_contains(sums.items[i], s->k))
            return sums.items[i];
    return NULL;
}

term slope_in_sum(const struct summand *s)
{
    struct terms *terms = s->terms;
    term u = fresh_variable(s->search, s->inside, "total", false);
    term margin = term_replace(terms, SUB(s->goal.claim->arg[1], s->goal.claim->arg[0]), s->sum, u);
    term slope = term_derivative(terms, margin, u);
    slope = slope ? simplified(region_bind(s->goal.region, u), slope) : u;
    return term_contains(slope, u) ? NULL : slope;
}

term claimed_value(const struct summand *s)
{
    struct terms *terms = s->terms;
    const term *sides = s->goal.claim->arg;
    if (!term_is_comparison(s->goal.claim))
        return NULL;
    for (unsigned side = 0; side < 2; side++)
        if (sides[side] == s->sum && !term_contains(sides[!side], s->sum))
            return sides[!side];
    term slope = slope_in_sum(s);
    return slope && slope != terms->zero
               ? DIV(term_replace(terms, SUB(sides[0], sides[1]), s->sum, terms->zero), slope)
               : NULL;
}

/* The goal says that a sum, whose ends have one normal form, is its only term. */
static struct result prove_single(struct search *search, struct goal goal)
{
    struct terms *terms = search->terms;
    const term *ends = goal.claim->arg[0]->arg[0]->arg;
    unsigned longer = ends[0]->size < ends[1]->size;
    struct script script = script_for(search, goal);
    if ((ends[0] != ends[1] &&
         !script_step(&script, prove_identity, RULE_REWRITE, TERMS(ends[longer], ends[!longer]))) ||
        !script_step(&script, guess, RULE_EXPAND, TERMS(terms->one)))
        return NOT_APPLICABLE;
    return script_finish(&script, guess);
}

bool script_peel(struct script *script, term *sum, bool upper)
{
    struct terms *terms = script->search->terms;
    struct region *region = script->goal.region;
    term range = (*sum)->arg[0];
    term end = range->arg[upper];
    term cut = upper ? simplified(region, SUB(end, terms->one)) : end;
    term parts[] = {
        APPLY(SUM, term_remake(terms, range, (term[]){range->arg[0], cut, range->arg[2]})),
        APPLY(SUM, term_remake(terms, range,
                               (term[]){ADD(cut, terms->one), range->arg[1], range->arg[2]}))};
    term value = operand_at(terms, *sum, simplified(region, end));
    if (!script_step(script, guess, RULE_SPLIT, TERMS(*sum, cut)))
        return false;
    *sum = parts[!upper];
    struct draft draft =
        draft_step(script->search, script->goal, RULE_REWRITE, TERMS(parts[upper], value));
    if (draft_is_open(&draft))
        draft_give(&draft, prove_single(script->search, draft.premises[0]));
    return script_append(script, &draft);
}
