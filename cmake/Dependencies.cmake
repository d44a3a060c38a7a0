# Finds what the kit is built with, and offers it as:
#
#   Jansson::Jansson, Check::Check, CUDA::*   libraries
#   SCANLAB_NVCC, SCANLAB_HOST_CXX            nvcc, and the C++ compiler that it runs and that links
#   SCANLAB_PTX_FLAGS                         what nvcc needs to compile for the simulator
#   SCANLAB_LINK_FLAGS                        what a program needs to link it
#
# CUDA is not enabled as a language: a machine whose nvcc cannot compile must still be able to
# build `scanlab doctor`. Nor is pkg-config used, since it splits a prefix that holds a space.

include("${CMAKE_CURRENT_LIST_DIR}/Toolchain.cmake")

# Makes the imported target NAME::NAME from a header and the first library found among ARGN.
function(scanlab_find_library name header)
  find_path(${name}_INCLUDE_DIR "${header}")
  find_library(${name}_LIBRARY NAMES ${ARGN} NAMES_PER_DIR)
  if(${name}_INCLUDE_DIR AND ${name}_LIBRARY AND NOT TARGET ${name}::${name})
    add_library(${name}::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(${name}::${name} PROPERTIES
      IMPORTED_LOCATION "${${name}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
  endif()
endfunction()

function(scanlab_require_library name header)
  scanlab_find_library(${name} ${header} ${ARGN})
  if(NOT TARGET ${name}::${name})
    message(FATAL_ERROR "${name} is missing. `./scanlab doctor` installs it.")
  endif()
endfunction()

find_package(Threads REQUIRED)
scanlab_require_library(Jansson jansson.h jansson)

if(PROJECT_IS_TOP_LEVEL)
  # Debian's Check is static, and needs libsubunit.
  scanlab_require_library(Check check.h check_pic check)
  target_link_libraries(Check::Check INTERFACE Threads::Threads m rt)
  if(Check_LIBRARY MATCHES "\\.a$")
    find_library(Subunit_LIBRARY NAMES libsubunit.a subunit)
    if(Subunit_LIBRARY)
      target_link_libraries(Check::Check INTERFACE "${Subunit_LIBRARY}")
    endif()
  endif()

  # For instructors' verbs alone.
  scanlab_find_library(Archive archive.h archive)
  scanlab_find_library(Csv csv.h csv)
endif()
