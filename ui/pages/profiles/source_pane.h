#pragma once

#include "ui/pages/profiles/selection.h"
#include "ui/widgets/panel.h"

class QTabBar;

namespace headroom {

class ProfileEditor;
class YamlView;

/// The text of the open files, a tab for each layer.
class SourcePane : public Panel {
    Q_OBJECT

public:
    explicit SourcePane(ProfileEditor& editor);

    /// Tints the lines of what is at this place, and where `scrolls` brings them into view.
    void focusOn(const std::optional<Place>& place, bool scrolls);
    void goTo(std::size_t layer, std::size_t line);

Q_SIGNALS:
    /// The user has put the cursor in a profile.
    void visited(const headroom::Selection& selection);

private:
    std::size_t layer() const;
    void showLayers();
    void showText();
    void visit(int line);

    ProfileEditor& m_editor;
    QTabBar* m_tabs;
    YamlView* m_view;
    std::optional<Place> m_focus;
};

} // namespace headroom
