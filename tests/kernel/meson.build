trial_sources = files('cases.c', 'checking.c', 'trial.c', '../arith/samples.c')
kernel_test_sources = [files('expressions.c', 'moments.c', 'mutation.c', 'rules.c'), trial_sources]
differential_test_sources = [files('claims.c', 'enclosures.c', 'exact.c', 'expressions.c',
                                   'models.c', 'reference.c'), trial_sources]
