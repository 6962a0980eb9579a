#include "ui/pages/profiles/source_pane.h"

#include "ui/pages/profiles/profile_details.h"
#include "ui/pages/profiles/profile_editor.h"
#include "ui/pages/profiles/yaml_view.h"
#include "ui/widgets/safe_text.h"

#include <QTabBar>

#include <fmt/format.h>

#include <span>

namespace headroom {
namespace {

/// Zeros where nothing is written there.
std::pair<int, int> linesOf(const HubConfig& config, const Place& place) {
    const YamlDocument& layer = config.layers[place.layer];
    const std::vector<YamlEntry> trail = layer.follow(place.path);
    if (trail.size() < place.path.steps.size()) {
        return {};
    }
    return {static_cast<int>(trail.back().line()),
            static_cast<int>(
                1 + std::ranges::count(std::string_view(layer.bytes()).substr(0, trail.back().value().end), '\n'))};
}

} // namespace

SourcePane::SourcePane(ProfileEditor& editor) : Panel(6), m_editor(editor), m_tabs(new QTabBar), m_view(new YamlView) {
    m_tabs->setObjectName(qs("Layers"));
    m_tabs->setAccessibleName(qs("Layers, the last of which wins"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setElideMode(Qt::ElideMiddle);

    column().setSpacing(2);
    column().addWidget(m_tabs);
    column().addWidget(m_view);

    connect(&editor, &ProfileEditor::opened, this, &SourcePane::showLayers);
    connect(&editor, &ProfileEditor::textChanged, this, &SourcePane::showText);
    connect(&editor, &ProfileEditor::checked, this, &SourcePane::showText);
    connect(m_tabs, &QTabBar::currentChanged, this, &SourcePane::showText);
    connect(m_view, &YamlView::lineVisited, this, &SourcePane::visit);
    connect(m_view, &YamlView::typed, this, [this](const std::string& bytes, int line) {
        m_editor.setBytes(layer(), bytes, fmt::format("line {} of {}", line, layer()));
    });
}

std::size_t SourcePane::layer() const {
    return std::max(m_tabs->currentIndex(), 0);
}

void SourcePane::showLayers() {
    const QSignalBlocker quiet(m_tabs);
    m_focus.reset();
    while (m_tabs->count() > 0) {
        m_tabs->removeTab(0);
    }
    for (const std::string& path : m_editor.draft() ? m_editor.draft()->paths() : Strings()) {
        m_tabs->setTabToolTip(m_tabs->addTab(qs(fileNameIn(path)).replace(u'&', qs("&&"))), plainTip(path));
    }
    m_tabs->updateGeometry();
    m_view->setBytes("", false);
    showText();
    m_view->moveCursor(QTextCursor::Start);
}

void SourcePane::showText() {
    const ConfigDraft* draft = m_editor.draft();
    if (!draft || layer() >= draft->texts().size()) {
        return;
    }
    m_view->setBytes(draft->texts()[layer()].bytes, !draft->isReadOnly());
    const auto config = m_editor.config();
    const auto [first, last] =
        config && m_focus && m_focus->layer == layer() ? linesOf(*config, *m_focus) : std::pair(0, 0);
    m_view->setFocusLines(first, last);
    if (config && !m_editor.isCheckCurrent()) {
        return;
    }
    std::map<int, Severity> marks;
    ProfileFindings findings = config ? m_editor.preflight()->findings : ProfileFindings();
    for (const ProfileCheck& check :
         config ? std::span(m_editor.preflight()->profiles) : std::span<const ProfileCheck>()) {
        std::ranges::move(check.allFindings(), std::back_inserter(findings));
    }
    for (const ProfileFinding& finding : findings) {
        if (finding.layer == layer()) {
            Severity& mark = marks.try_emplace(static_cast<int>(finding.line), severityOf(finding)).first->second;
            mark = std::min(mark, severityOf(finding));
        }
    }
    if (const auto fault = faultOf(*draft); fault && fault->first == layer()) {
        marks[static_cast<int>(fault->second)] = Severity::Critical;
    }
    m_view->setMarks(std::move(marks));
}

void SourcePane::focusOn(const std::optional<Place>& place, bool scrolls) {
    m_focus = place;
    const auto config = m_editor.config();
    if (place && config && scrolls) {
        m_tabs->setCurrentIndex(static_cast<int>(place->layer));
    }
    showText();
    if (place && config && scrolls) {
        m_view->reveal(static_cast<int>(config->lineOf(*place)));
    }
}

void SourcePane::goTo(std::size_t layer, std::size_t line) {
    m_tabs->setCurrentIndex(static_cast<int>(layer));
    m_view->goTo(static_cast<int>(line));
}

void SourcePane::visit(int line) {
    const auto config = m_editor.config();
    const auto holds = [&](const Place& place) {
        const auto [first, last] = place.layer == layer() ? linesOf(*config, place) : std::pair(0, 0);
        return first <= line && line <= last;
    };
    for (std::size_t index = 0; config && m_view->hasFocus() && index < config->profiles.size(); ++index) {
        if (!holds(config->profiles[index].place)) {
            continue;
        }
        Selection selection{index};
        for (const ProfileOption& option : config->profiles[index].options) {
            for (const Choice& choice : option.choices) {
                selection = holds(choice.place) ? Selection{index, choice.option, choice.key} : selection;
            }
        }
        Q_EMIT visited(selection);
    }
}

} // namespace headroom
