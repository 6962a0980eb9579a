#pragma once

#include "ui/workspace/page.h"

#include <QListWidget>

namespace headroom {

/// The list of pages. Its rows are in the order of Page.
class Navigation : public QListWidget {
    Q_OBJECT
public:
    Navigation();

    /// The figure beside a page's name; none for zero.
    void setCount(Page page, std::int64_t count);
    /// Icons alone, which leaves a narrow window its width for tables.
    void setCompact(bool isCompact);
};

} // namespace headroom
