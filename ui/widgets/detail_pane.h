#pragma once

#include "present/document/parts.h"
#include "ui/widgets/panel.h"

class QScrollArea;

namespace headroom {

/// Shows a document, and remakes only the parts that change, so that scrolling and selected text survive updates.
class DetailPane : public Panel {
    Q_OBJECT
public:
    DetailPane();

    /// It scrolls back to the top when `subject` changes.
    void present(const std::string& subject, Document document);

    /// Says which cluster and moment its document is about.
    void setOrigin(std::string origin) { m_origin = std::move(origin); }
    void copyAsMarkdown() const;
    /// The height at which it would not scroll.
    int neededHeight() const;
    /// Presses the first button whose command passes the test, and says whether there is one.
    bool press(const std::function<bool(const Command&)>& isMeant);

Q_SIGNALS:
    void commandChosen(const headroom::Command& command);
    void snippetCopied(const std::string& text);

private:
    struct WidgetMaker;

    QScrollArea* m_scroll;
    QVBoxLayout* m_layout;
    std::string m_subject;
    std::string m_origin;
    Document m_document;
};

} // namespace headroom
