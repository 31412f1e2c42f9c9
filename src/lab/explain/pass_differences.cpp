// Matches each quadruple after a pass with one before it, by its position in the source and its text. A matched
// quadruple passes on the names of its result and of its block. The renamed text is then compared line by line.
#include "lab/explain/pass_differences.h"

#include "ir/printer.h"
#include "opt/changed_lines.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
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

std::string text_with_positions(const ListedFunction& function) {
    if (function.blocks.empty()) {
        return "";
    }
    std::string text = function.heading + " {\n";
    for (const ListedBlock& block : function.blocks) {
        text += block.label + ":\n";
        for (const ListedQuad& quad : block.quads) {
            text += fmt::format("  {}{}{}\n", quad.text, position_mark, quad.position);
        }
    }
    return text + "}\n";
}

std::string list_globals(const ir::Module& module, const ir::ModuleNames& names) {
    constexpr std::size_t longest_line = 200;
    std::string text;
    for (const ir::GlobalId id : module.globals.ids()) {
        const std::string line = ir::global_text(module.globals[id], names.globals[id]);
        text += line.substr(0, longest_line) + (line.size() > longest_line ? " ...\n" : "\n");
    }
    return text;
}

bool is_numbered_label(std::string_view name) {
    return name.size() > 1 && name.front() == 'L' && std::ranges::all_of(name.substr(1), is_digit);
}

/// A name without the number that makes it unique: "t" for t7, "L" for L7, and "x." for both x and x.7.
std::string stem_of(const std::string& name) {
    if (ir::is_numbered_temp(name) || is_numbered_label(name)) {
        return name.substr(0, 1);
    }
    const std::size_t last_letter = name.find_last_not_of("0123456789");
    return last_letter != std::string::npos && name[last_letter] == '.' ? name.substr(0, last_letter + 1) : name + ".";
}

/// A quadruple's text, with `rename` applied to each of its operands and labels.
template <typename Rename>
std::string with_names(const std::string& text, Rename rename) {
    constexpr std::string_view punctuation = " ,:[])";
    std::size_t done = text.find(',');
    std::string renamed = text.substr(0, done);
    for (std::size_t begin = 0; (begin = text.find_first_not_of(punctuation, done)) != std::string::npos;) {
        const std::size_t end = text.find_first_of(punctuation, begin);
        renamed.append(text, done, begin - done).append(rename(text.substr(begin, end - begin)));
        done = end;
    }
    return renamed.append(text, done);
}

/// The quadruples of the old listing that no new quadruple has matched yet.
class UnmatchedQuads {
public:
    struct Entry {
        const ListedQuad* quad;
        const ListedBlock* block;
        bool is_matched = false;
    };

    explicit UnmatchedQuads(const ListedFunction& function) {
        for (const ListedBlock& block : function.blocks) {
            for (const ListedQuad& quad : block.quads) {
                entries_.push_back({&quad, &block});
            }
        }
        for (std::size_t index = entries_.size(); index-- > 0;) {
            const ListedQuad& quad = *entries_[index].quad;
            by_key_[exact_key(quad, {})].push_back(index);
            by_key_[rough_key(quad)].push_back(index);
        }
    }

    using Names = std::unordered_map<std::string, std::string>;

    /// Takes the first that has the same operands, or else the first that has the same operator. `old_names` gives the
    /// old name of each operand that is known so far.
    const Entry* take(const ListedQuad& quad, const Names& old_names) {
        const Entry* exact = take_first(exact_key(quad, old_names));
        return exact != nullptr ? exact : take_first(rough_key(quad));
    }

private:
    static std::string exact_key(const ListedQuad& quad, const Names& old_names) {
        return std::to_string(quad.position) + with_names(quad.text, [&](const std::string& name) {
                   if (name == quad.result || is_numbered_label(name)) {
                       return stem_of(name);
                   }
                   const auto found = old_names.find(name);
                   return found != old_names.end() ? found->second : name;
               });
    }

    static std::string rough_key(const ListedQuad& quad) {
        const std::string result =
            quad.result.empty() ? quad.text.substr(0, quad.text.find(',')) : stem_of(quad.result);
        return fmt::format("{} {}", quad.position, result);
    }

    const Entry* take_first(const std::string& key) {
        for (std::vector<std::size_t>& indices = by_key_[key]; !indices.empty(); indices.pop_back()) {
            if (Entry& entry = entries_[indices.back()]; !std::exchange(entry.is_matched, true)) {
                return &entry;
            }
        }
        return nullptr;
    }

    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::vector<std::size_t>> by_key_; ///< the first quadruple is at the back
};

/// Chooses the names for a new listing of a function. Different printed names always get different names.
class Renaming {
public:
    Renaming(const ListedFunction& before, const ListedFunction& after) {
        for (const std::string& parameter : after.parameters) {
            give(parameter, parameter);
        }
        if (before.is_ssa != after.is_ssa) {
            keep_variables(after); // their new versions, or the end of them, are the change that is to be shown
        }
        inherit(before, after);
        for_each_name(before, [&](const std::string& name) { taken_.insert(name); });
        for_each_name(after, [&](const std::string& name) { give_unused(name); });
    }

    /// Constants and the names of objects stay as they are.
    std::string name_for(const std::string& printed) const {
        const auto found = names_.find(printed);
        return found != names_.end() ? found->second : printed;
    }

private:
    template <typename Visitor>
    static void for_each_name(const ListedFunction& function, Visitor visit) {
        for (const ListedBlock& block : function.blocks) {
            visit(block.label);
            for (const ListedQuad& quad : block.quads) {
                if (!quad.result.empty()) {
                    visit(quad.result);
                }
            }
        }
    }

    /// Does nothing if the printed name has a name already, or if the name is taken.
    void give(const std::string& printed, const std::string& name) {
        if (!names_.contains(printed) && taken_.insert(name).second) {
            names_[printed] = name;
        }
    }

    void give_unused(const std::string& printed) {
        give(printed, printed);
        const std::string stem = stem_of(printed);
        while (!names_.contains(printed)) {
            give(printed, stem + std::to_string(++last_numbers_[stem]));
        }
    }

    void keep_variables(const ListedFunction& after) {
        for_each_name(after, [&](const std::string& name) {
            if (stem_of(name).ends_with('.')) {
                give(name, name);
            }
        });
    }

    void inherit(const ListedFunction& before, const ListedFunction& after) {
        UnmatchedQuads unmatched(before);
        for (const ListedBlock& block : after.blocks) {
            for (const ListedQuad& quad : block.quads) {
                const UnmatchedQuads::Entry* old = unmatched.take(quad, names_);
                if (old != nullptr && !quad.result.empty()) {
                    give(quad.result, old->quad->result);
                }
                // A block is known by its first quadruple that was also first before, or else by its final jump. The
                // others may have moved here from another block.
                if (old != nullptr && (&quad == &block.quads.back() || starts_both(quad, block, *old))) {
                    give(block.label, old->block->label);
                }
            }
        }
    }

    static bool starts_both(const ListedQuad& quad, const ListedBlock& block, const UnmatchedQuads::Entry& old) {
        return &quad == &block.quads.front() && old.quad == &old.block->quads.front();
    }

    UnmatchedQuads::Names names_; ///< for each printed name
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int> last_numbers_;
};

ListedFunction with_old_names(ListedFunction after, const ListedFunction& before) {
    const Renaming renaming(before, after);
    const auto rename = [&](const std::string& name) { return renaming.name_for(name); };
    for (ListedBlock& block : after.blocks) {
        block.label = rename(block.label);
        for (ListedQuad& quad : block.quads) {
            quad.text = with_names(quad.text, rename);
            quad.result = rename(quad.result);
        }
    }
    return after;
}

void add_changes(Difference& difference, const std::string& before, const std::string& after) {
    const std::string changes = opt::changed_lines(before, after);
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
        const std::string old_globals = std::exchange(globals_, list_globals(module, names));
        add_changes(difference, old_globals, globals_);
        removed = std::exchange(functions_, {});
    }
    for (const ir::FunctionId id : module.functions.ids()) {
        const ir::Function& function = module.functions[id];
        if (function.is_external() || (!is_whole_program && function.name != run.function)) {
            continue;
        }
        functions_.insert(removed.extract(names.functions[id]));
        ListedFunction& listed = functions_[names.functions[id]];
        const std::string before = text_with_positions(listed);
        listed = with_old_names(list_function(module, names, function), listed);
        add_changes(difference, before, text_with_positions(listed));
    }
    for (const auto& [name, function] : removed) {
        add_changes(difference, text_with_positions(function), "");
    }
    return difference;
}

} // namespace quadc::lab::explain
