#include "ui/workspace/page_view.h"

#include "ui/widgets/safe_text.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QShortcut>
#include <QShowEvent>
#include <QSplitter>
#include <QStackedWidget>

#include <fmt/format.h>

namespace headroom {

PageView::PageView(Workspace& workspace, std::string_view title)
    : m_workspace(workspace),
      m_header(new QHBoxLayout),
      m_subtitle(makeLabel("", TextStyle::Muted)),
      m_filter(new QLineEdit),
      m_stack(new QStackedWidget),
      m_splitter(makeSplitter(Qt::Horizontal)),
      m_placeholder(new Placeholder),
      m_detail(new DetailPane) {
    setAccessibleName(qs(title));
    m_filter->setObjectName(qs("filter"));
    m_filter->setAccessibleName(qs("Filter"));
    m_filter->setPlaceholderText(qs("Filter"));
    m_filter->setClearButtonEnabled(true);
    m_filter->addAction(glyphIcon("search"), QLineEdit::LeadingPosition);
    m_filter->setFixedWidth(220);
    m_subtitle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_subtitle->setContentsMargins(4, 4, 0, 0);
    m_header->setSpacing(8);
    m_header->addWidget(makeLabel(title, TextStyle::Title));
    m_header->addWidget(m_subtitle, 1);
    m_header->addWidget(m_filter);
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(m_splitter);
    auto* column = bareLayout<QVBoxLayout>(this, 10);
    column->addLayout(m_header);
    column->addWidget(m_stack, 1);

    connect(m_placeholder, &Placeholder::commandChosen, this, &PageView::commandChosen);
    connect(m_detail, &DetailPane::commandChosen, this, &PageView::commandChosen);
    connect(&workspace, &Workspace::opened, this, &PageView::reset);
    connect(&workspace, &Workspace::analysisChanged, this, &PageView::refresh);
    connect(&workspace, &Workspace::statusChanged, this, [this] {
        if (m_stack->currentWidget() == m_placeholder) {
            refresh();
        }
    });
}

void PageView::setContent(QWidget* content, Table* main, int percent) {
    m_main = main;
    m_splitter->addWidget(content);
    if (!content->isAncestorOf(m_detail)) {
        m_splitter->addWidget(m_detail);
        shareWidth(percent);
    }
    auto* enterList = new QShortcut(Qt::Key_Down, m_filter, nullptr, nullptr, Qt::WidgetShortcut);
    connect(enterList, &QShortcut::activated, main, qOverload<>(&QWidget::setFocus));
    connect(main, &Table::picked, this, &PageView::refresh);
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& words) {
        m_main->setFilter(words);
        refresh();
    });
}

std::string PageView::filterText() const {
    return m_filter->text().trimmed().toStdString();
}

void PageView::setFilterShown(bool isShown) {
    m_filter->setVisible(isShown);
}

void PageView::shareWidth(int percent) {
    m_splitter->setSizes({percent * 100, (100 - percent) * 100});
}

void PageView::addTool(QWidget* tool) {
    m_header->insertWidget(m_header->count() - 1, tool);
}

void PageView::setSubtitle(std::string_view text) {
    m_subtitle->setText(qs(text));
}

void PageView::reset() {
    for (Table* table : findChildren<Table*>()) {
        table->setRows({});
    }
    m_detail->present("", {});
    forget();
    refresh();
}

void PageView::refresh() {
    if (!isVisible()) {
        return;
    }
    setSubtitle("");
    const auto analysis = m_workspace.analysis();
    m_detail->setOrigin(analysis ? fmt::format("From Headroom, on {} at {}.", m_workspace.target()->label,
                                               formatTime(analysis->snapshot().now))
                                 : "");
    const std::optional<Vacancy> vacancy = analysis ? present(*analysis) : presentAlone();
    if (vacancy) {
        m_placeholder->present(*vacancy);
    }
    m_stack->setCurrentWidget(vacancy ? static_cast<QWidget*>(m_placeholder) : m_splitter);
}

bool PageView::reveal(const std::string& id, const std::string& innerId) {
    m_filter->clear();
    m_main->selectId(id);
    m_main->setFocus();
    bool isSelected = m_main->selectedId() == id;
    if (!isSelected) {
        awaitRow(id);
    }
    for (Table* inner : findChildren<Table*>()) {
        if (inner != m_main) {
            inner->rows().positionOf(innerId) < 0 ? inner->clearSelection() : inner->selectId(innerId);
            isSelected = isSelected && inner->selectedId() == innerId;
        }
    }
    return isSelected;
}

Table* PageView::currentTable() const {
    auto* focused = qobject_cast<Table*>(focusWidget());
    Table* table = focused ? focused : m_main;
    return table->isVisible() ? table : nullptr;
}

void PageView::focusFilter() {
    m_filter->setFocus();
    m_filter->selectAll();
}

void PageView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

Vacancy PageView::connectionVacancy() const {
    const ConnectionStatus& status = m_workspace.status();
    const Target* target = m_workspace.target();
    if (const auto& error = status.error) {
        const std::string title = target && target->isDump() ? "Cannot open the dump" : "Cannot connect";
        const bool saysMore = error->stage != Stage::Connection && error->stage != Stage::File;
        return {Severity::Critical,
                saysMore ? fmt::format("{}: {}", title, stageName(error->stage)) : title,
                error->message + "\n\n" + error->remedy,
                "",
                {{"Try again", command::Reconnect{}}}};
    }
    if (status.state == ConnectionStatus::State::LoggingIn) {
        return {Severity::Progress, "Logging in",
                status.loginMessage.empty()
                    ? "The kubeconfig's login plugin is running. It may have opened your browser."
                    : status.loginMessage};
    }
    return {Severity::Progress, "Loading",
            target ? fmt::format("Reading {}.", target->label) : "Looking for a kubeconfig."};
}

std::optional<Vacancy> PageView::vacancyFor(const Source& source) const {
    if (source.isKnown()) {
        return std::nullopt;
    }
    if (source.state == SourceState::Loading || m_workspace.status().error) {
        return connectionVacancy();
    }
    const bool isForbidden = source.state == SourceState::Forbidden;
    const Error error = source.error.value_or(Error{Stage::Forbidden, capitalised(source.gap()) + "."});
    return Vacancy{isForbidden ? Severity::Neutral : Severity::Critical,
                   fmt::format("{} {}", contains(source.resource, ".") ? source.resource : capitalised(source.resource),
                               isForbidden ? "are forbidden" : "cannot be read"),
                   error.message + "\n\n" + error.remedy, isForbidden ? "lock" : ""};
}

} // namespace headroom
