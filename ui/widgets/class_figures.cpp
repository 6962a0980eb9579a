#include "ui/widgets/class_figures.h"

#include "present/class/class_svg.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QSvgRenderer>

namespace headroom {
namespace {

/// It lays itself out for its width, and takes the height that this gives.
template <class Part>
class SvgFigure : public QWidget {
public:
    SvgFigure(Part part, std::string_view name) : m_part(std::move(part)) {
        setAccessibleName(qs(name));
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
    }

    int heightForWidth(int width) const override { return pictureAt(width).height; }
    QSize sizeHint() const override { return {width(), heightForWidth(width())}; }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { updateGeometry(); }

    void paintEvent(QPaintEvent* /*event*/) override {
        const Picture picture = pictureAt(width());
        QPainter painter(this);
        QSvgRenderer(QByteArray::fromStdString(picture.svg)).render(&painter, QRectF(0, 0, width(), picture.height));
    }

private:
    Picture pictureAt(int width) const {
        const auto ink = [](const QColor& colour) { return colour.name().toStdString(); };
        const Colours& theme = colours();
        constexpr int narrowest = 200;
        return pictureOf(m_part, std::max(width, narrowest),
                         {ink(theme.accent), ink(theme.violet), ink(theme.critical), ink(theme.muted),
                          ink(theme.surface.lightness() < 128 ? theme.track.lighter(130) : theme.track.darker(112)),
                          font().family().toStdString()});
    }

    Part m_part;
};

} // namespace

QWidget* makeSeatMap(const doc::SeatMap& map) {
    Strings spoken;
    std::ranges::transform(map.groups, std::back_inserter(spoken), &doc::SeatMap::Group::caption);
    return new SvgFigure(map, join(spoken, "; "));
}

QWidget* makeWaitChart(const doc::WaitChart& chart) {
    return new SvgFigure(chart, "Users waiting over time");
}

} // namespace headroom
