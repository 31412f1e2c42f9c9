// The directives that choose a section or change how instructions are assembled. Those that only inform a debugger,
// such as .file, .loc and .cfi_offset, are ignored.
#include "machines/riscv/assembler.h"

#include "machines/riscv/messages.h"
#include "support/text.h"

#include <algorithm>
#include <utility>

namespace quadc::machines::riscv {
namespace {

/// The words of a statement, without their quotes and the commas between them.
std::vector<std::string_view> words_of(std::string_view text) {
    constexpr std::string_view separators = " \t,\"";
    std::vector<std::string_view> words;
    for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
        words.push_back(text.substr(at, end - at));
        at = end;
    }
    return words;
}

/// A section such as .text.startup belongs with .text. One with an unknown name is what its flags say.
Section::Kind kind_of_section(std::string_view name, std::string_view flags) {
    using enum Section::Kind;
    constexpr auto known = std::to_array<std::pair<std::string_view, Section::Kind>>({
        {".text", Code},
        {".rodata", ReadOnly},
        {".data", Data},
        {".srodata", SmallReadOnly},
        {".sdata", Small},
        {".sbss", SmallZeros},
        {".bss", Zeros},
    });
    for (const auto& [family, kind] : known) {
        if (name.substr(0, name.find('.', 1)) == family) {
            return kind;
        }
    }
    const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
    return !has('a') || name == ".eh_frame" || name.starts_with(".gcc_except_table") ? Unused
           : has('x')                                                                ? Code
           : has('w')                                                                ? Data
                                                                                     : ReadOnly;
}

} // namespace

void Assembler::setting(const Operand& token) {
    const std::vector<std::string_view> all = words_of(token.text);
    const std::string_view name = all.front();
    const std::span<const std::string_view> words = std::span(all).subspan(1);
    if (name == ".section" || name == ".pushsection") {
        if (name == ".pushsection") {
            builder_.push_section();
        }
        enter_named_section(words, token.range());
    } else if (name == ".option" && !set_option(words, token.range())) {
        diagnostics_.error(token.range(), messages::directive_takes, name,
                           "push, pop, arch, or one of rvc, pic and relax with or without 'no'");
    } else if (name == ".attribute" && words.size() == 2 && is_listed("arch 5 Tag_RISCV_arch", words[0])) {
        set_architecture(words[1], token.range());
    }
}

void Assembler::enter_named_section(std::span<const std::string_view> words, Range place) {
    if (words.empty()) {
        diagnostics_.error(place, messages::directive_takes, ".section", "a name");
        return;
    }
    const std::string_view name = words[0];
    const std::string_view flags = words.size() > 1 && !words[1].starts_with('@') ? words[1] : "";
    if (name.starts_with(".tdata") || name.starts_with(".tbss")) {
        diagnostics_.error(place, messages::unsupported, name, messages::no_threads.pattern);
    } else if (name.starts_with(".init_array") || name.starts_with(".fini_array")) {
        diagnostics_.error(place, messages::unsupported, name, messages::no_constructors.pattern);
    }
    directive_ = nullptr;
    builder_.enter(std::string(name), kind_of_section(name, flags), flags.find('M') != std::string_view::npos);
}

bool Assembler::set_option(std::span<const std::string_view> words, Range place) {
    std::string_view option = words.empty() ? "" : words[0];
    const bool is_on = !option.starts_with("no");
    option.remove_prefix(is_on ? 0 : 2);
    if (option == "rvc") {
        options_.architecture.set("c", is_on);
    } else if (option == "pic") {
        options_.is_position_independent = is_on;
    } else if (option == "relax") {
        options_.may_relax = is_on;
    } else if (option == "push") {
        saved_options_.push_back(options_);
    } else if (option == "pop" && !saved_options_.empty()) {
        options_ = saved_options_.back();
        saved_options_.pop_back();
    } else if (option == "arch") {
        for (const std::string_view change : words.subspan(1)) {
            if (change.starts_with("rv")) {
                set_architecture(change, place);
            } else {
                options_.architecture.set(change.substr(1), change.starts_with('+'));
            }
        }
    } else {
        return false;
    }
    return true;
}

void Assembler::set_architecture(std::string_view name, Range place) {
    const Architecture named(lower_case(name));
    if (named.width() == width()) {
        options_.architecture = named;
    } else {
        diagnostics_.error(place, messages::other_width, named.is_64() ? "riscv64" : "riscv32");
    }
}

} // namespace quadc::machines::riscv
