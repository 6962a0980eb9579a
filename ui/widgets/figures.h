#pragma once

#include "present/document/parts.h"

class QPainter;

namespace headroom {

void paintBar(QPainter& painter, const QRectF& rect, const doc::Bar& bar);
QWidget* makeBars(const doc::Bars& bars);
QWidget* makeMatrix(const doc::Matrix& matrix);

Severity severityOf(Fit fit);

} // namespace headroom
