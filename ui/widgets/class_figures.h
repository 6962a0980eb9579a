#pragma once

#include "present/document/document.h"

class QWidget;

namespace headroom {

QWidget* makeSeatMap(const doc::SeatMap& map);
QWidget* makeWaitChart(const doc::WaitChart& chart);

} // namespace headroom
