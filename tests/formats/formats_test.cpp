#include "formats/json_splitter.h"
#include "formats/text_file.h"
#include "formats/yaml.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <QStringEncoder>

#include <fmt/format.h>

namespace headroom::test {
namespace {

TEST(Yaml, ResolvesAliasesAndMergeKeys) {
    EXPECT_EQ(printJson(parseDocument("a: &x {k: 1, j: yes}\nb: {k: 2, <<: *x}\nv: 1.30\ns: '7'", "f").value()),
              R"({"a":{"j":true,"k":1},"b":{"j":true,"k":2},"s":"7","v":"1.30"})");
}

TEST(Yaml, NamesTheLineAndCauseOfAFault) {
    EXPECT_THAT(errorOf(parseDocument("a: 1\nb:\n\t- c\n", "f.yaml")),
                AllOf(HasSubstr("f.yaml:3"), HasSubstr("not valid YAML")));
    EXPECT_THAT(errorOf(parseDocument("a: 1\nb: \xff\n", "f.yaml")), AllOf(HasSubstr("f.yaml:2"), HasSubstr("UTF-8")));
    EXPECT_THAT(errorOf(parseDocument("```yaml\na: 1\n```", "f.yaml")), HasSubstr("code fence"));
    EXPECT_THAT(errorOf(parseDocument("a: 1\nb:\u00a02\nc: 3", "f.yaml")),
                AllOf(HasSubstr("f.yaml:2"), HasSubstr("no-break space")));
    EXPECT_THAT(errorOf(parseDocument("a: {{ .Values.x }}", "f.yaml")), HasSubstr("template"));
    EXPECT_THAT(errorOf(parseDocument("{\n\"token\": \"s3cret\n}", "f.json")),
                AllOf(HasSubstr("f.json:2"), Not(HasSubstr("s3cret"))));
}

TEST(Yaml, RefusesBombsCyclesAndDepth) {
    std::string bomb = "l0: &l0 [a, a, a, a, a, a, a, a, a]\n";
    for (int level = 1; level < 12; ++level) {
        bomb += fmt::format("l{0}: &l{0} [*l{1}, *l{1}, *l{1}, *l{1}, *l{1}, *l{1}, *l{1}, *l{1}, *l{1}]\n", level,
                            level - 1);
    }
    EXPECT_THAT(errorOf(parseDocument(bomb, "f")), HasSubstr("aliases expand"));
    EXPECT_THAT(errorOf(parseDocument("a: &a [*a]", "f")), HasSubstr("no finished anchor"));
    EXPECT_THAT(errorOf(parseDocument(std::string(100'000, '['), "f")), HasSubstr("deeper than 200"));
}

TEST(Yaml, KeepsNoBreakSpacesInText) {
    EXPECT_EQ(printJson(parseDocument("a: Note:\u00a0this\nb:\n- 8\u00a0GB\n- '\u00a0'\n", "f").value()),
              "{\"a\":\"Note:\u00a0this\",\"b\":[\"8\u00a0GB\",\"\u00a0\"]}");
}

TEST(Json, ReadsAsDeepAsItsLimitAndLongListsOfObjects) {
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '[') + R"("\"[")" + std::string(depth, ']');
    };
    EXPECT_TRUE(parseJson(nested(nestingLimit), "f"));
    EXPECT_THAT(errorOf(parseJson("\n" + nested(nestingLimit + 1), "f")), HasSubstr("f:2: it nests deeper than 200"));
    // In quadratic time, this would outlast the test's limit.
    EXPECT_EQ(parseJson("[" + QByteArray("{},").repeated(999'999).toStdString() + "{}]", "f")->size(), 1'000'000U);
}

TEST(Yaml, QuotesWhatAReaderWouldRetype) {
    for (const std::string text :
         {"true", "no", "y", "1", "1e3", "0x10", "0xFF", "0b1", "1.30", "", "a: b", "*", "null", "a\nb"}) {
        EXPECT_EQ(yamlString(text), printJson(text));
    }
    EXPECT_EQ(yamlString("nvidia.com/gpu"), "nvidia.com/gpu");
}

TEST(JsonSplitter, GivesTheSamePiecesWhereverTheStreamIsCut) {
    const std::string stream =
        R"({"kind":"L","items" : [ {"a":"}\"\\","items":[{}]} , {"b":[1,{"c":"["}]} ],"z":"]"} {"type":"ADDED"})";
    for (std::size_t cut = 0; cut <= stream.size(); ++cut) {
        Strings pieces;
        const auto keep = [&](std::string_view json, std::size_t) { return !pieces.emplace_back(json).empty(); };
        JsonSplitter splitter(keep, keep);
        ASSERT_TRUE(splitter.feed(stream.substr(0, cut)) && splitter.feed(stream.substr(cut)) && splitter.finish());
        ASSERT_THAT(pieces, ElementsAre(R"({"a":"}\"\\","items":[{}]})", R"({"b":[1,{"c":"["}]})",
                                        R"({"kind":"L","items" : [],"z":"]"})", R"({"type":"ADDED"})"));
    }
}

TEST(JsonSplitter, RefusesAnEndlessObjectAtItsLimit) {
    const auto skip = [](std::string_view, std::size_t) { return true; };
    JsonSplitter splitter(skip, skip);
    ASSERT_TRUE(splitter.feed(R"({"items": [{"a": ")"));
    const std::string chunk(mebibyte, 'a');
    int taken = 0;
    while (taken < 70 && splitter.feed(chunk)) {
        ++taken;
    }
    EXPECT_EQ(taken, 63);
    EXPECT_THAT(splitter.fault(), HasSubstr("larger than 64 MiB"));
}

TEST(TextFile, ReadsEveryEncodingAsUtf8) {
    const Scratch scratch;
    for (const auto encoding :
         {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE, QStringConverter::Utf32LE}) {
        const QByteArray bytes =
            QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(QStringLiteral("name: café"));
        EXPECT_EQ(readTextFile(scratch.write("é.yaml", bytes.toStdString())), "name: café");
    }
}

TEST(TextFile, ReadsTheSameWhereverAChunkEnds) {
    const Scratch scratch;
    for (std::size_t shift = 0; shift < 6; ++shift) {
        const std::string wide = std::string(mebibyte / 2 - shift, 'a') + "𝄞\n";
        const QByteArray bytes =
            QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(QString::fromStdString(wide));
        EXPECT_TRUE(readTextFile(scratch.write("wide", bytes.toStdString())) == wide) << shift;
        const std::string line(mebibyte - shift, 'a');
        EXPECT_TRUE(readTextFile(scratch.write("joined", line + "\n\ufeffb\n")) == line + "\nb\n") << shift;
    }
}

TEST(TextFile, SaysWhyItCannotBeReadOrWritten) {
    const Scratch scratch;
    EXPECT_THAT(errorOf(readTextFile(scratch.path("none"))), HasSubstr("no such file"));
    EXPECT_THAT(errorOf(readTextFile(scratch.write("a.gz", "\x1f\x8b..."))), HasSubstr("compressed"));
    EXPECT_THAT(errorOf(readTextFile("/dev/zero", mebibyte / 2)), HasSubstr("larger than the limit"));
    EXPECT_THAT(errorOf(writeTextFile(scratch.path("no/folder"), "x")), HasSubstr("cannot write"));
    EXPECT_THAT(errorOf(writeTextFile("/dev/full", "x")), HasSubstr("cannot write"));
}

} // namespace
} // namespace headroom::test
