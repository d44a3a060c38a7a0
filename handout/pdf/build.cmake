# cmake -DOUTPUT=FILE.pdf -P build.cmake: pandoc joins the pages into one, and Chromium prints it.

find_program(PANDOC pandoc)
find_program(CHROMIUM NAMES chromium chromium-browser google-chrome)
if(NOT PANDOC OR NOT CHROMIUM)
  message(FATAL_ERROR "The PDF needs pandoc and Chromium. On Debian: apt-get install pandoc chromium")
endif()

get_filename_component(handout "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
file(GLOB chapters RELATIVE "${handout}" "${handout}/[1-9]-*.md")
set(work "${OUTPUT}.parts")
file(REMOVE_RECURSE "${work}" "${OUTPUT}")
file(MAKE_DIRECTORY "${work}")

set(body "")
foreach(page README.md getting-started.md ${chapters} findings.md)
  execute_process(COMMAND "${PANDOC}" --from gfm --to html --lua-filter pdf/page.lua "${page}"
    WORKING_DIRECTORY "${handout}" OUTPUT_VARIABLE html COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND body "${html}")
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/handout.html.in" "${work}/handout.html" @ONLY)
file(COPY "${handout}/figures" DESTINATION "${work}")

# Chromium's sandbox refuses to run as root, and this page is the kit's own.
execute_process(COMMAND "${CHROMIUM}" --headless --no-sandbox "--user-data-dir=${work}/profile"
    --no-pdf-header-footer --generate-pdf-document-outline "--print-to-pdf=${OUTPUT}"
    "${work}/handout.html"
  OUTPUT_VARIABLE log ERROR_VARIABLE log)
if(NOT EXISTS "${OUTPUT}")
  message(FATAL_ERROR "Chromium wrote no PDF:\n${log}")
endif()
file(REMOVE_RECURSE "${work}")
message(STATUS "Wrote ${OUTPUT}")
