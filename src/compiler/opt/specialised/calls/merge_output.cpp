// Output merging: neighbouring calls that print constants become one call that prints a string. This is done on a
// target where printing a string costs no more than printing a character.
//
// The rewrite is legal when the calls are in one block, and nothing between them can print, stop the program or fail to
// return. So no other call lies between them, and no division that may trap.
#include "opt/passes.h"

#include <map>
#include <utility>

namespace quadc::opt {
namespace {

class OutputMerger {
public:
    explicit OutputMerger(Program& program)
        : program_(program), module_(program.module), put_string_(module_.declare(ir::Routine::PutString)),
          put_char_(module_.declare(ir::Routine::PutChar)) {
        for (const Function& function : module_.functions) {
            routines_.add(function.routine());
        }
    }

    bool merge(Function& function, Block& block) {
        Run run;
        bool has_changed = false;
        for (Quad& quad : block.quads) {
            if (const std::optional<std::string> text = constant_text(function, quad)) {
                run.calls.push_back(&quad);
                run.text += *text;
            } else if (ends_run(quad)) {
                has_changed |= replace(function, std::exchange(run, {}));
            }
        }
        std::erase_if(block.quads, [](const Quad& quad) { return quad.op == Op::Call && quad.arg1.is_none(); });
        return has_changed;
    }

private:
    struct Run {
        std::vector<Quad*> calls{};
        std::string text{};
    };

    static bool ends_run(const Quad& quad) {
        return quad.op == Op::Call || ir::is_terminator(quad.op) || (ir::is_pure(quad.op) && !is_speculable(quad));
    }

    /// Simulators print a lone character past ASCII differently from one in a string, so those are left alone.
    std::optional<std::string> constant_text(const Function& function, const Quad& quad) const {
        if (quad.op != Op::Call || quad.defined() || function.arguments(quad).size() != 1) {
            return std::nullopt;
        }
        const std::optional<ir::Routine> routine = routines_[quad.arg1.function()];
        const Operand value = function.arguments(quad)[0];
        if (routine == ir::Routine::PutString && value.is_global() && module_.globals[value.global()].is_constant &&
            module_.globals[value.global()].element == Type::I8) {
            return ir::string_of(module_.globals[value.global()]);
        }
        if (routine == ir::Routine::PutChar && value.is_int() && value.int_value() > 0 &&
            value.int_value() <= INT8_MAX) {
            return std::string(1, static_cast<char>(value.int_value()));
        }
        if ((routine == ir::Routine::PutInt || routine == ir::Routine::Write) && value.is_int()) {
            return std::to_string(value.int_value()) + (routine == ir::Routine::Write ? "\n" : "");
        }
        return std::nullopt;
    }

    /// The first call prints everything; the others are marked for deletion.
    bool replace(Function& function, const Run& run) {
        const bool is_character = run.text.size() == 1 && static_cast<unsigned char>(run.text[0]) <= INT8_MAX;
        if (run.calls.empty() ||
            (run.calls.size() == 1 && !(is_character && run.calls[0]->arg1 == Operand(put_string_)))) {
            return false;
        }
        for (Quad* const call : run.calls) {
            call->arg1 = {};
        }
        Quad& first = *run.calls.front();
        first.arg1 = is_character ? put_char_ : put_string_;
        function.arguments(first) = {is_character ? constant(run.text[0]) : string_for(run.text)};
        program_.remark(first.position, "merged {} pieces of constant output", run.calls.size());
        return true;
    }

    Operand string_for(const std::string& text) {
        GlobalId& global = strings_[text];
        return global = global ? global : module_.add_string(text);
    }

    Program& program_;
    Module& module_;
    const FunctionId put_string_;
    const FunctionId put_char_;
    IdVector<FunctionId, std::optional<ir::Routine>> routines_;
    std::map<std::string, GlobalId> strings_;
};

} // namespace

bool merge_output(Program& program) {
    if (!program.costs.has_cheap_strings) {
        return false;
    }
    const std::size_t function_count = program.module.functions.size();
    OutputMerger merger(program);
    bool has_changed = program.module.functions.size() > function_count;
    for (Function& function : program.module.functions) {
        for (Block& block : function.blocks) {
            has_changed |= merger.merge(function, block);
        }
    }
    return has_changed;
}

} // namespace quadc::opt
