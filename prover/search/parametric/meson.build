search_sources += files(
  'changes.c',
  'domination.c',
  'exact.c',
  'fractions.c',
  'isolation.c',
  'magnitudes.c',
  'parametric.c',
)
