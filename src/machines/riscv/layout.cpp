// Follows the default script of the GNU linker, or RARS's layout for a file in its style.
#include "machines/riscv/layout.h"

#include "machines/riscv/messages.h"

#include <algorithm>

namespace quadc::machines::riscv {
namespace {

/// Keeps the two kinds of data apart, so that an index far out of range meets neither.
constexpr std::uint64_t gap_bytes = 0x10000;
constexpr int longest_chain_of_aliases = 100;

constexpr std::uint64_t rounded_up(std::uint64_t value, std::uint64_t boundary) {
    return (value + boundary - 1) / boundary * boundary;
}

} // namespace

Layout::Layout(std::vector<const Object*> files, Program& program, Diagnostics& diagnostics)
    : files_(std::move(files)), diagnostics_(diagnostics) {
    for (const Object* file : files_) {
        starts_.emplace_back(file->sections.size());
    }
    place_code();
    place_data(program);
}

void Layout::place_code() {
    std::int64_t slot = 0;
    for (std::size_t file = 0; file < files_.size(); ++file) {
        for (std::size_t index = 0; index < starts_[file].size(); ++index) {
            starts_[file][index] = slot;
            slot += std::ssize(files_[file]->sections[index].code);
        }
        ++slot; // for Op::End
    }
}

/// Places all the sections of one kind, and returns the address after them.
std::uint64_t Layout::place(Section::Kind kind, std::uint64_t address) {
    for (std::size_t file = 0; file < files_.size(); ++file) {
        for (std::size_t index = 0; index < starts_[file].size(); ++index) {
            if (const Section& section = files_[file]->sections[index]; section.kind == kind) {
                address = rounded_up(address, section.alignment);
                starts_[file][index] = static_cast<std::int64_t>(address);
                address += section.size;
                most_alignment_ = std::max<std::int64_t>(most_alignment_, section.alignment);
            }
        }
    }
    return address;
}

void Layout::place_data(Program& program) {
    using enum Section::Kind;
    const bool is_for_rars = program.style == Style::Rars;
    program.read_only_end = is_for_rars ? data_base : place(ReadOnly, data_base);
    program.writable_base = is_for_rars ? rars_static_data : rounded_up(program.read_only_end, gap_bytes) + gap_bytes;
    const std::uint64_t small_data = place(Table, place(Data, program.writable_base));
    program.data_end = place(Zeros, place(SmallZeros, place(Small, place(SmallReadOnly, small_data))));
    if (is_for_rars) {
        program.data_end = place(ReadOnly, program.data_end);
        global_pointer_ = rars_global_pointer;
    } else {
        constexpr std::uint64_t reach = 0x800;
        global_pointer_ = static_cast<std::int64_t>(
            std::min(small_data + reach, std::max(program.writable_base + reach, program.data_end - reach)));
    }
}

std::optional<std::size_t> Layout::file_of_global(std::string_view name) const {
    for (std::size_t file = 0; file < files_.size(); ++file) {
        if (files_[file]->globals.contains(name) && files_[file]->symbols.find({name}) != nullptr) {
            return file;
        }
    }
    return std::nullopt;
}

std::optional<Location> Layout::locate(std::size_t file, SymbolName name, std::int64_t offset, Range use) const {
    for (int step = 0; step < longest_chain_of_aliases; ++step) {
        if (name.text.empty()) {
            return Location{.value = offset};
        }
        if (files_[file]->symbols.find(name) == nullptr || files_[file]->globals.contains(name.text)) {
            file = file_of_global(name.text).value_or(file);
        }
        const Symbol* symbol = files_[file]->symbols.find(name);
        if (symbol == nullptr && name.text == "__global_pointer$") {
            return Location{.value = global_pointer_};
        }
        if (symbol == nullptr && file > 0 && name.text == "main") {
            return Location{true}; // a file with its own _start needs no main, and the library's _start never runs
        }
        if (symbol == nullptr) {
            files_[file]->symbols.report_unknown(name.text, use);
            return std::nullopt;
        }
        if (!symbol->alias) {
            return locate_label(file, name, offset, use);
        }
        name = symbol->alias->added;
        offset = static_cast<std::int64_t>(static_cast<std::uint64_t>(offset) + symbol->alias->constant);
    }
    diagnostics_.error(use, messages::circular_symbol, name.text);
    return std::nullopt;
}

std::optional<Location> Layout::locate_label(std::size_t file, SymbolName name, std::int64_t offset, Range use) const {
    const Symbol& label = *files_[file]->symbols.find(name);
    const Section& section = files_[file]->sections[label.section];
    const std::int64_t place = starts_[file][label.section] + static_cast<std::int64_t>(label.offset);
    if (section.kind == Section::Kind::Code) {
        // An offset in bytes gives a number of instructions only if none of them is compressed.
        const std::int64_t index = static_cast<std::int64_t>(label.offset) + offset / 4;
        const bool is_known =
            offset % 4 == 0 && index >= 0 && index < std::ssize(section.code) && !section.code[index].may_compress;
        if (offset != 0 && !is_known) {
            diagnostics_.error(use, messages::offset_in_code);
            return std::nullopt;
        }
        return Location{true, place + offset / 4};
    }
    // The GNU linker wants the rest of the object in reach too, with a margin in case alignment moves it.
    const auto size = files_[file]->sizes.find(name.text);
    const std::uint64_t whole = size != files_[file]->sizes.end() ? size->second : 0;
    const std::int64_t margin =
        most_alignment_ + static_cast<std::int64_t>(whole - offset <= whole ? whole - offset : 0);
    const auto address = static_cast<std::int64_t>(static_cast<std::uint64_t>(place) + offset);
    const bool is_near = fits_signed(address, 32) && fits_signed(margin, 32) &&
                         fits_signed(address - global_pointer_ + (address >= global_pointer_ ? margin : -margin), 12);
    return Location{false, address, is_near && !section.is_mergeable && section.kind != Section::Kind::Table};
}

} // namespace quadc::machines::riscv
