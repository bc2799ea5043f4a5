search_sources += files(
  'chains.c',
  'distances.c',
  'layout.c',
)
