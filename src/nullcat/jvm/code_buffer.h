// Collects one method's bytecode. A forward branch is emitted with a hole for its target, and backpatched when the
// target is reached. The buffer follows the types in the locals and on the stack, so that it can describe each target
// to the verifier, and it drops code that nothing can reach, which the verifier would want described too.
#pragma once

#include "nullcat/jvm/opcodes.h"
#include "nullcat/jvm/stack_map.h"
#include "support/trace.h"

namespace quadc::nullcat {

constexpr std::size_t max_code_bytes = UINT16_MAX;

/// Thrown where a method's code or stack passes the JVM's limit.
struct MethodTooLarge {};

/// Thrown where a branch cannot reach its target in 16 bits. The method must be generated again, with far branches.
struct BranchTooFar {};

struct LineStart {
    std::size_t address;
    int line;
};

/// Where a local lives, and for how long.
struct LocalSpan {
    const Local* local;
    int slot;
    std::size_t begin;
    std::size_t end = 0;
};

struct Code {
    std::string bytes{};
    int max_stack = 0;
    int max_locals = 0;
    std::vector<LineStart> lines{};
    std::vector<LocalSpan> locals{};
    Table frames{};
};

/// The addresses of branches that wait for one target.
using Holes = std::vector<std::size_t>;

inline void merge(Holes& into, const Holes& more) {
    into.insert(into.end(), more.begin(), more.end());
}

class CodeBuffer {
public:
    struct Settings {
        const Source& source;
        const Trace& trace;
        bool has_far_branches;
    };

    /// `parameters` begin with `this`, unless the method is static.
    CodeBuffer(ConstantPool& pool, std::span<const Local* const> parameters, bool is_constructor, Settings settings);

    bool is_reachable() const { return is_reachable_; }

    /// The instructions that follow come from this place in the source.
    void locate(Offset position);

    // An instruction, by the size of its operand. The caller accounts for its effect on the stack.
    void emit(Opcode opcode);
    void emit_byte(Opcode opcode, int operand);
    void emit_short(Opcode opcode, int operand);
    void emit_interface_call(PoolIndex method, int argument_slots);
    void emit_return(Opcode opcode);

    void push(TypeRef type) { push(VerifierType{type}); }
    void pop(std::size_t count = 1);
    void duplicate();

    /// Pushes an object whose constructor has yet to be called.
    void allocate(TypeRef type);

    /// Notes that the superclass's constructor has been called.
    void this_is_constructed() { locals_.front().state = VerifierType::State::Ready; }

    // Locals have their slots in order of declaration, and give them up when their scope closes.
    void load(const Local* local);
    void store(const Local* local);
    void increment(const Local* local, int step);
    void store_new(const Local* local);
    std::size_t open_scope() const { return locals_.size(); }
    void close_scope(std::size_t scope);

    /// A branch, conditional or not, whose operands the caller has popped.
    Holes jump(Opcode opcode);

    /// Makes the holes lead to the next instruction.
    void backpatch(const Holes& holes);

    /// The address of the next instruction, as a target for `jump_back`.
    std::size_t loop_head();
    void jump_back(std::size_t head);

    Code finish();

private:
    std::size_t here() const { return out_.bytes.size(); }
    void push(VerifierType value);
    void add_local(const Local* local);
    void access(Opcode family, Opcode short_family, const Local* local);
    std::size_t emit_branch(Opcode opcode);
    void fill(std::size_t hole, std::size_t target);
    void mark_target();

    ConstantPool& pool_;
    Settings settings_;
    ByteWriter out_;
    Code code_;
    bool is_reachable_ = true;
    Offset position_ = 0;
    int line_ = 0;

    std::vector<VerifierType> stack_;
    int stack_slots_ = 0;
    std::vector<VerifierType> locals_;
    std::vector<std::size_t> open_spans_; ///< for each of `locals_`, its index in `code_.locals`
    int local_slots_ = 0;
    std::unordered_map<const Local*, int> slots_;
    std::optional<StackMapWriter> stack_map_;
};

} // namespace quadc::nullcat
