export_test_sources = files('acceptance.c', 'command.c', 'meaning.c')
