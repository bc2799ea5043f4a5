search_sources += files(
  'divergence.c',
  'interchange.c',
  'limits.c',
  'partial_sums.c',
  'rates.c',
  'stirling.c',
)
