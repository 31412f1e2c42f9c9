#!/bin/sh
# Marks the worksheet NAME.txt in this folder against quadc's own trace of a program: sh mark.sh NAME.sy
# It says which jumps are wrong, and does not say what would be right.
sheet=$(basename "$1" .sy).txt

.quadc/quadc "$1" --emit quads --trace backpatch 2>&1 >/dev/null | awk -v sheet="$sheet" '
    # "backpatch true list {0, 4} with 6"
    $1 == "backpatch" {
        count = split($0, numbers, /[^0-9]+/)
        for (at = 2; at < count; at++) right[numbers[at]] = numbers[count]
    }
    END {
        # "  4: (j<, a, 10, 6)"
        while ((getline < sheet) > 0) {
            sub(/\).*/, "")
            if ($0 ~ /: *\(j/) written[$1 + 0] = $NF
        }
        for (jump in right) {
            total++
            sub(/.*,/, "", written[jump])
            if (written[jump] != right[jump]) wrong[jump] = 1
        }
        for (jump = 0; jump < NR; jump++) {
            if (jump in wrong) print "the jump at " jump (written[jump] ~ /[0-9]/ ? " is wrong" : " is not filled in")
            faults += jump in wrong
        }
        if (faults == 0) print (total > 0 ? "every jump is right" : "the program has no jumps")
    }'
