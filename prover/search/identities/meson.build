search_sources += files(
  'algebraic.c',
  'angles.c',
  'binomials.c',
  'equation.c',
  'factored.c',
  'inverses.c',
  'relations.c',
  'signs.c',
)
