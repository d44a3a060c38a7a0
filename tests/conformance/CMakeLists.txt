# The same objects, linked with the simulator and with NVIDIA's runtime, must both print what a GPU
# printed. See docs/conformance.md.
if(NOT TARGET scanlab_sim)
  return()
endif()
include(../programs/CudaProgram.cmake)

# Links the objects in ARGN both ways, and compares each program's output with fixtures/FIXTURE.txt.
macro(add_conformance name fixture label)
  link_simulated(${name}-sim ${ARGN})
  add_custom_command(OUTPUT ${name}-gpu
    COMMAND "${SCANLAB_HOST_CXX}" ${ARGN} "$<TARGET_FILE:CUDA::cudart_static>" -pthread -ldl -lrt
      -o ${name}-gpu
    DEPENDS ${ARGN} COMMENT "Linking ${name}-gpu" VERBATIM)
  foreach(back_end sim gpu)
    list(APPEND built_${label} ${name}-${back_end})
    add_test(NAME conformance.${name}-${back_end}
      COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/compare.sh" ${name}-${back_end}
        "${CMAKE_CURRENT_SOURCE_DIR}/fixtures/${fixture}.txt" ${CUDAToolkit_VERSION_MAJOR})
    set_tests_properties(conformance.${name}-${back_end} PROPERTIES
      FIXTURES_REQUIRED conformance_${label} LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
endmacro()

compile_cuda(runner runner.cpp -O2)
compile_cuda(operands operands.cpp -O2)

foreach(family integer float convert compare memory warp approximate)
  compile_cuda(${family} ${family}.cu -lineinfo)
  add_conformance(${family} ${family} kit ${family}.o runner.o operands.o)
endforeach()

foreach(family library collective)
  compile_cuda(${family} ${family}.cu -lineinfo)
  add_conformance(${family} ${family} slow ${family}.o runner.o operands.o)
endforeach()

# With -G, the same C turns into quite different PTX.
foreach(family approximate library collective)
  compile_cuda(${family}-debug ${family}.cu -G)
  add_conformance(${family}-debug ${family} slow ${family}-debug.o runner.o operands.o)
endforeach()

foreach(program allocations launches sticky device printf)
  compile_cuda(${program} ${program}.cu -G)
  add_conformance(${program} ${program} kit ${program}.o)
endforeach()

compile_cuda(stops sticky.cu -G -DSTOPS)
add_conformance(stops stops slow stops.o)

add_build_fixture(conformance_kit kit ${built_kit})
add_build_fixture(conformance_slow slow ${built_slow})
