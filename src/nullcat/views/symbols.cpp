// Prints the symbol table. A symbol's scope is the class or the function that declares it.
#include "nullcat/views/views.h"
#include "support/json.h"

namespace quadc::nullcat {
namespace {

struct SymbolRow {
    std::string scope;
    std::string_view name;
    std::string_view kind;
    std::string type;
    Range place;
};

void add_method_rows(std::vector<SymbolRow>& rows, const MethodDefinition& definition) {
    const Method& method = *definition.method;
    const bool is_constructor = method.name == constructor_name;
    const std::string_view name = is_constructor ? method.owner->name : method.name;
    const std::string_view kind = is_constructor                    ? "constructor"
                                  : method.flags.has(Flags::Static) ? "function"
                                                                    : "method";
    const std::string result = method.result->is(TypeKind::Void) ? "" : ": " + to_string(method.result);
    rows.push_back(
        {method.owner->name, name, kind, "(" + to_string(method.parameters) + ")" + result, definition.place});

    const std::string scope = fmt::format("{}.{}", method.owner->name, name);
    for (const Local* parameter : definition.parameters) {
        rows.push_back({scope, parameter->name, "parameter", to_string(parameter->type), parameter->place});
    }
    for (const Local* local : definition.locals) {
        rows.push_back({scope, local->name, local->is_val ? "val" : "var", to_string(local->type), local->place});
    }
}

void add_class_rows(std::vector<SymbolRow>& rows, const ClassDefinition& definition) {
    const ClassInfo& info = *definition.info;
    if (definition.node) {
        rows.push_back({"", info.name, info.is_interface() ? "annotation" : "class", describe(info), definition.place});
    }
    for (const FieldDefinition& each : definition.fields) {
        const Field& field = *each.field;
        rows.push_back({info.name, field.name, field.flags.has(Flags::Final) ? "val" : "var", to_string(field.type),
                        definition.file->tree().place(each.node)});
    }
    for (const MethodDefinition& method : definition.methods) {
        if (!method.is_hidden) {
            add_method_rows(rows, method);
        }
    }
}

} // namespace

std::string print_symbols(const Program& program, const Source& source, Format format) {
    std::vector<SymbolRow> rows;
    for (const ClassDefinition& definition : program.definitions) {
        if (&definition.file->source() == &source) {
            add_class_rows(rows, definition);
        }
    }
    constexpr std::string_view layout = "{:<20} {:>5}  {:<16} {:<11} {}\n";
    std::string text = fmt::format(layout, "scope", "line", "name", "kind", "type");
    Json list = Json::array();
    for (const auto& [scope, name, kind, type, place] : rows) {
        const int line = source.line_of(place.begin);
        if (format == Format::Json) {
            list.push_back({{"name", name},
                            {"kind", kind},
                            {"type", type},
                            {"scope", scope},
                            {"line", line},
                            {"begin", place.begin},
                            {"end", place.end}});
        } else {
            text += fmt::format(layout, scope, line, name, kind, type);
        }
    }
    return format == Format::Json ? json_text({{"symbols", std::move(list)}}) : text;
}

} // namespace quadc::nullcat
