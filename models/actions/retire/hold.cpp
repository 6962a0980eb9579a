#include "actions/retire/hold.h"

#include "actions/writes.h"

namespace headroom {
namespace {

constexpr Seconds holdTime{120};
constexpr Seconds renewalMargin{90};
// The autoscaler ticks every 5 s.
constexpr Seconds oneTick{6};
constexpr int mostTries = 3;
constexpr auto holdItem = "Autoscaler";

double cooldownOf(const Json& autoscaler) {
    return parseDecimal(textOf(at(autoscaler, "metadata", "annotations", cooldownAnnotation))).value_or(0);
}

double secondsOf(Time time) {
    return static_cast<double>(time.time_since_epoch().count());
}

void setCooldown(Json& autoscaler, Time until) {
    annotate(autoscaler, cooldownAnnotation, std::to_string(until.time_since_epoch().count()));
}

} // namespace

Hold::Hold(Run& run, const DaskAutoscaler* autoscaler)
    : m_run(run),
      m_autoscaler(autoscaler ? std::optional(ObjectRef::to(Kind::DaskAutoscaler, *autoscaler)) : std::nullopt) {}

Result<void> Hold::extend(Seconds work) {
    // The operator judges the time, and its clock is nearer the API server's than this computer's.
    const Time until = m_run.cluster.now() + holdTime + work;
    m_until = until;
    return patchObject(m_run.cluster, *m_autoscaler, Mode::Real, [&](Json& autoscaler) {
        if (cooldownOf(autoscaler) < secondsOf(until)) {
            setCooldown(autoscaler, until);
        }
        return Result<void>();
    });
}

Result<void> Hold::take() {
    for (int tries = 0; m_autoscaler && tries < mostTries; ++tries) {
        m_run.report(holdItem, Severity::Progress, "Holding it, and waiting out its current tick");
        const auto after = extend({}).and_then([this] { return m_run.pause(oneTick); }).and_then([this] {
            return m_run.cluster.get(*m_autoscaler);
        });
        if (!after || cooldownOf(*after) >= secondsOf(*m_until)) {
            return after.map([this](const Json&) { m_run.report(holdItem, Severity::Progress, "Held"); });
        }
    }
    return m_autoscaler ? refuse("Something keeps lifting the hold on " + m_autoscaler->describe() + ".", "Try again.")
                        : Result<void>();
}

Result<void> Hold::keep(Seconds work) {
    return m_until && *m_until - m_run.cluster.now() < renewalMargin + work ? extend(work) : Result<void>();
}

Result<void> Hold::release() {
    if (!m_until) {
        return {};
    }
    const Time now = m_run.cluster.now();
    const auto released = patchObject(m_run.cluster, *m_autoscaler, Mode::Real, [&](Json& autoscaler) {
        // A longer hold is somebody else's.
        if (cooldownOf(autoscaler) <= secondsOf(*m_until)) {
            setCooldown(autoscaler, now);
        }
        return Result<void>();
    });
    m_run.report(holdItem, released ? Severity::Good : Severity::Warning,
                 released ? "Released" : "Held for up to " + formatDuration(*m_until - now) + " more");
    return released;
}

} // namespace headroom
