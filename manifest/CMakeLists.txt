add_library(scanlab_manifest STATIC manifest.c)
target_include_directories(scanlab_manifest PUBLIC .)
target_link_libraries(scanlab_manifest PUBLIC scanlab_finding)
