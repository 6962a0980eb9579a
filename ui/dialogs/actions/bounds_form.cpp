#include "ui/dialogs/actions/bounds_form.h"

#include "actions/bounds/cloud_plan.h"
#include "actions/bounds/group_bounds.h"
#include "platforms/platform.h"
#include "present/worker_output.h"
#include "ui/widgets/safe_text.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QSpinBox>

namespace headroom {
namespace {

constexpr int largestBound = 100'000;

std::string textIn(const QLineEdit& field) {
    return field.text().trimmed().toStdString();
}

} // namespace

BoundsForm::BoundsForm(const GroupInfo& group, const ClusterModel& model, const std::optional<Context>& context)
    : RequestForm((group.pool ? "Limits of " : "Bounds of ") + group.title(),
                  boundsHomeOf(group, model) == BoundsHome::Cloud ? "Run the command" : "Apply"),
      m_target{.name = group.name} {
    if (group.pool) {
        addLimits(*group.pool);
        return;
    }
    const bool isCloud = boundsHomeOf(group, model) == BoundsHome::Cloud;
    const bool isPerZone = isCloud && hasBoundsPerZone(group);
    const auto min = isPerZone ? group.units[0].min : group.min;
    const auto max = isPerZone ? group.units[0].max : group.max;
    addCounts(isCloud && !group.isMinCertain ? std::nullopt : min,
              isCloud && !group.hasFreshStatus ? std::nullopt : max);
    if (isCloud) {
        addCloudFields(group, context);
    }
}

BoundsForm::BoundsForm(const DaskSummary& cluster)
    : RequestForm("Bounds of Dask cluster " + titleOf(*cluster.layout), "Apply"),
      m_target{BoundsRequest::Target::DaskCluster, cluster.layout->object().ns, cluster.layout->object().name} {
    addCounts(cluster.min, cluster.max);
    if (cluster.layout->gateway) {
        addGatewayFields();
    }
    addSpillSwitch();
}

BoundsForm::BoundsForm(const PodAutoscaler& autoscaler)
    : RequestForm("Bounds of HorizontalPodAutoscaler " + autoscaler.name, "Apply"),
      m_target{BoundsRequest::Target::PodAutoscaler, autoscaler.ns, autoscaler.name} {
    addCounts(autoscaler.min, autoscaler.max);
}

void BoundsForm::addCounts(std::optional<int> min, std::optional<int> max) {
    m_shownMin = min;
    m_min = addCount("Minimum", min, 0, largestBound);
    m_max = addCount("Maximum", max, 0, largestBound);
    setFocusProxy(m_max);
}

void BoundsForm::addLimits(const NodePool& pool) {
    Strings names{"cpu", "memory", std::string(resource::nvidiaGpu)};
    std::ranges::for_each(pool.limits, [&](const auto& each) { appendUnique(names, each.first); });
    for (const std::string& name : names) {
        limitField(name)->setText(qs(pool.limits.has(name) ? resource::exact(name, pool.limits[name]) : ""));
    }
    setFocusProxy(m_limits.at("cpu"));
}

QLineEdit* BoundsForm::limitField(const std::string& name) {
    QLineEdit*& field = m_limits[name];
    field = field ? field : addText(name, "", "No limit");
    return field;
}

void BoundsForm::fill(const BoundsRequest& wanted) {
    for (const auto& [field, count] : {std::pair(m_min, wanted.min), {m_max, wanted.max}}) {
        if (field && count) {
            field->setValue(*count);
        }
    }
    for (const auto& [name, amount] : m_limits.empty() ? decltype(wanted.limits)() : wanted.limits) {
        limitField(name)->setText(qs(amount ? resource::exact(name, *amount) : ""));
    }
    for (const auto& [key, field] : m_cloud) {
        if (const std::string* name = findLabel(wanted.cloud, key)) {
            field->setText(qs(*name));
        }
    }
    // The switch says what the counts mean, so it goes with them.
    if (m_perZone && (wanted.min || wanted.max)) {
        m_perZone->setChecked(wanted.isPerZone);
    }
}

void BoundsForm::addCloudFields(const GroupInfo& group, const std::optional<Context>& context) {
    const Labels known = guessCloudNames(group, context);
    for (const std::string& key : cloudNamesFor(group)) {
        m_cloud[key] =
            addText(capitalised(join(split(key, "-"), " ")), labelValue(known, key), "As the cloud names it");
    }
    if (platformOf(group.provider).hasZonalBounds) {
        m_perZone = addSwitch("Bound each zone, instead of the whole pool");
        m_perZone->setChecked(hasBoundsPerZone(group));
        connect(m_perZone, &QCheckBox::toggled, this, [this] { m_isRescoped = !m_isRescoped; });
    }
}

Result<ActionRequest> BoundsForm::request() const {
    const auto countIn = [](const QSpinBox* field) {
        return field && field->value() >= 0 ? std::optional(field->value()) : std::nullopt;
    };
    BoundsRequest request = m_target;
    // A minimum that was left alone is not asked for, and is checked again before a cloud command repeats it.
    request.min = m_cloud.empty() || countIn(m_min) != m_shownMin || m_isRescoped ? countIn(m_min) : std::nullopt;
    request.max = countIn(m_max);
    request.isPerZone = m_perZone && m_perZone->isChecked();
    for (const auto& [key, field] : m_cloud) {
        if (!textIn(*field).empty()) {
            request.cloud[key] = textIn(*field);
        }
    }
    Result<void> read = gatewayAccess().map([&](const GatewayAccess& access) { request.gateway = access; });
    for (const auto& [name, field] : m_limits) {
        read = read.and_then([&, &key = name, text = textIn(*field)] {
            return addLimit(request, key + "=" + (text.empty() ? "none" : text));
        });
    }
    return read.map([&] { return request; });
}

} // namespace headroom
