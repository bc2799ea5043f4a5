search_sources += files(
  'implicit.c',
  'optimum.c',
  'roots.c',
  'stationary.c',
  'thresholds.c',
)
