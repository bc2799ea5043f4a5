/* What scripts mean. */
#include "checker/syntax/prelude.h"
#include "support/process.h"

TestSuite(answers, .init = folder_enter, .fini = folder_leave);

#define XY "(declare-fun x () Real) (declare-const y Real)"
#define COUNT(array) (sizeof(array) / sizeof *(array))

static const char *output_for(const char *script)
{
    file_write("a.smt2", script);
    struct run run = ENCLOSE("prove", "a.smt2", "--force", "--timeout", "20");
    cr_assert_neq(run.status, 2, "%s", run.err);
    EXITS(run.status, CHECKER("a.cert"));
    return run.out;
}

static void expect_answer(const char *commands, const char *answer)
{
    char *out = (char *)output_for(arena_format(&test_arena, "%s (check-sat)", commands));
    const char *first = strsep(&out, "\n");
    cr_expect_str_eq(first, answer, "%s, not %s, for %.300s\n%s", first, answer, commands, out);
}

Test(answers, each_operator_has_its_meaning)
{
    static const char *const truths[] = {
        "(= (- 10 3 2) 5 (- (- 5)) (+ 5) (+ 1 1 3))",
        "(= (- 1 (- 2 3)) (/ 8 2 2) (/ 1 (/ 1 2)) (* (+ 1 1) (- 3 2)) (/ 12 (* 2 3)))",
        "(= (^ (- 2) 2) (pow -2 2) (- (- (^ 2 2))) (^ 2 (^ 2 1)) (^ 0.5 (- 2)) 4)",
        "(= (^ (^ 2 3) 2) 64.0 6.4e1 +64 064)",
        "(= (+ 0.1 0.2) 0.3)",
        "(and (< 1 2 3) (<= 1 1 2) (> 3 2 1) (>= 2 2 1) (not (< 1 3 2)))",
        "(and (not (< 1 1)) (not (> 1 1)) (not (not (<= 1 1))) (not (not (>= 1 1))))",
        "(and (distinct 1 2 3) (not (distinct 1 2 1)) (distinct true false))",
        "(and (=> false true false) (not (=> true true false)) (or false true))",
        "(and (xor true true true) (not (xor true true)) (= false false false))",
        "(and (ite false false true) (= (+ (ite true 1 2) 3) 4))",
        "(= (ite false 1 (ite true 2 3)) 2)",
        "(and (= (div 7 2) 3) (= (div -7 2) -4) (= (div 7 -2) -3) (= (div -7 -2) 4))",
        "(= (mod 7 2) (mod -7 2) (mod 7 -2) (mod -7 -2) 1)",
        "(and (= (to_int -1.5) -2) (= (to_real 2) 2.0) (is_int 2.0) (not (is_int 2.5)))",
        "(= (abs -3) (min 5 3 4) (max 1 3) (sqrt 9))",
        "(and (< 2.718 (exp 1) 2.719) (< 0.693 (log 2) 0.694) (< 3.14 real.pi 3.15) (> pi 3))",
        "(< 0.54 (cos 1) 0.55 0.84 (sin 1) 0.85 1.55 (tan 1) 1.56)",
        "(< 0.76 (tanh 1) 0.77 1.17 (sinh 1) 1.18 1.54 (cosh 1) 1.55)",
        "(< 0.46 (atan 0.5) 0.47 0.52 (asin 0.5) 0.53 1.04 (acos 0.5) 1.05)",
        "(< 0.46 (arctan 0.5) 0.47 0.52 (arcsin 0.5) 0.53 1.04 (arccos 0.5) 1.05)",
        "(< -2.68 (atan2 -1 -2) -2.67 0.46 (atan2 1 2) 0.47 2.67 (arctan2 1 -2) 2.68 (atan2 0 -1))",
        "(< 0.64 (cot 1) 0.65 1.18 (csc 1) 1.19 1.85 (sec 1) 1.86)",
        "(< 0.52 (arccsc 2) 0.53 1.04 (arcsec 2) 1.05)",
        "(and (= (safesqrt -4) 0) (= (safesqrt 4) 2))",
        "(< 0.55 (marctan 4) 0.56 (marctan 0) 1.09 (marctan -0.25) 1.1)",
        "(and (= 0xAB.CDp+12 703696) (= -0x.8 -0.5) (= (mod 0X1f 16) 15) (= (^ 0x1p-2 2) 0.0625))",
        "(and (= (div 17 2 3) 2) ((_ divisible 3) -6) (not ((_ divisible 3) 7)) ((< ((+ 1 1)) 3)))",
        "(let ((a 1) (b 2)) (let ((a b) (b a)) (and (= a 2) (= b 1))))",
        "(! (< 1 2) :named fact)",
        "(forall ((t Real [0, 1]) (u Int)) (=> (<= 1 u 2) (< (* t u) 3)))",
        "(exists ((t Real)) (and (< 0 t 1) (> t 0.5)))",
    };
    for (size_t i = 0; i < COUNT(truths); i++) {
        expect_answer(arena_format(&test_arena, "(assert %s)", truths[i]), "sat");
        expect_answer(arena_format(&test_arena, "(assert (not %s))", truths[i]), "unsat");
    }
}

Test(answers, bounds_keep_their_strictness)
{
    static const char *const cases[][3] = {
        {"Real", "(<= 1 x 1)", "sat"},
        {"Real", "(and (<= 1 x 1) (< x 1))", "unsat"},
        {"Real", "(and (not (<= x 1)) (>= 1 x))", "unsat"},
        {"Real", "(not (or (< x 1) (> x 1)))", "sat"},
        {"Real", "(and (<= 2 x) (<= x 1))", "unsat"},
        {"Real", "(and (= x 1) (= 2 x))", "unsat"},
        {"Real", "(and (<= 0 x 5) (= x 7))", "unsat"},
        {"Real", "(and (<= 0 x 5) (<= x pi) (>= x 3.2))", "unsat"},
        {"Real", "(and (<= 0 x 5) (or (< x 1) (> x 7)) (> x 0.5))", "sat"},
        {"Real [0, 1]", "(> x 1)", "unsat"},
        {"Int", "(< 1 x 2)", "unsat"},
        {"Int", "(< -2 x 0)", "sat"},
        {"Int", "(<= 1.2 x 1.8)", "unsat"},
        {"Int", "(< -1.2 x -0.8)", "sat"},
        {"Int", "(= x 0.5)", "unsat"},
        {"Bool", "(and x (not x))", "unsat"},
        {"Bool", "(not x)", "sat"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_answer(arena_format(&test_arena, "(declare-fun x () %s) (assert %s)", cases[i][0],
                                   cases[i][1]),
                      cases[i][2]);
}

Test(answers, values_that_smt_lib_leaves_open_decide_nothing)
{
    static const char *const open[] = {
        "(= (/ 1 0) 5)",
        "(distinct (/ 1 0) 0)",
        "(and (= x 0) (distinct (/ x x) 1))",
        "(and (<= -1 x 0) (> (/ 1 x) 5))",
        "(and (<= -2 x -1) (< (sqrt x) 0))",
        "(and (<= 0 x 1) (> (log x) 1))",
        "(and (<= 2 x 3) (> (asin x) 2))",
        "(= (^ 0 0) 0)",
        "(and (= x 0) (distinct (^ x 0) 1))",
        "(= (^ -8 (/ 1 3)) -2)",
        "(= (atan2 0 0) 7)",
        "(= (div 1 0) 5)",
        "(= (mod 1 0) 5)",
        "(< (/ 1 0) x 0)",
    };
    for (size_t i = 0; i < COUNT(open); i++)
        expect_answer(arena_format(&test_arena, XY "(assert %s)", open[i]), "unknown");
}

Test(answers, a_guard_works_in_any_position)
{
    expect_answer(XY "(assert (> (/ 1 x) 5)) (assert (< -1 x 0))", "unsat");
    expect_answer(XY "(assert (< (sqrt (- x y)) -1)) (assert (<= 0 y x 1)) (assert (<= 0 x))"
                     "(assert (<= y 1))",
                  "unsat");
    expect_answer(XY "(assert (or (= (/ 1 x) 5) (= x 0))) (assert (= x 0))", "sat");
    expect_answer(XY "(assert (<= -1 x 1)) (assert (> (/ 1 x) 5))", "sat");
}

Test(answers, a_short_partial_guard_works_in_any_position)
{
    expect_answer(XY "(assert (<= 1 x 2)) (assert (< (sqrt (- (/ 3 x) 2)) -1))"
                     "(assert (>= (/ 3 x) 2.5))",
                  "unsat");
}

Test(answers, a_declared_function_has_one_value_at_each_point)
{
#define FUNCTIONS XY "(declare-fun f (Real) Real) (declare-fun p (Real Bool) Bool)"
    expect_answer(FUNCTIONS "(assert (distinct (f x) (f y)))", "sat");
    expect_answer(FUNCTIONS "(assert (distinct (f x) (f y))) (assert (= x y))", "unsat");
    expect_answer(FUNCTIONS "(assert (= (f 0) 0)) (assert (> (f (f (f 0))) 0))", "unsat");
    expect_answer(FUNCTIONS "(assert (p x true)) (assert (not (p x (> y 0))))", "sat");
    expect_answer(FUNCTIONS "(assert (p x true)) (assert (not (p x (>= (* y y) 0))))", "unsat");
    expect_answer(FUNCTIONS "(define-fun g ((a Real)) Real (+ a (f x))) (assert (= x 1))"
                            "(assert (distinct (g 0) (f 1)))",
                  "unsat");
}

Test(answers, declarations_may_have_other_forms)
{
    expect_answer("(define-sort N () Int) (declare-const n N) (assert (< 0 n 1))", "unsat");
    expect_answer("(declare-fun x () Real [0.05]) (assert (= x 7))", "sat");
#define RANGES "(declare-fun exists x () Real [0, 3]) (declare-fun forall y () Real [0, 2])"
    expect_answer(RANGES "(assert (forall ((y Real)) (> x y)))", "sat");
    expect_answer(RANGES "(assert (forall ((y Real)) (> x (+ y 1.5))))", "unsat");
}

Test(answers, a_model_has_the_script_s_own_names)
{
    const char *out =
        output_for("(declare-const |a b| Real) (declare-const e Bool) (declare-const in Int)"
                   "(assert (and (= (* 3 |a b|) 1) (<= 0 |a b| 1) (not e) (< 6 in 8)))"
                   "(check-sat) (get-model)");
    cr_assert_str_eq(out, "sat\n; a b = 1/3\n; e = false\n; in = 7\n(\n"
                          "  (define-fun |a b| () Real (/ 1 3))\n  (define-fun e () Bool false)\n"
                          "  (define-fun in () Int 7)\n)\n");
}

Test(answers, names_never_collide)
{
    expect_answer("(declare-const a.b Real) (declare-const a_b Real) (declare-const pi Real)"
                  "(declare-const -1 Real) (declare-const || Real) (declare-const |1| Real)"
                  "(assert (and (= a.b 1) (= a_b 2) (= pi 3) (= -1 4) (= || 5) (= |1| 6)))",
                  "sat");
    expect_answer(XY "(define-fun f ((y Real)) Real (+ x y)) (assert (= x 1))"
                     "(assert (let ((x 5)) (distinct (f x) 6)))",
                  "unsat");
    expect_answer(XY "(assert (= x 1)) (assert (let ((a x)) (exists ((x Real [2, 3])) (= a x))))",
                  "unsat");
    expect_answer("(define-fun ceil ((a Real)) Real 0) (declare-const n Int)"
                  "(assert (<= 1 n (ceil 5)))",
                  "unsat");
    expect_answer("(define-fun sum ((a Real) (p Bool)) Real (ite p a 0))"
                  "(define-fun sin ((a Real)) Real 7) (assert (= (sum (sin 0) true) 7))",
                  "sat");
}

Test(answers, pop_forgets_what_was_pushed)
{
    const char *out = output_for(XY "(assert (<= 0 x 1))"
                                    "(push 2) (declare-const z Real) (assert (< 1 z x)) (check-sat)"
                                    "(pop 1) (declare-const z Bool) (assert (= x 0)) (check-sat)"
                                    "(check-sat-assuming ((> x 0)))"
                                    "(pop 1) (assert (= x 1)) (check-sat) (exit) (nonsense");
    cr_assert_str_eq(out, "unsat\nsat\n; x = 0\nunsat\nsat\n; x = 1\n");
}

static const char *repeated(const char *text, size_t count)
{
    char *all = ARENA_NEW(&test_arena, char, count *strlen(text) + 1);
    for (char *end = all; count--;)
        end = stpcpy(end, text);
    return all;
}

static void expect_short_refutation(const char *opening, const char *core, const char *closing,
                                    size_t depth)
{
    const char *script =
        arena_format(&test_arena, XY "(assert (<= 0 x 1)) (assert (let ((p (> x 2))) %s%s%s))",
                     repeated(opening, depth), core, repeated(closing, depth));
    expect_answer(script, "unsat");
    cr_expect_lt(strlen(EXITS(0, ENCLOSE("translate", "a.smt2")).out), 10 * strlen(script));
}

Test(answers, sharing_and_depth_do_not_blow_up)
{
    expect_short_refutation("(let ((x (* (sin x) (cos x)))) ", "(> x 2)", ")", 200);
    expect_short_refutation("(let ((p (and p p))) ", "p", ")", 200);
    expect_short_refutation("(let ((y x)) ", "(> y 2)", ")", 20000);
    expect_short_refutation("(and (< x 5) ", "p", ")", 2000);
    expect_answer(arena_format(&test_arena, "(assert (= 6000 (+ %s)))", repeated("1 ", 6000)),
                  "sat");
    expect_answer(arena_format(&test_arena, "(assert (= 1 %s1%s))", repeated("(- ", 3000),
                               repeated(")", 3000)),
                  "sat");
    expect_answer(arena_format(&test_arena, "(assert %strue%s)", repeated("(= true ", 200),
                               repeated(")", 200)),
                  "sat");
}

Test(answers, a_named_term_defines_its_symbol)
{
    expect_answer(file_read(SOURCE_ROOT "/tests/faults/named.smt2"), "sat");
    expect_answer(XY "(assert (! (> x 1) :weight 2 :flag :named p)) (assert (not p))", "unsat");
    expect_answer("(assert (and (= (! 4 :named pi) 4) (< pi 3.5)))", "unsat");
    expect_answer("(assert (let ((a 4)) (= (! a :named pi) 4))) (assert (< pi 3.5))", "unsat");
    expect_answer("(assert (exists ((z Real)) (> z (! 4 :named pi)))) (assert (< pi 3.5))",
                  "unsat");
    expect_answer("(define-fun f ((z Real)) Real (+ z (! 4 :named pi))) (assert (< pi 3.5))",
                  "unsat");
    expect_answer("(assert (and (= (! 4 :named a) 4) (let ((a 5)) (= a 5)) (= a 4)))", "sat");
    expect_answer("(push) (assert (= (! 4 :named pi) 4)) (pop) (assert (< pi 3.5))", "sat");
}

Test(answers, a_name_that_would_be_ambiguous_is_refused)
{
    static const char *const cases[][2] = {
        {XY "(assert (! true :named x))", "already declared"},
        {"(assert (and (! true :named p) (! false :named p)))", "already declared"},
        {"(assert (! true :named p)) (declare-const p Bool)", "already declared"},
        {"(define-const p Real (+ 1 (! 1 :named p)))", "already declared"},
        {"(assert (forall ((z Real)) (! (> z 0) :named p)))", "bound variable `z`"},
        {"(define-fun f ((z Real)) Real (! z :named p))", "bound variable `z`"},
        {"(assert (! true :named))", "expected a symbol"},
        {"(define-fun ! ((a Bool) (b Bool)) Bool b) (assert (! true false))", "an attribute"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        file_write("a.smt2", arena_format(&test_arena, "%s (check-sat)", cases[i][0]));
        ASSERT_HAS(EXITS(2, ENCLOSE("translate", "a.smt2")).err, cases[i][1]);
    }
}

/* As a variable, a function and a long constant. The last bounds an integer, where the translation
 * does some arithmetic of its own. */
static void write_uses(FILE *script, const char *word)
{
    static const char *const uses[] = {
        "(declare-const @ Int) (assert (< 6 @ 8)) (assert (distinct @ 7))",
        "(define-fun @ ((u Real)) Real (+ u 7)) (declare-const u Int) (assert (< (@ 0) u 8))",
        "(define-const @ Real (+ 1 1 1 1 1 1 1 0 0)) (declare-const u Int) (assert (< @ u 8))"};
    for (size_t i = 0; i < COUNT(uses); i++) {
        fputs("(push)", script);
        for (const char *at = uses[i]; *at; at++)
            *at == '@' ? fprintf(script, "|%s|", word) : fputc(*at, script);
        fputs("(check-sat) (pop)\n", script);
    }
}

Test(answers, any_word_of_the_claims_language_can_be_a_symbol)
{
    static const char *const words[] = {
        "e",      "pi",         "oo",     "in",      "if",      "let",      "forall",     "claim",
        "within", "sum",        "sup",    "root",    "integer", "I",        "R",          "at",
        "using",  "limit",      "chain",  "summary", "power",   "atan2",    "unsat_1",    "f'",
        "n!",     "π",          "$true",  "_",       "tv",      "expect",   "stationary", "kernel",
        "convex", "derivative", "matrix", "det",     "re",      "sequence", "erratum"};
    FILE *script = fopen("a.smt2", "w");
    cr_assert(script);
    for (size_t i = 0; i < COUNT(words); i++)
        write_uses(script, words[i]);
    for (size_t i = 0; shipped_name(i); i++)
        write_uses(script, shipped_name(i));
    fclose(script);
    EXITS(0, ENCLOSE("prove", "a.smt2"));
    ASSERT_HAS(EXITS(0, ENCLOSE("translate", "a.smt2")).out, " != 7");
}
