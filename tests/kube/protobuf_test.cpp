#include "formats/json.h"
#include "kube/protobuf/pod_list.h"
#include "kube/protobuf/to_json.h"
#include "support/protobuf.h"

#include <gmock/gmock.h>
#include <protozero/pbf_writer.hpp>

namespace headroom::test {
namespace {

using namespace std::string_literals;

std::string podList() {
    const auto pod = [](const std::string& name) { return field(2, field(1, field(1, name))); };
    return enveloped("PodList", field(1, field(2, "42")) + pod("a") + pod(std::string(200, 'b')));
}

/// Each piece, and "stopped" at the end where the bytes were refused.
Strings piecesOf(std::string_view bytes, std::size_t chunkSize) {
    Strings pieces;
    const auto take = [&](std::string_view json, std::size_t) { return !pieces.emplace_back(json).empty(); };
    protobuf::PodList list(take, take);
    for (std::size_t at = 0; at < bytes.size(); at += chunkSize) {
        if (!list.feed(bytes.substr(at, chunkSize))) {
            pieces.emplace_back("stopped");
            break;
        }
    }
    return pieces;
}

Json podJson(const std::string& message) {
    std::string json;
    return protobuf::appendJson(json, message, protobuf::podSchema()) ? parseJson(json, "").value() : Json();
}

TEST(Protobuf, GivesTheSamePiecesInAnyChunks) {
    const Strings expected{R"({"metadata":{"name":"a"}})", R"({"metadata":{"name":")" + std::string(200, 'b') + "\"}}",
                           R"({"kind":"PodList","metadata":{"resourceVersion":"42"}})"};
    for (std::size_t size = 1; size <= podList().size(); ++size) {
        EXPECT_EQ(piecesOf(podList(), size), expected) << size;
    }
}

TEST(Protobuf, NeverEndsAListThatIsCutAtAnyByte) {
    for (std::size_t size = 0; size < podList().size(); ++size) {
        EXPECT_THAT(join(piecesOf(podList().substr(0, size), 7), ""), testing::Not(testing::HasSubstr("PodList")));
    }
}

TEST(Protobuf, RefusesWhatIsNoListOfPods) {
    for (const std::string& bytes :
         {enveloped("Status", field(3, "no")), "k9s\0\0"s, enveloped("PodList", "\x12\x7f"),
          enveloped("PodList", field(2, "\x0a\x05")), enveloped("PodList", std::string(12, '\xff'))}) {
        EXPECT_EQ(piecesOf(bytes, 3), Strings{"stopped"});
    }
}

TEST(Protobuf, KeepsEmptyValuesAndScatteredEntriesAndMendsText) {
    const Json pod = podJson(field(1, field(11, field(1, "a")) + field(3, "") + field(1, "\"\n\xff") +
                                          field(99, "new") + field(11, field(1, "b") + field(2, "é"))));
    EXPECT_EQ(pod, parseJson(R"({"metadata": {"labels": {"a": "", "b": "é"}, "name": "\"\n\ufffd"}})", "").value());
    EXPECT_TRUE(podJson(field(2, field(25, "not a number"))).is_null());
}

} // namespace
} // namespace headroom::test
