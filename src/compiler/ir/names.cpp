// Makes names unique by numbering the later claims to each.
#include "ir/names.h"

#include "ir/walk.h"
#include "support/text.h"

#include <algorithm>
#include <unordered_map>

namespace quadc::ir {
namespace {

class NamePool {
public:
    explicit NamePool(std::size_t expected) : claims_(expected) {}

    /// Keeps a name from being given out as it is.
    void reserve(const std::string& name) { claims_.try_emplace(name, 0); }

    std::string claim(const std::string& wanted) {
        const auto [entry, is_new] = claims_.try_emplace(wanted, 0);
        if (is_new) {
            return wanted;
        }
        int& count = entry->second;
        std::string numbered;
        do {
            numbered = wanted + "." + std::to_string(++count);
        } while (!claims_.try_emplace(numbered, 0).second);
        return numbered;
    }

private:
    std::unordered_map<std::string, int> claims_;
};

bool keeps_its_name(const Function& function) {
    return function.is_exported || function.is_external();
}

} // namespace

bool is_numbered_temp(std::string_view name) {
    return name.size() > 1 && name.front() == 't' && std::ranges::all_of(name.substr(1), is_digit);
}

ModuleNames::ModuleNames(const Module& module) {
    NamePool pool(module.functions.size() + module.globals.size());
    for (const Function& function : module.functions) {
        if (function.is_exported) {
            pool.reserve(function.name);
        }
    }
    for (const Function& function : module.functions) {
        functions.add(keeps_its_name(function) ? function.name : pool.claim(function.name));
    }
    for (const Global& global : module.globals) {
        globals.add(pool.claim(global.name.empty() ? "global" : global.name));
    }
}

std::set<std::string> linker_names(const Module& module) {
    std::set<std::string> names;
    for (const Function& function : module.functions) {
        if (keeps_its_name(function)) {
            names.insert(function.name);
        }
    }
    return names;
}

FunctionNames::FunctionNames(const Function& function) : temps_(function.temps.size()) {
    NamePool pool(function.names.size());
    const auto name_variable = [&](const std::string& wanted) {
        if (wanted == "_" || is_numbered_temp(wanted)) {
            pool.reserve(wanted);
        }
        return variables.add(pool.claim(wanted));
    };
    std::uint32_t numbered = 0;
    const auto name_temp = [&](Operand operand) {
        if (!operand.is_temp()) {
            return;
        }
        TempName& name = temps_[operand.temp()];
        if (const NameId variable = function.temps[operand.temp()].name; variable && !name.variable) {
            name.variable = name_variable(function.names[variable]);
        } else if (!variable && name.number == 0) {
            name.number = ++numbered;
        }
    };
    variables.reserve(function.names.size());
    std::ranges::for_each(function.parameters, name_temp);
    for_each_quad(function, [&](const Quad& quad) {
        for_each_use(function, quad, name_temp);
        name_temp(quad.result);
    });

    NamePool objects(function.locals.size());
    for (const Object& local : function.locals) {
        locals.add(objects.claim(local.name.empty() ? "local" : local.name));
    }
}

void FunctionNames::append_name(TextBuffer& out, TempId temp) const {
    const TempName& name = temps_[temp];
    if (name.variable) {
        out.append(variables[name.variable]);
    } else if (name.number != 0) {
        out.append('t');
        out.append_number(name.number);
    }
}

std::string FunctionNames::name_of(TempId temp) const {
    TextBuffer out;
    append_name(out, temp);
    return std::string(out.view());
}

} // namespace quadc::ir
