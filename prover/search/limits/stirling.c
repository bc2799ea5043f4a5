/* The series of several gamma functions grow too long when multiplied out, and the limit of a
 * product needs only the first term of each. */
#include "search/limits/limits.h"

#include "checker/exact/derivative.h"
#include "checker/exact/normal.h"
#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"
#include "search/sequences/script.h"

#include <stdlib.h>

enum { FEWEST_FACTORS = 4 };

/* The call to the power `sign`, as its size times a ratio that converges; or NULL. The ratio is
 * a sum of one term, since the rule `limit` takes a sum's limit apart from the rest. */
static term with_ratio_apart(struct region *near, term call, term sign, term v)
{
    struct terms *terms = near->terms;
    term u = call->arg[0];
    term slope = simplified(near, term_derivative(terms, u, v));
    if (literal_sign(slope) <= 0)
        return NULL;
    term y = MUL(slope, v);
    term size = MUL(POW(y, SUB(u, FRACTION(1, 2))), CALL(EXP, NEG(y)));
    term once = term_variable(terms, "once", true);
    term ratio = POW(DIV(call, size), sign);
    return MUL(POW(size, sign), head_over(terms, TERM_SUM, once, terms->zero, terms->zero, ratio));
}

/* The operand with the ratios apart, if it is a product with many such factors; or NULL. */
static term factored_operand(const struct task *task, term v)
{
    struct terms *terms = task->search->terms;
    struct region *near =
        region_assume(region_bind(task->goal.region, v), near_point(terms, task->head, v));
    struct algebra *algebra = region_algebra(near);
    struct polynomial p = normal_form(algebra, operand_at(terms, task->head, v));
    if (p.count != 1)
        return NULL;
    term product = p.items->coefficient;
    long count = 0;
    for (const struct factor *f = p.items->factors; f < p.items->factors + p.items->count; f++) {
        long power = 0;
        term apart = CALLS(f->atom, GAMMA) && term_to_long(f->exponent, &power)
                         ? with_ratio_apart(near, f->atom, NUMBER(power < 0 ? -1 : 1), v)
                         : NULL;
        count += apart ? labs(power) : 0;
        product = MUL(product, apart ? POW(apart, NUMBER(labs(power))) : POW(f->atom, f->exponent));
    }
    return count >= FEWEST_FACTORS ? product : NULL;
}

struct result by_stirling_ratios(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    term v = limit_variable(task);
    term g = factored_operand(task, v);
    struct script script = script_for(search, task->goal);
    if (!g || !script_step(&script, prove_equal, RULE_SQUEEZE,
                           TERMS(task->head, v, near_point(terms, task->head, v), g, g)))
        return NOT_APPLICABLE;
    struct task rest = {.search = search, script.goal, limit_like(terms, task->head, v, g)};
    return script_close(&script, by_series(&rest));
}
