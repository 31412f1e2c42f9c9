// Keeps compiled modules in $XDG_CACHE_HOME/quadc, in a folder that only its owner can use.
//
// An entry is a record, named after the key, and a module, named after its own contents. Each appears in one step, and
// the record comes last. So processes need no lock, and one that is interrupted leaves no broken entry.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace quadc::lab::language {

/// A short name for these bytes. It guards against accidents, and not against the cache's own user.
std::string digest(std::string_view bytes);

struct CacheEntry {
    std::filesystem::path module;
    std::string warnings{};
    std::map<std::string, std::string> includes{}; ///< the digest of each file that the compiler included
};

/// Nothing if there is no such entry, or it is damaged.
std::optional<CacheEntry> find_in_cache(const std::string& key);

/// Returns the path of the cache's copy of the module, and removes the entries that have been unused for longest.
/// Throws UsageError if the cache cannot be written.
std::filesystem::path store_in_cache(const std::string& key, const CacheEntry& entry);

} // namespace quadc::lab::language
