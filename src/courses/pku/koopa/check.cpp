// Checks a Koopa program's definitions from top to bottom. Each may use only itself and those above it.
#include "courses/pku/koopa/check.h"

#include "courses/pku/koopa/checker.h"
#include "courses/pku/koopa/messages.h"
#include "courses/pku/koopa/vocabulary.h"
#include "support/text.h"

namespace quadc::courses::pku::koopa {
namespace {

void check_unique(const Checker& checker, const Definition& definition) {
    const Definition& first = checker.program.definitions[checker.find_global(definition.name)];
    if (&first == &definition) {
        return;
    }
    const bool is_prototype = first.kind == Definition::Kind::Declaration && !definition.blocks.empty();
    checker.diagnostics
        .error(definition.name, is_prototype ? messages::declared_and_defined : messages::defined_twice,
               checker.name(definition.name))
        .note(first.name, messages::first_defined);
    throw Refusal();
}

void check_against_library(const Checker& checker, const Definition& definition) {
    const std::string_view symbol = checker.source.text(definition.name);
    const LibraryFunction* library = find_library_function(symbol);
    if (definition.kind == Definition::Kind::Declaration) {
        if (library != nullptr && checker.program.types.name(definition.type) != library->type) {
            checker.refuse(definition.name, messages::library_type, symbol, library->type);
        }
    } else if ((library != nullptr && !library->is_from_c) || is_listed(forbidden_symbols, symbol)) {
        checker.refuse(definition.name, messages::library_name, symbol);
    } else if (symbol == "@main" && checker.program.types.name(definition.type) != "(): i32") {
        checker.refuse(definition.name, messages::bad_main);
    } else if (is_listed(unsafe_symbols, symbol)) {
        checker.diagnostics.warning(definition.name, messages::replaces_routine, symbol);
    }
}

/// A compiler that leaves such a block after every `return` leaves very many, so they share one warning.
void warn_of_dropped_blocks(const Checker& checker) {
    if (const std::vector<Range>& labels = checker.dropped_labels; !labels.empty()) {
        const std::string rest = labels.size() > 1 ? ", with " + counted(labels.size() - 1, "other block") : "";
        checker.diagnostics.warning(labels.front(), messages::unreachable, checker.name(labels.front()), rest);
    }
}

} // namespace

void check_constant(const Checker& checker, Value& value, TypeId needed) {
    const Types& types = checker.program.types;
    value.type = needed;
    if (value.kind == Value::Kind::Integer && needed != int_type) {
        checker.refuse(value.range, messages::wrong_type, checker.name(value.range), "i32", types.name(needed));
    }
    if (value.kind != Value::Kind::Aggregate) {
        return;
    }
    if (!types[needed].is_array()) {
        checker.refuse(value.range, messages::list_for_scalar, types.name(needed));
    }
    if (std::ssize(value.items) != types[needed].length) {
        checker.refuse(value.range, messages::wrong_length, counted(value.items.size(), "item"), types.name(needed),
                       types[needed].length);
    }
    for (Value& item : value.items) {
        check_constant(checker, item, types[needed].element);
    }
}

void check(Program& program, const Source& source, Diagnostics& diagnostics) {
    Checker checker{program, source, diagnostics};
    for (const DefinitionId id : program.definitions.ids()) {
        checker.globals.try_emplace(source.text(program.definitions[id].name), id);
    }
    for (const DefinitionId id : program.definitions.ids()) {
        checker.current = id;
        Definition& definition = program.definitions[id];
        checker.attempt([&] {
            check_unique(checker, definition);
            check_against_library(checker, definition);
        });
        if (definition.kind == Definition::Kind::Global) {
            checker.attempt([&] { check_constant(checker, definition.initialiser, definition.type); });
        } else if (definition.kind == Definition::Kind::Function) {
            checker.attempt([&] { check_function(checker, definition); });
        }
    }
    warn_of_dropped_blocks(checker);
}

} // namespace quadc::courses::pku::koopa
