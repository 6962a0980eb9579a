#include "ui/widgets/picture_view.h"

#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QGridLayout>
#include <QPainter>
#include <QSvgRenderer>

namespace headroom {
namespace {

class PictureView : public QWidget {
public:
    PictureView(Drawing drawing, std::string_view name) : m_drawing(std::move(drawing)) {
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
        return m_drawing(std::max(width, narrowest),
                         {ink(theme.accent), ink(theme.violet), ink(theme.critical), ink(theme.muted),
                          ink(theme.surface.lightness() < 128 ? theme.track.lighter(130) : theme.track.darker(112)),
                          ink(theme.text), ink(theme.good), font().family().toStdString()});
    }

    Drawing m_drawing;
};

} // namespace

QWidget* makePicture(Drawing drawing, std::string_view name) {
    return new PictureView(std::move(drawing), name);
}

QWidget* makeTiles(const doc::Tiles& row) {
    auto* widget = new QWidget;
    auto* grid = bareLayout<QGridLayout>(widget, 1);
    grid->setHorizontalSpacing(14);
    int column = 0;
    for (const doc::Tiles::Tile& tile : row.tiles) {
        grid->addWidget(makeLabel(tile.label, TextStyle::Section), 0, column);
        grid->addWidget(makeLabel(tile.figure, TextStyle::Title), 1, column);
        grid->addWidget(makeParagraph(tile.note, TextStyle::Small), 2, column, Qt::AlignTop);
        grid->setColumnStretch(column++, 1);
    }
    return widget;
}

} // namespace headroom
