kernel_sources = files('box_tree.c', 'calculus.c', 'cell_tree.c', 'certificate.c', 'decimal.c',
                       'expansion.c', 'extremum.c', 'integral.c', 'lines.c', 'logic.c', 'replay.c', 'rewriting.c',
                       'rules.c', 'step_reader.c', 'sum.c', 'transcript.c', 'tree_reader.c',
                       'tree_walk.c')
