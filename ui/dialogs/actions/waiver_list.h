#pragma once

#include "actions/plan.h"
#include "ui/widgets/panel.h"

class QLabel;
class QListWidget;

namespace headroom {

/// A box to tick for each risk that a plan avoids. It is hidden while there is none.
class WaiverList : public Panel {
    Q_OBJECT
public:
    WaiverList();

    /// A box that is ticked stays so.
    void present(const std::vector<Waiver>& waivers);
    Strings ticked() const;

Q_SIGNALS:
    void changed();

private:
    QLabel* m_heading;
    QListWidget* m_list;
};

} // namespace headroom
