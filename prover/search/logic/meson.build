search_sources += files(
  'connectives.c',
  'contradiction.c',
  'instances.c',
  'integers.c',
  'lemmas.c',
  'unfolding.c',
  'witness.c',
)
subdir('semialgebraic')
