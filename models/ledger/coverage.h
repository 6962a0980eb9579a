#pragma once

#include "core/enum_names.h"
#include "ledger/period.h"

#include <vector>

namespace headroom {

class Database;

enum class Observer { Headroom, Prometheus };

/// The time that one kind of record accounts for. Whoever stores a moment first keeps it, so that none counts twice.
class Coverage {
public:
    enum class Track { Charges, Use };

    static Result<Coverage> read(Database& database, Track track, Interval range);
    /// For gaps, in order.
    static Result<void> add(Database& database, Track track, Observer observer, const std::vector<Interval>& gaps);
    static Result<void> dropBefore(Database& database, Track track, Time time);

    std::vector<Interval> gapsIn(Interval range) const;
    /// With no observer, by either.
    Seconds observedIn(Interval range, std::optional<Observer> observer = std::nullopt) const;

private:
    struct Piece : Interval {
        Observer observer = Observer::Headroom;
    };

    /// The first piece that ends after `time`.
    std::vector<Piece>::const_iterator firstAfter(Time time) const;

    std::vector<Piece> m_pieces; ///< In order.
};

/// What held of some subjects in each of some stretches of time, on its way to the database.
template <class Subject, class Value>
struct Observations {
    struct Stretch : Interval {
        std::vector<std::pair<std::size_t, Value>> values; ///< Each with its subject's position.
    };

    std::vector<Subject> subjects;
    std::vector<Stretch> stretches; ///< In order.

    Interval range() const {
        return stretches.empty() ? Interval() : Interval{stretches[0].start, stretches.back().end};
    }
};

} // namespace headroom
