# The instructors' verbs.

target_compile_definitions(scanlab PRIVATE SCANLAB_COURSE)
target_link_libraries(scanlab PRIVATE Archive::Archive Csv::Csv)

add_subdirectory(export)
