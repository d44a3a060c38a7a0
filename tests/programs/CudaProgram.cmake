# Builds whole CUDA programs for the simulator's own tests. They take minutes to compile, so they
# stay out of `all`: a CTest fixture builds those that changed.
include_guard(GLOBAL)

# Compiles SOURCE to NAME.o in the current build folder. ARGN are further flags for nvcc.
function(compile_cuda name source)
  cmake_path(ABSOLUTE_PATH source)
  add_custom_command(OUTPUT ${name}.o
    COMMAND "${SCANLAB_NVCC}" -ccbin "${SCANLAB_HOST_CXX}" -std=c++17 ${SCANLAB_PTX_FLAGS}
      -Xcompiler=-Wall,-Wextra ${ARGN} -MMD -MF ${name}.d -c "${source}" -o ${name}.o
    DEPENDS "${source}" DEPFILE ${name}.d COMMENT "Compiling ${name}" VERBATIM)
endfunction()

# Links the objects in ARGN with the simulator. A new simulator needs no new link.
function(link_simulated program)
  add_custom_command(OUTPUT ${program}
    COMMAND "${SCANLAB_HOST_CXX}" ${SCANLAB_LINK_FLAGS} ${ARGN} "$<TARGET_FILE:scanlab_sim>"
      "-Wl,-rpath,$<TARGET_FILE_DIR:scanlab_sim>" -o ${program}
    DEPENDS ${ARGN} COMMENT "Linking ${program}" VERBATIM)
endfunction()

# Adds the test NAME.build, which makes the files in ARGN and sets up the fixture NAME.
function(add_build_fixture name label)
  add_custom_target(${name} DEPENDS ${ARGN})
  add_dependencies(${name} scanlab_sim)
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  add_test(NAME ${name}.build
    COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target ${name} --parallel ${cores})
  set_tests_properties(${name}.build PROPERTIES FIXTURES_SETUP ${name} LABELS ${label} RUN_SERIAL ON)
endfunction()
