#include "app/exports.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QPdfWriter>

#include "app/widgets/plot_widget.hpp"
#include "app/widgets/theme.hpp"

namespace flopsmith::app {
namespace {

std::string png_of(const QImage& image) {
  QBuffer file;
  image.save(&file, "PNG");
  return file.data().toStdString();
}

}  // namespace

std::string png_of(const Plot& plot) { return png_of(PlotWidget::picture_of(plot)); }

std::string png_of(QWidget& view) {
  QImage image(view.size() * 2, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  image.fill(theme().page);
  view.render(&image, {}, {}, QWidget::DrawChildren);
  return png_of(image);
}

std::string pdf_of(QWidget& overview, const Plots& plots) {
  QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
  QBuffer file;
  file.open(QIODevice::WriteOnly);
  QPdfWriter paper(&file);
  paper.setCreator("Flopsmith " FLOPSMITH_VERSION);
  paper.setResolution(96);
  paper.setPageSize(QPageSize(QSizeF(PlotWidget::page) / 96, QPageSize::Inch, {}, QPageSize::ExactMatch));
  paper.setPageMargins({});
  PlotWidget::print(paper, overview, plots);
  return file.data().toStdString();
}

}  // namespace flopsmith::app
