#pragma once

#include "actions/request.h"

class QWidget;

namespace headroom {

class Workspace;

/// Opens the dialog of the action, with its form filled in from the request. Where the open cluster does not have
/// what the request names, it gives notice of that instead.
void openAction(Workspace& workspace, const ActionRequest& request, QWidget* parent);

} // namespace headroom
