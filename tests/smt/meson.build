smt_test_sources = files('answers.c', 'errors.c', 'files.c')
