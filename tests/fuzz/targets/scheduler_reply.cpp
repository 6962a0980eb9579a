#include "dask/replies.h"
#include "fuzz/target.h"

namespace headroom::fuzz {
namespace {

void requireSound(const std::optional<Identity>& identity) {
    for (const ConnectedWorker& worker : identity.value_or(Identity()).workers) {
        require(std::min({worker.memory, worker.memoryLimit, worker.results, worker.resultBytes.value_or(0),
                          worker.running}) >= 0,
                "no figure of a worker is negative");
        require(contains(worker.address, worker.host), "a worker's host is part of its address");
    }
}

void requireSound(const std::vector<Removal>& removals) {
    for (const Removal& removal : removals) {
        require(removal.lostResults.value_or(0) >= 0, "no count of lost results is negative");
        require(!removal.time || parseTime(formatTime(*removal.time)) == removal.time,
                "a removal's time can be written and read");
    }
}

} // namespace

void check(std::string_view input) {
    requireSound(parseWorkersPage(input));
    requireSound(removalsInLog(input));
    std::ignore = parseWorkerPage(input);
    if (const auto reply = parseJson(input, "")) {
        requireSound(parseIdentity(*reply));
        requireSound(removalsInEvents(*reply));
        require(parseShuffles(*reply).value_or(Shuffles()).count >= 0, "no count of shuffles is negative");
        const TaskCounts counts = parseCounts(*reply).value_or(TaskCounts());
        require(std::min({counts.processing, counts.waiting, counts.known, counts.clients}) >= 0,
                "no count of tasks is negative");
    }
}

} // namespace headroom::fuzz
