// Initialiser lists: complete or short, nested or flat, or a string.
#include "judge/generate/declarations.h"

#include "judge/generate/literals.h"

namespace quadc::judge::generate {
namespace {

Expression* initial_element(Writer& writer, const Variable& array) {
    const bool may_vary = array.storage == Storage::Local && !array.is_const && !writer.program.is(Family::MiniDecaf);
    if (may_vary && array.type != Type::Char && writer.random.chance(40)) {
        const Access access = writer.reading();
        Expression* value = writer.expressions.value(array.type, 1, access);
        if (value->type == array.type) { // C++ forbids a conversion that may lose something between braces
            return value;
        }
    }
    return constant_expression(writer.context, array.type, array.storage);
}

/// The list for the part of an array that starts at `position` and has had `level` indices.
Initialiser initial_list(Writer& writer, const Variable& array, std::size_t level, int position) {
    Context& context = writer.context;
    const bool is_flat = level + 1 == array.extents.size() || writer.program.is(Family::MiniDecaf) ||
                         context.tries(Feature::ShortLists, 25);
    const int stride = is_flat ? 1 : array.elements(level + 1);
    int count = array.elements(level) / stride;
    if (context.tries(Feature::ShortLists, count > 12 ? 100 : 50)) {
        count = writer.random.between(writer.program.has(Feature::BeyondC) ? 0 : 1, std::min(count, 12));
    }
    Initialiser list;
    for (int item = 0; item < count; ++item) {
        const int at = position + item * stride;
        list.items.push_back(is_flat ? Initialiser{initial_element(writer, array), at}
                                     : initial_list(writer, array, level + 1, at));
    }
    return list;
}

Initialiser initial_string(Writer& writer, int room) {
    Initialiser list{.string = ""};
    const bool may_be_cut = writer.context.tries(Feature::LongStrings, 30);
    const int length = writer.random.between(0, std::min(may_be_cut ? room + 2 : room - 1, 12));
    const std::string_view characters =
        writer.program.has(Feature::StrictTypes) ? "abcxyzABC019 +*/,;\n" : "abcxyzABC019 +*/,;\n\t\a\v\\\"'";
    for (int position = 0; position < length; ++position) {
        const char character = writer.random.one_of(characters);
        *list.string += character;
        if (position < room) {
            list.items.push_back({writer.program.number(character), position});
        }
    }
    return list;
}

/// Gives values to the elements of a local array that its declaration leaves without one.
void fill_rest(Writer& writer, Variable* array) {
    const auto fill = [&](Expression* element) {
        writer.assign(element, writer.expressions.value(array->type, 1, Access::Private));
    };
    if (!array->initialiser) {
        writer.for_each_element(array, fill);
        return;
    }
    const int given = static_cast<int>(array->initialiser->items.size());
    const bool is_zero = array->is_const || array->type == Type::Char || writer.program.has(Feature::ZeroTails);
    if (!is_zero && given < array->extents[0]) {
        Counting rest = writer.upwards(array->extents[0]);
        rest.first = writer.program.number(given);
        writer.counted_loop(
            rest, [&](Variable* counter) { fill(writer.program.place(array, {writer.program.place(counter)})); });
    }
}

} // namespace

std::vector<int> any_extents(Context& context) {
    if (!context.tries(Feature::Matrices, 30)) {
        return {context.random.one_of({1, 2, 4, 4, 5, 8, 8, 10, 17})};
    }
    std::vector<int> extents{context.random.between(2, 4), context.random.between(3, 4)};
    if (!context.program.is(Family::Buaa) && context.random.chance(20)) {
        extents.insert(extents.begin(), 2);
    }
    return extents;
}

Variable* declare_scalar(Writer& writer, Storage storage) {
    Context& context = writer.context;
    Variable variable{.name = "", .type = context.any_type(), .storage = storage};
    variable.is_const = storage != Storage::Static && context.tries(Feature::Const, 15);
    if (storage == Storage::Local && !variable.is_const) {
        return writer.local(writer.expressions.value(variable.type, 2, writer.access()), variable.type);
    }
    if (variable.is_const || writer.random.chance(80)) {
        variable.initialiser = Initialiser{constant_expression(context, variable.type, storage)};
    }
    return writer.declare(std::move(variable));
}

Variable* declare_array(Writer& writer, Storage storage, std::vector<int> extents, Type type, bool is_const) {
    Context& context = writer.context;
    Variable array{.name = "", .type = type, .extents = std::move(extents), .storage = storage, .is_const = is_const};
    if (context.tries(Feature::BeyondC, 50)) {
        array.size_constant = writer.declare({.name = context.fresh_name('N'),
                                              .storage = storage == Storage::Global ? storage : Storage::Local,
                                              .is_const = true,
                                              .is_pinned = true,
                                              .initialiser = Initialiser{writer.program.number(array.extents[0])}});
    }
    const bool can_list =
        writer.program.has(Feature::Lists) && (array.elements() <= 32 || writer.program.has(Feature::ShortLists));
    if (is_const || (can_list && writer.random.chance(75))) {
        const bool is_string = type == Type::Char && array.extents.size() == 1 && writer.random.chance(50);
        array.initialiser = is_string ? initial_string(writer, array.extents[0]) : initial_list(writer, array, 0, 0);
    }
    Variable* declared = writer.declare(std::move(array));
    if (storage == Storage::Local) {
        std::erase(context.visible, declared);
        fill_rest(writer, declared);
        context.visible.push_back(declared);
    }
    return declared;
}

} // namespace quadc::judge::generate
