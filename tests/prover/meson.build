prover_test_sources = [files('benchmarks.c', 'pool.c', 'journal.c', 'suites.c', 'values.c',
                             'extremes.c', 'searching.c', 'strategies.c', 'tables.c',
                             '../arith/samples.c'), support_sources]
