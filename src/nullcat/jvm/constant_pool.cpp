// Enters constants in the pool, and gives each its index.
#include "nullcat/jvm/constant_pool.h"

#include "nullcat/library/bytes.h"
#include "nullcat/types/unicode.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace quadc::nullcat {
namespace {

bool takes_two_indices(PoolTag tag) {
    return tag == PoolTag::Long || tag == PoolTag::Double;
}

std::uint64_t read_eight_bytes(ByteReader& in) {
    const std::uint64_t high = in.u4();
    return high << 32 | in.u4();
}

} // namespace

PoolIndex ConstantPool::add(PoolTag tag, std::string_view contents) {
    std::string entry(1, static_cast<char>(tag));
    entry += contents;
    const auto [found, is_new] = indices_.try_emplace(entry, static_cast<PoolIndex>(entries_.size()));
    if (is_new) {
        entries_.push_back(std::move(entry));
        if (takes_two_indices(tag)) {
            entries_.emplace_back();
        }
        if (entries_.size() > UINT16_MAX) {
            throw ClassTooLarge{"needs more than 65,535 entries in its constant pool"};
        }
    }
    return found->second;
}

PoolIndex ConstantPool::add_text(std::string_view modified_utf8) {
    if (modified_utf8.size() > UINT16_MAX) {
        throw ClassTooLarge{"has a name or a signature of more than 65,535 bytes"};
    }
    ByteWriter contents;
    contents.u2(modified_utf8.size());
    contents.append(modified_utf8);
    return add(PoolTag::Utf8, contents.bytes);
}

PoolIndex ConstantPool::add_indices(PoolTag tag, std::initializer_list<PoolIndex> indices) {
    ByteWriter contents;
    for (const PoolIndex index : indices) {
        contents.u2(index);
    }
    return add(tag, contents.bytes);
}

PoolIndex ConstantPool::add_number(PoolTag tag, std::uint64_t bits) {
    ByteWriter contents;
    if (takes_two_indices(tag)) {
        contents.u4(bits >> 32);
    }
    contents.u4(bits);
    return add(tag, contents.bytes);
}

PoolIndex ConstantPool::add_member(PoolTag tag, const MemberRef& member) {
    PoolIndex& index = members_[&member];
    if (index == 0) {
        index = add_indices(tag, {add_indices(PoolTag::Class, {text(member.owner)}),
                                  add_indices(PoolTag::NameAndType, {text(member.name), text(member.descriptor)})});
    }
    return index;
}

PoolIndex ConstantPool::text(std::string_view utf8) {
    // Apart from zero, which no name has, the two encodings differ only in the characters that take four bytes.
    const bool differs = std::ranges::any_of(utf8, [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; });
    return differs ? text(to_utf16(printable(utf8)).value_or(u"")) : add_text(utf8);
}

PoolIndex ConstantPool::text(std::u16string_view units) {
    return add_text(to_modified_utf8(units));
}

PoolIndex ConstantPool::string(std::u16string_view units) {
    return add_indices(PoolTag::String, {text(units)});
}

PoolIndex ConstantPool::whole_number(TypeKind kind, std::int64_t value) {
    return add_number(kind == TypeKind::Long ? PoolTag::Long : PoolTag::Integer, static_cast<std::uint64_t>(value));
}

PoolIndex ConstantPool::real_number(TypeKind kind, double value) {
    return kind == TypeKind::Double
               ? add_number(PoolTag::Double, std::bit_cast<std::uint64_t>(value))
               : add_number(PoolTag::Float, std::bit_cast<std::uint32_t>(static_cast<float>(value)));
}

PoolIndex ConstantPool::type(TypeRef reference) {
    return add_indices(PoolTag::Class,
                       {reference->is(TypeKind::Array) ? text(descriptor(reference)) : text(reference->name)});
}

void ConstantPool::write(ByteWriter& out) const {
    out.u2(entries_.size());
    for (const std::string& entry : entries_) {
        out.append(entry);
    }
}

std::string ConstantPool::describe(PoolIndex index) const {
    ByteReader in(entries_[index]);
    const auto tag = static_cast<PoolTag>(in.u1());
    switch (tag) {
    case PoolTag::Utf8: return std::string(in.take(in.u2()));
    case PoolTag::Integer: return std::to_string(static_cast<std::int32_t>(in.u4()));
    case PoolTag::Long: return fmt::format("{}L", static_cast<std::int64_t>(read_eight_bytes(in)));
    case PoolTag::Float: return fmt::format("{:#}", std::bit_cast<float>(in.u4()));
    case PoolTag::Double: return fmt::format("{:#}", std::bit_cast<double>(read_eight_bytes(in)));
    case PoolTag::Class: return describe(in.u2());
    case PoolTag::String: return java_quoted(describe(in.u2()));
    default: break;
    }
    const std::string first = describe(in.u2());
    return first + (tag == PoolTag::NameAndType ? ":" : ".") + describe(in.u2());
}

} // namespace quadc::nullcat
