#pragma once

#include "preflight/dry_run.h"
#include "profiles/config_draft.h"
#include "profiles/drift.h"
#include "profiles/releases.h"
#include "session/latest.h"
#include "ui/workspace/workspace.h"

namespace headroom {

/// The files that the Profiles page has open, with their latest check. Every edit goes through it.
class ProfileEditor : public QObject {
    Q_OBJECT

public:
    /// It is worked out only when it is applied, and so always on the text as it is then.
    using Edit = std::function<Result<ConfigChange>(const HubConfig&)>;

    /// Its dialogs open over `page`.
    ProfileEditor(Workspace& workspace, QWidget* page);

    const ConfigDraft* draft() const { return m_draft ? &*m_draft : nullptr; }
    /// Null where nothing is open, or the text is broken.
    std::shared_ptr<const HubConfig> config() const { return m_draft ? m_draft->config().value_or(nullptr) : nullptr; }
    /// For a moment after an edit it is still of the text before.
    const std::shared_ptr<const Preflight>& preflight() const { return m_preflight; }
    bool hasUnsaved() const { return m_draft && (m_draft->isModified() || m_waiting); }
    bool isCheckCurrent() const { return m_preflight && m_preflight->config == config(); }
    /// Absent until the deployed profiles have been read, and where they are all that is open.
    std::optional<std::vector<Drift>> drift() const;
    bool judgesOnCluster() const;
    std::optional<HubRelease> hub() const;
    std::vector<HubRelease> hubs() const;

    /// It first asks about unsaved changes.
    void open(const Strings& paths);
    void openExample();
    void readDeployed(const HubRelease& hub);
    /// Runs `next` once there are no unsaved changes, or the user has given them up.
    void confirmLeaving(const std::function<void()>& next);
    void save(const std::function<void()>& next = {});
    void setJudgesOnCluster(bool isOnCluster);
    void setChartVersion(const QVersionNumber& version);
    bool hasAllLayers() const { return m_hasAllLayers; }
    void setHasAllLayers(bool hasAll);
    bool canDryRun() const;
    /// Has the API server try the pods as they are now. Its answers count until a pod changes.
    void dryRun();
    /// The work of checking the text as it is now, for any thread. Empty where the text is broken.
    std::function<std::shared_ptr<const Preflight>()> checking() const;
    /// Checks again if the text or the cluster has changed.
    void check();

    /// Where anchors share the value, it asks whom to change it for. `done` runs if the change is made.
    /// A typed value that is still waiting is settled first.
    void change(const Edit& edit, const std::function<void()>& done = {});
    /// One key typed into a field. A shared value waits for finishTyping(), so that no dialog interrupts.
    void type(const std::string& field, const Edit& edit);
    void finishTyping();
    void setBytes(std::size_t layer, std::string bytes, const std::string& run);
    void undo();
    void redo();

Q_SIGNALS:
    void opened();
    void textChanged();
    void checked();
    /// Why the last edit was not made, or not yet. Empty once one has been.
    void hinted(const std::string& text);

private:
    /// Where a typed value is waiting, it asks about that, and runs `next` once it is written.
    bool settleTyping(const std::function<void()>& next);
    void take(ConfigDraft draft);
    void noteOpening();
    std::optional<HubRelease> hubToDeploy() const;
    void noteChange();
    void applyHints();
    Result<void> apply(const Edit& edit, Reach reach, const std::string& run = "");
    Result<Sharing> sharingOf(const Edit& edit) const;
    void report(const Error& error);
    std::string examplePath() const;

    Workspace& m_workspace;
    QWidget* m_page;
    std::optional<ConfigDraft> m_draft;
    std::shared_ptr<const HubConfig> m_deployed;
    std::optional<HubRelease> m_deployedHub;
    bool m_isHubOfDraft = false;         ///< m_deployedHub was read while these files were open.
    std::optional<Target> m_openedUnder; ///< What was open when the files were opened.
    std::string m_openedIn;              ///< The namespace that was chosen then.
    QVersionNumber m_chartVersion;
    bool m_hasAllLayers = false;
    std::shared_ptr<const DryRuns> m_dryRuns;
    std::optional<bool> m_judgesOnCluster; ///< Absent until the user chooses.
    Edit m_waiting;

    std::shared_ptr<const Preflight> m_preflight;
    std::weak_ptr<const Analysis> m_checkedOn;
    bool m_isOutdated = false;
    Latest<std::shared_ptr<const Preflight>> m_checks;
};

} // namespace headroom
