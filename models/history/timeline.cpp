#include "history/timeline.h"

#include <algorithm>

namespace headroom {

Timeline untangled(std::vector<Span> spans) {
    std::ranges::stable_sort(spans, {}, [](const Span& span) { return std::pair(span.start, span.end); });
    Timeline timeline;
    for (Span span : spans) {
        if (!timeline.empty() && span.start < timeline.back().end) {
            if (span.end <= timeline.back().end) {
                continue;
            }
            span.start = timeline.back().end;
        }
        timeline.push_back(span);
    }
    return timeline;
}

Timeline coarsened(const Timeline& timeline, Seconds step, Seconds bridged) {
    const auto bucketOf = [&](Time time) { return time.time_since_epoch() / std::max(step, Seconds(1)); };
    Timeline merged;
    for (const Span& span : timeline) {
        Span* open = merged.empty() || span.start - merged.back().end > bridged ? nullptr : &merged.back();
        const bool isSame = open && open->low == open->high && span.low == span.high && span.last == open->last;
        // A span that outlasts its step stays whole, or a long steady value would take on a short spike's range.
        const bool sharesStep = open && bucketOf(open->start) == bucketOf(span.end);
        if (isSame || sharesStep) {
            *open = {open->start, span.end, std::min(open->low, span.low), std::max(open->high, span.high), span.last};
        } else {
            merged.push_back(span);
        }
    }
    return merged;
}

const Span* spanAt(const Timeline& timeline, Time time) {
    const auto later = std::ranges::upper_bound(timeline, time, {}, &Span::start);
    return later != timeline.begin() && time <= std::prev(later)->end ? &*std::prev(later) : nullptr;
}

Trend peaksOf(const Timeline& timeline, Time from, Time to, int parts) {
    const auto partOf = [&](Time time) {
        return std::clamp<std::int64_t>((time - from) * parts / std::max(to - from, Seconds(1)), 0, parts - 1);
    };
    Trend peaks(parts);
    for (const Span& span : timeline) {
        if (span.end >= from && span.start <= to) {
            // A span ends when the next begins, so its last instant is not its own.
            for (auto part = partOf(span.start); part <= partOf(std::max(span.start, span.end - Seconds(1))); ++part) {
                peaks[part] = std::max(peaks[part].value_or(span.high), span.high);
            }
        }
    }
    return peaks;
}

} // namespace headroom
