# scanlab trace. The recorder is loaded into the traced program; the rest is part of the command.

add_library(scanlab_recorder SHARED recorder.c records.c)
target_link_libraries(scanlab_recorder PRIVATE scanlab_sim scanlab_finding)
set_target_properties(scanlab_recorder PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
  C_VISIBILITY_PRESET hidden)
target_link_options(scanlab_recorder PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS scanlab_recorder DESTINATION lib COMPONENT kit)

target_sources(scanlab PRIVATE trace.c page.c)
add_dependencies(scanlab scanlab_recorder)
