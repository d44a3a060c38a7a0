# The PTX reader on broken input, under ASan and UBSan. fuzz.sh searches for longer.
include(../programs/CudaProgram.cmake)

set(sim "${PROJECT_SOURCE_DIR}/sim")
file(GLOB reader CONFIGURE_DEPENDS "${sim}/ptx/*.c")
add_executable(mutation_test EXCLUDE_FROM_ALL mutation_test.c mutate.c ptx_reader.c ${reader}
  "${sim}/base/alloc.c" "${sim}/base/source.c" "${sim}/base/table.c")
target_include_directories(mutation_test PRIVATE "${sim}")
target_link_libraries(mutation_test PRIVATE scanlab_finding Check::Check stdc++)
set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(mutation_test PRIVATE -O0 -g1 ${sanitize})
# Older sanitizers can clash with a randomly placed program.
target_link_options(mutation_test PRIVATE ${sanitize} -no-pie)

set(seeds)
foreach(flag -G -lineinfo)
  list(APPEND seeds seed${flag}.ptx)
  add_custom_command(OUTPUT seed${flag}.ptx
    COMMAND "${SCANLAB_NVCC}" -ccbin "${SCANLAB_HOST_CXX}" -arch=compute_90 -ptx ${flag}
      "${CMAKE_CURRENT_SOURCE_DIR}/seed.cu" -o seed${flag}.ptx
    COMMAND sed -i "/\\.section/,$d" seed${flag}.ptx
    DEPENDS seed.cu VERBATIM)
endforeach()
add_build_fixture(fuzz kit mutation_test ${seeds})

file(GLOB refused CONFIGURE_DEPENDS refused/*.ptx)
add_test(NAME fuzz.mutations COMMAND mutation_test ${seeds}
  "${CMAKE_CURRENT_SOURCE_DIR}/small.ptx" ${refused})
set_tests_properties(fuzz.mutations PROPERTIES LABELS kit FIXTURES_REQUIRED fuzz)
