#pragma once

#include "analysis/analysis.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace headroom {

/// A highlighted editor for a file's bytes, with line numbers and a mark on each line that has a finding.
/// Lines count from 1.
class YamlView : public QPlainTextEdit {
    Q_OBJECT

public:
    YamlView();

    /// It changes only what differs, so that the cursor and the scroll position stay.
    void setBytes(const std::string& bytes, bool isEditable);
    void setMarks(std::map<int, Severity> marks);
    /// Tints these lines. With `first` at 0 it tints none.
    void setFocusLines(int first, int last);
    /// Scrolls to the line where it is out of view.
    void reveal(int line);
    void goTo(int line);

Q_SIGNALS:
    void typed(const std::string& bytes, int line);
    /// The user has moved the cursor.
    void lineVisited(int line);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString shown() const;
    void fitGutter();
    void paintGutter() const;

    QWidget* m_gutter;
    QSyntaxHighlighter* m_highlighter;
    std::string m_bytes;
    std::map<int, Severity> m_marks;
    std::pair<int, int> m_focus;
    bool m_isSetting = false;
};

} // namespace headroom
