#pragma once

#include "formats/json.h"

#include <QCoreApplication>
#include <QProcess>

#include <gtest/gtest.h>

namespace headroom::test {

struct Ending {
    int code = 0;
    std::string out;
    std::string err;

    Json json() const { return parseJson(out, "stdout").value(); }
};

inline Ending headroomctl(const Strings& arguments) {
    QStringList words;
    std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);
    QProcess process;
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(QCoreApplication::applicationDirPath() + QStringLiteral("/headroomctl"), words);
    EXPECT_TRUE(process.waitForFinished(60'000) && process.exitStatus() == QProcess::NormalExit);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

inline Strings keysOf(const Json& object) {
    Strings keys;
    std::ranges::transform(entriesOf(object), std::back_inserter(keys), [](const auto& each) { return each.first; });
    return keys;
}

} // namespace headroom::test
