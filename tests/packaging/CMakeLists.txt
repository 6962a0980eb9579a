add_test(NAME Packaging.Manuals
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/manuals_test.py ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(Packaging.Manuals PROPERTIES TIMEOUT ${long_timeout})
