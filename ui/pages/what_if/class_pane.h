#pragma once

#include "present/class/class_output.h"
#include "profiles/config.h"
#include "session/latest.h"
#include "ui/pages/what_if/class_form.h"
#include "ui/workspace/workspace.h"

namespace headroom {

class Table;

/// The form of a class above the other groups that could hold it. It rehearses in the background.
class ClassPane : public QWidget {
    Q_OBJECT
public:
    explicit ClassPane(Workspace& workspace);

    /// `files` are those of the Profiles page, and `drafted` gives the pod of the page's other form, on any thread.
    void update(const std::shared_ptr<const HubConfig>& files, std::function<std::optional<Pod>()> drafted);
    void forget();
    Document answer() const;

Q_SIGNALS:
    void answered();
    void commandChosen(const headroom::Command& command);

private:
    void rehearse();
    std::optional<ClassPlan> currentPlan() const;
    void warmUp(std::size_t profile);

    Workspace& m_workspace;
    ClassForm* m_form;
    Table* m_table;
    std::shared_ptr<const HubConfig> m_files;
    std::string m_ns;
    std::weak_ptr<const Analysis> m_rehearsedOn;
    std::weak_ptr<const RecentStarts> m_rehearsedWith;
    Latest<std::vector<Offering>> m_offers;
    bool m_isOffered = false; ///< Until then, the form lists what another cluster, namespace or file had.
    Latest<ClassReport> m_rehearsals;
    std::optional<ClassReport> m_report;
};

} // namespace headroom
