#pragma once

#include "support/scratch.h"

#include <QProcess>
#include <QTest>

namespace headroom::test {

/// A running lab: see tests/lab/lab.py. It stops when this is destroyed.
class Lab {
public:
    explicit Lab(const std::string& script = "lab.py");
    ~Lab();

    bool isUp() const { return !m_programs.isEmpty(); }
    int exitCode() const { return m_process.exitCode(); }
    std::string path(const std::string& name) const { return m_folder.path(name); }
    /// The event loop runs on while these wait.
    bool tell(const char* command) { return !ask(command).isEmpty(); }
    /// The command's result, as Python prints it. Empty where it failed.
    QByteArray ask(const char* command);
    bool kubectl(const QString& arguments, std::string_view input = "") const;
    bool create(std::string_view yaml) const { return kubectl(QStringLiteral("create --validate=false -f -"), yaml); }

private:
    QByteArray awaitLine();

    Scratch m_folder;
    QProcess m_process;
    QString m_programs;
};

/// Runs a QtTest class that takes a Lab, and returns the exit code.
template <class Tests>
int runOnLab(const QStringList& arguments, const std::string& script = "lab.py") {
    Lab lab(script);
    if (!lab.isUp()) {
        return std::max(lab.exitCode(), 1);
    }
    Tests tests(lab);
    return QTest::qExec(&tests, arguments);
}

} // namespace headroom::test
