#include "explain/samples.h"
#include "explain/snippets.h"
#include "support/expect.h"

#include <QProcess>

namespace headroom::test {
namespace {

using snippet::Style;

Json readBack(const std::string& text) {
    return yaml("\n" + text);
}

TEST(Snippets, ReadBackAsTheValuesThatWereMeant) {
    for (const std::string text : {"true", "1", "1e3", "0x1F", "no", "null", "~", "a: b", "a\nb: c", "#a", "a #b",
                                   "- a", "*a", "'\"\\", " a ", "{a}", "é"}) {
        SCOPED_TRACE(text);
        const Json selector{{"k" + text, text}};
        EXPECT_EQ(readBack(snippet::nodeSelector({{"k" + text, text}}, Style::PodSpec)),
                  (Json{{"nodeSelector", selector}}));
        EXPECT_EQ(
            readBack(snippet::nodeSelector({{text, "v"}}, Style::HubProfile))["kubespawner_override"]["node_selector"],
            (Json{{text, "v"}}));
        const Json toleration{{"key", text}, {"operator", "Equal"}, {"value", text}, {"effect", "NoExecute"}};
        EXPECT_EQ(readBack(snippet::tolerations({{text, text, Effect::NoExecute}}, Style::PodSpec))["tolerations"],
                  Json::array({toleration}));
        EXPECT_EQ(readBack(snippet::comment(excerpt(text))), Json());
    }
    EXPECT_EQ(readBack(snippet::nodeSelector({{"k", ""}}, Style::PodSpec)), yaml("{nodeSelector: {k: ''}}"));
    EXPECT_EQ(readBack(snippet::nodeSelector({}, Style::PodSpec)), yaml("{nodeSelector: {}}"));
}

TEST(Snippets, SpellRequestsForTheirPlace) {
    const Resources amounts = amountsOf("{cpu: 3900m, memory: 14060Mi, ephemeral-storage: 9Gi, nvidia.com/gpu: 1}");
    EXPECT_EQ(readBack(snippet::requests(amounts, Style::PodSpec)),
              yaml("{resources: {requests: {cpu: 3900m, memory: 14060Mi, ephemeral-storage: 9Gi}, limits: "
                   "{nvidia.com/gpu: 1}}}"));
    EXPECT_EQ(readBack(snippet::requests(amounts, Style::HubProfile))["kubespawner_override"],
              yaml("{cpu_guarantee: 3.9, mem_guarantee: 14060M, extra_resource_guarantees: {ephemeral-storage: 9Gi}, "
                   "extra_resource_limits: {nvidia.com/gpu: 1}}"));
}

/// The words that a shell makes of a command, which it only prints. It can find no program.
Strings wordsInShell(const std::string& command) {
    QProcess shell;
    shell.setEnvironment({QStringLiteral("PATH=/nonexistent")});
    shell.start(QStringLiteral("/bin/sh"),
                {QStringLiteral("-c"), QString::fromStdString("printf '%s\\036' " + command)});
    EXPECT_TRUE(shell.waitForFinished() && shell.exitCode() == 0) << command;
    return split(shell.readAllStandardOutput().toStdString(), "\036");
}

TEST(Snippets, KeepClusterTextFromBecomingACommandOrAKey) {
    const std::string odd = " '\";echo $(echo a) `echo b` #\nc: d";
    const std::vector<Diagnosis> plain = sampleDiagnoses();
    const std::vector<Diagnosis> awkward = sampleDiagnoses(odd);
    for (std::size_t index = 0; index < plain.size(); ++index) {
        const std::string wanted = explain(plain[index]).fix.snippet;
        const std::string actual = explain(awkward[index]).fix.snippet;
        SCOPED_TRACE(actual);
        if (includes(Strings{"kubectl", "aws", "gcloud"}, before(wanted, " "))) {
            Strings words = wordsInShell(actual);
            for (std::string& word : words) {
                word = word.ends_with(odd) ? word.substr(0, word.size() - odd.size()) : word;
            }
            EXPECT_EQ(words, wordsInShell(wanted));
        } else {
            EXPECT_EQ(readBack(actual).flatten().size(), readBack(wanted).flatten().size());
        }
    }
    EXPECT_EQ(
        explain(Cluster().node("a;rm -rf 'x'", "g", "{spec: {unschedulable: true}}").pending("p", "{}").diagnose())
            .fix.snippet,
        R"(kubectl uncordon 'a;rm -rf '\''x'\''')");
}

} // namespace
} // namespace headroom::test
