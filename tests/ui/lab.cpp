#include "ui/lab.h"

#include <QTest>

namespace headroom::test {

using namespace Qt::StringLiterals;

Lab::Lab(const std::string& script) {
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_process.start(QString::fromStdString(sourcePath("tests/lab/python")),
                    {QString::fromStdString(sourcePath("tests/lab/" + script)), u"--folder"_s,
                     QString::fromStdString(m_folder.path())});
    m_programs = QString::fromUtf8(awaitLine().mid(std::size("ready")).trimmed());
}

Lab::~Lab() {
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

QByteArray Lab::awaitLine() {
    const bool isAnswered = QTest::qWaitFor(
        [this] { return m_process.canReadLine() || m_process.state() == QProcess::NotRunning; }, 180'000);
    return isAnswered ? m_process.readLine() : QByteArray();
}

QByteArray Lab::ask(const char* command) {
    m_process.write(QByteArray(command) + '\n');
    return awaitLine().mid(std::size("ready")).trimmed();
}

bool Lab::kubectl(const QString& arguments, std::string_view input) const {
    QProcess kubectl;
    kubectl.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    kubectl.start(m_programs + u"/kubectl"_s,
                  QStringList{u"--kubeconfig"_s, QString::fromStdString(path("kubeconfig"))} + arguments.split(u' '));
    kubectl.write(input.data(), std::ssize(input));
    kubectl.closeWriteChannel();
    return QTest::qWaitFor([&] { return kubectl.state() == QProcess::NotRunning; }, 60'000) && kubectl.exitCode() == 0;
}

} // namespace headroom::test
