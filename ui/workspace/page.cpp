#include "ui/workspace/page.h"

#include "core/enum_names.h"

namespace headroom {

std::string pageTitle(Page page) {
    return std::string(enumNames<Page>("Overview", "Node groups", "GPUs", "Pending", "Users", "Workers", "Profiles",
                                       "What-if", "Cost", "Clusters")
                           .of(page));
}

Page pageFor(AlertSubject::Kind kind) {
    switch (kind) {
    case AlertSubject::Kind::GpuPool: return Page::Gpus;
    case AlertSubject::Kind::PendingPods: return Page::Pending;
    case AlertSubject::Kind::DaskCluster: return Page::Workers;
    case AlertSubject::Kind::WarmUp:
    case AlertSubject::Kind::Quota: return Page::WhatIf;
    case AlertSubject::Kind::User: return Page::Users;
    case AlertSubject::Kind::Cost: return Page::Cost;
    case AlertSubject::Kind::Autoscaler:
    case AlertSubject::Kind::Group:
    case AlertSubject::Kind::Node: break;
    }
    return Page::Groups;
}

} // namespace headroom
