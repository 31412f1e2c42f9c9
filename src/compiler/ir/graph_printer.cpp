// Quadruples as JSON, and flow graphs as text and drawings.
#include "ir/drawing.h"
#include "ir/flow_graph.h"
#include "ir/printer.h"
#include "support/json.h"
#include "support/lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace quadc::ir {
namespace {

std::vector<std::string> labels_of(std::span<const BlockId> blocks) {
    return transformed(blocks, label_of);
}

Json quad_json(const FunctionPrinter& printer, const Quad& quad, const Block& block, const Source& source) {
    const std::string text = printer.quad_text(quad, &block);
    const bool is_jump = quad.op == Op::Jump || quad.op == Op::Branch;
    const bool is_placed = quad.position != no_offset;
    return {{"op", text.substr(1, text.find_first_of(".,") - 1)},
            {"type", name_of(quad.type)},
            {"arg1", printer.operand_text(quad.arg1)},
            {"arg2", printer.operand_text(quad.arg2)},
            {"result", is_jump ? label_of(block.targets[0]) : printer.operand_text(quad.result)},
            {"text", text},
            {"line", is_placed ? Json(source.line_of(quad.position)) : Json()},
            {"offset", is_placed ? Json(quad.position) : Json()}};
}

Json blocks_json(const FunctionPrinter& printer, const Function& function, const Source& source) {
    const graph::FlowGraph edges = flow_graph_of(function);
    Json blocks = Json::array();
    for (const BlockId id : function.blocks.ids()) {
        const Block& block = function.blocks[id];
        Json quads = Json::array();
        for (const Quad& quad : block.quads) {
            quads.push_back(quad_json(printer, quad, block, source));
        }
        blocks.push_back({{"label", label_of(id)},
                          {"predecessors", labels_of(edges.predecessors(id))},
                          {"successors", labels_of(block.successors())},
                          {"quads", std::move(quads)}});
    }
    return blocks;
}

Json object_json(const Object& object, const std::string& name) {
    return {{"name", name}, {"element", name_of(object.element)}, {"count", object.count}};
}

std::string flow_graph_text(const FunctionPrinter& printer, const Function& function, const Source& source) {
    const graph::FlowGraph edges = flow_graph_of(function);
    std::string out = printer.heading() + "\n";
    for (const BlockId id : function.blocks.ids()) {
        const Block& block = function.blocks[id];
        const Offset start = block.quads.front().position;
        out += "  " + label_of(id) + (start == no_offset ? "" : fmt::format(" (line {})", source.line_of(start)));
        const std::span<const BlockId> before = edges.predecessors(id);
        out += before.empty() ? "\n" : fmt::format(" <- {}\n", fmt::join(labels_of(before), " "));
        for (const Quad& quad : block.quads) {
            out += "    " + printer.quad_text(quad, &block) + "\n";
        }
        out +=
            block.successors().empty() ? "" : fmt::format("    -> {}\n", fmt::join(labels_of(block.successors()), " "));
    }
    return out;
}

} // namespace

std::string flow_graph_dot(const FunctionPrinter& printer, const Function& function, FunctionId function_id,
                           const std::function<std::string(BlockId)>& notes) {
    const auto node = [&](BlockId block) { return fmt::format("f{}_{}", function_id.index(), label_of(block)); };
    std::string out =
        fmt::format("  subgraph cluster_{} {{\n    label={};\n", function_id.index(), dot_quoted(printer.heading()));
    for (const BlockId id : function.blocks.ids()) {
        const Block& block = function.blocks[id];
        std::string text = label_of(id) + ":\n";
        for (const Quad& quad : block.quads) {
            text += printer.quad_text(quad, &block) + "\n";
        }
        out += fmt::format("    {} [label={}];\n", node(id), dot_quoted(notes ? text + notes(id) : text));
        for (std::size_t way = 0; way < block.successor_count(); ++way) {
            const std::string_view condition = way == 0 ? " [label=true]" : " [label=false]";
            out += fmt::format("    {} -> {}{};\n", node(id), node(block.targets[way]),
                               block.successor_count() == 2 ? condition : "");
        }
    }
    return out + "  }\n";
}

std::string draw_subgraphs(const std::string& subgraphs, Format format) {
    return drawn("digraph flow {\n  fontname=monospace;\n  node [shape=box, fontname=monospace];\n" + subgraphs + "}\n",
                 format);
}

std::string print_json(const Module& module, const Source& source) {
    const ModuleNames names(module);
    Json globals = Json::array();
    for (const GlobalId id : module.globals.ids()) {
        Json global = object_json(module.globals[id], names.globals[id]);
        global["constant"] = module.globals[id].is_constant;
        global["text"] = global_text(module.globals[id], names.globals[id]);
        globals.push_back(std::move(global));
    }
    Json functions = Json::array();
    for (const FunctionId id : module.functions.ids()) {
        const Function& function = module.functions[id];
        const FunctionPrinter printer(module, names, function);
        const FunctionNames local_names(function);
        Json locals = Json::array();
        for (const LocalId local : function.locals.ids()) {
            locals.push_back(object_json(function.locals[local], local_names.locals[local]));
        }
        functions.push_back({{"name", names.functions[id]},
                             {"heading", printer.heading()},
                             {"external", function.is_external()},
                             {"locals", std::move(locals)},
                             {"blocks", blocks_json(printer, function, source)}});
    }
    return json_text({{"globals", std::move(globals)}, {"functions", std::move(functions)}});
}

std::string print_flow_graphs(const Module& module, const Source& source, Format format) {
    if (format == Format::Json) {
        return print_json(module, source);
    }
    const ModuleNames names(module);
    std::string out;
    for (const FunctionId id : module.functions.ids()) {
        const Function& function = module.functions[id];
        if (function.is_external()) {
            continue;
        }
        const FunctionPrinter printer(module, names, function);
        out += format == Format::Text ? (out.empty() ? "" : "\n") + flow_graph_text(printer, function, source)
                                      : flow_graph_dot(printer, function, id);
    }
    return format == Format::Text ? out : draw_subgraphs(out, format);
}

} // namespace quadc::ir
