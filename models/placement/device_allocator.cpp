#include "placement/device_allocator.h"

#include "placement/device_selector.h"

namespace headroom {
namespace {

class DeviceAllocator {
public:
    DeviceAllocator(const std::vector<const DeviceClaim*>& claims, const PublishedDevices& published,
                    const Records<DeviceClass>& classes) {
        for (const DeviceClaim* claim : claims) {
            for (const std::vector<DeviceChoice>& request : claim->requests) {
                std::vector<Option>& options = m_requests.emplace_back();
                for (const DeviceChoice& choice : request) {
                    options.push_back(optionOf(*claim, choice, published, classes));
                }
            }
        }
    }

    DeviceAllocation run() {
        if (m_unjudged) {
            return {{}, m_unjudged};
        }
        for (const std::vector<Option>& options : m_requests) {
            if (std::ranges::none_of(options, &Option::hasEnough)) {
                return {{}, shortageOf(*std::ranges::max_element(options, {}, &Option::selected))};
            }
        }
        DeviceAllocation allocation;
        if (meet(0)) {
            std::ranges::transform(m_picks, std::back_inserter(allocation.devices), &Pick::device);
        } else if (const Option& first = m_requests[0][0]; m_steps > mostSteps) {
            allocation.obstacle = Obstacle::unseen(Fault::DeviceUnjudged, first.claim->name, "too many combinations");
        } else {
            allocation.obstacle = shortageOf(first);
            allocation.obstacle->fault = Fault::DevicesUnlike;
        }
        return allocation;
    }

private:
    static constexpr int mostSteps = 100'000;
    static constexpr std::int64_t mostDevices = 32;

    /// A choice, with what one node has for it.
    struct Option {
        const DeviceClaim* claim = nullptr;
        const DeviceChoice* choice = nullptr;
        std::int64_t ofClass = 0;
        std::int64_t selected = 0;
        std::vector<const Device*> free;

        std::int64_t count() const { return choice->count ? *choice->count : std::max<std::int64_t>(selected, 1); }
        bool hasEnough() const { return std::ssize(free) >= count(); }
        bool isBoundBy(const DeviceConstraint& constraint) const {
            return constraint.requests.empty() || includes(constraint.requests, choice->name) ||
                   includes(constraint.requests, before(choice->name, "/"));
        }
    };
    struct Pick {
        const Option* option = nullptr;
        const Device* device = nullptr;
    };

    bool passes(const Strings& selectors, const PublishedDevice& each, const DeviceClaim& claim) {
        return std::ranges::all_of(selectors, [&](const std::string& selector) {
            const Fit fit = meetsSelector(selector, each.slice->driver, *each.device);
            if (fit == Fit::Unknown) {
                m_unjudged = Obstacle::unseen(Fault::DeviceUnjudged, claim.name, "the selector " + excerpt(selector));
            }
            return fit == Fit::Yes;
        });
    }

    Option optionOf(const DeviceClaim& claim, const DeviceChoice& choice, const PublishedDevices& published,
                    const Records<DeviceClass>& classes) {
        Option option{&claim, &choice};
        const Strings& classSelectors = findRecord(classes, choice.deviceClass)->selectors;
        for (const PublishedDevice& each : published) {
            const bool isOfClass = passes(classSelectors, each, claim);
            option.ofClass += isOfClass ? 1 : 0;
            if (!isOfClass || !passes(choice.selectors, each, claim)) {
                continue;
            }
            ++option.selected;
            if (!each.isAllocated) {
                option.free.push_back(each.device);
            }
            const std::string field =
                each.slice->nodeName.empty() ? "a device that several nodes reach" : each.device->unjudged;
            if (!field.empty() || (option.count() > mostDevices && option.hasEnough())) {
                m_unjudged =
                    Obstacle::unseen(Fault::DeviceUnjudged, claim.name, field.empty() ? "over 32 devices" : field);
            }
        }
        return option;
    }

    static Obstacle shortageOf(const Option& option) {
        const bool areTooFew = option.selected < option.count();
        const Fault lack = option.ofClass == 0 ? Fault::NoDevices : Fault::TooFewDevices;
        return {.rule = Rule::Devices,
                .subject = option.claim->name,
                .detail = option.choice->deviceClass,
                .need = Quantity::fromUnits(option.count()),
                .have = Quantity::fromUnits(areTooFew ? option.selected : std::ssize(option.free)),
                .fault = areTooFew ? lack : Fault::DevicesTaken};
    }

    static bool areAlike(const Device& a, const Device& b, const std::string& attribute) {
        const auto left = a.attributes.find(attribute);
        const auto right = b.attributes.find(attribute);
        return left != a.attributes.end() && right != b.attributes.end() && left->second == right->second;
    }

    bool mayPick(const Option& option, const Device& device) const {
        const auto isKept = [&](const DeviceConstraint& constraint) {
            return !option.isBoundBy(constraint) || (device.attributes.contains(constraint.attribute) &&
                                                     std::ranges::all_of(m_picks, [&](const Pick& pick) {
                                                         return pick.option->claim != option.claim ||
                                                                !pick.option->isBoundBy(constraint) ||
                                                                areAlike(device, *pick.device, constraint.attribute);
                                                     }));
        };
        return std::ranges::count(m_picks, &device, &Pick::device) == 0 &&
               std::ranges::all_of(option.claim->constraints, isKept);
    }

    /// Meets this request, and all after it.
    bool meet(std::size_t request) {
        return request == m_requests.size() || std::ranges::any_of(m_requests[request], [&](const Option& option) {
                   return pickFrom(request, option, 0, option.count());
               });
    }

    bool pickFrom(std::size_t request, const Option& option, std::size_t first, std::int64_t missing) {
        if (missing <= 0) {
            return meet(request + 1);
        }
        for (std::size_t at = first; at + missing <= option.free.size() && ++m_steps <= mostSteps; ++at) {
            if (mayPick(option, *option.free[at])) {
                m_picks.push_back({&option, option.free[at]});
                if (pickFrom(request, option, at + 1, missing - 1)) {
                    return true;
                }
                m_picks.pop_back();
            }
        }
        return false;
    }

    std::vector<std::vector<Option>> m_requests;
    std::vector<Pick> m_picks;
    std::optional<Obstacle> m_unjudged;
    int m_steps = 0;
};

} // namespace

DeviceAllocation allocateDevices(const std::vector<const DeviceClaim*>& claims, const PublishedDevices& published,
                                 const Records<DeviceClass>& classes) {
    return DeviceAllocator(claims, published, classes).run();
}

} // namespace headroom
