kernel_test_sources = files('cases.c', 'checking.c', 'rules.c')
