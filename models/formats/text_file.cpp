#include "formats/text_file.h"

#include "core/text.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>
#include <QStringEncoder>

#include <fmt/format.h>

namespace headroom {
namespace {

tl::unexpected<Error> notText(std::string_view path, std::size_t line) {
    return badFile(path, line, "it is not UTF-8 text, nor UTF-16 with a byte order mark",
                   "Save it as UTF-8. If it is compressed, unpack it first.");
}

} // namespace

Result<void> readTextChunks(const std::string& path, const ChunkReader& reader) {
    QFile file(QString::fromStdString(path));
    if (QFileInfo(file).isDir()) {
        return badFile(path, 0, "it is a folder", "Name a file.");
    }
    if (!file.open(QIODevice::ReadOnly)) {
        return badFile(path, 0, lowered(file.errorString().toStdString()), "Check the path and its permissions.");
    }

    QByteArray chunk = file.read(mebibyte);
    QStringDecoder decoder(QStringConverter::encodingForData(chunk).value_or(QStringConverter::Utf8));
    // It keeps state, since a chunk may end between the halves of a surrogate pair.
    QStringEncoder encoder(QStringConverter::Utf8);
    for (std::size_t line = 1; !chunk.isEmpty(); chunk = file.read(mebibyte)) {
        QString text = decoder(chunk);
        if (decoder.hasError()) {
            return notText(path, line + QStringView(text).left(text.indexOf(QChar::ReplacementCharacter)).count(u'\n'));
        }
        // Files that were joined with `cat` keep their marks.
        const QByteArray bytes = encoder(text.remove(QChar::ByteOrderMark));
        auto taken = reader({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        if (!taken || bytes.contains('\0')) {
            return taken ? notText(path, 0) : taken;
        }
        line += bytes.count('\n');
    }
    if (file.error() != QFileDevice::NoError) {
        return badFile(path, 0, lowered(file.errorString().toStdString()), "Check the disk, and try again.");
    }
    return {};
}

Result<std::string> readTextFile(const std::string& path, std::int64_t limit) {
    std::string text;
    const qint64 size = QFileInfo(QString::fromStdString(path)).size();
    const auto read = readTextChunks(path, [&](std::string_view chunk) -> Result<void> {
        text += chunk;
        if (std::max<std::int64_t>(size, std::ssize(text)) > limit) {
            return badFile(path, 0, fmt::format("it is larger than the limit of {} MiB", limit / mebibyte),
                           "Check that this is the file you meant.");
        }
        return {};
    });
    return read.map([&] { return std::move(text); });
}

Result<void> writeTextFile(const std::string& path, std::string_view text, bool isPrivate) {
    const QFileInfo target(QString::fromStdString(path));
    const auto refused = [&](const QFileDevice& file) {
        return badFile(path, 0, "cannot write it: " + lowered(file.errorString().toStdString()),
                       "Check that its folder exists, is writable and has room.");
    };
    if (target.exists() && !target.isFile()) {
        // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
        QFile device(target.filePath());
        const bool sent =
            device.open(QIODevice::WriteOnly) && device.write(text.data(), std::ssize(text)) >= 0 && device.flush();
        return sent ? Result<void>() : refused(device);
    }
    QSaveFile file(target.filePath());
    if (!file.open(QIODevice::WriteOnly)) {
        return refused(file);
    }
    if (isPrivate && !target.exists()) {
        file.setPermissions(QFileDevice::ReadOwner | QFileDevice::WriteOwner);
    }
    // Qt 6.4's commit() overlooks a failure of its own last flush.
    const bool saved = file.write(text.data(), std::ssize(text)) == std::ssize(text) && file.flush() && file.commit();
    return saved ? Result<void>() : refused(file);
}

tl::unexpected<Error> badFile(std::string_view path, std::size_t line, std::string_view cause, std::string remedy) {
    const std::string place = line == 0 ? std::string(path) : fmt::format("{}:{}", path, line);
    return failure(Stage::File, fmt::format("{}: {}.", place, cause), std::move(remedy));
}

std::size_t findLine(std::string_view text, std::size_t firstLine, std::initializer_list<std::string_view> parts) {
    for (std::size_t line = 1; !text.empty(); ++line, text = after(text, "\n")) {
        const std::string_view content = before(text, "\n");
        if (line >= firstLine && std::ranges::all_of(parts, [&](auto part) { return contains(content, part); })) {
            return line;
        }
    }
    return firstLine;
}

} // namespace headroom
