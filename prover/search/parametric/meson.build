search_sources += files(
  'changes.c',
  'domination.c',
  'exact.c',
  'far_form.c',
  'fractions.c',
  'isolation.c',
  'magnitudes.c',
  'multiple.c',
  'parametric.c',
  'uniform.c',
)
