#include "ui/suites.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/step_chart.h"
#include "ui/widgets/table.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemModelTester>
#include <QValueAxis>

#include <random>

namespace headroom::test {

class WidgetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { applyTheme(ThemeChoice::Light); }
    void init() { failOnWarnings(); }

    void aParagraphIsAsTallAsQtMakesItAtAnyWidth() {
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the test must be repeatable.
        for (const TextStyle style : {TextStyle::Body, TextStyle::Small, TextStyle::Title, TextStyle::Code}) {
            const std::unique_ptr<QLabel> paragraph(makeParagraph("", style));
            paragraph->setContentsMargins(2, 4, 0, 2);
            for (const char* text :
                 {"Stuff", "The pod requests 1Mi more than fits on a node of group large, after its DaemonSets.",
                  "nodeSelector:\n  eks.amazonaws.com/nodegroup: gpu-t4\n\n\tx: y\n", "10%\r20%\r\ndone, at last",
                  "Zoë · 用户 — مستخدم ≥ 2 <b>x</b>", "averyveryveryverylongnamewithnoplacetobreak ends"}) {
                paragraph->setText(qs(text));
                for (int round = 0; round < 100; ++round) {
                    const int width = 10 + static_cast<int>(random() % 700);
                    QCOMPARE(paragraph->heightForWidth(width), paragraph->QLabel::heightForWidth(width));
                }
            }
        }
    }

    void filtersByEveryWordInAnyCase() {
        Table table("T", {{"A"}, {"B"}});
        table.setRows(
            {{"1", {{"Zoë", "GPU-T4"}, {"Hub"}}}, {"2", {{"ÅSA"}, {"hub"}}, "Taint"}, {"2", {{"twin"}, {"hub"}}}});
        const auto found = [&](const char* words) {
            table.setFilter(qs(words));
            std::string ids;
            for (int row = 0; row < table.rows().rowCount(); ++row) {
                ids += table.rows().row(row).id;
            }
            return ids;
        };
        QCOMPARE(found(""), "12");
        QCOMPARE(found("HUB"), "12");
        QCOMPARE(found(" hub  gpu-t "), "1");
        QCOMPARE(found("ZOË"), "1");
        QCOMPARE(found("åsa taint"), "2");
        QCOMPARE(found("ëgpu"), "");
    }

    void drawsStepsAndBreaksTheLineAtAGap() {
        const auto at = [](int seconds) { return Time(Seconds(seconds)); };
        const std::vector<QList<QPointF>> expected{{{1000, 1}, {2000, 1}, {2000, 4}, {3000, 4}},
                                                   {{5000, 0}, {5000, 9}, {5000, 2}, {6000, 2}}};
        QCOMPARE(stepLines({{at(0), at(2), 1, 1, 1}, {at(2), at(3), 4, 4, 4}, {at(5), at(9), 0, 9, 2}}, at(1), at(6)),
                 expected);
    }

    void neverLaysOutAnAxisWithThousandsOfLabels() {
        StepChart chart;
        chart.show();
        const auto* axis = qobject_cast<QValueAxis*>(chart.chart()->axes(Qt::Vertical).at(0));
        double mostLabels = 0;
        const auto count = [&] { mostLabels = std::max(mostLabels, axis->max() / axis->tickInterval()); };
        const auto show = [&](std::int64_t pods) {
            const Time end(Seconds(60));
            chart.present({"Pending", {{.name = "pods", .timeline = {{Time(), end, pods, pods, pods}}}}}, Time(), end);
        };
        show(1);
        QObject counting;
        connect(axis, &QValueAxis::rangeChanged, &counting, count);
        connect(axis, &QValueAxis::tickIntervalChanged, &counting, count);
        show(5000);
        show(2);
        QVERIFY2(mostLabels > 1 && mostLabels < 6, qPrintable(QString::number(mostLabels)));
    }

    void selectsTheRowInItsPlaceWhenTheSelectedOneGoes() {
        Table table("T", {{"A"}});
        const QAbstractItemModelTester tester(table.model());
        const auto show = [&](std::string_view ids) {
            std::vector<doc::Row> rows;
            std::ranges::transform(ids, std::back_inserter(rows), [](char id) { return doc::Row{{id}, {{"x"}}}; });
            table.setRows(rows);
            return table.selectedId();
        };
        show("abcde");
        table.selectId("c");
        QCOMPARE(show("abe"), "e");
        QCOMPARE(show("xyabe"), "e");
        QCOMPARE(show("pq"), "q");
        QCOMPARE(show(""), "");
    }

    void keepsTheSelectionThroughRandomUpdates() {
        Table table("T", {{"A"}});
        const QAbstractItemModelTester tester(table.model());
        std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed): the test must be repeatable.
        table.setRows({{"0", {{"x"}}}});
        for (int round = 0; round < 200; ++round) {
            std::vector<doc::Row> rows;
            for (int id = 0; id < 12; ++id) {
                if (id == 0 || random() % 2 == 0) {
                    rows.push_back({std::to_string(id), {countCell(random() % 100)}});
                }
            }
            std::ranges::shuffle(rows, random);
            table.setRows(rows);
            table.sortByColumn(static_cast<int>(random() % 2) - 1, Qt::AscendingOrder);
            QCOMPARE(table.selectedId(), "0");
            QCOMPARE(table.rows().rowCount(), std::ssize(rows));
        }
    }
};

int runWidgetTests(const QStringList& arguments) {
    WidgetsTest tests;
    return QTest::qExec(&tests, arguments);
}

} // namespace headroom::test

#include "widgets_test.moc"
