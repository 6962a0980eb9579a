#include "kubeconfig/environment.h"
#include "kubeconfig/login.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <QTest>

#include <fmt/format.h>

#include <csignal>

namespace headroom::test {
namespace {

std::string configOf(std::string_view name, std::string_view server, std::string_view user) {
    return fmt::format(
        "current-context: {0}\nclusters: [{{name: c, cluster: {{server: '{1}'}}}}]\nusers: [{{name: u, user: {2}}}]\n"
        "contexts: [{{name: {0}, context: {{cluster: c, user: u}}}}]\n",
        name, server, user);
}

TEST(Kubeconfig, MergesFilesWithTheFirstWinning) {
    const Scratch scratch;
    const std::string first =
        scratch.write("a/config", configOf("one", "https://127.0.0.1:1", "{tokenFile: ../token}"));
    const std::string second = scratch.write("b/config", configOf("two", "https://127.0.0.1:2", "{token: other}"));
    const auto config = Kubeconfig::load(KubeconfigFiles::choose(
        "", {{"KUBECONFIG", fmt::format(":{}:{}:{}", first, scratch.path("missing"), second)}}));
    EXPECT_EQ(config.currentContext, "one");
    EXPECT_THAT(config.faults, IsEmpty());
    EXPECT_EQ(config.select("two")->cluster.server, "https://127.0.0.1:1");
    EXPECT_EQ(config.select("two")->user.tokenFile, scratch.path("token"));
}

TEST(Kubeconfig, ABrokenContextOrFileHidesNoOther) {
    const Scratch scratch;
    const auto config = Kubeconfig::load(
        {{scratch.write("bad", "a: [\n"), scratch.write("good", configOf("good", "https://127.0.0.1:1", "{}")),
          scratch.write("odd", "contexts: [{name: odd, context: {cluster: gone}}]")}});
    EXPECT_TRUE(config.select("good"));
    EXPECT_THAT(errorOf(config.select("odd")), HasSubstr("cluster \"gone\""));
    EXPECT_THAT(errorOf(config.select("")), HasSubstr("bad:2")) << "the unreadable file may set the current context";
}

TEST(Proxy, FollowsGosRules) {
    const auto proxy = [](const std::string& server, const std::string& exempt) {
        return proxyFor(server, {{"https_proxy", "gate:3128"}, {"NO_PROXY", exempt}});
    };
    EXPECT_EQ(proxy("https://api.corp.invalid", ""), "http://gate:3128");
    EXPECT_EQ(proxy("http://api.corp.invalid", ""), "");
    EXPECT_EQ(proxy("https://127.0.0.1:6443", ""), "");
    for (const char* exempt : {"*", "corp.invalid", ".corp.invalid", "x, API.corp.invalid:443"}) {
        EXPECT_EQ(proxy("https://api.corp.invalid", exempt), "") << exempt;
    }
    for (const char* other : {"orp.invalid", ".api.corp.invalid", "corp.invalid:8443"}) {
        EXPECT_NE(proxy("https://api.corp.invalid", other), "") << other;
    }
    EXPECT_EQ(proxy("https://10.1.2.3", "10.0.0.0/8"), "");
    EXPECT_NE(proxy("https://11.1.2.3", "10.0.0.0/8"), "");
}

TEST(LoginShell, AddsItsVariablesAndKeepsThoseAlreadySet) {
    const Scratch scratch;
    scratch.write(".profile",
                  "echo welcome; export KUBECONFIG=/from/shell HTTPS_PROXY=shell PATH=/opt/cloud/bin:/usr/bin:/bin");
    QObject owner;
    Environment result;
    addLoginShell({{"HOME", scratch.path()}, {"SHELL", "/bin/sh"}, {"PATH", "/own:/bin"}, {"HTTPS_PROXY", "own"}},
                  &owner, [&](const Environment& all) { result = all; });
    ASSERT_TRUE(QTest::qWaitFor([&] { return !result.empty(); }, 10'000));
    EXPECT_EQ(result["KUBECONFIG"], "/from/shell");
    EXPECT_EQ(result["HTTPS_PROXY"], "own");
    EXPECT_EQ(result["PATH"], "/opt/cloud/bin:/usr/bin:/bin:/own");
}

class LoginTest : public testing::Test {
protected:
    std::unique_ptr<Login> loginWith(std::string_view user, std::chrono::milliseconds timeout = Seconds(20)) const {
        const KubeconfigFiles files{{m_scratch.write("config", configOf("x", "https://127.0.0.1:1", user))}};
        return std::make_unique<Login>(files, Kubeconfig::load(files).select("").value(),
                                       ExecOptions{{{"PATH", "/usr/bin:/bin"}}, timeout});
    }

    /// A plugin that notes each run in the file "runs", and then does as `script` says.
    std::unique_ptr<Login> loginWithPlugin(std::string_view script,
                                           std::chrono::milliseconds timeout = Seconds(20)) const {
        m_scratch.write("plugin", fmt::format("#!/bin/sh\ncd {}\necho >> runs\nanswer() {{ echo '{{\"apiVersion\": "
                                              "\"client.authentication.k8s.io/v1\", \"status\": {{'$1'}}}}'; }}\n{}\n",
                                              m_scratch.path(), script));
        return loginWith("{exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin}}", timeout);
    }

    static Result<Endpoint> authorize(Login& login) {
        std::optional<Result<Endpoint>> result;
        login.authorize([&](const Result<Endpoint>& endpoint) { result = endpoint; });
        EXPECT_TRUE(QTest::qWaitFor([&] { return result.has_value(); }, 30'000));
        return result.value();
    }

    std::size_t runs() const { return contentsOf(m_scratch.path("runs")).size(); }

    Scratch m_scratch;
};

TEST_F(LoginTest, RereadsTheKubeconfigAndTheTokenFile) {
    m_scratch.write("token", "first\n");
    const auto login = loginWith("{tokenFile: token}");
    EXPECT_THAT(authorize(*login)->headers, ElementsAre("Authorization: Bearer first"));
    m_scratch.write("token", "second");
    EXPECT_THAT(authorize(*login)->headers, ElementsAre("Authorization: Bearer second"));
    m_scratch.write("config", configOf("x", "https://127.0.0.1:1", "{token: third}"));
    EXPECT_THAT(authorize(*login)->headers, ElementsAre("Authorization: Bearer third"));
    m_scratch.write("config", configOf("x", "https://127.0.0.1:22", "{token: third}"));
    EXPECT_THAT(errorOf(authorize(*login)), HasSubstr("another server"));
}

TEST_F(LoginTest, KeepsACredentialUntilItExpires) {
    const auto loginFor = [this](std::string_view lifetime) {
        return loginWithPlugin(fmt::format(
            R"x(answer "\"token\": \"t\", \"expirationTimestamp\": \"$(date -u -d '+{}' +%FT%TZ)\"")x", lifetime));
    };
    const auto lasting = loginFor("1 hour");
    EXPECT_THAT(authorize(*lasting)->headers, ElementsAre("Authorization: Bearer t"));
    EXPECT_TRUE(authorize(*lasting));
    EXPECT_EQ(runs(), 1U);
    const auto brief = loginFor("6 sec");
    EXPECT_TRUE(QTest::qWaitFor([&] { return authorize(*brief) && runs() == 3; }, 30'000));
}

TEST_F(LoginTest, AFailedLoginShowsStderrAndWaitsForTheUser) {
    const auto login = loginWithPlugin("echo token-s3cret; echo 'SSO session expired' >&2; exit 3");
    EXPECT_THAT(errorOf(authorize(*login)), AllOf(HasSubstr("Login plugin"), HasSubstr("code 3"),
                                                  HasSubstr("SSO session expired"), Not(HasSubstr("s3cret"))));
    EXPECT_FALSE(authorize(*login));
    EXPECT_EQ(runs(), 1U);
    login->allowRetry();
    EXPECT_FALSE(authorize(*login));
    EXPECT_EQ(runs(), 2U);
}

TEST_F(LoginTest, StopsRunningAPluginWhoseTokensAreRefused) {
    const auto login = loginWithPlugin(R"(answer '"token": "t"')");
    for (int attempt = 0; attempt < 5; ++attempt) {
        std::ignore = authorize(*login).map(
            [&](const Endpoint& used) { login->noteRefused(used, {Stage::Unauthorized, "refused"}); });
    }
    EXPECT_EQ(runs(), 2U);
    EXPECT_TRUE(login->isHalted());
}

TEST_F(LoginTest, EndsAPluginThatHangs) {
    const auto login = loginWithPlugin("printf $$ > pid; exec sleep 600", Seconds(2));
    EXPECT_THAT(errorOf(authorize(*login)), HasSubstr("did not finish"));
    const std::string pid = contentsOf(m_scratch.path("pid"));
    ASSERT_NE(pid, "");
    EXPECT_TRUE(QTest::qWaitFor([&] { return kill(std::stoi(pid), 0) != 0; }, 10'000));
}

TEST_F(LoginTest, RunsTheSameLoginOneAtATime) {
    const auto first = loginWithPlugin(R"(mkdir lock || exit 1; sleep 0.3; rmdir lock; answer '"token": "t"')");
    const auto second = loginWith("{exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin}}");
    int successes = 0;
    for (Login* login : {first.get(), second.get(), first.get()}) {
        login->authorize([&](const Result<Endpoint>& endpoint) { successes += endpoint ? 1 : 0; });
    }
    EXPECT_TRUE(QTest::qWaitFor([&] { return successes == 3; }, 10'000));
    EXPECT_EQ(runs(), 2U);
}

TEST_F(LoginTest, ALoginThatWaitsDelaysNoOther) {
    const auto waiting = loginWithPlugin(R"([ "$1" ] || sleep 100; answer '"token": "t"')");
    waiting->authorize([](const Result<Endpoint>&) {});
    ASSERT_TRUE(QTest::qWaitFor([&] { return runs() == 1; }, 10'000));
    EXPECT_TRUE(authorize(
        *loginWith("{exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin, args: [other]}}")));
    EXPECT_TRUE(waiting->isRunningPlugin());
}

TEST_F(LoginTest, GivesTheInstallHintForAMissingPlugin) {
    EXPECT_THAT(errorOf(authorize(*loginWith("{exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: "
                                             "no-such-plugin, installHint: Get it there.}}"))),
                AllOf(HasSubstr("was not found"), HasSubstr("Get it there.")));
}

} // namespace
} // namespace headroom::test
