// Declares every class and signature, and then checks each body.
#include "nullcat/check/check.h"
#include "support/lists.h"

namespace quadc::nullcat {

ClassDefinition& Program::add_class(FileScope& file, const std::string& name, Range place) {
    return definitions.emplace_back(ClassDefinition{&file, &classes.declare(name), types.class_type(name), place});
}

MethodDefinition& Program::add_hidden_method(ClassDefinition& owner, Method method, Range place) {
    method.owner = owner.info;
    MethodDefinition definition{&hidden_methods.emplace_back(std::move(method)), place};
    definition.is_hidden = true;
    for (const TypeRef parameter : definition.method->parameters) {
        definition.parameters.push_back(make.local({"", parameter}));
    }
    return owner.methods.emplace_back(std::move(definition));
}

Method make_method(TypeTable& types, std::string_view name, int flags, const Types& parameters, TypeRef result) {
    return {.name = std::string(name),
            .flags = {flags},
            .parameters = parameters,
            .result = result,
            .erased_parameters = types.erasures(parameters),
            .erased_result = types.erasure(result)};
}

void check(Program& program, std::deque<SourceFile>& files) {
    for (SourceFile& file : files) {
        program.files.emplace_back(file, program.classes, program.declared_classes);
    }
    declare_classes(program);
    for (FileScope& file : program.files) {
        file.read_usings();
    }
    declare_supertypes(program);
    declare_members(program);
    program.classes.index_ancestry(
        transformed(program.definitions, [](const ClassDefinition& each) -> const ClassInfo* { return each.info; }));
    for (ClassDefinition& definition : program.definitions) {
        check_bodies(program, definition);
        check_annotations(program, definition);
        check_overrides(program, definition);
    }
    for (FileScope& file : program.files) {
        file.check_bounds();
    }
    choose_entry_point(program);
}

} // namespace quadc::nullcat
