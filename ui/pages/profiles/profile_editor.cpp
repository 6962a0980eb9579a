#include "ui/pages/profiles/profile_editor.h"

#include "formats/text_file.h"
#include "profiles/deployed.h"
#include "session/background.h"
#include "ui/pages/profiles/questions.h"
#include "ui/pages/profiles/save_dialog.h"
#include "ui/widgets/safe_text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t mostRecent = 8;

} // namespace

ProfileEditor::ProfileEditor(Workspace& workspace, QWidget* page)
    : QObject(page), m_workspace(workspace), m_page(page) {
    connect(&workspace, &Workspace::closed, this, [this] {
        // The files stay open. All that came from the last cluster goes.
        m_checks.cancel();
        m_deployed.reset();
        m_deployedHub.reset();
        m_isHubOfDraft = false;
        m_dryRuns.reset();
        releaseInBackground(std::exchange(m_preflight, nullptr));
        m_isOutdated = true;
        if (m_draft && m_draft->isReadOnly()) {
            m_draft.reset();
            Q_EMIT opened();
        } else if (m_draft) {
            applyHints();
        }
    });
    // Files that are named on the command line open before the first cluster does.
    connect(&workspace, &Workspace::opened, this, [this] { m_openedUnder ? void() : noteOpening(); });
}

void ProfileEditor::noteOpening() {
    m_openedUnder.reset();
    if (const Target* target = m_workspace.target()) {
        m_openedUnder = *target;
    }
    m_openedIn = m_workspace.ns();
}

std::optional<std::vector<Drift>> ProfileEditor::drift() const {
    return m_deployed && config() && !m_draft->isReadOnly() ? std::optional(findDrift(*config(), *m_deployed))
                                                            : std::nullopt;
}

bool ProfileEditor::judgesOnCluster() const {
    if (!m_workspace.analysis() || !m_draft) {
        return false;
    }
    // The example cluster says nothing about the user's own files.
    const bool suits = !m_workspace.target()->isExample() || includes(m_draft->paths(), examplePath());
    return m_judgesOnCluster.value_or(suits);
}

std::vector<HubRelease> ProfileEditor::hubs() const {
    const auto analysis = m_workspace.analysis();
    return analysis ? findHubReleases(analysis->snapshot(), m_workspace.ns()) : std::vector<HubRelease>();
}

std::optional<HubRelease> ProfileEditor::hub() const {
    return m_deployedHub || !judgesOnCluster() ? m_deployedHub
                                               : soleHubRelease(m_workspace.analysis()->snapshot(), m_workspace.ns());
}

// A file does not say which hub it is for, so a command names none that the user has merely gone on to look at.
std::optional<HubRelease> ProfileEditor::hubToDeploy() const {
    HubRelease unknown{.ns = "NAMESPACE", .context = "CONTEXT"};
    if (m_openedUnder && !m_workspace.reaches(*m_openedUnder)) {
        return unknown;
    }
    if (m_isHubOfDraft) {
        return m_deployedHub;
    }
    if (!judgesOnCluster()) {
        return std::nullopt;
    }
    const bool hasMoved = !m_openedIn.empty() && m_openedIn != m_workspace.ns();
    return hasMoved ? unknown : soleHubRelease(m_workspace.analysis()->snapshot(), m_workspace.ns()).value_or(unknown);
}

std::string ProfileEditor::examplePath() const {
    return m_workspace.dataFolder() + "/example-values.yaml";
}

void ProfileEditor::report(const Error& error) {
    Q_EMIT m_workspace.noticed(Severity::Critical, errorText(error));
}

void ProfileEditor::open(const Strings& paths) {
    Strings whole;
    std::ranges::transform(paths, std::back_inserter(whole), [](const std::string& each) {
        return QFileInfo(QString::fromStdString(each)).absoluteFilePath().toStdString();
    });
    confirmLeaving([this, whole] {
        auto draft = ConfigDraft::open(whole);
        if (!draft) {
            report(draft.error());
            return;
        }
        m_workspace.changeSettings([&](UserSettings& stored) {
            std::erase(stored.recentProfiles, whole);
            stored.recentProfiles.insert(stored.recentProfiles.begin(), whole);
            stored.recentProfiles.resize(std::min(stored.recentProfiles.size(), mostRecent));
        });
        take(std::move(*draft));
    });
}

void ProfileEditor::openExample() {
    // It is a real file, so that saving can be tried too.
    QDir().mkpath(QString::fromStdString(m_workspace.dataFolder()));
    const auto written = QFile::exists(QString::fromStdString(examplePath()))
                             ? Result<void>()
                             : readTextFile(":/example/values.yaml").and_then([&](const std::string& text) {
                                   return writeTextFile(examplePath(), text);
                               });
    written ? open({examplePath()}) : report(written.error());
}

void ProfileEditor::take(ConfigDraft draft) {
    m_checks.cancel();
    m_draft = std::move(draft);
    m_preflight.reset();
    m_judgesOnCluster.reset();
    m_hasAllLayers = false;
    m_dryRuns.reset();
    m_waiting = {};
    m_isHubOfDraft = false;
    noteOpening();
    Q_EMIT opened();
    noteChange();
}

void ProfileEditor::readDeployed(const HubRelease& hub) {
    if (!m_workspace.session()) {
        return;
    }
    const auto taken = [this, hub](const Result<ConfigText>& text) {
        const auto draft = text.map(ConfigDraft::readOnly);
        const auto read = draft.and_then([](const ConfigDraft& each) { return each.config(); });
        if (!read) {
            Q_EMIT m_workspace.noticed(Severity::Critical,
                                       m_workspace.target()->label + ": " + errorText(read.error()));
            return;
        }
        m_deployed = *read;
        m_deployedHub = hub;
        m_isHubOfDraft = true;
        !m_draft || m_draft->isReadOnly() ? take(*draft) : noteChange();
    };
    m_workspace.session()->run([hub, taken, visit = QPointer(m_workspace.visit()),
                                self = QPointer(this)](const Credentials& credentials, const std::stop_token& stop) {
        ClusterClient cluster(credentials, stop);
        postToMain(visit, [taken, self, text = headroom::readDeployed(cluster, hub)] { self ? taken(text) : void(); });
    });
}

bool ProfileEditor::settleTyping(const std::function<void()>& next) {
    const Edit edit = std::exchange(m_waiting, {});
    if (edit) {
        change(edit, next);
    }
    return edit != nullptr;
}

void ProfileEditor::confirmLeaving(const std::function<void()>& next) {
    if (settleTyping([this, next] { confirmLeaving(next); })) {
        return;
    }
    if (!m_draft || !m_draft->isModified()) {
        next();
        return;
    }
    askAboutUnsaved(m_page, m_draft->paths(), [this, next](bool saves) { saves ? save(next) : next(); });
}

void ProfileEditor::save(const std::function<void()>& next) {
    if (settleTyping([this, next] { save(next); }) || !hasUnsaved()) {
        return;
    }
    const auto mend = [this, next](const std::vector<StaleText>& texts) {
        for (const StaleText& stale : texts) {
            if (const auto applied = m_draft->apply(stale.change, Reach::Local); !applied) {
                report(applied.error());
            }
        }
        noteChange();
        save(next);
    };
    const auto write = [this, shown = m_draft->texts()] {
        const auto saved =
            m_draft->texts() == shown
                ? m_draft->save()
                : failure(Stage::Refused, "The text is no longer the one in this diff.", "Close this, and save again.");
        Q_EMIT textChanged();
        return saved.map([this] { return deployCommand(*config(), hubToDeploy()); });
    };
    auto* dialog = new SaveDialog(*m_draft, m_page, write, mend);
    if (next) {
        connect(dialog, &QDialog::accepted, this, next);
    }
    dialog->open();
}

void ProfileEditor::setJudgesOnCluster(bool isOnCluster) {
    m_judgesOnCluster = isOnCluster;
    noteChange();
}

void ProfileEditor::setChartVersion(const QVersionNumber& version) {
    m_chartVersion = version;
    noteChange();
}

void ProfileEditor::setHasAllLayers(bool hasAll) {
    m_hasAllLayers = hasAll;
    noteChange();
}

bool ProfileEditor::canDryRun() const {
    return m_workspace.session() && !m_workspace.isReadOnly() && !m_workspace.markDoubt() && judgesOnCluster() &&
           isCheckCurrent();
}

void ProfileEditor::dryRun() {
    if (!canDryRun()) {
        return;
    }
    const auto taken = [this](const std::shared_ptr<const DryRuns>& runs) {
        m_dryRuns = runs;
        noteChange();
    };
    m_workspace.session()->run([taken, asked = m_preflight, visit = QPointer(m_workspace.visit()),
                                self = QPointer(this)](const Credentials& credentials, const std::stop_token& stop) {
        ClusterClient cluster(credentials, stop);
        postToMain(visit, [taken, self, runs = std::make_shared<const DryRuns>(dryRunPods(*asked, cluster))] {
            self ? taken(runs) : void();
        });
    });
}

void ProfileEditor::applyHints() {
    const bool isUnderlay = m_deployed && !m_deployed->nebari && !m_draft->isReadOnly();
    m_draft->setHints({m_chartVersion.isNull() ? hub().value_or(HubRelease()).chartVersion : m_chartVersion,
                       isUnderlay ? m_deployed->hubs[0].values : Json(), m_hasAllLayers});
}

void ProfileEditor::noteChange() {
    m_isOutdated = true;
    Q_EMIT textChanged();
    check();
}

std::function<std::shared_ptr<const Preflight>()> ProfileEditor::checking() const {
    if (!config()) {
        return {};
    }
    return [analysis = m_workspace.analysis(), current = config(), isOnCluster = judgesOnCluster(),
            groups = m_workspace.declaredGroups(), prices = m_workspace.settings().prices,
            ns = hub().value_or(HubRelease{m_workspace.ns()}).ns, runs = m_dryRuns] {
        Basis basis =
            isOnCluster ? Basis::ofCluster(analysis->model, *current) : Basis::ofFiles(*current, groups, prices);
        Preflight result = checkProfiles(current, std::move(basis), analysis ? &analysis->model : nullptr, ns);
        if (runs && isOnCluster) {
            applyDryRuns(result, *runs);
        }
        return std::make_shared<const Preflight>(std::move(result));
    };
}

void ProfileEditor::check() {
    const auto analysis = m_workspace.analysis();
    if (!m_draft || (!m_isOutdated && m_checkedOn.lock() == analysis)) {
        return;
    }
    applyHints();
    m_isOutdated = false;
    m_checkedOn = analysis;
    if (!config()) {
        return;
    }
    m_checks.refresh(checking(), [this](std::shared_ptr<const Preflight> preflight) {
        // It may hold the last reference to a large snapshot.
        releaseInBackground(std::exchange(m_preflight, std::move(preflight)));
        Q_EMIT checked();
    });
}

Result<Sharing> ProfileEditor::sharingOf(const Edit& edit) const {
    return m_draft->config()
        .and_then([&](const auto& current) { return edit(*current); })
        .and_then([&](const ConfigChange& made) { return m_draft->sharingOf(made); });
}

Result<void> ProfileEditor::apply(const Edit& edit, Reach reach, const std::string& run) {
    return m_draft->config()
        .and_then([&](const auto& current) { return edit(*current); })
        .and_then([&](const ConfigChange& made) { return m_draft->apply(made, reach, run); });
}

void ProfileEditor::change(const Edit& edit, const std::function<void()>& done) {
    // A waiting value knows its profile by position, which this edit may change.
    if (!m_draft || settleTyping([this, edit, done] { change(edit, done); })) {
        return;
    }
    const auto finish = [this, done](const Result<void>& applied) {
        Q_EMIT hinted(applied ? "" : errorText(applied.error()));
        if (applied && done) {
            done();
        }
        noteChange();
    };
    const auto sharing = sharingOf(edit);
    if (!sharing || !sharing->needsChoice()) {
        finish(sharing.and_then([&](const Sharing&) { return apply(edit, Reach::AllUsers); }));
        return;
    }
    askAboutSharing(m_page, *sharing, [this, edit, finish](std::optional<Reach> reach) {
        if (reach && m_draft) {
            finish(apply(edit, *reach));
        } else {
            Q_EMIT hinted("");
            Q_EMIT textChanged();
        }
    });
}

void ProfileEditor::type(const std::string& field, const Edit& edit) {
    m_draft->rewind(field);
    const auto sharing = sharingOf(edit);
    m_waiting = sharing && sharing->needsChoice() ? edit : Edit();
    const auto applied = sharing.and_then(
        [&](const Sharing&) { return m_waiting ? Result<void>() : apply(edit, Reach::AllUsers, field); });
    if (m_waiting) {
        Q_EMIT hinted("An anchor shares this value. Press Enter to choose whom to change it for.");
    } else {
        Q_EMIT hinted(applied ? "" : errorText(applied.error()));
    }
    noteChange();
}

void ProfileEditor::finishTyping() {
    if (m_draft) {
        m_draft->endRun();
    }
    settleTyping({});
}

void ProfileEditor::setBytes(std::size_t layer, std::string bytes, const std::string& run) {
    m_draft->setBytes(layer, std::move(bytes), run);
    noteChange();
}

void ProfileEditor::undo() {
    m_waiting = {};
    m_draft->undo();
    Q_EMIT hinted("");
    noteChange();
}

void ProfileEditor::redo() {
    m_waiting = {};
    m_draft->redo();
    Q_EMIT hinted("");
    noteChange();
}

} // namespace headroom
