#include "kube/decode/warm_up.h"

#include "kube/decode/common.h"

namespace headroom {

std::string annotationOf(const WarmUp& warmUp) {
    return printJson({{"format", 1},
                      {"profile", warmUp.profile},
                      {"seats", warmUp.seats},
                      {"seatsEach", warmUp.seatsEach},
                      {"start", formatTime(warmUp.start)},
                      {"seconds", warmUp.length.count()},
                      {"weeklyIn", warmUp.weeklyIn}});
}

WarmUp decode::warmUp(Field object) {
    auto result = record<WarmUp>(object);
    const Json json = jsonOrNull(labelValue(result.annotations, warmUpKey));
    const auto start = parseTime(textOf(at(json, "start")));
    result.profile = textOf(at(json, "profile"));
    result.seats = start ? integerOf(at(json, "seats")).value_or(0) : 0;
    result.seatsEach = integerOf(at(json, "seatsEach")).value_or(0);
    result.start = start.value_or(Time());
    result.length = Seconds(integerOf(at(json, "seconds")).value_or(0));
    result.weeklyIn = textOf(at(json, "weeklyIn"));
    return result;
}

} // namespace headroom
