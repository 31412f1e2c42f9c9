// Puts the manifest and the class files into a zip file.
#include "nullcat/jvm/jar.h"

#include "nullcat/library/zip.h"
#include "support/text.h"

#include <cctype>

namespace quadc::nullcat {
namespace {

/// A manifest's line may have 72 bytes, and goes on after a line break and a space.
std::string manifest_line(std::string_view name, std::string_view value) {
    constexpr std::size_t width = 70;
    const std::string line = fmt::format("{}: {}", name, value);
    std::string folded;
    for (std::size_t start = 0; start < line.size(); start += width) {
        folded += fmt::format("{}{}\r\n", start > 0 ? " " : "", line.substr(start, width));
    }
    return folded;
}

std::string as_url(std::string_view path) {
    std::string url;
    for (const char character : path) {
        const auto code = static_cast<unsigned char>(character);
        const bool is_plain =
            std::isalnum(code) != 0 || std::string_view("/.-_").find(character) != std::string_view::npos;
        url += is_plain ? std::string(1, character) : fmt::format("%{:02X}", code);
    }
    return url;
}

std::string manifest_text(const Manifest& manifest) {
    std::string text = manifest_line("Manifest-Version", "1.0");
    if (!manifest.main_class.empty()) {
        text += manifest_line("Main-Class", manifest.main_class);
    }
    if (!manifest.class_path.empty()) {
        text += manifest_line("Class-Path", joined(manifest.class_path, " ", as_url));
    }
    return text + "\r\n";
}

} // namespace

std::string make_jar(std::span<const ClassFile> classes, const Manifest& manifest) {
    std::vector<ZipEntry> entries{{"META-INF/MANIFEST.MF", manifest_text(manifest)}};
    for (const ClassFile& file : classes) {
        entries.push_back({file.definition->info->name + ".class", file.bytes});
    }
    return zipped(entries);
}

} // namespace quadc::nullcat
