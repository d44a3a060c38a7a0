# Makes the handout's figures and its PDF. docs/handout.md says how to use these targets.

add_executable(draw-figures EXCLUDE_FROM_ALL
  draw/layouts.c draw/levels.c draw/main.c draw/svg.c draw/trees.c draw/uses.c)
target_link_libraries(draw-figures PRIVATE scanlab_base m)
add_custom_target(handout_figures
  COMMAND draw-figures "${CMAKE_CURRENT_SOURCE_DIR}/figures" VERBATIM)

# The tools are looked for when the target is built, so installing them needs no new configure.
add_custom_target(handout_pdf
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${PROJECT_BINARY_DIR}/handout.pdf"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/pdf/build.cmake" VERBATIM)
