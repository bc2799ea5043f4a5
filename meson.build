project('enclose', 'c',
  version: '0.1.0',
  license: 'LGPL-3.0-or-later',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-Wconversion', '-ffp-contract=off', language: 'c')

includes = include_directories('prover')
libm = cc.find_library('m')
gmp = dependency('gmp')
mpfr = dependency('mpfr')
mpfi = cc.find_library('mpfi', has_headers: 'mpfi.h')
utf8proc = dependency('libutf8proc')
jansson = dependency('jansson')
openmp = dependency('openmp')
numeric = [mpfi, mpfr, gmp, libm]

# Each folder lists its own sources, and uses only the folders before it.
foreach folder : ['base', 'term', 'syntax', 'arith', 'exact', 'enclosure', 'kernel', 'search',
                  'output', 'cli']
  subdir('prover' / folder)
endforeach
