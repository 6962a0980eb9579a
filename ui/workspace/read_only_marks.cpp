// The part of the Workspace that keeps the read-only marks.

#include "kubeconfig/login.h"
#include "ui/widgets/safe_text.h"
#include "ui/workspace/workspace.h"

namespace headroom {

MarkedContext Workspace::markedContext() const {
    const Target* open = target();
    return open && open->context ? MarkedContext::of(*open->context, view() ? &analysis()->snapshot() : nullptr)
                                 : MarkedContext();
}

void Workspace::rereadMarks() {
    const std::string notice = m_settings.notice();
    m_settings.rereadMarks();
    if (!m_settings.notice().empty() && m_settings.notice() != notice) {
        Q_EMIT noticed(Severity::Warning, m_settings.notice());
    }
    const MarkedContext open = markedContext();
    UserSettings bound = settings();
    bindMarks(bound, open);
    if (bound != settings()) {
        changeSettings([&](UserSettings& stored) { bindMarks(stored, open); });
    }
    m_settingsStamp = stampOf({{m_options.settingsPath}});
    const Writability now = open.id.empty() ? Writability::Writable : writabilityOf(m_settings, open);
    if (std::exchange(m_writability, now) != now) {
        Q_EMIT marksChanged();
    }
}

std::optional<Error> Workspace::markDoubt() const {
    const auto writable =
        m_writability == Writability::InDoubt ? checkWritable(m_settings, markedContext()) : Result<void>();
    return writable ? std::nullopt : std::optional(writable.error());
}

bool Workspace::isMarked(const Target& target) const {
    return target.context &&
           writabilityOf(m_settings,
                         target.id == markedContext().id ? markedContext() : MarkedContext::of(*target.context)) ==
               Writability::ReadOnly;
}

void Workspace::setReadOnly(bool isReadOnly) {
    changeSettings(
        [&, open = markedContext()](UserSettings& stored) { headroom::setReadOnly(stored, open, isReadOnly); });
    rereadMarks();
    if (const auto writable = checkWritable(m_settings, markedContext()); !isReadOnly && !writable) {
        Q_EMIT noticed(Severity::Warning, errorText(writable.error()));
    }
    // The button shows what was stored, which may not be what was clicked.
    Q_EMIT marksChanged();
}

void Workspace::confirmMarks(const std::map<std::string, bool>& marks) {
    changeSettings([&](UserSettings& stored) {
        // Where two contexts reach one server, the mark wins.
        for (const bool isReadOnly : {false, true}) {
            for (const Target& target : m_targets) {
                if (target.context && marks.contains(target.id) && marks.at(target.id) == isReadOnly) {
                    headroom::setReadOnly(stored, MarkedContext::of(*target.context), isReadOnly);
                }
            }
        }
        headroom::confirmMarks(stored);
    });
    rereadMarks();
}

} // namespace headroom
