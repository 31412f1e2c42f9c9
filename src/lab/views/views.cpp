// The table of views. Each makes one page for each function of the program.
#include "lab/views/views.h"

#include "compiler/compile.h"
#include "ir/drawing.h"
#include "lab/views/analyses.h"
#include "support/failure.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace quadc::lab::views {
namespace {

/// A view has one of the two functions.
struct View {
    std::string_view name;
    Page (*of_quadruples)(const Subject&) = nullptr;
    std::vector<Page> (*of_machine_code)(ir::Module, const Source&, const compiler::Options&, Allowance&) = nullptr;
    int lowest_level = 0;
    bool has_drawing = true;
};

constexpr std::array view_table{
    View{"reaching", show_reaching_definitions},
    View{"live", show_live_variables},
    View{"available", show_available_expressions},
    View{"dominators", show_dominators},
    View{"loops", show_loops},
    View{"dag", show_dags},
    View{"ssa", show_ssa_form},
    View{.name = "interference", .of_machine_code = show_interference, .lowest_level = 1},
    View{.name = "frames", .of_machine_code = show_frames, .has_drawing = false},
};

const View& view_named(std::string_view name) {
    return *std::ranges::find(view_table, name, &View::name);
}

std::vector<Page> pages_of_quadruples(const View& view, const ir::Module& module, const Source& source,
                                      Allowance& allowance) {
    const ir::ModuleNames names(module);
    std::vector<Page> pages;
    for (const ir::FunctionId id : module.functions.ids()) {
        if (!module.functions[id].is_external()) {
            pages.push_back(view.of_quadruples(Subject(module, names, id, module.functions[id], source, allowance)));
        }
    }
    return pages;
}

std::string print_pages(std::vector<Page> pages, std::string_view view, Format format) {
    if (format == Format::Text) {
        return joined(pages, "\n", &Page::text);
    }
    if (format != Format::Json) {
        return ir::draw_subgraphs(joined(pages, "", &Page::drawing), format);
    }
    Json functions = Json::array();
    for (Page& page : pages) {
        functions.push_back(std::move(page.data));
    }
    return json_text({{"view", view}, {"functions", std::move(functions)}});
}

} // namespace

std::vector<std::string_view> view_names() {
    return names_of(view_table, &View::name);
}

std::optional<std::string> show_view(std::string_view name, const Source& source, const compiler::Options& options,
                                     Diagnostics& diagnostics) {
    const View& view = view_named(name);
    if (!view.has_drawing && (options.format == Format::Dot || options.format == Format::Svg)) {
        throw UsageError(fmt::format("--emit {} has no drawing: use --format text or json", name));
    }
    compiler::Options chosen = options;
    chosen.level = std::max(options.level, view.lowest_level);
    std::optional<ir::Module> read = compiler::read_program(source, chosen, diagnostics);
    if (!read) {
        return std::nullopt;
    }
    ir::Module module = compiler::optimise(std::move(*read), chosen);
    Allowance allowance;
    std::vector<Page> pages = view.of_quadruples != nullptr
                                  ? pages_of_quadruples(view, module, source, allowance)
                                  : view.of_machine_code(std::move(module), source, chosen, allowance);
    return print_pages(std::move(pages), name, options.format);
}

std::string view_json(std::string_view name, const ir::Module& module, const Source& source, std::size_t most_items) {
    Allowance allowance(most_items);
    return print_pages(pages_of_quadruples(view_named(name), module, source, allowance), name, Format::Json);
}

} // namespace quadc::lab::views
