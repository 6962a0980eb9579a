#pragma once

#include "advice/sizing.h"
#include "session/latest.h"
#include "ui/workspace/workspace.h"

#include <QDeadlineTimer>

namespace headroom {

/// What the servers of each open profile used in the last month. It reads and works that out in the background.
class ProfileSizes : public QObject {
    Q_OBJECT
public:
    ProfileSizes(Workspace& workspace, QObject* parent);

    /// Call it with each check, or with null where the open cluster has no say.
    void follow(const std::shared_ptr<const Preflight>& preflight);
    /// For a moment after an edit it is still of the text before. Null where there is none.
    const Sizing* of(const ResolvedCheck& check) const;
    bool isOf(const std::shared_ptr<const HubConfig>& config) const { return m_found.config == config; }

Q_SIGNALS:
    void changed();

private:
    struct Found {
        std::shared_ptr<const HubConfig> config;
        std::shared_ptr<const PastUse> use;
        std::map<std::pair<std::string, std::string>, Sizing> sizings; ///< By the profile's name and its choices.
    };

    Workspace& m_workspace;
    std::weak_ptr<const Preflight> m_followed;
    Found m_found;
    QDeadlineTimer m_useAge;
    Latest<Found> m_work;
};

} // namespace headroom
