# Compares what `ninja -t graph` printed, in the first file, with the graph in the log of a full
# build, in the second. Each edge is an input and an output of one statement. A log leaves out the
# phony statements that join no two commands, and Ninja does not name an output that nothing needs.
function pair(from, to, rule) {
    if (to in path) {
        theirs[path[from] " -> " path[to]] = rule
    }
}

FNR == NR {
    split($0, word, "\"")
    if ($2 != "->") {
        if (/shape=ellipse/) {
            rule_of[word[2]] = word[4]
        } else {
            path[word[2]] = word[4]
            is_named[word[4]] = 1
        }
    } else if (/label=/) {
        direct[word[2], word[4]] = substr(word[6], 2)
    } else if (/arrowhead=none/) {
        inputs[word[4]] = inputs[word[4]] " " word[2]
    } else {
        outputs[word[4]] = word[2]
    }
    next
}

/,graph,/ {
    count = split($0, item, "\t")
    sub(/",*$/, "", item[count])
    for (i = 2; i <= count; i++) {
        letter = substr(item[i], 1, 1)
        rest = substr(item[i], 2)
        if (letter == "f") {
            sub(/^[0-9]* [0-9]* /, "", rest)
            file[files++] = rest
        } else if (letter == "n") {
            nodes++
        } else if (letter == "o") {
            writer[file[rest]] = nodes
        } else if (letter == "i" || letter == "a") {
            reads[nodes] = reads[nodes] " " rest
            is_read[file[rest]] = 1
        }
    }
}

END {
    for (key in direct) {
        split(key, ends, SUBSEP)
        pair(ends[1], ends[2], direct[key])
    }
    for (output in outputs) {
        for (i = split(inputs[outputs[output]], list, " "); i; i--) {
            pair(list[i], output, rule_of[outputs[output]])
        }
    }
    for (output in writer) {
        for (i = split(reads[writer[output]], list, " "); i; i--) {
            ours[file[list[i]] " -> " output] = 1
        }
    }
    for (edge in theirs) {
        split(edge, ends, " -> ")
        if (edge in ours) {
            same++
        } else if (theirs[edge] != "phony" || (ends[1] in writer && ends[2] in is_read)) {
            print "missing: " edge
            wrong++
        }
    }
    for (edge in ours) {
        split(edge, ends, " -> ")
        if (!(edge in theirs) && ends[2] in is_named) {
            print "invented: " edge
            wrong++
        }
    }
    printf "%s: %d edges are Ninja's, and %d differ\n", name, same, wrong
    exit wrong || !same
}
