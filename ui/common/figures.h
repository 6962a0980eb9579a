#pragma once

#include "ui/common/blocks.h"

class QPainter;

namespace headroom {

void paintBar(QPainter& painter, const QRectF& rect, const block::Bar& bar);
QWidget* makeBars(const block::Bars& bars);
QWidget* makeMatrix(const block::Matrix& matrix);

Severity severityOf(Fit fit);

} // namespace headroom
