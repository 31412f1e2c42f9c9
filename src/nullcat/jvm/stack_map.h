// The frames that tell the JVM's verifier what is in the locals and on the stack wherever a branch lands (JVMS 4.7.4).
// They need no data-flow analysis: a local has a value from its declaration on, and is described by its declared type.
#pragma once

#include "nullcat/jvm/constant_pool.h"

namespace quadc::nullcat {

/// A value as the verifier sees it.
struct VerifierType {
    enum class State : std::uint8_t { Ready, UnconstructedThis, Unconstructed };

    TypeRef type;
    State state = State::Ready;
    std::size_t made_at = 0; ///< for an unconstructed object, the address of its `new`

    bool operator==(const VerifierType&) const = default;
};

struct Frame {
    std::size_t address = 0;
    std::vector<VerifierType> locals{};
    std::vector<VerifierType> stack{};
};

class StackMapWriter {
public:
    /// The verifier works out the frame on entry for itself.
    StackMapWriter(ConstantPool& pool, std::vector<VerifierType> locals_on_entry)
        : pool_(pool), previous_locals_(std::move(locals_on_entry)) {}

    /// Frames come in order of address. Of two at one address the later counts, since scopes have only closed between.
    void add(Frame frame);
    Table finish();

private:
    void write_pending();
    void write_types(ByteWriter& out, std::span<const VerifierType> types);

    ConstantPool& pool_;
    std::vector<VerifierType> previous_locals_;
    std::size_t after_previous_ = 0;
    std::optional<Frame> pending_;
    Table frames_;
};

} // namespace quadc::nullcat
