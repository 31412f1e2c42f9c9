// Takes a NullCat job through its stages, writes the jar, and starts `java` on it.
#include "nullcat/driver.h"

#include "compiler/front_end.h"
#include "compiler/syntax/parse.h"
#include "nullcat/compilation.h"
#include "nullcat/jvm/jar.h"
#include "nullcat/syntax/parse.h"
#include "nullcat/syntax/tokens.h"
#include "nullcat/views/views.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/process.h"

namespace quadc::nullcat {
namespace {

void refuse_what_nullcat_lacks(const compiler::Options& options) {
    if (options.parser == compiler::ParserKind::Handwritten) {
        throw UsageError("NullCat has only the generated parser");
    }
    if (options.emit == compiler::Stage::Quads || options.emit == compiler::Stage::Cfg) {
        throw UsageError("NullCat goes straight to bytecode, without quadruples; --emit asm lists the bytecode");
    }
    if (options.emit == compiler::Stage::Asm && options.format != Format::Text) {
        throw UsageError("NullCat's bytecode is listed only as text");
    }
    const bool is_drawing = options.format == Format::Dot || options.format == Format::Svg;
    if (is_drawing && options.emit != compiler::Stage::Tree && options.emit != compiler::Stage::Ast) {
        throw UsageError("only trees can be drawn: use --emit tree or ast with this --format");
    }
}

Compilation load_nullcat(const JvmJob& job) {
    refuse_what_nullcat_lacks(job.options);
    std::vector<Source> sources;
    for (const std::filesystem::path& path : job.sources) {
        if (path.extension() == ".jar") {
            throw UsageError(fmt::format("{} is not a source file; name a jar with -o or --classpath", path.string()));
        }
        sources.push_back(Source::load(path));
    }
    return Compilation(std::move(sources));
}

bool parse_and_check(Compilation& compilation, const JvmJob& job) {
    return compilation.parse(job.options.parse_trace) && compilation.check(find_jdk(), job.class_path);
}

bool make_classes(Compilation& compilation, const JvmJob& job) {
    return parse_and_check(compilation, job) && compilation.generate(job.options.backpatch_trace);
}

void report_each_file(Compilation& compilation, const JvmJob& job) {
    for (SourceFile& file : compilation.files()) {
        compiler::apply_warning_options(job.options, file.diagnostics);
        report(file.diagnostics, file.source);
    }
}

std::string view_nullcat_file(Compilation& compilation, SourceFile& file, const compiler::Options& options) {
    constexpr int name_width = 17; // RIGHT_PARENTHESIS
    Outline outline;
    switch (options.emit) {
    case compiler::Stage::Tokens:
        return syntax::print(scan(file.source, file.diagnostics), vocabulary(), file.source, options.format,
                             name_width);
    case compiler::Stage::Tree: parse(file.source, file.diagnostics, {options.parse_trace, &outline}); break;
    case compiler::Stage::Ast: outline = syntax_outline(file); break;
    default: return print_symbols(compilation.program(), file.source, options.format);
    }
    return print(outline, file.source, options.format);
}

/// Text shows each file under its name. The other formats hold one document, and show the first file.
std::string view_nullcat(Compilation& compilation, const JvmJob& job) {
    if (job.options.emit >= compiler::Stage::Ast && !parse_and_check(compilation, job)) {
        return "";
    }
    if (job.options.format != Format::Text || compilation.files().size() == 1) {
        return view_nullcat_file(compilation, compilation.files().front(), job.options);
    }
    std::string text;
    for (SourceFile& file : compilation.files()) {
        text += fmt::format("{}{}:\n", text.empty() ? "" : "\n", file.source.name());
        text += view_nullcat_file(compilation, file, job.options);
    }
    return text;
}

std::string list_classes(Compilation& compilation) {
    std::string text;
    for (const ClassFile& file : compilation.classes()) {
        text.append(text.empty() ? "" : "\n").append(list_bytecode(compilation.program().types, file));
    }
    return text;
}

/// The manifest names the class path as seen from where the jar will be, so that `java -jar` needs nothing more.
std::string jar_at(const std::filesystem::path& place, Compilation& compilation, const JvmJob& job) {
    Manifest manifest{compilation.program().main_class, {}};
    const std::filesystem::path folder = std::filesystem::absolute(place).parent_path();
    for (const std::filesystem::path& entry : job.class_path) {
        const std::string_view ending = std::filesystem::is_directory(entry) ? "/" : "";
        manifest.class_path.push_back(std::filesystem::relative(entry, folder).string().append(ending));
    }
    return make_jar(compilation.classes(), manifest);
}

} // namespace

int compile_for_jvm(const JvmJob& job) {
    Compilation compilation = load_nullcat(job);
    std::string result;
    if (job.options.emit != compiler::Stage::Asm) {
        result = view_nullcat(compilation, job);
    } else if (make_classes(compilation, job)) {
        result = job.lists_bytecode ? list_classes(compilation) : jar_at(job.output, compilation, job);
    }
    report_each_file(compilation, job);
    if (compilation.has_errors()) {
        return exit_status::bad_input;
    }
    write_file(job.output, result);
    return exit_status::success;
}

int run_on_jvm(const JvmJob& job) {
    Compilation compilation = load_nullcat(job);
    const bool is_compiled = make_classes(compilation, job);
    report_each_file(compilation, job);
    if (!is_compiled || compilation.has_errors()) {
        return exit_status::bad_input;
    }
    if (compilation.program().main_class.empty()) {
        throw InputError("there is nothing to run: no function outside a class is named 'main' or marked '@main'");
    }
    const TemporaryDirectory scratch;
    const std::filesystem::path jar = scratch.path() / "program.jar";
    write_file(jar, jar_at(jar, compilation, job));
    CommandLine command{(find_jdk() / "bin" / "java").string(), "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8",
                        "-jar", jar.string()};
    command.insert(command.end(), job.arguments.begin(), job.arguments.end());
    return run_attached(command).status;
}

} // namespace quadc::nullcat
