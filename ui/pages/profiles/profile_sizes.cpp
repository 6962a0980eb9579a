#include "ui/pages/profiles/profile_sizes.h"

namespace headroom {

ProfileSizes::ProfileSizes(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(workspace) {
    connect(&workspace, &Workspace::closed, this, [this] { follow(nullptr); });
}

void ProfileSizes::follow(const std::shared_ptr<const Preflight>& preflight) {
    constexpr std::chrono::minutes useLifetime{5};
    if (!preflight || !m_workspace.view() || !m_workspace.session()->hasHistory()) {
        m_work.cancel();
        m_followed.reset();
        m_found = {};
        return;
    }
    if (std::exchange(m_followed, preflight).lock() == preflight) {
        return;
    }
    m_work.refresh(
        [preflight, known = m_useAge.hasExpired() ? nullptr : m_found.use, database = m_workspace.session()->database(),
         period = Period::last(retention, m_workspace.view()->now)] {
            Found found{preflight->config, known ? known
                                                 : freedInBackground(std::make_shared<const PastUse>(
                                                       UseStore(database).read(period).value_or(PastUse())))};
            for (const ProfileCheck& profile : preflight->profiles) {
                for (const ResolvedCheck& check : profile.allResolved) {
                    if (auto sizing = sizeFromUse(*preflight, check, *found.use)) {
                        found.sizings[{profile.profile->name, check.resolved.title()}] = std::move(*sizing);
                    }
                }
            }
            return found;
        },
        [this, useLifetime](Found found) {
            if (found.use != m_found.use) {
                m_useAge.setRemainingTime(useLifetime);
            }
            m_found = std::move(found);
            Q_EMIT changed();
        });
}

const Sizing* ProfileSizes::of(const ResolvedCheck& check) const {
    const auto found = m_found.sizings.find({check.resolved.profile().name, check.resolved.title()});
    return found == m_found.sizings.end() || check.resolved.mainRole() != Role::Notebook ? nullptr : &found->second;
}

} // namespace headroom
