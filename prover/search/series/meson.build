search_sources += files(
  'chernoff.c',
  'combination.c',
  'envelope.c',
  'known.c',
  'quadrature.c',
  'rational.c',
  'series.c',
  'summand.c',
  'support.c',
)
