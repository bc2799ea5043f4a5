# The programs share the first two with the library.
verification_sources = files('packing.c', 'verification.c')
agenda_sources = files('agenda.c', 'saved.c')
library_sources = files('harvest.c', 'isolation.c', 'session.c')
library_header = files('enclose.h')
library_exports = 'prover/library/exports.map'
