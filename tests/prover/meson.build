prover_test_sources = [files('benchmarks.c', 'suites.c', 'values.c'), support_sources]
