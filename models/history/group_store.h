#pragma once

#include "core/group_template.h"
#include "core/result.h"

namespace headroom {

/// What is remembered of one cluster's groups: for each, the last node seen and the last declaration.
/// Every call opens the file afresh, so any thread may make one.
class GroupStore {
public:
    struct Contents {
        GroupTemplates templates;
        std::string notice; ///< Set where a damaged file had to be set aside.
    };

    explicit GroupStore(std::string path) : m_path(std::move(path)) {}

    Result<Contents> load() const;
    Result<void> save(const GroupTemplates& templates) const;
    Result<void> forget(const std::string& name) const;

private:
    std::string m_path;
};

} // namespace headroom
