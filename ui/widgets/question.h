#pragma once

#include "core/text.h"

#include <functional>

class QWidget;

namespace headroom {

/// `answer` gets the position of the button, where 0 is Cancel. The last is the default.
void ask(QWidget* parent, std::string_view title, const std::string& text, Strings buttons,
         const std::function<void(int)>& answer);

} // namespace headroom
