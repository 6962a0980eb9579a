#pragma once

#include "analysis/alert.h"

namespace headroom {

/// In the order of the navigation.
enum class Page { Overview, Groups, Gpus, Pending, Users, Workers, Profiles, WhatIf, Cost, Clusters };

/// As the navigation names it.
std::string pageTitle(Page page);
/// The page that shows such subjects.
Page pageFor(AlertSubject::Kind kind);

} // namespace headroom
