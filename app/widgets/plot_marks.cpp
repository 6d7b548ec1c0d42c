#include "app/widgets/plot_marks.hpp"

#include <QPainterPath>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "app/widgets/parts.hpp"
#include "app/widgets/theme.hpp"
#include "results/text.hpp"

namespace flopsmith::app {
namespace {

constexpr double group_width = 0.84;

QColor ink_on(const QColor& fill) {
  const float lightness = 0.21F * fill.redF() + 0.72F * fill.greenF() + 0.07F * fill.blueF();
  return lightness > 0.47F ? QColor(0x10151b) : QColor(Qt::white);
}

QString figure(double value) { return qt(significant(value, 3)); }

/// The text reads upwards, and starts at `foot`.
void draw_upright(QPainter& painter, const QPointF& foot, const QString& text) {
  painter.save();
  painter.translate(foot);
  painter.rotate(-90);
  painter.drawText(QRectF(0, -20, 400, 40), Qt::AlignVCenter, text);
  painter.restore();
}

/// Inside the bar where there is room, as the ceiling often lies just above it. It keeps clear of the error
/// bar, which reaches `whisker` pixels either way, and which upright digits would run into.
void draw_figure(QPainter& painter, const QRectF& bar, double whisker, bool level, const QString& text,
                 const QColor& fill) {
  const QSizeF size = painter.fontMetrics().size(0, text);
  if (bar.width() < 0.7 * size.height()) return;
  const double height = level ? size.height() : size.width();
  const bool inside = bar.height() >= whisker + height + 12;
  const double within = level ? bar.top() + whisker + 7 + height : bar.bottom() - 6;
  const double foot = inside ? within : bar.top() - whisker - 3;
  painter.setPen(inside ? ink_on(fill) : theme().text);
  if (level) {
    painter.drawText(QRectF(bar.left(), foot - height, bar.width(), height), Qt::AlignCenter, text);
  } else {
    draw_upright(painter, {bar.center().x(), foot}, text);
  }
}

void draw_points(QPainter& painter, const Plot& plot, const PlotArea& area) {
  int widest = 0;
  for (const Curve& curve : plot.curves) {
    for (const Point& point : curve.points) {
      if (point.y) widest = std::max(widest, painter.fontMetrics().horizontalAdvance(figure(*point.y)));
    }
  }
  std::set<int> columns_taken;
  const double half = bar_width(plot) / 2;
  for (std::size_t i = 0; i < plot.curves.size(); ++i) {
    for (const Point& point : plot.curves[i].points) {
      const double x = point.x + bar_offset(plot, i);
      if (!point.y) {
        // Where several would be printed over each other, the notes below the plot tell of the rest.
        if (!columns_taken.insert(qRound(area.pixel(x, 1).x() / 8)).second) continue;
        painter.setPen(point.status == "skipped" ? theme().muted : theme().bad);
        draw_upright(painter, {area.pixel(x, 1).x(), area.bounds.bottom() - 6}, qt(point.status));
      } else if (plot.kind == Plot::Kind::bars) {
        const QRectF bar(area.pixel(x - half, *point.y), area.pixel(x + half, 0));
        draw_figure(painter, bar, bar.top() - area.pixel(x, *point.y + point.error).y(),
                    widest + 4 <= bar.width(), figure(*point.y), fill_of(plot.curves[i]));
      }
    }
  }
}

/// From blue to yellow and steadily lighter, which needs no sense of red and green.
QColor heat(double share) {
  const std::array<QColor, 3> stops{0x12305c, 0x4a8c9c, 0xfbe35a};
  const std::size_t from = share < 0.5 ? 0 : 1;
  return mixed(stops.at(from), stops.at(from + 1), static_cast<float>(2 * share - static_cast<double>(from)));
}

void draw_cells(QPainter& painter, const Plot& plot, const PlotArea& area) {
  double largest = 1e-300;
  for (const Curve& curve : plot.curves) {
    for (const Point& point : curve.points) largest = std::max(largest, point.y.value_or(0));
  }
  for (double y = 0; const Curve& curve : plot.curves) {
    for (const Point& point : curve.points) {
      const QRectF cell = QRectF(area.pixel(point.x - 0.5, y + 0.5), area.pixel(point.x + 0.5, y - 0.5))
                              .adjusted(1, 1, -1, -1);
      const QColor fill = point.y ? heat(*point.y / largest) : theme().line;
      const QString text = point.y ? figure(*point.y) : qt(point.status);
      painter.fillRect(cell, fill);
      painter.setPen(ink_on(fill));
      if (painter.fontMetrics().horizontalAdvance(text) < cell.width())
        painter.drawText(cell, Qt::AlignCenter, text);
    }
    ++y;
  }
}

void draw_limits(QPainter& painter, const Plot& plot, const PlotArea& area) {
  for (std::size_t number = 0; const Limit& limit : plot.limits) {
    const double x = limit.x.value_or(1);
    const double y = area.pixel(x, limit.y).y();
    const double left = limit.x ? area.pixel(x - group_width / 2, limit.y).x() : area.bounds.left();
    const double right = limit.x ? area.pixel(x + group_width / 2, limit.y).x() : area.bounds.right();
    painter.setPen(pen_of_limit(limit.x ? 0 : number++));
    painter.drawLine(QPointF(left, y), QPointF(right, y));

    const QRectF box(left + (limit.x ? 0 : 6), y - 2 - painter.fontMetrics().height(), right - left,
                     painter.fontMetrics().height());
    if (!limit.x && !limits_in_key(plot)) painter.drawText(box, qt(limit.label));
    // Over a short bar stands its own figure.
    if (limit.x && std::ranges::count(plot.limits, limit.x, &Limit::x) == 1 &&
        area.bounds.bottom() - y > 3 * box.height()) {
      painter.drawText(box, Qt::AlignHCenter, figure(limit.y));
    }
  }
}

}  // namespace

QPen pen_of(const Curve& curve) {
  constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
  return {theme().hue(curve.hue), 2, styles.at(static_cast<std::size_t>(curve.pattern) % styles.size())};
}

QColor fill_of(const Curve& curve) {
  constexpr std::array shares{1.F, 0.3F, 0.75F, 0.5F, 0.1F};
  return theme().tint(theme().hue(curve.hue),
                      shares.at(static_cast<std::size_t>(curve.pattern) % shares.size()));
}

QPainterPath marker_of(const Curve& curve) {
  constexpr std::array shapes{std::pair{16, 0.0}, std::pair{4, 0.5}, std::pair{3, 0.0}, std::pair{4, 0.0},
                              std::pair{3, 0.5}};
  const auto [corners, turn] = shapes.at(static_cast<std::size_t>(curve.hue) % shapes.size());
  QPolygonF outline;
  for (int i = 0; i <= corners; ++i) {
    const double angle = 2 * std::numbers::pi * (i + turn) / corners;
    outline.append(QPointF(std::sin(angle), -std::cos(angle)) * (corners > 4 ? 3.3 : 4.3));
  }
  QPainterPath path;
  path.addPolygon(outline);
  return path;
}

bool limits_in_key(const Plot& plot) { return plot.limits.size() > 1 && !plot.limits.front().x; }

QPen pen_of_limit(std::size_t number) {
  constexpr std::array styles{Qt::DashLine, Qt::DotLine, Qt::DashDotDotLine, Qt::SolidLine};
  return {theme().text, 1.2, styles.at(number % styles.size()), Qt::FlatCap};
}

double bar_width(const Plot& plot) {
  return 0.92 * group_width / static_cast<double>(std::max<std::size_t>(plot.curves.size(), 2));
}

double bar_offset(const Plot& plot, std::size_t curve) {
  if (plot.kind != Plot::Kind::bars) return 0;
  return (static_cast<double>(curve) - static_cast<double>(plot.curves.size() - 1) / 2) * bar_width(plot) /
         0.92;
}

void draw_marks(QPainter& painter, const Plot& plot, const PlotArea& area) {
  painter.setFont(sized_font(0.92));
  if (plot.kind == Plot::Kind::map) {
    draw_cells(painter, plot, area);
  } else {
    draw_limits(painter, plot, area);
    draw_points(painter, plot, area);
  }
}

}  // namespace flopsmith::app
