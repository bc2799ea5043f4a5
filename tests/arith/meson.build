arith_test_sources = files('binary64_test.c', 'gauss_test.c', 'ieee1788_test.c', 'pitfalls_test.c',
                           'precise_test.c', 'rounding_test.c', 'samples.c', 'special_test.c')
oracle_test_sources = files('oracle_test.c', 'samples.c')
