#include "ui/pages/gpus/gpu_map.h"

#include "present/wording.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <fmt/format.h>

namespace headroom {
namespace {

using Use = GpuMap::Use;

constexpr int margin = 14;
constexpr int labelWidth = 170;
constexpr int leastCellWidth = 74;
constexpr int cellGap = 5;
// Time-slicing can advertise thousands of shares, which nobody wants to see one by one.
constexpr std::int64_t mostCells = 128;

Use useOf(const Holder& holder) {
    if (holder.type == Holder::Type::HubUser) {
        return Use::Notebook;
    }
    return holder.type == Holder::Type::DaskCluster ? Use::Dask : Use::Workload;
}

using LoadsByPod = std::multimap<std::string_view, double>;

GpuMap::Strip stripOf(const GpuPool& pool, const NodeGpus& node, const LoadsByPod& loads) {
    GpuMap::Strip strip{
        node.node,
        fmt::format("{} · {}", pool.group, contains(pool.resource, "/mig-") ? after(pool.resource, "/") : pool.model)};
    const auto add = [&](std::int64_t count, const GpuMap::Device& device) {
        strip.devices.insert(strip.devices.end(),
                             std::clamp<std::int64_t>(count, 0, mostCells - std::ssize(strip.devices)), device);
    };
    std::int64_t held = 0;
    for (const GpuHold& hold : node.holds) {
        add(hold.count, {useOf(hold.holder), hold.holder.name.empty() ? "placeholder" : hold.holder.name,
                         capitalised(hold.holder.describe()) + "\n" + hold.pod});
        // The load of a shared GPU is that of all its holders together.
        auto [load, end] =
            pool.kind == GpuKind::Shared ? std::pair(loads.end(), loads.end()) : loads.equal_range(hold.pod);
        for (auto device = held; device < std::ssize(strip.devices) && load != end; ++device, ++load) {
            strip.devices[device].load = load->second;
        }
        held += hold.count;
    }
    if (!node.requested) {
        add(node.healthy - held, {Use::Unseen, "?", "Not every pod can be seen, so it may be held"});
    } else {
        add(node.healthy - held, node.available
                                     ? GpuMap::Device{Use::Free, "free", "Free"}
                                     : GpuMap::Device{Use::Unavailable, "closed", "Its node takes no new pods"});
    }
    add(node.advertised - std::max(node.healthy, held),
        {Use::Unhealthy, "unhealthy", "The device plugin has marked it unhealthy"});
    add(node.advertised == 0 ? std::max<std::int64_t>(node.physical.value_or(1), 1) - held : 0,
        {node.isNew ? Use::Unavailable : Use::Unoffered, node.isNew ? "starting" : "not offered",
         "The node has the hardware, and does not advertise it"});
    return strip;
}

QColor colourOf(Use use) {
    switch (use) {
    case Use::Notebook: return colours().accent;
    case Use::Dask: return colours().good;
    case Use::Workload: return colours().violet;
    case Use::Unhealthy:
    case Use::Unoffered: return colours().critical;
    default: return colours().muted;
    }
}

void paintDevice(QPainter& painter, const QRect& cell, const GpuMap::Device& device) {
    const QColor colour = colourOf(device.use);
    const bool isHeld = device.use <= Use::Workload;
    const double load = std::clamp(device.load.value_or(0), 0.0, 1.0);
    const bool isIdle = device.load && load < quietGpuLoad;
    const auto write = [&](const QRect& rect, const std::string& text, const QColor& ink) {
        painter.setPen(ink);
        painter.drawText(rect, Qt::AlignCenter,
                         painter.fontMetrics().elidedText(qs(text), Qt::ElideRight, rect.width() - 6));
    };
    if (!device.load) {
        fillRounded(painter, cell, tint(colour, isHeld ? 0.12F : 0), 5, tint(colour, isHeld ? 0 : 0.5F));
        write(cell, device.name, colour);
        return;
    }
    const bool isDeep = load >= 0.5;
    fillRounded(painter, cell, tint(colour, isIdle ? 0 : static_cast<float>((isDeep ? 0.55 : 0.1) + 0.45 * load)), 5,
                isIdle ? colours().warning : Qt::transparent);
    if (isIdle) {
        fillRounded(painter, cell.adjusted(1, 1, -1, -1), tint(colours().warning), 4, colours().warning);
    }
    const QColor ink = isDeep ? colours().surface : colours().text;
    const QRect upper(cell.x(), cell.y() + 2, cell.width(), cell.height() / 2 - 2);
    write(upper, device.name, ink);
    write(upper.translated(0, upper.height()), isIdle ? "idle" : shareText(load), isIdle ? colours().warning : ink);
}

class Key : public QWidget {
public:
    Key() {
        setFont(fontFor(TextStyle::Small));
        setFixedSize(3 * cellWidth(), fontMetrics().height() + 6);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        int left = 0;
        for (const GpuMap::Device& sample :
             {GpuMap::Device{Use::Notebook, "Hub user"}, {Use::Dask, "Dask cluster"}, {Use::Workload, "Workload"}}) {
            paintDevice(painter, {left + cellGap, 0, cellWidth() - cellGap, height()}, sample);
            left += cellWidth();
        }
    }

private:
    int cellWidth() const { return fontMetrics().horizontalAdvance(qs("Dask cluster")) + 20; }
};

} // namespace

QWidget* GpuMap::makeKey() {
    return new Key;
}

GpuMap::GpuMap() {
    setAccessibleName(qs("Who holds each GPU"));
    setFrameShape(NoFrame);
    setFont(fontFor(TextStyle::Small));
    viewport()->setAutoFillBackground(false);
    slimScrollBars(*this);
}

void GpuMap::present(const std::vector<const GpuPool*>& pools, const UsageMetrics* use) {
    LoadsByPod loads;
    if (use) {
        std::ranges::for_each(use->gpus, [&](const GpuSample& each) { loads.emplace(each.pod, each.load); });
    }
    std::vector<Strip> strips;
    for (const GpuPool* pool : pools) {
        std::ranges::transform(pool->nodes, std::back_inserter(strips),
                               [&](const NodeGpus& node) { return stripOf(*pool, node, loads); });
    }
    if (strips != m_strips) {
        m_strips = std::move(strips);
        fitScrollBar();
        viewport()->update();
    }
}

int GpuMap::perRow() const {
    return std::max((viewport()->width() - labelWidth - 2 * margin + cellGap) / (leastCellWidth + cellGap), 1);
}

int GpuMap::pitch() const {
    return 2 * fontMetrics().height() + 4 + cellGap;
}

QRect GpuMap::cellAt(int stripTop, int position) const {
    const int step = (viewport()->width() - labelWidth - 2 * margin + cellGap) / perRow();
    return {margin + labelWidth + position % perRow() * step, stripTop + position / perRow() * pitch(), step - cellGap,
            pitch() - cellGap};
}

int GpuMap::forEachStrip(const std::function<void(const Strip&, const QRect&)>& visit) const {
    const int start = 4 - verticalScrollBar()->value();
    int top = start;
    for (const Strip& strip : m_strips) {
        const QRect area(0, top, viewport()->width(),
                         std::max((static_cast<int>(strip.devices.size()) + perRow() - 1) / perRow(), 1) * pitch());
        if (area.intersects(viewport()->rect())) {
            visit(strip, area);
        }
        top += area.height() + cellGap;
    }
    return top - start + 4;
}

void GpuMap::fitScrollBar() {
    verticalScrollBar()->setRange(0,
                                  std::max(forEachStrip([](const Strip&, const QRect&) {}) - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(pitch() / 2);
}

void GpuMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    const int line = fontMetrics().height();
    forEachStrip([&](const Strip& strip, const QRect& area) {
        painter.setPen(colours().text);
        painter.drawText(margin, area.y(), labelWidth, line, Qt::AlignLeft,
                         fontMetrics().elidedText(qs(strip.node), Qt::ElideMiddle, labelWidth - 10));
        painter.setPen(colours().muted);
        painter.drawText(margin, area.y() + line, labelWidth, line, Qt::AlignLeft,
                         fontMetrics().elidedText(qs(strip.caption), Qt::ElideRight, labelWidth - 10));
        for (int position = 0; position < std::ssize(strip.devices); ++position) {
            paintDevice(painter, cellAt(area.y(), position), strip.devices[position]);
        }
    });
    if (m_strips.empty()) {
        painter.setPen(colours().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, qs("No GPU node to show."));
    }
}

void GpuMap::resizeEvent(QResizeEvent* /*event*/) {
    fitScrollBar();
}

bool GpuMap::viewportEvent(QEvent* event) {
    const auto* help = event->type() == QEvent::ToolTip ? dynamic_cast<QHelpEvent*>(event) : nullptr;
    if (!help) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    std::string tip;
    forEachStrip([&](const Strip& strip, const QRect& area) {
        for (int position = 0; position < std::ssize(strip.devices); ++position) {
            tip = cellAt(area.y(), position).contains(help->pos()) ? strip.devices[position].tip : tip;
        }
    });
    QToolTip::showText(help->globalPos(), plainTip(tip), this);
    return true;
}

} // namespace headroom
