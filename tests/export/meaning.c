/* What the theorems say. */
#include "support/process.h"

TestSuite(meaning, .init = folder_enter, .fini = folder_leave);

static const char *exported(const char *claims)
{
    file_write("a.claims", claims);
    return EXITS(0, ENCLOSE("export", "a.claims", "--to", "coq", "--untried")).out;
}

static void assert_says(const char *claims, const char *theorem)
{
    ASSERT_HAS(exported(claims), arena_format(&test_arena, "Theorem a :\n  %s.\n", theorem));
}

Test(meaning, numbers_stay_as_written)
{
    assert_says("claim a: (1 - 3.14/16)*2 >= .48", "0.48 <= (1 - 3.14 / 16) * 2");
    assert_says("claim a: 7 - (3 - 2) > -2^2", "-(2 ^ 2) < 7 - (3 - 2)");
    assert_says("claim a: 2/3 ~= 0.670e0 or 1 < 2",
                "~ (0.670e0 - 5e-4 <= 2 / 3 <= 0.670e0 + 5e-4) -> 1 < 2");
    assert_says("claim a: -pi ~= -3.1...", "-3.1 - 1e-1 < -PI <= -3.1");
}

Test(meaning, partial_functions_carry_their_conditions)
{
    assert_says("claim a: forall x in (0, 1]: x/x = 1",
                "forall x : R, 0 < x <= 1 -> x <> 0 /\\ x / x = 1");
    assert_says("claim a: forall x in [1, 2]: sqrt(x) + log(x) + x^-1 + x^x > 0",
                "forall x : R, 1 <= x <= 2 -> 0 <= x /\\ 0 < x /\\ x <> 0 /\\ "
                "0 < sqrt x + ln x + / x ^ 1 + Rpower x x");
    assert_says("claim a: tan(1) > 0", "cos 1 <> 0 /\\ 0 < tan 1");
}

Test(meaning, guards_limit_the_conditions)
{
    assert_says("claim a: forall x in [-1, 1] where x >= 1/2: log(x) < 1",
                "forall x : R, -1 <= x <= 1 -> 1 / 2 <= x -> 0 < x /\\ ln x < 1");
    assert_says("claim a: forall x in [-1, 1]: (if x < 0 then 0 else sqrt(x)) < 2",
                "forall x : R, -1 <= x <= 1 -> (~ (x < 0) -> 0 <= x) /\\ "
                "(If x < 0 then 0 else sqrt x) < 2");
}

Test(meaning, a_refutation_has_a_value_at_its_witness)
{
    assert_says("refute a: forall x in [-1, 1]: 1/x <= 1",
                "exists x : R, -1 <= x <= 1 /\\ x <> 0 /\\ ~ (1 / x <= 1)");
}

Test(meaning, a_definition_has_its_own_condition)
{
    const char *text = exported("let f(x) = 1/x let unused = 2 claim a: f(pi) < 1");
    ASSERT_HAS(text, "Definition f (x : R) : R :=\n  1 / x.\n");
    ASSERT_HAS(text, "Definition f_defined (x : R) : Prop :=\n  x <> 0.\n");
    ASSERT_HAS(text, "f_defined PI /\\ f PI < 1.");
    ASSERT_LACKS(text, "unused");
}

Test(meaning, integrals_and_extrema_must_exist)
{
    assert_says("claim a: integral(x in [1, 2]: 1/x) < 1",
                "(forall x : R, between 1 2 x -> x <> 0) /\\ integrable (fun x : R => 1 / x) 1 2 "
                "/\\ integral (fun x : R => 1 / x) 1 2 < 1");
    assert_says("claim a: max(x in [0, 1]: x) < 2",
                "has_supremum (fun value : R => exists x : R, 0 <= x <= 1 /\\ value = x) /\\ "
                "supremum (fun value : R => exists x : R, 0 <= x <= 1 /\\ value = x) < 2");
}

Test(meaning, a_range_does_not_capture_its_own_variable)
{
    assert_says("claim a: forall x in [0, 1]: forall x in [0, x]: x < 2",
                "forall x : R, 0 <= x <= 1 -> forall x' : R, 0 <= x' <= x -> x' < 2");
}

Test(meaning, a_maximiser_is_not_taken_for_an_extremum)
{
    ASSERT_HAS(exported("compute a: argmax(x in [0, 3]: sin(x))"),
               "Not exported: `argmax` is not supported.");
}
