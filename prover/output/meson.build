# What both programs print.
listing_sources = files('json.c', 'listing.c', 'printable.c', 'standing.c', 'terminal.c')
writer_sources = files('destination.c', 'gauge.c', 'writer.c')
