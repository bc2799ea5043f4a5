/* The second-order rule for cells in several variables, against Gauss rules, against finer cells,
 * and against known volumes. */
#include "expressions.h"

#include "checker/enclosure/quadrature.h"
#include "checker/term/substitute.h"
#include <string.h>

#include <math.h>

TestSuite(moments, .init = expressions_open, .fini = expressions_close, .timeout = 7200);

enum { MOST_AXES = 4, PRECISION = 128 };

/* The edge passes through the cell, as long as `side` has a value at the point. */
static term random_edge(size_t axes, const double *box)
{
    term side = random_term(2, axes);
    term level = side;
    for (size_t i = 0; i < axes; i++) {
        double share = (double)random_below(9) / 8;
        level = term_replace(terms, level, axis_variable(i),
                             number_of(box[2 * i] + share * (box[2 * i + 1] - box[2 * i])));
    }
    return random_below(2) ? AT_MOST(side, level) : LESS(level, side);
}

static term random_integrand(size_t axes, const double *box)
{
    term f = random_term(3, axes);
    if (random_below(2))
        return random_below(3) ? f : SQUARE(f);
    term edge = random_edge(axes, box);
    if (!random_below(3))
        edge =
            term_binary(terms, random_below(2) ? TERM_AND : TERM_OR, edge, random_edge(axes, box));
    return random_below(2) ? IF(edge, terms->one, terms->zero)
                           : IF(edge, f, spread_over(random_tree(1), axes));
}

static term integral_over(term f, size_t axes, const double *box)
{
    f = WHERE(terms->truth, f);
    for (size_t i = axes; i-- > 0;)
        f = term_close(terms, axis_variable(i), 0, number_of(box[2 * i]), number_of(box[2 * i + 1]),
                       f);
    return APPLY(INTEGRAL, f);
}

/* Halves the cell `cuts` times, along each axis in turn. */
static bool add_finely(struct quadrature *q, struct cell cell, size_t cuts, mpfi_ptr total)
{
    if (!cuts)
        return quadrature_add(q, &cell, false, total);
    struct cell upper = cell;
    size_t side = 2 * (cuts % q->count);
    cell.box[side + 1] = upper.box[side] = (cell.box[side] + cell.box[side + 1]) / 2;
    return add_finely(q, cell, cuts - 1, total) && add_finely(q, upper, cuts - 1, total);
}

static bool enclose(struct quadrature *q, struct cell cell, enum cell_rule rule, size_t cuts,
                    mpfi_ptr total)
{
    cell.rule = rule;
    mpfi_set_ui(total, 0);
    return add_finely(q, cell, cuts, total);
}

static double width_of(mpfi_srcptr x)
{
    return mpfr_get_d(&x->right, MPFR_RNDU) - mpfr_get_d(&x->left, MPFR_RNDD);
}

static bool overlap(mpfi_srcptr a, mpfi_srcptr b)
{
    return mpfr_lessequal_p(&a->left, &b->right) && mpfr_lessequal_p(&b->left, &a->right);
}

static void prepare(struct quadrature *q, term integral, const struct arithmetic *fast)
{
    cr_assert(quadrature_init(q, region_create(terms, &trial_arena), integral, &trial_arena));
    quadrature_prepare(q, &trial_arena, fast, BASE_PRECISION);
}

Test(moments, a_cell_agrees_with_gauss_rules_and_with_its_parts)
{
    mpfi_t coarse;
    mpfi_t other;
    mpfi_init2(coarse, PRECISION);
    mpfi_init2(other, PRECISION);
    unsigned rounds = test_rounds(4000);
    unsigned compared = 0;
    unsigned sharp = 0;
    for (unsigned round = 0; round < rounds; round++, expressions_renew()) {
        size_t axes = 1 + random_below(MOST_AXES);
        struct cell cell = {.points = {4, 4, 4, 4}, .ellipse = {6, 6, 6, 6}};
        for (size_t i = 0; i < axes; i++) {
            struct range side =
                round % 4 < 2 ? random_box() : (struct range){-1, 1 + (double)random_below(2)};
            cell.box[2 * i] = side.lo;
            cell.box[2 * i + 1] = side.hi;
        }
        term integral = integral_over(random_integrand(axes, cell.box), axes, cell.box);
        if (strstr(text_of(integral), "zeta"))
            continue; /* slow, and like any other function here */
        struct quadrature tested;
        struct quadrature fast;
        prepare(&tested, integral, round % 2 ? arith_binary64() : NULL);
        prepare(&fast, integral, arith_binary64());
        if (!enclose(&tested, cell, CELL_AVERAGED, 0, coarse))
            continue;
        const struct {
            enum cell_rule rule;
            size_t cuts;
        } others[] = {{CELL_GAUSS, 0}, {CELL_CRUDE, 8}, {CELL_AVERAGED, 6}};
        for (size_t i = 0; i < COUNT(others); i++)
            if (enclose(&fast, cell, others[i].rule, others[i].cuts, other)) {
                cr_assert(overlap(coarse, other), "%s against %c", text_of(integral),
                          cell_rule_letters[others[i].rule]);
                compared++;
            }
        sharp +=
            enclose(&fast, cell, CELL_CRUDE, 0, other) && width_of(coarse) < width_of(other) / 4;
    }
    cr_assert_gt(compared, rounds);
    cr_assert_gt(sharp, rounds / 5);
    cr_log_info("%u comparisons of cells in several variables agree", compared);
    mpfi_clear(coarse);
    mpfi_clear(other);
}

static void assert_order_above_one(term f, size_t axes, double truth)
{
    struct cell cell = {.box = {0, 1, 0, 1, 0, 1, 0, 1}};
    struct quadrature q;
    prepare(&q, integral_over(f, axes, cell.box), arith_binary64());
    mpfi_t total;
    mpfi_init2(total, PRECISION);
    double widths[2];
    for (size_t finer = 0; finer < 2; finer++) {
        cr_assert(enclose(&q, cell, CELL_AVERAGED, (3 + finer) * axes, total));
        cr_assert(mpfi_is_inside_d(truth, total), "%s", text_of(f));
        widths[finer] = width_of(total);
    }
    cr_assert_lt(widths[1], widths[0] / 3, "%s", text_of(f));
    mpfi_clear(total);
}

Test(moments, halving_the_cells_cuts_the_error_by_more_than_three)
{
    const double balls[] = {M_PI / 4, M_PI / 6, M_PI * M_PI / 32};
    term squares = SQUARE(axis_variable(0));
    term sum = axis_variable(0);
    for (size_t axes = 2; axes <= MOST_AXES; axes++) {
        squares = ADD(squares, SQUARE(axis_variable(axes - 1)));
        sum = ADD(sum, axis_variable(axes - 1));
        assert_order_above_one(
            IF(AT_MOST(CALL(SQRT, squares), terms->one), terms->one, terms->zero), axes,
            balls[axes - 2]);
        assert_order_above_one(CALL(EXP, sum), axes, pow(M_E - 1, (double)axes));
    }
    assert_order_above_one(IF(LESS(MUL(axis_variable(0), axis_variable(1)), FRACTION(1, 2)),
                              axis_variable(2), terms->zero),
                           3, (1 + M_LN2) / 4);
}
