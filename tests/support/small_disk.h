#pragma once

#include "support/scratch.h"

#include <QFile>

#include <filesystem>
#include <sys/mount.h>

namespace headroom::test {

/// A temporary folder on a file system of its own, which can be filled up, made read-only or forbidden.
class SmallDisk : public Scratch {
public:
    /// Only a test that was started through `own-mounts` may make one.
    static bool isAvailable() { return qEnvironmentVariableIsSet("HEADROOM_OWN_MOUNTS"); }

    SmallDisk() { remount(0); }
    ~SmallDisk() { umount2(path().c_str(), MNT_DETACH); }
    SmallDisk(const SmallDisk&) = delete;
    SmallDisk& operator=(const SmallDisk&) = delete;

    void fill(qint64 bytesLeft = 0) const {
        QFile ballast(QString::fromStdString(path("ballast")));
        std::ignore = ballast.open(QIODevice::Append | QIODevice::Unbuffered);
        ballast.write(QByteArray(2 << 20, 'x'));
        ballast.resize(ballast.size() - bytesLeft);
    }

    void makeReadOnly() const { remount(MS_REMOUNT | MS_RDONLY); }

    /// As when it belongs to another account.
    void forbidWriting() const { changeWriting(std::filesystem::perm_options::remove); }

    void mend() const {
        remount(MS_REMOUNT);
        changeWriting(std::filesystem::perm_options::add);
        QFile::remove(QString::fromStdString(path("ballast")));
    }

private:
    void changeWriting(std::filesystem::perm_options change) const {
        using std::filesystem::perms;
        std::filesystem::permissions(path(), perms::owner_write, change);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path())) {
            std::filesystem::permissions(entry, perms::owner_write, change);
        }
    }

    void remount(unsigned long flags) const {
        if (!isAvailable() || mount("tmpfs", path().c_str(), "tmpfs", flags, "size=1m") != 0) {
            throw std::runtime_error("Cannot mount " + path());
        }
    }
};

} // namespace headroom::test
