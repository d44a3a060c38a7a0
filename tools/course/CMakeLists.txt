# The instructors' verbs.

# The parts that are tested alone. A program that links this also compiles stage/selection.c.
add_library(scanlab_course STATIC reach.c grade/sheet.c
  sandbox/bubblewrap.c sandbox/compilers.c sandbox/filter.c sandbox/require.c sandbox/sandbox.c
  sandbox/user.c sandbox/view.c sandbox/warden.c)
target_link_libraries(scanlab_course PUBLIC scanlab_base scanlab_manifest Csv::Csv)

target_sources(scanlab PRIVATE
  grade/enrol.c grade/fill.c grade/grade.c grade/judge.c grade/marks.c grade/pool.c grade/report.c
  grade/roster.c grade/slurm.c grade/store.c grade/summary.c
  submission/class.c submission/collect.c submission/files.c submission/match.c submission/names.c
  submission/unpack.c sweep_class.c)
target_compile_definitions(scanlab PRIVATE SCANLAB_COURSE)
target_link_libraries(scanlab PRIVATE scanlab_course Archive::Archive)

add_subdirectory(export)
