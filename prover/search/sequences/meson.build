search_sources += files(
  'congruences.c',
  'descent.c',
  'induction.c',
  'inductive_step.c',
  'invariants.c',
  'limits.c',
  'monotony.c',
  'recurrences.c',
  'script.c',
  'sequences.c',
  'terms.c',
)
