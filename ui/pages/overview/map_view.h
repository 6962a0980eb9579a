#pragma once

#include "present/cluster_map.h"

#include <QAbstractScrollArea>

namespace headroom {

/// A row for each group: its name, a tile for each node, and the pods that wait for it.
class MapView : public QAbstractScrollArea {
    Q_OBJECT

public:
    MapView();

    /// A widget that says which colour stands for whom.
    static QWidget* makeKey();

    void present(ClusterMap map);
    const ClusterMap& map() const { return m_map; }

Q_SIGNALS:
    void chosen(const headroom::AlertSubject& subject);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Spot {
        AlertSubject subject;
        std::string tip;
    };

    void arrange();
    int waitingWidth() const;
    int perLine() const;
    std::int64_t tilesOf(const ClusterMap::Group& group) const;
    QRect tileAt(int top, std::int64_t position) const;
    QRect chipAt(int top, std::size_t position) const;
    void paintGroup(QPainter& painter, const ClusterMap::Group& group, int top) const;
    std::optional<Spot> spotAt(QPoint point) const;

    ClusterMap m_map;
    QSize m_tile;
    std::vector<int> m_tops; ///< Of each group, and then the bottom of the last.
};

} // namespace headroom
