#pragma once

#include "analysis/analysis.h"
#include "present/document/document.h"

#include <QPen>

class QPainter;

namespace headroom {

// What a step chart draws beside its lines.

QPen penFor(doc::Curve::Role role);
Severity severityOf(DaskEventKind kind);

/// Names the curves that have data, on one line. A single one needs no name.
void paintLegend(QPainter& painter, const QRectF& line, const std::string& title,
                 const std::vector<doc::Curve>& curves);
/// A sign above the plot, and for a worker that went, a line down through it.
void paintMark(QPainter& painter, const QRectF& plot, double x, const DaskEvent& event);

} // namespace headroom
