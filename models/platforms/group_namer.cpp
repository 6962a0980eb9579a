#include "platforms/group_namer.h"

#include "platforms/rows.h"

#include <QRegularExpression>

namespace headroom {
namespace {

UnitNamer namerByPattern(const Platform& platform) {
    return [id = platform.id,
            pattern = QRegularExpression(QString::fromStdString(platform.unitPattern))](const ScalingUnit& unit) {
        const QString name = pattern.match(QString::fromStdString(unit.name)).captured(1);
        return name.isEmpty() ? std::nullopt : std::optional(GroupId{id, name.toStdString()});
    };
}

} // namespace

GroupNamer::GroupNamer(const ClusterSnapshot& snapshot, const std::vector<ScalingUnit>& units,
                       const GroupTemplates& known, std::string customLabel)
    : m_clues{snapshot, units, known}, m_customLabel(std::move(customLabel)) {
    for (const Platform& platform : platforms()) {
        if (!platform.unitPattern.empty()) {
            m_unitNamers.push_back(namerByPattern(platform));
        } else if (UnitNamer namer = platform.unitNamer ? platform.unitNamer(m_clues) : UnitNamer()) {
            m_unitNamers.push_back(std::move(namer));
        }
    }
}

GroupId GroupNamer::of(const Node& node) const {
    for (const Platform& platform : platforms()) {
        for (const std::string& key : platform.poolLabels) {
            if (const std::string* name = findLabel(node.labels, key); name && !name->empty()) {
                return {platform.id, *name};
            }
        }
        if (std::string name = platform.groupOfNode ? platform.groupOfNode(node, m_clues) : ""; !name.empty()) {
            return {platform.id, std::move(name)};
        }
    }
    const std::string custom = labelValue(node.labels, m_customLabel);
    return custom.empty() ? GroupId{Provider::None, "ungrouped"} : GroupId{Provider::Custom, custom};
}

GroupId GroupNamer::of(const ScalingUnit& unit) const {
    for (const GroupTemplate& known : m_clues.known) {
        if (includes(known.unitNames, unit.name)) {
            return {known.provider, known.name};
        }
    }
    for (const UnitNamer& namer : m_unitNamers) {
        if (auto id = namer(unit)) {
            return std::move(*id);
        }
    }
    return matchByNodes(unit);
}

GroupId GroupNamer::matchByNodes(const ScalingUnit& unit) const {
    std::optional<GroupId> named;
    for (const auto& node : m_clues.snapshot.nodes) {
        GroupId id = of(*node);
        const auto owns = platformOf(id.provider).ownsUnit;
        if (owns && (!named || id.name.size() > named->name.size()) && owns(*node, id.name, unit)) {
            named = std::move(id);
        }
    }
    return named.value_or(GroupId{Provider::Autoscaler, unitTail(unit)});
}

} // namespace headroom
