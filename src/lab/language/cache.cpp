// A file's modification time is the time of its last use.
#include "lab/language/cache.h"

#include "lab/common/user_folder.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/json.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <set>

namespace quadc::lab::language {
namespace {

namespace fs = std::filesystem;

/// Two for each entry.
constexpr std::size_t most_cached_files = 128;

/// Makes the folder if need be. What is in it will be run, so nobody else may be able to write there.
fs::path cache_folder() {
    const std::optional<fs::path> base = user_folder("XDG_CACHE_HOME", ".cache");
    if (!base) {
        throw UsageError("neither XDG_CACHE_HOME nor HOME names a folder");
    }
    make_folder(*base);
    fs::path folder = *base / "quadc";
    mkdir(folder.c_str(), S_IRWXU);
    struct stat status {};
    if (stat(folder.c_str(), &status) != 0 || status.st_uid != geteuid() ||
        (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
        throw UsageError(fmt::format("{} is not a folder in which only you can write", folder.string()));
    }
    folder /= "grammars";
    mkdir(folder.c_str(), S_IRWXU);
    return folder;
}

void note_use(const fs::path& file) {
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
}

/// Another process may be doing the same, so a file may vanish at any time.
void remove_least_recently_used(const fs::path& folder) {
    std::error_code ignored;
    std::set<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        files.emplace(file.last_write_time(ignored), file.path());
    }
    for (; files.size() > most_cached_files; files.erase(files.begin())) {
        fs::remove(files.begin()->second, ignored);
    }
}

} // namespace

std::string digest(std::string_view bytes) {
    return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

std::optional<CacheEntry> find_in_cache(const std::string& key) {
    try {
        const fs::path file = cache_folder() / (key + ".json");
        const Json record = Json::parse(read_file(file));
        const auto name = record.at("module").get<std::string>();
        CacheEntry entry{file.parent_path() / (name + ".so")};
        record.at("warnings").get_to(entry.warnings);
        record.at("includes").get_to(entry.includes);
        note_use(file);
        note_use(entry.module);
        return digest(read_file(entry.module)) == name ? std::optional(entry) : std::nullopt;
    } catch (const UsageError&) {
        return std::nullopt;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

fs::path store_in_cache(const std::string& key, const CacheEntry& entry) {
    const fs::path folder = cache_folder();
    const std::string code = read_file(entry.module);
    const std::string name = digest(code);
    write_file(folder / (name + ".so"), code);
    write_file(folder / (key + ".json"),
               json_text({{"module", name}, {"warnings", entry.warnings}, {"includes", entry.includes}}));
    remove_least_recently_used(folder);
    return folder / (name + ".so");
}

} // namespace quadc::lab::language
