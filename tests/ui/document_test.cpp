#include "present/document/writers.h"
#include "support/scratch.h"
#include "ui/suites.h"
#include "ui/widgets/detail_pane.h"

#include <QLabel>
#include <QProcess>
#include <QPushButton>

#include <fmt/format.h>

namespace headroom::test {
namespace {

QString pdfText(const Document& document) {
    const Scratch scratch;
    QProcess reader;
    reader.start(
        QStringLiteral("pdftotext"),
        {QStringLiteral("-raw"), QString::fromStdString(scratch.write("d.pdf", toPdf(document))), QStringLiteral("-")});
    reader.waitForFinished();
    return QString::fromUtf8(reader.readAllStandardOutput());
}

Document everyPart() {
    auto table = doc::Table::withColumns({"Name", "Count"}, 1);
    table.addRow({"in-row", "1"}, Severity::Good);
    const Time end = Time(std::chrono::hours(1));
    return {doc::Cover{"in-cover", {{"Dump", "d"}, {"As of", "now"}}, {"in-unseen"}},
            doc::Chapter{"c", "in-chapter"},
            doc::Heading{"in-heading", "below"},
            doc::Section{"in-section"},
            doc::Paragraph{"in-paragraph"},
            doc::Facts{{{"Fact", "in-facts"}, {"left-out", ""}}},
            doc::Snippet{"in-snippet"},
            doc::Card{Severity::Warning, "Card", "below", {"in-card"}},
            doc::Items{{{Severity::Good, "in-item"}}},
            table,
            doc::Bars{{{"in-bar", "1 / 2", 2, 0, 1}}},
            doc::Matrix{{"Room"}, {{"in-matrix", {Fit::Yes}}}},
            doc::Chart{"in-chart", Time(), end, {{"nodes", doc::Curve::Role::Main, {{Time(), end, 2, 2, 2}}}}}};
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { failOnWarnings(); }

    void everyWriterShowsEveryPart() {
        const Document document = everyPart();
        DetailPane pane;
        pane.present("", document);
        QString shown;
        for (const QWidget* widget : pane.findChildren<QWidget*>()) {
            const auto* label = qobject_cast<const QLabel*>(widget);
            shown += label ? label->text() : widget->accessibleName();
        }
        for (const QString& text : {shown, pdfText(document), QString::fromStdString(toHtml(document)),
                                    QString::fromStdString(toMarkdown(document))}) {
            for (const char* part : {"cover", "unseen", "chapter", "heading", "section", "paragraph", "facts",
                                     "snippet", "card", "item", "row", "bar", "matrix", "chart"}) {
                QVERIFY2(text.contains(QStringLiteral("in-") + QString::fromUtf8(part)), part);
            }
            QVERIFY(!text.contains(u"left-out"));
        }
    }

    void aPdfKeepsShortCardsWholeAndRepeatsATablesHeader() {
        Document cards;
        auto table = doc::Table::withColumns({"Header"});
        Strings lines;
        for (int number = 0; number < 150; ++number) {
            cards.emplace_back(doc::Card{Severity::Good, "Start", "below", Strings(number % 5, "text"), "End"});
            table.addRow({"Row"});
            lines.push_back(fmt::format("line{}.", number));
        }
        const QString ofCards = pdfText(cards);
        QCOMPARE(ofCards.count(u"Start"), 150);
        for (const QString& page : ofCards.split(u'\f')) {
            QCOMPARE(page.count(u"Start"), page.count(u"End"));
        }
        const QString ofTable = pdfText({table});
        QCOMPARE(ofTable.count(u"Row"), 150);
        QVERIFY(ofTable.count(u'\f') > 1);
        QCOMPARE(ofTable.count(u"Header"), ofTable.count(u'\f'));

        // A card or a cell that is longer than a page runs on.
        table.addRow({join(lines, "\n")});
        QCOMPARE(pdfText({doc::Card{Severity::Good, "Long", join(lines, "\n")}, table}).count(u"line"), 300);
    }

    void aButtonThatLooksTheSameHasTheNewestCommand() {
        DetailPane pane;
        std::string heard;
        connect(&pane, &DetailPane::commandChosen, &pane,
                [&](const Command& chosen) { heard = std::get<command::ForgetGroup>(chosen).name; });
        for (const char* name : {"old", "new"}) {
            pane.present(name, {doc::Buttons{{{"Forget", command::ForgetGroup{name}}}}});
        }
        pane.findChild<QPushButton*>()->click();
        QCOMPARE(heard, "new");
    }
};

int runDocumentTests(const QStringList& arguments) {
    DocumentTest tests;
    return QTest::qExec(&tests, arguments);
}

} // namespace headroom::test

#include "document_test.moc"
