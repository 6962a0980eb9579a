#pragma once

#include "actions/executor.h"
#include "session/session.h"
#include "settings/settings_file.h"

namespace headroom {

/// Something that the window can open: a context of a kubeconfig, or a dump.
struct Target {
    std::string id; ///< Its key in the settings.
    std::string label;
    std::optional<Context> context;
    KubeconfigFiles files;
    Strings dumps;

    bool isDump() const { return !context; }
    bool isExample() const;
};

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

/// What the window is looking at: the targets on offer, the one that is open, and its latest analysis.
class Workspace : public QObject {
    Q_OBJECT
public:
    explicit Workspace(WorkspaceOptions options);

    /// Reads the kubeconfig and opens the first target. The environment may take a moment to gather, so it comes here.
    void start(Environment environment);
    void open(const std::string& id);
    void retry();
    void addKubeconfig(const std::string& path);
    void removeKubeconfig(const std::string& path);
    void addDump(const Strings& paths);
    void importGroups(const std::string& path);

    const std::vector<Target>& targets() const { return m_targets; }
    const Target* target() const { return m_target ? &*m_target : nullptr; }
    std::shared_ptr<const Analysis> analysis() const { return m_view ? m_view->analysis : nullptr; }
    std::shared_ptr<const ClusterView> view() const { return m_view; }
    const ConnectionStatus& status() const { return m_status; }
    Session* session() const { return m_session.get(); }

    /// Those of --groups and File > Import groups.
    GroupTemplates declaredGroups() const { return analysis() ? analysis()->model.hints().declared : m_options.groups; }
    /// How to connect to the open context. Absent for a dump.
    std::optional<LiveOptions> liveOptions() const;
    const std::string& dataFolder() const { return m_options.dataFolder; }

    /// Empty for all namespaces.
    const std::string& ns() const { return m_own.ns; }
    const ContextSettings& contextSettings() const { return m_own; }
    bool isReadOnly() const { return m_writability == Writability::ReadOnly || isReadOnlyForced(); }
    /// Why actions are refused until the user confirms the marks. Absent where they are not.
    std::optional<Error> markDoubt() const;
    bool isMarked(const Target& target) const;
    void setReadOnly(bool isReadOnly);
    /// Sets the mark of each target that is listed, by its id, and takes all the marks to be right.
    void confirmMarks(const std::map<std::string, bool>& marks);
    bool isReadOnlyForced() const { return m_options.readOnly || !m_target || m_target->isDump(); }
    /// What an action would be carried out in now.
    ActionContext context() const;
    void changeContextSettings(const std::function<void(ContextSettings&)>& edit);
    const UserSettings& settings() const { return m_settings.values(); }
    void changeSettings(const std::function<void(UserSettings&)>& edit);

Q_SIGNALS:
    void targetsChanged();
    /// Another target is open, and nothing of the last one holds any more.
    void opened();
    void analysisChanged();
    /// Only what the Dask schedulers say has changed.
    void viewChanged();
    void statusChanged();
    /// Whether the open target may be changed has itself changed.
    void marksChanged();
    void noticed(headroom::Severity severity, const std::string& text);

private:
    std::vector<KubeconfigFiles> kubeconfigs() const;
    void loadTargets();
    void rereadIfChanged();
    void rereadMarks();
    MarkedContext markedContext() const;
    void openFirst();
    void close();
    void takeView(const std::shared_ptr<const ClusterView>& view);
    ViewOptions viewOptions(const Target& target) const;
    SessionOptions sessionOptions(const Target& target) const;

    WorkspaceOptions m_options;
    SettingsFile m_settings;
    Environment m_environment;
    std::vector<Target> m_targets;
    std::vector<Target> m_dumps;
    Strings m_reportedFaults;
    std::string m_stamp;
    std::string m_settingsStamp;
    QTimer m_poll;

    std::optional<Target> m_target;
    ContextSettings m_own;
    std::optional<std::string> m_flaggedId; ///< The target that the command line's flags were meant for.
    Writability m_writability = Writability::Writable;
    ExecOptions m_exec; ///< Every login to the open target shares it, and so its credential.
    ConnectionStatus m_status;
    std::shared_ptr<const ClusterView> m_view;
    std::unique_ptr<Session> m_session;
};

} // namespace headroom
