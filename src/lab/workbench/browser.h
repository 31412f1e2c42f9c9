// Opens the user's browser.
#pragma once

#include "support/files.h"

#include <string>

namespace quadc::lab::workbench {

/// Anyone can read a command line in the list of processes. So the browser is given a page in a private folder, which
/// leads on to the address. Does not wait, and the browser outlives quadc. Says whether one could be started.
bool open_in_browser(const std::string& address, const TemporaryDirectory& folder);

} // namespace quadc::lab::workbench
