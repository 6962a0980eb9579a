#include "kube/protobuf/pod_list.h"

#include "core/quantity.h"
#include "kube/protobuf/to_json.h"

#include <protozero/varint.hpp>

namespace headroom::protobuf {
namespace {

constexpr std::uint64_t largestField = 64 * mebibyte;
constexpr std::uint64_t lengthDelimited = 2;
constexpr std::uint64_t envelopeType = 1;
constexpr std::uint64_t envelopeContent = 2;
constexpr std::uint64_t listMetadataField = 1;
constexpr std::uint64_t listItem = 2;

/// Absent where the bytes end before the number does.
std::optional<std::uint64_t> takeNumber(std::string_view& bytes) {
    const char* at = bytes.data();
    try {
        const std::uint64_t number = protozero::decode_varint(&at, std::to_address(bytes.end()));
        bytes.remove_prefix(at - bytes.data());
        return number;
    } catch (const protozero::end_of_buffer_exception&) {
        return std::nullopt;
    }
}

} // namespace

PodList::PodList(JsonSplitter::Reader onDocument, JsonSplitter::Reader onItem)
    : m_onDocument(std::move(onDocument)), m_onItem(std::move(onItem)) {}

bool PodList::feed(std::string_view chunk) {
    m_unread += m_stopped ? "" : chunk;
    std::string_view bytes = m_unread;
    if (!m_hasMagic && bytes.size() >= magic.size()) {
        m_hasMagic = true;
        m_stopped = !bytes.starts_with(magic);
        bytes.remove_prefix(magic.size());
    }
    try {
        for (Step step = Step::Taken; m_hasMagic && !m_stopped && step == Step::Taken;) {
            step = takeField(bytes);
            m_stopped = step == Step::Stopped;
        }
    } catch (const protozero::exception&) {
        m_stopped = true;
    }
    m_unread.erase(0, m_unread.size() - bytes.size());
    return !m_stopped;
}

PodList::Step PodList::takeField(std::string_view& bytes) {
    if (m_listLeft == 0U) {
        m_listLeft.reset();
        return m_onDocument(R"({"kind":"PodList","metadata":)" + m_metadata + "}", 1) ? Step::Taken : Step::Stopped;
    }
    std::string_view rest = bytes;
    const auto key = rest.empty() ? std::nullopt : takeNumber(rest);
    const auto size = key ? takeNumber(rest) : std::nullopt;
    if (!key || !size) {
        return Step::NeedsMore;
    }
    const std::uint64_t number = *key >> 3U;
    if ((*key & 7U) != lengthDelimited) {
        return Step::Stopped;
    }
    if (!m_listLeft && number == envelopeContent) {
        m_listLeft = size;
        bytes = rest;
        return m_isPodList ? Step::Taken : Step::Stopped;
    }
    const std::uint64_t whole = bytes.size() - rest.size() + *size;
    if (*size > largestField || whole > m_listLeft.value_or(whole)) {
        return Step::Stopped;
    }
    if (*size > rest.size()) {
        return Step::NeedsMore;
    }
    const std::string_view value = rest.substr(0, *size);
    bytes.remove_prefix(whole);
    if (!m_listLeft) {
        m_isPodList = m_isPodList || (number == envelopeType && value.ends_with("PodList"));
        return Step::Taken;
    }
    *m_listLeft -= whole;
    return takeListField(number, value) ? Step::Taken : Step::Stopped;
}

bool PodList::takeListField(std::uint64_t number, std::string_view value) {
    if (number == listMetadataField) {
        m_metadata.clear();
        return appendJson(m_metadata, value, listMetadataSchema());
    }
    m_item.clear();
    return number != listItem || (appendJson(m_item, value, podSchema()) && m_onItem(m_item, 1));
}

} // namespace headroom::protobuf
