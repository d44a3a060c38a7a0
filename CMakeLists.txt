cmake_minimum_required(VERSION 3.25)

# What the launcher had to install is found first, compilers included.
list(PREPEND CMAKE_PREFIX_PATH
  "${CMAKE_CURRENT_SOURCE_DIR}/.scanlab/conda"
  "${CMAKE_CURRENT_SOURCE_DIR}/.scanlab/wheels/nvidia/cu13"
  "${CMAKE_CURRENT_SOURCE_DIR}/.scanlab/debs/usr")

project(scanlab VERSION 0.1.0 LANGUAGES C DESCRIPTION "A CUDA teaching kit that grades without a GPU")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O3) # for a project that fetches the simulator and chose no build type
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  enable_testing()
endif()

set(SCANLAB_FROM stages CACHE STRING
  "The code to grade: stages, reference, a folder laid out like them, or one .cu file")
get_filename_component(SCANLAB_FROM_PATH "${SCANLAB_FROM}" ABSOLUTE)
if(NOT EXISTS "${SCANLAB_FROM_PATH}")
  message(FATAL_ERROR "SCANLAB_FROM names ${SCANLAB_FROM_PATH}, which does not exist. "
    "A relative path starts at ${PROJECT_SOURCE_DIR}.")
endif()

include(cmake/Dependencies.cmake)

add_subdirectory(finding)
add_subdirectory(sim)
add_library(scanlab::sim ALIAS scanlab_sim)
target_link_options(scanlab_sim INTERFACE "$<HOST_LINK:${SCANLAB_LINK_FLAGS}>")
include(cmake/Simulate.cmake)
include(cmake/ScanLibrary.cmake)

# A project that fetches this one gets no more than that.
if(NOT PROJECT_IS_TOP_LEVEL)
  target_link_libraries(scanlab_sim INTERFACE CUDA::toolkit)
  return()
endif()

add_subdirectory(manifest)
add_subdirectory(compile)
add_subdirectory(tools)
add_subdirectory(handout)
add_subdirectory(tests)
add_dependencies(scanlab scanlab_sim stage_tests)
if(EXISTS "${PROJECT_SOURCE_DIR}/tests/tools")
  add_subdirectory(tests/tools)
endif()
include(cmake/Install.cmake)
