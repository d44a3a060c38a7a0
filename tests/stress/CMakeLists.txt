# Long runs of stage 6 on a real GPU: ctest -R stress. Like the stage tests, they take the code
# that SCANLAB_FROM names.
if(NOT TARGET stage6-gpu)
  return()
endif()

add_executable(plan-stress stress.c)
target_include_directories(plan-stress PRIVATE "${PROJECT_SOURCE_DIR}/stages")
target_link_libraries(plan-stress PRIVATE Check::Check CUDA::cudart ${CMAKE_DL_LIBS})

foreach(test back-to-back graph-replay past-32-bits reproducible)
  add_test(NAME stress.${test}
    COMMAND plan-stress "${PROJECT_BINARY_DIR}/graded/stage6/gpu.so" ${test})
  set_tests_properties(stress.${test} PROPERTIES LABELS gpu FIXTURES_REQUIRED stage6.gpu-compile
    SKIP_RETURN_CODE 77 TIMEOUT 600 RESOURCE_LOCK stress)
endforeach()
