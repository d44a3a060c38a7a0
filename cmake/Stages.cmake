# Builds each stage's suite and registers its tests, all from stages.json.
#
# Nothing here compiles a student's code: that is the fixture stageN.compile, so a result is never
# stale and a compile error fails one stage alone.

option(SCANLAB_REQUIRE_GPU "Fail the hardware tests, rather than skip them, without a GPU" OFF)

# Sets `result` to the elements of the array at ARGN in `json`. An element may be JSON itself.
function(json_list result json)
  set(elements "")
  string(JSON count LENGTH "${json}" ${ARGN})
  foreach(place RANGE ${count})
    if(place LESS count)
      string(JSON element GET "${json}" ${ARGN} ${place})
      string(REGEX REPLACE "[;]" "," element "${element}")
      list(APPEND elements "${element}")
    endif()
  endforeach()
  set(${result} "${elements}" PARENT_SCOPE)
endfunction()

# Sets `result` to a member that may be absent.
function(json_optional result json member)
  string(JSON value ERROR_VARIABLE absent GET "${json}" ${member})
  if(absent)
    set(value "")
  endif()
  set(${result} "${value}" PARENT_SCOPE)
endfunction()

# Every test is a fixture of its own name, so a test that NEEDS a failed one is not run.
function(add_stage_test number name)
  cmake_parse_arguments(PARSE_ARGV 2 test "" "LABEL;NEEDS" "COMMAND")
  set(full_name stage${number}.${name})
  add_test(NAME ${full_name} COMMAND ${test_COMMAND})
  set_tests_properties(${full_name} PROPERTIES FIXTURES_SETUP ${full_name} TIMEOUT 3600
    LABELS "stage${number};${test_LABEL}" ENVIRONMENT "SCANLAB_FROM=${SCANLAB_FROM_PATH}")
  if(test_NEEDS)
    set_tests_properties(${full_name} PROPERTIES FIXTURES_REQUIRED stage${number}.${test_NEEDS})
  endif()
  if(NOT test_LABEL STREQUAL "sim")
    set_tests_properties(${full_name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

function(add_stage_suite number stage)
  json_list(sources "${stage}" suite)
  list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")
  set(number_file "${CMAKE_CURRENT_BINARY_DIR}/stage${number}_number.c")
  file(CONFIGURE OUTPUT "${number_file}" CONTENT "const int stage_number = ${number};\n")
  add_library(stage${number}_suite OBJECT ${sources} "${number_file}")
  target_link_libraries(stage${number}_suite PUBLIC scanlab_harness)
  foreach(backend sim gpu)
    add_executable(stage${number}-${backend} $<TARGET_OBJECTS:stage${number}_suite>)
    target_link_libraries(stage${number}-${backend} PRIVATE scanlab_harness scanlab_backend_${backend})
    add_dependencies(stage${number}_tests stage${number}-${backend})
  endforeach()
endfunction()

function(add_simulator_tests number stage)
  add_stage_test(${number} compile LABEL sim COMMAND scanlab-stage compile ${number})
  json_list(tests "${stage}" tests)
  foreach(test IN LISTS tests)
    string(JSON name GET "${test}" name)
    json_optional(only "${test}" only)
    json_optional(needs "${test}" needs)
    if(NOT needs)
      set(needs compile)
    endif()
    if(NOT only STREQUAL "gpu")
      add_stage_test(${number} ${name} LABEL sim NEEDS ${needs} COMMAND stage${number}-sim ${name})
    endif()
  endforeach()
endfunction()

# Whether there is a GPU is asked when the tests run: a cluster builds on one node and runs on another.
function(add_hardware_tests number)
  set(require "")
  if(SCANLAB_REQUIRE_GPU)
    set(require --require-gpu)
  endif()
  add_stage_test(${number} gpu-compile LABEL gpu
    COMMAND scanlab-stage compile ${number} --gpu ${require})
  add_stage_test(${number} gpu LABEL gpu NEEDS gpu-compile
    COMMAND scanlab-stage gpu ${number} ${require})
  add_stage_test(${number} memcheck LABEL sanitizer NEEDS gpu-compile
    COMMAND scanlab-stage sanitize ${number} ${require})
  # The rest of `scanlab sweep`. They lack the stage's label, which keeps `check` quick.
  foreach(tool racecheck initcheck synccheck)
    add_stage_test(${number} ${tool} LABEL sanitizer NEEDS gpu-compile
      COMMAND scanlab-stage sanitize ${number} --tool ${tool} ${require})
    set_tests_properties(stage${number}.${tool} PROPERTIES LABELS sanitizer)
  endforeach()
endfunction()

set(manifest_file "${PROJECT_SOURCE_DIR}/stages.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manifest_file}")
file(READ "${manifest_file}" manifest)
json_list(stages "${manifest}" stages)

add_custom_target(stage_tests)
foreach(stage IN LISTS stages)
  string(JSON number GET "${stage}" number)
  json_optional(left_out "${stage}" left_out)
  add_custom_target(stage${number}_tests)
  add_dependencies(stage${number}_tests scanlab-stage)
  add_dependencies(stage_tests stage${number}_tests)
  if(left_out)
    # CTest succeeds for a label that matches nothing.
    add_stage_test(${number} left-out LABEL sim COMMAND scanlab-stage compile ${number})
  else()
    add_stage_suite(${number} "${stage}")
    add_simulator_tests(${number} "${stage}")
    add_hardware_tests(${number})
  endif()
endforeach()
