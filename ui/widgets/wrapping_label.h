#pragma once

#include <QLabel>

namespace headroom {

/// Selectable plain text that wraps to whatever width it is given. A selectable QLabel shapes its text twice for each
/// question about its size, and a pane of them is asked hundreds.
class WrappingLabel : public QLabel {
public:
    WrappingLabel();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }
    int heightForWidth(int width) const override;

private:
    /// The lines break at the same places for every width in its range.
    struct Wrapping {
        QString text;
        QFont font;
        int narrowest = 1;
        int widest = 0;
        int height = 0;
    };

    Wrapping wrap(int width) const;

    mutable Wrapping m_last;
};

} // namespace headroom
