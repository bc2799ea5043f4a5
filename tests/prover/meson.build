prover_test_sources = []
