#include "checker/enclosure/lifting.h"

#include "checker/exact/derivative.h"
#include "checker/exact/domain.h"
#include "checker/exact/normal.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"

/* Tags of `known`: a term's quantity plus one; a function's link; for a quantity that is a function
 * of one other, its relation plus one. */
enum { QUANTITY, LINK, DEFINITION };
enum { LARGEST_COMPARISON = 1000000 };

void lifting_init(struct lifting *lifting, struct terms *terms, const struct arithmetic *fast,
                  struct arena *arena)
{
    struct tape *tape = tape_create(terms, arena);
    *lifting =
        (struct lifting){terms,
                         arena,
                         machine_create(tape, arena, fast, BASE_PRECISION),
                         tape,
                         scene_create(tape, NULL, NULL),
                         {term_variable(terms, "u", false), term_variable(terms, "v", false)},
                         .known = {.arena = arena}};
    lifting->first = tape_input(tape);
    lifting->second = tape_input(tape);
    lifting->slope = tape_input(tape);
    lifting->centre = tape_input(tape);
}

static slot constant(struct lifting *lifting, slot value)
{
    machine_require(lifting->machine, NULL, value);
    return value;
}

static struct scene *scene_at(struct lifting *lifting, slot first)
{
    struct scene *scene = scene_create(lifting->tape, NULL, NULL);
    scene_narrow(scene, lifting->arguments[0], first);
    scene_narrow(scene, lifting->arguments[1], lifting->second);
    return scene;
}

static struct link *link_of(struct lifting *lifting, term f)
{
    struct link *link = (struct link *)table_get(&lifting->known, f, LINK).pointer;
    if (link)
        return link;
    link = ARENA_NEW(lifting->arena, struct link, 1);
    *link = (struct link){.f = f, scene_value(scene_at(lifting, lifting->first), f)};
    machine_begin(lifting->machine);
    machine_require(lifting->machine, &link->natural_program, link->natural);
    table_put(&lifting->known, f, LINK, (union table_value){.pointer = link});
    return link;
}

static slot tilted_on(struct lifting *lifting, term f, slot first)
{
    struct tape *tape = lifting->tape;
    return OP2(SUB, scene_value(scene_at(lifting, first), f), OP2(MUL, lifting->slope, first));
}

/* Let g(u) = f(u) - slope u be continuous on an interval and smooth inside it. Taylor's theorem
 * bounds it about a smooth centre there; if convex it is greatest at an end, if concave least. */
void lifting_tilt(struct lifting *lifting, struct link *link)
{
    if (link->tilted)
        return;
    struct tape *tape = lifting->tape;
    struct terms *terms = lifting->terms;
    term f = link->f;
    term u = lifting->arguments[0];
    term slope = term_derivative(terms, f, u);
    term bend = term_derivative(terms, slope, u);
    if (f->kind == TERM_MUL || f->kind == TERM_DIV)
        bend = normal_term(region_algebra(region_create(terms, lifting->arena)), bend);
    slot x = lifting->first;
    slot hull = OP2(HULL, x, lifting->centre);
    struct scene *closed = scene_at(lifting, hull);
    struct scene *off_zero = scene_at(lifting, hull);
    struct scene *centre = scene_at(lifting, lifting->centre);
    scene_assume(off_zero, (term[]){UNEQUAL(u, terms->zero)}, 1);
    term smooth = smoothness_of(terms, f, u);
    slot one_sign = EITHER(OP2(AT_MOST, SLOT_ZERO, hull), OP2(AT_MOST, hull, SLOT_ZERO));
    slot regular =
        EITHER(scene_sure(closed, smooth), BOTH(BOTH(one_sign, scene_sure(off_zero, smooth)),
                                                scene_sure(closed, continuity_of(terms, f, u))));
    link->value = scene_value(centre, f);
    link->derivative = scene_value(centre, slope);
    slot curvature = OP2(MUL, RATIO(1, 2), scene_value(closed, bend));
    slot d = OP2(SUB, x, lifting->centre);
    slot taylor = OP3(MUL_ADD, curvature, SQUARED(d),
                      OP3(MUL_ADD, OP2(SUB, link->derivative, lifting->slope), d,
                          tilted_on(lifting, f, lifting->centre)));
    slot ends = OP2(HULL, tilted_on(lifting, f, OP1(LOWER, x)),
                    tilted_on(lifting, f, OP1(NEG, OP1(LOWER, OP1(NEG, x)))));
    const slot bounds[][2] = {{scene_sure(centre, smooth), taylor},
                              {OP2(AT_MOST, SLOT_ZERO, curvature), OP1(BELOW, ends)},
                              {OP2(AT_MOST, curvature, SLOT_ZERO), OP1(ABOVE, ends)}};
    link->tilted = tilted_on(lifting, f, x);
    for (size_t i = 0; i < 3 && !term_contains(f, lifting->arguments[1]); i++)
        link->tilted = OP2(MEET, link->tilted,
                           OP3(SELECT, BOTH(regular, bounds[i][0]), bounds[i][1], SLOT_ANY));
    machine_begin(lifting->machine);
    machine_require(lifting->machine, &link->tilted_program, link->tilted);
}

/* A constant times a quantity. */
struct multiple {
    term factor;
    uint32_t quantity;
};

static struct multiple multiple_of(struct lifting *lifting, term t);

static bool is_known(const struct lifting *lifting, term t, uint32_t *quantity)
{
    size_t found = table_get(&lifting->known, t, QUANTITY).number;
    *quantity = (uint32_t)found - 1;
    return found;
}

static uint32_t add_quantity(struct lifting *lifting, term t)
{
    ARENA_PUSH(lifting->arena, lifting->quantities, lifting->quantity_count, t);
    table_put(&lifting->known, t, QUANTITY, (union table_value){.number = lifting->quantity_count});
    return (uint32_t)lifting->quantity_count - 1;
}

static void add_relation(struct lifting *lifting, struct relation relation)
{
    ARENA_PUSH(lifting->arena, lifting->relations, lifting->relation_count, relation);
}

/* Adds factor * t to the summands, or for a constant takes it from the range. */
static void add_summands(struct lifting *lifting, struct relation *sum, term factor, term t)
{
    struct terms *terms = lifting->terms;
    struct tape *tape = lifting->tape;
    term a = t->arg[0];
    term b = t->arg[1];
    if (!t->variables) {
        sum->range = OP2(SUB, sum->range, scene_value(lifting->constants, MUL(factor, t)));
    } else if (t->kind == TERM_ADD || t->kind == TERM_SUB) {
        add_summands(lifting, sum, factor, a);
        add_summands(lifting, sum, t->kind == TERM_ADD ? factor : NEG(factor), b);
    } else if (t->kind == TERM_NEG) {
        add_summands(lifting, sum, NEG(factor), a);
    } else if (t->kind == TERM_MUL && !a->variables) {
        add_summands(lifting, sum, MUL(factor, a), b);
    } else if ((t->kind == TERM_MUL || t->kind == TERM_DIV) && !b->variables) {
        add_summands(lifting, sum, term_binary(terms, t->kind, factor, b), a);
    } else {
        struct multiple m = multiple_of(lifting, t);
        slot value = constant(lifting, scene_value(lifting->constants, MUL(factor, m.factor)));
        ARENA_PUSH(lifting->arena, sum->summands, sum->count,
                   ((struct summand){m.quantity, value}));
    }
}

/* The quantity that is t itself. */
static uint32_t quantity_of(struct lifting *lifting, term t)
{
    struct tape *tape = lifting->tape;
    uint32_t quantity = 0;
    if (is_known(lifting, t, &quantity))
        return quantity;
    if (t->kind != TERM_ADD && t->kind != TERM_SUB) {
        struct multiple m = multiple_of(lifting, t);
        if (m.factor == lifting->terms->one)
            return m.quantity;
    }
    struct relation sum = {RELATION_LINEAR, .range = SLOT_ZERO};
    add_summands(lifting, &sum, lifting->terms->one, t);
    quantity = add_quantity(lifting, t);
    ARENA_PUSH(lifting->arena, sum.summands, sum.count,
               ((struct summand){quantity, constant(lifting, RATIO(-1, 1))}));
    constant(lifting, sum.range);
    add_relation(lifting, sum);
    return quantity;
}

/* The quantity t, which is f of x and y. */
static uint32_t function_of(struct lifting *lifting, term t, term f, uint32_t x, uint32_t y)
{
    uint32_t z = 0;
    if (is_known(lifting, t, &z))
        return z;
    z = add_quantity(lifting, t);
    add_relation(lifting,
                 (struct relation){.kind = RELATION_FUNCTION, z, x, y, link_of(lifting, f)});
    if (x == y)
        table_put(&lifting->known, t, DEFINITION,
                  (union table_value){.number = lifting->relation_count});
    return z;
}

/* The quantity as a function of `*argument`, which is the quantity itself if no other will do. */
static term as_function(const struct lifting *lifting, uint32_t quantity, uint32_t *argument)
{
    size_t found = table_get(&lifting->known, lifting->quantities[quantity], DEFINITION).number;
    *argument = found ? lifting->relations[found - 1].x : quantity;
    return found ? lifting->relations[found - 1].link->f : lifting->arguments[0];
}

/* x y or x/y. Two functions of one quantity make another, as in u log u. */
static uint32_t product_of(struct lifting *lifting, enum term_kind kind, uint32_t x, uint32_t y)
{
    struct terms *terms = lifting->terms;
    term a = lifting->quantities[x];
    term b = lifting->quantities[y];
    if (kind == TERM_MUL && x == y)
        return function_of(lifting, SQUARE(a), SQUARE(lifting->arguments[0]), x, x);
    term t = kind == TERM_MUL && x > y ? MUL(b, a) : term_binary(terms, kind, a, b);
    uint32_t of_x = 0;
    uint32_t of_y = 0;
    term f = as_function(lifting, x, &of_x);
    term g = as_function(lifting, y, &of_y);
    if (of_x == of_y)
        return function_of(lifting, t, term_binary(terms, kind, f, g), of_x, of_x);
    uint32_t z = 0;
    if (is_known(lifting, t, &z))
        return z;
    z = add_quantity(lifting, t);
    add_relation(lifting, kind == TERM_MUL ? (struct relation){.kind = RELATION_PRODUCT, z, x, y}
                                           : (struct relation){.kind = RELATION_PRODUCT, x, z, y});
    return z;
}

/* These have a value only where all their one or two operands have. */
static bool is_function(term t)
{
    return (t->kind >= TERM_POW && t->kind <= TERM_BINOMIAL) ||
           (t->kind >= TERM_ABS && t->kind <= TERM_CALL);
}

static uint32_t atom_of(struct lifting *lifting, term t)
{
    uint32_t operands[2] = {0};
    if (is_known(lifting, t, operands))
        return operands[0];
    if (!is_function(t))
        return add_quantity(lifting, t);
    term arg[3] = {t->arg[0], t->arg[1]};
    size_t count = 0;
    for (size_t i = 0; i < 2; i++)
        if (arg[i] && arg[i]->variables) {
            operands[count] = quantity_of(lifting, arg[i]);
            count -= count && operands[0] == operands[1];
            arg[i] = lifting->arguments[count++];
        }
    return function_of(lifting, t, term_remake(lifting->terms, t, arg), operands[0],
                       operands[count == 2]);
}

/* For a term with variables. */
static struct multiple multiple_of(struct lifting *lifting, term t)
{
    struct terms *terms = lifting->terms;
    if (t->kind == TERM_ADD || t->kind == TERM_SUB)
        return (struct multiple){terms->one, quantity_of(lifting, t)};
    if (t->kind != TERM_NEG && t->kind != TERM_MUL && t->kind != TERM_DIV)
        return (struct multiple){terms->one, atom_of(lifting, t)};
    term a = t->arg[0];
    term b = t->arg[1];
    struct multiple left = a->variables ? multiple_of(lifting, a) : (struct multiple){a, 0};
    if (t->kind == TERM_NEG)
        return (struct multiple){NEG(left.factor), left.quantity};
    struct multiple right = b->variables ? multiple_of(lifting, b) : (struct multiple){b, 0};
    term factor = term_binary(terms, t->kind, left.factor, right.factor);
    if (a->variables && b->variables)
        return (struct multiple){factor,
                                 product_of(lifting, t->kind, left.quantity, right.quantity)};
    if (a->variables || t->kind == TERM_MUL)
        return (struct multiple){factor, a->variables ? left.quantity : right.quantity};
    return (struct multiple){
        factor,
        function_of(lifting, DIV(terms->one, lifting->quantities[right.quantity]),
                    DIV(terms->one, lifting->arguments[0]), right.quantity, right.quantity)};
}

bool can_be_lifted(term p)
{
    return term_is_comparison(p) && p->kind != TERM_UNEQUAL && p->size <= LARGEST_COMPARISON;
}

void lifting_add(struct lifting *lifting, term comparison)
{
    struct tape *tape = lifting->tape;
    struct terms *terms = lifting->terms;
    struct relation sum = {RELATION_LINEAR, .comparison = comparison,
                           .range =
                               comparison->kind == TERM_EQUAL ? SLOT_ZERO : OP1(ABOVE, SLOT_ZERO)};
    add_summands(lifting, &sum, NUMBER(-1), comparison->arg[0]);
    add_summands(lifting, &sum, terms->one, comparison->arg[1]);
    constant(lifting, sum.range);
    add_relation(lifting, sum);
}
