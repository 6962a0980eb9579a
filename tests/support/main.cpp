#include "support/scratch.h"

#include <QCoreApplication>

#include <gmock/gmock.h>

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    const headroom::test::Scratch home;
    headroom::test::isolateEnvironment(home);
    const QCoreApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
