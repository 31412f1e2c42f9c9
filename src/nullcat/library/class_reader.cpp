// Follows chapter 4 of the Java Virtual Machine Specification.
#include "nullcat/library/class_reader.h"

#include "nullcat/library/bytes.h"
#include "nullcat/library/signatures.h"
#include "nullcat/types/pool_tags.h"

namespace quadc::nullcat {
namespace {

struct PoolEntry {
    PoolTag tag = PoolTag::None;
    std::string_view contents{};
};

/// Each attribute's contents, by its name.
using Attributes = std::map<std::string_view, std::string_view>;

struct RawMember {
    Flags flags;
    std::string_view name;
    std::string_view descriptor;
    Attributes attributes;

    /// A bridge is synthetic. The method behind it is found in its own class, even if that class is not public.
    bool is_usable() const {
        return (flags.has(Flags::Public) || flags.has(Flags::Protected)) && !flags.has(Flags::Synthetic);
    }
};

class ClassReader {
public:
    ClassReader(std::string_view bytes, TypeTable& types) : in_(bytes), types_(types) {}

    std::unique_ptr<ClassInfo> read() {
        if (in_.u4() != class_file_magic) {
            throw InputError("it does not begin as a class file does");
        }
        in_.u4(); // the version
        read_pool();
        read_header();
        for (std::uint32_t count = in_.u2(); count > 0; --count) {
            add_field(read_member());
        }
        for (std::uint32_t count = in_.u2(); count > 0; --count) {
            add_method(read_member());
        }
        read_class_attributes();
        return std::move(info_);
    }

private:
    std::size_t size_of_entry(PoolTag tag) {
        switch (tag) {
        case PoolTag::Utf8: return in_.u2();
        case PoolTag::Class:
        case PoolTag::String:
        case PoolTag::MethodType:
        case PoolTag::Module:
        case PoolTag::Package: return 2;
        case PoolTag::MethodHandle: return 3;
        case PoolTag::Integer:
        case PoolTag::Float:
        case PoolTag::Field:
        case PoolTag::Method:
        case PoolTag::InterfaceMethod:
        case PoolTag::NameAndType:
        case PoolTag::Dynamic:
        case PoolTag::InvokeDynamic: return 4;
        case PoolTag::Long:
        case PoolTag::Double: return 8;
        default: throw InputError("its constant pool has an entry of no known kind");
        }
    }

    void read_pool() {
        pool_.resize(in_.u2());
        for (std::size_t index = 1; index < pool_.size(); ++index) {
            const auto tag = static_cast<PoolTag>(in_.u1());
            pool_[index] = {tag, in_.take(size_of_entry(tag))};
            if (tag == PoolTag::Long || tag == PoolTag::Double) {
                ++index;
            }
        }
    }

    std::string_view entry(std::uint32_t index, PoolTag tag) const {
        if (index >= pool_.size() || pool_[index].tag != tag) {
            throw InputError("it has a bad index into its constant pool");
        }
        return pool_[index].contents;
    }

    std::string_view text(std::uint32_t index) const { return entry(index, PoolTag::Utf8); }
    std::string_view name(std::uint32_t index, PoolTag tag) const { return text(ByteReader(entry(index, tag)).u2()); }

    std::optional<std::string_view> signature_among(const Attributes& attributes) const {
        const auto found = attributes.find("Signature");
        return found == attributes.end() ? std::nullopt : std::optional(text(ByteReader(found->second).u2()));
    }

    void read_header() {
        info_->flags = {static_cast<int>(in_.u2())};
        info_->name = name(in_.u2(), PoolTag::Class);
        if (const std::uint32_t superclass = in_.u2(); superclass != 0) {
            info_->superclass = types_.class_type(name(superclass, PoolTag::Class));
        }
        for (std::uint32_t count = in_.u2(); count > 0; --count) {
            info_->interfaces.push_back(types_.class_type(name(in_.u2(), PoolTag::Class)));
        }
    }

    Attributes read_attributes() {
        Attributes attributes;
        for (std::uint32_t count = in_.u2(); count > 0; --count) {
            const std::string_view attribute_name = text(in_.u2());
            attributes[attribute_name] = in_.take(in_.u4());
        }
        return attributes;
    }

    RawMember read_member() {
        return {{static_cast<int>(in_.u2())}, text(in_.u2()), text(in_.u2()), read_attributes()};
    }

    void add_field(const RawMember& member) {
        if (!member.is_usable()) {
            return;
        }
        const TypeRef erased = types_.erasure(parse_field_signature(member.descriptor, types_));
        const std::optional<std::string_view> generic = signature_among(member.attributes);
        const TypeRef type = generic && erased->is_reference() ? parse_field_signature(*generic, types_) : erased;
        info_->fields.emplace(member.name, Field{info_.get(), std::string(member.name), member.flags, type, erased});
    }

    void add_method(const RawMember& member) {
        if (!member.is_usable()) {
            return;
        }
        MethodSignature declared = parse_method_signature(member.descriptor, types_);
        Method method{.owner = info_.get(),
                      .name = std::string(member.name),
                      .flags = member.flags,
                      .erased_parameters = types_.erasures(declared.parameters),
                      .erased_result = types_.erasure(declared.result),
                      .has_default_value = member.attributes.contains("AnnotationDefault")};
        if (const std::optional<std::string_view> generic = signature_among(member.attributes)) {
            // The signature of an inner class's constructor leaves out the enclosing object, and is of no use.
            MethodSignature parsed = parse_method_signature(*generic, types_);
            if (parsed.parameters.size() == declared.parameters.size()) {
                declared = std::move(parsed);
            }
        }
        method.type_parameters = std::move(declared.type_parameters);
        method.parameters = std::move(declared.parameters);
        method.result = declared.result;
        if (method.parameters.empty() || !method.parameters.back()->is(TypeKind::Array) ||
            !method.erased_parameters.back()->is(TypeKind::Array)) {
            method.flags.bits &= ~Flags::VariableArity;
        }
        info_->methods.emplace(member.name, std::move(method));
    }

    void read_class_attributes() {
        const Attributes attributes = read_attributes();
        info_->is_sealed = attributes.contains("PermittedSubclasses");
        if (const std::optional<std::string_view> generic = signature_among(attributes)) {
            ClassSignature parsed = parse_class_signature(*generic, types_);
            info_->type_parameters = std::move(parsed.type_parameters);
            info_->superclass = parsed.supertypes.front();
            info_->interfaces.assign(parsed.supertypes.begin() + 1, parsed.supertypes.end());
        }
        if (const auto found = attributes.find("InnerClasses"); found != attributes.end()) {
            read_nesting(ByteReader(found->second));
        }
        if (const auto found = attributes.find("Module"); found != attributes.end()) {
            read_exports(ByteReader(found->second));
        }
    }

    void read_nesting(ByteReader table) {
        for (std::uint32_t count = table.u2(); count > 0; --count) {
            const std::uint32_t inner = table.u2();
            const std::uint32_t outer = table.u2();
            const std::uint32_t own_name = table.u2();
            const Flags flags{static_cast<int>(table.u2())};
            if (outer != 0 && own_name != 0 && name(inner, PoolTag::Class) == info_->name) {
                info_->nesting = {std::string(name(outer, PoolTag::Class)), std::string(text(own_name)), flags};
            }
        }
    }

    void read_exports(ByteReader module) {
        constexpr std::size_t name_flags_and_version = 6;
        module.take(name_flags_and_version);
        module.take(module.u2() * name_flags_and_version); // the modules that it requires
        for (std::uint32_t count = module.u2(); count > 0; --count) {
            const std::string_view package = name(module.u2(), PoolTag::Package);
            module.u2(); // flags
            const std::string_view only_to_modules = module.take(module.u2() * std::size_t{2});
            if (only_to_modules.empty()) {
                info_->exports.emplace_back(package);
            }
        }
    }

    ByteReader in_;
    TypeTable& types_;
    std::vector<PoolEntry> pool_;
    std::unique_ptr<ClassInfo> info_ = std::make_unique<ClassInfo>();
};

} // namespace

std::unique_ptr<ClassInfo> read_class_file(std::string_view bytes, TypeTable& types) {
    return ClassReader(bytes, types).read();
}

} // namespace quadc::nullcat
