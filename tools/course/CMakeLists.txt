# The instructors' verbs.

target_compile_definitions(scanlab PRIVATE SCANLAB_COURSE)
target_sources(scanlab PRIVATE reach.c
  grade/enrol.c grade/fill.c grade/grade.c grade/judge.c grade/marks.c grade/pool.c grade/report.c
  grade/roster.c grade/sheet.c grade/slurm.c grade/store.c grade/summary.c
  sandbox/bubblewrap.c sandbox/filter.c sandbox/require.c sandbox/sandbox.c sandbox/user.c
  sandbox/view.c sandbox/warden.c
  submission/class.c submission/collect.c submission/files.c submission/match.c submission/names.c
  submission/unpack.c)
target_link_libraries(scanlab PRIVATE Archive::Archive Csv::Csv)

add_subdirectory(export)
