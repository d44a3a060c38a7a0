# Stages 6 and up of the code that SCANLAB_FROM names, as static libraries for other projects:
#
#   scanlab::scan       for a GPU
#   scanlab::scan_sim   the same, on the checking simulator
#
# They are built only when something links them, or with -DSCANLAB_LIBRARY=ON, which installs them.

option(SCANLAB_LIBRARY "Build and install the scan library from SCANLAB_FROM's stages 6 and up" OFF)
set(SCANLAB_LIBRARY_ARCH all-major CACHE STRING "nvcc's -arch for the scan library")

file(GLOB library_sources "${SCANLAB_FROM_PATH}/[6-9]-*/*.cu")
if(NOT library_sources)
  if(SCANLAB_LIBRARY)
    message(FATAL_ERROR "${SCANLAB_FROM_PATH} holds no stage 6 to make a library of")
  endif()
  return()
endif()

# ARGN is nvcc's flags.
function(scanlab_scan_library name runtime)
  set(objects "")
  foreach(source IN LISTS library_sources)
    cmake_path(GET source STEM stem)
    set(object "${PROJECT_BINARY_DIR}/library/${name}_${stem}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND "${SCANLAB_NVCC}" -ccbin "${SCANLAB_HOST_CXX}" -std=c++17 -Xcompiler=-fPIC ${ARGN}
        "-I${PROJECT_SOURCE_DIR}/stages" -c "${source}" -o "${object}" -MD -MF "${object}.d"
      DEPENDS "${source}" DEPFILE "${object}.d" VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  add_library(scanlab_${name} STATIC ${objects})
  add_library(scanlab::${name} ALIAS scanlab_${name})
  set_target_properties(scanlab_${name} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(scanlab_${name} INTERFACE "${PROJECT_SOURCE_DIR}/stages")
  target_link_libraries(scanlab_${name} INTERFACE ${runtime} CUDA::toolkit stdc++)
  if(SCANLAB_LIBRARY)
    install(TARGETS scanlab_${name} DESTINATION lib COMPONENT scan)
  else()
    set_target_properties(scanlab_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/library")
scanlab_scan_library(scan CUDA::cudart_static -O3 -arch=${SCANLAB_LIBRARY_ARCH})
scanlab_scan_library(scan_sim scanlab::sim ${SCANLAB_PTX_FLAGS} -G)

if(SCANLAB_LIBRARY)
  install(FILES stages/scan_plan.h stages/scan_rows.h stages/compact_sort.h
    DESTINATION include/scanlab COMPONENT scan OPTIONAL)
endif()
