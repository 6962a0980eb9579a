#include "placement/device_selector.h"

#include <QRegularExpression>

#include <array>

namespace headroom {
namespace {

/// Absent where it cannot be told.
using CelValue = std::optional<DeviceFact>;

template <class T>
const T* celAs(const CelValue& value) {
    return value ? std::get_if<T>(&*value) : nullptr;
}

Fit truthOf(const CelValue& value) {
    return celAs<bool>(value) ? fitIf(*celAs<bool>(value)) : Fit::Unknown;
}

CelValue celTruth(Fit fit) {
    return fit == Fit::Unknown ? CelValue() : CelValue(fit == Fit::Yes);
}

/// Empty for a pre-release, which has an order of its own.
std::vector<std::int64_t> numbersOf(const Version& version) {
    std::vector<std::int64_t> numbers;
    for (const std::string& part : split(before(version.text, "+"), ".")) {
        numbers.push_back(parseInteger(part).value_or(-1));
    }
    return numbers.size() == 3 && !includes(numbers, -1) ? numbers : std::vector<std::int64_t>();
}

/// -1, 0 or 1.
std::optional<std::int64_t> celOrder(const CelValue& left, const CelValue& right) {
    if (!left || !right || left->index() != right->index()) {
        return std::nullopt;
    }
    const auto sign = [](const auto& a, const auto& b) { return std::optional<std::int64_t>((b < a) - (a < b)); };
    return std::visit(
        [&]<class T>(const T& value) {
            if constexpr (std::is_same_v<T, Version>) {
                const auto a = numbersOf(value);
                const auto b = numbersOf(std::get<T>(*right));
                return a.empty() || b.empty() ? std::nullopt : sign(a, b);
            } else {
                return sign(value, std::get<T>(*right));
            }
        },
        *left);
}

CelValue callOnText(const std::string& text, std::string_view method, const std::string* argument) {
    if (!argument) {
        return method == "lowerAscii" ? CelValue(lowered(text)) : CelValue();
    }
    if (method == "matches") {
        const auto match = QRegularExpression(QString::fromStdString(*argument)).match(QString::fromStdString(text));
        return match.isValid() ? CelValue(match.hasMatch()) : CelValue();
    }
    if (method == "startsWith" || method == "endsWith") {
        return method == "startsWith" ? text.starts_with(*argument) : text.ends_with(*argument);
    }
    return method == "contains" ? CelValue(contains(text, *argument)) : CelValue();
}

CelValue callMethod(const CelValue& self, std::string_view method, const CelValue& argument) {
    if (const auto* text = celAs<std::string>(self)) {
        return callOnText(*text, method, celAs<std::string>(argument));
    }
    const auto order = celAs<Quantity>(self) || celAs<Version>(self) ? celOrder(self, argument) : std::nullopt;
    if (order && (method == "isGreaterThan" || method == "isLessThan")) {
        return *order == (method == "isGreaterThan" ? 1 : -1);
    }
    return order && method == "compareTo" ? CelValue(*order) : CelValue();
}

/// Evaluates as it parses.
class SelectorReader {
public:
    SelectorReader(std::string_view expression, const std::string& driver, const Device& device)
        : m_rest(expression), m_driver(driver), m_device(device) {}

    Fit read() {
        const Fit fit = truthOf(anyOf());
        return m_isBroken || !trimmed(m_rest).empty() ? Fit::Unknown : fit;
    }

private:
    static constexpr int deepest = 32;

    bool take(std::string_view token) {
        m_rest = trimmed(m_rest);
        const bool isNext = !m_isBroken && m_rest.starts_with(token);
        m_rest.remove_prefix(isNext ? token.size() : 0);
        return isNext;
    }

    void expect(std::string_view token) { m_isBroken = !take(token); }

    std::string word() {
        m_rest = trimmed(m_rest);
        const std::string taken(m_rest.begin(), std::ranges::find_if(m_rest, [](unsigned char letter) {
                                    return std::isalnum(letter) == 0 && letter != '_';
                                }));
        m_rest.remove_prefix(taken.size());
        m_isBroken = m_isBroken || taken.empty();
        return taken;
    }

    std::optional<std::string> quoted() {
        for (const std::string_view quote : {"'", "\""}) {
            if (take(quote)) {
                std::string text(before(m_rest, quote));
                m_isBroken = text.size() == m_rest.size() || contains(text, "\\");
                m_rest = after(m_rest, quote);
                return text;
            }
        }
        return std::nullopt;
    }

    /// Reads `.name` or `['name']`.
    std::string key() {
        if (take(".")) {
            return word();
        }
        expect("[");
        std::string text = quoted().value_or("");
        expect("]");
        return text;
    }

    CelValue anyOf() {
        m_isBroken = m_isBroken || ++m_depth > deepest;
        CelValue value = m_isBroken ? CelValue() : allOf();
        while (take("||")) {
            value = celTruth(std::max(truthOf(value), truthOf(allOf())));
        }
        --m_depth;
        return value;
    }

    CelValue allOf() {
        CelValue value = relation();
        while (take("&&")) {
            value = celTruth(std::min(truthOf(value), truthOf(relation())));
        }
        return value;
    }

    CelValue relation() {
        CelValue left = operand();
        for (const std::string_view sign : {"==", "!=", "<=", ">=", "<", ">"}) {
            if (take(sign)) {
                const auto order = celOrder(left, operand());
                // Quantities and versions have an order only through their methods.
                const bool isOrdered = sign == "==" || sign == "!=" || !(celAs<Quantity>(left) || celAs<Version>(left));
                const std::array holds{sign[0] == '<' || sign == "!=", sign.ends_with('=') && sign != "!=",
                                       sign[0] == '>' || sign == "!="};
                return order && isOrdered ? CelValue(holds.at(*order + 1)) : CelValue();
            }
        }
        if (!take("in")) {
            return left;
        }
        Fit found = Fit::No;
        expect("[");
        do {
            const auto order = celOrder(left, operand());
            found = std::max(found, order ? fitIf(*order == 0) : Fit::Unknown);
        } while (take(","));
        expect("]");
        return celTruth(found);
    }

    CelValue operand() {
        bool isNegated = false;
        while (take("!")) {
            isNegated = !isNegated;
        }
        CelValue value = primary();
        while (take(".")) {
            const std::string method = word();
            expect("(");
            CelValue argument;
            if (!take(")")) {
                argument = anyOf();
                expect(")");
            }
            value = callMethod(value, method, argument);
        }
        if (!isNegated) {
            return value;
        }
        return truthOf(value) == Fit::Unknown ? CelValue() : CelValue(truthOf(value) == Fit::No);
    }

    CelValue primary() {
        if (take("(")) {
            CelValue value = anyOf();
            expect(")");
            return value;
        }
        if (auto text = quoted()) {
            return std::move(*text);
        }
        const std::string name = word();
        if (name == "device") {
            return fact();
        }
        if (name == "true" || name == "false") {
            return name == "true";
        }
        if (const auto number = parseInteger(name)) {
            return *number;
        }
        expect("(");
        const std::string text = quoted().value_or("");
        expect(")");
        if (const auto amount = name == "quantity" ? Quantity::parse(text) : std::nullopt) {
            return *amount;
        }
        m_isBroken = m_isBroken || name != "semver";
        return Version{text};
    }

    CelValue fact() {
        const std::string part = key();
        if (part == "driver") {
            return m_driver;
        }
        m_isBroken = m_isBroken || (part != "attributes" && part != "capacity");
        const DeviceFacts& values = part == "capacity" ? m_device.capacity : m_device.attributes;
        const std::string domain = key();
        const auto found = values.find(domain + "/" + key());
        return found == values.end() ? CelValue() : found->second;
    }

    std::string_view m_rest;
    const std::string& m_driver;
    const Device& m_device;
    int m_depth = 0;
    bool m_isBroken = false;
};

} // namespace

Fit meetsSelector(std::string_view expression, const std::string& driver, const Device& device) {
    return SelectorReader(expression, driver, device).read();
}

} // namespace headroom
