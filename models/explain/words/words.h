#pragma once

#include "explain/voice.h"

namespace headroom {

/// A summary names the pod once, as `voice.thePod`. Its first letter is made a capital afterwards.
struct Words {
    std::string summary;
    FixText fix;
};

/// The table's fix where the error is known, with the other's snippet.
inline FixText adviceFor(const KnownError* known, FixText otherwise) {
    return known ? FixText{known->where, known->fix, otherwise.snippet} : std::move(otherwise);
}

// admission.cpp
Words wordsFor(const evidence::OverQuota& seen, const Voice& voice);
Words wordsFor(const evidence::QuotaNeedsRequests& seen, const Voice& voice);
Words wordsFor(const evidence::NotAdmitted& seen, const Voice& voice);
Words wordsFor(const evidence::OutsideLimitRange& seen, const Voice& voice);
Words wordsFor(const evidence::Gated& seen, const Voice& voice);
Words wordsFor(const evidence::Queued& seen, const Voice& voice);

// lifecycle.cpp
Words wordsFor(const evidence::BeingDeleted& seen, const Voice& voice);
Words wordsFor(const evidence::SchedulerMissing& seen, const Voice& voice);
Words wordsFor(const evidence::Fits& seen, const Voice& voice);
Words wordsFor(const evidence::AwaitingScheduler& seen, const Voice& voice);
Words wordsFor(const evidence::RefusedThoughItFits& seen, const Voice& voice);
Words wordsFor(const evidence::MayFit& seen, const Voice& voice);
Words wordsFor(const evidence::NodesUnseen& seen, const Voice& voice);
Words wordsFor(const evidence::OnlyEvents& seen, const Voice& voice);
Words wordsFor(const evidence::BoundToLostNode& seen, const Voice& voice);
Words wordsFor(const evidence::ImagePullFails& seen, const Voice& voice);
Words wordsFor(const evidence::CrashLooping& seen, const Voice& voice);
Words wordsFor(const evidence::CannotStart& seen, const Voice& voice);
Words wordsFor(const evidence::DiskHeldElsewhere& seen, const Voice& voice);
Words wordsFor(const evidence::Starting& seen, const Voice& voice);

// rules.cpp
Words wordsFor(const evidence::SelectorUnmatched& seen, const Voice& voice);
Words wordsFor(const evidence::PinnedToNode& seen, const Voice& voice);
Words wordsFor(const evidence::Untolerated& seen, const Voice& voice);
Words wordsFor(const evidence::NodeUnavailable& seen, const Voice& voice);
Words wordsFor(const evidence::HostPortTaken& seen, const Voice& voice);
Words wordsFor(const evidence::AffinityUnmet& seen, const Voice& voice);
Words wordsFor(const evidence::AntiAffinity& seen, const Voice& voice);
Words wordsFor(const evidence::Skewed& seen, const Voice& voice);

// room.cpp
Words wordsFor(const evidence::TooLarge& seen, const Voice& voice);
Words wordsFor(const evidence::MissingDevice& seen, const Voice& voice);
Words wordsFor(const evidence::NodesFull& seen, const Voice& voice);
Words wordsFor(const evidence::Fragmented& seen, const Voice& voice);
Words wordsFor(const evidence::NodeOutOfSlots& seen, const Voice& voice);
Words wordsFor(const evidence::DaemonsTakeSlots& seen, const Voice& voice);
Words wordsFor(const evidence::PoolLimitsSlots& seen, const Voice& voice);
Words wordsFor(const evidence::Preempting& seen, const Voice& voice);
Words wordsFor(const evidence::WouldPreempt& seen, const Voice& voice);
Words wordsFor(const evidence::NoNodes& seen, const Voice& voice);

// gpus.cpp
Words wordsFor(const evidence::GpuUnhealthy& seen, const Voice& voice);
Words wordsFor(const evidence::GpuOtherName& seen, const Voice& voice);
Words wordsFor(const evidence::GpuByDra& seen, const Voice& voice);
Words wordsFor(const evidence::GpuNameUnknown& seen, const Voice& voice);
Words wordsFor(const evidence::NoGpuImage& seen, const Voice& voice);
Words wordsFor(const evidence::DriverNotConfigured& seen, const Voice& voice);
Words wordsFor(const evidence::DriverSuspected& seen, const Voice& voice);
Words wordsFor(const evidence::PluginMissing& seen, const Voice& voice);
Words wordsFor(const evidence::PluginUnseen& seen, const Voice& voice);
Words wordsFor(const evidence::PluginKeptOff& seen, const Voice& voice);
Words wordsFor(const evidence::PluginNotRunning& seen, const Voice& voice);
Words wordsFor(const evidence::GpuPartFails& seen, const Voice& voice);
Words wordsFor(const evidence::PluginStarting& seen, const Voice& voice);

// devices.cpp
Words wordsFor(const evidence::DeviceClaimUnusable& seen, const Voice& voice);
Words wordsFor(const evidence::DevicesLacking& seen, const Voice& voice);

// volumes.cpp
Words wordsFor(const evidence::ClaimUnusable& seen, const Voice& voice);
Words wordsFor(const evidence::ProvisionerAbsent& seen, const Voice& voice);
Words wordsFor(const evidence::ClaimInUse& seen, const Voice& voice);
Words wordsFor(const evidence::VolumeOutOfReach& seen, const Voice& voice);
Words wordsFor(const evidence::AttachLimit& seen, const Voice& voice);

// growth.cpp
Words wordsFor(const evidence::NodesComing& seen, const Voice& voice);
Words wordsFor(const evidence::ClaimStarting& seen, const Voice& voice);
Words wordsFor(const evidence::ScaleUpReported& seen, const Voice& voice);
Words wordsFor(const evidence::CanGrow& seen, const Voice& voice);
Words wordsFor(const evidence::MayProvision& seen, const Voice& voice);
Words wordsFor(const evidence::AtMaxSize& seen, const Voice& voice);
Words wordsFor(const evidence::AtPoolLimit& seen, const Voice& voice);
Words wordsFor(const evidence::AtClusterLimit& seen, const Voice& voice);
Words wordsFor(const evidence::LowPriority& seen, const Voice& voice);
Words wordsFor(const evidence::TooFewTypes& seen, const Voice& voice);
Words wordsFor(const evidence::AutoscalerDown& seen, const Voice& voice);
Words wordsFor(const evidence::CloudRefused& seen, const Voice& voice);
Words wordsFor(const evidence::MachinesNotJoining& seen, const Voice& voice);
Words wordsFor(const evidence::ClaimNotJoining& seen, const Voice& voice);
Words wordsFor(const evidence::PoolNotReady& seen, const Voice& voice);
Words wordsFor(const evidence::NoScaleUp& seen, const Voice& voice);
Words wordsFor(const evidence::UnknownGroups& seen, const Voice& voice);

// templates.cpp
Words wordsFor(const evidence::TemplateDisagrees& seen, const Voice& voice);
Words wordsFor(const evidence::RefusedByAutoscaler& seen, const Voice& voice);

} // namespace headroom
