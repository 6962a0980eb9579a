#include "net/transport_error.h"
#include "support/expect.h"

namespace headroom::test {
namespace {

TEST(TransportError, NamesTheStageAndHidesAProxysPassword) {
    const Endpoint endpoint{"https://api.invalid:6443", "http://me:s3cret@gate.invalid:3128"};
    EXPECT_THAT(transportError(CURLE_COULDNT_RESOLVE_HOST, "", 0, {endpoint.server}).describe(),
                AllOf(HasSubstr("DNS"), HasSubstr("api.invalid")));
    EXPECT_THAT(transportError(CURLE_COULDNT_RESOLVE_PROXY, "bad " + endpoint.proxy, 0, endpoint).describe(),
                AllOf(HasSubstr("Proxy"), Not(HasSubstr("s3cret"))));
}

} // namespace
} // namespace headroom::test
