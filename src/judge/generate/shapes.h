// Random code is made of shapes. A shape is a function that writes one pattern of statements, such as an assignment or
// a loop that an optimiser looks for. Each program gives the shapes its own random weights (swarm testing), so some
// programs use a shape often and others never use it.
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

    /// Makes the program's result depend on a value, by printing it or else by adding it to a variable.
    void use(Expression* value);

private:
    std::vector<const Shape*> weighted_shapes_; ///< each shape as often as its weight
};

} // namespace quadc::judge::generate
