search_sources = files(
  'antiderivative.c', 'bounds.c', 'branch.c', 'branch_judge.c', 'branch_problem.c',
  'branch_questions.c', 'branch_unit.c', 'cells.c', 'cells_unit.c', 'closed_form.c', 'comparison.c',
  'contradiction.c', 'critical.c', 'cubature.c', 'cubature_unit.c', 'decide.c', 'descent.c',
  'explain.c', 'forest.c', 'frontier.c', 'germ.c', 'heads.c', 'inequality.c', 'integers.c',
  'integration_task.c', 'journal.c', 'kinks.c', 'lemmas.c', 'linear.c', 'numbers.c', 'optimum.c',
  'pieces.c', 'polish.c', 'polynomials.c', 'proof.c', 'proof_text.c', 'prove.c', 'ranges.c',
  'reshape.c', 'roots.c', 'scales.c', 'simplex.c', 'slope.c', 'summands.c', 'tails.c',
  'thresholds.c', 'tree.c', 'witness.c')
