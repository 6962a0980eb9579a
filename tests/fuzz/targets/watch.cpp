#include "formats/json.h"
#include "formats/json_splitter.h"
#include "fuzz/target.h"
#include "kube/store.h"

namespace headroom::fuzz {
namespace {

struct Piece {
    bool isItem = false;
    std::string json;
    std::size_t line = 0;

    bool operator==(const Piece&) const = default;
};

struct Outcome {
    std::vector<Piece> pieces;
    bool isWhole = false;
    std::string fault;

    bool operator==(const Outcome&) const = default;
};

Outcome splitUp(const std::vector<std::string_view>& chunks) {
    Outcome outcome;
    const auto keepAs = [&](bool isItem) {
        return [&outcome, isItem](std::string_view json, std::size_t line) {
            outcome.pieces.push_back({isItem, std::string(json), line});
            return true;
        };
    };
    JsonSplitter splitter(keepAs(false), keepAs(true));
    outcome.isWhole =
        std::ranges::all_of(chunks, [&](std::string_view chunk) { return splitter.feed(chunk); }) && splitter.finish();
    outcome.fault = splitter.fault();
    return outcome;
}

/// Where the input is one document with at most one list of items, its pieces must add up to it.
void requireNothingLost(std::string_view input, const Outcome& outcome) {
    const auto whole = parseJson(input, "");
    if (!whole || !outcome.isWhole || input.find("items") != input.rfind("items") || contains(input, "\\u")) {
        return;
    }
    require(!outcome.pieces.empty(), "a document gives a piece");
    Json document = Json::parse(outcome.pieces.back().json);
    for (const Piece& piece : outcome.pieces) {
        if (piece.isItem) {
            (document.is_array() ? document : document["items"]).push_back(Json::parse(piece.json));
        }
    }
    require(document == *whole, "the pieces add up to the document");
}

/// As a watch does, though the object names the kind, so that one stream can reach every decoder.
void store(Field object, bool isDeleted, RecordTable& table) {
    const KindInfo* kind = findKind(object["apiVersion"].view(), object["kind"].view());
    if (!kind) {
        return;
    }
    const std::size_t count = table.records().size();
    if (isDeleted) {
        table.remove(*kind, object);
        require(!table.records().contains(identityOf(*kind, object)), "a deleted object is gone");
    } else if (const auto record = table.put(*kind, object); !record) {
        require(!table.firstFault().empty() && table.records().size() <= count, "a bad object is reported, not kept");
    } else if (*record) {
        const auto kept = table.records().find(identityOf(*kind, object));
        require(kept != table.records().end() && kept->first == *record, "a record is found by its object's name");
    }
}

} // namespace

void check(std::string_view input) {
    const Outcome outcome = splitUp({input});
    for (const std::size_t longest : {1, 7, 200}) {
        require(splitUp(chunksOf(input, longest)) == outcome, "any chunks give the same pieces, lines and fault");
    }
    require(outcome.isWhole == outcome.fault.empty(), "a refusal has a cause");
    requireNothingLost(input, outcome);

    static FieldParser parser;
    RecordTable table;
    for (const Piece& piece : outcome.pieces) {
        try {
            if (const auto field = parser.parse(piece.json)) {
                store(piece.isItem ? *field : (*field)["object"], (*field)["type"].view() == "DELETED", table);
            }
        } catch (const BadField& fault) {
            require(contains(fault.what(), fault.key), "a fault names its field");
        }
    }
}

} // namespace headroom::fuzz
