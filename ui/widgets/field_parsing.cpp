#include "ui/widgets/field_parsing.h"

#include <fmt/format.h>

namespace headroom {
namespace {

tl::unexpected<Error> notLike(const std::string& entry, std::string_view example) {
    return failure(Stage::Usage, fmt::format("\"{}\" cannot be read.", entry),
                   fmt::format("Write it like {}.", example));
}

template <class T>
Result<std::vector<T>> parseEach(const QString& text, std::string_view example) {
    std::vector<T> items;
    for (const std::string& entry : entriesIn(text)) {
        const auto item = T::parse(entry);
        if (!item) {
            return notLike(entry, example);
        }
        items.push_back(*item);
    }
    return items;
}

} // namespace

Strings entriesIn(const QString& text) {
    return split(QString(text).replace(u',', u' ').simplified().toStdString(), " ");
}

Result<Labels> parseLabels(const QString& text) {
    Labels labels;
    for (const std::string& entry : entriesIn(text)) {
        if (!contains(entry, "=") || entry.starts_with('=')) {
            return notLike(entry, "dedicated=gpu");
        }
        labels.insert_or_assign(std::string(before(entry, "=")), after(entry, "="));
    }
    return labels;
}

Result<Resources> parseResources(const QString& text) {
    Resources amounts;
    for (const std::string& entry : entriesIn(text)) {
        const auto amount = Quantity::parse(after(entry, "="));
        if (!amount || *amount < Quantity() || entry.starts_with('=')) {
            return notLike(entry, "cpu=500m or memory=8Gi");
        }
        amounts.set(before(entry, "="), *amount);
    }
    return amounts;
}

Result<Taints> parseTaints(const QString& text) {
    return parseEach<Taint>(text, "sku=gpu:NoSchedule");
}

Result<Tolerations> parseTolerations(const QString& text) {
    return parseEach<Toleration>(text, "sku=gpu:NoSchedule, or sku for any value");
}

} // namespace headroom
