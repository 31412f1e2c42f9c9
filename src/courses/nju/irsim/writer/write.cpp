// Takes each function through the steps, and prints it. irsim knows a variable or a label by its name alone, so every
// name gets a number that is used once in the whole file.
#include "courses/nju/irsim/writer/procedure.h"

#include "ir/names.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace quadc::courses::nju::irsim::writer {
namespace {

class Printer {
public:
    explicit Printer(const ir::Module& module)
        : names_(module), function_names_(names_.functions.begin(), names_.functions.end()) {}

    void print(ir::FunctionId id, const ir::Function& function, const Procedure& procedure) {
        function_ = &function;
        temps_.assign(procedure.temp_count, "");
        locals_.assign(function.locals.size(), "");
        labels_ = IdVector<BlockId, std::string>(procedure.blocks.size());
        const std::vector<BlockId> order = lay_out(procedure);
        name_labels(procedure, order);
        code_.add_line(fmt::format("FUNCTION {} :", names_.functions[id]), function.position);
        for (const ir::TempId parameter : function.parameters) {
            code_.add_line("PARAM " + temp(static_cast<std::int32_t>(parameter.index())), function.position);
        }
        declare_locals(procedure);
        for (std::size_t index = 0; index < order.size(); ++index) {
            print_block(order[index], procedure.blocks[order[index]],
                        index + 1 < order.size() ? order[index + 1] : BlockId());
        }
    }

    codegen::Assembly finish() { return std::move(code_); }

private:
    /// A name of the source, cut short and made to begin with a letter.
    std::string numbered(std::string_view name) {
        constexpr std::size_t longest = 32;
        std::string plain(name.substr(0, longest));
        std::ranges::replace_if(
            plain, [](char byte) { return std::isalnum(static_cast<unsigned char>(byte)) == 0; }, '_');
        const bool starts_well = !plain.empty() && plain.front() != '_' && !is_digit(plain.front());
        return fmt::format("{}{}_{}", starts_well ? "" : "v", plain, ++variable_count_);
    }

    const std::string& temp(std::int32_t number) {
        std::string& name = temps_[number];
        if (name.empty()) {
            const ir::TempId id(number);
            const ir::NameId variable = function_->temps.contains(id) ? function_->temps[id].name : ir::NameId();
            name = variable ? numbered(function_->names[variable]) : fmt::format("t{}", ++variable_count_);
        }
        return name;
    }

    void declare_locals(const Procedure& procedure) {
        for (const Block& block : procedure.blocks) {
            for (const Line& line : block.lines) {
                for (const Value& value : {line.result, line.left, line.right}) {
                    if (value.is_local && locals_[value.number].empty()) {
                        const ir::Object& local = function_->locals[ir::LocalId(value.number)];
                        locals_[value.number] = numbered(local.name);
                        declare(locals_[value.number], local.count);
                    }
                }
            }
        }
    }

    /// A single word needs no DEC.
    void declare(const std::string& name, std::int64_t words) {
        if (words > 1) {
            code_.add_line(fmt::format("DEC {} {}", name, words * word_bytes), function_->position);
        }
    }

    void name_labels(const Procedure& procedure, const std::vector<BlockId>& order) {
        IdVector<BlockId, bool> is_target(procedure.blocks.size());
        for (std::size_t index = 0; index < order.size(); ++index) {
            const Block& block = procedure.blocks[order[index]];
            if (block.taken) {
                is_target[block.taken] = true;
            }
            if (block.next && (index + 1 == order.size() || order[index + 1] != block.next)) {
                is_target[block.next] = true;
            }
        }
        for (const BlockId block : order) {
            while (is_target[block] && (labels_[block].empty() || function_names_.contains(labels_[block]))) {
                labels_[block] = fmt::format("label{}", ++label_count_);
            }
        }
    }

    std::string text_of(Value value) {
        switch (value.mode) {
        case Mode::None: return "";
        case Mode::Constant: return fmt::format("#{}", value.number);
        case Mode::Address: return "&" + locals_[value.number];
        case Mode::Dereference: return value.is_local ? locals_[value.number] : "*" + temp(value.number);
        default: return temp(value.number);
        }
    }

    std::string text_of(const Line& line, BlockId taken) {
        const std::string left = text_of(line.left);
        const std::string right = text_of(line.right);
        const std::string result = text_of(line.result);
        switch (line.kind) {
        case Kind::Copy: return fmt::format("{} := {}", result, left);
        case Kind::Compute:
            return fmt::format("{} := {} {} {}", result, left,
                               line.op == ir::Op::FloorDiv ? "/" : info(line.op).spelling, right);
        case Kind::If:
            return fmt::format("IF {} {} {} GOTO {}", left, ir::name_of(line.relation), right, labels_[taken]);
        case Kind::Call: return fmt::format("{} := CALL {}", result, names_.functions[line.callee]);
        case Kind::Arg: return "ARG " + left;
        case Kind::Read: return "READ " + result;
        case Kind::Write: return "WRITE " + left;
        default: return "RETURN " + left;
        }
    }

    void print_block(BlockId id, const Block& block, BlockId following) {
        if (!labels_[id].empty()) {
            code_.add_line(fmt::format("LABEL {} :", labels_[id]),
                           code_.positions.back()); // only the line above pays for it
        }
        for (const Line& line : block.lines) {
            if (line.kind != Kind::Goto) {
                code_.add_line(text_of(line, block.taken), line.position);
            }
        }
        if (block.next && block.next != following) {
            code_.add_line("GOTO " + labels_[block.next], block.lines.back().position);
        }
    }

    const ir::ModuleNames names_;
    const std::set<std::string> function_names_;
    codegen::Assembly code_;
    std::size_t variable_count_ = 0;
    std::size_t label_count_ = 0;

    const ir::Function* function_ = nullptr;
    std::vector<std::string> temps_;
    std::vector<std::string> locals_;
    IdVector<BlockId, std::string> labels_;
};

} // namespace

codegen::Assembly write(const ir::Module& module, int level) {
    Printer printer(module);
    for (const ir::FunctionId id : module.functions.ids()) {
        const ir::Function& function = module.functions[id];
        if (function.is_external()) {
            continue;
        }
        Procedure procedure = select(module, function);
        skip_empty_blocks(procedure);
        if (level >= 1) {
            improve(procedure);
        }
        orient_branches(procedure);
        if (level >= 2) {
            duplicate_tails(procedure);
            improve(procedure);
        }
        printer.print(id, function, procedure);
    }
    return printer.finish();
}

} // namespace quadc::courses::nju::irsim::writer
