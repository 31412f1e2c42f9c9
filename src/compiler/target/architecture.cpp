// Reads the name of an architecture as gcc does: a base, extensions of one letter, and longer ones after underscores.
// Each may have a version, as in "m2p0". A known extension that the generated code never uses is accepted and ignored.
#include "target/architecture.h"

#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace quadc::target {
namespace {

constexpr std::string_view known_extensions =
    "i m a f d g q c b v h zba zbb zbc zbs zbkb zbkc zbkx zicsr zifencei zicond zicntr zihpm zihintpause zihintntl "
    "zicbom zicbop zicboz zmmul zaamo zalrsc zawrs zca zcb zcd zcf zfa zfh zfhmin zk zkn zknd zkne zknh zkr zks zksed "
    "zksh zkt zve32x zve32f zve64x zve64f zve64d zvl32b zvl64b zvl128b zvl256b zvl512b zvl1024b svinval svnapot svpbmt";

[[noreturn]] void refuse_architecture(std::string_view name, std::string_view reason) {
    throw UsageError(fmt::format("-march={}: {}", printable(name), reason));
}

/// The length of the version, such as "2" or "2p1", at the start of the text.
std::size_t version_length(std::string_view text) {
    const auto digits_from = [&](std::size_t start) {
        return std::min(text.find_first_not_of("0123456789", start), text.size());
    };
    const std::size_t major = digits_from(0);
    return major > 0 && major + 1 < text.size() && text[major] == 'p' && is_digit(text[major + 1])
               ? digits_from(major + 1)
               : major;
}

/// The length of a name such as "zvl128b1p0" without the version at its end.
std::size_t length_without_version(std::string_view text) {
    const auto before_digits = [&](std::size_t end) { return text.find_last_not_of("0123456789", end - 1) + 1; };
    const std::size_t minor = before_digits(text.size());
    const bool has_major = minor < text.size() && text[minor - 1] == 'p' && is_digit(text[minor - 2]);
    return has_major ? before_digits(minor - 1) : minor;
}

/// Removes the first extension and its version from a text that has no underscore, and returns the extension's name.
std::string_view take_extension(std::string_view& text) {
    const bool is_long = text.front() == 'z' || text.front() == 's' || text.front() == 'x';
    const std::string_view extension = text.substr(0, is_long ? length_without_version(text) : 1);
    text.remove_prefix(extension.size() + version_length(text.substr(extension.size())));
    return extension;
}

void refuse_unknown_extensions(std::string_view name, const ExtensionNames& extensions) {
    const std::vector<std::string_view> known = split(known_extensions, ' ');
    for (const std::string_view extension : extensions) {
        if (std::ranges::count(known, extension) == 0) {
            refuse_architecture(name, fmt::format("quadc does not know the extension '{}'{}", printable(extension),
                                                  extension.size() > 1 ? did_you_mean(extension, known) : ""));
        }
    }
}

} // namespace

ExtensionNames extensions_listed(std::string_view list) {
    ExtensionNames found;
    for (std::string_view part : split(list, '_')) {
        while (!part.empty()) {
            found.insert(take_extension(part));
        }
    }
    return found;
}

ExtensionNames with_implied_extensions(ExtensionNames extensions) {
    if (extensions.contains("g")) {
        extensions.insert({"m", "a", "d"});
    }
    if (extensions.contains("d")) {
        extensions.insert("f");
    }
    if (extensions.contains("b")) {
        extensions.insert({"zba", "zbb"});
    }
    return extensions;
}

Architecture architecture_named(std::string_view name) {
    const std::string_view base = name.substr(0, std::string_view("rv64i").size());
    if (base == "rv32e" || base == "rv64e") {
        refuse_architecture(name, "the generated code needs 32 registers, and the base 'e' has only 16");
    }
    if (!is_listed("rv32i rv32g rv64i rv64g", base)) {
        refuse_architecture(name, "the name must begin with rv32i, rv32g, rv64i or rv64g, as in rv64gc_zba_zbb");
    }
    const bool is_wide = base.starts_with("rv64");
    const ExtensionNames present = with_implied_extensions(extensions_listed(name.substr(base.size() - 1)));
    refuse_unknown_extensions(name, present);
    if (!present.contains("m")) {
        refuse_architecture(name, "the generated code needs the extension 'm', for multiplication and division");
    }
    if (is_wide && !present.contains("d")) {
        refuse_architecture(name, "64-bit code needs the extensions 'f' and 'd', for the calling convention lp64d");
    }
    Architecture architecture{is_wide ? "riscv64" : "riscv32",
                              is_wide ? "rv64i" : "rv32i",
                              {.zba = present.contains("zba"), .zbb = present.contains("zbb")}};
    for (const std::string_view extension : {"m", "a", "f", "d", "c", "zba", "zbb"}) {
        if (present.contains(extension)) {
            architecture.name.append(extension.size() > 1 ? "_" : "").append(extension);
        }
    }
    return architecture;
}

} // namespace quadc::target
