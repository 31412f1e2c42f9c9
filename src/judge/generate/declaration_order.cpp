// Rebuilds each block from its declarations and its other statements.
#include "judge/generate/declaration_order.h"

#include <algorithm>
#include <utility>

namespace quadc::judge::generate {
namespace {

void reorder_block(Program& program, Block& block) {
    Block declarations;
    Block statements;
    for (auto item = block.begin(); item != block.end(); ++item) {
        if (item->kind != Kind::Declare) {
            statements.push_back(std::move(*item));
            continue;
        }
        if (!statements.empty() && std::ranges::any_of(item->variables, &Variable::hides_another)) {
            statements.push_back({.kind = Kind::Compound, .body = Block(item, block.end())});
            break;
        }
        const bool is_late = !statements.empty();
        for (Variable* variable : item->variables) {
            if (is_late && variable->initialiser) {
                Expression* value = std::exchange(variable->initialiser, std::nullopt)->value;
                statements.push_back(
                    {Kind::Evaluate, program.make(Operator::Assign, {program.place(variable), value})});
            }
        }
        declarations.push_back(std::move(*item));
    }
    block = std::move(declarations);
    for (Statement& statement : statements) {
        reorder_block(program, statement.body);
        reorder_block(program, statement.otherwise);
        block.push_back(std::move(statement));
    }
}

} // namespace

void move_declarations_first(Program& program) {
    for (Function& function : program.functions) {
        reorder_block(program, function.body);
    }
}

} // namespace quadc::judge::generate
