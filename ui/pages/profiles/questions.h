#pragma once

#include "profiles/config_draft.h"

class QWidget;

namespace headroom {

/// `answer` gets true to save and false to discard. It is not called where the user goes back.
void askAboutUnsaved(QWidget* parent, const Strings& paths, const std::function<void(bool)>& answer);
/// `answer` gets nothing where the user goes back.
void askAboutSharing(QWidget* parent, const Sharing& sharing, const std::function<void(std::optional<Reach>)>& answer);

} // namespace headroom
