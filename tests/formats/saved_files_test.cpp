#include "formats/text_file.h"
#include "groups/declared/group_file.h"
#include "kube/dump.h"
#include "kube/manifest.h"
#include "kubeconfig/login.h"
#include "profiles/config_draft.h"
#include "settings/settings_file.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <QStringEncoder>

#include <fmt/format.h>

namespace headroom::test {
namespace {

std::string kubeconfigWith(std::string_view cluster, std::string_view user) {
    return fmt::format("current-context: Zoë\ncontexts:\n- name: Zoë\n  context: {{cluster: c, user: u}}\n"
                       "clusters:\n- name: c\n  cluster: {{server: 'https://127.0.0.1:1', {}}}\n"
                       "users:\n- name: u\n  user: {{{}}}\n",
                       cluster, user);
}

/// What would be sent to the server. No connection is made.
Result<std::string> readKubeconfig(const std::string& path) {
    const KubeconfigFiles files{{path}};
    return Kubeconfig::load(files).select("").and_then([&](const Context& context) {
        Result<Endpoint> endpoint;
        Login(files, context, {}).authorize([&](const Result<Endpoint>& each) { endpoint = each; });
        return endpoint.map([&](Endpoint each) {
            // OpenSSL takes CRLF in a PEM file.
            std::erase(each.authorityPem, '\r');
            return fmt::format("{} {} {}", context.name, join(each.headers, ";"), trimmed(each.authorityPem));
        });
    });
}

Result<std::string> readToken(const std::string& path) {
    return readKubeconfig(Scratch().write("config", kubeconfigWith("", "tokenFile: '" + path + "'")));
}

Result<std::string> readCertificateAuthority(const std::string& path) {
    return readKubeconfig(Scratch().write("config", kubeconfigWith("certificate-authority: '" + path + "'", "")));
}

std::string describe(const Pod& pod) {
    return fmt::format("{} {} {};", pod.name, join(describeLabels(pod.labels), ","),
                       pod.requirements.requests.describe());
}

Result<std::string> readPodsOfDump(const std::string& path) {
    return readDump({path}).map([](const ClusterSnapshot& snapshot) {
        std::string pods;
        for (const auto& pod : snapshot.pods) {
            pods += describe(*pod);
        }
        return pods;
    });
}

Result<std::string> readWorkload(const std::string& path) {
    return readTextFile(path)
        .and_then([&](const std::string& text) { return readManifests(text, path, "hub"); })
        .map([](const std::vector<Manifest>& all) { return describe(all.front().pod) + describe(all.back().pod); });
}

Result<std::string> readGroups(const std::string& path) {
    return readGroupFile(path).map([](const GroupTemplates& groups) {
        const GroupTemplate& group = groups.at(0);
        return fmt::format("{} {} {}", group.name, join(group.instanceTypes, ","), group.max.value_or(0));
    });
}

Result<std::string> readProfiles(const std::string& path) {
    return ConfigDraft::open({path}).and_then([](const ConfigDraft& draft) {
        return draft.config().map([](const auto& config) { return config->profiles.at(0).name; });
    });
}

Result<std::string> readSettings(const std::string& path) {
    const SettingsFile file(path);
    return file.notice().empty() ? Result<std::string>(file.values().lastContext)
                                 : failure(Stage::File, file.notice(), "");
}

enum class Syntax { Text, Yaml, Json };

struct KindOfFile {
    std::string name;
    Syntax syntax;
    Result<std::string> (*read)(const std::string& path);
    std::string text;
    std::string result;
};

const std::vector<KindOfFile>& kindsOfFile() {
    const std::string podsInYaml = "kind: Pod\nmetadata:\n  name: a\n  labels:\n    user: Zoë\nspec:\n  containers:\n"
                                   "  - resources:\n      requests:\n        cpu: 2\n---\n"
                                   "kind: Pod\nmetadata: {name: b}\nspec: {containers: [{}]}\n";
    const std::string podsInJson = R"("items": [
        {"kind": "Pod", "metadata": {"name": "a", "labels": {"user": "Zoë"}},
         "spec": {"containers": [{"resources": {"requests": {"cpu": "2"}}}]}},
        {"kind": "Pod", "metadata": {"name": "b"}, "spec": {"containers": [{}]}}],
        "kind": "List"})";
    const std::string pods = "a user=Zoë cpu 2;b  ;";
    const std::string nebari = "project_name: Zoë\nnebari_version: 2024.3.2\namazon_web_services:\n  node_groups:\n"
                               "    café:\n      instance: m5.large\n      max_nodes: 4\n"
                               "profiles:\n  jupyterlab:\n  - display_name: Zoë\n";
    const std::string pem = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----";
    static const std::vector<KindOfFile> kinds{
        {"Kubeconfig", Syntax::Yaml, readKubeconfig, kubeconfigWith("", "token: t"), "Zoë Authorization: Bearer t "},
        {"Token", Syntax::Text, readToken, "t\n", "Zoë Authorization: Bearer t "},
        {"CertificateAuthority", Syntax::Text, readCertificateAuthority, pem + "\n", "Zoë  " + pem},
        {"YamlDump", Syntax::Yaml, readPodsOfDump, podsInYaml, pods},
        {"JsonDump", Syntax::Json, readPodsOfDump, "{\n" + podsInJson + "\n", pods},
        {"Snapshot", Syntax::Json, readPodsOfDump, "{\"headroom\": {\"format\": 1},\n" + podsInJson + "\n", pods},
        {"YamlManifest", Syntax::Yaml, readWorkload, podsInYaml, pods},
        {"JsonManifest", Syntax::Json, readWorkload, "{\n" + podsInJson + "\n", pods},
        {"NebariGroups", Syntax::Yaml, readGroups, nebari, "café m5.large 4"},
        {"EksctlGroups", Syntax::Yaml, readGroups, "kind: ClusterConfig\nnodeGroups:\n- name: café\n  maxSize: 4\n",
         "café m5.large 4"},
        {"TerraformGroups", Syntax::Json, readGroups, R"({"format_version": "1.2", "values": {"root_module": {
            "resources": [{"type": "aws_eks_node_group", "values": {"node_group_name": "café",
            "instance_types": ["m5.large"], "scaling_config": [{"min_size": 1, "max_size": 4}]}}]}}})",
         "café m5.large 4"},
        {"NebariProfiles", Syntax::Yaml, readProfiles, nebari, "Zoë"},
        {"HelmProfiles", Syntax::Yaml, readProfiles, "singleuser:\n  profileList:\n  - display_name: Zoë\n", "Zoë"},
        {"Settings", Syntax::Json, readSettings, "{\n  \"lastContext\": \"Zoë\"\n}\n", "Zoë"}};
    return kinds;
}

std::string replaced(const std::string& text, const char* from, const char* to) {
    return QByteArray::fromStdString(text).replace(from, to).toStdString();
}

std::string encoded(const std::string& text, QStringConverter::Encoding encoding) {
    return QByteArray(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(QString::fromStdString(text)))
        .toStdString();
}

class SavedFile : public testing::TestWithParam<KindOfFile> {
protected:
    /// The result, or the error.
    static std::string outcomeOf(const std::string& bytes, const std::string& name = "file") {
        const auto result = GetParam().read(Scratch().write(name, bytes));
        return result ? *result : errorOf(result);
    }

    static const std::string& text() { return GetParam().text; }
};

TEST_P(SavedFile, GivesTheCleanResultInUtf8) {
    for (const std::string& bytes :
         {text(), byteOrderMark.data() + text(), replaced(text(), "\n", "\r\n"), std::string(trimmed(text())),
          "\n" + text() + " \n\n", byteOrderMark.data() + replaced(text(), "\n", "\r\n")}) {
        EXPECT_EQ(outcomeOf(bytes), GetParam().result) << bytes;
    }
    for (const char* name : {"Données (1)/café.YAML", "cafe\u0301 集群.txt", "100%20 #1.json"}) {
        EXPECT_EQ(outcomeOf(text(), name), GetParam().result) << name;
    }
}

TEST_P(SavedFile, GivesTheCleanResultInUtf16) {
    for (const auto encoding : {QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
        const std::string bytes = encoded(replaced(text(), "\n", "\r\n"), encoding);
        EXPECT_EQ(outcomeOf(bytes), GetParam().result);
        EXPECT_NE(outcomeOf(bytes.substr(2)), GetParam().result);
    }
}

TEST_P(SavedFile, HasItsFaultNamed) {
    std::vector<std::pair<std::string, std::string>> causes{{"\x1f\x8b\x08 packed", "not UTF-8 text"}};
    if (GetParam().read == readToken) {
        causes.emplace_back("\ufeff\r\n", "is empty");
    }
    if (GetParam().syntax != Syntax::Text) {
        causes.emplace_back(replaced(replaced(text(), "é", "\xe9"), "ë", "\xeb"), "UTF-8");
        causes.emplace_back(R"({"a": )" + std::string(100'000, '['), ": it nests deeper than");
        EXPECT_THAT(outcomeOf(causes.back().first), testing::Not(HasSubstr("not valid JSON")));
    }
    if (GetParam().syntax != Syntax::Text && GetParam().read != readSettings) {
        causes.emplace_back("```\n" + text() + "```\n", "code fence");
        causes.emplace_back("// Saved on Monday\n" + text(), "comment");
    }
    if (GetParam().syntax == Syntax::Yaml) {
        causes.emplace_back(replaced(text(), ": ", ":\u00a0"), "no-break space");
        causes.emplace_back(replaced(text(), "  ", "\u00a0\u00a0"), "no-break space");
        causes.emplace_back(replaced(text(), "\n  ", "\n\t"), "never tabs");
    }
    for (const auto& [bytes, cause] : causes) {
        EXPECT_THAT(outcomeOf(bytes), HasSubstr(cause));
    }
}

TEST_P(SavedFile, IsReadWholeOrRefusedWithASecondDocument) {
    if (GetParam().syntax == Syntax::Yaml) {
        EXPECT_EQ(outcomeOf("---\n" + text() + "---\n# The end\n"), GetParam().result);
    }
    const std::string twice = text() + (GetParam().syntax == Syntax::Yaml ? "---\n" : "\n") + text();
    if (GetParam().read == readPodsOfDump || GetParam().read == readWorkload) {
        EXPECT_EQ(outcomeOf(twice), GetParam().result);
    } else if (GetParam().read == readCertificateAuthority) {
        EXPECT_THAT(outcomeOf(twice), testing::EndsWith(std::string(trimmed(twice))));
    } else {
        EXPECT_THAT(outcomeOf(twice), HasSubstr(GetParam().read == readToken ? "line break" : "a second document"));
    }
}

TEST_P(SavedFile, IsRefusedWhereItIsHuge) {
    // The file is sparse. JSON dumps have no limit, so it starts as YAML.
    const Scratch scratch;
    QFile file(QString::fromStdString(scratch.write("file", "a: b\n")));
    ASSERT_TRUE(file.resize(100 * gibibyte));
    EXPECT_THAT(errorOf(GetParam().read(scratch.path("file"))), HasSubstr("larger than the limit of"));
}

INSTANTIATE_TEST_SUITE_P(, SavedFile, testing::ValuesIn(kindsOfFile()),
                         [](const auto& each) { return each.param.name; });

} // namespace
} // namespace headroom::test
