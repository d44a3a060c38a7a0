# Tests that the handout tells the truth about the kit.

add_executable(handout_pages_test pages_test.c)
target_link_libraries(handout_pages_test PRIVATE scanlab_support Check::Check)
add_dependencies(handout_pages_test draw-figures)
add_test(NAME handout.pages COMMAND handout_pages_test)

add_test(NAME handout.examples COMMAND "${CMAKE_COMMAND}" -E env
  "SCANLAB=$<TARGET_FILE:scanlab>" "KIT=${PROJECT_SOURCE_DIR}" "CMAKE=${CMAKE_COMMAND}"
  "DRAW_FIGURES=$<TARGET_FILE:draw-figures>" bash "${CMAKE_CURRENT_SOURCE_DIR}/examples_test.sh")
set_tests_properties(handout.pages handout.examples PROPERTIES LABELS kit)

set(messages bash "${CMAKE_CURRENT_SOURCE_DIR}/messages.sh")
add_test(NAME handout.messages COMMAND ${messages} check "$<TARGET_FILE:judge-case>")
set_tests_properties(handout.messages PROPERTIES LABELS slow TIMEOUT 1800)
add_custom_target(handout_messages COMMAND ${messages} write "$<TARGET_FILE:judge-case>" VERBATIM)
add_dependencies(handout_messages judge-case)
