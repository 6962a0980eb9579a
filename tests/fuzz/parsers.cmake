# Only the sources that the targets reach: all of models/ takes several times as long to instrument.
set(patterns
  core/*.cpp formats/*.cpp kube/decode/*.cpp kube/protobuf/*.cpp profiles/yaml/*.cpp
  dask/replies.cpp dask/rpc.cpp diagnosis/messages.cpp groups/autoscaler_status.cpp metering/exposition.cpp
  kube/dump.cpp kube/field.cpp kube/kinds.cpp kube/manifest.cpp kube/manifest_keys.cpp kube/object_file.cpp
  kube/scheduler_readings.cpp kube/store.cpp kube/stored_usage.cpp net/port_stream.cpp)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/models/)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})

add_library(fuzzed_parsers STATIC ${sources})
# Its files are from several libraries, whose private names may clash.
set_target_properties(fuzzed_parsers PROPERTIES UNITY_BUILD OFF)
target_include_directories(fuzzed_parsers PUBLIC ${PROJECT_SOURCE_DIR}/models)
target_include_directories(fuzzed_parsers SYSTEM PRIVATE ${MSGPACK_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR})
target_compile_definitions(fuzzed_parsers PRIVATE MSGPACK_NO_BOOST)
target_link_libraries(fuzzed_parsers
  PUBLIC fmt::fmt tl::expected Qt6::Core nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::libyaml simdjson::simdjson ${WSLAY_LIBRARY})
headroom_embed(fuzzed_parsers ${PROJECT_SOURCE_DIR}/models/kube/manifest_fields.yaml)
target_precompile_headers(fuzzed_parsers REUSE_FROM pch_qt)
