library_test_sources = files('calls.c', 'guest.c', 'install.c')
