add_library(scanlab_compile STATIC nvcc_log.c)
target_include_directories(scanlab_compile PUBLIC .)
target_link_libraries(scanlab_compile PUBLIC scanlab_finding)
