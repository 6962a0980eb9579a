#pragma once

#include "present/json_output.h"
#include "session/latest.h"
#include "ui/workspace/page_view.h"

class QComboBox;

namespace headroom {

class PodEditor;

class WhatIfPage : public PageView {
public:
    explicit WhatIfPage(Workspace& workspace);

    void startFrom(const Pod& pod);

private:
    std::optional<Vacancy> present(const Analysis& analysis) override;
    void forget() override;
    void judge();
    void presentTrials();

    PodEditor* m_editor;
    QComboBox* m_choice;
    Table* m_table;
    QTimer m_pause;
    Result<std::vector<Trial>> m_trials;
    std::weak_ptr<const Analysis> m_judgedOn;
    Latest<Result<std::vector<Trial>>> m_judging;
    bool m_selectsMeantGroup = true;
};

} // namespace headroom
