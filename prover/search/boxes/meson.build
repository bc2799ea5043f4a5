search_sources += files(
  'box_tester.c',
  'box_tester_tape.c',
  'branch.c',
  'branch_problem.c',
  'branch_unit.c',
  'critical.c',
  'descent.c',
  'polish.c',
  'separable.c',
  'sharing.c',
  'simplex.c',
)
