# Tests of scanlab trace. They are skipped where there is no Chromium; .ci/run installs it.

scanlab_command_test(trace kit)
scanlab_command_test(trace_stages slow)
set_tests_properties(tools.trace tools.trace_stages PROPERTIES SKIP_RETURN_CODE 77)
