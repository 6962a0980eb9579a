#include "diagnosis/messages.h"
#include "fuzz/target.h"

namespace headroom::fuzz {

void check(std::string_view input) {
    for (const auto parse : {parseSchedulerMessage, parseAutoscalerMessage, parseKarpenterMessage}) {
        const std::vector<Reason> reasons = parse(input);
        require(std::ranges::is_sorted(reasons, std::greater(), &Reason::count), "the commonest reason is first");
        for (const Reason& reason : reasons) {
            require(isOneLine(reason.text) && reason.text.size() <= 420, "a reason fits in a sentence");
            require(!reason.count || (*reason.count >= 0 && contains(input, std::to_string(*reason.count) + " ")),
                    "a count is one that the message gives");
            require(contains(input, reason.group), "a group is one that the message names");
        }
    }
}

} // namespace headroom::fuzz
