// The file has a header of seven words, a hash table, a table of offsets, the locations, the strings, and then the
// files' contents. Words are in the machine's own byte order. Each offset leads to a location, which describes one
// file.
#include "nullcat/library/module_image.h"

#include "nullcat/library/bytes.h"
#include "support/failure.h"
#include "support/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

namespace quadc::nullcat {
namespace {

constexpr std::uint32_t magic_number = 0xCAFEDADA;
constexpr std::uint32_t known_major_version = 1;
constexpr std::size_t word_size = 4;

struct Header {
    std::uint32_t magic;
    std::uint32_t version; ///< the major version is in the upper half
    std::uint32_t flags;
    std::uint32_t file_count;
    std::uint32_t table_length;
    std::uint32_t locations_size;
    std::uint32_t strings_size;
};

/// The attributes of a location. Those from Module to Extension are offsets among the strings.
enum Attribute : std::uint8_t { End, Module, Parent, Base, Extension, ContentOffset, CompressedSize, Size };

using Location = std::array<std::uint64_t, 32>;

template <typename Value>
Value take_value(ByteReader& in) {
    Value value{};
    std::memcpy(&value, in.take(sizeof value).data(), sizeof value);
    return value;
}

/// Each attribute is one byte that gives its kind and its length, and then a number with its high byte first.
Location read_location(ByteReader in) {
    Location values{};
    for (std::uint32_t first = in.u1(); first >> 3 != End; first = in.u1()) {
        for (std::uint32_t count = 0; count <= (first & 7); ++count) {
            values[first >> 3] = values[first >> 3] << 8 | in.u1();
        }
    }
    return values;
}

std::string_view after(std::string_view bytes, std::uint64_t offset) {
    ByteReader in(bytes);
    in.take(offset);
    return in.take(in.remaining());
}

std::string_view string_at(std::string_view strings, std::uint64_t offset) {
    const std::string_view rest = after(strings, offset);
    return rest.substr(0, rest.find('\0'));
}

} // namespace

ModuleImage::ModuleImage(std::filesystem::path path) : path_(std::move(path)) {
    try {
        read_index();
    } catch (const InputError& damage) {
        fail(damage.what());
    }
}

void ModuleImage::read_index() {
    index_ = read_file(path_, sizeof(Header));
    ByteReader start(index_);
    const auto header = take_value<Header>(start);
    if (header.magic != magic_number || header.version >> 16 != known_major_version) {
        fail("it is not in a format that quadc knows");
    }
    const std::size_t table_size = word_size * header.table_length;
    index_ = read_file(path_, sizeof header + 2 * table_size + header.locations_size + header.strings_size);

    ByteReader in(after(index_, sizeof header + table_size)); // the hash table is not needed
    ByteReader offsets(in.take(table_size));
    const std::string_view locations = in.take(header.locations_size);
    const std::string_view strings = in.take(header.strings_size);
    while (!offsets.at_end()) {
        add_file(after(locations, take_value<std::uint32_t>(offsets)), strings);
    }
}

void ModuleImage::add_file(std::string_view location, std::string_view strings) {
    const Location values = read_location(ByteReader(location));
    const auto text = [&](Attribute attribute) { return string_at(strings, values[attribute]); };
    // The "modules" and "packages" that are listed like modules are the image's own directories.
    if (text(Extension) == "class" && text(Module) != "modules" && text(Module) != "packages") {
        packages_[text(Parent)].push_back({.module = text(Module),
                                           .package = text(Parent),
                                           .name = text(Base),
                                           .offset = index_.size() + values[ContentOffset],
                                           .size = values[Size],
                                           .is_compressed = values[CompressedSize] != 0});
    }
}

const ModuleImage::ClassFile* ModuleImage::find(std::string_view package, std::string_view name) const {
    const auto files = packages_.find(package);
    if (files == packages_.end()) {
        return nullptr;
    }
    const auto found = std::ranges::find(files->second, name, &ClassFile::name);
    return found == files->second.end() ? nullptr : &*found;
}

std::string ModuleImage::read(const ClassFile& file) const {
    if (file.is_compressed) {
        fail("it is compressed, as 'jlink --compress' makes it; set JAVA_HOME to a full JDK");
    }
    std::string bytes(std::min<std::uint64_t>(file.size, std::filesystem::file_size(path_)), '\0');
    std::ifstream in(path_, std::ios::binary);
    if (!in.seekg(static_cast<std::streamoff>(file.offset)).read(bytes.data(), std::ssize(bytes))) {
        fail("it ends too soon");
    }
    return bytes;
}

void ModuleImage::fail(std::string_view reason) const {
    throw UsageError(fmt::format("cannot read the JDK's classes from '{}': {}", path_.string(), reason));
}

} // namespace quadc::nullcat
