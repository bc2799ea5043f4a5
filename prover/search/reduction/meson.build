search_sources += files(
  'atoms.c',
  'branches.c',
  'cases.c',
  'estimates.c',
  'factors.c',
  'forms.c',
  'monotony.c',
  'positivity.c',
  'reduction.c',
  'samples.c',
  'solving.c',
  'variables.c',
)
