# Tests of the stage tests' own code. A student's copy of the kit has none of this.

add_executable(self_test diagnosis_test.c log_test.c main.c manifest_test.c
  ../driver/sanitizer_log.c ../harness/causes.c ../harness/excerpt.c ../harness/inputs.c
  ../harness/shape.c ../harness/tree_causes.c items_test.c ../harness/variant.c ../stages/common/expected.c
  ../stages/common/items.c)
target_include_directories(self_test PRIVATE ../driver ../harness)
target_link_libraries(self_test PRIVATE scanlab_support scanlab_compile Check::Check CUDA::toolkit m)
add_test(NAME suites.units COMMAND self_test)

add_test(NAME suites.grading COMMAND "${CMAKE_COMMAND}" -E env
  "SCANLAB=$<TARGET_FILE:scanlab>" "KIT=${PROJECT_SOURCE_DIR}" "BUILD=${PROJECT_BINARY_DIR}"
  "PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" "CMAKE=${CMAKE_COMMAND}"
  "CTEST=${CMAKE_CTEST_COMMAND}" "NVCC=${SCANLAB_NVCC}"
  bash "${CMAKE_CURRENT_SOURCE_DIR}/grading_test.sh")
set_tests_properties(suites.units suites.grading PROPERTIES LABELS kit)
