#pragma once

#include "core/result.h"
#include "core/text.h"
#include "core/timestamp.h"

namespace headroom {

/// Which of a cluster's findings a webhook has been told of. It outlasts a restart, and is shared by all recorders.
/// It holds digests alone, as a finding names people and the webhook's address is a credential.
class PostedStore {
public:
    enum class Claim { Granted, Busy, Posted };
    /// A post that is not confirmed in this time is tried again.
    static constexpr Seconds claimLength{30};
    /// A finding is news again once it has been gone for this long.
    static constexpr std::chrono::minutes repeatPause{30};

    PostedStore(std::string path, std::string webhook) : m_path(std::move(path)), m_webhook(std::move(webhook)) {}

    Result<Claim> claim(const std::string& finding, Time now) const;
    Result<void> confirm(const std::string& finding) const;
    /// `findings` are all that the cluster has now.
    Result<void> notePresent(const Strings& findings, Time now) const;

private:
    std::string m_path;
    std::string m_webhook;
};

} // namespace headroom
