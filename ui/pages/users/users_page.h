#pragma once

#include "present/starts/people.h"
#include "ui/workspace/page_view.h"

#include <QDeadlineTimer>

class QComboBox;

namespace headroom {

/// The people on a cluster: one person's servers and their past, or everybody's start times.
class UsersPage : public PageView {
public:
    /// The id of the first row. No user has such a name.
    static constexpr auto everyone = "\n";

    explicit UsersPage(Workspace& workspace);

private:
    /// What the pane's part on the past is about.
    struct Question {
        std::string user;
        std::string ns;
        Seconds range{0};
        bool operator==(const Question&) const = default;
    };

    std::optional<Vacancy> present(const Analysis& analysis) override;
    void forget() override;
    void selectTyped(const std::vector<Person>& people);
    void readPast(const Question& question);
    Document closingParts(const Person* person) const;
    void forgetUser(const std::string& name);

    Table* m_table;
    QComboBox* m_range;
    std::string m_typed;

    Latest<Document> m_reading;
    std::optional<Question> m_asked;
    std::weak_ptr<const RecentStarts> m_askedOf;
    QDeadlineTimer m_fresh;
    Document m_past;
};

} // namespace headroom
