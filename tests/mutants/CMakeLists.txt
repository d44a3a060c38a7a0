# Tests of the stage tests: every mutant fails as its own kind, and every honest solution passes.
# A student's copy of the kit has none of this.

add_library(scanlab_attempt STATIC attempt.c)
target_link_libraries(scanlab_attempt PUBLIC scanlab_support)
add_executable(judge-case judge_case.c)
add_executable(mutate mutate.c)
foreach(program judge-case mutate)
  target_link_libraries(${program} PRIVATE scanlab_attempt)
  add_dependencies(${program} stage_tests)
endforeach()

# Registers a test PREFIX.NAME for each case of a table. judge_case.c describes the format.
function(add_cases prefix label table)
  get_filename_component(table "${table}" ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")
  file(READ "${table}" cases)
  string(JSON count LENGTH "${cases}")
  math(EXPR last "${count} - 1")
  foreach(place RANGE ${last})
    string(JSON name GET "${cases}" ${place} name)
    add_test(NAME ${prefix}.${name} COMMAND judge-case "${table}" ${name})
    set_tests_properties(${prefix}.${name} PROPERTIES LABELS ${label})
  endforeach()
endfunction()

add_cases(honest kit ../honest/cases.json)
add_cases(mutant kit single_block.json)
add_cases(mutant kit multi_block.json)
add_cases(mutant kit conflict_free.json)

# Compiling costs most, so these tables' cases share their objects in two tests.
function(add_table prefix table)
  get_filename_component(name "${table}" NAME_WE)
  get_filename_component(table "${table}" ABSOLUTE)
  add_test(NAME ${prefix}.${name} COMMAND judge-case "${table}" --quick)
  add_test(NAME ${prefix}.${name}.slow COMMAND judge-case "${table}" --slow)
  set_tests_properties(${prefix}.${name} PROPERTIES LABELS kit TIMEOUT 1800)
  set_tests_properties(${prefix}.${name}.slow PROPERTIES LABELS slow TIMEOUT 1800)
endfunction()

add_table(honest ../honest/library.json)
foreach(table slips warp_shuffle single_pass plans rows compact_sort)
  add_table(mutant ${table}.json)
endforeach()

# A sample. `mutate STAGE` grades them all.
foreach(number 1 2 3)
  add_test(NAME mechanical.${number} COMMAND mutate ${number} 3)
  set_tests_properties(mechanical.${number} PROPERTIES LABELS slow TIMEOUT 1800)
endforeach()
