# Finds nvcc and its host compiler. CUDACXX and CUDAHOSTCXX choose them, as they do for CMake's own
# CUDA language. The results are cached, so that a project that uses the kit sees them too.

if(CMAKE_CUDA_COMPILER)
  set(CUDAToolkit_NVCC_EXECUTABLE "${CMAKE_CUDA_COMPILER}" CACHE FILEPATH "nvcc")
endif()
find_program(CUDAToolkit_NVCC_EXECUTABLE NAMES $ENV{CUDACXX} nvcc
  HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT
  PATHS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda /opt/cuda PATH_SUFFIXES bin)

# The runtime must be that nvcc's own, and not that of another toolkit on CMAKE_PREFIX_PATH.
get_filename_component(nvcc_file "${CUDAToolkit_NVCC_EXECUTABLE}" REALPATH)
get_filename_component(nvcc_prefix "${nvcc_file}/../.." ABSOLUTE)
list(PREPEND CMAKE_PREFIX_PATH "${nvcc_prefix}")
find_package(CUDAToolkit 12 REQUIRED)
list(POP_FRONT CMAKE_PREFIX_PATH)

set(SCANLAB_NVCC "${CUDAToolkit_NVCC_EXECUTABLE}" CACHE INTERNAL "")
set(SCANLAB_CUDA_MAJOR ${CUDAToolkit_VERSION_MAJOR} CACHE INTERNAL "")

find_program(SCANLAB_HOST_CXX NAMES $ENV{CUDAHOSTCXX} $ENV{CXX} g++ c++ clang++ REQUIRED
  DOC "The C++ compiler that nvcc runs")

# The simulator reads PTX as plain text, and finds host lines through debug information. One fixed
# architecture keeps a grade from depending on the machine.
set(SCANLAB_PTX_FLAGS -arch=compute_90 -code=compute_90 -Xfatbin=-compress=false -Xcompiler=-g1
  CACHE INTERNAL "")

# For each program that links the simulator. It needs the sanitizers that the simulator was built
# with. The simulator finds its own libraries when it loads; the linker of conda's GCC 12 cannot.
string(REGEX MATCHALL "-fsanitize=[^ ]+" SCANLAB_LINK_FLAGS "${CMAKE_C_FLAGS}")
string(REPLACE "," ";-fsanitize=" SCANLAB_LINK_FLAGS "${SCANLAB_LINK_FLAGS}") # for $<HOST_LINK:>
list(APPEND SCANLAB_LINK_FLAGS --for-linker=--allow-shlib-undefined)
