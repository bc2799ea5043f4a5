/* The commands that print something. */
#include "support/process.h"

#include <stdlib.h>

TestSuite(commands, .init = folder_enter, .fini = folder_leave);

#define XY "(declare-fun x () Real) (declare-const y Real)"

static const char *output_for(int status, const char *script)
{
    file_write("a.smt2", script);
    struct run run = EXITS(status, ENCLOSE("prove", "a.smt2", "--force"));
    EXITS(status, CHECKER("a.cert"));
    return run.out;
}

Test(commands, values_are_exact_where_they_are_rational)
{
    const char *out = output_for(
        1, XY "(declare-const n Int) (declare-const b Bool) (declare-const unused Real)"
              "(assert (and (= (* 3 x) (- 1)) (= (* y y) 2) (> y 0) (= n (- 4)) b)) (check-sat)"
              "(get-value (x n b unused (* y ; squared\n y) (< x y) (not b) y))");
    ASSERT_HAS(out, "(\n  (x (- (/ 1 3)))\n  (n (- 4))\n  (b true)\n  (unused 0.0)\n"
                    "  ((* y y) 2.0)\n  ((< x y) true)\n  ((not b) false)\n"
                    "  (y (interval (closed (/ 282842712474619 200000000000000)) "
                    "(closed (/ 14142135623730951 10000000000000000))))\n)\n");
}

Test(commands, a_value_that_the_model_leaves_open_is_an_error)
{
    const char *out = output_for(1, XY "(assert (= (cos x) x)) (assert (< 0 x 1)) (check-sat)"
                                       "(get-value ((> x 0.7))) (get-value (y (/ 1 y)))"
                                       "(get-value ((> (* 2 x) (+ x x))))");
    ASSERT_HAS(out, "((> x 0.7) true)\n)\n(error \"the model does not settle term 2\")\n");
    ASSERT_LACKS(out, "(+ x x)) true");
    cr_assert_str_eq(output_for(0, XY "(assert (< x x)) (check-sat) (get-model) (get-value (x))"),
                     "unsat\n(error \"there is no model\")\n");
}

Test(commands, responses_keep_their_order)
{
    const char *script = XY "(echo \"a\") (assert (= x 1)) (check-sat) (get-info :name) (reset)"
                            "(declare-const x Int) (assert (= x 2)) (check-sat) (get-value (x))";
    cr_assert_str_eq(output_for(1, script),
                     "\"a\"\nsat\n; x = 1\nunsupported\nsat\n; x = 2\n(\n  (x 2)\n)\n");
    json_t *json = run_json(ENCLOSE("prove", "a.smt2", "--json"));
    const char *text = json_dumps(json, JSON_COMPACT);
    arena_defer(&test_arena, free, (void *)text);
    ASSERT_HAS(text, "\"preamble\":[\"\\\"a\\\"\"]");
    ASSERT_HAS(text, "\"responses\":[\"(\",\"  (x 2)\",\")\"]");
}

Test(commands, a_model_is_optimal_to_the_precision)
{
    const char *out = output_for(0, XY "(set-option :precision 1e-9) (assert (<= 0 x 6))"
                                       "(minimize (sin x)) (check-sat)"
                                       "(get-value ((<= (sin x) (- 0.999999999))))");
    ASSERT_HAS(out, "sat\n; x = 4.712");
    ASSERT_HAS(out, " true)");
    ASSERT_HAS(output_for(0, "(declare-const n Int) (assert (< 0 n 100)) (assert (< (* n n) 50))"
                             "(maximize (* 2 n)) (check-sat) (get-objectives)"),
               "; n = 7\n(objectives\n  ((* 2 n) 14)\n)\n");
}

Test(commands, an_optimum_may_lie_on_a_curve)
{
    ASSERT_HAS(output_for(0, XY "(assert (= (+ (* x x) (* y y)) 1)) (minimize (+ x y)) (check-sat)"
                                "(get-value ((< (+ x y) (- 1.413))))"),
               " true)");
}

Test(commands, an_objective_needs_a_solution_and_a_bound)
{
    cr_assert_str_eq(
        output_for(1, XY "(assert (<= 0 x 1)) (assert (> (* x x) 2)) (minimize x) (check-sat)"),
        "unsat\n");
    ASSERT_HAS(output_for(3, XY "(assert (<= 0 x)) (maximize x) (check-sat)"), "unknown\n");
    ASSERT_HAS(output_for(1, XY "(assert (<= 1 x 2)) (push) (maximize x) (pop) (minimize x)"
                                "(set-info :status unsat) (check-sat)"),
               "sat\n; x = 1\n");
}
