#include "app/widgets/plot_widget.hpp"

#include <qcustomplot.h>

#include <algorithm>

#include "app/widgets/parts.hpp"
#include "app/widgets/plot_marks.hpp"
#include "app/widgets/theme.hpp"

namespace flopsmith::app {
namespace {

constexpr int margin = 14;

class Overlay : public QCPLayerable {
 public:
  Overlay(QCustomPlot* plot, std::function<void(QPainter&)> draw)
      : QCPLayerable(plot, "legend"), draw_(std::move(draw)) {}

 private:
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
    painter->setRenderHint(QPainter::Antialiasing);
  }
  void draw(QCPPainter* painter) override { draw_(*painter); }

  std::function<void(QPainter&)> draw_;
};

void set_ticks(QCPAxis& axis, const std::vector<std::pair<double, QString>>& ticks) {
  auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  for (const auto& [place, text] : ticks) ticker->addTick(place, text);
  axis.setTicker(ticker);
}

void dress(QCPAxis& axis, const std::string& label, bool logarithmic, bool gridded) {
  axis.setLabel(qt(label));
  axis.setLabelFont(sized_font(0.92));
  axis.setTickLabelFont(sized_font(0.92));
  axis.setLabelColor(theme().muted);
  axis.setTickLabelColor(theme().muted);
  axis.setBasePen(axis.orientation() == Qt::Horizontal ? QPen(theme().edge) : QPen(Qt::NoPen));
  axis.setTickPen(Qt::NoPen);
  axis.setSubTicks(false);
  axis.setNumberFormat("g");
  axis.grid()->setPen(gridded ? QPen(theme().line) : QPen(Qt::NoPen));
  axis.grid()->setZeroLinePen(Qt::NoPen);
  axis.setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  axis.setTicker(QSharedPointer<QCPAxisTicker>::create());
}

/// A linear axis starts at 0. `room` is the share that is added beyond the values.
void span(QCPAxis& axis, std::vector<double> values, double room) {
  std::erase_if(values, [](double value) { return value <= 0; });
  const auto [low, high] =
      values.empty() ? std::ranges::min_max_result<double>{1, 1} : std::ranges::minmax(values);
  const double factor = std::pow(std::max(high / low, 4.0), room);
  const bool linear = axis.scaleType() == QCPAxis::stLinear;
  axis.setRange(linear ? 0 : low / factor, high * (linear ? 1 + room : factor));
  if (!linear) set_ticks(axis, logarithmic_ticks(axis.range().lower, axis.range().upper));
}

/// Away from the window, a plot must name its device.
Plot for_export(Plot plot) {
  if (!plot.device.empty()) plot.title = plot.device + ": " + plot.title;
  return plot;
}

}  // namespace

class PlotWidget::Canvas : public QCustomPlot {
 public:
  Canvas() {
    setLocale(QLocale::c());
    setFocusPolicy(Qt::StrongFocus);
    new Overlay(this, [this](QPainter& painter) { draw_overlay(painter); });
  }

  void show_plot(const Plot& shown) {
    plot = shown;
    pointed_.reset();
    setAccessibleName(qt(plot.title));
    setBackground(theme().surface);
    clearPlottables();
    const bool grouped = plot.kind == Plot::Kind::bars || plot.kind == Plot::Kind::map;
    dress(*xAxis, plot.x.label, plot.x.logarithmic, !grouped);
    dress(*yAxis, plot.y.label, plot.y.logarithmic, plot.kind != Plot::Kind::map);
    dress(*yAxis2, plot.right_label, false, false);
    for (QCPAxis* axis : {xAxis, yAxis}) {
      axis->setVisible(!plot.curves.empty());
      axis->grid()->setVisible(!plot.curves.empty());
    }
    yAxis2->setVisible(!plot.right_label.empty());
    spots_.clear();
    for (std::size_t i = 0; i < plot.curves.size(); ++i) add_curve(i);
    std::ranges::stable_sort(spots_, {}, &Spot::x);
    span_axes(grouped);
    update();
  }

  Plot plot;

 private:
  /// A point that can be pointed at.
  struct Spot {
    double x;
    std::optional<double> y;
    QCPAxis* axis;
    const Point* point;
  };

  void add_curve(std::size_t number) {
    const Curve& curve = plot.curves[number];
    QCPAxis* axis = curve.on_right_axis ? yAxis2 : yAxis;
    QVector<double> xs, ys, errors;
    for (const Point& point : curve.points) {
      const double x = point.x + bar_offset(plot, number);
      spots_.push_back(
          {x, plot.kind == Plot::Kind::map ? static_cast<double>(number) : point.y, axis, &point});
      if (!point.y && plot.kind == Plot::Kind::bars) continue;
      xs.append(x);
      ys.append(point.y.value_or(qQNaN()));  // A gap in the line.
      errors.append(point.error > 0 ? point.error : qQNaN());
    }
    if (plot.kind == Plot::Kind::map) return;
    const QColor colour = pen_of(curve).color();
    auto* error_bars = new QCPErrorBars(xAxis, axis);
    error_bars->setLayer("axes");
    error_bars->setSymbolGap(0);
    error_bars->setWhiskerWidth(6);
    error_bars->setData(errors);
    if (plot.kind == Plot::Kind::bars) {
      auto* bars = new QCPBars(xAxis, axis);
      bars->setData(xs, ys, true);
      bars->setWidth(bar_width(plot));
      bars->setPen(colour);
      bars->setBrush(fill_of(curve));
      error_bars->setDataPlottable(bars);
      error_bars->setPen(theme().text);
      return;
    }
    QCPGraph* graph = addGraph(xAxis, axis);
    graph->setData(xs, ys, true);
    graph->setPen(pen_of(curve));
    if (plot.kind == Plot::Kind::steps) graph->setLineStyle(QCPGraph::lsStepLeft);
    if (!curve.joined) graph->setLineStyle(QCPGraph::lsNone);
    if (curve.marked) graph->setScatterStyle(QCPScatterStyle(marker_of(curve), colour, fill_of(curve), 6));
    error_bars->setDataPlottable(graph);
    error_bars->setPen(colour);
  }

  void span_axes(bool grouped) {
    std::map<QCPAxis*, std::vector<double>> values;
    for (const Limit& limit : plot.limits) values[yAxis].push_back(limit.y);
    for (const Spot& spot : spots_) {
      values[xAxis].push_back(spot.x);
      if (spot.y) values[spot.axis].push_back(*spot.y + spot.point->error);
    }
    yAxis->setTickLabels(values.contains(yAxis));
    span(*xAxis, values[xAxis], 0.035);
    span(*yAxis, values[yAxis], plot.y.logarithmic ? 0.08 : 0.16);
    span(*yAxis2, values[yAxis2], 0.5);
    const auto count = static_cast<double>(plot.x.ticks.size());
    const double spare = plot.kind == Plot::Kind::bars ? std::max(0.0, (3 - count) / 2) : 0;
    if (grouped) xAxis->setRange(-0.5 - spare, count - 0.5 + spare);
    if (plot.kind != Plot::Kind::map) return;
    std::vector<std::pair<double, QString>> names;
    for (const Curve& curve : plot.curves) names.emplace_back(names.size(), qt(curve.name));
    set_ticks(*yAxis, names);
    yAxis->setRange(-0.5, static_cast<double>(names.size()) - 0.5);
    yAxis->setLabel({});
  }

  [[nodiscard]] QRect inner() const {
    return viewport().marginsRemoved({margin, margin - 2, margin, margin - 4});
  }

  /// Past the library's buffer, which has the screen's pixels and would blur an export.
  void paintEvent(QPaintEvent* /*event*/) override {
    QCPPainter painter(this);
    toPainter(&painter);
  }

  void resizeEvent(QResizeEvent* /*event*/) override { setViewport(rect()); }

  void updateLayout() override {
    plotLayout()->setMargins(
        {margin / 2, margin + draw_heading(nullptr, plot, inner()) - 8, margin / 2,
         margin / 2 + draw_notes(nullptr, plot, inner()) + (plot.notes.empty() ? 0 : 4)});
    QCustomPlot::updateLayout();
    if (plot.x.ticks.empty()) return;
    // The labels depend on the width, and the height left for the axes on the labels.
    set_ticks(*xAxis, fitted_ticks(plot, [this](double x) { return xAxis->coordToPixel(x); }));
    QCustomPlot::updateLayout();
  }

  void draw_overlay(QPainter& painter) {
    draw_heading(&painter, plot, inner());
    draw_notes(&painter, plot, inner().translated(0, inner().height() - draw_notes(nullptr, plot, inner())));
    draw_marks(painter, plot, {axisRect()->rect(), [this](double x, double y) {
                                 return QPointF(xAxis->coordToPixel(x), yAxis->coordToPixel(y));
                               }});
  }

  [[nodiscard]] QPointF place_of(const Spot& spot) const {
    return {xAxis->coordToPixel(spot.x),
            spot.y ? spot.axis->coordToPixel(*spot.y) : axisRect()->bottom() - 20};
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    const auto distance = [&](const Spot& spot) {
      const QPointF way = event->position() - place_of(spot);
      return std::hypot(way.x(), plot.kind == Plot::Kind::bars && way.y() > 0 ? 0 : way.y());
    };
    const auto nearest = std::ranges::min_element(spots_, {}, distance);
    const bool near =
        nearest != spots_.end() && axisRect()->rect().contains(event->pos()) && distance(*nearest) < 60;
    QToolTip::showText(event->globalPosition().toPoint(), near ? tooltip(nearest->point->hover) : QString(),
                       this);
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (spots_.empty() || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right))
      return event->ignore();
    const std::size_t step = event->key() == Qt::Key_Right ? 1 : spots_.size() - 1;
    pointed_ = pointed_ ? (*pointed_ + step) % spots_.size() : 0;
    const Spot& spot = spots_[*pointed_];
    QToolTip::showText(mapToGlobal(place_of(spot).toPoint()), tooltip(spot.point->hover), this);
  }

  std::vector<Spot> spots_;
  std::optional<std::size_t> pointed_;
};

PlotWidget::PlotWidget() : canvas_(new Canvas) {
  setObjectName("card");
  setAttribute(Qt::WA_StyledBackground);
  setLayout(down({canvas_}, 0, 3));
  setMinimumSize(380, 280);
}

void PlotWidget::show_plot(const Plot& plot) { canvas_->show_plot(plot); }

const Plot& PlotWidget::plot() const { return canvas_->plot; }

QImage PlotWidget::picture_of(const Plot& plot) {
  Canvas canvas;
  canvas.show_plot(for_export(plot));
  return canvas.toPixmap(page.width(), page.height(), 2).toImage();
}

void PlotWidget::print(QPagedPaintDevice& paper, QWidget& cover, const Plots& plots) {
  QCPPainter painter(&paper);
  painter.setMode(QCPPainter::pmVectorized);
  painter.setMode(QCPPainter::pmNonCosmetic);
  const double scale = std::min(1.0 * page.width() / cover.width(), 1.0 * page.height() / cover.height());
  painter.fillRect(QRect({}, page), theme().page);
  painter.save();
  painter.translate((page.width() - scale * cover.width()) / 2, 0);
  painter.scale(scale, scale);
  cover.render(&painter, {}, {}, QWidget::DrawChildren);
  painter.restore();
  Canvas canvas;
  for (const Plot& plot : plots) {
    paper.newPage();
    canvas.show_plot(for_export(plot));
    canvas.toPainter(&painter, page.width(), page.height());
  }
}

}  // namespace flopsmith::app
