// Finds the function where a program starts, and gives the JVM the `main(String[])` that it looks for.
#include "nullcat/check/check.h"
#include "nullcat/messages.h"

namespace quadc::nullcat {
namespace {

struct EntryPoint {
    ClassDefinition* owner;
    const MethodDefinition* function;

    const Types& parameters() const { return function->method->parameters; }
    void report(const Message& message) const { owner->file->diagnostics().error(function->place, message); }
};

bool is_marked_main(const Tree& tree, NodeId function) {
    return std::ranges::any_of(tree.list(tree.first(function)), [&](NodeId mark) { return is_main_mark(tree, mark); });
}

/// The functions marked `@main`, or else those named `main`.
std::vector<EntryPoint> entry_candidates(Program& program) {
    std::vector<EntryPoint> marked;
    std::vector<EntryPoint> named;
    for (ClassDefinition& definition : program.definitions) {
        for (const MethodDefinition& function : definition.methods) {
            if (!function.node || !function.method->flags.has(Flags::Static)) {
                continue;
            }
            if (is_marked_main(definition.file->tree(), function.node)) {
                marked.push_back({&definition, &function});
            } else if (function.method->name == "main") {
                named.push_back({&definition, &function});
            }
        }
    }
    if (marked.size() > 1) {
        marked[1].report(messages::second_main);
    }
    return marked.empty() ? named : marked;
}

/// `new ArrayList(Arrays.asList(words))`, so that the program may change its list.
const Expr* as_list(Program& program, const Expr* words) {
    const Expr* view = program.make.library_call(
        ExprKind::CallStatic, {"java/util/Arrays", "asList", "([Ljava/lang/Object;)Ljava/util/List;"},
        program.types.class_type("java/util/List"), {words}, words->range);
    const TypeRef list = program.types.class_type("java/util/ArrayList");
    return program.make.library_call(ExprKind::New,
                                     {list->name, std::string(constructor_name), "(Ljava/util/Collection;)V"}, list,
                                     {view}, words->range);
}

void add_launcher(Program& program, const EntryPoint& entry) {
    TypeTable& types = program.types;
    const Method& function = *entry.function->method;
    const Range place = entry.function->place;
    const Method launcher = make_method(types, "main", Flags::Public | Flags::Static, {types.array_of(types.string())},
                                        types.basic(TypeKind::Void));
    ClassDefinition* home = entry.owner;
    program.main_class = home->info->name;
    if (function.name == launcher.name && function.descriptor() == launcher.descriptor()) {
        return;
    }
    const auto is_in_the_way = [&](const Inherited<Method>& other) {
        return other.member->erased_parameters == launcher.parameters;
    };
    if (std::ranges::any_of(program.classes.methods_of(home->type, launcher.name), is_in_the_way)) {
        program.main_class += "$Main";
        home = &program.add_class(*home->file, program.main_class, place);
    }

    MethodDefinition& added = program.add_hidden_method(*home, launcher, place);
    Exprs arguments;
    if (!function.parameters.empty()) {
        const Expr* words = program.make.read(added.parameters.front(), place);
        arguments.push_back(function.parameters == launcher.parameters ? words : as_list(program, words));
    }
    const Choice choice{&function, function.parameters, function.result};
    added.body = program.make.evaluate(
        program.make.call(ExprKind::CallStatic, entry.owner->type, choice, nullptr, arguments, place));
}

} // namespace

void choose_entry_point(Program& program) {
    TypeTable& types = program.types;
    const std::vector<EntryPoint> candidates = entry_candidates(program);
    const Types forms_by_preference[] = {
        {types.array_of(types.string())},
        {types.class_type("java/util/List", {types.string()})},
        {},
        {types.basic(TypeKind::Error)}, // its fault has been reported
    };
    for (const Types& form : forms_by_preference) {
        const auto found = std::ranges::find(candidates, form, &EntryPoint::parameters);
        if (found != candidates.end()) {
            add_launcher(program, *found);
            return;
        }
    }
    if (!candidates.empty()) {
        candidates.front().report(messages::bad_main);
    }
}

} // namespace quadc::nullcat
