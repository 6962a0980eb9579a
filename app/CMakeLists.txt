add_library(headroom_allocator INTERFACE)
if(HEADROOM_JEMALLOC)
  pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET GLOBAL jemalloc)
  target_sources(headroom_allocator INTERFACE allocator.cpp)
  target_link_libraries(headroom_allocator INTERFACE PkgConfig::jemalloc)
  target_link_options(headroom_allocator INTERFACE LINKER:--export-dynamic-symbol=malloc_conf)
endif()

add_library(headroom_options STATIC options.cpp)
target_link_libraries(headroom_options PUBLIC headroom_present headroom_session)
target_compile_definitions(headroom_options PRIVATE HEADROOM_VERSION="${PROJECT_VERSION}")
target_precompile_headers(headroom_options REUSE_FROM pch_qt)

add_executable(headroomctl headroomctl.cpp action_verbs.cpp export_verbs.cpp invocation.cpp profile_verbs.cpp
  read_only_verb.cpp reading.cpp
  stored_settings.cpp usage_verb.cpp verbs.cpp)
target_link_libraries(headroomctl PRIVATE headroom_allocator headroom_options Qt6::Gui)
target_precompile_headers(headroomctl REUSE_FROM pch_qt)

add_executable(headroom headroom.cpp)
target_link_libraries(headroom PRIVATE headroom_allocator headroom_options headroom_ui)
target_compile_definitions(headroom PRIVATE HEADROOM_VERSION="${PROJECT_VERSION}")
target_precompile_headers(headroom REUSE_FROM pch_widgets)
