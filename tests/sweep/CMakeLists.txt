# Tests of scanlab sweep, with stand-ins for the GPU and compute-sanitizer.

# It takes the real library's name, and gives its symbols the same version.
add_library(mock_runtime SHARED mock_runtime.c)
target_link_libraries(mock_runtime PRIVATE CUDA::toolkit)
target_link_options(mock_runtime PRIVATE LINKER:--default-symver)
set_target_properties(mock_runtime PROPERTIES OUTPUT_NAME cudart SOVERSION ${CUDAToolkit_VERSION_MAJOR})

function(sweep_test name label)
  scanlab_command_test(${name} ${label})
  set_tests_properties(tools.${name} PROPERTIES
    ENVIRONMENT "MOCK_RUNTIME_FOLDER=$<TARGET_FILE_DIR:mock_runtime>")
endfunction()

sweep_test(sweep kit)
sweep_test(sweep_faults slow)
if(TARGET platform-report)
  sweep_test(sweep_class slow)
endif()
