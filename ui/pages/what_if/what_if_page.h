#pragma once

#include "present/json_output.h"
#include "profiles/config.h"
#include "session/latest.h"
#include "ui/workspace/page_view.h"

class QComboBox;
class QStackedWidget;
class QTabBar;

namespace headroom {

class ClassPane;
class PodEditor;

class WhatIfPage : public PageView {
public:
    /// `files` gives the config that the Profiles page has open, if any.
    WhatIfPage(Workspace& workspace, std::function<std::shared_ptr<const HubConfig>()> files);

    void startFrom(const Pod& pod);

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    void forget() override;
    void judge();
    void presentTrials();

    bool showsClass() const;
    void presentClass();

    std::function<std::shared_ptr<const HubConfig>()> m_files;
    QTabBar* m_mode;
    ClassPane* m_class;
    PodEditor* m_editor;
    QComboBox* m_choice;
    Table* m_table;
    QTimer m_pause;
    Result<std::vector<Trial>> m_trials;
    std::weak_ptr<const Analysis> m_judgedOn;
    std::string m_judgedIn; ///< The namespace.
    Latest<Result<std::vector<Trial>>> m_judging;
    bool m_selectsMeantGroup = true;
};

} // namespace headroom
