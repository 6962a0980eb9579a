#include "core/parallel.h"

#include <algorithm>
#include <future>
#include <vector>

namespace headroom {

void shareOut(std::size_t count, std::size_t mostThreads, const std::function<void(Turns&)>& worker) {
    if (count == 0) {
        return;
    }
    Turns turns(count);
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min(count, mostThreads)) {
        others.push_back(std::async(std::launch::async, worker, std::ref(turns)));
    }
    worker(turns);
    std::ranges::for_each(others, [](std::future<void>& each) { each.get(); });
}

} // namespace headroom
