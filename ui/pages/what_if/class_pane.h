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

    /// `files` are those of the Profiles page, and `drafted` is the pod of the page's other form.
    void update(const std::shared_ptr<const HubConfig>& files, const std::optional<Pod>& drafted);
    void forget();
    Document answer() const;

Q_SIGNALS:
    void answered();
    void commandChosen(const headroom::Command& command);

private:
    void rehearse();
    void addHub(std::vector<Offering>& all, const std::string& ns, const std::shared_ptr<const HubSettings>& hub,
                const std::string& suffix) const;
    void warmUp(std::size_t profile);

    Workspace& m_workspace;
    ClassForm* m_form;
    Table* m_table;
    std::shared_ptr<const HubConfig> m_files;
    std::shared_ptr<const HubSettings> m_filesHub;
    std::weak_ptr<const Analysis> m_rehearsedOn;
    std::weak_ptr<const RecentStarts> m_rehearsedWith;
    Latest<ClassReport> m_rehearsals;
    std::optional<ClassReport> m_report;
};

} // namespace headroom
