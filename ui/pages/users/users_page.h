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

    struct People {
        std::shared_ptr<const ClusterView> view; ///< They point into it.
        std::vector<Person> all;
        std::int64_t running = 0;
    };
    struct Listed {
        std::shared_ptr<const People> people;
        std::vector<doc::Row> rows;
    };

    static Listed list(const std::shared_ptr<const ClusterView>& view, const std::string& ns, bool hasEveryone);

    std::optional<Vacancy> present(const Analysis& analysis) override;
    void forget() override;
    void awaitRow(const std::string& id) override;
    void hideEvent(QHideEvent* event) override;
    /// Where they are many, their rows come later.
    void listPeople();
    void dropPeople();
    void selectTyped(const std::vector<Person>& people);
    void readPast(const Question& question);
    Document closingParts(const Person* person) const;
    void forgetUser(const std::string& name);

    Table* m_table;
    QComboBox* m_range;
    std::string m_typed;

    Latest<Listed> m_listing;
    std::weak_ptr<const ClusterView> m_listedOf;
    std::string m_listedIn; ///< The namespace.
    bool m_listsEveryone = true;
    std::shared_ptr<const People> m_people; ///< Those of the rows on show.
    std::string m_awaited;

    Latest<Document> m_reading;
    std::optional<Question> m_asked;
    std::weak_ptr<const RecentStarts> m_askedOf;
    QDeadlineTimer m_fresh;
    Document m_past;
};

} // namespace headroom
