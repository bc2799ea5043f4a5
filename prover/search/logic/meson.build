search_sources += files(
  'alternatives.c',
  'conjuncts.c',
  'connectives.c',
  'contradiction.c',
  'definitions.c',
  'instances.c',
  'integers.c',
  'lemmas.c',
  'unfolding.c',
  'witness.c',
)
subdir('semialgebraic')
