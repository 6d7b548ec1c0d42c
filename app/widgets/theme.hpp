#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <array>

namespace flopsmith::app {

/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, float share);

struct Theme {
  QColor page, surface, line, edge, text, muted, accent, on_accent, good, bad;
  /// After Okabe and Ito's set, which people with any common colour blindness can tell apart.
  std::array<QColor, 7> hues;

  [[nodiscard]] QColor hue(int number) const {
    return hues.at(static_cast<std::size_t>(number) % hues.size());
  }
  /// `share` of the colour, on the surface.
  [[nodiscard]] QColor tint(const QColor& colour, float share) const { return mixed(surface, colour, share); }
};

const Theme& theme();

enum class Shade { system, light, dark };
void apply_theme(Shade shade);

/// The application's font, at a multiple of its size. It is in pixels, so that it is the same on paper.
QFont sized_font(double scale, bool bold = false);

/// For code and files.
QFont fixed_font();

QIcon application_icon();

}  // namespace flopsmith::app
