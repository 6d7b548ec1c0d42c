#include <QPainterPath>
#include <algorithm>
#include <cmath>

#include "app/widgets/parts.hpp"
#include "app/widgets/plot_marks.hpp"
#include "app/widgets/theme.hpp"

namespace flopsmith::app {
namespace {

constexpr std::size_t most_in_key = 24;

int draw_paragraph(QPainter* painter, const QRect& area, const std::string& text, const QFont& font,
                   const QColor& colour) {
  if (text.empty()) return 0;
  if (painter != nullptr) {
    painter->setFont(font);
    painter->setPen(colour);
    painter->drawText(area, Qt::TextWordWrap | Qt::TextDontClip, qt(text));
  }
  return QFontMetrics(font).boundingRect(area, Qt::TextWordWrap, qt(text)).height();
}

void draw_sample(QPainter& painter, const Plot& plot, const Curve& curve, const QRectF& box) {
  const QColor colour = pen_of(curve).color();
  if (plot.kind == Plot::Kind::bars) {
    painter.setPen(colour);
    painter.setBrush(fill_of(curve));
    painter.drawRect(QRectF(box.right() - 11.5, box.center().y() - 5, 11, 11));
    return;
  }
  painter.setPen(pen_of(curve));
  if (curve.joined)
    painter.drawLine(QPointF(box.left(), box.center().y()), QPointF(box.right(), box.center().y()));
  painter.setPen(colour);
  painter.setBrush(fill_of(curve));
  if (curve.marked) painter.drawPath(marker_of(curve).translated(box.center()));
}

/// The curves, then the limits that are not named on their lines. If they take several lines, they line up.
int draw_key(QPainter* painter, const Plot& plot, const QRect& area) {
  if (plot.kind == Plot::Kind::map || plot.curves.empty()) return 0;
  const QFont font = sized_font(0.92);
  const QFontMetrics metrics(font);
  const std::size_t curves = std::min(plot.curves.size(), most_in_key);
  QStringList names;
  for (std::size_t i = 0; i < curves; ++i) names.append(qt(plot.curves[i].name));
  for (std::size_t i = 0; limits_in_key(plot) && i < std::min(plot.limits.size(), most_in_key); ++i) {
    names.append(qt(plot.limits[i].label));
  }
  const int sample = plot.kind == Plot::Kind::bars && !limits_in_key(plot) ? 12 : 26;
  const auto width_of = [&](const QString& name) {
    return sample + 6 + metrics.horizontalAdvance(name) + 14;
  };
  int widest = 0;
  int total = 0;
  for (const QString& name : names) {
    widest = std::max(widest, width_of(name));
    total += width_of(name);
  }
  const int count = static_cast<int>(names.size());
  const int fitting = total - 14 <= area.width() ? count : std::max(1, area.width() / widest);
  const int lines = (count + fitting - 1) / fitting;
  const int columns = (count + lines - 1) / lines;
  for (int i = 0, x = 0; painter != nullptr && i < count; x += width_of(names[i++])) {
    const QRect box(area.left() + (lines > 1 ? i % columns * widest : x),
                    area.top() + i / columns * (metrics.height() + 2), sample, metrics.height());
    if (const auto number = static_cast<std::size_t>(i); number < curves) {
      draw_sample(*painter, plot, plot.curves[number], box);
    } else {
      painter->setPen(pen_of_limit(number - curves));
      painter->drawLine(box.left(), box.center().y(), box.right(), box.center().y());
    }
    painter->setFont(font);
    painter->setPen(theme().text);
    painter->drawText(box.right() + 7, box.top() + metrics.ascent(),
                      metrics.elidedText(names[i], Qt::ElideMiddle, area.width() - sample - 6));
  }
  return lines * (metrics.height() + 2);
}

QString broken_to(const QString& text, const QFontMetrics& metrics, int width) {
  QStringList lines;
  for (const QString& word : text.split(' ')) {
    if (!lines.isEmpty() &&
        (lines.size() == 4 || metrics.horizontalAdvance(lines.back() + ' ' + word) <= width)) {
      lines.back() += ' ' + word;
    } else {
      lines.append(word);
    }
  }
  for (QString& line : lines) {
    // A shape breaks after one of its signs.
    if (metrics.horizontalAdvance(line) > width && line.count('x') == 2 && line.front().isDigit()) {
      line.insert(line.lastIndexOf('x'), '\n');
    } else {
      line = metrics.elidedText(line, Qt::ElideRight, width);
    }
  }
  return lines.join('\n');
}

}  // namespace

int draw_heading(QPainter* painter, const Plot& plot, const QRect& area) {
  int height = draw_paragraph(painter, area, plot.title, sized_font(1.2, true), theme().text) + 2;
  height +=
      draw_paragraph(painter, area.translated(0, height), plot.explanation, sized_font(0.92), theme().muted) +
      7;
  return height + draw_key(painter, plot, area.translated(0, height));
}

int draw_notes(QPainter* painter, const Plot& plot, const QRect& area) {
  int height = 0;
  for (const std::string& note : plot.notes) {
    height += draw_paragraph(painter, area.translated(0, height), note, sized_font(0.92), theme().muted);
  }
  return height;
}

std::vector<std::pair<double, QString>> fitted_ticks(const Plot& plot,
                                                     const std::function<double(double)>& pixel) {
  const QFontMetrics metrics(sized_font(0.92));
  std::vector<std::pair<double, QString>> ticks;
  double taken = -1e9;
  for (const auto& [x, text] : plot.x.ticks) {
    const double half = metrics.horizontalAdvance(qt(text)) / 2.0 + 5;
    if (plot.kind == Plot::Kind::bars) {
      ticks.emplace_back(x, broken_to(qt(text), metrics, qRound(pixel(1) - pixel(0)) - 4));
    } else if (pixel(x) - half >= taken) {
      ticks.emplace_back(x, qt(text));
      taken = pixel(x) + half;
    }
  }
  return ticks;
}

std::vector<std::pair<double, QString>> logarithmic_ticks(double low, double high) {
  const auto power_of = [](double value) {
    return static_cast<int>(std::clamp(std::log10(value), -20.0, 20.0));
  };
  std::vector<std::pair<double, QString>> ticks;
  for (int power = power_of(low) - 1; power <= power_of(high); ++power) {
    for (const int step : {1, 2, 5}) {
      const double place = step * std::pow(10, power);
      if (step == 1 || high < 1e4 * low) ticks.emplace_back(place, QString::number(place));
    }
  }
  return ticks;
}

}  // namespace flopsmith::app
