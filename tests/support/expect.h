#pragma once

#include "diagnosis/diagnosis.h"
#include "explain/explain.h"
#include "support/cluster.h"

#include <gmock/gmock.h>

#include <source_location>

/// A condition on a value, which it calls `it`. A failure quotes it.
#define WITH(...) (::headroom::test::Fact{#__VA_ARGS__, [&](const auto& it) -> bool { return __VA_ARGS__; }})

namespace headroom::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline Quantity operator""_q(const char* text, std::size_t size) {
    return Quantity::parse({text, size}).value();
}

/// Reads "{cpu: 2, memory: 8Gi}".
inline Resources amountsOf(std::string_view text) {
    const Json map = yaml(text);
    Resources amounts;
    for (const auto& [name, value] : map.items()) {
        amounts.set(name, Quantity::parse(value.is_string() ? value.get<std::string>() : value.dump()).value());
    }
    return amounts;
}

template <class Test>
struct Fact {
    std::string_view text;
    Test test;
};

template <class Test>
Fact(const char*, Test) -> Fact<Test>;

/// Expectations of a diagnosis's values. Each that fails shows the diagnosis in words.
class Expect {
public:
    explicit Expect(Diagnosis diagnosis, std::source_location place = std::source_location::current())
        : m_diagnosis(std::move(diagnosis)), m_place(place) {}

    template <class Seen>
    Expect& finds(Outlook outlook) {
        check(std::holds_alternative<Seen>(m_diagnosis.evidence), "other evidence");
        return check(m_diagnosis.outlook == outlook, outlookName(outlook));
    }
    template <class Seen, class Test>
    Expect& finds(Outlook outlook, const Fact<Test>& fact) {
        return finds<Seen>(outlook).template holds<Seen>(m_diagnosis.evidence, fact);
    }
    Expect& advises(const Fix& fix) { return check(m_diagnosis.fix == fix, "another fix"); }
    template <class Remedy, class Test>
    Expect& advises(const Fact<Test>& fact) {
        return holds<Remedy>(m_diagnosis.fix, fact);
    }
    Expect& admits(const Gap& gap) { return check(includes(m_diagnosis.gaps, gap), describe(gap)); }
    /// Of the diagnosis as a whole.
    template <class Test>
    Expect& has(const Fact<Test>& fact) {
        return check(fact.test(m_diagnosis), fact.text);
    }

    // What the replay of the fix gives.
    template <class Seen, class Test>
    Expect& thenFinds(const Fact<Test>& fact) {
        return m_diagnosis.replay ? holds<Seen>(m_diagnosis.replay->finding.evidence, fact) : check(false, "a replay");
    }
    Expect& thenFitsOn(const std::string& node) { return thenFinds<evidence::Fits>(WITH(it.nodes.at(0) == node)); }
    Expect& thenGrows(const std::string& group) {
        return has(WITH(it.replay && it.replay->finding.cause() == Cause::ScalingUp && it.replay->meantFor == group));
    }

private:
    template <class Alternative, class Variant, class Test>
    Expect& holds(const Variant& variant, const Fact<Test>& fact) {
        const auto* value = std::get_if<Alternative>(&variant);
        return check(value && fact.test(*value), fact.text);
    }

    Expect& check(bool isMet, std::string_view wanted) {
        if (!isMet) {
            const Explanation said = explain(m_diagnosis);
            ADD_FAILURE_AT(m_place.file_name(), static_cast<int>(m_place.line()))
                << "Expected " << wanted << "\nActual: " << causeCode(m_diagnosis.cause()) << ", "
                << outlookName(m_diagnosis.outlook) << ": " << said.summary << " " << said.fix.sentences() << "\n"
                << said.fix.snippet << "\n"
                << join(said.gaps, " ");
        }
        return *this;
    }

    Diagnosis m_diagnosis;
    std::source_location m_place;
};

template <class T>
std::string errorOf(const Result<T>& result) {
    return result ? "no error" : result.error().describe();
}

} // namespace headroom::test
