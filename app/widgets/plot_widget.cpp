#include "app/widgets/plot_widget.hpp"

#include <qcustomplot.h>

#include <algorithm>

#include "app/widgets/chart.hpp"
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
    spots_ = fill_chart(*this, plot);
    update();
  }

  Plot plot;

 private:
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
