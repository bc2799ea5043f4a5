syntax_test_sources = files('errors.c', 'files.c', 'limits.c', 'meaning.c', 'printing.c',
                            'sample.c')
