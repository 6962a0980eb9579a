#include "present/document/cause_picture.h"

#include <gtest/gtest.h>

namespace headroom::test {
namespace {

std::vector<doc::Pairing::Line> pairsFor(Evidence evidence) {
    Diagnosis diagnosis;
    diagnosis.evidence = std::move(evidence);
    diagnosis.pod = std::make_shared<const Pod>();
    return std::get<doc::Pairing>(causePicture(diagnosis).at(0)).lines;
}

TEST(CausePicture, SetsTheGpuThatIsRequestedAgainstWhatTheNodeLacks) {
    const evidence::GpuRequest request{.resource = "nvidia.com/gpu"};
    for (const Evidence& each :
         std::vector<Evidence>{evidence::NoGpuImage{request}, evidence::DriverNotConfigured{request},
                               evidence::DriverSuspected{request}, evidence::PluginMissing{request},
                               evidence::PluginNotRunning{request}, evidence::GpuPartFails{.request = request}}) {
        EXPECT_EQ(pairsFor(each).at(0).left, "nvidia.com/gpu");
    }
}

TEST(CausePicture, HasALineForEachGate) {
    const auto lines = pairsFor(evidence::Gated{{"a.example/one", "a.example/two"}});
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(lines[1].right, "a.example/two");
}

} // namespace
} // namespace headroom::test
