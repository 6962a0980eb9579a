#pragma once

#include "advice/savings.h"
#include "present/document/parts.h"

namespace headroom {

// What the Cost page, the report and `usage` say of a period.

/// "$1,234", with the marks of costText().
std::string spendText(const Spend& spend);
Cost costOf(const Spend& spend);
doc::Cell dollarsCell(const Spend& spend);
/// The cost, node-hours, GPU-hours held and GPU-hours busy.
std::vector<doc::Cell> spendCells(const Spend& spend);
/// Those after a column with the row's name.
doc::Table spendTable(const std::string& heading, const SpendRows& rows);

/// The total, its change, users and GPU-hours.
doc::Tiles spendTiles(const CostReview& review, const std::string& ns);
/// The largest rows get a layer each, and the other rows of pods share one.
doc::SpendChart spendChart(const Spending& spending, const SpendRows& rows);
/// How much of the period was observed, and what else bounds the figures, as sentences.
Strings spendNotes(const CostReview& review, const std::string& ns = "");

struct SavingWords {
    std::string title; ///< What to do.
    std::string evidence;
};

SavingWords wordsFor(const Saving& saving);

} // namespace headroom
