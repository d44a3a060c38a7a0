# The stage tests, and the kit's tests of them. docs/stage-tests.md explains how they fit together.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")

add_library(scanlab_support STATIC support/hints.c support/result.c support/workspace.c)
target_include_directories(scanlab_support PUBLIC support)
target_link_libraries(scanlab_support PUBLIC scanlab_base scanlab_manifest)
target_compile_definitions(scanlab_support PRIVATE
  "DEFAULT_WORK_FOLDER=\"${PROJECT_BINARY_DIR}/graded\"")

add_executable(scanlab-stage driver/compile.c driver/hardware.c driver/main.c
  driver/nvcc.c driver/rules.c driver/sanitizer_log.c driver/stamp.c)
target_link_libraries(scanlab-stage PRIVATE scanlab_support scanlab_compile CUDA::cudart)
target_compile_definitions(scanlab-stage PRIVATE
  "NM_PROGRAM=\"${CMAKE_NM}\"" "CUDA_RUNTIME_LIBRARY=\"$<TARGET_FILE:CUDA::cudart>\""
  "SIM_LIBRARY=\"$<TARGET_FILE:scanlab_sim>\"")

add_dependencies(scanlab-stage scanlab_sim)

# A suite is linked twice: with the harness, and with one back end or the other.
add_library(scanlab_harness OBJECT harness/arrays.c harness/causes.c harness/clues.c harness/diagnose.c
  harness/excerpt.c harness/fork.c harness/inputs.c harness/int_scan.c harness/main.c
  harness/shape.c harness/shrink.c harness/tree_causes.c harness/trial.c harness/earlier.c harness/variant.c)
target_include_directories(scanlab_harness PUBLIC harness "${PROJECT_SOURCE_DIR}/stages")
target_link_libraries(scanlab_harness PUBLIC
  scanlab_support Check::Check CUDA::toolkit ${CMAKE_DL_LIBS})

add_library(scanlab_backend_sim OBJECT harness/backend_sim.c harness/budgets.c)
target_link_libraries(scanlab_backend_sim PUBLIC scanlab_harness scanlab_sim)
add_library(scanlab_backend_gpu OBJECT harness/backend_gpu.c)
target_link_libraries(scanlab_backend_gpu PUBLIC scanlab_harness CUDA::cudart)

# What the suites of stages 4 to 8 share.
target_sources(scanlab_harness PRIVATE stages/common/buffers.c stages/common/expected.c
  stages/common/items.c stages/common/judge_scan.c stages/common/misuse.c
  stages/common/plan_trial.c stages/common/scan_job.c)
target_link_libraries(scanlab_harness PUBLIC m)

include("${PROJECT_SOURCE_DIR}/cmake/Stages.cmake")
foreach(folder mutants self sim programs fuzz conformance handout)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
    add_subdirectory(${folder})
  endif()
endforeach()
add_subdirectory(stress)
