prover_test_sources = [files('benchmarks.c', 'crew.c', 'journal.c', 'suites.c', 'values.c'), support_sources,
                       loan_sources]
