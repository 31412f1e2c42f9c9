// Prints the operations on jump lists in a column to the right of the quadruples.
#include "lower/journal.h"

#include "ir/printer.h"

#include <fmt/format.h>

#include <utility>

namespace quadc::lower {

void Journal::quadruple(std::size_t number, const ir::Quad& quad) {
    functions_.back().entries.push_back({{"emit", fmt::format("{:5}: ", number), quad.position}, quad});
}

void Journal::step(std::string_view action, const std::string& what, Offset position) {
    functions_.back().entries.push_back({{action, fmt::format("{:32}{:10}{}", "", action, what), position}});
}

std::string_view Journal::set_role(std::size_t first_jump, std::string_view role) {
    return std::exchange(functions_.back().roles[first_jump], role);
}

void Journal::replay(const ir::Module& module, const Trace& trace) const {
    const ir::ModuleNames names(module);
    for (const auto& [id, entries, roles] : functions_) {
        const ir::Function& function = module.functions[id];
        const ir::FunctionPrinter printer(module, names, function);
        trace({"function", printer.heading(), function.position});
        for (Entry entry : entries) {
            if (entry.quad) {
                entry.step.text += printer.quad_text(*entry.quad);
            }
            trace(entry.step);
        }
    }
}

} // namespace quadc::lower
