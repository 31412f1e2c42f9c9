#!/usr/bin/env bash
# Makes STEM.tab.cpp and STEM.tab.h from one of quadc's grammars, for the build.
#
#   generate_parser.sh BISON GRAMMAR.y STEM ALLOW_CONFLICTS QUADC [BISON_OPTION...]
#
# A conflict is a failure, shown with an example, unless ALLOW_CONFLICTS is 1. QUADC need not exist yet.
# An output that would not change is left alone, so that nothing is recompiled for it.
set -euo pipefail
bison=$1 grammar=$2 stem=$3 allow_conflicts=$4 quadc=$5
options=("${@:6}")
name=${stem##*/}
[[ $grammar == /* ]] || grammar=$PWD/$grammar

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# run_bison OPTION... FILE: writes in the scratch folder.
run_bison() {
    (cd "$scratch" && "$bison" -Wall -Wno-precedence "${options[@]}" --header="$name.tab.h" -o "$name.tab.cpp" "$@")
}

# Bison has no option that overrides %expect, so it is given a copy without one.
run_bison_despite_conflicts() {
    { echo "#line 1 \"$grammar\"" && sed -E 's/^%expect(-rr)? +[0-9]+//' "$grammar"; } >"$scratch/$name.y"
    run_bison -Wnone "$name.y"
}

# The last quadc that was built groups the conflicts and answers within a second. Bison's own search can take minutes.
show_conflicts() {
    if command -v "$quadc" >/dev/null; then
        "$quadc" grammar check --only conflicts "$grammar" || true
    else
        (ulimit -t 5 && run_bison -Wcounterexamples "$grammar") 2>&1 | head -n 60 || true
    fi
}

if run_bison -Werror=conflicts-sr -Werror=conflicts-rr "$grammar" 2>"$scratch/messages"; then
    cat "$scratch/messages" >&2
elif ! run_bison_despite_conflicts 2>/dev/null; then
    cat "$scratch/messages" >&2
    exit 1
elif [[ $allow_conflicts == 1 ]]; then
    echo "$grammar: warning: built with conflicts; Bison shifts, or else reduces the earlier rule" >&2
else
    show_conflicts >&2
    printf '\n%s\n' "$grammar: error: the grammar has conflicts. To build it anyway and watch the wrong parse run:" >&2
    printf '  %s\n' "scripts/quadc --allow-conflicts run FILE" >&2
    exit 1
fi

for suffix in tab.h tab.cpp; do
    cmp -s "$scratch/$name.$suffix" "$stem.$suffix" || cp "$scratch/$name.$suffix" "$stem.$suffix"
done
