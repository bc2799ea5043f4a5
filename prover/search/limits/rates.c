/* Which of two rates of growth is the greater may turn on the parameters. The series are run with a
 * listener, which notes each sign that they ask for in vain; that sign is then proved, or taken by
 * cases. */
#include "search/limits/limits.h"

#include "checker/exact/derivative.h"
#include "checker/exact/growth.h"
#include "checker/exact/normal.h"
#include "checker/kernel/germs.h"
#include "checker/kernel/theorems.h"
#include "search/engine/strategies.h"
#include "search/sequences/script.h"

enum { MOST_QUESTIONS = 8, LARGEST_QUESTION = 80, LISTENING_FUEL = 600, LISTENING_ORDER = 2 };

struct sign_listener {
    struct algebra algebra; /* first, so that its callback finds the rest */
    struct region *region;
    term s;
    term questions[MOST_QUESTIONS];
    size_t count;
};

static bool is_one_sign(unsigned signs)
{
    return !(signs & (signs - 1));
}

static unsigned note_sign(const struct algebra *algebra, term t)
{
    struct sign_listener *listener = algebra->region;
    struct algebra *plain = region_algebra(listener->region);
    unsigned signs = region_signs(listener->region, t);
    bool is_new = !is_one_sign(signs) && t->variables && !term_contains(t, listener->s) &&
                  t->kind != TERM_MIN && t->size < LARGEST_QUESTION && !(t->kinds & HEAD_KINDS);
    for (size_t i = 0; i < listener->count; i++)
        is_new &= listener->questions[i] != t;
    if (is_new && listener->count < MOST_QUESTIONS &&
        !is_one_sign(normal_signs(plain, normal_form(plain, t))))
        listener->questions[listener->count++] = t;
    return signs;
}

static void listen_to_series(struct sign_listener *listener, const struct task *task)
{
    struct terms *terms = task->search->terms;
    term range = task->head->arg[0];
    term a = range->arg[0];
    term s = fresh_variable(task->search, task->goal.region, "s", range->flags & RANGE_INTEGER);
    struct application step = {.terms = terms, .goal = task->goal};
    struct algebra *far_out = algebra_far_out(&step, s, terms->truth);
    *listener = (struct sign_listener){*far_out, far_out->region, s, .count = 0};
    listener->algebra.signs = note_sign;
    listener->algebra.region = listener;
    term path = term_is_infinite(a)
                    ? (a->arity ? NEG(s) : s)
                    : ADD(a, DIV(NUMBER(range->flags == RANGE_OPEN_HIGH ? -1 : 1), s));
    struct germs germs;
    germs_init(&germs, &listener->algebra, s, LISTENING_ORDER);
    growth_limit(&germs.algebra, germs_expanded(&germs, operand_at(terms, task->head, path)), s);
}

static term has_sign(struct terms *terms, term t, bool positive)
{
    return positive ? LESS(terms->zero, t) : LESS(t, terms->zero);
}

/* Where t is neither positive nor negative, a variable gives way to the value that makes it 0. */
static struct result prove_where_zero(struct search *search, struct goal goal, term t)
{
    struct terms *terms = search->terms;
    struct term_list variables = subterms(search, t, VARIABLES);
    for (size_t i = variables.count; i-- > 0;) {
        term x = variables.items[i];
        struct region *unbound = region_release(goal.region, x);
        term roots[2];
        size_t count = solve_for(search, unbound, t, x, roots);
        term simple[] = {terms->one, FRACTION(1, 2), variables.items[0]};
        for (size_t k = 0; k < sizeof simple / sizeof(term) && count != 1; k++)
            if (simple[k] != x &&
                normal_is_zero(region_algebra(goal.region), term_replace(terms, t, x, simple[k])))
                roots[0] = simple[k], count = 1;
        struct script script = script_for(search, goal);
        if (count == 1 && script_step(&script, guess, RULE_REWRITE, TERMS(x, roots[0])))
            return script_finish(&script, prove);
    }
    return prove_vacuous(search, goal);
}

static struct result prove_by_sign(struct search *search, struct goal goal, term t, bool positive)
{
    struct draft cases =
        draft_step(search, goal, RULE_CASES, TERMS(has_sign(search->terms, t, positive)));
    while (draft_is_open(&cases)) {
        struct goal next = cases.premises[cases.done];
        draft_give(&cases, cases.done + 1 < cases.proof->premise_count ? prove(search, next)
                           : positive ? prove_by_sign(search, next, t, false)
                                      : prove_where_zero(search, next, t));
    }
    return draft_result(&cases);
}

/* With `blindly`, cases are taken even if none of them settles the limit at once. */
static struct result by_signs(const struct task *task, bool blindly)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct region *region = task->goal.region;
    struct sign_listener listener;
    if (!spend(search, LISTENING_FUEL))
        return NOT_APPLICABLE;
    listen_to_series(&listener, task);
    term best = NULL;
    unsigned most = 0;
    for (size_t i = 0; i < listener.count && spend(search, 0); i++) {
        term t = listener.questions[i];
        unsigned settled = 0;
        for (unsigned positive = 0; positive < 2; positive++) {
            term fact = has_sign(terms, t, positive);
            if (region_has(region, fact) || region_has(region, NOT(fact)))
                continue;
            struct result sign = guess(search, goal_of(region, fact));
            if (sign.proof)
                return by_lemma(search, task->goal, fact, sign, prove);
            settled += blindly && !best;
            settled += !blindly && limit_value(search, region_assume(region, fact), task->head);
        }
        if (settled > most)
            best = t, most = settled;
    }
    search->context.cuts++;
    return best ? prove_by_sign(search, task->goal, best, true) : NOT_APPLICABLE;
}

struct result by_signs_of_rates(const struct task *task)
{
    return by_signs(task, false);
}

struct result by_first_open_sign(const struct task *task)
{
    return by_signs(task, true);
}

struct result by_sign_of_exponent(const struct task *task)
{
    struct search *search = task->search;
    struct terms *terms = search->terms;
    struct algebra *algebra = region_algebra(task->goal.region);
    term v = limit_variable(task);
    struct term_list integrals =
        subterms(search, operand_at(terms, task->head, v), TERM_BIT(TERM_INTEGRAL));
    if (integrals.count != 1 || !is_single(integrals.items[0], TERM_BIT(TERM_INTEGRAL)))
        return NOT_APPLICABLE;
    term x = fresh_variable(search, region_bind(task->goal.region, v), "x", false);
    term f = operand_at(terms, integrals.items[0], x);
    struct region *positive =
        region_assume(region_bind(task->goal.region, x), LESS(terms->zero, x));
    term rate = simplified(positive, ADD(DIV(MUL(x, term_derivative(terms, f, x)), f), terms->one));
    if (!rate->variables || term_contains(rate, x) || term_contains(rate, v) ||
        is_one_sign(normal_signs(algebra, normal_form(algebra, rate))))
        return NOT_APPLICABLE;
    search->context.cuts++;
    return prove_by_sign(search, task->goal, rate, true);
}
