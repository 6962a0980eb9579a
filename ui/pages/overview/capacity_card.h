#pragma once

#include "present/document/parts.h"

#include <QAbstractButton>

namespace headroom {

/// The cluster's requests against its capacity in one resource. It leads to the page that breaks them down.
class CapacityCard : public QAbstractButton {
public:
    CapacityCard();
    void present(doc::Bar bar, std::string headline);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    doc::Bar m_bar;
    std::string m_headline;
};

} // namespace headroom
