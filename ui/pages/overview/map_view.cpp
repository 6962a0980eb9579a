#include "ui/pages/overview/map_view.h"

#include "present/wording.h"
#include "ui/widgets/glyphs.h"
#include "ui/widgets/safe_text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <QToolTip>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int mapMargin = 14;
constexpr int mapNameWidth = 150;
constexpr std::size_t mostChips = 4;

QColor tenantColour(std::size_t tenant) {
    return std::array{tint(colours().muted, 0.7F), colours().accent, colours().good, colours().violet,
                      tint(colours().accent, 0.35F)}
        .at(tenant);
}

void paintNodeTile(QPainter& painter, const QRect& tile, const ClusterMap::Node& node) {
    const bool isLarge = tile.width() > 20;
    painter.save();
    if (isLarge) {
        QPainterPath outline;
        outline.addRoundedRect(tile, 4, 4);
        painter.setClipPath(outline);
    }
    painter.fillRect(tile, colours().track);
    double filled = 0;
    for (std::size_t tenant = 0; tenant < ClusterMap::tenants; ++tenant) {
        const double share = std::min(node.shares.at(tenant), 1 - filled);
        painter.fillRect(QRectF(tile.x() + filled * tile.width(), tile.y(), share * tile.width(), tile.height()),
                         tenantColour(tenant));
        filled += share;
    }
    painter.restore();
    if (node.state.severity <= Severity::Warning) {
        fillRounded(painter, tile.adjusted(-1, -1, 1, 1), Qt::transparent, isLarge ? 5 : 0,
                    colours().of(node.state.severity));
    }
    if (node.resource.empty() && isLarge) {
        painter.setPen(colours().muted);
        painter.drawText(tile, Qt::AlignCenter, qs(unknownFigure));
    }
}

void paintSpareTile(QPainter& painter, const QRect& tile) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(tint(colours().muted, 0.4F), 1, Qt::DashLine));
    painter.drawRoundedRect(QRectF(tile).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    painter.restore();
}

std::string nodeTip(const ClusterMap::Node& node) {
    Strings lines{node.name + ": " + node.state.word,
                  node.resource.empty() ? "Its pods cannot all be seen." : "Requested of its " + node.resource + ":"};
    for (std::size_t tenant = 0; tenant < ClusterMap::tenants; ++tenant) {
        if (node.shares.at(tenant) > 0) {
            lines.push_back(fmt::format("{} {}", tenantTitle(static_cast<ClusterMap::Tenant>(tenant)),
                                        shareText(node.shares.at(tenant))));
        }
    }
    return join(lines, "\n");
}

std::string chipText(const ClusterMap::Group& group, std::size_t position) {
    if (position + 1 == mostChips && group.waiting.size() > mostChips) {
        return fmt::format("{} more causes", group.waiting.size() - position);
    }
    return fmt::format("{}  {}", group.waiting[position].pods, causeTitle(group.waiting[position].cause));
}

class MapKey : public QWidget {
public:
    MapKey() {
        setFont(fontFor(TextStyle::Small));
        setFixedHeight(fontMetrics().height() + 14);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        int left = mapMargin;
        for (std::size_t tenant = 0; tenant <= ClusterMap::tenants; ++tenant) {
            const bool isSpare = tenant == ClusterMap::tenants;
            const QString title = qs(isSpare ? "Room to grow" : tenantTitle(static_cast<ClusterMap::Tenant>(tenant)));
            const QRect sample(left, height() / 2 - 5, 11, 11);
            isSpare ? paintSpareTile(painter, sample) : fillRounded(painter, sample, tenantColour(tenant), 3);
            painter.setPen(colours().muted);
            painter.drawText(left + 16, 0, width(), height(), Qt::AlignVCenter, title);
            left += fontMetrics().horizontalAdvance(title) + 30;
        }
    }
};

} // namespace

MapView::MapView() {
    setAccessibleName(qs("Nodes by group"));
    setFrameShape(NoFrame);
    setFont(fontFor(TextStyle::Small));
    viewport()->setAutoFillBackground(false);
    slimScrollBars(*this);
}

QWidget* MapView::makeKey() {
    return new MapKey;
}

void MapView::present(ClusterMap map) {
    m_map = std::move(map);
    arrange();
}

int MapView::waitingWidth() const {
    const bool isAny = std::ranges::any_of(m_map.groups, [](const auto& each) { return !each.waiting.empty(); });
    return isAny ? 168 : 0;
}

int MapView::perLine() const {
    return std::max((viewport()->width() - 2 * mapMargin - mapNameWidth - waitingWidth()) / m_tile.width(), 1);
}

// Room to grow is hinted at up to the end of the line.
std::int64_t MapView::tilesOf(const ClusterMap::Group& group) const {
    const std::int64_t nodes = std::ssize(group.nodes);
    return nodes + std::min(group.spare, nodes == 0 ? perLine() : (perLine() - nodes % perLine()) % perLine());
}

QRect MapView::tileAt(int top, std::int64_t position) const {
    const int gap = m_tile.width() > 20 ? 4 : 2;
    return {mapMargin + mapNameWidth + static_cast<int>(position % perLine()) * m_tile.width(),
            top + 5 + static_cast<int>(position / perLine()) * m_tile.height(), m_tile.width() - gap,
            m_tile.height() - gap};
}

QRect MapView::chipAt(int top, std::size_t position) const {
    const int height = fontMetrics().height() + 6;
    return {viewport()->width() - mapMargin - waitingWidth() + 6, top + 5 + static_cast<int>(position) * height,
            waitingWidth() - 6, height - 2};
}

// The tiles are the largest with which the whole cluster is in view, if any is.
void MapView::arrange() {
    for (const QSize tile : {QSize(52, 31), QSize(34, 31), QSize(20, 16), QSize(12, 11)}) {
        m_tile = tile;
        m_tops = {0};
        bool wraps = false;
        for (const ClusterMap::Group& group : m_map.groups) {
            const int tiles = tileAt(0, std::max<std::int64_t>(tilesOf(group), 1) - 1).bottom();
            const int chips =
                chipAt(0, std::max<std::size_t>(std::min(group.waiting.size(), mostChips), 1) - 1).bottom();
            m_tops.push_back(m_tops.back() + std::max({tiles, chips, 2 * fontMetrics().height() + 3}) + 6);
            wraps = wraps || std::ssize(group.nodes) > perLine();
        }
        if (!wraps || m_tops.back() <= viewport()->height()) {
            break;
        }
    }
    verticalScrollBar()->setRange(0, std::max(m_tops.back() - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(20);
    viewport()->update();
}

void MapView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    for (std::size_t position = 0; position < m_map.groups.size(); ++position) {
        const int top = m_tops[position] - verticalScrollBar()->value();
        if (top < viewport()->height() && m_tops[position + 1] > verticalScrollBar()->value()) {
            painter.fillRect(mapMargin, top, viewport()->width() - 2 * mapMargin, 1, tint(colours().border, 0.6F));
            paintGroup(painter, m_map.groups[position], top);
        }
    }
    if (hasFocus()) {
        fillRounded(painter, viewport()->rect().adjusted(3, 0, -3, 0), Qt::transparent, 6, colours().accent);
    }
}

void MapView::paintGroup(QPainter& painter, const ClusterMap::Group& group, int top) const {
    const int line = fontMetrics().height();
    const auto write = [&](const QRect& rect, const std::string& text, TextStyle style, const QColor& colour) {
        painter.setFont(fontFor(style));
        painter.setPen(colour);
        painter.drawText(rect, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(qs(text), Qt::ElideRight, rect.width()));
    };
    const QRect name(mapMargin, top + 5, mapNameWidth - 8, line);
    const bool isAiling = group.state.severity <= Severity::Warning;
    write(name, group.name.empty() ? "No one group" : group.name, TextStyle::Section, colours().text);
    write(name.translated(0, line), group.caption, TextStyle::Small,
          isAiling ? colours().of(group.state.severity) : colours().muted);
    for (std::int64_t position = 0; position < tilesOf(group); ++position) {
        const QRect tile = tileAt(top, position);
        if (!tile.intersects(viewport()->rect())) {
            continue;
        }
        position < std::ssize(group.nodes) ? paintNodeTile(painter, tile, group.nodes[position])
                                           : paintSpareTile(painter, tile);
    }
    for (std::size_t position = 0; position < std::min(group.waiting.size(), mostChips); ++position) {
        const ClusterMap::Waiting& waiting = group.waiting[position];
        const QRect chip = chipAt(top, position);
        const QColor colour = colours().of(waiting.severity);
        fillRounded(painter, chip, tint(colour), 5);
        paintSeverity(painter, {chip.x() + 5, chip.center().y() - 5, 12, 12}, waiting.severity);
        write(chip.adjusted(22, 0, -2, 0), chipText(group, position), TextStyle::Small, colour);
    }
}

std::optional<MapView::Spot> MapView::spotAt(QPoint point) const {
    const auto below = std::ranges::upper_bound(m_tops, point.y() + verticalScrollBar()->value());
    if (below == m_tops.begin() || below == m_tops.end()) {
        return std::nullopt;
    }
    const ClusterMap::Group& group = m_map.groups[below - m_tops.begin() - 1];
    const int top = *std::prev(below) - verticalScrollBar()->value();
    for (std::int64_t position = 0; position < std::ssize(group.nodes); ++position) {
        if (const ClusterMap::Node& node = group.nodes[position]; tileAt(top, position).contains(point)) {
            return Spot{{AlertSubject::Kind::Node, node.name, group.name}, nodeTip(node)};
        }
    }
    for (std::size_t position = 0; position < std::min(group.waiting.size(), mostChips); ++position) {
        if (const ClusterMap::Waiting& waiting = group.waiting[position]; chipAt(top, position).contains(point)) {
            return Spot{{AlertSubject::Kind::PendingPods, waiting.id},
                        fmt::format("{} pending: {}", counted(waiting.pods, "pod"), listed(waiting.holders))};
        }
    }
    if (group.name.empty() || point.x() > mapMargin + mapNameWidth) {
        return std::nullopt;
    }
    return Spot{{AlertSubject::Kind::Group, group.name},
                std::string(trimmed(join({group.name, group.caption, group.state.detail}, "\n")))};
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto spot = spotAt(event->position().toPoint()); spot && event->button() == Qt::LeftButton) {
        Q_EMIT chosen(spot->subject);
    }
}

bool MapView::viewportEvent(QEvent* event) {
    const auto* help = event->type() == QEvent::ToolTip ? dynamic_cast<QHelpEvent*>(event) : nullptr;
    if (!help) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    QToolTip::showText(help->globalPos(), plainTip(spotAt(help->pos()).value_or(Spot()).tip), this);
    return true;
}

} // namespace headroom
