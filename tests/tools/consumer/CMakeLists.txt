# A project outside the kit, as docs/install.md describes it. With KIT_URL it fetches the kit from
# git, and otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX CUDA)
enable_testing()

if(KIT_URL)
  include(FetchContent)
  set(SCANLAB_FROM reference)
  FetchContent_Declare(scanlab GIT_REPOSITORY "${KIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(scanlab)
else()
  find_package(scanlab 0.1 REQUIRED COMPONENTS sim scan)
endif()

scanlab_add_test(right reverse.cu)
scanlab_add_test(racy reverse.cu)
target_compile_definitions(racy PRIVATE NO_BARRIER)

add_executable(sums sums.c)
target_link_libraries(sums PRIVATE scanlab::scan_sim)
add_test(NAME sums COMMAND sums)

add_executable(sums_on_gpu sums.c)
target_link_libraries(sums_on_gpu PRIVATE scanlab::scan)
