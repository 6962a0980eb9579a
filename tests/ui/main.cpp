#include "support/scratch.h"
#include "ui/suites.h"

#include <QApplication>

// The first argument names a suite. The others go to QtTest.
int main(int argc, char** argv) {
    using namespace headroom::test;
    const Scratch home;
    isolateEnvironment(home);
    const QApplication application(argc, argv);
    QStringList arguments = QApplication::arguments();
    const QString suite = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    const std::map<QString, int (*)(const QStringList&)> suites{
        {QStringLiteral("widgets"), runWidgetTests},    {QStringLiteral("dumps"), runDumpTests},
        {QStringLiteral("profiles"), runProfilesTests}, {QStringLiteral("shell"), runShellTests},
        {QStringLiteral("lab"), runLabTests},           {QStringLiteral("workers"), runWorkersTests},
        {QStringLiteral("morning"), runMorningTest},    {QStringLiteral("document"), runDocumentTests},
        {QStringLiteral("night"), runNightTest},        {QStringLiteral("clusters"), runClustersTest}};
    return suites.contains(suite) ? suites.at(suite)(arguments) : 2;
}
