#pragma once

#include <QTemporaryDir>

#include <string>

namespace headroom::test {

/// A temporary folder.
class Scratch {
public:
    std::string path(const std::string& name = "") const {
        return m_folder.filePath(QString::fromStdString(name)).toStdString();
    }
    /// Returns the file's path. Text that starts with #! is made executable.
    std::string write(const std::string& name, std::string_view text) const;
    /// Copies a file of `tests/data/formats` here, and returns its path.
    std::string copySample(const std::string& sample, const std::string& name) const;

private:
    QTemporaryDir m_folder;
};

std::string sourcePath(const std::string& relative);
std::string exampleDump();
/// A file of other projects that is not in this repository. Empty where there is no copy beside the checkout.
std::string sharedPath(const std::string& relative);
std::string contentsOf(const std::string& path);
/// Points HOME and the XDG folders at a scratch folder, and clears every variable that could lead to a real cluster.
/// A program that the test starts then exits with 99 on a sanitizer's report.
void isolateEnvironment(const Scratch& home);

} // namespace headroom::test
