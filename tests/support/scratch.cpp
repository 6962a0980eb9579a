#include "support/scratch.h"

#include "formats/text_file.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace headroom::test {

std::string Scratch::write(const std::string& name, std::string_view text) const {
    QFile file(QString::fromStdString(path(name)));
    QDir().mkpath(QFileInfo(file).path());
    if (const auto written = writeTextFile(path(name), text); !written) {
        throw std::runtime_error(written.error().describe());
    }
    if (text.starts_with("#!")) {
        file.setPermissions(file.permissions() | QFile::ExeOwner);
    }
    return path(name);
}

std::string Scratch::copySample(const std::string& sample, const std::string& name) const {
    const std::string bytes = contentsOf(sourcePath("tests/data/formats/" + sample));
    return bytes.empty() ? throw std::runtime_error("There is no sample " + sample) : write(name, bytes);
}

std::string exampleDump() {
    return sourcePath("resources/example/cluster.json");
}

std::string sourcePath(const std::string& relative) {
    return HEADROOM_SOURCE_DIR "/" + relative;
}

std::string sharedPath(const std::string& relative) {
    const QString path = qEnvironmentVariable("HEADROOM_SHARED", QStringLiteral(HEADROOM_SOURCE_DIR "/../shared")) +
                         u'/' + QString::fromStdString(relative);
    return QFile::exists(path) ? path.toStdString() : "";
}

std::string contentsOf(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

void isolateEnvironment(const Scratch& home) {
    if (qEnvironmentVariableIsEmpty("HEADROOM_LAB_ENV")) {
        const QByteArray cache = qgetenv("XDG_CACHE_HOME");
        qputenv("HEADROOM_LAB_ENV", (cache.isEmpty() ? qgetenv("HOME") + "/.cache" : cache) + "/headroom/lab-env");
    }
    for (const char* name : {"KUBECONFIG", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                             "DBUS_SESSION_BUS_ADDRESS", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"}) {
        qunsetenv(name);
    }
    // A sanitizer's report exits with 1 by default, as a refused action does.
    for (const char* name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS"}) {
        qputenv(name, "exitcode=99:" + qgetenv(name));
    }
    qputenv("HOME", QByteArray::fromStdString(home.path()));
}

} // namespace headroom::test
