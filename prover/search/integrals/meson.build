search_sources += files(
  'antiderivative.c',
  'bounds.c',
  'cells.c',
  'cells_unit.c',
  'closed_form.c',
  'cubature.c',
  'cubature_unit.c',
  'heads.c',
  'integration_task.c',
  'kinks.c',
)
