# scanlab sweep.

target_sources(scanlab PRIVATE compare.c record.c report.c schedule.c step.c sweep.c)
