// The bytecode for each kind of bound statement.
#include "nullcat/jvm/method_generator.h"

#include "nullcat/jvm/expression_generator.h"
#include "support/failure.h"

namespace quadc::nullcat {
namespace {

class StatementGenerator {
public:
    StatementGenerator(CodeBuffer& code, ExpressionGenerator& expressions) : code_(code), expressions_(expressions) {}

    void body(const Stmt& whole, TypeRef result) {
        statement(whole);
        if (!code_.is_reachable()) {
            return;
        }
        if (!result->is(TypeKind::Void)) {
            throw InternalError("control reaches the end of a function that must return a value");
        }
        code_.locate(whole.range.end - 1);
        code_.emit_return(Opcode::Return);
    }

private:
    struct LoopExits {
        Holes breaks{};
        Holes continues{};
    };

    void statement(const Stmt& stmt) {
        if (!code_.is_reachable()) {
            return;
        }
        code_.locate(stmt.range.begin);
        switch (stmt.kind) {
        case StmtKind::Block: block(stmt); break;
        case StmtKind::Declare:
            expressions_.value(*stmt.value);
            code_.store_new(stmt.local);
            break;
        case StmtKind::Assign: expressions_.assign(*stmt.target, *stmt.value); break;
        case StmtKind::Evaluate: expressions_.for_effect(*stmt.value); break;
        case StmtKind::If: if_statement(stmt); break;
        case StmtKind::Loop: loop(stmt); break;
        case StmtKind::Return: return_statement(stmt); break;
        case StmtKind::Break: merge(loops_.back().breaks, code_.jump(Opcode::Goto)); break;
        case StmtKind::Continue: merge(loops_.back().continues, code_.jump(Opcode::Goto)); break;
        }
    }

    void block(const Stmt& stmt) {
        const std::size_t scope = code_.open_scope();
        for (const Stmt* part : stmt.parts) {
            statement(*part);
        }
        code_.close_scope(scope);
    }

    Holes jump_unless(const Expr& test) {
        code_.locate(test.range.begin);
        return expressions_.jump_if(test, false);
    }

    void if_statement(const Stmt& stmt) {
        Holes done;
        for (std::size_t arm = 0; arm < stmt.parts.size(); ++arm) {
            const Holes next_arm = arm < stmt.tests.size() ? jump_unless(*stmt.tests[arm]) : Holes();
            statement(*stmt.parts[arm]);
            if (arm + 1 < stmt.parts.size()) {
                merge(done, code_.jump(Opcode::Goto));
            }
            code_.backpatch(next_arm);
        }
        code_.backpatch(done);
    }

    void loop(const Stmt& stmt) {
        const std::size_t head = code_.loop_head();
        loops_.push_back({.breaks = jump_unless(*stmt.value)});
        statement(*stmt.parts.front());
        code_.backpatch(loops_.back().continues);
        statement(*stmt.parts.back());
        code_.jump_back(head);
        code_.backpatch(loops_.back().breaks);
        loops_.pop_back();
    }

    void return_statement(const Stmt& stmt) {
        if (stmt.value == nullptr) {
            code_.emit_return(Opcode::Return);
            return;
        }
        expressions_.value(*stmt.value);
        code_.emit_return(Opcode::Ireturn + family_offset(stmt.value->type));
        code_.pop();
    }

    CodeBuffer& code_;
    ExpressionGenerator& expressions_;
    std::vector<LoopExits> loops_;
};

} // namespace

Code generate_method(Program& program, const ClassDefinition& owner, const MethodDefinition& definition,
                     ConstantPool& pool, const Trace& trace) {
    const Method& method = *definition.method;
    const Local* self = nullptr;
    std::vector<const Local*> parameters;
    if (!method.flags.has(Flags::Static)) {
        self = parameters.emplace_back(program.make.local({"this", owner.type}));
    }
    parameters.insert(parameters.end(), definition.parameters.begin(), definition.parameters.end());

    const auto generate = [&](bool has_far_branches) {
        if (trace) {
            const std::string_view again = has_far_branches ? ", again with far branches" : "";
            trace({"method", fmt::format("method {}.{}{}", owner.info->name, method.name, again),
                   definition.place.begin});
        }
        CodeBuffer code(pool, parameters, method.name == constructor_name,
                        {owner.file->source(), trace, has_far_branches});
        ExpressionGenerator expressions(program, pool, code, self);
        StatementGenerator(code, expressions).body(*definition.body, method.result);
        return code.finish();
    };
    try {
        return generate(false);
    } catch (const BranchTooFar&) {
        return generate(true);
    }
}

} // namespace quadc::nullcat
