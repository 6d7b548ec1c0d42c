#pragma once

#include <QAbstractButton>

#include "app/model/overview.hpp"

namespace flopsmith::app {

/// A headline figure, with a bar for its share of the theoretical peak.
QWidget* tile_widget(const Tile& tile);

/// A piece of hardware, which is checked if it is to be measured.
QAbstractButton* hardware_button(const Hardware& hardware);

}  // namespace flopsmith::app
