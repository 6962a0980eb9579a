#pragma once

#include "engine/analysis.h"

#include <QListWidget>

namespace headroom {

/// The list of pages. Its rows are in the order of Page.
class Navigation : public QListWidget {
    Q_OBJECT
public:
    Navigation();

    /// The figure beside a page's name; none for zero.
    void setCount(Page page, std::int64_t count);
};

} // namespace headroom
