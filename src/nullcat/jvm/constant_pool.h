// The constant pool of a class being written (JVMS 4.4). Each constant is entered once.
#pragma once

#include "nullcat/check/bound.h"
#include "nullcat/jvm/byte_writer.h"
#include "nullcat/types/pool_tags.h"

#include <unordered_map>

namespace quadc::nullcat {

using PoolIndex = std::uint16_t;

/// Adding a constant throws ClassTooLarge if the pool is full.
class ConstantPool {
public:
    PoolIndex text(std::string_view utf8);
    PoolIndex text(std::u16string_view units);
    PoolIndex string(std::u16string_view units);
    PoolIndex whole_number(TypeKind kind, std::int64_t value);
    PoolIndex real_number(TypeKind kind, double value);

    /// Of a class or an array.
    PoolIndex type(TypeRef reference);

    // A member is remembered by its address, and so must outlive the pool.
    PoolIndex field(const MemberRef& member) { return add_member(PoolTag::Field, member); }
    PoolIndex method(const MemberRef& member) {
        return add_member(member.owner_is_interface ? PoolTag::InterfaceMethod : PoolTag::Method, member);
    }

    void write(ByteWriter& out) const;

    /// An entry as a listing shows it.
    std::string describe(PoolIndex index) const;

private:
    PoolIndex add(PoolTag tag, std::string_view contents);
    PoolIndex add_text(std::string_view modified_utf8);
    PoolIndex add_indices(PoolTag tag, std::initializer_list<PoolIndex> indices);
    PoolIndex add_number(PoolTag tag, std::uint64_t bits);
    PoolIndex add_member(PoolTag tag, const MemberRef& member);

    std::vector<std::string> entries_{""}; ///< each as it is written; an index that is not used has an empty one
    std::unordered_map<std::string, PoolIndex> indices_;
    std::unordered_map<const MemberRef*, PoolIndex> members_;
};

} // namespace quadc::nullcat
