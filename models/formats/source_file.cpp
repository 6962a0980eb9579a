#include "formats/source_file.h"

#include "core/shell.h"
#include "formats/text_file.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

std::string jsonnetRemedy(const std::string& path, const std::string& output) {
    static const QRegularExpression external(QStringLiteral(R"(std\.extVar\(\s*['"](\w+)['"])"));
    Strings variables;
    const QString text = QString::fromStdString(readTextFile(path).value_or(""));
    for (const QRegularExpressionMatch& match : external.globalMatch(text)) {
        appendUnique(variables, match.captured(1).toStdString() + "=VALUE");
    }
    Strings words{"jsonnet"};
    for (const std::string& variable : variables) {
        words.insert(words.end(), {"--ext-str", variable});
    }
    words.insert(words.end(), {"-o", output, path});
    return fmt::format("Run `{}`{}, and give {}.", shellCommand(words),
                       variables.empty() ? "" : " with each VALUE filled in", output);
}

} // namespace

Result<void> refuseSourceFile(const std::string& path) {
    const QFileInfo file(QString::fromStdString(path));
    const std::string suffix = file.suffix().toLower().toStdString();
    if (suffix == "jsonnet" || suffix == "libsonnet") {
        return badFile(path, 0, "only Jsonnet can tell what this file makes",
                       jsonnetRemedy(path, file.completeBaseName().toStdString() + ".json"));
    }
    if (suffix == "tfplan") {
        return badFile(path, 0, "only Terraform can read a saved plan",
                       fmt::format("Run `{} > plan.json`, and give plan.json.",
                                   shellCommand({"terraform", "show", "-json", path})));
    }
    Strings plan{"terraform", "plan", "-out=plan"};
    if (suffix == "tfvars" || path.ends_with(".tfvars.json")) {
        plan.push_back("-var-file=" + file.absoluteFilePath().toStdString());
    } else if (suffix != "tf" && suffix != "hcl") {
        return {};
    }
    return badFile(
        path, 0, "only Terraform can tell which pools this file makes",
        fmt::format("In the module's folder, run `{} && terraform show -json plan > plan.json`, and give plan.json.",
                    shellCommand(plan)));
}

} // namespace headroom
