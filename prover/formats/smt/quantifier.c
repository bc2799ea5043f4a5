/* Search works on boxes, so bounds on a quantifier's variables become their ranges. */
#include "checker/syntax/document.h"
#include "formats/smt/translation.h"

enum { LOW, HIGH };

struct end {
    const char *text; /* NULL if there is no bound */
    term value;       /* NULL unless it is a rational number */
    bool open;
    const struct formula *source; /* the condition that it stands for */
};

struct range {
    const struct variable *variable;
    struct end ends[2];
};

struct survey {
    struct claims_file *file;
    struct arena arena;
    struct terms terms;
    struct table ranges; /* by variable */
    struct table seen;   /* conditions, tagged by whether they are negated */
    struct formulas conjuncts;
    const struct formula *objective; /* of an extremum */
};

struct signed_condition {
    const struct formula *formula;
    bool negated;
};

static const struct formula *negated_if(struct claims_file *file, bool negated,
                                        const struct formula *formula)
{
    if (!negated)
        return formula;
    /* Without its name, a comparison stays a comparison. */
    struct formula *bare = formula_copy(file, formula);
    bare->call = formula->notation.form >= FORM_LESS ? NULL : bare->call;
    return formula_not(file, bare);
}

/* With a list of its own, since definitions can nest conjunctions deeper than any stack. */
static void add_conjuncts(struct survey *survey, const struct formula *condition)
{
    struct signed_condition *waiting = NULL;
    size_t count = 0;
    ARENA_PUSH(&survey->arena, waiting, count, ((struct signed_condition){condition, false}));
    for (size_t next = 0; next < count; next++) {
        const struct formula *formula = waiting[next].formula;
        bool negated = waiting[next].negated;
        enum formula_form form = formula->notation.form;
        if (table_get(&survey->seen, formula, negated).number)
            continue;
        table_put(&survey->seen, formula, negated, (union table_value){.number = 1});
        if (form != FORM_NOT && form != (negated ? FORM_OR : FORM_AND)) {
            ARENA_PUSH(&survey->arena, survey->conjuncts.items, survey->conjuncts.count,
                       negated_if(survey->file, negated, formula));
            continue;
        }
        for (size_t i = 0; i < formula->operands.count; i++)
            ARENA_PUSH(&survey->arena, waiting, count,
                       ((struct signed_condition){formula->operands.items[i],
                                                  negated != (form == FORM_NOT)}));
    }
}

static struct end end_at(struct survey *survey, const char *text, bool open)
{
    if (claims_uses_definition(survey->file, text))
        return (struct end){text, .open = open};
    term value = parse_closed_term(&survey->terms, text);
    return (struct end){text, value && value->kind == TERM_NUMBER ? value : NULL, .open = open};
}

/* The nearest integer that meets the bound. */
static struct end integer_end(struct survey *survey, const char *text, bool open, size_t side)
{
    static const char *const steps[] = {" + 1", " - 1"};
    const char *rounding = open == (side == LOW) ? "floor" : "ceil";
    struct end end = end_at(
        survey, arena_format(&survey->arena, "%s(%s)%s", rounding, text, open ? steps[side] : ""),
        false);
    long small = 0;
    if (end.value && term_to_long(end.value, &small))
        end.text = arena_format(&survey->arena, "%ld", small);
    return end;
}

/* Any choice is sound, since a bound that is not chosen stays a condition. */
static bool is_tighter(const struct end *end, const struct end *old, size_t side)
{
    if (!old->text || !end->value || !old->value)
        return !old->text;
    int order = mpq_cmp(end->value->number, old->value->number);
    return order ? (order > 0) == (side == LOW) : end->open && !old->open;
}

/* The range that the condition bounds, or NULL. Sets the sides that it bounds, and the limit. */
static struct range *bounded_range(const struct survey *survey, const struct formula *condition,
                                   bool sides[2], const struct formula **limit)
{
    enum formula_form form = condition->notation.form;
    for (size_t i = 0; i < 2 && form >= FORM_LESS && form != FORM_UNEQUAL; i++) {
        const void *range = table_get(&survey->ranges, condition->operands.items[i], 0).pointer;
        *limit = condition->operands.items[1 - i];
        sides[i ? LOW : HIGH] = form <= FORM_EQUAL;
        sides[i ? HIGH : LOW] = form >= FORM_EQUAL;
        if (range && !(*limit)->varies)
            return (struct range *)range;
    }
    return NULL;
}

static void tighten(struct survey *survey, const struct formula *condition)
{
    bool sides[2];
    const struct formula *limit = NULL;
    struct range *range = bounded_range(survey, condition, sides, &limit);
    if (!range)
        return;
    bool open = condition->notation.form == FORM_LESS || condition->notation.form == FORM_GREATER;
    const char *text = formula_text(survey->file, limit);
    for (size_t side = LOW; side <= HIGH; side++) {
        if (!sides[side])
            continue;
        struct end end = range->variable->sort == SMT_REAL ? end_at(survey, text, open)
                                                           : integer_end(survey, text, open, side);
        end.source = condition;
        if (is_tighter(&end, &range->ends[side], side))
            range->ends[side] = end;
    }
}

static bool is_absorbed(const struct survey *survey, const struct formula *condition)
{
    bool sides[2];
    const struct formula *limit = NULL;
    const struct range *range = bounded_range(survey, condition, sides, &limit);
    return range && (!sides[LOW] || range->ends[LOW].source == condition) &&
           (!sides[HIGH] || range->ends[HIGH].source == condition);
}

static const char *binder_text(struct arena *arena, const struct range *range)
{
    const struct end *ends = range->ends;
    const char *name = range->variable->number->notation.opening;
    const char *low = ends[LOW].text ? ends[LOW].text : "-oo";
    const char *high = ends[HIGH].text ? ends[HIGH].text : "oo";
    if (range->variable->sort != SMT_REAL)
        return arena_format(arena, "%s in %s..%s", name, low, high);
    return arena_format(arena, "%s in %c%s, %s%c", name, ends[LOW].open ? '(' : '[', low, high,
                        ends[HIGH].open ? ')' : ']');
}

/* The variables that occur in the conditions; the others cannot matter, as no sort is empty. */
static struct formulas open_ranges(struct survey *survey, struct variables variables)
{
    struct formulas occurring = formula_variables(survey->file, survey->conjuncts);
    struct table occurs = {.arena = &survey->arena};
    for (size_t i = 0; i < occurring.count; i++)
        table_visit(&occurs, occurring.items[i]);
    if (survey->objective)
        occurring = formula_variables(survey->file, FORMULAS(survey->objective));
    for (size_t i = 0; survey->objective && i < occurring.count; i++)
        table_visit(&occurs, occurring.items[i]);

    struct formulas bound = {0};
    for (size_t i = 0; i < variables.count; i++) {
        const struct variable *variable = variables.items[i];
        if (table_visit(&occurs, variable->number))
            continue;
        struct range *range = ARENA_NEW(&survey->arena, struct range, 1);
        *range = (struct range){variable, {{.open = true}, {.open = true}}};
        for (size_t side = LOW; side <= HIGH && variable->sort == SMT_BOOL; side++)
            range->ends[side] = end_at(survey, side == LOW ? "0" : "1", false);
        table_put(&survey->ranges, variable->number, 0, (union table_value){.pointer = range});
        ARENA_PUSH(survey->file->arena, bound.items, bound.count, variable->number);
    }
    return bound;
}

static const struct formula *bind(struct survey *survey, const char *head, struct formulas bound,
                                  struct formulas conditions)
{
    static const struct notation list = {.joint = ", "};
    struct claims_file *file = survey->file;
    struct formulas binders = {0};
    for (size_t i = 0; i < bound.count; i++) {
        const struct range *range = table_get(&survey->ranges, bound.items[i], 0).pointer;
        ARENA_PUSH(&survey->arena, binders.items, binders.count,
                   formula_atom(file, binder_text(file->arena, range), SMT_BOOL));
    }
    const struct formula *ranges = formula_make(file, list, SMT_BOOL, binders);
    const struct formula *body = formula_connect(file, FORM_AND, conditions);
    struct notation notation = {.opening = arena_format(file->arena, "%s ", head), .joint = ": "};
    if (survey->objective) {
        static const struct notation where = {.joint = " where ", .rest = POWER_OR};
        notation = (struct notation){
            .opening = arena_format(file->arena, "%s(", head), ": ", ")", POWER_ATOM};
        ranges =
            conditions.count ? formula_make(file, where, SMT_BOOL, FORMULAS(ranges, body)) : ranges;
        body = survey->objective;
    }
    struct formula *quantified =
        formula_copy(file, formula_make(file, notation, survey->objective ? SMT_REAL : SMT_BOOL,
                                        FORMULAS(ranges, body)));
    quantified->bound = bound;
    return quantified;
}

static const struct formula *with_ranges(struct translation *t, const char *head,
                                         struct variables variables, struct formulas conditions,
                                         const struct formula *objective)
{
    struct survey survey = {.file = &t->file, .objective = objective};
    survey.ranges.arena = survey.seen.arena = &survey.arena;
    terms_init(&survey.terms, NULL);
    for (size_t i = 0; i < conditions.count; i++)
        add_conjuncts(&survey, conditions.items[i]);
    struct formulas bound = open_ranges(&survey, variables);
    for (size_t i = 0; i < survey.conjuncts.count; i++)
        tighten(&survey, survey.conjuncts.items[i]);

    struct formulas rest = {0};
    for (size_t i = 0; i < survey.conjuncts.count; i++)
        if (!is_absorbed(&survey, survey.conjuncts.items[i]))
            ARENA_PUSH(&survey.arena, rest.items, rest.count, survey.conjuncts.items[i]);
    const struct formula *quantified = bound.count ? bind(&survey, head, bound, rest)
                                       : objective ? objective
                                                   : formula_connect(&t->file, FORM_AND, rest);
    terms_clear(&survey.terms);
    arena_clear(&survey.arena);
    return quantified;
}

const struct formula *quantify(struct translation *t, struct variables variables,
                               struct formulas conditions)
{
    return with_ranges(t, "exists", variables, conditions, NULL);
}

const struct formula *extremum_of(struct translation *t, const char *head,
                                  struct variables variables, struct formulas conditions,
                                  const struct formula *objective)
{
    return with_ranges(t, head, variables, conditions, objective);
}
