#pragma once

#include "kube/protobuf/pod_list.h"
#include "kube/protobuf/to_json.h"

#include <protozero/pbf_writer.hpp>

namespace headroom::test {

inline std::string field(std::uint32_t number, const std::string& bytes) {
    std::string message;
    protozero::pbf_writer(message).add_bytes(number, bytes);
    return message;
}

inline std::string enveloped(const std::string& kind, const std::string& content) {
    return std::string(protobuf::magic) + field(1, field(1, "v1") + field(2, kind)) + field(2, content);
}

} // namespace headroom::test
