search_sources += files(
  'germ.c',
  'scales.c',
  'tails.c',
)
