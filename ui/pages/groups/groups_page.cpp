#include "ui/pages/groups/groups_page.h"

#include "platforms/platform.h"
#include "present/wording.h"
#include "ui/pages/groups/group_details.h"
#include "ui/pages/groups/group_form.h"
#include "ui/widgets/safe_text.h"
#include "ui/workspace/history_view.h"

#include <QInputDialog>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>

#include <fmt/format.h>

namespace headroom {
namespace {

/// The GPUs page has the rest, where nodes offer several resources.
doc::Cell gpuCell(const std::optional<Allocation>& allocation, const NodeGroup& group, const Analysis& analysis) {
    const Strings names = allocation ? allocation->accelerators() : Strings();
    const auto pool = std::ranges::find_if(analysis.gpus, [&](const GpuPool& each) {
        return each.group == group.name && !each.nodes.empty() && (names.empty() || each.resource == names[0]);
    });
    doc::Cell cell = allocationCell(allocation, names.empty() ? resource::nvidiaGpu : names[0]);
    if (pool == analysis.gpus.end() || !allocation || (pool->kind == GpuKind::Whole && !names.empty())) {
        return cell;
    }
    if (names.empty()) {
        return pool->kind == GpuKind::Dra ? doc::Cell{"DRA"}
                                          : doc::Cell{.text = "0", .subtext = "offered", .data = cell.data};
    }
    cell.subtext = pool->kind == GpuKind::Mig ? "slices" : "shares";
    cell.share.reset();
    cell.data.push_back({"GPUs counted in", std::nullopt, cell.subtext});
    return cell;
}

std::vector<doc::Cell> withUsage(std::vector<doc::Cell> cells, const std::optional<Allocation>& allocation,
                                 const NodeGroup& group, const Analysis& analysis) {
    cells.insert(cells.end(), {allocationCell(allocation, resource::cpu), allocationCell(allocation, resource::memory),
                               allocationCell(allocation, resource::pods), gpuCell(allocation, group, analysis)});
    return cells;
}

doc::Row rowOf(const GroupSummary& summary, const Analysis& analysis) {
    const GroupInfo& group = *summary.group;
    Strings keywords = describeLabels(group.labels);
    std::ranges::transform(group.nodes, std::back_inserter(keywords), &Node::name);
    std::ranges::transform(group.taints, std::back_inserter(keywords), &Taint::describe);
    const std::string type = instanceText(group);
    const doc::Cell name{group.name,
                         (type == unknownFigure ? "type unknown" : type) + (group.spot == true ? " · spot" : "")};
    const doc::Cell size = withBounds(
        countCell(group.size, boundsText(group) == notApplicable ? "" : boundsText(group)), group.min, group.max);
    return {group.name,
            withUsage({name, stateCell(summary.state.severity, summary.state.word), size}, summary.allocation, group,
                      analysis),
            join(keywords, " ")};
}

doc::Row rowOf(const NodeSummary& summary, const NodeGroup& group, const Analysis& analysis) {
    const Node& node = *summary.nodeInfo->node;
    return {node.name, withUsage({{node.name, node.zone()}, stateCell(summary.state.severity, summary.state.word)},
                                 summary.allocation, group, analysis)};
}

std::vector<doc::Column> withUsage(std::vector<doc::Column> columns) {
    columns.insert(columns.end(),
                   {{"CPU", 125, true}, {"Memory", 165, true}, {"Pods", 110, true}, {"GPUs", 105, true}});
    return columns;
}

} // namespace

GroupsPage::GroupsPage(Workspace& workspace)
    : PageView(workspace, "Node groups"),
      m_groups(new Table("Groups", withUsage({{"Group", 200}, {"State", 190}, {"Nodes", 105, true}}))),
      m_nodes(new Table("Nodes", withUsage({{"Node", 305}, {"State", 190}}))),
      m_byLabel(new QPushButton(qs("Group by label…"))),
      m_history(new HistoryView(workspace)),
      m_tabs(tabbed("Nodes", m_nodes, m_history)) {
    QSplitter* content = makeSplitter(Qt::Vertical);
    content->addWidget(framed(m_groups));
    content->addWidget(framed(m_tabs));
    content->setSizes({6900, 3100});
    // Picking a group shows the group, even where one of its nodes was on show.
    connect(m_groups, &Table::pressed, m_nodes, &Table::clearSelection);
    setContent(content, m_groups);

    m_byLabel->hide();
    addTool(m_byLabel);
    connect(m_byLabel, &QPushButton::clicked, this, &GroupsPage::chooseLabel);
    connect(m_nodes, &Table::picked, this, &PageView::refresh);
    connect(this, &PageView::commandChosen, this, &GroupsPage::carryOut);
}

std::optional<Vacancy> GroupsPage::present(const Analysis& analysis) {
    const Source& nodes = analysis.snapshot().source(Kind::Node);
    if (auto vacancy = vacancyFor(nodes);
        vacancy && (nodes.state != SourceState::Forbidden || analysis.groups.empty())) {
        return vacancy;
    }
    if (analysis.groups.empty()) {
        return Vacancy{Severity::Neutral, "No node groups",
                       nodes.state == SourceState::Omitted
                           ? "The dump has no nodes."
                           : "The cluster has no nodes, and no autoscaler lists a group.",
                       "groups"};
    }
    std::vector<doc::Row> rows;
    std::ranges::transform(analysis.groups, std::back_inserter(rows),
                           [&](const GroupSummary& each) { return rowOf(each, analysis); });
    // A label groups only the nodes that no platform claims.
    m_byLabel->setVisible(std::ranges::any_of(
        analysis.groups, [](const GroupSummary& each) { return platformOf(each.group->provider).isFallback; }));
    m_groups->setRows(std::move(rows));
    setSubtitle(counted(std::ssize(analysis.groups), "group") +
                (nodes.isKnown() ? ", " + counted(std::ssize(analysis.snapshot().nodes), "node") : ""));

    const auto group = std::ranges::find(analysis.groups, m_groups->selectedId(),
                                         [](const GroupSummary& each) { return each.group->name; });
    presentNodes(group == analysis.groups.end() ? nullptr : &*group, analysis);
    return std::nullopt;
}

void GroupsPage::presentNodes(const GroupSummary* group, const Analysis& analysis) {
    showHistoryTab(*m_tabs, hasHistory());
    const std::string subject = group ? group->group->name : "";
    m_history->present({group ? "Nodes of " + subject + ", within its bounds" : "",
                        {{"nodes", {Metric::Nodes, subject}},
                         {"minimum", {Metric::MinNodes, subject}, doc::Curve::Role::Bound},
                         {"maximum", {Metric::MaxNodes, subject}, doc::Curve::Role::Bound}}});
    if (!group) {
        m_nodes->setEmptyText("");
        m_nodes->setRows({}, false);
        detail().present("", {});
        return;
    }
    std::vector<doc::Row> rows;
    std::ranges::transform(group->nodes, std::back_inserter(rows),
                           [&](const NodeSummary& each) { return rowOf(each, *group->group, analysis); });
    m_nodes->setEmptyText(group->group->size == 0 ? capitalised(group->group->title()) + " has no nodes now."
                                                  : "Its nodes cannot be seen.");
    m_nodes->setRows(std::move(rows), false);
    const std::string name = m_nodes->selectedId();
    const auto node =
        std::ranges::find(group->nodes, name, [](const NodeSummary& each) { return each.nodeInfo->node->name; });
    if (node == group->nodes.end()) {
        forget();
        detail().present(group->group->name + "/", groupDetails(*group, analysis));
        return;
    }
    askWhyStillUp(*node, *group->group);
    detail().present(group->group->name + "/" + name, nodeDetails(*node, m_stillUp, analysis, workspace().ns()));
}

void GroupsPage::askWhyStillUp(const NodeSummary& node, const GroupInfo& group) {
    const auto analysis = workspace().analysis();
    if (const std::string& name = node.nodeInfo->node->name; name != m_askedNode) {
        forget();
        m_askedNode = name;
    }
    if (std::exchange(m_askedOn, analysis).lock() == analysis) {
        return;
    }
    // The node and the group belong to the analysis, which the job keeps.
    m_asking.refresh([analysis, &node, &group] { return stillUpParts(node, group, *analysis); },
                     [this](Document parts) {
                         if (parts != m_stillUp) {
                             m_stillUp = std::move(parts);
                             refresh();
                         }
                     });
}

void GroupsPage::forget() {
    m_asking.cancel();
    m_askedOn.reset();
    m_askedNode.clear();
    m_stillUp = {doc::Paragraph{"Checking…", TextStyle::Muted}};
}

void GroupsPage::carryOut(const Command& chosen) {
    const auto* describing = std::get_if<command::DescribeGroup>(&chosen);
    if (std::holds_alternative<command::Back>(chosen)) {
        m_nodes->clearSelection();
    } else if (const auto* forgetting = std::get_if<command::ForgetGroup>(&chosen)) {
        workspace().session()->amend([name = forgetting->name](Analyzer& analyzer) { analyzer.forget(name); });
    } else if (const GroupInfo* group = describing ? workspace().analysis()->model.group(describing->name) : nullptr) {
        describe(*group);
    }
}

void GroupsPage::describe(const NodeGroup& group) {
    const GroupTemplates declared = workspace().declaredGroups();
    const auto earlier = std::ranges::find(declared, group.name, &GroupTemplate::name);
    auto* form = new GroupForm(group, earlier == declared.end() ? GroupTemplate() : *earlier, this);
    // A reconnect brings another session, and the form outlasts that.
    connect(&workspace(), &Workspace::opened, form, [this, form, target = *workspace().target()] {
        if (!workspace().reaches(target) || !workspace().session()) {
            form->reject();
        }
    });
    connect(form, &QDialog::accepted, this, [this, form] {
        std::ignore = form->described().map([&](const GroupTemplate& described) {
            workspace().session()->amend([described](Analyzer& analyzer) { analyzer.declare({described}); });
        });
    });
    form->open();
}

void GroupsPage::chooseLabel() {
    std::set<std::string> keys{""};
    if (const auto analysis = workspace().analysis()) {
        for (const auto& node : analysis->snapshot().nodes) {
            std::ranges::transform(node->labels, std::inserter(keys, keys.end()),
                                   [](const auto& each) { return each.first; });
        }
    }
    QStringList choices;
    std::ranges::transform(keys, std::back_inserter(choices), qs);
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(qs("Group by label"));
    dialog->setLabelText(qs("Nodes that belong to no platform's group are grouped by this label:"));
    dialog->setComboBoxItems(choices);
    dialog->setComboBoxEditable(true);
    dialog->setTextValue(qs(workspace().contextSettings().groupLabel));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& key) {
        workspace().changeContextSettings([&](ContextSettings& own) { own.groupLabel = key.trimmed().toStdString(); });
    });
    dialog->open();
}

} // namespace headroom
