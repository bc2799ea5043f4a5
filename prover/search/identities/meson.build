search_sources += files(
  'angles.c',
  'equation.c',
  'factored.c',
  'inverses.c',
  'relations.c',
  'signs.c',
)
