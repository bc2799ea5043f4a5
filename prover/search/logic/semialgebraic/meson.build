search_sources += files(
  'covering.c',
  'elimination.c',
  'model.c',
  'real_roots.c',
  'refutation.c',
  'ring.c',
  'semialgebraic.c',
  'univariate.c',
)
