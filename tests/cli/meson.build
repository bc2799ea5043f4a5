cli_test_sources = files('certificate.c', 'eval.c', 'keeping.c', 'outputs.c', 'progress.c',
                         'project.c', 'prove.c', 'usage.c')
