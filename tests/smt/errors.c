#include "support/process.h"

TestSuite(errors, .init = folder_enter, .fini = folder_leave);

Test(errors, each_has_its_place_and_nothing_is_answered)
{
    static const char *const cases[][2] = {
        {"(define-ode f ())", "3:2: error: the command `define-ode` is not supported"},
        {"(maximize x) (minimize x)", "3:14: error: only one objective"},
        {"(maximize true)", "3:11: error: expected a term of sort Real"},
        {"(set-option :precision -1)", "3:24: error: expected a number"},
        {"(get-value ())", "3:12: error: expected (TERM ...)"},
        {"(echo x)", "3:7: error: expected a string"},
        {"(assert (< 0x1.g 1))", "3:12: error: `0x1.g`"},
        {"(assert (< 0x1p 1))", "3:12: error: `0x1p`"},
        {"(assert ((_ divisible 0) 4))", "3:9: error: expected ((_ divisible NUMERAL) TERM)"},
        {"(define-sort Int () Real)", "3:14: error: `Int` is already a sort"},
        {"(declare-fun forall y () Real) (assert (< y 1))", "3:43: error: `y` may be used only"},
        {"(declare-fun f (Real) Real) (assert (forall ((y Real)) (< (f y) 1)))",
         "3:62: error: the argument of a declared function cannot use the bound variable `y`"},
        {"(declare-const b (_ BitVec 8))", "3:18: error: this sort is not supported"},
        {"(declare-const x Real)", "3:16: error: `x` is already declared"},
        {"(declare-const 1 Real)", "3:16: error: expected a symbol"},
        {"(declare-const b Bool [0, 1])", "3:23: error: expected `)`"},
        {"(assert (< z 1))", "3:12: error: `z` is neither declared nor supported"},
        {"(assert (< #x1F 1))", "3:12: error: `#x1F`"},
        {"(assert (< (sin x x) 1))", "3:13: error: `sin` takes 1 argument, not 2"},
        {"(assert (< (log x 2) 1))", "3:13: error: `log` takes 1 argument, not 2"},
        {"(assert (< I 1))", "3:12: error: `I` is neither declared nor supported"},
        {"(assert (< (dnorm x) 1))", "3:13: error: `dnorm` is neither declared nor supported"},
        {"(assert (prime x))", "3:10: error: `prime` is neither declared nor supported"},
        {"(assert (< x))", "3:10: error: `<` takes at least 2 arguments, not 1"},
        {"(assert (x 1))", "3:10: error: `x` takes 0 arguments, not 1"},
        {"(assert x)", "3:9: error: expected a term of sort Bool, but this is Real"},
        {"(assert (= true x))", "3:17: error: expected a term of sort Bool"},
        {"(assert (< (ite true 1 false) 1))", "3:24: error: expected a term of sort Real"},
        {"(assert (= (mod x 2) 1))", "3:17: error: expected a term of sort Int"},
        {"(assert (let ((a 1) (a 2)) true))", "3:22: error: `a` is already declared"},
        {"(assert (let (a) true))", "3:15: error: expected (SYMBOL TERM)"},
        {"(assert ())", "3:9: error: expected a term"},
        {"(assert)", "3:1: error: expected (assert TERM)"},
        {"(assert (< x 1)", "3:1: error: this bracket is never closed"},
        {"(set-info :a \"b)", "3:14: error: this quote is never closed"},
        {")", "3:1: error: unexpected `)`"},
        {"sat", "3:1: error: expected a command"},
        {"(pop 1)", "3:6: error: expected a number of levels from 0 to 0"},
        {"(set-option :global-declarations true) (push) (pop)",
         "3:47: error: `pop` is not supported"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        file_write("a.smt2", arena_format(&test_arena, "(declare-const x Real)\n(check-sat)\n%s",
                                          cases[i][0]));
        struct run run = EXITS(2, ENCLOSE("prove", "a.smt2"));
        ASSERT_HAS(run.err, arena_format(&test_arena, "a.smt2:%s", cases[i][1]));
        cr_assert_str_empty(run.out);
    }
    cr_assert_str_eq(folder_listing(), "a.smt2 ");
}

Test(errors, a_script_must_be_text_that_asks_something)
{
    static const char hidden[] = "(check-sat)\0(check-sat)";
    file_write_bytes("a.smt2", hidden, sizeof hidden - 1);
    ASSERT_HAS(EXITS(2, ENCLOSE("prove", "a.smt2")).err, "a.smt2:1:12: error: a NUL byte");
    file_write("a.smt2", "(assert false)");
    ASSERT_HAS(EXITS(2, ENCLOSE("translate", "a.smt2")).err, "add (check-sat)");
    file_write("a.smt2", "(get-value (1)) (check-sat)");
    ASSERT_HAS(EXITS(2, ENCLOSE("translate", "a.smt2")).err, "1:1: error: this must come after");
}

Test(errors, limits_are_errors)
{
    enum { DEPTH = 200000 };
    file_write("a.smt2", memset(ARENA_NEW(&test_arena, char, DEPTH + 1), '(', DEPTH));
    ASSERT_HAS(EXITS(2, ENCLOSE("prove", "a.smt2")).err, "nested too deeply");
    file_write("a.smt2", "(assert (< 1e999999999 0)) (check-sat)");
    ASSERT_HAS(EXITS(2, ENCLOSE("prove", "a.smt2")).err, "a.smt2, translated:2:");
}
