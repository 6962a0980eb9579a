#include "ui/dialogs/actions/log_dialog.h"

#include "session/background.h"
#include "ui/dialogs/actions/action_dialog.h"
#include "ui/dialogs/actions/plan_details.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/panes.h"

#include <QPushButton>

#include "ui/widgets/detail_pane.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/table.h"
#include <fmt/format.h>

namespace headroom {
namespace {

std::string outcomeTitle(const LoggedAction& action) {
    return capitalised(std::string(outcomeName(action.outcome)));
}

void addLines(Document& document, std::string title, std::string_view text) {
    std::vector<doc::Item> items;
    std::ranges::transform(split(text, "\n"), std::back_inserter(items),
                           [](const std::string& line) { return doc::Item{std::nullopt, line}; });
    addItems(document, std::move(title), std::move(items), 500);
}

} // namespace

LogDialog::LogDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      m_workspace(workspace),
      m_table(new Table("Actions", {{"Action", 70}, {"Outcome", 30}})),
      m_detail(new DetailPane),
      m_damage(makeParagraph("", TextStyle::Small)) {
    setWindowTitle(qs("Action log"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1040, 600);
    auto* close = new QPushButton(qs("Close"));
    auto* grid = dialogLayout<QGridLayout>(this);
    grid->addWidget(makeLabel("Action log", TextStyle::Title), 0, 0);
    grid->addWidget(framed(m_table), 1, 0);
    grid->addWidget(m_detail, 1, 1);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_damage, 1);
    footer->addWidget(close);
    grid->addLayout(footer, 2, 0, 1, 2);
    grid->setColumnStretch(0, 45);
    grid->setColumnStretch(1, 55);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    // Closing would take a running revert with it.
    connect(&workspace, &Workspace::opened, this, [this] { findChild<ActionDialog*>() ? load() : reject(); });
    connect(m_table, &Table::picked, this, &LogDialog::showSelected);
    connect(m_detail, &DetailPane::commandChosen, this, &LogDialog::revert);
    load();
}

void LogDialog::load() {
    inBackground(
        this, [log = ActionLog(m_workspace.context().database)] { return std::pair{log.read(), log.checkWhole()}; },
        [this](const std::pair<Result<LoggedActions>, Result<void>>& found) {
            const auto& [actions, whole] = found;
            m_damage->setText(qs(whole ? "" : errorText(whole.error())));
            m_actions = actions.value_or(LoggedActions());
            std::vector<doc::Row> rows;
            for (const LoggedAction& action : m_actions) {
                rows.push_back({std::to_string(action.id),
                                {{action.title, localTimeText(action.time), static_cast<double>(action.id)},
                                 stateCell(severityOf(action.outcome), outcomeTitle(action))}});
            }
            const char* none = whole ? "No action has been taken on this cluster." : "No entry could be salvaged.";
            m_table->setEmptyText(actions ? none : "The log cannot be read. " + actions.error().message);
            m_table->setRows(std::move(rows));
            showSelected();
        });
}

const LoggedAction* LogDialog::selected() const {
    const auto found = std::ranges::find(m_actions, parseInteger(m_table->selectedId()).value_or(0), &LoggedAction::id);
    return found == m_actions.end() ? nullptr : &*found;
}

void LogDialog::showSelected() {
    Document document;
    if (const LoggedAction* action = selected()) {
        document.emplace_back(doc::Heading{fmt::format("Entry {}", action->id),
                                           fmt::format("{} · context {}", localTimeText(action->time), action->context),
                                           severityOf(action->outcome), outcomeTitle(*action)});
        if (action->canRevert()) {
            document.emplace_back(doc::Buttons{{{"Revert…", command::Revert{}}}});
        }
        addLines(document, "Receipt",
                 action->outcome == Outcome::Unfinished ? "It is still running, or Headroom ended before it did."
                                                        : action->receipt);
        addLines(document, "Plan", action->plan);
    }
    m_detail->present(m_table->selectedId(), std::move(document));
}

void LogDialog::revert() {
    const LoggedAction* action = selected();
    if (const auto undo = decodeUndo(action ? action->undo : ""); action && undo) {
        const auto* bounds = std::get_if<BoundsRequest>(&*undo);
        auto* dialog = new ActionDialog(
            m_workspace,
            settledForm(fmt::format("Revert entry {}: {}", action->id, bounds ? bounds->name : "end the warm-up"),
                        "Revert", *undo, bounds && bounds->target == BoundsRequest::Target::DaskCluster),
            this);
        connect(dialog, &QDialog::finished, this, &LogDialog::load);
        dialog->open();
    }
}

} // namespace headroom
