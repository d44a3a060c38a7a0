add_library(scanlab_finding STATIC finding.c json.c print.c)
set_target_properties(scanlab_finding PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(scanlab_finding PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(scanlab_finding PUBLIC Jansson::Jansson)
