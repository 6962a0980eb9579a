# AUTOMOC would have moc read all of Qt's headers for each class, and compile its output as one more file.
# Given no include path, moc reads only the class's own header, and its output joins the library's one file.
function(headroom_ui_layer folder)
  headroom_model(ui/${folder} PCH pch_widgets ${ARGN})
  get_target_property(headers headroom_ui_${folder} SOURCES)
  list(FILTER headers INCLUDE REGEX "\\.h$")
  foreach(header IN LISTS headers)
    cmake_path(GET header STEM name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/moc_${folder}_${name}.cpp)
    add_custom_command(OUTPUT ${output} COMMAND Qt6::moc --no-notes ${header} -o ${output} DEPENDS ${header} VERBATIM)
    target_sources(headroom_ui_${folder} PRIVATE ${output})
  endforeach()
endfunction()

headroom_ui_layer(widgets USES present PUBLIC Qt6::Widgets Qt6::Charts PRIVATE Qt6::Svg)
headroom_ui_layer(workspace USES ui/widgets session)
headroom_ui_layer(dialogs USES ui/workspace)
headroom_ui_layer(pages USES ui/dialogs)
headroom_ui_layer(shell USES ui/pages PRIVATE Qt6::Svg)

if(HEADROOM_DBUS)
  target_link_libraries(headroom_ui_widgets PUBLIC Qt6::DBus)
endif()

add_library(headroom_ui INTERFACE)
target_link_libraries(headroom_ui INTERFACE headroom_ui_shell)

# The pages share a library, which compiles faster than one for each, but none may include another.
file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pages/*.cpp pages/*.h)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^pages/[a-z_]+/" page ${source})
  file(STRINGS ${source} includes REGEX "^#include \"ui/pages/")
  list(FILTER includes EXCLUDE REGEX "\"ui/${page}")
  if(includes)
    message(FATAL_ERROR "ui/${source} includes another page: ${includes}")
  endif()
endforeach()

file(GLOB assets CONFIGURE_DEPENDS ../resources/icons/*.svg ../resources/example/*.json ../resources/example/values.yaml)
qt_add_resources(headroom_ui_widgets assets PREFIX / BASE ../resources FILES ${assets})
file(GLOB manual CONFIGURE_DEPENDS ../docs/*.md ../docs/images/*.png)
qt_add_resources(headroom_ui_dialogs manual PREFIX / BASE .. FILES ${manual})
