#pragma once

#include <QDialog>

class QListWidget;
class QTextBrowser;

namespace headroom {

/// The manual that is built into the program, with a list of its pages.
class ManualDialog : public QDialog {
public:
    explicit ManualDialog(QWidget* parent);

private:
    void follow(const QUrl& link);

    QListWidget* m_pages;
    QTextBrowser* m_text;
};

} // namespace headroom
