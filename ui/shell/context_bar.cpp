#include "ui/shell/context_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/safe_text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QInputDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QStylePainter>
#include <QToolButton>
#include <QVariant>
#include <QWheelEvent>

#include <fmt/chrono.h>

namespace headroom {
namespace {

constexpr int stripeHeight = 4;

QIcon swatch(const std::string& colour) {
    QPixmap pixmap(32, 32);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    fillRounded(painter, QRectF(6, 6, 20, 20), colour.empty() ? QColor(128, 136, 152, 90) : QColor(qs(colour)), 10);
    return pixmap;
}

/// Widens for a long name while the bar has room.
class NameCombo : public QComboBox {
public:
    QSize sizeHint() const override {
        const int wanted = std::min(fontMetrics().horizontalAdvance(currentText()) + 60, 480);
        return QComboBox::sizeHint().expandedTo({wanted, 0});
    }

private:
    // A stray turn of the wheel must not switch to another cluster.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    // Nor must a stray key: the choice is made in the open list, with Enter.
    void keyPressEvent(QKeyEvent* event) override {
        const bool opens = event->key() == Qt::Key_Space || event->key() == Qt::Key_F4 ||
                           (event->key() == Qt::Key_Down && event->modifiers().testFlag(Qt::AltModifier));
        opens ? showPopup() : event->ignore();
    }

    void inputMethodEvent(QInputMethodEvent* event) override { event->ignore(); }

    void paintEvent(QPaintEvent* event) override {
        if (currentIndex() < 0) {
            QComboBox::paintEvent(event);
            return;
        }
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const int field =
            style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this).width();
        const int icon = option.currentIcon.isNull() ? 0 : option.iconSize.width() + 4;
        // The end of a long name, such as an ARN, is what tells clusters apart.
        option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideLeft, field - icon - 2);
        QStylePainter painter(this);
        painter.setPen(palette().color(QPalette::Text));
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

QComboBox* makeCombo(std::string_view name, int characters) {
    auto* combo = new NameCombo;
    QObject::connect(combo, &QComboBox::currentTextChanged, combo, &QWidget::updateGeometry);
    combo->setObjectName(qs(name));
    combo->setAccessibleName(qs(name));
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setMinimumContentsLength(characters);
    return combo;
}

std::pair<Severity, std::string> describeAge(const Workspace& workspace) {
    using Phase = ConnectionStatus::State;
    const ConnectionStatus& status = workspace.status();
    const Target* target = workspace.target();
    if (const auto analysis = workspace.analysis(); analysis && target && target->isDump()) {
        const auto captured = fmt::gmtime(analysis->snapshot().now.time_since_epoch().count());
        return {Severity::Neutral,
                target->isExample() ? "Example, not live" : fmt::format("Dump of {:%Y-%m-%d %H:%M} UTC", captured)};
    }
    if (status.confirmed) {
        const std::string age =
            formatDuration(std::chrono::floor<Seconds>(std::chrono::system_clock::now() - *status.confirmed));
        if (status.isCurrent) {
            return {Severity::Good, fmt::format("Live, {} ago", age)};
        }
        return {status.state == Phase::Lost ? Severity::Critical : Severity::Warning,
                fmt::format("Stale, {} old", age)};
    }
    if (status.state == Phase::Lost) {
        return {Severity::Critical, "No data"};
    }
    if (status.podsSoFar.count > 0) {
        return {Severity::Progress, "Loading, " + counted(status.podsSoFar.count, "pod") + " so far"};
    }
    return {Severity::Progress, status.state == Phase::LoggingIn ? "Logging in" : "Loading"};
}

} // namespace

ContextBar::ContextBar(Workspace& workspace)
    : m_workspace(workspace),
      m_contexts(makeCombo("Context", 18)),
      m_namespaces(makeCombo("Namespace", 12)),
      m_age(new Badge),
      m_insecure(new Badge(Severity::Warning, "TLS not verified")),
      m_readOnly(new QToolButton),
      m_colour(new QToolButton) {
    m_age->setObjectName(qs("Age"));
    m_insecure->setObjectName(qs("Insecure"));
    m_insecure->setToolTip(plainTip("This context sets insecure-skip-tls-verify, so anyone on the way could pose as "
                                    "the cluster and take your credentials."));
    m_contexts->setPlaceholderText(qs("Choose a context"));
    m_readOnly->setObjectName(qs("Read-only"));
    m_readOnly->setCheckable(true);
    m_readOnly->setToolTip(plainTip("Mark this cluster as one that Headroom must never change, through any context"));
    addColourMenu();

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 9, 12, 9);
    row->setSpacing(8);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_contexts, m_namespaces, m_age, m_insecure}) {
        row->addWidget(widget);
    }
    row->addStretch();
    for (QToolButton* button : {m_readOnly, m_colour}) {
        button->setAutoRaise(true);
        button->setMinimumHeight(m_contexts->sizeHint().height());
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        row->addWidget(button);
    }

    connect(m_contexts, &QComboBox::activated, this,
            [this](int position) { m_workspace.switchTo(m_contexts->itemData(position).toString().toStdString()); });
    connect(m_namespaces, &QComboBox::activated, this, &ContextBar::chooseNamespace);
    connect(m_readOnly, &QToolButton::clicked, this, [this](bool isOn) { m_workspace.setReadOnly(isOn); });
    connect(&workspace, &Workspace::marksChanged, this, &ContextBar::showTargets);
    for (QComboBox* combo : {m_contexts, m_namespaces}) {
        connect(combo, &QComboBox::activated, this, &ContextBar::chosen);
    }
    connect(&workspace, &Workspace::targetsChanged, this, &ContextBar::showTargets);
    connect(&workspace, &Workspace::opened, this, &ContextBar::showTargets);
    connect(&workspace, &Workspace::analysisChanged, this, &ContextBar::showNamespaces);
    connect(&workspace, &Workspace::analysisChanged, this, &ContextBar::showAge);
    connect(&workspace, &Workspace::statusChanged, this, &ContextBar::showAge);
    connect(&m_clock, &QTimer::timeout, this, &ContextBar::showAge);
    m_clock.start(Seconds(1));
    showTargets();
}

void ContextBar::addTool(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->iconText());
    button->setAutoRaise(true);
    button->setMinimumHeight(m_contexts->sizeHint().height());
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setToolTip(plainTip(action->shortcut().toString(QKeySequence::NativeText).toStdString()));
    QWidget* last = layout()->itemAt(layout()->count() - 1)->widget();
    layout()->addWidget(button);
    setTabOrder(last, button);
}

void ContextBar::addColourMenu() {
    auto* menu = new QMenu(m_colour);
    for (const auto& [name, value] : {std::pair("None", ""),
                                      {"Red", "#e5484d"},
                                      {"Orange", "#f08c1a"},
                                      {"Green", "#30a46c"},
                                      {"Blue", "#3e82f7"},
                                      {"Purple", "#8e4ec6"}}) {
        menu->addAction(swatch(value), qs(name), this, [this, colour = std::string(value)] {
            m_workspace.changeContextSettings([&](ContextSettings& own) { own.colour = colour; });
        });
    }
    m_colour->setObjectName(qs("Colour"));
    m_colour->setText(qs("Colour"));
    m_colour->setToolTip(plainTip("Give this context a colour, to tell it from the others at a glance"));
    connect(m_colour, &QToolButton::clicked, menu,
            [this, menu] { menu->popup(m_colour->mapToGlobal(m_colour->rect().bottomLeft())); });
}

void ContextBar::showTargets() {
    const Target* current = m_workspace.target();
    m_contexts->clear();
    for (const Target& target : m_workspace.targets()) {
        const bool isBroken = target.context && target.context->fault;
        const QIcon icon = isBroken ? glyphIcon("warning") : swatch(m_workspace.storedFor(target.id).colour);
        m_contexts->addItem(target.isDump() ? glyphIcon("copy") : icon, qs(target.label), qs(target.id));
        m_contexts->setItemData(m_contexts->count() - 1,
                                plainTip(isBroken ? target.context->fault->message : target.label), Qt::ToolTipRole);
    }
    if (current && m_contexts->findData(qs(current->id)) < 0) {
        m_contexts->addItem(glyphIcon("warning"), qs(current->label), qs(current->id));
    }
    m_contexts->setCurrentIndex(current ? m_contexts->findData(qs(current->id)) : -1);
    m_insecure->setVisible(current && current->context && current->context->cluster.insecure);
    m_readOnly->setChecked(m_workspace.isReadOnly());
    m_readOnly->setText(qs(m_workspace.isReadOnly() ? "Read-only" : "Mark read-only"));
    m_readOnly->setIcon(m_workspace.isReadOnly() ? glyphIcon("lock") : QIcon());
    m_readOnly->setEnabled(!m_workspace.isReadOnlyForced());
    m_readOnly->setVisible(current && !current->isDump());
    m_colour->setVisible(current && !current->isDump());
    m_colour->setIcon(swatch(m_workspace.contextSettings().colour));
    showNamespaces();
    showAge();
    update();
}

void ContextBar::showNamespaces() {
    const auto analysis = m_workspace.analysis();
    Strings names = analysis ? analysis->namespaces : Strings();
    if (!m_workspace.ns().empty()) {
        appendUnique(names, m_workspace.ns());
    }
    QStringList listed{qs("All namespaces")};
    std::ranges::transform(names, std::back_inserter(listed), qs);
    const std::string only = analysis ? analysis->snapshot().source(Kind::Pod).onlyNamespace : "";
    listed[0] = only.empty() || !m_workspace.ns().empty() ? listed[0] : qs(only + " only");
    if (analysis && !analysis->snapshot().source(Kind::Namespace).isKnown()) {
        listed << qs("Another…");
    }
    if (setEntries(*m_namespaces, listed)) {
        for (int position = 0; position <= std::ssize(names); ++position) {
            m_namespaces->setItemData(position, position == 0 ? qs("") : qs(names[position - 1]));
        }
    }
    m_namespaces->setCurrentIndex(std::max(m_namespaces->findData(qs(m_workspace.ns())), 0));
}

void ContextBar::chooseNamespace(int position) {
    const auto choose = [this](const QString& name) {
        m_workspace.changeContextSettings([&](ContextSettings& own) { own.ns = name.trimmed().toStdString(); });
    };
    if (const QVariant name = m_namespaces->itemData(position); name.isValid()) {
        choose(name.toString());
        return;
    }
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(qs("Namespace"));
    dialog->setLabelText(qs("This account may not list namespaces. Name the one to read:"));
    connect(dialog, &QInputDialog::textValueSelected, this, choose);
    connect(dialog, &QDialog::finished, this, &ContextBar::showNamespaces);
    dialog->open();
}

void ContextBar::showAge() {
    const auto [severity, text] = describeAge(m_workspace);
    m_age->set(severity, text);
}

void ContextBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().surface);
    painter.fillRect(0, height() - 1, width(), 1, colours().border);
    if (const QColor colour(qs(m_workspace.contextSettings().colour)); colour.isValid()) {
        painter.fillRect(rect(), tint(colour, 0.1F));
        painter.fillRect(0, height() - stripeHeight, width(), stripeHeight, colour);
    }
}

} // namespace headroom
