// Answers the page's requests. page/api.js is the other end of each of them.
#include "lab/workbench/server.h"

#include "lab/explain/explain.h"
#include "lab/workbench/access.h"
#include "lab/workbench/browser.h"
#include "lab/workbench/http.h"
#include "lab/workbench/jobs.h"
#include "lab/workbench/projects.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/json.h"
#include "support/process.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <map>
#include <mutex>
#include <regex>
#include <utility>

namespace quadc::lab::workbench {
namespace {

namespace fs = std::filesystem;

/// The page's choices, such as the open files and the size of the text. A browser would forget them with the port.
constexpr std::string_view settings_file = ".quadc-workbench.json";

HttpResponse json_response(const Json& value) {
    return {200, json_text(value), "application/json"};
}

HttpResponse script_or_style(std::string_view name, std::string_view text) {
    return {200, std::string(text), name.ends_with(".js") ? "text/javascript; charset=utf-8" : "text/css"};
}

/// The page's own files are in one folder, and CodeMirror's in another.
HttpResponse page_part(const std::string& path) {
    if (path == "/views.js" || path == "/views.css") {
        return script_or_style(path, path.ends_with(".js") ? explain::views_script() : explain::views_style());
    }
    constexpr std::size_t longest_path = 100;
    static const std::regex allowed("/(workbench|codemirror)(/[a-z_-]+)+\\.(js|css)");
    if (path.size() > longest_path || !std::regex_match(path, allowed) || !fs::exists(resource_path(path.substr(1)))) {
        return {404, "There is no such page.\n"};
    }
    return script_or_style(path, read_file(resource_path(path.substr(1))));
}

Json languages_json() {
    Json languages = Json::array();
    for (const lang::Dialect& dialect : syntax::dialects()) {
        const syntax::Language& language = syntax::language_of(dialect);
        languages.push_back({{"name", dialect.name},
                             {"suffixes", dialect.suffixes},
                             {"target", dialect.default_target},
                             {"grammar", language.is_code() ? "" : language.grammar_file().filename().string()}});
    }
    return languages;
}

class Workbench {
public:
    Workbench(const ServeOptions& options, const Access& access)
        : access_(access), has_folder_(options.folder.has_value()),
          projects_(Folder(options.folder ? *options.folder : scratch_folder())), jobs_(projects_),
          copies_(has_folder_ ? projects_.folder().path() : fs::current_path()) {}

    const fs::path& folder() const { return projects_.folder().path(); }

    HttpResponse answer(const HttpRequest& request) {
        using Route = HttpResponse (Workbench::*)(const HttpRequest&);
        static const std::map<std::string, Route> routes{
            {"GET /", &Workbench::page},           {"GET /start", &Workbench::start},
            {"GET /files", &Workbench::list},      {"GET /file", &Workbench::read},
            {"POST /file", &Workbench::save},      {"POST /settings", &Workbench::save_settings},
            {"POST /copy", &Workbench::save_copy}, {"POST /job", &Workbench::run_job},
        };
        try {
            const auto route = routes.find(request.method + " " + request.path);
            return route != routes.end() ? (this->*route->second)(request) : page_part(request.path);
        } catch (const UsageError& error) {
            return {400, error.what()};
        } catch (const Json::exception& error) {
            return {400, error.what()};
        } catch (const fs::filesystem_error& error) {
            return {400, error.path1().string() + ": " + error.code().message()};
        } catch (const std::exception& error) {
            return {500, error.what()};
        }
    }

private:
    HttpResponse page(const HttpRequest& /*request*/) {
        const std::string text = read_file(resource_path("workbench/page.html"));
        return {200, std::regex_replace(text, std::regex("\\?TOKEN"), "?token=" + access_.token()),
                "text/html; charset=utf-8"};
    }

    HttpResponse start(const HttpRequest& /*request*/) {
        return json_response({{"folder", folder().string()},
                              {"has_folder", has_folder_},
                              {"copies", copies_.string()},
                              {"has_graphviz", find_program("dot").has_value()},
                              {"languages", languages_json()},
                              {"examples", projects_.examples()},
                              {"settings", projects_.folder().read(settings_file).value_or("")}});
    }

    HttpResponse list(const HttpRequest& request) {
        return json_response(projects_.list(request.parameter("project")));
    }

    HttpResponse read(const HttpRequest& request) {
        const std::string project = request.parameter("project");
        const std::string name = request.parameter("name");
        const std::optional<std::string> bytes =
            request.query.contains("original") ? projects_.original(project, name) : projects_.read(project, name);
        return {200, bytes.value_or(""), "application/octet-stream", {{"X-Version", version_of(bytes)}}};
    }

    HttpResponse save(const HttpRequest& request) {
        if (!projects_.save(request.parameter("project"), request.parameter("name"), request.body,
                            request.parameter("version"))) {
            return {409, "The file has been changed elsewhere.\n"};
        }
        return {.headers = {{"X-Version", version_of(request.body)}}};
    }

    HttpResponse save_settings(const HttpRequest& request) {
        const std::lock_guard lock(settings_mutex_);
        projects_.folder().write(settings_file, request.body);
        return {};
    }

    /// The body is the copy's settings.
    HttpResponse save_copy(const HttpRequest& request) {
        const std::string name = request.parameter("name");
        if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos || printable(name) != name) {
            throw UsageError("give the new folder a plain name, without '/' and without a '.' at its start");
        }
        projects_.copy(request.parameter("project"), copies_ / name);
        Folder(copies_ / name).write(settings_file, request.body);
        return {200, copies_ / name};
    }

    HttpResponse run_job(const HttpRequest& request) { return {200, jobs_.run(Json::parse(request.body))}; }

    const Access& access_;
    bool has_folder_;
    Projects projects_;
    Jobs jobs_;
    fs::path copies_; ///< where "Save as a folder" makes its folders
    std::mutex settings_mutex_;
};

auto load_http_server() {
    const fs::path file = resource_path("../../lib/quadc/http.so").lexically_normal();
    void* library = dlopen(file.c_str(), RTLD_NOW);
    void* function = library != nullptr ? dlsym(library, "quadc_serve_http") : nullptr;
    if (function == nullptr) {
        throw UsageError(fmt::format("cannot load the web server: {}", dlerror()));
    }
    return reinterpret_cast<decltype(&quadc_serve_http)>(function);
}

} // namespace

void serve(const ServeOptions& options) {
    Access access;
    Workbench workbench(options, access);
    const TemporaryDirectory private_folder;
    const auto announce = [&](int port) {
        access.set_port(port);
        write_file("-", fmt::format("The workbench is at {}\nIt saves your work in {}. Press Ctrl+C to stop it.\n",
                                    access.address(), workbench.folder().string()));
        if (options.opens_browser && !open_in_browser(access.address(), private_folder)) {
            write_error("quadc: no browser was found, so open that address yourself\n");
        }
    };
    load_http_server()({.port = options.port,
                        .common_headers = Access::protective_headers(),
                        .on_listening = announce,
                        .screen = [&](const HttpRequest& request) { return access.screen(request); },
                        .answer = [&](const HttpRequest& request) { return workbench.answer(request); }});
    throw UsageError(options.port != 0 ? fmt::format("cannot listen on port {}; it may be in use", options.port)
                                       : fmt::format("cannot listen on {}", loopback_address));
}

} // namespace quadc::lab::workbench
