report_test_sources = files('command.c', 'contents.c', 'figures.c', 'notation.c', 'readers.c',
                            'sample.c')
