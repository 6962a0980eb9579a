find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

set(HEADROOM_TEST_PATIENCE 1 CACHE STRING "How many times their usual time the tests may take")
math(EXPR short_timeout "120 * ${HEADROOM_TEST_PATIENCE}")
math(EXPR long_timeout "900 * ${HEADROOM_TEST_PATIENCE}")

add_library(test_support STATIC support/cluster.cpp support/dask.cpp support/profiles.cpp support/scratch.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC headroom_present headroom_session)
target_compile_definitions(test_support PRIVATE HEADROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(test_support REUSE_FROM pch_qt)

set(folders core formats net kubeconfig placement platforms kube groups profiles dask metering  diagnosis explain preflight history settings analysis actions present session app
  faults)
list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
add_executable(model_tests support/main.cpp support/qt_for_tsan.cpp ${sources})
set_target_properties(model_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_link_libraries(model_tests PRIVATE test_support Qt6::Network Qt6::Test GTest::gmock)
target_precompile_headers(model_tests PRIVATE <gmock/gmock.h> <QtCore> <fmt/format.h> <nlohmann/json.hpp>)
target_include_directories(model_tests SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
add_dependencies(model_tests headroomctl)

file(GLOB sources CONFIGURE_DEPENDS ui/*.cpp ui/*.h)
add_executable(window_tests ${sources})
set_target_properties(window_tests PROPERTIES AUTOMOC ON)
target_link_libraries(window_tests PRIVATE headroom_allocator test_support headroom_ui Qt6::DBus Qt6::Network Qt6::Test)
target_precompile_headers(window_tests PRIVATE <QtWidgets> <QTest> <nlohmann/json.hpp>)

add_executable(window_probe bench/window_probe.cpp)
target_link_libraries(window_probe PRIVATE headroom_allocator headroom_options headroom_ui)
target_precompile_headers(window_probe REUSE_FROM pch_widgets)

# Optimising the tests themselves would only slow the build.
foreach(target model_tests window_tests)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

include(GoogleTest)
gtest_discover_tests(model_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
  TEST_FILTER -*DiskFaults.* PROPERTIES TIMEOUT ${short_timeout})

set(own_mounts ${CMAKE_CURRENT_SOURCE_DIR}/support/own-mounts)
add_test(NAME DiskFaults COMMAND ${own_mounts} $<TARGET_FILE:model_tests> --gtest_filter=*DiskFaults.*)
set_tests_properties(DiskFaults PROPERTIES SKIP_REGULAR_EXPRESSION "needs a mount namespace" TIMEOUT ${short_timeout})

set(python ${CMAKE_CURRENT_SOURCE_DIR}/lab/python)
set(lab ${CMAKE_CURRENT_SOURCE_DIR}/lab)

# It has the machine to itself.
function(add_long_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT ${long_timeout} RUN_SERIAL ON ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endfunction()

add_long_test(Window window_tests dumps)
add_long_test(Window.Profiles window_tests profiles)
add_long_test(Window.Widgets window_tests widgets)
add_long_test(Window.Document window_tests document)
add_long_test(Window.Shell window_tests shell)
add_long_test(Lab.Morning ${python} ${lab}/network.py $<TARGET_FILE:window_tests> morning)
add_long_test(Lab.Window ${own_mounts} $<TARGET_FILE:window_tests> lab)
add_long_test(Lab.Workers ${python} ${lab}/network.py $<TARGET_FILE:window_tests> workers)
add_long_test(Lab.Retire ${python} ${lab}/retire_test.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.InFlight ${python} ${lab}/in_flight_test.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.Guards ${python} ${lab}/guards_test.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.SchedulerFaults ${python} ${lab}/scheduler_faults_test.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.Bounds ${python} ${lab}/bounds_test.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.Profiles ${python} ${lab}/profiles_test.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.Usage ${python} ${lab}/usage_test.py $<TARGET_FILE:headroomctl> $<TARGET_FILE:headroom>)
add_long_test(Lab.Protobuf ${python} ${lab}/protobuf_test.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.CommandLine ${python} ${lab}/command_line_test.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.SchedulerAgreement ${python} ${lab}/scheduler_agreement.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.PackAgreement ${python} ${lab}/pack_agreement.py $<TARGET_FILE:headroomctl>)
add_long_test(Lab.Rbac ${python} ${lab}/rbac_test.py $<TARGET_FILE:headroomctl>)
add_subdirectory(fuzz)
add_subdirectory(packaging)
