# Tests of the scanlab command and its launcher.

add_executable(tools_base_test base_test.c)
target_link_libraries(tools_base_test PRIVATE scanlab_base Check::Check)
add_test(NAME tools.base COMMAND tools_base_test)
set_tests_properties(tools.base PROPERTIES LABELS kit)
