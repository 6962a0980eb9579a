#include "ui/pages/users/users_page.h"

#include "ledger/erase_user.h"
#include "present/starts/start_parts.h"
#include "session/recorder_lock.h"
#include "ui/widgets/question.h"
#include "ui/widgets/safe_text.h"

#include <QComboBox>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::array<std::pair<std::string_view, std::chrono::days>, 3> startRanges{
    {{"Last 24 hours", std::chrono::days(1)}, {"Last 7 days", std::chrono::days(7)}, {"Last 30 days", retention}}};
// Everybody's month is long to read, and one start changes it little.
constexpr Seconds everyonePause{20};

} // namespace

UsersPage::UsersPage(Workspace& workspace)
    : PageView(workspace, "Users"), m_table(new Table("Users", {{"User", 38}, {"State", 62}})), m_range(new QComboBox) {
    m_range->setObjectName(qs("Period"));
    m_range->setAccessibleName(qs("Period"));
    std::ranges::for_each(startRanges, [this](const auto& each) { m_range->addItem(qs(each.first)); });
    m_range->setCurrentIndex(1);
    addTool(m_range);
    setContent(framed(m_table), m_table, 35);
    connect(m_range, &QComboBox::activated, this, &PageView::refresh);
    connect(&workspace, &Workspace::viewChanged, this, &PageView::refresh);
    connect(this, &PageView::commandChosen, this, [this](const Command& chosen) {
        if (const auto* forgetting = std::get_if<command::ForgetUser>(&chosen)) {
            forgetUser(forgetting->name);
        }
    });
}

std::optional<Vacancy> UsersPage::present(const Analysis& analysis) {
    const auto view = workspace().view();
    if (auto vacancy = vacancyFor(analysis.snapshot().source(Kind::Pod)); vacancy && view->starts->users.empty()) {
        return vacancy;
    }
    listPeople();
    m_table->setEmptyText(m_people ? "Nobody on record has that name." : "Listing…");
    if (!m_people) {
        detail().present("", {});
        return std::nullopt;
    }
    const std::vector<Person>& people = m_people->all;
    if (people.empty() && view->starts->starts.empty()) {
        return Vacancy{Severity::Neutral, "No users yet",
                       "No hub server or Dask worker has been seen here. Their starts and stops appear as they happen.",
                       "users"};
    }
    selectTyped(people);
    setSubtitle(fmt::format("{} of {} with a server now", m_people->running, counted(std::ssize(people), "user")));

    const std::string id = m_table->selectedId();
    const auto found = std::ranges::find(people, id, &Person::name);
    const Person* person = found == people.end() ? nullptr : &*found;
    m_range->setVisible(hasHistory() && !person);
    if (id.empty()) {
        detail().present("", {});
        return std::nullopt;
    }
    readPast({person ? id : "", workspace().ns(),
              person || !hasHistory() ? retention : startRanges.at(m_range->currentIndex()).second});
    Document document = person ? presentParts(*person, *m_people->view)
                               : Document{doc::Heading{"Everyone", "The starts of hub servers and Dask workers"}};
    for (const Document& more : {m_past, closingParts(person)}) {
        document.insert(document.end(), more.begin(), more.end());
    }
    detail().present(id, std::move(document));
    return std::nullopt;
}

UsersPage::Listed UsersPage::list(const std::shared_ptr<const ClusterView>& view, const std::string& ns,
                                  bool hasEveryone) {
    People people{view, peopleIn(*view, ns)};
    people.running = std::ranges::count_if(people.all, [](const Person& each) {
        return std::ranges::any_of(each.servers, [](const auto& start) { return start->hasRun && !start->isOver(); });
    });
    std::vector<doc::Row> rows;
    if (hasEveryone) {
        rows.push_back({everyone, {{"Everyone"}, {"Start times and failures", "", -1.0}}});
    }
    std::ranges::transform(people.all, std::back_inserter(rows),
                           [&](const Person& each) { return rowOf(each, view->now); });
    return {freedInBackground(std::make_shared<const People>(std::move(people))), std::move(rows)};
}

void UsersPage::listPeople() {
    const auto view = workspace().view();
    const std::string& ns = workspace().ns();
    const bool hasEveryone = filterText().empty();
    if (std::exchange(m_listedIn, ns) != ns) {
        dropPeople();
        m_table->setRows({});
    }
    if (m_listedOf.lock() == view && m_listsEveryone == hasEveryone) {
        return;
    }
    m_listedOf = view;
    m_listsEveryone = hasEveryone;
    const auto take = [this](Listed made) {
        m_people = std::move(made.people);
        m_table->setRows(std::move(made.rows));
    };
    if (view->starts->starts.size() + view->starts->users.size() <= manyRows) {
        m_listing.cancel();
        take(list(view, ns, hasEveryone));
        return;
    }
    m_listing.refresh([view, ns, hasEveryone] { return list(view, ns, hasEveryone); },
                      [this, take](Listed made) {
                          take(std::move(made));
                          if (const std::string id = std::exchange(m_awaited, ""); !id.empty()) {
                              m_table->selectId(id);
                          }
                          refresh();
                      });
}

void UsersPage::awaitRow(const std::string& id) {
    m_awaited = m_listing.isBusy() ? id : "";
}

void UsersPage::dropPeople() {
    m_listing.cancel();
    m_listedOf.reset();
    m_people.reset();
    m_awaited.clear();
}

// A hidden page must not keep an old analysis in memory.
void UsersPage::hideEvent(QHideEvent* /*event*/) {
    dropPeople();
}

/// "ana" also finds diana, and any row that merely has those letters.
void UsersPage::selectTyped(const std::vector<Person>& people) {
    const std::string typed = lowered(filterText());
    if (std::exchange(m_typed, typed) == typed || typed.empty()) {
        return;
    }
    const auto best = std::ranges::max_element(people, {}, [&](const Person& each) {
        const std::string name = lowered(each.name);
        return std::tuple(name == typed, name.starts_with(typed), contains(name, typed));
    });
    if (best != people.end() && contains(lowered(best->name), typed)) {
        const QSignalBlocker quiet(m_table);
        m_table->selectId(best->name);
    }
}

void UsersPage::readPast(const Question& question) {
    const auto view = workspace().view();
    const bool isNew = std::exchange(m_asked, question) != question;
    const bool hasNews = m_askedOf.lock() != view->starts;
    if (!isNew && (question.user.empty() ? !hasNews || !m_fresh.hasExpired() : !hasNews && !m_fresh.hasExpired())) {
        return;
    }
    m_askedOf = view->starts;
    m_fresh.setRemainingTime(question.user.empty() ? everyonePause : Seconds(2));
    const auto read = [question, path = workspace().session()->database(), recent = view->starts,
                       now = view->now]() -> Document {
        const Time since = now - question.range;
        auto starts = StartStore(path).read({since, question.user, question.ns}, recent->starts);
        if (!starts) {
            return {doc::Paragraph{"The history cannot be read. " + errorText(starts.error())}};
        }
        const StartListing listing{std::move(*starts), recent, since, now};
        Document parts = question.user.empty() ? statisticsParts(listing) : timelineParts(listing, localTimeText);
        if (!question.user.empty() && !parts.empty() && !std::holds_alternative<doc::Section>(parts[0])) {
            parts.insert(parts.begin(), doc::Section{"Starts and stops"});
        }
        return parts;
    };
    const auto take = [this](Document past) {
        m_past = std::move(past);
        refresh();
    };
    if (isNew) {
        m_past.clear();
        m_reading.replace(read, take);
    } else {
        m_reading.refresh(read, take);
    }
}

Document UsersPage::closingParts(const Person* person) const {
    const Target& target = *workspace().target();
    if (m_past.empty() && m_reading.isBusy()) {
        return {};
    }
    if (target.isDump()) {
        return target.isExample() ? Document()
                                  : Document{doc::Paragraph{"A dump shows only what its pods and events still tell.",
                                                            TextStyle::Small}};
    }
    Document parts;
    if (!runningRecorder(workspace().session()->database())) {
        parts.emplace_back(doc::Paragraph{"No recorder is running, so what happens while this window is closed may be "
                                          "missed. Settings says how to start one.",
                                          TextStyle::Small});
    }
    if (person) {
        parts.emplace_back(doc::Buttons{{{"Forget this user…", command::ForgetUser{person->name}}}});
    }
    return parts;
}

void UsersPage::forgetUser(const std::string& name) {
    const std::string text = fmt::format(
        "This erases the starts, stops and measured use of {} from this computer, with the history of their Dask "
        "clusters, and takes the name off their costs. It changes nothing in the cluster, and cannot be undone.",
        name);
    ask(this, "Forget this user?", text, {"Forget"},
        [this, name, visit = QPointer(workspace().visit()), now = workspace().view()->now](int button) {
            if (button == 0 || !visit) {
                return;
            }
            inBackground(
                visit, [name, now, path = workspace().session()->database()] { return eraseUser(path, name, now); },
                [this, name](const Result<std::int64_t>& count) {
                    if (count) {
                        // The session holds some of them too.
                        workspace().open(std::string(workspace().target()->id));
                    }
                    Q_EMIT workspace().noticed(count ? Severity::Good : Severity::Critical,
                                               count ? fmt::format("Erased {} of {}.", counted(*count, "start"), name)
                                                     : errorText(count.error()));
                });
        });
}

void UsersPage::forget() {
    dropPeople();
    m_reading.cancel();
    m_asked.reset();
    m_past.clear();
    m_typed.clear();
}

} // namespace headroom
