#pragma once

#include "ui/widgets/theme.h"

#include <QVBoxLayout>
#include <QWidget>

namespace headroom {

/// A rounded ground for other widgets.
class Panel : public QWidget {
public:
    enum class Ground { Surface, Inset };

    explicit Panel(int padding, Ground ground = Ground::Surface);
    QVBoxLayout& column() { return *m_column; }
    /// Washes it with the severity's colour.
    void setSeverity(Severity severity);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QVBoxLayout* m_column;
    Ground m_ground;
    std::optional<Severity> m_severity;
};

/// Gives `widget` a layout of this type with no margins.
template <class Layout>
Layout* bareLayout(QWidget* widget, int spacing) {
    auto* layout = new Layout(widget);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(spacing);
    return layout;
}

/// Gives `dialog` a layout of this type with a dialog's margins.
template <class Layout>
Layout* dialogLayout(QWidget* dialog) {
    auto* layout = bareLayout<Layout>(dialog, 12);
    layout->setContentsMargins(18, 16, 18, 14);
    return layout;
}

} // namespace headroom
