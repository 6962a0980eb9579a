# A precompiled header that several targets share.
function(headroom_precompile name)
  cmake_parse_arguments(ARG "" "" "HEADERS;LINKS" ${ARGN})
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(${name} PRIVATE fmt::fmt tl::expected ${ARG_LINKS})
  target_precompile_headers(${name} PRIVATE <algorithm> <chrono> <functional> <map> <memory> <optional> <ranges>
    <set> <string> <unordered_map> <variant> <vector> <fmt/format.h> <tl/expected.hpp> ${ARG_HEADERS})
endfunction()

headroom_precompile(pch_std)
headroom_precompile(pch_qt HEADERS <QDir> <QFile> <QObject> <QProcess> <QTimer> <QUrl> <nlohmann/json.hpp>
  LINKS Qt6::Core nlohmann_json::nlohmann_json)
headroom_precompile(pch_widgets HEADERS <QtWidgets> <nlohmann/json.hpp>
  LINKS Qt6::Widgets nlohmann_json::nlohmann_json)

# One folder of models/ or ui/ as a static library. It may use only folders declared before it, and include only those.
# A folder is named as it is included: `core`, `ui/widgets`.
function(headroom_model folder)
  cmake_parse_arguments(ARG "" "PCH" "USES;PUBLIC;PRIVATE" ${ARGN})
  set(root ${CMAKE_CURRENT_SOURCE_DIR})
  if(folder MATCHES "^ui/")
    set(root ${PROJECT_SOURCE_DIR})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/${folder}/*.cpp ${root}/${folder}/*.h)
  string(REPLACE / _ target headroom_${folder})
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${root})
  target_link_libraries(${target} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  target_precompile_headers(${target} REUSE_FROM ${ARG_PCH})

  set(visible ${folder})
  foreach(used IN LISTS ARG_USES)
    string(REPLACE / _ used headroom_${used})
    get_target_property(inherited ${used} HEADROOM_VISIBLE)
    list(APPEND visible ${inherited})
    target_link_libraries(${target} PUBLIC ${used})
  endforeach()
  set_target_properties(${target} PROPERTIES HEADROOM_VISIBLE "${visible}")

  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \"[a-z]+/")
    foreach(include IN LISTS includes)
      string(REGEX REPLACE "^#include \"(ui/[a-z]+|[a-z]+)/.*" "\\1" included "${include}")
      if(NOT included IN_LIST visible)
        message(FATAL_ERROR "${source} includes ${included}/, which ${folder}/ does not link to.")
      endif()
    endforeach()
  endforeach()
endfunction()

# Lets a target write `#include "NAME.inc"` for a text file's content as a string literal.
function(headroom_embed target file)
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET file FILENAME name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} content)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}.inc CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
