// What class names mean in one file. A name is sought among the program's classes, the file's `using` lines, those
// that end in `*`, java.lang, and last the class path's unnamed package.
#pragma once

#include "nullcat/library/class_table.h"
#include "nullcat/syntax/tree.h"
#include "support/diagnostics.h"

#include <set>

namespace quadc::nullcat {

struct SourceFile {
    Source source;
    Diagnostics diagnostics{};
    Tree tree{};
    IdVector<NodeId, TypeRef> node_types{}; ///< of the expressions and variables that have been checked
};

/// The classes and annotations that the program declares, and the file of each.
using DeclaredClasses = std::map<std::string_view, const Source*>;

class FileScope {
public:
    FileScope(SourceFile& file, ClassTable& classes, const DeclaredClasses& declared);

    const Source& source() const { return file_.source; }
    const Tree& tree() const { return file_.tree; }
    Diagnostics& diagnostics() { return file_.diagnostics; }
    void record_type(NodeId node, TypeRef type) { file_.node_types[node] = type; }

    void read_usings();

    /// The type that a TypeName node names. Reports a fault, and gives the error type for it.
    TypeRef resolve_type(NodeId node);

    /// Holds the type arguments that `resolve_type` has met to their bounds. It needs every class's supertypes.
    void check_bounds();

    /// The class that a path names. Reports a fault, and gives the error type for it.
    TypeRef resolve_class(NodeId path);

    // These give a raw class type, or null if there is no such class, or the error type if it may not be used.
    TypeRef find_class(std::string_view name, Range place);
    TypeRef find_in_package(std::string_view package, std::string_view name, Range place);
    TypeRef find_nested(TypeRef outer, std::string_view name, Range place);

    /// The `using` that would declare the name, or the nearest class or one of `others`; worded to end a message.
    std::string suggest(std::string_view name, std::vector<std::string_view> others = {});

    /// The same for a dotted name that leads nowhere, given with slashes.
    std::string suggest_qualified(std::string_view name);

    /// Suggestions are slow, and pointless for the errors that will not be shown.
    bool has_many_errors() const;

private:
    TypeRef error_type() const { return types_.basic(TypeKind::Error); }
    std::string joined(std::span<const NodeId> names) const;
    void use_class(NodeId path);
    void use_package(NodeId path);
    TypeRef follow_path(NodeId path, TypeRef first);
    TypeRef find_by_wildcard(std::string_view name, Range place);
    TypeRef usable(const ClassInfo* info, Range place);
    TypeRef builtin_type(NodeId path) const;
    TypeRef apply_arguments(NodeId node, TypeRef type, const Types& arguments);

    SourceFile& file_;
    ClassTable& classes_;
    TypeTable& types_;
    const DeclaredClasses& declared_;
    std::map<std::string_view, TypeRef> used_classes_;
    std::set<std::string> used_packages_;
    std::map<std::string, TypeRef, std::less<>> found_classes_;
    std::vector<std::pair<NodeId, TypeRef>> generic_types_;
};

/// The primitive that a name such as "Int" stands for, or null.
const Primitive* find_primitive(std::string_view name);

} // namespace quadc::nullcat
