#pragma once

#include "ui/widgets/glyphs.h"
#include "ui/workspace/workspace.h"

class QComboBox;
class QToolButton;

namespace headroom {

/// The toolbar: which cluster and namespace are on show, how old the data is, and how the context is marked.
class ContextBar : public QWidget {
    Q_OBJECT
public:
    explicit ContextBar(Workspace& workspace);

    /// A button for it, at the right end.
    void addTool(QAction* action);

Q_SIGNALS:
    /// A context or a namespace has been picked.
    void chosen();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void addColourMenu();
    void showTargets();
    void showNamespaces();
    void showAge();
    void chooseNamespace(int position);

    Workspace& m_workspace;
    QComboBox* m_contexts;
    QComboBox* m_namespaces;
    Badge* m_age;
    Badge* m_insecure;
    QToolButton* m_readOnly;
    QToolButton* m_colour;
    QTimer m_clock;
};

} // namespace headroom
