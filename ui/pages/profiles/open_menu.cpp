#include "ui/pages/profiles/open_menu.h"

#include "ui/widgets/safe_text.h"

#include <QAction>
#include <QFileDialog>
#include <QFileInfo>

namespace headroom {
namespace {

QString entryFor(const Strings& paths) {
    Strings names;
    std::ranges::transform(paths, std::back_inserter(names), fileNameIn);
    const QString folder = QFileInfo(qs(paths.empty() ? "" : paths.back())).dir().dirName();
    return QString(folder + u'/' + qs(excerpt(join(names, " + "), 70))).replace(u'&', qs("&&"));
}

} // namespace

OpenMenu::OpenMenu(Workspace& workspace, ProfileEditor& editor, QWidget* parent)
    : QMenu(parent), m_workspace(workspace), m_editor(editor) {
    setObjectName(qs("Open menu"));
    connect(this, &QMenu::aboutToShow, this, &OpenMenu::fill);
}

void OpenMenu::fill() {
    clear();
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    addAction(qs("&Files…"), this, [this] { chooseFiles(); });
    addDeployedActions();
    addAction(qs("The &example"), &m_editor, &ProfileEditor::openExample);
    QAction* dryRun = addAction(qs("&Try the pods in a dry run"), &m_editor, &ProfileEditor::dryRun);
    dryRun->setObjectName(qs("Dry run"));
    dryRun->setEnabled(m_editor.canDryRun());
    const ConfigDraft* draft = m_editor.draft();
    if (draft && !draft->isReadOnly()) {
        addSeparator();
        addAction(qs("&Reload from disk"), this, [this, paths = draft->paths()] { m_editor.open(paths); });
        if (!m_editor.config() || !m_editor.config()->nebari) {
            addLayerActions(draft->paths());
        }
    }
    addSeparator();
    for (const Strings& paths : m_workspace.settings().recentProfiles) {
        addAction(entryFor(paths), this, [this, paths] { m_editor.open(paths); });
    }
}

void OpenMenu::addLayerActions(const Strings& paths) {
    addAction(qs("Add a &layer…"), this, [this, paths] { chooseFiles(paths); });
    if (paths.size() > 1) {
        QMenu* last = addMenu(qs("Make the last layer, which &wins"));
        QMenu* closing = addMenu(qs("&Close a layer"));
        for (const std::string& path : paths) {
            Strings others = paths;
            std::erase(others, path);
            closing->addAction(entryFor({path}), this, [this, others] { m_editor.open(others); });
            others.push_back(path);
            last->addAction(entryFor({path}), this, [this, others] { m_editor.open(others); })
                ->setEnabled(others != paths);
        }
    }
    QAction* whole = addAction(qs("These are &all the layers"), &m_editor, &ProfileEditor::setHasAllLayers);
    whole->setCheckable(true);
    whole->setChecked(m_editor.hasAllLayers());
    QMenu* versions = addMenu(qs("Chart &version"));
    const std::array choices{std::pair("As the files or the cluster show", QVersionNumber()),
                             std::pair("3.0 or later", QVersionNumber(3)),
                             std::pair("2.0 or earlier", QVersionNumber(2))};
    for (int position = 0; position < std::ssize(choices); ++position) {
        QAction* action = versions->addAction(qs(choices.at(position).first), this,
                                              [this, position, version = choices.at(position).second] {
                                                  m_chartChoice = position;
                                                  m_editor.setChartVersion(version);
                                              });
        action->setCheckable(true);
        action->setChecked(position == m_chartChoice);
    }
}

void OpenMenu::addDeployedActions() {
    const Target* target = m_workspace.target();
    if (!target || target->isDump() || !m_workspace.session()) {
        addAction(qs("What is deployed (needs a live cluster)"))->setEnabled(false);
        return;
    }
    std::vector<HubRelease> hubs = m_editor.hubs();
    if (hubs.empty()) {
        // The account may be able to get the Secret without listing Deployments.
        const std::string& ns = m_workspace.ns().empty() ? target->context->ns : m_workspace.ns();
        hubs.push_back({ns.empty() ? "default" : ns});
    }
    for (const HubRelease& hub : hubs) {
        addAction(qs("What is deployed in " + hub.ns), this, [this, hub] {
            m_editor.readDeployed(hub);
        })->setObjectName(qs("Deployed"));
    }
}

void OpenMenu::chooseFiles(const Strings& earlier) {
    auto* dialog = new QFileDialog(parentWidget(),
                                   qs(earlier.empty() ? "Open a Nebari config or JupyterHub values" : "Add a layer"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setNameFilters({qs("YAML (*.yaml *.yml)"), qs("All files (*)")});
    connect(dialog, &QFileDialog::filesSelected, this, [this, earlier](const QStringList& files) {
        Strings paths = earlier;
        std::ranges::transform(files, std::back_inserter(paths), &QString::toStdString);
        m_editor.open(paths);
    });
    dialog->open();
}

} // namespace headroom
