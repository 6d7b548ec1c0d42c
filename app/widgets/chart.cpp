#include "app/widgets/chart.hpp"

#include <qcustomplot.h>

#include <algorithm>

#include "app/widgets/parts.hpp"
#include "app/widgets/plot_marks.hpp"
#include "app/widgets/theme.hpp"

namespace flopsmith::app {
namespace {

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

void add_curve(QCustomPlot& chart, const Plot& plot, std::size_t number, std::vector<Spot>& spots) {
  const Curve& curve = plot.curves[number];
  QCPAxis* axis = curve.on_right_axis ? chart.yAxis2 : chart.yAxis;
  QVector<double> xs, ys, errors;
  for (const Point& point : curve.points) {
    const double x = point.x + bar_offset(plot, number);
    spots.push_back({x, plot.kind == Plot::Kind::map ? static_cast<double>(number) : point.y, axis, &point});
    if (!point.y && plot.kind == Plot::Kind::bars) continue;
    xs.append(x);
    ys.append(point.y.value_or(qQNaN()));  // A gap in the line.
    errors.append(point.error > 0 ? point.error : qQNaN());
  }
  if (plot.kind == Plot::Kind::map) return;
  const QColor colour = pen_of(curve).color();
  auto* error_bars = new QCPErrorBars(chart.xAxis, axis);
  error_bars->setLayer("axes");
  error_bars->setSymbolGap(0);
  error_bars->setWhiskerWidth(6);
  error_bars->setData(errors);
  if (plot.kind == Plot::Kind::bars) {
    auto* bars = new QCPBars(chart.xAxis, axis);
    bars->setData(xs, ys, true);
    bars->setWidth(bar_width(plot));
    bars->setPen(colour);
    bars->setBrush(fill_of(curve));
    error_bars->setDataPlottable(bars);
    error_bars->setPen(theme().text);
    return;
  }
  QCPGraph* graph = chart.addGraph(chart.xAxis, axis);
  graph->setData(xs, ys, true);
  graph->setPen(pen_of(curve));
  if (plot.kind == Plot::Kind::steps) graph->setLineStyle(QCPGraph::lsStepLeft);
  if (!curve.joined) graph->setLineStyle(QCPGraph::lsNone);
  if (curve.marked) graph->setScatterStyle(QCPScatterStyle(marker_of(curve), colour, fill_of(curve), 6));
  error_bars->setDataPlottable(graph);
  error_bars->setPen(colour);
}

void span_axes(QCustomPlot& chart, const Plot& plot, const std::vector<Spot>& spots, bool grouped) {
  std::map<QCPAxis*, std::vector<double>> values;
  for (const Limit& limit : plot.limits) values[chart.yAxis].push_back(limit.y);
  for (const Spot& spot : spots) {
    values[chart.xAxis].push_back(spot.x);
    if (spot.y) values[spot.axis].push_back(*spot.y + spot.point->error);
  }
  chart.yAxis->setTickLabels(values.contains(chart.yAxis));
  span(*chart.xAxis, values[chart.xAxis], 0.035);
  span(*chart.yAxis, values[chart.yAxis], plot.y.logarithmic ? 0.08 : 0.16);
  span(*chart.yAxis2, values[chart.yAxis2], 0.5);
  const auto count = static_cast<double>(plot.x.ticks.size());
  const double spare = plot.kind == Plot::Kind::bars ? std::max(0.0, (3 - count) / 2) : 0;
  if (grouped) chart.xAxis->setRange(-0.5 - spare, count - 0.5 + spare);
  if (plot.kind != Plot::Kind::map) return;
  std::vector<std::pair<double, QString>> names;
  for (const Curve& curve : plot.curves) names.emplace_back(names.size(), qt(curve.name));
  set_ticks(*chart.yAxis, names);
  chart.yAxis->setRange(-0.5, static_cast<double>(names.size()) - 0.5);
  chart.yAxis->setLabel({});
}

}  // namespace

void set_ticks(QCPAxis& axis, const std::vector<std::pair<double, QString>>& ticks) {
  auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  for (const auto& [place, text] : ticks) ticker->addTick(place, text);
  axis.setTicker(ticker);
}

std::vector<Spot> fill_chart(QCustomPlot& chart, const Plot& plot) {
  chart.clearPlottables();
  const bool grouped = plot.kind == Plot::Kind::bars || plot.kind == Plot::Kind::map;
  dress(*chart.xAxis, plot.x.label, plot.x.logarithmic, !grouped);
  dress(*chart.yAxis, plot.y.label, plot.y.logarithmic, plot.kind != Plot::Kind::map);
  dress(*chart.yAxis2, plot.right_label, false, false);
  for (QCPAxis* axis : {chart.xAxis, chart.yAxis}) {
    axis->setVisible(!plot.curves.empty());
    axis->grid()->setVisible(!plot.curves.empty());
  }
  chart.yAxis2->setVisible(!plot.right_label.empty());
  std::vector<Spot> spots;
  for (std::size_t i = 0; i < plot.curves.size(); ++i) add_curve(chart, plot, i, spots);
  std::ranges::stable_sort(spots, {}, &Spot::x);
  span_axes(chart, plot, spots, grouped);
  return spots;
}

}  // namespace flopsmith::app
