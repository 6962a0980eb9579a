#include "kube/list_reader.h"

#include "kube/protobuf/to_json.h"

#include <utility>

namespace headroom {

ListReader::ListReader(Kind kind, const JsonSplitter::Reader& onEnvelope, const JsonSplitter::Reader& onItem)
    : m_json(onEnvelope, onItem) {
    // Encoding JSON is most of the time that a server takes to list pods.
    if (kind == Kind::Pod) {
        m_protobuf.emplace(onEnvelope, onItem);
    }
}

std::string ListReader::accepted() const {
    return m_protobuf ? "application/vnd.kubernetes.protobuf, application/json" : "application/json";
}

bool ListReader::feed(std::string_view chunk) {
    if (!chunk.empty() && !std::exchange(m_hasBytes, true) && chunk[0] != protobuf::magic[0]) {
        m_protobuf.reset();
    }
    return m_protobuf ? m_protobuf->feed(chunk) : m_json.feed(chunk);
}

} // namespace headroom
