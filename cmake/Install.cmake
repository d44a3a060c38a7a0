# `cmake --install` and CPack. tools/base/kit.h shows the layout, which can be moved as a whole.
#
#   kit          the command, the simulator, its CMake package, and the kit's files
#   scan         the scan library, with -DSCANLAB_LIBRARY=ON (see ScanLibrary.cmake)
#   references   the solutions: only with `--component references`, and never in an archive

# One search path serves the build and the installation. To make room for a second, CMake would pad
# the first with empty entries, and each of those means the current folder.
file(GLOB launchers_libraries .scanlab/conda/lib .scanlab/debs/usr/lib)
set_target_properties(scanlab scanlab_sim scanlab_recorder PROPERTIES BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$ORIGIN/../lib;${launchers_libraries}" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS scanlab RUNTIME_DEPENDENCY_SET libraries DESTINATION bin COMPONENT kit)
install(TARGETS scanlab_sim DESTINATION lib COMPONENT kit)
install(FILES sim/include/scanlab_sim.h finding/finding.h finding/kinds.def
  DESTINATION include/scanlab COMPONENT kit)

# Libraries that the launcher put in the checkout would go when the checkout does.
string(REGEX REPLACE "[][.*+?^$()|\\]" "\\\\\\0" checkout_pattern "${PROJECT_SOURCE_DIR}/.scanlab/")
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib COMPONENT kit
  POST_INCLUDE_REGEXES "^${checkout_pattern}" POST_EXCLUDE_REGEXES ".")

include(CMakePackageConfigHelpers)
configure_file(cmake/scanlabConfig.cmake.in package/scanlabConfig.cmake @ONLY)
write_basic_package_version_file(package/scanlabConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION lib/cmake/scanlab COMPONENT kit)
install(FILES cmake/Simulate.cmake DESTINATION lib/cmake/scanlab COMPONENT kit)

# The kit's files are those on a list, so that nothing with a solution in it slips in.
file(STRINGS packing.txt packing REGEX "^(student|instructor) ")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packing.txt)
foreach(line IN LISTS packing)
  string(REGEX REPLACE "^[a-z]+ +" "" path "${line}")
  cmake_path(GET path PARENT_PATH parent)
  if(IS_DIRECTORY "${PROJECT_SOURCE_DIR}/${path}")
    install(DIRECTORY "${path}" DESTINATION "share/scanlab/${parent}" USE_SOURCE_PERMISSIONS
      COMPONENT kit)
  elseif(path STREQUAL scanlab)
    install(PROGRAMS "${path}" DESTINATION share/scanlab COMPONENT kit)
  else()
    install(FILES "${path}" DESTINATION "share/scanlab/${parent}" COMPONENT kit OPTIONAL)
  endif()
endforeach()
install(DIRECTORY reference DESTINATION share/scanlab COMPONENT references EXCLUDE_FROM_ALL OPTIONAL)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME
  "scanlab-${PROJECT_VERSION}-cuda${CUDAToolkit_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_VERBATIM_VARIABLES ON)
# CPack's source archive would take the whole checkout, references and all.
set(CPACK_SOURCE_IGNORE_FILES ".*")
include(CPack)
