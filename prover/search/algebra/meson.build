search_sources += files(
  'comparison.c',
  'hypotheses.c',
  'identities.c',
  'inequality.c',
  'linear.c',
  'pieces.c',
  'polynomials.c',
  'reshape.c',
  'slope.c',
  'summands.c',
  'tangent.c',
)
