#pragma once

#include "core/object.h"

namespace headroom {

struct Event : Object {
    Owner subject;
    std::string subjectNamespace;
    std::string subjectUid;
    std::string reason;
    std::string message;
    std::string source;
    bool warning = false;
    int count = 1;
    Time first;
    Time last;
    std::string container; ///< Set where it is about one container of a pod.
    bool isAboutInit = false;
};

} // namespace headroom
