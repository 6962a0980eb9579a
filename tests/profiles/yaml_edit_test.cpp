#include "profiles/yaml/edit.h"
#include "profiles/yaml/typing.h"
#include "support/expect.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

using Action = YamlEdit::Action;

YamlPath pathOf(std::string_view dotted) {
    return {split(dotted, ".")};
}

std::string edited(const std::string& text, Action action, std::string_view path, const Json& value = {},
                   Reach reach = Reach::Local) {
    const auto result =
        applyEdits(YamlDocument::parse(text, "f", Dialect::Helm).value(), {{action, pathOf(path), value}}, reach);
    return result ? result->bytes() : result.error().message;
}

std::string set(const std::string& text, std::string_view path, const Json& value, Reach reach = Reach::Local) {
    return edited(text, Action::Set, path, value, reach);
}

Json valueIn(const std::string& text, Dialect dialect) {
    return YamlDocument::parse(text, "f", dialect).value().value();
}

TEST(YamlReading, TypesScalarsAsEachConsumerDoes) {
    const std::string text = "[yes, y, 010, 1e3, 0x10, 1_000, '1', !!str 2, 1.5G, ~]";
    EXPECT_EQ(valueIn(text, Dialect::Helm), Json::parse(R"([true, true, 8, 1000, 16, 1000, "1", "2", "1.5G", null])"));
    EXPECT_EQ(valueIn(text, Dialect::Nebari),
              Json::parse(R"(["yes", "y", 10, 1000, 16, 1000, "1", "2", "1.5G", null])"));
}

TEST(YamlReading, MergesAndDuplicatesAsEachConsumerDoes) {
    const std::string merged = "x: &x {k: 1}\nz: &z {k: 3, j: 3}\nm: {k: 2, <<: [*x, *z]}";
    EXPECT_EQ(valueIn(merged, Dialect::Helm)["m"], Json::parse(R"({"k": 1, "j": 3})"));
    EXPECT_EQ(valueIn(merged, Dialect::Nebari)["m"], Json::parse(R"({"k": 2, "j": 3})"));
    EXPECT_EQ(valueIn("a: 1\na: 2", Dialect::Helm)["a"], 2);
    EXPECT_THAT(errorOf(YamlDocument::parse("a: 1\na: 2", "f", Dialect::Nebari)),
                HasSubstr("f:2: the key a is written twice"));
    EXPECT_EQ(valueIn("a: &x 1\nb: &x 2\nc: *x", Dialect::Helm)["c"], 2);
}

TEST(YamlReading, RefusesWhatItCannotHold) {
    std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; ++level) {
        bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", level,
                            level - 1);
    }
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {bomb, "aliases expand to more than 500000"},
             {"a: &a\n  b: *a", "f:2: at column 6, the alias *a is inside its own anchor"},
             {"a: *nowhere", "has no anchor above it"},
             {std::string(200'000, '['), "deeper than 100"},
             {"a: " + std::string(editableSizeLimit, 'x'), "limit of 2 MiB"},
             {std::string("\xff\xfe"
                          "a\0:\0",
                          6),
              "not UTF-8"},
             {"a: caf\xe9", "not UTF-8"},
             {"a: 1\n---\nb: 2", "f:3: a second document"},
             {"a:\n  b: 1\n c: 2", "f:3: not valid YAML at column 2"},
             {"a: {{ .Values.x }}", "template"},
             {"<<: 3", "other than a map"}}) {
        EXPECT_THAT(errorOf(YamlDocument::parse(text, "f", Dialect::Helm)), HasSubstr(cause));
    }
    EXPECT_EQ(valueIn("---\na: 1\n---\n", Dialect::Helm)["a"], 1);
}

TEST(YamlEditing, ReplacesOnlyTheScalar) {
    EXPECT_EQ(set("\xef\xbb\xbf# é𝄞\r\na: 1G  # why\r\n", "a", "2G"), "\xef\xbb\xbf# é𝄞\r\na: 2G  # why\r\n");
    EXPECT_EQ(set("a: 'x'\nb: \"y\"", "a", "it's"), "a: 'it''s'\nb: \"y\"");
    EXPECT_EQ(set("a: &n !!str x\n", "a", "z"), "a: &n !!str z\n");
    EXPECT_EQ(set("a: # none\nb: 1", "a", 2), "a: 2 # none\nb: 1");
    EXPECT_EQ(set("a: | # note\n    old\n\nb: 1\n", "a", "one\ntwo\n"), "a: | # note\n    one\n    two\n\nb: 1\n");
    EXPECT_EQ(set("a: 2.0\n", "a", 2), "a: 2.0\n");
}

TEST(YamlEditing, QuotesWhatAnyReaderWouldRetype) {
    for (const std::string text : {"yes", "010", "1e3", "null", "2024-01-01", "1:30", "a: b", "#x", "*x", " x", ""}) {
        EXPECT_EQ(set("a: b", "a", text), "a: \"" + text + "\"");
    }
    EXPECT_EQ(set("a: b", "a", "x, y"), "a: x, y");
    EXPECT_EQ(set("{a: b}", "a", "x, y"), "{a: \"x, y\"}");
    EXPECT_EQ(set("{\n  \"a\": 1\n}", "b", "c"), "{\n  \"a\": 1,\n  \"b\": \"c\"\n}");
}

TEST(YamlEditing, InsertsInTheStyleOfTheFile) {
    const Json list = Json::parse(R"([{"key": "k", "effect": "e"}])");
    EXPECT_EQ(set("a:\r\n    b: 1 # c\r\n# z\r\nz:\r\n- 1", "a.t", list),
              "a:\r\n    b: 1 # c\r\n    t:\r\n    - key: k\r\n      effect: e\r\n# z\r\nz:\r\n- 1");
    EXPECT_EQ(set("a: {} # none\n", "a.b.c", 1), "a: # none\n  b:\n    c: 1\n");
    EXPECT_EQ(set("a: {b: 1}", "a.c", true), "a: {b: 1, c: true}");
    EXPECT_EQ(set("# nothing yet", "a.b", 1), "# nothing yet\na:\n  b: 1\n");
    EXPECT_EQ(set("a:\n  - 1 # one\n  - 3\n", "a", {1, 2, 3}), "a:\n  - 1 # one\n  - 2\n  - 3\n");
}

TEST(YamlEditing, RemovesCopiesAndMovesItemsWithTheirComments) {
    const std::string text = "l:\n# first\n- a: &x 1\n  b: 2\n\n# second\n- c: 3\n";
    EXPECT_EQ(edited(text, Action::Remove, "l.1"), "l:\n# first\n- a: &x 1\n  b: 2\n");
    EXPECT_EQ(edited(text, Action::Remove, "l.0.a"), "l:\n# first\n- b: 2\n\n# second\n- c: 3\n");
    EXPECT_EQ(edited(text, Action::MoveDown, "l.0"), "l:\n# second\n- c: 3\n\n# first\n- a: &x 1\n  b: 2\n");
    EXPECT_EQ(edited(text, Action::Duplicate, "l.0"),
              "l:\n# first\n- a: &x 1\n  b: 2\n\n- a: 1\n  b: 2\n\n# second\n- c: 3\n");
    EXPECT_EQ(edited("a: # why\n  b: 1\nc: 2\n", Action::Remove, "a.b"), "a: {} # why\nc: 2\n");
    EXPECT_EQ(edited("a: [1, 2, 3]", Action::Remove, "a.0"), "a: [2, 3]");
    EXPECT_EQ(edited("\"a b\": 1\nc: 2", Action::Rename, "a b", "d"), "\"d\": 1\nc: 2");
    EXPECT_THAT(edited("a: 1\nc: 2", Action::Rename, "a", "c"), HasSubstr("is taken"));
}

TEST(YamlEditing, LeavesAnItemTheCommentsThatEndIt) {
    const std::string first = "- a: 1\n  # b: 2\n";
    const std::string second = "# second\n- c: 3\n";
    EXPECT_EQ(edited(first + second, Action::Remove, "1"), first);
    EXPECT_EQ(edited(first + second, Action::Remove, "0"), second);
    EXPECT_EQ(edited(first + second, Action::MoveDown, "0"), second + first);
    EXPECT_EQ(edited(first + second, Action::Insert, "1", 4), first + "- 4\n" + second);
}

TEST(YamlEditing, KeepsTagsInACopy) {
    const std::string shared = "a: &x !Map\n  k: 1\n  j: &y !ENV HOME\n  l: !Join [p]\n";
    EXPECT_EQ(set(shared + "b: *x\n", "b.k", 5), shared + "b: !Map\n  k: 5\n  j: !ENV HOME\n  l: !Join\n    - p\n");
}

TEST(YamlEditing, ChangesASharedValueForAllOrForOne) {
    const std::string text = "a: &x\n  k: 1 # why\n  j: '2'\nb: *x\nc: *x\n";
    EXPECT_EQ(set(text, "b.k", 5, Reach::AllUsers), "a: &x\n  k: 5 # why\n  j: '2'\nb: *x\nc: *x\n");
    EXPECT_EQ(set(text, "b.k", 5), "a: &x\n  k: 1 # why\n  j: '2'\nb:\n  k: 5\n  j: '2'\nc: *x\n");
    EXPECT_EQ(set(text, "a.k", 5), "a:\n  k: 5 # why\n  j: '2'\nb: &x\n  k: 1\n  j: '2'\nc: *x\n");
}

TEST(YamlEditing, PutsAnOverrideBelowItsMergeKey) {
    EXPECT_EQ(set("a: &x {k: 1}\nb:\n  k: 2\n  <<: *x\n", "b.k", 5), "a: &x {k: 1}\nb:\n  <<: *x\n  k: 5\n");
    EXPECT_EQ(edited("a: &x {k: 1, j: 2}\nb:\n  <<: *x\n", Action::Remove, "b.k"), "a: &x {k: 1, j: 2}\nb:\n  j: 2\n");
}

TEST(YamlEditing, RefusesToLoseAnAnchorThatIsInUse) {
    const std::string text = "- a: &x 1\n- b: *x\n";
    EXPECT_THAT(edited(text, Action::Remove, "0", {}, Reach::AllUsers),
                HasSubstr("&x is used on line 2, so it cannot be deleted"));
    EXPECT_THAT(edited(text, Action::MoveDown, "0"), HasSubstr("cannot move below"));
    EXPECT_EQ(edited(text, Action::Remove, "0"), "- b: 1\n");
}

TEST(YamlEditing, RefusesLinesThatEndInNeitherLfNorCrlf) {
    const auto outcomeOf = [](const std::string& text) {
        return errorOf(applyEdits(YamlDocument::parse(text, "f", Dialect::Helm).value(),
                                  {{YamlEdit::Action::Duplicate, {{"b"}}, "c"}}, Reach::Local));
    };
    for (const char* text : {"a: 1\rb: 2\r", "a: 1\u0085b: 2\n", "a: 1 # one\u2028b: 2\n"}) {
        EXPECT_THAT(outcomeOf(text), HasSubstr("neither LF nor CRLF"));
    }
    EXPECT_EQ(outcomeOf("a: 'pasted\u2028text'\r\nb: 2\r\n"), "no error");
}

TEST(YamlTyping, KeepsTheMarkAndEachLineEnd) {
    const std::string bytes = "\xef\xbb\xbf"
                              "a: 1\r\nb: 2\nc: é\r\n";
    EXPECT_EQ(shownText(bytes), "a: 1\nb: 2\nc: é\n");
    EXPECT_EQ(afterTyping(bytes, "a: 1\nb: 2\nc: è\nd\n"), "\xef\xbb\xbf"
                                                           "a: 1\r\nb: 2\nc: è\r\nd\r\n");
    EXPECT_EQ(afterTyping(bytes, "a: 1b: 2\nc: é\n"), "\xef\xbb\xbf"
                                                      "a: 1b: 2\nc: é\r\n");
    EXPECT_EQ(afterTyping(bytes, shownText(bytes)), bytes);
}

} // namespace
} // namespace headroom::test
