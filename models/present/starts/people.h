#pragma once

#include "analysis/cluster_view.h"
#include "present/document/document.h"

namespace headroom {

/// How things stand for one user.
struct Person {
    std::string name;
    StartList servers; ///< Those that the view has, oldest first.
    std::vector<const DaskSummary*> clusters;
    State state;      ///< Its detail is a few words.
    std::string news; ///< Sentences on a failed start or an unwanted stop, and on what the user has done since.
};

/// Everybody on record, those in trouble first. With `ns`, only those who have something in it.
std::vector<Person> peopleIn(const ClusterView& view, const std::string& ns);
doc::Row rowOf(const Person& person, Time now);
/// The heading, and their servers and Dask clusters now.
Document presentParts(const Person& person, const ClusterView& view);

/// For the pending pod of a server: its time left, and whether its user must start again. Empty for any other pod.
std::string deadlineText(const Pod& pod, const ClusterView& view);
/// The same in a few words.
std::string deadlineNote(const Pod& pod, const ClusterView& view);

} // namespace headroom
