// Makes symbols unique by adding a number to a repeated name, and writes the types and initial values of objects.
#include "courses/pku/koopa/write/spelling.h"

#include "courses/pku/koopa/vocabulary.h"
#include "ir/link.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace quadc::courses::pku::koopa {
namespace {

/// Koopa is linked with the C library, which would call a program's own functions of these names.
constexpr std::string_view allocator_symbols = "@malloc @calloc @realloc @free";

constexpr std::int64_t longest_plain_array = 4096;
constexpr std::int64_t row_length = 64;

/// A name in quadruples may have dots in it, and one in Koopa may not.
std::string symbol_for(char sigil, std::string_view name) {
    std::string symbol = sigil + std::string(name.empty() ? "object" : name);
    std::ranges::replace(symbol, '.', '_');
    return symbol;
}

std::string external_symbol(const ir::Function& external) {
    const std::optional<ir::Routine> routine = external.routine();
    return routine ? std::string(std::ranges::find(library_functions, *routine, &LibraryFunction::routine)->name)
                   : symbol_for('@', external.name);
}

/// Writes the part of a global that has that shape and begins at the cell `first`. `values` holds the initial values
/// from that cell on, and those that are written are taken from it.
void append_initialiser(std::string& text, ir::Type element, std::span<const std::int64_t> shape, std::int64_t first,
                        std::span<const ir::InitialValue>& values) {
    std::int64_t cells = 1;
    for (const std::int64_t length : shape) {
        cells *= length;
    }
    if (values.empty() || values.front().index >= first + cells) {
        text += shape.empty() ? "0" : "zeroinit";
    } else if (shape.empty()) {
        const std::int32_t number = values.front().value.int_value();
        text += std::to_string(element == ir::Type::I8 ? number & UINT8_MAX : number);
        values = values.subspan(1);
    } else {
        for (std::int64_t index = 0; index < shape.front(); ++index) {
            text += index == 0 ? "{" : ", ";
            append_initialiser(text, element, shape.subspan(1), first + index * (cells / shape.front()), values);
        }
        text += '}';
    }
}

} // namespace

bool SymbolPool::is_taken(const std::string& symbol) const {
    return claims_.contains(symbol) || (outer_ != nullptr && outer_->is_taken(symbol));
}

std::string SymbolPool::claim(char sigil, std::string_view name) {
    const std::string wanted = symbol_for(sigil, name);
    std::string symbol = wanted;
    while (is_taken(symbol)) {
        symbol = fmt::format("{}_{}", wanted, ++claims_[wanted]);
    }
    reserve(symbol);
    return symbol;
}

ModuleSpelling::ModuleSpelling(const ir::Module& module) : functions_(module.functions.size()) {
    pool_.reserve("@main");
    for (const LibraryFunction& function : library_functions) {
        pool_.reserve(function.name);
    }
    for (const std::string_view list : {forbidden_symbols, unsafe_symbols, allocator_symbols}) {
        for (const std::string_view symbol : split(list, ' ')) {
            pool_.reserve(symbol);
        }
    }
    for (const ir::FunctionId id : ir::called_externals(module)) {
        pool_.reserve(functions_[id] = external_symbol(module.functions[id]));
    }
    const ir::FunctionId main = module.find_defined("main");
    for (const ir::FunctionId id : module.functions.ids()) {
        if (!module.functions[id].is_external()) {
            functions_[id] = id == main ? "@main" : pool_.claim('@', module.functions[id].name);
        }
    }
    for (const ir::Global& global : module.globals) {
        globals_.add(pool_.claim('@', global.name));
    }
}

Shape shape_of(const ir::Object& local) {
    return local.count > 1 ? Shape{local.count} : Shape();
}

Shape shape_of(const ir::Global& global) {
    Shape shape = shape_of(static_cast<const ir::Object&>(global));
    const bool is_sparse = !global.initial.empty() && std::ssize(global.initial) < global.count / 2;
    while (is_sparse && shape.front() > longest_plain_array) {
        shape.front() = (shape.front() + row_length - 1) / row_length;
        shape.push_back(row_length);
    }
    return shape;
}

std::string type_text(ir::Type cell, const Shape& shape) {
    std::string text = cell == ir::Type::Ptr ? "*i32" : "i32";
    for (auto length = shape.rbegin(); length != shape.rend(); ++length) {
        text = fmt::format("[{}, {}]", text, *length);
    }
    return text;
}

std::string result_text(const ir::Function& function) {
    return function.return_type == ir::Type::Void ? "" : ": " + type_text(function.return_type);
}

std::string initialiser_text(const ir::Global& global) {
    if (global.initial.empty() || global.element == ir::Type::Ptr) {
        return "zeroinit";
    }
    std::string text;
    std::span<const ir::InitialValue> values = global.initial;
    append_initialiser(text, global.element, shape_of(global), 0, values);
    return text;
}

} // namespace quadc::courses::pku::koopa
