/* The programs that people read reports with. A test is skipped if its program is absent. */
#include "report/sample.h"

#include <unistd.h>

TestSuite(readers, .init = folder_enter, .fini = folder_leave);

static const char appendix[] = SOURCE_ROOT "/certs/coupling-appendix";

/* Added to a copy of the page, to print what the browser made of it. */
static const char probe[] =
    "<script>"
    "const all = (selector, test) => [...document.querySelectorAll(selector)].every(test);"
    "const box = element => element.getBoundingClientRect();"
    "document.body.style.width = '360px';"
    "const findings = ["
    "  'note=' + document.querySelector('.note').textContent,"
    "  'scripts=' + document.scripts.length,"
    "  'figures=' + document.querySelectorAll('figure').length,"
    "  'drawn=' + all('path.band, path.tile', path => path.getBBox().width > 0),"
    "  'stacked=' + all('mfrac', f => box(f.children[0]).bottom <= box(f.children[1]).top + 1),"
    "  'linked=' + all('a', a => document.querySelector(a.getAttribute('href'))),"
    "  'folded=' + all('details', details => !details.open),"
    "  'fits=' + (document.body.scrollWidth <= 360)];"
    "document.documentElement.textContent = findings.join(';') + ';';"
    "</script>";

static void require_program(const char *name)
{
    if (RUN("sh", "-c", "command -v \"$0\"", name).status != 0)
        cr_skip_test("%s is not installed", name);
}

static const char *report_with_appendix(const char *name)
{
    file_write("a.claims", sample_claims);
    EXITS(0, RUN("sh", "-c", "\"$0\" report a.claims \"$1\"/*.cert -o \"$2\"", enclose_program,
                 appendix, name));
    return file_read(name);
}

Test(readers, a_browser_lays_out_the_page)
{
    require_program("chromium");
    file_write("probed.html",
               arena_format(&test_arena, "%s%s", report_with_appendix("a.html"), probe));
    /* Chromium has no sandbox for root. */
    const char *seen =
        EXITS(0, RUN("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                     "--disable-background-networking", "--disable-component-update",
                     "--disable-sync", "--user-data-dir=profile", "--dump-dom", "probed.html",
                     geteuid() == 0 ? "--no-sandbox" : NULL))
            .out;
    ASSERT_HAS(
        seen, "note=a&lt;b &amp; 5% of \\input{x} | &lt;script&gt;y_1^2&lt;/script&gt; $~ [l](m);");
    ASSERT_HAS(seen, ";scripts=1;");
    ASSERT_LACKS(seen, ";figures=0;");
    ASSERT_HAS(seen, ";drawn=true;stacked=true;linked=true;folded=true;fits=true;");
}

static void compile(void)
{
    EXITS(0, RUN("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape",
                 "a.tex"));
    ASSERT_LACKS(file_read("a.log"), "Missing character");
    ASSERT_LACKS(file_read("a.log"), "Overfull \\hbox");
}

Test(readers, pdflatex_compiles_the_appendix)
{
    require_program("pdflatex");
    report_with_appendix("a.tex");
    compile();
}

Test(readers, pdflatex_compiles_every_construct_and_prints_notes_as_written)
{
    require_program("pdflatex");
    require_program("pdftotext");
    report_of(
        arena_format(
            &test_arena, "%s%s", sample_claims,
            "let Δₙ'(θ_max, ж) = if not θ_max > 0 or ж = 0 then -cbrt(ж) else +√ж²\n"
            "claim Ω \"[first] x² ≤ ∞ – “so” `-- é\": Δₙ'(1, 4) in 4 ± 1e-3 and pi ~= 3.14...\n"
            "claim rows: forall (a, b) in {(1, 2), (3, 4)}, k in {1, 2}: a < b implies ceil(a/k) "
            "<= floor(b)\n"
            "claim big: product(k in 1..3 where k != 2: binomial(4, k))^2 > gamma(2)*beta(1, "
            "1)*log2(8)\n"
            "claim some: exists x in (-oo, 0), n in -oo..0: abs(x) > 1 - n\n"
            "compute part: integral(x in [0, 1] where x > 1/2: x) within 1e-90\n"
            "compute digits: pi within 1e-200\n"),
        "a.tex", 0);
    compile();
    const char *text = EXITS(0, RUN("pdftotext", "a.pdf", "-")).out;
    ASSERT_HAS(text, "a<b & 5% of \\input{x} | <script>y");
    ASSERT_HAS(text, "R&D <b>100%</b>");
}
