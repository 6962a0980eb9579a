add_library(headroom_allocator INTERFACE)
if(HEADROOM_JEMALLOC)
  pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET GLOBAL jemalloc)
  target_sources(headroom_allocator INTERFACE allocator.cpp)
  target_link_libraries(headroom_allocator INTERFACE PkgConfig::jemalloc)
  target_link_options(headroom_allocator INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--export-dynamic-symbol=malloc_conf>)
endif()

find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS options/*.cpp)
add_library(headroom_options STATIC ${sources})
target_include_directories(headroom_options PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(headroom_options PUBLIC headroom_present headroom_session PRIVATE CLI11::CLI11)
target_compile_definitions(headroom_options PRIVATE HEADROOM_VERSION="${PROJECT_VERSION}")

file(GLOB sources CONFIGURE_DEPENDS ctl/*.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
add_library(headroom_commands STATIC ${sources})
target_link_libraries(headroom_commands PUBLIC headroom_options)

add_executable(headroomctl ctl/main.cpp)
target_link_libraries(headroomctl PRIVATE headroom_allocator headroom_commands Qt6::Gui)
# kubectl runs any program on the PATH of this name as `kubectl headroom`.
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK headroomctl ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kubectl-headroom SYMBOLIC)

add_executable(describe_programs describe.cpp window/program.cpp)
target_link_libraries(describe_programs PRIVATE headroom_commands)

foreach(target headroom_options headroom_commands headroomctl describe_programs)
  target_precompile_headers(${target} REUSE_FROM pch_qt)
endforeach()

add_executable(headroom window/main.cpp window/program.cpp)
target_link_libraries(headroom PRIVATE headroom_allocator headroom_options headroom_ui)
target_precompile_headers(headroom REUSE_FROM pch_widgets)
