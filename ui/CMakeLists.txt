file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(headroom_ui STATIC ${sources})
set_target_properties(headroom_ui PROPERTIES AUTOMOC ON)
target_include_directories(headroom_ui PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(headroom_ui PUBLIC headroom_present headroom_session Qt6::Widgets Qt6::Charts PRIVATE Qt6::Svg Qt6::DBus)
target_precompile_headers(headroom_ui REUSE_FROM pch_widgets)

file(GLOB assets CONFIGURE_DEPENDS ../resources/icons/*.svg ../resources/example/cluster.json ../resources/example/values.yaml)
qt_add_resources(headroom_ui assets PREFIX / BASE ../resources FILES ${assets})
