add_test(NAME Packaging.Manuals
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/manuals_test.py ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(Packaging.Manuals PROPERTIES TIMEOUT ${long_timeout})

add_test(NAME Lab.Rbac COMMAND ${python} ${lab}/rbac_test.py $<TARGET_FILE:headroomctl>)
set_tests_properties(Lab.Rbac PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${long_timeout} RUN_SERIAL ON)
