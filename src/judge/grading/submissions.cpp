// A submission is named after its file, without the archive's suffix unless two would then have one name.
#include "judge/grading/submissions.h"

#include "support/failure.h"
#include "support/input.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace quadc::judge {

std::vector<Submission> find_submissions(const std::filesystem::path& folder, const std::filesystem::path& results) {
    namespace fs = std::filesystem;
    std::vector<Submission> submissions;
    std::map<std::string, int> uses;
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder), fs::directory_iterator())) {
        if (std::error_code ignored; !is_system_file(path) && !fs::equivalent(path, results, ignored)) {
            const fs::path stem = path.stem().extension() == ".tar" ? path.stem().stem() : path.stem();
            submissions.push_back({path, readable_name((fs::is_directory(path) ? path.filename() : stem).string())});
            ++uses[submissions.back().name];
        }
    }
    std::set<std::string> taken;
    for (Submission& submission : submissions) {
        const std::string name =
            uses[submission.name] > 1 ? readable_name(submission.path.filename().string()) : submission.name;
        submission.name = name;
        for (int number = 2; !taken.insert(submission.name).second; ++number) { // one name in two encodings
            submission.name = fmt::format("{} ({})", name, number);
        }
    }
    if (submissions.empty()) {
        throw UsageError(fmt::format("{} holds no submission", folder.string()));
    }
    std::ranges::sort(submissions, {}, &Submission::name);
    return submissions;
}

std::string readable_name(std::string_view name) {
    for (const char* encoding : {"UTF-8", "GB18030"}) {
        if (const std::optional<std::string> text = to_utf8(std::string(name), encoding)) {
            return printable(*text);
        }
    }
    return joined(name, "", [](char byte) {
        return byte >= ' ' && byte <= '~' ? std::string(1, byte)
                                          : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    });
}

bool is_system_file(const std::filesystem::path& file) {
    const std::string name = lower_case(file.filename().string());
    return name.starts_with('.') || is_listed("__macosx desktop.ini thumbs.db ehthumbs.db", name);
}

} // namespace quadc::judge
