// Gives addresses to the sections of a program's files, and finds what each symbol stands for. The sections are in the
// GNU linker's order, so the same variables lie near gp.
#pragma once

#include "machines/riscv/program.h"
#include "machines/riscv/relaxation.h"

#include <optional>
#include <vector>

namespace quadc::machines::riscv {

class Layout {
public:
    /// The user's file comes first. Sets the program's bounds of data.
    Layout(std::vector<const Object*> files, Program& program, Diagnostics& diagnostics);

    const std::vector<const Object*>& files() const { return files_; }
    std::int64_t global_pointer() const { return global_pointer_; }

    /// The address of a section of data, or the first slot of a section of code.
    std::int64_t start_of(std::size_t file, std::size_t section) const { return starts_[file][section]; }

    /// Where `name + offset` is, as one file sees it. Reports an error if it gives nothing.
    std::optional<Location> locate(std::size_t file, SymbolName name, std::int64_t offset, Range use) const;

    /// The first file that defines a global name.
    std::optional<std::size_t> file_of_global(std::string_view name) const;

private:
    std::uint64_t place(Section::Kind kind, std::uint64_t address);
    void place_code();
    void place_data(Program& program);
    std::optional<Location> locate_label(std::size_t file, SymbolName name, std::int64_t offset, Range use) const;

    std::vector<const Object*> files_;
    Diagnostics& diagnostics_;
    std::vector<std::vector<std::int64_t>> starts_;
    std::int64_t global_pointer_ = 0;
    std::int64_t most_alignment_ = 1;
};

} // namespace quadc::machines::riscv
