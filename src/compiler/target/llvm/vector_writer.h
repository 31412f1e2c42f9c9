// Writes operations on vectors as LLVM's text. Each lane gets exactly the result that its quadruple would give.
#pragma once

#include "ir/module.h"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

namespace quadc::target::llvm {

/// What vector code needs from the writer of the function that it is in.
class ScalarWriter {
public:
    virtual ~ScalarWriter() = default;

    template <typename... Arguments>
    void statement(std::string_view pattern, const Arguments&... arguments) {
        add_statement(fmt::vformat(pattern, fmt::make_format_args(arguments...)));
    }

    /// Writes an instruction that has a value, and returns the value's name.
    template <typename... Arguments>
    std::string compute(std::string_view pattern, const Arguments&... arguments) {
        std::string name = new_name();
        statement("{} = {}", name, fmt::vformat(pattern, fmt::make_format_args(arguments...)));
        return name;
    }

    virtual void add_statement(const std::string& text) = 0;
    virtual std::string new_name() = 0;
    virtual void open_block(const std::string& label) = 0;

    virtual std::string value(ir::Operand operand, ir::Type type) = 0;
    virtual std::string result_of(const ir::Quad& quad) = 0;
    virtual std::string element_pointer(const ir::Quad& quad) = 0;
    virtual void assign(ir::TempId temp, std::string value) = 0;

    /// Lets `value` give this for the temporary, without assigning it, until `forget_suppositions` is called.
    virtual void suppose(ir::TempId temp, std::string value) = 0;
    virtual void forget_suppositions() = 0;

    /// Whether the bits of a NaN in the temporary can be seen.
    virtual bool is_exposed(ir::TempId temp) const = 0;
};

class VectorWriter {
public:
    VectorWriter(ScalarWriter& out, int lanes) : out_(out), lanes_(lanes) {}

    std::string vector_of(ir::Type type) const;

    /// A constant whose lanes are `first`, `first + step`, and so on.
    std::string sequence(std::int32_t first, std::int32_t step) const;

    std::string in_every_lane(const std::string& scalar, ir::Type type);
    std::string load(const std::string& pointer, ir::Type type);
    void store(const std::string& vector, const std::string& pointer, ir::Type type);

    /// For a quadruple that has a vector form.
    std::string result_of(const ir::Quad& quad, const std::vector<std::string_view>& inputs);

    /// Moves each lane of integers down by so many places, and the lowest lanes to the top.
    std::string rotate(const std::string& vector, int places);

    /// Each lane is from `one` where `predicate`, such as `icmp slt`, holds between the two, and else from `other`.
    std::string choose_by(std::string_view predicate, const std::string& one, const std::string& other);

private:
    std::string choose(const std::string& mask, ir::Type type, std::string_view one, std::string_view other);
    std::string high_product(std::string_view left, std::string_view right);
    std::string with_canonical_nans(const std::string& numbers);

    ScalarWriter& out_;
    int lanes_;
};

} // namespace quadc::target::llvm
