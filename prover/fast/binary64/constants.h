/* Written by scripts/elementary-bounds; do not edit. */
#pragma once
/* clang-format off */

/* log 2 = HIGH + LOW, to within the error that each multiple of it brings. */
#define INVERSE_LOG2 0x1.71547652b82fep0
#define LOG2_HIGH 0x1.62e42fefa4p-1
#define LOG2_LOW (-0x1.8432a1b0e2634p-43)
#define LOG2_ERROR 0x1.244p-93

/* exp r = 1 + r + r^2 G(r) */
static const double exp_series[] = {
    0x1p-1,
    0x1.5555555555557p-3,
    0x1.5555555555557p-5,
    0x1.1111111110052p-7,
    0x1.6c16c16c156a5p-10,
    0x1.a01a01ac1d215p-13,
    0x1.a01a01ab9877ap-16,
    0x1.71de01afd44dcp-19,
    0x1.27e4cfaf4b4f3p-22,
    0x1.af4ec43cec6f6p-26,
    0x1.1f86f00d67751p-29,
};
#define EXP_ERROR 0x1.cbep-51

/* log(1 + f) = f + s (s^2 G(s^2) - f), where s = f/(2 + f) */
static const double log_series[] = {
    0x1.5555555555555p-1,
    0x1.9999999999d58p-2,
    0x1.249249242f0a7p-2,
    0x1.c71c725c194cp-3,
    0x1.745cdb908adbdp-3,
    0x1.3b2153bc72a0cp-3,
    0x1.0f4a9ea9da3d5p-3,
    0x1.101e7151f856bp-3,
};
#define LOG_ERROR 0x1.c5ep-51

/* pi/2 = HIGH + MIDDLE + LOW, likewise. */
#define INVERSE_HALF_PI 0x1.45f306dc9c883p-1
#define HALF_PI_HIGH 0x1.921fb54p0
#define HALF_PI_MIDDLE 0x1.10b462p-30
#define HALF_PI_LOW (-0x1.cb3b399d747f2p-55)
#define HALF_PI_ERROR 0x1.77ap-105

/* sin r = r + r^3 G(r^2) */
static const double sin_series[] = {
    -0x1.5555555555555p-3,
    0x1.111111111101ep-7,
    -0x1.a01a019fe8844p-13,
    0x1.71de3a1031271p-19,
    -0x1.ae63f7f22019ap-26,
    0x1.60e5bffe2de5cp-33,
    -0x1.8d49f0d6c9f03p-41,
};
#define SIN_ERROR 0x1.64p-52

/* cos r = 1 + r^2 G(r^2) */
static const double cos_series[] = {
    -0x1p-1,
    0x1.5555555555552p-5,
    -0x1.6c16c16c15f4cp-10,
    0x1.a01a019e08c8ap-16,
    -0x1.27e4f8fef595bp-22,
    0x1.1eea900776a11p-29,
    -0x1.90022e9263972p-37,
};
#define COS_ERROR 0x1.4a4p-51

/* atan r = r + r^3 G(r^2), with pi/2 = ANGLE_HIGH + ANGLE_LOW */
static const double atan_series[] = {
    -0x1.5555555555555p-2,
    0x1.999999999980ep-3,
    -0x1.24924924820dbp-3,
    0x1.c71c71bd78d1p-4,
    -0x1.745d15b0b9317p-4,
    0x1.3b13883fe1e8cp-4,
    -0x1.110e57ad4d03cp-4,
    0x1.e1a291f55553bp-5,
    -0x1.ad2755aaf534ep-5,
    0x1.7aaefbdd2f8b4p-5,
    -0x1.36be852924d99p-5,
    0x1.9691b3c1afeffp-6,
    -0x1.2a079db762ac6p-7,
};
#define ATAN_ERROR 0x1.ec2p-52
#define ATAN_QUOTIENT_ERROR 0x1.002p-51
#define ANGLE_HIGH 0x1.921fb54442d18p0
#define ANGLE_LOW 0x1.1a62633145c07p-54
#define ANGLE_ERROR 0x1.398p-106

/* erf x = x G(x^2) */
static const double erf_series[] = {
    0x1.20dd750429b6dp0,
    -0x1.812746b0379bbp-2,
    0x1.ce2f21a040c14p-4,
    -0x1.b82ce311de509p-6,
    0x1.565bcceebb81dp-8,
    -0x1.c02daccd4827ap-11,
    0x1.f9a219dcb8e69p-14,
    -0x1.f4b890c5c2252p-17,
    0x1.b848fac2f6a34p-20,
    -0x1.4f13cda7527c7p-23,
    0x1.3cd50af7d650ep-27,
    0x1.687ee14518327p-31,
};
#define ERF_ERROR 0x1.ea2p-52

/* exp(x^2) erfc x = G(t)/(x + 1/2), where t = (x - 3)/(x + 3) and x >= 3/4 */
static const double erfc_series[] = {
    0x1.40c522d7e4987p-1,
    -0x1.15c084bb9e901p-4,
    -0x1.85a15c58aa696p-6,
    0x1.098366a5b4e32p-4,
    -0x1.e88b803a43437p-5,
    0x1.17ca2877c94d7p-5,
    -0x1.8574c40ec87c2p-7,
    0x1.4b884eab3cb73p-10,
    0x1.ef1bdfc7b359ap-11,
    -0x1.98db6407a933cp-12,
    -0x1.b913814c4479p-15,
    0x1.065c5030950d5p-14,
    0x1.4c5b44d096a68p-19,
    -0x1.5183da19b9ac4p-17,
    -0x1.89850621055fep-22,
    0x1.d7d7d1b440d0ap-20,
    0x1.6bfa9373a892fp-23,
    -0x1.6aae8d56aed4ep-22,
    -0x1.8aee96973bc88p-25,
    0x1.1c74d04880e86p-24,
    -0x1.1bad7c410915bp-29,
    -0x1.0cbdb224b69e1p-28,
};
#define ERFC_ERROR 0x1.7e8p-51

/* log gamma(2 + r) = r G(r) */
static const double lgamma_series[] = {
    0x1.b0ee6072093cep-2,
    0x1.4a34cc4a60fa7p-2,
    -0x1.13e001a5575b5p-4,
    0x1.51322ac7d7c8p-6,
    -0x1.e404fc21a4a8p-8,
    0x1.7add6eaea4eccp-9,
    -0x1.38ac5c21f74bdp-10,
    0x1.0b36af1b9ab69p-11,
    -0x1.d3fd5177b0a55p-13,
    0x1.a127e63a01a84p-14,
    -0x1.78dda618db2bap-15,
    0x1.5805dc40dcce4p-16,
    -0x1.3ccb12c1d1e27p-17,
    0x1.26506220b4b25p-18,
    -0x1.112410d217d84p-19,
    0x1.ece3c5cacca26p-21,
    -0x1.e322c44df5251p-22,
    0x1.2d320610cbbd2p-22,
    -0x1.f996a2f7cfdcdp-24,
};
#define LGAMMA_ERROR 0x1.09cp-52

/* Where gamma is least among positive numbers, and lower bounds of it and its logarithm. */
#define GAMMA_TURN_BELOW 0x1.762d86356be3fp0
#define GAMMA_TURN_ABOVE 0x1.762d86356be4p0
#define LGAMMA_LEAST (-0x1.f19b9bcc38a4dp-4)
#define GAMMA_LEAST 0x1.c56dc82a74aedp-1

/* The doubles around B_2k/(2k)!, for k = 1, 2, ... */
static const double bernoulli[][2] = {
    {0x1.5555555555555p-4, 0x1.5555555555556p-4},
    {-0x1.6c16c16c16c17p-10, -0x1.6c16c16c16c16p-10},
    {0x1.1566abc011566p-15, 0x1.1566abc011567p-15},
    {-0x1.bbd779334ef0bp-21, -0x1.bbd779334ef0ap-21},
    {0x1.66a8f2bf70ebdp-26, 0x1.66a8f2bf70ebep-26},
    {-0x1.22805d644267fp-31, -0x1.22805d644267ep-31},
    {0x1.d6db2c4e09161p-37, 0x1.d6db2c4e09162p-37},
    {-0x1.7da4e1f79955dp-42, -0x1.7da4e1f79955cp-42},
    {0x1.355871d652e9dp-47, 0x1.355871d652e9ep-47},
    {-0x1.f57d968caacf1p-53, -0x1.f57d968caacfp-53},
};
#define LOG_ROOT_TAU_BELOW 0x1.d67f1c864beb4p-1
#define LOG_ROOT_TAU_ABOVE 0x1.d67f1c864beb5p-1

#define INVERSE_E_ABOVE 0x1.78b56362cef38p-2
#define PI_ABOVE 0x1.921fb54442d19p1
