#include "ui/dialogs/help/about_dialog.h"

#include "ui/widgets/detail_pane.h"
#include "ui/widgets/safe_text.h"

#include <QCoreApplication>
#include <QDialogButtonBox>

#include <fmt/format.h>

namespace headroom {
namespace {

/// As in NOTICE.md.
Document credits() {
    return {doc::Heading{"Headroom " + QCoreApplication::applicationVersion().toStdString(),
                         "A dashboard for JupyterHub, Dask and GPU work on Kubernetes"},
            doc::Paragraph{"It is free software under the GNU General Public License, version 3, and comes with no "
                           "warranty."},
            doc::Section{"Libraries"},
            doc::Facts{{{"LGPL-3.0", fmt::format("Qt {}", qVersion())},
                        {"GPL-3.0", "Qt Charts"},
                        {"curl", "libcurl"},
                        {"Apache-2.0", "simdjson"},
                        {"MIT", "nlohmann/json, libyaml, yaml-cpp, wslay, {fmt}"},
                        {"BSL-1.0", "msgpack-cxx"},
                        {"CC0-1.0", "tl::expected"},
                        {"BSD-2-Clause", "jemalloc, protozero"},
                        {"BSD-3-Clause", "CLI11, dtl"}}},
            doc::Section{"Machine types and list prices"},
            doc::Facts{{{"Apache-2.0", "aws/karpenter-provider-aws\nAzure/karpenter-provider-azure\n"
                                       "Cyclenerd/google-cloud-pricing-cost-calculator\n"
                                       "GoogleCloudPlatform/cluster-autoscaler\nkubernetes/autoscaler\n"
                                       "skypilot-org/skypilot"},
                        {"MPL-2.0", "dstackai/gpuhunt"}}}};
}

} // namespace

AboutDialog::AboutDialog(QWidget* parent) : QDialog(parent) {
    setWindowTitle(qs("About Headroom"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(520, 600);
    auto* pane = new DetailPane;
    pane->present("", credits());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* column = new QVBoxLayout(this);
    column->addWidget(pane, 1);
    column->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace headroom
