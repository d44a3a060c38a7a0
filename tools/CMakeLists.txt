# The scanlab command. The launcher builds the target `scanlab`, and so all that it depends on.

configure_file(base/config.h.in config.h @ONLY ESCAPE_QUOTES)
add_library(scanlab_base STATIC
  base/digest.c base/fail.c base/files.c base/kit.c base/options.c base/process.c base/text.c
  base/toolchain.c)
target_include_directories(scanlab_base PUBLIC base . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(scanlab_base PUBLIC scanlab_finding m)

add_executable(scanlab main.c test.c)
target_link_libraries(scanlab PRIVATE scanlab_base)

# The build folder is laid out like an installation: bin/scanlab beside lib/.
set_target_properties(scanlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(TARGET scanlab_sim)
  set_target_properties(scanlab_sim PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  add_dependencies(scanlab scanlab_sim)
endif()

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
