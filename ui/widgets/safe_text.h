#pragma once

#include "core/result.h"
#include "core/timestamp.h"
#include "present/document/document.h"

#include <QLabel>

#include <string_view>

namespace headroom {

// Text from a cluster is untrusted, and Qt guesses at HTML. Every label and tooltip that shows it is made here.

QString qs(std::string_view text);
/// "2 Mar 12:00:05", in this computer's zone.
std::string localTimeText(Time time);
/// The message and its remedy, on one line.
std::string errorText(const Error& error);
/// A tooltip that shows the text as it is.
QString plainTip(std::string_view text);

QLabel* makeLabel(std::string_view text, TextStyle style = TextStyle::Body);
/// A label that wraps, and whose text can be selected.
QLabel* makeParagraph(std::string_view text, TextStyle style = TextStyle::Body);

} // namespace headroom
