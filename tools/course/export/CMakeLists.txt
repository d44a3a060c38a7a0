# scanlab export, and the program with which an exported grader reports to its platform.

target_sources(scanlab PRIVATE bundle.c export.c links.c packing.c solutions.c targets.c)

add_executable(platform-report platform_report.c)
target_link_libraries(platform-report PRIVATE scanlab_base)
set_target_properties(platform-report PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(scanlab platform-report)
