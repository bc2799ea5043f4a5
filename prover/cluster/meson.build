cluster_sources = files('exchange.c', 'launch.c', 'post.c')
