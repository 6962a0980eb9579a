#pragma once

#include "analysis/analysis.h"
#include "history/dask_event_store.h"
#include "history/timeline.h"

#include <QPen>

class QPainter;

namespace headroom {

// What a step chart draws beside its lines.

struct Trace {
    enum class Role { Main, Second, Bound };

    std::string name;
    Role role = Role::Main;
    Timeline timeline;
};

QPen penFor(Trace::Role role);
Severity severityOf(DaskEventKind kind);

/// Names the traces that have data, on one line. A single one needs no name.
void paintLegend(QPainter& painter, const QRectF& line, const std::string& title, const std::vector<Trace>& traces);
/// A sign above the plot, and for a worker that went, a line down through it.
void paintMark(QPainter& painter, const QRectF& plot, double x, const DaskEvent& event);

} // namespace headroom
