// The backpatching code buffer, through which every target writes its assembly in one pass.
//
// A label stands for a number that may not be known yet: the address of a block, or the size of a frame. An
// instruction that needs an unknown one leaves a hole, which joins the label's list. When the label is defined, each
// hole on its list is filled, by the same routine that would have written the instruction at once.
#pragma once

#include "codegen/machine.h"
#include "support/text_buffer.h"
#include "support/trace.h"

#include <string>

namespace quadc::codegen {

using LabelId = Id<struct LabelTag>;

/// An instruction whose text depends on a label's value.
struct Hole {
    Instruction instruction;
    LabelId label;
    int length = 1;           ///< the most machine instructions that may fill it
    std::int64_t address = 0; ///< set by the buffer
};

class CodeBuffer {
public:
    /// Writes the lines for a hole, given its label's value. The buffer's address is then the hole's.
    using Filler = std::function<void(const Hole& hole, std::int64_t value)>;

    CodeBuffer(Filler filler, Trace trace) : filler_(std::move(filler)), trace_(std::move(trace)) {}

    /// Counts machine instructions. Each hole counts in full, so a difference of addresses is never too small.
    std::int64_t address() const { return address_; }

    /// The source position that the coming lines serve.
    void set_position(Offset position) { position_ = position; }

    /// The text to append the current line to.
    TextBuffer& line() { return pending_.text; }

    /// Ends a line that assembles to `length` machine instructions.
    void end_line(int length) {
        pending_.text += '\n';
        pending_.positions.push_back(position_);
        address_ += length;
    }

    void add_line(std::string_view text, int length) {
        pending_.text += text;
        end_line(length);
    }

    LabelId add_label(std::string name) { return labels_.add({std::move(name)}); }
    const std::string& name_of(LabelId label) const { return labels_[label].name; }

    /// Writes the instruction now if its label has a value, and leaves a hole if not.
    void refer(Hole hole);

    /// Gives a label its value, and fills its holes.
    void define(LabelId label, std::int64_t value);

    /// Lines of text, with a source position for each.
    struct Lines {
        std::string text;
        std::vector<Offset> positions;
    };

    /// If no hole is open, moves the text so far to the finished part. Doing that often keeps the working part small.
    void flush();

    /// From now on, finished text goes to the sink whenever much has gathered, and its positions are dropped.
    void stream_to(TextSink sink) { sink_ = std::move(sink); }

    /// All that was written and has not gone to a sink. Throws InternalError if a hole is still open.
    Lines finish();

private:
    using GapId = Id<struct GapTag>;

    /// Lines that are still being written.
    struct Draft {
        TextBuffer text;
        std::vector<Offset> positions;

        void swap(Draft& other) noexcept {
            text.swap(other.text);
            positions.swap(other.positions);
        }
    };

    /// A place in a Draft.
    struct Mark {
        std::size_t byte = 0;
        std::size_t line = 0;
    };

    struct Gap {
        Hole hole;
        Offset position;
        Mark place;
        GapId next;         ///< on its label's list
        Mark patch_begin{}; ///< in `patches_`
        Mark patch_end{};
    };

    struct Label {
        std::string name;
        std::optional<std::int64_t> value{};
        GapId first_gap{};
    };

    static Mark end_of(const Draft& lines) { return {lines.text.size(), lines.positions.size()}; }
    void fill(Gap& gap, std::int64_t value);
    void finish_part(const Draft& lines, Mark begin, Mark end);

    Filler filler_;
    Trace trace_;
    TextSink sink_;
    IdVector<LabelId, Label> labels_;
    IdVector<GapId, Gap> gaps_;
    std::size_t open_gaps_ = 0;
    std::int64_t address_ = 0;
    Offset position_ = no_offset;
    Draft pending_;
    Draft patches_;
    Lines finished_;
};

} // namespace quadc::codegen
