#pragma once

#include "ui/pages/profiles/selection.h"
#include "ui/workspace/page_view.h"

class QComboBox;
class QPushButton;
class QTabWidget;

namespace headroom {

class FormPane;
class OpenMenu;
class ProfileEditor;
class ProfileSizes;
class SourcePane;

class ProfilesPage : public PageView {
public:
    struct Named {
        std::string name;
        std::string ns; ///< Of its hub. Empty for one of the open files.
    };

    explicit ProfilesPage(Workspace& workspace);

    ProfileEditor& editor() const { return *m_editor; }
    void chooseFiles() const;
    /// Selects the profile that this pod was made from, now or once its file is open.
    void seek(const Pod& pod);
    /// Those of the open files or, with none open, of the deployed hubs.
    std::vector<Named> namedProfiles() const;
    void seek(const Named& profile);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::optional<Vacancy> present(const Analysis& /*analysis*/) override { return presentAlone(); }
    std::optional<Vacancy> presentAlone() override;
    void forget() override;
    void addTools();
    void presentTools();
    void presentRows(const Preflight& preflight);
    void findSought(const Preflight& preflight);
    const ResolvedCheck* selectedCheck() const;
    void select(const Selection& selection, bool scrolls);
    void selectResolved(std::size_t profile, std::size_t resolved);
    void takePickedRow();
    void carryOut(const Command& chosen);
    void repair(std::size_t finding);
    void takeSuggestedSize();

    ProfileEditor* m_editor;
    OpenMenu* m_openMenu;
    ProfileSizes* m_sizes;
    Table* m_table;
    FormPane* m_forms;
    SourcePane* m_source;
    QTabWidget* m_editors;
    QComboBox* m_against;
    QPushButton* m_save;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    Selection m_selection;
    std::size_t m_resolved = 0;
    bool m_scrollsToSelection = true;
    bool m_isFresh = true; ///< Nothing has been selected since the files were opened.
    std::optional<Pod> m_sought;
    std::string m_soughtName;
};

} // namespace headroom
