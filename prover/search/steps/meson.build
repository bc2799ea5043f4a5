search_sources += files(
  'extremes.c',
  'integrals.c',
  'passes.c',
  'prime_witness.c',
  'separation.c',
  'series.c',
  'steps.c',
)
