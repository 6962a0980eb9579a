#pragma once

#include "actions/executor.h"
#include "settings/settings_file.h"
#include "ui/workspace/link.h"

namespace headroom {

struct WorkspaceOptions {
    std::string kubeconfig;
    std::string context;
    std::string ns;
    Strings dumps;
    GroupTemplates groups;
    std::string groupLabel;
    bool readOnly = false;

    std::string settingsPath;
    std::string dataFolder;
    bool hasTerminal = false;
};

/// What the window is looking at: the targets on offer, the one that is open, and those that are watched.
class Workspace : public QObject {
    Q_OBJECT
public:
    explicit Workspace(WorkspaceOptions options);

    /// Reads the kubeconfig and opens the first target. The environment may take a moment to gather, so it comes here.
    void start(Environment environment);
    /// A watched target is there at once. For the one that is open already, it connects afresh.
    void open(const std::string& id);
    /// The same, but it leaves the one that is open already as it is.
    void switchTo(const std::string& id);
    /// With no id, the open target.
    void retry(const std::string& id = "");
    /// Whether each of these contexts keeps recording and notifying while another is open.
    void setWatched(const std::map<std::string, bool>& choices);
    bool isWatched(const std::string& id) const;
    void addKubeconfig(const std::string& path);
    void removeKubeconfig(const std::string& path);
    void addDump(const Strings& paths);
    void importGroups(const std::string& path);

    const std::vector<Target>& targets() const { return m_targets; }
    /// The watched and the open ones, in the order of the targets.
    std::vector<Link*> links() const;
    const Target* target() const { return m_open ? &m_open->target() : nullptr; }
    /// Whether a target that was open earlier is so now, and reaches the same server, if only after a reconnect.
    bool reaches(const Target& earlier) const;
    std::shared_ptr<const Analysis> analysis() const { return view() ? view()->analysis : nullptr; }
    std::shared_ptr<const ClusterView> view() const { return m_open ? m_open->view() : nullptr; }
    const ConnectionStatus& status() const { return m_open ? m_open->status() : m_closedStatus; }
    Session* session() const { return m_open ? m_open->session() : nullptr; }
    Trends trends() const { return m_open ? m_open->trends() : Trends(); }
    /// It lives until another target is opened. An answer that it owns never meets the wrong cluster.
    QObject* visit() const { return m_visit.get(); }
    /// Those of --groups and File > Import groups.
    GroupTemplates declaredGroups() const { return analysis() ? analysis()->model.hints().declared : m_options.groups; }
    /// How to connect to the open context. Absent for a dump.
    std::optional<LiveOptions> liveOptions() const;
    const std::string& dataFolder() const { return m_options.dataFolder; }

    /// Empty for all namespaces.
    const std::string& ns() const { return m_own.ns; }
    const ContextSettings& contextSettings() const { return m_own; }
    ContextSettings storedFor(const std::string& id) const;
    bool isReadOnly() const { return m_writability == Writability::ReadOnly || isReadOnlyForced(); }
    /// Why actions are refused until the user confirms the marks. Absent where they are not.
    std::optional<Error> markDoubt() const;
    bool isMarked(const Target& target) const;
    void setReadOnly(bool isReadOnly);
    /// Sets the mark of each target that is listed, by its id, and takes all the marks to be right.
    void confirmMarks(const std::map<std::string, bool>& marks);
    bool isReadOnlyForced() const { return m_options.readOnly || !target() || target()->isDump(); }
    /// What an action would be carried out in now.
    ActionContext context() const;
    void changeContextSettings(const std::function<void(ContextSettings&)>& edit);
    const UserSettings& settings() const { return m_settings.values(); }
    void changeSettings(const std::function<void(UserSettings&)>& edit);

Q_SIGNALS:
    void targetsChanged();
    /// It comes before each opened(), on which the pages draw. Their parts drop what they hold of the last target here.
    void closed();
    /// Another target is open, and nothing of the last one holds any more.
    void opened();
    void analysisChanged();
    /// Only what the Dask schedulers say has changed.
    void viewChanged();
    void statusChanged();
    /// Whether the open target may be changed has itself changed.
    void marksChanged();
    /// Something has changed of any link, or which links there are.
    void linksChanged();
    void trendsChanged();
    void notified(const std::string& context, const headroom::Notification& notification);
    void noticed(headroom::Severity severity, const std::string& text);

private:
    std::vector<KubeconfigFiles> kubeconfigs() const;
    void loadTargets();
    void rereadIfChanged();
    void rereadMarks();
    MarkedContext markedContext() const;
    void openFirst();
    void close();
    std::shared_ptr<Link> connectTo(const Target& target, bool isOpen);
    void followWatched();
    void takeView(Link& link, bool isNewAnalysis);
    ViewOptions viewOptions(const Target& target) const;
    SessionOptions sessionOptions(const Target& target, bool isOpen) const;

    WorkspaceOptions m_options;
    SettingsFile m_settings;
    Environment m_environment;
    std::vector<Target> m_targets;
    std::vector<Target> m_dumps;
    Strings m_reportedFaults;
    std::string m_stamp;
    std::string m_settingsStamp;
    QTimer m_poll;

    ContextSettings m_own;
    std::optional<std::string> m_flaggedId; ///< The target that the command line's flags were meant for.
    Writability m_writability = Writability::Writable;
    bool m_knowsCluster = false;
    ConnectionStatus m_closedStatus; ///< Why nothing is open.
    std::map<std::string, std::shared_ptr<Link>> m_watched;
    std::shared_ptr<Link> m_open;
    std::unique_ptr<QObject> m_visit;
};

} // namespace headroom
