#pragma once

#include "present/document/parts.h"

class QPainter;

namespace headroom {

void paintBar(QPainter& painter, const QRectF& rect, const doc::Bar& bar);
/// One entry of a legend. Returns where the next one starts.
int paintKey(QPainter& painter, int left, int top, const QColor& colour, std::string_view text);
/// A small line from zero up, broken where nothing was observed.
void paintTrend(QPainter& painter, const QRectF& rect, const Trend& trend);
QWidget* makeBars(const doc::Bars& bars);
QWidget* makeMatrix(const doc::Matrix& matrix);
QWidget* makePairing(const doc::Pairing& pairing);

Severity severityOf(Fit fit);

} // namespace headroom
