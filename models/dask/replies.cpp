#include "dask/replies.h"

#include <QByteArray>
#include <array>

namespace headroom {
namespace {

constexpr auto barrierPrefix = "shuffle-barrier";

std::int64_t numberOf(const Json& value) {
    constexpr double most = 1e18;
    return value.is_number() ? static_cast<std::int64_t>(std::clamp(value.get<double>(), 0.0, most)) : 0;
}

std::optional<std::int64_t> figureIn(std::string_view text) {
    const auto number = parseInteger(text);
    return number >= 0 ? number : std::nullopt;
}

WorkerStatus statusOf(const Json& name) {
    if (name == "running") {
        return WorkerStatus::Running;
    }
    if (name == "paused") {
        return WorkerStatus::Paused;
    }
    return name == "closing_gracefully" ? WorkerStatus::Draining : WorkerStatus::Unknown;
}

WorkerResources resourcesOf(const Json& amounts) {
    WorkerResources resources;
    for (const auto& [name, amount] : entriesOf(amounts)) {
        resources[name] = parseDecimal(textOf(amount)).value_or(0);
    }
    return resources;
}

/// Of "tcp://10.0.0.7:4000" or "tcp://[fd00::7]:4000".
std::string hostOf(std::string_view address) {
    const std::string_view place = after(address, "://");
    return std::string(place.starts_with('[') ? before(place.substr(1), "]") : before(place, ":"));
}

/// The text of the last element in this piece of a page.
std::string textIn(std::string_view html) {
    html = before(html, "</");
    QByteArray text = QByteArray::fromStdString(std::string(trimmed(html.substr(html.rfind('>') + 1))));
    for (const auto& [entity, character] :
         {std::pair("&#x27;", "'"), {"&#39;", "'"}, {"&quot;", "\""}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}}) {
        text.replace(entity, character);
    }
    return text.toStdString();
}

/// The size of a Python set of task keys, each a string or a tuple.
std::int64_t keysIn(std::string_view set) {
    std::int64_t count = 1;
    int depth = 0;
    char quote = 0;
    for (const char c : set) {
        if (quote != 0) {
            quote = c == quote ? '\0' : quote;
        } else if (c == '\'' || c == '"') {
            quote = c;
        } else if (c == '}') {
            break;
        } else {
            depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
            count += static_cast<int>(c == ',' && depth == 0);
        }
    }
    return count;
}

} // namespace

std::optional<Identity> parseIdentity(const Json& reply) {
    const Json& records = at(reply, "workers");
    const auto total = integerOf(at(reply, "n_workers"));
    if (!records.is_object() || at(reply, "type") != "Scheduler" || (total && *total != std::ssize(records))) {
        return std::nullopt;
    }
    Identity identity{textOf(at(reply, "id"))};
    for (const auto& [address, record] : entriesOf(records)) {
        const Json& metrics = at(record, "metrics");
        const auto tasks = [&](std::string_view state) { return numberOf(at(metrics, "task_counts", state)); };
        identity.workers.push_back(
            {address, textOf(at(record, "name")), hostOf(address), statusOf(at(record, "status")),
             numberOf(at(metrics, "memory")), numberOf(at(record, "memory_limit")), tasks("memory"),
             numberOf(at(metrics, "managed_bytes")), tasks("executing") + tasks("long-running") + tasks("resumed"),
             parseDecimal(textOf(at(record, "last_seen"))).value_or(0), resourcesOf(at(record, "resources"))});
    }
    return identity;
}

std::optional<Identity> parseWorkersPage(std::string_view page) {
    const Strings rows = split(before(after(page, "<table"), "</table>"), "<tr");
    const auto header = std::ranges::find_if(rows, [](const std::string& row) { return contains(row, "</th>"); });
    if (header == rows.end() || !contains(page, "</table>")) {
        return std::nullopt;
    }
    Strings titles;
    std::ranges::transform(split(*header, "</th>"), std::back_inserter(titles), textIn);
    Identity identity;
    for (const std::string& row : std::ranges::subrange(header + 1, rows.end())) {
        const Strings cells = split(row, "</td>");
        const auto cell = [&](std::string_view title) {
            const auto column = std::ranges::find(titles, title) - titles.begin();
            return column < std::min(std::ssize(titles), std::ssize(cells)) ? std::string_view(cells[column]) : "";
        };
        const auto bytes = [&](std::string_view attribute) {
            return figureIn(before(after(cell("Memory use"), attribute), "\"")).value_or(0);
        };
        const std::string address = textIn(cell("Worker"));
        const auto results = figureIn(textIn(cell("In-memory")));
        const auto assigned = figureIn(textIn(cell("Processing")));
        if (!results || !assigned) {
            return std::nullopt;
        }
        identity.workers.push_back({address, textIn(cell("Name")), hostOf(address), WorkerStatus::Unknown,
                                    bytes("value=\""), bytes("max=\""), *results, std::nullopt,
                                    std::min(*assigned, figureIn(textIn(cell("Cores"))).value_or(*assigned))});
    }
    return identity;
}

std::optional<TaskCounts> parseCounts(const Json& reply) {
    if (!at(reply, "tasks").is_number()) {
        return std::nullopt;
    }
    const auto count = [&](std::string_view key) { return numberOf(at(reply, key)); };
    return TaskCounts{count("processing"), count("waiting") + count("unrunnable"), count("tasks"), count("clients"),
                      count("unrunnable")};
}

std::optional<WorkerPage> parseWorkerPage(std::string_view page) {
    constexpr std::array shuffleKeys{barrierPrefix, "shuffle-transfer", "rechunk-transfer", "join-transfer"};
    const std::string_view keys = after(page, "In Memory </h2>");
    const std::string_view processing = after(keys, "Processing </h2>");
    if (!contains(processing, "</table>")) {
        return std::nullopt;
    }
    WorkerPage worker{contains(before(processing, "</table>"), "<td>"),
                      std::ranges::any_of(shuffleKeys, [&](const char* key) { return contains(keys, key); })};
    for (const std::string& row : split(before(after(processing, "Resources </h2>"), "</table>"), "<tr>")) {
        if (const Strings cells = split(row, "</td>"); cells.size() >= 3) {
            worker.resources[textIn(cells[0])] = parseDecimal(textIn(cells[2])).value_or(0);
        }
    }
    return worker;
}

std::optional<Shuffles> parseShuffles(const Json& reply) {
    Shuffles shuffles;
    for (const auto& [prefix, states] : entriesOf(reply)) {
        // Far beyond any cluster, and small enough to add up.
        const auto count = [&](std::string_view state) {
            return std::min<std::int64_t>(numberOf(at(states, state)), 1 << 30);
        };
        shuffles.tasksToGo += count("waiting") + count("processing");
        // A barrier stays in memory until the last of its shuffle's outputs has been unpacked.
        if (prefix.starts_with(barrierPrefix)) {
            shuffles.count += count("waiting") + count("processing") + count("memory");
        }
    }
    return reply.is_object() ? std::optional(shuffles) : std::nullopt;
}

std::vector<Removal> removalsInEvents(const Json& events) {
    std::vector<Removal> removals;
    Strings retired;
    for (const Json& entry : itemsOf(events)) {
        const Json& event = itemsOf(entry).size() == 2 ? entry[1] : entry;
        if (at(event, "action") == "retire-workers") {
            std::ranges::move(stringsOf(at(event, "retired")), std::back_inserter(retired));
        } else if (at(event, "action") == "remove-worker") {
            const std::string address = textOf(at(event, "worker"));
            const Json& computed = at(event, "lost-computed-tasks");
            const auto lost = std::ssize(itemsOf(computed)) + std::ssize(itemsOf(at(event, "lost-scattered-tasks")));
            removals.push_back({address, Time(Seconds(std::min<std::int64_t>(numberOf(firstOf(entry)), 1LL << 33))),
                                std::erase(retired, address) > 0 || isTrue(at(event, "expected")),
                                computed.is_array() ? std::optional(lost) : std::nullopt});
        }
    }
    return removals;
}

std::vector<Removal> removalsInLog(std::string_view page) {
    std::map<std::string, Removal> byAddress;
    for (const std::string& paragraph : split(page, "<p>")) {
        const std::string line = textIn(paragraph);
        if (contains(line, "caused the cluster to lose")) {
            Removal& removal = byAddress[std::string(before(after(line, "Removing worker '"), "'"))];
            removal.lostResults = removal.lostResults.value_or(0) + keysIn(after(line, ": {"));
        } else if (const std::string_view rest = after(line, "Retired worker "); !rest.empty()) {
            byAddress[std::string(rest.starts_with('\'') ? before(rest.substr(1), "'") : before(rest, " "))]
                .wasRetired = true;
        }
    }
    std::vector<Removal> removals;
    for (auto& [address, removal] : byAddress) {
        removal.address = address;
        removals.push_back(removal);
    }
    return removals;
}

} // namespace headroom
