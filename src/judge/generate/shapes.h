// The shapes that random code is made of: plain statements, and the patterns that optimisers look for and get wrong.
// Each program draws its own weights for them (swarm testing), so that programs differ in kind as well as in detail.
#pragma once

#include "judge/generate/writer.h"

#include <span>

namespace quadc::judge::generate {

class Composer;

struct Shape {
    int weight;
    Features needs;
    bool nests; ///< it holds further shapes

    /// Writes nothing if the shape does not fit this place.
    void (*write)(Composer& composer);
};

std::span<const Shape> straight_shapes();
std::span<const Shape> branch_shapes();
std::span<const Shape> loop_shapes();
std::span<const Shape> kernel_shapes();

/// A writer that can fill a block with shapes.
class Composer : public Writer {
public:
    explicit Composer(Context& where);

    /// Writes shapes until about `count` statements have been added.
    void statements(int count);

    /// A few statements, for the body of a branch or loop.
    void some_statements() { statements(random.between(1, 4)); }

    /// A variable of that type that may be assigned here, or null.
    Variable* writable(Type type, std::size_t dimensions = 0);

    /// An int that may be assigned here; a new local if there is no other.
    Variable* accumulator();

    /// Makes a value matter to the result, by printing it or else by adding it to a variable.
    void use(Expression* value);

private:
    std::vector<const Shape*> lots_; ///< each shape as often as its weight
};

} // namespace quadc::judge::generate
