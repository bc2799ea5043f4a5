/* A certificate names these rows, so a released one never changes. docs/functions.md gives the
 * source of each. In an expansion, r stands for the remainder. */
#include "checker/functions/lemmas.h"

#define X "forall x in (-oo, oo)"
#define POSITIVE "forall x in (0, oo)"
#define ANY_ORDER POSITIVE ", a in (-oo, oo)"
#define R01 ": exists r in [0, 1]: "
#define R11 ": exists r in [-1, 1]: "
#define BERNOULLI(n) "sum(k in 0.." n ": sum(j in 0..k: (-1)^j*binomial(k, j)*j^(" n "))/(k + 1))"
#define TURN "forall x in (0, 2*pi): sum(k in 1..oo: "
#define HALF_TURN "forall x in (0, pi): sum(k in 0..oo: "
#define DAMPED "forall r in (-1, 1), x in (-oo, oo): sum(k in 1..oo: r^k*"
#define WALD(p)                                                                                    \
    "forall a in (0, oo), b in (0, oo): integral(t in (0, oo): t^(" p ")*exp(-a*t - b/t)) = "
#define GAUSSIAN(f)                                                                                \
    "forall a in (0, oo), b, k, c in (-oo, oo): integral(t in (-oo, oo): exp(-a*t^2 + b*t)*" f     \
    "(k*t + c)) = sqrt(pi/a)*exp(b^2/(4*a))*"
#define POISSON_SUM "sum(i in 0..m: x^i/factorial(i))"
#define POISSON_TAIL "exp(a + a*log(x/a))"
#define BINOMIAL_SUM "sum(i in 0..m: binomial(n, i)*p^i*(1 - p)^(n - i))"
#define BINOMIAL_TAIL "exp(a*log(n*p/a) + (n - a)*log(n*(1 - p)/(n - a)))"
#define AIRY_WAVE "(2/3*(-x)^(3/2) - pi/4) + r*expm1(5/24/(-x)^(3/2)))/(sqrt(pi)*(-x)^(1/4))"
#define BESSEL_WAVE "(x - a*pi/2 - pi/4) + r*expm1(abs(a^2 - 1/4)/x))*sqrt(2/(pi*x))"

/* clang-format off */
const struct lemma lemma_table[] = {
    /* Series and integrals. */
    {"exponential_series", X ": sum(k in 0..oo: x^k/factorial(k)) = exp(x)"},
    {"logarithmic_series", "forall x in [-1, 1): sum(k in 1..oo: x^k/k) = -log(1 - x)"},
    {"dilog_series", "forall x in [-1, 1]: sum(k in 1..oo: x^k/k^2) = dilog(x)"},
    {"binomial_series", "forall x in (-1, 1), a in (-oo, oo): "
        "sum(k in 0..oo: binomial(a, k)*x^k) = (1 + x)^a"},
    {"binomial_theorem", X ", y in (-oo, oo), n in 0..oo: "
        "sum(k in 0..n: binomial(n, k)*x^k*y^(n - k)) = (x + y)^n"},
        {"geometric_moments", "forall x in (-1, 1), m in 0..oo: "
        "sum(k in 0..oo: binomial(k, m)*x^k) = x^m/(1 - x)^(m + 1)"},
    {"exponential_moments", X ", m in 0..oo: "
        "sum(k in 0..oo: binomial(k, m)*x^k/factorial(k)) = x^m*exp(x)/factorial(m)"},
    {"binomial_moments", X ", y in (-oo, oo), n in 0..oo, m in 0..oo where m <= n or x + y != 0: "
        "sum(k in 0..n: binomial(k, m)*binomial(n, k)*x^k*y^(n - k)) = binomial(n, m)*x^m*(x + y)^(n - m)"},
    {"cosine_series", X ": sum(k in 0..oo: (-1)^k*x^(2*k)/factorial(2*k)) = cos(x)"},
    {"sine_series", X ": sum(k in 0..oo: (-1)^k*x^(2*k + 1)/factorial(2*k + 1)) = sin(x)"},
    {"cosh_series", X ": sum(k in 0..oo: x^(2*k)/factorial(2*k)) = cosh(x)"},
    {"sinh_series", X ": sum(k in 0..oo: x^(2*k + 1)/factorial(2*k + 1)) = sinh(x)"},
    {"arctangent_series", "forall x in [-1, 1]: sum(k in 0..oo: (-1)^k*x^(2*k + 1)/(2*k + 1)) = atan(x)"},
    {"atanh_series", "forall x in (-1, 1): sum(k in 0..oo: x^(2*k + 1)/(2*k + 1)) = atanh(x)"},
    {"erf_series", X ": sum(k in 0..oo: (-1)^k*x^(2*k + 1)/(factorial(k)*(2*k + 1))) = sqrt(pi)/2*erf(x)"},
    {"Si_series", X ": sum(k in 0..oo: (-1)^k*x^(2*k + 1)/(factorial(2*k + 1)*(2*k + 1))) = Si(x)"},
    {"Ei_series", X " where x != 0: "
        "sum(k in 1..oo: x^k/(k*factorial(k))) = Ei(x) - euler_gamma - log(abs(x))"},
    {"central_binomial_series", "forall x in (-1/4, 1/4): sum(k in 0..oo: binomial(2*k, k)*x^k) = 1/sqrt(1 - 4*x)"},
    {"catalan_series", "forall x in (-1/4, 1/4): "
        "sum(k in 0..oo: binomial(2*k, k)/(k + 1)*x^k) = 2/(1 + sqrt(1 - 4*x))"},
    {"arcsine_series", "forall x in (-1/2, 1/2): "
        "sum(k in 0..oo: binomial(2*k, k)/(2*k + 1)*x^(2*k + 1)) = asin(2*x)/2"},
    {"arcsine_square_series", "forall x in (-2, 2): "
        "sum(k in 1..oo: x^(2*k)/(k^2*binomial(2*k, k))) = 2*asin(x/2)^2"},
    {"arcsine_quotient_series", "forall x in (-2, 2): "
        "sum(k in 0..oo: x^(2*k + 1)/((2*k + 1)*binomial(2*k, k))) = 4*asin(x/2)/sqrt(4 - x^2)"},
    {"asinh_quotient_series", "forall x in (-2, 2): "
        "sum(k in 0..oo: (-1)^k*x^(2*k + 1)/((2*k + 1)*binomial(2*k, k))) = 4*asinh(x/2)/sqrt(4 + x^2)"},
    {"negative_binomial_series", "forall x in (-1, 1), a in (0, oo): "
        "sum(k in 0..oo: gamma(k + a)/factorial(k)*x^k) = gamma(a)/(1 - x)^a"},
    {"besseli_series", POSITIVE ", a in (0, oo): "
        "sum(k in 0..oo: x^(2*k)/(factorial(k)*gamma(k + a))) = x^(1 - a)*besseli(a - 1, 2*x)"},
    {"besselj_series", POSITIVE ", a in (0, oo): "
        "sum(k in 0..oo: (-1)^k*x^(2*k)/(factorial(k)*gamma(k + a))) = x^(1 - a)*besselj(a - 1, 2*x)"},
    {"lower_gamma_series", POSITIVE ", a in (1, oo): sum(k in 0..oo: x^k/gamma(k + a)) = "
        "exp(x)*x^(1 - a)*integral(t in (0, x): t^(a - 2)*exp(-t))/gamma(a - 1)"},
    {"gamma_integral_series", POSITIVE ", a in (0, oo): sum(k in 0..oo: (-x)^k/(factorial(k)*(k + a))) = "
        "integral(t in (0, x): t^(a - 1)*exp(-t))/x^a"},
    {"scaled_erf_series", X ": "
        "sum(k in 0..oo: factorial(k)*x^(2*k + 1)/factorial(2*k + 1)) = sqrt(pi)*exp(x^2/4)*erf(x/2)"},
    {"ellipk_series", "forall x in (-1/16, 1/16): sum(k in 0..oo: binomial(2*k, k)^2*x^k) = 2/pi*ellipk(16*x)"},
    {"ellipe_series", "forall x in (-1/16, 1/16): "
        "sum(k in 0..oo: binomial(2*k, k)^2/(1 - 2*k)*x^k) = 2/pi*ellipe(16*x)"},
    {"coth_series", POSITIVE ": sum(k in 0..oo: 1/(k^2 + x)) = (1 + pi*sqrt(x)*coth(pi*sqrt(x)))/(2*x)"},
    {"eta_series", "forall s in (0, oo) where s != 1: sum(k in 1..oo: (-1)^k/k^s) = (2^(1 - s) - 1)*zeta(s)"},
    {"sawtooth_series", TURN "sin(k*x)/k) = (pi - x)/2"},
    {"log_sine_series", TURN "cos(k*x)/k) = -log(2*sin(x/2))"},
    {"parabola_series", TURN "cos(k*x)/k^2) = pi^2/6 - pi*x/2 + x^2/4"},
    {"cubic_series", TURN "sin(k*x)/k^3) = x*(pi - x)*(2*pi - x)/12"},
    {"square_wave_series", HALF_TURN "sin((2*k + 1)*x)/(2*k + 1)) = pi/4"},
    {"log_tangent_series", HALF_TURN "cos((2*k + 1)*x)/(2*k + 1)) = -log(tan(x/2))/2"},
    {"triangle_wave_series", HALF_TURN "cos((2*k + 1)*x)/(2*k + 1)^2) = pi*(pi - 2*x)/8"},
    {"odd_cubic_series", HALF_TURN "sin((2*k + 1)*x)/(2*k + 1)^3) = pi*x*(pi - x)/8"},
    {"damped_sine_series", DAMPED "sin(k*x)/k) = atan(r*sin(x)/(1 - r*cos(x)))"},
    {"damped_cosine_series", DAMPED "cos(k*x)/k) = -log(1 - 2*r*cos(x) + r^2)/2"},
    {"binomial_mean", X ", y in (-oo, oo), n in 0..oo where x != 0: "
        "sum(k in 0..n: binomial(n, k)*x^k*y^(n - k)/(k + 1)) = ((x + y)^(n + 1) - y^(n + 1))/((n + 1)*x)"},
    {"digamma_series", POSITIVE ", y in (0, oo): "
        "sum(k in 0..oo: 1/(k + x) - 1/(k + y)) = digamma(y) - digamma(x)"},
    {"zeta_series", "forall s in (1, oo): sum(k in 1..oo: 1/k^s) = zeta(s)"},
    {"zeta_log_series", "forall s in (1, oo): sum(k in 1..oo: log(k)/k^s) = -zeta_derivative(1, s)"},
    {"hurwitz_series",
        POSITIVE ", s in (1, oo): sum(k in 0..oo: 1/(k + x)^s) = hurwitz_zeta(s, x)"},
    {"poisson_summation", X ", a in (0, oo): sum(k in -oo..oo: exp(-a*(k + x)^2)) = "
        "sqrt(pi/a)*sum(k in -oo..oo: exp(-pi^2*k^2/a)*cos(2*pi*k*x))"},
    {"euler_product",
        "forall s in (1, oo): product(p in 2..oo where prime(p): 1/(1 - 1/p^s)) = zeta(s)"},
    {"euler_reciprocal",
        "forall s in (1, oo): product(p in 2..oo where prime(p): 1 - 1/p^s) = 1/zeta(s)"},
    {"moebius_series", "forall s in (1, oo): sum(k in 1..oo: moebius(k)/k^s) = 1/zeta(s)"},
    {"mangoldt_series",
        "forall s in (1, oo): sum(k in 1..oo: mangoldt(k)/k^s) = -zeta_derivative(1, s)/zeta(s)"},
    {"totient_series", "forall s in (2, oo): sum(k in 1..oo: totient(k)/k^s) = zeta(s - 1)/zeta(s)"},
    {"gaussian_integral", "forall a in (0, oo), b in (-oo, oo): "
        "integral(t in (-oo, oo): exp(-a*t^2 + b*t)) = sqrt(pi/a)*exp(b^2/(4*a))"},
    {"gamma_integral", "forall a in (-1, oo), b in (0, oo): "
        "integral(t in (0, oo): t^a*exp(-b*t)) = gamma(a + 1)/b^(a + 1)"},
    {"gamma_log_integral", "forall a in (-1, oo), b in (0, oo): "
        "integral(t in (0, oo): t^a*exp(-b*t)*log(t)) = gamma(a + 1)/b^(a + 1)*(digamma(a + 1) - log(b))"},
    {"beta_log_integral", "forall a in (-1, oo), b in (-1, oo): "
        "integral(t in (0, 1): t^a*(1 - t)^b*log(t)) = beta(a + 1, b + 1)*(digamma(a + 1) - digamma(a + b + 2))"},
    {"wald_mass", WALD("-3/2") "sqrt(pi/b)*exp(-2*sqrt(a*b))"},
    {"wald_mean", WALD("-1/2") "sqrt(pi/a)*exp(-2*sqrt(a*b))"},
    {"wald_square", WALD("1/2") "sqrt(pi/a)*(sqrt(b/a) + 1/(2*a))*exp(-2*sqrt(a*b))"},
    {"beta_integral", "forall a in (-1, oo), b in (-1, oo): "
        "integral(t in (0, 1): t^a*(1 - t)^b) = beta(a + 1, b + 1)"},
    {"gamma_log_square_integral", "forall a in (-1, oo), b in (0, oo): integral(t in (0, oo): t^a*exp(-b*t)*log(t)^2) = "
        "gamma(a + 1)/b^(a + 1)*((digamma(a + 1) - log(b))^2 + trigamma(a + 1))"},
    {"gaussian_wave", GAUSSIAN("cos") "exp(-k^2/(4*a))*cos(c + k*b/(2*a))"},
    {"gaussian_erf", GAUSSIAN("erf") "erf((c + k*b/(2*a))/sqrt(1 + k^2/a))"},
    {"cauchy_wave", "forall a in (0, oo), k, c in (-oo, oo): "
        "integral(t in (-oo, oo): cos(k*t + c)/(a + t^2)) = pi/sqrt(a)*exp(-sqrt(a)*abs(k))*cos(c)"},
    {"bose_integral", "forall a, b in (0, oo): "
        "integral(t in (0, oo): t^a/(exp(b*t) - 1)) = gamma(a + 1)*zeta(a + 1)/b^(a + 1)"},
    {"fermi_integral", "forall a, b in (0, oo): "
        "integral(t in (0, oo): t^a/(exp(b*t) + 1)) = (1 - 2^(-a))*gamma(a + 1)*zeta(a + 1)/b^(a + 1)"},
    {"damped_sinc", "forall a in (0, oo), k in (-oo, oo): integral(t in (0, oo): exp(-a*t)*sin(k*t)/t) = atan(k/a)"},
    {"fejer_integral", "forall k in (-oo, oo): integral(t in (0, oo): (1 - cos(k*t))/t^2) = pi*abs(k)/2"},
    {"frullani_integral", "forall a, b in (0, oo): integral(t in (0, oo): (exp(-a*t) - exp(-b*t))/t) = log(b/a)"},
    {"Ei_integral", POSITIVE ", b in (0, oo): integral(t in (x, oo): exp(-b*t)/t) = -Ei(-b*x)"},
    {"Si_integral", X ", k in (-oo, oo): integral(t in (0, x): sin(k*t)/t) = Si(k*x)"},
    {"dilog_integral", X ", b in (-oo, oo) where b*x <= 1: integral(t in (0, x): log(1 - b*t)/t) = -dilog(b*x)"},
    {"ellipk_integral", "forall m in (-oo, 1): integral(t in (0, pi/2): 1/sqrt(1 - m*sin(t)^2)) = ellipk(m)"},
    {"ellipe_integral", "forall m in (-oo, 1]: integral(t in (0, pi/2): sqrt(1 - m*sin(t)^2)) = ellipe(m)"},
    {"besselk_integral", "forall a in (-oo, oo), b, c in (0, oo): integral(t in (0, oo): t^a*exp(-b*t - c/t)) = "
        "2*(c/b)^((a + 1)/2)*besselk(a + 1, 2*sqrt(b*c))"},
    {"besselj_integral", X ": integral(t in (0, pi): cos(x*sin(t))) = pi*besselj(0, x)"},
    {"besseli_integral", X ": integral(t in (0, pi): exp(x*cos(t))) = pi*besseli(0, x)"},

    /* Tails of laws. */
    {"poisson_lower_tail", POSITIVE ", a in (0, x], m in -oo..oo where m <= a: " POISSON_SUM " <= " POISSON_TAIL},
    {"poisson_upper_tail", POSITIVE ", a in [x, oo), m in -oo..oo where a <= m + 1: "
        "exp(x) - " POISSON_TAIL " <= " POISSON_SUM},
    {"binomial_lower_tail", "forall p in (0, 1), n in 1..oo, a in (0, n*p], m in -oo..oo where m <= a: "
        BINOMIAL_SUM " <= " BINOMIAL_TAIL},
    {"binomial_upper_tail", "forall p in (0, 1), n in 1..oo, a in [n*p, n), m in -oo..oo where a <= m + 1: "
        "1 - " BINOMIAL_TAIL " <= " BINOMIAL_SUM},

    /* Identities. */
    {"sine_zeros", "forall n in -oo..oo: sin(pi*n) = 0"},
    {"cosine_extrema", "forall n in -oo..oo: cos(pi*n) = (-1)^n"},
    {"cosine_one", "forall x in (-2*pi, 2*pi) where cos(x) = 1: 0 = x"},
    {"pascal", X ", k in -oo..oo: binomial(x, k) = binomial(x - 1, k) + binomial(x - 1, k - 1)"},
    {"binomial_step", X ", k in -oo..oo where k != 0: binomial(x, k) = (x - k + 1)/k*binomial(x, k - 1)"},
    {"binomial_negation", X ", k in -oo..oo: binomial(x, k) = (-1)^k*binomial(k - x - 1, k)"},
    {"reflection", X " where floor(x) != x: gamma(x)*gamma(1 - x) = pi/sin(pi*x)"},
    {"duplication", POSITIVE ": gamma(x)*gamma(x + 1/2) = 2^(1 - 2*x)*sqrt(pi)*gamma(2*x)"},
    {"digamma_reflection", X " where floor(x) != x: digamma(1 - x) - digamma(x) = pi*cot(pi*x)"},
    {"digamma_duplication", POSITIVE ": digamma(x) + digamma(x + 1/2) = 2*digamma(2*x) - 2*log(2)"},
    {"digamma_half", "digamma(1/2) = digamma(1) - 2*log(2)"},
        {"digamma_thirds", "digamma(1/3) = digamma(1) - pi/sqrt(12) - 3/2*log(3) and "
        "digamma(2/3) = digamma(1) + pi/sqrt(12) - 3/2*log(3)"},
    {"digamma_quarters", "digamma(1/4) = digamma(1) - pi/2 - 3*log(2) and "
        "digamma(3/4) = digamma(1) + pi/2 - 3*log(2)"},
    {"hurwitz_half", "forall s in (-oo, oo) where s != 1: hurwitz_zeta(s, 1/2) = (2^s - 1)*zeta(s)"},
    {"polygamma_step", "forall x in (1, oo), n in 0..oo: "
        "polygamma(n, x) = polygamma(n, x - 1) + (-1)^n*factorial(n)/(x - 1)^(n + 1)"},
    {"polygamma_one", "forall n in 1..oo: polygamma(n, 1) = (-1)^(n + 1)*factorial(n)*zeta(n + 1)"},
    {"polygamma_half", "forall n in 1..oo: polygamma(n, 1/2) = (-1)^(n + 1)*factorial(n)*(2^(n + 1) - 1)*zeta(n + 1)"},
    {"hurwitz_polygamma", POSITIVE ", n in 2..oo: "
        "hurwitz_zeta(n, x) = (-1)^n*polygamma(n - 1, x)/factorial(n - 1)"},
    {"hurwitz_one", "forall s in (-oo, oo) where s != 1: hurwitz_zeta(s, 1) = zeta(s)"},
    {"zeta_even", "forall n in 2..oo where floor(n/2) = n/2: "
        "zeta(n) = (2*pi)^n/(2*factorial(n))*abs(" BERNOULLI("n") ")"},
    {"zeta_negative", "forall n in -oo..0: zeta(n) = (-1)^n/(1 - n)*" BERNOULLI("1 - n")},
    {"zeta_reflection", "forall s in (-oo, 1) where s != 0: "
        "zeta(s) = 2^s*pi^(s - 1)*sin(pi*s/2)*gamma(1 - s)*zeta(1 - s)"},
    {"erf_of_inverse", "forall x in (-1, 1): erf(erfinv(x)) = x"},
    {"inverse_of_erf", "forall x in (-oo, oo): erfinv(erf(x)) = x"},
    {"lambertw", "forall x in [-1/e, oo): lambertw(x)*exp(lambertw(x)) = x"},
    {"lambertw_lower", "forall x in [-1/e, 0): lambertw_lower(x)*exp(lambertw_lower(x)) = x"},
    {"lambertw_inverse", "forall w in [-1, oo): lambertw(w*exp(w)) = w"},
    {"lambertw_lower_inverse", "forall w in (-oo, -1]: lambertw_lower(w*exp(w)) = w"},
    {"lambertw_at_most",
        "forall x in [-1/e, oo), w in [-1, oo) where x <= w*exp(w): lambertw(x) <= w"},
    {"lambertw_at_least",
        "forall x in [-1/e, oo), w in (-oo, oo) where w*exp(w) <= x: w <= lambertw(x)"},
    {"lambertw_values", "lambertw(e) = 1 and lambertw(-1/e) = -1 and lambertw_lower(-1/e) = -1"},
    {"li", POSITIVE " where x != 1: li(x) = Ei(log(x))"},
    {"dilog_values",
        "dilog(1) = pi^2/6 and dilog(-1) = -pi^2/12 and dilog(1/2) = pi^2/12 - log(2)^2/2"},
    {"dilog_reflection",
        "forall x in (0, 1): dilog(x) + dilog(1 - x) = pi^2/6 - log(x)*log(1 - x)"},
    {"elliptic_values", "ellipk(0) = pi/2 and ellipe(0) = pi/2"},
    {"legendre_relation", "forall m in (0, 1): "
        "ellipe(m)*ellipk(1 - m) + ellipe(1 - m)*ellipk(m) - ellipk(m)*ellipk(1 - m) = pi/2"},
    {"besselj_step",
        ANY_ORDER ": besselj(a, x) = 2*(a - 1)/x*besselj(a - 1, x) - besselj(a - 2, x)"},
    {"bessely_step",
        ANY_ORDER ": bessely(a, x) = 2*(a - 1)/x*bessely(a - 1, x) - bessely(a - 2, x)"},
    {"besseli_step",
        ANY_ORDER ": besseli(a, x) = besseli(a - 2, x) - 2*(a - 1)/x*besseli(a - 1, x)"},
    {"besselk_step",
        ANY_ORDER ": besselk(a, x) = besselk(a - 2, x) + 2*(a - 1)/x*besselk(a - 1, x)"},
    {"besselj_half", POSITIVE ": besselj(1/2, x) = sqrt(2/(pi*x))*sin(x)"},
    {"besselj_minus_half", POSITIVE ": besselj(-1/2, x) = sqrt(2/(pi*x))*cos(x)"},
    {"bessely_half", POSITIVE ": bessely(1/2, x) = -sqrt(2/(pi*x))*cos(x)"},
    {"bessely_minus_half", POSITIVE ": bessely(-1/2, x) = sqrt(2/(pi*x))*sin(x)"},
    {"besseli_half", POSITIVE ": besseli(1/2, x) = sqrt(2/(pi*x))*sinh(x)"},
    {"besseli_minus_half", POSITIVE ": besseli(-1/2, x) = sqrt(2/(pi*x))*cosh(x)"},
    {"besselk_minus_half", POSITIVE ": besselk(-1/2, x) = sqrt(pi/(2*x))*exp(-x)"},
    {"besseli_positive", POSITIVE ", a in [-1, oo): 0 < besseli(a, x)"},
    {"besselk_positive", ANY_ORDER ": 0 < besselk(a, x)"},
    {"besselk_half", POSITIVE ": besselk(1/2, x) = sqrt(pi/(2*x))*exp(-x)"},

    /* Expansions at singular points. */
    {"gamma_at_0", "forall x in (0, 1]" R01 "gamma(x) = 1/x - euler_gamma + r*x"},
    {"digamma_at_0", POSITIVE R01 "digamma(x) = -1/x - euler_gamma + r*pi^2/6*x"},
    {"trigamma_at_0", POSITIVE R01 "trigamma(x) = 1/x^2 + pi^2/6 - 5/2*r*x"},
    {"zeta_at_1", POSITIVE " where x != 1" R01 "zeta(x) = 1/(x - 1) + (1 + r)/2"},
    {"erfinv_at_0", "forall x in [-1/2, 1/2]" R01 "erfinv(x) = sqrt(pi)/2*x + r*x^3/3"},
    {"erfinv_at_1", "forall x in [0, 1)" R01 "erfinv(x) = sqrt(-(3 + r)/4*log(1 - x^2))"},
    {"lambertw_at_0", "forall x in [-1/4, 1/4]" R01 "lambertw(x) = x - x^2 + 3*r*x^3"},
    {"lambertw_at_branch", "forall x in [-1/e, 0]" R01
        "lambertw(x) = -1 + sqrt(2*(e*x + 1)) - 2/3*r*(e*x + 1)"},
    {"lambertw_lower_at_branch", "forall x in [-1/e, -1/4]" R01
        "lambertw_lower(x) = -1 - sqrt(2*(e*x + 1)) - 2/3*(1 + r)*(e*x + 1)"},
    {"lambertw_lower_at_0", "forall x in [-1/10, 0)" R01
        "lambertw_lower(x) = log(-x) - log(-log(-x))*(1 - 2*r/log(-x))"},
    {"Ei_at_0", "forall x in [-1, 1] where x != 0" R01
        "Ei(x) = euler_gamma + log(abs(x)) + x + (1 + r)*x^2/6"},
    {"li_at_0", "forall x in (0, 1)" R01 "li(x) = x/log(x)*(1 + r/log(x))"},
    {"li_at_1", "forall x in [1/2, 2] where x != 1" R01
        "li(x) = euler_gamma + log(abs(log(x))) + (1/2 + r)*log(x)"},
    {"Si_at_0", X R01 "Si(x) = x - x^3/18 + r*x^5/600"},
    {"Ci_at_0", POSITIVE R01 "Ci(x) = euler_gamma + log(x) - x^2/4 + r*x^4/96"},
    {"dilog_at_0", "forall x in [-1, 1]" R01 "dilog(x) = x + x^2/4 + 2/5*r*x^3"},
    {"dilog_at_1", "forall x in (0, 1)" R01
        "dilog(x) = pi^2/6 - log(x)*log(1 - x) - (1 + r)*(1 - x)"},
    {"ellipk_at_0", "forall x in [-1/2, 1/2]" R01 "ellipk(x) = pi/2*(1 + x/4 + r*x^2/4)"},
    {"ellipe_at_0", "forall x in [-1, 1]" R01 "ellipe(x) = pi/2*(1 - x/4 - r*x^2/8)"},
    {"ellipk_at_1", "forall x in [1/2, 1)" R01
        "ellipk(x) = log(4/sqrt(1 - x)) + (1 + r)/4*(1 - x)*(log(4/sqrt(1 - x)) - 1)"},
    {"ellipe_at_1", "forall x in [1/2, 1)" R01
        "ellipe(x) = 1 + (1 + r)/2*(1 - x)*(log(4/sqrt(1 - x)) - 1/2)"},
    {"besselj_at_0", "forall x in [0, oo), a in [0, oo)" R01
        "besselj(a, x) = (x/2)^a/gamma(a + 1)*(1 - x^2/(4*(a + 1))*(1 - r*x^2/(8*(a + 2))))"},
    {"besseli_at_0", "forall x in [0, oo), a in [0, oo)" R01
        "besseli(a, x) = (x/2)^a/gamma(a + 1)*exp(r*x^2/(4*(a + 1)))"},
    {"besselk_at_0", POSITIVE ", a in [1/2, oo)" R01
        "besselk(a, x) = gamma(a)/2*(2/x)^a*exp(-r*x)"},
    {"besselk0_at_0", "forall x in (0, 1]" R01
        "besselk(0, x) = -log(x/2) - euler_gamma + r*x^2*(1 - log(x))/2"},
    {"bessely0_at_0", "forall x in (0, 1]" R01
        "bessely(0, x) = 2/pi*(log(x/2) + euler_gamma) + r*x^2*(1 - log(x))/4"},

    /* Expansions at infinity. */
    {"trigamma_at_oo", POSITIVE R01
        "trigamma(x) = 1/x + 1/(2*x^2) + 1/(6*x^3) - 1/(30*x^5) + r/(42*x^7)"},
    {"polygamma_at_oo", POSITIVE ", n in 1..oo" R01
        "polygamma(n, x) = (-1)^(n + 1)*factorial(n)/x^n*(1/n + 1/(2*x) + r*(n + 1)/(12*x^2))"},
    {"hurwitz_at_oo", POSITIVE ", s in (0, oo) where s != 1" R01
        "hurwitz_zeta(s, x) = (x/(s - 1) + 1/2 + r*s/(12*x))/x^s"},
    {"zeta_at_oo", "forall x in [2, oo)" R01 "zeta(x) = 1 + 1/2^x + (1 + 3*r)/3^x"},
    {"lambertw_at_oo", "forall x in [e, oo): exists r in [1/2, 8/5]: "
        "lambertw(x) = log(x) - log(log(x)) + r*log(log(x))/log(x)"},
    {"Ei_at_oo", "forall x in [10, oo): exists r in [2, 4]: Ei(x) = exp(x)/x*(1 + 1/x + r/x^2)"},
    {"Ei_at_minus_oo", "forall x in (-oo, 0)" R01 "Ei(x) = exp(x)/x*(1 + 1/x + 2*r/x^2)"},
    {"li_at_oo",
        "forall x in [22027, oo): exists r in [2, 4]: li(x) = x/log(x)*(1 + 1/log(x) + r/log(x)^2)"},
    {"Si_at_oo", POSITIVE R11 "Si(x) = pi/2 - cos(x)/x - sin(x)/x^2 + 4*r/x^3"},
    {"Ci_at_oo", POSITIVE R11 "Ci(x) = sin(x)/x - cos(x)/x^2 + 4*r/x^3"},
    {"dilog_at_minus_oo", "forall x in (-oo, 0)" R01 "dilog(x) = -pi^2/6 - log(-x)^2/2 - r/x"},
    {"besselj_at_oo", ANY_ORDER R11 "besselj(a, x) = (cos" BESSEL_WAVE},
    {"bessely_at_oo", ANY_ORDER R11 "bessely(a, x) = (sin" BESSEL_WAVE},
    {"besselk_at_oo", ANY_ORDER R11
        "besselk(a, x) = sqrt(pi/(2*x))*exp(-x)*(1 + r*expm1(abs(a^2 - 1/4)/(2*x)))"},
    {"besseli_at_oo", "forall x in [1, oo), a in [0, oo)" R11
        "besseli(a, x) = exp(x)/sqrt(2*pi*x)*(1 + r*(a + 1)^2/(2*x))"},
    {"airy_ai_at_oo", POSITIVE R01
        "airy_ai(x) = exp(-2/3*x^(3/2))/(2*sqrt(pi)*x^(1/4))*(1 - 5/48*r/x^(3/2))"},
    {"airy_ai_at_minus_oo", "forall x in (-oo, 0)" R11 "airy_ai(x) = (cos" AIRY_WAVE},
    {"airy_bi_at_minus_oo", "forall x in (-oo, 0)" R11 "airy_bi(x) = (-sin" AIRY_WAVE},
    {0},
};
/* clang-format on */
