// A recursive-descent parser for descriptors and generic signatures.
#include "nullcat/library/signatures.h"

#include "support/failure.h"
#include "support/limits.h"

namespace quadc::nullcat {
namespace {

class SignatureParser {
public:
    SignatureParser(std::string_view text, TypeTable& types) : rest_(text), types_(types) {}

    // method: [type_parameters] "(" {type} ")" (type | "V") {"^" reference}
    MethodSignature method() {
        MethodSignature parsed{type_parameters()};
        require(accept('('));
        while (!accept(')')) {
            parsed.parameters.push_back(type());
        }
        parsed.result = accept('V') ? types_.basic(TypeKind::Void) : type();
        return parsed;
    }

    // class: [type_parameters] class_type {class_type}
    ClassSignature class_header() {
        ClassSignature parsed{type_parameters()};
        do {
            parsed.supertypes.push_back(class_type());
        } while (!rest_.empty());
        return parsed;
    }

    // type: primitive | reference
    TypeRef type() {
        for (const Primitive& primitive : primitives) {
            if (accept(primitive.descriptor)) {
                return types_.basic(primitive.kind);
            }
        }
        return reference();
    }

private:
    static void require(bool holds) {
        if (!holds) {
            throw InputError("it has a malformed descriptor or signature");
        }
    }

    bool accept(char expected) {
        const bool found = rest_.starts_with(expected);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    std::string_view name() {
        const std::string_view found = rest_.substr(0, rest_.find_first_of(".;<>:"));
        require(!found.empty());
        rest_.remove_prefix(found.size());
        return found;
    }

    // type_parameters: "<" {name ":" [reference] {":" reference}} ">"
    std::vector<TypeParameter> type_parameters() {
        std::vector<TypeParameter> parameters;
        if (!accept('<')) {
            return parameters;
        }
        while (!accept('>')) {
            TypeParameter parameter{std::string(name())};
            while (accept(':')) {
                if (!rest_.starts_with(':')) {
                    parameter.bounds.push_back(reference());
                }
            }
            require(!parameter.bounds.empty());
            parameters.push_back(std::move(parameter));
        }
        return parameters;
    }

    // reference: "[" type | "T" name ";" | class_type
    TypeRef reference() {
        require(++depth_ <= limits::nesting);
        TypeRef parsed = nullptr;
        if (accept('[')) {
            parsed = types_.array_of(type());
            require(parsed->dimensions() <= max_dimensions);
        } else if (accept('T')) {
            parsed = types_.variable(name());
            require(accept(';'));
        } else {
            parsed = class_type();
        }
        --depth_;
        return parsed;
    }

    // class_type: "L" name [arguments] {"." name [arguments]} ";"
    TypeRef class_type() {
        require(accept('L'));
        std::string class_name(name());
        Types own_arguments = arguments();
        while (accept('.')) {
            class_name.append("$").append(name());
            own_arguments = arguments();
        }
        require(accept(';'));
        return types_.class_type(class_name, std::move(own_arguments));
    }

    // arguments: "<" {"*" | ["+" | "-"] reference} ">"
    Types arguments() {
        Types parsed;
        if (!accept('<')) {
            return parsed;
        }
        while (!accept('>')) {
            if (accept('*')) {
                parsed.push_back(types_.around(TypeKind::Open, types_.object()));
            } else if (accept('+')) {
                parsed.push_back(types_.around(TypeKind::Extends, reference()));
            } else if (accept('-')) {
                parsed.push_back(types_.around(TypeKind::Super, reference()));
            } else {
                parsed.push_back(reference());
            }
        }
        return parsed;
    }

    std::string_view rest_;
    TypeTable& types_;
    int depth_ = 0;
};

} // namespace

TypeRef parse_field_signature(std::string_view text, TypeTable& types) {
    return SignatureParser(text, types).type();
}

MethodSignature parse_method_signature(std::string_view text, TypeTable& types) {
    return SignatureParser(text, types).method();
}

ClassSignature parse_class_signature(std::string_view text, TypeTable& types) {
    return SignatureParser(text, types).class_header();
}

} // namespace quadc::nullcat
