#pragma once

#include "present/document/picture.h"

class QWidget;

namespace headroom {

using Drawing = std::function<Picture(int width, const Inks& inks)>;

/// It draws anew for each width and theme, and takes the height that this gives.
QWidget* makePicture(Drawing drawing, std::string_view name);
QWidget* makeTiles(const doc::Tiles& row);

} // namespace headroom
