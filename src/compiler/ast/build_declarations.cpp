// The builder's types, declarations, functions and whole programs.
#include "ast/builder_nodes.h"
#include "lang/dialect.h"

#include <utility>

namespace quadc::ast {

TypeId Builder::pointer_to(Range range, TypeId target, Site site) {
    calls_.begin(site, {{"range", range}, {"target", target}});
    if (is_written(target)) {
        return calls_.made(written({.kind = WrittenType::Kind::Pointer, .range = range, .element = target}));
    }
    const TypeId pointer = tree_.types.pointer_to(target);
    checked_depth(range, tree_.types[pointer].stars);
    return pointer;
}

TypeId Builder::array_type(Range range, ExprId low, ExprId high, TypeId element, Site site) {
    calls_.begin(site, {{"range", range}, {"low", low}, {"high", high}, {"element", element}});
    return calls_.made(written({WrittenType::Kind::Array, range, {}, element, low, high}));
}

TypeId Builder::record_type(Range range, StmtList fields, Site site) {
    calls_.begin(site, {{"range", range}, {"fields", fields}});
    return calls_.made(written({.kind = WrittenType::Kind::Record, .range = range, .fields = flattened(fields)}));
}

TypeId Builder::named_type(Range name, Site site) {
    calls_.begin(site, {{"name", name}});
    return calls_.made(written({WrittenType::Kind::Name, name, intern(name, "name")}));
}

TypeId Builder::struct_type(Range range, Range tag, StmtList fields, Site site) {
    calls_.begin(site, {{"range", range}, {"tag", tag}, {"fields", fields}});
    return calls_.made(written(
        {.kind = WrittenType::Kind::Record, .range = range, .name = intern_tag(tag), .fields = flattened(fields)}));
}

TypeId Builder::named_struct(Range tag, Site site) {
    calls_.begin(site, {{"tag", tag}});
    return calls_.made(written({WrittenType::Kind::Name, tag, intern_tag(tag)}));
}

DeclaratorId Builder::declarator(Range name, ExprList sizes, ExprId initialiser, Site site) {
    calls_.begin(site, {{"name", name}, {"sizes", sizes}, {"initialiser", initialiser, may_be_absent}});
    return calls_.made(tree_.declarators.add({intern_if_present(name), name, sizes, initialiser}));
}

StmtId Builder::declaration(Range range, Storage storage, TypeId type, DeclaratorList declarators, Site site) {
    calls_.begin(site, {{"range", range}, {"storage", storage}, {"type", type}, {"declarators", declarators}});
    return calls_.made(declaration_of(range, storage, type, declarators));
}

StmtId Builder::type_definition(Range range, Range name, TypeId type, Site site) {
    calls_.begin(site, {{"range", range}, {"name", name}, {"type", type}});
    const DeclaratorId declarator = tree_.declarators.add({intern(name, "name"), name});
    return calls_.made(declaration_of(range, Storage::TypeName, type, tree_.declarators.append({}, declarator)));
}

StmtId Builder::inferred_declaration(Range range, Storage storage, DeclaratorList declarators, Site site) {
    calls_.begin(site, {{"range", range}, {"storage", storage}, {"declarators", declarators, not_empty}});
    calls_.demand(storage != Storage::TypeName, "storage", "cannot be Storage::TypeName, since there is no type");
    return calls_.made(declaration_of(range, storage, {}, declarators));
}

DeclaratorId Builder::parameter(TypeId type, Range name, ExprList sizes, Site site) {
    calls_.begin(site, {{"type", type}, {"name", name}, {"sizes", sizes}});
    return calls_.made(
        tree_.declarators.add({.name = intern_if_present(name), .range = name, .sizes = sizes, .base = type}));
}

DeclaratorId Builder::reference_parameter(TypeId type, Range name, ExprList sizes, Site site) {
    calls_.begin(site, {{"type", type}, {"name", name}, {"sizes", sizes}});
    return calls_.made(tree_.declarators.add(
        {.name = intern_if_present(name), .range = name, .sizes = sizes, .base = type, .is_reference = true}));
}

DeclaratorId Builder::array_parameter(TypeId type, Range name, ExprList sizes, Site site) {
    calls_.begin(site, {{"type", type}, {"name", name}, {"sizes", sizes}});
    return calls_.made(tree_.declarators.add(
        {.name = intern_if_present(name), .range = name, .sizes = sizes, .base = type, .omits_length = true}));
}

DeclaratorList Builder::parameters(DeclaratorList names, TypeId type, Site site) {
    calls_.begin(site, {{"names", names, not_empty}, {"type", type}});
    return calls_.made(with_type(names, type, false));
}

DeclaratorList Builder::reference_parameters(DeclaratorList names, TypeId type, Site site) {
    calls_.begin(site, {{"names", names, not_empty}, {"type", type}});
    return calls_.made(with_type(names, type, true));
}

StmtId Builder::function(Range range, TypeId result, Range name, DeclaratorList parameters, StmtId body, Site site) {
    calls_.begin(site, {{"range", range},
                        {"result", result},
                        {"name", name},
                        {"parameters", parameters},
                        {"body", body, may_be_absent}});
    for (const Declarator& item : tree_.declarators.in(parameters)) {
        calls_.demand(item.base && !item.initialiser, "parameters",
                      "must hold parameters, which have a type and no initialiser; see build.parameters");
    }
    const DeclaratorId heading = tree_.declarators.add({.name = intern(name, "name"), .range = name, .base = result});
    return calls_.made(function_of(range, {heading, parameters, body}));
}

void Builder::program(StmtList items, Site site) {
    calls_.begin(site, {{"items", items}});
    set_program(items, "items");
}

void Builder::main_program(Range range, StmtId body, Site site) {
    calls_.begin(site, {{"range", range}, {"body", body}});
    main_program_of(range, {}, body);
}

void Builder::main_program(Range range, StmtList declarations, StmtId body, Site site) {
    calls_.begin(site, {{"range", range}, {"declarations", declarations}, {"body", body}});
    main_program_of(range, declarations, body);
}

NameId Builder::intern_if_present(Range name) {
    return name.begin == name.end ? NameId() : intern(name, "name");
}

/// No other name has a space in it.
NameId Builder::intern_tag(Range tag) {
    const NameId name = intern(tag, "tag");
    if (dialect_.demands(lang::Rule::ReservedTags)) {
        return name;
    }
    return tree_.names.intern("struct " + std::string(tree_.names[name]));
}

int Builder::depth_of(TypeId type) const {
    return is_written(type) ? tree_.written_types[type].depth : 0;
}

TypeId Builder::written(WrittenType type) {
    int deepest = depth_of(type.element);
    if (type.kind == WrittenType::Kind::Array) {
        deepest = std::max<int>({deepest, tree_[type.low].depth, tree_[type.high].depth});
    }
    for (const Stmt& field : tree_.statements.in(type.fields)) {
        calls_.demand(field.as<Declaration>() != nullptr || field.as<Empty>() != nullptr, "fields",
                      "must hold only declarations");
        deepest = std::max<int>(deepest, field.depth);
    }
    type.depth = checked_depth(type.range, deepest + 1);
    return tree_.written_types.add(type);
}

/// Replaces each sequence in the list with its items.
StmtList Builder::flattened(StmtList items) {
    StmtList flat;
    for (StmtId item = items.first; item;) {
        const StmtId next = std::exchange(tree_[item].next, {});
        const auto* block = tree_[item].as<Block>();
        flat = block != nullptr && !block->is_scope ? tree_.statements.concatenate(flat, flattened(block->items))
                                                    : tree_.statements.append(flat, item);
        item = next;
    }
    return flat;
}

DeclaratorList Builder::with_type(DeclaratorList names, TypeId type, bool is_reference) {
    for (Declarator& item : tree_.declarators.in(names)) {
        calls_.demand(!item.base, "names", "must hold declarators, but it holds a parameter");
        item.base = type;
        item.is_reference = is_reference;
    }
    return names;
}

StmtId Builder::declaration_of(Range range, Storage storage, TypeId type, DeclaratorList declarators) {
    for (Declarator& item : tree_.declarators.in(declarators)) {
        calls_.demand(item.name && !item.omits_length && !item.is_reference, "declarators",
                      "must hold what build.declarator makes, each with a name");
        item.base = type;
    }
    const StmtId id = statement(range, Declaration{storage, declarators, type});
    tree_[id].depth = depth_of(type);
    return id;
}

StmtId Builder::function_of(Range range, Function function) {
    if (function.body && tree_[function.body].as<Block>() == nullptr) {
        function.body = block_of(range, tree_.statements.append({}, function.body), false);
    }
    ++tree_.function_count;
    return statement(range, function, {function.body});
}

void Builder::set_program(StmtList items, const char* argument) {
    calls_.demand(!std::exchange(has_program_, true), argument, "is a second program, but a file has only one");
    tree_.program = flattened(items);
    for (const Stmt& item : tree_.statements.in(tree_.program)) {
        calls_.demand(
            item.as<Declaration>() != nullptr || item.as<Function>() != nullptr || item.as<Empty>() != nullptr,
            argument, "must hold only declarations and functions; statements go in build.main_program's body");
    }
}

void Builder::main_program_of(Range range, StmtList declarations, StmtId body) {
    const DeclaratorId heading = tree_.declarators.add(
        {.name = tree_.names.intern("main"), .range = point_at(range.begin), .base = lang::int_type});
    tree_.has_main_program = true;
    set_program(tree_.statements.append(declarations, function_of(range, {heading, {}, body, true})), "declarations");
}

} // namespace quadc::ast
