# Tests of scanlab grade.

add_executable(sandbox_attempt attempt.c)
add_executable(course_sandbox_test sandbox_test.c "${PROJECT_SOURCE_DIR}/tools/stage/selection.c")
target_compile_definitions(course_sandbox_test PRIVATE
  "ATTEMPT_PROGRAM=\"$<TARGET_FILE:sandbox_attempt>\"")
add_dependencies(course_sandbox_test sandbox_attempt stage_tests)
add_executable(course_sheet_test sheet_test.c)

foreach(name sandbox sheet)
  target_link_libraries(course_${name}_test PRIVATE scanlab_course Check::Check)
  add_test(NAME course.${name} COMMAND course_${name}_test)
  set_tests_properties(course.${name} PROPERTIES LABELS kit)
endforeach()

set(environment "SCANLAB=$<TARGET_FILE:scanlab>" "KIT=${PROJECT_SOURCE_DIR}" "CMAKE=${CMAKE_COMMAND}"
  "HOST_CXX=${SCANLAB_HOST_CXX}" "CUDA_BIN=${CUDAToolkit_BIN_DIR}")

# Runs NAME_test.sh, under the command that follows the label, if any.
function(scanlab_course_test name label)
  add_test(NAME course.${name} COMMAND ${ARGN} bash "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh")
  set_tests_properties(course.${name} PROPERTIES LABELS ${label} TIMEOUT 900 SKIP_RETURN_CODE 77
    ENVIRONMENT "${environment}")
endfunction()

scanlab_course_test(submissions kit)
scanlab_course_test(grade kit)
scanlab_course_test(roster kit)
scanlab_course_test(cheats kit)
scanlab_course_test(stages slow)
scanlab_course_test(class slow)
scanlab_course_test(slurm slow bash "${CMAKE_CURRENT_SOURCE_DIR}/slurm_node.sh")
