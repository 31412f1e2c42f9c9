// Lists each function after a pass, with stable names, and compares each block with the block of the same name before.
#include "lab/explain/pass_differences.h"

#include "ir/printer.h"
#include "opt/changed_lines.h"
#include "support/text.h"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

namespace quadc::lab::explain {
namespace {

/// Stands between the text of a line and its position while two listings are compared.
constexpr char position_mark = '\t';

ListedFunction list_function(const ir::Module& module, const ir::ModuleNames& names, const ir::Function& function) {
    const ir::FunctionPrinter printer(module, names, function);
    ListedFunction listed{printer.heading(), function.is_ssa};
    for (const ir::TempId parameter : function.parameters) {
        listed.parameters.push_back(printer.operand_text(parameter));
    }
    for (const ir::BlockId id : function.blocks.ids()) {
        ListedBlock block{ir::label_of(id)};
        for (const ir::Quad& quad : function.blocks[id].quads) {
            for (std::string& line : printer.lines(quad, function.blocks[id])) {
                block.quads.push_back(
                    {std::move(line), quad.position, quad.defined() ? printer.operand_text(quad.result) : ""});
            }
        }
        if (!block.quads.empty()) {
            listed.blocks.push_back(std::move(block));
        }
    }
    return listed;
}

std::string text_with_positions(const ListedBlock& block) {
    std::string text = block.label + ":\n";
    for (const ListedQuad& quad : block.quads) {
        text += fmt::format("  {}{}{}\n", quad.text, position_mark, quad.position);
    }
    return text;
}

std::string list_declarations(const ir::Module& module, const ir::ModuleNames& names) {
    constexpr std::size_t longest_line = 200;
    std::string text;
    for (const ir::GlobalId id : module.globals.ids()) {
        const std::string line = ir::global_text(module.globals[id], names.globals[id]);
        text += line.substr(0, longest_line) + (line.size() > longest_line ? " ...\n" : "\n");
    }
    for (const ir::Function& function : module.functions) {
        text += function.is_external() ? ir::FunctionPrinter(module, names, function).heading() + "\n" : "";
    }
    return text;
}

/// The order of the blocks does not matter, because every block ends with a jump or a return.
std::string changes_in(const ListedFunction& before, const ListedFunction& after) {
    std::unordered_map<std::string, std::string> old_texts;
    for (const ListedBlock& block : before.blocks) {
        old_texts[block.label] = text_with_positions(block);
    }
    std::string changes;
    for (const ListedBlock& block : after.blocks) {
        const std::string old_text = std::exchange(old_texts[block.label], "");
        if (const std::string text = text_with_positions(block); text != old_text) {
            changes += opt::changed_lines(old_text, text);
        }
    }
    for (const ListedBlock& block : before.blocks) {
        changes += opt::changed_lines(old_texts[block.label], "");
    }
    if (before.heading != after.heading) {
        return opt::changed_lines(before.heading, after.heading) + changes;
    }
    return changes.empty() ? "" : fmt::format(" {}\n{}", after.heading, changes);
}

void add_changes(Difference& difference, const std::string& changes) {
    for (const std::string_view line : split(changes, '\n')) {
        const std::size_t mark = line.find(position_mark);
        if (line.size() > 1) {
            difference.text.append(line.substr(0, mark)).append("\n");
            difference.positions.push_back(
                mark == std::string_view::npos ? no_offset : number_in<Offset>(line.substr(mark + 1)).value());
        }
    }
}

} // namespace

PassDifferences::PassDifferences(const ir::Module& module) {
    after({}, module);
}

Difference PassDifferences::after(const opt::PassRun& run, const ir::Module& module) {
    const ir::ModuleNames names(module);
    const bool is_whole_program = run.function.empty();
    Difference difference;
    std::map<std::string, ListedFunction> removed;
    if (is_whole_program) {
        const std::string old_declarations = std::exchange(declarations_, list_declarations(module, names));
        add_changes(difference, opt::changed_lines(old_declarations, declarations_));
        removed = std::exchange(functions_, {});
    }
    for (const ir::FunctionId id : module.functions.ids()) {
        const ir::Function& function = module.functions[id];
        if (function.is_external() || (!is_whole_program && function.name != run.function)) {
            continue;
        }
        functions_.insert(removed.extract(names.functions[id]));
        ListedFunction& listed = functions_[names.functions[id]];
        ListedFunction changed = with_old_names(list_function(module, names, function), listed);
        add_changes(difference, changes_in(listed, changed));
        listed = std::move(changed);
    }
    for (const auto& [name, function] : removed) {
        add_changes(difference, changes_in(function, {}));
    }
    return difference;
}

} // namespace quadc::lab::explain
