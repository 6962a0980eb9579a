#pragma once

#include <QRegularExpression>
#include <QTest>

#define TRY_VERIFY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 30'000)
#define TRY_COMPARE(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, 30'000)
#define TRY_SHOWS(driver, text)                                                                                        \
    QTRY_VERIFY2_WITH_TIMEOUT((driver).shown().contains(QStringView(u"" text)), qPrintable((driver).shown()), 30'000)

namespace headroom::test {

inline void failOnWarnings() {
    QTest::failOnWarning(QRegularExpression(QStringLiteral("^(?!This plugin does not support|QStandardPaths)")));
}

/// Each returns the exit code.
int runDocumentTests(const QStringList& arguments);
int runWidgetTests(const QStringList& arguments);
int runDumpTests(const QStringList& arguments);
int runProfilesTests(const QStringList& arguments);
int runShellTests(const QStringList& arguments);
int runMorningTest(const QStringList& arguments);
int runNightTest(const QStringList& arguments);
int runLabTests(const QStringList& arguments);
int runClustersTest(const QStringList& arguments);
int runWorkersTests(const QStringList& arguments);

} // namespace headroom::test
