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

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  enable_testing()
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)

add_subdirectory(finding)
add_subdirectory(manifest)
add_subdirectory(compile)
if(EXISTS "${PROJECT_SOURCE_DIR}/sim/CMakeLists.txt")
  add_subdirectory(sim)
endif()

# A project that fetches this one gets the libraries alone.
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tools)
  add_subdirectory(tests)
  if(TARGET scanlab_sim)
    add_dependencies(scanlab stage_tests)
  endif()
  if(EXISTS "${PROJECT_SOURCE_DIR}/tests/tools")
    add_subdirectory(tests/tools)
  endif()
endif()
