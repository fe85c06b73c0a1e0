package dev.rowbot.adapters.bash;

import java.util.List;

/** A node of tree-sitter's tree, copied out of native memory. A keyword's or operator's type is its text. */
record Node(String type, boolean named, int start, int end, List<Node> children) {
    boolean is(String wanted) {
        return type.equals(wanted);
    }

    Node last() {
        return children.get(children.size() - 1);
    }
}
