// Joins the user's file and the library into a program: lays out the data, relaxes the code, and fills every hole.
#include "machines/riscv/layout.h"
#include "machines/riscv/library.h"
#include "machines/riscv/messages.h"
#include "machines/riscv/program.h"
#include "support/limits.h"

#include <algorithm>
#include <set>

namespace quadc::machines::riscv {
namespace {

/// The branch that is taken when this one is not. They stand in pairs in instructions.def.
Op opposite_branch(Op branch) {
    const int first = static_cast<int>(Op::Beq);
    return static_cast<Op>(first + ((static_cast<int>(branch) - first) ^ 1));
}

class Linker {
public:
    Linker(std::vector<const Object*> files, Program& program, Diagnostics& diagnostics)
        : program_(program), diagnostics_(diagnostics), layout_(std::move(files), program, diagnostics) {}

    void link() {
        for (std::size_t file = 0; file < layout_.files().size(); ++file) {
            collect_code(file);
        }
        check_targets();
        if (diagnostics_.has_errors()) {
            return;
        }
        relax(slots_);
        std::size_t count = 0;
        for (const Slot& slot : slots_) {
            indices_.push_back(count);
            count += slot.length;
        }
        std::ranges::for_each(slots_, [&](const Slot& slot) { emit(slot); });
        for (std::size_t file = 0; file < layout_.files().size(); ++file) {
            collect_data(file);
        }
        collect_names();
    }

private:
    bool is_hopeless() const { return diagnostics_.error_count() > limits::errors_shown; }

    std::uint64_t address(const Location& location) const {
        return location.is_code ? address_of(indices_[location.value]) : location.value;
    }

    void collect_code(std::size_t file) {
        const Object& object = *layout_.files()[file];
        for (const Section& section : object.sections) {
            ++section_count_;
            for (const Statement& statement : section.code) {
                Slot slot{statement, section_count_};
                slot.statement.place = file == 0 ? statement.place : Range{};
                if (statement.relocation == Relocation::PairLow) {
                    slot.target = {true, std::ssize(slots_) - 1};
                } else if (statement.relocation != Relocation::None && !is_hopeless()) {
                    const Expression& hole = object.expressions[statement.expression];
                    slot.target = layout_.locate(file, hole.added, hole.constant, hole.range).value_or(Location{true});
                }
                slots_.push_back(slot);
            }
        }
        slots_.push_back({{{Op::End}}, section_count_});
    }

    void check_targets() {
        const bool has_all_labels = !diagnostics_.has_errors();
        for (const Slot& slot : slots_) {
            const Relocation relocation = slot.statement.relocation;
            if (!has_all_labels || is_hopeless()) {
                return;
            }
            if ((relocation == Relocation::Target || relocation == Relocation::CallHigh) && !slot.target.is_code) {
                diagnostics_.error(slot.statement.place, messages::not_code);
            } else if (relocation == Relocation::RelativeLow &&
                       (!slot.target.is_code ||
                        slots_[slot.target.value].statement.relocation != Relocation::RelativeHigh)) {
                diagnostics_.error(slot.statement.place, messages::unpaired_low);
            }
        }
    }

    Instruction through_gp(Instruction instruction, const Location& target) const {
        instruction.rs1 = reg::gp;
        instruction.value = static_cast<std::int32_t>(target.value - layout_.global_pointer());
        return instruction;
    }

    Instruction with_lower_part(Instruction instruction, std::size_t upper_slot) const {
        const Slot& upper = slots_[upper_slot];
        if (upper.length > 0) {
            instruction.value = lower_part(address(upper.target) - address_of(indices_[upper_slot]));
            return instruction;
        }
        if (upper.statement.relocation == Relocation::CallHigh) {
            return {
                .op = Op::Jal, .rd = instruction.rd, .value = static_cast<std::int32_t>(indices_[upper.target.value])};
        }
        return through_gp(instruction, upper.target);
    }

    Instruction backpatched(const Slot& slot) const {
        Instruction instruction = slot.statement.instruction;
        const std::uint64_t target = address(slot.target);
        switch (slot.statement.relocation) {
        case Relocation::Target: instruction.value = static_cast<std::int32_t>(indices_[slot.target.value]); break;
        case Relocation::High: instruction.value = upper_part(target); break;
        case Relocation::Low:
            instruction.value = lower_part(target);
            return slot.statement.may_relax && slot.target.is_near_gp ? through_gp(instruction, slot.target)
                                                                      : instruction;
        case Relocation::RelativeHigh:
        case Relocation::CallHigh: instruction.value = upper_part(target - address_of(program_.code.size())); break;
        case Relocation::RelativeLow:
        case Relocation::PairLow: return with_lower_part(instruction, slot.target.value);
        default: break;
        }
        return instruction;
    }

    void emit(const Slot& slot) {
        Instruction instruction = backpatched(slot);
        if (slot.length == 2) {
            const Instruction jump{.op = Op::Jal, .value = instruction.value};
            instruction.op = opposite_branch(instruction.op);
            instruction.value = static_cast<std::int32_t>(program_.code.size() + 2);
            program_.code.insert(program_.code.end(), {instruction, jump});
        } else if (slot.length == 1) {
            program_.code.push_back(instruction);
        }
        program_.map.places.resize(program_.code.size(), slot.statement.place);
    }

    void collect_data(std::size_t file) {
        const auto value_of = [&](SymbolName name, std::int64_t offset, Range use) {
            return is_hopeless() ? 0 : address(layout_.locate(file, name, offset, use).value_or(Location()));
        };
        const std::vector<Section>& sections = layout_.files()[file]->sections;
        for (std::size_t index = 0; index < sections.size(); ++index) {
            if (sections[index].size == 0 || sections[index].kind == Section::Kind::Unused) {
                continue;
            }
            DataImage data = sections[index].data;
            for (const auto& [hole, size, expression] : sections[index].holes) {
                const bool is_difference = !expression.subtracted.text.empty();
                std::uint64_t value =
                    value_of(expression.added, is_difference ? 0 : expression.constant, expression.range);
                value += is_difference ? expression.constant - value_of(expression.subtracted, 0, expression.range) : 0;
                data.fill(hole, bytes_of(value, size));
            }
            program_.segments.push_back({static_cast<std::uint64_t>(layout_.start_of(file, index)), std::move(data)});
        }
    }

    /// A function begins at a label that is global, is declared as a function, or is called.
    void collect_names() {
        std::vector<bool> is_called(program_.code.size());
        for (const Instruction& instruction : program_.code) {
            if (instruction.op == Op::Jal && instruction.rd != reg::zero) {
                is_called[instruction.value] = true;
            }
        }
        std::map<std::size_t, std::set<std::string_view>> entries;
        for (std::size_t file = 0; file < layout_.files().size(); ++file) {
            const Object& object = *layout_.files()[file];
            for (const auto& [name, definition] : object.symbols.all()) {
                const Symbol& symbol = definition.value;
                if (name.scope != 0 || symbol.alias || object.sections[symbol.section].kind == Section::Kind::Unused) {
                    continue;
                }
                const bool is_code = object.sections[symbol.section].kind == Section::Kind::Code;
                const std::int64_t place =
                    layout_.start_of(file, symbol.section) + static_cast<std::int64_t>(symbol.offset);
                const bool is_global = object.globals.contains(name.text);
                if (file == 0 || is_global) {
                    program_.labels.emplace(name.text, address({is_code, place}));
                }
                if (is_code && !name.text.starts_with(".L") &&
                    (is_global || object.functions.contains(name.text) || is_called[indices_[place]] ||
                     name.text == "main")) {
                    entries[indices_[place]].insert(name.text);
                }
            }
        }
        entries.try_emplace(0, std::set<std::string_view>{"(start)"});
        for (const auto& [first, names] : entries) {
            program_.map.functions.push_back({std::string(names.contains("main") ? "main" : *names.begin()), first});
        }
    }

    Program& program_;
    Diagnostics& diagnostics_;
    Layout layout_;
    std::vector<Slot> slots_;
    std::vector<std::size_t> indices_; ///< for each slot, of its first instruction
    std::uint32_t section_count_ = 0;
};

bool defines_global(const Object& object, std::string_view name) {
    return object.globals.contains(name) && object.symbols.find({name}) != nullptr;
}

std::size_t index_of_label(const Program& program, std::string_view name) {
    const auto label = program.labels.find(name);
    const std::size_t index = label != program.labels.end() ? (label->second - text_base) / 4 : SIZE_MAX;
    return std::min(index, program.code.size() - 1);
}

/// RARS starts at the first instruction, or with one of its settings at a global `main`. A file needs that setting if
/// nothing leads to its `main`.
std::size_t entry_on_rars(const Program& program, const Object& object) {
    const std::size_t main = defines_global(object, "main") ? index_of_label(program, "main") : 0;
    if (main == 0) {
        return 0;
    }
    const Instruction& before = program.code[main - 1];
    const bool is_fallen_into = (before.op != Op::Jal && before.op != Op::Jalr) || before.rd != reg::zero;
    const bool is_used =
        std::ranges::any_of(object.expressions, [](const Expression& use) { return use.added.text == "main"; });
    return is_fallen_into || is_used ? 0 : main;
}

} // namespace

std::optional<Program> load(const Source& source, Width width, lang::Library library, Diagnostics& diagnostics,
                            std::string_view architecture) {
    Program program{width, style_of(source)};
    const Object object = assemble(source, width, program.style, diagnostics, architecture);
    const bool has_entry_point = defines_global(object, "main") || defines_global(object, "_start");
    if (program.style == Style::Gnu && !has_entry_point && !diagnostics.has_errors()) {
        const bool is_local = object.symbols.find({"main"}) != nullptr;
        diagnostics.error({}, messages::no_main, is_local ? messages::main_is_local.pattern : "");
    }
    if (diagnostics.has_errors()) {
        return std::nullopt;
    }
    std::vector<const Object*> files{&object};
    if (program.style == Style::Gnu) {
        files.push_back(&library_object(width, library));
    }
    Linker(std::move(files), program, diagnostics).link();
    if (diagnostics.has_errors()) {
        return std::nullopt;
    }
    program.entry = program.style == Style::Gnu ? index_of_label(program, "_start") : entry_on_rars(program, object);
    return program;
}

} // namespace quadc::machines::riscv
