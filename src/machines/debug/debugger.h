// The debugger's commands, for any machine. Those of Louden's TM simulator keep their letters, meaning and wording.
#pragma once

#include "machines/debug/breakpoints.h"
#include "machines/debug/call_stack.h"
#include "machines/debug/dialogue.h"
#include "machines/debug/subject.h"
#include "machines/listing.h"

#include <functional>
#include <memory>
#include <span>

namespace quadc::compiler {
struct DebugInfo;
}

namespace quadc::machines::debug {

class Variables;

struct DebugOptions {
    std::optional<std::string> input{}; ///< for the program; without it, the user is asked
    std::uint64_t max_steps = 0;        ///< for one command; 0 for no limit
    MipsSystem mips_system = MipsSystem::Either;
    std::string architecture{}; ///< from -march=, for a file of RISC-V code

    /// If given, it gets the state of the program as JSON when the commands have ended. It needs `input`.
    std::function<void(const std::string& json)> take_state{};
};

class Debugger {
public:
    /// With `info`, which must outlive it, the debugger knows the source's variables and functions by name.
    Debugger(Subject& subject, const Listing& listing, User user, const DebugOptions& options,
             const compiler::DebugInfo* info = nullptr);
    ~Debugger();

    /// Takes commands until `q` or the end of input.
    void converse();

    /// All that the commands could show now, in state.cpp. `input` is what the program has been reading.
    std::string state_json(const std::string& input);

private:
    using Words = std::span<const std::string_view>;
    struct Command;
    static std::span<const Command> commands();
    void execute(std::string_view line);

    // Commands that look and set, in debugger.cpp.
    void show_registers(Words words);
    void list_instructions(Words words);
    void list_data(Words words);
    void list_source(Words words);
    void toggle_trace(Words words);
    void toggle_count();
    void set_breakpoint(Words words);
    void remove_breakpoint(Words words);
    void help(Words words);
    void quit(Words words);

    bool names_program_counter(std::string_view word) const;
    Address program_counter() const { return subject_.code_space().address_of(machine_.next_instruction()); }
    std::optional<Address> parse_base_address(std::string_view word) const;
    std::optional<Address> parse_address(std::string_view word) const;
    std::optional<std::int64_t> read_extent(Words words, Address& first) const;
    void break_at_line(std::int64_t line);
    void show_instruction(std::size_t index);
    void show_next() { show_instruction(machine_.next_instruction()); }

    // Commands about variables and calls, in inspection.cpp.
    void print(Words words);
    void print_all(Words words);
    void set_watchpoint(Words words);
    void show_frames(Words words);

    std::size_t current_depth();
    std::optional<Watch> machine_watch(std::string_view word) const;
    std::string why_unknown(std::string_view expression) const;
    std::string describe_frame(std::size_t depth) const;

    // Commands that move the program, in motion.cpp.
    void step(Words words);
    void go(Words words);
    void next_line(Words words);
    void step_back(Words words);
    void earlier_line(Words words);
    void go_back(Words words);
    void clear(Words words);

    struct Outcome {
        Stop stop{};
        std::string hits{}; ///< the breakpoints and watchpoints that ended the motion
        std::uint64_t steps = 0;
    };

    std::optional<std::uint64_t> read_step_count(Words words);
    Outcome advance(std::uint64_t most, const std::function<bool()>& has_arrived = {});
    void report(const Outcome& outcome, bool shows_count = false);
    void restart_silently();
    void replay(std::uint64_t steps, bool follows_calls);
    void return_to(std::uint64_t steps);

    Subject& subject_;
    Machine& machine_;
    Listing listing_;
    Dialogue dialogue_;
    std::uint64_t most_steps_;
    Breakpoints breakpoints_;
    CallStack stack_;
    std::unique_ptr<Variables> variables_;      ///< null without the source, and after optimisation
    std::optional<std::size_t> selected_depth_; ///< what `f n` has chosen, until the program moves

    Address next_listed_instruction_;
    Address next_listed_data_;
    bool is_tracing_ = false;
    bool is_counting_ = false;
    bool has_quit_ = false;
};

} // namespace quadc::machines::debug
