search_sources += files(
  'derivatives.c',
  'shapes.c',
  'totals.c',
)
