// A program's files and the classes that they define. The checker's passes fill it in, in the order of check.h.
#pragma once

#include "nullcat/check/factory.h"
#include "nullcat/check/file_scope.h"

#include <deque>

namespace quadc::nullcat {

struct AnnotationValue {
    const Method* element;
    const Expr* constant;
};

struct AnnotationUse {
    TypeRef type;
    std::vector<AnnotationValue> values{};
};

struct ClassDefinition;

struct FieldDefinition {
    enum class Progress : std::uint8_t { Unchecked, BeingChecked, Checked };

    ClassDefinition* owner;
    Field* field;
    NodeId node;
    Progress progress = Progress::Unchecked;
    const Expr* initial_value = nullptr;
    std::vector<AnnotationUse> annotations{};
};

struct MethodDefinition {
    const Method* method;
    Range place;
    NodeId node{}; ///< absent for a method that the compiler supplies
    std::vector<const Local*> parameters{};
    std::vector<const Local*> locals{}; ///< those that the body declares
    const Stmt* body = nullptr;         ///< null for an element of an annotation
    std::vector<AnnotationUse> annotations{};
    bool is_hidden = false;
};

struct ClassDefinition {
    FileScope* file;
    ClassInfo* info;
    TypeRef type;
    Range place;
    NodeId node{}; ///< absent for a class that only holds a file's functions and variables
    bool holds_top_level = false;
    std::deque<FieldDefinition> fields{};
    std::deque<MethodDefinition> methods{};
    std::vector<AnnotationUse> annotations{};
};

struct Program {
    Program(const std::filesystem::path& jdk, std::span<const std::filesystem::path> class_path)
        : path(jdk, class_path, types), classes(path, types), make(classes) {}

    ClassDefinition& add_class(FileScope& file, const std::string& name, Range place);

    /// Adds a method that the JVM needs but that no NullCat code can name.
    MethodDefinition& add_hidden_method(ClassDefinition& owner, Method method, Range place);

    TypeTable types;
    ClassPath path;
    ClassTable classes;
    Factory make;

    std::deque<FileScope> files;
    std::deque<ClassDefinition> definitions;
    DeclaredClasses declared_classes;
    std::multimap<std::string_view, const Method*> functions;
    std::map<std::string_view, const Field*> variables;
    std::unordered_map<const Field*, FieldDefinition*> field_definitions;
    std::deque<Method> hidden_methods;
    std::string main_class; ///< empty if the program has no entry point
};

/// A method of a NullCat class, which has no type parameters.
Method make_method(TypeTable& types, std::string_view name, int flags, const Types& parameters, TypeRef result);

} // namespace quadc::nullcat
