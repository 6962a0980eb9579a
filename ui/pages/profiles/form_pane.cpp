#include "ui/pages/profiles/form_pane.h"

#include "ui/pages/profiles/pool_form.h"
#include "ui/pages/profiles/profile_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/safe_text.h"

#include <QMenu>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace headroom {
namespace {

QScrollArea* formArea(QWidget* form) {
    // The fields narrow with the pane, instead of running past its edge.
    form->setMinimumWidth(1);
    QScrollArea* area = scrolling(form);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

std::vector<Selection> choicesOf(const HubConfig& config, std::size_t profile) {
    std::vector<Selection> all;
    for (const ProfileOption& option :
         profile < config.profiles.size() ? config.profiles[profile].options : std::vector<ProfileOption>()) {
        std::ranges::transform(option.choices, std::back_inserter(all),
                               [&](const Choice& each) { return Selection{profile, each.option, each.key}; });
    }
    return all;
}

} // namespace

FormPane::FormPane(ProfileEditor& editor)
    : Panel(6),
      m_editor(editor),
      m_tabs(new QTabBar),
      m_profile(new ProfileForm(editor)),
      m_pools(new PoolForm(editor)),
      m_hint(makeParagraph("", TextStyle::Small)) {
    setMinimumWidth(270);
    m_tabs->setObjectName(qs("Forms"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->addTab(qs("Profile"));
    m_tabs->addTab(qs("Groups"));
    auto* header = new QHBoxLayout;
    header->addWidget(m_tabs, 1);
    header->addWidget(makeTools());
    auto* forms = new QStackedWidget;
    forms->addWidget(formArea(m_profile));
    forms->addWidget(formArea(m_pools));
    m_hint->setContentsMargins(6, 0, 6, 4);
    m_hint->setForegroundRole(QPalette::WindowText);
    m_hint->hide();
    column().setSpacing(2);
    column().addLayout(header);
    column().addWidget(forms, 1);
    column().addWidget(m_hint);

    connect(m_profile, &ProfileForm::partChosen, this, &FormPane::selected);
    connect(m_pools, &PoolForm::groupChosen, this, &FormPane::placeChanged);
    connect(m_tabs, &QTabBar::currentChanged, forms, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::currentChanged, this, &FormPane::placeChanged);
    connect(&editor, &ProfileEditor::opened, m_hint, &QWidget::hide);
    connect(&editor, &ProfileEditor::hinted, this, [this](const std::string& text) {
        m_hint->setText(qs(text));
        m_hint->setVisible(!text.empty());
    });
}

QWidget* FormPane::makeTools() {
    auto* tools = new QWidget;
    auto* row = bareLayout<QHBoxLayout>(tools, 0);
    const auto addTool = [&](std::string_view name, std::string_view glyph, const std::function<void()>& act) {
        QToolButton* button = glyphButton(name, glyph);
        connect(button, &QToolButton::clicked, this, act);
        row->addWidget(button);
        m_tools.push_back(button);
    };
    auto* menu = new QMenu(this);
    menu->addAction(qs("JupyterLab profile"), this, [this] { add(ProfileKind::JupyterLab); })
        ->setObjectName(qs("Add profile"));
    m_addWorker = menu->addAction(qs("Dask worker profile"), this, [this] { add(ProfileKind::DaskWorker); });
    m_addChoice = menu->addAction(qs("Choice in this profile"), this, [this] { arrange(addChoice, 0); });
    m_addChoice->setObjectName(qs("Add choice"));
    addTool("Add", "add", [this, menu] { menu->popup(m_tools[0]->mapToGlobal(m_tools[0]->rect().bottomLeft())); });
    addTool("Duplicate", "copy", [this] { arrange(duplicate, 1); });
    addTool("Move up", "up", [this] { arrange([](const Subject& subject) { return moveBy(subject, -1); }, -1); });
    addTool("Move down", "down", [this] { arrange([](const Subject& subject) { return moveBy(subject, 1); }, 1); });
    addTool("Delete", "delete", [this] { arrange(removal, 0); });
    return tools;
}

void FormPane::present(const Selection& selection, const ResolvedCheck* check) {
    m_selection = selection;
    const auto config = m_editor.config();
    const auto subject = config ? selection.in(*config) : std::nullopt;
    if (config) {
        const bool takesChoices = !config->nebari || config->nebari->isFrom({2025, 3, 1});
        m_tabs->setTabVisible(1, config->nebari && !config->nebari->groupNames.empty());
        m_tabs->updateGeometry();
        m_addWorker->setVisible(config->nebari.has_value());
        m_addChoice->setEnabled(subject && subject->profile.kind == ProfileKind::JupyterLab && takesChoices);
    }
    for (QWidget* tool : m_tools) {
        tool->setEnabled(config && !m_editor.draft()->isReadOnly() && m_tabs->currentIndex() == 0 &&
                         (subject || tool == m_tools[0]));
    }
    m_profile->present(selection, check);
    m_pools->present();
}

std::optional<Place> FormPane::place() const {
    const auto config = m_editor.config();
    const auto subject = config ? m_selection.in(*config) : std::nullopt;
    if (m_tabs->currentIndex() == 1) {
        return m_pools->place();
    }
    return subject ? std::optional(subject->place()) : std::nullopt;
}

void FormPane::arrange(const std::function<ConfigChange(const Subject&)>& make, int offset) {
    const auto old = m_editor.config();
    const auto edit = [make, selection = m_selection](const HubConfig& config) {
        const auto subject = selection.in(config);
        return subject ? make(*subject) : ConfigChange();
    };
    if (edit(*old).edits.empty()) {
        return;
    }
    m_editor.change(edit, [this, offset, known = choicesOf(*old, m_selection.profile)] {
        Selection next = m_selection;
        next.profile += next.choice.empty() ? offset : 0;
        const auto config = m_editor.config();
        const std::vector<Selection> choices = config ? choicesOf(*config, m_selection.profile) : known;
        const auto added = std::ranges::find_if(choices, [&](const Selection& each) { return !includes(known, each); });
        const bool gainedChoice =
            choices.size() == known.size() + 1 && next.profile == m_selection.profile && added != choices.end();
        Q_EMIT selected(gainedChoice ? *added : next);
    });
}

void FormPane::add(ProfileKind kind) {
    const auto old = m_editor.config();
    const auto subject = m_selection.in(*old);
    const std::size_t hub = subject ? subject->profile.hub : 0;
    const auto earlier =
        std::ranges::count_if(old->profiles, [&](const Profile& each) { return each.hub <= hub && each.kind <= kind; });
    m_editor.change([kind, hub](const HubConfig& config) { return addProfile(config, kind, hub); },
                    [this, earlier] { Q_EMIT selected({static_cast<std::size_t>(earlier)}); });
}

} // namespace headroom
