#pragma once

#include "present/document/parts.h"

#include <QAbstractButton>

namespace headroom {

/// One figure of the cluster, with its trend or its share. It leads to the page that breaks it down.
class FigureCard : public QAbstractButton {
public:
    struct Content {
        std::string label;
        std::string figure;
        std::string note;
        Trend trend;
        std::optional<doc::Bar> bar;
    };

    FigureCard();
    void present(Content content);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Content m_content;
};

} // namespace headroom
