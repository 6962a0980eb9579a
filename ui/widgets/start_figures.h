#pragma once

#include "present/document/document.h"

class QWidget;

namespace headroom {

QWidget* makeMoment(const doc::Moment& moment);
QWidget* makeStartChart(const doc::StartChart& chart);

} // namespace headroom
