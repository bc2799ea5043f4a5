smt_test_sources = files('answers.c', 'commands.c', 'errors.c', 'files.c', 'systems.c')
