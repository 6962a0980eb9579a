#pragma once

#include "core/usage_metrics.h"
#include "groups/gpu_inventory.h"

#include <QAbstractScrollArea>

namespace headroom {

/// A cell for each device, node by node, with who holds it, and shaded by its load.
class GpuMap : public QAbstractScrollArea {
    Q_OBJECT
public:
    enum class Use { Notebook, Dask, Workload, Free, Unhealthy, Unoffered, Unavailable, Unseen };

    struct Device {
        Use use = Use::Free;
        std::string name;
        std::string tip;
        std::optional<double> load; ///< From 0 to 1, where it is held and measured.
        bool operator==(const Device&) const = default;
    };

    struct Strip {
        std::string node;
        std::string caption;
        std::vector<Device> devices;
        bool operator==(const Strip&) const = default;
    };

    GpuMap();
    /// A widget that says which colour stands for which holder.
    static QWidget* makeKey();
    void present(const std::vector<const GpuPool*>& pools, const UsageMetrics* use = nullptr);
    const std::vector<Strip>& strips() const { return m_strips; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    int perRow() const;
    int pitch() const;
    QRect cellAt(int stripTop, int position) const;
    /// Calls back for each strip that is in view, with its area, and returns the height of all the strips.
    int forEachStrip(const std::function<void(const Strip&, const QRect&)>& visit) const;
    void fitScrollBar();

    std::vector<Strip> m_strips;
};

} // namespace headroom
