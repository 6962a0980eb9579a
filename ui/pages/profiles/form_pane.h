#pragma once

#include "ui/pages/profiles/selection.h"
#include "ui/widgets/panel.h"

class QLabel;
class QTabBar;

namespace headroom {

class PoolForm;
class ProfileEditor;
class ProfileForm;

/// The forms, with the buttons that add, copy, move and delete what they show.
class FormPane : public Panel {
    Q_OBJECT

public:
    explicit FormPane(ProfileEditor& editor);

    void present(const Selection& selection, const ResolvedCheck* check);
    /// Of what the form on show edits.
    std::optional<Place> place() const;

Q_SIGNALS:
    void selected(const headroom::Selection& selection);
    void placeChanged();

private:
    QWidget* makeTools();
    /// Afterwards it selects the choice or profile that is new, if any, or else the profile `offset` further on.
    void arrange(const std::function<ConfigChange(const Subject&)>& make, int offset);
    void add(ProfileKind kind);

    ProfileEditor& m_editor;
    Selection m_selection;
    QTabBar* m_tabs;
    ProfileForm* m_profile;
    PoolForm* m_pools;
    QLabel* m_hint;
    QAction* m_addWorker = nullptr;
    QAction* m_addChoice = nullptr;
    std::vector<QWidget*> m_tools; ///< The first needs no profile to act on.
};

} // namespace headroom
