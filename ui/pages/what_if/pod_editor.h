#pragma once

#include "kube/manifest.h"

#include <QTabWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace headroom {

/// What the user has put into the editor, as a value that another thread can read.
struct Draft {
    std::optional<std::string> manifest; ///< Set where the YAML tab is in use.
    Result<Pod> pod;
    bool isAdmitted = false; ///< The pod is a real one, so admission has already done its work.
};

/// The pod to try: a form, which can start from a pending pod, or YAML that is pasted or dropped.
class PodEditor : public QTabWidget {
    Q_OBJECT
public:
    PodEditor();

    void startFrom(const Pod& pod);
    /// Forgets the real pod that the form started from.
    void reset();
    void loadFile(const std::string& path);
    Draft draft(const std::string& ns) const;

Q_SIGNALS:
    void edited();
    void loadFailed(const headroom::Error& error);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void fill(const PodRequirements& requirements);
    /// Reports a text that does not.
    bool fitsLimit(const QString& text);

    std::optional<Pod> m_base;
    QLabel* m_origin;
    QLineEdit* m_requests;
    QLineEdit* m_selector;
    QLineEdit* m_tolerations;
    QPlainTextEdit* m_manifest;
};

} // namespace headroom
