#include "ui/pages/profiles/profiles_page.h"

#include "ui/pages/profiles/form_pane.h"
#include "ui/pages/profiles/open_menu.h"
#include "ui/pages/profiles/profile_details.h"
#include "ui/pages/profiles/profile_rows.h"
#include "ui/pages/profiles/source_pane.h"
#include "ui/widgets/safe_text.h"

#include <QAction>
#include <QComboBox>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QGraphicsEffect>
#include <QGraphicsOpacityEffect>
#include <QKeyEvent>
#include <QMimeData>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>
#include <QUrl>

#include <QTabBar>
#include <QTabWidget>
#include <fmt/format.h>

namespace headroom {
namespace {

Strings filesIn(const QMimeData& data) {
    Strings paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths.push_back(url.toLocalFile().toStdString());
        }
    }
    return paths;
}

} // namespace

ProfilesPage::ProfilesPage(Workspace& workspace)
    : PageView(workspace, "Profiles"),
      m_editor(new ProfileEditor(workspace, this)),
      m_openMenu(new OpenMenu(workspace, *m_editor, this)),
      m_sizes(new ProfileSizes(workspace, this)),
      m_table(new Table("Profiles", profileColumns())),
      m_forms(new FormPane(*m_editor)),
      m_source(new SourcePane(*m_editor)),
      m_editors(new QTabWidget),
      m_against(new QComboBox),
      m_save(new QPushButton(qs("Save…"))) {
    setAcceptDrops(true);
    auto* fade = new QGraphicsOpacityEffect(m_table);
    fade->setOpacity(0.3);
    m_table->setGraphicsEffect(fade);
    m_editors->setObjectName(qs("Editor"));
    m_editors->setDocumentMode(true);
    m_editors->tabBar()->setDrawBase(false);
    m_editors->addTab(m_forms, qs("Form"));
    m_editors->addTab(m_source, qs("YAML"));
    QSplitter* content = makeSplitter(Qt::Vertical);
    content->addWidget(framed(m_table));
    content->addWidget(m_editors);
    content->setSizes({3500, 6500});
    // Before the page's own connection, which presents what this selects.
    connect(m_table, &Table::picked, this, &ProfilesPage::takePickedRow);
    setContent(content, m_table, 66);
    addTools();
    for (QWidget* part : m_forms->findChildren<QWidget*>() + m_source->findChildren<QWidget*>()) {
        part->installEventFilter(this);
    }

    connect(m_editor, &ProfileEditor::opened, this, [this] {
        m_isFresh = true;
        select({}, true);
    });
    connect(m_editor, &ProfileEditor::textChanged, this, &PageView::refresh);
    connect(m_editor, &ProfileEditor::checked, this, &PageView::refresh);
    connect(m_sizes, &ProfileSizes::changed, this, &PageView::refresh);
    // The form shows why an edit was not made, but may be out of sight.
    connect(m_editor, &ProfileEditor::hinted, this, [this, &workspace](const std::string& text) {
        if (!text.empty() && !m_forms->isVisible()) {
            Q_EMIT workspace.noticed(Severity::Warning, text);
        }
    });
    connect(m_forms, &FormPane::selected, this, [this](const Selection& selection) { select(selection, true); });
    connect(m_forms, &FormPane::placeChanged, this, [this] { select(m_selection, true); });
    connect(m_source, &SourcePane::visited, this, [this](const Selection& selection) { select(selection, false); });
    connect(this, &PageView::commandChosen, this, &ProfilesPage::carryOut);
}

void ProfilesPage::addTools() {
    m_against->setObjectName(qs("Against"));
    m_against->setAccessibleName(qs("Judge against"));
    m_against->addItems({qs("Against the cluster"), qs("Against the files")});
    m_against->setToolTip(plainTip("The files are a Nebari config's own groups, and those from File > Import groups."));
    connect(m_against, &QComboBox::activated, this,
            [this](int position) { m_editor->setJudgesOnCluster(position == 0); });
    addTool(m_against);

    const auto addStep = [this](const char* name, QKeySequence::StandardKey keys, void (ProfileEditor::*step)()) {
        QAction* action = addAction(glyphIcon(lowered(name)), qs(name), m_editor, step);
        action->setShortcuts(keys);
        auto* button = new QToolButton;
        button->setObjectName(qs(name));
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        addTool(button);
        return action;
    };
    m_undo = addStep("Undo", QKeySequence::Undo, &ProfileEditor::undo);
    m_redo = addStep("Redo", QKeySequence::Redo, &ProfileEditor::redo);

    auto* open = new QPushButton(qs("Open"));
    open->setObjectName(qs("Open"));
    open->setMenu(m_openMenu);
    addTool(open);
    m_save->setObjectName(qs("Save"));
    m_save->setShortcut(QKeySequence::Save);
    connect(m_save, &QPushButton::clicked, this, [this] { m_editor->save(); });
    addTool(m_save);
}

void ProfilesPage::chooseFiles() const {
    m_openMenu->chooseFiles();
}

void ProfilesPage::seek(const Pod& pod) {
    m_sought = pod;
    const auto& recent = workspace().settings().recentProfiles;
    if (!m_editor->draft() && workspace().target()->isExample()) {
        m_editor->openExample();
    } else if (!m_editor->draft() && !recent.empty()) {
        m_editor->open(Strings(recent[0]));
    }
    refresh();
}

std::vector<ProfilesPage::Named> ProfilesPage::namedProfiles() const {
    std::vector<Named> all;
    if (const auto config = m_editor->config()) {
        std::ranges::transform(config->profiles, std::back_inserter(all),
                               [](const Profile& each) { return Named{each.name}; });
    } else if (const auto view = workspace().view(); view && !m_editor->draft()) {
        for (const auto& [ns, hub] : view->starts->hubs) {
            for (const auto* list : {&hub->profiles, &hub->daskProfiles}) {
                for (const ProfilePod& made : *list) {
                    if (all.empty() || all.back().name != made.profile || all.back().ns != ns) {
                        all.push_back({made.profile, ns});
                    }
                }
            }
        }
    }
    return all;
}

void ProfilesPage::seek(const Named& profile) {
    m_soughtName = profile.name;
    if (const auto analysis = workspace().analysis(); analysis && !m_editor->draft()) {
        workspace().target()->isExample()
            ? m_editor->openExample()
            : m_editor->readDeployed(soleHubRelease(analysis->snapshot(), profile.ns).value_or(HubRelease{profile.ns}));
    }
    refresh();
}

void ProfilesPage::forget() {
    m_sought.reset();
    m_soughtName.clear();
}

void ProfilesPage::findSought(const Preflight& preflight) {
    if (!m_soughtName.empty() && m_editor->isCheckCurrent()) {
        const auto found = std::ranges::find(preflight.profiles, std::exchange(m_soughtName, ""),
                                             [](const ProfileCheck& each) { return each.profile->name; });
        selectResolved(found == preflight.profiles.end() ? 0 : found - preflight.profiles.begin(), 0);
    }
    const auto analysis = workspace().analysis();
    if (!m_sought || !analysis || !m_editor->isCheckCurrent()) {
        return;
    }
    const Pod pod = std::exchange(m_sought, std::nullopt).value();
    const auto match = matchPod(preflight, pod, analysis->snapshot());
    if (!match) {
        Q_EMIT workspace().noticed(Severity::Neutral,
                                   fmt::format("No profile that is open has the requests and selector of pod {}. Open "
                                               "the file that its hub was deployed from.",
                                               pod.path()));
        return;
    }
    selectResolved(match->first, match->second);
}

std::optional<Vacancy> ProfilesPage::presentAlone() {
    m_editor->check();
    presentTools();
    const ConfigDraft* draft = m_editor->draft();
    if (!draft) {
        const std::string sought =
            m_sought ? fmt::format("To find the profile of pod {}, open the file that its hub was deployed from.\n\n",
                                   m_sought->name)
                     : "";
        return Vacancy{
            .title = "See where each profile lands, before anyone starts it",
            .text =
                sought + "Open a Nebari or QHub config, or a JupyterHub chart's values. You can also drop files here.",
            .glyph = "profiles",
            .buttons = {{"Open files…", command::OpenFiles{}}, {"Try the example", command::OpenExample{}}}};
    }
    const auto preflight = m_editor->preflight();
    m_sizes->follow(m_editor->judgesOnCluster() ? preflight : nullptr);
    if (preflight) {
        m_isFresh ? selectResolved(0, 0) : void();
        findSought(*preflight);
        presentRows(*preflight);
    } else {
        m_table->setRows({});
    }
    // The last verdicts fade while the text is broken, so that the rows do not jump with each key.
    m_table->setEnabled(draft->config().has_value());
    m_table->graphicsEffect()->setEnabled(!m_table->isEnabled());
    m_table->setEmptyText(
        preflight ? "There are no profiles here. Add one in the form, or open the layer that has them." : "");
    const ResolvedCheck* check = selectedCheck();
    m_forms->present(m_selection, check);
    m_source->focusOn(m_forms->place(), m_scrollsToSelection);
    m_scrollsToSelection = m_scrollsToSelection && draft->config() && !m_editor->isCheckCurrent();
    if (!draft->config()) {
        detail().present("fault", faultDetails(*draft));
    } else if (check) {
        detail().present(m_table->selectedId(), profileDetails(*preflight, preflight->profiles[m_selection.profile],
                                                               *check, m_editor->drift(), m_sizes->of(*check)));
    } else {
        detail().present("", {doc::Paragraph{preflight ? join(preflight->notes, " ") : "Checking…", TextStyle::Muted}});
    }
    return std::nullopt;
}

void ProfilesPage::presentTools() {
    const ConfigDraft* draft = m_editor->draft();
    m_undo->setEnabled(draft && draft->canUndo());
    m_redo->setEnabled(draft && draft->canRedo());
    m_save->setEnabled(m_editor->hasUnsaved());
    m_against->setVisible(draft != nullptr);
    m_against->setEnabled(workspace().analysis() != nullptr);
    m_against->setCurrentIndex(m_editor->judgesOnCluster() ? 0 : 1);
    const auto drift = m_editor->drift();
    if (draft && draft->isReadOnly()) {
        setSubtitle("As deployed, and read-only");
    } else if (m_editor->hasUnsaved()) {
        setSubtitle("Unsaved changes");
    } else if (drift) {
        setSubtitle(drift->empty() ? "The same as deployed"
                                   : counted(std::ssize(*drift), "difference") + " from what is deployed");
    }
}

void ProfilesPage::presentRows(const Preflight& preflight) {
    const QSignalBlocker quiet(m_table);
    m_table->setRows(profileRows(preflight, m_editor->drift().value_or(std::vector<Drift>()), *m_sizes), false);
    if (!m_editor->isCheckCurrent() || preflight.profiles.empty()) {
        return;
    }
    m_selection.profile = std::min(m_selection.profile, preflight.profiles.size() - 1);
    const std::vector<ResolvedCheck>& allResolved = preflight.profiles[m_selection.profile].allResolved;
    m_resolved = std::min(m_resolved, allResolved.size() - 1);
    const auto picked =
        std::ranges::find_if(allResolved, [&](const ResolvedCheck& each) { return m_selection.isPickOf(each); });
    if (picked != allResolved.end() && !m_selection.isPickOf(allResolved[m_resolved])) {
        m_resolved = picked - allResolved.begin();
    }
    if (const std::string id = profileRowId(m_selection.profile, m_resolved); id != m_table->selectedId()) {
        m_table->selectId(id);
    }
}

const ResolvedCheck* ProfilesPage::selectedCheck() const {
    const auto& preflight = m_editor->preflight();
    const bool isThere = preflight && m_selection.profile < preflight->profiles.size() &&
                         m_resolved < preflight->profiles[m_selection.profile].allResolved.size();
    return isThere ? &preflight->profiles[m_selection.profile].allResolved[m_resolved] : nullptr;
}

void ProfilesPage::select(const Selection& selection, bool scrolls) {
    m_resolved = selection.profile == m_selection.profile ? m_resolved : 0;
    m_selection = selection;
    m_scrollsToSelection = scrolls;
    refresh();
}

void ProfilesPage::selectResolved(std::size_t profile, std::size_t resolved) {
    m_selection = {profile};
    m_resolved = resolved;
    // The last choice is where a profile's size usually stands.
    if (const ResolvedCheck* check = selectedCheck(); check && !check->resolved.picks().empty()) {
        m_selection = {profile, check->resolved.picks().back()->option, check->resolved.picks().back()->key};
    }
    m_scrollsToSelection = true;
    m_isFresh = false;
}

void ProfilesPage::takePickedRow() {
    if (!m_table->selectedId().empty()) {
        const auto [profile, resolved] = positionsInRow(m_table->selectedId());
        selectResolved(profile, resolved);
    }
}

void ProfilesPage::carryOut(const Command& chosen) {
    if (std::holds_alternative<command::OpenExample>(chosen)) {
        m_editor->openExample();
    } else if (std::holds_alternative<command::OpenFiles>(chosen)) {
        chooseFiles();
    } else if (const auto* place = std::get_if<command::GoToLine>(&chosen)) {
        m_editors->setCurrentWidget(m_source);
        m_source->goTo(place->layer, place->line);
    } else if (std::holds_alternative<command::ApplySize>(chosen)) {
        takeSuggestedSize();
    } else if (const auto* wanted = std::get_if<command::Repair>(&chosen)) {
        repair(wanted->finding);
    }
}

void ProfilesPage::repair(std::size_t finding) {
    const ResolvedCheck* check = selectedCheck();
    if (!check || !m_editor->isCheckCurrent()) {
        return;
    }
    const Preflight& preflight = *m_editor->preflight();
    const ProfileFindings findings = findingsOn(preflight, preflight.profiles[m_selection.profile], *check);
    if (finding < findings.size() && findings[finding].repair) {
        m_editor->change([change = findings[finding].repair->change](const HubConfig&) { return change; });
    }
}

void ProfilesPage::takeSuggestedSize() {
    const ResolvedCheck* check = selectedCheck();
    const Sizing* sizing =
        check && m_editor->isCheckCurrent() && m_sizes->isOf(m_editor->config()) ? m_sizes->of(*check) : nullptr;
    if (sizing && sizing->suggestion) {
        m_editor->change([change = applySize(*check, *sizing->suggestion)](const HubConfig&) { return change; },
                         [this] { m_editor->save(); });
    }
}

/// Undo and redo belong to the page, not to the field that has the focus.
bool ProfilesPage::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    return key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
}

void ProfilesPage::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!filesIn(*event->mimeData()).empty());
}

void ProfilesPage::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_editor->open(filesIn(*event->mimeData()));
}

} // namespace headroom
