// Chooses the table and its driver.
#include "lab/parse/table_parser.h"

#include "lab/textbook/item_sets.h"
#include "support/lists.h"

#include <algorithm>

namespace quadc::lab::grammar {

TableParser::TableParser(const Grammar& grammar, std::string method) : method_(std::move(method)) {
    if (const std::optional<LrMethod> textbook_method = lr_method_named(method_)) {
        const LrCollection collection = item_sets(grammar, *textbook_method);
        moves_ = moves_of(grammar, collection);
        state_names_ = transformed(collection.sets, &ItemSet::name);
        for (const Row& row : lr_table(grammar, collection)) {
            conflicts_ += std::ranges::count_if(row, [](const auto& cell) { return cell.second.has_conflict(); });
        }
    } else if (method_ == "lr") {
        moves_.emplace(grammar);
    }
}

Outline TableParser::parse(const ParseJob& job) const {
    if (moves_) {
        return parse_lr(job, *moves_, state_names_);
    }
    return method_ == "ll1" ? parse_ll1(job) : parse_operators(job);
}

} // namespace quadc::lab::grammar
