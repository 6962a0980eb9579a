#pragma once

#include "formats/json_splitter.h"
#include "kube/kinds.h"
#include "kube/protobuf/pod_list.h"

namespace headroom {

/// Cuts one page of a list into pieces of JSON, in whichever encoding the server has answered.
class ListReader {
public:
    ListReader(Kind kind, const JsonSplitter::Reader& onEnvelope, const JsonSplitter::Reader& onItem);

    /// The encodings to ask for.
    std::string accepted() const;
    /// False once the stream is at fault or a reader has stopped it.
    bool feed(std::string_view chunk);

private:
    JsonSplitter m_json;
    std::optional<protobuf::PodList> m_protobuf;
    bool m_hasBytes = false;
};

} // namespace headroom
