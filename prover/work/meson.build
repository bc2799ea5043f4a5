work_sources = files('crew.c')
loan_sources = files('loans.c')
