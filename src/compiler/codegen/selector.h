// Instruction selection (Dragon book, sections 8.1.3 and 8.9): the walk over the quadruples, and the parts that are the
// same on every machine (copies, jumps and the calling convention). A target derives from Selector and translates the
// rest. From level 1, a pattern may cover several quadruples, by folding the definition of an operand into its use.
//
// The rewrite is legal when the folded quadruple is pure and comes earlier in the same basic block, none of its
// operands has been assigned since, and no timer call lies between the two. `definition` gives only such quadruples.
#pragma once

#include "codegen/description.h"
#include "codegen/jump_tables.h"
#include "ir/call_graph.h"

namespace quadc::codegen {

class Selector {
public:
    Selector(const ir::Module& module, Description machine, int level);
    virtual ~Selector() = default;

    /// Machine code over virtual registers for a defined function. Its calls clobber all that the calling convention
    /// allows. The function has no phis, and may have unreachable blocks at level 0.
    Function select_function(ir::FunctionId id);

    const Description& machine() const { return machine_; }
    const ir::CallGraph& calls() const { return calls_; }

protected:
    bool optimising() const { return level_ > 0; }

    /// Is called before each function's first quadruple.
    virtual void begin_function() {}

    /// Translates any quadruple but a Copy, a Call, a Jump or a Return. A Branch must end with `emit_branch`.
    /// The result may be one of the operands, so it must be written last.
    virtual void select(const ir::Quad& quad) = 0;

    /// Puts a number, or the address of a global or a local, in a register: if possible, by one Constant instruction.
    virtual void load_constant(Register into, ir::Operand constant) = 0;

    /// Ends with a branch that is taken if `value` is one of the `size` numbers from `least` on. Returns the register
    /// that then holds `value - least`.
    virtual Register select_bounds_check(ir::Operand value, std::int32_t least, std::int32_t size) = 0;

    /// Ends with a TableJump to the entry `index` of the table with that number.
    virtual void select_table_jump(Register index, std::int32_t table) = 0;

    /// Translates a call of a library routine in line and returns true, or leaves it to be called.
    virtual bool select_routine(ir::Routine /*routine*/, const ir::Quad& /*call*/) { return false; }

    const ir::Function& quads() const { return *quads_; }

    /// The virtual register of a temporary.
    static Register register_of(ir::Operand temp) { return Register(physical_count + temp.temp().index()); }
    static SlotId slot_of(ir::Operand local) { return SlotId(local.local().index()); }
    Register fresh(ir::Type type = ir::Type::I32) { return function_.registers.add({type}); }

    /// A register that holds the value, and must not be written.
    Register use(ir::Operand value);
    Register use(std::int32_t value) { return use(ir::Operand::integer(value)); }
    void assign(Register into, ir::Operand value);

    /// Appends an instruction. The reference is good until the next one.
    Instruction& emit(Kind kind);
    Instruction& emit(const Opcode& opcode, Register result, Register first = {}, Register second = {});
    Instruction& emit(const Opcode& opcode, Register result, Register source, std::int32_t immediate);
    Instruction& emit_binary(const Opcode& opcode, Register result, ir::Operand left, ir::Operand right);
    void emit_move(Register into, Register from);
    void emit_branch(ir::Relation relation, Register left, Register right = {});
    FixedId add_fixed(FixedRegisters touched) { return function_.fixed.add(touched); }

    /// Makes the latest instruction put its result in another register.
    void redirect_result(Register into) { code_.back().result = into; }

    /// Appends an instruction whose result is a new register, and returns that.
    template <typename... Operands>
    Register compute(const Opcode& opcode, ir::Type type, Operands... operands) {
        return emit(opcode, fresh(type), operands...).result;
    }

    /// When optimising, the quadruple with that op which gave a temporary its value earlier in this block, provided
    /// that its own operands still hold and that no timer call has come since. A pattern may compute from those
    /// operands; what it leaves unused is removed later.
    const ir::Quad* definition(ir::Operand value, ir::Op op) const;

    /// How many times the function reads a temporary. This and the next three are known only when optimising.
    int use_count(ir::Operand temp) const { return usage_[temp.temp()].reads; }

    /// Whether the current quadruple is the last in the function's text to read a temporary.
    bool is_last_use(ir::Operand temp) const { return usage_[temp.temp()].last_read == origin_; }

    /// Whether a temporary has one assignment, which dominates every read and precedes it in the function's text.
    bool is_assigned_once(ir::Operand temp) const { return usage_[temp.temp()].is_assigned_once; }

    /// Whether a temporary serves only as the base of loads, stores and other addresses.
    bool is_only_a_base(ir::Operand temp) const { return usage_[temp.temp()].base_reads == use_count(temp); }

    /// The quadruple after the current one, which must not be a terminator.
    const ir::Quad& next_quad() const { return quads_->blocks[origin_.block].quads[origin_.index + 1]; }

    /// Passes over that quadruple, which assigns nothing and has been translated with the current one.
    void skip_next_quad() { ++origin_.index; }

    /// The room that the function's local objects take.
    std::int64_t locals_size() const { return locals_size_; }

private:
    /// Where an argument is passed: in a register, or else on the stack.
    struct ArgumentPlace {
        Register reg;
        std::int64_t offset = 0;
    };

    struct Usage {
        int reads = 0;
        int base_reads = 0;
        Origin last_read{};
        BlockId assigned_in{};
        bool is_assigned_once = false;
    };

    void declare_registers_and_slots();
    void find_uses();
    void select_block(BlockId id);
    const std::vector<ArgumentPlace>& plan_arguments(const ir::Function& callee);
    void receive_parameters();
    void select_call(const ir::Quad& call);
    void select_return(const ir::Quad& quad);

    // jump_tables.cpp
    void insert_jump_table(const JumpTable& table);
    BlockId select_case_entry(const Case& taken);
    BlockId add_block(Block block);

    const ir::Module& module_;
    const Description machine_;
    const int level_;
    const ir::CallGraph calls_;
    const ir::FunctionId main_;
    const IdVector<ir::FunctionId, bool> may_time_;
    const RegisterSet caller_saved_;
    const ir::Function* quads_ = nullptr;
    Function function_;
    Origin origin_;
    std::uint32_t after_last_timer_ = 0; ///< an index in the current block
    std::vector<Instruction> code_;      ///< of the current block
    std::vector<ArgumentPlace> places_;
    IdVector<ir::TempId, Origin> latest_definition_;
    IdVector<ir::TempId, Usage> usage_;
    std::int64_t locals_size_ = 0;
};

} // namespace quadc::codegen
