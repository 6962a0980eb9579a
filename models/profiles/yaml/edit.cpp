#include "profiles/yaml/edit.h"

#include "formats/text_file.h"
#include "profiles/yaml/splicer.h"
#include "profiles/yaml/unshare.h"

#include <fmt/format.h>

namespace headroom {
namespace {

using Action = YamlEdit::Action;
using Type = YamlNode::Type;

/// One edit as bytes, and as the change to one node's value that those bytes must make.
struct Operation {
    std::vector<Splices> ways; ///< The first that proves right is taken.
    const YamlNode* changed = nullptr;
    std::function<void(Json&)> change;
};

/// JSON is YAML too, and stays JSON only if all new text is quoted.
ScalarStyle styleFor(const YamlDocument& document) {
    const YamlNode* root = document.root();
    return root && root->isFlow && root->count() > 0 && root->children[0]->style == ScalarStyle::DoubleQuoted
               ? ScalarStyle::DoubleQuoted
               : ScalarStyle::Plain;
}

Json nested(const YamlPath& path, std::size_t from, Json value) {
    for (std::size_t step = path.steps.size(); step > from; --step) {
        value = Json::object({{path.steps[step - 1], std::move(value)}});
    }
    return value;
}

class Planner {
public:
    Planner(const YamlDocument& document, const YamlEdit& edit, Reach reach)
        : m_document(document),
          m_edit(edit),
          m_reach(reach),
          m_splicer(document),
          m_trail(document.follow(edit.path)) {}

    Result<Operation> plan() const {
        if (m_edit.action == Action::Set) {
            return set();
        }
        if (m_edit.action == Action::Insert) {
            return insert();
        }
        if (m_trail.empty() || m_trail.size() < m_edit.path.steps.size()) {
            return refuse("is not there");
        }
        const YamlEntry entry = m_trail.back();
        if (m_edit.action == Action::Remove) {
            return Operation{{m_splicer.remove(entry)}, entry.owner, [entry](Json& owner) {
                                 owner.is_array() ? owner.erase(entry.position) : void(owner.erase(entry.key()));
                             }};
        }
        return m_edit.action == Action::MoveDown ? moveDown(entry) : copyOrRename(entry);
    }

private:
    tl::unexpected<Error> refuse(std::string_view cause) const {
        return badFile(m_document.name(), m_document.lineOf(m_edit.path),
                       fmt::format("{} {}", excerpt(m_edit.path.describe()), cause), "Nothing was changed.");
    }

    Result<Operation> set() const {
        const Json value = nested(m_edit.path, m_trail.size(), m_edit.value);
        const auto assign = [value](Json& old) { old = value; };
        if (!m_document.root()) {
            return Operation{{m_splicer.start(Fragment::of(value))}, nullptr, assign};
        }
        const YamlNode& written = m_trail.empty() ? *m_document.root() : m_trail.back().value();
        const YamlNode& node = m_reach == Reach::AllUsers ? written.meant() : written;
        const bool isThere = m_trail.size() == m_edit.path.steps.size();
        if (!isThere && node.type == Type::Map) {
            return Operation{{m_splicer.insert(node, node.count(), Fragment::of(value, styleFor(m_document)))},
                             &node,
                             [value](Json& map) { map.update(value); }};
        }
        if (!isThere && !m_document.valueOf(node).is_null()) {
            return refuse("cannot be set, as its parent is not a map");
        }
        const bool keepsQuotes = value.is_string() && node.style != ScalarStyle::Plain;
        Operation operation{
            {m_splicer.replace(node, Fragment::of(value, keepsQuotes ? node.style : styleFor(m_document)))},
            &node,
            assign};
        if (value.is_string() && node.style >= ScalarStyle::Literal) {
            operation.ways.insert(operation.ways.begin(), m_splicer.replaceBlockText(node, value.get<std::string>()));
        }
        return operation;
    }

    Result<Operation> insert() const {
        const YamlNode* list = m_document.nodeAt(m_edit.path.parent());
        const int position = parseCount(m_edit.path.last()).value_or(-1);
        if (!list || list->type != Type::List || position < 0 || position > std::ssize(list->children)) {
            return refuse("is not a place in a list");
        }
        return Operation{
            {m_splicer.insert(*list, position, Fragment::of(Json::array({m_edit.value}), styleFor(m_document)))},
            list,
            [position, value = m_edit.value](Json& items) { items.insert(items.begin() + position, value); }};
    }

    Result<Operation> moveDown(const YamlEntry& entry) const {
        if (entry.position + 1 >= entry.owner->count()) {
            return refuse("is already the last");
        }
        return Operation{{m_splicer.swapWithNext(entry)}, entry.owner, [at = entry.position](Json& owner) {
                             owner.is_array() ? owner[at].swap(owner[at + 1]) : void();
                         }};
    }

    Result<Operation> copyOrRename(const YamlEntry& entry) const {
        const bool isCopy = m_edit.action == Action::Duplicate;
        if (entry.owner->type == Type::List) {
            const auto change = [at = static_cast<int>(entry.position)](Json& items) {
                items.insert(items.begin() + at, Json(items[at]));
            };
            return isCopy ? Result<Operation>({{m_splicer.duplicate(entry, {})}, entry.owner, change})
                          : refuse("has no key");
        }
        const std::string name = textOf(m_edit.value);
        if (m_document.find(*entry.owner, name)) {
            return refuse(fmt::format("cannot get the name \"{}\", which is taken", excerpt(name, 60)));
        }
        const YamlNode& old = entry.owner->key(entry.position);
        const Fragment key = Fragment::of(name, old.style);
        return Operation{
            {isCopy ? m_splicer.duplicate(entry, key) : m_splicer.replace(old, key)}, entry.owner, [=](Json& map) {
                map[name] = Json(map[entry.key()]);
                isCopy ? void() : void(map.erase(entry.key()));
            }};
    }

    const YamlDocument& m_document;
    const YamlEdit& m_edit;
    Reach m_reach;
    Splicer m_splicer;
    std::vector<YamlEntry> m_trail;
};

/// Why an edit that could not be proved right has failed.
tl::unexpected<Error> unproved(const YamlDocument& document, const YamlEdit& edit) {
    const std::vector<YamlEntry> trail = document.follow(edit.path);
    const YamlNode* anchored =
        trail.empty() || edit.action == Action::Insert ? nullptr : anchorUsedOutside(document, trail.back().value());
    if (anchored && (edit.action == Action::Remove || edit.action == Action::MoveDown)) {
        const bool isMove = edit.action == Action::MoveDown;
        return badFile(document.name(), anchored->line,
                       fmt::format("the anchor &{} is used on line {}, so it cannot {}", anchored->anchor,
                                   anchored->aliases.back()->line, isMove ? "move below that" : "be deleted"),
                       isMove ? "Move the anchor in the YAML view first."
                              : "Give its users a copy of their own first.");
    }
    return badFile(
        document.name(), document.lineOf(edit.path),
        fmt::format("{} cannot be changed there without changing something else", excerpt(edit.path.describe())),
        "Nothing was changed. Make this edit in the YAML itself.");
}

Result<YamlDocument> applyWhole(const YamlDocument& document, const YamlEdit& edit, Reach reach) {
    const auto operation = Planner(document, edit, reach).plan();
    if (!operation) {
        return tl::make_unexpected(operation.error());
    }
    Json intended;
    if (document.root()) {
        intended = document.valueOf(*document.root(), operation->changed, operation->change);
    } else {
        operation->change(intended);
    }
    for (const Splices& way : operation->ways) {
        if (auto next = reread(document, way, intended)) {
            return *next;
        }
    }
    return unproved(document, edit);
}

/// The smaller edits that turn one map or list into another, so that what they have in common keeps its bytes.
YamlEdits partsOf(const YamlPath& path, const Json& old, const Json& wanted) {
    YamlEdits parts;
    if (old.is_object()) {
        for (const auto& [key, value] : entriesOf(wanted)) {
            parts.push_back(YamlEdit::set(path / key, value));
        }
        for (const auto& [key, value] : entriesOf(old)) {
            if (!wanted.contains(key)) {
                parts.push_back(YamlEdit::remove(path / key));
            }
        }
        return parts;
    }
    const auto sameEnd = static_cast<std::size_t>(
        std::mismatch(itemsOf(old).rbegin(), itemsOf(old).rend(), itemsOf(wanted).rbegin(), itemsOf(wanted).rend())
            .first -
        itemsOf(old).rbegin());
    const std::size_t oldCount = old.size() - sameEnd;
    const std::size_t wantedCount = wanted.size() - sameEnd;
    for (std::size_t at = 0; at < wantedCount; ++at) {
        parts.push_back({at < oldCount ? Action::Set : Action::Insert, path / at, wanted[at]});
    }
    parts.insert(parts.end(), oldCount - std::min(oldCount, wantedCount), YamlEdit::remove(path / wantedCount));
    return parts;
}

/// YAML also ends lines at a lone CR, NEL, LS and PS, and the splicer does not. Inside quotes, they move nothing.
bool hasRareLineBreak(const YamlDocument& document) {
    const std::string& bytes = document.bytes();
    const auto isQuoted = [&](std::size_t offset) {
        return std::ranges::any_of(document.nodes(), [&](const YamlNode& node) {
            return (node.style == ScalarStyle::SingleQuoted || node.style == ScalarStyle::DoubleQuoted) &&
                   node.content < offset && offset < node.end;
        });
    };
    for (const std::string_view rare : {"\r", "\u0085", "\u2028", "\u2029"}) {
        for (std::size_t offset = bytes.find(rare); offset != std::string::npos;
             offset = bytes.find(rare, offset + 1)) {
            if (rare == "\r" ? bytes[offset + 1] != '\n' : !isQuoted(offset)) {
                return true;
            }
        }
    }
    return false;
}

Result<YamlDocument> applyEdit(const YamlDocument& document, const YamlEdit& edit, Reach reach) {
    const Json* old = findValue(document.value(), edit.path);
    if ((edit.action == Action::Remove && !old) || (edit.action == Action::Set && old && *old == edit.value)) {
        return document;
    }
    if (edit.action == Action::Set && old && old->is_structured() && old->type() == edit.value.type() &&
        !old->empty() && !edit.value.empty()) {
        return applyEdits(document, partsOf(edit.path, *old, edit.value), reach);
    }
    if (hasRareLineBreak(document)) {
        return badFile(document.name(), 0, "it has a line that ends in neither LF nor CRLF",
                       "Nothing was changed. Save it with one of those line ends.");
    }
    const auto own = reach == Reach::Local ? unshare(document, edit) : document;
    return own ? applyWhole(*own, edit, reach) : unproved(document, edit);
}

} // namespace

Result<YamlDocument> applyEdits(const YamlDocument& document, const YamlEdits& edits, Reach reach) {
    Result<YamlDocument> result = document;
    for (const YamlEdit& edit : edits) {
        result = result.and_then([&](const YamlDocument& each) { return applyEdit(each, edit, reach); });
    }
    return result;
}

} // namespace headroom
