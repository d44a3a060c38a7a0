# libscanlab_sim: a CUDA runtime that needs no GPU. docs/simulator.md describes it.

file(GLOB sim_sources CONFIGURE_DEPENDS base/*.c ptx/*.c memory/*.c check/*.c exec/*.c runtime/*.c)

# The parts are a library of their own for the sake of their unit tests. The C++ library is only for
# demangling names. A multiply and an add must not fuse unless PTX says so.
add_library(scanlab_sim_parts OBJECT ${sim_sources})
set_target_properties(scanlab_sim_parts PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(scanlab_sim_parts PUBLIC . include PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(scanlab_sim_parts SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(scanlab_sim_parts PRIVATE "ADDR2LINE=\"${CMAKE_ADDR2LINE}\"")
target_compile_options(scanlab_sim_parts
  PUBLIC -fopenmp-simd -ffp-contract=off -fno-math-errno -fno-semantic-interposition)
target_link_libraries(scanlab_sim_parts
  PUBLIC scanlab_finding Threads::Threads ${CMAKE_DL_LIBS} m stdc++)

add_library(scanlab_sim SHARED)
set_target_properties(scanlab_sim PROPERTIES
  LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
target_include_directories(scanlab_sim PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(scanlab_sim PUBLIC $<BUILD_INTERFACE:scanlab_finding> PRIVATE scanlab_sim_parts)
target_link_options(scanlab_sim
  PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")

# The errors' names come from the toolkit's own header.
find_file(SCANLAB_DRIVER_TYPES driver_types.h PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH
  NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
file(STRINGS "${SCANLAB_DRIVER_TYPES}" error_names REGEX "^ +cuda(Success|Error[A-Za-z0-9]+) += ")
list(TRANSFORM error_names REPLACE "^ +([A-Za-z0-9]+).*" "ERROR(\\1)\n")
list(JOIN error_names "" error_names)
file(CONFIGURE OUTPUT error_names.def CONTENT "${error_names}")
