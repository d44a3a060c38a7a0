# Tests of the scanlab command and its launcher.

add_executable(tools_base_test base_test.c)
target_link_libraries(tools_base_test PRIVATE scanlab_base Check::Check)
add_test(NAME tools.base COMMAND tools_base_test)
set_tests_properties(tools.base PROPERTIES LABELS kit)

add_library(mock_driver SHARED mock_driver.c)
target_link_libraries(mock_driver PRIVATE CUDA::toolkit)
set_target_properties(mock_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

# Runs NAME_test.sh, which is written on harness.sh.
function(scanlab_command_test name label)
  add_test(NAME tools.${name} COMMAND "${CMAKE_COMMAND}" -E env
    "SCANLAB=$<TARGET_FILE:scanlab>" "KIT=${PROJECT_SOURCE_DIR}" "BUILD=${PROJECT_BINARY_DIR}"
    "CMAKE=${CMAKE_COMMAND}" "NVCC=${SCANLAB_NVCC}" "HOST_CXX=${SCANLAB_HOST_CXX}"
    "MOCK_DRIVER_FOLDER=$<TARGET_FILE_DIR:mock_driver>"
    bash "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh")
  set_tests_properties(tools.${name} PROPERTIES LABELS ${label} TIMEOUT 900)
endfunction()

scanlab_command_test(launcher kit)
scanlab_command_test(usage kit)
scanlab_command_test(run kit)
scanlab_command_test(doctor kit)
scanlab_command_test(bench kit)
scanlab_command_test(library kit)
scanlab_command_test(check kit)
if(TARGET platform-report)
  scanlab_command_test(export kit)
  scanlab_command_test(exported slow)
  add_subdirectory(../course course)
endif()
scanlab_command_test(faults slow)
scanlab_command_test(install slow)

add_subdirectory(../trace trace)
add_subdirectory(../sweep sweep)
