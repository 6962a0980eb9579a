#include "ui/dialogs/settings/settings_dialog.h"

#include "core/shell.h"
#include "metering/prometheus.h"
#include "session/recorder_lock.h"
#include "ui/dialogs/settings/price_table.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include <fmt/format.h>
#include <span>

namespace headroom {
namespace {

Strings typesIn(const Analysis* analysis) {
    std::set<std::string> types;
    for (const GroupSummary& each : analysis ? std::span(analysis->groups) : std::span<const GroupSummary>()) {
        std::ranges::for_each(each.group->nodes, [&](const auto& node) { types.insert(node->instanceType()); });
    }
    types.erase("");
    return {types.begin(), types.end()};
}

std::string contextOf(const Workspace& workspace) {
    return workspace.target() && !workspace.target()->isDump() ? workspace.target()->id : "";
}

std::string recorderText(const Workspace& workspace) {
    if (contextOf(workspace).empty() || !workspace.session()) {
        return "It records one context or several while no window is open. Open a context to see whether it has one.";
    }
    if (const auto process = runningRecorder(workspace.session()->database())) {
        return fmt::format("A recorder is running for this cluster, as process {}.", *process);
    }
    return fmt::format(
        "No recorder is running for this cluster, so its history has a gap whenever no window is open. Start one with "
        "“systemctl --user enable --now headroom-recorder”, or with “{}”.",
        shellCommand({"headroomctl", "record", "--context=" + workspace.target()->context.value().name}));
}

} // namespace

SettingsDialog::SettingsDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      m_workspace(workspace),
      m_context(contextOf(workspace)),
      m_theme(new QComboBox),
      m_notifies(new QCheckBox(qs("Desktop notifications"))),
      m_prometheus(new QLineEdit(qs(workspace.contextSettings().prometheus))),
      m_prices(new PriceTable(typesIn(workspace.analysis().get()), workspace.settings().prices)),
      m_fault(makeParagraph("", TextStyle::Strong)),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel)) {
    setWindowTitle(qs("Settings"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(540, 680);
    m_theme->setObjectName(qs("Theme"));
    m_theme->setAccessibleName(qs("Theme"));
    m_theme->addItems({qs("System"), qs("Light"), qs("Dark")});
    m_theme->setCurrentIndex(static_cast<int>(workspace.settings().theme));
    m_notifies->setObjectName(m_notifies->text());
    m_notifies->setChecked(workspace.settings().notifies);
    m_prometheus->setObjectName(qs("Prometheus"));
    m_prometheus->setAccessibleName(qs("Prometheus"));
    m_prometheus->setPlaceholderText(qs("monitoring/prometheus:9090 or http://localhost:9090"));
    m_prometheus->setEnabled(!m_context.empty());
    m_buttons->button(QDialogButtonBox::Save)->setObjectName(qs("Save settings"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(18, 18, 18, 14);
    column->setSpacing(6);
    auto* general = new QHBoxLayout;
    general->setSpacing(10);
    general->addWidget(makeLabel("Theme"));
    general->addWidget(m_theme);
    general->addStretch();
    general->addWidget(m_notifies);
    column->addLayout(general);
    const auto addPart = [&](const std::string& title, std::string_view explanation, QWidget* field) {
        column->addSpacing(12);
        column->addWidget(makeParagraph(title, TextStyle::Strong));
        column->addWidget(makeParagraph(explanation, TextStyle::Small));
        if (field) {
            column->addWidget(field, field == m_prices ? 1 : 0);
        }
    };
    addPart("Recorder", recorderText(workspace), nullptr);
    addPart(m_context.empty() ? "Prometheus" : "Prometheus of " + workspace.target()->label,
            m_context.empty()
                ? "It is set for each context. Open one first."
                : "A Service as NAMESPACE/NAME:PORT, or a URL. It gives GPU load, and fills the history's gaps.",
            m_prometheus);
    addPart("Your own prices",
            "US dollars for an hour of one node, in every context. Leave one empty for the list price. Without a spot "
            "price, a spot node's cost is shown as an upper bound.",
            m_prices);
    column->addWidget(m_fault);
    column->addSpacing(6);
    column->addWidget(m_buttons);

    connect(m_prometheus, &QLineEdit::textChanged, this, &SettingsDialog::check);
    connect(m_prices, &PriceTable::changed, this, &SettingsDialog::check);
    m_buttons->button(QDialogButtonBox::Save)->setProperty(primaryProperty, true);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::save);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    check();
}

void SettingsDialog::check() {
    const std::string address = m_prometheus->text().trimmed().toStdString();
    const auto checked = m_prices->prices().and_then(
        [&](const Prices&) { return address.empty() ? PrometheusAddress() : PrometheusAddress::parse(address); });
    m_fault->setText(qs(checked ? "" : errorText(checked.error())));
    m_fault->setVisible(!checked);
    m_buttons->button(QDialogButtonBox::Save)->setEnabled(checked.has_value());
}

void SettingsDialog::save() {
    const auto theme = static_cast<ThemeChoice>(m_theme->currentIndex());
    if (theme != m_workspace.settings().theme) {
        applyTheme(theme);
    }
    m_workspace.changeSettings([&](UserSettings& stored) {
        stored.theme = theme;
        stored.notifies = m_notifies->isChecked();
        stored.prices = m_prices->prices().value_or(stored.prices);
    });
    if (!m_context.empty() && m_context == contextOf(m_workspace)) {
        m_workspace.changeContextSettings(
            [&](ContextSettings& stored) { stored.prometheus = m_prometheus->text().trimmed().toStdString(); });
    }
    accept();
}

} // namespace headroom
