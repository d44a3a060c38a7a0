# The simulator's unit and property tests. tests/programs has whole programs with known verdicts.

add_executable(sim_unit_test unit_test.c)
target_link_libraries(sim_unit_test PRIVATE scanlab_sim_parts Check::Check)
add_test(NAME sim.units COMMAND sim_unit_test)

add_executable(sim_handler_test handler_test.c)
target_compile_options(sim_handler_test PRIVATE -g1)
target_link_libraries(sim_handler_test PRIVATE scanlab_sim)
add_test(NAME sim.handler COMMAND sim_handler_test)
set_tests_properties(sim.units sim.handler PROPERTIES LABELS kit)

include(../programs/CudaProgram.cmake)
foreach(name races cores reports)
  compile_cuda(${name} ${name}_test.cu -G -Xcompiler=-O2,-Wno-missing-field-initializers
    "-I${PROJECT_SOURCE_DIR}/sim/include" "-I${PROJECT_SOURCE_DIR}/finding")
  link_simulated(${name} ${name}.o)
  add_test(NAME sim.${name} COMMAND "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set_tests_properties(sim.${name} PROPERTIES LABELS kit FIXTURES_REQUIRED sim_programs)
endforeach()
add_build_fixture(sim_programs kit races cores reports)
