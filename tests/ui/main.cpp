#include "support/scratch.h"
#include "ui/suites.h"

#include <QApplication>

// The first argument is "lab" or "dumps". The others go to QtTest.
int main(int argc, char** argv) {
    using namespace headroom::test;
    const Scratch home;
    isolateEnvironment(home);
    const QApplication application(argc, argv);
    QStringList arguments = QApplication::arguments();
    const bool needsLab = arguments.size() > 1 && arguments.takeAt(1) == u"lab";
    return needsLab ? runLabTests(arguments) : runDumpTests(arguments);
}
