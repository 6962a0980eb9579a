#include "ui/shell/finder.h"

#include "core/enum_names.h"
#include "ui/widgets/glyphs.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/table.h"

#include <QAction>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t mostOfAKind = 12;

/// What can be done to a kind of thing.
struct Offer {
    SearchHit::Kind kind;
    std::string_view verb;
    Finder::Deed deed;
};

template <class Request>
bool isRequestOf(const ActionRequest& request) {
    return std::holds_alternative<Request>(request);
}

bool retiresMore(const ActionRequest& request) {
    const auto* retiring = std::get_if<RetireRequest>(&request);
    return retiring && retiring->count;
}

bool uncordons(const ActionRequest& request) {
    const auto* cordoning = std::get_if<CordonRequest>(&request);
    return cordoning && !cordoning->isCordoned;
}

constexpr std::array offers{Offer{SearchHit::Kind::Group, "Set the bounds of", isRequestOf<BoundsRequest>},
                            Offer{SearchHit::Kind::DaskCluster, "Set the bounds of", isRequestOf<BoundsRequest>},
                            Offer{SearchHit::Kind::DaskCluster, "Retire workers of", retiresMore},
                            Offer{SearchHit::Kind::Node, "Drain", isRequestOf<DrainRequest>},
                            Offer{SearchHit::Kind::Node, "Uncordon", uncordons}};

std::string plainName(const QString& entry) {
    return QString(entry).replace(QRegularExpression(qs("&(.)")), qs("\\1")).toStdString();
}

} // namespace

Finder::Finder(Workspace& workspace, const QList<QAction*>& commands, std::vector<Entry> more, Found found,
               QWidget* parent)
    : QDialog(parent),
      m_workspace(workspace),
      m_found(std::move(found)),
      m_words(new QLineEdit),
      m_table(new Table("Found", {{"Name", 78}, {"Kind", 22, true}})) {
    setWindowTitle(qs("Find"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(600, 460);
    m_words->setObjectName(qs("Find"));
    m_words->setAccessibleName(qs("Find"));
    m_words->setPlaceholderText(qs("A page, context, group, pod, user, profile or action"));
    m_words->addAction(glyphIcon("search"), QLineEdit::LeadingPosition);
    m_words->installEventFilter(this);
    m_table->horizontalHeader()->hide();
    m_table->setFocusProxy(m_words);
    m_table->setEmptyText("Nothing has all of these words.");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 14, 14, 14);
    column->setSpacing(10);
    column->addWidget(m_words);
    column->addWidget(framed(m_table));

    addCommands(commands, "");
    std::ranges::stable_partition(m_standing, [](const Entry& each) { return each.kind == "View"; });
    std::ranges::move(more, std::back_inserter(m_standing));
    for (const Target& target : workspace.targets()) {
        m_standing.push_back({"Context", target.label, "", [&workspace, id = target.id] { workspace.switchTo(id); }});
    }
    for (const std::string& name : workspace.analysis() ? workspace.analysis()->namespaces : Strings()) {
        m_standing.push_back({"Namespace", name, "", [&workspace, name] {
                                  workspace.changeContextSettings([&](ContextSettings& own) { own.ns = name; });
                              }});
    }
    connect(m_words, &QLineEdit::textChanged, this, &Finder::search);
    connect(m_words, &QLineEdit::returnPressed, this, &Finder::choose);
    connect(m_table, &Table::clicked, this, &Finder::choose);
    connect(&workspace, &Workspace::opened, this, &QDialog::reject);
    search();
}

void Finder::addCommands(const QList<QAction*>& actions, const std::string& menu) {
    for (QAction* action : actions) {
        const std::string name = plainName(action->text());
        if (const QMenu* inner = action->menu()) {
            addCommands(inner->actions(), menu.empty() ? name : menu + " › " + name);
        } else if (action->isEnabled() && !name.empty()) {
            m_standing.push_back({menu, name, action->shortcut().toString(QKeySequence::NativeText).toStdString(),
                                  [action] { action->trigger(); }});
        }
    }
}

void Finder::search() {
    const Strings words = split(m_words->text().simplified().toStdString(), " ");
    m_choosesWhenDone = false;
    const auto view = m_workspace.view();
    if (!view || words.empty()) {
        m_searches.cancel();
        present({}, words);
        return;
    }
    // "drain gpu" looks for nodes by "gpu".
    Strings names = words;
    std::erase_if(names, [](const std::string& word) {
        return std::ranges::any_of(
            offers, [&](const Offer& offer) { return includes(split(lowered(offer.verb), " "), lowered(word)); });
    });
    m_searches.replace([view, names] { return searchCluster(*view, names, mostOfAKind); },
                       [this, words](const std::vector<SearchHit>& hits) {
                           present(hits, words);
                           std::exchange(m_choosesWhenDone, false) ? choose() : void();
                       });
}

std::vector<Finder::Entry> Finder::entriesFor(const SearchHit& hit, const Strings& words) {
    const std::string kind(enumNames<SearchHit::Kind>("Group", "Dask cluster", "Hub user", "Node", "Pod").of(hit.kind));
    const std::string text = fmt::format("{} {} {}", kind, hit.name, hit.detail);
    if (holdsWords(text, words)) {
        return {{kind, hit.name, hit.detail, [this, hit] { m_found(hit, nullptr); }}};
    }
    std::vector<Entry> entries;
    for (const Offer& offer : offers) {
        if (offer.kind == hit.kind && holdsWords(fmt::format("{} {}", offer.verb, text), words)) {
            entries.push_back({"Action", fmt::format("{} {}…", offer.verb, hit.name), kind,
                               [this, hit, deed = offer.deed] { m_found(hit, deed); }});
        }
    }
    return entries;
}

void Finder::present(const std::vector<SearchHit>& hits, const Strings& words) {
    m_shown.clear();
    std::ranges::copy_if(m_standing, std::back_inserter(m_shown),
                         [&](const Entry& each) { return holdsWords(each.kind + " " + each.name, words); });
    std::ranges::for_each(
        hits, [&](const SearchHit& each) { std::ranges::move(entriesFor(each, words), std::back_inserter(m_shown)); });
    std::vector<doc::Row> rows;
    rows.reserve(m_shown.size());
    for (const Entry& entry : m_shown) {
        rows.push_back({std::to_string(rows.size()), {{entry.name, entry.detail}, {entry.kind}}});
    }
    m_table->setRows(std::move(rows));
    m_table->selectId("0");
}

void Finder::choose() {
    m_choosesWhenDone = m_searches.isBusy();
    if (const auto position = parseCount(m_table->selectedId()); position && !m_choosesWhenDone) {
        const auto chosen = m_shown.at(*position).choose;
        accept();
        chosen();
    }
}

bool Finder::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Down || key == Qt::Key_Up) {
        m_table->selectId(
            std::to_string(parseCount(m_table->selectedId()).value_or(0) + (key == Qt::Key_Down ? 1 : -1)));
        return true;
    }
    return QDialog::eventFilter(watched, event);
}

} // namespace headroom
