# For other projects: their CUDA tests on the checking simulator, in place of a GPU.
#
#   scanlab_simulate(TARGET)            builds an existing executable or library for the simulator
#   scanlab_add_test(NAME SOURCE...)    makes such an executable, and a test that runs it
#
# A test fails on an error in its kernels, and also if it could not be judged.

function(scanlab_simulate target)
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    message(FATAL_ERROR "scanlab_simulate needs CUDA among the project's languages")
  endif()
  # The runtime's structures change between major versions.
  if(NOT CMAKE_CUDA_COMPILER_VERSION MATCHES "^${SCANLAB_CUDA_MAJOR}\\.")
    message(FATAL_ERROR "This simulator was built with CUDA ${SCANLAB_CUDA_MAJOR}, and "
      "${CMAKE_CUDA_COMPILER} is ${CMAKE_CUDA_COMPILER_VERSION}")
  endif()
  set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES OFF CUDA_RUNTIME_LIBRARY None)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${SCANLAB_PTX_FLAGS};-G>")
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES scanlab::sim)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES scanlab::sim)
endfunction()

function(scanlab_add_test name)
  add_executable(${name} ${ARGN})
  scanlab_simulate(${name})
  add_test(NAME ${name} COMMAND ${name})
endfunction()
