#include "ledger/use_store.h"

#include "history/database.h"
#include "history/forgotten.h"
#include "starts/start_store.h"

namespace headroom {
namespace {

std::string bodyOf(const ServerUse& server) {
    Json json{{"id", server.id},
              {"ns", server.ns},
              {"user", server.user},
              {"profiles", server.profiles},
              {"choices", server.choices},
              {"start", server.life.start.time_since_epoch().count()},
              {"end", server.life.end.time_since_epoch().count()},
              {"measured", server.measured.count()},
              {"memory", server.peakMemory},
              {"killed", server.wasKilled}};
    for (const auto& [name, amount] : server.requests) {
        json["requests"][name] = resource::exact(name, amount);
    }
    for (const auto& [step, length] : server.ofCores) {
        json["cores"].push_back(step);
        json["cores"].push_back(length.count());
    }
    if (server.gpuMeasured > Seconds(0)) {
        json["gpu"] = {{"measured", server.gpuMeasured.count()},
                       {"load", server.gpuLoad},
                       {"memory", orNull(server.peakGpuMemory)}};
    }
    return printJson(json);
}

ServerUse serverIn(const std::string& body) {
    const Json json = jsonOrNull(body);
    const auto whole = [](const Json& value) { return value.is_number_integer() ? value.get<std::int64_t>() : 0; };
    ServerUse server{.id = textOf(at(json, "id")),
                     .ns = textOf(at(json, "ns")),
                     .user = textOf(at(json, "user")),
                     .profiles = stringsOf(at(json, "profiles")),
                     .choices = textOf(at(json, "choices")),
                     .life = {Time(Seconds(whole(at(json, "start")))), Time(Seconds(whole(at(json, "end"))))},
                     .measured = Seconds(whole(at(json, "measured"))),
                     .peakMemory = whole(at(json, "memory")),
                     .wasKilled = isTrue(at(json, "killed")),
                     .gpuMeasured = Seconds(whole(at(json, "gpu", "measured")))};
    for (const auto& [name, amount] : entriesOf(at(json, "requests"))) {
        server.requests.set(name, Quantity::parse(textOf(amount)).value_or(Quantity()));
    }
    const auto& cores = itemsOf(at(json, "cores"));
    for (std::size_t next = 1; next < cores.size(); next += 2) {
        server.ofCores[integerOf(cores[next - 1]).value_or(0)] = Seconds(whole(cores[next]));
    }
    if (const Json& load = at(json, "gpu", "load"); load.is_number()) {
        server.gpuLoad = load.get<double>();
    }
    if (const Json& memory = at(json, "gpu", "memory"); memory.is_number_integer()) {
        server.peakGpuMemory = whole(memory);
    }
    return server;
}

/// What is stored of the server, with what the log knows better.
Result<ServerUse> withStored(Database& database, const ServerUse& news) {
    ServerUse server = news;
    return database
        .select("SELECT body FROM server_use WHERE id = ?", {stored(news.id)},
                [&](const QSqlQuery& row) { server = serverIn(textAt(row, 0)); })
        .map([&] {
            server.wasKilled = server.wasKilled || news.wasKilled;
            server.peakMemory = std::max(server.peakMemory, news.peakMemory);
            if (server.profiles.empty()) {
                server.profiles = news.profiles;
                server.choices = news.choices;
            }
            return std::move(server);
        });
}

Result<void> post(Database& database, const UseLog& log, const Coverage& known, const Forgotten& forgotten,
                  Observer observer) {
    std::map<std::size_t, ServerUse> servers;
    std::vector<Interval> gaps;
    for (const auto& stretch : log.stretches) {
        for (const Interval& gap : known.gapsIn(stretch)) {
            gaps.push_back(gap);
            for (const auto& [position, sample] : stretch.values) {
                if (forgotten.covers(log.subjects[position].user, gap.start)) {
                    continue;
                }
                if (!servers.contains(position)) {
                    auto server = withStored(database, log.subjects[position]);
                    if (!server) {
                        return tl::make_unexpected(server.error());
                    }
                    servers[position] = std::move(*server);
                }
                servers[position].add(sample, gap);
            }
        }
    }
    std::vector<QVariantList> rows;
    rows.reserve(servers.size());
    for (const ServerUse& server : std::views::values(servers)) {
        rows.push_back({stored(server.id), stored(server.user), stored(server.life.end), stored(bodyOf(server))});
    }
    return database.changeEach("INSERT OR REPLACE INTO server_use VALUES (?, ?, ?, ?)", rows).and_then([&] {
        return Coverage::add(database, Coverage::Track::Use, observer, gaps);
    });
}

void addKills(PastUse& past, const StartList& starts) {
    for (const auto& start : starts) {
        for (const Stop& stop : start->kind == UserPod::Server ? start->stops : Stops()) {
            if (stop.reason() != StopReason::OutOfMemory || !past.range.holds(stop.time)) {
                continue;
            }
            const auto known = std::ranges::find(past.servers, start->id, &ServerUse::id);
            ServerUse& server = known == past.servers.end() ? past.servers.emplace_back(ServerUse::of(*start)) : *known;
            server.wasKilled = true;
            // Readings miss the spike that ends in a kill.
            server.peakMemory = std::max(server.peakMemory, stop.memoryLimit.units());
        }
    }
}

} // namespace

Result<void> UseStore::add(const UseLog& log, Observer observer) const {
    return Database::write(m_path, [&](Database& database) {
        return database.transact([&] {
            return Forgotten::read(database).and_then([&](const Forgotten& forgotten) {
                return Coverage::read(database, Coverage::Track::Use, log.range()).and_then([&](const Coverage& known) {
                    return post(database, log, known, forgotten, observer);
                });
            });
        });
    });
}

Result<PastUse> UseStore::read(Interval range) const {
    PastUse past{range};
    return Database::read(m_path,
                          [&](Database& database) {
                              past.servers.clear();
                              return database.select(
                                  "SELECT body FROM server_use WHERE finish > ?", {stored(range.start)},
                                  [&](const QSqlQuery& row) { past.servers.push_back(serverIn(textAt(row, 0))); });
                          })
        .and_then([&] { return coverage(range); })
        .and_then([&](Coverage covered) {
            past.coverage = std::move(covered);
            return StartStore(m_path).killedForMemory(range.start);
        })
        .map([&](const StartList& killed) {
            std::erase_if(past.servers, [&](const ServerUse& each) { return each.life.start >= range.end; });
            addKills(past, killed);
            return std::move(past);
        });
}

Result<Coverage> UseStore::coverage(Interval range) const {
    return Database::read(m_path,
                          [&](Database& database) { return Coverage::read(database, Coverage::Track::Use, range); });
}

Result<void> UseStore::forget(const std::string& user) const {
    return Database::write(m_path, [&](Database& database) {
        return database.change("DELETE FROM server_use WHERE user = ?", {stored(user)});
    });
}

Result<void> UseStore::compact(Time now) const {
    return Database::write(m_path, [&](Database& database) {
        return database.change("DELETE FROM server_use WHERE finish < ?", {stored(now - useRetention)}).and_then([&] {
            return Coverage::dropBefore(database, Coverage::Track::Use, now - useRetention);
        });
    });
}

} // namespace headroom
