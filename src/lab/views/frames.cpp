// The layout of each activation record (Dragon book, section 7.2), exactly as the printed code has it.
#include "lab/views/analyses.h"
#include "lab/views/back_end.h"

#include <algorithm>
#include <map>

namespace quadc::lab::views {
namespace {

using codegen::Slot;
using codegen::SlotId;

struct FramePart {
    std::int64_t size;
    std::string_view holds;
    Json name{};
};

class FrameReader {
public:
    FrameReader(const Generated& generated, const codegen::Function& code)
        : generated_(generated), code_(code), quads_(generated.quads.functions[code.id]), names_(quads_),
          frame_(generated.storage.frames[code.id]) {
        find_saved_registers();
    }

    /// A MiniMachine program without recursion has no stack, and each slot has a fixed address.
    bool is_static() const {
        return std::ranges::any_of(frame_.slots, [](const std::optional<codegen::Storage>& place) {
            return place && place->base == codegen::Storage::Base::Zero;
        });
    }

    /// By offset from the stack pointer, or by address, with the highest first.
    std::map<std::int64_t, FramePart, std::greater<>> parts() const {
        const std::int64_t base = is_static() ? 0 : frame_.size;
        std::map<std::int64_t, FramePart, std::greater<>> found;
        for (const SlotId id : code_.slots.ids()) {
            const Slot& slot = code_.slots[id];
            const std::optional<codegen::Storage>& place = frame_.slots[id.index()];
            if (slot.role == Slot::Role::Incoming) {
                found.emplace(base + (place ? place->offset : slot.offset),
                              FramePart{generated_.machine.word_size, "argument from the caller"});
            } else if (place && slot.role != Slot::Role::Outgoing && slot.size > 0) {
                found.emplace(base + place->offset, describe(id));
            }
        }
        if (code_.outgoing_size > 0 && !is_static()) {
            found.emplace(0, FramePart{code_.outgoing_size, "arguments of its calls"});
        }
        return found;
    }

private:
    /// The prologue saves registers directly after the instruction that makes the frame.
    void find_saved_registers() {
        for (const ir::BlockId block : code_.order) {
            bool is_in_prologue = false;
            for (const codegen::Instruction& instruction : code_.blocks[block].code) {
                const bool saves = is_in_prologue && instruction.kind == codegen::Kind::Spill &&
                                   !instruction.is_inserted &&
                                   codegen::contains(generated_.machine.callee_saved, instruction.sources[0]);
                if (saves) {
                    saved_[instruction.slot] = instruction.sources[0];
                }
                is_in_prologue = saves || instruction.kind == codegen::Kind::Enter;
            }
        }
    }

    FramePart describe(SlotId id) const {
        const Slot& slot = code_.slots[id];
        if (slot.role == Slot::Role::Object) {
            const ir::LocalId local(id.index());
            return {slot.size, quads_.locals[local].count > 1 ? "array or record" : "variable", names_.locals[local]};
        }
        if (const auto saved = saved_.find(id); saved != saved_.end()) {
            const bool is_link = codegen::contains(generated_.machine.call_clobbers, saved->second);
            return {slot.size, is_link ? "return address" : "saved register",
                    generated_.storage.register_names[saved->second.index()]};
        }
        const ir::TempId temp = slot.owner ? ir::TempId(slot.owner.index() - codegen::physical_count) : ir::TempId();
        if (!quads_.temps.contains(temp)) {
            return {slot.size, "spilled value"};
        }
        const bool is_parameter = std::ranges::count(quads_.parameters, temp) > 0;
        return {slot.size,
                is_parameter              ? "parameter"
                : quads_.temps[temp].name ? "variable"
                                          : "temporary",
                names_.name_of(temp)};
    }

    const Generated& generated_;
    const codegen::Function& code_;
    const ir::Function& quads_;
    const ir::FunctionNames names_;
    const codegen::StorageMap::Frame& frame_;
    std::map<SlotId, codegen::Register> saved_;
};

} // namespace

std::vector<Page> show_frames(ir::Module module, const Source& source, const compiler::Options& options,
                              Allowance& allowance) {
    const Generated generated = generate_and_watch(std::move(module), source, options);
    const ir::Module& quads = generated.quads;
    const ir::ModuleNames names(quads);
    const std::string_view unit = generated.machine.word_size == 1 ? "words" : "bytes";
    std::vector<Page> pages;
    for (const codegen::Function& code : generated.functions) {
        const FrameReader reader(generated, code);
        const bool is_static = reader.is_static();
        Json rows = Json::array();
        for (const auto& [place, part] : reader.parts()) {
            rows.push_back({{is_static ? "address" : "offset", place},
                            {"size", part.size},
                            {"holds", part.holds},
                            {"name", part.name}});
        }
        allowance.spend(rows.size());
        const std::int64_t size = generated.storage.frames[code.id].size;
        Page& page = pages.emplace_back(names.functions[code.id],
                                        ir::FunctionPrinter(quads, names, quads.functions[code.id]).heading() + "\n");
        page.data["unit"] = unit;
        page.data["size"] = is_static ? Json() : Json(size);
        const std::string title = is_static ? "Its slots, at fixed addresses"
                                  : rows.empty()
                                      ? "Its frame"
                                      : fmt::format("Its frame of {} {}, by offset from the stack pointer", size, unit);
        page.add_table("slots", title, std::move(rows));
    }
    return pages;
}

} // namespace quadc::lab::views
