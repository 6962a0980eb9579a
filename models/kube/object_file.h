#pragma once

#include "core/result.h"
#include "kube/field.h"

#include <functional>

namespace headroom {

/// One object of a file, or a list with its items taken out.
struct FileObject {
    std::string apiVersion;
    std::string kind; ///< Empty where the document is not a Kubernetes object.
    Field field;
    std::size_t line = 0;

    bool isList() const { return kind.ends_with("List"); }
};

/// It may throw BadField, which becomes an error with the file's name and line.
using ObjectReader = std::function<Result<void>(const FileObject&)>;

/// Reads JSON or YAML: single objects, lists, or several documents. JSON is streamed, so it has no size limit.
Result<void> readObjectFile(const std::string& path, const ObjectReader& reader);
Result<void> readObjectText(std::string_view text, const std::string& name, const ObjectReader& reader);

} // namespace headroom
