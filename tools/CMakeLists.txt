# The scanlab command. The launcher builds the target `scanlab`, and so all that it depends on.

configure_file(base/config.h.in config.h @ONLY ESCAPE_QUOTES)

add_library(scanlab_base STATIC
  base/cache.c base/digest.c base/fail.c base/files.c base/inputs.c base/kit.c base/options.c
  base/process.c base/text.c base/toolchain.c base/verdict.c)
target_include_directories(scanlab_base PUBLIC base . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(scanlab_base PUBLIC scanlab_finding m)

add_executable(scanlab main.c verbs.c check.c doctor.c run.c test.c
  bench.c bench/build.c bench/measure.c bench/plot.c bench/table.c
  health/compiler.c health/gpu.c
  program/build.c program/execute.c program/recipe.c program/unit.c
  stage/outcome.c stage/remember.c stage/report.c stage/runner.c stage/selection.c)
target_link_libraries(scanlab PRIVATE
  scanlab_base scanlab_compile scanlab_manifest CUDA::toolkit ${CMAKE_DL_LIBS})

# The build folder is laid out like an installation: bin/scanlab beside lib/.
set_target_properties(scanlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# When one of these goes or changes, the launcher sets the machine up again. The file appears only
# once configuring has succeeded.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/needs.txt" CONTENT "\
${CMAKE_COMMAND}
${CMAKE_CTEST_COMMAND}
${CMAKE_MAKE_PROGRAM}
${CMAKE_C_COMPILER}
${SCANLAB_HOST_CXX}
${SCANLAB_NVCC}
${Jansson_LIBRARY}
${Check_LIBRARY}
")

add_subdirectory(trace)
add_subdirectory(sweep)

# The instructors' verbs. A student's copy has no such folder, and needs neither library.
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/course" AND TARGET Archive::Archive AND TARGET Csv::Csv)
  add_subdirectory(course)
endif()
