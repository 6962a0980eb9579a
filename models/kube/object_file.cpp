#include "kube/object_file.h"

#include "formats/json_splitter.h"
#include "formats/text_file.h"
#include "formats/yaml.h"
#include "kube/kinds.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::int64_t yamlLimit = gibibyte;

bool startsLikeJson(std::string_view text) {
    text = trimmed(text);
    const std::string_view inside = text.empty() ? text : trimmed(text.substr(1));
    return (text.starts_with('{') && (inside.empty() || inside[0] == '"' || inside[0] == '}')) ||
           (text.starts_with('[') && (inside.empty() || inside[0] == '{' || inside[0] == ']'));
}

/// Kinds that no answer depends on are passed over, and `kind: pod` must not pass for one of them.
void rejectMisspeltKind(const FileObject& object) {
    if (findKind(object.apiVersion, object.kind)) {
        return;
    }
    const std::string written = lowered(trimmed(object.kind));
    for (const KindInfo& kind : allKinds()) {
        if (written == lowered(kind.name) && findKind(object.apiVersion, kind.name)) {
            throw BadField("kind", object.kind, fmt::format("how Kubernetes spells {}", kind.name));
        }
    }
}

class ObjectStream {
public:
    /// `size` is that of the whole file where it is known, so that too much YAML is refused before it is read.
    ObjectStream(std::string name, const ObjectReader& reader, std::int64_t size = 0)
        : m_name(std::move(name)), m_reader(reader), m_size(size) {}

    Result<void> feed(std::string_view chunk) {
        if (!m_isJson) {
            m_isJson = startsLikeJson(chunk);
        }
        if (*m_isJson) {
            return m_splitter.feed(chunk) ? Result<void>() : splitterError();
        }
        m_yaml += chunk;
        if (std::max<std::int64_t>(m_size, std::ssize(m_yaml)) > yamlLimit) {
            return badFile(m_name, 0, "it is larger than the limit of 1 GiB for YAML",
                           "Dump it with -o json, which has no limit.");
        }
        return {};
    }

    Result<void> finish() {
        if (m_isJson == true) {
            return m_splitter.finish() ? Result<void>() : splitterError();
        }
        return readYaml(
            m_yaml, m_name, [this](Json&& value, std::size_t line) { return takeDocument(printJson(value), line); },
            [this](Json&& value, std::size_t line) { return takeItem(printJson(value), line, {}); });
    }

private:
    Result<void> splitterError() const {
        if (!m_result) {
            return m_result;
        }
        const std::size_t line = m_linesAbove + m_splitter.line();
        return m_splitter.isTooDeep()
                   ? badFile(m_name, line, m_splitter.fault(), "Check that this is the file you meant.")
                   : badFile(m_name, line, "not valid JSON: " + m_splitter.fault(),
                             "Write the file again; it may have been cut short.");
    }

    Result<FileObject> parse(std::string_view json, std::size_t line) {
        const auto field = m_parser.parse(json);
        if (!field) {
            // Only the slower parser can say where the fault is.
            const auto located = parseJson(json, m_name, line);
            return located ? badFile(m_name, line, "a number is out of range", "Put it in quotes.")
                           : tl::make_unexpected(located.error());
        }
        if (!field->isMap()) {
            return FileObject{"", field->isList() ? "List" : "", {}, line};
        }
        return FileObject{std::string((*field)["apiVersion"].view()), std::string((*field)["kind"].view()), *field,
                          line};
    }

    /// The items of a typed list, as the API server sends it, name no kind: they wait for their list's.
    Result<void> takeItem(std::string_view json, std::size_t line, const std::optional<FileObject>& list) {
        return parse(json, line).and_then([&](FileObject object) -> Result<void> {
            if (object.kind.empty() && !list) {
                m_untyped.emplace_back(json, line);
                return {};
            }
            if (object.kind.empty() && list->isList()) {
                object.apiVersion = list->apiVersion;
                object.kind = list->kind.substr(0, list->kind.rfind("List"));
            }
            if (object.isList()) {
                return takeNestedList(json, line);
            }
            return deliver(object, json);
        });
    }

    Result<void> takeNestedList(std::string_view json, std::size_t line) {
        ObjectStream nested(m_name, m_reader);
        nested.m_linesAbove = line - 1;
        return nested.feed(json).and_then([&] { return nested.finish(); });
    }

    Result<void> takeDocument(std::string_view json, std::size_t line) {
        auto document = parse(json, line);
        if (document && document->kind.empty() && document->field["items"].isList()) {
            document->kind = "List";
        }
        auto result = document.and_then([&](const FileObject& object) { return deliver(object, json); });
        for (const auto& [item, itemLine] : std::exchange(m_untyped, {})) {
            result = result ? takeItem(item, itemLine, *document) : result;
        }
        return result;
    }

    Result<void> deliver(const FileObject& object, std::string_view json) {
        try {
            rejectMisspeltKind(object);
            return m_reader(object);
        } catch (const BadField& fault) {
            const std::size_t line = m_isJson == true ? object.line - 1 + findLine(json, 1, {fault.key, fault.value})
                                                      : findLine(m_yaml, object.line, {fault.key, fault.value});
            const Field metadata = object.field["metadata"];
            const std::string_view name = metadata.isMap() ? metadata["name"].view() : "";
            return badFile(
                m_name, line,
                fmt::format("in {}{}{}, {}", object.kind, name.empty() ? "" : " ", excerpt(name), fault.what()),
                "Correct that value.");
        }
    }

    std::string m_name;
    const ObjectReader& m_reader;
    std::int64_t m_size;
    std::size_t m_linesAbove = 0; ///< Of a list inside a list.
    FieldParser m_parser;
    std::optional<bool> m_isJson;
    std::string m_yaml;
    std::vector<std::pair<std::string, std::size_t>> m_untyped;
    Result<void> m_result;
    JsonSplitter m_splitter{[this](std::string_view json, std::size_t line) {
                                return (m_result = takeDocument(json, m_linesAbove + line)).has_value();
                            },
                            [this](std::string_view json, std::size_t line) {
                                return (m_result = takeItem(json, m_linesAbove + line, {})).has_value();
                            }};
};

} // namespace

Result<void> readObjectFile(const std::string& path, const ObjectReader& reader) {
    try {
        ObjectStream stream(path, reader, QFileInfo(QString::fromStdString(path)).size());
        return readTextChunks(path, [&](std::string_view chunk) { return stream.feed(chunk); }).and_then([&] {
            return stream.finish();
        });
    } catch (const std::bad_alloc&) {
        return badFile(path, 0, "it does not fit in the memory that Headroom may use",
                       "Check that this is the file you meant. JSON needs less memory than YAML.");
    }
}

Result<void> readObjectText(std::string_view text, const std::string& name, const ObjectReader& reader) {
    ObjectStream stream(name, reader);
    return stream.feed(text).and_then([&] { return stream.finish(); });
}

} // namespace headroom
