// Gives each captured variable and each saved access link its offset.
#include "lower/frames.h"

#include "support/failure.h"
#include "support/limits.h"

#include <fmt/format.h>

namespace quadc::lower {

Frames::Frames(const ast::Tree& tree, bool spare_cells) {
    const IdRange<lang::SymbolId> symbols{tree.symbols.size()};
    for (const lang::SymbolId id : symbols) {
        const lang::Symbol& symbol = tree[id];
        if (symbol.is_captured && is_indirect(symbol, tree.types)) {
            reserve_addresses(id, symbol.owner, tree.types.elements(symbol.type));
        } else if (symbol.is_captured) {
            const lang::Layout& own = tree.types[symbol.type].layout;
            lang::CellCounts& offsets = offsets_[id];
            for (const ir::Type element : own.elements) {
                const std::int64_t cells = own.cells[element];
                offsets[element] = reserve(symbol.owner, element, spare_cells || cells == 0 ? cells + 1 : cells);
            }
        }
    }
    // A function's symbol comes after its parent's, so the parent's frame is complete when it is needed here.
    for (const lang::SymbolId id : symbols) {
        if (tree[id].saves_link) {
            reserve_addresses(id, id, layout(tree[id].owner).elements);
        }
    }
}

lang::Layout Frames::layout(lang::SymbolId function) const {
    const auto found = layouts_.find(function);
    return found == layouts_.end() ? lang::Layout() : found->second;
}

void Frames::reserve_addresses(lang::SymbolId symbol, lang::SymbolId function, lang::Elements elements) {
    lang::CellCounts& offsets = offsets_[symbol];
    for (const ir::Type element : elements) {
        offsets[element] = reserve(function, ir::Type::Ptr, 1);
    }
}

std::int64_t Frames::reserve(lang::SymbolId function, ir::Type element, std::int64_t count) {
    const std::int64_t offset = layouts_[function].reserve(element, count);
    if ((offset + count) * ir::nominal_size(element) >= limits::object_bytes) {
        throw InputError(fmt::format("the variables that one function shares with its nested functions are larger "
                                     "than the limit of {} GiB",
                                     limits::object_bytes >> 30));
    }
    return offset;
}

} // namespace quadc::lower
