// The values that a grammar's actions pass around: ids of nodes, and lists of them. None is larger than eight bytes.
#pragma once

#include "lang/basic_types.h"
#include "support/id.h"

namespace quadc::ast {

using lang::TypeId;

using ExprId = Id<struct ExprTag>;
using StmtId = Id<struct StmtTag>;
using DeclaratorId = Id<struct DeclaratorTag>;

/// Each kind of node is numbered from a different start. A parser's union of values forgets the C++ type of an id, and
/// this lets the builder find it again.
constexpr std::uint32_t ids_of_one_kind = 1U << 30;
constexpr std::uint32_t first_statement_id = ids_of_one_kind;
constexpr std::uint32_t first_declarator_id = 2 * ids_of_one_kind;
constexpr std::uint32_t first_written_type_id = 3 * ids_of_one_kind;

/// Whether the id names a WrittenType, and not an entry of lang::Types.
constexpr bool is_written(TypeId type) {
    return type && type.index() >= first_written_type_id;
}

/// Nodes linked through their `next` members. Appending takes one step, and allocates nothing.
template <typename Key>
struct List {
    Key first{};
    Key last{};

    bool empty() const { return !first; }
};

using ExprList = List<ExprId>;
using StmtList = List<StmtId>;
using DeclaratorList = List<DeclaratorId>;

/// What a declaration declares. TypeName is C's `typedef`.
enum class Storage : std::uint8_t { Plain, Constant, Static, TypeName };

/// A variable that the source does not name, which an action uses to evaluate something once.
struct Temporary {
    DeclaratorId declarator;
};

} // namespace quadc::ast
