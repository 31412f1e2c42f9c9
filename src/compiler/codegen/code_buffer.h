// The backpatching code buffer, through which every target writes its assembly in one pass (Dragon book, section 6.7).
//
// A label stands for a number that may not be known yet: the address of a block, or the size of an activation record.
// An instruction that needs an unknown one leaves a hole, which joins the label's list. When the label is defined, each
// hole on its list is filled, by the same routine that would have written the instruction at once.
#pragma once

#include "codegen/machine.h"
#include "support/trace.h"

#include <functional>
#include <optional>
#include <string>

namespace quadc::codegen {

using LabelId = Id<struct LabelTag>;

/// Lines of code, each ended by a newline.
struct Assembly {
    std::string text;
    std::vector<Offset> positions{}; ///< for each line, the source position that it serves, or no_offset

    void add_line(std::string_view line, Offset position = no_offset);
};

/// Takes a text piece by piece, so that the whole text does not have to be in memory.
using TextSink = std::function<void(std::string_view piece)>;

/// An instruction whose text depends on a label's value.
struct Hole {
    Instruction instruction;
    LabelId label;
    int length = 1;           ///< the most machine instructions that may fill it
    std::int64_t address = 0; ///< set by the buffer
};

class CodeBuffer {
public:
    /// Adds the lines for a hole, given its label's value. The buffer's address is then the hole's.
    using Filler = std::function<void(const Hole& hole, std::int64_t value)>;

    CodeBuffer(Filler filler, Trace trace) : filler_(std::move(filler)), trace_(std::move(trace)) {}

    /// Counts machine instructions. Each hole counts in full, so a difference of addresses is never too small.
    std::int64_t address() const { return address_; }

    /// The source position that the coming lines serve.
    void set_position(Offset position) { position_ = position; }

    /// Makes room for about so many lines, so that a long text is not copied as it grows.
    void reserve(std::size_t lines);

    /// Adds a line that assembles to `length` machine instructions.
    void add_line(std::string_view text, int length);

    LabelId add_label(std::string name) { return labels_.add({std::move(name)}); }
    const std::string& name_of(LabelId label) const { return labels_[label].name; }

    /// Forgets a label and all that were added after it. No hole may be waiting for one of them.
    void forget_labels_from(LabelId first) { labels_.resize(first.index()); }

    /// Writes the instruction now if its label has a value, and leaves a hole if not.
    void refer(Hole hole);

    /// Gives a label its value, and fills its holes.
    void define(LabelId label, std::int64_t value);

    /// Once the finished text is long, gives it away and forgets it.
    void hand_over(const TextSink& sink);

    /// All that was written and not handed over. Throws InternalError if a hole is still open.
    Assembly finish();

private:
    using GapId = Id<struct GapTag>;

    /// The place of a hole in `pending_`, and the lines that fill it.
    struct Gap {
        Hole hole;
        Offset position;
        std::size_t bytes_before;
        std::size_t lines_before;
        Assembly patch{};
    };

    struct Label {
        std::string name;
        std::optional<std::int64_t> value{};
        std::vector<GapId> gaps{}; ///< the holes that wait for the value
    };

    void fill(GapId id, std::int64_t value);
    void insert_patches();

    Filler filler_;
    Trace trace_;
    IdVector<LabelId, Label> labels_;
    IdVector<GapId, Gap> gaps_;
    std::size_t open_gaps_ = 0;
    GapId being_filled_;
    std::int64_t address_ = 0;
    Offset position_ = no_offset;
    Assembly finished_; ///< has no holes
    Assembly pending_;  ///< the lines after those
};

} // namespace quadc::codegen
