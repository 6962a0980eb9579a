#include "groups/declared/group_file.h"

#include "formats/source_file.h"
#include "formats/text_file.h"
#include "formats/yaml.h"
#include "groups/declared/readers.h"

#include <QFileInfo>

namespace headroom {
namespace {

constexpr auto formatsRemedy = "Give a Nebari or QHub config, the output of `terraform plan` or `terraform show "
                               "-json`, or an eksctl ClusterConfig.";

Result<GroupTemplates> groupsIn(const Json& document, const std::string& path, const std::string& fileName) {
    if (document.contains("format_version")) {
        return declared::terraformGroups(document);
    }
    if (document.contains("terraform_version") && document.contains("lineage")) {
        return badFile(path, 0, "it is Terraform's raw state",
                       "Run `terraform show -json > state.json`, and give state.json.");
    }
    if (at(document, "kind") == "ClusterConfig") {
        return declared::eksctlGroups(document);
    }
    if (declared::isNebari(document)) {
        return declared::nebariGroups(document, fileName);
    }
    return badFile(path, 0, "it is none of the files that declare node groups", formatsRemedy);
}

} // namespace

Result<GroupTemplates> readGroupFile(const std::string& path) {
    const auto text = refuseSourceFile(path).and_then([&] { return readTextFile(path); });
    const auto printed = text ? declared::readPlanText(*text) : std::nullopt;
    const auto document =
        text.and_then([&](const std::string& content) { return printed ? Json() : parseDocument(content, path); });
    if (!document) {
        return tl::make_unexpected(document.error());
    }
    try {
        const std::string fileName = QFileInfo(QString::fromStdString(path)).fileName().toStdString();
        auto groups = printed ? declared::terraformGroups(*printed) : groupsIn(*document, path, fileName);
        if (!groups) {
            return groups;
        }
        if (groups->empty() && printed) {
            return badFile(path, 0, "this plan adds or changes no AKS, GKE or EKS node group, and shows no others",
                           "Run `terraform show -json > state.json`, and give state.json.");
        }
        if (groups->empty()) {
            return badFile(path, 0, "it declares no AKS, GKE or EKS node groups", formatsRemedy);
        }
        for (GroupTemplate& group : *groups) {
            group.source = fileName;
            std::erase(group.instanceTypes, "");
        }
        return groups;
    } catch (const declared::BadSetting& fault) {
        return badFile(path, findLine(*text, 1, {fault.marker}), fault.what(),
                       "Correct it there, or give another file.");
    }
}

} // namespace headroom
