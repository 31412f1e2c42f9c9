// Walks over a function's quadruples, in the order of its blocks. A visitor may change them, but must not add any.
#pragma once

#include "ir/module.h"

namespace quadc::ir {

template <typename MaybeConstFunction, typename Visitor>
void for_each_quad(MaybeConstFunction& function, Visitor visit) {
    for (auto& block : function.blocks) {
        for (auto& quad : block.quads) {
            visit(quad);
        }
    }
}

template <typename MaybeConstFunction, typename Visitor>
void for_each_call(MaybeConstFunction& function, Visitor visit) {
    for_each_quad(function, [&](auto& quad) {
        if (quad.op == Op::Call) {
            visit(quad);
        }
    });
}

} // namespace quadc::ir
